"""Drafts written out as regions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from olhos.regions import markup
from olhos.regions.clicks import Reach, reaches_of
from olhos.regions.css import number
from olhos.regions.drafts import Draft, draft_tree, touches
from olhos.regions.elements import ElementTable
from olhos.regions.labels import Names
from olhos.regions.raw import COMPLAINT, Snapshot
from olhos.regions.selects import drawn_value
from olhos.regions.tree import Clip, Node
from olhos.regions.visibility import Visibility
from olhos.screen import Box, Region, Style

_HALF_COVERED = 0.4
_BUBBLE = 300, 40  # its usual size


def _flatten(roots: list[Draft]) -> Iterator[tuple[Draft, Draft | None]]:
    pending: list[tuple[Draft, Draft | None]] = [(root, None) for root in reversed(roots)]
    while pending:
        draft, parent = pending.pop()
        yield draft, parent
        pending.extend((child, draft) for child in reversed(draft.children))


class RegionWriter:
    def __init__(self, nodes: Sequence[Node], visibility: Visibility, snapshot: Snapshot) -> None:
        self.visibility, self.names, self.loading_fonts = visibility, Names(nodes), snapshot.loading_fonts
        self.drafts = drafts = list(_flatten(draft_tree(nodes, visibility, self.names)))
        self.ids = {draft: number for number, (draft, _) in enumerate(drafts)}
        self.node_ids = {draft.node: number for draft, number in reversed(self.ids.items())}
        self.layers = {layer: rank for rank, layer in enumerate(sorted({draft.node.layer for draft in self.ids}))}
        # The ::backdrop of a modal <dialog> is in no snapshot, so the dialog stands for it.
        dialogs = (draft.node for draft in self.ids if draft.visible and draft.node.tag == "dialog")
        self.backdrop = max((node.z for node in dialogs if node.css and node.css["position"] == "fixed"), default=0)
        self.reaches = reaches_of([*self.ids], nodes, self.names.labels)
        self.elements = ElementTable(nodes, self.node_ids, visibility.area)
        self.causes: dict[Draft, str] = {}
        for draft, _ in reversed(drafts):
            if not draft.visible:
                self.causes[draft] = self._cause(draft)

    def id_of(self, node: Node | None) -> int | None:
        """The visible region that stands for a node, or for the nearest of its ancestors."""
        while node and (node not in self.node_ids or not self.drafts[self.node_ids[node]][0].visible):
            node = node.parent
        return self.node_ids[node] if node else None

    def _cause(self, draft: Draft) -> str:
        node = draft.runs[0] if draft.runs else draft.node
        if node.vanished:
            return node.vanished
        if draft.legible and draft.legible.inkless:
            assert node.css is not None
            families = {family.strip(" \"'").lower() for family in node.css["font-family"].split(",")}
            awaited = families & self.loading_fonts
            return "blurred" if node.effects.blurred else "font" if awaited else "inkless"
        if draft.cover.share > _HALF_COVERED:
            return "covered"
        if node.box.share_in(node.clip.box) < 1 - _HALF_COVERED:
            return "clipped" if _clipper(node.box, node.clip) else "outside"
        if draft.children:
            return self.causes.get(draft.children[0], "inkless")
        cut = node.effects.cuts or node.clip.shapes or node.box.share_in(node.clip.box) < 1
        return "covered" if draft.cover.share else "clipped" if cut else "inkless"

    def regions(self) -> tuple[tuple[Region, ...], tuple[Region, ...]]:
        visible: list[Region] = []
        hidden: list[Region] = []
        previous: Node | None = None
        for draft, parent in self.drafts:
            writes = bool(draft.runs) and draft.visible and draft.role != "icon"
            joined = writes and previous is not None and touches(previous, draft.runs[0])
            (visible if draft.visible else hidden).append(self._region(draft, parent, joined))
            previous = draft.runs[-1] if writes else previous
        return (*visible, *self._bubbles()), tuple(hidden)

    def _bubbles(self) -> Iterator[Region]:
        """The browser's own complaint, which it draws under a field."""
        for draft in (draft for draft in self.ids if draft.visible and COMPLAINT in draft.node.attributes):
            box = Box(draft.box.x, draft.box.bottom + 8, *_BUBBLE).intersection(self.visibility.area) or draft.box
            text = "" if draft.node.masked else " ".join(draft.node.attributes[COMPLAINT].split())
            style = Style(filled=True, shadow=True, font_size=14, position="absolute")
            yield Region(len(self.ids), None, "alert", box, text or "…", states=frozenset({"refused"}), style=style)
            return

    def _region(self, draft: Draft, parent: Draft | None, joined: bool) -> Region:
        node, text = draft.node, " ".join(draft.text.split())
        elements = [element for element in (node, *draft.wrappers) if element.tag != "#text"]
        marked = [draft.input, *elements] if draft.input else elements
        hints = [hint for element in marked[:3] for hint in markup.hints_of(element)]
        label = next(filter(None, (self.names.of(element, draft.role) for element in marked)), "")
        value, placeholder, is_composed = _value(draft, label)
        glyph = markup.glyph_of(node, text) if draft.role == "icon" else ""
        if draft.role == "icon" and text:
            hints, text = [*re.findall("[a-z]+", text.lower()), *hints], ""
        lines = tuple(line for run in draft.runs for line, letters in run.lines if letters.strip())
        whole = Box.around(lines) if lines and node.tag == "#text" else node.box
        cut, reach = draft.runs[0] if draft.runs else node, self.reaches.get(draft, Reach())
        clipper = _clipper(Box.around(lines) if lines else whole, cut.clip)
        return Region(
            id=self.ids[draft],
            parent=self.ids[parent] if parent else None,
            role=draft.role,
            box=draft.box,
            text=text,
            label=label,
            value=value,
            shown=markup.shown_value(node),
            placeholder=placeholder,
            states=frozenset(
                [*self._states(draft, marked), *["composed"] * is_composed, *["reached"] * reach.is_reached]
            ),
            style=self._style(draft, elements),
            tag=node.tag,
            hints=tuple(dict.fromkeys(hints))[: markup.MAX_HINTS],
            joined=joined,
            layout_box=whole if whole.area > draft.box.area + 0.5 else None,
            lines=lines if draft.role != "icon" else (),
            clipped_by=self.node_ids.get(clipper) if clipper else None,
            covered_by=tuple(self.node_ids[over] for over in draft.cover.nodes if over in self.node_ids),
            covered=draft.cover.share,
            layer=self.layers[node.layer],
            blocker=reach.blocker,
            cause=self.causes.get(draft, ""),
            glyph=glyph,
            scripted=markup.scripted_of(elements[:3]),
            element=self.elements.number_of(node),
        )

    def _states(self, draft: Draft, elements: list[Node]) -> Iterator[str]:
        for element in elements:
            yield from markup.states_of(element, draft.role)
        for run in draft.runs:
            yield from run.facts
        if draft.cover.dimmed or draft.node.z < self.backdrop:
            yield "dimmed"
        if draft.runs:
            yield from _text_states(draft.runs[0])

    def _style(self, draft: Draft, elements: list[Node]) -> Style:
        node, css = draft.node, draft.node.css
        font = draft.runs[0].css if draft.runs else css
        assert css is not None and font is not None
        colour, background = (draft.legible.colour, draft.legible.background) if draft.legible else (None, None)
        if draft.visible and not draft.legible:
            inked = draft.role == "icon" or draft.text or draft.role in ("textbox", "select")
            inner = draft.box.grown(-3) if draft.role != "icon" and min(draft.box[2:]) > 12 else draft.box
            colour, background = (
                self.visibility.ink(node, inner) if inked else (None, self.visibility.background(node, draft.box))
            )
            if draft.text and node.tag == "input" and colour and background:  # thin type is paler in the pixels
                colour = self.visibility.text_colour(node, background, draft.cover) or colour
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
        corner = css["border-radius"].partition(" ")[0]
        radius = number(corner)
        positions = (element.css["position"] for element in elements if element.css)
        return Style(
            color=colour,
            background=background,
            border=css.border,
            filled=css.filled,
            shadow=css["box-shadow"] != "none",
            picture=css.picture,
            opacity=round(node.opacity, 3),
            radius=radius * min(node.box[2:]) / 100 if "%" in corner else radius,
            font_size=size,
            font_weight=int(number(font["font-weight"])),
            font_family=font["font-family"].partition(",")[0].strip('"'),
            position=max(positions, key=("static", "relative", "sticky", "absolute", "fixed").index, default="static"),
            overflow=(css["overflow-x"], css["overflow-y"]),
            ellipsis=css["text-overflow"] == "ellipsis" or css["-webkit-line-clamp"] not in ("none", ""),
        )


def _value(draft: Draft, label: str) -> tuple[str | None, str, bool]:
    """Its value, its placeholder, and whether the value was put together from the texts that it draws."""
    node, field = draft.node, draft.input or draft.node
    value = None if node.vanished else markup.value_of(field, draft.role)
    placeholder = "" if node.masked else field.attributes.get("placeholder", "")
    if draft.role != "select" or node.tag in ("select", "input") or not draft.visible or value is None:
        return value, placeholder, False
    drawn, prompt = drawn_value(draft, label)
    typed = value if draft.input and field.drawn else ""
    return typed or drawn, prompt or placeholder, not typed


def _text_states(run: Node) -> Iterator[str]:
    if run.css and run.css["font-style"] != "normal":
        yield "italic"
    if run.css and run.css["cursor"] == "pointer":
        yield "pointer"
    for element in (run.parent, run.parent and run.parent.parent):
        if element and element.css:
            alignment = element.css["vertical-align"]
            yield from ["raised"] * (element.tag == "sup" or alignment == "super")
            yield from ["lowered"] * (element.tag == "sub" or alignment == "sub")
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
    if box.share_in(clip.box) > 0.9999:
        return None
    while clip.outer is not None:
        reachable = box.intersection(clip.outer.box)
        if reachable and reachable.share_in(clip.box.grown(0.5)) < 0.9999:
            return clip.owner
        clip = clip.outer
    return None
