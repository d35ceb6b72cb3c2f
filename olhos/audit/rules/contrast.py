"""Text that can be read, but falls short of WCAG AA."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from olhos.audit.layout import Layout
from olhos.audit.legibility import FAINT, Shortfall, shortfalls
from olhos.audit.result import Finding
from olhos.colour import to_hex


def find(layout: Layout) -> Iterator[Finding]:
    """One finding to a text colour, since one line of CSS mends all its uses."""
    by_colour: dict[str, list[Shortfall]] = defaultdict(list)
    for shortfall in layout.once(shortfalls):
        if shortfall.ratio >= FAINT:
            by_colour[shortfall.colours if shortfall.even else f"{to_hex(shortfall.colour)} on a picture"].append(
                shortfall
            )
    for colours, (first, *others) in by_colour.items():
        more = f", as do {len(others)} more" if len(others) > 1 else ", as does 1 more" if others else ""
        yield Finding(
            "contrast",
            f"{layout.name(first.region)} has {first.ratio:.2f}:1 and needs {first.needed:g}:1{more} ({first.colours})",
            first.ratio,
            first.box,
            colours,
            tuple(other.box for other in others),
        )
