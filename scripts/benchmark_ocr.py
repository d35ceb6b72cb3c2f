"""How much of a page olhos reads from its screenshot alone, with the page's DOM as the answer key.

    python scripts/benchmark_ocr.py [--every N] [--cases FILE.jsonl | PAGE ...]

By default the pages are the repository's own, with sparse and dense ones drawn here; --cases takes those of a file
in bench/cases. Each is shot on every device, or with --every N on one in N of them in turn. No screenshot is told its
scale, as none that a user saved would be.
"""

from __future__ import annotations

import argparse
import random
import re
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmark_pages import bench_screens

import olhos
from olhos import Box, Region, Screen
from olhos.perceive import Page
from olhos.perceive.image_controls import with_controls

ROOT = Path(__file__).resolve().parent.parent
DEVICES = {
    "phone": ((390, 844), 3),
    "laptop": ((1280, 800), 1),
    "4K at 200%": ((1920, 1080), 2),
    "4K at 100%": ((3840, 2160), 1),
}
SPARSE = (
    "Internal Server Error",
    "Not Found",
    "502 Bad Gateway",
    "Loading",
    "OK",
    "Sessão expirada",
    "404",
    "Forbidden",
)
WORDS = "order invoice pending shipped Lisbon Porto refund Ana Bruno paid overdue draft server backup failed".split()
FONTS = ("sans-serif", "serif", "monospace")
CONTROLS = ("button", "textbox", "checkbox", "row")


def pages(folder: Path) -> Iterator[tuple[str, Path]]:
    for pattern in ("calibration/pages", "examples/pages", "indices/pages"):
        yield from (("pages", page) for page in sorted((ROOT / pattern).glob("*.html")))
    chance = random.Random(1)
    drawn = []
    for words in SPARSE:
        colours = chance.choice(["", "", "background: #111; color: #ddd", "color: #888"])
        place = chance.choice(["", "margin: 45vh 40vw", "margin: 85vh 0 0 55vw"])
        font = f"{chance.choice([12, 14, 16, 24])}px {chance.choice(FONTS)}"
        drawn.append(("sparse", f'<body style="font: {font}; {colours}"><p style="{place}">{words}'))
    for font in FONTS[:2]:
        rows = "".join(
            "<tr>" + "".join(f"<td>{chance.choice(WORDS)}<td>{chance.randrange(10**6) / 100:,.2f}" for _ in range(5))
            for _ in range(60)
        )
        drawn.append(("dense", f'<table style="font: 12px {font}; border-spacing: 14px 2px; width: 100%">{rows}'))
    for number, (kind, html) in enumerate(drawn):
        (page := folder / f"{number}.html").write_text(f'<!doctype html><meta charset="utf-8">{html}', "utf-8")
        yield kind, page


def pages_of(cases: Path) -> Iterator[tuple[str, str]]:
    """One screen of each page, without the saved apps."""
    screens = bench_screens()
    families: dict[object, dict[str, str]] = {}
    for case in screens.read_cases(cases):
        if "app" not in case:
            families.setdefault(case.get("html") or (case["package"], case["page"]), case)
    with screens.serve() as origin:
        yield from (("pages", origin + screens.write_page(case, case.get("edit"))) for case in families.values())


def words_of(text: str) -> str:
    """Words and numbers as they are spelled, with their minus signs and without other punctuation."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return " ".join(re.findall(r"(?<!\S)-(?=\S?\d)|\d[\d.,:]*\d|[^\W_]+", text))


def texts_of(page: Screen) -> Iterator[tuple[str, Box]]:
    """Each text that shows whole, with its place."""
    for region in page.regions:
        written = "" if "secret" in region.states or region.role != "textbox" else region.value or region.placeholder
        text = region.text or written
        whole = all(line.share_in(page.box) > 0.99 for line in region.lines) and "…" not in text[:-1]
        if words_of(text) and whole and not region.covered:
            yield text, Box.around(region.lines or (region.box,))


def compare(page: Screen, image: Screen) -> tuple[Counter[str], list[str]]:
    """The counts for one screenshot, and a line for each mistake."""
    counts: Counter[str] = Counter()
    notes = []

    def placed(box: Box) -> Box:
        return Box(*(side / page.scale for side in box))

    read = [(region, placed(region.box)) for region in image.regions if region.text or region.value]
    unread = [placed(spot.box) for spot in image.blind_spots if spot.kind == "ink"]
    key = list(texts_of(page))
    for text, place in key:
        seen = " ".join(region.text or region.value or "" for region, box in read if box.intersection(place))
        found = f" {words_of(text)} " in f" {words_of(seen)} "
        flagged = any(spot.intersection(place) for spot in unread)
        outcome = "read" if found else "blind spot" if flagged else "misread" if seen else "lost"
        counts.update(["texts", outcome])
        notes += [] if found else [f"{outcome}: {text!r} as {seen!r} at {place}"]
    written = [region.box for region in page.regions if region.text or region.value or region.placeholder]
    strays = [f"stray text: {r.text!r} at {box}" for r, box in read if not any(map(box.intersection, written))]
    spots = [f"stray spot at {spot}" for spot in unread if not any(map(spot.intersection, written))]
    counts.update({"stray texts": len(strays), "stray spots": len(spots), "shots": 1, "with a spot": bool(unread)})
    seen_as = Page(page)
    for role in CONTROLS:
        real = [region for region in page.regions if role in roles_of(region) and not is_header(page, region)]
        # A div that is drawn as a button or a row is one to a person.
        real += [thing.region for thing in (seen_as.sure(role) if role in ("button", "row") else ())]
        real = list({region.box: region for region in reversed(real)}.values())
        counts[f"{role} real"] += sum(region.role == role for region in real)
        for box in (placed(region.box) for region in image.regions if region.role == role):
            match = next((region for region in real if is_same(box, region, role)), None)
            counts.update([f"{role} inferred"] + [f"{role} right"] * bool(match))
            counts[f"{role} found"] += bool(match and match.role == role)
            notes += [] if match else [f"no {role} at {box}"]
    return counts, notes + strays + spots


def roles_of(region: Region) -> set[str]:
    """A link that is drawn as a button is one to a person, and a drop-down list is a field."""
    drawn = region.style.filled or region.style.border
    return {region.role, {"link": "button" if drawn else "link", "select": "textbox"}.get(region.role, region.role)}


def is_header(page: Screen, row: Region) -> bool:
    return row.role == "row" and {cell.role for cell in page.children(row)} == {"columnheader"}


def is_same(box: Box, region: Region, role: str) -> bool:
    if role == "row":
        return box.share_in(region.box.grown(3)) > 0.9 and box.width > region.box.width / 2
    return min(box.share_in(region.box.grown(2)), region.box.share_in(box.grown(2))) > 0.7


def report(totals: dict[str, Counter[str]]) -> None:
    columns = ("shots", "with a spot", "texts", "read", "misread", "blind spot", "lost", "stray texts", "stray spots")
    print(" " * 12, *(f"{column:>11}" for column in (*columns, "share read")))
    for row, counts in sorted(totals.items(), key=lambda item: (item[0] == "all", item[0] in DEVICES)):
        print(f"{row:12}", *(f"{counts[c]:11}" for c in columns), f"{counts['read'] / max(counts['texts'], 1):11.1%}")
    for role in CONTROLS:
        right, inferred, found, real = (totals["all"][f"{role} {n}"] for n in ("right", "inferred", "found", "real"))
        print(f"{role:12} {right} of {inferred} inferred are right; {found} of {real} in the key are found")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", nargs="*", help="a file or URL to measure instead")
    parser.add_argument("--cases", type=Path)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--mistakes", action="store_true", help="list each one")
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder, olhos.Eyes(home=folder) as eyes:
        named = [("pages", page) for page in options.page]
        chosen = pages_of(options.cases) if options.cases else named or pages(Path(folder))
        for number, (kind, target) in enumerate(chosen):
            for device in list(DEVICES)[number % options.every :: options.every]:
                viewport, scale = DEVICES[device]
                page = eyes.capture(target, viewport=viewport, scale=scale)
                counts, notes = compare(page, with_controls(eyes.capture(page.png)))
                for row in (kind, device, "all"):
                    totals[row].update(counts)
                for note in notes * options.mistakes:
                    print(f"{Path(target).name}, {device}: {note}")
    report(totals)


if __name__ == "__main__":
    main()
