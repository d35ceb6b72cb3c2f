"""Whether a picture, an icon or a canvas still shows the same."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from olhos.colour import commonest, distance
from olhos.drift import patches
from olhos.drift.charts import plots_the_same
from olhos.drift.charts.other_fonts import is_the_same_plot
from olhos.drift.charts.sheet import Sheet
from olhos.drift.colours import means_another_thing
from olhos.drift.descriptions import about, name, recoloured
from olhos.drift.own_colours import backdrop
from olhos.drift.pairing import STROKE, Pairing, clear
from olhos.drift.patches import Overlay, View
from olhos.drift.result import Change
from olhos.drift.side import Mask, Pixels, Side
from olhos.perceive import Thing
from olhos.perceive.charts.drawing import Text
from olhos.perceive.layout import corner_radius, has_fill_or_border
from olhos.perceive.markup import is_drawing
from olhos.screen import PICTURE_ROLES, Rgb

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_DRAWN = 10  # a canvas that has not moved is drawn exactly, so nearly any difference is one of content
_COMPRESSION = 36
_SAME_PHOTOGRAPH = 0.95
_TOKENS = 70
_RIM = 3
_LARGEST_MARK, _LARGEST_MARKED = 48, 200_000  # the side of an icon, and the area of what it is the background of


def picture_changes(pairing: Pairing, a: Thing, b: Thing, encoder: Encoder) -> Iterator[Change]:
    views = (pairing.view(side, thing.box) for side, thing in ((pairing.old, a), (pairing.new, b)))
    if a.role == "canvas" and a.has("animated") and not any(map(_is_flat, views)):
        description = f"{name(b)} is moving, so what it shows was not compared"
        yield Change("image", False, description, b.box, "moving pictures")
    elif b.role not in PICTURE_ROLES and (marks := _paired_marks(pairing, a, b)) is not None:
        yield from _mark_changes(b, marks)
    else:
        yield from _pixel_changes(pairing, a, b, encoder)


def _pixel_changes(pairing: Pairing, a: Thing, b: Thing, encoder: Encoder) -> Iterator[Change]:
    old, new = _inner_views(pairing, a, b)
    if old.is_same_as(new):
        return
    growth = max(abs(old.frame.width - new.frame.width), abs(old.frame.height - new.frame.height))
    still = a.whole == b.whole and not _differ_in_border(a, b)
    drawn = is_drawing(b)
    laid = patches.overlay(old, new, 0.8 if drawn else 1.3, nudge=not still, zooms=_insets(a, b))
    tolerance = _COMPRESSION if not drawn else _DRAWN if still else STROKE
    # A chart of another size is laid out again, not stretched.
    reach = min(int(growth) + 1, 12) if drawn and growth else int(growth > 0 or bool(_insets(a, b)))
    differing = laid.differing(tolerance, reach)
    if not differing.any() and not _differs_all_over(laid):
        if still and a.role == b.role == "image":
            yield _redrawn(b, "is drawn slightly differently")
        return
    if colours := laid.recolouring(tolerance) or laid.retoning():
        # What shows through it is judged as a surface.
        behind = backdrop(pairing.old, a), backdrop(pairing.new, b)
        shows_through = all(x and distance(x, y) <= 24 for x, y in zip(behind, colours, strict=True))
        meaningful = (means_another_thing(*colours, surface=True) and not shows_through) or _has_faded(laid)
        meaningful |= drawn and _singles_out(laid, *colours)
        subject = name(b) if b.role in PICTURE_ROLES else f"the background of {name(b)}"
        yield recoloured(subject, *colours, meaningful, b.box)
    elif not drawn and (growth or a.style.border != b.style.border) and _same_photograph(old, new, encoder):
        yield _redrawn(b, "is framed differently")
    elif drawn and pairing.has_other_fonts and is_the_same_plot(old, new):
        yield _redrawn(b, "has the same plot, with other lettering")
    elif (
        drawn
        and _is_widespread(differing)
        and plots_the_same(_sheet(pairing, pairing.old, a), _sheet(pairing, pairing.new, b))
    ):
        yield _redrawn(b, "plots the same, in another style")
    else:
        yield _replaced(b, laid, differing)


def _is_widespread(differing: Mask) -> bool:
    """A style shows all over a chart. A difference in one place is one of data, however slight."""
    box = patches.bounds(differing)
    return (
        bool(box.width > differing.shape[1] / 3 or box.height > differing.shape[0] / 3) and min(differing.shape) >= 24
    )


def _sheet(pairing: Pairing, side: Side, chart: Thing) -> Sheet:
    texts = (item for item in side.inks.meeting(chart.box) if item.kind == "text")
    view = view_of(pairing, side, chart, 0, 0, margin=1)
    return Sheet(view, (Text(item.region.text, item.ink, item.region.style.font_size) for item in texts))


def _inner_views(pairing: Pairing, a: Thing, b: Thing) -> tuple[View, View]:
    radius = max(corner_radius(a), corner_radius(b))
    # Regions do not say how thick a border and its padding are, and their shape goes with the corners.
    rim = max(_RIM, min(0.12 * min(b.box.width, b.box.height), 12)) if _is_reframed(a, b) else _RIM
    return view_of(pairing, pairing.old, a, radius, rim), view_of(pairing, pairing.new, b, radius, rim)


def _redrawn(picture: Thing, how: str) -> Change:
    return Change("restyled", False, f"{name(picture)} {how}", picture.box, "pictures redrawn")


def _replaced(picture: Thing, laid: Overlay, differing: Mask) -> Change:
    where = patches.bounds(differing).moved(laid.box.x, laid.box.y) if differing.any() else picture.box
    what = "shows something else" if picture.role in PICTURE_ROLES else "has another background"
    if picture.role == "canvas" and picture.has("animated"):
        what += ", and keeps changing: mask it, or mark it again"
    return about(picture, "image", True, what, where if where.area < picture.box.area / 2 else picture.box)


def is_a_tile(pairing: Pairing, a: Thing, b: Thing) -> bool:
    """Whether an icon is judged as a picture: it is a small photograph, or its frame has another shape."""
    if min(b.box.width, b.box.height) < 16:
        return False
    patch = patches.cut(pairing.new.pixels, b.box)
    return _is_reframed(a, b) or (b.style.picture and _ground_share(patch, 16) < 0.25)


def _is_reframed(a: Thing, b: Thing) -> bool:
    return (
        corner_radius(a) != corner_radius(b)
        or _differ_in_border(a, b)
        or (a.style.border != b.style.border and b.role != "icon")
    )


def _differ_in_border(a: Thing, b: Thing) -> bool:
    return (a.style.border is None) != (b.style.border is None)


def _insets(a: Thing, b: Thing) -> list[float]:
    """The zooms that a new border may cause, as it takes its room from the picture; or that a lost one may."""
    if not _differ_in_border(a, b) or min(b.whole[2:]) < 16:
        return []
    zooms = [1 - 2 * width / min(b.whole[2:]) for width in (1, 2, 3, 4)]
    return zooms if b.style.border else [1 / zoom for zoom in zooms]


def _is_flat(view: View) -> bool:
    return _ground_share(view.pixels, patches.NOISE) > 0.999


def _ground_share(pixels: Pixels, tolerance: int) -> float:
    return float((np.abs(pixels - np.array(commonest(pixels), np.int16)).max(axis=2) <= tolerance).mean())


def _paired_marks(pairing: Pairing, a: Thing, b: Thing) -> list[tuple[View, View]] | None:
    """The icons that a style sheet sets beside a text. They keep their size as it grows, and go with one end."""
    old, new = _marks(pairing, pairing.old, a), _marks(pairing, pairing.new, b)
    return list(zip(old, new, strict=True)) if old and len(old) == len(new) else None


def _marks(pairing: Pairing, side: Side, thing: Thing) -> list[View]:
    if thing.box.area > _LARGEST_MARKED:
        return []
    rim = _RIM if thing.style.border else 1.5 if thing.style.radius else 0
    view = view_of(pairing, side, thing, corner_radius(thing), rim, margin=1)
    if not view.usable.any():
        return []
    ground = np.array(commonest(view.pixels[view.usable][None]), np.int16)
    inked = (np.abs(view.pixels - ground).max(axis=2) > 24) & view.usable
    found = sorted(
        (box for box, part in patches.blobs(inked, 3) if part.sum() >= 6 and min(box[2:]) > 1), key=lambda box: box.x
    )
    if len(found) > 4 or any(max(box.width, box.height) > _LARGEST_MARK for box in found):
        return []
    views = [View.of(side.pixels, box.grown(2).moved(view.box.x, view.box.y)) for box in found]
    usable = np.pad(view.usable, 2)
    masks = (patches.cut(usable, box.grown(2).moved(2, 2)) for box in found)
    return [
        View(np.where(mask[..., None], mark.pixels, ground).astype(np.uint8), mask, mark.box, mark.frame)
        for mark, mask in zip(views, masks, strict=True)
    ]


def _mark_changes(thing: Thing, marks: list[tuple[View, View]]) -> Iterator[Change]:
    for old, new in marks:
        if old.is_same_as(new):
            continue
        laid = patches.overlay(old, new, 0.9)
        if laid.as_ink().differing(0.3, int(old.box[2:] != new.box[2:])).any():
            yield replace(about(thing, "image", True, "has another icon", new.box), earlier=old.box)
        elif laid.differing(STROKE, 1).any():
            ours, theirs = (patches.ink_of(view.pixels)[0] for view in (old, new))
            meaningful = means_another_thing(ours, theirs, surface=False)
            yield replace(recoloured(f"the icon of {name(thing)}", ours, theirs, meaningful, new.box), earlier=old.box)


def view_of(
    pairing: Pairing,
    side: Side,
    thing: Thing,
    radius: float | None = None,
    rim: float = _RIM,
    margin: int | None = None,
) -> View:
    """A thing without what is painted over it; given a radius, also without its rim and corners."""
    spare = 1 if radius is None else 0
    view = pairing.view(side, thing.box.grown(spare), thing.whole.grown(spare))
    if radius is not None and min(view.box.width, view.box.height) > 12:
        inner = view.frame.moved(-view.box.x, -view.box.y).grown(-rim)
        view.usable[:] &= patches.rounded(view.usable.shape, inner, radius)
    frame = thing.parent and thing.parent.nearest(has_fill_or_border)
    # An icon at the edge of a card or a button has their outline and shadow in its box.
    if radius is None and frame and thing.box.share_in(frame.box) > 0.9 and frame.box.area > 2 * thing.box.area:
        inner = frame.box.moved(-view.box.x, -view.box.y).grown(-3)
        view.usable[:] &= patches.rounded(view.usable.shape, inner, frame.style.radius)
    if thing.region.layout_box:  # the blur has nothing to draw on past the cut
        view.usable[:2] = view.usable[-2:] = view.usable[:, :2] = view.usable[:, -2:] = False
    above = [(item.thing, item.ink) for item in side.inks.meeting(view.box)]
    above += [(other, other.box) for other in side.fills.meeting(view.box)]
    for other, box in above:
        over = (other.region.layer, other.order) > (thing.region.layer, thing.order) and not other.holds(thing)
        if over and (thing.box.share_in(box) < 0.9 or other.region.text):  # a tint over all of it is part of its look
            clear(view, box.grown(margin or (2 if radius is None else 12 if other.style.shadow else 5)))
    for line in thing.region.lines:
        clear(view, line.grown(margin or 3))
    return view


def _differs_all_over(laid: Overlay) -> bool:
    """Two pale or dark pictures can differ everywhere and strongly nowhere."""
    return bool(laid.differing(14, 1).sum() > 0.1 * laid.usable.sum())


def _singles_out(laid: Overlay, old: Rgb, new: Rgb) -> bool:
    """Whether some of the shapes that had one colour have left it, or have taken that of others."""
    was, now = ([np.abs(side - colour).max(axis=2) <= _DRAWN for colour in (old, new)] for side in (laid.old, laid.new))
    kept = (now[0] | was[1]) & laid.usable
    is_ground = any(distance(colour, commonest(laid.old[[0, -1]].astype(np.uint8))) <= _DRAWN for colour in (old, new))
    return distance(old, new) > _COMPRESSION and not is_ground and bool(patches.holding(kept, 7, 7).any())


def _has_faded(laid: Overlay) -> bool:
    old, new = (float(pixels[laid.usable].std(axis=0).max()) for pixels in (laid.old, laid.new))
    return min(old, new) < 0.5 * max(old, new)


def _same_photograph(old: View, new: View, encoder: Encoder) -> bool:
    """The embedding sees through a new crop. It is blind to a digit or a bar, so diagrams are not put to it."""
    if any(_ground_share(view.pixels, 1) > 0.4 for view in (old, new)):
        return False
    ours, theirs = encoder.images([Image.fromarray(old.pixels), Image.fromarray(new.pixels)], tokens=_TOKENS)
    return float(ours @ theirs) >= _SAME_PHOTOGRAPH
