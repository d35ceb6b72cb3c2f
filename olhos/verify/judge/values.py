"""Whether a number, date or code belongs to a thing, and not merely stands near it."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.plain import quoted
from olhos.screen import FIELD_ROLES
from olhos.verify.check.truth import MAYBE, NO, YES
from olhos.verify.judge.view import Answer, Match, View
from olhos.verify.language.wording import Term
from olhos.verify.page.things import Thing, inside

# A thing of these kinds shows its value itself.
_SELF_CONTAINED = frozenset(
    "price date number percentage badge field textarea select cell button link heading tab httpstatus "
    "image avatar icon".split()
)


def has_value(view: View, match: Match, term: Term, kind: str | None, struck: bool = False) -> Answer:
    assert term.value is not None
    thing = match.thing
    holders = view.page.holders(term)
    near = inside(holders, thing)
    if not (match.is_value or thing.role in FIELD_ROLES or kind in _SELF_CONTAINED) and (
        thing.texts <= 3 or kind is None
    ):
        around = view.context.around(thing) | set(view.states.fields(thing))
        near += [holder for holder in holders if holder in around and not thing.holds(holder)]
    if struck:
        crossed = [holder for holder in near if holder.has("struck")]
        return Answer(YES, things=tuple(crossed)) if crossed else Answer(NO, f"does not show {term.text} crossed out")
    old = [holder for holder in near if holder.has("struck") and bool(match.anchors or kind == "price")]
    for holder in near:
        if holder not in old and all(
            _is_nearest(view, anchor, word, holder, term, match) for word, anchor in match.anchors
        ):
            return Answer(YES, things=(holder,))
    if old:
        return Answer(MAYBE, f"shows {term.text} crossed out")
    shown = [
        part
        for part in (thing.subtree() if thing.wording.values or match.is_value else view.context.around(thing))
        if part.own_text and part.wording.values
    ]
    nearest = min(shown, key=lambda part: abs(part.order - thing.order), default=None)
    return Answer(
        NO,
        f"shows {quoted(nearest.text)}, not {term.text}" if nearest else f"does not show {term.text}",
        (nearest,) if nearest else (),
    )


def has_values(view: View, match: Match, terms: Sequence[Term], kind: str | None, struck: bool = False) -> Answer:
    """Several values of one phrase, as in "1 to 10 of 57", must stand together."""
    answers = [has_value(view, match, term, kind, struck) for term in terms]
    worst = min(answers, key=lambda answer: answer.truth)
    if worst.truth != YES or len(terms) == 1:
        return worst
    first, *others = (
        inside(view.page.holders(term), match.thing) or answer.things
        for term, answer in zip(terms, answers, strict=True)
    )
    for pivot in first[:50]:
        line = pivot.within("row") or pivot.block
        if match.thing.texts <= 8 or all(any(map(line.holds, holders)) for holders in others):
            return Answer(YES, things=(pivot,))
    return Answer(NO, f"does not show {' and '.join(term.text for term in terms)} together")


def _is_nearest(view: View, anchor: Thing, word: Term, holder: Thing, term: Term, match: Match) -> bool:
    assert term.value is not None
    at = [start + step for start in anchor.wording.find(word) for step in range(len(word.exact) or 1)]
    if anchor.within("columnheader") or anchor.role in FIELD_ROLES or match.is_value:
        return True
    # A word from further off says which record is meant; the words by the value say which of its values.
    if anchor is not holder and any(other is holder for _, other in match.anchors):
        return True
    nearest = view.context.nearest_values(anchor, term.value, at)
    if nearest is None:
        return True
    if holder.children:
        return any(holder.holds(thing) for thing, _ in nearest)
    return any((holder, place) in nearest for place in holder.wording.find(term))
