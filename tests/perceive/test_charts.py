from dataclasses import replace

import pytest

from olhos import Box
from olhos.colour import colour_name
from olhos.ocr import with_canvas_text
from olhos.perceive.charts import with_bars

MONTHS, VALUES = ["Jan", "Feb", "Mar", "Apr"], [12, 19, 3, 7]
FOOT, UNIT = 150, 6


def text(x, y, words, anchor="middle"):
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>'


def labels(names=MONTHS):
    return "".join(text(70 + 50 * i, 188, name) for i, name in enumerate(names))


def axis(ticks=(0, 5, 10, 15, 20), x=36):
    levels = ((FOOT - 5 * UNIT * i, tick) for i, tick in enumerate(ticks))
    return "".join(f'<path d="M40 {y}H250" stroke="#ddd"/>' + text(x, y + 4, tick, "end") for y, tick in levels)


def bars(values=VALUES, fill="#2563eb", x=55, width=30, on=(0, 0, 0, 0)):
    return "".join(
        f'<rect x="{x + 50 * i}" y="{FOOT - UNIT * (max(value, 0) + base)}" width="{width}" '
        f'height="{UNIT * abs(value)}" rx="2" fill="{fill}"/>'
        for i, (value, base) in enumerate(zip(values, on, strict=True))
    )


def legend(*entries):
    return "".join(
        f'<rect x="{50 + 90 * i}" y="2" width="14" height="12" fill="{fill}"/>' + text(70 + 90 * i, 12, name, "start")
        for i, (name, fill) in enumerate(entries)
    )


POINTS = " ".join(f"{70 + 50 * i},{FOOT - UNIT * value}" for i, value in enumerate([4, 9, 15, 18]))
PLAIN = axis() + bars() + labels()
READABLE = {
    "plain": (PLAIN, VALUES),
    "negative": (axis() + bars([12, 19, -3, 7]) + labels(), [12, 19, -3, 7]),
    "thousands": (axis(["$0", "$5k", "$10k", "$15k", "$20k"]) + bars() + labels(), [12000, 19000, 3000, 7000]),
    "an axis that starts higher": (axis([50, 55, 60, 65, 70]) + bars() + labels(), [62, 69, 53, 57]),
    "numbers on the bars": (
        bars() + labels() + "".join(text(70 + 50 * i, 146 - UNIT * v, f"{v}.1") for i, v in enumerate(VALUES)),
        [12.1, 19.1, 3.1, 7.1],
    ),
    "no axis": (bars() + labels(), None),
    "ends between round numbers": (axis() + bars([12.27, 18.62, 3.41, 7.83]) + labels(), None),
    "a logarithmic axis": (axis([1, 10, 100, 1000, 10000]) + bars() + labels(), None),
    "two axes": (PLAIN + axis([0, 1, 2, 3, 4], x=270), None),
    "an axis that two languages read differently": (
        axis(["0", "5.000", "10.000", "15.000", "20.000"]) + bars() + labels(),
        None,
    ),
}
UNREADABLE = {
    "stacked": PLAIN + bars([3, 2, 5, 4], "#dc2626", on=VALUES),
    "one bar stacked": PLAIN + bars([0, 0, 5, 0], "#dc2626", on=VALUES),
    "floating": axis() + bars([5, 4, 6, 3], on=[0, 5, 9, 15]) + labels(),
    "a category with no bar": axis() + bars([12, 0, 3, 7]) + labels(),
    "no bar at the end": axis() + bars([12, 19, 3, 0]) + labels(),
    "a bar too low to measure": axis() + bars([12, 19, 3, 0.3]) + labels(),
    "a label missing": axis() + bars() + labels(["Jan", "Feb", "", "Apr"]),
    "bars and a curve": PLAIN + f'<polyline points="{POINTS}" fill="none" stroke="red" stroke-width="2"/>',
    "a line": axis() + labels() + f'<polyline points="{POINTS}" fill="none" stroke="red" stroke-width="3"/>',
    "an area": axis() + labels() + f'<polygon points="70,150 {POINTS} 220,150" fill="teal"/>',
    "a pie": '<circle cx="140" cy="110" r="60" fill="teal"/>' + legend(("New", "teal"), ("Old", "red")),
    "only a legend": legend(("New", "teal"), ("Old", "red")),
    "lines of a placeholder": "".join(
        f'<rect x="20" y="{20 + 30 * i}" width="{200 - 30 * i}" height="14" fill="#bbb"/>' for i in range(5)
    ),
}
OTHERS = {
    "grouped": axis()
    + bars(VALUES, "#2563eb", 52, 18)
    + bars([5, 6, 14, 9], "#dc2626", 70, 18)
    + labels()
    + legend(("Sales", "#2563eb"), ("Costs", "#dc2626")),
    "horizontal": "".join(
        text(4, 34 + 40 * i, name, "start") + f'<rect x="50" y="{18 + 40 * i}" width="{9 * v}" height="24" fill="{c}"/>'
        for i, (name, v, c) in enumerate(zip(MONTHS, VALUES, ["green", "red", "green", "green"], strict=True))
    ),
    "no labels": bars(),
}
DRAWINGS = {name: drawing for name, (drawing, _) in READABLE.items()} | UNREADABLE | OTHERS


def svg(drawing, name=""):
    return f'<svg aria-label="{name}" width="280" height="200" font-size="12" style="margin: 24px">{drawing}</svg>'


@pytest.fixture(scope="module")
def gallery(render):
    return with_bars(render("".join(svg(drawing, name) for name, drawing in DRAWINGS.items()), full_page=True))


def read(screen, name=""):
    """The bars of a drawing, and whether it is a blind spot."""
    chart = next(region for region in screen.regions if region.tag in ("svg", "canvas") and region.label == name)
    blind = any((spot.kind, spot.region) == ("chart", chart.id) for spot in screen.blind_spots)
    return [region for region in screen.children(chart) if region.role == "bar"], blind


@pytest.mark.parametrize("name", READABLE)
def test_a_bar_has_its_label_and_a_value_only_where_that_is_sure(gallery, name):
    found, blind = read(gallery, name)
    assert [bar.label for bar in found] == MONTHS
    assert [bar.value and float(bar.value) for bar in found] == (READABLE[name][1] or [None] * 4)
    assert not blind


@pytest.mark.parametrize("name", UNREADABLE)
def test_any_other_drawing_is_a_blind_spot(gallery, name):
    assert read(gallery, name) == ([], True)


def test_a_bar_has_its_box_and_colour(gallery):
    found, _ = read(gallery, "plain")
    corner = gallery.region(found[0].parent).box
    assert found[1].box == pytest.approx(Box(105, 36, 30, 114).moved(corner.x, corner.y), abs=1)
    assert {(bar.style.background, bar.states) for bar in found} == {((37, 99, 235), frozenset())}


def test_the_legend_names_each_series(gallery):
    found, _ = read(gallery, "grouped")
    assert [(bar.label, bar.placeholder, bar.value) for bar in found[3:6]] == [
        ("Feb", "Costs", "6"),
        ("Mar", "Sales", "3"),
        ("Mar", "Costs", "14"),
    ]


def test_horizontal_bars_run_from_the_top(gallery):
    found, _ = read(gallery, "horizontal")
    assert [(bar.label, round(bar.box.width / 9)) for bar in found] == list(zip(MONTHS, VALUES, strict=True))
    assert [colour_name(bar.style.background) for bar in found] == ["green", "red", "green", "green"]
    assert {bar.states for bar in found} == {frozenset({"horizontal"})}


def test_bars_need_no_labels(gallery):
    assert [bar.label for bar in read(gallery, "no labels")[0]] == [""] * 4


def test_reading_twice_adds_nothing_and_ids_stay_distinct(gallery):
    assert with_bars(gallery) is gallery
    ids = [region.id for region in (*gallery.regions, *gallery.hidden)]
    assert len(set(ids)) == len(ids)


def test_a_chart_that_is_not_seen_whole_is_a_blind_spot(render):
    cover = '<div style="position: absolute; left: 230px; top: 40px; width: 70px; height: 200px; background: #fff">'
    cut = f'<div style="width: 220px; overflow: hidden">{svg(PLAIN, "cut")}</div>'
    screen = render(svg(PLAIN, "covered") + svg(PLAIN, "whole") + cut + cover)
    assert read(with_bars(screen), "covered") == read(with_bars(screen), "cut") == ([], True)
    assert len(read(with_bars(screen), "whole")[0]) == 4
    assert read(with_bars(replace(screen, masks=(Box(400, 40, 200, 100),))), "whole") == ([], True)


@pytest.mark.parametrize("scale", [1, 2])
def test_a_canvas_is_read_like_an_svg(render, scale):
    screen = render(
        f"""<canvas id=c width={300 * scale} height={200 * scale} style="width: 300px"></canvas><script>
        const pen = c.getContext("2d"); pen.scale({scale}, {scale}); pen.font = "12px sans-serif";
        for (let tick = 0; tick <= 20; tick += 5) {{
          pen.fillStyle = "#ddd"; pen.fillRect(40, 169.5 - 7 * tick, 250, 1);
          pen.fillStyle = "#555"; pen.fillText(tick, 18, 174 - 7 * tick);
        }}
        {VALUES}.forEach((value, i) => {{
          pen.fillStyle = "#36a2eb80"; pen.fillRect(50 + 60 * i, 170 - 7 * value, 44, 7 * value);
          pen.fillStyle = "#555"; pen.fillText({MONTHS}[i], 62 + 60 * i, 188);
        }})</script>""",
        scale=scale,
        viewport="400x300",
    )
    found, _ = read(with_bars(with_canvas_text(screen)))
    assert [(bar.label, int(bar.value)) for bar in found] == list(zip(MONTHS, VALUES, strict=True))
