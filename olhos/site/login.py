"""Logging in through a site's own form, once, into a storage state that is only ever in memory."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from olhos.capture.camera import Camera
from olhos.capture.cdp import Json, ProtocolError
from olhos.capture.credentials import read_credentials
from olhos.capture.keys import key_events
from olhos.capture.options import CaptureOptions
from olhos.capture.own_page import OwnPage
from olhos.capture.reader import LIVE_PAGE
from olhos.capture.targets import Address, origin, url_name
from olhos.errors import OlhosError
from olhos.plain import quoted

_SHOWN = "[...document.querySelectorAll({})].find((element) => element.checkVisibility())"
_STORAGE = (
    "({origin: location.origin, localStorage: Object.entries(localStorage).map(([name, value]) => ({name, value}))})"
)
_LONGEST_WAIT = 15.0  # seconds


class LoginError(OlhosError):
    """No page behind it can be checked, so it ends the run."""


def log_in(camera: Camera, form: Mapping[str, Any], site: str, options: CaptureOptions) -> Json:
    """Nothing is typed on any origin but that of the form's own address, and the options' headers go to `site`."""
    url, timeout = urljoin(f"{site}/", form["url"]), options.get("load_timeout", _LONGEST_WAIT)
    try:
        with camera.visit(url, options, credentials=read_credentials(Address(site, site), options)) as (page, reader):
            reader.read(LIVE_PAGE)
            for selector, text in form["fill"].items():
                if not _comes(page, _SHOWN.format(json.dumps(selector)), timeout):
                    raise OlhosError(f"Nothing visible matches {quoted(selector)}: correct it under fill.")
                _type(page, selector, str(text), origin(url))
            documents, before = page.documents, _state(page)
            _submit(page, form.get("submit"))
            awaited, last = form.get("wait_for"), [*form["fill"]][-1]
            sign = _SHOWN.format(json.dumps(awaited)) if awaited else f"!{_SHOWN.format(json.dumps(last))}"
            _comes(page, sign, timeout, lambda: page.documents > documents and not awaited)
            reader.read(LIVE_PAGE)  # a form that refuses is gone too, while its page loads again
            if not _comes(page, sign, 0):
                seen = f"nothing matches {quoted(awaited)}" if awaited else "its form is still there"
                raise OlhosError(f"After it was sent, {seen}: check the user and the password.")
            if not awaited and _state(page) == before:
                raise OlhosError("It left no new cookie or local storage: check the password, or give wait_for.")
            return _state(page)
    except OlhosError as error:
        raise LoginError(f"The log-in at {url_name(url)} failed. {error}") from None


def _state(page: OwnPage) -> Json:
    return {"cookies": page.cookies(), "origins": [page.evaluate(_STORAGE)]}


def _comes(page: OwnPage, condition: str, timeout: float, is_too_late: Callable[[], bool] = bool) -> bool:
    deadline = time.monotonic() + timeout
    while True:
        with suppress(ProtocolError):  # between two documents
            if page.evaluate(f"Boolean({condition})"):
                return True
        if time.monotonic() > deadline or is_too_late():
            return False
        time.sleep(0.05)


def _type(page: OwnPage, selector: str, text: str, site: str) -> None:
    field = _SHOWN.format(json.dumps(selector))
    if (here := page.evaluate(f"({field}.focus(), {field}.select?.(), location.origin)")) != site:
        raise OlhosError(
            f"It leads to {url_name(here)}, where nothing was typed: give a url there, or a storage state."
        )
    page.send("Input.insertText", {"text": text})


def _submit(page: OwnPage, button: str | None) -> None:
    if not button:
        for event in key_events("Enter"):
            page.send("Input.dispatchKeyEvent", event)
    elif _comes(page, element := _SHOWN.format(json.dumps(button)), 1):
        page.evaluate(f"{element}.click()")
    else:
        raise OlhosError(f"Nothing visible matches {quoted(button)}: correct submit.")
