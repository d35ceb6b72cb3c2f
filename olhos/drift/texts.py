"""What has become of a text or a field's value."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher

from olhos.colour import distance
from olhos.drift import patches
from olhos.drift.align import shift_of
from olhos.drift.appearance import shows_other_progress
from olhos.drift.descriptions import about, caption_of, cell_name, column_of, name, noun
from olhos.drift.elapsed_time import Interval, only_time_passed
from olhos.drift.pairing import STROKE, Pairing, is_set_otherwise
from olhos.drift.result import Change
from olhos.drift.side import Pixels, Side
from olhos.drift.symbols import baseline_changes, symbol_changes
from olhos.drift.times import are_same_dates
from olhos.perceive.content import Item
from olhos.perceive.geometry import gap
from olhos.perceive.layout import is_in_a_scrolling_pane
from olhos.perceive.markup import is_code
from olhos.plain import quoted
from olhos.screen import Box, Region

_TYPOGRAPHY = str.maketrans("‘’“”–—−", "''\"\"---", "\u00ad\u200b")
# Words whose letter case is part of what they say: "mW" is not "MW", nor "5 Mb" "5 MB".
_UNIT = re.compile(r"\b[mkµnp][A-Z][a-z]?\b|(?:(?<=\d)|(?<=\d ))(?i:(?!st|nd|rd|th|pm)[^\W\daeiouy]{1,2}|[kmg]bps)\b")
_IDENTIFIER = re.compile(r"(?<!\S)/\w+/\S*|\b[^\W\d]+\d+[^\W\d]\w*")  # a path, or a code such as ab3xk9
_SEPARATORS = frozenset("/|›»·•")
_EXCERPT = 48


def text_changes(pairing: Pairing, a: Item, b: Item) -> Iterator[Change]:
    old, new = a.region.text, b.region.text
    if old == new:
        yield from baseline_changes(pairing, a, b)
        yield from symbol_changes(pairing, a, b)
        yield from _drawing_changes(pairing, a, b)
    elif "recognised" in a.region.states | b.region.states and all(
        pairing.is_drawn_alike(side, item.ink) for side, item in ((pairing.old, a), (pairing.new, b))
    ):
        return  # the same pixels, read in two ways
    elif _same_words(old, new) and not is_code(b.thing):
        yield Change(
            "restyled", False, f"{quoted(old)} is now set as {quoted(new)}", b.ink, "letter case or typography"
        )
    elif {old, new} <= _SEPARATORS and all(item.region.tag.startswith("::") for item in (a, b)):
        yield Change("restyled", False, f"the separator {quoted(old)} is now {quoted(new)}", b.ink, "separators")
    elif are_same_dates(old, new, pairing.new.screen.language):
        yield Change("restyled", False, f"{quoted(old)} is now written {quoted(new)}", b.ink, "notation of dates")
    elif _is_part(pairing.new, b, old):
        yield from _cut_changes(pairing.new, b, a, "is cut off" if b.region.covered == 0 else "is partly covered", b)
    elif _is_part(pairing.old, a, new):
        yield from _cut_changes(pairing.old, a, b, "is no longer cut off", b)
    elif not _wraps_past_the_window(a, b):
        yield _rewording(b, _from_to(old, new), time_passed=_is_time_passing(pairing, b, old, new))


def _rewording(item: Item, how: str, *, time_passed: bool) -> Change:
    thing = item.thing
    if time_passed:
        return Change("text", False, f"the time changed {how}", item.ink, "time passed")
    if (cell := thing.within("cell")) and (column := column_of(cell)):
        cause = f"column {quoted(column, 32)} changed {how}"
        return Change("text", True, f"{cell_name(cell)} changed {how}", item.ink, cause)
    select = thing.within("select")
    caption = (select.region.label if select else "") or caption_of(thing)
    return Change("text", True, f"{quoted(caption) if caption else noun(thing)} changed {how}", item.ink)


def value_changes(pairing: Pairing, a: Item, b: Item) -> Iterator[Change]:
    old, new = a.region, b.region
    if pairing.new.masked(b.ink) or pairing.old.masked(a.ink):
        return  # a field under a mask keeps no value
    if (old.value or "") != (new.value or ""):
        if new.role == "progress" and not shows_other_progress(pairing, a.thing, b.thing):
            return
        yield Change("value", True, f"{name(b.thing)} changed {_from_to(old.value or '', new.value or '')}", new.box)
    elif not new.value and not _same_words(old.placeholder, new.placeholder):
        yield Change("text", True, f"the placeholder changed {_from_to(old.placeholder, new.placeholder)}", new.box)
    elif not new.value and new.placeholder and _has_lost_its_placeholder(pairing, a, b):
        yield about(b.thing, "colour", True, "has a placeholder that can hardly be read now", new.box)
    elif b.kind == "field" and not _same_words(old.text, new.text):
        yield Change("text", True, f"{name(b.thing)} changed {_from_to(old.text, new.text)}", new.box)


def _has_lost_its_placeholder(pairing: Pairing, a: Item, b: Item) -> bool:
    """Its colour is known only from the pixels."""
    if min(*a.ink[2:], *b.ink[2:]) < 20 or b.region.covered or "dimmed" in a.region.states ^ b.region.states:
        return False
    ours, theirs = (
        distance(*patches.ink_of(patches.cut(side.pixels, item.ink.grown(-min(item.ink.height / 4, 8)))))
        for side, item in ((pairing.old, a), (pairing.new, b))
    )
    return theirs < min(0.4 * ours, 32)


def _same_words(old: str, new: str) -> bool:
    """But for typography, or for the letter case that a style sheet can set."""
    old, new = (
        " ".join(unicodedata.normalize("NFC", t).replace("…", "...").translate(_TYPOGRAPHY).split()) for t in (old, new)
    )

    def capitalised(text: str) -> str:
        return " ".join(word[:1].upper() + word[1:] for word in text.split())

    if old == new or any(cased.findall(old) != cased.findall(new) for cased in (_UNIT, _IDENTIFIER)):
        return old == new
    return any(x == case(y) for x, y in ((old, new), (new, old)) for case in (str.upper, capitalised))


def _from_to(old: str, new: str) -> str:
    """Of long texts, the part in which they differ."""
    start = next((i for i, (x, y) in enumerate(zip(old, new, strict=False)) if x != y), min(len(old), len(new)))
    if max(len(old), len(new)) > _EXCERPT and start > _EXCERPT // 3:
        start = old.rfind(" ", start - _EXCERPT // 3, start) + 1 or start - _EXCERPT // 3
        old, new = "…" + old[start:], "…" + new[start:]
    return f"from {quoted(old, _EXCERPT) if old else 'empty'} to {quoted(new, _EXCERPT) if new else 'empty'}"


def _is_part(side: Side, item: Item, whole: str) -> bool:
    """Whether the item's text is what an edge, a cover or a mask has left of the whole."""
    region, window = item.region, item.ink.grown(1)
    if not region.covered and not side.masked(window) and all(line.share_in(window) > 0.999 for line in region.lines):
        return False
    pieces = [piece.strip() for piece in region.text.split("…")]
    from_start = not region.covered and bool(region.lines) and region.lines[0].y >= window.y
    return all(piece in whole for piece in pieces) and (not from_start or whole.startswith(pieces[0]))


def _wraps_past_the_window(a: Item, b: Item) -> bool:
    """Whether the side of the window cuts other words of a paragraph, now that its lines break elsewhere."""
    sides = [item.region for item in (a, b)]
    if not all(len(r.lines) > 1 and Box.around(r.lines).right > a.thing.page.box.right for r in sides):
        return False
    ours, theirs = (region.text.split() for region in sides)
    edits = (edit for edit in SequenceMatcher(None, ours, theirs).get_opcodes() if edit[0] != "equal")
    return is_set_otherwise(a, b) and all("…" in "".join(ours[i:j] + theirs[k:m]) for _, i, j, k, m in edits)


def _cut_changes(side: Side, part: Item, whole: Item, what: str, now: Item) -> Iterator[Change]:
    region = part.region
    scrolls_on = not region.covered and (region.clipped_by is None or is_in_a_scrolling_pane(part.thing))
    if scrolls_on or side.masked(part.ink.grown(1)):
        return  # the rest is a scroll away
    lost = whole.region.text.removeprefix(region.text.rstrip("… "))
    was_cut = whole.region.clipped_by is not None or whole.region.covered > 0
    few = len(lost) <= 0.25 * len(whole.region.text)
    # A wider font may cost a label its last letters. A label that has lost its room is another matter.
    outgrown = region.style.ellipsis and part.ink.width >= 0.9 * whole.ink.width and not any(map(str.isdigit, lost))
    harmless = few and (was_cut or outgrown)
    yield Change("text", not harmless, f"{quoted(whole.region.text)} {what}", now.ink)


def _is_time_passing(pairing: Pairing, b: Item, old: str, new: str) -> bool:
    side, interval = pairing.new, Interval(pairing.old.screen.time, pairing.new.screen.time)
    # The number, its unit and the words before it may be elements of their own.
    lead, tail = (
        " ".join(i.region.text for i in items if gap(i.ink, b.ink) < 16 and i.ink.y < b.ink.centre[1] < i.ink.bottom)
        for items in (side.items[max(0, b.index - 2) : b.index], side.items[b.index + 1 : b.index + 2])
    )
    caption = " ".join(filter(None, [b.region.label, caption_of(b.thing), column_of(b.thing)]))
    tabular = b.thing.within("cell", "row") is not None
    old, new = (f"{lead} {text} {tail}" for text in (old, new))
    return only_time_passed(old, new, interval, caption, tabular=tabular, language=side.screen.language)


def _drawing_changes(pairing: Pairing, a: Item, b: Item) -> Iterator[Change]:
    """The words are the same. The pixels say whether they can still be read, and whether OCR missed a mark."""
    if pairing.old.masked(a.ink) or pairing.new.masked(b.ink):
        return
    old, new = patches.cut(pairing.old.pixels, a.ink), patches.cut(pairing.new.pixels, b.ink)
    if old.shape == new.shape and (old == new).all():
        return
    ours, theirs = (_contrast(item.region, patch, a.ink == b.ink) for item, patch in ((a, old), (b, new)))
    if min(ours, theirs) < min(0.5 * max(ours, theirs), 72) and "dimmed" not in a.region.states ^ b.region.states:
        what = "can hardly be read now" if theirs < ours else "could hardly be read before"
        yield about(b.thing, "colour", True, what, b.ink)
    elif "recognised" in a.region.states & b.region.states:
        box = Box.around([b.ink, a.ink.moved(*shift_of(a, b))]) if abs(a.ink.width - b.ink.width) < 12 else b.ink
        place, fit = patches.locate(patches.cut(pairing.new.pixels, box), pairing.old.pixels, box, [shift_of(b, a)], 10)
        laid = patches.overlay(pairing.view(pairing.old, place), pairing.view(pairing.new, box), 0.8)
        marks = laid.differing(STROKE) & laid.as_ink().differing(0.3)
        if marks.any() and max(a.ink.bottom, b.ink.bottom) < pairing.new.box.bottom - 2:
            # Another font changes every letter. A sign or a tick changes one place, and a strike one row.
            in_one_place = marks.any(axis=0).sum() < max(0.15 * box.width, min(box.height, 0.3 * box.width))
            marked = (in_one_place and fit > 0.6) or (marks.any(axis=1).mean() < 0.25 and fit > 0.8)
            yield Change(
                "image" if marked else "restyled", bool(marked), f"{quoted(b.region.text)} is drawn differently", b.ink
            )


def _contrast(region: Region, patch: Pixels, still: bool) -> int:
    """The pixels also show a blur or a veil, but once a text has moved, other things may lie in its box."""
    colour, ground = region.style.color, region.style.background
    if not colour or not ground:
        return distance(*patches.ink_of(patch))
    return min(distance(colour, ground), int(patches.steps(patch).max()) if still else 255)
