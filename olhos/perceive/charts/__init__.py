"""Bar charts in SVG and canvas, read from their pixels and texts. Every other drawing is a blind spot."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from olhos.perceive.charts.axis import values_of
from olhos.perceive.charts.drawing import Drawing, Unreadable
from olhos.perceive.charts.names import categories_of, series_of
from olhos.perceive.charts.shapes import find_bars
from olhos.screen import BlindSpot, Region, Screen, Style, likewise_beyond

_SMALLEST = 60, 36  # CSS pixels; less is an icon or a logo
_SAME_PLACE = 0.9
_TOOLBAR = 160 * 32  # the area of the buttons that libraries lay over a corner


def with_bars(screen: Screen) -> Screen:
    """The screen with the bars of each bar chart as its children. Call it after `with_canvas_text`.

    A drawing whose bars cannot be read with certainty gets none, and a blind spot of the kind "chart".
    """
    done = {region.parent for region in screen.regions if region.role == "bar"}
    done |= {spot.region for spot in screen.blind_spots if spot.kind == "chart"}
    regions, spots = list(screen.regions), list(screen.blind_spots)
    for chart in _drawings(screen):
        if chart.id in done:
            continue
        try:
            bars = _bars(screen, chart, 1 + max(region.id for region in (*regions, *screen.hidden)))
        except Unreadable as reason:
            note = f"olhos reads only plain bar charts, and {reason}: check its texts, or compare it with a reference"
            spots.append(BlindSpot("chart", chart.box, chart.id, note=note))
        else:
            end = 1 + max(map(regions.index, screen.subtree(chart)))
            regions[end:end] = bars
    if len(regions) == len(screen.regions) and len(spots) == len(screen.blind_spots):
        return screen
    return replace(screen, regions=tuple(regions), blind_spots=tuple(spots), beyond=likewise_beyond(screen, with_bars))


def _drawings(screen: Screen) -> Iterator[Region]:
    """Of layers that lie on one another, and of drawings within drawings, only the first."""
    found: list[Region] = []
    for region in screen.regions:
        whole = region.layout_box or region.box
        if region.tag not in ("svg", "canvas") or whole.width < _SMALLEST[0] or whole.height < _SMALLEST[1]:
            continue
        above = set(screen.ancestors(region))
        if any(
            other in above or min(region.box.share_in(other.box), other.box.share_in(region.box)) > _SAME_PLACE
            for other in found
        ):
            continue
        found.append(region)
        patch = screen.pixels_in(region.box)
        if patch.size and (patch != patch[0, 0]).any():
            yield region


def _bars(screen: Screen, chart: Region, first_id: int) -> list[Region]:
    whole = chart.layout_box or chart.box
    if max(whole.width - chart.box.width, whole.height - chart.box.height) > 2 or "beyond" in chart.states:
        raise Unreadable("this drawing is cut off")
    upright = Drawing.of(screen, chart.box)
    plot = find_bars(upright)
    covers = [cover.box for cover in map(screen.region, chart.covered_by) if cover.tag != "canvas"]
    for cover in filter(None, (box.intersection(chart.box) for box in (*covers, *screen.masks))):
        if cover.area > _TOOLBAR or cover.share_in(plot.drawing.on_screen(plot.box)) > 0.25:
            raise Unreadable("something lies over this drawing")
    if "dimmed" in chart.states:
        raise Unreadable("this drawing is dimmed")
    categories = categories_of(plot)
    values, series = values_of(plot, categories), series_of(plot, categories, upright)
    # Pixels round the widths differently, which would make the area of a shorter bar the larger.
    width = median(bar.box.width for bar in plot.bars)
    return [
        Region(
            id=first_id + number,
            parent=chart.id,
            role="bar",
            box=plot.drawing.on_screen(bar.box._replace(x=bar.box.centre[0] - width / 2, width=width)),
            label=categories.names[number],
            value=values[number],
            placeholder=series[number],
            states=frozenset(["horizontal"] * plot.drawing.turned + ["negative"] * (not plot.rises(bar))),
            style=Style(background=bar.colour, filled=True),
            layer=chart.layer,
        )
        for number, bar in enumerate(plot.bars)
    ]
