"""Text regions from pixels, for images and canvases, which have no DOM."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from olhos.ocr.blocks import TextLine, join_wrapped, measure
from olhos.ocr.cache import read_cached
from olhos.screen import BlindSpot, Box, Region, Screen, Style, likewise_beyond, pixel_slices

_SMALLEST_CANVAS = 12  # CSS pixels a side; no legible text fits in less
_UNREAD = "what looks like writing at {} could not be read: {}"


def with_image_text(screen: Screen) -> Screen:
    """The screen of an image, with a region for each piece of text in it and a blind spot for each that is unread."""
    lines, unread = _read(screen, screen.box)
    spots = [
        BlindSpot("ink", box, note=_UNREAD.format(box, "give the page itself, or a sharper image")) for box in unread
    ]
    regions = tuple(_regions(lines, first_id=0, canvas=None))
    return replace(screen, regions=regions, blind_spots=tuple(dict.fromkeys((*screen.blind_spots, *spots))))


def with_canvas_text(screen: Screen) -> Screen:
    """The screen with the text drawn on each canvas as children of that canvas."""
    read = {region.parent for region in screen.regions if "recognised" in region.states}
    read |= {spot.region for spot in screen.blind_spots if spot.kind == "ink"}
    unread = {region.id for region in screen.regions if region.role == "canvas" and region.id not in read}
    if not unread:
        return screen
    # Text that lies over a canvas is in its pixels too, and already has a region.
    taken = [box for region in screen.regions if region.text for box in region.lines or (region.box,)]
    taken += [region.box for region in screen.regions if region.value or region.placeholder]
    next_id = 1 + max(region.id for region in (*screen.regions, *screen.hidden))
    regions, spots = [], list(screen.blind_spots)
    for region in screen.regions:
        regions.append(region)
        if region.id in unread and min(region.box.width, region.box.height) >= _SMALLEST_CANVAS:
            lines, inked = _read_canvas(screen, region, taken)
            cure = "capture it with a larger --scale, or mask it"
            spots += [BlindSpot("ink", box, region.id, note=_UNREAD.format(box, cure)) for box in inked]
            regions += (children := list(_regions(lines, next_id, region)))
            taken += [*inked, *(child.box for child in children)]  # charts are often canvases in layers
            next_id += len(children)
    beyond = likewise_beyond(screen, with_canvas_text)
    return replace(screen, regions=tuple(regions), blind_spots=tuple(spots), beyond=beyond)


def _read_canvas(screen: Screen, canvas: Region, taken: list[Box]) -> tuple[list[TextLine], list[Box]]:
    others = [box for box in taken if box.intersection(canvas.box)]
    others += [screen.region(cover).box for cover in canvas.covered_by]
    lines, inked = _read(screen, canvas.box)
    lines = [line for line in lines if sum(map(line.box.share_in, others)) < 0.5]
    return lines, [box for box in inked if sum(map(box.share_in, others)) < 0.3]


def _read(screen: Screen, area: Box) -> tuple[list[TextLine], list[Box]]:
    rows, columns = pixel_slices(area, screen.scale)
    pixels = screen.pixels[rows, columns]
    if not pixels.size or (pixels == pixels[0, 0]).all():
        return [], []

    def placed(box: Box) -> Box:
        return Box(*(side / screen.scale for side in box.moved(columns.start, rows.start)))

    reading = read_cached(pixels)
    measured = (measure(found, pixels) for found in reading.lines)
    lines = [replace(line, box=placed(line.box), size=line.size / screen.scale) for line in measured]
    return lines, list(map(placed, reading.unread))


def _regions(lines: list[TextLine], first_id: int, canvas: Region | None) -> Iterator[Region]:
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
