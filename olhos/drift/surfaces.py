"""Where another colour is a matter of theme, though the same two colours would say something elsewhere."""

from olhos.colour import distance, lightness
from olhos.drift.colours import has_status, is_neutral, is_one_hue, is_vivid
from olhos.drift.own_colours import backdrop
from olhos.drift.pairing import Pairing
from olhos.perceive import Thing
from olhos.perceive.layout import has_fill_or_border
from olhos.perceive.markup import is_code
from olhos.screen import CONTROL_ROLES, Rgb

_LANDMARKS = ("navigation", "header", "footer", "aside", "columnheader")
_RECORDS = ("row", "cell", "item", "alert", "dialog", "label")
_PANEL = 24_000  # px²
_DARK = 72  # of 255 in lightness
_LEGIBLE = 90  # in lightness, from letters to their ground
_TAG = 32  # px high
_MOST_TEXTS = 60
_SYNTAX_COLOURS = 3
_SAME, _TINT = 24, 56


def is_of_the_theme(pairing: Pairing, a: Thing, b: Thing, old: Rgb, new: Rgb) -> bool:
    """It has words on it, it keeps its status, and it has not parted from things that were like it."""
    if a.region.scripted != b.region.scripted:
        return False
    is_plain = not (has_status(old) or has_status(new))
    if is_plain and _follows_its_ground(pairing, a, b, old, new):
        return True
    if not (a.texts and b.texts) or _least_contrast(b) < min(_LEGIBLE, 0.8 * _least_contrast(a)):
        return False
    if is_plain and _is_a_landmark(b):
        return not _parts_from_its_peers(pairing, a, b)
    if is_plain and all(map(_is_marked_as_chosen, (a, b))):
        return True
    # What keeps its classes has been restyled by a style sheet. Other classes, or none, may stand for a state.
    if not a.hints or a.hints != b.hints:
        return False
    if b.within(*CONTROL_ROLES):
        is_inked = is_plain and _is_strong(old) and _is_strong(new)
        may_be = b.is_a("button") and (is_inked or _is_inverted(a, b, old, new)) and not _changes_rank(a, b)
    else:
        is_grey_tag = is_neutral(old) and is_neutral(new) and b.is_a("badge")
        may_be = is_one_hue(old, new) or _is_outlined(a, b, old, new) or is_grey_tag or (is_plain and _is_a_panel(b))
    return may_be and not _parts_from_its_peers(pairing, a, b) and not _is_of_a_scale(pairing, a, b)


def _least_contrast(thing: Thing) -> float:
    styles = (text.style for text in thing.written[:_MOST_TEXTS])
    return min(
        (abs(lightness(s.color) - lightness(s.background)) for s in styles if s.color and s.background),
        default=_LEGIBLE,
    )


def has_changed_its_code(pairing: Pairing, a: Thing, b: Thing, old: Rgb, new: Rgb) -> bool:
    """Among badges even pale blue and grey are statuses, so one may not go over from the one to the other."""
    return is_neutral(old) != is_neutral(new) and b.is_a("badge") and _parts_from_its_peers(pairing, a, b)


def is_highlighting(pairing: Pairing, text: Thing, old: Rgb, new: Rgb) -> bool:
    """The colours of a listing tell its syntax, and a new theme changes several. One or two may be a log's statuses."""
    listing = next((thing for thing in text.ancestors(2) if is_code(thing) and thing.texts > 1), None)
    if listing is None or text.region.tag == "a" or (has_status(old) and has_status(new)):
        return False
    partners = ((pairing.alignment.partner.get(item), item) for item in pairing.new.inside(listing)[:_MOST_TEXTS])
    recoloured = {a.region.style.color for a, b in partners if a and a.region.style.color != b.region.style.color}
    return len(recoloured) >= _SYNTAX_COLOURS or not (has_status(old) or has_status(new))


def _is_marked_as_chosen(thing: Thing) -> bool:
    """The open tab or the current page, which looks like none of the others."""
    holder = next((above for above in thing.ancestors(3) if above.texts > thing.texts), None)
    if holder is None or not any(each.has("selected") for each in thing.lineage(2)):
        return False
    others = [other for other in holder.subtree(60) if other.role == thing.role and other.depth == thing.depth]
    return len(others) > 1 and not any(_look_alike(thing, other) for other in others if other is not thing)


def _look_alike(a: Thing, b: Thing) -> bool:
    ours, theirs = (thing.written[0].style if thing.written else thing.style for thing in (a, b))
    same_ink = ours.color and theirs.color and distance(ours.color, theirs.color) <= _SAME
    marks = {(x.style.shadow, x.style.border, _is_filled(x), own.font_weight) for x, own in ((a, ours), (b, theirs))}
    return bool(same_ink) and len(marks) == 1


def _follows_its_ground(pairing: Pairing, a: Thing, b: Thing, old: Rgb, new: Rgb) -> bool:
    """It was a tint of what lies behind it, and is one still. That surface is judged in its own right."""
    was, now = backdrop(pairing.old, a), backdrop(pairing.new, b)
    if not (was and now) or distance(was, now) <= _SAME:
        return False
    return max(distance(old, was), distance(new, now)) <= _TINT < distance(old, new) + _SAME


def _is_strong(colour: Rgb) -> bool:
    """A button that is pale or grey looks disabled. One that is black does not."""
    return lightness(colour) < (170 if is_vivid(colour) else _DARK)


def _is_inverted(a: Thing, b: Thing, old: Rgb, new: Rgb) -> bool:
    """An outline has been filled with its own colour, or a fill has become the outline."""
    return any(
        thing.style.border and distance(thing.style.border, fill) <= _SAME and not _is_filled(thing)
        for thing, fill in ((a, new), (b, old))
    )


def _is_outlined(a: Thing, b: Thing, old: Rgb, new: Rgb) -> bool:
    """A badge whose colour has gone from its fill to its letters, or the other way."""
    return b.box.height <= _TAG and any(
        not _is_filled(bare) and is_one_hue(bare.written[0].style.color or fill, fill)
        for bare, fill in ((a, new), (b, old))
        if bare.written and bare.written[0].style.color
    )


def _is_a_landmark(thing: Thing) -> bool:
    is_a_head = thing.role == "row" and any(child.role == "columnheader" for child in thing.children[-1:])
    return (thing.role in _LANDMARKS or is_a_head) and not _is_the_page(thing)


def _is_the_page(thing: Thing) -> bool:
    """A page that turns dark, or ceases to be, is worth a look."""
    return thing.box.area > 0.6 * thing.page.box.area


def _is_a_panel(thing: Thing) -> bool:
    heads = thing.place == 0 and thing.parent is not None and thing.box.width >= thing.parent.box.width - 4
    is_titled = heads and has_fill_or_border(thing.parent or thing) and thing.box.width > 4 * thing.box.height
    return not (thing.within(*_RECORDS) or _is_the_page(thing)) and (is_titled or thing.box.area > _PANEL)


def _parts_from_its_peers(pairing: Pairing, a: Thing, b: Thing) -> bool:
    """Whether, of the things with its markup, some had its colour and have kept it; or already had its new one."""
    return any(
        _are_alike(a, other) != _are_alike(b, other_now)
        for other, other_now in pairing.kin(a)
        if any(x.hints <= y.hints or y.hints <= x.hints for x, y in ((a, other), (b, other_now)))
        or (other.parent is a.parent and _are_of_a_size(a, other))
    )


def _is_of_a_scale(pairing: Pairing, a: Thing, b: Thing) -> bool:
    """Where things of one size come in several shades of a hue, and others keep theirs, the shade is a value."""
    return any(
        _are_alike(other, other_now) and other.style.filled and _are_of_a_size(a, other) and is_one_hue(shade, own)
        for other, other_now in pairing.kin(a)
        for own in (a.style.background, b.style.background)
        if own and (shade := other.style.background)
    )


def _are_of_a_size(a: Thing, b: Thing) -> bool:
    return all(0.66 * ours <= theirs <= 1.5 * ours for ours, theirs in zip(a.box[2:], b.box[2:], strict=True))


def _changes_rank(a: Thing, b: Thing) -> bool:
    """Among buttons side by side, the filled one is the chosen or the chief one."""

    def rivals(thing: Thing) -> list[bool]:
        holder = next((above for above in thing.ancestors(3) if above.texts > thing.texts), thing)
        return [_is_filled(other) == _is_filled(thing) for other in holder.subtree(60) if other.is_a("button")]

    return rivals(a) != rivals(b)


def _is_filled(thing: Thing) -> bool:
    style = thing.style
    return bool(style.filled and style.background and thing.ground and distance(style.background, thing.ground) > _SAME)


def _are_alike(one: Thing, other: Thing) -> bool:
    ours, theirs = one.style.background, other.style.background
    return bool(ours and theirs and distance(ours, theirs) <= _SAME / 2)
