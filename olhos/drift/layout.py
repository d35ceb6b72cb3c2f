"""Structure alone, for pages of live content: which blocks there are, in what order, and how each lies to the last."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from olhos.drift.align import travel
from olhos.drift.lost_pictures import is_still_a_picture
from olhos.drift.patches import count_changed
from olhos.drift.places import inside
from olhos.drift.result import Change, ChangeKind, Drift
from olhos.elements import selector_of
from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.screen import PICTURE_ROLES, Box, Region, Screen, masks_of

_LEAP = 120  # px, and the factor below, as for any drift
_GROWTH = 1.6
_TOUCH = 2
_PADDING = 80  # px, at most, between a box that hugs its words and those words
_SENTENCE = 4  # words
_WORD = re.compile(r"\w+")
_INLINE = frozenset("#text a abbr b cite code del em i ins kbd mark q s small span strong sub sup time u".split())
_LONGEST_MATCH = 1500  # blocks a side that are matched each against each


@dataclass(frozen=True, eq=False)
class _Block:
    region: Region
    kind: str
    words: str
    is_leaf: bool
    is_seen: bool  # and not only laid out, a scroll away

    @property
    def box(self) -> Box:
        return self.region.layout_box or self.region.box

    def __str__(self) -> str:
        return f"{self.kind} {quoted(self.words, 32)}" if self.words else self.kind


Pair = tuple[_Block, _Block]


def layout_drift(reference: Screen, screen: Screen) -> Drift:
    if "image" in (reference.source, screen.source):
        raise OlhosError("An image has no structure to compare: give the page itself, or leave out --layout.")
    masks = masks_of(reference, screen)
    ours, theirs = (
        [block for block in _blocks(each) if not any(block.box.share_in(mask) > 0.5 for mask in masks)]
        for each in (reference, screen)
    )
    pairs = list(_paired(ours, theirs))
    seen = [(a, b) for a, b in pairs if a.is_seen or b.is_seen]
    changes = [
        *_unpaired(ours, dict(pairs), reference, "removed"),
        *_unpaired(theirs, {b: a for a, b in pairs}, screen, "added"),
        *(change for a, b in seen for change in _own_changes(a, b, reference, screen) if a.is_seen and b.is_seen),
        *_moves([(a, b) for a, b in seen if a.is_leaf and b.is_leaf], screen),
    ]
    changes = [_on_the_pictures(change, reference, screen) for change in changes]
    changes.sort(key=lambda change: (change.box.y, change.box.x))
    return Drift(tuple(changes), count_changed(reference.pixels, screen.pixels), screen, reference, layout=True)


def _on_the_pictures(change: Change, reference: Screen, screen: Screen) -> Change:
    """What has left a picture is shown at the edge that it left by."""
    earlier, later = change.earlier, change.later
    return replace(
        change, earlier=earlier and inside(earlier, reference.box), later=later and inside(later, screen.box)
    )


def _blocks(screen: Screen) -> Iterator[_Block]:
    """Texts, controls, pictures and painted boxes, in reading order. Running text is one, whatever is set in it."""
    near = (region for region in screen.hidden if region.cause == "outside" or _is_scrolled_off(region, screen))
    regions = sorted((*screen.regions, *near), key=lambda region: region.id)
    parents = {region.parent for region in regions}
    bare: Counter[int | None] = Counter()  # the words that each region holds beside its elements
    for region in regions:
        bare[region.parent] += len(_WORD.findall(region.text)) * (region.tag == "#text")
    running = set(+bare)
    swallowed: set[int] = set()
    for region in regions:
        # A link in a sentence comes and goes with its words. One in a row of links does not, nor does a painted one.
        is_wording = region.role in ("text", "group") or (region.role == "link" and bare[region.parent] >= _SENTENCE)
        is_plain = region.tag in _INLINE and not (
            region.role == "link" and (region.style.filled or region.style.border)
        )
        is_inline = is_wording and is_plain and region.parent in running
        if region.parent in swallowed or is_inline:
            swallowed.add(region.id)
            continue
        has_words = bool(region.text) or region.id in running
        style, is_leaf = region.style, has_words or region.id not in parents
        kind = "picture" if region.role in PICTURE_ROLES else region.role
        if kind == "group":
            kind = "text" if has_words else "box" if style.filled or style.border or style.shadow else ""
        if kind and region.tag != "body":
            words = screen.text_of(region) if has_words else region.label
            yield _Block(region, kind, words, is_leaf, not region.cause)
        if kind == "picture":  # its lettering is a part of it
            swallowed.add(region.id)


def _is_scrolled_off(region: Region, screen: Screen) -> bool:
    return region.cause == "clipped" and region.clipped_by is not None and _scrolls(screen.region(region.clipped_by))


def _scrolls(region: Region) -> bool:
    return not {"auto", "scroll"}.isdisjoint(region.style.overflow)


def _paired(ours: Sequence[_Block], theirs: Sequence[_Block]) -> Iterator[Pair]:
    """By kind and markup; then, where the markup is another, by kind alone."""

    def marked(block: _Block) -> object:
        return block.kind, block.region.tag, block.region.style.font_size, block.is_leaf

    for is_alike, olds, news in _runs(ours, theirs, [[*map(marked, side)] for side in (ours, theirs)]):
        kinds: list[list[object]] = [[block.kind for block in side] for side in (olds, news)]
        for is_one_kind, *run in [(True, olds, news)] if is_alike else _runs(olds, news, kinds):
            yield from zip(*run, strict=True) if is_one_kind else ()


def _runs(
    ours: Sequence[_Block], theirs: Sequence[_Block], keys: list[list[object]]
) -> Iterator[tuple[bool, Sequence[_Block], Sequence[_Block]]]:
    """Stretches of the two sides, and whether they are alike."""

    def shared(a: Sequence[object], b: Sequence[object]) -> int:
        return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))

    head = shared(*keys)
    tail = shared(*(side[head:][::-1] for side in keys))
    old, new = (side[head : len(side) - tail] for side in keys)
    yield True, ours[:head], theirs[:head]
    if max(len(old), len(new)) <= _LONGEST_MATCH:
        for how, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            yield how == "equal", ours[head + i : head + j], theirs[head + k : head + m]
    yield True, ours[len(ours) - tail :], theirs[len(theirs) - tail :]


def _unpaired(
    blocks: Sequence[_Block], partner: dict[_Block, _Block], screen: Screen, kind: ChangeKind
) -> Iterator[Change]:
    """Those in a row are one change. What is a scroll away may come and go, as longer words push it further."""
    last = Box(0, 0, 0, 0)
    for is_paired, group in groupby(blocks, partner.__contains__):
        run = list(group)
        if is_paired:
            last = partner[run[-1]].box
        elif seen := [block for block in run if block.is_seen]:
            box = Box.around(block.region.box for block in seen)
            gap = Box(box.x, min(last.bottom, screen.box.bottom), box.width, 0)
            earlier, later = (box, gap) if kind == "removed" else (gap, box)
            more = f", with {len(seen) - 1} more," * (len(seen) > 1)
            change = Change(kind, True, f"{seen[0]}{more} was {kind}", box, earlier=earlier, later=later)
            yield replace(change, selector=selector_of(screen, seen[0].region))


def _own_changes(a: _Block, b: _Block, reference: Screen, screen: Screen) -> Iterator[Change]:
    old, new, has_words = a.region, b.region, bool(a.words and b.words and a.is_leaf and a.kind != "picture")
    sizes = "{2}x{3}".format(*b.box.to_list()), "{2}x{3}".format(*a.box.to_list())
    # A small box may only hug the words in it.
    is_sized = not (_hugs(a) and _hugs(b)) and ((a.is_leaf and not has_words) or abs(a.box.width - b.box.width) > _LEAP)
    if (b.kind == "picture" or old.style.picture) and not is_still_a_picture(reference, old, screen, new):
        yield _about(a, b, screen, "image", "is broken or empty")
    elif has_words and _grew(old.style.font_size, new.style.font_size):
        yield _about(a, b, screen, "resized", f"is set in {new.style.font_size:g} px, not {old.style.font_size:g}")
    elif (is_sized and _grew(a.box.width, b.box.width)) or (b.kind == "picture" and _grew(a.box.height, b.box.height)):
        yield _about(a, b, screen, "resized", "is {}, not {}".format(*sizes))
    elif _spills(new, screen) and not _spills(old, reference):
        yield _about(a, b, screen, "text", "no longer fits its box")
    elif ("dimmed" in new.states) != ("dimmed" in old.states) and a.is_leaf:
        yield replace(_about(a, b, screen, "state", "has another layer over it"), cause="a layer over the page")


def _hugs(block: _Block) -> bool:
    lines = block.region.lines
    return len(lines) == 1 and block.box.width - lines[0].width <= _PADDING


def _spills(region: Region, screen: Screen) -> bool:
    """Whether its words run out of its side or over each other, or are cut off for good and with no ellipsis."""
    if not region.lines or region.style.ellipsis:
        return False
    lines, box = Box.around(region.lines), region.layout_box or region.box
    clipper = None if region.clipped_by is None else screen.region(region.clipped_by)
    is_cut = (
        clipper is not None and not (clipper.style.ellipsis or _scrolls(clipper)) and lines.share_in(clipper.box) < 0.8
    )
    is_piled = any(0 < b.y - a.y < a.height / 2 for a, b in pairwise(region.lines))
    return is_cut or is_piled or lines.right > box.right + region.style.font_size


def _grew(one: float, other: float) -> bool:
    return max(one, other) >= _GROWTH * min(one, other) > 0


def _moves(pairs: Sequence[Pair], screen: Screen) -> Iterator[Change]:
    """Longer words push things along. They do not change which side of its neighbour a thing is on."""
    lowest = [0.0, 0.0]
    for a, b in pairs[:1]:
        if max(map(abs, travel(a.box, b.box))) > _LEAP:
            yield _about(a, b, screen, "moved", "has moved far")
    for (last, last_now), (a, b) in pairwise(pairs):
        lowest = [max(low, block.box.bottom) for low, block in zip(lowest, (last, last_now), strict=True)]
        was, now = _sides(last.box, a.box), _sides(last_now.box, b.box)
        across = travel(a.box, b.box)[0]
        if "right of" in was & now:
            across = min(across, (b.box.x - last_now.box.right) - (a.box.x - last.box.right), key=abs)
        elif "below" in was & now:
            across = min(across, across - travel(last.box, last_now.box)[0], key=abs)
        down = max(0, b.box.y - lowest[1]) - max(0, a.box.y - lowest[0])
        if was != now and (a.words, last.words) != (b.words, last_now.words) and _are_chips(last, a, last_now, b):
            continue
        if was and not now:
            yield _about(a, b, screen, "moved", f"now runs into {last_now}")
        elif was and was.isdisjoint(now):
            yield _about(a, b, screen, "moved", f"is now {min(now)} {last_now}, not {min(was)} it")
        elif max(abs(across), abs(down)) > _LEAP:
            yield _about(a, b, screen, "moved", f"has moved {max(abs(across), abs(down)):.0f} px")


def _are_chips(last: _Block, a: _Block, last_now: _Block, b: _Block) -> bool:
    """Whether like things that hug their words follow each other in lines, which other words break elsewhere."""
    pairs = ((last, a), (last_now, b))
    are_alike = all(x.kind == y.kind and x.region.parent == y.region.parent and _hugs(x) and _hugs(y) for x, y in pairs)
    return are_alike and all(
        "right of" in _sides(x.box, y.box) or (y.box.x < x.box.x and 0 <= y.box.y - x.box.bottom < y.box.height)
        for x, y in pairs
    )


def _sides(one: Box, other: Box) -> set[str]:
    """Where the other lies; nowhere, if they overlap."""
    gaps = {
        "right of": other.x - one.right,
        "left of": one.x - other.right,
        "below": other.y - one.bottom,
        "above": one.y - other.bottom,
    }
    return {side for side, gap in gaps.items() if gap > -_TOUCH}


def _about(a: _Block, b: _Block, screen: Screen, kind: ChangeKind, what: str) -> Change:
    earlier, later = a.region.box, b.region.box
    return Change(
        kind, True, f"{b} {what}", later, earlier=earlier, later=later, selector=selector_of(screen, b.region)
    )
