"""The node tree cut down to regions: wrappers that paint nothing and mean nothing are left out."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from olhos.capture.regions import meaning
from olhos.capture.regions.css import number
from olhos.capture.regions.nodes import Clip, Node
from olhos.capture.regions.sight import Cover, Reading, Sight
from olhos.screen import CONTROL_ROLES, PICTURE_ROLES, Box, Region, Style

_NEARBY = 400  # what lies this close above or below the capture is kept as hidden: it was pushed out, not removed
_MOSTLY_COVERED = 0.9
_SMALLEST_TICK_BOX = 8
_ICON_FONT = re.compile(r"icon|material symbols", re.IGNORECASE)  # these draw a word such as "home" as one glyph


@dataclass(slots=True, eq=False)
class _Draft:
    node: Node
    role: str
    box: Box
    visible: bool
    cover: Cover = field(default_factory=Cover)
    text: str = ""
    runs: list[Node] = field(default_factory=list)  # the nodes that hold its text
    reading: Reading | None = None
    children: list[_Draft] = field(default_factory=list)
    wrappers: list[Node] = field(default_factory=list)  # left out around it, innermost first


def outline(nodes: Sequence[Node], sight: Sight) -> tuple[tuple[Region, ...], tuple[Region, ...]]:
    names = meaning.Names(nodes)
    drafter = _Drafter(sight, names)
    drafts: dict[Node, list[_Draft]] = {}
    for node in reversed(nodes):
        inside = [draft for child in node.children for draft in drafts.pop(child, ())]
        if made := drafter.draft(node, inside):
            drafts[node] = made
    return _Writer(sight, names, list(_flatten(drafts.get(nodes[0], [])))).regions()


class _Drafter:
    def __init__(self, sight: Sight, names: meaning.Names) -> None:
        self.sight, self.names = sight, names

    def draft(self, node: Node, inside: list[_Draft]) -> list[_Draft]:
        """The regions that stand for a node, given those of its children."""
        if node.lines and node.tag != "::marker" and node.drawn and self._near_capture(node):
            inside = [*self._text(node), *inside]
        if node.tag == "#text":
            return inside
        if node.tag == "input" and (stand_in := self._restyled_tick_box(node)):
            return [stand_in]
        if node.css is None or not node.drawn or not (inside or self._near_capture(node)):
            return inside
        role, inside = meaning.role_of(node), _merge_text(inside, node)
        if role is None and node.tag == "body":
            role = "group"
        if role is None and not inside and (node.css.picture or node.css["mask-image"] != "none"):
            role = "icon" if meaning.is_icon_sized(node) else "image"
        only = inside[0] if len(inside) == 1 else None
        clips = any(node.css.clipped_axes)
        absorbs = only is not None and only.runs != [] and only.runs[0].parent is node and only.node is only.runs[0]
        absorbs |= only is not None and only.node is node
        if role is None and not node.css.paints and not absorbs and len(inside) < 2 and not (clips and inside):
            if only:
                only.wrappers.append(node)
            return inside
        draft = self._element(node, role or "group", inside)
        if draft is None:
            return inside
        shows_itself = draft.visible and node.css.paints
        if only and absorbs and (only.visible or not shows_itself) and (only.role == "text" or role is None):
            draft.role = role or only.role
            draft.visible, draft.cover, draft.children = only.visible, only.cover, []
            draft.text, draft.runs, draft.reading = only.text, only.runs, only.reading
            if draft.box.area < only.box.area / 2:  # an inline wrapper, or text that hangs outside a flat one
                draft.box = Box.around([draft.box, only.box])
        return [draft]

    def _near_capture(self, node: Node) -> bool:
        return node.box.bottom > -_NEARBY and node.box.y < self.sight.area.height + _NEARBY

    def _text(self, node: Node) -> list[_Draft]:
        written = "".join(letters for _, letters in node.lines)
        if node.css is None or not written.strip():
            return []
        reading = self.sight.read(node)
        visible = bool(reading.text.strip())
        if node.masked and not visible:
            return []
        glyph = all(unicodedata.category(char) == "Co" for char in written.strip())
        role = "icon" if glyph or _ICON_FONT.search(node.css["font-family"].partition(",")[0]) else "text"
        whole = Box.around(line for line, _ in node.lines)
        box = whole.intersection(node.clip.box) or whole
        return [_Draft(node, role, box, visible, reading.cover, reading.text if visible else written, [node], reading)]

    def _element(self, node: Node, role: str, inside: list[_Draft]) -> _Draft | None:
        assert node.css is not None
        shown = [draft.box for draft in inside if draft.visible]
        box = node.shown_box
        stands_alone = role in CONTROL_ROLES or role in PICTURE_ROLES or role in ("cell", "columnheader", "progress")
        if not (inside or stands_alone or node.css.paints):
            return None
        if box is None or min(box.width, box.height) < (2 if stands_alone else 1):
            if not inside and not (stands_alone and node.box.area > 4):
                return None
            return _Draft(node, role, Box.around(shown) if shown else node.box, bool(shown), children=inside)
        if not shown and any(box.share_in(mask) > 0.5 for mask in self.sight.masks):
            return None
        cover = self.sight.cover(node, [box]) if stands_alone or node.css.paints else Cover()
        # A link or a button that paints nothing is seen only through what it holds.
        own_paint = node.css.paints or (stands_alone and (node.tag == "input" or role not in ("link", "button", "tab")))
        visible = bool(shown) or (own_paint and cover.share < _MOSTLY_COVERED)
        if visible and not shown and role == "icon":
            visible = self.sight.ink(box.grown(1))[0] is not None
        if not visible and not inside and not (stands_alone and own_paint):
            return None
        return _Draft(node, role, box, visible, cover, meaning.caption_of(node, role), children=inside)

    def _restyled_tick_box(self, node: Node) -> _Draft | None:
        """Pages hide the real checkbox and paint their own; that one stands for it."""
        role = meaning.role_of(node)
        if role not in ("checkbox", "radio", "switch"):
            return None
        if node.drawn and (own := node.shown_box) and min(own.width, own.height) >= _SMALLEST_TICK_BOX:
            return None
        label = self.names.labels.get(node)
        beside = node.parent.children if node.parent and node.css else []
        following = [other for other in beside[beside.index(node) + 1 :][:2] if other.css] if beside else []
        shapes: list[Node] = [*label.children, label, *following] if label else following
        shapes += [node.parent] if node.parent and node.parent is not label else []
        shapes += [child for other in following for child in other.children if child.tag.startswith("::")]
        for shape in shapes:
            box = shape.shown_box if shape.drawn and shape.tag != "#text" else None
            if box is None or shape.css is None or min(box.width, box.height) < _SMALLEST_TICK_BOX:
                continue
            small = box.width <= 64 and box.height <= 40
            if ((shape.css.paints or shape.css.picture) and (small or shape is label)) or (
                small and shape.tag == "svg"
            ):
                cover = self.sight.cover(shape.parent or shape, [box])
                node.css, node.box, node.clip = shape.css, shape.box, shape.clip
                node.layer, node.opacity = shape.layer, shape.opacity
                return _Draft(node, role, box, cover.share < _MOSTLY_COVERED, cover)
        return None


def _merge_text(drafts: list[_Draft], parent: Node) -> list[_Draft]:
    """Frameworks split one sentence over several text nodes; only a <br> really parts them."""
    if len(drafts) < 2:
        return drafts
    new_lines = {after for before, after in pairwise(parent.children) if before.tag == "br"}
    merged: list[_Draft] = []
    for draft in drafts:
        last = merged[-1] if merged else None
        if (
            last
            and last.node.tag == draft.node.tag == "#text"
            and draft.node not in new_lines
            and (last.node.parent, last.visible, last.role) == (draft.node.parent, draft.visible, draft.role)
        ):
            last.text += draft.text if _touches(last.runs[-1], draft.runs[0]) else " " + draft.text
            last.runs += draft.runs
            last.box = Box.around([last.box, draft.box])
        else:
            merged.append(draft)
    return merged


def _touches(before: Node, after: Node) -> bool:
    """Whether one run of text goes straight on from another, as "$" and "40" do."""
    (left, ending), (right, start) = before.lines[-1], after.lines[0]
    same_line = left.y < right.centre[1] < left.bottom or right.y < left.centre[1] < right.bottom
    return same_line and abs(right.x - left.right) < 1 and not ending[-1:].isspace() and not start[:1].isspace()


def _flatten(roots: list[_Draft]) -> Iterator[tuple[_Draft, _Draft | None]]:
    pending: list[tuple[_Draft, _Draft | None]] = [(root, None) for root in reversed(roots)]
    while pending:
        draft, parent = pending.pop()
        yield draft, parent
        pending.extend((child, draft) for child in reversed(draft.children))


class _Writer:
    def __init__(self, sight: Sight, names: meaning.Names, drafts: list[tuple[_Draft, _Draft | None]]) -> None:
        self.sight, self.names, self.drafts = sight, names, drafts
        self.ids = {draft: number for number, (draft, _) in enumerate(drafts)}
        self.node_ids = {draft.node: number for draft, number in reversed(self.ids.items())}
        self.layers = {layer: rank for rank, layer in enumerate(sorted({draft.node.layer for draft in self.ids}))}
        # The ::backdrop of a modal <dialog> is in no snapshot, so the dialog stands for it.
        dialogs = (draft.node for draft in self.ids if draft.visible and draft.node.tag == "dialog")
        self.backdrop = max(
            (node.layer for node in dialogs if node.css and node.css["position"] == "fixed"), default=()
        )

    def regions(self) -> tuple[tuple[Region, ...], tuple[Region, ...]]:
        visible: list[Region] = []
        hidden: list[Region] = []
        previous: Node | None = None
        for draft, parent in self.drafts:
            writes = bool(draft.runs) and draft.visible and draft.role != "icon"
            joined = writes and previous is not None and _touches(previous, draft.runs[0])
            (visible if draft.visible else hidden).append(self._region(draft, parent, joined))
            previous = draft.runs[-1] if writes else previous
        return tuple(visible), tuple(hidden)

    def _region(self, draft: _Draft, parent: _Draft | None, joined: bool) -> Region:
        node, text = draft.node, " ".join(draft.text.split())
        elements = [element for element in (node, *draft.wrappers) if element.tag != "#text"]
        hints = [hint for element in elements[:3] for hint in meaning.hints_of(element)]
        states = {state for element in elements for state in meaning.states_of(element, draft.role)}
        if draft.role == "icon" and text:
            hints, text = [*re.findall("[a-z]+", text.lower()), *hints], ""
        if draft.cover.dimmed or node.layer < self.backdrop:
            states.add("dimmed")
        if draft.runs:
            states.update(_text_states(draft.runs[0]))
        lines = tuple(line for run in draft.runs for line, letters in run.lines if letters.strip())
        whole = Box.around(lines) if lines and node.tag == "#text" else node.box
        cut = draft.runs[0] if draft.runs else node
        clipper = _clipper(Box.around(lines) if lines else whole, cut.clip)
        return Region(
            id=self.ids[draft],
            parent=self.ids[parent] if parent else None,
            role=draft.role,
            box=draft.box,
            text=text,
            label=next(filter(None, (self.names.of(element, draft.role) for element in elements)), ""),
            value=meaning.value_of(node, draft.role),
            placeholder="" if node.masked else node.attributes.get("placeholder", ""),
            states=frozenset(states),
            style=self._style(draft, elements),
            tag=node.tag,
            hints=tuple(dict.fromkeys(hints))[: meaning.MAX_HINTS],
            joined=joined,
            layout_box=whole if whole.area > draft.box.area + 0.5 else None,
            lines=lines if draft.role != "icon" else (),
            clipped_by=self.node_ids.get(clipper) if clipper else None,
            covered_by=tuple(self.node_ids[over] for over in draft.cover.nodes if over in self.node_ids),
            covered=draft.cover.share,
            layer=self.layers[node.layer],
        )

    def _style(self, draft: _Draft, elements: list[Node]) -> Style:
        node, css = draft.node, draft.node.css
        font = draft.runs[0].css if draft.runs else css
        assert css is not None and font is not None
        colour, background = (draft.reading.colour, draft.reading.background) if draft.reading else (None, None)
        if draft.visible and not draft.reading:
            inked = draft.role == "icon" or draft.text or draft.role in ("textbox", "select")
            inner = draft.box.grown(-3) if draft.role != "icon" and min(draft.box[2:]) > 12 else draft.box
            colour, background = self.sight.ink(inner) if inked else (None, self.sight.background(draft.box))
        size = number(font["font-size"])
        if node.tag == "#text":  # its style is its parent's, whose box it does not have
            return Style(
                colour,
                background,
                opacity=node.opacity,
                font_size=size,
                font_weight=int(number(font["font-weight"])),
                font_family=font["font-family"].partition(",")[0].strip('"'),
            )
        radius = number(css["border-top-left-radius"])
        positions = (element.css["position"] for element in elements if element.css)
        return Style(
            color=colour,
            background=background,
            border=css.border,
            filled=css.filled,
            shadow=css["box-shadow"] != "none",
            picture=css.picture,
            opacity=round(node.opacity, 3),
            radius=radius * min(node.box[2:]) / 100 if "%" in css["border-top-left-radius"] else radius,
            font_size=size,
            font_weight=int(number(font["font-weight"])),
            font_family=font["font-family"].partition(",")[0].strip('"'),
            position=max(positions, key=("static", "relative", "sticky", "absolute", "fixed").index, default="static"),
            overflow=(css["overflow-x"], css["overflow-y"]),
            ellipsis=css["text-overflow"] == "ellipsis" or css["-webkit-line-clamp"] not in ("none", ""),
        )


def _text_states(run: Node) -> Iterator[str]:
    if run.css and run.css["font-style"] != "normal":
        yield "italic"
    above: Node | None = run
    for _ in range(4):  # a decoration is drawn through descendants without being inherited
        if above is None:
            return
        decoration = above.css["text-decoration-line"] if above.css else ""
        yield from (
            state for word, state in (("line-through", "struck"), ("underline", "underlined")) if word in decoration
        )
        above = above.parent


def _clipper(box: Box, clip: Clip) -> Node | None:
    """The innermost ancestor whose own window cuts the box."""
    while clip.outer is not None:
        reachable = box.intersection(clip.outer.box)
        if reachable and reachable.share_in(clip.box.grown(0.5)) < 0.9999:
            return clip.owner
        clip = clip.outer
    return None
