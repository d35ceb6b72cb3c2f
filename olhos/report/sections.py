"""A result as plain data, which can pass between processes on its way to the report."""

import base64
from datetime import UTC, datetime
from typing import Any

from olhos.plain import printable
from olhos.report.shown import Outcome, ShownResult, shown_result
from olhos.screen import Screen


def section(result: Outcome, title: str | None = None) -> dict[str, Any]:
    """One result's part of a report, in built-in types only and with its pictures inside."""
    return illustrated(shown_result(result), title)


def illustrated(shown: ShownResult, title: str | None) -> dict[str, Any]:
    screens = filter(None, (shown.screen, shown.earlier, *(frame.screen for frame in shown.strip)))
    pngs = {screen.digest: base64.b64encode(screen.png).decode("ascii") for screen in screens}
    strip = [
        {
            "label": frame.label,
            "picture": _picture(frame.screen),
            "boxes": [[box.to_list() for box in item.boxes] for item in frame.items],
        }
        for frame in shown.strip
    ]
    return described(shown, title) | {"pngs": pngs} | ({"strip": strip} if strip else {})


def described(shown: ShownResult, title: str | None) -> dict[str, Any]:
    """A section that only names its pictures."""
    screen = shown.screen
    return {
        "ok": all(item.status != "fail" for item in shown.items),
        "job": shown.job,
        "title": printable(title or screen.title or screen.target or "Screen"),
        "target": printable(screen.url or screen.target),
        "time": shown_time(screen.time),
        "summary": printable(shown.summary),
        "notes": [printable(note) for note in shown.notes],
        "picture": _picture(screen),
        "earlier": _picture(shown.earlier) if shown.earlier else None,
        "sides": list(shown.sides),
        "entries": [
            {
                "status": item.status,
                "label": printable(item.label),
                "text": printable(item.text),
                "cause": printable(item.cause or item.text),
                "places": item.places,
                "details": [printable(detail) for detail in item.details if detail],
                "boxes": [box.to_list() for box in item.boxes],
            }
            for item in shown.items
        ],
    }


def shown_time(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def _picture(screen: Screen) -> dict[str, Any]:
    return {
        "digest": screen.digest,
        "width": round(float(screen.box.width), 2),
        "height": round(float(screen.box.height), 2),
    }
