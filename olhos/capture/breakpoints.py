"""The widths that a page's style sheets and scripts name. They say where to look first, and decide nothing."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

_EM = 16  # px; in a media query, whatever the page's own font size
_MOST_SCRIPT_NUMBERS = 24  # a script with more is a whole library, or holds data

_CONDITION = re.compile(r"@(media|import|container)\b([^{};]{1,1000})", re.IGNORECASE)
_FEATURE = re.compile(r"\((?:[^()]|(?<=\w)\([^()]*\))*\)")  # an innermost one, though it may hold a calc()
_OF_THE_WINDOW = re.compile("width|aspect-ratio|orientation|hover|pointer")
_LENGTH = re.compile(r"(?<![\w.])(\d*\.?\d{1,9})(px|r?em)\b")
_BOUND = re.compile(r"calc\([^()]*\)|(?<![\w.])\d*\.?\d{1,9}[a-z]+")
_COMPARED = re.compile(r"[<>=]=?\s?(\d{3,4})(?![\w.])|(?<![\w.])(\d{3,4})\s?[<>]")


@dataclass(frozen=True)
class Breakpoints:
    features: tuple[str, ...]  # the parts of its media queries that a resize can turn, as "(min-width: 40em)"
    container_sizes: tuple[tuple[float, str], ...]  # each with its unit
    styled: frozenset[int]  # the window widths on either side of each
    scripted: frozenset[int]


def read_breakpoints(sheets: Iterable[str], queries: Iterable[str], scripts: Iterable[str]) -> Breakpoints:
    """`queries` are those that its scripts gave to matchMedia, and `scripts` the pieces that deal with the width."""
    conditions = {(rule.lower(), text.lower()) for sheet in sheets for rule, text in _CONDITION.findall(sheet)}
    styled = _features(text for rule, text in conditions if rule != "container")
    scripted = _features(map(str.lower, queries))
    sizes = {size for rule, text in conditions if rule == "container" for size in _lengths(text)}
    return Breakpoints(
        features=tuple(sorted({half for feature in styled | scripted for half in _halves(feature)})),
        container_sizes=tuple(sorted(sizes)),
        styled=_widths(styled),
        scripted=_widths(scripted).union(*map(_compared_numbers, scripts)),
    )


def _features(conditions: Iterable[str]) -> set[str]:
    return {feature for text in conditions for feature in _FEATURE.findall(text) if _OF_THE_WINDOW.search(feature)}


def _halves(feature: str) -> list[str]:
    """Queries that each turn once as a window widens. One that turns on and off again could be stepped over."""
    if "min-" in feature or "max-" in feature or "width" not in feature:
        return [feature]
    return [feature, *(f"({end}-width: {length[0]})" for length in _BOUND.finditer(feature) for end in ("min", "max"))]


def _lengths(text: str) -> list[tuple[float, str]]:
    return [(float(number), unit) for number, unit in _LENGTH.findall(text)]


def _widths(features: Iterable[str]) -> frozenset[int]:
    return frozenset(
        side
        for feature in features
        for size, unit in _lengths(feature)
        for side in _sides(size * (1 if unit == "px" else _EM), feature)
    )


def _sides(at: float, feature: str = "") -> set[int]:
    """The whole widths next to a threshold. One that is itself whole may belong to either side, or to neither."""
    below, above = {math.ceil(at) - 1, math.ceil(at)}, {math.floor(at), math.floor(at) + 1}
    return below if "min-" in feature else above if "max-" in feature else below | above


def _compared_numbers(script: str) -> set[int]:
    numbers = {int(a or b) for a, b in _COMPARED.findall(script)}
    return {side for at in numbers for side in _sides(at)} if len(numbers) <= _MOST_SCRIPT_NUMBERS else set()
