"""The nodes of a page, across all of its frames, placed in the capture's coordinates."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from olhos.regions.css import Css, Matrix
from olhos.regions.shapes import Quad, Shape
from olhos.screen import Box

FAR = 1e7
NOWHERE = Box(-FAR, -FAR, 0, 0)
_FAINTEST = 0.04


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Clip:
    """The window through which a node shows, and the ancestors that frame it, innermost first."""

    box: Box
    own: Box  # the owner's window, before the outer ones cut it
    owner: Node | None = None
    outer: Clip | None = None
    shapes: tuple[Shape, ...] = ()  # of the windows that are round or slanted


_SHUT = Clip(NOWHERE, NOWHERE)


class Effects(NamedTuple):
    """What an element does to all that it holds, short of the top layer."""

    opacity: float = 1.0
    group: Node | None = None  # the innermost element that is translucent as a whole
    vanished: str = ""  # "turned" where it faces away, or "unread" for what is kept for screen readers
    filtered: bool = False  # CSS colours are not the painted ones
    blurred: bool = False
    thinned: bool = False  # a filter may let what is behind it show through
    matrix: Matrix | None = None  # all transforms within the document
    facing: Matrix | None = None  # those of the present 3D scene
    cuts: tuple[Shape, ...] = ()  # by clip-path and clip
    uncertain: bool = False  # it is cut in a way that only the pixels can tell
    lifted: Node | None = None  # the element of the top layer that it is in


_NO_EFFECTS = Effects()


@dataclass(slots=True, eq=False, repr=False)
class Node:
    tag: str  # "#text" for text, "::before" and the like for pseudo-elements
    parent: Node | None
    ids: dict[str, list[Node]]  # of its document
    attributes: dict[str, str]
    children: list[Node] = field(default_factory=list)
    source_text: str = ""
    value: str = ""
    facts: tuple[str, ...] = ()  # checked, selected, focused, mixed, malformed, refused, broken, animated, beyond
    css: Css | None = None  # None where it has no layout
    is_pointed_at: bool = False
    resting: dict[str, str] | None = None  # its style without the mouse, where that is another
    box: Box = NOWHERE
    lines: Sequence[tuple[Box, str]] = ()
    quad: Quad | None = None  # under a transform, the rectangle that `box` is the bounds of
    line_quads: Sequence[Quad] = ()
    layer: tuple[float, ...] = ()  # Chrome's paint layer, frame by frame
    paint_order: int = 0  # its number in the snapshot
    behind: float | None = None  # under a negative z-index: the layer that it is painted just below
    stacks: bool = False  # it is a stacking context
    z: int = 0  # its place in the order of painting
    outline_z: int = 0  # what is later than this is painted over its outline too
    start: int = 0  # its descendants are numbered from `start` to `end`
    end: int = 0
    effects: Effects = _NO_EFFECTS
    clip: Clip = _SHUT
    inner_clips: tuple[Clip, Clip, Clip] = (_SHUT,) * 3  # for in-flow, absolute and fixed descendants
    key: int = 0  # its backend id, in the top frame's process
    window: Clip | None = None  # of a document
    cut_short: bool = False  # a document of which only the beginning came
    in_disabled_fieldset: bool = False
    inert: bool = False  # by its own attribute or an ancestor's
    masked: bool = False

    @property
    def opacity(self) -> float:
        return self.effects.opacity

    @property
    def drawn(self) -> bool:
        css, effects = self.css, self.effects
        return (
            css is not None and effects.opacity > _FAINTEST and not effects.vanished and css["visibility"] == "visible"
        )

    @property
    def vanished(self) -> str:
        """Why it is not drawn, if that is only for being transparent or turned."""
        effects = self.effects
        if self.drawn or self.css is None or self.css["visibility"] != "visible":
            return ""
        return "" if effects.vanished == "unread" else effects.vanished or "transparent"

    @property
    def shown_box(self) -> Box | None:
        return self.box.intersection(self.clip.box)

    @property
    def document(self) -> Node | None:
        """The document in a frame, if it could be read."""
        return self.children[-1] if self.children and self.children[-1].window else None

    def holds(self, other: Node) -> bool:
        return self.start <= other.start <= self.end

    def paints_with(self, other: Node) -> bool:
        """Whether the other is a part of it on the screen too, and has not left for the top layer."""
        return self.holds(other) and other.effects.lifted is self.effects.lifted
