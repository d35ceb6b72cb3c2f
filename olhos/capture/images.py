"""Screens from image files."""

from __future__ import annotations

import io
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

from olhos.capture import limits
from olhos.capture.plan import Plan
from olhos.capture.targets import ImageTarget
from olhos.errors import OlhosError
from olhos.regions.masks import paint_masks
from olhos.screen import Screen, to_png

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def read_picture(picture: ImageTarget, plan: Plan) -> Screen:
    from olhos.ocr import with_image_text

    if plan.within or plan.wait_for or plan.mask_selectors:
        raise OlhosError("An image has no elements for a CSS selector: crop it, or mask it by x,y,width,height.")
    image = _decode(picture)
    masks = paint_masks(image, plan.mask_areas, plan.scale)
    size = round(image.width / plan.scale), round(image.height / plan.scale)
    screen = Screen(to_png(image), target=picture.name, viewport=size, scale=plan.scale, source="image")
    return with_image_text(replace(screen, masks=masks))


def _decode(picture: ImageTarget) -> Image.Image:
    source = picture.source
    name = picture.name if isinstance(source, Path) else "The image"
    cure = "crop it or scale it down"
    try:
        if isinstance(source, Image.Image):
            limits.check_pixels(source.width, source.height, name, cure)
            return _as_shown(source)
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(io.BytesIO(source) if isinstance(source, bytes) else source, formats=_FORMATS) as image,
        ):
            limits.check_pixels(image.width, image.height, name, cure)
            return _as_shown(image)
    except Image.DecompressionBombError:
        raise OlhosError(f"{name} is over the limit of {limits.MAX_PIXELS:,} pixels: {cure}.") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise OlhosError(f"{name} is broken or is not a PNG, JPEG or WebP image: save it again as one.") from error


def _as_shown(image: Image.Image) -> Image.Image:
    """An RGB copy as a viewer shows it: upright, in sRGB, over white, and without metadata."""
    if not image.width or not image.height:
        raise ValueError("the image is empty")
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion clips to white
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    shown = Image.new("RGB", image.size, "white")
    layer = image.convert("RGBA" if image.has_transparency_data else "RGB")
    shown.paste(layer, mask=layer if layer.mode == "RGBA" else None)
    if profile := image.info.get("icc_profile"):  # phones and Macs save screenshots in their display's colours
        with suppress(OSError, ImageCms.PyCMSError):
            ImageCms.profileToProfile(
                shown, ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB"), inPlace=True
            )
        shown.info.clear()
    return shown
