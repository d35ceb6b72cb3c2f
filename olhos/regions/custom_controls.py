"""Controls that a page draws itself, over or beside an input that is bare or cannot be seen. The two are one thing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from olhos.regions import markup
from olhos.regions.tree import Node

_SMALLEST = 8  # px of an input that can be seen
_LARGEST_TICK = 64, 40
_TALLEST_SELECT = 160
_FARTHEST = 6  # ancestors between an input and the box around it
_MOST_PARTS = 150


def drawn_selects(nodes: Sequence[Node]) -> dict[Node, Node]:
    """The element that is drawn as a select, and the input in it that has its name, state and typed text."""
    found: dict[Node, Node] = {}
    for node in nodes:
        if node.tag not in ("input", "select") or node.css is None:
            continue
        if node.css["visibility"] != "visible" and not markup.opens_a_list(node):
            continue
        around = next((above for above in ancestors(node) if markup.opens_a_list(above)), None)
        if node.tag == "select":  # laid transparent over what draws its value
            frame = _frame(node) if not node.drawn and min(node.box[2:]) >= _SMALLEST and not around else None
        elif markup.opens_a_list(node):
            frame = around or _frame(node)
        else:
            frame = around if markup.role_of(node) == "textbox" and _shows(node) else None
        if frame:
            found.setdefault(frame, node)
    return found


def _frame(field: Node) -> Node | None:
    """The box around a field and nothing else. A field with a box of its own needs none."""
    if field.css and field.css.border and _shows(field):
        return None
    plain = None
    for above in ancestors(field):
        parts = list(islice(markup.descendants(above), _MOST_PARTS + 1))
        if len(parts) > _MOST_PARTS or above.box.height > _TALLEST_SELECT or any(_is_other(p, field) for p in parts):
            break
        if above.drawn and min(above.box[2:]) >= _SMALLEST:
            if _is_boxed(above):
                return above
            plain = plain or (above if not _shows(field) and any(part.lines and part.drawn for part in parts) else None)
    return plain


def _is_other(part: Node, field: Node) -> bool:
    is_a_field = part.tag in ("input", "select", "textarea") and part is not field
    return (is_a_field or part.tag in ("a", "h1", "h2", "h3", "h4")) and _shows(part)


def _is_boxed(node: Node) -> bool:
    """By its own paint, or by an outline or a rule that is laid over it."""
    laid_over = (
        child.css
        for child in node.children
        if child.css and child.tag != "#text" and child.css["position"] == "absolute"
        if child.drawn and child.box.width > 0.9 * node.box.width
    )
    return node.css is not None and any(css.paints for css in (node.css, *laid_over))


def drawn_tick(field: Node, label: Node | None) -> Node | None:
    """What is painted in place of a checkbox, radio or switch that the page has hidden; or else its label."""
    if _shows(field):
        return None
    for shape in _shapes_near(field, label):
        if shape.css is None or shape.tag == "#text" or not _shows(shape):
            continue
        is_small = shape.box.width <= _LARGEST_TICK[0] and shape.box.height <= _LARGEST_TICK[1]
        paints = shape.css.paints or shape.css.picture
        if (paints and (is_small or shape is label)) or (is_small and shape.tag == "svg"):
            return shape
    if label and _shows(label) and any(part.lines and part.drawn for part in markup.descendants(label)):
        field.facts += ("undrawn",)
        return label
    return None


def _shapes_near(field: Node, label: Node | None) -> list[Node]:
    """What may be painted for a hidden input, the likeliest first."""
    beside = field.parent.children if field.parent and field.css else []
    following = [other for other in beside[beside.index(field) + 1 :] if other.css][:2] if beside else []
    shapes: list[Node] = [*label.children, label, *following] if label else following
    shapes += [field.parent] if field.parent and field.parent is not label else []
    shapes += [child for other in following for child in other.children if child.tag.startswith("::")]
    under = islice(markup.descendants(field.parent), _MOST_PARTS) if field.parent and field.css else ()
    return shapes + [part for part in under if part.box.intersection(field.box)]


def _shows(node: Node) -> bool:
    box = node.shown_box
    return node.drawn and box is not None and min(box.width, box.height) >= _SMALLEST


def ancestors(node: Node) -> Iterator[Node]:
    above = node.parent
    for _ in range(_FARTHEST):
        while above and above.css is None:  # a slot, or an element with `display: contents`
            above = above.parent
        if above is None or above.tag == "body":
            return
        yield above
        above = above.parent
