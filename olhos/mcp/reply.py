"""A tool's answer: text that says everything, since some clients show nothing else, and the same as data."""

from __future__ import annotations

import base64
import io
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

    def result(self, with_image: bool) -> CallToolResult:
        text, images = _shortened(self.text), list[ContentBlock]()
        if with_image and (path := self.picture()):
            with Image.open(path) as picture:
                shown, png = _fitted(picture)
                text += "" if shown.size == picture.size else "\nThe attached image is scaled down; boxes are not."
            images.append(ImageContent(type="image", data=base64.b64encode(png).decode(), mime_type="image/png"))
        data = dict(self.data)
        for name, items in self.data.items():
            if isinstance(items, list) and len(items) > _MAX_ITEMS:
                data |= {name: items[:_MAX_ITEMS], f"{name}_left_out": len(items) - _MAX_ITEMS}
        return CallToolResult(content=[TextContent(type="text", text=text), *images], structured_content=data)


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
