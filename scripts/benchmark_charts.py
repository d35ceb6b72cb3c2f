"""How many bar charts of four libraries and of plain SVG olhos reads, and whether it ever reads one wrongly.

    python scripts/benchmark_charts.py [--seed 1]

The charts are drawn from seeded data, which is the answer key. The libraries come from npm on first use.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs

import olhos
from olhos.ocr import with_canvas_text
from olhos.perceive.charts import with_bars

Chart = dict[str, Any]

PACKAGES = "chart.js@4.6.4 chartjs-plugin-datalabels@2.2.0 apexcharts@8.10.1 echarts@6.1.0 plotly.js-dist-min@4.3.1"
SCRIPTS = {
    "chart.js": ["chart.js/dist/chart.umd.js", "chartjs-plugin-datalabels/dist/chartjs-plugin-datalabels.min.js"],
    "apexcharts": ["apexcharts/dist/apexcharts.min.js"],
    "echarts": ["echarts/dist/echarts.min.js"],
    "plotly": ["plotly.js-dist-min/plotly.min.js"],
    "plain SVG": [],
}
READABLE = ("plain", "plain", "plain", "horizontal", "horizontal", "grouped", "grouped", "negative")
LOOKALIKES = ("stacked", "mixed", "line", "area", "pie", "scatter")
CATEGORIES = (
    "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", "Mon Tue Wed Thu Fri Sat Sun", "Q1 Q2 Q3 Q4", "A B C D E F",
    "2019 2020 2021 2022 2023 2024", "Lisbon Porto Braga Coimbra Faro", "Search Direct Social Email Referral Other",
)  # fmt: skip
COLOURS = ("#2563eb", "#dc2626", "#16a34a", "#f59e0b", "#7c3aed", "#0d9488", "#9ca3af")


def charts(seed: int) -> Iterator[Chart]:
    chance = random.Random(seed)
    for library in SCRIPTS:
        for form in READABLE + LOOKALIKES:
            labels = chance.choice(CATEGORIES).split()
            labels = labels[: chance.randint(3, len(labels))]
            top, step = chance.choice([(20, 1), (20, 1), (90, 1), (30, 50), (9000, 1), (16, 5000)])
            count = 1 if form in ("plain", "horizontal", "negative", "pie") else chance.randint(2, 3)
            series: list[Chart] = [
                {"name": name, "values": [step * chance.randint(top // 10 + 1, top) for _ in labels]}
                for name in chance.sample(["Revenue", "Costs", "Visitors", "Orders", "Returns"], count)
            ]
            if form == "negative":
                series[0]["values"][chance.randrange(len(labels))] *= -1
            yield {
                "library": library,
                "form": form,
                "labels": labels,
                "series": series,
                "colours": chance.sample(COLOURS, 3) if chance.random() < 0.5 else None,
                "dark": chance.random() < 0.25,
                "numbers": chance.random() < 0.3,
                "rounded": chance.random() < 0.35,
                "size": (chance.randint(440, 760), chance.randint(260, 400)),
                "scale": chance.choice([1, 1, 1, 2]),
            }


def capture(eyes: olhos.Eyes, chart: Chart, modules: Path) -> olhos.Screen:
    sources = [modules / script for script in SCRIPTS[chart["library"]]] + [Path(__file__).resolve().with_suffix(".js")]
    width, height = chart["size"]
    with tempfile.TemporaryDirectory() as folder:
        (page := Path(folder, "chart.html")).write_text(
            f'<!doctype html><meta charset="utf-8"><body style="background: {"#16181d" if chart["dark"] else "#fff"}">'
            f'<div id="chart" style="width: {width}px; height: {height}px"></div>'
            + "".join(f'<script src="{source.as_uri()}"></script>' for source in sources)
            + f"<script>DRAW[{json.dumps(chart['library'])}](chart, {json.dumps(chart)})</script>",
            "utf-8",
        )
        return eyes.capture(page, viewport=(800, 440), scale=chart["scale"])


def outcome(chart: Chart, screen: olhos.Screen) -> Counter[str]:
    """Whether the chart was read, left as a blind spot, or read wrongly in any respect."""
    bars = [region for region in screen.regions if region.role == "bar"]
    if not bars:
        return Counter(["blind spot" if any(spot.kind == "chart" for spot in screen.blind_spots) else "wrong"])
    key = [(label, one["name"], one["values"][i]) for i, label in enumerate(chart["labels"]) for one in chart["series"]]
    if chart["form"] == "horizontal" and chart["library"] in ("echarts", "plotly"):  # these count from the bottom
        key.reverse()
    if chart["form"] in LOOKALIKES or len(bars) != len(key):
        return Counter(["wrong"])
    lengths = [bar.box.width if "horizontal" in bar.states else bar.box.height for bar in bars]
    unit = max(lengths) / max(abs(value) for *_, value in key)
    right = all(
        bar.label in (label, "")
        and bar.placeholder in (name, "")
        and (bar.value is None or float(bar.value) == value)
        and abs(length - unit * abs(value)) <= 2.5
        and ("horizontal" in bar.states) == (chart["form"] == "horizontal")
        for bar, length, (label, name, value) in zip(bars, lengths, key, strict=True)
    )
    parts = {"with labels": "label", "with values": "value", "with series": "placeholder"}
    whole = [part for part, name in parts.items() if all(getattr(bar, name) for bar in bars)]
    return Counter(["read", *whole] if right else ["wrong"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    folder = platformdirs.user_cache_path("olhos-bench") / "charts"
    if not (folder / "node_modules").exists():
        subprocess.run(["npm", "install", "-s", "--ignore-scripts", "--prefix", folder, *PACKAGES.split()], check=True)
    totals: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory() as home, olhos.Eyes(home=home) as eyes:
        for chart in charts(seed):
            result = outcome(chart, with_bars(with_canvas_text(capture(eyes, chart, folder / "node_modules"))))
            row = "lookalikes" if chart["form"] in LOOKALIKES else chart["library"]
            totals.setdefault(row, Counter()).update(result + Counter(["charts"]))
            if result["wrong"]:
                print("wrong:", json.dumps(chart))
    columns = ("charts", "read", "with labels", "with values", "with series", "blind spot", "wrong")
    print(" " * 12, *(f"{column:>12}" for column in columns))
    for row, counts in sorted(totals.items()):
        print(f"{row:12}", *(f"{counts[column]:12}" for column in columns))


if __name__ == "__main__":
    main()
