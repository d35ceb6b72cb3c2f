"""Whether two texts are the same, and whether one holds the other."""

from __future__ import annotations

import fnmatch
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import regex

from olhos.truth import MAYBE, NO, YES, Truth, agreed, truth
from olhos.values.amounts import Amount
from olhos.values.cldr import notation_of
from olhos.values.moments import Moment
from olhos.values.relations import SAME, pairs_of, relation, significant
from olhos.values.spans import Span, spans_of
from olhos.values.text import LETTER, Piece, loosely, pieces_of, plain

_INNER = rf"[{LETTER}\p{{M}}\p{{N}}]"
# Matches at a place inside a longer token: non-|refundable, can|'t, 01/|1970, C|++, CA|$5, 12|…, ★★|★.
_IN_A_TOKEN = regex.compile(
    rf"""(?<={_INNER})(?={_INNER}|[-'_.@&]{_INNER}|[+\#-](?!\S)|\+)
    |(?<={_INNER}[-'_.@&+])(?={_INNER})
    |(?<={LETTER})(?=/\w|\p{{Sc}}\ ?\d)|(?<={LETTER}/)(?=\w)|(?<=\d)(?=/\d|…)|(?<=\d/|…)(?=\d)
    |(?=(\p{{S}}))(?<=\1)|(?=\p{{Emoji_Modifier}})""",
    regex.VERBOSE | regex.V1,
)
# Matches just after a word that turns what follows: not |in stock.
_DENIED = regex.compile(
    r"(?<=(?:\b(?:not|never|cannot|n[aã]o|nunca|nicht)|n't)(?: yet| been| be| foi| est[aá])? )", regex.I
)
_SHORTEST_START = 4  # characters that show of words which an ellipsis cuts


def same_text(shown: str, wanted: str, language: str = "") -> Truth:
    """Whether they are the same as a whole. Maybe, where they differ in what may or may not matter."""
    shown, wanted = plain(shown), plain(wanted)
    ours, theirs = pieces_of(shown), pieces_of(wanted)
    if [piece.key for piece in ours] == [piece.key for piece in theirs]:
        return _same_units(shown, ours, wanted, theirs, language)
    if "…" in shown and _may_be_cut_from(shown, theirs):
        return MAYBE
    if _has_figures(ours) and _has_figures(theirs):
        return _same_spans(spans_of(shown, language), spans_of(wanted, language), language)
    return truth(False, _letters(ours) == _letters(theirs) and not _signs_differ(ours, theirs))


def holds_words(shown: str, wanted: str, language: str = "") -> Truth:
    """Whether the words stand in a row. Maybe, inside a longer token or across a sentence or a line of `shown`."""
    shown, wanted = plain(shown), plain(wanted)
    if not (theirs := pieces_of(wanted)):
        return NO
    best = NO
    for line in [shown.replace("\n", " ")] if "\n" in wanted else shown.split("\n"):
        for answer in _places(line, wanted, language):
            if (best := max(best, answer)) == YES:
                return YES
    return best or truth(False, _holds_loosely(pieces_of(shown), theirs) or _holds_across(shown, wanted, language))


def fits_pattern(shown: str, pattern: str, language: str = "") -> Truth:
    """Whether the whole text fits, with # for a digit, ? for a character and * for any run."""
    shown, pattern = plain(shown), plain(pattern).replace("\n", " ")
    glob, text = pattern.casefold().replace("[", "[[]").replace("#", "[0-9]"), shown.casefold()
    if not fnmatch.fnmatchcase(text, glob):
        if fnmatch.fnmatchcase(text.replace("\n", " "), glob):
            return truth("*" not in pattern, True)
        start, (seen, cut, _) = re.split(r"[*?#]", pattern.casefold())[0], text.partition("…")
        return truth(False, cut and (start.startswith(seen) or seen.startswith(start)))
    spelt = {piece.key: pattern[piece.start : piece.end] for piece in pieces_of(pattern)}
    after_figures = (piece for before, piece in pairwise(pieces_of(shown)) if before.kind == "figure")
    units = ((shown[piece.start : piece.end], spelt[piece.key]) for piece in after_figures if piece.key in spelt)
    return min((max(_same_unit(*pair, language), MAYBE) for pair in units), default=YES)


def _same_reading(ours: Amount | Moment, theirs: Amount | Moment, alone: bool) -> Truth:
    """Among words, a bare 3.10 may be a version, and so no 3.1."""
    if (signs := relation(ours, theirs)) != SAME:
        return truth(False, 0 in signs)
    if isinstance(ours, Amount) and isinstance(theirs, Amount):
        is_padded = (
            re.sub(r"\D", "", ours.digits) != re.sub(r"\D", "", theirs.digits) and not ours.rounding + theirs.rounding
        )
        is_a_label = not alone and not ours.unit and is_padded
        return truth(lead_of(ours) == lead_of(theirs) and not is_a_label, True)
    assert isinstance(ours, Moment) and isinstance(theirs, Moment)
    return truth(not (ours.clock and theirs.clock) or ours.clock == theirs.clock, True)  # 0:19 may not be 00:19


def lead_of(amount: Amount) -> str:
    """A plus, and the zeros that make a number a code."""
    return re.findall(r"^\+?(?:0+(?=\d))?", amount.digits)[0] or ""


def _has_figures(pieces: Sequence[Piece]) -> bool:
    return any(piece.kind == "figure" for piece in pieces)


def _letters(pieces: Sequence[Piece]) -> str:
    return "".join(loosely(piece.key) for piece in pieces if piece.kind in ("word", "figure"))


def _signs_differ(ours: Sequence[Piece], theirs: Sequence[Piece]) -> bool:
    """An added sign may be an ornament. Another sign in its place is not, and nor is one that stands alone."""
    one, other = (sorted(piece.key for piece in pieces if piece.kind == "symbol") for pieces in (ours, theirs))
    return not _letters(ours) or bool(one and other and one != other)


def _may_be_cut_from(shown: str, wanted: Sequence[Piece]) -> bool:
    start, end = (_letters(pieces_of(part)) for part in (shown.partition("…")[0], shown.rpartition("…")[2]))
    whole = _letters(wanted)
    return bool(start or end) and whole.startswith(start) and whole.endswith(end)


def _same_units(shown: str, ours: Sequence[Piece], wanted: str, theirs: Sequence[Piece], language: str) -> Truth:
    """Of pieces that are alike: letter case counts in what follows a figure."""
    answers = (
        _same_unit(shown[one.start : one.end], wanted[other.start : other.end], language)
        for before, one, other in zip(ours, ours[1:], theirs[1:], strict=False)
        if before.kind == "figure" and one.kind == "word"
    )
    return min(answers, default=YES)


def _same_unit(one: str, other: str, language: str) -> Truth:
    if one == other:
        return YES
    notation = notation_of(language)
    if len(one) > 1 and notation.units(one, exactly=True) and notation.units(other, exactly=True):
        return truth(notation.units(one) & notation.units(other))
    ours, theirs = ((notation.units(each), notation.magnitude(each)) for each in (one, other))
    is_mixed = any(not (each.islower() or each.isupper() or each.istitle()) for each in (one, other))
    return truth(ours == theirs and (any(ours) or not is_mixed or len(one) > 4), True)


def _same_spans(ours: Sequence[Span], theirs: Sequence[Span], language: str) -> Truth:
    if len(ours) == len(theirs):
        answers = (_same_span(one, other, alone=len(ours) == 1) for one, other in zip(ours, theirs, strict=True))
        if answer := min(answers):
            return min(answer, _same_case(ours, theirs, language))
    one, other = ([span for span in spans if span.kind not in ("punctuation", "symbol")] for spans in (ours, theirs))
    signs = [[span.pieces[0] for span in spans if span.kind == "symbol"] for spans in (ours, theirs)]
    if all(signs) and sorted(piece.key for piece in signs[0]) != sorted(piece.key for piece in signs[1]):
        return NO
    if len(one) == len(other) and [span.kind for span in one] == [span.kind for span in other]:
        return min(MAYBE, *(_same_span(a, b, alone=False) or _nearly(a, b) for a, b in zip(one, other, strict=True)))
    letters = [_letters([piece for span in spans for piece in span.pieces]) for spans in (one, other)]
    return truth(False, letters[0] == letters[1])


def _nearly(one: Span, other: Span) -> Truth:
    return truth(False, not one.readings and _letters(one.pieces) == _letters(other.pieces))


def _same_case(ours: Sequence[Span], theirs: Sequence[Span], language: str) -> Truth:
    """Of the words after values, which may be units that CLDR lacks."""
    pairs = zip(ours, ours[1:], theirs[1:], strict=False)
    words = ((one.text, other.text) for before, one, other in pairs if before.readings and one.kind == "word")
    return min((_same_unit(*pair, language) for pair in words), default=YES)


def _same_span(one: Span, other: Span, *, alone: bool) -> Truth:
    if one.readings and other.readings:
        if one.text == other.text:
            return YES
        same = agreed(_same_reading(ours, theirs, alone) for ours, theirs in pairs_of(one, other))
        return same if alone else min(same, _same_names(one, other))
    return truth(one.keys == other.keys)


def _same_names(one: Span, other: Span) -> Truth:
    """Among words, a unit or a magnitude may be just a word: "5 in stock", "4K video"."""
    if not isinstance(ours := one.likely[0], Amount) or not isinstance(theirs := other.likely[0], Amount):
        return YES
    names = [[piece.key for piece in span.pieces if piece.kind == "word"] for span in (one, other)]
    return truth(ours.is_money or names[0] == names[1] or not (names[1] or ours.rounding or theirs.unit), True)


def _places(line: str, wanted: str, language: str) -> Iterator[Truth]:
    """An answer for each place where the wanted pieces, or values like them, stand in a line."""
    ours, theirs = pieces_of(line), pieces_of(wanted)
    has_figures = _may_share_values(line, wanted, language)
    spans = spans_of(line, language) if has_figures else ()
    cores = {at for span in spans for at in range(span.core[0] + 1, span.core[1])}

    def whole(start: int, end: int) -> Truth:
        is_a_part = any(at in cores or _IN_A_TOKEN.match(line, at) for at in (start, end))
        return truth(not (is_a_part or _DENIED.match(line, start)), True)

    for at in _runs([piece.key for piece in ours], [piece.key for piece in theirs]):
        run = ours[at : at + len(theirs)]
        is_a_dash = theirs[0].kind == "symbol" != run[0].kind and run[0].end not in cores  # Apron - 5 has no -5
        yield min(
            truth(not is_a_dash, True),
            whole(run[0].start, run[-1].end),
            _same_units(line, run, wanted, theirs, language),
        )
    sought = spans_of(wanted, language) if has_figures else ()
    for at in range(len(spans) - len(sought) + 1) if sought else ():
        if answer := _starts_with(spans, at, sought):
            found = spans[at : at + len(sought)]
            yield min(answer, whole(found[0].start, found[-1].end), _same_case(found, sought, language))


def _may_share_values(shown: str, wanted: str, language: str) -> bool:
    """A quick test that spares most texts their reading: a number or a sum has the same digits in every notation."""
    if not (_has_figures(pieces_of(wanted)) and _has_figures(pieces_of(shown))):
        return False
    digits = re.sub(r"\D", "", unicodedata.normalize("NFKC", shown))
    firsts = (span.likely[0] for span in spans_of(wanted, language) if span.readings)
    sums = (each for each in firsts if isinstance(each, Amount) and (each.is_money or not each.unit))
    return all(significant(each.figure) in digits for each in sums)


def _starts_with(spans: Sequence[Span], at: int, sought: Sequence[Span]) -> Truth:
    answer = YES
    for step, other in enumerate(sought):
        one = spans[at + step]
        if one.readings and other.readings and step == len(sought) - 1:
            pairs = [(_as_far_as(ours, theirs), theirs) for ours, theirs in pairs_of(one, other)]
            has_unit = all(isinstance(each, Amount) and each.unit for each in one.likely)
            same = agreed(_same_reading(ours, theirs, has_unit) for ours, theirs in pairs)
            answer = min(answer, same, _same_names(one, other))
        else:
            answer = min(answer, _same_span(one, other, alone=False))
        if not answer:
            break
    return answer


def _as_far_as(ours: Amount | Moment, theirs: Amount | Moment) -> Amount | Moment:
    """Words may stop short of a value's unit, or leave out its year or time."""
    if isinstance(ours, Amount) and isinstance(theirs, Amount):
        return ours if theirs.unit else replace(ours, unit="", scale=theirs.scale)
    if isinstance(ours, Moment) and isinstance(theirs, Moment):
        unsaid = ("year", "month", "day", "hour", "minute", "weekday", "offset")
        left_out = {name: None for name in unsaid if getattr(theirs, name) is None}
        return replace(ours, **left_out, second=None if theirs.hour is None else ours.second)  # type: ignore[arg-type]
    return ours


def _runs(keys: Sequence[str], sought: Sequence[str]) -> Iterator[int]:
    """The places where some keys stand in a row."""
    text, part = (f"\n{chr(10).join(each)}\n" for each in (keys, sought))
    at, counted, place = text.find(part), 0, 0
    while at >= 0:
        place, counted = place + text.count("\n", counted, at), at
        yield place
        at = text.find(part, at + 1)


def _holds_loosely(ours: Sequence[Piece], theirs: Sequence[Piece]) -> bool:
    """With no regard for punctuation, spaces or the edges of words. The symbols that are wanted must be there."""
    has_letters = bool(_letters(theirs))
    kept = {piece.key for piece in theirs if piece.kind == "symbol" or not has_letters}
    shown, wanted = (
        [loosely(piece.key) for piece in pieces if piece.kind in ("word", "figure") or piece.key in kept]
        for pieces in (ours, theirs)
    )
    if " ".join(wanted) in " ".join(shown):
        return True
    text, part, edges = "".join(shown), "".join(wanted), {0, *accumulate(map(len, shown))}
    if any(at + len(part) in edges and text.startswith(part, at) for at in edges):
        return True
    if not any(piece.key == "…" for piece in ours):
        return False
    sizes = (len(loosely(piece.key)) * (piece.kind in ("word", "figure") or piece.key in kept) for piece in ours)
    cuts = [at for at, piece in zip(accumulate(sizes), ours, strict=True) if piece.key == "…"]
    return any(text.endswith(part[:n], 0, at) for at in cuts for n in range(min(_SHORTEST_START, len(part)), len(part)))


def _holds_across(shown: str, wanted: str, language: str) -> bool:
    """Whether the words are there in another notation, once lines and punctuation are passed over."""
    if not _may_share_values(shown, wanted, language):
        return False
    spans, sought = (
        [span for span in spans_of(text, language) if span.kind != "punctuation"] for text in (shown, wanted)
    )
    return any(_starts_with(spans, at, sought) for at in range(len(spans) - len(sought) + 1))
