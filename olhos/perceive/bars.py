"""A chart's bars: what each is called, and how they compare."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.perceive.things import Thing, kept
from olhos.truth import MAYBE, NO, YES, Truth, truth
from olhos.values import folded, has_words

_SAME_LENGTH = 0.75  # px; a bar's end is measured no finer


def names_of_bar(bar: Thing) -> list[str]:
    """Its category, its series, and the two together."""
    category, series = bar.region.label, bar.region.placeholder
    return [category, series, f"{category} {series}", f"{series} {category}"] if series else [category]


def is_called(bar: Thing, words: str) -> Truth:
    """Maybe, where the axis cuts its name short or leaves it out, or the words are on the chart and tied to no bar."""
    if own := _fits(bar, words):
        return own
    if names_a_bar(bar, words):
        return NO
    on_the_chart = any(has_words(text.own_text, words) for text in _texts_by(bar.parent or bar))
    return truth(False, not bar.region.label or on_the_chart)


def names_a_bar(bar: Thing, words: str) -> bool:
    """Whether the words name this bar or another of its chart."""
    known: dict[tuple[Thing | None, str], bool] = bar.page.facts[names_a_bar]
    if (bar.parent, words) not in known:
        known[bar.parent, words] = any(
            _fits(each, words) for each in (bar.parent or bar).children if each.role == "bar"
        )
    return known[bar.parent, words]


def heights_of(bars: Sequence[Thing]) -> list[float] | None:
    """Numbers that rank the bars by what they stand for; None where they share no scale."""
    if len({bar.parent for bar in bars}) != 1:
        return None
    if all(bar.region.value for bar in bars):
        return [float(bar.region.value or 0) for bar in bars]
    if all(bar.has("negative") for bar in (bars[0].parent or bars[0]).children if bar.role == "bar"):
        return None  # the axis may as well run the other way
    lengths = [
        (bar.box.width if bar.has("horizontal") else bar.box.height) * (-1 if bar.has("negative") else 1)
        for bar in bars
    ]
    levels: dict[float, float] = {}
    level = min(lengths)
    for length in sorted(lengths):
        levels[length] = level = level if length - level <= _SAME_LENGTH else length
    return [levels[length] for length in lengths]


def _fits(bar: Thing, words: str) -> Truth:
    names = names_of_bar(bar)
    if any(has_words(name, words) for name in names):
        return YES
    starts = [start for name in names if len(start := folded(name).rstrip(".…")) > 2 and start[-1].isalpha()]
    whole = folded(words)
    is_short = any(whole.startswith(start) or (len(whole) > 2 and start.startswith(whole)) for start in starts)
    return MAYBE if is_short and whole[-1].isalpha() else NO


@kept
def _texts_by(chart: Thing) -> list[Thing]:
    """Legends and titles are often in a layer of their own."""
    return [text for text in chart.page.written if text.box.intersection(chart.box.grown(40))]
