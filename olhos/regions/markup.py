"""What the markup says that a node is: its role, value, states and hints."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from olhos.regions.css import number
from olhos.regions.raw import SHOWN
from olhos.regions.tree import Node
from olhos.screen import CONTROL_ROLES, FIELD_ROLES

MAX_HINTS = 20
_LARGEST_ICON = 48


def _by_name(**roles: str) -> dict[str, str]:
    return {name: role for role, names in roles.items() for name in names.split()}


_TAG_ROLES = _by_name(
    heading="h1 h2 h3 h4 h5 h6 legend caption", link="a", button="button summary", textbox="textarea", select="select",
    option="option", label="label", image="img video svg embed object", canvas="canvas", progress="progress meter",
    table="table", row="tr", cell="td", columnheader="th", list="ul ol dl", item="li", form="form", dialog="dialog",
    navigation="nav", header="header", footer="footer", aside="aside", main="main", frame="iframe frame",
)  # fmt: skip
_ARIA_ROLES = _by_name(
    heading="heading", link="link", button="button", textbox="textbox searchbox spinbutton", select="combobox",
    option="option menuitem treeitem", checkbox="checkbox menuitemcheckbox", radio="radio menuitemradio",
    switch="switch", slider="slider", tab="tab", image="img image", progress="progressbar meter",
    table="table grid treegrid", row="row", cell="cell gridcell rowheader", columnheader="columnheader",
    list="list listbox tablist tree radiogroup", item="listitem", form="form search", dialog="dialog alertdialog",
    alert="alert status", menu="menu menubar", navigation="navigation", header="banner", footer="contentinfo",
    aside="complementary", main="main",
)  # fmt: skip
_INPUT_ROLES = _by_name(
    checkbox="checkbox", radio="radio", slider="range", button="submit button reset image file color"
)
_ARIA_STATES = {
    ("aria-checked", "true"): "checked", ("aria-checked", "mixed"): "mixed", ("aria-pressed", "true"): "selected",
    ("aria-selected", "true"): "selected", ("aria-disabled", "true"): "disabled", ("aria-readonly", "true"): "readonly",
    ("aria-required", "true"): "required", ("aria-invalid", "true"): "invalid", ("aria-busy", "true"): "busy",
    ("aria-expanded", "true"): "expanded", ("aria-expanded", "false"): "collapsed",
    ("aria-haspopup", "true"): "popup", ("aria-haspopup", "menu"): "popup",
    ("aria-sort", "ascending"): "ascending", ("aria-sort", "descending"): "descending",
}  # fmt: skip
# Most pages mark these states with a class alone: "active", "is-active", "tab--active".
_CLASS_STATES = _by_name(selected="active selected current", disabled="disabled", invalid="invalid error")
_HINTING = ("autocomplete", "class", "id", "type", "name", "role", "data-icon", "data-testid")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def role_of(node: Node) -> str | None:
    attributes = node.attributes
    role = _ARIA_ROLES.get(attributes.get("role", "").lower())
    if node.tag in ("tr", "td", "th") and role in CONTROL_ROLES:  # that it takes clicks makes it no less of its table
        role = None
    if node.tag == "input":
        own = _INPUT_ROLES.get(attributes.get("type", "").lower(), "select" if opens_a_list(node) else "textbox")
        return role if role == "switch" else own
    if opens_a_list(node):
        return "select"
    if attributes.get("contenteditable") in ("", "true", "plaintext-only"):
        return "textbox"
    if node.tag == "th" and node.parent and any(cell.tag == "td" for cell in node.parent.children):
        return "cell"
    role = _TAG_ROLES[node.tag] if node.tag in ("canvas", "select") else role or _TAG_ROLES.get(node.tag)
    if role == "image" and node.tag != "img" and is_icon_sized(node):
        return "icon"
    return role


def opens_a_list(node: Node) -> bool:
    """Whether its markup says that it is a select of the page's own making."""
    attributes = node.attributes
    return attributes.get("role", "").lower() == "combobox" or attributes.get("aria-haspopup") == "listbox"


def scripted_of(elements: Iterable[Node]) -> str:
    """Too short to confirm a guess at what they hold."""
    own = [
        pair for element in elements for pair in element.attributes.items() if pair[0].startswith(("data-", "style"))
    ]
    return f"{zlib.crc32(repr(own).encode(errors='replace')) & 0xFF:02x}" if own else ""


def glyph_of(icon: Node, text: str) -> str:
    drawn, pending = [text.strip()], [icon] if icon.tag == "svg" else []
    while pending:
        node = pending.pop()
        drawn += (node.attributes.get(name, "") for name in ("d", "points"))
        pending += node.children
    return f"{zlib.crc32(written.encode(errors='replace')) & 0xFFFF:04x}" if (written := "".join(drawn)) else ""


def is_icon_sized(node: Node) -> bool:
    return max(node.box.width, node.box.height) <= _LARGEST_ICON


def hints_of(node: Node) -> tuple[str, ...]:
    attributes = node.attributes
    names = [attributes.get(name, "") for name in _HINTING]
    names.append(node.tag if "-" in node.tag or node.tag in ("pre", "code", "article", "blockquote", "video") else "")
    names.append("popover" if "popover" in attributes else "")
    sources = [attributes.get("src", "")]
    if node.tag == "svg":
        sources += [
            c.attributes.get("href") or c.attributes.get("xlink:href", "") for c in node.children if c.tag == "use"
        ]
    if node.css and node.css.picture:
        sources.append(node.css["background-image"].partition("url(")[2].strip('")'))
    for source in sources:
        if source and not source.startswith(("data:", "blob:")):
            path, _, fragment = source.partition("#")
            names.append(fragment if node.tag == "svg" else path.partition("?")[0].rpartition("/")[2].partition(".")[0])
    return words_in(" ".join(names))


@lru_cache(maxsize=8192)
def words_in(names: str) -> tuple[str, ...]:
    # A name with a colon or a bracket is a utility for some other state or width: "hover:underline".
    plain = " ".join(name for name in names.split() if ":" not in name and "[" not in name)
    return tuple(dict.fromkeys(word.lower() for word in _WORD.findall(plain)))[:MAX_HINTS]


@lru_cache(maxsize=8192)
def _class_states(classes: str) -> frozenset[str]:
    names = [words_in(name) for name in classes.split()]
    return frozenset(_CLASS_STATES[w[-1]] for w in names if w and w[-1] in _CLASS_STATES and not {"no", "not"} & set(w))


def states_of(node: Node, role: str | None) -> set[str]:
    attributes = node.attributes
    states = {*node.facts, *_class_states(attributes.get("class", ""))}
    if role not in FIELD_ROLES:
        states.discard("invalid")
    states.update(_ARIA_STATES[pair] for pair in attributes.items() if pair in _ARIA_STATES)
    if node.tag == "input" and "checked" not in node.facts:  # the browser draws it by its own state, whatever ARIA says
        states.discard("checked")
    if attributes.get("aria-current", "false") != "false":
        states.add("selected")
    if node.tag in ("input", "textarea", "select", "button", "option"):
        states.update(name for name in ("disabled", "readonly", "required") if name in attributes)
        if node.in_disabled_fieldset:
            states.add("disabled")
    if role in CONTROL_ROLES and "disabled" not in states and _takes_no_click(node, role, states):
        states.add("inert")
    if role != "select" and _panel_belies(node, states):
        states.update(("expanded", "collapsed"))
    return states.union(_tag_states(node, role, "readonly" in states), _style_states(node, role))


def _takes_no_click(node: Node, role: str | None, states: set[str]) -> bool:
    if node.inert or "disabled" in node.attributes:
        return True
    return node.css is not None and (
        (role in ("button", "link", "textbox") and node.css["pointer-events"] == "none")
        or (node.css["cursor"] == "not-allowed" and "readonly" not in states)
    )


def _tag_states(node: Node, role: str | None, is_readonly: bool) -> Iterator[str]:
    if node.tag == "select":
        yield from _choice_states(node)
    if node.tag in ("input", "textarea") and role == "select" and not (is_readonly or node.vanished):
        yield "typed"
    if node.tag == "summary" and node.parent:
        yield "expanded" if "open" in node.parent.attributes else "collapsed"
    if node.tag == "textarea":
        yield "multiline"


def _style_states(node: Node, role: str | None) -> Iterator[str]:
    if role == "textbox" and _shows_bullets(node):
        yield "secret"
    if node.css and node.css["direction"] == "rtl" and node.css.paints:
        yield "mirrored"
    if node.css and node.css["animation-name"] != "none" and "infinite" in node.css["animation-iteration-count"]:
        yield "animated"


def _choice_states(select: Node) -> Iterator[str]:
    first, chosen = next((each for each in descendants(select) if each.tag == "option"), None), list(_chosen(select))
    if not any(map(_option_value, chosen)):
        yield "unchosen"
    elif first and chosen == [first] and not {"selected", "value"} & first.attributes.keys():
        yield "untouched"


def _panel_belies(opener: Node, states: set[str]) -> bool:
    """Whether what it says that it has opened is not drawn, or what it has closed is."""
    if states.isdisjoint(("expanded", "collapsed")):
        return False
    panels = opener.ids.get(opener.attributes.get("aria-controls", ""), [])
    if len(panels) != 1:
        beside = opener.parent.children if opener.parent and "expanded" in states else [opener]
        following = (each for each in beside[beside.index(opener) + 1 :] if each.tag != "#text")
        return any("hidden" in each.attributes for each in islice(following, 1))
    texts = (part for part in islice(descendants(panels[0]), 200) if part.lines and part.drawn)
    if "expanded" in states:
        return not panels[0].drawn
    return any((box := text.shown_box) and box.height > 4 for text in texts)


def value_of(node: Node, role: str | None) -> str | None:
    attributes = node.attributes
    if role == "progress":
        now = attributes.get("aria-valuenow", attributes.get("value"))
        top = number(attributes.get("aria-valuemax", attributes.get("max", "100" if "role" in attributes else "1")))
        least = number(attributes.get("aria-valuemin", attributes.get("min", "0")))
        return f"{100 * (number(now) - least) / (top - least):.4g}%" if now and top > least else None
    if role not in ("textbox", "select", "slider") or node.masked:
        return None
    if node.tag == "select":
        return ", ".join(map(_option_label, _chosen(node)))
    value = node.value if node.tag in ("input", "textarea") else attributes.get("aria-valuenow", source_text(node))
    if _shows_bullets(node) or "password" in attributes.get("autocomplete", "").lower():
        return "•" if value else ""
    return value


def shown_value(node: Node) -> str:
    return "" if node.masked else node.attributes.get(SHOWN, "")


def _chosen(select: Node) -> Iterator[Node]:
    return (option for option in descendants(select) if "selected" in option.facts)


def _option_label(option: Node) -> str:
    return option.attributes.get("label") or source_text(option)


def _option_value(option: Node) -> str:
    return (
        ""
        if {"hidden", "disabled"} & option.attributes.keys()
        else option.attributes.get("value", _option_label(option))
    )


def caption_of(node: Node, role: str | None) -> str:
    """The text that the browser paints on a control itself, and that the layout tree leaves out."""
    if node.masked:
        return ""
    if node.tag == "option":
        return _option_label(node)
    kind = node.attributes.get("type", "").lower()
    if node.tag == "input" and role == "button" and kind in ("submit", "reset", "button"):
        return node.value or ("" if kind == "button" else kind.title())
    return ""


def source_text(node: Node, without: Node | None = None) -> str:
    """With a space where a block begins, as the browser writes a name. `without` is a part to leave out."""
    without = without if without is not node and without and node.holds(without) else None
    texts = (
        " " if part.css and part.tag != "#text" and part.css["display"] != "inline" else part.source_text
        for part in descendants(node, skip=("select", "textarea", "style", "script"))
        if not (part.masked or (without and without.holds(part)))
    )
    return " ".join("".join(texts).split())


def _shows_bullets(node: Node) -> bool:
    hidden_by_style = node.css is not None and node.css["-webkit-text-security"] != "none"
    return hidden_by_style or node.attributes.get("type", "").lower() == "password"


def descendants(node: Node, skip: Sequence[str] = ()) -> Iterator[Node]:
    pending = node.children[::-1]
    while pending:
        yield (current := pending.pop())
        if current.tag not in skip:
            pending.extend(reversed(current.children))
