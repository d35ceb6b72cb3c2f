"""A Screen on disk: a PNG named by its SHA-256, and beside it a record of two JSON lines, the header and the regions.

Listing reads the first line alone.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, field_validator

from olhos.errors import OlhosError
from olhos.privacy import safe_url, without_secrets
from olhos.screen import BlindSpot, Box, Element, Mouse, Problem, Region, Screen, Varying
from olhos.store.files import write_atomically
from olhos.store.formats import Versioned, read_versioned

FORMAT = 3


class Header(Versioned):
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
    revision: int = 1
    problems: tuple[Problem, ...] = ()
    heard: tuple[str, ...] = ()
    scrolls_sideways: bool | None = None
    varying: tuple[Varying, ...] = ()

    @field_validator("target", "url")
    @classmethod
    def _without_tokens(cls, url: str) -> str:
        """Formats 1 and 2 kept some."""
        return safe_url(url)


class _Body(BaseModel):
    regions: tuple[Region, ...]
    hidden: tuple[Region, ...]
    blind_spots: tuple[BlindSpot, ...] = ()
    elements: tuple[Element, ...] = ()
    styles: tuple[str, ...] = ()
    mouse: Mouse = Mouse()


def image_path(record: Path, digest: str) -> Path:
    return record.with_name(f"{digest}.png")


def write_screen(record: Path, screen: Screen) -> Path:
    """Store the screen under the record's name, and return the path of its image."""
    for name, data in screen_files(record.name, screen).items():
        write_atomically(record.with_name(name), data)
    return image_path(record, without_secrets(screen).digest)


def screen_files(record: str, screen: Screen) -> dict[str, bytes]:
    """By name, the image and then the record. Every stored screen comes through here, and leaves its secrets."""
    screen = without_secrets(screen)
    facts = {name: getattr(screen, name) for name in Header.model_fields.keys() - {"version", "image"}}
    header = Header(version=FORMAT, image=screen.digest, **facts)
    body = _Body.model_construct(**{name: getattr(screen, name) for name in _Body.model_fields})
    lines = f"{header.model_dump_json()}\n{body.model_dump_json(exclude_defaults=True)}\n"
    return {f"{screen.digest}.png": screen.png, record: lines.encode()}


def read_header(record: Path) -> Header:
    with _reading(record):
        return read_versioned(record, Header, FORMAT, first_line=True)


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
    facts |= dict(body, blind_spots=_blind_spots(header, body))
    return Screen(png, path=image, **facts)


def _blind_spots(header: Header, body: _Body) -> tuple[BlindSpot, ...]:
    """The first revision took the window's edge for a limit that the user chose."""
    if header.revision > 1 or "within" in header.framing:
        return body.blind_spots
    return tuple(replace(s, chosen=False) if s.kind in ("window", "scroller") else s for s in body.blind_spots)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        state = "missing" if isinstance(error, FileNotFoundError) else "damaged"
        raise OlhosError(f"{path} is {state}: restore it from version control, or capture or mark it again.") from error
