"""The node tree cut down to regions: wrappers that paint nothing and mean nothing are left out."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from olhos.regions import custom_controls, markup
from olhos.regions.css import Css
from olhos.regions.labels import Names
from olhos.regions.tree import Node
from olhos.regions.visibility import Covering, LegibleText, Visibility
from olhos.screen import CONTROL_ROLES, PICTURE_ROLES, TICK_ROLES, Box

_MOSTLY_COVERED = 0.9
_STANDING_ALONE = CONTROL_ROLES | PICTURE_ROLES | {"cell", "columnheader", "progress"}  # even when empty
_WORD = re.compile(r"\b(?![ivxlc]+\b)[^\W\d]{3,}", re.IGNORECASE)
_ICON_FONT = re.compile(r"icon|material symbols", re.IGNORECASE)  # these draw a word such as "home" as one glyph


@dataclass(slots=True, eq=False)
class Draft:
    node: Node
    role: str
    box: Box
    visible: bool
    cover: Covering = field(default_factory=Covering)
    text: str = ""
    runs: list[Node] = field(default_factory=list)  # the nodes that hold its text
    legible: LegibleText | None = None
    children: list[Draft] = field(default_factory=list)
    wrappers: list[Node] = field(default_factory=list)  # left out around it, innermost first
    input: Node | None = None  # of a drawn select: the input in it


def draft_tree(nodes: Sequence[Node], visibility: Visibility, names: Names) -> list[Draft]:
    drafter = _Drafter(visibility, names, custom_controls.drawn_selects(nodes))
    drafts: dict[Node, list[Draft]] = {}
    # Kept apart until they have a parent, so that what cannot be seen does not change the shape of what can.
    ghosts: dict[Node, list[Draft]] = {}
    for node in reversed(nodes):
        if node in drafter.framed:
            continue
        made = drafter.draft(node, _gathered(node, drafts))
        unseen = _gathered(node, ghosts) if ghosts else []
        if node.vanished:
            unseen = drafter.ghost(node, unseen)
        elif unseen and len(made) == 1 and made[0].node is node:
            made[0].children, unseen = [*made[0].children, *unseen], []
        if made:
            drafts[node] = made
        if unseen:
            ghosts[node] = unseen
    return [*drafts.get(nodes[0], ()), *ghosts.get(nodes[0], ())]


def _gathered(node: Node, drafts: dict[Node, list[Draft]]) -> list[Draft]:
    lists = [drafts.pop(child) for child in node.children if child in drafts]
    return lists[0] if len(lists) == 1 else [draft for one in lists for draft in one]


class _Drafter:
    def __init__(self, visibility: Visibility, names: Names, selects: dict[Node, Node]) -> None:
        self.visibility, self.names, self.selects, self.framed = visibility, names, selects, set(selects.values())

    def draft(self, node: Node, inside: list[Draft]) -> list[Draft]:
        """The regions that stand for a node, given those of its children."""
        if node.lines and not _is_a_bullet(node) and node.drawn and self._near_capture(node):
            inside = [*self._text(node), *inside]
        if node.tag == "#text":
            return inside
        if node.tag == "input" and (stand_in := self._tick(node)):
            return [stand_in]
        if node.css is None or not node.drawn or not (inside or self._near_capture(node)):
            return inside
        inside = _merge_text(inside, node)
        role = "select" if node in self.selects else _role_of(node, node.css, inside)
        only = inside[0] if len(inside) == 1 else None
        own_text = only if only and _is_own_text(only, node) else None
        if not (role or own_text or _makes_a_group(node.css, inside)):
            if only:
                only.wrappers.append(node)
            return inside
        draft = self._element(node, role or "group", inside)
        if draft is None:
            return inside
        draft.input = self.selects.get(node)
        if own_text:
            _absorb(draft, own_text, role)
        return [draft]

    def ghost(self, node: Node, inside: list[Draft]) -> list[Draft]:
        """The same for a node that is transparent or turned away. Only texts and what has a role are kept."""
        box = node.shown_box
        if box is None or node.masked:
            return inside
        if node.lines and node.tag != "::marker" and (written := "".join(text for _, text in node.lines)).strip():
            return [Draft(node, "text", box, False, text=written, runs=[node]), *inside]
        role, inside = markup.role_of(node), _merge_text(inside, node)
        if role is None or not (inside or role in CONTROL_ROLES or role in PICTURE_ROLES):
            return inside
        if len(inside) == 1 and inside[0].node.tag == "#text":
            return [Draft(node, role, box, False, text=inside[0].text, runs=inside[0].runs)]
        return [Draft(node, role, box, False, text=markup.caption_of(node, role), children=inside)]

    def _near_capture(self, node: Node) -> bool:
        return (
            node.box.bottom > -self.visibility.reach
            and node.box.y < self.visibility.area.height + self.visibility.reach
        )

    def _text(self, node: Node) -> list[Draft]:
        written = "".join(letters for _, letters in node.lines)
        if node.css is None or not written.strip():
            return []
        legible = self.visibility.read(node)
        visible = bool(legible.text.strip())
        if node.masked and not visible:
            return []
        glyph = all(unicodedata.category(char) == "Co" for char in written.strip())
        role = "icon" if glyph or _ICON_FONT.search(node.css["font-family"].partition(",")[0]) else "text"
        whole = Box.around(line for line, _ in node.lines)
        box = whole.intersection(node.clip.box) or whole
        return [Draft(node, role, box, visible, legible.cover, legible.text if visible else written, [node], legible)]

    def _element(self, node: Node, role: str, inside: list[Draft]) -> Draft | None:
        assert node.css is not None
        shown, box = [draft.box for draft in inside if draft.visible], node.shown_box
        stands_alone = role in _STANDING_ALONE
        if not (inside or stands_alone or node.css.paints):
            return None
        if box is None or min(box.width, box.height) < (2 if stands_alone else 1):
            return _without_a_box(node, role, inside, shown)
        if not shown and any(box.share_in(mask) > 0.5 for mask in self.visibility.masks.hiding(node)):
            return None
        cover = self.visibility.cover(node, [box]) if stands_alone or node.css.paints else Covering()
        # A link or a button that paints nothing is seen only through what it holds.
        own_paint = node.css.paints or (stands_alone and (node.tag == "input" or role not in ("link", "button", "tab")))
        visible = bool(shown) or (own_paint and self._paint_shows(node, role, box, cover))
        if not (visible or inside or (stands_alone and own_paint)):
            return None
        return Draft(node, role, box, visible, cover, markup.caption_of(node, role), children=inside)

    def _paint_shows(self, node: Node, role: str, box: Box, cover: Covering) -> bool:
        if cover.share >= _MOSTLY_COVERED or self.visibility.is_cut_away(node, box):
            return False
        return role != "icon" or self.visibility.ink(node, box.grown(1))[0] is not None

    def _tick(self, node: Node) -> Draft | None:
        """A hidden checkbox, radio or switch, in the shape that is painted for it."""
        role = markup.role_of(node)
        if role not in TICK_ROLES or not (shape := custom_controls.drawn_tick(node, self.names.labels.get(node))):
            return None
        box = shape.shown_box or shape.box
        cover = self.visibility.cover(shape.parent or shape, [box])
        node.css, node.box, node.clip = shape.css, shape.box, shape.clip
        node.layer, node.effects = shape.layer, shape.effects
        node.facts += tuple(fact for fact in shape.facts if fact == "beyond")
        return Draft(node, role, box, cover.share < _MOSTLY_COVERED, cover)


def _role_of(node: Node, css: Css, inside: list[Draft]) -> str | None:
    if (role := markup.role_of(node)) or node.tag == "body":
        return role or "group"
    if not inside and (css.picture or css["mask-image"] != "none"):
        return "icon" if markup.is_icon_sized(node) else "image"
    return None


def _makes_a_group(css: Css, inside: list[Draft]) -> bool:
    return css.paints or len(inside) > 1 or (bool(inside) and any(css.clipped_axes))


def _is_own_text(text: Draft, node: Node) -> bool:
    return text.node is node or (bool(text.runs) and text.node is text.runs[0] and text.node.parent is node)


def _absorb(draft: Draft, text: Draft, role: str | None) -> None:
    """Make one region of an element and its only text, unless the element shows without it or holds it as an icon."""
    assert draft.node.css is not None
    if (draft.visible and draft.node.css.paints and not text.visible) or (role and text.role != "text"):
        return
    draft.role = role or text.role
    draft.visible, draft.cover, draft.children = text.visible, text.cover, []
    draft.text, draft.runs, draft.legible = text.text, text.runs, text.legible
    if draft.box.area < text.box.area / 2:  # an inline wrapper, or text that hangs outside a flat one
        draft.box = Box.around([draft.box, text.box])


def _without_a_box(node: Node, role: str, inside: list[Draft], shown: list[Box]) -> Draft | None:
    """An element that is flat or clipped away shows only as far as its children do."""
    if not inside and not (role in _STANDING_ALONE and node.box.area > 4):
        return None
    return Draft(node, role, Box.around(shown) if shown else node.box, bool(shown), children=inside)


def _is_a_bullet(node: Node) -> bool:
    """A list's sign or number, and no word that a style sheet has put there."""
    return node.tag == "::marker" and not any(_WORD.search(letters) for _, letters in node.lines)


def _merge_text(drafts: list[Draft], parent: Node) -> list[Draft]:
    """Frameworks split one sentence over several text nodes; only a <br> really parts them."""
    if len(drafts) < 2:
        return drafts
    new_lines = {after for before, after in pairwise(parent.children) if before.tag == "br"}
    merged: list[Draft] = []
    for draft in drafts:
        last = merged[-1] if merged else None
        if (
            last
            and last.node.tag == draft.node.tag == "#text"
            and draft.node not in new_lines
            and (last.node.parent, last.visible, last.role) == (draft.node.parent, draft.visible, draft.role)
        ):
            last.text += draft.text if touches(last.runs[-1], draft.runs[0]) else " " + draft.text
            last.runs += draft.runs
            last.box = Box.around([last.box, draft.box])
        else:
            merged.append(draft)
    return merged


def touches(before: Node, after: Node) -> bool:
    """Whether one run of text goes straight on from another, as "$" and "40" do."""
    (left, ending), (right, start) = before.lines[-1], after.lines[0]
    same_line = left.y < right.centre[1] < left.bottom or right.y < left.centre[1] < right.bottom
    return same_line and abs(right.x - left.right) < 1 and not ending[-1:].isspace() and not start[:1].isspace()
