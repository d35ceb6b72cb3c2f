"""Checkboxes (also indeterminate), radio groups and switches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from .page import Fact, Page, Scene, all_controls, each_control, either_way

PERMISSIONS = ("Read files", "Edit files", "Delete files", "Invite people", "Manage billing", "Export data", "Run jobs")
FEATURES = ("Dark mode", "Weekly digest", "Auto-save", "Location", "Sound effects", "Beta features", "Read receipts")
GROUPS = {
    "Speed": ("Standard", "Next day", "Same day", "Collect in store"),
    "Payment": ("Card", "Bank transfer", "Cash", "Voucher"),
    "Wrapping": ("Paper", "Gift box", "Cloth bag", "Padded envelope"),
}


@dataclass(frozen=True)
class Toggle:
    name: str
    checked: bool = False
    disabled: bool = False
    indeterminate: bool = False  # neither checked nor unchecked

    @property
    def states(self) -> list[str]:
        ticked = [] if self.indeterminate else ["checked" if self.checked else "unchecked"]
        return [*ticked, "disabled" if self.disabled else "enabled"]


class Checkbox(Toggle):
    pass


class Switch(Toggle):
    pass


@dataclass(frozen=True)
class Radios:
    label: str
    options: tuple[Toggle, ...]


T = TypeVar("T", bound=Toggle)


def toggles(random: Random, kind: type[T], names: tuple[str, ...], uniform: bool) -> tuple[list[T], list[T]]:
    """Two lists that differ in each entry. If `uniform`, those of the first are all checked, or all unchecked."""
    common = random.random() < 0.5
    one = [kind(name, common if uniform else random.random() < 0.5) for name in random.sample(names, 6)]
    other = [replace(toggle, checked=not toggle.checked) for toggle in one[:5]]
    index, mixed = random.sample(range(5), 2)
    other[index] = replace(one[index], disabled=True)
    if kind is Checkbox:
        other[mixed] = replace(one[mixed], checked=False, indeterminate=True)
    return either_way(random, one, other)


def radios(label: str, choice: int | None, disabled: int | None = None, length: int = 4) -> Radios:
    names = GROUPS[label][:length]
    return Radios(label, tuple(Toggle(name, index == choice, index == disabled) for index, name in enumerate(names)))


def pages(random: Random, seed: int) -> tuple[Page, Page]:
    boxes = toggles(random, Checkbox, PERMISSIONS, uniform=seed % 2 == 0)
    switches = toggles(random, Switch, FEATURES, uniform=seed % 2 == 1)
    first, second = random.sample(list(GROUPS), 2)
    a, b, c = random.sample(range(3), 3)
    moved = either_way(random, radios(first, a), radios(first, b, disabled=c))
    cleared = either_way(random, radios(second, c), radios(second, None, length=3))

    def page(side: int) -> Page:
        delivery = [moved[side], cleared[side]]
        return Page("Settings", {"Permissions": boxes[side], "Delivery": delivery, "Options": switches[side]})

    return page(0), page(1)


def facts(seen: Page, shown: Page) -> Iterator[Fact]:
    def controls(page: Page) -> dict[str, list[Toggle]]:
        options = [option for group in page.parts(Radios) for option in group.options]
        return {"checkbox": [*page.parts(Checkbox)], "radio": options, "switch": [*page.parts(Switch)]}

    others = controls(shown)
    for kind, here in controls(seen).items():
        yield from each_control(kind, kind + "({})", here, others[kind])
        yield from all_controls(kind, here, others[kind])


CHOICES = Scene(pages, facts)
