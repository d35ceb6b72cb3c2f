"""What a capture holds: the pixels, and the regions that a person can see in them."""

from __future__ import annotations

import hashlib
import io
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Rgb = tuple[int, int, int]

TICK_ROLES = ("checkbox", "radio", "switch")
FIELD_ROLES = frozenset({"textbox", "select", "slider", *TICK_ROLES})
CONTROL_ROLES = FIELD_ROLES | {"button", "link", "tab", "option"}
PROBLEM_KINDS = ("script_error", "failed_request")
PICTURE_ROLES = frozenset({"image", "icon", "canvas"})

# Of the way that pages are drawn for a capture. A drift result says so if its reference is of an earlier one.
EDITION = 2
# Of the way that a page is read into regions. An earlier one may lack facts, or give a control another role.
REVISION = 2


class Box(NamedTuple):
    """A rectangle in CSS pixels of the capture."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def intersection(self, other: Box) -> Box | None:
        """The shared part, or None where the boxes share no area."""
        # Spelled out, as a long page asks this more than anything else.
        (x, y, width, height), (left, top, across, down) = self, other
        right, bottom, their_right, their_bottom = x + width, y + height, left + across, top + down
        x, y = left if left > x else x, top if top > y else y
        width = (their_right if their_right < right else right) - x
        height = (their_bottom if their_bottom < bottom else bottom) - y
        return Box(x, y, width, height) if width > 0 and height > 0 else None

    def share_in(self, other: Box) -> float:
        """How much of this box lies inside the other, from 0 to 1."""
        shared = self.intersection(other)
        return shared.area / self.area if shared else 0.0

    def grown(self, margin: float) -> Box:
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def moved(self, dx: float, dy: float) -> Box:
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def to_list(self) -> list[int]:
        return [round(side) for side in self]

    def __str__(self) -> str:
        return "{},{} {}x{}".format(*self.to_list())

    def without(self, others: Iterable[Box]) -> list[Box]:
        """What is left of this box outside the others, as boxes that do not overlap."""
        parts = [self]
        for other in others:
            parts = [rest for part in parts for rest in part._outside(other)]
        return parts

    def _outside(self, other: Box) -> list[Box]:
        if not (cut := self.intersection(other)):
            return [self]
        sides = (
            Box(self.x, self.y, self.width, cut.y - self.y),
            Box(self.x, cut.y, cut.x - self.x, cut.height),
            Box(cut.right, cut.y, self.right - cut.right, cut.height),
            Box(self.x, cut.bottom, self.width, self.bottom - cut.bottom),
        )
        return [side for side in sides if min(side.width, side.height) > 1e-6]

    @staticmethod
    def around(boxes: Iterable[Box]) -> Box:
        """The smallest box that holds all of them."""
        if len(edges := [*boxes]) == 1:
            return edges[0]
        left, top, right, bottom = zip(*[(x, y, x + width, y + height) for x, y, width, height in edges], strict=True)
        return Box(min(left), min(top), max(right) - min(left), max(bottom) - min(top))


@dataclass(frozen=True, slots=True)
class Style:
    """How a region is drawn."""

    color: Rgb | None = None  # of its text or glyph, blended with its opacity over `background`
    background: Rgb | None = None  # the commonest colour of its pixels; for text, of the pixels behind the glyphs
    border: Rgb | None = None
    filled: bool = False  # it paints a background of its own
    shadow: bool = False
    picture: bool = False  # it has a CSS background image other than a gradient
    opacity: float = 1.0  # with its ancestors'
    radius: float = 0.0
    font_size: float = 0.0
    font_weight: int = 400
    font_family: str = ""
    position: str = "static"  # CSS position; a collapsed wrapper's is handed down
    overflow: tuple[str, str] = ("visible", "visible")  # CSS overflow in x and y
    ellipsis: bool = False  # text-overflow or line-clamp tells the reader that text was cut


@dataclass(frozen=True, slots=True)
class Region:
    """One thing on a screen.

    Roles: text, heading, link, button, textbox, select, option, checkbox, radio, switch, slider, label, tab, image,
    icon, canvas, bar, progress, table, row, cell, columnheader, list, item, form, dialog, alert, menu, navigation,
    header, footer, aside, main, frame, group.

    States: checked, mixed, disabled, readonly, required, invalid, focused, selected, expanded, collapsed, busy,
    ascending, descending, struck, underlined, italic, secret (a password: `value` holds one bullet if it is filled),
    multiline, animated (without end), broken (an image), dimmed (under a translucent layer), recognised (told from
    pixels), horizontal and negative (a bar, whose `label` is its category and `placeholder` its series), inert (it
    takes no click), unchosen (a select on an option with no value), composed (a select whose children draw its value),
    untouched (one on its first option, which has no value of its own), mirrored (laid out from the right), reached (a
    click at it arrives), sideways (it scrolls so), popup (it opens a menu), undrawn (a tick of which only the label was
    found), pointer (a text under the hand cursor), typed (such a select that takes typing), malformed (the browser
    would refuse its value), refused (it has), raised and lowered (text off its baseline), beyond (only in
    `Screen.beyond`: some of it is out of sight), withheld (in a stored copy, a secret in its text or value is
    replaced).

    Causes, of a region in `Screen.hidden`: outside (the captured area), clipped (see `clipped_by`), covered (see
    `covered_by`), transparent, turned (it faces away), blurred, font (its font has not arrived: see `Screen.failed`),
    inkless (it does not stand out from what is behind it).
    """

    id: int
    parent: int | None
    role: str
    box: Box  # the part inside the captured area and every clipping ancestor
    text: str = ""  # painted text. Only leaves have it: mixed content becomes children with the role "text"
    label: str = ""  # a name that is painted elsewhere or not at all: <label>, alt, aria-label, title
    value: str | None = None  # of a field; of a progress bar, its percentage
    shown: str = ""  # how the browser writes that value, where it differs: "03/04/2027" for a date field
    placeholder: str = ""
    states: frozenset[str] = frozenset()
    style: Style = Style()
    tag: str = ""
    hints: tuple[str, ...] = ()  # lower-case words from its classes, id, type and file name; never painted
    joined: bool = False  # its text follows the previous text with no space between
    layout_box: Box | None = None  # the whole box, where clipping made `box` smaller
    lines: tuple[Box, ...] = ()  # the line boxes of `text`, before clipping
    clipped_by: int | None = None  # the ancestor that cuts it; None where only the captured area's edge does
    covered_by: tuple[int, ...] = ()  # opaque regions painted over some of it
    covered: float = 0.0  # the share of `box` (for text, of its lines) under those
    layer: int = 0  # paint order: a higher layer is drawn over a lower one
    blocker: str = ""  # of a control: the element that takes its clicks, as in "div#veil"
    cause: str = ""  # why it is hidden; empty if it is visible, or was stored before causes were kept
    element: int | None = None  # its place in `Screen.elements`; of a bare text, its parent's
    scripted: str = ""  # a checksum of its inline style and data attributes, in which a script may keep a state
    glyph: str = ""  # of an icon: a checksum of its characters or of its paths. It tells one from another, and no more


class Element(NamedTuple):
    """An element of the document. `olhos.elements` gives its selector and its computed style."""

    parent: int | None
    name: str  # it tells the element from its siblings, as in "li.task:nth-child(2)"
    is_unique: bool  # the name alone selects it
    box: Box | None  # before any clipping; None where it has no box of its own
    style: int | None  # its place in `Screen.styles`; that is the style that it has without the mouse


class Mouse(NamedTuple):
    """Elements, by their places in `Screen.elements`."""

    over: tuple[int, ...] = ()
    restyles: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class BlindSpot:
    """A part of the page whose content is not among the regions."""

    kind: str  # scroller, frame, mask, ink, font, window, chart, script, request or canvas
    box: Box  # where it is on the screen; for what lies beyond an edge, the part that does show
    region: int | None = None  # the region whose content goes on unseen; None for the page as a whole
    chosen: bool = False  # the user set this limit: `within` or a mask
    note: str = ""  # what went unseen and how to see it, as in "a list scrolls on: capture it with --full-page"
    sides: tuple[str, ...] = ()  # the edges of `box` that content lies beyond: above, below, left, right
    laid_out: bool = False  # what it hides is in the document, so `Screen.beyond` tells of it


@dataclass(frozen=True, slots=True)
class Varying:
    """A place of a reference that a person has said differs on every run."""

    region: int
    what: Literal["text", "value", "picture", "colour"]
    shape: str  # of a text or a value, as in "#{5 of 0-9}"; of a picture, its size
    seen: tuple[str, ...] = ()  # the texts that the shape was made from
    selector: str = ""  # for the reader alone

    def __str__(self) -> str:
        if self.what in ("text", "value"):
            return f'any {self.what} of the shape "{self.shape}"'
        return f"any picture of {self.shape}" if self.what == "picture" else "any colour"

    def to_dict(self) -> dict[str, Any]:
        return {"what": self.what, "shape": self.shape, "seen": list(self.seen), "selector": self.selector}


class Problem(NamedTuple):
    """What went wrong since the document began to load."""

    kind: str  # one of PROBLEM_KINDS
    text: str

    def __str__(self) -> str:
        return f"{self.kind.replace('_', ' ')}: {self.text}"


@dataclass(frozen=True)
class Screen:
    """A capture. Everything that olhos says about a page is a function of Screens."""

    png: bytes = field(repr=False)
    regions: tuple[Region, ...] = field(default=(), repr=False)  # in reading order, parents first
    # Laid out in or near the captured area, yet outside it, covered, clipped away or without ink. Never evidence.
    hidden: tuple[Region, ...] = field(default=(), repr=False)
    target: str = ""  # free of credentials
    title: str = ""
    viewport: tuple[int, int] = (0, 0)
    scale: float = 1.0  # image pixels per CSS pixel
    source: Literal["page", "image"] = "page"
    framing: str = ""  # how it differs from a plain capture of the window: "full page, dark"
    masks: tuple[Box, ...] = ()
    time: datetime = field(default_factory=lambda: datetime.now(UTC))
    path: Path | None = None  # the stored image, once it is archived
    blind_spots: tuple[BlindSpot, ...] = field(default=(), repr=False)
    url: str = ""  # where the page ended after redirects, free of credentials
    dialogs: tuple[str, ...] = ()  # the texts of the alert(), confirm() and prompt() boxes that it opened
    failed: tuple[str, ...] = ()  # the resources that did not load, as in "font /a.woff2"
    browser: str = ""  # name, major version and system, as in "Chromium 156 on Linux"
    fonts: tuple[str, ...] = ()  # the families that its text was really drawn in
    unmasked: tuple[Box, ...] = ()  # the parts of `masks` that are not grey, as something is painted above the element
    edition: int = EDITION
    language: str = ""  # the document's own tag, as in "pt-BR"; it settles what "1.234" and "03/04" mean
    revision: int = REVISION
    problems: tuple[Problem, ...] = field(default=(), repr=False)
    heard: tuple[str, ...] = ()  # the kinds of problem of which none is missing
    scrolls_sideways: bool | None = None  # None where the capture does not tell, of the window or of any pane
    elements: tuple[Element, ...] = field(default=(), repr=False)  # parents first, and siblings in their order
    styles: tuple[str, ...] = field(default=(), repr=False)
    # What it was logged in with. Never stored, and withheld wherever the page repeats it.
    credentials: tuple[str, ...] = field(default=(), repr=False, compare=False)
    mouse: Mouse = field(default=Mouse(), repr=False)
    varying: tuple[Varying, ...] = field(default=(), repr=False)  # of a reference
    # Reads the page again with all that scrolling would show, by its styles where there are no pixels. Never stored.
    beyond: Callable[[], Screen] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.png).hexdigest()

    @cached_property
    def image(self) -> Image.Image:
        return decoded(self.png)

    @cached_property
    def pixels(self) -> NDArray[np.uint8]:
        """Height × width × RGB, in image pixels."""
        return np.asarray(self.image)

    @cached_property
    def box(self) -> Box:
        width, height = Image.open(io.BytesIO(self.png)).size
        return Box(0, 0, width / self.scale, height / self.scale)

    @cached_property
    def is_blank(self) -> bool:
        """Whether it is one flat colour, give or take compression noise."""
        if self.source == "page" and any(region.text and region.lines for region in self.regions):
            return False  # its ink was found in the pixels, which need not be decoded again
        return all(high - low <= 4 for low, high in (band.getextrema() for band in self.image.split()))  # type: ignore[operator]

    def pixels_in(self, box: Box) -> NDArray[np.uint8]:
        return self.pixels[pixel_slices(box, self.scale)]

    def crop(self, box: Box) -> Image.Image:
        return Image.fromarray(self.pixels_in(box))

    def region(self, region_id: int) -> Region:
        """A visible or hidden region by its id."""
        return self._by_id[region_id]

    def children(self, region: Region | None) -> list[Region]:
        """The visible children of a region; of None, the top-level regions."""
        return self._children.get(region.id if region else None, [])

    def ancestors(self, region: Region) -> Iterator[Region]:
        while region.parent is not None:
            region = self._by_id[region.parent]
            yield region

    def subtree(self, region: Region) -> Iterator[Region]:
        """The region and all that is visible inside it, in reading order."""
        pending = [region]
        while pending:
            yield (current := pending.pop())
            pending.extend(reversed(self.children(current)))

    def text_of(self, region: Region | None = None) -> str:
        """The text painted in a region and its descendants; by default, on the whole screen."""
        parts = self.subtree(region) if region else self.regions
        return "".join(part.text if part.joined else " " + part.text for part in parts if part.text).strip()

    @cached_property
    def _by_id(self) -> dict[int, Region]:
        return {region.id: region for region in (*self.regions, *self.hidden)}

    @cached_property
    def _children(self) -> dict[int | None, list[Region]]:
        children: dict[int | None, list[Region]] = defaultdict(list)
        for region in self.regions:
            children[region.parent].append(region)
        return children


def decoded(png: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(png))
    image.load()
    return image if image.mode == "RGB" else image.convert("RGB")  # which would copy it


def to_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def with_image(screen: Screen, image: Image.Image) -> Screen:
    """Spares a screen the decoding of its own PNG, which for a long page takes as long as reading its regions."""
    vars(screen)["image"] = image
    return screen


def relabelled(screen: Screen, **changes: Any) -> Screen:
    """As `dataclasses.replace`, for fields other than the pixels, which stay decoded."""
    other = replace(screen, **changes)
    return with_image(other, screen.image) if "image" in vars(screen) else other


def likewise_beyond(screen: Screen, read: Callable[[Screen], Screen]) -> Callable[[], Screen] | None:
    """Its `beyond`, after a further reading that the screen itself has had."""
    beyond = screen.beyond
    return cache(lambda: read(beyond())) if beyond else None


def masks_of(*screens: Screen) -> tuple[Box, ...]:
    """What a comparison of these screens must pass over: the masks of each, less what is painted above them."""
    masks = dict.fromkeys(mask for screen in screens for mask in screen.masks)
    # A screen that was taken without a mask shows the element itself between the letters that are above it.
    open_parts = [
        box
        for screen in screens
        for box in screen.unmasked
        if all(any(box.intersection(mask) for mask in other.masks) for other in screens)
    ]
    return tuple(part for mask in masks for part in mask.without(open_parts))


def pixel_slices(box: Box, scale: float) -> tuple[slice, slice]:
    """The rows and columns of an image that a box covers."""
    x, y, width, height = box
    left, top = max(0, round(x * scale)), max(0, round(y * scale))
    right, bottom = round((x + width) * scale), round((y + height) * scale)
    return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))
