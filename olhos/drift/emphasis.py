"""One of several alike things has come to stand out, or ceased to: the open tab, the unread row, the chosen size."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain

from olhos.colour import distance
from olhos.drift.align import Pair
from olhos.drift.colours import is_vivid
from olhos.drift.descriptions import about, name
from olhos.drift.own_colours import measured
from olhos.drift.pairing import Pairing
from olhos.drift.result import Change
from olhos.drift.side import Side
from olhos.perceive.content import Item
from olhos.perceive.markup import peer_key
from olhos.screen import CONTROL_ROLES, Rgb

# Bold, underlined, marked by a coloured border, shadowed; colour; background; border.
Look = tuple[tuple[bool, ...], Rgb | None, Rgb | None, Rgb | None]
Steps = dict[Item, tuple[Look, Look]]

_PLAIN = (48, 20, 64)  # the least change of each of those colours that sets one thing apart
_TRADED = (24, 8, 24)  # less will do where two things have exchanged theirs exactly


def emphasis_changes(pairing: Pairing, pairs: Sequence[Pair]) -> Iterator[Change]:
    """The same change made to all of them would be style."""
    told: set[Item] = set()

    def change(b: Item, what: str) -> Change:
        return pairing.of(about(b.thing, "state", True, what, b.thing.box), pairing.alignment.partner[b].thing, b.thing)

    for steps in chain(_steps(pairing, pairs, _peers), _steps(pairing, pairs, _siblings)):
        changed = _changed(pairing, steps, _PLAIN)
        kept = Counter(old for old, new in steps.values() if old == new)
        for b, (old, new) in changed.items() if len(changed) <= max(2, len(steps) // 3) else ():
            if b not in told and (max(kept[old], kept[new]) >= 2 or (new, old) in changed.values()):
                how = "no longer stands out from" if kept[new] > kept[old] else "now stands out from"
                told.add(b)
                yield change(b, f"{how} others like it")
    # A row that is pushed down a striped list trades shades too.
    for steps in _steps(pairing, [(a, b) for a, b in pairs if abs(a.ink.y - b.ink.y) < 8], _neighbours):
        changed = _changed(pairing, steps, _TRADED)
        if len(changed) == 2 and told.isdisjoint(changed):
            (first, step), (second, other) = changed.items()
            if step == other[::-1]:
                for item, peer in ((first, second), (second, first)):
                    yield change(item, f"has traded looks with {name(peer.thing)}")


def _steps(pairing: Pairing, pairs: Sequence[Pair], key: Callable[[Item], Hashable]) -> Iterator[Steps]:
    """For each group of alike things in which some pixel has changed, how each looked and looks."""
    groups: dict[Hashable, list[Pair]] = defaultdict(list)
    for a, b in pairs:
        is_dimmed = "dimmed" in a.region.states ^ b.region.states
        if a.kind != "field" and a.region.role not in ("image", "canvas") and not is_dimmed:
            groups[key(a)].append((a, b))
    for group in groups.values():
        if len(group) >= 2 and any(pairing.touched(a.thing.box, b.thing.box) for a, b in group):
            yield {b: (_look(pairing.old, a), _look(pairing.new, b)) for a, b in group}


def _changed(pairing: Pairing, steps: Steps, least: tuple[int, int, int]) -> Steps:
    def differ(a: Look, b: Look) -> bool:
        colours = zip(a[1:], b[1:], least, strict=True)
        return a[0] != b[0] or any(x and y and distance(x, y) > limit for x, y, limit in colours)

    return {item: step for item, step in steps.items() if differ(*step) and pairing.touched(item.thing.box)}


def _look(side: Side, item: Item) -> Look:
    style = measured(side, item.thing)
    if item.kind != "text":
        return (), style.color, style.background, None
    frames = [thing.style for thing in item.thing.lineage(3) if thing.texts == 1 and thing.role != "cell"]
    borders = [frame.border for frame in frames if frame.border]
    marked, shadowed = any(map(is_vivid, borders)), any(frame.shadow for frame in frames)
    marks = (style.font_weight >= 600, "underlined" in item.region.states, marked, shadowed)
    return marks, style.color, style.background, next(iter(borders), None)


def _neighbours(item: Item) -> Hashable:
    """Two are enough for a choice."""
    holder = next((above for above in item.thing.ancestors(4) if above.texts >= 2), None)
    return (item.kind, holder) if holder else item.index


def _siblings(item: Item) -> Hashable:
    """The links or buttons of a menu that holds other things too."""
    role, menu = item.region.role, item.thing.parent
    return (
        (menu, role, item.region.style.font_size) if role in CONTROL_ROLES and menu and menu.texts > 2 else item.index
    )


def _peers(item: Item) -> Hashable:
    key = peer_key(item.thing)
    return (item.kind, item.region.style.font_size, key) if key else item.index
