"""What has become of a region's state, colours, size and style."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from olhos.colour import commonest
from olhos.drift import patches, shades
from olhos.drift.align import Pair
from olhos.drift.pairing import STROKE, Pairing, clear
from olhos.drift.result import Change
from olhos.drift.scene import Item, Scene, is_sliver, whole_box
from olhos.plain import printable
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box, Region, Rgb, Style

_TELLING_STATES = {
    "checked": "checked", "mixed": "partly checked", "disabled": "disabled", "readonly": "read-only",
    "invalid": "marked invalid", "selected": "selected", "expanded": "expanded", "busy": "busy",
    "ascending": "sorted ascending", "descending": "sorted descending", "struck": "struck through",
    "secret": "shown as bullets", "broken": "broken",
}  # fmt: skip
_QUIET_STATES = ("focused", "underlined", "italic")
_RESCALED = 1.6
_THIN = 3


def state_changes(pairing: Pairing, a: Region, b: Region) -> Iterator[Change]:
    flipped = a.states ^ b.states
    words = [f"{'now' if s in b.states else 'no longer'} {w}" for s, w in _TELLING_STATES.items() if s in flipped]
    if words and not _is_unchanged(pairing, a.box, b.box):
        kind = "image" if "broken" in flipped else "state"
        yield Change(kind, True, f"{pairing.new.name(b)} is {' and '.join(words)}", b.box)  # type: ignore[arg-type]
    elif abs(b.covered - a.covered) > 0.3 and not b.text and (b.role in CONTROL_ROLES or b.role in ("image", "canvas")):
        yield Change(
            "state", True, f"{pairing.new.name(b)} is {'now' if b.covered > a.covered else 'no longer'} covered", b.box
        )
    elif min(a.style.opacity, b.style.opacity) < 0.72 * max(a.style.opacity, b.style.opacity) and _fades_alone(
        pairing, a, b
    ):
        yield Change(
            "state",
            True,
            f"{pairing.new.name(b)} is {'now' if b.style.opacity < a.style.opacity else 'no longer'} faded",
            b.box,
        )


def _is_unchanged(pairing: Pairing, a: Box, b: Box) -> bool:
    """States are partly read from class names, and a class that paints nothing is no change."""
    old, new = pairing.view(pairing.old, a), pairing.view(pairing.new, b)
    if old.pixels.shape != new.pixels.shape:
        return False
    if not ((patches.spread(old.pixels, new.pixels) > patches.NOISE) & old.usable & new.usable).any():
        return True
    resampled = any(abs(x - y) % 1 > 0.01 for x, y in zip(a[:2], b[:2], strict=True))
    return resampled and not patches.overlay(old, new, 1).differing(STROKE / 2, 1).any()


def _fades_alone(pairing: Pairing, a: Region, b: Region) -> bool:
    """Opacity is inherited, and is told of the outermost region that it changes for."""
    ours, theirs = (
        r.style.opacity / max(0.01, 1 if r.parent is None else scene.screen.region(r.parent).style.opacity)
        for scene, r in ((pairing.old, a), (pairing.new, b))
    )
    return abs(ours - theirs) > 0.1 and min(b.box.width, b.box.height) > _THIN


def colour_changes(pairing: Pairing, a: Region, b: Region, box: Box, picture: bool = False) -> Iterator[Change]:
    if "dimmed" in a.states ^ b.states or (a.hints != b.hints and (is_sliver(a) or is_sliver(b))):
        return
    old, new = _measured(pairing.old, a), _measured(pairing.new, b)
    thin = min(b.box.width, b.box.height) <= _THIN
    parts: list[tuple[str, Rgb | None, Rgb | None, bool]] = []
    if (old.filled or new.filled) and not (picture or old.picture or new.picture):
        parts.append(("background", old.background, new.background, not thin))
    if old.color and new.color and old.background and new.background and (b.role == "icon" or "recognised" in b.states):
        # Their colour is taken from the pixels, and a thin stroke is blended with its ground, more or less.
        weaker, stronger = sorted(
            shades.distance(*pair) for pair in ((old.color, old.background), (new.color, new.background))
        )
        if weaker < min(0.3 * stronger, 40):
            description = f"{pairing.new.name(b)} changed {shades.from_to(old.color, new.color)}"
            yield Change("colour", True, description, box, shades.cause(old.color, new.color))
            return
        if not shades.is_a_blend(old.color, new.color, new.background):
            parts.append(("colour", old.color, new.color, False))
    elif b.role not in FIELD_ROLES or (a.value and b.value):
        parts.append(("colour", old.color, new.color, False))
    if old.border != new.border:
        parts.append(("border", old.border or old.background, new.border or new.background, False))
    found = [
        (shades.means_another_thing(ours, theirs, surface=surface), part, ours, theirs)
        for part, ours, theirs, surface in parts
        if ours and theirs and shades.distance(ours, theirs) > patches.NOISE
    ]
    if found:
        meaningful, part, ours, theirs = max(found, key=lambda change: change[0])
        if part == "background" and abs(a.covered - b.covered) > 0.05:
            return  # the colour is that of the cover
        if part == "background" and not meaningful and _has_changed_stripe(pairing, a, b, ours, theirs):
            return
        description = f"the {part} of {pairing.new.name(b)} changed {shades.from_to(ours, theirs)}"
        yield Change("colour", meaningful, description, box if part == "colour" else b.box, shades.cause(ours, theirs))


def _has_changed_stripe(pairing: Pairing, a: Region, b: Region, old: Rgb, new: Rgb) -> bool:
    """A row that is pushed down a striped list trades colours with its neighbours."""

    def has_a_neighbour_in(scene: Scene, region: Region, colour: Rgb) -> bool:
        family = (region, *islice(scene.screen.ancestors(region), 3))
        row = next((r for r in family if r.role in ("row", "item")), region).box
        strips = (Box(row.x, y, row.width, 4) for y in (row.y - 7, row.bottom + 3))
        return any(shades.distance(commonest(patches.cut(scene.pixels, s)), colour) <= patches.NOISE for s in strips)

    pushed = abs(a.box.y - b.box.y) > 8
    return pushed and has_a_neighbour_in(pairing.old, a, new) and has_a_neighbour_in(pairing.new, b, old)


def _measured(scene: Scene, region: Region) -> Style:
    """A region's style. OCR knows no surfaces but those behind text, and a container may show little of its own."""
    if "recognised" in region.states:
        return replace(region.style, filled=True)
    style = region.style
    if region.role == "icon" and style.color and style.background:
        # A dense glyph is the commonest colour of its own box; its ground is what lies round it.
        around = patches.cut(scene.pixels, region.box.grown(1))
        ground = commonest(np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])[None])
        if not style.filled and shades.distance(ground, style.background) > 20:
            ink = max(style.color, style.background, key=lambda colour: shades.distance(colour, ground))
            return replace(style, color=ink, background=ground)
    return replace(style, background=_own_colour(scene, region)) if scene.screen.children(region) else style


def _own_colour(scene: Scene, region: Region) -> Rgb | None:
    """The commonest colour of a container, outside the surfaces and pictures in it."""
    view = patches.View.of(scene.pixels, region.box.grown(-2 if min(region.box.width, region.box.height) > 12 else 0))
    pending = list(scene.screen.children(region))
    while pending:
        inner = pending.pop()
        if inner.style.filled or inner.role in ("image", "canvas", "frame"):
            clear(view, inner.box.grown(2))
        else:
            pending += scene.screen.children(inner)
    step = max(1, int(view.box.area**0.5 / 128))
    own = view.pixels[::step, ::step][view.usable[::step, ::step]]
    return commonest(own[None]) if len(own) * step * step > 0.05 * view.box.area else None


def size_changes(pairing: Pairing, a: Item, b: Item) -> Iterator[Change]:
    """Only the sizes that say something. The others are told with the moves."""
    ours, theirs = whole_box(a.region), whole_box(b.region)
    sizes = f"from {ours.width:.0f}x{ours.height:.0f} to {theirs.width:.0f}x{theirs.height:.0f}"
    if b.kind == "text" and "recognised" not in b.region.states:
        old, new = a.region.style.font_size, b.region.style.font_size
        if old and new and (max(old / new, new / old) >= _RESCALED or new < 8 <= old - 2):
            description = f"{pairing.new.name(b.region)} changed from {old:g} px to {new:g} px"
            yield Change("resized", True, description, b.ink, f"font size {old:g} → {new:g} px")
    elif b.kind == "picture" and ours.area and theirs.area:
        across, down = theirs.width / ours.width, theirs.height / ours.height
        if b.region.role != "icon" and max(across, 1 / across, down, 1 / down) >= _RESCALED:
            yield Change("resized", True, f"{pairing.new.name(b.region)} changed {sizes}", b.ink)
    if (b.kind == "shape" or b.region.role == "progress") and _bar_changed(pairing, a.region, b.region):
        yield Change(
            "value",
            True,
            f"{pairing.new.name(b.region)} changed {sizes}",
            Box.around([b.region.box, a.region.box.moved(theirs.x - ours.x, 0)]),
        )


def shows_other_progress(pairing: Pairing, a: Region, b: Region) -> bool:
    """A progress bar's value is what its markup claims, which scripts leave a step behind what they draw."""
    old, new = (pairing.view(scene, r.box, whole_box(r)) for scene, r in ((pairing.old, a), (pairing.new, b)))
    return _bar_changed(pairing, a, b) or bool(patches.overlay(old, new, 0.8).differing(STROKE, 1).any())


def _bar_changed(pairing: Pairing, a: Region, b: Region) -> bool:
    """A bar shows a quantity by its length, as a share of what holds it. Its thickness is style."""
    if a.parent is None or b.parent is None or not (a.style.filled and b.style.filled):
        return False
    ours, theirs = whole_box(a), whole_box(b)
    tracks = whole_box(pairing.old.screen.region(a.parent)), whole_box(pairing.new.screen.region(b.parent))
    if min(*ours[2:], *theirs[2:]) <= _THIN and tracks[0].height > 3 * ours.height and tracks[0].width > 3 * ours.width:
        return False
    for side, across in ((2, 3), (3, 2)):
        grown, thickened = abs(theirs[side] - ours[side]), abs(theirs[across] - ours[across])
        expected = ours[side] * tracks[1][side] / max(tracks[0][side], 1)
        in_track = ours[across] > tracks[0][across] - 6 and pairing.old.screen.region(a.parent).style.filled
        lengthwise = max(ours[side], theirs[side]) > ours[across] or in_track
        ruler = round(ours[across]) <= _THIN + 1 and not in_track
        if grown > 2 and abs(theirs[side] - expected) > 2 and (in_track or thickened < 1) and lengthwise and not ruler:
            return True
    return False


def restyling(a: Region, b: Region) -> list[str]:
    """What differs in the way that two regions are drawn, colours aside. Each is the name of a cause."""
    old, new = a.style, b.style
    inked = bool(b.text) or b.role in ("textbox", "select")
    framed = new.filled or new.border is not None or b.role == "image"
    rewrapped = a.text == b.text and len({round(x.y) for x in a.lines}) != len({round(x.y) for x in b.lines})
    aspects = {
        f"font {old.font_family} → {new.font_family}": inked and old.font_family != new.font_family,
        "font size": inked and abs(old.font_size - new.font_size) > 0.1,
        f"font weight {old.font_weight} → {new.font_weight}": inked and old.font_weight != new.font_weight,
        "line breaks": rewrapped,
        "corners": framed and abs(old.radius - new.radius) > 0.4,
        "shadow": old.shadow != new.shadow,
        "border": (old.border is None) != (new.border is None),
        "opacity": abs(old.opacity - new.opacity) > 0.02,
    }
    quiet = [state for state in _QUIET_STATES if state in a.states ^ b.states]
    return [printable(name) for name, differs in aspects.items() if differs] + quiet


def emphasis_changes(pairing: Pairing, pairs: Sequence[Pair]) -> Iterator[Change]:
    """One of several alike things has come to stand out, or ceased to: the open tab, the unread row, the chosen size.

    The same change made to all of them would be style.
    """
    groups: dict[Hashable, list[Pair]] = defaultdict(list)
    for a, b in pairs:
        if (
            a.kind != "field"
            and a.region.role not in ("image", "canvas")
            and "dimmed" not in a.region.states ^ b.region.states
        ):
            groups[_peers(pairing.old, a)].append((a, b))
    for group in groups.values():
        if len(group) < 2 or not any(pairing.touched(a.ink, b.ink) for a, b in group):
            continue
        steps = {b: (_look(pairing.old, a), _look(pairing.new, b)) for a, b in group}
        changed = {b: step for b, step in steps.items() if _stands_apart(*step) and pairing.touched(b.ink)}
        kept = Counter(old for old, new in steps.values() if old == new)
        for b, (old, new) in changed.items() if len(changed) <= max(2, len(group) // 3) else ():
            if max(kept[old], kept[new]) >= 2 or (new, old) in changed.values():
                how = "no longer stands out from" if kept[new] > kept[old] else "now stands out from"
                yield Change("state", True, f"{pairing.new.name(b.region)} {how} others like it", b.region.box)


Look = tuple[bool, Rgb | None, Rgb | None]


def _look(scene: Scene, item: Item) -> Look:
    style = _measured(scene, item.region)
    return item.kind == "text" and style.font_weight >= 600, style.color, style.background


def _stands_apart(a: Look, b: Look) -> bool:
    colours = ((a[1], b[1], 48), (a[2], b[2], 20))
    return a[0] != b[0] or any(x and y and shades.distance(x, y) > least for x, y, least in colours)


def _peers(scene: Scene, item: Item) -> Hashable:
    """Alike things have the same markup, and share a near ancestor that holds several."""
    path = [item.region.tag]
    for ancestor in scene.screen.ancestors(item.region):
        children = scene.screen.children(ancestor)
        if (len(children) >= 2 and ancestor.role in ("list", "table", "navigation", "menu")) or len(path) > 4:
            return item.kind, item.region.style.font_size, ancestor.id, *path
        if len(children) >= 3 and children[0].tag == children[-1].tag == path[-1] != "#text" and ancestor.role != "row":
            return item.kind, item.region.style.font_size, ancestor.id, *path
        path.append(ancestor.tag)
    return item.index
