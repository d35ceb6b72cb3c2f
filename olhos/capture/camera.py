"""Camera: any target to a Screen, with one browser kept between captures."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from olhos.capture import limits
from olhos.capture.cdp import Connection
from olhos.capture.credentials import read_credentials
from olhos.capture.develop import develop
from olhos.capture.images import read_picture
from olhos.capture.launch import Browser, find_browser
from olhos.capture.options import CaptureOptions, Target
from olhos.capture.own_page import OwnPage
from olhos.capture.plan import Plan, make_plan
from olhos.capture.shot import FIRST_GLANCE, GLANCE, LIVE, ONCE, Shooter
from olhos.capture.tab import Tab
from olhos.capture.targets import Address, Live, Picture, classify, is_inside
from olhos.errors import OlhosError
from olhos.screen import EDITION, Screen
from olhos.settings import DEFAULT_VIEWPORT


class Camera:
    """Any thread may call it, one at a time. With a `workspace`, no file outside that folder is read or loaded."""

    def __init__(
        self,
        viewport: tuple[int, int] = DEFAULT_VIEWPORT,
        cdp: str | None = None,
        browser: str | os.PathLike[str] | None = None,
        workspace: Path | None = None,
        edition: int = EDITION,
    ) -> None:
        self.workspace = workspace
        self._viewport, self._cdp, self._executable = viewport, cdp, browser
        self._browser: Browser | None = None
        self._connection: Connection | None = None
        self._spare: OwnPage | None = None
        self._edition = edition
        self._earlier: dict[int, Camera] = {}  # by edition
        self._last: tuple[str, Target, CaptureOptions] | None = None  # the digest of the last page, and its call

    def take(self, target: Target, options: CaptureOptions) -> Screen:
        found, plan = self._read(target, options)
        if isinstance(found, Screen | Picture):
            return _still(found, plan)
        with self._shooter(found, plan, options) as shooter:
            taken = shooter.shoot(LIVE) if isinstance(found, Live) else shooter.expose(ONCE)
        screen = taken if isinstance(taken, Screen) else develop(taken)  # while the browser empties the tab
        # Editions draw a live page alike, but for masks and the main scroller.
        alike = isinstance(found, Live) and not (plan.mask_selectors or plan.full_page)
        self._last = None if alike else (screen.digest, target, options)
        return screen

    def retake(self, screen: Screen, edition: int) -> Screen | None:
        """The page that was taken last, as an earlier edition draws it. None if that page is not this screen."""
        if not self._last or self._last[0] != screen.digest:
            return None
        if edition not in self._earlier:
            self._earlier[edition] = Camera(self._viewport, self._cdp, self._executable, self.workspace, edition)
        return replace(self._earlier[edition].take(*self._last[1:]), target=screen.target, framing=screen.framing)

    @contextmanager
    def watch(self, target: Target, options: CaptureOptions) -> Iterator[Callable[[], Screen | None]]:
        """Gives a function that captures the same open page anew at each call; None once an image has been given."""
        found, plan = self._read(target, options)
        if isinstance(found, Screen | Picture):
            only = iter([_still(found, plan)])
            yield lambda: next(only, None)
            return
        with self._shooter(found, plan, options) as shooter:
            first = iter([FIRST_GLANCE])
            yield lambda: shooter.shoot(next(first, GLANCE))

    def open(self, target: Target, options: CaptureOptions, tab: Tab | None = None) -> Tab:
        """In the tab that is given, with its cookies and storage, unless that has died."""
        found, plan = self._read(target, options)
        if not isinstance(found, Address):
            raise OlhosError("Only a page can be opened and acted on: give a URL or an HTML file.")
        if tab is None or not tab.empty():
            return Tab(self._load(found, plan, options), plan)
        tab.load(found, plan, self._window(plan), read_credentials(found, options), self.workspace)
        return tab

    def close(self) -> None:
        while self._earlier:
            self._earlier.popitem()[1].close()
        if self._connection:
            self._connection.close()
        if self._browser:
            self._browser.close()
        self._browser = self._connection = self._spare = None

    def _read(self, target: Target, options: CaptureOptions) -> tuple[Screen | Address | Picture | Live, Plan]:
        found, plan = classify(target), replace(make_plan(options), edition=self._edition)
        if (plan.within_part is not None or plan.mask_parts) and not isinstance(found, Live):
            raise OlhosError("A locator or an element belongs to its own page: give that page as the target.")
        if isinstance(found, Address) and found.path:
            self._check_file(found.path, found.name)
        elif isinstance(found, Picture) and isinstance(found.source, Path):
            self._check_file(found.source, found.name)
        if self.workspace and isinstance(state := options.get("storage_state"), str | os.PathLike):
            self._check_file(Path(state).expanduser(), str(state))
        return found, plan

    def _check_file(self, path: Path, name: str) -> None:
        if self.workspace and not is_inside(path, self.workspace):
            raise OlhosError(f"{name} is outside the workspace: choose a file under {self.workspace}.")
        if os.path.isdir(path):  # noqa: PTH112 (Path raises for a name that is too long)
            raise OlhosError(f"{name} is a folder with no index.html: give an HTML file or an image.")
        if not os.path.isfile(path):  # noqa: PTH113
            raise OlhosError(f"The file {name} does not exist: check the path, or start a URL with http://.")

    @contextmanager
    def _shooter(self, found: Address | Live, plan: Plan, options: CaptureOptions) -> Iterator[Shooter]:
        if isinstance(found, Live):
            from olhos.capture.borrowed import borrow

            with borrow(found, plan, options) as shooter:
                yield shooter
            return
        page = self._load(found, plan, options)
        try:
            yield Shooter(page, plan, found.name)
            # A tab that has accepted a bad certificate keeps its connection open for the next capture.
            if not (self._cdp or self._spare or plan.ignore_https_errors) and page.leave():
                self._spare = page
        finally:
            if page is not self._spare:
                page.close()

    def _window(self, plan: Plan) -> tuple[int, int]:
        width, height = viewport = plan.viewport or self._viewport
        limits.check_pixels(width * plan.scale, height * plan.scale, "The capture", "lower the scale or the viewport")
        return viewport

    def _load(self, address: Address, plan: Plan, options: CaptureOptions) -> OwnPage:
        viewport, credentials = self._window(plan), read_credentials(address, options)
        # An attached browser lends its log-ins, but cookies of our own must not end up in its profile.
        isolated = not self._cdp or bool(credentials.cookies or credentials.local_storage) or plan.ignore_https_errors
        page = self._reclaimed_page(address) or self._blank_page(isolated, plan.timeout)
        try:
            if plan.ignore_https_errors:
                page.send("Security.setIgnoreCertificateErrors", {"ignore": True})
            page.load(address, plan, viewport, credentials, self.workspace)
        except BaseException:
            page.close()
            raise
        return page

    def _reclaimed_page(self, address: Address) -> OwnPage | None:
        spare, self._spare = self._spare, None
        if spare and not spare.reclaim(address):
            spare.close()
            return None
        return spare

    def _blank_page(self, isolated: bool, timeout: float) -> OwnPage:
        if self._connection:
            try:
                return OwnPage(self._connection, isolated=isolated)
            except OlhosError:  # the browser died since the last capture
                self.close()
        if not (address := self._cdp):
            self._browser = Browser(find_browser(self._executable), timeout, mouse=self._edition > 1)
            address = self._browser.address
        self._connection = Connection(str(address))
        return OwnPage(self._connection, isolated=isolated)


def _still(found: Screen | Picture, plan: Plan) -> Screen:
    return found if isinstance(found, Screen) else read_picture(found, plan)
