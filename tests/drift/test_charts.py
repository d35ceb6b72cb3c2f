"""A chart in another style passes only if it plots the same: each restyling has a twin with other data."""

import math

import pytest

DATA, DAYS = (120, 190, 70, 150), ("Mon", "Tue", "Wed", "Thu")
COLOURS = ("#36a2eb", "#ff6384", "#ffcd56", "#4bc0c0")


def framed(marks, days=DAYS, unit=100, grid='stroke="#ddd"', top=20):
    """On a canvas, where the labels are known only by their pixels."""
    rules = "".join(f'<path d="M50 {220.5 - 100 * n}H450" {grid}/>' for n in range(3))
    ticks = "".join(f'<text x="14" y="{225 - 100 * n}">{n * unit}</text>' for n in range(3))
    names = "".join(f'<text x="{88 + 100 * n}" y="242">{day}</text>' for n, day in enumerate(days))
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="480" height="300" font-size="12" font-family="sans-serif">'
        f'<g transform="translate(0 {top})">{rules}{ticks}{names}{marks}</g></svg>'
    )
    return (
        f'<img hidden src=\'data:image/svg+xml,{svg.replace("#", "%23")}\'><canvas width="480" height="300"></canvas>'
        '<script>onload = () => document.querySelector("canvas").getContext("2d").drawImage(document.images[0], 0, 0)'
        "</script>"
    )


def bars(data=DATA, width=60, colours=COLOURS[:1] * 4, more="", **frame):
    shapes = (
        f'<rect x="{100 + 100 * n - width / 2}" y="{220 - value}" width="{width}" height="{value}"'
        f' rx="{(60 - width) / 4}" fill="{colour}"/>'
        for n, (value, colour) in enumerate(zip(data, colours, strict=True))
    )
    return framed("".join(shapes) + more, **frame)


def line(data=DATA, width=2):
    points = " ".join(f"{100 + 100 * n},{220 - value}" for n, value in enumerate(data))
    return framed(
        f'<polyline points="{points}" fill="none" stroke="#36c" stroke-linejoin="round" stroke-width="{width}"/>'
    )


def ring(data=DATA, width=30):
    radius, arcs = 100 - width / 2, ""
    lengths = [2 * math.pi * radius * value / sum(data) for value in data]
    for n, (length, colour) in enumerate(zip(lengths, COLOURS, strict=True)):
        arcs += (
            f'<circle cx="120" cy="120" r="{radius}" fill="none" stroke="{colour}" stroke-width="{width}"'
            f' stroke-dasharray="{length} 999" stroke-dashoffset="{-sum(lengths[:n])}"/>'
        )
    return f'<svg width="240" height="240">{arcs}</svg>'


BLUES = "#1e3a8a", "#3b82f6"
THRESHOLD = '<path d="M50 {}.5H450" stroke="#555"/>'
RESTYLED = {
    "slim, round bars": (bars(), bars(width=32)),
    "a dashed grid": (bars(), bars(grid='stroke="#999" stroke-dasharray="4 4"')),
    "no grid": (bars(), bars(grid="")),
    "a plot that is set lower": (bars(), bars(top=30)),
    "a thick line": (line(), line(width=5)),
    "a thick ring": (ring(), ring(width=60)),
}
OTHER_DATA = {
    "a bar is 2 px higher": (bars(), bars((120, 190, 72, 150), width=32)),
    "all bars are lower": (bars(), bars([value * 0.95 for value in DATA], width=32)),
    "a bar is gone": (bars(), bars((120, 190, 0, 150), grid="")),
    "another scale": (bars(), bars(width=32, unit=300)),
    "a scale below zero": (bars(), bars(width=32, unit=-100)),
    "two labels swap": (bars(), bars(width=32, days=("Tue", "Mon", "Wed", "Thu"))),
    "one bar is darker": (bars(), bars(colours=(*COLOURS[:1] * 3, "#1547a0"))),
    "one slim bar is darker": (bars(), bars(width=32, colours=(*COLOURS[:1] * 3, "#1547a0"))),
    "two series trade shades": (bars(colours=BLUES * 2), bars(colours=BLUES[::-1] * 2)),
    "two slim series trade shades": (bars(colours=BLUES * 2), bars(width=32, colours=BLUES[::-1] * 2)),
    "a new threshold": (bars(), bars(more=THRESHOLD.format(60))),
    "a threshold moves": (bars(more=THRESHOLD.format(60)), bars(width=32, more=THRESHOLD.format(80))),
    "a point is 4 px higher": (line(), line((120, 190, 74, 150), width=5)),
    "the line ends sooner": (line(), line(DATA[:3], width=5)),
    "a slice is larger": (ring(), ring((120, 190, 76, 150), width=60)),
}


@pytest.mark.parametrize(("old", "new"), RESTYLED.values(), ids=RESTYLED)
def test_a_chart_in_another_style_is_cosmetic(drift, old, new):
    [change] = drift(old, new).changes
    assert not change.meaningful
    assert change.description.endswith("plots the same, in another style")


@pytest.mark.parametrize(("old", "new"), OTHER_DATA.values(), ids=OTHER_DATA)
def test_no_style_hides_other_data(drift, old, new):
    assert drift(old, new).verdict == "meaningful"
