"""A cause is approved once for all its screens, so it must tell apart what its words do not."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from olhos.drift.result import Change
from olhos.perceive import Thing

_THUMBNAIL, _SHADE = (8, 8), 32


def told_apart(change: Change, things: Iterable[Thing]) -> Change:
    """With a checksum of the texts that its cause cuts short or leaves out, and of the pictures that it is about."""
    if not change.meaningful or change.kind not in ("added", "removed", "text", "value", "image"):
        return change
    unsaid = b""
    for thing in things:
        words = " ".join(f"{thing.region.text} {thing.region.value or ''}".split())
        if words not in change.cause and change.kind != "image":
            unsaid += words.encode(errors="replace") + b"\n"
        if thing.role in ("image", "canvas") and change.kind != "removed":
            thumbnail = thing.page.screen.crop(thing.box).resize(_THUMBNAIL).tobytes()
            unsaid += bytes(value // _SHADE for value in thumbnail)
    return replace(change, cause=f"{change.cause} [{zlib.crc32(unsaid):08x}]") if unsaid else change
