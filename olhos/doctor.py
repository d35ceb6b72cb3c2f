"""The checks behind olhos doctor. Each uses its part for real, and one that fails does not stop the others."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from olhos.capture.camera import Camera
from olhos.capture.launch import find_browser
from olhos.encoder import Encoder
from olhos.encoder.cache import VectorCache
from olhos.encoder.job import ImageJob, TextJob
from olhos.errors import OlhosError
from olhos.plain import table
from olhos.settings import Settings
from olhos.store.archive import Archive
from olhos.store.references import References
from olhos.store.screens import read_header

_EXAMPLE = Path(__file__).parent / "example" / "login.html"
_ON_THE_EXAMPLE = "Remember me"


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str


@dataclass(frozen=True)
class Diagnosis:
    checks: tuple[Check, ...]

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, "checks": [asdict(check) for check in self.checks]}

    def __str__(self) -> str:
        rows = [(check.name, "ok" if check.ok else "FAILED", check.detail) for check in self.checks]
        return table(("part", "state", "detail"), rows)


def diagnose(**checks: Callable[[], str]) -> Diagnosis:
    """Each check says what it found, or raises."""
    return Diagnosis(tuple(_run(name, check) for name, check in checks.items()))


def _run(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name, True, check())
    except OlhosError as error:
        return Check(name, False, str(error))
    except Exception as error:  # a broken installation is what this command is for
        return Check(name, False, f"{type(error).__name__}: {error}")


def try_browser(camera: Camera, settings: Mapping[str, Any]) -> str:
    screen = camera.take(_EXAMPLE, {})
    if screen.is_blank or not any(_ON_THE_EXAMPLE in region.text for region in screen.regions):
        raise OlhosError("The browser drew no text on the example page: install a font, such as fonts-liberation.")
    browser = "the attached browser" if settings["cdp"] else find_browser(settings["browser"])
    return f"{browser} drew the example page, with {len(screen.regions)} regions"


def try_model(encoder: Encoder) -> str:
    (query,) = encoder.compute(TextJob("query", ["a login form"]))
    near, far = encoder.compute(TextJob("document", ["Sign in with your password", "Rainfall by month"])) @ query
    if not near > far:
        raise OlhosError(f"{encoder.fingerprint} cannot tell two plain texts apart: download the model again.")
    encoder.compute(ImageJob(Image.new("RGB", (96, 96), "teal"), 4))
    return f"{encoder.fingerprint} (fingerprint {encoder.fingerprint.key()}) read texts and an image {encoder.place()}"


def try_ocr(camera: Camera) -> str:
    image = Image.new("RGB", (320, 96), "white")
    ImageDraw.Draw(image).text((24, 24), "Invoice", fill="black", font_size=36)
    if not any("Invoice" in region.text for region in camera.take(image, {}).regions):
        raise OlhosError("OCR did not read a plain word: reinstall rapidocr and onnxruntime.")
    return "read a word from an image"


def try_cache(settings: Settings) -> str:
    cache = VectorCache.from_settings(settings)
    count, size = cache.usage()
    cache.close()
    if cache.fault:
        raise OlhosError(f"{cache.path} cannot be used ({cache.fault}): set OLHOS_CACHE to a writable folder.")
    return f"{cache.path} holds {count} vectors, {size / 1e6:.0f} of {cache.limit / 1e6:.0f} MB"


def try_store(references: References) -> str:
    home = references.home
    try:
        tempfile.TemporaryFile(dir=next(path for path in (home, *home.parents) if path.exists())).close()
    except OSError as error:
        raise OlhosError(f"Cannot write in {home} ({error.strerror}): give --home a writable folder.") from error
    captures = [read_header(record) for record in Archive(home).records()]
    return f"{home} is writable; captures: {len(captures)}, references: {len(references.list())}"
