"""What a thing says, word for word."""

from __future__ import annotations

from olhos.perceive import Thing, names_of
from olhos.perceive.bars import is_called, names_a_bar
from olhos.perceive.sections import context_of, sections, sections_around
from olhos.plain import quoted
from olhos.truth import MAYBE, NO, YES, Truth
from olhos.values import fits_pattern, holds_words
from olhos.verify.blind_spots import unseen_text
from olhos.verify.evaluator import Evaluator, Family
from olhos.verify.language import language_of
from olhos.verify.measurement import Measurement
from olhos.verify.neighbours import among_neighbours


def says(_: Evaluator, thing: Thing, words: str) -> Measurement:
    if thing.has("secret") and thing.region.value:
        return Measurement(MAYBE, "hides what is typed in it")
    if thing.role == "bar":
        return _called(thing, words)
    language = language_of(thing.page)
    if not thing.text and holds_words(thing.region.placeholder, words, language):
        return Measurement(MAYBE, "has that only as its placeholder")
    answer = holds_words("\n".join(thing.passages), words, language)
    if answer == YES:
        answer = among_neighbours(thing, words)
    if thing.region.shown:  # a date field has its ISO value too
        answer = max(holds_words(thing.text, words), holds_words(thing.region.value or "", words, language))
    note = f"says {quoted(thing.text)}" if thing.text else "says nothing"
    return _within_sight(
        thing, words, answer, note + ", which has those words only in part or apart" * (answer == MAYBE)
    )


def _within_sight(thing: Thing, sought: str, answer: Truth, note: str) -> Measurement:
    """Words that do not show may be in a part of the thing that went unseen."""
    spot, beyond = ("", "") if answer else unseen_text(thing, sought)
    return (
        Measurement(MAYBE, f"{note}, but {spot}") if spot else Measurement(answer, note + f" ({beyond})" * bool(beyond))
    )


def about(evaluator: Evaluator, thing: Thing, words: str) -> Measurement:
    if thing.role == "bar":  # its record is the chart, which holds every bar's name
        titles = (title for section in sections_around(thing) for title in sections(thing.page)[section])
        is_titled = not names_a_bar(thing, words) and any(holds_words(title.text, words) == YES for title in titles)
        return Measurement(YES, f"stands under {quoted(words)}") if is_titled else _called(thing, words)
    near = (says(evaluator, each, words).truth for each in (thing, *context_of(thing)))
    names = (holds_words(name, words, language_of(thing.page)) for name in names_of(thing))
    answer = max(*near, *names, NO)
    return Measurement(answer, f"stands {'with' if answer else 'apart from'} {quoted(words)}")


def _called(bar: Thing, words: str) -> Measurement:
    name = " ".join(filter(None, (bar.region.label, bar.region.placeholder)))
    return Measurement(is_called(bar, words), f"is called {quoted(name)}" if name else "has no label")


def matches(_: Evaluator, thing: Thing, pattern: str) -> Measurement:
    if thing.has("secret") and thing.region.value:
        return Measurement(MAYBE, "hides what is typed in it")
    answer = fits_pattern("\n".join(thing.passages), pattern, language_of(thing.page))
    return _within_sight(thing, pattern, answer, f"says {quoted(thing.text)}")


FAMILY = Family({"says": says, "about": about, "matches": matches})
