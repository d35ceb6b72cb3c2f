"""The fields and cells of a screen that hold a secret, by what they are called."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from olhos.privacy.captions import is_value_of, kind_of_value
from olhos.privacy.names import BARE, NAME, Kind, kind_in_identifier, kind_named, kind_of
from olhos.screen import Box, Region, Screen

_BOXES = 4  # a code that is typed one character to a field has at least so many
_CODE_WORD = re.compile(r"code|c[oó]digo|d[ií]git|otp|\bpin\b|verif", re.IGNORECASE)
# A field may be half typed, so its value need only be no other thing, such as a fee or a count of tokens.
_FITTING: dict[Kind, re.Pattern[str]] = {
    "password": re.compile(r".+", re.DOTALL),
    "card": re.compile(r"[\d •*_-]+"),
    "code": re.compile(r"[^.,]+|.{12,}", re.DOTALL),
    "key": re.compile(r"(?!\d{1,3}(?:[.,]\d+)+$).{6,}", re.DOTALL),
}
_AUTOCOMPLETE: dict[str, Kind] = {"cc number": "card", "cc csc": "code", "one time code": "code"}


def content(region: Region) -> str:
    return region.text or region.value or ""


def are_level(one: Box, other: Box) -> bool:
    return one.y < other.centre[1] < one.bottom


def secret_fields(screen: Screen, leaves: Sequence[Region]) -> Iterator[tuple[list[Region], Kind]]:
    """Each secret as the fields that it is typed into: one, or a row of small ones."""
    caption, row = "", list[Region]()
    for region in (*leaves, None):
        is_a_field = region is not None and region.role == "textbox"
        if row and not (region and (is_a_field or len(region.text) < 2) and are_level(row[0].box, region.box)):
            yield from _secrets_in(screen, row, caption)
            caption, row = "", []
        if region and is_a_field:
            row.append(region)
        elif region and len(region.text) > 1:
            caption = region.text


def secret_cells(screen: Screen, leaves: Sequence[Region]) -> Iterator[int]:
    """The values under a column's header that names a secret, by their place among the leaves."""
    columns: dict[int | None, list[tuple[Box, str, Kind | None]]] = defaultdict(list)
    for header in (region for region in screen.regions if region.role == "columnheader"):
        if (kind := kind_named(name := screen.text_of(header))) or name.casefold() in BARE:
            columns[_table_of(screen, header)].append((header.box, name, kind))
    for at, region in enumerate(leaves if columns else ()):
        for box, name, kind in columns.get(_table_of(screen, region), ()):
            is_under = box.x <= region.box.x + 2 < box.right and box.bottom <= region.box.centre[1]
            if is_under and (is_value_of(kind, content(region)) if kind else kind_of_value(name, content(region))):
                yield at


def _secrets_in(screen: Screen, row: list[Region], caption: str) -> Iterator[tuple[list[Region], Kind]]:
    """Of fields that stand side by side with no words between them."""
    kinds = [_kind_of(region, caption if region is row[0] else "") for region in row]
    if len(row) >= _BOXES and all(len(content(region)) <= 4 for region in row):
        holders = (hint for above in list(screen.ancestors(row[0]))[:3] for hint in above.hints)
        words = " ".join([caption, row[0].label, *row[0].hints, *holders])
        is_a_code = _CODE_WORD.search(words) and all(len(content(region)) <= 1 for region in row)
        if kind := kinds[0] or kind_named(caption) or ("code" if is_a_code else None):
            yield [region for region in row if _is_legible(region)], kind
            return
    for region, kind in zip(row, kinds, strict=True):
        # A password under bullets is kept as one bullet. So is a revealed one, whose pixels can still be read.
        if region.value == "•" and "secret" not in region.states:
            yield [region], "password"
        elif kind and _is_legible(region):
            yield [region], kind


def _is_legible(region: Region) -> bool:
    return "withheld" not in region.states and bool(content(region).strip("•* "))


def _kind_of(region: Region, caption: str) -> Kind | None:
    hints, name = " ".join(region.hints), region.label or caption
    if declared := next((kind for words, kind in _AUTOCOMPLETE.items() if f" {words} " in f" {hints} "), None):
        return declared
    value = content(region)
    kind = kind_named(name) or kind_named(region.placeholder) or kind_of_value(name, value)
    # A label that speaks of a secret and is not of one, as "Token lifetime", outweighs the field's classes.
    if not kind and not NAME.search(region.label) and "postal" not in region.hints and len(value) >= 3:
        kind = kind_in_identifier(hints) if len(region.hints) < 8 else _kind_among(hints)
    return kind if kind and (not value or _FITTING[kind].fullmatch(value)) else None


def _kind_among(words: str) -> Kind | None:
    return kind_of(found) if (found := NAME.search(words)) else None


def _table_of(screen: Screen, region: Region) -> int | None:
    return next((above.id for above in screen.ancestors(region) if above.role == "table"), None)
