"""Checks of where a thing is: in its frame, in its list, or against another thing."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.plain import quoted
from olhos.verify.check.places import between, in_zone, stands
from olhos.verify.check.truth import MAYBE, NO, YES, Truth, agreed, truth
from olhos.verify.judge.checks.question import Question
from olhos.verify.judge.choosing import lines_of, reading_place
from olhos.verify.judge.scope import lies_on
from olhos.verify.judge.view import Answer, Match, weakest
from olhos.verify.language.atoms import COMPARE
from olhos.verify.page.context import gap, in_one_column, on_one_line
from olhos.verify.page.things import Thing, common_ancestor
from olhos.verify.read.claims import Check, Phrase


def zone(question: Question) -> Answer:
    thing, side = question.thing, question.check.value
    frame = _frame(question)
    if frame is None:
        is_unknown = question.loose and not question.objects(question.other)
        return Answer(MAYBE if is_unknown else NO, f"is not in {quoted(question.other.text)}")
    answer = _among_its_peers(question, frame)
    if answer is None:
        answer = in_zone(thing.ink, frame.box, side)
        if frame.parent is None and side in ("middle", "centred"):
            answer = max(answer, in_zone(thing.ink, question.view.kinds.main_area.box, side))
    ending = {YES: "", MAYBE: f", not plainly at the {side}", NO: f", not at the {side}"}[answer]
    return Answer(answer, f"is at {thing.ink}{ending}")


def _frame(question: Question) -> Thing | None:
    thing, check, view = question.thing, question.check, question.view
    if check.other and check.other.kind != "page":
        frames = map(question.extent, question.objects(check.other))
        return min((f for f in frames if f.holds(thing) or lies_on(thing, f)), key=lambda f: f.box.area, default=None)
    for above in thing.ancestors() if check.part == "owner" else ():
        if view.kinds.fit("dialog", above) or (view.kinds.fit("card", above) and above.box.height > 80):
            return above
    return view.page.root


def _among_its_peers(question: Question, frame: Thing) -> Truth | None:
    """The top of a list is its first entry, and the middle of three things is the second."""
    side = question.check.value
    for member, collection in question.view.collections.of(question.thing):
        peers = collection.members
        if len(peers) < 2 or not (member.texts > 1 or member.role in ("item", "row")):
            continue
        if frame.role in ("table", "list") and side in ("top", "bottom") and in_one_column(peers[0].box, peers[-1].box):
            return truth(member is peers[0 if side == "top" else -1])
        is_a_trio = len(peers) == 3 and on_one_line(peers[0].box, peers[2].box)
        return truth(member is peers[1]) if is_a_trio and not frame.parent and side in ("middle", "centred") else None
    return None


def ordinal(question: Question) -> Answer:
    for member, collection in question.view.collections.of(question.thing):
        if len(collection.members) > 1:
            in_order = sorted(collection.members, key=reading_place)
            at, wanted = in_order.index(member) + 1, int(question.check.value)
            wanted = wanted if wanted > 0 else len(in_order) + 1 + wanted
            return Answer(truth(at == wanted), f"is number {at} of {len(in_order)}")
    return Answer(MAYBE, "is not one of a list", applies=False)


def layout(things: Sequence[Thing], check: Check) -> Answer:
    """Whether they stand side by side, or in so many rows or columns."""
    rows = lines_of(things)
    widest = max(map(len, rows), default=0)
    holds = len(rows) == 1
    if check.other and check.other.count:
        comparison, wanted = check.other.count
        holds = COMPARE[comparison](len(rows) if check.value == "row" else widest, wanted)
    return Answer(truth(holds != check.negated), f"is in one of {len(rows)} rows of up to {widest}")


def relation(question: Question) -> Answer:
    thing, check = question.thing, question.check
    if check.other is None:
        return Answer(MAYBE, 'is compared with "it": name that thing')
    objects = []
    for other in filter(None, (check.other, check.second)):
        if not (found := _nearest(question, other)):
            return _nothing_to_compare(question, other)
        objects.append(found)
    if check.second:
        answer = agreed([between(thing.ink, a.thing.ink, b.thing.ink) for a in objects[0] for b in objects[1]])
    else:
        answer = agreed([_stands(question, match.thing) for match in objects[0]])
    others = [match for found in objects for match in found]
    where = f"is at {thing.ink} and {quoted(check.other.text)} at {others[0].thing.ink}"
    return Answer(answer, where, tuple(match.thing for match in others), weakest(match.support for match in others))


def _nothing_to_compare(question: Question, other: Phrase) -> Answer:
    possible = [match.thing for match in question.finder.objects_near(question.thing, other, MAYBE)]
    is_gone = not possible and question.view.has_markup and not question.loose
    return Answer(NO if is_gone or possible == [question.thing] else MAYBE, f"has no {quoted(other.text)} to go by")


def _stands(question: Question, other: Thing) -> Truth:
    thing, way = question.thing, question.check.value
    if other.parent is None and way in ("upon", "above"):  # "a dialog over the page"
        floats = way == "upon" and thing.style.position in ("fixed", "absolute")
        return truth(floats or question.view.kinds.inside(thing, "dialog"))
    top = common_ancestor(thing, other)
    mine, theirs = (next((part for part in each.lineage() if part.parent is top), each) for each in (thing, other))
    if way in ("before", "after") and mine.is_like(theirs) and mine is not theirs:
        return stands(way, mine.box, theirs.box, aligned=True)
    aligned = stacked = in_one_column(mine.box, theirs.box)
    if way in ("left", "right"):
        aligned = on_one_line(mine.box, theirs.box) and not stacked
    answer = stands(way, thing.ink, other.ink, aligned=aligned, close=question.check.close)
    if way == "upon" and answer == NO:  # "on top of" may mean just above
        return min(MAYBE, stands("above", thing.ink, other.ink, close=True))
    return answer


def _nearest(question: Question, other: Phrase) -> list[Match]:
    """Of several things that fit, the ones in the same part of the page: each name against its own portrait."""
    thing = question.thing
    every = other.quantifier == "all"
    objects = question.finder.objects(other, YES).values() if every else question.objects(other)
    found = [match for match in objects if match.thing is not thing]
    found = [m for m in found if not thing.holds(m.thing) and not m.thing.holds(thing)] or found
    if len(found) < 2 or every:
        return found
    if not other.kind:  # of two texts "Unlimited", a plan's name is compared with the one that is a plan's name too
        found = [m for m in found if m.thing.depth == thing.depth and m.thing.is_like(thing)] or found
    depths = [common_ancestor(thing, match.thing).depth for match in found]
    deepest = max(depths)
    found = [match for match, depth in zip(found, depths, strict=True) if depth == deepest]
    return [min(found, key=lambda m: gap(thing.ink, m.thing.ink))] if other.quantifier == "a" else found
