"""Changed pixels that no region accounts for: list markers, style-sheet drawings, and most of any plain image."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from olhos.colour import commonest, distance
from olhos.drift import patches
from olhos.drift.colours import means_another_thing
from olhos.drift.descriptions import recoloured
from olhos.drift.list_markers import restyled_markers
from olhos.drift.own_colours import is_native_gauge
from olhos.drift.pairing import STROKE, Pairing
from olhos.drift.result import Change
from olhos.drift.side import Mask, Shift, Side
from olhos.perceive.geometry import gap
from olhos.perceive.markup import is_fieldset, is_file_input
from olhos.plain import quoted
from olhos.screen import Box, Region, Rgb, pixel_slices

_EDGE = 40
_LINE = 21  # a straight edge this long is a border or a rule
_SEARCH = 10
_FOUND = 0.8
_LARGE = 100_000
_MOST_BLOBS = 200  # judged one by one; a screen with more has changed beyond doubt


def leftover_changes(pairing: Pairing, told: Iterable[Box], shades: Sequence[Change]) -> Iterator[Change]:
    """`told` are the boxes of the meaningful changes already found, and `shades` the cosmetic changes of colour."""
    settled = _mask(pairing, (box.grown(4) for box in (*told, *pairing.masks)))
    content = {side: _mask(pairing, _content(side)) for side in (pairing.old, pairing.new)}
    for marked, places in restyled_markers(pairing, content):
        for place in places:
            settled[pixel_slices(place.grown(1), 1)] = True
        yield from [marked] if marked else ()
    for box in _native_lettering(pairing):
        settled[pixel_slices(box.grown(2), 1)] = True
    changed = patches.thickened(pairing.difference > STROKE, 1) & ~settled
    for side in (pairing.new, pairing.old) if changed.any() else ():
        for change in _detail_changes(pairing, side, changed & ~settled, content[side]):
            for place in filter(None, (change.earlier, change.box)):
                settled[pixel_slices(place.grown(4), 1)] = True
            yield change
    repainted = _mask(pairing, _repainted(pairing))
    yield from _area_changes(pairing, ~(settled | repainted | content[pairing.old] | content[pairing.new]), shades)


def _mask(pairing: Pairing, boxes: Iterable[Box]) -> Mask:
    mask = np.zeros(pairing.difference.shape, bool)
    last = Box(0, 0, 0, 0)
    for box in sorted(boxes, key=lambda box: -box.area):
        if box.area < _LARGE or box.share_in(last) < 0.99999:  # nested boxes are not painted over and over
            mask[pixel_slices(last := box, 1)] = True
    return mask


def _native_lettering(pairing: Pairing) -> Iterator[Box]:
    """The browser writes on a file input itself, in the machine's font."""
    for side in (pairing.old, pairing.new):
        yield from (thing.box for thing in side.page.things if is_file_input(thing) and pairing.has_other_fonts)


def _content(side: Side) -> Iterator[Box]:
    """What has been judged as an item."""
    for item in side.items:
        if item.kind == "text":
            lines = (line.intersection(item.ink) for line in item.region.lines or (item.ink,))
            yield from (line.grown(2 + item.region.style.font_size / 12) for line in lines if line)
        elif item.kind != "shape" or is_native_gauge(item.thing) or max(item.ink.width, item.ink.height) <= 32:
            yield item.ink.grown(3)
    yield from (region.box for region in side.screen.regions if region.style.picture)
    yield from (r.box for r in side.screen.hidden if r.role == "icon" and 0 < r.covered < 0.6)  # under its badge
    # Letters that an edge has cut too much to be read still leave their tops.
    yield from (
        box.grown(2) for r in side.screen.hidden if r.text and not r.covered for box in r.lines[:50] if _is_cut(side, r)
    )


def _is_cut(side: Side, region: Region) -> bool:
    return region.clipped_by is not None or Box.around(region.lines).share_in(side.box) < 0.999


def _outlines(side: Side) -> Iterator[Box]:
    for thing in side.page.things:
        style, box = thing.style, thing.box
        if is_fieldset(thing) and thing.children:  # its border runs through its legend
            yield from patches.outline(box.moved(0, thing.children[0].box.height / 2), style.radius)
        if style.filled or style.border is not None or style.shadow or style.radius:
            yield from patches.outline(box, style.radius)
        if style.shadow:
            yield from patches.outline(box.grown(3), style.radius + 3 if style.radius else 0)


def _repainted(pairing: Pairing) -> Iterator[Box]:
    """Surfaces that came, went or moved, and corners of another radius. Their colours have been judged as regions."""
    old, new = (
        {r.box: r.style.radius for r in side.screen.regions if r.style.filled or r.style.border}
        for side in (pairing.old, pairing.new)
    )
    yield from (box.grown(2) for box in old.keys() ^ new.keys())
    for box in old.keys() & new.keys():
        if old[box] != new[box]:
            radius = max(old[box], new[box])
            yield from [box.grown(2)] if 2 * radius >= min(box.width, box.height) - 1 else patches.outline(box, radius)


def _detail_changes(pairing: Pairing, side: Side, changed: Mask, content: Mask) -> Iterator[Change]:
    """Small drawings in changed places, looked for on the other screen."""
    other = pairing.other(side)
    drawn = patches.edges(pairing.before if side is pairing.old else pairing.after, _EDGE)
    lines = patches.holding(drawn, _LINE, 1) | patches.holding(drawn, 1, _LINE)
    # In a photograph, edges lie so thick that they pass for lines.
    lines &= ~patches.thickened(patches.holding(drawn, 5, 5), 1)
    details = drawn & ~lines & ~content & ~_mask(pairing, _outlines(side))
    suspects = (
        (box, part)
        for box, part in patches.blobs(details, 2)
        if part.sum() >= 8 and (changed[pixel_slices(box, 1)] & part).any() and not _is_corner(box, part, lines)
    )
    for number, (box, _) in enumerate(suspects):
        if number == _MOST_BLOBS:
            if pairing.old.screen.source == "image":
                yield Change("image", True, "the picture has changed in many places", patches.bounds(changed))
            return
        shifts = pairing.alignment.shifts_near(side, box)
        if side.box == other.box and any(dy and _is_at_the_edge(box, dy, other.box) for _, dy in shifts):
            continue
        patch = patches.cut(side.pixels, box.grown(2))
        place, fit = patches.locate(patch, other.pixels, box.grown(2), shifts, _SEARCH)
        ours, theirs = pairing.view(side, box.grown(2)), pairing.view(other, place)
        ours.usable[:] &= ~patches.cut(content, ours.box)
        laid = patches.overlay(*((ours, theirs) if side is pairing.old else (theirs, ours)), 1)
        differing = laid.differing(STROKE, int(place != ours.box))
        if not differing.any():
            continue
        if laid.as_ink().differing(0.3).any() and not (box.area > 400 and laid.recolouring(STROKE)):
            box = patches.bounds(differing).moved(ours.box.x, ours.box.y)
            change = Change("image", True, f"a drawing{_beside(side, box)} has changed", box)
        elif colours := laid.recolouring(255):
            meaningful = means_another_thing(*colours, surface=True)
            change = recoloured(f"a drawing{_beside(side, box)}", *colours, meaningful, box)
        else:
            continue
        # Where nothing like it was found, the best fit is a matter of chance.
        there = box.moved(*((place.x - ours.box.x, place.y - ours.box.y) if fit > _FOUND else shifts[0]))
        yield replace(change, box=there, earlier=box) if side is pairing.old else replace(change, earlier=there)


def _is_at_the_edge(box: Box, down: float, window: Box) -> bool:
    return max(box.bottom, box.bottom + down) > window.bottom - 14 or box.y + down < 0


def _is_corner(box: Box, part: Mask, lines: Mask) -> bool:
    """A single stroke that goes on from a straight line: the round corner or the short end of an outline."""
    thin = part.sum() <= 3 * (box.width + box.height) and min(box.width, box.height) <= 32
    return bool(thin and patches.cut(lines, box.grown(2)).any())


def _area_changes(pairing: Pairing, open_: Mask, shades: Sequence[Change]) -> Iterator[Change]:
    """Areas with another colour: a new shade of the same surface, or a shape that has come, gone or grown."""
    areas = patches.holding((pairing.difference > 12) & open_, 3, 3)
    height, width = np.minimum(pairing.old.pixels.shape[:2], pairing.new.pixels.shape[:2])
    areas[height:] = areas[:, width:] = False
    largest = sorted(patches.blobs(areas, 2), key=lambda blob: -blob[1].sum())[:_MOST_BLOBS] if areas.any() else []
    for box, part in largest:
        part = part & ~(_is_shifted(pairing, pairing.new, box) & _is_shifted(pairing, pairing.old, box))
        part = patches.holding(np.pad(part, 2), 5, 5)[2:-2, 2:-2]
        if not part.any():
            continue
        old, new = (commonest(patches.cut(pixels, box)[part][None]) for pixels in (pairing.before, pairing.after))
        is_told = any(_is_of_a_piece(shade, box, old, new) for shade in shades)
        meaningful = (means_another_thing(old, new, surface=True) and not is_told) or _outline_moved(pairing, box, part)
        box = patches.bounds(part).moved(box.x, box.y)
        earlier = box.moved(*pairing.alignment.shifts_near(pairing.new, box, 1)[0])
        yield replace(recoloured(f"an area{_beside(pairing.new, box)}", old, new, meaningful, box), earlier=earlier)


def _is_of_a_piece(shade: Change, box: Box, old: Rgb, new: Rgb) -> bool:
    """Whether an area is a part of a surface whose colours have been judged. One of the two may be a gradient."""
    gaps = sorted(map(distance, shade.colours or (), (old, new)))
    return bool(gaps) and box.intersection(shade.box) is not None and gaps[0] <= 12 and gaps[1] <= 64


def _is_shifted(pairing: Pairing, side: Side, box: Box) -> Mask:
    """The pixels of a box that are on the other screen where one of their neighbours went."""
    other, ours = pairing.other(side), patches.cut(side.pixels, box.grown(2))
    found = np.zeros((int(box.height), int(box.width)), bool)
    shifts: list[Shift] = pairing.alignment.shifts_near(side, box, 6)
    for shift in shifts:
        found |= patches.outside(ours, patches.cut(other.pixels, box.grown(2).moved(*shift)), 2)[2:-2, 2:-2] <= 12
        if shift[1] > 0:
            found[max(0, int(other.box.bottom - box.y - shift[1])) :] = True
    return found


def _outline_moved(pairing: Pairing, box: Box, part: Mask) -> bool:
    """Whether the area is set off from its surroundings by an edge that only one of the screens has."""
    rim = patches.thickened(np.pad(part, 3), 1) & patches.thickened(~np.pad(part, 3), 1)
    old, new = (patches.cut(pixels, box.grown(3)) for pixels in (pairing.before, pairing.after))
    lone = [patches.edges(x, 24) & ~patches.thickened(patches.edges(y, 6), 1) for x, y in ((old, new), (new, old))]
    return bool(((lone[0] | lone[1]) & rim).sum() >= 5)


def _beside(side: Side, box: Box) -> str:
    texts = [item for item in side.inks.meeting(box.grown(48)) if item.kind == "text"]
    return f" by {quoted(min(texts, key=lambda item: gap(item.ink, box)).region.text, 32)}" if texts else ""
