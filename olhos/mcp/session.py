"""What the tools share: the Eyes, the workspace that confines their files, and the open page."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from olhos.errors import OlhosError
from olhos.mcp.worker import Worker
from olhos.settings import parse_viewport

if TYPE_CHECKING:
    from olhos.capture.options import CaptureOptions, Target
    from olhos.eyes import Eyes
    from olhos.mcp.page import OpenPage
    from olhos.mcp.passwords import Passwords
    from olhos.screen import Screen

CURRENT = "current"


class AgentSession:
    def __init__(self, eyes: Eyes, workspace: Path, worker: Worker) -> None:
        self.eyes, self.workspace, self.worker = eyes, workspace.resolve(), worker
        self._page: OpenPage | None = None
        self._opened: tuple[str, CaptureOptions] = ("", {})
        self._resized: CaptureOptions = {}

    @cached_property
    def passwords(self) -> Passwords:
        from olhos.mcp.passwords import Passwords

        return Passwords()

    def commit(self, deed: str) -> None:
        self.worker.call.commit(deed)

    def allows(self, path: Path) -> bool:
        """The archive counts as inside: the home lies at the project's root, which may be above the workspace."""
        from olhos.capture.targets import is_inside
        from olhos.store.archive import Archive

        return is_inside(path, self.workspace) or is_inside(path, Archive(self.eyes.home).folder)

    def path(self, name: str | Path) -> Path:
        path = self.workspace / os.path.expanduser(name)  # noqa: PTH111 (Path raises for an unknown user)
        if not self.allows(path):
            raise OlhosError(f"{name} is outside the workspace: choose a file under {self.workspace}.")
        return path

    def target(self, name: str, options: CaptureOptions) -> Target:
        """What to hand to Eyes, once it is known to read nothing outside the workspace."""
        from olhos.capture.targets import Address, ImageTarget, classify

        if name == CURRENT:
            if options:
                raise OlhosError(f"The open page cannot take {', '.join(options)}: give them to act when it opens.")
            return self.page().screen()
        # The camera checks again, and checks all that a page goes on to load.
        self.eyes.confine(self.workspace)
        match classify(name):
            case ImageTarget(source=Path() as path) | Address(path=Path() as path):
                self.path(path)
        return name

    def page(self) -> OpenPage:
        if not self._page:
            raise OlhosError("No page is open: call act with a target first.")
        return self._page

    def open(self, name: str, options: CaptureOptions, again: bool, fresh: bool) -> None:
        """Open a page, unless it is the one that was opened last. Its tab is kept, and the log-in with it."""
        from olhos.mcp.page import OpenPage

        if self._page and not again and self._opened[0] == name and options in ({}, self._opened[1]):
            return
        kept = self._page.tab if self._page and not fresh and "storage_state" not in options else None
        target, self._opened = self.target(name, options), ("", {})
        tab = self.eyes.open_tab(target, kept, **self._resized | options)
        if tab is not kept:
            self.close_page()
        self._page, self._opened = OpenPage(tab, self.eyes.aim, self.passwords, self.commit), (name, options)

    def resize(self, viewport: tuple[int, int] | str) -> Screen:
        """The window keeps this size for later pages too."""
        page, size = self.page(), parse_viewport(viewport)
        self.commit("resize the window")
        page.tab.resize(size)
        self._resized = {"viewport": size}
        return page.screen()

    def close_page(self) -> None:
        if page := self._page:
            self._page = None
            with suppress(OlhosError):  # its browser may have died
                page.close()

    def close(self) -> None:
        self.close_page()
        self.eyes.close()
