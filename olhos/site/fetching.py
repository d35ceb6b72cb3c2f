"""Reading a sitemap or a Storybook's index, with the site's log-in and no browser."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx

from olhos.capture.credentials import Credentials, read_credentials
from olhos.capture.options import CaptureOptions
from olhos.capture.targets import Address, origin, url_name
from olhos.errors import OlhosError
from olhos.store.reference_ids import without_port

LARGEST = 50 * 2**20  # bytes, which is what the sitemaps protocol allows
_MOST_REDIRECTS = 10


class Fetched(NamedTuple):
    url: str  # after redirects
    status: int
    media_type: str
    content: bytes


Fetch = Callable[[str], Fetched]


def fetch(url: str, options: CaptureOptions) -> Fetched:
    """It follows redirects within the origin alone."""
    name, credentials = url_name(url), read_credentials(Address(url, ""), options)
    is_local = without_port(f"http://{urlsplit(url).hostname}:1") == f"http://{urlsplit(url).hostname}"
    verifies = url.lower().startswith("https") and not options.get("ignore_https_errors")
    try:
        with httpx.Client(
            headers={key: value.encode() for key, value in credentials.headers.items()},  # type: ignore[arg-type]
            cookies=_jar(credentials),
            timeout=options.get("load_timeout", 30),
            verify=verifies,
            trust_env=not is_local,
        ) as client:
            for _ in range(_MOST_REDIRECTS):
                with client.stream("GET", url) as response:
                    if not response.next_request or origin(str(response.next_request.url)) != origin(url):
                        media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
                        return Fetched(url, response.status_code, media_type, _content(response, name))
                    url = str(response.next_request.url)
    except httpx.TransportError as error:
        cause = f" ({error})" if isinstance(error, httpx.ConnectError | httpx.TimeoutException) else ""
        raise OlhosError(f"{name} did not answer{cause}: start the server, or correct the address.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise OlhosError(f"{name} cannot be read ({type(error).__name__}): check that it opens in a browser.") from None
    raise OlhosError(f"{name} redirects for ever: check the cookies or log-in that it expects.")


def content_of(fetched: Fetched) -> bytes:
    if fetched.status == httpx.codes.OK:
        return fetched.content
    cure = "it leads to another origin, so give that address" if fetched.status < 400 else "check the URL and log-in"
    raise OlhosError(f"{url_name(fetched.url)} answered with HTTP {fetched.status}: {cure}.")


def _content(response: httpx.Response, name: str) -> bytes:
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > LARGEST:
            raise too_large(name)
    return bytes(content)


def too_large(name: str) -> OlhosError:
    return OlhosError(f"{name} holds more than {LARGEST >> 20} MB: split it, and list the parts in a sitemap index.")


def _jar(credentials: Credentials) -> httpx.Cookies:
    jar, host = httpx.Cookies(), urlsplit(credentials.origin).hostname
    for cookie in credentials.cookies:
        domain = cookie.get("domain") or urlsplit(cookie["url"]).hostname or ""
        if domain == host or (domain.startswith(".") and f".{host}".endswith(domain)):
            jar.set(cookie["name"], cookie["value"], path=cookie.get("path", "/"))  # the client knows one origin
    return jar
