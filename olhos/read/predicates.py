"""What is said of a thing, as a condition; and so whole noun phrases, with all that follows their noun."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from olhos.claims import Condition, Selector, at, checked, equals, exists, has, inside, not_, nth, says, unchecked
from olhos.perceive import Thing
from olhos.perceive.lists import list_of
from olhos.perceive.states import state_of
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, condition, joined, select, without_place
from olhos.read.idioms import (
    among_controls,
    aspect_of,
    at_an_end,
    counter_of,
    name_of,
    placeholder_of,
    quantity_of,
    related_to,
    tick_of,
)
from olhos.read.lexicon import concepts
from olhos.read.messages import paraphrasing
from olhos.read.modifiers import (
    NO_THINGS,
    PICTURES,
    Use,
    colour_condition,
    head_of,
    may_be_a_status,
    state_condition,
    zone_of,
)
from olhos.read.nouns import all_words, caption_and_value, count_of, is_many, sort_of_value, spread
from olhos.read.pictures import may_be_depicted, pictured
from olhos.read.referents import refer
from olhos.read.saying import (
    HOLDERS,
    compared,
    containing,
    equal_to,
    is_on_the_page,
    require_whole_name,
    saying,
    spelled,
)
from olhos.read.syntax import Noun, Nouns, Said
from olhos.read.tokens import IN_MONEY, Token, UnreadError
from olhos.read.wording import Term, term_of, typed
from olhos.truth import YES
from olhos.values import dates_in, same_words

_STATUS_WORDS = ("selected", "expanded", "collapsed", "enabled", "disabled", "done")
_USED = ("button", "link", "control", "field", "checkbox", "dropdown", "option", "switch", "tab")
_CHOSEN = ("option item", "item", "screen", "step")
_AROUND_A_TABLE = ("pagination", "toolbar")


def resolve(attempt: Attempt, noun: Noun, use: Use, places: Sequence[Referent] = ()) -> Referent:
    if noun.determiner == "it":
        return attempt.last or Referent(select("screen"), [attempt.page.root])
    head, words, posts = head_of(attempt, noun.words), list(noun.words), []
    attempt.strain += noun.count is not None and noun.count[1] > 20 and not is_many(attempt, replace(noun, count=None))
    kind, places, called = head.value.split()[0] if head else "", list(places), None
    use = replace(
        use,
        many=use.many or is_many(attempt, noun),
        member=(noun.determiner in ("a", "no") or noun.count is not None) and not use.present,
        holder=use.holder and noun.determiner in ("the", "") and noun.count is None,
        general=noun.determiner == "a" or (not noun.determiner and any(post.type == "has" for post in noun.posts)),
    )
    if not head and use.present and not use.denied and not noun.count and _is_only_pictured(attempt, noun, places):
        attempt.unknown.append(noun.words[0].text)  # so that any other reading comes first
        return _in_a_picture(attempt, noun, places)
    for post in noun.posts:
        other = post.others.each[0] if post.others and len(post.others.each) == 1 else None
        if post.type == "seen" and not post.negated:
            continue
        if post.type == "in" and other and other.words and other.words[-1].value == "background" and not post.negated:
            posts.append(Said("upon", words=other.words[:-1]))
        elif post.type == "of" and kind == "listing" and other and _is_a_set_of_parts(attempt, other):
            posts.append(Said("has", others=Nouns((replace(other, determiner=other.determiner or "several"),))))
        elif post.type in ("of", "for", "in") and other and not post.negated:
            if (
                kind == "chart"
                and post.type != "in"
                and naming.named(attempt, kind, attempt.terms(other.words), places)
            ):
                words = [*other.words, *words]
            elif kind in PICTURES and post.type == "of" and not _is_known(attempt, other):
                if any(each.others and _is_about_the_page(attempt, each) for each in other.posts):
                    raise UnreadError("the model cannot place what a picture shows", [typed(other.typed)])
                posts.append(Said("shows", words=other.typed))
            elif post.type != "in" and _is_part_of_the_name(attempt, other, post.type, kind, words, places, use):
                owned = [replace(word, tag="word") if word.tag == "kind" else word for word in all_words(other)]
                words = [*words, *owned] if attempt.language.head_first else [*owned, *words]
            elif (place := place_of(attempt, other)).kind != "screen" or place.granted:
                places.append(place)
        elif (
            post.type == "reads"
            and len(post.words) == 1
            and post.words[0].is_literal
            and not post.negated
            and kind not in naming.RUNNING
        ):
            words, called = [*words, *post.words], post.words[0]
        elif post.type == "to" and kind in _USED:
            return _for_a_purpose(attempt, noun, post, places, use)
        else:
            posts.append(post)
    granted = tuple(claim for place in places for claim in place.granted)
    attempt.granted += granted
    places = [place for place in places if place.kind != "screen" and not _lies_around(attempt, kind, words, place)]
    use = replace(use, valued=use.valued or sort_of_value(posts))
    found = _aspect(attempt, words, places) or refer(attempt, words, places, use)
    if called and found.kind in (*naming.RECORDS, "text", "thing"):
        require_whole_name(attempt, found, called)
    if found.kind == "price" and use.valued and not _speaks_of_struck(found, posts):
        found = found.where(*[not_(condition("struck"))] * any(each.has("struck") for each in found.things))
    attempt.granted += found.granted
    is_unfound = use.denied and not found.things and found.kind == "text" and not head
    if is_unfound and any(post.type == "state" for post in posts):
        raise UnreadError("nothing says which things are meant: name their kind or their list", [typed(noun.words)])
    for post in posts:
        # Of "the table on the right", where there is but one, the place more likely belongs to something else.
        attempt.strain += post.type in ("zone", "relation") and noun.determiner == "the" and len(found.things) == 1
        if post.type == "has" and use.holder and found.kind in ("table", "listing") and len(found.things) == 1:
            raise UnreadError('it is unclear what "with" belongs to: split it', [typed(noun.typed)])
        if post.type == "such" and post.others:  # examples, which need not be all there is
            example = found.selector.where(joined([says(typed(each.words)) for each in post.others.each], "or"))
            attempt.granted += [] if use.denied else [exists(example)]
            found = replace(found, selector=example) if use.denied else found
            continue
        found, said = predicate(attempt, found, post, denied=use.denied)
        found = found.where(said)
    return found


def _speaks_of_struck(found: Referent, posts: Sequence[Said]) -> bool:
    return any(said.value == "struck" for said in posts) or any(t.head == "struck" for t in found.selector.walk())


def _is_a_set_of_parts(attempt: Attempt, noun: Noun) -> bool:
    head = head_of(attempt, noun.words)
    return head is not None and head.plural and head.value in (*PICTURES, "card", "link", "button", "checkbox")


def _lies_around(attempt: Attempt, kind: str, words: Sequence[Token], place: Referent) -> bool:
    """A table's pager and search box stand beside it, and a form's error may stand above it."""
    if kind == "error" and place.kind in ("form", "message", "text"):
        return len(attempt.page.sure("form")) <= 1
    if place.kind not in ("table", "listing", "row", "item") or kind not in (*_AROUND_A_TABLE, "field"):
        return False
    is_a_search = any(term.keys & {"@search", "@filter"} for term in attempt.terms(words))
    return kind != "field" or (is_a_search and bool(place.things) and not any(t.fields for t in place.things))


def _is_only_pictured(attempt: Attempt, noun: Noun, places: Sequence[Referent]) -> bool:
    """Whether a noun such as "a bicycle" is nowhere in words, so that it can only be in a picture."""
    terms = attempt.terms([word for word in noun.words if word.tag not in ("colour", "state", "zone", "rank")])
    if not terms or not may_be_depicted(attempt, terms) or any(word.tag == "kind" for word in noun.words):
        return False
    trial = attempt.trial()
    with suppress(UnreadError):
        refer(trial, noun.words, places, Use(present=True, general=noun.determiner == "a", many=is_many(attempt, noun)))
    heads = (head_of(attempt, other.words) for post in noun.posts if post.others for other in post.others.each)
    return bool(trial.unknown) and all(h.value in ("background", "image", "card", "hero") for h in heads if h)


def _in_a_picture(attempt: Attempt, noun: Noun, places: Sequence[Referent]) -> Referent:
    """The model is given the noun with what describes it, and where the picture lies is measured."""
    placings = [
        post for post in noun.posts if post.type in ("in", "zone", "relation") and _is_about_the_page(attempt, post)
    ]
    found = Referent(select("image", *(inside(place.selector) for place in places)))
    found = pictured(attempt, found, noun.words if placings else noun.typed)
    if placings and len(placings) < len(noun.posts):
        raise UnreadError("it says both what a picture shows and where it is: split it", [typed(noun.typed)])
    return found.where(*(predicate(attempt, found, post)[1] for post in placings))


def _is_about_the_page(attempt: Attempt, post: Said) -> bool:
    heads = [head_of(attempt, other.words) for other in post.others.each] if post.others else []
    return not heads or any(head and head.value not in ("background", "image") for head in heads)


def place_of(attempt: Attempt, noun: Noun) -> Referent:
    if noun.determiner in ("no", "all", "not_all") or noun.count:
        raise UnreadError(
            "a count or a denial inside a place is not read: say it of the place itself", [typed(noun.typed)]
        )
    found = resolve(attempt, noun, Use(holder=True))
    if found.kind == "value" and found.whole:
        return found.whole
    leads_elsewhere = all(thing.within("link") and not thing.lies_in("heading") for thing in found.things)
    if found.place.kind == "group" and found.things and (leads_elsewhere or not _heads(found)):
        return replace(found, whole=None)  # one entry of a menu does not name what stands around it
    return found.place


def _is_known(attempt: Attempt, noun: Noun) -> bool:
    terms = attempt.terms(noun.words)
    return noun.determiner != "a" and (
        head_of(attempt, noun.words) is not None or all(t.proper and attempt.glossary.holders(t) for t in terms)
    )


def _is_part_of_the_name(
    attempt: Attempt, other: Noun, joint: str, kind: str, words: Sequence[Token], places: Sequence[Referent], use: Use
) -> bool:
    """Whether "of" or "for" adds words to the noun, as in "a column for salary", or names its owner."""
    if (
        other.count
        or other.determiner in ("no", "all", "it")
        or any(word.tag == "ordinal" and not word.named for word in other.words)
        or any(post.type not in ("of", "for") for post in other.posts)
    ):
        return False
    head = head_of(attempt, other.words)
    if kind in ("listing", "table") and joint == "of" and head and head.plural and not other.determiner:
        return True  # "a list of groups" is in no group
    if head and head.value.split()[0] not in (*naming.VALUES, "error", "message", "item", "text") and not head.named:
        return False
    terms = attempt.terms(all_words(other))
    is_common = not all(term.proper for term in terms)
    is_a_label = (
        [word.tag for word in other.words] == ["value"] and not use.valued and not kind
    )  # "o horário das 10:00"
    if (
        is_a_label
        or kind in ("screen", "listing", "table")
        or (is_common and not all(word.named for word in other.words))
    ):
        return True
    own = attempt.terms([word for word in words if word.tag != "kind"])
    found = (
        naming.named(attempt, kind if kind not in ("", "number") else "value", [*own, *terms], places)
        if kind not in NO_THINGS
        else None
    )
    return (
        found is not None
        and not any(each.head == "about" for each in found.selector.conditions)
        and (joint == "for" or kind == "number" or not use.valued or bool(own))
    )


def _aspect(attempt: Attempt, words: Sequence[Token], places: Sequence[Referent]) -> Referent | None:
    """ "The role of Ana", where no caption says "role", is whichever of her texts is claimed to be."""
    if len(words) != 1 or not places or not attempt.language.is_in("aspects", words[0].text):
        return None
    if naming.named(attempt, "value", attempt.terms(words), places) or any(
        t.role == "row" or t.texts > 12 for t in places[-1].things
    ):
        return None
    return places[-1]


def _for_a_purpose(attempt: Attempt, noun: Noun, purpose: Said, places: Sequence[Referent], use: Use) -> Referent:
    """ "A button to go back": its own words say what it is for."""
    head = head_of(attempt, noun.words)
    assert head is not None
    terms = attempt.terms(purpose.words)
    if any(word.tag in ("not", "no", "without", "or") for word in purpose.words) or not terms:
        raise UnreadError("what a control is for is read only as plain words: quote its text", [typed(purpose.words)])
    kinds = [head.value.split()[0]]
    plain = resolve(
        attempt,
        replace(noun, posts=tuple(post for post in noun.posts if post is not purpose)),
        replace(use, denied=False),
        (),
    )
    extra = list(plain.selector.conditions)
    if plain.selector.name:
        extra.insert(0, says(plain.selector.name))
    if use.denied:
        return naming.wanting(attempt, "control", terms, places).where(*extra)
    if found := naming.named(attempt, kinds[0], terms, places):
        return found.where(*(each for each in extra if each not in found.selector.conditions))
    attempt.unknown += [term.text for term in terms]
    things = naming.candidates(attempt, kinds[0], places)
    if (meant := paraphrasing(attempt, purpose.words, things)) is not None:
        return Referent(select(kinds[0], *extra, meant), things)
    return naming.literally(kinds[0], terms, []).where(*extra)


def predicate(attempt: Attempt, subject: Referent, said: Said, *, denied: bool = False) -> tuple[Referent, Condition]:
    """The condition, and the subject that it is about: a name, or the record that the name stands for."""
    subject, found = _positive(attempt, subject, said, denied != said.negated)
    return subject, not_(found) if said.negated else found


def _positive(attempt: Attempt, subject: Referent, said: Said, denied: bool) -> tuple[Referent, Condition]:
    others = spread(attempt, said.others) if said.others else []
    joint = said.others.joint if said.others else "and"
    match said.type:
        case "either" | "both":
            parts = [predicate(attempt, subject, part, denied=denied) for part in said.parts if part.type != "seen"]
            if len({part.selector for part, _ in parts}) == 1:
                return parts[0][0], joined([each for _, each in parts], "or" if said.type == "either" else "and")
        case "state":
            return _state(attempt, subject, said, denied)
        case "colour":
            if subject.kind in ("text", "thing") and said.words[0].capital:
                return _is(attempt, subject, Noun(said.words), denied)
            painted = colour_condition(said.words, said.value)
            if denied and subject.kind in naming.RECORDS:  # a row with a red status may be the red one
                return subject, joined([painted, has(select("text", painted))], "or")
            return subject, painted
        case "upon" if said.words and all(word.tag == "colour" for word in said.words):
            ground = colour_condition(said.words, "background")
            is_written = subject.kind in (*naming.RUNNING[:3], "heading", "subheading", "icon", "link")
            return subject, ground if is_written else inside(select("screen", ground))
        case "zone":
            return _zone(attempt, subject, said)
        case "relation":
            return _relation(attempt, subject, said, others, denied)
        case "in" if sign := IN_MONEY.get(typed(others[0].words).lower()):
            return subject, condition("matches", f"*{sign}*")
        case "in":
            place = place_of(attempt, others[0])
            if subject.kind == "thing" and place.kind not in HOLDERS:
                subject = replace(subject, selector=select("text", *subject.selector.arguments))  # type: ignore[arg-type]
            if (
                place.kind in HOLDERS
                and place.kind != "cell"
                and subject.kind in ("text", "thing")
                and subject.selector.name
            ):
                return place, says(subject.selector.name)
            return subject, inside(place.selector)
        case "amount":
            amount = said.words or others[0].words
            is_literal = all(word.tag == "value" for word in amount) or dates_in(typed(amount))
            wanted = typed(amount) if is_literal else resolve(attempt, others[0], Use(valued="figure")).selector
            attempt.strain += 2 * (isinstance(wanted, Selector) and wanted.head not in (*HOLDERS, "stat"))
            if len(others) <= 1 and (not is_literal or not others or not others[0].posts):
                return compared(attempt, subject, condition(said.value, wanted), typed(amount))
        case "literal" if is_on_the_page(attempt, said.words):
            return saying(attempt, subject, replace(said, type="reads"), denied)
        case "is" if said.words:
            if not is_on_the_page(attempt, said.words):
                raise UnreadError("this way of putting it is not read", [typed(said.words)])
            return _is(attempt, subject, Noun(said.words, typed=said.words), denied)
        case "is" | "namely":
            parts = [_is(attempt, subject, other, denied) for other in others]
            return parts[0][0], joined([each for _, each in parts], joint)
        case "formerly" if subject.whole:
            return subject.place, has(select("thing", equals(said.words[0].text), condition("struck")))
        case "trend" if not denied and subject.whole:
            by = [equals(word.text) for word in said.words]
            return subject.place, has(select("thing", f"arrow {said.value}", *by))
        case "reads" if subject.kind in ("chart", "table"):
            return subject, condition("about", typed(said.words))  # its title stands over it
        case "starts" | "ends" if len(others) == 1:
            return at_an_end(attempt, subject, others[0], said.type == "starts")
        case "related" if not denied:
            return related_to(attempt, subject, said.words, others[0].words)
        case "has":
            return _has(attempt, subject, others, "or" if denied and said.negated else joint, denied, said)
        case "shows":
            return subject, joined(pictured(attempt, Referent(select("image")), said.words).selector.conditions)
        case "says" | "reads" | "about" | "to":
            return saying(attempt, subject, said, denied)
        case "except":
            return subject, not_(joined([says(spelled(attempt, other)) for other in others], "or"))
        case "from" if len(others) == 1 and all(term.proper for term in attempt.terms(others[0].words)):
            return _is(attempt, subject, others[0], denied)
    raise UnreadError(
        "this way of putting it is not read", [typed(said.words or [t for noun in others for t in noun.typed])]
    )


def _state(attempt: Attempt, subject: Referent, said: Said, denied: bool) -> tuple[Referent, Condition]:
    word, whole = said.words[0], subject.place
    term = term_of(replace(word, tag="word"), attempt.language)
    if (
        subject.kind in HOLDERS
        and subject.kind not in ("field", "textarea", "dropdown", "heading")
        and said.value in _STATUS_WORDS
    ):
        return _is(attempt, subject, Noun((replace(word, tag="word"),)), denied)
    if whole.kind in naming.RECORDS and whole.things:
        if (column := naming.named(attempt, "cell", [term], [whole])) and column.selector.name:
            affirmed = joined([checked, equals("yes"), equals("true"), equals("sim")], "or")  # under that header
            return Referent(column.selector, column.things), affirmed
        peers = (list_of(whole.things[0]) or whole.things[0]).written[:400]
        if any(
            len(peer.words) <= 2
            and attempt.glossary.wording(peer.own_text).find(term)
            and not peer.within("button")
            and len(peers) > 3
            and whole.things[0].texts > 1
            for peer in peers
        ):
            return _is(attempt, subject, Noun((replace(word, tag="word"),)), denied)
        if may_be_a_status(word) and whole.kind == "row" and whole.things[0].role == "row":
            raise UnreadError("it may be a state of the row or a word in it: quote the word", [word.text])
    name, subject = said.value, among_controls(subject) if said.value == "selected" else subject
    ticks = [thing for thing in subject.things[:5] if state_of(thing, "checked") is not None]
    is_a_task = whole.kind in ("row", "item") and any(
        p.role == "checkbox" for t in whole.things[:1] for p in t.subtree(9)
    )
    if is_a_task and word.text.lower() == "active" and attempt.glossary.holders(Term("done", frozenset({"@done"}))):
        return whole, not_(condition("done"))
    if (
        ticks
        and name in ("enabled", "disabled")
        and (word.text.lower() in ("enabled", "disabled"))
        and subject.kind not in ("checkbox", "radio", "button")
    ):
        # A setting that is "enabled" is on; that its switch can be pressed is seldom meant.
        attempt.loose = True
        return subject, checked if name == "enabled" else unchecked
    if name == "unchecked" and not ticks:
        return subject, not_(condition("selected"))
    if name == "empty" and subject.kind in ("listing", "section", "table", "thing") and not subject.things:
        raise UnreadError("the list was not found: quote its empty message")
    is_of_the_whole = name in ("loading", "done", "broken") or (
        name == "empty" and whole.kind in ("section", "card", "column")
    )
    return whole if is_of_the_whole else subject, state_condition(name)


def _zone(attempt: Attempt, subject: Referent, said: Said) -> tuple[Referent, Condition]:
    zone = zone_of(said.words)
    frame = place_of(attempt, said.others.each[0]) if said.others else attempt.last if said.value else None
    if said.value and not frame:
        raise UnreadError("nothing says whose part that is", [typed(said.words)])
    if (
        frame
        and frame.kind in ("table", "listing", "section", "card", "column")
        and zone in ("top", "bottom")
        and subject.place.kind in ("row", "item", "card")
    ):
        end = select(subject.place.kind, inside(frame.selector), nth(1 if zone == "top" else -1))
        return Referent(end), has(subject.selector)
    attempt.loose = True
    return subject, at(zone, frame.selector if frame and frame.kind != "screen" else None)


def _relation(
    attempt: Attempt, subject: Referent, said: Said, others: Sequence[Noun], denied: bool
) -> tuple[Referent, Condition]:
    word, joint = typed(said.words).lower(), said.others.joint if said.others else "and"
    name = "over" if subject.kind in ("dialog", "toast") and word in ("over", "sobre") else said.value
    is_modal = name == "over" and subject.kind == "dialog"  # it is in the way of all that is behind it
    marks = [resolve(attempt, other, Use(holder=is_modal)) for other in others]
    if is_modal and (denied or marks[0].kind != "screen"):
        attempt.granted += [exists(mark.selector) for mark in marks if mark.kind != "screen"]
        return subject, inside(select("screen"))
    if any(other.count or other.determiner == "no" for other in others):
        raise UnreadError("a count or a denial after a place is not read", [typed(other.typed) for other in others])
    if name == "between" and len(marks) == 2:
        first, second = (mark.selector for mark in marks)
        ways = [(condition("after", a), condition("before", b)) for a, b in ((first, second), (second, first))]
        return subject, joined([joined(way) for way in ways], "or")
    if name == "between":
        raise UnreadError('"between" needs two things')
    conditions = []
    for mark in marks:
        # Under a heading is in its section, not anywhere lower down.
        is_heading = (
            mark.whole is not None
            and mark.whole.kind in ("section", "column", "card")
            and not (
                subject.whole
                and subject.whole.kind == mark.whole.kind
                and subject.whole.selector != mark.whole.selector
                and _heads(subject)
            )
        )
        is_held = any(t.holds(s) for t in mark.things[:20] for s in subject.things[:50])
        is_listed = word == "under" and subject.kind in ("text", "thing", "link", *naming.RECORDS)
        if name == "below" and mark.kind in ("section", "column") and (is_held or is_listed):
            conditions.append(inside(mark.selector))
        elif name == "below" and is_heading and mark.whole and mark.kind != "heading":
            conditions += [inside(mark.whole.selector), condition(name, mark.selector)]
        elif name == "over" and mark.kind == "screen":
            conditions.append(inside(mark.selector))
        else:
            conditions.append(condition(name, mark.selector))
    return subject, joined(conditions, joint)


def _heads(name: Referent) -> bool:
    return name.whole is not None and any(
        whole.written and thing.holds(whole.written[0]) for thing in name.things for whole in name.whole.things
    )


def _is(attempt: Attempt, subject: Referent, other: Noun, denied: bool) -> tuple[Referent, Condition]:
    """ "Is" with a value, a name, or a noun that says what the subject is."""
    words, head = other.words, head_of(attempt, other.words)
    is_plain = not other.posts and not other.count and other.determiner != "no"
    if subject.kind in HOLDERS and (other.typed or words):
        words = (
            words
            if is_plain and not other.typed
            else other.typed
            if any(t.tag in ("value", "stop") for t in other.typed) or not is_plain
            else words
        )
        is_an_event = attempt.language.is_participle(words[0].text) and not words[0].is_literal
        is_shown = any(same_words(typed(words), thing.text) for thing in subject.things[:400])
        if is_an_event and not is_shown and any(thing.fields for thing in subject.things[:1]):
            raise UnreadError("it tells of an event, and the field shows only its value", [typed(words)])
        if not (head and other.determiner):
            return subject, equal_to(attempt, subject.things, words, denied, whole=True)
    if other.count and other.count[0] == "equals" and not other.posts:
        words, is_plain = other.typed, True
    if is_plain and any(word.tag == "value" for word in words[:1]) and len(words) == 1:
        return compared(attempt, subject, equals(words[0].text), words[0].text)
    whole = subject.place
    for caption, amount in (
        ((words[:-1], words[-1:]), (words[-1:], words[:-1])) if is_plain and len(words) > 1 and not head else ()
    ):
        is_named = all(word.is_literal or word.capital for word in amount) and whole.kind in naming.RECORDS
        if is_named and (cell := naming.named(attempt, "cell", attempt.terms(caption), [whole])) and cell.selector.name:
            return whole, has(
                without_place(cell, whole).selector.where(equal_to(attempt, cell.things, amount, denied, whole=True))
            )
    if other.determiner == "a" and not head and is_many(attempt, other):  # "Purple is one of the colours"
        among = resolve(attempt, other, Use(many=True))
        if among.kind in ("item", "row", "card"):
            return subject, inside(among.selector)
    if is_plain and len(words) == 2 and words[0].tag == "value" and words[1].tag == "word" and subject.whole:
        unit = naming.named(attempt, "text", attempt.terms(words[1:]), [whole])  # "$9 a month"
        if unit is not None and not denied:
            figure = has(select("thing", equals(words[0].text), not_(condition("struck"))))
            return whole, joined([figure, has(without_place(unit, whole).selector)])
    if is_plain and not head and [word.tag for word in words] == ["ordinal", "word"]:  # "is the first result"
        first = resolve(attempt, other, Use())
        if first.kind in ("row", "item", "card"):
            return first, has(subject.selector)
    if is_plain and [word.value for word in words] in (["highest"], ["lowest"]) and whole.kind in naming.RECORDS:
        return Referent(select(whole.kind, condition(words[0].value))), has(subject.selector)  # "is the cheapest"
    if is_plain and len(words) == 1 and words[0].tag == "ordinal":
        return whole, nth(int(words[0].value))
    states = [word for word in words if word.tag == "state"]
    sort = attempt.terms([word for word in words if word.tag != "state" and word is not head])
    is_a_sort = all(term.keys & concepts().sorts for term in sort) and (not head or head.value in _CHOSEN)
    if is_plain and other.determiner and len(states) == 1 < len(words) and is_a_sort:  # "X is the selected size"
        return _state(attempt, among_controls(subject), Said("state", states[0].value, words=tuple(states)), denied)
    if head and (other.determiner or any(word.tag in ("ordinal", "colour") for word in words)):
        role = resolve(attempt, other, Use())
        if role.kind in ("bar", "chart") and subject.kind in ("text", "thing") and subject.things:
            return role, condition("about", subject.things[0].text)  # its label stands beside it
        if subject.kind == role.kind or subject.kind in PICTURES:
            tests = [*role.selector.conditions, *([says(role.selector.name)] if role.selector.name else [])]
            return subject, joined(tests) if tests else inside(role.selector)
        if subject.kind in ("text", "thing") and len(subject.things) > 1:  # the name may stand elsewhere too
            return role, has(subject.selector)
        return subject, inside(role.selector)
    if head and head.plural:
        raise UnreadError("this way of putting it is not read", [typed(other.typed)])
    if subject.kind in PICTURES:
        return _positive(attempt, subject, Said("shows", words=other.typed or words), denied)
    terms = attempt.terms(words)
    tellers = [each for term in terms for each in attempt.glossary.holders(term)[:20]]
    is_strange = not all(t.proper or t.is_familiar or attempt.glossary.holders(t) for t in terms)
    is_an_event = any(attempt.language.is_participle(word.text) and not word.is_literal for word in words)
    # "No task is completed" is about a status; "no surcharge was added" is about the row being there at all.
    has_a_status = whole.kind in naming.RECORDS and (bool(tellers) or not whole.selector.name)
    has_a_status &= not any(each.lies_in("notice") for each in tellers)  # "saved" is then said of something else
    is_strange |= bool(tellers) and all(each.within("columnheader") for each in tellers)  # no cell would spell it
    if denied and (is_strange or (is_an_event and not has_a_status)):
        raise UnreadError("it may be shown in other words: quote the text that must be absent", [typed(words)])
    if not is_plain or whole.kind == "screen":
        raise UnreadError("this way of putting it is not read", [typed(other.typed)])
    if (
        subject.kind in (*naming.RUNNING, "button", "link", "tab")
        and subject.whole is None
        and subject.kind != "thing"
        and not subject.selector.name
    ):
        return subject, equal_to(attempt, subject.things, words, denied, whole=False)
    spent = (part for thing in whole.things[:20] for part in thing.written[:40] if part.within("button"))
    if not denied and any(same_words(typed(words), b.text) and state_of(b, "disabled") == YES for b in spent):
        return whole, has(select("button", typed(words), condition("disabled")))  # it offers nothing, and so tells
    if whole.kind == "section" and tellers and all(_lies_in_a_record_of(whole, each) for each in tellers):
        raise UnreadError("that is said of one of its rows, and not of the whole: name the row", [typed(words)])
    parts = [part for thing in whole.things[:200] for part in thing.written[:40] if not part.within("button")]
    return whole, has(
        select(
            "text",
            equal_to(attempt, parts, words, denied, whole=not denied),
            not_(inside(select("button")))
            if any(t.within("button") for w in whole.things[:20] for t in w.written)
            else not_(condition("struck")),
        )
    )


def _lies_in_a_record_of(whole: Referent, part: Thing) -> bool:
    records = (above for above in part.lineage(6) if above.texts > 1 and list_of(above))
    return any(each.holds(record) and each.texts > record.texts + 1 for record in records for each in whole.things)


def _has(
    attempt: Attempt, subject: Referent, others: Sequence[Noun], joint: str, denied: bool, said: Said
) -> tuple[Referent, Condition]:
    if subject.kind in PICTURES and subject.kind != "chart" and said.others and not subject.whole:
        return _positive(attempt, subject, Said("shows", words=tuple(t for noun in others for t in noun.typed)), denied)
    is_holder = subject.kind in HOLDERS or (
        subject.kind in (*naming.RUNNING, "button", "link", "tab") and not subject.whole
    )
    whole, conditions = subject if is_holder else subject.place, []
    for other in others:
        head = head_of(attempt, other.words)
        is_text = head is None or (
            head.value.split()[0] in ("text", "number") and len(other.words) + len(other.posts) > 1
        )
        if (hint := placeholder_of(attempt, subject, other, said.value)) is not None:
            conditions.append(hint)
        elif is_holder and is_text and other.determiner != "no" and (other.determiner != "a" or head):
            words = [
                t
                for t in (other.typed if head is None else all_words(other) + [w for p in other.posts for w in p.words])
                if t is not head
            ]
            words = words[1:] if words and words[0].tag == "the" else words
            words = words[1:] if [w.tag for w in words[1:]] == ["quote"] and words[0].value == "plain" else words
            if not (found := containing(attempt, subject, words, denied)):
                raise UnreadError("this way of putting it is not read", [typed(other.typed)])
            conditions += found
        else:
            conditions.append(holding(attempt, whole, other, denied))
    is_denial = all(other.determiner == "no" for other in others)
    return whole, joined(conditions, "and" if is_denial else joint)


def holding(attempt: Attempt, whole: Referent, noun: Noun, denied: bool) -> Condition:
    """That the whole has what a noun phrase names."""
    is_absent = noun.determiner == "no"
    if noun.determiner == "not_all":
        raise UnreadError("this way of putting it is not read", [typed(noun.typed)])
    if (pair := caption_and_value(attempt, noun)) and (value := naming.named(attempt, "value", pair[0], [whole])):
        return has(
            without_place(value, whole).selector.where(equal_to(attempt, value.things, pair[1], denied, whole=True))
        )
    for idiom in (counter_of, tick_of, name_of):
        if (held := idiom(attempt, whole, noun)) is not None:
            return held
    if pair and (held := aspect_of(attempt, whole, *pair)) is not None:
        return held
    head = head_of(attempt, noun.words)
    if head and _lies_around(attempt, head.value, noun.words, whole):
        wide = holding(attempt, Referent(select("screen"), [attempt.page.root]), noun, denied)
        # The opposite of a place that is missing is unsure, so a denial goes inside.
        return not_(inside(select("screen", not_(wide)))) if denied else inside(select("screen", wide))
    if noun.count and (stated := stated_count(attempt, noun, [whole])) and not _has_items(attempt, noun, whole):
        return has(without_place(stated, whole).selector)
    valued = sort_of_value(noun.posts)
    found = resolve(
        attempt,
        noun,
        Use(denied=denied != is_absent, present=not valued, valued=valued),
        [whole] if whole.kind != "screen" else [],
    )
    if found.kind == "screen":
        raise UnreadError("a screen is no part of anything", [typed(noun.typed)])
    if found.kind == "thing" and whole.kind not in ("screen", "form"):
        found = replace(found, selector=select("text", *found.selector.arguments)) if not found.things else found  # type: ignore[arg-type]
    part = without_place(found, whole).selector
    if found.kind == "image" and any(thing.has("broken") for thing in attempt.page.sure("image")):
        is_told = any(term.head == "broken" for term in part.walk())
        part = part if is_told else part.where(not_(condition("broken")))  # a picture that did not load is not had
    if noun.count and found.kind in ("text", "thing") and not all(word.is_literal for word in noun.words):
        raise UnreadError("nothing says which things are meant to be counted", [typed(noun.words)])
    if noun.count and noun.determiner != "no":
        return has(part, count_of(noun))
    return (
        not_(has(part))
        if is_absent
        else has(part, condition("at_least", 2))
        if noun.determiner == "several"
        else has(part)
    )


def _has_items(attempt: Attempt, noun: Noun, whole: Referent) -> bool:
    trial = attempt.trial()
    try:
        return not any(word.capital for word in noun.words) and (
            resolve(trial, noun, Use(many=True), [whole]).kind not in ("text", "thing", "value") and not trial.unknown
        )
    except UnreadError:
        return False


def stated_count(attempt: Attempt, noun: Noun, places: Sequence[Referent]) -> Referent | None:
    """Where the screen gives the number itself, as in "Open tickets 18"."""
    if noun.count is None or any(post.type not in ("seen", "in", "of") for post in noun.posts):
        return None
    inner = [place_of(attempt, post.others.each[0]) for post in noun.posts if post.type == "in" and post.others]
    words = [
        *noun.words,
        *(w for post in noun.posts if post.type == "of" and post.others for w in all_words(post.others.each[0])),
    ]
    places = [place for place in (*places, *inner) if place.kind != "screen"]
    if quantity := quantity_of(attempt, words, places):
        return quantity.where(condition(*noun.count))
    found = naming.named(attempt, "value", attempt.terms(words), places) if attempt.terms(words) else None
    if found is None or not all(thing.values and thing.role not in ("textbox", "select") for thing in found.things):
        return None
    first = found.things[0]
    is_to_come = attempt.glossary.wording(first.text).hedges(0)  # "14 files will be removed"
    if is_to_come or "%" in first.text or dates_in(first.text) or (len(found.things) > 1 and first.role == "cell"):
        return None
    return found.where(condition(*noun.count))
