"""What only the model can tell: what a text means and what a picture shows."""

from __future__ import annotations

import re
from collections.abc import Sequence

from olhos.perceive import Thing, names_of
from olhos.plain import quoted
from olhos.screen import FIELD_ROLES
from olhos.truth import MAYBE, NO, YES, truth
from olhos.values import folded, holds_words, plain, values_in
from olhos.verify.evaluator import Evaluator, Family
from olhos.verify.language import language_of
from olhos.verify.meaning import pictures
from olhos.verify.meaning.contest import chance
from olhos.verify.meaning.thresholds import Support
from olhos.verify.measurement import Measurement

_MOST_TEXTS = 200
_MOST_PICTURES = 12  # each costs about as much as twenty short texts
_LONGEST = 200  # characters
# A vector of "without glasses" is mostly one of glasses. A lone "no" is also Portuguese for "in the".
_LACK = re.compile(r"\b(?:without|with no|not|sem|nao)\b|^no\b")


def _wording(thing: Thing) -> str:
    name = next(iter(names_of(thing)), "")
    return (name if thing.role in FIELD_ROLES else thing.text or name)[:_LONGEST]


def _is_many_texts(thing: Thing) -> bool:
    return thing.texts > 2 and not thing.is_prose and not thing.is_a("dialog", "notice", "card", "row", "control")


def _prepare_texts(evaluator: Evaluator, things: Sequence[Thing]) -> Sequence[Thing]:
    worded = [thing for thing in things if not _is_many_texts(thing) and any(map(str.isalpha, _wording(thing)))]
    if worded:
        evaluator.encoder.documents(map(_wording, worded[:_MOST_TEXTS]))  # one batch fills the cache
    return list(set(things) - set(worded[_MOST_TEXTS:]))


def _figures(phrase: str) -> list[str]:
    """Its values, and its codes such as "A17"."""
    values = [value.text for value in values_in(phrase)]
    codes = (word for word in re.findall(r"\w+", plain(phrase)) if re.search(r"\d", word))
    return [*values, *(code for code in codes if not any(code in value for value in values))]


def means(evaluator: Evaluator, thing: Thing, phrase: str, *rivals: str) -> Measurement:
    if _is_many_texts(thing):
        return Measurement(MAYBE, "is too many texts to mean one thing", applies=False)
    text = _wording(thing)
    # A cosine cannot tell one number from another.
    has_values = min((holds_words(thing.text, each, language_of(thing.page)) for each in _figures(phrase)), default=YES)
    if not any(map(str.isalpha, text)) or not has_values:
        return Measurement(NO, f"says {quoted(text)}")
    own, *others = (evaluator.encoder.queries([phrase, *rivals]) @ evaluator.encoder.documents([text])[0]).tolist()
    cut = evaluator.thresholds["wording"]
    if rivals:
        support = Support("wording", round(own, 4), round(max(*others, cut.floor), 4))
        answer = truth(support.margin > 0, own > max(others) and own > cut.floor - 0.05)
    else:
        support = evaluator.thresholds.support("wording", own)
        # Any two short labels have a high cosine, so such a one has to come nearer.
        floor = (cut.floor + cut.threshold) / 2 if len(text.split()) <= 2 and cut.floor > 0 else cut.floor
        answer = truth(support.margin > 0, support.score >= floor)
    answer = min(answer, has_values)
    if answer == NO and len(text) == _LONGEST:
        return Measurement(MAYBE, f"is too long to be sure that it nowhere means {quoted(phrase)}", support=support)
    verb = "may mean" if answer == MAYBE else "is taken to mean" if answer else "is not taken to mean"
    return Measurement(answer, f"{verb} {quoted(phrase)}", support=support)


def _prepare_pictures(_: Evaluator, things: Sequence[Thing]) -> Sequence[Thing]:
    return sorted(things, key=lambda thing: -thing.box.area)[:_MOST_PICTURES]


def depicts(evaluator: Evaluator, thing: Thing, description: str, *rivals: str) -> Measurement:
    if thing.has("broken"):
        return Measurement(NO, "did not load")
    if thing.region.covered >= 0.5:
        return Measurement(MAYBE, "is mostly covered")
    if any(_LACK.search(folded(each)) for each in (description, *rivals)):
        return Measurement(MAYBE, "cannot be judged by what it lacks: describe what each picture would show")
    vector, cut = pictures.vector_of(thing, evaluator.encoder), evaluator.thresholds["picture"]
    standing = pictures.standing(description, vector, evaluator.encoder, pictures.sort_of(thing))
    if rivals:
        own, *others = (evaluator.encoder.queries([description, *rivals]) @ vector).tolist()
        support = Support("picture", round(chance(own, others), 4), 0.5)
        # The best of a few descriptions may still be of something else altogether.
        answer = truth(
            support.margin > 0 and (standing >= cut.floor or pictures.sort_of(thing) != "pictures"), support.margin > 0
        )
    else:
        support = evaluator.thresholds.support("picture", standing)
        answer = truth(support.margin > 0, support.score >= cut.floor)
    verb = "may show" if answer == MAYBE else "shows" if answer else "does not seem to show"
    return Measurement(answer, f"{verb} {quoted(description)}", support=support)


FAMILY = Family(
    {"means": means, "depicts": depicts}, preparations={"means": _prepare_texts, "depicts": _prepare_pictures}
)
