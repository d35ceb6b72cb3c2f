"""The HTML page of a report or a review. A report is one file that needs nothing else and asks the network nothing."""

import base64
import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from olhos.errors import OlhosError
from olhos.report.groups import CauseGroup, distinct_titles, group_by_cause
from olhos.store.files import rename

_SCRIPTS = ("dom.js", "pictures.js", "marks.js", "viewer.js", "details.js", "ruler.js", "index.js", "app.js")
_MOST_BYTES = 150_000_000  # of the pictures that are read from files: a browser holds the whole report in memory

Picture = str | Path  # a PNG in base 64, or its file


def write_report(
    sections: Iterable[Mapping[str, Any]],
    path: str | os.PathLike[str],
    *,
    headline: str | None = None,
    problems: Sequence[str] = (),
) -> Path:
    """Write what `section` returned as one page, failures first. `problems` are of the run as a whole."""
    ordered = sorted(sections, key=lambda section: section["ok"])
    pictures: dict[str, Picture] = {}
    for section in ordered:
        pictures |= {digest: Path(file) for digest, file in section.get("files", {}).items()} | section.get("pngs", {})
    screens = [{key: value for key, value in section.items() if key not in ("pngs", "files")} for section in ordered]
    groups = {str(number): group for number, group in enumerate(group_by_cause(screens))}
    headline = headline or _headline(len(screens), sum(not screen["ok"] for screen in screens))
    return write_page(path, render(screens, groups, headline, pictures=pictures, problems=problems))


def write_page(path: str | os.PathLike[str], page: Iterable[str]) -> Path:
    path = Path(path).expanduser()
    if path.is_dir():
        raise OlhosError(f"{path} is a folder: give the report a file name, such as {path / 'report.html'}.")
    scratch = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("w", encoding="utf-8", newline="") as file:
            file.writelines(page)
        rename(scratch, path)
    except OSError as error:
        raise OlhosError(
            f"Cannot write {path} ({error.strerror}): choose a writable folder with free space."
        ) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
    return path


def render(
    screens: Sequence[Mapping[str, Any]],
    groups: Mapping[str, CauseGroup],
    headline: str,
    *,
    pictures: Mapping[str, Picture] | None = None,
    deciding: str = "",
    problems: Sequence[str] = (),
) -> Iterator[str]:
    """The page, piece by piece. `deciding` is the script that makes it a review, with pictures from its server."""
    script = "\n".join([*map(_asset, _SCRIPTS), deciding, "start();"])
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    titles = distinct_titles(screens)
    return environment.from_string(_asset("report.html.j2")).generate(
        run={
            "served": bool(deciding),
            "screens": [{**screen, "title": title} for screen, title in zip(screens, titles, strict=True)],
            "groups": [{"id": id_, **vars(group)} for id_, group in groups.items()],
            "problems": problems,
        },
        headline=headline,
        pngs=_encoded(pictures or {}),
        style=Markup(_asset("report.css") + _asset("ruler.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _encoded(pictures: Mapping[str, Picture]) -> Iterator[tuple[str, str]]:
    """One at a time. The page says of each that is left out that it is."""
    room = _MOST_BYTES
    for digest, picture in pictures.items():
        if isinstance(picture, str):
            yield digest, picture
        elif room > 0:
            with suppress(OSError):
                room -= len(png := picture.read_bytes())
                yield digest, base64.b64encode(png).decode("ascii")


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _headline(total: int, failed: int) -> str:
    if total < 2:
        return "The check failed" if failed else "The check passed" if total else "No checks were made"
    return f"{failed} of {total} checks failed" if failed else f"All {total} checks passed"
