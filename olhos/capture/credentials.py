"""Cookies, headers and saved storage in the form that the browser takes. No message here repeats a value."""

from __future__ import annotations

import base64
import json
import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from olhos.capture.cdp import Json
from olhos.capture.options import CaptureOptions
from olhos.capture.targets import Address, origin
from olhos.errors import OlhosError
from olhos.plain import quoted

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_COOKIE_FIELDS = ("name", "value", "url", "domain", "path", "secure", "httpOnly", "sameSite")


@dataclass(frozen=True, repr=False)
class Credentials:
    origin: str = ""  # the only one that is sent `headers`
    headers: dict[str, str] = field(default_factory=dict)
    cookies: list[Json] = field(default_factory=list)
    local_storage: dict[str, dict[str, str]] = field(default_factory=dict)  # by origin


def read_credentials(address: Address, options: CaptureOptions) -> Credentials:
    headers = _headers(options.get("headers") or {})
    if auth := options.get("auth") or address.auth:
        if not isinstance(auth, tuple | list) or len(auth) != 2:
            raise OlhosError('The option auth is not a pair: give ("user", "password").')
        headers["authorization"] = "Basic " + base64.b64encode("{}:{}".format(*auth).encode()).decode()
    cookies: Any = options.get("cookies") or []
    if isinstance(cookies, Mapping):
        cookies = [{"name": name, "value": value} for name, value in cookies.items()]
    # The browser writes the Cookie header itself, from its own jar.
    pairs = (pair.strip().partition("=") for pair in headers.pop("cookie", "").split(";") if pair.strip())
    cookies = [*cookies, *({"name": name, "value": value} for name, _, value in pairs)]
    saved, local_storage = _storage_state(state) if (state := options.get("storage_state")) else ([], {})
    home = origin(address.url) if address.url.startswith("http") else ""
    return Credentials(home, headers if home else {}, [_cookie(c, home) for c in (*saved, *cookies)], local_storage)


def _headers(given: object) -> dict[str, str]:
    if not isinstance(given, Mapping):
        raise OlhosError('The option headers is not a mapping: give {"Name": "value"}.')
    for name, value in given.items():
        if not _HEADER_NAME.fullmatch(str(name)):
            raise OlhosError("A header's name holds a space or a sign that HTTP forbids: give the name alone.")
        if re.search(r"[\r\n\0]", str(value).strip()):
            raise OlhosError(f"The header {quoted(str(name))} has a line break in its value: remove it.")
    return {str(name).lower(): str(value).strip() for name, value in given.items()}


def _cookie(given: object, home: str) -> Json:
    """Takes the cookies of Playwright and of Selenium alike."""
    if not isinstance(given, Mapping) or not {"name", "value"} <= given.keys():
        raise OlhosError('A cookie lacks its name or value: give {"name": "value"}, or a list as Playwright does.')
    cookie = {name: given[name] for name in _COOKIE_FIELDS if given.get(name) is not None}
    cookie["value"] = str(given["value"])
    if isinstance(expires := given.get("expires", given.get("expiry")), int | float) and 0 < expires < math.inf:
        cookie["expires"] = expires
    if not cookie.keys() & {"url", "domain"}:
        if not home:
            raise OlhosError("A file has no cookies: serve the page over HTTP, or leave the cookies out.")
        cookie["url"] = f"{home}/"
    # Browsers refuse these prefixes on a cookie that is not secure, and __Host- with a domain or a path.
    name = str(cookie["name"]).lower()
    if name.startswith(("__secure-", "__host-", "__http-")):
        cookie["secure"] = True
    if name.startswith(("__http-", "__host-http-")):
        cookie["httpOnly"] = True
    if name.startswith("__host-"):
        cookie["path"] = "/"
        if domain := cookie.pop("domain", None):
            cookie["url"] = f"https://{str(domain).lstrip('.')}/"
    return cookie


def _storage_state(source: str | os.PathLike[str] | Mapping[str, Any]) -> tuple[list[Json], dict[str, dict[str, str]]]:
    cure = 'save it with Playwright\'s context.storage_state(path="state.json")'
    name = "The storage state" if isinstance(source, Mapping) else f"The storage state {source}"
    try:
        state = source if isinstance(source, Mapping) else json.loads(Path(source).expanduser().read_bytes())
        if not state.keys() & {"cookies", "origins"}:
            raise KeyError("cookies")
        return list(state.get("cookies", ())), {
            site["origin"]: {item["name"]: item["value"] for item in site.get("localStorage", ())}
            for site in state.get("origins", ())
        }
    except OSError as error:
        raise OlhosError(f"{name} cannot be read ({error.strerror}): {cure}.") from None
    except json.JSONDecodeError as error:
        raise OlhosError(f"{name} is not valid JSON at line {error.lineno}: {cure}.") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise OlhosError(f"{name} does not hold cookies and origins: {cure}.") from None
