"""What has become of a region's state, colours, size and style."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from olhos.colour import commonest, distance
from olhos.drift import patches
from olhos.drift.colours import has_status, is_a_blend, is_one_hue, means_another_thing
from olhos.drift.descriptions import about, name, recoloured
from olhos.drift.own_colours import measured
from olhos.drift.pairing import STROKE, Pairing
from olhos.drift.result import Change
from olhos.drift.side import Side
from olhos.drift.surfaces import has_changed_its_code, is_highlighting, is_of_the_theme
from olhos.perceive import Thing
from olhos.perceive.content import Item
from olhos.perceive.layout import is_knob, is_sliver
from olhos.plain import printable
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box, Region, Rgb, Style

_TELLING_STATES = {
    "checked": "checked", "mixed": "partly checked", "disabled": "disabled", "readonly": "read-only",
    "invalid": "marked invalid", "selected": "selected", "expanded": "expanded", "busy": "busy",
    "ascending": "sorted ascending", "descending": "sorted descending", "struck": "struck through",
    "secret": "shown as bullets", "broken": "broken",
}  # fmt: skip
_QUIET_STATES = ("focused", "underlined", "italic")
_SOLID_ROLES = CONTROL_ROLES | {"image", "canvas"}
_RESCALED = 1.6
_THIN = 3
_SAME_INK = 24


def state_changes(pairing: Pairing, a: Thing, b: Thing) -> Iterator[Change]:
    flipped = a.region.states ^ b.region.states
    words = [
        f"{'now' if s in b.region.states else 'no longer'} {w}" for s, w in _TELLING_STATES.items() if s in flipped
    ]
    if words and not _is_unchanged(pairing, a.box, b.box):
        yield about(b, "image" if "broken" in flipped else "state", True, f"is {' and '.join(words)}", b.box)
    elif abs(cover := b.region.covered - a.region.covered) > 0.3 and not b.region.text and b.role in _SOLID_ROLES:
        yield about(b, "state", True, f"is {'now' if cover > 0 else 'no longer'} covered", b.box)
    elif min(a.style.opacity, b.style.opacity) < 0.72 * max(a.style.opacity, b.style.opacity) and _fades_alone(a, b):
        yield about(b, "state", True, f"is {'now' if b.style.opacity < a.style.opacity else 'no longer'} faded", b.box)
    elif b.parent and (way := _knob_travel(a, b)):
        yield about(b.parent, "state", True, f"has its knob further {'right' if way > 0 else 'left'}", b.parent.box)


def _knob_travel(a: Thing, b: Thing) -> float:
    """How far a knob has slid along its track."""
    if not (a.parent and b.parent and is_knob(b)):
        return 0
    ours, theirs = a.parent.whole, b.parent.whole
    way = (b.whole.x - theirs.x) - (a.whole.x - ours.x)
    return way if abs(ours.width - theirs.width) < 2 and abs(way) > b.whole.width / 2 else 0


def _is_unchanged(pairing: Pairing, a: Box, b: Box) -> bool:
    """States are partly read from class names, and a class that paints nothing is no change."""
    old, new = pairing.view(pairing.old, a), pairing.view(pairing.new, b)
    if old.is_same_as(new):
        return True
    resampled = any(abs(x - y) % 1 > 0.01 for x, y in zip(a[:2], b[:2], strict=True))
    is_comparable = resampled and old.pixels.shape == new.pixels.shape
    return is_comparable and not patches.overlay(old, new, 1).differing(STROKE / 2, 1).any()


def _fades_alone(a: Thing, b: Thing) -> bool:
    """Opacity is inherited, and is told of the outermost thing that it changes for."""

    def own(thing: Thing) -> float:
        above = next((other.style.opacity for other in thing.ancestors() if other.region.id >= 0), 1)
        return thing.style.opacity / max(0.01, above)

    ours, theirs = own(a), own(b)
    if b.region.text and a.style.color and b.style.color and distance(a.style.color, b.style.color) <= _SAME_INK:
        return False  # a pale colour has taken the place of its opacity
    return abs(ours - theirs) > 0.1 and min(b.box.width, b.box.height) > _THIN


def colour_changes(pairing: Pairing, a: Thing, b: Thing, box: Box, picture: bool = False) -> Iterator[Change]:
    if _may_be_two_things(a, b) or "dimmed" in a.region.states ^ b.region.states:
        return
    old, new = measured(pairing.old, a), measured(pairing.new, b)
    sampled = b.role == "icon" or b.has("recognised")
    has_ink = not picture and (b.role not in FIELD_ROLES or bool(a.region.value and b.region.value))
    if old.color and new.color and old.background and new.background and sampled and not picture:
        # Their colour is taken from the pixels, and a thin stroke is blended with its ground, more or less.
        weaker, stronger = sorted((distance(old.color, old.background), distance(new.color, new.background)))
        if weaker < min(0.3 * stronger, 56):
            if distance(old.color, new.color) > _SAME_INK:
                yield recoloured(name(b), old.color, new.color, True, box)
            elif distance(new.color, new.background) == weaker:
                yield about(b, "colour", True, "can hardly be seen now", box)
            return
        has_ink = not is_a_blend(old.color, new.color, new.background)
    if found := _chief_recolouring(old, new, b.box, has_ink=has_ink, picture=picture):
        meaningful, part, ours, theirs = found
        if part == "background" and abs(a.region.covered - b.region.covered) > 0.05:
            return  # the colour is that of the cover
        if part == "background" and meaningful and is_of_the_theme(pairing, a, b, ours, theirs):
            # Its words or its border may still have taken on a status.
            bare = replace(old, filled=False), replace(new, filled=False)
            rest = _chief_recolouring(*bare, b.box, has_ink=has_ink, picture=picture)
            if rest and rest[0] and not any(is_one_hue(x, y) for x in rest[2:] for y in (ours, theirs)):
                meaningful, part, ours, theirs = rest
            else:
                meaningful = False
        elif part == "background" and has_changed_its_code(pairing, a, b, ours, theirs):
            meaningful = True
        if part == "colour" and is_highlighting(pairing, b, ours, theirs):
            meaningful = False
        if part == "background" and not meaningful and _has_changed_stripe(pairing, a, b, ours, theirs):
            return
        box, sampled = (box, sampled or not b.region.lines) if part == "colour" else (b.box, False)
        yield recoloured(f"the {part} of {name(b)}", ours, theirs, meaningful, box, sampled=sampled)


def _may_be_two_things(a: Thing, b: Thing) -> bool:
    return a.region.hints != b.region.hints and (is_sliver(a) or is_sliver(b))


def _chief_recolouring(
    old: Style, new: Style, box: Box, *, has_ink: bool, picture: bool
) -> tuple[bool, str, Rgb, Rgb] | None:
    """Whether it means something, which part has another colour, and the two colours."""
    parts: list[tuple[str, Rgb | None, Rgb | None, bool]] = []
    if (old.filled or new.filled) and not (picture or old.picture or new.picture):
        parts.append(("background", old.background, new.background, min(box.width, box.height) > _THIN))
    if has_ink:
        parts.append(("colour", old.color, new.color, False))
    if old.border != new.border and ((old.border and new.border) or not (picture or old.picture)):
        ours, theirs = old.border or old.background, new.border or new.background
        if not (ours and theirs and _fill_says_as_much(old, new, ours, theirs)):
            parts.append(("border", ours, theirs, False))
    found = (
        (means_another_thing(ours, theirs, surface=surface), part, ours, theirs)
        for part, ours, theirs, surface in parts
        if ours and theirs and distance(ours, theirs) > patches.NOISE
    )
    return max(found, key=lambda change: change[0], default=None)


def _fill_says_as_much(old: Style, new: Style, ours: Rgb, theirs: Rgb) -> bool:
    """A green badge is green with a green border, and with a grey one."""
    fills = [style.background for style in (old, new) if style.filled and style.background]
    telling = [colour for colour in (ours, theirs) if has_status(colour)]
    return len(fills) == 2 and len(telling) == 1 and all(is_one_hue(fill, telling[0]) for fill in fills)


def _has_changed_stripe(pairing: Pairing, a: Thing, b: Thing, old: Rgb, new: Rgb) -> bool:
    """A row that is pushed down a striped list trades colours with its neighbours."""

    def has_a_neighbour_in(side: Side, thing: Thing, colour: Rgb) -> bool:
        family = thing.lineage(4)
        row = next((r for r in family if r.role in ("row", "item")), thing).box
        strips = (Box(row.x, y, row.width, 4) for y in (row.y - 7, row.bottom + 3))
        return any(distance(commonest(patches.cut(side.pixels, s)), colour) <= patches.NOISE for s in strips)

    pushed = abs(a.box.y - b.box.y) > 8
    return pushed and has_a_neighbour_in(pairing.old, a, new) and has_a_neighbour_in(pairing.new, b, old)


def size_changes(pairing: Pairing, a: Item, b: Item) -> Iterator[Change]:
    """Only the sizes that say something. The others are told with the moves."""
    ours, theirs = a.thing.whole, b.thing.whole
    sizes = f"from {ours.width:.0f}x{ours.height:.0f} to {theirs.width:.0f}x{theirs.height:.0f}"
    if b.kind == "text" and "recognised" not in b.region.states:
        old, new = a.region.style.font_size, b.region.style.font_size
        if old and new and (max(old / new, new / old) >= _RESCALED or new < 8 <= old - 2):
            description = f"{name(b.thing)} changed from {old:g} px to {new:g} px"
            yield Change("resized", True, description, b.ink, f"font size {old:g} → {new:g} px")
    elif b.kind == "picture" and ours.area and theirs.area:
        across, down = theirs.width / ours.width, theirs.height / ours.height
        if b.region.role != "icon" and max(across, 1 / across, down, 1 / down) >= _RESCALED:
            yield about(b.thing, "resized", True, f"changed {sizes}", b.ink)
    if (b.kind == "shape" or b.region.role == "progress") and _bar_changed(a.thing, b.thing):
        both = Box.around([b.region.box, a.region.box.moved(theirs.x - ours.x, theirs.bottom - ours.bottom)])
        yield Change("value", True, f"{name(b.thing)} changed {sizes}", both, earlier=a.ink, later=b.ink)


def shows_other_progress(pairing: Pairing, a: Thing, b: Thing) -> bool:
    """A progress bar's value is what its markup claims, which scripts leave a step behind what they draw."""
    old, new = (pairing.view(side, r.box, r.whole) for side, r in ((pairing.old, a), (pairing.new, b)))
    return _bar_changed(a, b) or bool(patches.overlay(old, new, 0.8).differing(STROKE, 1).any())


def _bar_changed(a: Thing, b: Thing) -> bool:
    """A bar shows a quantity by its length, as a share of what holds it. Its thickness is style."""
    if a.parent is None or b.parent is None or not (a.style.filled and b.style.filled) or b.role in CONTROL_ROLES:
        return False
    ours, theirs = a.whole, b.whole
    tracks = a.parent.whole, b.parent.whole
    if min(*ours[2:], *theirs[2:]) <= _THIN and tracks[0].height > 3 * ours.height and tracks[0].width > 3 * ours.width:
        return False
    for side, across in ((2, 3), (3, 2)):
        grown, thickened = abs(theirs[side] - ours[side]), abs(theirs[across] - ours[across])
        expected = ours[side] * tracks[1][side] / max(tracks[0][side], 1)
        in_track = ours[across] > tracks[0][across] - 6 and a.parent.style.filled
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
