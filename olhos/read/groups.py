"""The list whose items a noun names: "five folders", "three products"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from olhos.claims import Selector, inside, nth, says, smallest
from olhos.perceive import Thing, names_of
from olhos.perceive.belonging import header_of, title_of
from olhos.perceive.fit import is_chrome
from olhos.perceive.lists import chief_lists, is_a_choice, lists, markup_words, weight
from olhos.perceive.things import inside as among
from olhos.read.attempt import Attempt, Referent, select
from olhos.read.lexicon import concepts, language
from olhos.read.wording import Term, Wording

_MOST = 0.6
_SAMPLE = 12
_SITE_NAME = re.compile(r" [-|·–—] .*")  # at the end of a document's title


def items_called(attempt: Attempt, term: Term, places: Sequence[Referent], *, surely: bool = False) -> Referent | None:
    """With `surely`, it is not enough that the screen is about the noun."""
    page = attempt.page
    areas = list(places[-1].things[:20]) if places else [page.root]
    chiefs = [listing for area in areas for listing, _ in chief_lists(area)[:1]]
    found = [
        each
        for area in areas
        for each in ([area] if area.role == "list" and area.members else among(lists(page), area))
    ]
    levels = {listing: _level(attempt, listing, term, listing in chiefs) for listing in found[:200]}
    if (best := max(levels.values(), default=0)) <= surely:
        return None
    chosen = [listing for listing, level in levels.items() if level == best]
    # Where groups and their entries are named alike, the entries are meant.
    chosen = [
        one
        for one in chosen
        if best != 3
        or not any(
            o is not one
            and one.holds(o)
            and o.members[0].texts > 1
            and markup_words(o.members[0]) & markup_words(one.members[0]) == set()
            for o in chosen
        )
    ] or chosen
    listing = max(chosen, key=weight)
    attempt.loose |= best < 2 or (listing not in chiefs and best < 4)
    scope = [inside(place.selector) for place in places]
    if listing.members[0].role == "row" and (places or len(page.sure("table")) == 1):
        return Referent(select("row", *scope), listing.members)
    if listing in chiefs:
        return Referent(select("item", *scope), [item for each in chiefs for item in each.members])
    twins = [
        each
        for each in chosen
        if each.members[0].depth == listing.members[0].depth and each.members[0].is_like(listing.members[0])
    ]
    if len(twins) > 1 and best < 4 and all(each.members[0].is_a("card") for each in twins):
        return Referent(select("card", *scope), [item for each in twins for item in each.members])
    if len(twins) > 1 and best < 4:
        return None
    return Referent(select("item", inside(addressed(listing)), *scope), listing.members)


def addressed(listing: Thing) -> Selector:
    """A list by its title, or else by a text of its first item."""
    title = names_of(listing, "listing")[:1]
    namesakes = [each for each in lists(listing.page) if names_of(each, "listing")[:1] == title]
    if title and len(namesakes) == 1:
        return select("listing", *title)
    first = listing.members[0]
    words = [says(first.written[0].own_text[:80])] if first.written else []
    rivals = [each for each in namesakes if each.holds(first) and each is not listing]
    return select("listing", *title, *words, *([smallest] if rivals or not words else [nth(1)]))


def _level(attempt: Attempt, listing: Thing, term: Term, is_chief: bool) -> int:
    """How surely a noun names a list's items, from 0 for not at all to 4."""

    def tells(thing: Thing | None) -> bool:
        wording = attempt.glossary.wording(thing.text) if thing and thing.texts <= 3 else None
        return wording is not None and len(wording.atoms) <= 6 and wording.find(term) is not None

    def is_marked(thing: Thing) -> bool:
        return Wording(" ".join(sorted(markup_words(thing))), language("en")).find(term) is not None

    items, first = listing.members[:_SAMPLE], listing.members[0]
    if first.lies_in("breadcrumb", "pagination") or term.exact[1:] or term.quoted:
        return 0
    cell = first.within("cell")
    title = (header_of(cell) if cell else None) or title_of(listing)
    if title and tells(title) and (cell or title.font_size < attempt.page.root.font_size or is_chief):
        under = (each for each in lists(attempt.page)[:200] if title_of(each) is title)
        if cell or listing is max(under, key=lambda each: (not is_a_choice(each), weight(each)), default=listing):
            return 4
    if is_chrome(first) or (not is_chief and attempt.language.is_in("entries", term.text)):
        return 0
    line = next(iter(first.parent.siblings(1, 0)), None) if first.parent and first.place == 0 else None
    if (
        line
        and line.is_prose
        and is_chief
        and (found := attempt.glossary.wording(line.text).find(term))
        and not found.start
    ):
        return 3  # the line over it opens with the noun
    if sum(map(is_marked, items)) >= _MOST * len(items):
        return 3
    if any(
        is_marked(part) and part.texts <= 1.3 * listing.texts + 8 for part in listing.ancestors(3)
    ) and not is_a_choice(listing):
        return 2
    if any(tells(header_of(each)) for each in first.children[:3] if each.role == "cell"):
        return 2
    if (
        sum(any(tells(part) and not part.within("button") for part in item.written[:12]) for item in items)
        == len(items)
        > 1
    ):
        return 2
    if not is_chief or (first.role == "button" and attempt.language.is_in("entries", term.text)):
        return 0
    forms = [kind for kind, keys in concepts().shown_by.items() if keys & term.keys]
    shown = sum(any(among(attempt.page.sure(kind), item) for kind in forms) for item in items)
    outside = (each for each in attempt.glossary.holders(term) if not listing.holds(each) and len(each.words) <= 8)
    # An entry of another list says nothing of this one.
    is_topic = any(each.has("selected") if is_chrome(each) else not each.lies_in("item", "row") for each in outside)
    is_topic |= attempt.glossary.wording(_SITE_NAME.sub("", attempt.page.screen.title)).find(term) is not None
    return int(shown >= _MOST * len(items) or is_topic or attempt.language.is_in("entries", term.text))
