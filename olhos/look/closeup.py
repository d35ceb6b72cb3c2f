"""Crops, enlargements and montages. No pixel is ever resampled."""

import io
import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from olhos.capture.options import Target
from olhos.errors import OlhosError
from olhos.look.drawing import save_marked
from olhos.look.places import Place, box_on, parse_place
from olhos.screen import Screen
from olhos.store.archive import Archive
from olhos.store.files import write_atomically

MAX_TARGETS = 16
MAX_ZOOM = 32
MAX_PIXELS = 64_000_000
_GAP = 24  # between tiles; it holds each tile's number
_BACKDROP = "#444444"


def close_up(
    targets: Sequence[Target],
    capture: Callable[[Target], Screen],
    box: Place | None,
    zoom: int,
    out: str | os.PathLike[str] | None,
    archive: Archive,
) -> Path:
    numbers = None if box is None else parse_place(box)
    path = None if out is None else Path(out).expanduser().absolute()
    if numbers and len(numbers) != 4:
        raise OlhosError(f"{box!r} is a point: give the box as x,y,width,height.")
    if zoom not in range(1, MAX_ZOOM + 1):
        raise OlhosError(f"The zoom is {zoom}: give a whole number from 1 to {MAX_ZOOM}, so that pixels stay exact.")
    if len(targets) > MAX_TARGETS:
        raise OlhosError(f"There are {len(targets)} targets: a montage takes up to {MAX_TARGETS}.")
    if path and path.suffix.lower() != ".png":
        raise OlhosError(f"The result is a PNG: give {path.name} the ending .png.")
    if path and _is_stored_or_source(path, targets, archive):
        raise OlhosError(f"Writing {path} would replace a capture, a reference or the input: choose another name.")
    tiles = [screen.crop(box_on(screen, numbers)) if numbers else screen.image for screen in map(capture, targets)]
    _montage(tiles, int(zoom)).save(png := io.BytesIO(), "PNG", compress_level=3)
    if not path:
        return save_marked(png.getvalue(), ".png", archive)
    write_atomically(path, png.getvalue())
    return path


def _is_stored_or_source(path: Path, targets: Sequence[Target], archive: Archive) -> bool:
    real = os.path.realpath(path)
    sources = (os.path.realpath(target) for target in targets if isinstance(target, str | os.PathLike))
    return real in sources or (path.exists() and Path(real).is_relative_to(archive.home.resolve()))


def _montage(tiles: Sequence[Image.Image], zoom: int) -> Image.Image:
    gap = _GAP if len(tiles) > 1 else 0
    columns = len(tiles) if len(tiles) <= 3 else math.ceil(math.sqrt(len(tiles)))
    cell = (max(tile.width for tile in tiles) * zoom + gap, max(tile.height for tile in tiles) * zoom + gap)
    width, height = columns * cell[0] + gap, math.ceil(len(tiles) / columns) * cell[1] + gap
    if width * height > MAX_PIXELS:
        raise OlhosError(
            f"The picture would be {width}x{height}, over {MAX_PIXELS // 10**6} megapixels: crop it or zoom less."
        )
    sheet = Image.new("RGB", (width, height), _BACKDROP)
    for place, tile in enumerate(tiles):
        x, y = gap + place % columns * cell[0], gap + place // columns * cell[1]
        sheet.paste(tile.resize((tile.width * zoom, tile.height * zoom), Image.Resampling.NEAREST), (x, y))
        if gap:
            ImageDraw.Draw(sheet).text((x, y - 5), str(place + 1), "white", ImageFont.load_default(14), anchor="ls")
    return sheet
