"""Chrome's DOM snapshot of a page. It holds passwords in clear: never store or log one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

STYLES = (
    "display", "visibility", "opacity", "position", "overflow-x", "overflow-y", "-webkit-text-fill-color",
    "background-color", "background-image", "border-top-width", "border-right-width", "border-bottom-width",
    "border-left-width", "border-top-color", "border-bottom-color", "border-left-color", "border-radius",
    "box-shadow", "font-size", "font-weight", "font-style", "font-family", "text-decoration-line", "text-overflow",
    "-webkit-line-clamp", "-webkit-text-security", "clip", "clip-path", "transform", "contain", "backdrop-filter",
    "mask-image", "animation-name", "animation-iteration-count", "padding-left", "padding-top",
    "z-index", "filter", "mix-blend-mode", "overlay", "translate", "rotate", "scale", "perspective", "transform-style",
    "backface-visibility", "will-change", "content-visibility", "float",
)  # fmt: skip

SNAPSHOT_PARAMS = {"computedStyles": STYLES, "includePaintOrder": True}


@dataclass(frozen=True)
class Snapshot:
    """One renderer's documents, with the facts that DOMSnapshot leaves out."""

    reply: dict[str, Any] = field(repr=False)  # of DOMSnapshot.captureSnapshot with SNAPSHOT_PARAMS
    factor: float = 1.0  # the real display factor, by which Chrome scales the bounds
    focused: frozenset[int] = frozenset()  # backend node ids
    mixed: frozenset[int] = frozenset()  # backend node ids of indeterminate checkboxes
    broken_images: frozenset[str] = frozenset()  # the currentSrc of each <img> that failed
    animated: frozenset[int] = frozenset()  # backend node ids of canvases whose picture keeps changing
    loading_fonts: frozenset[str] = frozenset()  # the families that are still awaited, in lower case
    cut_short: frozenset[str] = frozenset()  # the URLs of frames of which only the beginning came
    frames: dict[int, Snapshot] = field(default_factory=dict)  # out-of-process frames, by their owner's backend id
