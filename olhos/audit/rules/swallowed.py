"""Controls that show, and whose clicks something else takes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page, Thing, called
from olhos.screen import CONTROL_ROLES, TICK_ROLES

_WIDEST_TICK = 32


def find(page: Page) -> Iterator[Finding]:
    # A dialog or an open menu lays a clear sheet over the page on purpose, to close when that is clicked.
    opened = [*page.sure("dialog"), *page.sure("submenu"), *page.sure("tooltip"), *page.sure("spinner")]
    opened += (thing for thing in page.things if thing.role == "select" and thing.has("expanded"))
    by_blocker: dict[str, list[Thing]] = defaultdict(list)
    for control in (thing for thing in page.things if thing.region.blocker and thing.role in CONTROL_ROLES):
        is_meant = any(map(control.has, ("disabled", "inert", "dimmed"))) or (opened and not control.lies_in("dialog"))
        if not (is_meant or _is_a_stand_in(control)) and not any(
            part.region.covered for part in control.subtree(8)
        ):  # "covered" tells of that
            by_blocker[control.region.blocker].append(control)
    for blocker, (first, *others) in by_blocker.items():
        cause = f"{blocker} takes the clicks"
        description = f"{cause} on {called(first)}" + f" and {len(others)} more" * bool(others)
        repeats = tuple(other.box for other in others)
        yield Finding(
            "swallowed", description, first.box.width, first.box, subject_of(first), repeats, cause, True, css_of(first)
        )


def _is_a_stand_in(control: Thing) -> bool:
    """A hidden tick has the box of the label or the shape that stands for it, which may leave clicks to a script."""
    return control.role in TICK_ROLES and control.box.width > _WIDEST_TICK
