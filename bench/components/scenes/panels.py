"""Tabs, accordions, progress, pagination, buttons and an inline alert."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from .messages import Alert, Button, message_facts, outcomes
from .page import Fact, Page, Scene, all_controls, each_control, either_way, presence

TABS = {
    "Summary": "Four people work on this project.",
    "Activity": "The last edit was made on Tuesday.",
    "Files": "Drawings are kept for ninety days.",
    "Team": "Guests can comment on any page.",
    "Costs": "Invoices go out each month.",
}
FOLDS = {
    "Shipping times": "Parcels leave within two working days.",
    "Returns": "Send it back within thirty days.",
    "Warranty": "Parts are covered for two years.",
    "Gift cards": "They can be spent in any shop.",
    "Opening hours": "We answer from nine to five.",
}
ACTIONS = ("Publish", "Archive", "Duplicate", "Share")


@dataclass(frozen=True)
class Tab:
    name: str
    text: str
    selected: bool
    disabled: bool

    @property
    def states(self) -> list[str]:
        return ["selected" if self.selected else "not_(selected)", "disabled" if self.disabled else "enabled"]


@dataclass(frozen=True)
class Tabs:
    items: tuple[Tab, ...]


@dataclass(frozen=True)
class Fold:
    name: str
    text: str
    open: bool

    @property
    def states(self) -> list[str]:
        return ["expanded" if self.open else "collapsed"]


@dataclass(frozen=True)
class Accordion:
    items: tuple[Fold, ...]


@dataclass(frozen=True)
class Progress:
    percent: int


@dataclass(frozen=True)
class Pagination:
    pages: int  # at most 7, which every library shows without a gap
    current: int


def pages(random: Random, seed: int) -> tuple[Page, Page]:
    tabs, folds, actions = random.sample(list(TABS), 4), random.sample(list(FOLDS), 4), random.sample(ACTIONS, 2)
    *selected, disabled = random.sample(tabs[:3], 3)
    opened = either_way(random, folds[1:2], [folds[0], folds[random.choice((2, 3))]])
    percents, current = random.sample(range(5, 100, 5), 2), random.sample(range(1, 6), 2)
    lengths, alerts = either_way(random, 6, 7), outcomes(random, Alert)

    def page(side: int) -> Page:
        strip = (Tab(name, TABS[name], name == selected[side], side == 0 and name == disabled) for name in tabs)
        project = [
            Tabs(tuple(strip)[: 4 - side]),
            Progress(percents[side]),
            alerts[side],
            *(Button(name, disabled=index == side) for index, name in enumerate(actions)),
        ]
        accordion = Accordion(tuple(Fold(name, FOLDS[name], name in opened[side]) for name in folds))
        return Page("Workshop", {"Project": project, "Help": [accordion, Pagination(lengths[side], current[side])]})

    return page(0), page(1)


def facts(seen: Page, shown: Page) -> Iterator[Fact]:
    sides = seen, shown
    tabs = [page.parts(Tabs)[0].items for page in sides]
    yield from each_control("tab", "tab({})", *tabs)
    yield from all_controls("tab", tabs[0], tabs[1])
    yield from presence("tab panel", "text({})", *([tab.text for tab in side if tab.selected] for side in tabs))

    folds = [page.parts(Accordion)[0].items for page in sides]
    yield from each_control("accordion", "button({})", *folds)
    yield from presence("accordion panel", "text({})", *([fold.text for fold in side if fold.open] for side in folds))

    percent, other = (page.parts(Progress)[0].percent for page in sides)
    yield Fact("progress value", f"the(progress(), equals({percent}))", other == percent)
    yield Fact("progress bound", f"the(progress(), more_than({percent - 3}))", other > percent - 3)
    yield Fact("progress bound", f"the(progress(), less_than({percent + 3}))", other < percent + 3)

    pager, other_pager = (page.parts(Pagination)[0] for page in sides)
    number = "control({}, inside(pagination()))"
    numbers = ([str(index + 1) for index in range(side.pages)] for side in (pager, other_pager))
    yield from presence("pagination page", number, *numbers)
    claim = f'the(control("{pager.current}", inside(pagination())), selected)'
    yield Fact("pagination current", claim, other_pager.current == pager.current)

    yield from each_control("button", "button({})", seen.parts(Button), shown.parts(Button))
    yield from message_facts("alert", "message", seen.parts(Alert), shown.parts(Alert))


PANELS = Scene(pages, facts)
