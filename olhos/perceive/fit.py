"""How a kind is declared."""

from __future__ import annotations

from collections.abc import Callable

from olhos.perceive.page import Page
from olhos.perceive.things import FINDERS, JUDGES, Fit, Thing, kept

Judge = Callable[[Thing], Fit]
Finder = Callable[[Page], dict[Thing, Fit]]


def kind(name: str, *, outermost: bool = False) -> Callable[[Judge], Judge]:
    """A kind that is told thing by thing. With `outermost`, the parts of one such thing are not others."""

    def declare(judge: Judge) -> Judge:
        def find(page: Page) -> dict[Thing, Fit]:
            found: dict[Thing, Fit] = {}
            end = -1
            for thing in page.things:
                if thing.order > end and (fit := judge(thing)):
                    found[thing] = fit
                    end = thing.end if outermost and fit == Fit.SURE else end
            return found

        FINDERS[name] = find
        JUDGES[name] = judge, (lambda thing: judge(thing) == Fit.SURE) if outermost else None
        return judge

    return declare


def found(name: str) -> Callable[[Finder], Finder]:
    """A kind that is told from the page as a whole."""

    def declare(find: Finder) -> Finder:
        FINDERS[name] = find
        return find

    return declare


def graded(sure: object, if_named: object = False, doubt: object = False, lookalike: object = False) -> Fit:
    if sure:
        return Fit.SURE
    if if_named:
        return Fit.LIKELY if doubt else Fit.IF_NAMED
    return Fit.DOUBT if doubt else Fit.LOOKALIKE if lookalike else Fit.NO


def is_wide(thing: Thing, share: float = 0.6) -> bool:
    return thing.box.width >= share * thing.page.box.width


def floats(thing: Thing) -> bool:
    small = 0.4 * thing.page.box.area
    return any(part.style.position == "fixed" and part.box.area < small for part in thing.lineage(3))


def is_chrome(thing: Thing) -> bool:
    """Whether it is part of the frame that every page of a site has."""
    return thing.lies_in("navigation", "footer", "breadcrumb") or any(
        bar.holds(thing) for bar in _side_menus(thing.page)
    )


@kept
def _side_menus(page: Page) -> list[Thing]:
    """The sidebars that lead elsewhere, as an order's summary does not."""
    return [
        bar
        for bar in page.sure("sidebar")
        if bar.box.x < 8 or sum(part.role == "link" for part in bar.subtree(200)) > max(2, bar.texts / 3)
    ]
