"""The raw facts that a browser gives. A snapshot holds passwords in clear: never store or log one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from olhos.elements import USUAL_STYLE
from olhos.screen import Box, Problem

STYLES = (
    "display", "visibility", "opacity", "position", "overflow-x", "overflow-y", "-webkit-text-fill-color",
    "background-color", "background-image", "border-top-width", "border-right-width", "border-bottom-width",
    "border-left-width", "border-top-color", "border-bottom-color", "border-left-color", "border-radius",
    "box-shadow", "font-size", "font-weight", "font-style", "font-family", "text-decoration-line", "text-overflow",
    "-webkit-line-clamp", "-webkit-text-security", "clip", "clip-path", "transform", "contain", "backdrop-filter",
    "mask-image", "animation-name", "animation-iteration-count", "padding-left", "padding-top",
    "z-index", "filter", "mix-blend-mode", "overlay", "translate", "rotate", "scale", "perspective", "transform-style",
    "backface-visibility", "will-change", "content-visibility", "float", "pointer-events", "vertical-align",
    "-webkit-text-stroke-width", "cursor", "direction",
)  # fmt: skip
# These further ones only explain a change, so a recording does without them.
ALL_STYLES = (*STYLES, *(name for name in USUAL_STYLE if name not in STYLES))

SHOWN, COMPLAINT = "olhos:shown", "olhos:complaint"  # implied: a date as it is written, and a validation bubble's text
SNAPSHOT_PARAMS = {"computedStyles": ALL_STYLES, "includePaintOrder": True}


@dataclass(frozen=True)
class Snapshot:
    """One renderer's documents, with the facts that DOMSnapshot leaves out."""

    reply: dict[str, Any] = field(repr=False)  # of DOMSnapshot.captureSnapshot with SNAPSHOT_PARAMS
    factor: float = 1.0  # the real display factor, by which Chrome scales the bounds
    focused: frozenset[int] = frozenset()  # backend node ids
    mixed: frozenset[int] = frozenset()  # backend node ids of indeterminate checkboxes
    malformed: frozenset[int] = frozenset()  # of fields that hold a value which the browser would refuse
    refused: frozenset[int] = frozenset()  # of fields that it has refused, after typing or a try at sending
    sideways: frozenset[int] | None = None  # of the elements that scroll so, the root among them; None if not asked
    pointed: frozenset[int] = frozenset()  # of the elements under the mouse
    resting: dict[int, dict[str, str]] = field(default_factory=dict)  # the style without it, of those that it restyles
    # By backend node id, what only the accessibility tree tells, as the attributes that would have said it.
    implied: dict[int, dict[str, str]] = field(default_factory=dict, repr=False)
    broken_images: frozenset[str] = frozenset()  # the currentSrc of each <img> that failed
    animated: frozenset[int] = frozenset()  # backend node ids of canvases whose picture keeps changing
    loading_fonts: frozenset[str] = frozenset()  # the families that are still awaited, in lower case
    cut_short: frozenset[str] = frozenset()  # the URLs of frames of which only the beginning came
    frames: dict[int, Snapshot] = field(default_factory=dict)  # out-of-process frames, by their owner's backend id


class Mask(NamedTuple):
    box: Box
    element: int | None = None  # the backend id of what is masked; None to mask all that is in the box
    greyed: bool = False  # the browser drew the element grey, so it does not show through what is above it


@dataclass(frozen=True)
class Patch:
    """A screenshot of the window, for a part of the page that the main one left blank."""

    png: bytes = field(repr=False)
    shown: Box
    part: Box


@dataclass(frozen=True)
class RawCapture:
    """All that is read from a browser for one Screen."""

    png: bytes = field(repr=False)
    shown: Box  # by the PNG, in page coordinates
    area: Box  # the part of it that was asked for
    patches: tuple[Patch, ...]
    masks: tuple[Mask, ...]  # in the area's coordinates
    snapshot: Snapshot
    target: str
    title: str
    viewport: tuple[int, int]
    scale: float
    within: str | None = None
    full_page: bool = False
    passed: tuple[Box, ...] = ()  # where text came and went as the page was scrolled, in page coordinates
    url: str = ""
    dialogs: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    awaited: tuple[tuple[str, bool], ...] = ()  # a note on each missing answer, and whether it is given up
    browser: str = ""
    fonts: tuple[str, ...] = ()
    language: str = ""
    framing: str = ""
    problems: tuple[Problem, ...] = ()
    heard: tuple[str, ...] = ()


@dataclass(frozen=True)
class RecordedFrame:
    """What a script could tell of a frame as the browser drew it: all but the pixels."""

    at: float  # seconds into the recording
    snapshot: Snapshot
    window: Box  # in page coordinates
    url: str
    title: str
    language: str
    dialogs: tuple[str, ...]  # the text of an alert(), confirm() or prompt() over it
    is_dark: bool  # the browser's own background is
    paints: dict[int, str]  # by element: the colour of an <svg>, or of the backdrop behind a dialog or a popover
    masks: tuple[Mask, ...]
    unread: tuple[Box, ...]  # where there is a closed shadow root, or the browser's own complaint about a field
