"""A tool's answer: text that says everything, since some clients show nothing else, and the same as data."""

from __future__ import annotations

import base64
import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcp_types import CallToolResult, ContentBlock, ImageContent, TextContent
from PIL import Image

MAX_CHARACTERS = 16_000
_MAX_ITEMS = 200
_MAX_SIDE = 2000  # model providers refuse or shrink larger images
_MAX_IMAGE_BYTES = 3_500_000  # and those over 5 MB as base64


@dataclass(frozen=True)
class Reply:
    text: str
    data: dict[str, Any]
    picture: Callable[[], Path | None] = lambda: None  # called only if an image was asked for

    @staticmethod
    def of(result: Any, picture: Callable[[], Path | None] = lambda: None) -> Reply:
        return Reply(str(result), result.to_dict(), picture)

    def result(self, with_image: bool, brief: bool) -> CallToolResult:
        text, images = _shortened(self.text), list[ContentBlock]()
        if with_image and (path := self.picture()):
            with Image.open(path) as picture:
                shown, png = _fitted(picture)
                text += "" if shown.size == picture.size else "\nThe attached image is scaled down; boxes are not."
            images.append(ImageContent(type="image", data=base64.b64encode(png).decode(), mime_type="image/png"))
        content = [TextContent(type="text", text=text), *images]
        if images:  # several clients show their model nothing but the structured content, if there is any
            return CallToolResult(content=content)
        data = {"ok": self.data.get("ok", True), "text": text} if brief else _within_limit(self.data)
        return CallToolResult(content=content, structured_content=data)


def size_of(data: object) -> int:
    return len(json.dumps(data, ensure_ascii=False, separators=(",", ":")))


def _within_limit(data: dict[str, Any]) -> dict[str, Any]:
    """Some clients show the data in place of the text, so it has the same limit. The details go before the rows."""
    steps = [(_MAX_ITEMS, _MAX_ITEMS), (_MAX_ITEMS, 10), (_MAX_ITEMS, 4), *((_MAX_ITEMS >> n, 4) for n in range(1, 8))]
    for rows, details in steps:
        if size_of(cut := _cut(data, rows, details)) <= MAX_CHARACTERS:
            break
    return cut


def _cut(data: dict[str, Any], rows: int, details: int) -> dict[str, Any]:
    cut = dict(data)
    for name, value in data.items():
        if isinstance(value, list):
            cut[name] = [_cut(item, details, details) if isinstance(item, dict) else item for item in value[:rows]]
            cut |= {f"{name}_left_out": len(value) - rows} if len(value) > rows else {}
        elif isinstance(value, str):
            cut[name] = _shortened(value) if rows > 10 else value[:2000]
    return cut


def _shortened(text: str) -> str:
    """The last line holds the summary, so the cut comes before it."""
    if len(text) <= MAX_CHARACTERS:
        return text
    head, tail = text[: MAX_CHARACTERS - 1000], text.rpartition("\n")[2][-900:]
    return f"{head}\n… {len(text) - len(head) - len(tail):,} characters left out …\n{tail}"


def _fitted(picture: Image.Image) -> tuple[Image.Image, bytes]:
    shown, side = picture.convert("RGB"), _MAX_SIDE
    while True:
        shown.thumbnail((side, side))
        shown.save(png := io.BytesIO(), "PNG")
        if png.tell() <= _MAX_IMAGE_BYTES:
            return shown, png.getvalue()
        side = max(shown.size) * 3 // 4
