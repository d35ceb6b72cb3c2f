"""The page that `act` keeps open: aiming at a thing on it, and doing one thing to it."""

from __future__ import annotations

import itertools
import re
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from olhos.capture.keys import key_events
from olhos.errors import OlhosError
from olhos.look.places import box_on, parse_place
from olhos.mcp.passwords import Passwords
from olhos.plain import quoted
from olhos.privacy import without_secrets
from olhos.screen import FIELD_ROLES, Region, Screen

if TYPE_CHECKING:
    from olhos.capture.tab import Tab
    from olhos.check.locate import Located

MAX_TEXT = 2000
_POINT = re.compile(r"\s*[\d.]+\s*,\s*[\d.]+\s*")
_STALE_SECONDS = 1.0
_SHARES = (0.5, 0.25, 0.75, 0.08, 0.92)  # where to try across a thing, when its middle is covered


class Aim(NamedTuple):
    x: float
    y: float
    name: str
    region: Region | None = None


class Done(NamedTuple):
    before: Screen
    what: str


class OpenPage:
    """`commit` is called just before the page is touched, and may raise to prevent it."""

    def __init__(
        self,
        tab: Tab,
        thing_meant: Callable[[Screen, str], Located],
        passwords: Passwords,
        commit: Callable[[str], None],
    ) -> None:
        self.tab, self._thing_meant, self._passwords, self._commit = tab, thing_meant, passwords, commit
        self._confirms = False

    def close(self) -> None:
        self.tab.close()

    def screen(self) -> Screen:
        try:
            return self._passwords.hidden_on(self.tab.screen())
        except OlhosError as error:
            raise OlhosError(f'{error} To start again, call act with the action "open".') from error

    def take_dialogs(self, confirm_next: bool = False) -> list[str]:
        """A sentence on each browser dialog since the last call. Until the next, confirm() gets `confirm_next`."""
        confirmed, self._confirms = self._confirms, confirm_next
        outcomes = {
            "confirm": " and got OK" if confirmed else " and got Cancel; repeat with confirm=true to answer OK",
            "prompt": " and got Cancel",
        }
        return [
            f"The page's {kind} dialog said {quoted(self._passwords.hidden_in(message), 200)}{outcomes.get(kind, '')}."
            for kind, message in self.tab.take_dialogs(confirm_next)
        ]

    def click(self, description: str) -> Done:
        before, aim = self._aim(description)
        _check_usable(aim)
        self._commit(f"click {aim.name}")
        self.tab.click(aim.x, aim.y)
        return Done(before, f"Clicked {aim.name}.")

    def type(self, description: str | None, text: str) -> Done:
        """With an aim, the text replaces the field's. Without one, it goes in at the caret."""
        if len(text) > MAX_TEXT or "\t" in text:
            raise OlhosError(f"Nothing was typed: give up to {MAX_TEXT:,} characters with no tab, for one field.")
        if description is None:
            before = focused_on = self.screen()
            aim = None
        else:
            before, aim = self._aim(description)
            _check_usable(aim)
            if aim.region and not _takes_text(aim.region, before):
                raise OlhosError(f"Nothing was done: {aim.name} takes no text. Aim at a field, or click it.")
            self._commit(f"type into {aim.name}")
            self.tab.click(aim.x, aim.y)
            focused_on = self.screen()
        field = _focused_field(focused_on)
        if not field or (aim and not _is_meant(field, aim, before)):
            cause = f"{aim.name} was clicked and did not take the focus" if aim else "no visible field has the focus"
            raise OlhosError(f"Nothing was typed, because {cause}: aim at a field.")
        if "multiline" not in field.states and re.search(r"[\r\n].", text.rstrip("\r\n"), re.DOTALL):
            raise OlhosError("Nothing was typed, because the field holds one line: leave the line breaks out.")
        name = _name(field)
        if "secret" in field.states:
            self._passwords.remember(text, focused_on)
        self._commit(f"type into {name}")
        if aim and field.role == "textbox":
            self.tab.press("Control+a")
            if not text:
                self.tab.press("Delete")
        self.tab.type(text)
        if aim and field.role == "select":
            self.tab.press("Enter")  # the click opened its list, and the text picked from it
        return Done(before, f"Typed into {name}.")

    def press(self, key: str) -> Done:
        character = key_events(key)[0]["text"].strip()
        before = self.screen()
        secret = (r for r in (*before.regions, *before.hidden) if {"focused", "secret"} <= r.states)
        if character and any(secret):
            raise OlhosError('Nothing was pressed, because a password field has the focus: use the action "type".')
        self._commit(f"press {quoted(key)}")
        self.tab.press(key)
        return Done(before, f"Pressed {quoted(key)}.")

    def scroll(self, description: str | None, dx: float, dy: float) -> Done:
        if description is None:
            before = self.screen()
            aim = Aim(*before.box.centre, "the middle of the window")
        else:
            before, aim = self._aim(description)
        self._commit("scroll")
        self.tab.scroll(aim.x, aim.y, dx, dy)
        return Done(before, f"Turned the wheel {dx:g} px across and {dy:g} px down over {aim.name}.")

    def _aim(self, description: str) -> tuple[Screen, Aim]:
        screen, started = self.screen(), time.monotonic()
        aim = self._aim_on(screen, description)
        if time.monotonic() - started > _STALE_SECONDS:  # the page went on living while the model loaded
            screen = self.screen()
            aim = self._aim_on(screen, description)
        return screen, aim

    def _aim_on(self, screen: Screen, description: str) -> Aim:
        if _POINT.fullmatch(description):
            x, y, _, _ = box_on(screen, parse_place(description))
            return Aim(x, y, f"the point {x:g},{y:g}")
        screen = without_secrets(screen)  # the answer quotes what was found
        thing = self._thing_meant(screen, description)
        covers = [screen.region(cover).box for cover in thing.region.covered_by]
        # The middle of a link that wraps lies between its lines.
        box = next(filter(None, (line.intersection(thing.box) for line in thing.region.lines)), thing.box)
        points = ((box.x + box.width * a, box.y + box.height * b) for a, b in itertools.product(_SHARES, repeat=2))
        name = f"{thing.role} {quoted(thing.text)} at {thing.box}" if thing.text else f"{thing.role} at {thing.box}"
        for x, y in points:
            if not any(cover.x <= x <= cover.right and cover.y <= y <= cover.bottom for cover in covers):
                return Aim(x, y, name, thing.region)
        raise OlhosError(f"Nothing was done, because {name} is covered: close what lies over it.")


def _check_usable(aim: Aim) -> None:
    if not aim.region:
        return
    if "disabled" in aim.region.states:
        raise OlhosError(f"Nothing was done, because {aim.name} is disabled: do first what enables it.")
    if "dimmed" in aim.region.states:
        raise OlhosError(f"Nothing was done, because {aim.name} is behind an overlay: close what lies over it.")
    # Where a cover hides its middle, the aim is at another part of it.
    if (blocker := aim.region.blocker) and not (aim.region.covered_by and "reached" in aim.region.states):
        raise OlhosError(f"Nothing was done, because a click at {aim.name} would land on {quoted(blocker)}.")


def _takes_text(region: Region, screen: Screen) -> bool:
    """Typing starts with a click, which on a button or a link would do something else."""
    fields = [part for part in screen.subtree(region) if part.role in ("textbox", "select")]
    return region.role == "label" or len(fields) == 1


def _focused_field(screen: Screen) -> Region | None:
    return next((r for r in screen.regions if r.role in FIELD_ROLES and "focused" in r.states), None)


def _is_meant(field: Region, aim: Aim, before: Screen) -> bool:
    """Whether the click moved the focus, or fell on the field that had it."""
    earlier = _focused_field(before)
    if not earlier or _name(earlier) != _name(field) or (aim.region and aim.region.role == "label"):
        return True
    return field.box.x <= aim.x <= field.box.right and field.box.y <= aim.y <= field.box.bottom


def _name(field: Region) -> str:
    label = field.label or field.placeholder
    return f"{field.role} {quoted(label)} at {field.box}" if label else f"{field.role} at {field.box}"
