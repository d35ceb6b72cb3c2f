"""A page without DevTools. Scripts answer the few commands of a capture, so that all that follows is the same."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from olhos.capture.cdp import Json, ProtocolError, without_lone_surrogates
from olhos.capture.live.driver import Driver, LivePage, Window
from olhos.capture.page import Renderer, script
from olhos.capture.session import timeout_for
from olhos.errors import OlhosError

_ERROR_PAGES = ("about:neterror", "about:certerror", "about:httpsonlyerror", "about:blocked", "chrome-error:")
_SCOPE = "{globalThis, idOf, performance, setTimeout, requestAnimationFrame}"


class ScriptedPage(LivePage):
    """Every frame is a renderer of its own, as if each had a process."""

    def __init__(self, driver: Driver, timeout: float) -> None:
        super().__init__(driver)
        self._timeout = timeout
        self._renderers: dict[Window, _ScriptRenderer] = {}

    def _send(self, method: str, params: Json | None) -> Json:
        return self._renderer(self._driver.top).send(method, params)

    def check_document(self) -> None:
        self._driver.check_alive()
        if self._driver.top.run("() => document.documentURI").startswith(_ERROR_PAGES):
            raise OlhosError("The browser shows its error page: check that the server is up.")

    def remote_frames(self) -> list[Renderer]:
        return [self._renderer(window) for window in self._driver.frames()]

    def close(self) -> None:
        for window in self._renderers:
            if self._driver.is_responsive:
                with suppress(OlhosError):
                    window.run("() => delete window[Symbol.for('olhos.world')]")

    def _renderer(self, window: Window) -> _ScriptRenderer:
        if window not in self._renderers:
            parent = self._renderer(window.parent) if window.parent else None
            self._renderers[window] = _ScriptRenderer(window, str(len(self._renderers)), parent, self._timeout)
        return self._renderers[window]


class _ScriptRenderer:
    def __init__(self, window: Window, frame_id: str, parent: _ScriptRenderer | None, timeout: float) -> None:
        self._window, self._timeout = window, timeout
        self._frame: dict[str, str] = {"id": frame_id} | ({"parentId": parent._frame["id"]} if parent else {})
        self._children: dict[str, Window] = {}
        if parent:
            parent._children[frame_id] = window

    def send(self, method: str, params: Json | None = None) -> Json:
        params = params or {}
        match method:
            case "Page.getFrameTree":
                return {"frameTree": {"frame": self._frame}}
            case "Page.createIsolatedWorld":
                return {"executionContextId": 0}
            case "Page.getLayoutMetrics":  # asked for the display's factor, which no script's boxes have
                return {"contentSize": {"width": 1}, "cssContentSize": {"width": 1}}
            case "DOM.describeNode":
                return {"node": {}}
            case "Runtime.evaluate":
                # The last line gives the value. With eval, the page's security policy would have a say.
                statements, _, last = params["expression"].rpartition("\n")
                return {"result": self._run(method, f"{statements}\nreturn {last}", "serializationOptions" in params)}
            case "DOM.getFrameOwner":
                owner = self._children[params["frameId"]].owner()
                return {"backendNodeId": self._run(method, "return idOf(given)", given=owner)["value"]}
            case "DOMSnapshot.captureSnapshot":
                body = f"return ({script('live/snapshot.js')})({{styleNames: given, idOf}})"
                return dict(self._run(method, body, given=list(params["computedStyles"]))["value"])
        raise ProtocolError(f"{method} needs DevTools")

    def _run(self, method: str, body: str, deep: bool = False, given: object = None) -> Any:
        function = f"(deep, given) => ({script('live/world.js')})(({_SCOPE}) => {{{body}\n}}, deep)"
        reply = self._window.run(function, deep, given, timeout=timeout_for(method, self._timeout))
        if not isinstance(reply, str):
            raise ProtocolError("the page moved on while it was read")
        return without_lone_surrogates(json.loads(reply))
