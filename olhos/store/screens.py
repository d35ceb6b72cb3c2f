"""A Screen on disk: a PNG named by its SHA-256, and beside it a record of two JSON lines, the header and the regions.

Listing reads the first line alone.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from olhos.errors import OlhosError
from olhos.screen import BlindSpot, Box, Region, Screen
from olhos.store.files import check_version, write_atomically

FORMAT = 3


class _Versioned(BaseModel):
    version: int


class Header(_Versioned):
    image: str = Field(pattern=r"^[0-9a-f]{64}$")
    target: str
    title: str
    viewport: tuple[int, int]
    scale: float
    source: Literal["page", "image"]
    framing: str
    masks: tuple[Box, ...]
    time: datetime
    # Format 1 has none of these.
    url: str = ""
    dialogs: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    browser: str = ""
    fonts: tuple[str, ...] = ()
    unmasked: tuple[Box, ...] = ()
    edition: int = 1
    # Nor has format 2 these.
    language: str = ""


class _Body(BaseModel):
    regions: tuple[Region, ...]
    hidden: tuple[Region, ...]
    blind_spots: tuple[BlindSpot, ...] = ()


def image_path(record: Path, digest: str) -> Path:
    return record.with_name(f"{digest}.png")


def write_screen(record: Path, screen: Screen) -> Path:
    """Store the screen under the record's name, and return the path of its image."""
    image = image_path(record, screen.digest)
    write_atomically(image, screen.png)
    facts = {name: getattr(screen, name) for name in Header.model_fields.keys() - {"version", "image"}}
    header = Header(version=FORMAT, image=screen.digest, **facts)
    body = _Body.model_construct(regions=screen.regions, hidden=screen.hidden, blind_spots=screen.blind_spots)
    write_atomically(record, f"{header.model_dump_json()}\n{body.model_dump_json(exclude_defaults=True)}\n".encode())
    return image


def read_header(record: Path) -> Header:
    with _reading(record), record.open(encoding="utf-8-sig") as file:
        line = file.readline()
        check_version(record, _Versioned.model_validate_json(line).version, FORMAT)
        return Header.model_validate_json(line)


def read_screen(record: Path) -> Screen:
    header = read_header(record)
    image = image_path(record, header.image)
    with _reading(record):
        body = _Body.model_validate_json(record.read_text("utf-8-sig").partition("\n")[2])
    with _reading(image):
        png = image.read_bytes()
        if hashlib.sha256(png).hexdigest() != header.image:
            raise ValueError("the image does not match its name")
    facts = {name: value for name, value in header if name not in ("version", "image")}
    return Screen(png, body.regions, body.hidden, path=image, blind_spots=body.blind_spots, **facts)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        state = "missing" if isinstance(error, FileNotFoundError) else "damaged"
        raise OlhosError(f"{path} is {state}: restore it from version control, or capture or mark it again.") from error
