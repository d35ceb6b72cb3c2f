"""Checks of what goes with a thing: what it is in, what it has, and what it is."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from olhos.plain import quoted
from olhos.screen import PICTURE_ROLES
from olhos.verify.check.truth import MAYBE, NO, YES, truth
from olhos.verify.judge.checks.question import Question
from olhos.verify.judge.scope import Scope, lies_on
from olhos.verify.judge.values import has_value, has_values
from olhos.verify.judge.view import Answer, Match
from olhos.verify.page.context import Context, gap
from olhos.verify.page.things import Thing
from olhos.verify.read.claims import Phrase

_SHOWN_BESIDE = ("status", "name", "price", "date", "number", "badge", "text")
_ANNOUNCED = ("error", "warning", "notice", "toast", "message", "spinner")
# These have things beside them as well as in them: a field has a label, an error and an icon.
_SMALL_KINDS = {None, *"field textarea select checkbox radio switch icon image avatar name logo chart progress".split()}


def lies_in(question: Question) -> Answer:
    other, view = question.other, question.view
    places = question.finder.objects_near(question.thing, other, MAYBE if question.loose else YES)
    is_any = other.kind in ("footer", "header") and not other.terms and all(c.type != "of" for c in other.checks)
    if is_any and other.kind and question.check.type == "of":  # a table's footer, as well as the page's
        places += map(Match, view.kinds.all(other.kind))
    if place := next((place for place in places if _belongs(question, place)), None):
        return Answer(place.truth, things=place.others, support=place.support)
    if question.loose and any(_adjoins(view.context, question.thing, question.phrase, p.thing) for p in places):
        return Answer(MAYBE, f"is right by {quoted(other.text)}")
    if not places and not view.has_markup:
        return Answer(MAYBE, f"may be in {quoted(other.text)}: a plain image does not tell")
    return Answer(NO, f"is not in {quoted(other.text)}" + ("" if places else ", which was not found"))


def _belongs(question: Question, place: Match) -> bool:
    thing, kind, context = question.thing, question.other.kind, question.view.context
    whole, is_of = question.extent(place), question.check.type == "of"
    if whole is thing:
        return (
            kind in (None, "image", "dialog")
            or question.phrase.kind in ("icon", "border", None)
            or (is_of and thing.texts > 1)
        )
    is_small = kind in _SMALL_KINDS or kind in ("item", "link", "button", "tab")
    is_beside = (is_of or is_small) and context.related(thing, place.thing) and not thing.holds(place.thing)
    is_titled = is_of and thing.texts > 1 and (thing.holds(place.thing) or context.title(thing) is place.thing)
    is_a_surface = not whole.children or whole.role in PICTURE_ROLES or kind in ("hero", "header")
    return whole.holds(thing) or is_beside or is_titled or (is_a_surface and lies_on(thing, whole))


def _adjoins(context: Context, message: Thing, phrase: Phrase, place: Thing) -> bool:
    """An error just above a form is the form's, whatever the markup says."""
    is_one_of_many = (place.fields <= 1 and place.texts <= 3) or context.is_repeated(place)
    return phrase.kind in _ANNOUNCED and not is_one_of_many and gap(message.ink, place.box) < 80


def has(question: Question) -> Answer:
    thing, other, finder = question.thing, question.other, question.finder
    if thing.parent is None:
        return replace(finder.assess(other, None, question.loose), found=True)
    if other.quantifier != "none" and (shown := _shows(question)):
        return shown
    answer = finder.assess(other, _scope(question), question.loose)
    if other.quantifier == "none" and answer.truth == YES and other.kind in _ANNOUNCED:
        for match in finder.subjects(other, None, True):
            if match.truth and _adjoins(question.view.context, match.thing, other, thing):
                return Answer(MAYBE, f"has {match.name} right by it", (match.thing,))
    if not answer.found:
        return replace(answer, note=f"has no {quoted(other.text)}", found=True)
    return replace(answer, note=f"holds: {answer.note}" if answer.truth == YES else f"is there, but {answer.note}")


def _shows(question: Question) -> Answer | None:
    """For what is shown as a value: a number on the thing, what is typed in it, or its counter."""
    thing, other, phrase, view = question.thing, question.other, question.phrase, question.view
    if other.values and not (other.kind or other.terms or other.count):
        struck = any(check.value == "struck" for check in (*phrase.checks, *other.checks))
        return has_values(view, question.match, other.values, phrase.kind, struck)
    if thing.role in ("textbox", "select") and other.kind in (None, "text", "name") and (other.terms or other.values):
        return _typed(thing, other)
    record = view.context.record(thing)
    is_a_counter = record.texts <= 2 and len(record.wording.values) == 1
    is_plain = other.kind in (None, "item", "message") and all(term.light or term.plural for term in other.terms)
    if other.count_term and is_a_counter and is_plain and not other.checks:  # "the cart has 3 items"
        return has_value(view, question.match, other.count_term, None)
    return None


def _typed(field: Thing, other: Phrase) -> Answer:
    """What a field says is its value, or failing that its placeholder."""
    if field.has("secret"):
        return Answer(MAYBE, "hides what was typed")
    shown = field.wording if field.own_text or other.stance == "names" else field.naming
    terms = (*other.terms, *other.values, *filter(None, [other.count_term]))
    needed = [term for term in terms if not term.light] or terms
    return Answer(truth(all(map(shown.find, needed))), f"holds {quoted(field.own_text)}")


def _scope(question: Question) -> Scope:
    thing, other, kind, context = question.thing, question.other, question.phrase.kind, question.view.context
    surface = None if thing.children else thing
    is_its_own = (
        question.match.is_value
        or (kind is not None and other.stance != "names")
        or (kind not in _SMALL_KINDS and not thing.is_prose)
        or (kind in ("button", "link", "heading", "badge", "cell") and other.kind is None)
    )
    if is_its_own:
        return Scope(frozenset({thing}), surface)
    if kind and thing.role in PICTURE_ROLES and other.kind is None and not any(term.quoted for term in other.terms):
        return Scope(frozenset({thing}), thing)
    whole = context.extent(thing) if question.check.type == "has" else thing
    return Scope(context.around(thing) | {thing, whole, *question.view.states.fields(thing)}, surface)


def equals(question: Question) -> Answer:
    thing, other, view = question.thing, question.other, question.view
    picks = any(check.type in ("ordinal", "size") or check.part == "among" for check in other.checks)
    if not picks and (other.kind is None or (other.values and not other.terms) or thing.parent is None):
        answer = has(question)
        # "Eva is the model" is for her caption to say, not her photo.
        by_a_picture = answer.support and answer.support.basis == "picture" and thing.is_prose
        return replace(answer, truth=min(answer.truth, MAYBE)) if by_a_picture and other.quantifier == "the" else answer
    # "Bruno is the first row", "Save is a blue button": the two name one thing.
    subjects = question.finder.subjects(other, None, question.loose)
    if same := [match for match in subjects if match.truth and _coincide(view.context, thing, match.thing)]:
        best = max(same, key=lambda match: match.truth)
        return Answer(best.truth, things=(best.thing,), support=best.support)
    if not picks and (other.kind in _SHOWN_BESIDE or (other.terms and not other.checks)):
        return has(question)
    return Answer(NO if view.has_markup else MAYBE, f"is not {quoted(other.text)}")


def _coincide(context: Context, thing: Thing, other: Thing) -> bool:
    if other.holds(thing):  # an entry of a submenu is not the entry that holds the submenu
        between = takewhile(lambda part: part is not other, thing.lineage())
        is_one_of_several = any(p.role == "item" or (p.texts > 1 and context.is_repeated(p)) for p in between)
        return other.texts <= 40 and (other.role in ("row", "column") or not is_one_of_several)
    return thing.holds(other) and thing.texts <= other.texts + 2
