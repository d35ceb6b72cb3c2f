"""Where described things are, and how far apart."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from olhos.errors import OlhosError
from olhos.look.drawing import Line, draw
from olhos.look.places import corners_1000
from olhos.look.search import things_meant
from olhos.plain import TrueIfOk, as_data, quoted
from olhos.privacy import scrubbed, without_secrets
from olhos.screen import Box, Screen
from olhos.store.archive import Archive

if TYPE_CHECKING:
    from olhos.check.locate import Located
    from olhos.encoder import Encoder

_MAX_LISTED = 20


@dataclass(frozen=True)
class FoundThing:
    role: str
    text: str
    score: float
    box: Box
    corners_1000: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "role text score box corners_1000")

    @property
    def name(self) -> str:
        return f"{self.role} {quoted(self.text)}" if self.text else self.role

    def __str__(self) -> str:
        return f"{self.score:.2f}  {self.name} at {self.box}, 0–1000 corners {list(self.corners_1000)}"


@dataclass(frozen=True)
class Sighting:
    """All that fits one description equally well or, where nothing does, what came nearest."""

    description: str
    found: tuple[FoundThing, ...]
    nearest: tuple[FoundThing, ...]

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "description found nearest")

    def __str__(self) -> str:
        things = self.found or self.nearest
        outcome = f"{len(self.found)} found" if self.found else "not found" + ("; the nearest are" if things else "")
        lines = [f"{quoted(self.description, 120)}: {outcome}", *map(str, things[:_MAX_LISTED])]
        if len(things) > _MAX_LISTED:
            lines.append(f"and {len(things) - _MAX_LISTED} more")
        return "\n  ".join(lines)


@dataclass(frozen=True)
class Distance:
    """Between the nearest edges of two boxes, in CSS pixels. A gap is 0 along an axis on which they overlap."""

    horizontal: float
    vertical: float
    direction: str  # of the second from the first

    @property
    def pixels(self) -> float:
        return round(math.hypot(self.horizontal, self.vertical), 1)

    def to_dict(self) -> dict[str, Any]:
        return {"pixels": self.pixels, **vars(self)}

    def __str__(self) -> str:
        return (
            f"{self.pixels:g} px edge to edge ({self.horizontal:g} across, {self.vertical:g} down); "
            f"the second is {self.direction} the first."
        )


@dataclass(frozen=True)
class Location(TrueIfOk):
    sightings: tuple[Sighting, ...]
    distance: Distance | None
    svg: Path | None
    screen: Screen = field(repr=False)

    @property
    def ok(self) -> bool:
        """The thing was found; of two, each was found once, so that there is a distance."""
        return bool(self.sightings[0].found) if len(self.sightings) == 1 else self.distance is not None

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "ok capture sightings distance svg", capture=str(self.screen.path))

    def __str__(self) -> str:
        lines = list(map(str, self.sightings))
        if len(self.sightings) > 1:
            lines.append(str(self.distance or "No distance: each description has to fit exactly one thing."))
        return "\n".join([*lines, f"Capture: {self.screen.path}", *([f"Annotated: {self.svg}"] if self.svg else [])])


def locate(screen: Screen, description: str, other: str | None, encoder: Encoder, archive: Archive) -> Location:
    sightings = tuple(sighting_of(screen, each, encoder) for each in (description, other) if each is not None)
    marks = [(thing.box, sighting.description) for sighting in sightings for thing in sighting.found]
    distance = ruler = None
    if [len(sighting.found) for sighting in sightings] == [1, 1]:
        distance, ruler = measure(marks[0][0], marks[1][0])
        marks[1] = (marks[1][0], f"{distance.pixels:g} px to {marks[1][1]}")
    drawing = draw(without_secrets(screen), scrubbed(marks, screen), archive, ruler) if marks else None
    return Location(scrubbed(sightings, screen), distance, drawing, screen)


def sighting_of(screen: Screen, description: str, encoder: Encoder) -> Sighting:
    from olhos.check.locate import nearest_things

    def things(located: list[Located]) -> tuple[FoundThing, ...]:
        return tuple(
            FoundThing(
                each.role, each.text, round(float(each.score), 4), each.box, tuple(corners_1000(each.box, screen))
            )
            for each in located
        )

    found = things(things_meant(screen, description, encoder))
    return Sighting(description, found, () if found else things(nearest_things(screen, description, encoder)))


def aimed_at(screen: Screen, description: str, encoder: Encoder) -> Located:
    found = things_meant(screen, description, encoder)
    # A dialog often repeats the name of what opened it, which then lies behind its overlay.
    found = [thing for thing in found if "dimmed" not in thing.region.states] or found
    if len(found) != 1:
        why = "is ambiguous" if found else "fits nothing that is visible"
        raise OlhosError(
            f"Nothing was done, because the aim {why}: say more (its text, or what it is next to), or aim at a "
            f'point as "x,y".\n{sighting_of(screen, description, encoder)}'
        )
    if found[0].role == "screen":
        raise OlhosError(
            f"Nothing was done, because {quoted(description)} is the whole screen: name a thing on it, or to "
            "scroll leave the aim out."
        )
    return found[0]


def measure(first: Box, second: Box) -> tuple[Distance, Line]:
    """The gap between two boxes, and the shortest line across it."""
    x1, x2 = _facing_edges(first.x, first.right, second.x, second.right)
    y1, y2 = _facing_edges(first.y, first.bottom, second.y, second.bottom)
    across, down = round(x2 - x1, 1), round(y2 - y1, 1)
    sides = ["below" if down > 0 else "above"] if down else []
    sides += ["right of" if across > 0 else "left of"] if across else []
    contact = "overlapping" if first.grown(-0.05).intersection(second) else "touching"
    return Distance(abs(across), abs(down), " and ".join(sides) or contact), (x1, y1, x2, y2)


def _facing_edges(start: float, end: float, other_start: float, other_end: float) -> tuple[float, float]:
    if end <= other_start:
        return end, other_start
    if other_end <= start:
        return start, other_end
    middle = (max(start, other_start) + min(end, other_end)) / 2
    return middle, middle
