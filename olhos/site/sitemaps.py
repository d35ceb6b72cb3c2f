"""The addresses that a sitemap, or an index of sitemaps, lists."""

from __future__ import annotations

import codecs
import gzip
import io
import re
import zlib
from collections import deque
from collections.abc import Callable
from urllib.parse import urljoin
from xml.etree import ElementTree

from olhos.capture.targets import url_name
from olhos.errors import OlhosError
from olhos.site.fetching import LARGEST, too_large
from olhos.store.text_files import lines_in

_GZIP = b"\x1f\x8b"
_ROOT = re.compile(rb"<(\w+:)?(urlset|sitemapindex)[\s>/]")
_MOST_SITEMAPS = 1000
_MOST_ADDRESSES = 200_000


def is_a_sitemap(content: bytes) -> bool:
    return content.startswith(_GZIP) or bool(_ROOT.search(content[:4096].replace(b"\0", b"")))


def addresses_in(content: bytes, url: str, read: Callable[[str], bytes]) -> list[str]:
    """`read` gives each sitemap of an index. One that cannot be read is an error: its pages would seem to be gone."""
    found: list[str] = []
    waiting, seen = deque([url]), {url}
    while waiting:
        is_index, listed = _read(content if (each := waiting.popleft()) == url else read(each), url_name(each))
        try:
            listed = [urljoin(each, address) for address in listed]
        except ValueError:
            raise OlhosError(f"{url_name(each)} lists an address that is not a URL: correct it.") from None
        if is_index:
            waiting += (address for address in dict.fromkeys(listed) if address not in seen)
            seen.update(listed)
        else:
            found += listed
        if len(seen) > _MOST_SITEMAPS or len(found) > _MOST_ADDRESSES:
            raise OlhosError(
                f"{url_name(url)} lists more than {_MOST_SITEMAPS:,} sitemaps or {_MOST_ADDRESSES:,} pages: "
                "give one of its sitemaps."
            )
    return found


def _read(content: bytes, name: str) -> tuple[bool, list[str]]:
    """Whether it is an index, and its addresses."""
    try:
        if content.startswith(_GZIP):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST + 1)
        if len(content) > LARGEST:
            raise too_large(name)
        content = content.removeprefix(codecs.BOM_UTF8).lstrip()
        if content[:4].lower() == b"http":  # the protocol's plain form
            return False, [line for _, line in lines_in(content, name)]
        if b"<!ENTITY" in content.replace(b"\0", b""):
            raise OlhosError(f"{name} declares entities, which no sitemap needs: remove them.")
        root = ElementTree.fromstring(content)
    except (OSError, EOFError, zlib.error):
        raise OlhosError(f"{name} is damaged, and cannot be unpacked: build it again.") from None
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise OlhosError(f"{name} is not valid XML ({error}): correct it, or build it again.") from None
    if (kind := root.tag.rpartition("}")[2]) not in ("urlset", "sitemapindex"):
        raise OlhosError(f"{name} is not a sitemap: it has no <urlset> or <sitemapindex>.")
    listed = [(entry.findtext("{*}loc") or "").strip() for entry in root]
    if not all(listed):
        raise OlhosError(f"Entry {listed.index('') + 1} of {name} has no <loc>: give it its address.")
    return kind == "sitemapindex", listed
