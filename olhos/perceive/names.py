"""What a thing is called."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from olhos.perceive import keywords
from olhos.perceive.bars import names_of_bar
from olhos.perceive.captions import captions
from olhos.perceive.labels import fields_by_label, label_of
from olhos.perceive.records import LARGEST_CARD, record_of
from olhos.perceive.sections import title_of
from olhos.perceive.tables import header_of, shared_cells
from olhos.perceive.things import Thing, kept
from olhos.plain import quoted
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, PICTURE_ROLES, TICK_ROLES
from olhos.values import folded

# Things that go by their title; and records, which also go by any one of their texts.
_TITLED = frozenset("section form table listing dialog chart menu submenu sidebar navigation pane column".split())
_RECORDS = frozenset("row item card stat group option step endpoint".split())
_VALUES = frozenset("value price number percentage date email phone".split())
_WORD = re.compile(r"[^\W\d]{2,}")
_LONGEST_NAME = 120
_LEADING = re.compile(r"^(?:\*\s*|[^\w\s]+\s+)(?=[^\W\d])")
_TRAILING = re.compile(
    r"(?:\s*(?:[*…:!?▲▼▴▾↑↓↕]|\.{3}|\((?:\d+|required|optional|obrigat.rio|opcional)\))|(?<=\D)\s[^\w\s]+)+$", re.I
)
# The kinds by which a thing is spoken of, the most telling first.
SPOKEN_KINDS = tuple(
    "dialog error warning success toast notice empty_state spinner switch checkbox radio dropdown textarea field "
    "slider progress tab button link badge heading chart bar video avatar logo image icon code column_header cell row "
    "table sidebar navigation header footer breadcrumb pagination submenu form stat card endpoint".split()
)


def kinds_of(thing: Thing) -> list[str]:
    return [kind for kind in SPOKEN_KINDS if thing.is_a(kind)]


def names_of(thing: Thing, kind: str = "thing") -> list[str]:
    """The names that it answers to as a thing of this kind, the usual one first."""
    known: dict[tuple[Thing, str], list[str]] = thing.page.facts[names_of]
    if (thing, kind) not in known:
        names = (name for name in _names(thing, kind) if name != belied_label(thing))
        known[thing, kind] = list(dict.fromkeys(filter(str.strip, _with_plain_forms(names))))
    return known[thing, kind]


@kept
def belied_label(thing: Thing) -> str:
    """The name that markup gives a control or a text, if it lacks words that are drawn on it or on its label."""
    is_its_words = thing.role in CONTROL_ROLES or (thing.is_prose and thing.role not in ("dialog", "progress"))
    if not (label := thing.region.label) or not is_its_words:
        return ""
    drawn: Thing | None = thing
    if thing.role in FIELD_ROLES and not (thing.role in TICK_ROLES and thing.written):
        drawn = seen if (seen := label_of(thing)) and seen.within("label") and not any(_tied(thing)) else None
    ours, theirs = (set(_WORD.findall(folded(text))) for text in (label, drawn.text if drawn else ""))
    return label if not ours >= theirs else ""


def _with_plain_forms(names: Iterable[str]) -> Iterator[str]:
    """ "Email *", "Next →" and "Doing (3)" also answer to their words alone."""
    yield from (given := list(names))
    for name in given:
        words = _TRAILING.sub("", _LEADING.sub("", name)) if len(name) <= _LONGEST_NAME else ""
        yield words if any(map(str.isalpha, words)) else ""


def _names(thing: Thing, kind: str) -> Iterator[str]:
    if thing.role in FIELD_ROLES or kind in ("switch", "checkbox"):
        yield from _field_names(thing)
    elif thing.role == "bar":
        yield from names_of_bar(thing)
    elif kind == "cell":
        yield from captions(thing.page).get(thing, ())
    elif kind in _VALUES:
        yield from (
            name
            for part in thing.lineage(3)
            for name in captions(thing.page).get(part, ())
            if part is thing or kind != "value"
        )
    elif thing.role == "column":
        yield thing.members[0].text or thing.members[0].region.label
    elif kind in _TITLED:
        yield from _own_names(title) if (title := title_of(thing)) else ()
        yield thing.region.label
        yield from (opener.text for opener in thing.siblings(1, 0) if kind.endswith("menu") and opener.texts <= 2)
    elif kind in _RECORDS and thing.texts > 1:
        yield from _record_names(thing, kind)
    elif not thing.has("broken"):  # a broken picture's name says what should be there, which is not
        yield from _own_names(thing)


def _record_names(thing: Thing, kind: str) -> Iterator[str]:
    title = title_of(thing)
    yield title.text if title and thing.holds(title) else ""
    parts = thing.written if (thing.texts <= LARGEST_CARD and kind != "group") or thing.texts <= 16 else []
    # What is typed in a form names no record; in a line of a list or a table it does.
    parts = parts if thing.role in ("row", "item") else [part for part in parts if part.role != "textbox"]
    yield from (part.block.text for part in sorted(parts, key=lambda part: not any(map(str.isalpha, part.own_text))))
    yield from (part.own_text for part in parts)
    yield from (cell.text for cell in thing.children if cell.role == "cell")
    yield from (cell.text for cell in shared_cells(thing))
    yield thing.text if parts else ""
    yield thing.region.label


def _field_names(field: Thing) -> Iterator[str]:
    label = label_of(field)
    if field.role in TICK_ROLES and field.written:  # it holds its own label
        yield field.text
    is_tied = field.region.label and any(field in fields_by_label(field.page).get(p, ()) for p in _tied(field))
    seen = label.text if label and not (is_tied and field.role in ("textbox", "select")) else ""
    yield from (field.region.label, seen) if field.role in ("textbox", "select") else (seen, field.region.label)
    yield field.region.placeholder
    # A label that wraps its field may hold a hint or an error too, each in a block of its own.
    if (wrapper := field.within("label")) and wrapper.fields <= 1:
        yield next((part.block.text for part in wrapper.written if not field.holds(part) and part.lettered), "")
    cell = field.within("cell")
    if cell and not (seen or field.region.label):
        yield header.text if (header := header_of(cell)) else ""
    if not (seen or field.region.label or field.region.placeholder):
        yield next((sort for sort in ("password", "email", "search") if field.hinted(sort)), "")


def _tied(field: Thing) -> Iterator[Thing]:
    return (part for part in record_of(field).subtree(40) if part.text == field.region.label)


def _own_names(thing: Thing) -> Iterator[str]:
    if thing.texts <= 12 and thing.role not in PICTURE_ROLES:
        yield thing.text
        if 1 < thing.texts <= 3 and thing.role != "text":  # "Inbox" with its counter is still "Inbox"
            badges = [part for part in thing.subtree(12)[1:] if part.painted and part.texts < thing.texts]
            yield " ".join(t.own_text for t in thing.written if t.lettered and not any(b.holds(t) for b in badges))
    yield thing.region.label
    if not thing.lettered:
        for part in thing.subtree(4):
            yield from (part.region.label, keywords.sign_of(part))


@kept
def called(thing: Thing) -> str:
    """As a message speaks of it: `button "Save"`, `cell "Price" of "Apron"`."""
    kind = next(iter(kinds_of(thing)), "text" if thing.is_prose else "listing" if thing.role == "list" else "")
    if (cell := thing.within("cell")) and kind in ("cell", "text") and cell.parent and names_of(cell, "cell"):
        row = names_of(cell.parent, "row")[:1]
        return " of ".join([f"cell {quoted(names_of(cell, 'cell')[0], 32)}", *(quoted(name, 32) for name in row)])
    names = names_of(thing, kind or ("section" if thing.texts > 12 else "group"))
    return " ".join([kind or thing.role, *(quoted(name, 48) for name in names[:1])])
