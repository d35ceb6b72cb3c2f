"""The shape that some texts have in common, as in "Order #{5 of 0-9}, {date}", and whether another text has it.

What all of them say alike stays as it is, so a shape is never wider than its examples call for.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

import regex

from olhos.drift.times import ages_in
from olhos.perceive.keywords import FAULT, FOREIGN_ERROR, LOADING, found_in
from olhos.privacy import STAND_IN
from olhos.values import Moment, plain, values_in

_LONGEST = 1000  # characters of a text that can have a shape
_ID_DIGITS = 5  # fewer are a count, unless something marks them as an id
_FEW_WORDS = 2  # that differ in a sentence with a fixed frame
_RUN = re.compile(r"[A-Za-z\d]+(?:[_-][A-Za-z\d]+)*", re.ASCII)
_TOKEN = regex.compile(
    rf"""(?P<secret>{STAND_IN}[0-9a-f]*)
    |(?P<email>[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+)
    |(?P<number>(?>(?:(?<![\w)])[-−+])?\d+(?:[.,]\d+|[\ '’]\d{{3}}(?!\d))*)(?![A-Za-z\d]*\d|-[A-Za-z\d]))
    |(?P<code>(?=[A-Za-z_-]{{0,64}}\d)[A-Za-z\d]+(?:[_-][A-Za-z\d]+)*)
    |(?P<word>\p{{L}}[\p{{L}}\p{{M}}]*(?:['’-]\p{{L}}[\p{{L}}\p{{M}}]*)*)
    |(?P<sign>\X)""",
    regex.VERBOSE,
)
_WHOLE = r"(?:\d{1,3}(?:[ '’%s]\d{2,3})*[ '’%s]\d{3}|\d+)"
_WORD = r"\p{L}[\p{L}\p{M}'’-]*+"
_CAPITALISED = r"[\p{Lu}\p{Lo}][\p{L}\p{M}'’.-]*+"
_SLOTS = {
    "secret": rf"{STAND_IN}[0-9a-f]{{8}}",  # only a random key has so long a digest
    "symbol": r"\p{S}\p{M}*",
    "email": r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "sign": r"[-−+]?",
    "number": _WHOLE % (".,", ".,"),
    "decimal": r"\d+(?:[ '’.,]\d+)*",
    "code": r"(?=[A-Za-z_-]*\d)(?=[\w-]{3})[A-Za-z\d]+(?:[_-][A-Za-z\d]+)*",
    "word": _WORD,
    "name": rf"{_CAPITALISED}(?: (?:\p{{Ll}}{{1,3}} ){{0,2}}{_CAPITALISED}){{0,4}}",
    "text": r"(?=.*\p{L}).+",
}
_TIMES = ("date", "time", "date and time", "age")
_SLOT = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[^{}]+|.", re.DOTALL)
# What programs print where a value is missing.
_LEAKED = re.compile(
    r"undefined|(?-i:NaN)|\b(?:null|nil|none|nan|infinity|true|false|unknown|n/a)\b|\[object |[{}]|%[sd(]|\ufffd"
    r"|<[a-z/]|^[a-z_]+(?:\.[a-z_]+){2,}$|(?-i:\b[45]\d\d [A-Z][a-z]+ [A-Z])|\bcannot read\b"
    r"|^(?=.{8})[0-]+$|^5\d years ago",
    re.IGNORECASE,
)
_UNSET_DAYS = ((1969, 12), (1970, 1), (1899, 12), (1900, 1))  # what a missing date, or one in seconds, prints as


class _Token(NamedTuple):
    kind: str
    text: str


Row = list[_Token]


def shape_of(examples: Sequence[str], language: str) -> str | None:
    """None where they share no shape: one is empty, or shows a fault in the place of its value."""
    if not all(0 < len(example) <= _LONGEST for example in examples):
        return None
    rows = [list(_tokens(unicodedata.normalize("NFC", example), language)) for example in examples]
    shape = _shape(rows, "")
    return shape if all(fits(shape, example, language) for example in examples) else None


def fits(shape: str, text: str, language: str) -> bool:
    if len(text := unicodedata.normalize("NFC", text)) > _LONGEST:
        return False
    times = list(_times(text, language)) if any(f"{{{kind}}}" in shape for kind in _TIMES) else []
    parts = []
    for part in _SLOT.finditer(shape):
        if part[1] is None:
            parts.append(regex.escape(part[0][0] if part[0] in ("{{", "}}") else part[0]))
        elif part[1] in _TIMES:
            parts.append(f"({'|'.join(regex.escape(text[a:b]) for a, b, kind in times if kind == part[1]) or '(?!)'})")
        else:
            parts.append(f"({_pattern(part[1])})")
    try:
        match = regex.fullmatch("".join(parts), text, regex.DOTALL, timeout=1)
    except TimeoutError:
        return False
    return match is not None and not any(map(_is_a_fault, match.groups()))


def _shared_start(rows: list[Row]) -> Row:
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))]


def _is_a_fault(text: str) -> bool:
    is_withheld = STAND_IN in text and not regex.fullmatch(_SLOTS["secret"], text)  # and so might be anything
    cues = is_withheld or found_in(text, FAULT) or found_in(text, LOADING)
    return bool(cues or _LEAKED.search(text) or FOREIGN_ERROR.search(text))


def _pattern(slot: str) -> str:
    if found := re.fullmatch(r"([1-9]\d{0,2}) of ((?:a-z|A-Z|0-9)+)", slot):
        return f"[{found[2]}]{{{found[1]}}}"
    if found := re.fullmatch(r"number([.,])(0+)", slot):
        grouping = "," if found[1] == "." else "."
        fraction = rf"(?:[{found[1]}]\d{{{len(found[2])}}})" + "?" * (len(found[2]) == 1)  # rounding drops a lone zero
        return _WHOLE % (grouping, grouping) + fraction
    return _SLOTS.get(slot, "(?!)")


def _times(text: str, language: str) -> Iterator[tuple[int, int, str]]:
    if len(even := plain(text)) != len(text):
        return
    ages = list(ages_in(even))
    yield from ((start, end, "age") for start, end, _ in ages)
    for span in values_in(even, language):
        moment = span.likely[0]
        if isinstance(moment, Moment) and not any(start < span.end and span.start < end for start, end, _ in ages):
            kind = " and ".join(["date"] * bool(moment.month) + ["time"] * (moment.hour is not None))
            if kind and moment.fields[:2] not in _UNSET_DAYS:
                yield span.start, span.end, kind


def _tokens(text: str, language: str) -> Iterator[_Token]:
    done = 0
    for start, end, kind in (*sorted(_times(text, language)), (len(text), len(text), "")):
        yield from (_Token(str(found.lastgroup), found[0]) for found in _TOKEN.finditer(text[done:start]))
        yield from [_Token(kind, text[start:end])] if kind else ()
        done = end


def _shape(rows: list[Row], before: str) -> str:
    """What they all begin and end with, and the shape of what lies between."""
    head = _shared_start(rows)
    tail = _shared_start([row[len(head) :][::-1] for row in rows])[::-1]
    start, end = _literal(_text(head)), _literal(_text(tail))
    middles = [row[len(head) : len(row) - len(tail)] for row in rows]
    return start + (_slot(middles, before + start) or _in_parts(middles, before + start) if any(middles) else "") + end


def _slot(rows: list[Row], before: str) -> str | None:
    """Where each is one thing of a kind."""
    texts, kinds = list(map(_text, rows)), {token.kind for row in rows for token in row}
    are_single = all(len(row) == 1 for row in rows)
    if set(texts) <= {"", "-", "−", "+"}:
        return "{sign}"
    if are_single and kinds == {"number"}:
        return _number(texts, is_marked=before.endswith("#"))
    if are_single and len(kinds) == 1 and kinds <= {"email", "secret", *_TIMES}:
        return f"{{{kinds.pop()}}}"
    if all(map(_RUN.fullmatch, texts)) and any(re.search(r"\d", text) for text in texts):
        return _code(texts)
    return next(
        (f"{{{s}}}" for s in ("name", "word", "symbol") if all(regex.fullmatch(_SLOTS[s], t) for t in texts)), None
    )


def _in_parts(rows: list[Row], before: str) -> str:
    """Either side of the longest run that they share. In free wording, one word or sign is shared only by chance."""
    run = rows[0]
    for row in rows[1:]:
        runs = (run[a : a + size] for a, _, size in SequenceMatcher(None, run, row, False).get_matching_blocks())
        run = max(runs, key=lambda shared: len(_text(shared).strip()) + len(shared) / 100)
    shared = set.intersection(*map(set, rows))
    loose = max(sum(t.kind == "word" and t.text.islower() and t not in shared for t in row) for row in rows)
    is_telling = sum(token.kind == "word" for token in run) > 1 or (loose <= _FEW_WORDS and run)
    if is_telling and all(rows):
        places = [next(n for n in range(len(row)) if row[n : n + len(run)] == run) for row in rows]
        lefts = [row[:at] for row, at in zip(rows, places, strict=True)]
        rights = [row[at + len(run) :] for row, at in zip(rows, places, strict=True)]
        left = _shape(lefts, before) + _literal(_text(run))
        shape = left + _shape(rights, before + left)
        has_gaps = any(any(side) and not all(side) and _slot(side, "") is None for side in (lefts, rights))
        if not has_gaps and (_text(run).strip() or "{text}" not in shape):
            return shape
    return "{text}"


def _text(row: Row) -> str:
    return "".join(token.text for token in row)


def _number(texts: list[str], is_marked: bool) -> str:
    signs = {text[0] * (not text[0].isdigit()) for text in texts}
    figures = [text.lstrip("-−+") for text in texts]
    sign = signs.pop() if len(signs) == 1 else "{sign}"
    is_an_id = is_marked or len(figures[0]) >= _ID_DIGITS or any(re.match(r"0\d", each) for each in figures)
    if is_an_id and all(re.fullmatch(rf"[0-9]{{{len(figures[0])}}}", each) for each in figures):
        return f"{sign}{{{len(figures[0])} of 0-9}}"
    fraction = re.search(r"[.,]\d+$", figures[0])
    slots = ("number", "number" + re.sub(r"\d", "0", fraction[0] if fraction else ""), "decimal")
    slot = next((slot for slot in slots if all(regex.fullmatch(_pattern(slot), each) for each in figures)), "text")
    return f"{sign}{{{slot}}}"


def _code(texts: list[str]) -> str:
    """Part by part where the parts are as long: "INV-{5 of 0-9}"."""
    prefix = regex.match(r"(?:[A-Za-z]+[_-])*(?:[A-Za-z]+(?=\d+$))?", texts[0])[0]  # type: ignore[index]
    if not all(text.startswith(prefix) for text in texts):
        prefix = ""
    rests = [text.removeprefix(prefix) for text in texts]
    if len({re.sub(r"[A-Za-z\d]", "x", rest) for rest in rests}) > 1:
        return prefix + ("{number}" if all(map(str.isdigit, rests)) else "{code}")
    alphabet = "".join(span for span in ("a-z", "A-Z") if re.search(f"[{span}]", "".join(rests))) + "0-9"
    parts = (re.split(r"([_-])", rest) for rest in rests)
    return prefix + "".join(
        alike[0] if len(set(alike)) == 1 else f"{{{len(alike[0])} of {alphabet}}}" for alike in zip(*parts, strict=True)
    )


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
