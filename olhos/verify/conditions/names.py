"""What a thing goes by, whatever its kind: its names, the titles over it, and its status."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from olhos.claims import equals, value
from olhos.perceive import Thing, names_of
from olhos.perceive.captions import captions
from olhos.perceive.lists import list_of
from olhos.perceive.records import is_repeated, record_of
from olhos.perceive.sections import sections, sections_around, title_of
from olhos.perceive.tables import header_of, headers_of
from olhos.perceive.things import inside, kept
from olhos.plain import quoted
from olhos.screen import CONTROL_ROLES, FIELD_ROLES
from olhos.truth import MAYBE, NO, YES, Truth, truth
from olhos.values import folded, holds_words, same_text
from olhos.verify.evaluator import Evaluator, Family
from olhos.verify.language import language_of
from olhos.verify.measurement import Measurement

Words = tuple[str, ...]

_ARTICLES = frozenset("a an the of my your our o os as um uma de do da seu sua meu minha".split())
# What a label may add to a field's name without naming another field.
_PROMPTS = frozenset(
    "enter type write select choose please for here address number optional required digite informe endereco".split()
)
# What a message may add to a fact without changing it.
_COPULAS = frozenset("is are was were has have been successfully e foi foram esta estao com sucesso".split())
_SORT_SIGNS = " ▲▼△▽▴▾↑↓↕⇅"
_LONGEST_NAME = 120  # characters


@lru_cache(maxsize=1 << 14)
def _words(text: str) -> Words:
    words = (word.strip(".,:;!?*…()\"'") for word in re.split(r"\s|(?<=[a-z])-(?=[a-z])|\.\.\.", folded(text)))
    return tuple(word for word in words if word) if len(text) <= 4 * _LONGEST_NAME else ()


def _weighty(text: str, light: frozenset[str] = _ARTICLES) -> Words:
    """An article that ends a name is none: "Plan A"."""
    words = _words(text)
    return tuple(word for at, word in enumerate(words, 1) if word not in light or at == len(words))


def _singular(word: str) -> str:
    return re.sub(r"(?:ies|y|es|e|s)$", "", re.sub(r"(?:oes|ao)$", "o", word)) or word


@kept
def _names(thing: Thing) -> list[str]:
    is_a_record = thing.texts > 1 and thing.role not in CONTROL_ROLES and thing in thing.page.all("group")
    names = [*names_of(thing), *(names_of(thing, "group") if is_a_record else ())]
    if thing.role != "cell" or not (header := header_of(thing)) or header.text:
        names += (name.strip(_SORT_SIGNS) for name in captions(thing.page).get(thing, ()))
    if thing.role == "image" or thing.is_a("badge", "progress"):  # it goes by what it is a part of
        cell = thing.within("cell")
        names += [*_record_name(thing), *(captions(thing.page).get(cell, ()) if cell else ())]
    return [name for name in names if len(name) <= _LONGEST_NAME]


def _is_named(thing: Thing, answer: Truth, words: str) -> Measurement:
    how = {YES: "is called", NO: "is not called", MAYBE: "has only in part the name"}[answer]
    return Measurement(answer, f"{how} {quoted(words)}")


def called(_: Evaluator, thing: Thing, name: str) -> Measurement:
    language = language_of(thing.page)
    alike = (max(same_text(n, name, language), min(holds_words(n, name, language), MAYBE)) for n in _names(thing))
    return _is_named(thing, max(alike, default=NO), name)


def known_as(evaluator: Evaluator, thing: Thing, words: str) -> Measurement:
    answer = _fit(thing, words)
    if answer == YES and not _is_whole(thing, words):  # "Total" is not the order total beside an "Order total"
        if ("whole", words) not in evaluator.memo:
            evaluator.memo["whole", words] = {each.role for each in thing.page.things if _is_whole(each, words)}
        answer = truth(thing.role not in evaluator.memo["whole", words], True)
    return _is_named(thing, answer, words)


def _forms(thing: Thing) -> Iterator[Words]:
    for name in _names(thing):
        yield _weighty(name)
        if bracket := re.fullmatch(r"(.+?)\s*\((.+)\)", name):  # "Earnings (Monthly)", and "Inbox (3)"
            yield _weighty(bracket[1] if bracket[2].isdigit() else f"{bracket[2]} {bracket[1]}")
        if thing.role in FIELD_ROLES:
            yield tuple(word for word in _weighty(name) if word not in _PROMPTS)


def _is_whole(thing: Thing, words: str) -> bool:
    wanted, is_a_column = _weighty(words), thing.role == "cell" and header_of(thing) is not None
    if any("".join(form) == "".join(wanted) and (form == wanted or "".join(form).isalpha()) for form in _forms(thing)):
        return bool(wanted)
    return is_a_column and any([*map(_singular, form)] == [*map(_singular, wanted)] for form in _forms(thing))


def _fit(thing: Thing, words: str) -> Truth:
    """Yes where its whole name is the first or the last of the words, and the others stand around it."""
    if _is_whole(thing, words):
        return YES
    wanted, answer = _weighty(words), NO
    unbracketed = (_weighty(name.partition(" (")[0]) for name in _names(thing) if name.endswith(")"))
    for form in filter(None, (*_forms(thing), *unbracketed)):
        rest = wanted[len(form) :] if wanted[: len(form)] == form else wanted[: -len(form)]
        if form in (wanted[: len(form)], wanted[-len(form) :]) and _are_among(rest, _surroundings(thing)):
            return YES
        answer = max(answer, truth(False, wanted and set(wanted) <= set(form)))
    return answer


def _record_name(thing: Thing) -> list[str]:
    record = record_of(thing)
    return names_of(record, "group")[:1] if record is not thing and is_repeated(record) else []


def _surroundings(thing: Thing) -> Iterator[str]:
    yield from _record_name(thing)
    yield from (title.text for section in sections_around(thing) for title in sections(thing.page)[section])


def _are_among(words: Words, texts: Iterable[str]) -> bool:
    return {*map(_singular, words)} <= {_singular(word) for text in texts for word in _words(text)}


def _titles(thing: Thing) -> Iterator[str]:
    """Its own title, and the nearest over it. That of a whole page says nothing of a list which has its own."""
    page, record = thing.page, record_of(thing)
    yield thing.region.label
    if thing.is_a("dialog"):
        yield from names_of(thing, "dialog")[:1] or [part.text for part in thing.written[:1]]
        return
    if any(page.sure(kind) == [thing] for kind in ("table", "form", "chart")):  # it has no rival
        yield from (title.text for title in inside([*page.sure("heading"), *page.sure("column_header")], thing))
        yield from (title.text for section in sections_around(thing) for title in sections(page)[section])
        yield page.screen.title
    is_an_entry = is_repeated(record) and not (thing.members or thing.role in ("table", "form"))
    if table := thing.within("table"):
        yield from (table.region.label, *(header.text for header in headers_of(table)[:1]))
    if (whole := table or (None if is_an_entry else thing)) and (title := title_of(whole)):
        yield title.text
        return
    for section in sections_around(thing):
        yield from (title.text for title in sections(page)[section])
        if not (is_an_entry and record.holds(sections(page)[section][0])):
            return
    yield page.screen.title


def _is_headed(thing: Thing, words: str) -> bool:
    return bool(_weighty(words)) and _are_among(_weighty(words), _titles(thing))


def headed(evaluator: Evaluator, thing: Thing, words: str) -> Measurement:
    answer = truth(_is_headed(thing, words))
    if not answer and (listing := list_of(thing)):  # "Enterprise" may be a plan, beside "Free plan" and "Pro plan"
        if ("headed", listing, words) not in evaluator.memo:
            evaluator.memo["headed", listing, words] = any(_is_headed(each, words) for each in listing.members[:50])
        answer = truth(False, evaluator.memo["headed", listing, words])
    return Measurement(answer, f"{'stands' if answer == YES else 'does not stand'} under a title with {quoted(words)}")


def marked(evaluator: Evaluator, thing: Thing, text: str) -> Measurement:
    if thing.is_prose and thing.text.endswith(":"):
        return Measurement(MAYBE, "has no value", applies=False)
    named = captions(thing.page).get(thing, ())
    is_a_name = thing.texts == 1 and _names_its_record(thing)
    if thing.role in ("textbox", "select", "slider") or thing.is_a("stat", "progress") or (named and not is_a_name):
        return evaluator.test(thing, equals(text), [value(name) for name in named])
    if thing.texts <= 1 and not is_a_name:
        own = called(evaluator, thing, text)  # a caption leaves the answer to its value
        return own if own.truth == YES or list_of(thing) else Measurement(MAYBE, "has no value", applies=False)
    record, language = record_of(thing) if is_a_name else thing, language_of(thing.page)
    texts = [part for part in record.written if _speaks_for(part, record)]
    wholes = dict.fromkeys(each for part in texts for each in (part.text, part.block.text))
    answer = max((same_text(each, text, language) for each in wholes), default=NO)
    answer = max(answer, min(holds_words("\n".join(record.passages), text, language), MAYBE))
    is_a_caption = is_a_name and any(thing.text in each for each in captions(thing.page).values())
    return Measurement(answer, f"says {quoted(record.text)}", applies=answer == YES or not is_a_caption)


def _names_its_record(text: Thing) -> bool:
    record = record_of(text)
    first = next((part for part in record.written if part.lettered), None)
    is_a_record = record.texts > 1 and (is_repeated(record) or record.is_a("card"))
    return is_a_record and first is not None and (text.holds(first) or text is title_of(record))


def _speaks_for(text: Thing, record: Thing) -> bool:
    """Not an action, a value that is crossed out, nor one of several steps or options."""
    between = [part for part in text.lineage(8) if record.holds(part) and part is not record]
    if text.has("struck") and text.values:
        return False
    if text.block is text and text.parent is not None and text.parent.is_prose:
        return False
    is_one_of_many = any(part.is_a("step") or part.role in ("item", "row", "option", "tab") for part in between)
    is_one_of_many |= any(part.texts > 2 and is_repeated(part) for part in between)
    return not is_one_of_many and not any(part.role == "button" for part in between)


def tells(_: Evaluator, thing: Thing, words: str) -> Measurement:
    light = _ARTICLES | _COPULAS
    wanted, answer = tuple(word for word in _words(words) if word not in light), NO
    for passage in thing.passages[:40] if wanted else ():
        for sentence in re.split(r"(?<=[.!?:])\s+", passage):
            said = tuple(word for word in _words(sentence) if word not in light)
            # "Wrong password" and "the password is wrong"; with more words, their order tells who did what.
            is_same = said == wanted or (len(said) == 2 and said[::-1] == wanted)
            answer = max(answer, truth(is_same and not sentence.endswith("?"), set(wanted) <= set(said)))
    return Measurement(answer, f"says {quoted(thing.text)}")


FAMILY = Family({each.__name__: each for each in (called, known_as, headed, marked, tells)})
