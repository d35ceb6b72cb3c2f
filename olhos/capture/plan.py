"""A call's capture options, checked and in one form."""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from olhos.capture.options import CaptureOptions
from olhos.capture.targets import as_live
from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.screen import Box
from olhos.settings import Settings, parse_viewport

_DEFAULT_TIMEOUT = 30.0


@dataclass(frozen=True)
class Plan:
    viewport: tuple[int, int] | None
    scale: float
    dark: bool
    full_page: bool
    within: str | None
    wait_for: str | None
    mask_selectors: tuple[str, ...]
    mask_areas: tuple[Box, ...]
    allow_status: bool
    timeout: float
    ignore_https_errors: bool
    ignore_requests: tuple[str, ...] = ()  # parts of addresses
    within_part: Any = None  # a live page's locator, frame or element
    mask_parts: tuple[Any, ...] = ()


def make_plan(options: CaptureOptions) -> Plan:
    known = CaptureOptions.__annotations__
    for name in options.keys() - known.keys():
        near = difflib.get_close_matches(name, known, 1)
        raise OlhosError(f"There is no capture option {name}: use {near[0] if near else 'one of ' + ', '.join(known)}.")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    mask = given.get("mask", ())
    several = list(mask) if isinstance(mask, Iterable) and not isinstance(mask, str) else [mask]
    masks = [_mask(one) for one in several if _part(one) is None]
    within_part = _part(given.get("within"))
    return Plan(
        viewport=parse_viewport(given["viewport"]) if "viewport" in given else None,
        scale=_number("scale", given.get("scale", 1), 0.25, 8),
        dark=_switch("dark", given),
        full_page=_switch("full_page", given),
        within=_selector("within", given["within"]) if "within" in given and within_part is None else None,
        wait_for=_selector("wait_for", given["wait_for"]) if "wait_for" in given else None,
        mask_selectors=tuple(mask for mask in masks if isinstance(mask, str)),
        mask_areas=tuple(mask for mask in masks if isinstance(mask, Box)),
        allow_status=_switch("allow_status", given),
        timeout=_number("load_timeout", given.get("load_timeout", _DEFAULT_TIMEOUT), 0.1, 3600),
        ignore_https_errors=_switch("ignore_https_errors", given),
        ignore_requests=_addresses(Settings().get("ignore_requests") or ())
        + _addresses(given.get("ignore_requests", ())),
        within_part=within_part,
        mask_parts=tuple(part for part in map(_part, several) if part is not None),
    )


def _part(value: object) -> Any:
    if (live := as_live(value)) and live.part is None:
        raise OlhosError("A whole page is neither a mask nor a part: give a locator, an element or a CSS selector.")
    return live and live.part


def _addresses(value: object) -> tuple[str, ...]:
    parts = value.split() if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) and part.strip() for part in parts):
        raise OlhosError('ignore_requests is not a list of strings: give parts of addresses, as in ["/socket.io"].')
    return tuple(map(str.strip, parts))


def _switch(name: str, given: dict[str, Any]) -> bool:
    if (value := given.get(name, False)) not in (True, False):
        raise OlhosError(f"The option {name} is {value!r}: give True or False.")
    return bool(value)


def _number(name: str, value: object, low: float, high: float) -> float:
    if not isinstance(value, int | float) or not low <= value <= high:
        raise OlhosError(f"The option {name} is {value!r}: give a number from {low} to {high}.")
    return float(value)


def _selector(name: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise OlhosError(f'The option {name} is {value!r}: give a CSS selector, as in "#main".')
    return value


def _mask(value: object) -> str | Box:
    text = _selector("mask", value)
    if not re.fullmatch(r"[-\d\s.,]+", text):  # no selector is made of these alone
        return text
    try:
        box = Box(*map(float, text.split(",")))
        if box.width > 0 and box.height > 0 and all(map(math.isfinite, box)):
            return box
    except (TypeError, ValueError):
        pass
    raise OlhosError(f"The mask {quoted(text)} is not an area: give x,y,width,height, as in 0,0,200,40.")
