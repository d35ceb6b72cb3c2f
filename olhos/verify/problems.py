"""A page's script errors and failed requests as things, so that claims pick and count them like any others."""

from olhos.claims import Selector
from olhos.perceive import Page, Thing
from olhos.screen import Region, Screen, relabelled

_METHODS = frozenset("GET POST PUT PATCH DELETE HEAD OPTIONS".split())


def page_of_problems(screen: Screen) -> Page:
    regions = tuple(Region(at, None, kind, screen.box, text) for at, (kind, text) in enumerate(screen.problems))
    return Page(relabelled(screen, regions=regions, hidden=(), blind_spots=(), problems=(), beyond=None))


def may_have_lost(problem: Thing, selector: Selector) -> bool:
    """Whether the selector's words may be in a part that was not kept: an object, a method or the page's origin."""
    sought = " ".join(text for term in selector.walk() for text in term.arguments if isinstance(text, str))
    if problem.text.endswith("…"):
        return bool(sought)
    lacks_its_method = problem.text.partition(" ")[0] not in _METHODS and _METHODS & set(sought.upper().split())
    return problem.role == "failed_request" and bool("://" in sought or lacks_its_method)
