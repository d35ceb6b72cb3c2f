"""A result as plain data, which can pass between processes on its way to the report."""

import base64
from datetime import UTC, datetime
from typing import Any

from olhos.plain import printable
from olhos.report.shown import Outcome, ShownItem, ShownResult, shown_result
from olhos.screen import Screen
from olhos.store.reference_ids import view_of


def section(result: Outcome, title: str | None = None, *, embed: bool = True) -> dict[str, Any]:
    """One result's part of a report, in built-in types only. Without `embed` it names its stored pictures' files."""
    return illustrated(shown_result(result), title, embed=embed)


def illustrated(shown: ShownResult, title: str | None, *, embed: bool = True) -> dict[str, Any]:
    screens = list(filter(None, (shown.screen, shown.earlier, *(frame.screen for frame in shown.strip))))
    files = {} if embed else {s.digest: str(s.path) for s in screens if s.path and s.path.stem == s.digest}
    pngs = {s.digest: base64.b64encode(s.png).decode("ascii") for s in screens if s.digest not in files}
    strip = [
        {
            "label": frame.label,
            "picture": _picture(frame.screen),
            "boxes": [[box.to_list() for box in item.boxes] for item in frame.items],
        }
        for frame in shown.strip
    ]
    return described(shown, title) | {"pngs": pngs, "files": files} | ({"strip": strip} if strip else {})


def described(shown: ShownResult, title: str | None) -> dict[str, Any]:
    """A section that only names its pictures."""
    screen = shown.screen
    return {
        "ok": all(item.status != "fail" for item in shown.items),
        "job": shown.job,
        "title": printable(title or screen.title or screen.target or "Screen"),
        "target": printable(screen.url or screen.target),
        "view": printable(view_of(screen)),
        "time": shown_time(screen.time),
        "summary": printable(shown.summary),
        "notes": [printable(note) for note in shown.notes],
        "picture": _picture(screen),
        "earlier": _picture(shown.earlier) if shown.earlier else None,
        "sides": list(shown.sides),
        "entries": [_entry(item) for item in shown.entries],
    }


def text_section(job: str, title: str, target: str, view: str, summary: str, items: list[ShownItem]) -> dict[str, Any]:
    """The section of a check that has no picture, such as that of a page that did not load."""
    words = {"title": title, "target": target, "view": view, "summary": summary}
    return {key: printable(text) for key, text in words.items()} | {
        "ok": all(item.status != "fail" for item in items),
        "job": job,
        "time": "",
        "notes": [],
        "picture": None,
        "earlier": None,
        "entries": [_entry(item) for item in items],
    }


def _entry(item: ShownItem) -> dict[str, Any]:
    return {
        "status": item.status,
        "label": printable(item.label),
        "text": printable(item.text),
        "cause": printable(item.cause or item.text),
        "places": item.places,
        "details": [printable(detail) for detail in item.details if detail],
        "notation": [printable(line) for line in item.notation if line],
        "rules": [[printable(rule.selector), [*map(printable, rule.changes)]] for rule in item.rules],
        "widths": [list(span) for span in item.widths],
        "boxes": [box.to_list() for box in item.boxes],
        "earlier_boxes": [box.to_list() for box in item.earlier_boxes],
        "gap": item.gap,
        "near": [box.to_list() for box in item.near],
    }


def shown_time(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def _picture(screen: Screen) -> dict[str, Any]:
    return {
        "digest": screen.digest,
        "width": round(float(screen.box.width), 2),
        "height": round(float(screen.box.height), 2),
    }
