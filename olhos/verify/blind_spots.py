"""The one rule for what went unseen: it blocks an absence, a count and an "every" over the place where it lies."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.claims import Condition, Selector
from olhos.perceive import Page, Thing
from olhos.perceive.fit import is_chrome
from olhos.screen import PROBLEM_KINDS, BlindSpot
from olhos.verify.naming import is_named, keeps_to_the_window
from olhos.verify.pixel_limits import pixel_doubt, unreadable

_LISTED = ("row", "item", "card", "table", "listing")
_SCROLLED = ("scroller", "window")


def blind_spot(page: Page, selector: Selector, places: Sequence[Thing]) -> tuple[str, str]:
    """Why more such things may be there unseen, and what lies beyond a limit that the user chose."""
    if selector.head in PROBLEM_KINDS:
        unheard = f"this capture may lack a {selector.head.replace('_', ' ')}: open the page by its URL, or in Chromium"
        return awaited(page) or unheard * (selector.head not in page.screen.heard), ""
    if why := awaited(page) or pixel_doubt(page, selector, places):
        return why, ""
    spots = [spot for spot in _open_spots(page, selector) if _hides(page, spot, selector, places)]
    unseen, beyond = ([spot.note for spot in spots if spot.chosen == chosen] for chosen in (False, True))
    return next(iter(unseen), ""), next(iter(beyond), "")


def awaited(page: Page) -> str:
    """The request whose answer the page has yet to show."""
    return next((spot.note for spot in page.screen.blind_spots if spot.kind == "request" and not spot.chosen), "")


def withheld(thing: Thing) -> str:
    """Why a stored capture lacks some of its words."""
    spot = next((spot for spot in thing.page.screen.blind_spots if spot.kind == "secret"), None)
    return spot.note if spot and any(part.has("withheld") for part in thing.subtree()) else ""


def _open_spots(page: Page, selector: Selector) -> list[BlindSpot]:
    """Less those that the claim rules out, and those that a second measurement will look into."""
    spots = [spot for spot in page.screen.blind_spots if not (spot.laid_out and page.screen.beyond)]
    return [spot for spot in spots if spot.kind not in _SCROLLED] if keeps_to_the_window(selector) else spots


def unseen_text(thing: Thing, sought: str) -> tuple[str, str]:
    """The same for the words in one thing."""
    if why := unreadable(thing.page, sought, [thing]):
        return why, ""
    spots = thing.page.screen.blind_spots
    if unread := next((spot for spot in spots if spot.kind == "ink" and spot.box.share_in(thing.box) > 0.3), None):
        return unread.note, ""
    if not spots:
        return "", ""
    return blind_spot(thing.page, Selector("text", ()), [thing])


def unseen_rivals(page: Page, selector: Selector, ranking: Condition, things: Sequence[Thing]) -> str:
    """Why the first, last or highest of these things may be another, which is scrolled out of sight."""
    place = ranking.arguments[0] if ranking.head == "nth" else 0
    assert isinstance(place, int)
    harmless = {"below", "right"} if place > 0 else {"above", "left"} if place < 0 else set()
    for spot in _open_spots(page, selector):
        holder = page.root if spot.region is None else page.thing(spot.region)
        if spot.kind in _SCROLLED and not spot.chosen and holder:
            sides = set(spot.sides or ("above", "below")) - harmless
            for thing in filter(holder.holds, things):
                if sides - {"left", "right"} or (sides and not thing.within("table")):
                    return spot.note
    return awaited(page) if place <= 0 else ""


def _hides(page: Page, spot: BlindSpot, selector: Selector, places: Sequence[Thing]) -> bool:
    if spot.kind in ("chart", "ink") or (spot.kind in ("canvas", "secret") and selector.head not in ("text", "thing")):
        return False
    holder = page.root if spot.region is None else page.thing(spot.region)
    if holder and selector.head in _LISTED and not is_named(selector):
        is_a_table = holder.within("table") or any(child.role == "table" for child in holder.children)
        if is_a_table and spot.sides and set(spot.sides) <= {"left", "right"}:
            return False  # a table that scrolls sideways shows all its rows
        if is_chrome(holder) and not is_chrome(places[0]):
            return False  # those of the site's frame are not counted anyway
    if spot.kind in _SCROLLED and holder:
        # A place that shows whole inside a scroller is seen; one that reaches the scroller's edge may go on.
        return any(p.holds(holder) or (holder.holds(p) and _reaches_an_edge(p, spot)) for p in places)
    return any(
        place.box.intersection(spot.box) or (holder and place.holds(holder) and place is page.root) for place in places
    )


def _reaches_an_edge(place: Thing, spot: BlindSpot) -> bool:
    if place.members:  # the next item may lie just beyond, and its holder tells
        return place.parent is None or place.parent.is_cut or place.parent.box.bottom >= spot.box.bottom - 2
    return place.is_cut
