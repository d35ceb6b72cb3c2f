"""Text regions from pixels, for images and canvases, which have no DOM."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from olhos.capture.ocr.blocks import Line, join_wrapped, measure
from olhos.capture.ocr.cache import read_cached
from olhos.screen import Box, Region, Screen, Style, pixel_slices

_SMALLEST_CANVAS = 12  # CSS pixels a side; no legible text fits in less


def with_image_text(screen: Screen) -> Screen:
    """The screen of an image, with a region for each piece of text in it."""
    return replace(screen, regions=tuple(_regions(_lines(screen, screen.box), first_id=0, canvas=None)))


def with_canvas_text(screen: Screen) -> Screen:
    """The screen with the text drawn on each canvas as children of that canvas."""
    read = {region.parent for region in screen.regions if "recognised" in region.states}
    unread = {region.id for region in screen.regions if region.role == "canvas" and region.id not in read}
    if not unread:
        return screen
    # Text that lies over a canvas is in its pixels too, and already has a region.
    taken = [box for region in screen.regions if region.text for box in region.lines or (region.box,)]
    taken += [region.box for region in screen.regions if region.value or region.placeholder]
    next_id = 1 + max(region.id for region in (*screen.regions, *screen.hidden))
    regions = []
    for region in screen.regions:
        regions.append(region)
        if region.id in unread and min(region.box.width, region.box.height) >= _SMALLEST_CANVAS:
            others = [box for box in taken if box.intersection(region.box)]
            others += [screen.region(cover).box for cover in region.covered_by]
            lines = [line for line in _lines(screen, region.box) if sum(map(line.box.share_in, others)) < 0.5]
            regions += (children := list(_regions(lines, next_id, region)))
            taken += [child.box for child in children]  # charts are often canvases in layers
            next_id += len(children)
    return replace(screen, regions=tuple(regions))


def _lines(screen: Screen, area: Box) -> list[Line]:
    rows, columns = pixel_slices(area, screen.scale)
    pixels = screen.pixels[rows, columns]
    if not pixels.size or (pixels == pixels[0, 0]).all():
        return []
    lines = []
    for text, box in read_cached(pixels):
        line = measure(text, box, pixels)
        placed = Box(*(side / screen.scale for side in line.box.moved(columns.start, rows.start)))
        lines.append(replace(line, box=placed, size=line.size / screen.scale))
    return lines


def _regions(lines: list[Line], first_id: int, canvas: Region | None) -> Iterator[Region]:
    for number, block in enumerate(join_wrapped(lines), first_id):
        longest = max(block, key=lambda line: len(line.text))
        yield Region(
            id=number,
            parent=canvas.id if canvas else None,
            role="text",
            box=Box.around(line.box for line in block),
            text=" ".join(line.text for line in block),
            states=frozenset({"recognised"}) | (canvas.states & {"dimmed"} if canvas else set()),
            style=Style(color=longest.color, background=longest.background, font_size=round(longest.size, 1)),
            lines=tuple(line.box for line in block),
            layer=canvas.layer if canvas else 0,
        )
