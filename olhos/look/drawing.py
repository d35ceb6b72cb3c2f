"""Annotated SVGs: the capture, untouched, under labelled boxes."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from olhos.plain import printable
from olhos.screen import Box, Screen
from olhos.store.archive import Archive
from olhos.store.files import write_atomically

Line = tuple[float, float, float, float]
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


def draw(screen: Screen, marks: Sequence[tuple[Box, str]], archive: Archive, ruler: Line | None = None) -> Path:
    template = files(__package__).joinpath("drawing.svg.j2").read_text("utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    svg = environment.from_string(template).render(
        area=screen.box,
        png=base64.b64encode(screen.png).decode(),
        marks=[(box, printable(label[:80]).translate(_NOT_XML)) for box, label in marks],
        ruler=ruler,
    )
    return save_marked(svg.encode(), ".svg", archive)


def save_marked(data: bytes, suffix: str, archive: Archive) -> Path:
    path = archive.folder / "marked" / f"{hashlib.sha256(data).hexdigest()[:16]}{suffix}"
    write_atomically(path, data)
    return path
