"""How a change speaks of a thing, and what it has in common with the same change elsewhere."""

from olhos.drift.colours import colour_cause, from_to
from olhos.drift.result import Change, ChangeKind
from olhos.perceive import Thing, called, kinds_of
from olhos.perceive.captions import captions
from olhos.perceive.geometry import gap
from olhos.perceive.tables import header_of
from olhos.plain import quoted
from olhos.screen import Box, Rgb

_NEAR = 200


def about(thing: Thing, kind: ChangeKind, meaningful: bool, what: str, box: Box) -> Change:
    """What became of a thing. Its row is no part of the cause, as one edit to a template changes every row."""
    column = column_of(thing)
    own = quoted(thing.text, 48) if thing.texts else quoted(thing.region.label, 48) if thing.region.label else ""
    cause = f"{f'{noun(thing)} {own}'.strip()} in column {quoted(column, 32)} {what}" if column else ""
    return Change(kind, meaningful, f"{name(thing)} {what}", box, cause)


def recoloured(subject: str, old: Rgb, new: Rgb, meaningful: bool, box: Box, *, sampled: bool = True) -> Change:
    description = f"{subject} changed {from_to(old, new)}"
    return Change("colour", meaningful, description, box, colour_cause(old, new), colours=(old, new), sampled=sampled)


def name(thing: Thing) -> str:
    """With its row and column; with the text beside it where it has no name."""
    spoken = called(thing)
    if (cell := thing.within("cell")) and column_of(cell) and not spoken.startswith("cell "):
        return f"{spoken} in {cell_name(cell)}"
    if '"' in spoken:
        return spoken
    if thing.role == "group" and thing.box.area > thing.page.box.area / 2:
        return "a large block"
    around = next((above for above in thing.ancestors(3) if above.texts), None)
    texts = [text for text in (around.written[:40] if around else ()) if text.lettered]
    beside = min(texts, key=lambda text: gap(text.lettering, thing.box), default=None)
    near = beside and gap(beside.lettering, thing.box) < _NEAR
    return noun(thing) + (f" by {quoted(beside.own_text, 32)}" if beside and near else "")


def noun(thing: Thing) -> str:
    plain = "text" if thing.is_prose else "block" if thing.children else "shape"
    return next(iter(kinds_of(thing)), plain if thing.role == "group" else thing.role).replace("_", " ")


def cell_name(cell: Thing) -> str:
    """As in `cell "Price" of "Apron"`. A row goes by its first cell, which is most often its key."""
    others = [
        other.text for other in (cell.parent.children if cell.parent else ()) if other is not cell and other.texts
    ]
    row = next((text for text in others if any(map(str.isalpha, text))), next(iter(others), ""))
    return f"cell {quoted(column_of(cell), 32)}" + (f" of {quoted(row, 32)}" if row else "")


def column_of(thing: Thing) -> str:
    header = header_of(cell) if (cell := thing.within("cell")) else None
    return header.text if header else ""


def caption_of(thing: Thing) -> str:
    """What a text is the value of, where another text says so. One that names itself is not named by what follows."""
    found = [caption for part in thing.lineage(3) for caption in captions(thing.page).get(part, ())]
    if any(thing.text.startswith(caption) for caption in found):
        return ""
    return next((caption.rstrip(": ") for caption in found[:1] if caption not in thing.text), "")
