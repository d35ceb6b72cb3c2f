"""A result as plain data, which can pass between processes on its way to the report."""

from __future__ import annotations

import base64
from datetime import UTC
from typing import Any

from olhos.plain import printable
from olhos.report.outline import Outcome, outline
from olhos.screen import Screen


def section(result: Outcome, title: str | None = None) -> dict[str, Any]:
    """One result's part of a report, in built-in types only and with its pictures inside."""
    shown = outline(result)
    screen = shown.screen
    return {
        "ok": bool(result.ok),
        "job": shown.job,
        "title": printable(title or screen.title or screen.target or "Screen"),
        "target": printable(screen.target),
        "time": f"{screen.time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC",
        "summary": printable(shown.summary),
        "picture": _picture(screen),
        "earlier": _picture(shown.earlier) if shown.earlier else None,
        "sides": list(shown.sides),
        "entries": [
            {
                "number": number,
                "status": item.status,
                "label": printable(item.label),
                "text": printable(item.text),
                "details": [printable(detail) for detail in item.details if detail],
                "boxes": [box.to_list() for box in item.boxes],
            }
            for number, item in enumerate(shown.items, 1)
        ],
    }


def _picture(screen: Screen) -> dict[str, Any]:
    return {
        "digest": screen.digest,
        "png": base64.b64encode(screen.png).decode("ascii"),
        "width": round(float(screen.box.width), 2),
        "height": round(float(screen.box.height), 2),
    }
