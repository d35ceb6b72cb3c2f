"""What a thing holds and what holds it, and how many there are."""

from __future__ import annotations

from olhos.claims import Condition, Selector
from olhos.perceive import Thing
from olhos.perceive.kinds.landmarks import window_of
from olhos.perceive.states import parts_outside
from olhos.truth import MAYBE, NO, YES, agreed, truth
from olhos.values import COMPARE
from olhos.verify.blind_spots import blind_spot
from olhos.verify.conditions.amounts import stated_count
from olhos.verify.evaluator import Evaluator, Family, Found, describe
from olhos.verify.measurement import Measurement
from olhos.verify.naming import is_named
from olhos.verify.pixel_limits import pixel_doubt

_STATING = ("value", "number", "badge", "stat", "cell", "field", "text")  # kinds that state a count themselves
_PICTURES = ("image", "avatar", "logo", "backdrop")
_UNSEEN = 10**9


def how_many(evaluator: Evaluator, selector: Selector, found: Found, wanted: int | Condition) -> Measurement:
    """Yes only if the count is right whichever way the doubtful and the unseen turn out."""
    if found.lacking:
        return found.lacking
    comparison, amount = ("equals", wanted) if isinstance(wanted, int) else (wanted.head, wanted.arguments[0])
    if isinstance(amount, Selector):
        if not (others := evaluator.subject(amount)).sure or others.doubtful:
            return evaluator.missing(amount, others)
        numbers = _numbers_given(amount, others.sure)
        if len(numbers) > 1 or (given := numbers.pop()) is None:
            why = "states no one whole number, or has words beside it that the claim does not name"
            return Measurement(MAYBE, f"{describe(others.sure[0])} {why}", others.sure)
        amount = given
    assert isinstance(amount, int)
    spot, beyond = blind_spot(evaluator.page, selector, found.places)
    failed = _failed_pictures(selector, found)
    fewest = len(found.sure) - len(failed)
    most = _UNSEEN if spot else len(found.sure) + len(found.doubtful)
    possible = {fewest, most, min(max(amount, fewest), most)}
    answer = agreed(truth(COMPARE[comparison](number, amount)) for number in possible)
    why = spot or (f"{describe(failed[0])} did not load" if failed else found.doubt)
    doubt = f", but {why}" if answer == MAYBE else ""
    is_bounded = answer == YES and not COMPARE[comparison](_UNSEEN, amount)
    note = f"saw {fewest}{doubt}" + (f" ({beyond})" if beyond and (is_bounded or answer == NO) else "")
    things = found.sure + (found.doubtful if answer == MAYBE else [])
    support = found.support(needs_all=amount > 1)
    return Measurement(answer, note, things, support, missing=answer == NO and not found.sure)


def _numbers_given(selector: Selector, things: list[Thing]) -> set[int | None]:
    """What they state, or else how many they are."""
    has_a_figure = len(things) == 1 and any(map(str.isdigit, things[0].text))
    if selector.head in _STATING and (is_named(selector) or has_a_figure):
        return {stated_count(thing, selector) for thing in things}
    return {len(things)}


def _failed_pictures(selector: Selector, found: Found) -> list[Thing]:
    """A broken picture is there and not there, unless the claim says which it means."""
    if selector.head not in _PICTURES or any(term.head == "broken" for term in selector.walk()):
        return []
    return [thing for thing in found.sure if thing.has("broken")]


def has(evaluator: Evaluator, thing: Thing, part: Selector, number: int | Condition | None = None) -> Measurement:
    found = evaluator.select(part, thing)
    if not (found.sure or found.lacking or found.doubtful) and thing.role in ("textbox", "select"):
        # What a field shows is drawn over it.
        found = evaluator.select(part.where(Condition("over", (Selector("field", ()),))), thing.parent)
    answer = how_many(evaluator, part, found, Condition("at_least", (1,)) if number is None else number)
    if found.lacking:
        return answer
    is_cut_off = thing.is_cut and answer.truth == NO and thing.region.clipped_by is None and not found.sure
    seen = len(found.sure) - len(_failed_pictures(part, found))
    note = "is cut off by the window" if is_cut_off else answer.note.replace(f"saw {seen}", f"has {seen} × {part}", 1)
    return Measurement(
        MAYBE if is_cut_off and thing.box.area < 0.8 * (thing.region.layout_box or thing.box).area else answer.truth,
        note,
        found.sure,
        answer.support,
    )


def inside(evaluator: Evaluator, thing: Thing, place: Selector) -> Measurement:
    if not (found := evaluator.subject(place)).sure:
        return evaluator.missing(place, found)
    if place.head == "window":
        shows = thing.ink.intersection(window_of(evaluator.page))
        return Measurement(truth(shows), f"is {'in' if shows else 'outside'} the window")
    if ("holders", place) not in evaluator.memo:
        evaluator.memo["holders", place] = [
            {part: holder for holder in holders for part in holder.members or [holder, *parts_outside(holder)]}
            for holders in (found.sure, found.doubtful)
        ]
    start = thing.members[0] if thing.members else thing
    surely, perhaps = (
        any(
            above in holders and (holders[above].holds(thing) or not holders[above].members)
            for above in start.lineage()
        )
        for holders in evaluator.memo["holders", place]
    )
    leaves = (holder for holder in found.sure[:50] if not holder.children and holder is not thing)
    surely = surely or any(thing.ink.share_in(leaf.box) > 0.9 for leaf in leaves)
    perhaps = perhaps or (not is_named(place) and bool(pixel_doubt(evaluator.page, place, found.places)))
    return Measurement(
        truth(surely, perhaps), f"is {'in' if surely else 'perhaps in' if perhaps else 'outside'} {place}"
    )


FAMILY = Family({"has": has, "inside": inside})
