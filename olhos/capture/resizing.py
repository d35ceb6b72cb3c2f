"""A page that is loaded once and resized, with a probe that reads its layout at a fraction of a capture's cost."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from olhos.capture import limits
from olhos.capture.breakpoints import Breakpoints, read_breakpoints
from olhos.capture.cdp import Json, ProtocolError
from olhos.capture.options import CaptureOptions, Target
from olhos.capture.own_page import Fence
from olhos.capture.page import local_frames, script
from olhos.capture.plan import make_plan
from olhos.capture.reader import FRESH_PAGE, POLL
from olhos.regions.raw import RawCapture

if TYPE_CHECKING:
    from olhos.capture.camera import Camera

TextSetting = Literal["enlarged", "spaced"]

_NEARBY = 120  # characters of script around a reading of the width, in which it is held against a number
_DEFAULT_FONT_SIZES = {"standard": 16, "fixed": 13}


class Suspect(NamedTuple):
    """A fault that the boxes allow. A path is the element's place among its siblings at each level, as "0.1.4."."""

    sort: str  # as "cut text right": its first word is cut, window, frame, meet, look, effect, loose, broken or blank
    path: str
    other: str  # the path of what it is cut by, sticks out of or meets


class Suspicion(NamedTuple):
    amount: float  # px
    is_whole: bool = False  # all of it is cut off, or lies within the other
    styling: str = ""  # whatever else may bear on the verdict, such as which of the two is on top


@dataclass(frozen=True)
class Layout:
    suspects: dict[Suspect, Suspicion]
    widths: dict[int, int]  # of the blocks that are laid out, by a number that holds for one load
    header: frozenset[int]  # the controls at the top of the page, by the same numbers
    wrapped: frozenset[str]  # the paths of those suspects whose text has several lines
    switches: str  # equal at two widths if no query turns between them
    changed: int  # how many changes its scripts made to the DOM on the way to this width


class ResizablePage:
    """Use it in a `with` block, and `load` it first."""

    def __init__(self, camera: Camera, target: Target, options: CaptureOptions, fence: Fence | None = None) -> None:
        self._camera, self._target, self._options, self._fence = camera, target, options, fence
        self._plan = make_plan(options)
        self._height = (self._plan.viewport or camera.viewport)[1]
        self._visit = ExitStack()
        self._breakpoints: Breakpoints | None = None
        # The widths at which a script may do what widening does not undo, such as folding a sidebar away.
        self.one_way: Sequence[int] = ()
        self._sources: dict[str, str] = {}

    def __enter__(self) -> ResizablePage:
        return self

    def __exit__(self, *failure: Any) -> None:
        self._visit.__exit__(*failure)

    def load(self, width: int) -> RawCapture:
        """Afresh, with nothing left of an earlier visit."""
        self._visit.close()
        options = self._options | {"viewport": (width, self._height)}
        visit = self._camera.visit(self._target, options, self._fence, script=script("resizing_hooks.js"))
        self._page, self._reader = self._visit.enter_context(visit)
        self._width, self._narrowest, self._context = width, width, 0
        return self._reader.read(FRESH_PAGE)

    def read(self) -> RawCapture:
        """The page as the last probe left it."""
        self._call("unveil")
        return self._reader.read(POLL)

    def can_reach(self, width: int) -> bool:
        """Whether resizing will give the layout that a visitor gets at this width."""
        return not any(self._narrowest < at <= width for at in self.one_way)

    def probe(self, width: int) -> Layout:
        if not self.can_reach(width):
            self.load(width)
        if is_resized := width != self._width:
            scale = self._plan.scale
            limits.check_pixels(width * scale, self._height * scale, "The window", "lower the scale")
            self._page.resize(self._plan, (width, self._height))
            self._width, self._narrowest = width, min(width, self._narrowest)
        try:
            found = json.loads(self._call("probe", width, is_resized))
        except ProtocolError:  # some pages load themselves again when they are resized
            self.load(width)
            found = json.loads(self._call("probe", width, False))
        return Layout(
            {Suspect(*key.split("|")): Suspicion(*value) for key, value in found["suspects"].items()},
            dict(zip(found["widths"][::2], found["widths"][1::2], strict=True)),
            frozenset(found["header"]),
            frozenset(found["wrapped"]),
            found["switches"],
            found["changed"],
        )

    def identify(self, selectors: Sequence[str]) -> list[tuple[str, str]]:
        """The path of each element, and the sort of suspect that the look of its text is; empty where there is none."""
        return [(path, look) for path, look in self._call("identify", selectors)] if selectors else []

    def breakpoints(self) -> Breakpoints:
        sheets, told = [self._call("conditions"), *self._loaded_sheets()], self._call("toldByScripts")
        scripts = [*told["handlers"], *(self._script_around(place) for place, _ in told["readers"])]
        self._breakpoints = read_breakpoints(sheets, (query for query, _ in told["queries"]), scripts)
        self._watch_for_breakpoints()
        return self._breakpoints

    def unfollowed_widths(self) -> frozenset[int]:
        """Those that its scripts tested as it loaded, and at no resize since."""
        told = self._call("toldByScripts")
        queries = (query for query, is_followed in told["queries"] if not is_followed)
        scripts = (self._script_around(place) for place, is_followed in told["readers"] if not is_followed)
        return read_breakpoints((), queries, scripts).scripted

    @contextmanager
    def text(self, setting: TextSetting) -> Iterator[None]:
        """With the text twice as large, or spaced as WCAG 1.4.12 allows. After an error the tab is closed anyway."""
        self._call("noteText")
        if setting == "enlarged":
            self._set_font_sizes(2)  # media queries in em follow this alone
            self._call("enlargeText", 2)
        else:
            self._call("spaceText")
        yield
        self._call("restoreText")
        if setting == "enlarged":
            self._set_font_sizes(1)

    def _set_font_sizes(self, times: int) -> None:
        sizes = {name: size * times for name, size in _DEFAULT_FONT_SIZES.items()}
        self._page.send("Page.setFontSizes", {"fontSizes": sizes})

    def _loaded_sheets(self) -> Iterator[str]:
        """A script may not read a sheet of another origin, and every local file is one."""
        trees = [self._page.send("Page.getResourceTree")["frameTree"]]
        while trees:
            tree = trees.pop()
            trees += tree.get("childFrames", ())
            for resource in tree["resources"]:
                if resource["type"] == "Stylesheet" and not resource.get("failed"):
                    yield self._source(tree["frame"]["id"], resource["url"])

    def _script_around(self, place: str) -> str:
        """A place is an address, a line and a column."""
        url, line, column = place.rsplit(":", 2)
        if not (source := self._source(local_frames(self._page)[0]["id"], url)):
            return str(self._call("inlineReadings"))  # the browser keeps no copy of a page that may not be stored
        at = sum(len(each) + 1 for each in source.split("\n")[: int(line) - 1]) + int(column)
        return source[max(0, at - _NEARBY) : at + 2 * _NEARBY]

    def _source(self, frame: str, url: str) -> str:
        if url not in self._sources:
            self._sources[url] = ""
            with suppress(ProtocolError):
                self._sources[url] = self._page.send("Page.getResourceContent", {"frameId": frame, "url": url})[
                    "content"
                ]
        return self._sources[url]

    def _watch_for_breakpoints(self) -> None:
        if self._breakpoints:
            self._call("watchFor", self._breakpoints.features, self._breakpoints.container_sizes)

    def _call(self, function: str, *arguments: object) -> Any:
        if not self._context:
            world = {"frameId": local_frames(self._page)[0]["id"], "worldName": "olhos-resizing"}
            self._context = self._page.send("Page.createIsolatedWorld", world)["executionContextId"]
            self._evaluate(_probe_script())
            self._watch_for_breakpoints()
        return self._evaluate(f"globalThis[Symbol.for('olhos')].{function}(...{json.dumps(arguments)})")

    def _evaluate(self, expression: str) -> Any:
        params: Json = {"contextId": self._context, "awaitPromise": True, "returnByValue": True}
        reply = self._page.send("Runtime.evaluate", params | {"expression": expression})
        if failure := reply.get("exceptionDetails"):
            raise ProtocolError(failure.get("exception", {}).get("description", failure["text"]).splitlines()[0])
        return reply["result"].get("value")


@cache
def _probe_script() -> str:
    probe, suspects, text = (script(f"resizing{part}.js") for part in ("", "_suspects", "_text"))
    return f"void (globalThis[Symbol.for('olhos')] = ({probe})(({suspects})(), ({text})))"
