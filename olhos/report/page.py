"""The HTML page of a report or a review. A report is one file that needs nothing else and asks the network nothing."""

import base64
import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from olhos.errors import OlhosError
from olhos.report.groups import CauseGroup, group_by_cause
from olhos.store.files import write_atomically

_SCRIPTS = ("dom.js", "pictures.js", "viewer.js", "details.js", "index.js", "app.js")


def write_report(sections: Iterable[Mapping[str, Any]], path: str | os.PathLike[str]) -> Path:
    """Write what `section` returned as one page, failures first."""
    ordered = sorted(sections, key=lambda section: section["ok"])
    pngs = {digest: png for section in ordered for digest, png in section["pngs"].items()}
    screens = [{key: value for key, value in section.items() if key != "pngs"} for section in ordered]
    groups = {str(number): group for number, group in enumerate(group_by_cause(screens))}
    return write_page(path, screens, groups, pngs, _headline(len(screens), sum(not s["ok"] for s in screens)))


def write_page(
    path: str | os.PathLike[str],
    screens: Sequence[Mapping[str, Any]],
    groups: Mapping[str, CauseGroup],
    pngs: Mapping[str, str],
    headline: str,
) -> Path:
    path = Path(path).expanduser()
    if path.is_dir():
        raise OlhosError(f"{path} is a folder: give the report a file name, such as {path / 'report.html'}.")
    write_atomically(path, render(screens, groups, headline, pngs=pngs).encode())
    return path


def render(
    screens: Sequence[Mapping[str, Any]],
    groups: Mapping[str, CauseGroup],
    headline: str,
    *,
    pngs: Mapping[str, str] | None = None,
    deciding: str = "",
    problems: Sequence[str] = (),
) -> str:
    """`deciding` is the script that makes it a review, whose pictures come from its server."""
    script = "\n".join([*map(_asset, _SCRIPTS), deciding, "start();"])
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.from_string(_asset("report.html.j2")).render(
        run={
            "served": bool(deciding),
            "screens": screens,
            "groups": [{"id": id_, **asdict(group)} for id_, group in groups.items()],
            "problems": problems,
        },
        headline=headline,
        pngs=pngs or {},
        style=Markup(_asset("report.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _headline(total: int, failed: int) -> str:
    if total < 2:
        return "The check failed" if failed else "The check passed" if total else "No checks were made"
    return f"{failed} of {total} checks failed" if failed else f"All {total} checks passed"
