"""A screenshot with a result's boxes drawn on it."""

import hashlib
import io
from pathlib import Path

from PIL import ImageDraw, ImageFont

from olhos.errors import OlhosError
from olhos.report.shown import Outcome, shown_result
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
    font = ImageFont.load_default(7 * line)
    for status, colour in _COLOURS.items():
        for number, item in enumerate(shown.items, 1):
            for box in item.boxes if item.status == status else ():
                left, top = max(0, box.x * screen.scale - line), max(0, box.y * screen.scale - line)
                right = max(left, min(image.width - 1, box.right * screen.scale + line))
                bottom = max(top, min(image.height - 1, box.bottom * screen.scale + line))
                pen.rectangle((left - 1, top - 1, right + 1, bottom + 1), outline="white")
                pen.rectangle((left, top, right, bottom), outline=colour, width=line)
                if number <= _MAX_NUMBERED:
                    width, height = pen.textlength(str(number), font) + 4 * line, 8 * line
                    top = top - height if top >= height else top
                    pen.rectangle((left, top, left + width, top + height), fill=colour)
                    pen.text((left + width / 2, top + height / 2), str(number), "white", font, anchor="mm")
    image.save(png := io.BytesIO(), "PNG", compress_level=1)
    path = screen.path.parent / "marked" / f"{hashlib.sha256(png.getvalue()).hexdigest()[:16]}.png"
    write_atomically(path, png.getvalue())
    return path
