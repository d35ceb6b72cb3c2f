"""Which element of one side is which element of the other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from olhos.drift.align import Pair, unique_pairs
from olhos.screen import Element

_PLACE = re.compile(r":nth-child\(\d+\)")
_TAG = re.compile(r"[^.#]*")


def children_of(elements: Sequence[Element]) -> dict[int | None, list[int]]:
    children: dict[int | None, list[int]] = defaultdict(list)
    for number, element in enumerate(elements):
        children[element.parent].append(number)
    return children


def pair_elements(old: Sequence[Element], new: Sequence[Element], items: Sequence[Pair]) -> dict[int, int]:
    """From the new to the old, where it is sure: by the content that they hold, and empty ones by their names."""
    found: dict[int, int] = {}

    def join(ours: Sequence[int], theirs: Sequence[int]) -> None:
        named = [(n, _PLACE.sub("", old[n].name)) for n in ours], [(n, _PLACE.sub("", new[n].name)) for n in theirs]
        tags = [[_TAG.findall(name)[0] for _, name in side] for side in named]
        pairs = zip(*named, strict=True) if tags[0] == tags[1] else unique_pairs(*named, lambda each: each[1])
        found.update((b, a) for (a, _), (b, _) in pairs)

    holders = _by_content(old, (a.region.element for a, _ in items))
    for content, nested in _by_content(new, (b.region.element for _, b in items)).items():
        join(holders.get(content, ()), nested)
    taken = {number for nested in holders.values() for number in nested}
    our_children, their_children = children_of(old), children_of(new)
    for parent in range(len(new)):
        if parent in found:
            ours = [number for number in our_children[found[parent]] if number not in taken]
            join(ours, [number for number in their_children[parent] if number not in found])
    return found


def _by_content(elements: Sequence[Element], items: Iterable[int | None]) -> dict[tuple[int, int], list[int]]:
    """The elements, outermost first, by the first and the last of the items that they hold."""
    ends: dict[int, tuple[int, int]] = {}

    def extend(number: int | None, first: int, last: int) -> None:
        if number is not None and 0 <= number < len(elements):
            known = ends.get(number, (first, last))
            ends[number] = min(known[0], first), max(known[1], last)

    for place, number in enumerate(items):
        extend(number, place, place)
    for number in reversed(range(len(elements))):
        if number in ends:
            extend(elements[number].parent, *ends[number])
    nested: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number in sorted(ends):
        nested[ends[number]].append(number)
    return nested
