"""The sizes past which a capture is refused."""

from __future__ import annotations

from olhos.errors import OlhosError

MAX_SIDE = 60_000  # CSS pixels of a captured area
MAX_ELEMENTS = 200_000  # in one document
MAX_PIXELS = 89_000_000  # just under the size at which Pillow suspects a decompression bomb


def check_pixels(width: float, height: float, what: str, cure: str) -> None:
    if width * height > MAX_PIXELS:
        raise OlhosError(f"{what} has {width:.0f}x{height:.0f} pixels, over the limit of {MAX_PIXELS:,}: {cure}.")


def check_area(width: float, height: float, scale: float) -> None:
    cure = "capture the window alone, or a part of the page with --within"
    if (side := max(width, height)) > MAX_SIDE:
        extent = "tall" if height >= width else "wide"
        raise OlhosError(f"The page is {side:,.0f} px {extent}, over the limit of {MAX_SIDE:,}: {cure}.")
    check_pixels(width * scale, height * scale, "The capture", f"lower the scale, or {cure}")


def check_elements(count: int) -> None:
    if count > MAX_ELEMENTS:
        raise OlhosError(
            f"The page has {count:,} elements, over the limit of {MAX_ELEMENTS:,}: "
            "check a shorter page, or a screenshot of this one."
        )
