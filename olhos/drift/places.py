"""Where a change is on each of the two pictures."""

from collections.abc import Iterable
from dataclasses import replace

from olhos.drift.result import Change
from olhos.drift.side import Shift
from olhos.perceive import Thing
from olhos.screen import Box

_SLACK = 2


def placed(change: Change, a: Thing, b: Thing) -> Change:
    """A change that was found on a thing, with the same part of what that thing was."""
    if change.earlier:
        return change
    parts = [(a.lettering, b.lettering), (a.box, b.box)]
    parts += [(a.parent.box, b.parent.box)] if a.parent and b.parent else []
    earlier = next((ours for ours, theirs in parts if theirs == change.box), None)
    return replace(change, earlier=earlier or _scaled(change.box, b.whole, a.whole))


def _scaled(part: Box, frame: Box, onto: Box) -> Box:
    across, down = onto.width / max(frame.width, 1), onto.height / max(frame.height, 1)
    x, y = onto.x + across * (part.x - frame.x), onto.y + down * (part.y - frame.y)
    return Box(x, y, across * part.width, down * part.height)


def gap_for(box: Box, shift: Shift, followers: Iterable[tuple[Box, Box]]) -> Box:
    """Where something would be on the picture that lacks it: its room, or a line if its neighbours have closed up.

    `shift` is the way of what comes before it, and `followers` is what comes after, on its own picture and the other.
    """
    room = box.moved(*shift)
    for here, there in followers:
        across, down = there.x - here.x - shift[0], there.y - here.y - shift[1]
        is_level = there.y < room.bottom - _SLACK and there.bottom > room.y
        if here.y >= box.bottom - _SLACK:
            if down >= -_SLACK or there.y >= room.bottom - _SLACK:
                return room
            has_wrapped_up = across > box.width / 2 and is_level and here.right <= box.x
            return _upright(room, there) if has_wrapped_up else Box(room.x, min(room.y, there.y), room.width, 0)
        if here.x >= box.right - _SLACK and is_level and across < -_SLACK and there.x < room.right - _SLACK:
            return _upright(room, there)
    return room


def _upright(room: Box, follower: Box) -> Box:
    return Box(min(room.x, follower.x), room.y, 0, room.height)


def inside(box: Box, picture: Box) -> Box:
    """What lies beyond an edge is a line along that edge."""
    left, right = (min(max(x, 0), picture.width) for x in (box.x, box.right))
    top, bottom = (min(max(y, 0), picture.height) for y in (box.y, box.bottom))
    return (
        box
        if (left, top, right, bottom) == (*box[:2], box.right, box.bottom)
        else Box(left, top, right - left, bottom - top)
    )
