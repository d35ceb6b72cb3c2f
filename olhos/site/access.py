"""The options that each page is opened with. A log-in goes to the site's own origin and to no other."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterable
from typing import Any, cast

from olhos.capture.camera import Camera
from olhos.capture.cdp import Json
from olhos.capture.credentials import read_credentials
from olhos.capture.options import CaptureOptions
from olhos.capture.targets import Address, origin
from olhos.errors import OlhosError
from olhos.site.config import LOG_IN, Rules, SiteConfig
from olhos.site.login import LoginError, log_in
from olhos.site.pages import SitePage

_TO_REACH = ("headers", "cookies", "auth", "storage_state", "ignore_https_errors", "load_timeout", "ignore_requests")


class Access:
    """Threads may share it."""

    def __init__(self, config: SiteConfig, camera: Camera) -> None:
        self._config, self._camera = config, camera
        self._states: dict[str, Json | LoginError] = {}
        self._lock = threading.Lock()

    def check(self, pages: Iterable[SitePage]) -> None:
        """Refuse what would fail on every page."""
        origins = {origin(page.target) for page in pages if page.target.startswith(("http://", "https://"))}
        for pattern, rules in self._config.rules:
            read_credentials(Address("http://localhost/", ""), _picked(rules, _TO_REACH))
            unbound = [key for key in LOG_IN if key != "storage_state" and rules.get(key)]
            if unbound and len(origins) > 1 and "://" not in pattern:
                raise OlhosError(
                    f"The pages are on {len(origins)} origins, and {unbound[0]} does not say which it is for: "
                    f'set it under [tool.olhos.site.paths."{min(origins)}/*"].'
                )

    def options(self, url: str, rules: Rules) -> CaptureOptions:
        if not url.lower().startswith("http"):
            return _picked(rules, CaptureOptions.__annotations__.keys() - LOG_IN)
        options: dict[str, Any] = {**capture_options(rules)}
        if "login" in rules:
            options.pop("cookies", None)  # the state has them, as the log-in left them
            options["storage_state"] = self._state(rules["login"], origin(url), _picked(rules, _TO_REACH))
        return cast(CaptureOptions, options)

    def _state(self, form: Rules, site: str, options: CaptureOptions) -> Json:
        """A log-in that failed is not tried again, which could lock the account."""
        key = json.dumps([form, site, *map(options.get, LOG_IN)], default=str)
        with self._lock:
            if key not in self._states:
                try:
                    self._states[key] = log_in(self._camera, form, site, options)
                except LoginError as error:
                    self._states[key] = error
        if isinstance(state := self._states[key], LoginError):
            raise state
        return state


def capture_options(rules: Rules) -> CaptureOptions:
    return _picked(rules, CaptureOptions.__annotations__)


def _picked(rules: Rules, keys: Iterable[str]) -> CaptureOptions:
    return cast(CaptureOptions, {key: rules[key] for key in keys if rules.get(key, False) is not False})
