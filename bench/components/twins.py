"""Which library draws which scenes, and the pairs of screens and claims that a seed gives."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from scenes.choices import CHOICES
from scenes.fields import FIELDS
from scenes.messages import OVERLAYS
from scenes.page import Page, Scene
from scenes.panels import PANELS
from scenes.selects import OPEN_SELECT, SELECTS
from scenes.tables import PINNED_TABLE, TABLE

SEEDS = 3
SCENES = {
    "fields": FIELDS,
    "selects": SELECTS,
    "open-select": OPEN_SELECT,
    "choices": CHOICES,
    "panels": PANELS,
    "overlays": OVERLAYS,
    "table": TABLE,
    "pinned-table": PINNED_TABLE,
}


def all_but(*scenes: str) -> tuple[str, ...]:
    return tuple(scene for scene in SCENES if scene not in scenes)


class Library(NamedTuple):
    scenes: tuple[str, ...]
    lacks: tuple[str, ...] = ()  # how the sorts of claim begin that it has no component for


LIBRARIES = {
    "bootstrap": Library(all_but("open-select", "pinned-table")),
    "mui": Library(all_but()),
    "antd": Library(all_but()),
    "quasar": Library(all_but()),
    "shoelace": Library(all_but("table", "pinned-table"), lacks=("pagination",)),
    "react-select": Library(("selects", "open-select")),
    "ag-grid": Library(("table", "pinned-table")),
    "element-plus": Library(all_but()),
    "radix": Library(all_but("pinned-table"), lacks=("pagination",)),
}


class Labelled(NamedTuple):
    sort: str
    claim: str
    true: bool


class Case(NamedTuple):
    """One screen. Each of its claims has the opposite truth on the screen whose name ends in the other letter."""

    name: str
    page: Page
    claims: list[Labelled]


def telling_apart(scene: Scene, seen: Page, twin: Page, lacks: tuple[str, ...]) -> list[tuple[str, str]]:
    """The sorts and claims that are written from one page and are false on its twin."""
    return [(sort, claim) for sort, claim, holds in scene.facts(seen, twin) if not holds and not sort.startswith(lacks)]


def cases(library: str, scene_name: str, seed: int) -> Iterator[Case]:
    scene, lacks = SCENES[scene_name], LIBRARIES[library].lacks
    name = f"{library}-{scene_name}-{seed}"
    one, other = scene.pages(Random(name), seed)
    for letter, page, twin in (("a", one, other), ("b", other, one)):
        true = [Labelled(*said, True) for said in telling_apart(scene, page, twin, lacks)]
        false = [Labelled(*said, False) for said in telling_apart(scene, twin, page, lacks)]
        yield Case(f"{name}{letter}", page, true + false)
