"""What can be captured, and how."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, TypedDict

# A URL, an HTML file, an image (path, bytes or PIL), a Screen, a Playwright page, a Selenium driver or a Part.
Target: TypeAlias = Any
# A Playwright Locator, Frame or FrameLocator, or a Selenium WebElement.
Part: TypeAlias = Any


class CaptureOptions(TypedDict, total=False):
    """The keyword arguments of every call that captures."""

    viewport: tuple[int, int] | str
    scale: float
    dark: bool
    full_page: bool
    within: str | Part
    wait_for: str
    mask: str | Part | Sequence[str | Part]
    cookies: Mapping[str, str] | Sequence[Mapping[str, Any]]
    headers: Mapping[str, str]
    auth: tuple[str, str]
    storage_state: str | os.PathLike[str]
    allow_status: bool
    ignore_requests: str | Sequence[str]
    ignore_https_errors: bool
    load_timeout: float


def framing(options: CaptureOptions) -> str:
    """The options that make a capture another view of its target, so that each view has its own reference."""
    within = options.get("within")
    parts = (
        "full page" * options.get("full_page", False),
        f"within {within}" if isinstance(within, str) and within else "",  # a Part is named by its capture
        "dark" * options.get("dark", False),
    )
    return ", ".join(filter(None, parts))
