"""The name that a reference, and all else that is kept of a screen, is filed under."""

import hashlib
import ipaddress
import json
from urllib.parse import urlsplit

from olhos.errors import OlhosError
from olhos.screen import Screen
from olhos.store.files import slug
from olhos.store.screens import Header


def reference_id(screen: Screen | Header, name: str | None, platform: str) -> str:
    return stored_name(screen, name) + (f".{slug(platform)}" if platform else "")


def shared_id(id_: str) -> str:
    """A reference's id without its platform."""
    return id_.partition(".")[0]


def stored_name(screen: Screen | Header, name: str | None) -> str:
    """The file name for what is kept of a screen's target, under this name and in this view."""
    if name is not None and not name.strip():
        raise OlhosError("The name is empty: give it some letters, or leave it out.")
    # A test's server takes another port on each run; its name is what tells it from other apps.
    target = without_port(screen.target) if name else screen.target
    # The slug is for people. The digest keeps apart what differs only in case or punctuation, on any disk.
    digest = hashlib.sha256(json.dumps([target, name, view_of(screen)]).encode()).hexdigest()[:12]
    return f"{slug(name or target.split('://')[-1]) or 'screen'}-{digest}"


def view_of(screen: Screen | Header) -> str:
    """An image has no viewport: when its size changes, that is drift."""
    if screen.source == "image":
        return "image"
    size = "{}x{}".format(*screen.viewport) + (f"@{screen.scale:g}x" if screen.scale != 1 else "")
    return f"{size}, {screen.framing}" if screen.framing else size


def without_port(target: str) -> str:
    """The target, less its port where its host is this machine."""
    try:
        url = urlsplit(target)
        host = url.hostname or ""
        if url.port and (host.rpartition(".")[2] == "localhost" or ipaddress.ip_address(host).is_loopback):
            return target.replace(url.netloc, url.netloc.rpartition(":")[0], 1)
    except ValueError:  # a file's path, or a host that is not an address
        pass
    return target
