"""Selects, closed (chosen value, nothing chosen, disabled, invalid) and open (their options)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from .page import Fact, Page, Scene, all_controls, dealt, each_control, either_way, presence, quoted

# The first two options of each are near misses of one another.
OPTIONS = {
    "Country": ("Guinea", "Guinea-Bissau", "Portugal", "Japan", "Chile"),
    "Plan": ("Business", "Business Plus", "Starter", "Student", "Family"),
    "Size": ("Large", "Extra large", "Small", "Medium", "Petite"),
    "Currency": ("US dollar", "Canadian dollar", "Euro", "Yen", "Rand"),
    "Role": ("Admin", "Super admin", "Editor", "Viewer", "Guest"),
    "Priority": ("High", "Very high", "Low", "Normal", "Urgent"),
    "Interval": ("Every 5 minutes", "Every 15 minutes", "Hourly", "Daily", "Weekly"),
    "Page length": ("10", "100", "25", "50", "250"),
    "Department": ("Sales", "After sales", "Design", "Finance", "Legal"),
    "Carrier": ("Express", "Express Saver", "Economy", "Freight", "Courier"),
    "Language": ("Slovak", "Slovene", "Danish", "Korean", "Welsh"),
    "Visibility": ("Listed", "Unlisted", "Private", "Team only", "Archived"),
}


@dataclass(frozen=True)
class Option:
    name: str
    selected: bool = False
    disabled: bool = False

    @property
    def states(self) -> list[str]:
        return ["selected" if self.selected else "not_(selected)", "disabled" if self.disabled else "enabled"]


@dataclass(frozen=True)
class Select:
    name: str
    options: tuple[str, ...]
    value: str = ""
    searchable: bool = False  # drawn with the library's combo box, where it has one
    unavailable: str = ""  # an option that is disabled
    error: str = ""
    disabled: bool = False
    open: bool = False

    @property
    def states(self) -> list[str]:
        return [
            "filled" if self.value else "empty",
            "disabled" if self.disabled else "enabled",
            "invalid" if self.error else "not_(invalid)",
            "expanded" if self.open else "collapsed",
        ]

    @property
    def listed(self) -> list[Option]:
        return [Option(name, name == self.value, name == self.unavailable) for name in self.options if self.open]


def chosen(random: Random, number: int) -> list[Select]:
    names = random.sample(list(OPTIONS), number)
    return [Select(name, OPTIONS[name], OPTIONS[name][0], searchable=random.random() < 0.4) for name in names]


def closed_pages(random: Random, seed: int) -> tuple[Page, Page]:
    plain = chosen(random, 11)
    changed = [
        *(replace(select, value=select.options[1]) for select in plain[:4]),
        *(replace(select, value=random.choice(select.options[2:])) for select in plain[4:6]),
        *(replace(select, value="") for select in plain[6:8]),
        replace(plain[8], disabled=True),
        replace(plain[9], error="This choice is no longer available"),
        None,
    ]
    pairs = [either_way(random, *pair) for pair in zip(plain, changed, strict=True)]
    random.shuffle(pairs)
    return dealt("Preferences", ("Account", "Workspace", "Reports"), pairs)


def open_pages(random: Random, seed: int) -> tuple[Page, Page]:
    """One select to a section, so that the list covers nothing. The twin opens another, or the same one changed."""
    first, second, third = chosen(random, 3)
    opened = replace(first, open=True, unavailable=first.options[2])
    if seed % 2:
        pairs = [(opened, replace(first, value=first.options[1])), (second, replace(second, open=True))]
    else:
        changed = replace(opened, options=first.options[:4], value=first.options[1], unavailable=first.options[3])
        pairs = [(opened, changed), (second, replace(second, value=""))]
    pairs.append((third, replace(third, value=third.options[1])))
    random.shuffle(pairs)
    return dealt("Preferences", ("Account", "Workspace", "Reports"), pairs)


def facts(seen: Page, shown: Page) -> Iterator[Fact]:
    selects, others = seen.parts(Select), shown.parts(Select)
    yield from each_control("dropdown", "dropdown({})", selects, others)
    yield from all_controls("dropdown", selects, others)
    values = {select.name: select.value for select in others}
    for index, select in enumerate(selects):
        if select.value and select.name in values:
            kind = "field" if index % 3 == 2 else "dropdown"
            claim = f"the({kind}({quoted(select.name)}), equals({quoted(select.value)}))"
            yield Fact("dropdown value", claim, values[select.name] == select.value)
    errors = ([select.error for select in side if select.error] for side in (selects, others))
    yield from presence("dropdown error", "error(says({}))", *errors)
    options, other_options = ([option for select in side for option in select.listed] for side in (selects, others))
    yield from each_control("option", "option({})", options, other_options)
    yield from all_controls("option", options, other_options)


SELECTS = Scene(closed_pages, facts)
OPEN_SELECT = Scene(open_pages, facts)
