"""Why a page did not load, in words that name the cure, and which of its resources did not."""

from __future__ import annotations

from collections.abc import Iterable

from olhos.capture.targets import origin, url_name
from olhos.errors import OlhosError

CRASHED = "The tab crashed, perhaps for lack of memory: try again, or capture a lighter page."
OPEN_DIALOG = "A dialog is open on the page: answer it before the capture."
_MOST_RESOURCES = 20
_LONGEST_NAME = 200

# The first entry whose key is part of Chrome's error code applies.
_CAUSES = {
    "CONNECTION_REFUSED": "refused the connection: start the server, or correct the port",
    "NAME_": "has a host name that does not resolve: check its spelling and the network",
    "UNSAFE_PORT": "is on a port that browsers refuse to use: serve the page on another",
    "CERT_": "has a certificate that the browser does not trust: trust it, or pass --ignore-https-errors",
    "SSL_": "does not speak TLS as the browser expects: try http:// in place of https://",
    "TOO_MANY_REDIRECTS": "redirects for ever: check the cookies or log-in that it expects",
    "PROXY": "cannot be reached through the proxy: check HTTP_PROXY, HTTPS_PROXY and NO_PROXY",
    "TUNNEL": "cannot be reached through the proxy: check HTTP_PROXY, HTTPS_PROXY and NO_PROXY",
    "AUTH": "asks for a user and password (HTTP 401): give the right ones with --auth",
    "FILE_NOT_FOUND": "does not exist: check the path",
    "ACCESS_DENIED": "may not be read: choose a readable file inside the workspace",
    "ABORTED": "gave a download or no content instead of a page: give the address of an HTML page",
}


def load_failure(name: str, code: str) -> OlhosError:
    if cause := next((cause for part, cause in _CAUSES.items() if part in code), None):
        return OlhosError(f"{name} {cause}.")
    return OlhosError(f"{name} did not load ({code}): check that it opens in a browser.")


def truncation(name: str, code: str) -> OlhosError:
    return OlhosError(f"{name} broke off before its end ({code}): look for an error in the server's log.")


def resource_names(resources: Iterable[tuple[str, str]], page_url: str, remark: str = "") -> list[str]:
    """As in "font /a.woff2"."""
    paths = ((kind, request_name(url, page_url)) for kind, url in resources if url.startswith(("http", "file:")))
    # Fonts and frames are the few that change what a check finds, and must not be crowded out.
    ranked = sorted(set(paths), key=lambda path: (path[0] not in ("font", "frame"), path))
    return [f"{kind} {name}{remark}" for kind, name in ranked[:_MOST_RESOURCES]]


def request_name(url: str, page_url: str) -> str:
    """Without the page's own origin, and without the query, which may hold anything."""
    name = url_name(url.partition("#")[0].partition("?")[0])
    site = origin(page_url) if page_url.startswith("http") else ""
    return (name[len(site) :] if site and name.startswith(f"{site}/") else name)[:_LONGEST_NAME]


def status_failure(name: str, status: int, is_live: bool = False) -> OlhosError:
    if is_live:
        return OlhosError(f"{name} answered with HTTP {status}: pass allow_status=True if that is the page to check.")
    cure = "log in with --auth, --cookie or --storage-state" if status in (401, 403) else "check the URL and the server"
    return OlhosError(f"{name} answered with HTTP {status}: {cure}, or pass --allow-status to capture it anyway.")
