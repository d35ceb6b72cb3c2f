"""Values, and the captions that say what each is the value of."""

from __future__ import annotations

from collections import defaultdict

from olhos.perceive.geometry import gap, in_one_column, on_one_line
from olhos.perceive.page import Page
from olhos.perceive.records import is_repeated
from olhos.perceive.tables import header_of, headers_over
from olhos.perceive.things import Thing, kept
from olhos.values import dates_in

_LONGEST_CAPTION = 6  # words
_APART = 99  # steps, between texts that have nothing to do with each other


@kept
def captions(page: Page) -> dict[Thing, list[str]]:
    """Each thing that gives a value, apart from fields, with what it is the value of."""
    found: dict[Thing, list[str]] = defaultdict(list)
    for cell in (thing for thing in page.things if thing.role == "cell"):
        header = header_of(cell)
        if header and header.text and not _is_a_sum(cell):
            found[cell] += [header.text, *(above.text for above in headers_over(header))]
        elif cell.texts and (row := cell.parent) and row.written and (first := row.written[0]).order < cell.order:
            is_paired = cell.holds(row.written[-1]) or len(row.children) < 4
            found[cell] += [(first.within("cell") or first).text] * (first.lettered and is_paired)
    for piece in _pieces(page):
        if caption := _own_caption(piece):
            found[piece].append(caption)
        elif _may_be_a_caption(piece) and not (piece.within("cell") and (piece.within("cell") or piece).texts == 1):
            for value in _values_by(piece):
                found[value].append(piece.text)
    return {value: names for value, names in found.items() if names}


def _is_a_sum(cell: Thing) -> bool:
    """A line such as "Total 40" under a table, whose cells stand in no column of their own."""
    row = cell.parent
    return (
        row is not None
        and row.texts == 2
        and any(c.box.width > 0.5 * row.box.width for c in row.children[:1])
        and (any(o.role == "row" and o.children[len(row.children) :] for o in (row.within("table") or row).subtree(12)))
    )


@kept
def _pieces(page: Page) -> list[Thing]:
    """The texts, with those that join up into one number taken as the thing around them."""
    pieces: list[Thing] = []
    for thing in page.written:
        glued = thing.region.joined and pieces and not (pieces[-1].lettered and len(pieces[-1].text) > 3)
        whole = next((above for above in thing.ancestors(3) if glued and above.holds(pieces[-1])), None)
        if whole and whole.texts <= 4 and not whole.fields:
            while pieces and whole.holds(pieces[-1]):
                pieces.pop()
            pieces.append(whole)
        elif thing.region.text and not (pieces and pieces[-1].holds(thing)):
            pieces.append(thing)
    return pieces


def _own_caption(piece: Thing) -> str:
    """Of "Order: A17", "3 items left" or "Version 2.1": the words beside the value."""
    before, colon, after = piece.text.partition(": ")
    if colon and after and 0 < len(before.split()) <= _LONGEST_CAPTION:
        return before
    words = [atom.written for atom in piece.words if not atom.value]
    return " ".join(words) if len(piece.values) == 1 and 0 < len(words) <= _LONGEST_CAPTION else ""


def _may_be_a_caption(piece: Thing) -> bool:
    return piece.lettered and len(piece.words) <= _LONGEST_CAPTION and not piece.within("columnheader")


def _is_a_figure(piece: Thing) -> bool:
    """Not one such as "Created 2019", which has a caption of its own."""
    leads = (
        any(atom.value for atom in piece.words[:1])
        or any(value.unit for value in piece.values)
        or (dates_in(" ".join(piece.text.split()[:2])) and not piece.words[0].value and len(piece.words) > 2)
    )
    return bool(piece.values and leads) and sum(not atom.value for atom in piece.words) <= 2 + piece.text.count("/")


@kept
def _places(page: Page) -> dict[Thing, int]:
    return {piece: at for at, piece in enumerate(_pieces(page))}


def _values_by(caption: Thing) -> list[Thing]:
    """The text that follows a caption in their own small box; or the larger figure that comes before it."""
    pieces, at = _pieces(caption.page), _places(caption.page)[caption]
    if caption.has("recognised"):
        return _values_by_place(caption, pieces)
    after = next((piece for piece in pieces[at + 1 : at + 4] if not piece.has("struck") and piece.words), None)
    before = next((piece for piece in reversed(pieces[max(0, at - 2) : at]) if piece.words), None)
    announces = caption.text.endswith(":") or caption.region.tag == "dt"
    if before and not announces and _precedes(before, caption, after):
        return [before]
    return [after] if after and _follows(after, caption, announces) else []


def _precedes(figure: Thing, caption: Thing, rival: Thing | None) -> bool:
    steps, rivals_steps = _steps_to(caption, figure), _steps_to(caption, rival) if rival else _APART
    if steps == _APART or steps > rivals_steps or figure.within("button") is not caption.within("button"):
        return False
    if not _is_a_figure(figure) or gap(figure.ink, caption.ink) >= 3 * max(figure.font_size, 12):
        return False
    if rival is None or steps < rivals_steps or not _is_a_figure(rival):
        return True
    opens = (caption.parent or caption).written[0] in figure.subtree()
    return opens or figure.font_size > max(caption.font_size, rival.font_size)


def _follows(text: Thing, caption: Thing, announces: bool) -> bool:
    if _steps_to(caption, text) == _APART or text.text.endswith(":") or text.region.tag == "dt":
        return False
    under = in_one_column(caption.box, text.box) and gap(caption.ink, text.ink) < 2.5 * max(text.font_size, 12)
    is_pair = any(above.texts == caption.texts + text.texts and above.holds(text) for above in caption.ancestors(3))
    differs = len({(each.style.color, each.style.font_weight, each.font_size) for each in (caption, text)}) > 1
    is_action = text.within("button", "link") is not caption.within("button", "link") and not text.painted
    is_action |= text.within("button") is not caption.within("button")
    is_its_value = announces or (not is_action and (_is_a_figure(text) or (is_pair and differs)))
    return is_its_value and (under or on_one_line(caption.ink, text.ink))


def _steps_to(caption: Thing, other: Thing) -> int:
    """How far up the two meet. They are apart where one lies in a record that the other is outside of."""
    for steps, above in enumerate(caption.ancestors(4)):
        if above.holds(other):
            apart = [part for one in (caption, other) for part in one.lineage(5) if not part.holds(above)]
            is_split = any(part.role in ("row", "item") or (part.texts > 2 and is_repeated(part)) for part in apart)
            return _APART if is_split else steps
    return _APART


def _values_by_place(caption: Thing, pieces: list[Thing]) -> list[Thing]:
    """Without a DOM: the figure that is next on its line, or else just under it in larger type."""
    box = caption.box
    near = [other for other in pieces if other is not caption and abs(other.box.y - box.y) < 3 * box.height]
    under = [o for o in near if o.box.y > box.y and in_one_column(box, o.box) and o.box.height > 1.15 * box.height]
    beside = sorted((o for o in near if on_one_line(box, o.box) and o.box.x > box.x), key=lambda other: other.box.x)
    return [other for other in (under or beside)[:1] if _is_a_figure(other) or caption.text.endswith(":")]
