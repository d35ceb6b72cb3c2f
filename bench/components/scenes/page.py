"""A page as data, and the claims that any list of controls gives rise to."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T")
# The states that stand out on a screen, and that a person therefore counts or expects nowhere.
MARKED = ("checked", "disabled", "empty", "invalid", "readonly", "required", "selected")


@dataclass(frozen=True)
class Page:
    """Titled sections side by side. A library draws each part with its component of the same name."""

    title: str
    sections: dict[str, Sequence[object]]

    def parts(self, kind: type[T], section: str | None = None) -> list[T]:
        wanted = self.sections.values() if section is None else [self.sections[section]]
        return [part for parts in wanted for part in parts if isinstance(part, kind)]


class Fact(NamedTuple):
    """A claim written from looking at one page (`seen`), and whether it holds on the page that is `shown`."""

    sort: str
    claim: str
    holds: bool


class Scene(NamedTuple):
    pages: Callable[[Random, int], tuple[Page, Page]]
    facts: Callable[[Page, Page], Iterable[Fact]]


class Control(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def states(self) -> Sequence[str]:
        """The conditions that hold of it. One that is left out does not hold."""


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def either_way(random: Random, one: T, other: T) -> tuple[T, T]:
    return (one, other) if random.random() < 0.5 else (other, one)


def dealt(title: str, sections: Sequence[str], pairs: Sequence[tuple[object, object]]) -> tuple[Page, Page]:
    """Deal pairs of parts into the sections of two pages. `None` is a part that one page lacks."""

    def page(side: int) -> Page:
        columns = {name: pairs[index :: len(sections)] for index, name in enumerate(sections)}
        return Page(title, {name: [pair[side] for pair in column if pair[side]] for name, column in columns.items()})

    return page(0), page(1)


def presence(sort: str, selector: str, seen: Iterable[str], shown: Iterable[str]) -> Iterator[Fact]:
    """What is there and what is not. `selector` has `{}` for the name."""
    here, there = list(seen), list(shown)
    for name in dict.fromkeys(here + there):
        if name in here:
            yield Fact(f"{sort} exists", f"exists({selector.format(quoted(name))})", name in there)
        else:
            yield Fact(f"{sort} absent", f"absent({selector.format(quoted(name))})", name not in there)


def each_control(sort: str, selector: str, seen: Sequence[Control], shown: Sequence[Control]) -> Iterator[Fact]:
    yield from presence(sort, selector, (one.name for one in seen), (one.name for one in shown))
    states = {one.name: one.states for one in shown}
    for one in seen:
        for state in one.states if one.name in states else ():
            claim = f"the({selector.format(quoted(one.name))}, {state})"
            yield Fact(f"{sort} {state}", claim, state in states[one.name])


def all_controls(kind: str, seen: Sequence[Control], shown: Sequence[Control], section: str = "") -> Iterator[Fact]:
    """Counts, absences and `every`, over the screen or one section of it."""

    def selector(*conditions: str) -> str:
        place = [f"inside(section({quoted(section)}))"] if section else []
        return f"{kind}({', '.join([*conditions, *place])})"

    def having(controls: Sequence[Control], state: str) -> int:
        return sum(state in one.states for one in controls)

    if not seen or not shown:
        return
    yield Fact(f"{kind} count", f"count({selector()}, {len(seen)})", len(shown) == len(seen))
    for state in MARKED:
        number = having(seen, state)
        same = having(shown, state) == number
        if number:
            yield Fact(f"{kind} count {state}", f"count({selector(state)}, {number})", same)
        else:
            yield Fact(f"{kind} absent {state}", f"absent({selector(state)})", same)
    for state in seen[0].states:
        if having(seen, state) == len(seen):
            yield Fact(f"{kind} every {state}", f"every({selector()}, {state})", having(shown, state) == len(shown))
