"""A screenshot with a result's boxes drawn on it."""

import hashlib
import io
from collections.abc import Sequence
from pathlib import Path

from PIL import ImageDraw, ImageFont

from olhos.errors import OlhosError
from olhos.report.shown import Outcome, shown_result
from olhos.screen import Box
from olhos.store.files import write_atomically

_COLOURS = {"pass": "#137a3b", "note": "#9a5b00", "fail": "#d1202f"}  # in the order of painting
_MAX_NUMBERED = 200  # more numbers than this hide the picture


def annotate(result: Outcome) -> Path:
    """Save the capture with each row's boxes and number drawn on it, in marked/ beside the archived image."""
    shown = shown_result(result)
    screen = shown.screen
    if screen.path is None:
        raise OlhosError("This screen is not in the archive: get the result from Eyes, which stores every capture.")
    image = screen.image.copy()
    pen, line = ImageDraw.Draw(image), max(2, round(2 * screen.scale))
    tags = []
    for status, colour in _COLOURS.items():
        for number, item in enumerate(shown.items, 1):
            for box in (*item.boxes, *item.near) if item.status == status else ():
                frame = _scaled(box, screen.scale).grown(line)
                left, top = max(0, frame.x), max(0, frame.y)
                right, bottom = (
                    max(left, min(image.width - 1, frame.right)),
                    max(top, min(image.height - 1, frame.bottom)),
                )
                pen.rectangle((left - 1, top - 1, right + 1, bottom + 1), outline="white")
                pen.rectangle((left, top, right, bottom), outline=colour, width=line if box in item.boxes else 1)
                tags.append((number, frame, colour))
    font = ImageFont.load_default(7 * line)
    placed: list[Box] = []
    text = [_scaled(box, screen.scale) for region in screen.regions for box in region.lines]
    for number, frame, colour in sorted(tags)[:_MAX_NUMBERED]:
        size = pen.textlength(str(number), font) + 4 * line, 8 * line
        placed.append(tag := _tag_place(frame, size, Box(0, 0, *image.size), text, placed))
        pen.rectangle((tag.x, tag.y, tag.right, tag.bottom), fill=colour)
        pen.text(tag.centre, str(number), "white", font, anchor="mm")
    image.save(png := io.BytesIO(), "PNG", compress_level=1)
    path = screen.path.parent / "marked" / f"{hashlib.sha256(png.getvalue()).hexdigest()[:16]}.png"
    write_atomically(path, png.getvalue())
    return path


def _scaled(box: Box, scale: float) -> Box:
    return Box(*(side * scale for side in box))


def _tag_place(frame: Box, size: tuple[float, float], picture: Box, text: Sequence[Box], tags: Sequence[Box]) -> Box:
    """The place along the frame that covers least of other tags, and then least of the page's text."""
    width, height = size
    along = [frame.x + step * (width + 1) for step in range(4)] + [frame.right - width]
    corners = [(x, y) for y in (frame.y - height, frame.bottom) for x in along]
    corners[1:1] = [(frame.x - width, frame.y), (frame.right, frame.y)]
    places = [
        Box(max(0, min(x, picture.right - width)), max(0, min(y, picture.bottom - height)), width, height)
        for x, y in corners
    ]
    reach = Box.around(places)
    nearby = [[box for box in boxes if box.y < reach.bottom and box.bottom > reach.y] for boxes in (tags, text)]
    return min(places, key=lambda place: [sum(map(place.share_in, boxes)) for boxes in nearby])
