"""Pick the driver for a page that Playwright or Selenium holds open, and leave the page as it was found."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace

from olhos.capture.live.driver import Driver
from olhos.capture.live.playwright import PlaywrightDriver
from olhos.capture.live.reader import LivePageReader
from olhos.capture.live.scripted import ScriptedPage
from olhos.capture.live.selenium import SeleniumDriver
from olhos.capture.options import CaptureOptions
from olhos.capture.plan import Plan
from olhos.capture.targets import Live, as_live
from olhos.errors import OlhosError
from olhos.settings import Settings

_LOADING_OPTIONS = ("viewport", "scale", "dark", "cookies", "headers", "auth", "storage_state", "ignore_https_errors")
_WATCH_TIMEOUT = 5.0


def start_watching(thing: object) -> None:
    """If it is a Selenium driver, hear of its requests from now on, and not only from the first capture."""
    if (live := as_live(thing)) and live.library == "Selenium":
        with suppress(OlhosError), closing(SeleniumDriver(live.handle, _WATCH_TIMEOUT)) as driver:
            driver.check_alive()
            driver.requests()


@contextmanager
def live_reader(live: Live, plan: Plan, options: CaptureOptions) -> Iterator[LivePageReader]:
    if given := [name for name in _LOADING_OPTIONS if options.get(name)]:
        raise OlhosError(
            f"A live page is captured as it stands, so it cannot take {', '.join(given)}: set that in {live.library}."
        )
    if live.part is not None:
        if plan.within or plan.within_part is not None:
            raise OlhosError("The target is already a part of a page: narrow the target itself, and leave out within.")
        plan = replace(plan, within_part=live.part)
    for part in map(as_live, (plan.within_part, *plan.mask_parts)):
        if part and part.handle != live.handle:
            raise OlhosError("A locator or an element belongs to another page than the target: take all from one page.")
    with ExitStack() as stack:
        driver: Driver = (PlaywrightDriver if live.library == "Playwright" else SeleniumDriver)(
            live.handle, plan.timeout
        )
        stack.callback(driver.close)
        driver.check_alive()
        page = None if Settings().flag("script_reader") else driver.devtools()
        yield LivePageReader(driver, page or stack.enter_context(closing(ScriptedPage(driver, plan.timeout))), plan)
