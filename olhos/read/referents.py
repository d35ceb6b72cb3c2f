"""What the words of a noun phrase refer to, in the places that it names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from olhos.claims import inside, largest, nth, says, titled
from olhos.perceive import Thing
from olhos.perceive.fit import is_chrome
from olhos.perceive.lists import chief_lists, is_a_choice
from olhos.read import naming
from olhos.read.absence import require_room, wanted_absent
from olhos.read.attempt import Attempt, Referent, condition, select
from olhos.read.by_kind import of_kinds
from olhos.read.by_name import unkinded
from olhos.read.groups import addressed
from olhos.read.lexicon import concepts
from olhos.read.modifiers import NO_THINGS, Use, adjectives_of, head_of, may_be_a_status, state_condition
from olhos.read.saying import is_on_the_page
from olhos.read.scenes import screen_called
from olhos.read.tokens import Token, UnreadError
from olhos.read.wording import Term, typed

_MARKED = ("field", "textarea", "dropdown", "badge", "image", "icon", "progress", "slider", "switch", "checkbox")


def refer(attempt: Attempt, words: Sequence[Token], places: Sequence[Referent], use: Use) -> Referent:
    head = head_of(attempt, words)
    # Every value on a screen is the current one.
    rest = [
        w for w in words if w is not head and not (use.valued == "figure" and w.text.lower() in ("current", "atual"))
    ]
    if head and head.value == "screen" and use.valued == "figure" and len(rest) < len(words) - 1:
        return Referent(select("control", inside(select("pagination")), condition("selected")))
    if head and head.value == "screen":
        return _screen(attempt, rest)
    if _is_a_count(attempt, words) and not is_on_the_page(attempt, words):
        raise UnreadError("nothing says which things are meant to be counted", [typed(words)])
    if use.denied:
        require_room(places)
    if not head and _is_mentioned_beside_a_list(attempt, attempt.terms(words), places):
        raise UnreadError("a text beside the list only mentions it: quote that text, or name the list", [typed(words)])
    is_bare = not (head or use.denied or use.many or use.valued or places or attempt.pointing)
    is_common = not any(
        (word.capital and not word.text.isupper()) or word.tag in ("quote", "value", "ordinal")
        for word in words[1:] or [w for w in words if w.tag != "name"]
    )
    if not use.present and (reply := _reply(attempt, head, rest, places)):
        return reply
    if use.typed_in and not head and (field := naming.named(attempt, "field", attempt.terms(words), places)):
        return field
    if not (head or places or use.many) and (use.holder or use.shows) and (found := _whole_screen(attempt, words)):
        return found
    if is_bare and use.holder and is_common and not _names_a_whole(attempt, words):
        if granted := screen_called(attempt, words, whole=False):
            return Referent(select("screen"), [attempt.page.root], granted=tuple(granted))
        attempt.loose = True
    if is_bare and use.present and use.general and (granted := screen_called(attempt, words, whole=False)):
        return Referent(select("screen"), [attempt.page.root], granted=tuple(granted))
    # "Open tickets" and "Green" may be the page's own words, or a state and a colour.
    is_wording = any(
        word.tag in ("state", "colour", "zone", "rank", "kind") and _is_shown(attempt, word) for word in rest
    )
    if (
        is_wording
        and (not use.denied or use.many)
        and (
            found := _found(
                attempt,
                head,
                [
                    replace(w, tag="word") if w.tag != "ordinal" and not w.is_literal and _is_shown(attempt, w) else w
                    for w in rest
                ],
                places,
                use,
            )
        )
    ):
        return found
    if found := _found(attempt, head, rest, places, use):
        if use.denied and found.kind == "row" and any(map(may_be_a_status, rest)):
            raise UnreadError("it may be a state of the row or a word in it: quote the word", [typed(rest)])
        return found

    if (
        (is_bare or (head and head.value.split()[0] in ("table", "listing") and not use.denied and not places))
        and is_common
        and (granted := screen_called(attempt, rest, whole=False))
    ):
        return Referent(select("screen"), [attempt.page.root], granted=tuple(granted))
    if use.chosen and not head and (tick := _option_called(attempt, words, places)):
        return tick
    is_plain = all(word.tag == "word" for word in rest) and not (use.denied or use.many)
    kind = head.value.split()[0] if head else "text"
    if (
        is_plain
        and (kind in _MARKED or not (head or use.present))
        and (found := naming.marked(attempt, kind, attempt.terms(rest), places))
    ):
        return found
    if use.valued == "figure" and not places and (figure := _chief_figure(attempt, head, rest, use)):
        return figure
    conditions, places, rest = adjectives_of(attempt, rest, places, head)
    terms, kind = attempt.terms(rest), head.value.split()[0] if head else "thing"
    if kind in NO_THINGS or not (head or terms):
        raise UnreadError("it names no thing on the screen", [word.text for word in words])
    if use.denied and terms:
        return wanted_absent(attempt, kind, terms, places, use).where(*conditions)
    attempt.unknown += [term.text for term in terms] if terms else []
    attempt.strain += not terms and not use.denied
    if not terms:
        return Referent(select(kind, *(inside(place.selector) for place in places), *conditions))
    found = naming.literally("value" if use.valued and not head else kind, terms, places).where(*conditions)
    is_a_key = len(terms) == 1 and terms[0].text.isdecimal() and not places
    if not head and use.present and all(attempt.glossary.holders(t) and (is_a_key or not t.proper) for t in terms):
        # The words are there, and were passed over as a mere mention.
        raise UnreadError("the screen only mentions it: quote the text, or name the kind of thing", [typed(words)])
    return found


def _is_a_count(attempt: Attempt, words: Sequence[Token]) -> bool:
    """In "18 cards" the number is no card's name."""
    is_a_number = any(word.tag == "value" and word.text.isdecimal() for word in words[:1])
    return is_a_number and any(word.plural or attempt.language.is_plural(word.text) for word in words[1:])


def _is_mentioned_beside_a_list(attempt: Attempt, terms: Sequence[Term], places: Sequence[Referent]) -> bool:
    """As a teapot is in a basket that ends with "You may also like: Teapot"."""
    if len(terms) != 1 or not terms[0].proper:
        return False
    areas = [area for place in places[-1:] for area in place.things[:3]]
    listed = [each for area in areas for each, _ in chief_lists(area) if 3 * each.texts > area.texts]
    if not listed or any(map(is_a_choice, listed)):
        return False

    def is_in_passing(thing: Thing) -> bool:
        wording = attempt.glossary.wording(thing.block.text)
        span = wording.find(terms[0])
        if not span or wording.atoms[span.start].value:
            return False
        return span.start > 0 and len(wording.others([span])) > 2

    holders = [each for each in attempt.glossary.holders(terms[0]) if any(area.holds(each) for area in areas)]
    return bool(holders) and all(is_in_passing(t) and not any(each.holds(t) for each in listed) for t in holders)


def _whole_screen(attempt: Attempt, words: Sequence[Token]) -> Referent | None:
    """ "The calculator", where only the document is called so."""
    terms, root = attempt.terms(words), attempt.page.root
    if len(terms) != 1 or terms[0].proper:
        return None
    title = attempt.glossary.wording(attempt.page.screen.title)
    if (span := title.find(terms[0])) and not attempt.glossary.holders(terms[0]):
        return Referent(select("screen"), [root], granted=(titled(says(title.spelled(span))),))
    return None


def _reply(attempt: Attempt, head: Token | None, words: Sequence[Token], places: Sequence[Referent]) -> Referent | None:
    """In a conversation, the other side's messages are those on the left, and the user's are the rest."""
    terms = attempt.terms([word for word in words if word.tag != "ordinal"])
    is_mine = head is not None and len(terms) == 1 and bool(terms[0].keys & {"@user", "@customer"})
    is_a_speaker = is_mine or (bool(terms) and all(t.keys & {"@assistant", "@reply", "@response"} for t in terms))
    thread = next((listing for listing, _ in chief_lists(attempt.page.root)), None) if is_a_speaker else None
    if not thread or (head and head.value != "message") or any(place.kind not in ("item", "card") for place in places):
        return None
    left = min(thread.members, key=lambda message: message.box.x)
    theirs = [message for message in thread.members if message.box.x < left.box.x + 2]
    if len(theirs) == len(thread.members) or not any(f.box.y > thread.box.y for f in attempt.page.sure("field")):
        return None
    side = condition("aligned", select("item", nth(thread.members.index(left) + 1)), "left")
    side = condition("any_of", side, says(left.text[:60].rpartition(" ")[0] or left.text))
    ranks = (nth(int(word.value)) for word in words if word.tag == "ordinal")
    selector = select("item", inside(addressed(thread)), condition("not_", side) if is_mine else side, *ranks)
    return Referent(selector, [message for message in thread.members if (message in theirs) != is_mine])


def _option_called(attempt: Attempt, words: Sequence[Token], places: Sequence[Referent]) -> Referent | None:
    """ "Express delivery" is the radio button "Express (next day)" under "Delivery"."""
    terms = attempt.terms(words)
    ticks = [naming.named(attempt, kind, terms, places) for kind in ("radio", "checkbox")] if terms[1:] else []
    return next((each for each in ticks if each and len(each.things) == 1 and each.selector.name), None)


def _chief_figure(attempt: Attempt, head: Token | None, words: Sequence[Token], use: Use) -> Referent | None:
    """A screen that is about one figure does not caption it: a calculator's result, today's temperature."""
    terms = attempt.terms([word for word in words if word.value != "selected"])
    if use.many or use.denied or (head and head.value not in ("number", "price")) or not terms:
        return None
    if any(t.proper or t.keys & concepts().sums or naming.named(attempt, "value", [t], []) for t in terms):
        return None
    figures = sorted((t for t in attempt.page.blocks if t.values and len(t.words) <= 2), key=lambda t: -t.font_size)
    sizes = [*(figure.font_size for figure in figures[:2]), attempt.page.usual_font]
    if not figures or sizes[0] < 1.25 * max(sizes[1:]) or figures[0].lies_in("stat", "item", "row"):
        return None
    attempt.loose = True
    return Referent(select("number", largest), figures[:1])


def _names_a_whole(attempt: Attempt, words: Sequence[Token]) -> bool:
    """Whether the words head a part of the content, name its items, or stand on a counter such as "Cart 2"."""
    found = unkinded(attempt.trial(), attempt.terms(words), words, [], Use())
    if found is None or found.kind not in ("text", "thing"):
        return found is not None
    is_named = any(len(thing.words) <= len(words) + 3 for thing in found.things)
    return is_named and any(t.texts > 1 and not (is_chrome(t) and not t.values) for t in found.place.things)


def _is_shown(attempt: Attempt, word: Token) -> bool:
    return not word.is_literal and any(
        len(t.words) <= 6
        for t in attempt.glossary.holders(
            Term(word.text, frozenset([" ".join(attempt.language.stems(word.text.split()))]))
        )
    )


def _screen(attempt: Attempt, words: Sequence[Token]) -> Referent:
    words = [
        word
        for word in words
        if word.value not in ("screen", "selected") and not attempt.language.is_in("mild", word.text)
    ]
    states = [state_condition(word.value) for word in words if word.tag == "state" and not word.named]
    words = [word for word in words if word.tag != "state" or word.named]
    granted = screen_called(attempt, words) if words else []
    if granted is None:
        raise UnreadError("no heading or known sort of screen goes by that name: quote its heading", [typed(words)])
    return Referent(select("screen", *states), [attempt.page.root], granted=tuple(granted))


def _found(
    attempt: Attempt, head: Token | None, words: Sequence[Token], places: Sequence[Referent], use: Use
) -> Referent | None:
    conditions, places, rest = adjectives_of(attempt, words, places, head)
    terms = attempt.terms(rest)
    use = replace(use, member=use.member or any(each.head in ("nth", "highest", "lowest") for each in conditions))
    found = of_kinds(attempt, head, terms, rest, places, use) if head else unkinded(attempt, terms, rest, places, use)
    return found and found.where(*conditions)
