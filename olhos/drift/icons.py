"""Whether an icon is still the same sign, though it may be drawn by another hand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from olhos.colour import commonest, distance
from olhos.drift import patches
from olhos.drift.descriptions import about, name
from olhos.drift.pairing import Pairing
from olhos.drift.patches import Floats, View
from olhos.drift.pictures import view_of
from olhos.drift.result import Change
from olhos.perceive import Thing

_GRID = 24  # px a side, to which two icons are brought
_ALIKE = 0.8  # the correlation of their ink
_ALIKE_IN_A_SET = 0.3
_FILLED_IN = 1.35  # times as much of its outline inked
_SET = 3  # different icons
_MOST_ASKED = 64


def icon_changes(pairing: Pairing, a: Thing, b: Thing) -> Iterator[Change]:
    if "animated" in a.region.states & b.region.states:
        return
    old, new = view_of(pairing, pairing.old, a), view_of(pairing, pairing.new, b)
    if old.is_same_as(new):
        return
    zoom = b.style.font_size / a.style.font_size if a.style.font_size and b.style.font_size else 1
    resized = zoom != 1 or max(abs(a.box.width - b.box.width), abs(a.box.height - b.box.height)) >= 1
    # Hinting snaps each stroke to the pixel grid, and does so anew at another size.
    blur = max(0.9, min(b.box.width, b.box.height) / 24) if resized else 0.9
    laid = patches.overlay(old, new, blur, zooms=[zoom] if zoom != 1 else []).as_ink()
    # An icon with the same name is the same icon, unless it has turned or been filled in, or its glyph is another.
    glyphs = {a.region.glyph, b.region.glyph}
    is_swapped = len(glyphs) > 1 and all(glyphs)
    is_named_alike = a.region.hints == b.region.hints and bool(a.region.hints) and not is_swapped
    # On another ground its edges blend otherwise, as they do at another size.
    grounds = (commonest(view.pixels[[0, -1]]) for view in (old, new))
    slack = int(resized or (a.region.hints == b.region.hints and distance(*grounds) > 20))
    if is_swapped and b.region.tag != "svg":  # a path may be written anew, but another character is another sign
        differs = laid.differing(0.15).any()
    else:
        differs = laid.differing(0.5 if is_named_alike else 0.3, slack).any()
    if not differs:
        return
    is_the_same_glyph = is_named_alike and all(glyphs)
    if (is_the_same_glyph and _is_redrawn(pairing, a, b, old, new)) or _is_in_another_weight(pairing, a, b, old, new):
        yield Change("restyled", False, f"{name(b)} is drawn in another style", b.box, "icons redrawn")
    else:
        names = [" ".join(h for h in x.region.hints if h not in y.region.hints) for x, y in ((a, b), (b, a))]
        how = f" from {names[0]} to {names[1]}" if all(names) else ""
        change = about(b, "image", True, f"changed{how}", b.box)
        yield replace(change, cause=f"icon {names[0]} → {names[1]}") if all(names) else change


def _is_redrawn(pairing: Pairing, a: Thing, b: Thing, old: View, new: View) -> bool:
    """The same character of an icon font keeps its rough shape, and has neither turned nor been filled in."""
    ours, theirs = _ink(old), _ink(new)
    if ours is None or theirs is None:
        return False
    turned = (np.rot90(ours, 1), np.rot90(ours, 2), np.rot90(ours, 3), ours[::-1], ours[:, ::-1])
    likeness = _likeness(ours, theirs)
    if max(_likeness(each, theirs) for each in turned) > max(likeness + 0.03, _ALIKE):
        return False
    fills = sorted(float(ink.sum() / _silhouette(ink).sum()) for ink in (ours, theirs))
    is_of_a_new_set = a.style.font_family != b.style.font_family and pairing.once(_has_a_new_set)
    return fills[1] < _FILLED_IN * fills[0] and likeness >= (_ALIKE_IN_A_SET if is_of_a_new_set else _ALIKE)


def _has_a_new_set(pairing: Pairing) -> bool:
    """Most of several icons in another font still look like themselves, as they would not if it had failed to load."""
    refonted = {
        a.hints: (a, b) for a, b in pairing.icons if a.hints == b.hints and a.style.font_family != b.style.font_family
    }
    inks = [
        (_ink(view_of(pairing, pairing.old, a)), _ink(view_of(pairing, pairing.new, b)))
        for a, b in list(refonted.values())[:_MOST_ASKED]
    ]
    alike = sum(ours is not None and theirs is not None and _likeness(ours, theirs) >= _ALIKE for ours, theirs in inks)
    return alike >= max(_SET - 1, 0.6 * len(inks))


def _is_in_another_weight(pairing: Pairing, a: Thing, b: Thing, old: View, new: View) -> bool:
    """Solid or outlined. That is a state where a thing can be pressed, has its like, or changes alone."""
    kept, step = a.hints & b.hints, (a.hints - b.hints, b.hints - a.hints)
    if not (kept and any(step)) or b.within("button", "checkbox", "switch", "row", "cell"):
        return False
    if (link := b.within("link")) and not link.within("navigation", "aside"):
        return False
    alike = [x.hints & y.hints for x, y in pairing.icons if (x.hints - y.hints, y.hints - x.hints) == step]
    if len(set(alike)) < 2 or sum(kept <= x.hints for x, _ in pairing.icons) > 1:
        return False
    ours, theirs = _ink(old), _ink(new)
    if ours is None or theirs is None:
        return False
    shapes = _silhouette(ours), _silhouette(theirs)
    return bool(np.minimum(*shapes).sum() >= 0.85 * np.maximum(*shapes).sum())


def _ink(view: View) -> Floats | None:
    """From 0 to 1, centred on a square that it spans."""
    ground = np.array(commonest(np.concatenate([view.pixels[0], view.pixels[-1], view.pixels[:, 0]])[None]), np.int16)
    strength = np.abs(view.pixels - ground).max(axis=2) * view.usable
    if strength.max() < 16:
        return None
    box = patches.bounds(strength > strength.max() / 3)
    side = max(box.width, box.height) + 2
    x, y = box.centre[0] - side / 2, box.centre[1] - side / 2
    zoom = _GRID / side
    matrix = np.array([[zoom, 0, (0.5 - x) * zoom - 0.5], [0, zoom, (0.5 - y) * zoom - 0.5]])
    return np.asarray(
        cv2.warpAffine((strength / strength.max()).astype(np.float32), matrix, (_GRID, _GRID)), np.float32
    )


def _silhouette(ink: Floats) -> Floats:
    contours, _ = cv2.findContours((ink > 0.3).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    filled = np.zeros(ink.shape, np.float32)
    cv2.fillPoly(filled, contours, (1,))
    return np.maximum(filled, ink)


def _likeness(a: Floats, b: Floats) -> float:
    ours, theirs = (cv2.GaussianBlur(np.ascontiguousarray(ink), (0, 0), 1.5) for ink in (a, b))
    return float(cv2.matchTemplate(ours, theirs, cv2.TM_CCOEFF_NORMED)[0, 0])
