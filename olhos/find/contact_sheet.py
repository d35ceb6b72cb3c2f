"""The contact sheet: matches as one self-contained page of thumbnails."""

import base64
import io
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from PIL import Image, ImageOps

from olhos.errors import OlhosError
from olhos.find.matches import Matches
from olhos.find.selection import local_time
from olhos.store.files import write_atomically

_THUMBNAIL = (640, 640)


def write_contact_sheet(matches: Matches, title: str, path: Path) -> None:
    template = files(__package__).joinpath("contact_sheet.html.j2").read_text("utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    page = environment.from_string(template).render(
        title=title, matches=matches.matches, thumbnail=_thumbnail, local_time=local_time
    )
    write_atomically(path.expanduser().absolute(), page.encode(errors="replace"))


def _thumbnail(path: Path) -> str:
    try:
        with Image.open(path) as file:
            image = ImageOps.exif_transpose(file).convert("RGBA")
    except OSError as error:
        raise OlhosError(f"{path} can no longer be read: run `olhos index`, then search again.") from error
    image = image.crop((0, 0, image.width, min(image.height, 2 * image.width)))
    image.thumbnail(_THUMBNAIL)
    image.save(webp := io.BytesIO(), "WEBP", quality=85)
    return f"data:image/webp;base64,{base64.b64encode(webp.getvalue()).decode()}"
