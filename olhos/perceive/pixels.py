"""What only the pixels tell: canvas text, bars, an image's controls. OpenCV is slow to import, so it loads on use."""

from __future__ import annotations

from olhos.perceive.browser_dialogs import with_native_dialogs
from olhos.perceive.page import Page
from olhos.screen import Screen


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
