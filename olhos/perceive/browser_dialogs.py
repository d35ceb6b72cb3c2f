"""The browser's own alert, confirm and prompt boxes, which no screenshot shows, as regions."""

from __future__ import annotations

from dataclasses import replace

from olhos.screen import Box, Region, Screen, Style


def with_native_dialogs(screen: Screen) -> Screen:
    first = 1 + max((region.id for region in (*screen.regions, *screen.hidden)), default=0) if screen.dialogs else 0
    box = Box(screen.box.width / 4, 0, screen.box.width / 2, min(100, screen.box.height))  # where browsers put them
    style = Style(filled=True, shadow=True, font_size=14)
    boxes = [
        Region(first + at, None, "dialog", box, text or "…", style=style, tag="dialog")
        for at, text in enumerate(screen.dialogs)
    ]
    return replace(screen, regions=(*screen.regions, *boxes)) if boxes else screen
