"""The HTML report: one file that needs nothing else and asks the network for nothing."""

from __future__ import annotations

import base64
import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from olhos.errors import OlhosError
from olhos.screen import Box
from olhos.store.files import write_atomically

_ORDER = ("fail", "note", "pass")
_CLOSE_UP = (360, 72)  # the least that a close-up shows, in CSS pixels
_CLOSE_UP_MARGIN = 16
_MAX_CLOSE_UPS = 40  # to a section: the browser paints the whole picture for each


def write_report(sections: Iterable[Mapping[str, Any]], path: str | os.PathLike[str]) -> Path:
    """Write what `section` returned as one page, failures first."""
    path = Path(path).expanduser()
    if path.is_dir():
        raise OlhosError(f"{path} is a folder: give the report a file name, such as {path / 'report.html'}.")
    shown = [_laid_out(section) for section in sorted(sections, key=lambda section: section["ok"])]
    pictures = {p["digest"]: p for section in shown for p in (section["picture"], section["earlier"]) if p}
    script = _asset("report.js")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    page = environment.from_string(_asset("report.html.j2")).render(
        sections=shown,
        failed=sum(not section["ok"] for section in shown),
        pictures=pictures.values(),
        style=Markup(_asset("report.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    write_atomically(path, page.encode())
    return path


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _laid_out(section: Mapping[str, Any]) -> dict[str, Any]:
    pictures = [picture for picture in (section["earlier"], section["picture"]) if picture]
    area = Box(0, 0, max(p["width"] for p in pictures), max(p["height"] for p in pictures))
    entries = sorted(section["entries"], key=lambda entry: _ORDER.index(entry["status"]))
    return {
        **section,
        "area": area,
        "entries": [
            {**entry, "close_up": _close_up(entry["boxes"], area) if place < _MAX_CLOSE_UPS else None}
            for place, entry in enumerate(entries)
        ],
    }


def _close_up(boxes: Sequence[Sequence[float]], area: Box) -> list[int] | None:
    """The part of the picture that shows the boxes in their surroundings; failing that, the first of them."""
    if not boxes:
        return None
    around = Box.around(Box(*box) for box in boxes).grown(_CLOSE_UP_MARGIN)
    width, height = min(max(around.width, _CLOSE_UP[0]), area.width), min(max(around.height, _CLOSE_UP[1]), area.height)
    if around.area > area.area / 3 or height > 2 * width:
        return _close_up(boxes[:1], area) if len(boxes) > 1 else None
    x, y = around.centre
    left, top = min(max(x - width / 2, 0), area.width - width), min(max(y - height / 2, 0), area.height - height)
    return Box(left, top, width, height).to_list()
