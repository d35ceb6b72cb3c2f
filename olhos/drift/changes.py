"""Every change between two screens that differ, each told once."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from olhos.drift import appearance, icons, patches, pictures, symbols, texts
from olhos.drift.align import Pair, travel
from olhos.drift.bands import Band
from olhos.drift.box_index import BoxIndex
from olhos.drift.colours import are_tones, colour_cause, means_another_thing
from olhos.drift.descriptions import name, recoloured
from olhos.drift.emphasis import emphasis_changes
from olhos.drift.leftover_pixels import leftover_changes
from olhos.drift.moves import column_changes, direction, telling_moves
from olhos.drift.pairing import Pairing
from olhos.drift.places import inside
from olhos.drift.result import Change, ChangeKind, StyleChange, distinct, group_changes
from olhos.drift.surfaces import is_highlighting
from olhos.drift.unmatched import Unmatched, pair_reworded
from olhos.elements import selector_of
from olhos.perceive import Thing
from olhos.perceive.content import Item
from olhos.perceive.layout import has_fill_or_border
from olhos.screen import FIELD_ROLES, TICK_ROLES, Box

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_LISTED = 5  # cosmetic changes with one cause; more are summed up
_USUAL_COLOURS = 32
_SPACING = "spacing"
_PUSHING = ("added", "removed", "text", "moved", "resized", "value")


def find_changes(bands: Sequence[Band], encoder: Encoder) -> tuple[list[Change], int]:
    """The changes, the meaningful ones first, and the number of changed pixels."""
    changes: list[Change] = []
    changed_pixels = 0
    for reference, screen, top, is_whole in bands:
        pairing = Pairing(reference, screen)
        count = pairing.count_changed_pixels()
        changed_pixels += count
        if is_whole and screen.is_blank != reference.is_blank and pairing.touched(pairing.area):
            kind: ChangeKind = "removed" if screen.is_blank else "added"
            what = "the screen is now blank" if screen.is_blank else "the reference is blank"
            box = reference.box if screen.is_blank else screen.box
            return [Change(kind, True, what, box, earlier=reference.box, later=screen.box)], count
        for change in _judge(pairing, count, encoder):
            earlier = inside(change.earlier or change.box, reference.box).moved(0, top)
            later = inside(change.later or change.box, screen.box).moved(0, top)
            changes.append(replace(change, box=change.box.moved(0, top), earlier=earlier, later=later))
    changes = _with_common_colours(changes)
    meaningful = sorted((c for c in changes if c.meaningful), key=lambda c: (c.box.y, c.box.x))
    return meaningful + _summed_up(c for c in changes if not c.meaningful), changed_pixels


def _judge(pairing: Pairing, changed_pixels: int, encoder: Encoder) -> list[Change]:
    if not pairing.touched(pairing.area):
        return []

    gone, come = Unmatched(pairing, pairing.old), Unmatched(pairing, pairing.new)
    pair_reworded(gone, come, encoder)
    pairs = _unmasked_pairs(pairing)
    touched = [(a, b) for a, b in pairs if pairing.touched(a.region.box, a.ink, b.region.box, b.ink)]
    containers = [(a, b) for a, b in pairing.alignment.containers if pairing.touched(a.box, b.box)]

    changes = [*gone.changes(), *come.changes()]
    pushed_from = min((change.box.y for change in changes if change.meaningful), default=math.inf)
    contents = [change for pair in touched for change in _content_changes(pairing, *pair, encoder)]
    changes += contents
    changes += _unexplained(contents, _appearance_changes(pairing, touched, containers, encoder))
    changes += telling_moves(pairing, pairs, pushed_from)
    changes += _unexplained(changes, column_changes(pairing, pairs))
    changes += _unexplained(changes, emphasis_changes(pairing, pairs))
    shades = [change for change in changes if change.colours and not change.meaningful]
    leftover = list(leftover_changes(pairing, _boxes_told(pairing, changes, touched), shades))

    meaningful = [change for change in (*changes, *leftover) if change.meaningful]
    cosmetic = _unexplained(meaningful, (change for change in changes if not change.meaningful))
    things = [*((a.thing, b.thing) for a, b in touched), *containers]
    cosmetic += _unexplained(meaningful, _restylings(pairing, things))
    # What gives way to a new row or a longer word has not changed itself.
    if pushers := [c for c in meaningful if c.kind in _PUSHING]:
        cosmetic += _nudges_above(pairing, pushers, touched)
        cosmetic += _respaced(pairing, touched, {each for change in (*meaningful, *cosmetic) for each in change.why})
    else:
        cosmetic += _unexplained([*meaningful, *contents], _spacing(pairing, touched, containers, gone, come))
        cosmetic += _unexplained([*meaningful, *cosmetic], (change for change in leftover if not change.meaningful))
    if not meaningful and not cosmetic and changed_pixels:
        cosmetic = [_mere_pixels(pairing, things)]
    return meaningful + cosmetic


def _unmasked_pairs(pairing: Pairing) -> list[Pair]:
    pairs = pairing.alignment.pairs()
    return [(a, b) for a, b in pairs if max(pairing.old.masked(a.ink), pairing.new.masked(b.ink)) < 0.9]


def _with_common_colours(changes: list[Change]) -> list[Change]:
    """The colour of an icon or a drawing is read from its pixels, and takes the cause of a stated colour like it."""
    stated = Counter(change.colours for change in changes if change.colours and not change.sampled)
    usual = [colours for colours, _ in stated.most_common(_USUAL_COLOURS)]

    def settled(change: Change) -> Change:
        if not (change.colours and change.sampled):
            return change
        like = next((pair for pair in usual if all(map(are_tones, pair, change.colours))), None)
        if like is None and len(usual) < _USUAL_COLOURS:
            usual.append(change.colours)
        return replace(change, cause=colour_cause(*like)) if like else change

    return list(map(settled, changes))


def _content_changes(pairing: Pairing, a: Item, b: Item, encoder: Encoder) -> Iterator[Change]:
    """The first meaningful thing to be said of an item, or else all the cosmetic ones."""
    found = [texts.value_changes(pairing, a, b), appearance.state_changes(pairing, a.thing, b.thing)]
    if b.kind == "text" and pairing.touched(a.ink, b.ink):
        found.insert(len(found) if a.region.text == b.region.text else 0, texts.text_changes(pairing, a, b))
    found.append(appearance.size_changes(pairing, a, b))
    if "dimmed" not in a.region.states ^ b.region.states:
        if (b.region.role == "icon" and not pictures.is_a_tile(pairing, a.thing, b.thing)) or (
            b.kind == "shape" and _is_a_glyph(a.thing, b.thing)
        ):
            found.append(icons.icon_changes(pairing, a.thing, b.thing))
        elif b.kind == "picture":
            found.append(pictures.picture_changes(pairing, a.thing, b.thing, encoder))
    for change in chain(*found):
        yield pairing.of(change, a.thing, b.thing)
        if change.meaningful:
            return


def _is_a_glyph(a: Thing, b: Thing) -> bool:
    """A caret or a tick drawn with borders. That of a checkbox says only what its state does."""
    if b.parent and b.parent.role in TICK_ROLES and b.parent.region.tag == "input":
        return False
    same_frame = a.style.radius == b.style.radius and patches.snapped(a.box).area == patches.snapped(b.box).area
    return (
        max(b.box.width, b.box.height) <= 24
        and same_frame
        and not (a.style.filled or b.style.filled or b.region.layout_box)
    )


def _appearance_changes(
    pairing: Pairing, touched: Sequence[Pair], containers: Sequence[tuple[Thing, Thing]], encoder: Encoder
) -> Iterator[Change]:
    found: list[Change] = []
    dimming = [(a, b) for a, b in touched if "dimmed" in a.region.states ^ b.region.states]
    if dimming:
        first, (earlier, box) = dimming[0][1], _around((a.ink, b.ink) for a, b in dimming)
        how = "now" if "dimmed" in first.region.states else "no longer"
        what = "the page" if len(dimming) > 1 else name(first.thing)
        yield Change("state", True, f"{what} is {how} dimmed by a layer over it", box, earlier=earlier)
    for a, b in containers:
        found += (pairing.of(change, a, b) for change in appearance.state_changes(pairing, a, b))
    things = [*((a, b, b.box) for a, b in containers), *((a.thing, b.thing, b.ink) for a, b in touched)]
    for a, b, ink in things if not dimming else ():
        is_picture = b.role in ("image", "canvas") or (b.role == "icon" and pictures.is_a_tile(pairing, a, b))
        own = list(appearance.colour_changes(pairing, a, b, ink, is_picture))
        if (a.style.picture or b.style.picture) and not is_picture and b.role not in ("icon", *FIELD_ROLES):
            own += pictures.picture_changes(pairing, a, b, encoder)
        found += (pairing.of(change, a, b) for change in own)
    for ours, theirs in pairing.alignment.regrouped:
        found += _regrouping_changes(pairing, ours, theirs)
    yield from _outermost(found)


def _regrouping_changes(pairing: Pairing, ours: list[Item], theirs: list[Item]) -> Iterator[Change]:
    """Words that are split among other elements now are compared where their letters meet."""

    def letters(items: list[Item]) -> Iterator[Item]:
        return (item for item in items for letter in item.region.text if not letter.isspace())

    for a, b in dict.fromkeys(zip(letters(ours), letters(theirs), strict=False)):
        if pairing.touched(a.ink, b.ink):
            # The shorter of the two is the part in which they meet.
            shift = pairing.alignment.shifts_near(pairing.old, a.ink, 1)[0]
            is_new_part = b.ink.area <= a.ink.area
            earlier = (b.ink.moved(-shift[0], -shift[1]).intersection(a.ink) if is_new_part else None) or a.ink
            box = (None if is_new_part else a.ink.moved(*shift).intersection(b.ink)) or b.ink
            yield from (
                pairing.of(replace(change, earlier=earlier), a.thing, b.thing)
                for change in _part_changes(pairing, a, b, box)
            )


def _part_changes(pairing: Pairing, a: Item, b: Item, box: Box) -> Iterator[Change]:
    yield from symbols.baseline_changes(pairing, a, b)
    if "struck" in a.region.states ^ b.region.states:
        yield Change("state", True, f"part of {name(b.thing)} changed its strike-through", box)
    ours, theirs = a.region.style, b.region.style
    for old, new in ((ours.color, theirs.color), (ours.background, theirs.background)):
        is_another = old and new and means_another_thing(old, new, surface=True)
        if old and new and is_another and not is_highlighting(pairing, b.thing, old, new):
            yield recoloured(f"part of {name(b.thing)}", old, new, True, box)


def _outermost(changes: list[Change]) -> list[Change]:
    """A red row makes its cells red, and a faded card its text. A surface of a great size hides nothing."""
    index = BoxIndex(
        (c.box, n) for n, c in enumerate(changes) if c.meaningful and c.kind != "image" and c.box.area < 200_000
    )

    def is_inside_another(number: int, change: Change) -> bool:
        outer = ((changes[n].box, n) for n in index.meeting(change.box))
        return any(change.box.share_in(box) > 0.95 and (box.area, -n) > (change.box.area, -number) for box, n in outer)

    return [change for number, change in enumerate(changes) if not is_inside_another(number, change)]


def _unexplained(known: Iterable[Change], changes: Iterable[Change]) -> list[Change]:
    """The changes that are not at the place of a known one that weighs as much."""
    index = BoxIndex((change.box, change) for change in known)
    return [
        change
        for change in changes
        if not any(
            other.meaningful >= change.meaningful
            and change.box.share_in(other.box.grown(20)) > 0.9
            and (other.box.area < 16 * change.box.area or not change.meaningful)
            for other in index.meeting(change.box)
        )
    ]


def _boxes_told(pairing: Pairing, changes: Sequence[Change], touched: Sequence[Pair]) -> Iterator[Box]:
    index = BoxIndex((change.box, change) for change in changes if change.meaningful)
    yield from (change.box for change in changes if change.meaningful)
    yield from (a.ink for a, b in touched if index.meeting(b.ink))


def _restylings(pairing: Pairing, things: Iterable[tuple[Thing, Thing]]) -> Iterator[Change]:
    by_aspect: dict[str, list[tuple[Thing, Thing]]] = defaultdict(list)
    for a, b in things:
        for aspect in appearance.restyling(a.region, b.region):
            by_aspect[aspect].append((a, b))
    for aspect, alike in by_aspect.items():
        earlier, box = _around((a.box, b.box) for a, b in alike)
        description = f"{_some([b for _, b in alike])} restyled: {aspect}"
        change = Change("restyled", False, description, box, aspect, len(alike), earlier=earlier)
        yield pairing.reasons.added_to(change, alike)


def _spacing(
    pairing: Pairing, touched: Sequence[Pair], containers: Sequence[tuple[Thing, Thing]], *unmatched: Unmatched
) -> Iterator[Change]:
    if pairing.old.box != pairing.new.box:
        sizes = ("{2}x{3}".format(*side.box.to_list()) for side in (pairing.old, pairing.new))
        description = "the screen changed from {} to {}".format(*sizes)
        yield Change("resized", False, description, pairing.new.box, _SPACING, earlier=pairing.old.box)
    yield from _nudges(pairing, touched)
    surfaces = [*((a.thing, b.thing) for a, b in touched if a.region.text == b.region.text), *containers]
    resized = [
        (a, b)
        for a, b in surfaces
        if (has_fill_or_border(b) or b.role in ("image", "icon", "canvas")) and a.box[2:] != b.box[2:]
        and max(abs(x - y) for x, y in zip(a.whole[2:], b.whole[2:], strict=True)) >= 1
    ]  # fmt: skip
    if resized:
        sizes = ("{2}x{3}".format(*thing.whole.to_list()) for thing in resized[0])
        how = "resized, the first from {} to {}" if len(resized) > 1 else "resized from {} to {}"
        description = f"{_some([b for _, b in resized])} {how.format(*sizes)}"
        earlier, box = _around((a.box, b.box) for a, b in resized)
        change = Change("resized", False, description, box, _SPACING, len(resized), earlier=earlier)
        yield pairing.reasons.added_to(change, resized)
    for each in unmatched:
        if items := each.past_the_edge:
            how = "out of" if each.side is pairing.old else "into"
            more = f" and {len(items) - 1} more" if len(items) > 1 else ""
            description = f"{name(items[0].thing)}{more} shifted {how} view"
            box = Box.around(item.ink for item in items)
            yield each.with_places(Change("moved", False, description, box, _SPACING, len(items)), items)


def _nudges(pairing: Pairing, touched: Sequence[Pair]) -> Iterator[Change]:
    moves = [(travel(a.ink, b.ink), a, b) for a, b in touched if a.region.text == b.region.text]
    # The boxes that OCR draws wander by a pixel or two.
    moves = [move for move in moves if max(map(abs, move[0])) >= (3 if move[2].thing.has("recognised") else 0.75)]
    if moves:
        moves.sort(key=lambda move: -max(map(abs, move[0])))
        alike = all(direction(shift) == direction(moves[0][0]) for shift, _, _ in moves)
        how = f"moved {'' if alike else 'up to '}{direction(moves[0][0])}"
        description = f"{_some([b.thing for _, _, b in moves])} {how}"
        earlier, box = _around((a.ink, b.ink) for _, a, b in moves)
        change = Change("moved", False, description, box, _SPACING, len(moves), earlier=earlier)
        yield pairing.reasons.added_to(change, [(a.thing, b.thing) for _, a, b in moves])


def _nudges_above(pairing: Pairing, pushers: Sequence[Change], touched: Sequence[Pair]) -> Iterator[Change]:
    """A longer word does not move what lies above it up or down."""
    if all(change.kind in ("text", "value") for change in pushers):
        top = min(change.box.y for change in pushers)
        yield from _nudges(pairing, [(a, b) for a, b in touched if b.ink.bottom <= top and a.ink.y != b.ink.y])


def _respaced(pairing: Pairing, touched: Sequence[Pair], told: set[StyleChange]) -> Iterator[Change]:
    """Among all that has been pushed, what a rule has moved as well."""
    moved = [(a.thing, b.thing) for a, b in touched if a.ink[:2] != b.ink[:2]]
    if found := [(pair, reason) for pair, reason in pairing.reasons.rules_behind(moved) if reason not in told]:
        things = list(dict.fromkeys(pair for pair, _ in found))
        earlier, box = _around((a.box, b.box) for a, b in things)
        description = f"the spacing of {_some([b for _, b in things])} changed"
        change = Change("moved", False, description, box, _SPACING, len(things), earlier=earlier)
        selector = selector_of(pairing.new.screen, things[0][1].region)
        yield replace(change, selector=selector, why=distinct(reason for _, reason in found))


def _around(places: Iterable[tuple[Box, Box]]) -> tuple[Box, Box]:
    earlier, later = map(Box.around, zip(*places, strict=True))
    return earlier, later


def _some(things: Sequence[Thing]) -> str:
    return name(things[0]) + (f" and {len(things) - 1} more" if len(things) > 1 else "")


def _mere_pixels(pairing: Pairing, things: Sequence[tuple[Thing, Thing]]) -> Change:
    box = patches.bounds(pairing.difference > patches.NOISE)
    description = "shading or outlines changed, with the same content in the same places"
    change = Change("restyled", False, description, box, "shading or outlines")
    explained = pairing.reasons.added_to(change, things) if things else change
    return replace(explained, selector=explained.why[0].selector) if explained.why else change


def _summed_up(changes: Iterable[Change]) -> list[Change]:
    listed: list[Change] = []
    for group in group_changes(changes):
        if len(group.changes) > _LISTED:
            earlier, later = _around((c.earlier or c.box, c.later or c.box) for c in group.changes)
            summed = Change(group.kind, False, group.description, group.box, group.cause, group.places)
            listed.append(replace(summed, earlier=earlier, later=later, selector=group.selector, why=group.why))
        else:
            listed += group.changes
    return sorted(listed, key=lambda change: (change.box.y, change.box.x))
