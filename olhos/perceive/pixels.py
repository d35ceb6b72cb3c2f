"""The regions that no capture stores: canvas text, chart bars, an image's controls and the browser's own dialogs.

OpenCV is slow to import, so it loads on use.
"""

from __future__ import annotations

from dataclasses import replace

from olhos.perceive.page import Page
from olhos.screen import Box, Region, Screen, Style


def with_drawings_read(screen: Screen) -> Screen:
    """With what takes long to read: the text on its canvases, and the bars of its charts."""
    from olhos.ocr import with_canvas_text
    from olhos.perceive.charts import with_bars

    return with_bars(with_canvas_text(screen))


def page_of(screen: Screen) -> Page:
    """With the regions that no capture stores: the browser's own dialogs, and the controls of an image."""
    if screen.source == "image":
        from olhos.perceive.image_controls import with_controls

        screen = with_controls(screen)
    return Page(with_native_dialogs(screen))


def with_native_dialogs(screen: Screen) -> Screen:
    first = 1 + max((region.id for region in (*screen.regions, *screen.hidden)), default=0) if screen.dialogs else 0
    box = Box(screen.box.width / 4, 0, screen.box.width / 2, min(100, screen.box.height))  # where browsers put them
    style = Style(filled=True, shadow=True, font_size=14)
    boxes = [
        Region(first + at, None, "dialog", box, text or "…", style=style, tag="dialog")
        for at, text in enumerate(screen.dialogs)
    ]
    return replace(screen, regions=(*screen.regions, *boxes)) if boxes else screen
