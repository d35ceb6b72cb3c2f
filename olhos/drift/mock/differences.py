"""How the page departs from the mock, in directions and sizes that can be put into a style sheet."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from olhos.colour import commonest, distance, to_hex
from olhos.drift import descriptions, patches
from olhos.drift.align import travel
from olhos.drift.box_index import BoxIndex
from olhos.drift.descriptions import noun
from olhos.drift.mock.surfaces import Surface, held, pair_surfaces, surfaces_of
from olhos.drift.moves import direction
from olhos.drift.pairing import Pairing
from olhos.drift.result import Difference
from olhos.drift.side import Mask, Shift, Side, css_pixels
from olhos.ocr import with_image_text
from olhos.perceive.content import Item
from olhos.perceive.geometry import gap
from olhos.plain import quoted
from olhos.screen import Box, Screen, pixel_slices, to_png

_EXPORT_SCALES = (1.25, 1.5, 2, 2.5, 3, 4)
_SLACK = 2  # px; two renderers place and hint the same design this differently
_SEARCH = 24
_FINE = 12  # per channel
_DRAWING = "a drawing"
_LONE = ("missing", "extra")
_MOST_DRAWINGS = 400
_WORDS = ("further left", "further right", "higher", "lower")


def at_scale_of(screen: Screen, mock: Screen) -> Screen:
    """The mock with the scale at which it was exported, going by its width."""
    ratio = mock.box.width / screen.box.width
    scales = (*_EXPORT_SCALES, *(1 / scale for scale in _EXPORT_SCALES))
    # 1600 is as likely to be a wider design as 1280 at 1.25, so a fraction must fit the height too.
    fits = (s for s in scales if abs(ratio / s - 1) < 0.005)
    scale = next((s for s in fits if max(s, 1 / s) % 1 == 0 or abs(mock.box.height / s - screen.box.height) < 2), 1)
    if scale == 1:
        return mock

    def shrunk(box: Box) -> Box:
        return Box(*(side / scale for side in box))

    regions = tuple(
        replace(
            r,
            box=shrunk(r.box),
            lines=tuple(map(shrunk, r.lines)),
            style=replace(r.style, font_size=r.style.font_size / scale),
        )
        for r in mock.regions
    )
    return replace(mock, scale=mock.scale * scale, regions=regions, masks=tuple(map(shrunk, mock.masks)))


def find_differences(mock: Screen, screen: Screen) -> list[Difference]:
    if mock.is_blank or screen.is_blank:
        sides = [(name, side) for name, side in (("mock", mock), ("page", screen)) if side.is_blank]
        return [Difference("blank", f"the {n} is blank: all {to_hex(commonest(s.pixels))}", s.box) for n, s in sides]
    if mock.png == screen.png:
        return []
    ours, theirs = patches.snapped(mock.box), patches.snapped(screen.box)
    shared = ours.intersection(theirs) or theirs
    found = [] if max(abs(ours.width - theirs.width), abs(ours.height - theirs.height)) <= 1 else [_sizes(ours, theirs)]
    if not patches.spread(*(patches.cut(css_pixels(side), shared) for side in (mock, screen))).any():
        return found
    judge = _Judge(Pairing(_as_read(mock, shared), _as_read(screen, shared)), screen)
    return found + sorted(judge.differences(), key=lambda difference: (difference.box.y, difference.box.x))


def _sizes(mock: Box, page: Box) -> Difference:
    size = f"{mock.width:g}x{mock.height:g}"
    cure = f"--viewport {size}" + (" or --full-page" if mock.width == page.width and mock.height > page.height else "")
    description = (
        f"the page is {page.width:g}x{page.height:g}, mock {size}; only the shared part is compared: try {cure}"
    )
    return Difference("size", description, page)


def _as_read(screen: Screen, area: Box) -> Screen:
    """The shared area at one pixel per CSS pixel, with the text that OCR reads in it."""
    regions = screen.regions if screen.source == "image" else with_image_text(screen).regions
    png = to_png(Image.fromarray(patches.cut(css_pixels(screen), area)))
    return Screen(png, tuple(r for r in regions if r.box.share_in(area) > 0), source="image", masks=screen.masks)


@dataclass(frozen=True)
class _Move:
    name: str
    box: Box
    shift: Shift


class _Judge:
    def __init__(self, pairing: Pairing, page: Screen) -> None:
        self.pairing, self.mock, self.page = pairing, pairing.old, pairing.new
        self.markup = Side(page) if page.source == "page" else None  # only to call things by their names
        self.moves: list[_Move] = []
        self.resized: list[tuple[Box, Shift]] = []  # with how far the centre went, and a centred label with it
        self.judged = {side: np.zeros(pairing.difference.shape, bool) for side in (self.mock, self.page)}

    def differences(self) -> list[Difference]:
        found = [*self._surfaces(), *self._texts()]
        for difference in found:
            for side in self.judged if difference.kind in _LONE else ():
                self._settle(side, difference.box.grown(3))
        found += self._drawings()
        found += self._fine_colours([difference.box for difference in found])
        blocks = BoxIndex((d.box, d) for d in found if d.kind in _LONE)

        def is_a_part(part: Difference) -> bool:
            wholes = (d.box for d in blocks.meeting(part.box) if d.kind == part.kind and d.box.area > part.box.area)
            return any(part.box.share_in(whole) > 0.9 for whole in wholes)

        return [difference for difference in found if not is_a_part(difference)] + list(self._moves())

    def _settle(self, side: Side, box: Box) -> None:
        self.judged[side][pixel_slices(box, 1)] = True

    def _is_ignored(self, box: Box) -> bool:
        return self.page.masked(box) > 0.3 or not self.pairing.touched(box)

    def _texts(self) -> Iterator[Difference]:
        alignment = self.pairing.alignment
        for side in (self.mock, self.page):
            free = set(alignment.free(side.items))
            # A lone letter that only one side has is as likely an icon, and is left to be judged as a drawing.
            texts = [item for item in side.items if item not in free or len(item.region.text) > 1]
            for item in texts:
                for line in item.region.lines or (item.ink,):
                    self._settle(side, line.grown(3))
            for item in alignment.free(texts):
                if not self._is_ignored(item.ink) and not self._is_cut(item.ink) and not self._is_there(side, item.ink):
                    yield self._lone(side, f"text {quoted(item.region.text)}", item.ink)
        for a, b in alignment.pairs():
            if self.pairing.touched(a.ink, b.ink) and max(self.page.masked(item.ink) for item in (a, b)) < 0.3:
                yield from self._text(a, b)
        for ours, theirs in alignment.regrouped:
            a_box, b_box = (Box.around(item.ink for item in items) for items in (ours, theirs))
            yield from self._geometry(self._text_name(theirs[0]), a_box, b_box, 0.04)

    def _is_cut(self, box: Box) -> bool:
        """Whether it lies at the lower edge, or would if it had moved as its neighbours have."""
        down = max(abs(dy) for side in self.judged for _, dy in self.pairing.alignment.shifts_near(side, box, 2))
        return box.bottom + down >= self.page.box.bottom - 1

    def _is_there(self, side: Side, box: Box) -> bool:
        """OCR does not read the same two pictures of a thing in the same way."""
        other = self.pairing.other(side)
        shifts = self.pairing.alignment.shifts_near(side, box)
        return patches.locate(patches.cut(side.pixels, box.grown(2)), other.pixels, box.grown(2), shifts, 3)[1] > 0.85

    def _lone(self, side: Side, name: str, box: Box) -> Difference:
        if side is self.mock:
            return Difference("missing", f"{name} of the mock is not on the page", box)
        return Difference("extra", f"{name} is not in the mock", box)

    def _text(self, a: Item, b: Item) -> Iterator[Difference]:
        name = self._text_name(b)
        ours, theirs = ("".join(item.region.text.split()) for item in (a, b))
        if self._is_cut(a.ink) or self._is_cut(b.ink):
            self.moves.append(_Move(name, b.ink, (travel(a.ink, b.ink)[0], b.ink.y - a.ink.y)))
            return
        if ours != theirs:
            if not all(self.pairing.is_drawn_alike(s, i.ink) for s, i in ((self.mock, a), (self.page, b))) and not (
                ours.translate(_LOOKALIKES) == theirs.translate(_LOOKALIKES)
                or (ours in theirs and self._is_there(self.page, b.ink))
                or (theirs in ours and self._is_there(self.mock, a.ink))
            ):
                role = name.partition(' "')[0]
                yield Difference("text", f"{role} reads {quoted(b.region.text)}, mock {quoted(a.region.text)}", b.ink)
            return
        if shift := self._shift_if_framed_otherwise(a, b):
            self.moves.append(_Move(name, b.ink, shift))
            return  # and the colour that was read may be the icon's
        if len(a.region.lines) == len(b.region.lines) == 1 and (zoom := _zoom(a.ink, b.ink)):
            size = self._font_size(b)
            sizes = f": font size {size:g} px, mock about {size / zoom:.0f} px" if size else ""
            yield Difference(
                "resized", f"{name} is {abs(zoom - 1):.0%} {'larger' if zoom > 1 else 'smaller'}{sizes}", b.ink
            )
            self.moves.append(_Move(name, b.ink, travel(a.ink, b.ink)))
        else:
            yield from self._geometry(name, a.ink, b.ink, 0.04)
        old, new = a.region.style, b.region.style
        # A thin stroke never reaches its colour, and reaches less of it in a smaller picture.
        least = 24 if self.mock.box == self.page.box and min(old.font_size, new.font_size) >= 20 else 40
        if old.color and new.color and distance(old.color, new.color) > least:
            yield Difference("colour", f"{name} {to_hex(new.color)}, mock {to_hex(old.color)}", b.ink)

    def _shift_if_framed_otherwise(self, a: Item, b: Item) -> Shift | None:
        """OCR may take an icon beside a text into its box on one side only. The larger box then fits both sides."""
        if abs(a.ink.width - b.ink.width) <= _SLACK:
            return None
        side, box = max((self.mock, a.ink), (self.page, b.ink), key=lambda pair: pair[1].width)
        sign, box = 1 if side is self.mock else -1, patches.snapped(box.grown(2))
        dx, dy = travel(a.ink, b.ink)
        place, fit = patches.locate(
            patches.cut(side.pixels, box), self.pairing.other(side).pixels, box, [(sign * dx, sign * dy)], _SEARCH
        )
        return (sign * (place.x - box.x), sign * (place.y - box.y)) if fit > 0.85 else None

    def _geometry(self, name: str, ours: Box, theirs: Box, share: float = 0) -> Iterator[Difference]:
        sides = (
            (theirs.width - ours.width, ours.width, "narrower", "wider"),
            (theirs.height - ours.height, ours.height, "shorter", "taller"),
        )
        steps = [
            f"{abs(step):.0f} px {larger if step > 0 else smaller}"
            for step, size, smaller, larger in sides
            if abs(step) >= max(_SLACK + (share > 0), share * size)
        ]
        if steps:
            sizes = "{2}x{3}".format(*theirs.to_list()) + ", mock {2}x{3}".format(*ours.to_list())
            yield Difference("resized", f"{name} is {' and '.join(steps)}: {sizes}", theirs)
        self.moves.append(_Move(name, theirs, travel(ours, theirs)))

    def _surfaces(self) -> Iterator[Difference]:
        surfaces = {side: [s for s in surfaces_of(side) if not self._is_in_a_picture(s.box)] for side in self.judged}
        pairs = list(pair_surfaces(self.pairing.alignment, surfaces[self.mock], surfaces[self.page]))
        paired = {surface for pair in pairs for surface in pair}
        for side, found in surfaces.items():
            for surface in found:
                if surface in paired:
                    for band in patches.outline(surface.box, surface.radius):
                        self._settle(side, band)
                elif not self._is_ignored(surface.box) and self._is_absent(side, surface):
                    yield self._lone(
                        side, f"{self._surface_name(side, surface)} in {to_hex(surface.colour)}", surface.box
                    )
        for a, b in pairs:
            if self._is_ignored(Box.around([a.box, b.box]).grown(2)):
                continue
            name = self._surface_name(self.page, b)
            if distance(a.colour, b.colour) > patches.NOISE + 1:
                yield Difference("colour", f"{name} {to_hex(b.colour)}, mock {to_hex(a.colour)}", b.box)
            if a.border and b.border and distance(a.border, b.border) > 40:
                yield Difference("colour", f"{name} has border {to_hex(b.border)}, mock {to_hex(a.border)}", b.box)
            ours = a.box
            if max(a.box.bottom, b.box.bottom) >= self.page.box.bottom - 1:  # its real height is unknown
                ours = ours._replace(height=b.box.height)
            elif ours.width - b.box.width == ours.height - b.box.height in (-2, 2):  # a soft edge on one side
                ours = ours.grown((b.box.width - ours.width) / 2)
            if ours[2:] != b.box[2:]:
                self.resized.append((b.box, (b.box.centre[0] - ours.centre[0], b.box.centre[1] - ours.centre[1])))
            yield from self._geometry(name, ours, b.box)
            if abs(a.radius - b.radius) > 5 + 0.2 * min(a.radius, b.radius) and max(a.radius, b.radius) < 64:
                yield Difference(
                    "resized", f"{name} has corners of about {b.radius:.0f} px, mock {a.radius:.0f} px", b.box
                )

    def _is_in_a_picture(self, box: Box) -> bool:
        return any(item.kind == "picture" and box.share_in(item.ink) > 0.9 for item in self._marked_up(box))

    def _is_absent(self, side: Side, surface: Surface) -> bool:
        """Whether the other side lacks the surface, rather than having it in more pieces or in fewer."""
        if self._is_cut(surface.box._replace(height=1)):
            return False
        ours = patches.cut(side.pixels, surface.box)
        own = np.abs(ours - np.array(surface.colour, np.int16)).max(axis=2) <= patches.NOISE
        for shift in self.pairing.alignment.shifts_near(side, surface.box):
            theirs = patches.cut(self.pairing.other(side).pixels, surface.box.moved(*shift))
            if not own.any() or (patches.spread(ours, theirs)[own] <= patches.NOISE + 1).mean() > 0.7:
                return False
        return True

    def _drawings(self) -> Iterator[Difference]:
        """Icons, pictures and rules: whatever has edges and is neither text nor a surface's outline."""
        unlike = {side: np.zeros(self.pairing.difference.shape, bool) for side in self.judged}
        for side in self.judged:
            for box in self._drawings_in(side):
                other = self.pairing.other(side)
                shifts = self.pairing.alignment.shifts_near(side, box)
                ours = self.pairing.view(side, box)
                ours.usable[:] &= ~patches.thickened(patches.cut(self.judged[side], box), 1)
                for reach in (_SLACK, _SEARCH):  # near by first, as a rule fits any other straight edge
                    place, _ = patches.locate(ours.pixels, other.pixels, box, shifts, reach)
                    differing = patches.overlay(self.pairing.view(other, place), ours, 1.2).differing(40, 1)
                    if not differing.any():
                        break
                if differing.any() and not self._is_cut(patches.bounds(differing).moved(box.x, box.y)):
                    unlike[side][pixel_slices(box, 1)] = True
                elif side is self.page and not differing.any():
                    self.moves.append(_Move(self._drawing_name(box), box, (box.x - place.x, box.y - place.y)))
        for box, _ in patches.blobs(unlike[self.mock] | unlike[self.page], 8):
            sides = [side for side, mask in unlike.items() if mask[pixel_slices(box, 1)].any()]
            if len(sides) == 1 and not patches.edges(patches.cut(self.pairing.other(sides[0]).pixels, box), 24).any():
                yield self._lone(sides[0], self._drawing_name(box) if sides[0] is self.page else _DRAWING, box)
            else:
                yield Difference("image", f"{self._drawing_name(box)} differs from the mock's", box)

    def _fine_colours(self, told: list[Box]) -> Iterator[Difference]:
        """Stripes and rules in the same place and another colour. They are too thin to be surfaces."""
        old, new = self.pairing.before, self.pairing.after
        apart = patches.beyond_neighbours(old, new) > _FINE
        for box in (*told, *(item.ink for side in self.judged for item in side.items if len(item.region.text) > 1)):
            apart[pixel_slices(box.grown(3), 1)] = False
        thick = patches.holding(apart, 2, 2)
        for box, part in patches.blobs(thick & apart, 8):
            ours, theirs = (patches.cut(pixels, box.grown(2)) for pixels in (old, new))
            outlines = [patches.edges(patch, 6) for patch in (ours, theirs)]
            in_place = (outlines[0] & outlines[1]).sum() > 0.8 * (outlines[0] | outlines[1]).sum()
            # Compression and scaling smear a colour, but keep its sum.
            laid = patches.overlay(
                self.pairing.view(self.mock, box.grown(2)), self.pairing.view(self.page, box.grown(2)), 2, nudge=False
            )
            if in_place and part.sum() >= 40 and laid.differing(_FINE / 2).any():
                was, now = (commonest(patch[2:-2, 2:-2][part][None]) for patch in (ours, theirs))
                yield Difference("colour", f"{self._drawing_name(box)} {to_hex(now)}, mock {to_hex(was)}", box)

    def _drawings_in(self, side: Side) -> list[Box]:
        drawn: Mask = patches.edges(side.pixels, 24) & ~self.judged[side]
        boxes = (box.grown(2).intersection(side.box) for box, part in patches.blobs(drawn, 3) if part.sum() >= 16)
        changed = [box for box in boxes if box and not self._is_ignored(box)]
        return sorted(changed, key=lambda box: -box.area)[:_MOST_DRAWINGS]

    def _moves(self) -> Iterator[Difference]:
        """What has moved as one is one difference, told of the topmost thing: the cause is usually just above it."""
        groups: list[list[_Move]] = []
        by_shift: dict[tuple[int, int], list[_Move]] = {}
        frames = BoxIndex((box, (box, shift)) for box, shift in self.resized)
        for move in sorted(self.moves, key=lambda move: (move.name == _DRAWING, move.box.y, -move.box.area)):
            centres = (
                shift for box, shift in frames.meeting(move.box) if move.box.area < box.area < 20 * move.box.area
            )
            if any(math.dist(shift, move.shift) < _SLACK for shift in centres):
                continue
            dx, dy = (round(step) if abs(step) >= _SLACK else 0 for step in move.shift)
            if dx or dy:
                near = (by_shift.get((dx + x, dy + y)) for x in (0, -1, 1) for y in (0, -1, 1))
                if (group := next(filter(None, near), None)) is None:
                    groups.append(group := by_shift.setdefault((dx, dy), []))
                group.append(replace(move, shift=(dx, dy)))
        for first, *rest in groups:
            others = sum(move.box.share_in(first.box) < 0.9 for move in rest)
            more = f", and so {'is 1 other thing' if others == 1 else f'are {others} other things'}" if others else ""
            yield Difference("moved", f"{first.name} is {direction(first.shift, _WORDS)}{more}", first.box)

    def _marked_up(self, box: Box) -> Iterable[Item]:
        return self.markup.inks.meeting(box) if self.markup else ()

    def _text_name(self, item: Item) -> str:
        regions = [other.region for other in self._marked_up(item.ink) if other.kind == "text"]
        role = "heading" if any(region.role == "heading" for region in regions) else "text"
        return f"{role} {quoted(item.region.text, 40)}"

    def _font_size(self, item: Item) -> float:
        return next((other.region.style.font_size for other in self._marked_up(item.ink) if other.kind == "text"), 0)

    def _surface_name(self, side: Side, surface: Surface) -> str:
        if surface.box.width >= side.box.width - 2 and surface.box.height >= 0.6 * side.box.height:
            return "the background"
        near = self._marked_up(surface.box) if side is self.page else ()
        same = (i.thing for i in near if gap(i.ink, surface.box) == 0 and surface.box.share_in(i.region.box) > 0.9)
        role = next((noun(r) for r in same if r.box.area < 1.5 * surface.box.area and r.role != "text"), "block")
        texts = held(side, surface)
        return f"{role} {quoted(texts[0].region.text, 32)}" if texts else role

    def _drawing_name(self, box: Box) -> str:
        pictures = (item for item in self._marked_up(box) if item.kind == "picture")
        item = max(pictures, key=lambda item: box.share_in(item.ink), default=None)
        return descriptions.name(item.thing) if item else _DRAWING


_LOOKALIKES = str.maketrans("Il|Oo‘’“”–—·•,", "11100''\"\"----.")


def _zoom(ours: Box, theirs: Box) -> float | None:
    """How much larger a line is set, where it has grown or shrunk both ways. Its width is the finer measure."""
    zoom = theirs.width / ours.width
    taller = theirs.height - ours.height
    noticeable = abs(theirs.width - ours.width) >= max(3, 0.04 * ours.width)
    return zoom if noticeable and taller * (zoom - 1) > 0 and abs(ours.height * zoom - theirs.height) <= 2 else None
