"""Read an open page: wait for it to settle, hold it still, and read its pixels and its DOM together."""

from __future__ import annotations

import json
import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import zip_longest

from olhos.capture import limits
from olhos.capture.accessibility import implied_attributes
from olhos.capture.cdp import Json, ProtocolError
from olhos.capture.environment import browser_of, fonts_of
from olhos.capture.failures import resource_names, status_failure
from olhos.capture.page import (
    BrowserPage,
    Driven,
    FrameScript,
    Incidents,
    Renderer,
    UnresponsiveError,
    Watched,
    local_frames,
)
from olhos.capture.pending import PendingRequests
from olhos.capture.plan import Plan
from olhos.capture.targets import url_name
from olhos.elements import USUAL_STYLE
from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.privacy import STAND_IN
from olhos.regions.raw import SNAPSHOT_PARAMS, Mask, Patch, RawCapture, Snapshot
from olhos.screen import Box


@dataclass(frozen=True)
class WaitLimits:
    """The longest waits, in seconds, after which a page that never rests is captured as it is."""

    loading: float  # for the load event, fonts and images
    requests: float  # for fetch and XMLHttpRequest
    motion: float  # for timers, animations and changes to the DOM
    finish: bool = False  # the page is thrown away afterwards, so its animations may be run to their ends
    hold: bool = True  # its animations are shown at a steady moment, which may be one that is yet to come


FRESH_PAGE = WaitLimits(loading=10, requests=4, motion=2.5, finish=True)
LIVE_PAGE = WaitLimits(loading=5, requests=3, motion=1.5)
FIRST_POLL = WaitLimits(loading=5, requests=1, motion=0.7)
POLL = WaitLimits(loading=0.1, requests=0, motion=0.1)
AS_DRAWN = replace(POLL, hold=False)

_WITHIN_GRACE = 2.0  # for the element of `within` to show on a page that has settled
_ATTEMPTS = 5  # at a page that navigates in the middle of each
_LONGEST_LANGUAGE = 35  # characters of a language tag
_READINGS = 4  # of a page whose requests come and go as it is read; a poll is known by then
_REACTION = 0.1  # seconds that a restless page is given to show an answer
_SETTLING_ROUNDS = 5  # of requests that lead to further requests
_INITIATORS = {"img": "image", "iframe": "frame", "script": "script", "fetch": "request", "xmlhttprequest": "request"}


class NotShownError(OlhosError):
    """The element of `within` is not on the page, though it may yet come."""


class PageReader:
    """Reads the raw facts of one page. `name` is their target, by default the page's address at the time."""

    def __init__(self, page: BrowserPage, plan: Plan, name: str | None = None) -> None:
        self.page, self._plan, self._name = page, plan, name
        self._is_looking = False

    def start_looking(self) -> None:
        """From now on, a request that the page repeats is a poll."""
        if not self._is_looking:
            self.page.requests().start_looking()
            self._is_looking = True

    def check_page(self) -> None:
        """Raise for a selector that is none, and for a page that is too large."""
        _Attempt(self.page, self._plan, POLL).check_page()

    def read(self, waits: WaitLimits) -> RawCapture:
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                self.page.check_document()
                self.start_looking()
                raw = _Attempt(self.page, self._plan, waits).take(self._name)
                break
            except ProtocolError:
                if not attempts_left:
                    raise
                time.sleep(0.05)
        self.page.check_document()
        self._plan = replace(self._plan, wait_for=None)  # once it has come, it may go
        return raw


class _Attempt:
    def __init__(self, page: BrowserPage, plan: Plan, waits: WaitLimits) -> None:
        self._page, self._plan, self._waits = page, plan, waits
        self._top = FrameScript(page, local_frames(page)[0]["id"])
        self._canvases: list[tuple[Renderer, FrameScript]] = []  # the frames that have any
        self._pending = PendingRequests(page, plan)
        self._began = self._rested = time.monotonic()  # what was answered before `_rested` is on the page

    def take(self, name: str | None) -> RawCapture:
        self.check_page()
        if selector := self._plan.wait_for:
            self._await_element(selector)
        self._settle()
        for again in range(_READINGS):
            with self._held(load_lazy=not again and self._waits is not POLL) as (facts, changed):
                view, window, area = self._measure()
                outside = area != window and area.share_in(window) < 1
                if outside:
                    self._top.call("brace")
                    view, window, area = self._measure()
                masks = tuple(self._masks(area))
                passed = self._top.call("passedBoxes") if self._plan.full_page else ()
                readings, png = self._read(facts, area.moved(-view["page"][0], 0) if outside else None)
                incidents = self._page.incidents() if isinstance(self._page, Watched) else None
                snapshot = self._joined(readings, incidents.cut_short if incidents else frozenset())
                patches = tuple(self._frame_patches(window, area)) if outside else ()
                awaited = self._pending.missing(self._rested, view["url"])
            if awaited and again < _READINGS - 1 and self._is_worth_settling_again():
                self._settle()
            elif again or not changed:  # once again if the DOM changed between the snapshot and the pixels
                break
        if not png:
            raise OlhosError("The browser returned no pixels for so large an area: capture less of it with --within.")
        problems, heard = self._page.requests().problems.read(
            view["url"], lambda texts: self._top.call("withoutSecrets", texts, STAND_IN)
        )
        return RawCapture(
            png=png,
            shown=area if outside else window,
            area=area,
            patches=patches,
            masks=masks,
            snapshot=snapshot,
            target=name or url_name(view["url"]),
            title=view["title"],
            language=view["language"][:_LONGEST_LANGUAGE],
            viewport=(round(window.width * view["zoom"]), round(window.height * view["zoom"])),
            scale=float(view["scale"]),
            within=self._plan.within,
            full_page=self._plan.full_page,
            passed=tuple(Box(*box) for box in passed),
            url=url_name(view["url"]),
            dialogs=incidents.dialogs if incidents else (),
            failed=_failed(view, snapshot, incidents),
            awaited=awaited,
            problems=problems,
            heard=heard,
            browser=browser_of(self._page, view["agent"]),
            fonts=fonts_of(self._page, self._top, snapshot.reply),
        )

    def _is_worth_settling_again(self) -> bool:
        has_time = time.monotonic() < self._began + 2 * self._waits.requests
        return has_time and self._pending.moved_since(self._rested, decisive=True)

    def _read(self, facts: dict[Renderer, Snapshot], beyond: Box | None) -> tuple[dict[Renderer, Snapshot], bytes]:
        """The DOM and the pixels; side by side, unless the screenshot resizes the window to reach `beyond` it."""
        if beyond is None and isinstance(self._page, Watched):
            ordered = self._page.order_screenshot(None)
            return self._snapshots(facts), ordered()
        return self._snapshots(facts), self._page.screenshot(beyond)

    def _masks(self, area: Box) -> Iterator[Mask]:
        yield from map(Mask, self._plan.mask_areas)
        if selectors := self._plan.mask_selectors:
            elements, greyed = self._top.call_for_lists("conceal", selectors)
            for element, boxes in zip_longest(elements, self._top.call("maskBoxes")):
                for box in (Box(*box) for box in boxes if box[2] and box[3]):
                    yield Mask(whole_pixels(box).moved(-area.x, -area.y), element, element in greyed)

    def check_page(self) -> None:
        plan = self._plan
        page = self._top.call("survey", [*filter(None, (plan.within, plan.wait_for)), *plan.mask_selectors])
        if invalid := page.get("invalid"):
            raise OlhosError(f"{quoted(invalid)} is not a CSS selector: write it as for document.querySelector.")
        limits.check_elements(page["elements"])
        if plan.full_page and not plan.within:
            limits.check_area(page["size"][0], page["size"][1], page["scale"])

    def _await_element(self, selector: str) -> None:
        deadline = time.monotonic() + self._plan.timeout
        while not self._top.call("appears", selector, 250):
            if time.monotonic() > deadline:
                raise OlhosError(
                    f"Nothing visible matched {quoted(selector)} in {self._plan.timeout:g} s: "
                    "correct --wait-for, or raise --load-timeout."
                )

    def _settle(self, everywhere: bool = False) -> None:
        waits, start = self._waits, time.monotonic()

        def ms_left(allowed: float) -> float:
            return 1000 * (min(allowed, self._plan.timeout / 3) - (time.monotonic() - start))

        self._pending.wait(waits.requests)
        for _ in range(_SETTLING_ROUNDS):
            motion_start = time.monotonic()
            for frame in (self._top, *(frame for _, frame in self._inner_frames())):
                motion_left = min(waits.motion, self._plan.timeout / 3) - (time.monotonic() - motion_start)
                left = {"loadingMs": ms_left(waits.loading), "motionMs": 1000 * motion_left}
                with self._if_still_there(frame):
                    frame.call("quiet", left | {"finish": waits.finish, "everywhere": everywhere})
            self._rested = max(motion_start, time.monotonic() - _REACTION)
            if ms_left(waits.requests) <= 0 or not self._pending.moved_since(motion_start):
                return
            self._pending.wait(waits.requests)

    def _inner_frames(self) -> Iterator[tuple[Renderer, FrameScript]]:
        for renderer in (self._page, *self._page.remote_frames()):
            with suppress(ProtocolError):
                for frame in local_frames(renderer):
                    if frame["id"] != self._top.id:
                        with suppress(ProtocolError):
                            yield renderer, FrameScript(renderer, frame["id"])

    def _if_still_there(self, frame: FrameScript) -> AbstractContextManager[None]:
        """An inner frame may go at any moment, and the page is none the worse."""
        return nullcontext() if frame is self._top else suppress(ProtocolError)

    @contextmanager
    def _held(self, load_lazy: bool) -> Iterator[tuple[dict[Renderer, Snapshot], list[FrameScript]]]:
        """Keep the page still. Gives each process's facts, and a list that ends with the frames that changed."""
        plan = self._plan
        frames: list[tuple[Renderer, FrameScript]] = [(self._page, self._top)]
        changed: list[FrameScript] = []
        try:
            if plan.within:
                self._top.call("appears", plan.within, 1000 * min(_WITHIN_GRACE, self._waits.motion))
                self._top.call("reveal", plan.within)
            elif plan.full_page:
                self._top.call("sweep", load_lazy)
            if plan.full_page and self._top.call("sweepScroller", plan.within, load_lazy):
                if load_lazy:
                    self._settle(everywhere=True)  # what has loaded adds to its length
                self._top.call("unroll", plan.within, limits.MAX_SIDE, limits.MAX_PIXELS)
            if plan.within or plan.full_page:
                self._settle(everywhere=True)
            facts: dict[Renderer, Snapshot] = {}
            self._canvases = []
            for renderer, frame in (frames := [*frames, *self._inner_frames()]):
                known = facts.setdefault(renderer, Snapshot({}))
                with self._if_still_there(frame):
                    held = frame.call_for_lists("hold", self._waits.finish, self._waits.hold, [*USUAL_STYLE])
                    focused, mixed, malformed, refused, untold, sideways, broken, fonts, pointed, *restyled = held
                    facts[renderer] = replace(
                        known,
                        focused=known.focused.union(focused),
                        mixed=known.mixed.union(mixed),
                        malformed=known.malformed.union(malformed),
                        refused=known.refused.union(refused),
                        sideways=frozenset(sideways).union(known.sideways or ()),
                        pointed=known.pointed.union(pointed),
                        resting=known.resting | dict(zip(restyled[0], map(json.loads, restyled[1]), strict=True)),
                        implied=known.implied | implied_attributes(renderer, frame.id, untold, focused),
                        broken_images=known.broken_images.union(broken),
                        loading_fonts=known.loading_fonts.union(map(str.lower, fonts)),
                    )
                    if frame.call("watchCanvases"):
                        self._canvases.append((renderer, frame))
            yield facts, changed
        except Exception as error:
            if not isinstance(error, UnresponsiveError):
                self._release(frames)
            raise
        changed += self._release(frames)

    def _release(self, frames: list[tuple[Renderer, FrameScript]]) -> list[FrameScript]:
        changed = []
        for _, frame in reversed(frames):
            with self._if_still_there(frame):
                if frame.call("release"):
                    changed.append(frame)
        return changed

    def _measure(self) -> tuple[Json, Box, Box]:
        """What page.js measures, then the window and the area to capture, in page coordinates."""
        view = self._top.call("measure", self._plan.within)
        status = (view.get("status") or self._page.status()) if isinstance(self._page, Driven) else 0
        if status >= 400 and not self._plan.allow_status:
            raise status_failure(url_name(view["url"]), status, is_live=True)
        window = area = Box(*view["window"])
        page = Box.around([Box(*view["page"]), window])
        if selector := self._plan.within:
            if not (element := view["within"] and Box(*view["within"]).intersection(page)):
                raise NotShownError(
                    f"Nothing visible matches {quoted(selector)}: correct --within, or wait for it with --wait-for."
                )
            area = whole_pixels(element)
        elif self._plan.full_page and page != window:
            area = Box(*view["page"])
        limits.check_area(area.width, area.height, view["scale"])
        return view, window, area

    def _frame_patches(self, window: Box, area: Box) -> Iterator[Patch]:
        """Scroll to each frame that the screenshot left blank, and shoot it in the middle of the window."""
        (owners,) = self._top.call_for_lists("unpaintedFrames")
        if not owners:
            return
        frames = {frame.id: frame for _, frame in self._inner_frames()}
        for index, (owner, box) in enumerate(zip(owners, self._top.call("unpaintedBoxes"), strict=True)):
            frame = frames.get(self._page.send("DOM.describeNode", {"backendNodeId": owner})["node"].get("frameId"))
            # Half of the window's height at a time keeps clear of fixed headers and footers.
            for part in _pieces(Box(*box).intersection(area), window.width, window.height // 2 + 1):
                left, top = self._top.call("showFrame", index, *part.centre)
                if frame:
                    with self._if_still_there(frame):
                        frame.call("painted")
                yield Patch(self._page.screenshot(None), window._replace(x=left, y=top), part)

    def _snapshots(self, facts: dict[Renderer, Snapshot]) -> dict[Renderer, Snapshot]:
        metrics = self._page.send("Page.getLayoutMetrics")
        factor = round(metrics["contentSize"]["width"] / (metrics["cssContentSize"]["width"] or 1), 2) or 1.0
        snapshots: dict[Renderer, Snapshot] = {}
        for renderer, known in facts.items():
            with nullcontext() if renderer is self._page else suppress(ProtocolError):
                reply = renderer.send("DOMSnapshot.captureSnapshot", SNAPSHOT_PARAMS)
                snapshots[renderer] = replace(known, reply=reply, factor=factor)
        return snapshots

    def _joined(self, readings: dict[Renderer, Snapshot], cut_short: frozenset[str]) -> Snapshot:
        """The top process's snapshot, with the others in their frames, and what was learned since they were read."""
        fonts = frozenset().union(*(one.loading_fonts for one in readings.values()))
        snapshots = {
            renderer: replace(one, frames={}, cut_short=cut_short, loading_fonts=fonts)
            for renderer, one in readings.items()
        }
        for renderer, watching in self._canvases:
            with self._if_still_there(watching):
                if known := snapshots.get(renderer):
                    (moved,) = watching.call_for_lists("movedCanvases")
                    snapshots[renderer] = replace(known, animated=known.animated.union(moved))
        hosts: dict[str, Renderer] = {}
        outermost: dict[Renderer, Json] = {}
        for renderer in snapshots if len(snapshots) > 1 else ():
            with nullcontext() if renderer is self._page else suppress(ProtocolError):
                frames = local_frames(renderer)
                hosts |= {frame["id"]: renderer for frame in frames}
                outermost[renderer] = frames[0]
        for renderer, frame in outermost.items():
            if host := hosts.get(frame.get("parentId", "")):
                with suppress(ProtocolError):
                    owner = host.send("DOM.getFrameOwner", {"frameId": frame["id"]})["backendNodeId"]
                    snapshots[host].frames[owner] = snapshots[renderer]
        return snapshots[self._page]


def _failed(view: Json, snapshot: Snapshot, incidents: Incidents | None) -> tuple[str, ...]:
    if incidents is None:  # only what the page itself still knows
        refused = [(_INITIATORS.get(kind, "file"), url) for kind, url in view["refused"] if kind != "other"]
        incidents = Incidents(failed=(*refused, *(("image", url) for url in snapshot.broken_images)))
    names = resource_names(incidents.failed, view["url"])
    names += resource_names(incidents.awaited, view["url"], " (still loading)")
    if not any(name.startswith("font ") for name in names):  # it came and was no font, or its request was not seen
        names += sorted({f"font {quoted(family)}" for family in view["failedFonts"]})
        names += sorted(f"font {quoted(family)} (still loading)" for family in snapshot.loading_fonts)
    return tuple(names)


def whole_pixels(box: Box) -> Box:
    """The smallest box on the pixel grid that holds this one."""
    left, top = math.floor(box.x + 0.01), math.floor(box.y + 0.01)
    return Box(left, top, max(1, math.ceil(box.right - 0.01) - left), max(1, math.ceil(box.bottom - 0.01) - top))


def _pieces(box: Box | None, width: float, height: float) -> Iterator[Box]:
    if box:
        for y in range(0, math.ceil(box.height), round(height)):
            for x in range(0, math.ceil(box.width), round(width)):
                yield Box(box.x + x, box.y + y, min(width, box.width - x), min(height, box.height - y))
