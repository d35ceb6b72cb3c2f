"""A layout that lasts a pixel or two, where one media query ends and the next has not begun, or both apply."""

from collections import defaultdict
from collections.abc import Iterator

from olhos.audit import Finding
from olhos.audit.letters import is_wording
from olhos.audit.subjects import subject_of
from olhos.elements import selector_of
from olhos.perceive import Page, Thing, called
from olhos.perceive.layout import is_control, on_screen, shown
from olhos.screen import Screen

LONGEST = 5  # px; no one designs a layout for so few widths
_ASTRAY = 40  # px from where it is on both sides

_Contents = dict[str, list[Thing]]


def find(narrower: Screen, screen: Screen, wider: Screen) -> Finding | None:
    """The plainest sign that `screen` is no step on the way from the one to the other."""
    page = Page(screen)
    before, here, after = _contents(Page(narrower)), _contents(page), _contents(Page(wider))
    signs = [sign(before, here, after) for sign in (_lost_or_doubled, _alternatives, _astray)]
    if wider.viewport[0] - screen.viewport[0] > LONGEST:
        signs = [_no_menu(before, here, after)]
    for sign in signs:
        for thing, description, measure, is_lost in sign:
            selector = selector_of(thing.page.screen, thing.region)
            box = on_screen(page, thing.box)
            return Finding(
                "small-range", description, measure, box, subject_of(thing), blocks=is_lost, selector=selector
            )
    return None


def _contents(page: Page) -> _Contents:
    contents: _Contents = defaultdict(list)
    for thing in shown(page):
        if is_control(thing) or thing.role == "image" or is_wording(thing.region.text):
            contents[subject_of(thing)].append(thing)
    return contents


def _lost_or_doubled(before: _Contents, here: _Contents, after: _Contents) -> Iterator[tuple[Thing, str, float, bool]]:
    for subject in dict.fromkeys([*before, *here]):
        counts = len(before.get(subject, ())), len(after.get(subject, ()))
        if subject not in here and min(counts):
            thing = before[subject][0]
            yield thing, f"{called(thing)} is missing, though it shows on either side", thing.box.width, True
        elif len(things := here.get(subject, [])) > max(counts):
            thing, how = things[-1], "is there twice" if max(counts) else "shows here and on neither side"
            yield thing, f"{called(thing)} {how}", thing.box.width, False


def _alternatives(before: _Contents, here: _Contents, after: _Contents) -> Iterator[tuple[Thing, str, float, bool]]:
    """A menu's button on the one side, and on the other its links in the same row: here, all of them or none."""
    narrow_only, wide_only = (
        [things[0] for subject, things in one.items() if subject not in other and is_control(things[0])]
        for one, other in ((before, after), (after, before))
    )
    for thing in narrow_only:
        row = [other for other in wide_only if other.box.y < thing.box.bottom and thing.box.y < other.box.bottom]
        showing = {subject_of(each) in here for each in (thing, *row)}
        if row and showing == {False}:
            yield row[0], f"neither {called(thing)} nor {called(row[0])} shows", thing.box.width, True
        elif row and showing == {True}:
            shown_here = here[subject_of(thing)][0]
            yield shown_here, f"both {called(thing)} and {called(row[0])} show", thing.box.width, False


def _no_menu(before: _Contents, here: _Contents, after: _Contents) -> Iterator[tuple[Thing, str, float, bool]]:
    """The one fault that is no design at any length: a button has gone, and the links in its row have not come."""
    gone = (things[0] for subject, things in before.items() if subject not in here and is_control(things[0]))
    if any(thing.role != "link" or thing.has("collapsed") for thing in gone):
        for thing, description, measure, is_lost in _alternatives(before, here, after):
            if is_lost and thing.role == "link":
                yield thing, description, measure, is_lost


def _astray(before: _Contents, here: _Contents, after: _Contents) -> Iterator[tuple[Thing, str, float, bool]]:
    for subject, (thing, *more) in here.items():
        sides = [*before.get(subject, ()), *after.get(subject, ())]
        if not more and len(sides) == 2 and subject in before and subject in after and not thing.region.joined:
            lefts = [side.box.x for side in sides]
            if (away := max(min(lefts) - thing.box.x, thing.box.x - max(lefts))) >= _ASTRAY:
                yield thing, f"{called(thing)} is {away:.0f} px from where it is on either side", round(away, 1), False
