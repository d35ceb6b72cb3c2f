"""What the words of a noun phrase refer to, in the places that it names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from olhos.claims import Condition, colour, depicts, has, inside, largest, nth, says, titled
from olhos.claims.conditions import HUES
from olhos.perceive import names_of
from olhos.perceive.fit import is_chrome
from olhos.perceive.lists import chief_lists, list_of, weight
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, condition, joined, select, without_place
from olhos.read.groups import addressed, items_called
from olhos.read.lexicon import concepts
from olhos.read.scenes import screen_called
from olhos.read.tokens import Token, UnreadError, tokens_of
from olhos.read.wording import Term, term_of, typed
from olhos.truth import YES
from olhos.values import has_words, words_of

PICTURES = ("image", "avatar", "logo", "icon", "chart", "backdrop")
NO_THINGS = ("background", "border", "document_title", "page_title")
_PLACES = ("sidebar", "navigation", "header", "footer", "dialog", "table", "form", "toolbar", "menu", "submenu", "hero",
           "breadcrumb", "pagination", "card", "row", "chart", "toast", "stat")  # fmt: skip
_MARKED = ("field", "textarea", "dropdown", "badge", "image", "icon", "progress", "slider", "switch", "checkbox")
_OFTEN_NAMELESS = ("field", "textarea", "dropdown", "slider", "progress", "table", "checkbox", "switch")
_GROUPED = ("option", "field", "checkbox", "radio", "switch")
_TONES = {"@success": "success", "@confirm": "success", "@fail": "error"}
_LISTED = ("message", "text", "notice", "option")
_NOTICES = ("toast", "notice", "message", "text", "dialog")
_STATES = {"unmasked": condition("not_", condition("masked")), "full": condition("at_least", "99%"),
           "night": colour("dark", "background"), "day": colour("light", "background")}  # fmt: skip


@dataclass(frozen=True)
class Use:
    """How a noun phrase is used, which decides what is enough to stand for it."""

    denied: bool = False  # it is said to be absent
    many: bool = False  # it is counted or plural
    valued: str = ""  # a value is claimed of it: "figure" or "text"
    general: bool = False  # it is "a" something, and so no name
    member: bool = False  # it is one of several: "the first product", "a product"
    present: bool = False  # nothing but its presence is claimed
    holder: bool = False  # it is said to have parts, so a passing mention of it will not do
    shows: bool = False  # it is said to show a figure, which may be its own or one on it
    chosen: bool = False  # it is said to be selected or checked
    typed_in: bool = False  # a state is claimed of it that only a field has


def state_condition(name: str) -> Condition:
    return _STATES[name] if name in _STATES else condition(name)


def colour_condition(words: Sequence[Token], part: str = "") -> Condition:
    names = sorted((word.value for word in words), key=lambda name: name not in ("dark", "light"))
    if len(names) > 1 and set(names) <= set(HUES):  # "teal/green"
        return joined([colour(name, part or None) for name in names], "or")
    if len(names) > 1 and (names[0] not in ("dark", "light") or names[1] in ("black", "white", "dark", "light")):
        raise UnreadError("two colours are named as one: name one", [word.text for word in words])
    return colour(" ".join(names), part or None)


def head_of(attempt: Attempt, words: Sequence[Token]) -> Token | None:
    kinds = [word for word in words if word.tag == "kind"]
    if attempt.language.head_first:
        return kinds[0] if kinds and all(word.tag != "word" for word in words[: words.index(kinds[0])]) else None
    # A name may follow its kind, as in 'the button "Save"'; a plain word there is the head itself.
    return kinds[-1] if kinds and all(w.is_literal or w.capital for w in words[words.index(kinds[-1]) + 1 :]) else None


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
        and not use.denied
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
    conditions, places, rest = _adjectives(attempt, rest, places, head)
    terms, kind = attempt.terms(rest), head.value.split()[0] if head else "thing"
    if kind in NO_THINGS or not (head or terms):
        raise UnreadError("it names no thing on the screen", [word.text for word in words])
    if use.denied and terms:
        return _wanting(attempt, kind, terms, places, use).where(*conditions)
    attempt.unknown += [term.text for term in terms] if terms else []
    attempt.strain += not terms and not use.denied
    if not terms:
        return Referent(select(kind, *(inside(place.selector) for place in places), *conditions))
    found = naming.literally("value" if use.valued and not head else kind, terms, places).where(*conditions)
    if not head and use.present and all(attempt.glossary.holders(term) and not term.proper for term in terms):
        # The words are there, and were passed over as a mere mention.
        raise UnreadError("the screen only mentions it: quote the text, or name the kind of thing", [typed(words)])
    return found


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
    """In a conversation, the other side's messages are those on the left."""
    terms = attempt.terms([word for word in words if word.tag != "ordinal"])
    is_a_speaker = bool(terms) and all(term.keys & {"@assistant", "@reply", "@response"} for term in terms)
    thread = next((listing for listing, _ in chief_lists(attempt.page.root)), None) if is_a_speaker else None
    if not thread or (head and head.value != "message") or any(place.kind not in ("item", "card") for place in places):
        return None
    left = min(thread.members, key=lambda message: message.box.x)
    theirs = [message for message in thread.members if message.box.x < left.box.x + 2]
    if len(theirs) == len(thread.members) or not any(f.box.y > thread.box.y for f in attempt.page.sure("field")):
        return None
    side = condition("aligned", select("item", nth(thread.members.index(left) + 1)), "left")
    first = condition("any_of", side, says(left.text[:60].rpartition(" ")[0] or left.text))
    return Referent(select("item", first, *(nth(int(w.value)) for w in words if w.tag == "ordinal")), theirs)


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
    found = _unkinded(attempt.trial(), attempt.terms(words), words, [], Use())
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


def _adjectives(
    attempt: Attempt, words: Sequence[Token], places: Sequence[Referent], head: Token | None
) -> tuple[list[Condition], list[Referent], list[Token]]:
    """The conditions and places that modifiers stand for, and the words that are left."""
    conditions, places, rest = [], list(places), []
    for word in words:
        kind = word.value.split()[0] if word.tag == "kind" else ""
        if word.tag == "state":
            conditions.append(state_condition(word.value))
        elif word.tag == "ordinal":
            conditions.append(nth(int(word.value)))
        elif word.tag == "rank" and word.value != "large":
            conditions.append(condition(word.value))
        elif word.tag == "rank":
            conditions += [largest] * (
                head is not None and not head.plural and len(words) == 1 and head.value != "menu"
            )
        elif (
            head
            and kind in _PLACES
            and (
                place := next(filter(None, (naming.named(attempt, each, [], []) for each in word.value.split())), None)
            )
        ):
            places.append(place)
        elif kind in ("error", "warning") and head and head.value.split()[0] in _NOTICES:
            conditions.append(has(select(kind)))
        elif word.tag not in ("colour", "zone"):
            rest.append(word)
    if colours := [word for word in words if word.tag == "colour"]:
        conditions.append(colour_condition(colours, "text" if head and head.value == "text" else ""))
    if zones := [word for word in words if word.tag == "zone"]:
        is_first = (
            len(zones) == 1
            and zones[0].value in ("top", "bottom")
            and (not head or head.value in ("row", "item", "message", "card"))
        )
        conditions.append(nth(1 if zones[0].value == "top" else -1) if is_first else condition("at", zone_of(zones)))
    return conditions, places, rest


def zone_of(words: Sequence[Token]) -> str:
    values = sorted(
        {word.value for word in words}, key=("top", "bottom", "middle", "centred", "left", "right", "corner").index
    )
    return (
        " ".join(value.replace("centred", "middle") for value in values if value != "corner")
        if values[1:]
        else values[0]
    )


def _found(
    attempt: Attempt, head: Token | None, words: Sequence[Token], places: Sequence[Referent], use: Use
) -> Referent | None:
    conditions, places, rest = _adjectives(attempt, words, places, head)
    terms = attempt.terms(rest)
    use = replace(use, member=use.member or any(each.head in ("nth", "highest", "lowest") for each in conditions))
    found = _of_kinds(attempt, head, terms, rest, places, use) if head else _unkinded(attempt, terms, rest, places, use)
    return found and found.where(*conditions)


def _of_kinds(
    attempt: Attempt, head: Token, terms: list[Term], words: Sequence[Token], places: Sequence[Referent], use: Use
) -> Referent | None:
    kinds = head.value.split()
    if kinds[0] in NO_THINGS:
        return None
    if kinds[0] in naming.VALUES and kinds[0] != "cell":  # "the price" is first of all what is captioned so
        own = term_of(head, attempt.language)
        for wanted in ([*terms, own], terms if kinds[0] == "number" or use.valued else []):
            if wanted and (use.valued or not use.denied) and (value := _value(attempt, wanted, places)):
                return value
    if kinds[0] == "item" and terms and (items := _items(attempt, terms, places)):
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
        if nouns and (items := _items(attempt, nouns, places)):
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
        return _items(attempt, [*terms, term_of(head, attempt.language)], places)
    if kinds[0] == "logo" and not (terms or use.many or use.present) and attempt.page.sure("logo")[1:]:
        return Referent(select("logo", nth(1)), attempt.page.sure("logo")[:1])
    if kinds[0] == "chart" and not use.denied and (chart := _titled_chart(attempt, head, words, places)):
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
        # A word's lesser senses need the whole name: a card that mentions a password is no "password box".
        if found and (kind == kinds[0] or not terms or found.selector.name or kind in naming.RUNNING):
            if kind == "listing" and found.things[1:] and not use.many and not use.present:
                chosen = max(found.things, key=weight)  # a title stands over many small lists, and one is meant
                return Referent(addressed(chosen), [chosen])
            return naming.with_whole(found, places) if kind == "icon" else found
    if kinds[0] == "logo" and terms and (found := naming.named(attempt, "image", terms, places)):
        return found
    if terms and kinds[0] in ("image", "avatar", "stat") and all(map(attempt.is_topic, terms)) and not use.denied:
        attempt.loose = True  # "product photos" are the photos of a shop
        if found := _images_of_items(attempt, kinds[0], terms, places) or naming.named(attempt, kinds[0], [], places):
            return found
    if not terms:
        return None
    tones = {term: tone for term in terms for key, tone in _TONES.items() if key in term.keys}
    if tones and kinds[0] in (*_NOTICES, "error", "success"):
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
    if found := _images_of_items(attempt, kinds[0], terms, places):
        return found
    if is_of_items and (items := _items(attempt, terms, places)):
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
        and _classifies(attempt, next(t for t in terms if not t.proper), names)
        # "Delete user" is more than "Delete".
        and not (kinds[0] in ("button", "link") and not names[0].quoted and _is_a_verb(attempt, names[0]))
    ):
        return next(filter(None, (naming.named(attempt, kind, names, places) for kind in kinds)), None)
    return None


def _under_a_title(attempt: Attempt, kind: str, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    """ "The address fields" and "three delivery options" are those under that heading."""
    title = naming.named(attempt, "heading", terms, places)
    section = naming.with_whole(title, places).whole if title and title.selector.name else None
    return section and naming.named(attempt, kind, [], [section])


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


def _titled_chart(attempt: Attempt, head: Token, words: Sequence[Token], places: Sequence[Referent]) -> Referent | None:
    """ "The revenue line chart": its title says what it is of, and its pixels what sort it is."""
    sorts = [word for word in words if attempt.language.is_in("charts", word.text)]
    terms = attempt.terms([word for word in words if word not in sorts])
    chart = naming.named(attempt, "chart", terms, places) if sorts else None
    return chart and pictured(attempt, chart, [*sorts, head])


def _images_of_items(attempt: Attempt, kind: str, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    items = _items(attempt, terms, places) if kind == "image" else None
    images = naming.candidates(attempt, "image", [items]) if items else []
    return Referent(select("image", inside(items.selector)), images) if items and images else None


def pictured(attempt: Attempt, pictures: Referent, words: Sequence[Token]) -> Referent:
    attempt.loose = True
    colours = [colour(word.value, "some") for word in words if word.tag == "colour"]
    if any(
        word.tag in ("number", "value", "not", "no", "without", "several") or word.value in ("left", "right")
        for word in words
    ):
        raise UnreadError("the model cannot count, deny or place what a picture shows", [typed(words)])
    if any(word.tag in ("is", "are", "says", "there") for word in words):
        raise UnreadError("it says more than what a picture shows", [typed(words)])
    return pictures.where(*colours, depicts(typed(words)))


def may_be_depicted(attempt: Attempt, terms: Sequence[Term]) -> bool:
    """Looking at pictures is slow, so it is spared for words of the interface and for words that the page shows."""
    is_of_the_interface = all(term.is_familiar and not term.keys & concepts().depictable for term in terms)
    large = (
        any(min(picture.box[2:]) >= 64 for picture in attempt.page.sure("image"))
        or attempt.page.screen.source == "image"
    )
    return (
        large
        and not is_of_the_interface
        and not any(term.quoted or (term.exact and term.exact[0].value) for term in terms)
        and not all(t.proper for t in terms)
    )


def _value(attempt: Attempt, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    return naming.named(attempt, "value", terms, places)


def _items(attempt: Attempt, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    """The items that one of the terms names. The others must be said of the list, or pick among its items."""
    ordered = terms if attempt.language.head_first else terms[::-1]
    head = next((term for term in ordered if not term.quoted), None)
    if head is None or not (items := items_called(attempt, head, places)):
        return None
    others = [term for term in terms if term is not head]
    if any(attempt.glossary.wording(note.text).find(head) for note in attempt.page.sure("empty_state")) and not places:
        attempt.loose = True
        if any(item.lies_in("empty_state") or item.is_a("heading") for item in items.things[:12]):
            return None
    is_general = attempt.language.is_in("entries", head.text)  # "flight results"
    picking = [
        term
        for term in others
        if any(item.holds(holder) for holder in attempt.glossary.holders(term)[:50] for item in items.things[:200])
    ]
    if not all(
        term in picking
        or attempt.is_topic(term)
        or (not term.proper and items_called(attempt, term, places, surely=not is_general))
        for term in others
    ):
        return None
    if not picking:
        return items
    found = [m for m in naming.matches(attempt, items.kind, picking, items.things[:400]) if not m.around]
    if not found:
        return None
    if all(term.proper for term in picking):
        picked = naming.referent(items.kind, found, [])
        return Referent(picked.selector.where(*items.selector.conditions), picked.things)
    spellings = zip(*(match.own for match in found), strict=False)
    words = [joined([says(word) for word in dict.fromkeys(each)][:8], "or") for each in spellings]
    return Referent(items.selector.where(*(has(select("text", each)) for each in words)), [m.thing for m in found])


def _is_a_verb(attempt: Attempt, name: Term) -> bool:
    return bool(attempt.glossary.wording(name.text).places.keys() & {*concepts().actions, "@add"})


def _classifies(attempt: Attempt, noun: Term, names: Sequence[Term]) -> bool:
    """Whether the named thing is one of a list, so that a noun beside its name can only say what the list is of."""
    holders = attempt.glossary.holders(names[0])[:20]
    listed = any(
        list_of(part) or part.role in ("checkbox", "radio", "button", "tab", "link")
        for each in holders
        for part in each.lineage(5)
    )
    items = items_called(attempt.trial(), noun, []) if listed and not noun.keys & concepts().sorts else None
    is_its_list = items is not None and any(item.holds(each) for item in items.things[:200] for each in holders)
    return listed and (is_its_list or bool(noun.keys & concepts().sorts))


def _unkinded(
    attempt: Attempt, terms: list[Term], words: Sequence[Token], places: Sequence[Referent], use: Use
) -> Referent | None:
    if not terms:
        return None
    is_a_name = all(term.proper or term.exact for term in terms)
    if (
        use.holder
        and len(terms) <= 3
        and (title := naming.named(attempt, "text", terms, places))
        and title.selector.name
    ):
        titled = naming.with_whole(title, places)
        if titled.place.kind == "section" and not attempt.page.root.font_size <= title.things[0].font_size:
            return titled
    if use.member and not is_a_name and (items := _items(attempt, terms, places)):
        return items
    if (
        use.valued
        and (value := _value(attempt, terms, places))
        # In "the lint job", the cell under "Job" is the name and not the value.
        and not any(
            c.head == "about" and has_words(value.things[0].text, str(c.arguments[0]))
            for c in value.selector.conditions
        )
        and not (
            use.valued == "text"
            and any(t.proper for t in terms)
            and all(not t.lettered and t.texts for t in value.things)
        )
        and not (is_a_name and value.things[0].role == "cell" and not places and use.present)
    ):
        return replace(
            value,
            whole=(name := naming.named(attempt, "thing", terms, places)) and naming.with_whole(name, places).whole,
        )
    last = words[0 if attempt.language.head_first else -1]
    is_plural = use.many or (last.plural or attempt.language.is_plural(last.text.split()[-1]))
    is_common = not last.capital and last.tag not in ("quote", "value")
    if is_common and (is_plural or not is_a_name):
        split = (
            [term_of(Token(word, "word"), attempt.language) for word in last.text.split()] if last.tag == "name" else []
        )
        wanted = [*terms[:-1], *split] if split and not attempt.language.head_first else terms
        is_member = is_plural or use.member or any(term.proper for term in terms)
        if is_member and (items := _items(attempt, wanted, places)):
            return items
    if use.denied:
        return None
    own = [term for term in terms if not attempt.is_topic(term)]
    if (
        len(own) == 1
        and (form := next((kind for kind, keys in concepts().forms.items() if keys & own[0].keys), None))
        and not is_a_name
        and not use.valued
    ) and (found := naming.named(attempt, "value", terms, places) or naming.named(attempt, form, [], places)):
        return found
    if use.valued and use.member and not is_a_name and (value := _value(attempt, terms, places)):
        return value
    name = _name(attempt, terms, places, use, is_common and is_plural)
    names = [term for term in terms if term.proper] or terms[-1:] * (last.named and len(terms) == 2)
    nouns = [term for term in terms if term not in names]
    nouns = [term for term in nouns if not attempt.is_topic(term)] or nouns[-1:]
    is_a_quotation = last.tag == "quote" and len(words_of(last.text)) > 1 and len(nouns) == 1 and not use.valued
    if (
        not name
        and is_a_quotation
        and not attempt.glossary.holders(nouns[0])
        and not nouns[0].keys & concepts().adverse
    ):
        return _name(attempt, names, places, use, False)  # 'the expression "14 × 3"'
    is_a_count = last.plural and any(word.tag == "value" for word in words)
    if not name and names and len(nouns) == 1 and not is_a_count and _classifies(attempt, nouns[0], names):
        name = _name(attempt, names, places, use, False)
        if name and (use.chosen or nouns[0].text.lower().endswith("name")):
            return name
        if name and name.whole and name.whole.kind in ("row", "item", "card"):
            return name.whole
        return name and next(
            filter(None, (naming.named(attempt, kind, names, places) for kind in ("control", "item"))), None
        )
    return name


def _name(
    attempt: Attempt, terms: Sequence[Term], places: Sequence[Referent], use: Use, is_a_set: bool
) -> Referent | None:
    is_a_name = all(term.proper or term.exact for term in terms) and not is_a_set
    for kind in ("text", "thing"):
        found = naming.matches(attempt, kind, terms, naming.candidates(attempt, kind, places, terms))
        found = [m for m in found if kind == "thing" or m.name in m.thing.text]  # a tick is not the text of its label
        if kind == "thing":  # what is typed in a field is not yet on the page
            found = [
                m
                for m in found
                if not m.thing.fields
                or (m.thing.role == "select")
                or (not m.thing.children and (m.name != m.thing.own_text or not places))
            ]
        if all(term.text.isdecimal() for term in terms) and use.present and not attempt.pointing:  # a key is no result
            found = [m for m in found if not m.thing.within("button")]
        # In a place that lists things, a sentence beside the list only mentions the name.
        listed = [each for place in places for thing in place.things[:3] for each, _ in chief_lists(thing)]
        if is_a_name and listed and not any(term.quoted for term in terms):
            found = [m for m in found if m.extra <= 2 or any(each.holds(m.thing) for each in listed)]
        if not is_a_name:
            found = [
                match
                for match in found
                if match.thing.texts <= 3 and (match.extra <= 2 or use.present) and not match.around
            ]
        if not is_a_name and use.present and not attempt.pointing:  # a mention in a link or a heading is not the thing
            found = [
                m
                for m in found
                if not m.thing.within("link", "button")
                and not m.thing.fields
                and not (m.extra and attempt.glossary.wording(m.name).is_adverse and not _is_adverse(attempt, terms))
                and not (is_a_set and (m.thing.is_a("heading") or attempt.page.sure("empty_state")))
            ]
        if found:
            attempt.loose |= not is_a_name and found[0].extra > 0
            return naming.with_whole(naming.referent(kind, found, places), places)
    return None


def _is_adverse(attempt: Attempt, terms: Sequence[Term]) -> bool:
    return any(attempt.glossary.wording(term.text).is_adverse for term in terms)


def _wanting(attempt: Attempt, kind: str, terms: Sequence[Term], places: Sequence[Referent], use: Use) -> Referent:
    forms = [form for form, keys in concepts().forms.items() if any(keys & term.keys for term in terms)]
    if kind in ("thing", "price", "number") and len(terms) == 1 and forms and not terms[0].proper:
        captioned = naming.named(attempt, "value", terms, places)
        return captioned or Referent(select(forms[0], *(inside(place.selector) for place in places)))
    if kind in PICTURES and not any(term.proper for term in terms):
        raise UnreadError("the model cannot rule out what a picture shows: say which pictures are there")
    if kind in ("thing", "item") and use.many and not any(term.proper for term in terms):
        notes = naming.candidates(attempt, "empty_state", places)
        is_general = all(attempt.language.is_in("entries", term.text) for term in terms)
        if notes and (is_general or all(attempt.glossary.holders(term) for term in terms) or len(notes) == 1):
            return Referent(select("item", *(inside(place.selector) for place in places)))
        if (
            is_general
            or any(term.keys & keys for term in terms for keys in concepts().shown_by.values())
            or attempt.page.sure("row")
        ):
            raise UnreadError(
                "nothing says which list is meant, or that it is empty: name the list or quote its empty message"
            )
    return naming.wanting(attempt, kind, terms, places)
