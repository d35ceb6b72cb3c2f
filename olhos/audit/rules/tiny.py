"""Text that is too small for anyone to read."""

from collections import defaultdict
from collections.abc import Iterator

from olhos.audit.letters import is_wording
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page, Thing, called
from olhos.perceive.layout import everything
from olhos.perceive.overlays import is_behind_backdrop

_SMALLEST = 6  # px. A browser lets no relative size fall under this
_HIDING = 2  # px. Less than this is a way to hide words from all but screen readers
_LINE_HEIGHT = 1.5  # a taller line was scaled up, as in a drawing


def find(page: Page) -> Iterator[Finding]:
    by_size: dict[float, list[Thing]] = defaultdict(list)
    for thing in everything(page):
        size, region = thing.style.font_size, thing.region
        if _HIDING <= size < _SMALLEST and region.lines and is_wording(region.text):
            is_drawn = thing.visible or (region.cause == "inkless" and thing.style.color != thing.style.background)
            if is_drawn and region.lines[0].height < _LINE_HEIGHT * _SMALLEST and not is_behind_backdrop(thing):
                by_size[round(size, 1)].append(thing)
    for size, (first, *others) in by_size.items():
        yield Finding(
            "tiny",
            f"{called(first)} is set at {size:g} px" + f", and {len(others)} more like it" * bool(others),
            round(_SMALLEST - size, 1),
            first.lettering,
            subject_of(first),
            tuple(other.lettering for other in others),
            f"text of {size:g} px",
            blocks=True,
            selector=css_of(first),
        )
