"""Blind spots: the places where a page holds more than the capture shows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from olhos.regions import markup
from olhos.regions.covers import PICTURES
from olhos.regions.css import Css
from olhos.regions.raw import RawCapture
from olhos.regions.tree import FAR, Clip, Node
from olhos.regions.visibility import Visibility
from olhos.screen import BlindSpot, Box, Region

_IdOf = Callable[[Node], int | None]  # the region that stands for a node

_SIDES = ("left", "above", "right", "below")
_THINGS = PICTURES | {"svg", "input", "select", "textarea", "button", "progress", "meter"}
_FULL_PAGE = "capture it with --full-page (full_page=True), or say inside(window())"
_CUT_LETTER = 3  # of a line's end, that can be out of sight with all of it still read
_ROW = 60  # content that ends this near an edge may have been made only as far as the edge
_LEAST_SPACER = 100
_WIDEST_COLUMN = 150  # of the room after its text
_MOSTLY_COVERED = 0.9
# page.js tells the main scroller by the same measures.
_MAIN_HEIGHT, _MAIN_AREA = 0.5, 0.4


@dataclass(slots=True)
class _Extent:
    """The left, top, right and bottom of all that was added."""

    edges: list[float] = field(default_factory=lambda: [FAR, FAR, -FAR, -FAR])

    def add(self, left: float, top: float, right: float, bottom: float) -> None:
        edges = self.edges
        edges[:] = min(edges[0], left), min(edges[1], top), max(edges[2], right), max(edges[3], bottom)

    def beyond(self, box: Box) -> tuple[float, ...]:
        left, top, right, bottom = self.edges
        return box.x - left, box.y - top, right - box.right, bottom - box.bottom


@dataclass(slots=True)
class _Content:
    """What lies in a clip, seen or not."""

    real: _Extent = field(default_factory=_Extent)  # the points that must show for texts and things to be made out
    flow: _Extent = field(default_factory=_Extent)  # the boxes in its normal flow, to which it surely can be scrolled

    def add(self, node: Node, css: Css, in_flow: bool) -> None:
        x, y, width, height = node.box
        if node.lines:
            for (x, y, width, height), letters in node.lines if node.drawn and node.tag != "::marker" else ():
                if not letters.isspace():
                    inset = min(_CUT_LETTER, width / 2)
                    self.real.add(x + inset, y + 0.45 * height, x + width - inset, y + 0.55 * height)
        elif node.tag != "#text":
            if in_flow:
                self.flow.add(x, y, x + width, y + height)
            if (node.tag in _THINGS or css.picture or _is_skipped(node)) and min(width, height) > 1 and node.drawn:
                self.real.add(*node.box.centre, *node.box.centre)


def find_blind_spots(
    nodes: Sequence[Node],
    visibility: Visibility,
    raw: RawCapture,
    regions: Sequence[Region],
    hidden: Sequence[Region],
    id_of: _IdOf,
) -> Iterator[BlindSpot]:
    contents = contents_of(nodes)
    window, page = nodes[0].clip, contents.get(nodes[0].clip, _Content())
    sides = _sides_beyond(page, window.own, (True, True))
    if raw.within:
        yield BlindSpot("window", visibility.area, None, True, f"only {raw.within} was captured", sides)
    elif (sides := sides or _under_a_bar(nodes, page, hidden)) and not raw.full_page:
        note = f"the page goes on {_listed(sides)} the window: {_FULL_PAGE}"
        yield BlindSpot("window", visibility.area, None, False, note, sides, laid_out=_is_laid_out(page, window.own))
    scrollers = [*_scrollers(contents, visibility)]
    page_scrolls = page.real.beyond(window.own)[3] > window.own.height / 2
    main = None if raw.within or raw.full_page or page_scrolls else _main(scrollers, visibility.area)
    for clip, sides in scrollers:
        assert clip.owner is not None
        cure = _cure(clip.owner, sides, raw, clip is main)
        if _is_virtual(contents[clip]):  # no capture holds more of it than the rows that have been made
            cure = "scroll it and capture again"
        note = f"{_name(clip.owner)} scrolls on {_listed(sides)} what shows: {cure}"
        # A list in a panel often fetches more at its end, so only the window's stand-in and what slides sideways count.
        is_sideways = not {"above", "below"} & set(sides) and not raw.within
        laid_out = (clip is main or is_sideways) and _is_laid_out(contents[clip], clip.own)
        yield BlindSpot("scroller", clip.box, id_of(clip.owner), False, note, sides, laid_out)
    if gone := _left_blank([box.moved(-raw.area.x, -raw.area.y) for box in raw.passed], regions, visibility):
        note = "a part of the page shows only while it is in the window: scroll to it, and capture the window"
        yield BlindSpot("scroller", gone, None, False, note)
    yield from _frame_spots(nodes, visibility, id_of)
    if awaited := [region.box for region in hidden if region.cause == "font"]:
        note = "a text is not drawn, as its font has not arrived: mend the font's address, or raise --load-timeout"
        yield BlindSpot("font", Box.around(awaited), None, False, note)
    for box, owner in zip(visibility.masks.boxes, visibility.masks.owners, strict=True):
        yield BlindSpot("mask", box, id_of(owner) if owner else None, True, f"the area {box} is masked")


def _frame_spots(nodes: Sequence[Node], visibility: Visibility, id_of: _IdOf) -> Iterator[BlindSpot]:
    for node in nodes:
        if node.tag in ("iframe", "frame", "embed", "object") and (unread := _unread(node)):
            box = _in_view(node, node.shown_box, visibility)
            if box and not (node.tag in ("embed", "object") and markup.is_icon_sized(node)):
                yield BlindSpot("frame", box, id_of(node), False, f"a frame {unread}: check its own address instead")


def fixed_bars(nodes: Sequence[Node]) -> list[Node]:
    """Those along the top or the bottom of the window, under which the page scrolls."""
    window = nodes[0].clip.own
    return [
        node
        for node in nodes
        if node.css and node.tag != "#text" and node.css["position"] in ("fixed", "sticky") and node.drawn
        if node.box.width > window.width / 2 and 0 < node.box.height < 0.4 * window.height
        if min(abs(node.box.y - window.y), abs(node.box.bottom - window.bottom)) < 2
    ]


def _under_a_bar(nodes: Sequence[Node], page: _Content, hidden: Sequence[Region]) -> tuple[str, ...]:
    covered = [region.box for region in hidden if region.cause == "covered" and region.text]
    window = nodes[0].clip.own
    if not covered or page.flow.beyond(window)[3] < 1:
        return ()
    bars = [bar.box for bar in fixed_bars(nodes) if bar.box.y > window.centre[1]]
    return ("below",) * any(bar.intersection(box) for bar in bars for box in covered)


def virtual_lists(nodes: Sequence[Node]) -> set[Node]:
    """The scrollers that keep room for rows which they have not made."""
    scrollers = ((clip, content) for clip, content in contents_of(nodes).items() if clip.owner and clip.owner.css)
    return {
        clip.owner
        for clip, content in scrollers
        if clip.owner and _sides_beyond(content, clip.own, scroll_axes(clip)) and not _is_laid_out(content, clip.own)
    }


def unmade_spots(nodes: Sequence[Node], virtual: set[Node], id_of: _IdOf) -> Iterator[BlindSpot]:
    """Those of a page whose scrollers have been opened: what is not in the document until it is scrolled to."""
    for node in nodes:
        is_beyond = "beyond" in node.facts and node.drawn and node.tag != "#text" and min(node.box[2:]) > 2
        if is_beyond and ((node.tag in ("iframe", "frame") and _unread(node)) or _is_skipped(node)):
            yield BlindSpot("frame", node.box, id_of(node), False, f"a part is not made yet: {_FULL_PAGE}")
        elif is_beyond and node.tag == "canvas":
            yield BlindSpot("canvas", node.box, id_of(node), False, f"a canvas is out of sight: {_FULL_PAGE}")
        elif is_beyond and node in virtual:
            yield BlindSpot("scroller", node.box, id_of(node), False, "a list makes its rows as it scrolls")


def _is_skipped(node: Node) -> bool:
    """The browser lays out nothing in it while it is far from the window."""
    is_lazy = node.css is not None and node.css["content-visibility"] == "auto"
    return is_lazy and bool(node.children) and not any(child.css for child in node.children)


def _is_laid_out(content: _Content, window: Box) -> bool:
    """Whether no room is kept empty for rows or columns that are yet to be made."""
    limits = (max(_WIDEST_COLUMN, window.width / 4), max(_LEAST_SPACER, window.height / 2)) * 2
    ends = zip(content.real.beyond(window), content.flow.beyond(window), limits, strict=True)
    return all(flow - max(real, 0) < limit for real, flow, limit in ends)


def contents_of(nodes: Sequence[Node]) -> dict[Clip, _Content]:
    contents: dict[Clip, _Content] = {}
    placed: set[Node] = set()  # out of the flow of the clip that they are in
    for node in nodes:
        css, clip, parent = node.css, node.clip, node.parent
        if clip not in contents:
            contents[clip] = _Content()
        if (css and node.tag != "#text" and css["position"] in ("absolute", "fixed")) or (
            parent in placed and parent is not clip.owner and not node.window
        ):
            placed.add(node)
        if css is None or (node in placed and node.box.right < min(0, clip.own.x)):  # put away for screen readers
            continue
        contents[clip].add(node, css, in_flow=node not in placed)
    for clip in reversed([*contents]):  # the inner ones come later
        if clip.outer in contents and contents[clip].real.edges[0] < FAR:
            assert clip.outer is not None
            left, top, right, bottom = contents[clip].real.edges
            own = clip.own
            edges = max(left, own.x), max(top, own.y), min(right, own.right), min(bottom, own.bottom)
            if edges[0] <= edges[2] and edges[1] <= edges[3] and own.area:
                contents[clip.outer].real.add(*edges)
    return contents


def _sides_beyond(content: _Content, window: Box, scrolls: tuple[bool, bool]) -> tuple[str, ...]:
    sides = []
    for index, (real, flow) in enumerate(zip(content.real.beyond(window), content.flow.beyond(window), strict=True)):
        # Nothing can be scrolled to before the start, which is where pages put what they hide.
        reached = real > 0 and (index >= 2 or flow > 1)
        # A virtual list makes rows as far as the edge, and keeps the room of the others empty.
        spaced = real > -_ROW and flow > max(_LEAST_SPACER, window[2 + index % 2] / 2) and index % 2 == 1
        if scrolls[index % 2] and (reached or spaced):
            sides.append(_SIDES[index])
    return tuple(sorted(sides, key=("above", "below", "left", "right").index))


def _is_virtual(content: _Content) -> bool:
    """Whether most of its length is kept empty."""
    real, flow = (edges[3] - edges[1] for edges in (content.real.edges, content.flow.edges))
    return real > 0 and flow - real > max(real, _LEAST_SPACER)


def _scrollers(contents: dict[Clip, _Content], visibility: Visibility) -> Iterator[tuple[Clip, tuple[str, ...]]]:
    for clip, content in contents.items():
        owner = clip.owner
        if owner is None or owner.css is None or not any(scrolls := scroll_axes(clip)):
            continue
        if markup.role_of(owner) in ("textbox", "select") and not owner.document:  # its whole value is known
            continue
        if (sides := _sides_beyond(content, clip.own, scrolls)) and _in_view(owner, clip.box, visibility):
            yield clip, sides


def scroll_axes(clip: Clip) -> tuple[bool, bool]:
    owner = clip.owner
    assert owner is not None and owner.css is not None
    if not (document := owner.document):
        across, down = (owner.css[f"overflow-{axis}"] in ("auto", "scroll") for axis in "xy")
        return across, down or _cuts_a_list(owner, clip.own)
    if clip is not document.window or owner.attributes.get("scrolling", "").lower() == "no":
        return False, False
    roots = [node for html in document.children for node in (html, *html.children) if node.tag in ("html", "body")]
    css = next((root.css for root in roots if root.css and any(root.css.clipped_axes)), None)
    across, down = (css is None or css[f"overflow-{axis}"] not in ("hidden", "clip") for axis in "xy")
    return across, down


def _cuts_a_list(owner: Node, window: Box) -> bool:
    """As a box does that a script scrolls, with a scrollbar of the page's own drawing."""
    lists = (part for part in islice(markup.descendants(owner), 12) if markup.role_of(part) in ("table", "list"))
    return window.height > _ROW and any(
        part.box.y < window.bottom - _ROW < part.box.bottom - 2 * _ROW for part in lists
    )


def _in_view(node: Node, box: Box | None, visibility: Visibility) -> Box | None:
    """The box, if a person can see some of the node in it."""
    if box is None or min(box.width, box.height) <= 2 or not node.drawn or visibility.is_cut_away(node, box):
        return None
    masked = sum(box.share_in(mask) for mask in visibility.masks.hiding(node))
    return box if max(masked, visibility.cover(node, [box]).share) < _MOSTLY_COVERED else None


def _main(scrollers: Sequence[tuple[Clip, tuple[str, ...]]], window: Box) -> Clip | None:
    upright = (clip for clip, sides in scrollers if {"above", "below"} & set(sides))
    clip = max(upright, key=lambda clip: clip.box.area, default=None)
    large = clip and clip.box.height >= _MAIN_HEIGHT * window.height and clip.box.area >= _MAIN_AREA * window.area
    return clip if large else None


def _unread(frame: Node) -> str:
    document = frame.document
    return "could not be read" if document is None else "came only in part" if document.cut_short else ""


def _left_blank(passed: Sequence[Box], regions: Sequence[Region], visibility: Visibility) -> Box | None:
    """The stretch where text came and went, and nothing has taken its place."""
    if not passed:
        return None
    filled = [r.box for r in regions if r.text or r.role in ("image", "canvas", "frame", "textbox")]
    x, y, width, height = np.array([*filled, *visibility.masks.boxes]).reshape(-1, 4).T
    blank = [
        part
        for box in passed
        if (part := box.intersection(visibility.area))
        and not ((x < box.right) & (x + width > box.x) & (y < box.bottom) & (y + height > box.y)).any()
    ]
    # One line alone is a note such as "Loading more".
    return Box.around(blank) if len({round(box.y) for box in blank}) > 1 else None


def _listed(sides: Sequence[str]) -> str:
    return " and ".join(side if side in ("above", "below") else f"to the {side} of" for side in sides)


def _name(scroller: Node) -> str:
    names = {"list": "a list", "table": "a table", "frame": "a frame", "dialog": "a dialog", "menu": "a menu"}
    names |= {"main": "the main part", "navigation": "the navigation", "aside": "a sidebar"}
    inside = [child for child in scroller.children if child.css and child.tag != "#text"]
    roles = (markup.role_of(node) for node in (scroller, *(inside if len(inside) == 1 else ())))
    return next((names[role] for role in roles if role in names), "a panel")


def _cure(scroller: Node, sides: Sequence[str], raw: RawCapture, main: bool) -> str:
    if not {"above", "below"} & set(sides):
        return "widen --viewport, or scroll it and capture again"
    if not scroller.key or scroller.document or (raw.full_page and raw.within):
        return "scroll it and capture again"
    if main:
        return _FULL_PAGE
    name = scroller.attributes.get("id", "")
    selector = f"'#{name}'" if re.fullmatch(r"[A-Za-z][\w-]{0,40}", name, re.ASCII) else "and its selector"
    return f"scroll it, or capture it alone with --full-page --within {selector}"
