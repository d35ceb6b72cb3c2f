"""The things that a description points at."""

from __future__ import annotations

from typing import TYPE_CHECKING

from olhos.errors import OlhosError
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Screen

if TYPE_CHECKING:
    from olhos.check.locate import Located
    from olhos.encoder import Encoder


def things_meant(screen: Screen, description: str, encoder: Encoder) -> list[Located]:
    """Every thing that fits the description equally well."""
    from olhos.check.locate import find_things

    if not description.strip():
        raise OlhosError('The description is empty: name a thing on the screen, as in "the save button".')
    if named := _controls_named(screen, description):
        return named
    found = find_things(screen, description, encoder)
    labels = {_plain(thing.region.label) for thing in found if thing.role in FIELD_ROLES} - {""}
    return [thing for thing in found if thing.role in CONTROL_ROLES or _plain(thing.text) not in labels]


def _controls_named(screen: Screen, description: str) -> list[Located]:
    """A control's own words are its name, even where they would read as a description: "Tables", "Not now"."""
    from olhos.check.locate import Located

    wanted, found = _plain(description), []
    for region in screen.regions:
        if wanted and region.role in CONTROL_ROLES:
            names = (screen.text_of(region), region.label, region.placeholder)
            if name := next((name for name in names if _plain(name) == wanted), None):
                found.append(Located(region, region.box, region.role, name, 1.0))
    holders = {outer.id for thing in found for outer in screen.ancestors(thing.region)}  # a tab around its link
    return [thing for thing in found if thing.region.id not in holders]


def _plain(name: str) -> str:
    return " ".join(name.casefold().split()).strip("\"'“”‘’:* ")
