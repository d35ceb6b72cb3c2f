"""A picture of an area beyond the window, from a driver that can shoot only the window."""

from __future__ import annotations

import io
from collections.abc import Callable

from PIL import Image

from olhos.capture.live.driver import Window
from olhos.capture.page import script, with_timer
from olhos.errors import OlhosError
from olhos.screen import Box, pixel_slices, to_png


def stitch(top: Window, area: Box, shoot: Callable[[], bytes]) -> bytes:
    """Scroll over an area that is measured from the page's top left."""
    tiles = f"(...given) => {with_timer(script('live/tiles.js'))}(...given)"
    width, height, scale = top.run(tiles, "begin")
    try:
        whole = Image.new("RGB", (round(area.width * scale), round(area.height * scale)), "white")
        for y in range(0, round(area.height), height):
            for x in range(0, round(area.width), width):
                part = Box(area.x + x, area.y + y, min(width, area.width - x), min(height, area.height - y))
                left, above = top.run(tiles, "show", part.x, part.y)
                if part.grown(-1).share_in(Box(left, above, width, height).grown(20)) < 0.999 and min(part[2:]) > 2:
                    raise OlhosError("The page cannot be scrolled over the whole area: capture the window alone.")
                rows, columns = pixel_slices(part.moved(-left, -above), scale)
                tile = Image.open(io.BytesIO(shoot())).crop((columns.start, rows.start, columns.stop, rows.stop))
                whole.paste(tile, (round(x * scale), round(y * scale)))
    finally:
        top.run(tiles, "end")
    return to_png(whole)
