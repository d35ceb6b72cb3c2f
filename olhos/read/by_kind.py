"""Things whose kind the sentence names: "the Save button" is a button."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.claims import has, inside, largest, nth
from olhos.perceive import names_of
from olhos.perceive.belonging import sections, sections_around
from olhos.perceive.fit import is_chrome
from olhos.perceive.lists import chief_lists, list_of, weight
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, condition, select, without_place
from olhos.read.groups import addressed
from olhos.read.members import classifies, is_a_verb, items_named, value_named
from olhos.read.modifiers import NO_THINGS, NOTICES, PICTURES, Use
from olhos.read.pictures import images_of_items, pictured, titled_chart
from olhos.read.scenes import screen_called
from olhos.read.tokens import Token, tokens_of
from olhos.read.wording import Term, term_of
from olhos.truth import YES

_OFTEN_NAMELESS = ("field", "textarea", "dropdown", "slider", "progress", "table", "checkbox", "switch")
_GROUPED = ("option", "field", "checkbox", "radio", "switch")
_TONES = {"@success": "success", "@confirm": "success", "@fail": "error"}
_LISTED = ("message", "text", "notice", "option")


def of_kinds(
    attempt: Attempt, head: Token, terms: list[Term], words: Sequence[Token], places: Sequence[Referent], use: Use
) -> Referent | None:
    kinds = head.value.split()
    if kinds[0] in NO_THINGS:
        return None
    if kinds[0] in naming.VALUES and kinds[0] != "cell":  # "the price" is first of all what is captioned so
        own = term_of(head, attempt.language)
        for wanted in ([*terms, own], terms if kinds[0] == "number" or use.valued else []):
            if wanted and (use.valued or not use.denied) and (value := value_named(attempt, wanted, places)):
                return value
    if kinds[0] == "item" and terms and (items := items_named(attempt, terms, places)):
        return items
    if kinds[0] == "heading" and not terms and not use.many and not use.present and not places:
        return Referent(select("heading"), attempt.page.sure("heading"))
    is_common = not any(term.proper for term in terms)
    if kinds[0] in _GROUPED and head.plural and terms and (found := _under_a_title(attempt, kinds[0], terms, places)):
        return found
    if kinds[0] == "listing" and not (terms or use.many or use.general or places) and attempt.page.sure("listing")[1:]:
        chiefs = chief_lists(attempt.page.root)
        if [truth for _, truth in chiefs] == [YES] and chiefs[0][0].members[0].role != "row":
            return Referent(addressed(chiefs[0][0]), [chiefs[0][0]])
    if kinds[0] == "listing" and all(attempt.language.is_in("entries", term.text) for term in terms):
        chief = next((listing for listing, _ in chief_lists(attempt.page.root)), None)
        if chief and chief.members[0].role == "row" and not places and len(attempt.page.sure("table")) == 1:
            return naming.named(attempt, "table", [], [])
    if (use.many or (use.member and (terms or not use.general))) and not use.denied and is_common:
        # "Five messages" in an inbox, and "four product cards", are the items of the list that goes by that noun.
        nouns = (
            terms if kinds[0] in ("card", "row") else [*terms, term_of(head, attempt.language)] * (kinds[0] in _LISTED)
        )
        if nouns and (items := items_named(attempt, nouns, places)):
            return items
    if (
        kinds[0] == "form"
        and terms
        and not use.denied
        and not places
        and not naming.named(attempt, "form", terms, places)
    ) and (granted := screen_called(attempt, words)):
        return Referent(select("form"), attempt.page.sure("form"), granted=tuple(granted))
    if kinds[0] == "item" and terms and head.plural:
        return items_named(attempt, [*terms, term_of(head, attempt.language)], places)
    if kinds[0] == "logo" and not (terms or use.many or use.present) and attempt.page.sure("logo")[1:]:
        return Referent(select("logo", nth(1)), attempt.page.sure("logo")[:1])
    if kinds[0] == "chart" and not use.denied and (chart := titled_chart(attempt, head, words, places)):
        return chart
    if (
        kinds[0] == "dropdown"
        and [t.keys & {"@sort"} for t in terms] == [{"@sort"}]
        and (found := _sorter(attempt, places))
    ):
        return found
    if kinds[0] == "icon" and use.holder and terms and (found := _counter(attempt, terms, places)):
        return found
    for kind in kinds:
        found = naming.named(attempt, kind, terms, places)
        if found and kind == "listing" and not _is_the_list_meant(attempt, found, terms):
            continue
        if found and kind == "message" != kinds[0] and all(t.lies_in("empty_state", "cell") for t in found.things):
            continue  # neither is a banner
        # A word's lesser senses need the whole name: a card that mentions a password is no "password box".
        if found and (kind == kinds[0] or not terms or found.selector.name or kind in naming.RUNNING):
            if kind == "listing" and found.things[1:] and not use.many and not use.present:
                chosen = max(found.things, key=weight)  # a title stands over many small lists, and one is meant
                return Referent(addressed(chosen), [chosen])
            return naming.with_whole(found, places) if kind == "icon" else found
    if kinds[0] == "logo" and terms and (found := naming.named(attempt, "image", terms, places)):
        return found
    if terms and kinds[0] in ("image", "avatar", "stat") and all(map(attempt.is_topic, terms)):
        attempt.loose = True  # "product photos" are the photos of a shop
        if found := images_of_items(attempt, kinds[0], terms, places) or naming.named(attempt, kinds[0], [], places):
            return found
    if not terms:
        return None
    tones = {term: tone for term in terms for key, tone in _TONES.items() if key in term.keys}
    if tones and kinds[0] in (*NOTICES, "error", "success"):
        others = [term for term in terms if term not in tones]
        found = next(filter(None, (naming.named(attempt, kind, others, places) for kind in kinds)), None)
        if (
            kinds[0] == "dialog"
            and found
            and "success" in tones.values()
            and not any("@success" in t.keys for t in tones)
        ):
            return found.where(
                has(select("button"), condition("at_least", 2)), condition("not_", has(select("textarea")))
            )
        if found or not others:
            return (found or Referent(select(kinds[0]))).where(*(has(select(tone)) for tone in tones.values()))
    # "The product cards" and "the users table" are the cards or the table that the noun's items make up.
    is_of_items = kinds[0] in ("card", "row", "table", "listing", "option") or (kinds[0] == "button" and use.many)
    if found := images_of_items(attempt, kinds[0], terms, places):
        return found
    if is_of_items and (items := items_named(attempt, terms, places)):
        if kinds[0] in ("table", "listing"):
            return next(
                filter(
                    None,
                    (naming.named(attempt, kind, [], places) for kind in kinds if len(attempt.page.sure(kind)) == 1),
                ),
                None,
            ) or Referent(
                select("listing", has(items.selector), condition("smallest")),
                [each for item in items.things[:1] if (each := list_of(item))],
            )
        return items
    if kinds[0] in ("form", "table") and is_common and len(wholes := naming.candidates(attempt, kinds[0], places)) == 1:
        whole = Referent(select(kinds[0], *(inside(place.selector) for place in places)), wholes)
        title = naming.named(attempt, "heading" if kinds[0] == "form" else "column_header", terms, [whole])
        if title is not None:  # "the address form" has that heading in it
            return whole.where(has(without_place(title, whole).selector))
    if kinds[0] == "heading" and is_common and len(terms) == 1 and attempt.language.is_in("topics", terms[0].text):
        return Referent(select("heading", largest), attempt.page.sure("heading"))
    if kinds[0] == "logo" and not use.denied:  # in a small crop the model takes one brand for another
        return pictured(
            attempt,
            Referent(
                select("image", *(inside(p.selector) for p in places), condition("height", condition("at_least", 64)))
            ),
            [*words, head],
        )
    if kinds[0] in PICTURES and not any(term.quoted for term in terms):
        return pictured(
            attempt,
            Referent(select(kinds[0], *(inside(place.selector) for place in places))),
            [*words, head] if kinds[0] in ("logo", "chart", "icon") else words,
        )
    if kinds[0] in _OFTEN_NAMELESS and is_common and not (use.denied or use.present):
        things = [thing for thing in naming.candidates(attempt, kinds[0], places) if not is_chrome(thing)]
        is_spoken_of = all(attempt.is_topic(term) or attempt.glossary.holders(term) for term in terms)
        is_nameless = not any(names_of(thing, kinds[0]) for thing in things)
        if things and is_spoken_of and is_nameless:  # the screen speaks of it, and nothing else has a claim to be it
            attempt.loose = True
            return Referent(select(kinds[0], *(inside(place.selector) for place in places)), things)
    # A noun beside a name says what sort of thing bears it: 'the Inbox folder badge'.
    names = [term for term in terms if term.proper]
    if (
        names
        and len(terms) == len(names) + 1
        and not use.denied
        and classifies(attempt, next(t for t in terms if not t.proper), names)
        # "Delete user" is more than "Delete".
        and not (kinds[0] in ("button", "link") and not names[0].quoted and is_a_verb(attempt, names[0]))
    ):
        return next(filter(None, (naming.named(attempt, kind, names, places) for kind in kinds)), None)
    return None


def _is_the_list_meant(attempt: Attempt, found: Referent, terms: Sequence[Term]) -> bool:
    """A menu with a link to the orders is no list of orders, and the filters beside "No results" are not the list."""
    if terms and found.selector.name:
        return True
    if terms:
        around = (section for each in found.things[:20] for section in sections_around(each))
        titles = [title for section in around for title in sections(attempt.page)[section]]
        return all(any(attempt.glossary.wording(each.text).find(term) for each in titles) for term in terms)
    return bool(found.selector.conditions or chief_lists(attempt.page.root)) or not attempt.page.sure("empty_state")


def _under_a_title(attempt: Attempt, kind: str, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    """ "The address fields" and "three delivery options" are those under that heading."""
    title = naming.named(attempt, "heading", terms, places)
    section = naming.with_whole(title, places).whole if title and title.selector.name else None
    kinds = ("radio", "checkbox", kind) if kind == "option" else (kind,)
    return section and next(filter(None, (naming.named(attempt, each, [], [section]) for each in kinds)), None)


def _sorter(attempt: Attempt, places: Sequence[Referent]) -> Referent | None:
    """The one dropdown whose value is an order, as in "Price: low to high"."""
    dropdowns = naming.candidates(attempt, "dropdown", places)
    tokens = tokens_of(dropdowns[0].own_text, attempt.glossary.language, (), eager=False) if len(dropdowns) == 1 else []
    return naming.named(attempt, "dropdown", [], places) if any(token.tag == "direction" for token in tokens) else None


def _counter(attempt: Attempt, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    """ "The cart icon" is the control that has the cart's number on it, with or without a drawing."""
    counters = [each for each in naming.candidates(attempt, "control", places) if each.values and each.texts <= 3]
    found = naming.matches(attempt, "control", terms, counters)
    return naming.referent("control", found, places) if len(found) == 1 else None
