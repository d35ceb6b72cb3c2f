"""Why a thing looks otherwise, or is elsewhere: the computed properties that changed, and on which elements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile

from olhos.drift.align import Alignment, travel
from olhos.drift.element_pairs import children_of, pair_elements
from olhos.drift.result import Change, StyleChange, distinct
from olhos.elements import USUAL_STYLE, selector_of, style_of
from olhos.perceive import Thing
from olhos.screen import Box

Seen = set[tuple[str, int, int]]  # what has been asked already, of which element, on which axis

_SIDES = (("left", "right"), ("top", "bottom"))  # by axis, as are the next three
_LENGTHS = ("width", "height")
_TYPE = (
    ("font-size", "font-family", "font-weight", "letter-spacing", "text-transform"),
    ("font-size", "font-family", "line-height"),
)
_ARRANGING = (("text-align", "justify-content", "align-items"), ("justify-content", "align-items"))
_LAYOUT = ("display", "flex-direction", "gap", "grid-template-columns")
_INHERITED = frozenset({*_TYPE[0], *_TYPE[1], "color", "fill", "stroke", "font-style", "text-align"})
_BORDER_COLOURS = tuple(f"border-{side}-color" for side in ("top", "bottom", "left"))
_PAINT = ("color", "background-color", "background-image", *_BORDER_COLOURS, "fill", "stroke", "opacity", "filter")
# By how the cause of a restyling begins.
_RESTYLING = {
    "font size": ("font-size",),
    "font weight": ("font-weight",),
    "font": ("font-family",),
    "corners": ("border-radius",),
    "shadow": ("box-shadow",),
    "border": tuple(f"border-{side}-width" for sides in _SIDES for side in sides),
    "opacity": ("opacity",),
    "underlined": ("text-decoration-line",),
    "italic": ("font-style",),
    "letter case": ("text-transform",),
    "shading": tuple(USUAL_STYLE),
}
_MOST_THINGS = 200  # of those that one change sums up
_DEEPEST = 12
_LEAST = 0.5  # px
_WIDEST_MARGIN = 64  # px; a wider one is most likely what `auto` came to


class Reasons:
    """Elements go by their numbers on the new screen. Without them on both screens, nothing has a reason."""

    def __init__(self, alignment: Alignment) -> None:
        self._alignment, self._old, self._new = alignment, alignment.old.screen, alignment.new.screen
        self._styles: dict[int, dict[str, str]] = {}
        self._differences: dict[int, dict[str, tuple[str, str]]] = {}

    def added_to(self, change: Change, things: Sequence[tuple[Thing, Thing]]) -> Change:
        """`things` are what the change is about, as they were and are."""
        seen: Seen = set()
        why = (reason for a, b in things[:_MOST_THINGS] for reason in self._reasons(change, a, b, seen))
        return replace(change, selector=selector_of(self._new, things[0][1].region), why=distinct(why))

    def rules_behind(self, moved: Sequence[tuple[Thing, Thing]]) -> Iterator[tuple[tuple[Thing, Thing], StyleChange]]:
        """Each padding, border, margin or gap that has moved one of these, with the first that it moved."""
        seen: Seen = set()
        for a, b in moved[:_MOST_THINGS]:
            for reason in self._moves(a, b, seen):
                if reason.property.startswith(("padding", "border", "margin", "gap")):
                    yield (a, b), reason

    @cached_property
    def _was(self) -> dict[int, int]:
        return pair_elements(self._old.elements, self._new.elements, self._alignment.pairs())

    @cached_property
    def _children(self) -> tuple[dict[int | None, list[int]], ...]:
        return children_of(self._old.elements), children_of(self._new.elements)

    @cached_property
    def _lettered(self) -> set[int | None]:
        return {region.element for region in self._new.regions if region.text}

    def _reasons(self, change: Change, a: Thing, b: Thing, seen: Seen) -> Iterator[StyleChange]:
        number = b.region.element
        if number is None or change.kind in ("text", "value", "image") or number not in self._was:
            return
        if change.kind == "moved":
            yield from self._moves(a, b, seen)
        elif change.kind == "resized" and change.cause.startswith("font size"):
            yield from self._changed(number, ["font-size"])
        elif change.kind == "resized":
            for axis in (0, 1):
                yield from self._sizing(number, axis, seen)
        elif change.cause == "line breaks":
            yield from self._wrapping(number, seen)
        else:
            names = _PAINT if change.kind == "colour" else (*_PAINT, "font-weight", "text-decoration-line")
            if change.kind == "restyled":
                names = next((own for start, own in _RESTYLING.items() if change.cause.startswith(start)), ())
            # A wrapper of the same size is one region with what it holds.
            box = self._new.elements[number].box
            for each in takewhile(lambda n: self._new.elements[n].box == box, self._lineage(number)):
                yield from self._changed(each, (n for n in names if each == number or n not in _INHERITED))

    def _moves(self, a: Thing, b: Thing, seen: Seen) -> Iterator[StyleChange]:
        for axis, way in enumerate(travel(a.ink, b.ink)):
            if abs(way) >= _LEAST and (number := b.region.element) is not None and number in self._was:
                yield from self._moving(number, axis, seen, is_text=bool(b.region.text))

    def _moving(self, number: int, axis: int, seen: Seen, is_text: bool) -> Iterator[StyleChange]:
        """From the thing outwards, whatever has changed its place within its parent."""
        start = _SIDES[axis][0]
        inset = (f"padding-{start}", f"border-{start}-width")
        if is_text:
            yield from self._changed(number, (*inset, "line-height" if axis else "text-align"))
        for each in self._lineage(number):
            if ("place", each, axis) in seen:
                return
            seen.add(("place", each, axis))
            parent = next((above for above in islice(self._lineage(each), 1, None) if self._boxes(above)), None)
            boxes, frames = self._boxes(each), None if parent is None else self._boxes(parent)
            if not boxes or not frames or parent is None:
                continue
            if abs(boxes[1][axis] - frames[1][axis] - boxes[0][axis] + frames[0][axis]) < _LEAST:
                continue
            found = [*self._changed(each, ("transform", "position", "float", "order")), *self._margins(each, start)]
            if self._style(each).get("position") == "relative":
                found += self._changed(each, [start])
            if self._is_in_flow(each):
                found += self._changed(parent, (*inset, *_LAYOUT, *self._arranging(parent, each, axis)))
                found += self._pushing(parent, each, axis, seen)
            yield from found or self._anchoring(parent, each, axis, seen)

    def _anchoring(self, parent: int, child: int, axis: int, seen: Seen) -> Iterator[StyleChange]:
        """What is centred, or set against the far side, moves when it or its room changes in size."""
        end = _SIDES[axis][1]
        insets = [*self._changed(parent, [f"padding-{end}"]), *self._margins(child, end)]
        sides = list(zip(self._boxes(child) or (), self._boxes(parent) or (), strict=True))
        for share in (0.5, 1):
            was, now = (box[axis] - frame[axis] + share * (box[axis + 2] - frame[axis + 2]) for box, frame in sides)
            given = share * sum(_number(inset.new) - _number(inset.old) for inset in insets)
            # A parent that only grows with what is in it has nothing set against its far side.
            if abs(now - was + given) < 2 * _LEAST and (axis == 0 or share < 1 or not self._is_in_flow(child)):
                yield from (*insets, *self._sizing(child, axis, seen), *self._sizing(parent, axis, seen))
                return

    def _arranging(self, parent: int, child: int, axis: int) -> Iterator[str]:
        is_inline = self._style(child).get("display", "").startswith("inline")
        return (name for name in _ARRANGING[axis] if is_inline or name != "text-align")

    def _pushing(self, parent: int, child: int, axis: int, seen: Seen) -> Iterator[StyleChange]:
        """The earlier siblings, above it or in its line, that take up other room."""
        was, box = self._boxes(child) or (Box(0, 0, 0, 0),) * 2

        def leads(other: Box | None, follower: Box) -> bool:
            is_in_line = other is not None and (axis == 1 or (other.y < follower.bottom and other.bottom > follower.y))
            return other is not None and is_in_line and other[axis] + other[axis + 2] <= follower[axis] + 1

        ours = [n for n in self._children[0][self._was[parent]] if leads(self._old.elements[n].box, was)]
        theirs = [n for n in self._children[1][parent] if leads(self._new.elements[n].box, box) and self._is_in_flow(n)]
        if axis == 0 and self._style(child).get("display", "").startswith("inline") and parent in self._lettered:
            yield from self._changed(parent, _TYPE[0])
        for sibling in reversed(theirs):
            if sibling in self._was and ("room", sibling, axis) in seen:
                break
            seen.add(("room", sibling, axis))
            yield from self._changed(sibling, ["order", "position", "float"])
            for side in _SIDES[axis]:
                yield from self._margins(sibling, side)
            yield from self._sizing(sibling, axis, seen)
        kept = {self._was[n] for n in self._children[1][parent] if n in self._was}
        gone, come = [n for n in ours if n not in kept], [n for n in theirs if n not in self._was]
        # With some of each, they may be the same ones.
        for screen, lone in ((self._old, gone), (self._new, come)) if not (gone and come) else ():
            for element, number in ((screen.elements[n], n) for n in lone):
                if element.box and element.box[axis + 2] and _flows(style_of(screen, element)):
                    sizes = "absent", _px(element.box[axis + 2])
                    yield StyleChange(selector_of(screen, number), _LENGTHS[axis], *sizes[:: 1 if come else -1])

    def _margins(self, number: int, side: str) -> Iterator[StyleChange]:
        """Its own; and above and below, those of its children that pass through its edge."""
        name = f"margin-{side}"
        for _ in range(_DEEPEST):
            if not self._is_automatic(number, side):
                yield from self._changed(number, [name])
            children = [child for child in self._children[1][number] if self._is_in_flow(child)]
            if side in _SIDES[0] or not children:
                return
            outer, number = self._new.elements[number].box, children[0 if side == "top" else -1]
            inner = self._new.elements[number].box
            if (
                not (outer and inner)
                or abs(inner.y - outer.y if side == "top" else inner.bottom - outer.bottom) > _LEAST
            ):
                return

    def _is_automatic(self, number: int, side: str) -> bool:
        """A margin is known by the room that it came to, which for `auto` follows from other changes."""
        differences = self._differences_of(number)
        if side not in _SIDES[0] or (margin := differences.get(f"margin-{side}")) is None or "0px" in margin:
            return False
        parent, is_even = (
            self._new.elements[number].parent,
            differences.get("margin-left") == differences.get("margin-right"),
        )
        is_centred = is_even and parent is not None and self._has_other_width(parent)
        return is_centred or min(map(_number, margin)) > _WIDEST_MARGIN

    def _sizing(self, number: int, axis: int, seen: Seen, depth: int = 0) -> Iterator[StyleChange]:
        """What gives an element another width or height; failing all else, that length itself."""
        boxes = self._boxes(number)
        if (
            not boxes
            or abs(growth := boxes[1][axis + 2] - boxes[0][axis + 2]) < _LEAST
            or ("size", number, axis) in seen
        ):
            return
        seen.add(("size", number, axis))
        parent, is_told = self._new.elements[number].parent, False
        found = list(self._changed(number, ("transform", "display", *(["max-width"] if axis == 0 else []))))
        if axis == 0 and parent is not None and self._fills(parent, number):
            found += (change for side in _SIDES[0] for change in self._margins(number, side))
            found += self._changed(parent, _insets(0))
            others = [] if found else [parent]
        else:
            found += self._changed(number, (*_insets(axis), *_LAYOUT, *_TYPE[axis]))
            others = self._children[1][number]
            found += (c for child in others for side in _SIDES[axis] for c in self._margins(child, side))
        for other in others if depth < _DEEPEST else ():
            sizes = self._boxes(other)
            is_filling = axis == 0 and other != parent and self._fills(number, other)
            if sizes and (own := sizes[1][axis + 2] - sizes[0][axis + 2]) * growth > 0 and not is_filling:
                is_told |= abs(own) >= _LEAST
                found += self._sizing(other, axis, seen, depth + 1)
        if axis == 1 and not found and not is_told:
            found += self._wrapping(number, seen) if number in self._lettered else ()
        yield from found
        if not found and not is_told:
            yield StyleChange(selector_of(self._new, number), _LENGTHS[axis], *(_px(box[axis + 2]) for box in boxes))

    def _wrapping(self, number: int, seen: Seen) -> Iterator[StyleChange]:
        """What has given a text other line breaks."""
        block = next((n for n in self._lineage(number) if self._style(n).get("display") != "inline"), number)
        yield from self._changed(number, _TYPE[0])
        yield from self._changed(block, _insets(0))
        yield from self._sizing(block, 0, seen)

    def _fills(self, parent: int, child: int) -> bool:
        """Whether a block takes its width from its parent, on both screens."""
        for screen, numbers in ((self._new, (parent, child)), (self._old, map(self._was.get, (parent, child)))):
            outer, inner = (None if number is None else screen.elements[number] for number in numbers)
            if not (outer and inner and outer.box and inner.box):
                return False
            around, own = style_of(screen, outer), style_of(screen, inner)
            margins = (own.get(f"margin-{side}", "") for side in _SIDES[0])
            spare = sum(map(_number, (*(around.get(name, "") for name in _insets(0)), *margins)))
            if abs(outer.box.width - spare - inner.box.width) > 1 or own.get("display", "").startswith("inline"):
                return False
        return True

    def _changed(self, number: int, names: Iterable[str]) -> Iterator[StyleChange]:
        """An inherited value is told of the outermost element that has it."""
        differences = self._differences_of(number)
        for name in names:
            if values := differences.get(name):
                origin = number
                for above in self._lineage(number) if name in _INHERITED else ():
                    if self._differences_of(above).get(name) != values:
                        break
                    origin = above
                yield StyleChange(selector_of(self._new, origin), name, *(value or "none" for value in values))

    def _differences_of(self, number: int) -> dict[str, tuple[str, str]]:
        if number not in self._differences:
            old = style_of(self._old, self._old.elements[self._was[number]]) if number in self._was else {}
            found = {name: (old[name], new) for name, new in self._style(number).items() if old.get(name, new) != new}
            if (lines := found.get("line-height")) and (sizes := found.get("font-size")):
                (was, now), (size_was, size_now) = map(_number, lines), map(_number, sizes)
                if abs(was * size_now - now * size_was) < 0.01 * now * size_was:  # it has only followed the type
                    del found["line-height"]
            if "grid-template-columns" in found and self._has_other_width(number):
                del found["grid-template-columns"]  # as have its columns, which are known by their widths
            for name in _BORDER_COLOURS[1:]:
                if name in found and found[name] == found.get(_BORDER_COLOURS[0]):
                    del found[name]
            self._differences[number] = found
        return self._differences[number]

    def _has_other_width(self, number: int) -> bool:
        return (boxes := self._boxes(number)) is not None and boxes[0].width != boxes[1].width

    def _lineage(self, number: int | None) -> Iterator[int]:
        while number is not None:
            yield number
            parent = self._new.elements[number].parent
            number = parent if parent is not None and parent < number else None

    def _boxes(self, number: int) -> tuple[Box, Box] | None:
        old = self._old.elements[self._was[number]].box if number in self._was else None
        new = self._new.elements[number].box
        return (old, new) if old and new else None

    def _style(self, number: int) -> dict[str, str]:
        if number not in self._styles:
            self._styles[number] = style_of(self._new, self._new.elements[number])
        return self._styles[number]

    def _is_in_flow(self, number: int) -> bool:
        return _flows(self._style(number))


def _flows(style: dict[str, str]) -> bool:
    return style.get("position") not in ("absolute", "fixed")


def _insets(axis: int) -> list[str]:
    return [name for side in _SIDES[axis] for name in (f"padding-{side}", f"border-{side}-width")]


def _number(length: str) -> float:
    try:
        return float(length.removesuffix("px"))
    except ValueError:
        return 0.0


def _px(length: float) -> str:
    return f"{round(length, 1):g}px"
