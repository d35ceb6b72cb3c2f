"""Text that can be read, but falls short of WCAG AA."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from olhos.audit.legibility import FAINT, Shortfall, shortfalls
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of
from olhos.perceive import Page

_SAME_SHADE = 16  # per channel: stripes and gradients make many shades of one design choice
_MOST_COMPARED = 64  # the commonest pairs; a heat map has thousands


def find(page: Page) -> Iterator[Finding]:
    """One finding to a pair of colours, since one line of CSS mends all its uses."""
    for shades in _by_colours(text for text in shortfalls(page) if text.ratio >= FAINT):
        usual = max(shades, key=len)[0]
        repeats = tuple(text.box for shade in shades for text in shade if text is not usual)
        description = usual.describe() + (f", and {len(repeats)} more like it" if repeats else "")
        yield Finding(
            "contrast",
            description,
            usual.ratio,
            usual.box,
            usual.colours,
            repeats,
            f"contrast of {usual.colours}",
            selector=css_of(usual.thing),
        )


def _by_colours(texts: Iterable[Shortfall]) -> list[list[list[Shortfall]]]:
    exact: dict[tuple[int, ...], list[Shortfall]] = defaultdict(list)
    for text in texts:
        exact[*text.colour, *text.background].append(text)
    groups: dict[tuple[int, ...], list[list[Shortfall]]] = {}
    for channels, shade in sorted(exact.items(), key=lambda item: -len(item[1])):
        known = islice(groups, _MOST_COMPARED)
        near = (key for key in known if all(abs(a - b) <= _SAME_SHADE for a, b in zip(key, channels, strict=True)))
        groups.setdefault(next(near, channels), []).append(shade)
    return list(groups.values())
