"""Plain facts about the things on a page, as claims. They are candidates: whoever offers one measures it first."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from olhos.claims import Claim, Condition, Selector, equals, exists, inside, the
from olhos.perceive import Page, Thing, names_of

LONGEST_NAME = 80  # characters
_MOST_OF_A_KIND, _USUAL_PAGE = 30, 600  # things
# The most telling first: a thing of several kinds is spoken of by the first.
KINDS = tuple(
    "dialog error warning success toast notice empty_state switch checkbox radio dropdown field slider progress tab "
    "button link badge column_header heading cell value stat card endpoint step row item pane section table form "
    "chart bar logo avatar image icon text".split()
)
_STATES = dict.fromkeys(("switch", "checkbox"), ("checked", "unchecked")) | {
    "radio": ("checked",),
    "field": ("invalid", "disabled", "empty"),
    "button": ("disabled", "selected", "expanded", "enabled"),
    "endpoint": ("expanded",),
    "item": ("done", "selected"),
    **dict.fromkeys(("tab", "link", "step"), ("selected",)),
}
VALUED = tuple("dropdown field textarea slider progress value cell stat price number percentage date".split())


class PageTester(Protocol):
    """The measuring of one page."""

    page: Page

    def pick(self, selector: Selector) -> list[Thing]: ...
    def fits(self, thing: Thing, condition: Condition) -> bool: ...
    def holds(self, claim: Claim) -> bool: ...


class Fact(NamedTuple):
    claim: Claim
    kind: str
    thing: Thing
    state: str = ""  # the head of what is claimed of it; empty if it only exists


def is_a_name(text: str) -> bool:
    return 0 < len(text.strip().strip(".")) <= LONGEST_NAME and "…" not in text and text.isprintable()


def affordable(tries: int, page: Page) -> int:
    """Each name that is tried costs a pass over the page, so a long page gets fewer tries."""
    return max(tries // 4, min(tries, tries * _USUAL_PAGE // len(page.things)))


def facts_on(tester: PageTester) -> Iterator[Fact]:
    """One for each of the first things of each kind."""
    told: set[Thing] = set()
    for kind in KINDS:
        for thing in tester.page.sure(kind)[: affordable(_MOST_OF_A_KIND, tester.page)]:
            is_prose = kind == "value" and sum(not word.value for word in thing.words) > 1
            if thing not in told and not is_prose and (fact := fact_about(thing, kind, tester)):
                told.update(thing.subtree() if thing.texts <= 2 else [thing])
                yield fact


def fact_about(thing: Thing, kind: str, tester: PageTester) -> Fact | None:
    """Its state or its value, or else that it is there."""
    if (selector := _pointing(thing, kind, tester)) is None:
        return None
    for condition in _conditions(thing, kind):
        if tester.fits(thing, condition):
            return Fact(the(selector, condition), kind, thing, condition.head)
    return Fact(exists(selector), kind, thing)


def _conditions(thing: Thing, kind: str) -> Iterator[Condition]:
    value = thing.value or (thing.text.partition(": ")[2] if kind == "value" else "") or thing.text
    if kind in VALUED and kind != "stat" and is_a_name(value) and not thing.has("secret"):
        yield equals(value)
    yield from map(Condition, _STATES.get(kind, ()))


def _pointing(thing: Thing, kind: str, tester: PageTester) -> Selector | None:
    """By its name and, where others have that name too, by the record that it is in."""
    selector = _named(thing, kind)
    if tester.pick(selector) == [thing]:
        return selector
    for record in thing.ancestors(8):
        for holder in (each for each in ("row", "card", "item", "dialog") if record.is_a(each)):
            placed = selector.where(inside(place := _named(record, holder)))
            if place.name not in (None, thing.text) and tester.pick(placed) == [thing]:
                return placed
    return None


def _named(thing: Thing, kind: str) -> Selector:
    return Selector(kind, tuple(name for name in names_of(thing, kind)[:1] if is_a_name(name)))
