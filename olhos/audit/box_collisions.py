"""Whether two boxes that meet have run into each other, or were laid so."""

from olhos.audit.ink import is_flat
from olhos.perceive import Thing
from olhos.perceive.layout import (
    is_control,
    is_fixed,
    is_out_of_flow,
    is_panel,
    is_round,
)
from olhos.perceive.overlaps import LEAST, depth
from olhos.perceive.styles import is_floated, is_outlined, side_border, slack, spills_over
from olhos.perceive.things import common_ancestor
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box

_INSIDE = 0.85  # with this share of it inside another, a control was put there
_STACKED = 0.6  # and with this share, a card or a picture
_LEAST_SPILL = 4
_LARGEST_AVATAR = 64


def boxes_collide(one: Thing, other: Thing, shared: Box) -> bool:
    share = shared.area / min(one.box.area, other.box.area)
    if is_round(one) or is_round(other) or one.nearest(is_fixed) is not other.nearest(is_fixed):
        return False
    if depth(shared) < slack(one) + slack(other) + LEAST:
        return False
    if is_flat(one.page, shared.grown(1)) or _share_a_border(one, other, shared):
        return False
    if one.role in CONTROL_ROLES and other.role in CONTROL_ROLES:
        return share < _INSIDE
    if share < _STACKED and (_spills_into(one, other, shared) or _spills_into(other, one, shared)):
        return True
    if one.role == other.role == "image" or (is_panel(one) and is_panel(other)):
        return share < _STACKED and _are_peers(one, other) and not _are_piled(one, other)
    return False


def _spills_into(thing: Thing, other: Thing, shared: Box) -> bool:
    """Too wide for its column, it has run into what stands in the next. A design that overlaps moves whole columns."""
    are_solid = all(each.role in ("image", "table", *FIELD_ROLES) or is_outlined(each) for each in (thing, other))
    if (
        not are_solid
        or shared.width < _LEAST_SPILL
        or not thing.box.x < other.box.x < thing.box.right < other.box.right
    ):
        return False
    if thing.apart(other, is_out_of_flow) or other.apart(thing, is_out_of_flow):
        return False
    return spills_over(thing, common_ancestor(thing, other))


def _are_peers(one: Thing, other: Thing) -> bool:
    """Two cards side by side, as against a card that is laid over a banner or a picture."""
    are_cards = all(is_outlined(thing) and thing.texts for thing in (one, other))
    are_tiles = are_cards and one.parent is other.parent and abs(one.whole.y - other.whole.y) < 4  # placed by a script
    if one.apart(other, is_out_of_flow) and other.apart(one, is_out_of_flow) and not are_tiles:
        return False
    floats = [thing for thing, beside in ((one, other), (other, one)) if thing.apart(beside, is_floated)]
    if (
        len(floats) == 1
        and min(one.box.right, other.box.right) - max(one.box.x, other.box.x) > _INSIDE * floats[0].box.width
    ):
        return False  # the other runs on under it
    a, b = one.whole, other.whole
    # A band of colour that is tucked under the next one only looks shorter.
    in_line = abs(a.y - b.y) < 4 or (
        abs(a.width - b.width) < 4 and (one.role == "image" or (is_outlined(one) and is_outlined(other)))
    )
    holds_something = all(thing.role == "image" or thing.region.text or thing.children for thing in (one, other))
    return in_line and holds_something and (one.role == "image") == (other.role == "image")


def _share_a_border(one: Thing, other: Thing, shared: Box) -> bool:
    borders = side_border(one), side_border(other)
    if not is_control(one):
        return shared.width <= sum(borders) + 0.1
    # The browser's own buttons draw a thinner border than their style says.
    return shared.width <= max(borders) + 0.1 and is_flat(one.page, Box(shared.x, shared.centre[1], shared.width, 1))


def _are_piled(one: Thing, other: Thing) -> bool:
    """Avatars: small squares of one size."""
    sides = (*one.whole[2:], *other.whole[2:])
    return max(sides) <= _LARGEST_AVATAR and max(sides) - min(sides) < 1
