"""The mock and the page side by side, with each difference outlined and numbered on both."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from olhos.drift.result import Difference
from olhos.drift.side import css_pixels
from olhos.screen import Screen, to_png
from olhos.store.archive import Archive
from olhos.store.files import prepare_home, write_atomically

_GUTTER = 24
_TITLE = 32
_MARK = (214, 0, 120)


def store_composite(mock: Screen, screen: Screen, differences: Sequence[Difference], archive: Archive) -> Path:
    left, right = (Image.fromarray(css_pixels(side)) for side in (mock, screen))
    sheet = Image.new("RGB", (left.width + _GUTTER + right.width, _TITLE + max(left.height, right.height)), "#30343b")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    for title, side, x in (("mock", left, 0), ("page", right, left.width + _GUTTER)):
        pen.text((x + 8, _TITLE / 2), title, "white", font, anchor="lm")
        sheet.paste(side, (x, _TITLE))
        for number, difference in enumerate(differences, 1):
            box = difference.box.grown(3).moved(x, _TITLE)
            pen.rectangle((box.x, box.y, box.right, box.bottom), outline=_MARK, width=2)
            corner = max(box.x, x), max(box.y - 18, _TITLE)
            pen.rectangle((*corner, corner[0] + font.getlength(str(number)) + 8, corner[1] + 18), _MARK)
            pen.text((corner[0] + 4, corner[1] + 9), str(number), "white", font, anchor="lm")
    png = to_png(sheet)
    prepare_home(archive.home)
    write_atomically(path := archive.folder / "marked" / f"{hashlib.sha256(png).hexdigest()}.png", png)
    return path
