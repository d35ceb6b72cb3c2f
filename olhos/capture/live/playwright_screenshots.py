"""The pixels of a Playwright page, round the ways in which its own screenshot fails."""

from __future__ import annotations

import base64
import io
from typing import TYPE_CHECKING

from PIL import Image

from olhos.capture.cdp import ProtocolError
from olhos.capture.live.tiles import stitch
from olhos.capture.page import Renderer, UnresponsiveError, screenshot_params
from olhos.errors import OlhosError
from olhos.screen import Box, decoded, to_png

if TYPE_CHECKING:
    from olhos.capture.live.playwright import PlaywrightDriver

_FIRST_TRY = 3.0  # seconds for a screenshot of the window
_LONGEST_SIDE = 32767  # pixels, in Playwright's Firefox and WebKit
_FONTS_READY = "() => Promise.race([document.fonts.ready.then(() => true), Promise.resolve().then().then(() => false)])"


class Screenshots:
    def __init__(self, driver: PlaywrightDriver) -> None:
        self._driver = driver
        self._direct: Renderer | None = None  # once Playwright has waited for a font in vain

    def take(self, area: Box | None) -> bytes:
        driver = self._driver
        allowed = max(driver.timeout, 30)
        # Playwright's screenshot waits for the load event and for every font.
        is_held_up = not driver.top.run(_FONTS_READY)
        if is_held_up and self._direct:
            return self._take_directly(self._direct, area)
        try:
            return self._shoot(area, allowed if area and not is_held_up else _FIRST_TRY)
        except UnresponsiveError:  # also as Chromium never answers if the document is replaced meanwhile
            driver.check_alive()
            driver.is_responsive = True
        if driver.top.run(_FONTS_READY):
            return self._shoot(area, allowed)
        self._direct = driver.open_session(driver.page)
        if not self._direct:
            raise OlhosError(
                "Playwright takes no screenshot while a font or the page itself is loading: wait for it, "
                "or abort its request with page.route."
            )
        return self._take_directly(self._direct, area)

    def _shoot(self, area: Box | None, seconds: float) -> bytes:
        beyond = {"full_page": True, "clip": area._asdict()} if area else {}
        try:
            return bytes(
                self._driver.call(self._driver.page.screenshot, caret="initial", timeout=1000 * seconds, **beyond)
            )
        except ProtocolError as error:
            if not area or str(_LONGEST_SIDE) not in str(error):
                raise
        is_tall = area.height >= area.width
        first = area._replace(height=area.height // 2) if is_tall else area._replace(width=area.width // 2)
        one, other = (decoded(self._shoot(half, seconds)) for half in (first, *area.without([first])))
        x, y = (0, one.height) if is_tall else (one.width, 0)
        whole = Image.new("RGB", (x + other.width, y + other.height))
        whole.paste(one)
        whole.paste(other, (x, y))
        return to_png(whole)

    def _take_directly(self, session: Renderer, area: Box | None) -> bytes:
        """Our own session sees the window at scale 1, and would reset the page's scale if it reached beyond it."""
        top = self._driver.top
        width, height = top.run("() => [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio))")

        def window() -> bytes:
            png = base64.b64decode(session.send("Page.captureScreenshot", screenshot_params(None))["data"])
            image = Image.open(io.BytesIO(png))
            return png if image.size == (width, height) else to_png(image.resize((width, height)))

        return stitch(top, area, window) if area else window()
