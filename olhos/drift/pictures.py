"""Whether a picture, an icon or a canvas still shows the same."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from olhos.colour import commonest
from olhos.drift import patches, shades
from olhos.drift.pairing import STROKE, Pairing, clear
from olhos.drift.patches import Overlay, View
from olhos.drift.result import Change
from olhos.drift.scene import Scene, whole_box
from olhos.screen import Region

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_DRAWN = 10  # a canvas that has not moved is drawn exactly, so nearly any difference is one of content
_COMPRESSION = 36
_SAME_PHOTOGRAPH = 0.95
_TOKENS = 70
_RIM = 3


def picture_changes(pairing: Pairing, a: Region, b: Region, encoder: Encoder) -> Iterator[Change]:
    radius = max(_radius(pairing.old, a), _radius(pairing.new, b))
    # Regions do not say how thick a border and its padding are, and their shape goes with the corners.
    reframed = _radius(pairing.old, a) != _radius(pairing.new, b) or a.style.border != b.style.border
    rim = max(_RIM, min(0.12 * min(b.box.width, b.box.height), 12)) if reframed else _RIM
    old, new = _view(pairing, pairing.old, a, radius, rim), _view(pairing, pairing.new, b, radius, rim)
    if _identical(old, new):
        return
    name = pairing.new.name(b) if b.role in ("image", "canvas") else f"the background of {pairing.new.name(b)}"
    growth = max(abs(old.frame.width - new.frame.width), abs(old.frame.height - new.frame.height))
    still = whole_box(a) == whole_box(b)
    drawn = b.role == "canvas" or b.tag == "svg"
    laid = patches.overlay(old, new, 0.8 if drawn else 1.3, nudge=not still)
    tolerance = _COMPRESSION if not drawn else _DRAWN if still else STROKE
    # A chart of another size is laid out again, not stretched.
    differing = laid.differing(tolerance, min(int(growth) + 1, 12) if drawn and growth else int(growth > 0))
    if not differing.any() and not _differs_all_over(laid):
        if still and a.role == b.role == "image":
            yield Change("restyled", False, f"{name} is drawn slightly differently", b.box, "pictures redrawn")
        return
    if colours := laid.recolouring(tolerance) or laid.retoning():
        meaningful = shades.means_another_thing(*colours, surface=True) or _has_faded(laid)
        yield Change("colour", meaningful, f"{name} changed {shades.from_to(*colours)}", b.box, shades.cause(*colours))
    elif not drawn and (growth or a.style.border != b.style.border) and _same_photograph(old, new, encoder):
        yield Change("restyled", False, f"{name} is framed differently", b.box, "pictures redrawn")
    else:
        part = patches.bounds(differing).moved(laid.box.x, laid.box.y) if differing.any() else b.box
        yield Change("image", True, f"{name} shows something else", part if part.area < b.box.area / 2 else b.box)


def icon_changes(pairing: Pairing, a: Region, b: Region) -> Iterator[Change]:
    if "animated" in a.states & b.states:
        return
    old, new = _view(pairing, pairing.old, a), _view(pairing, pairing.new, b)
    if _identical(old, new):
        return
    zoom = b.style.font_size / a.style.font_size if a.style.font_size and b.style.font_size else 1
    resized = zoom != 1 or max(abs(a.box.width - b.box.width), abs(a.box.height - b.box.height)) >= 1
    # Hinting snaps each stroke to the pixel grid, and does so anew at another size.
    blur = max(0.9, min(b.box.width, b.box.height) / 24) if resized else 0.9
    laid = patches.overlay(old, new, blur, zooms=[zoom] if zoom != 1 else []).as_ink()
    # An icon with the same name is the same icon, unless it has turned or been filled in.
    if laid.differing(0.5 if a.hints == b.hints and a.hints else 0.3, int(resized)).any():
        names = [" ".join(h for h in x.hints if h not in y.hints) for x, y in ((a, b), (b, a))]
        how = f" from {names[0]} to {names[1]}" if all(names) else ""
        cause = f"icon {names[0]} → {names[1]}" if all(names) else ""
        yield Change("image", True, f"{pairing.new.name(b)} changed{how}", b.box, cause)


def _identical(old: View, new: View) -> bool:
    if old.pixels.shape != new.pixels.shape:
        return False
    return not ((patches.spread(old.pixels, new.pixels) > patches.NOISE) & old.usable & new.usable).any()


def _view(pairing: Pairing, scene: Scene, region: Region, radius: float | None = None, rim: float = _RIM) -> View:
    """A region without what is painted over it; given a radius, also without its rim and corners."""
    margin = 1 if radius is None else 0
    view = pairing.view(scene, region.box.grown(margin), whole_box(region).grown(margin))
    if radius is not None and min(view.box.width, view.box.height) > 12:
        inner = view.frame.moved(-view.box.x, -view.box.y).grown(-rim)
        view.usable[:] &= patches.rounded(view.usable.shape, inner, radius)
    frame = next((r for r in scene.screen.ancestors(region) if r.style.filled or r.style.border), None)
    # An icon at the edge of a card or a button has their outline and shadow in its box.
    if radius is None and frame and region.box.share_in(frame.box) > 0.9 and frame.box.area > 2 * region.box.area:
        inner = frame.box.moved(-view.box.x, -view.box.y).grown(-3)
        view.usable[:] &= patches.rounded(view.usable.shape, inner, frame.style.radius)
    if region.layout_box:  # the blur has nothing to draw on past the cut
        view.usable[:2] = view.usable[-2:] = view.usable[:, :2] = view.usable[:, -2:] = False
    above = [(i.region, i.ink) for i in scene.inks.meeting(view.box)]
    above += [(other, other.box) for other in scene.fills.meeting(view.box)]
    ancestors = {ancestor.id for ancestor in scene.screen.ancestors(region)}
    for other, box in above:
        over = (other.layer, other.id) > (region.layer, region.id) and other.id not in ancestors
        if over and (region.box.share_in(box) < 0.9 or other.text):  # a tint over all of it is part of its look
            clear(view, box.grown(2 if radius is None else 12 if other.style.shadow else 5))
    return view


def _radius(scene: Scene, region: Region) -> float:
    frames = [r for r in islice(scene.screen.ancestors(region), 3) if r.style.overflow != ("visible", "visible")]
    return max(r.style.radius for r in (region, *frames))


def _differs_all_over(laid: Overlay) -> bool:
    """Two pale or dark pictures can differ everywhere and strongly nowhere."""
    return bool(laid.differing(14, 1).sum() > 0.1 * laid.usable.sum())


def _has_faded(laid: Overlay) -> bool:
    old, new = (float(pixels[laid.usable].std(axis=0).max()) for pixels in (laid.old, laid.new))
    return min(old, new) < 0.5 * max(old, new)


def _same_photograph(old: View, new: View, encoder: Encoder) -> bool:
    """The embedding sees through a new crop. It is blind to a digit or a bar, so diagrams are not put to it."""
    for view in (old, new):
        flat = np.abs(view.pixels - np.array(commonest(view.pixels), np.int16)).max(axis=2) <= 1
        if flat.mean() > 0.4:
            return False
    ours, theirs = encoder.images([Image.fromarray(old.pixels), Image.fromarray(new.pixels)], tokens=_TOKENS)
    return float(ours @ theirs) >= _SAME_PHOTOGRAPH
