"""What is said of a thing, as a condition; and so whole noun phrases, with all that follows their noun."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from olhos.claims import Condition, at, checked, equals, has, inside, not_, nth, says, unchecked
from olhos.perceive import Thing
from olhos.perceive.lists import list_of
from olhos.perceive.states import state_of
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, condition, joined, select
from olhos.read.messages import paraphrasing, stating
from olhos.read.referents import (
    PICTURES,
    Use,
    colour_condition,
    head_of,
    may_be_depicted,
    pictured,
    refer,
    state_condition,
    zone_of,
)
from olhos.read.syntax import Noun, Nouns, Said
from olhos.read.tokens import Token, UnreadError
from olhos.read.wording import Term, content, term_of, typed
from olhos.values import dates_in, same_words, words_of

_HOLDERS = """value field dropdown textarea cell slider progress price number percentage date badge heading subheading
bar column_header email phone""".split()
_STATUS_WORDS = ("selected", "expanded", "collapsed", "enabled", "disabled", "done")


def spread(attempt: Attempt, nouns: Nouns) -> list[Noun]:
    """A list's nouns, each with what they share: 'no errors or warnings', 'the Name, Email and Role columns'."""
    each, first, last = list(nouns.each), nouns.each[0], nouns.each[-1]
    bare = [not noun.determiner and not noun.count for noun in each]
    giver = first if attempt.language.head_first else last
    shared = [word for word in giver.words if word is head_of(attempt, giver.words)] if len(giver.words) > 1 else []
    if not shared and len(last.words) > 1 and last.words[-1].plural and first.words and first.words[-1].is_literal:
        shared = [last.words[-1]]
    if not shared and len(first.words) > 1 and first.words[0].tag == "kind" and first.words[0].plural:
        shared, giver = [first.words[0]], first
    for at_, noun in enumerate(each):
        is_plain = not head_of(attempt, noun.words) and (not noun.posts or giver is first) and noun.determiner != "it"
        if shared and shared[0].plural and (noun is giver or is_plain):
            own = [word for word in noun.words if word is not shared[0]]
            head = replace(shared[0], plural=False)
            noun = replace(noun, words=(head, *own) if attempt.language.head_first else (*own, head))
        elif shared and is_plain and nouns.joint == "or" and bare[-1]:
            noun = replace(noun, words=(*noun.words, shared[0]))
        each[at_] = replace(noun, determiner=first.determiner) if bare[at_] else noun
    return each


def is_many(attempt: Attempt, noun: Noun) -> bool:
    head = head_of(attempt, noun.words) or (
        noun.words[0 if attempt.language.head_first else -1] if noun.words else None
    )
    is_plural = head is not None and (
        head.plural or (head.tag == "name" and not head.capital and attempt.language.is_plural(head.text))
    )
    return is_plural or noun.determiner in ("all", "several") or (noun.count is not None and noun.count[1] != 1)


def resolve(attempt: Attempt, noun: Noun, use: Use, places: Sequence[Referent] = ()) -> Referent:
    if noun.determiner == "it":
        return attempt.last or Referent(select("screen"), [attempt.page.root])
    head, words, posts = head_of(attempt, noun.words), list(noun.words), []
    kind, places = head.value.split()[0] if head else "", list(places)
    use = replace(
        use,
        many=use.many or is_many(attempt, noun),
        member=noun.determiner in ("a", "no") and not use.present,
        general=noun.determiner == "a",
    )
    if not head and use.present and not use.denied and not noun.count and _is_only_pictured(attempt, noun, places):
        attempt.unknown.append(noun.words[0].text)  # so that any other reading comes first
        return pictured(attempt, Referent(select("image", *(inside(p.selector) for p in places))), noun.typed)
    for post in noun.posts:
        other = post.others.each[0] if post.others and len(post.others.each) == 1 else None
        if post.type == "seen" and not post.negated:
            continue
        if post.type == "in" and other and other.words and other.words[-1].value == "background" and not post.negated:
            posts.append(Said("upon", words=other.words[:-1]))
        elif post.type in ("of", "for", "in") and other and not post.negated:
            if kind in PICTURES and post.type == "of" and not _is_known(attempt, other):
                posts.append(Said("shows", words=other.typed))
            elif post.type != "in" and _is_part_of_the_name(attempt, other, post.type, kind, words, places, use):
                owned = [replace(word, tag="word") if word.tag == "kind" else word for word in _all_words(other)]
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
            words = [*words, *post.words]
        elif post.type == "to" and kind in (
            "button",
            "link",
            "control",
            "field",
            "checkbox",
            "dropdown",
            "option",
            "switch",
            "tab",
        ):
            return _for_a_purpose(attempt, noun, post, places, use)
        else:
            posts.append(post)
    granted = tuple(claim for place in places for claim in place.granted)
    places = [place for place in places if place.kind != "screen"]
    use = replace(use, valued=use.valued or sort_of_value(posts))
    found = _aspect(attempt, words, places) or refer(attempt, words, places, use)
    for post in posts:
        found, said = predicate(attempt, found, post, denied=use.denied)
        found = found.where(said)
    return replace(found, granted=(*found.granted, *granted))


def _is_only_pictured(attempt: Attempt, noun: Noun, places: Sequence[Referent]) -> bool:
    """Whether a noun such as "a bicycle" is nowhere in words, so that it can only be in a picture."""
    terms = attempt.terms([word for word in noun.words if word.tag not in ("colour", "state", "zone", "rank")])
    if not terms or not may_be_depicted(attempt, terms):
        return False
    trial = replace(attempt, unknown=[])
    with suppress(UnreadError):
        refer(trial, noun.words, places, Use(present=True, general=noun.determiner == "a", many=is_many(attempt, noun)))
    is_placed = any(
        head_of(attempt, o.words) and o.words[-1].value.split()[:1] not in (["background"], ["image"])
        for p in noun.posts
        if p.others
        for o in p.others.each
    )
    return bool(trial.unknown) and not is_placed


def place_of(attempt: Attempt, noun: Noun) -> Referent:
    if noun.determiner in ("no", "all") or noun.count:
        raise UnreadError(
            "a count or a denial inside a place is not read: say it of the place itself", [typed(noun.typed)]
        )
    found = resolve(attempt, noun, Use())
    if found.kind == "value" and found.whole:
        return found.whole
    return found.place


def _all_words(noun: Noun) -> list[Token]:
    return [
        *noun.words,
        *(
            word
            for post in noun.posts
            for other in (post.others.each if post.others else ())
            for word in _all_words(other)
        ),
    ]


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
        or any(post.type not in ("of", "for") for post in other.posts)
    ):
        return False
    head = head_of(attempt, other.words)
    if head and head.value.split()[0] not in (*naming.VALUES, "error", "message", "item", "text") and not head.named:
        return False
    terms = attempt.terms(_all_words(other))
    is_common = not all(term.proper for term in terms)
    if kind in ("screen", "listing", "table") or (is_common and not all(word.named for word in other.words)):
        return True
    own = attempt.terms([word for word in words if word.tag != "kind"])
    found = (
        naming.named(attempt, kind or "value", [*own, *terms], places)
        if kind != "border" and kind != "background" and kind != "document_title"
        else None
    )
    return (
        found is not None
        and not any(each.head == "about" for each in found.selector.conditions)
        and (joint == "for" or not use.valued or bool(own))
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
            return subject, colour_condition(said.words, said.value)
        case "upon" if said.words and all(word.tag == "colour" for word in said.words):
            ground = colour_condition(said.words, "background")
            is_written = subject.kind in (*naming.RUNNING[:3], "heading", "subheading", "icon", "link")
            return subject, ground if is_written else inside(select("screen", ground))
        case "zone":
            return _zone(attempt, subject, said)
        case "relation":
            return _relation(attempt, subject, said.value, others, joint)
        case "in":
            place = place_of(attempt, others[0])
            if subject.kind == "thing" and place.kind not in _HOLDERS:
                subject = replace(subject, selector=select("text", *subject.selector.arguments))  # type: ignore[arg-type]
            if (
                place.kind in _HOLDERS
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
            if len(others) <= 1 and (not is_literal or not others or not others[0].posts):
                return _amount(attempt, subject, condition(said.value, wanted), typed(amount))
        case "literal" if _is_on_the_page(attempt, said.words):
            return _says(attempt, subject, replace(said, type="reads"), denied)
        case "is" if said.words:
            if not _is_on_the_page(attempt, said.words):
                raise UnreadError("this way of putting it is not read", [typed(said.words)])
            return _is(attempt, subject, Noun(said.words, typed=said.words), denied)
        case "is" | "namely":
            parts = [_is(attempt, subject, other, denied) for other in others]
            return parts[0][0], joined([each for _, each in parts], joint)
        case "has":
            return _has(attempt, subject, others, "or" if denied and said.negated else joint, denied, said)
        case "shows":
            return subject, joined(pictured(attempt, Referent(select("image")), said.words).selector.conditions)
        case "says" | "reads" | "about" | "to":
            return _says(attempt, subject, said, denied)
        case "such":
            names = [typed(other.words) for other in others]
            return subject, joined([says(name) for name in names], "or")
        case "except":
            return subject, not_(joined([says(_spelled(attempt, other)) for other in others], "or"))
        case "from" if len(others) == 1 and all(term.proper for term in attempt.terms(others[0].words)):
            return _is(attempt, subject, others[0], denied)
    raise UnreadError(
        "this way of putting it is not read", [typed(said.words or [t for noun in others for t in noun.typed])]
    )


def _is_on_the_page(attempt: Attempt, words: Sequence[Token]) -> bool:
    """Whether free words are a text that the page shows, or a date, and so no grammar that was missed."""
    text = typed(words)
    return bool(dates_in(text) and len(words) <= 6) or bool(attempt.glossary.holders(Term(text, exact=words_of(text))))


def _spelled(attempt: Attempt, noun: Noun) -> str:
    terms = attempt.terms([word for word in noun.words if word.tag != "kind"])
    if len(terms) != 1 or noun.posts or not attempt.glossary.holders(terms[0]):
        raise UnreadError("an exception has to name what is on the screen", [typed(noun.typed)])
    return terms[0].text


def _state(attempt: Attempt, subject: Referent, said: Said, denied: bool) -> tuple[Referent, Condition]:
    word, whole = said.words[0], subject.place
    term = term_of(replace(word, tag="word"), attempt.language)
    if (
        subject.kind in _HOLDERS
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
        if (said.value in ("expanded", "collapsed", "enabled", "disabled") and whole.kind == "row") or (
            word.text.lower() == "active" and whole.kind == "row"
        ):
            raise UnreadError("it may be a state of the row or a word in it: quote the word", [word.text])
    name = said.value
    ticks = [thing for thing in subject.things[:5] if state_of(thing, "checked") is not None]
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
    frame = place_of(attempt, said.others.each[0]) if said.others else None
    if (
        frame
        and frame.kind in ("table", "listing")
        and zone in ("top", "bottom")
        and subject.place.kind in ("row", "item")
    ):
        return subject.place, nth(1 if zone == "top" else -1)
    attempt.loose = True
    return subject, at(zone, frame.selector if frame and frame.kind != "screen" else None)


def _relation(
    attempt: Attempt, subject: Referent, name: str, others: Sequence[Noun], joint: str
) -> tuple[Referent, Condition]:
    marks = [resolve(attempt, other, Use()) for other in others]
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
        if name == "below" and (
            mark.kind in ("section", "column")
            and subject.kind in ("text", "thing", "link", "item", "row")
            and any(t.holds(s) for t in mark.things for s in subject.things)
        ):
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


def _amount(attempt: Attempt, subject: Referent, test: Condition, typed_: str) -> tuple[Referent, Condition]:
    if subject.kind in _HOLDERS or subject.kind == "stat":
        return subject, test
    if subject.kind == "column":
        return Referent(select("cell", inside(subject.selector))), test
    whole = subject.place
    if whole.kind in ("screen", "table", "listing", "form") and test.head != "equals":
        raise UnreadError("say which of its values is meant", [typed_])
    if whole.kind in ("group", "section") and any(thing.texts > 4 for thing in whole.things):
        raise UnreadError("no one value stands with it: name the value's caption", [typed_])
    kind = "price" if typed_[:1] in "$€£R" else "percentage" if typed_.endswith("%") else "number"
    if test.head != "equals":
        return Referent(select(kind, inside(whole.selector))), test
    return whole, has(select("thing", test, not_(condition("struck"))))


def _is(attempt: Attempt, subject: Referent, other: Noun, denied: bool) -> tuple[Referent, Condition]:
    """ "Is" with a value, a name, or a noun that says what the subject is."""
    words, head = other.words, head_of(attempt, other.words)
    is_plain = not other.posts and not other.count and other.determiner != "no"
    if subject.kind in _HOLDERS and (other.typed or words):
        words = (
            words
            if is_plain and not other.typed
            else other.typed
            if any(t.tag in ("value", "stop") for t in other.typed) or not is_plain
            else words
        )
        if not (head and other.determiner):
            return subject, _equal(attempt, subject.things, words, denied, whole=True)
    if other.count and other.count[0] == "equals" and not other.posts:
        words, is_plain = other.typed, True
    if is_plain and any(word.tag == "value" for word in words[:1]) and len(words) == 1:
        return _amount(attempt, subject, equals(words[0].text), words[0].text)
    whole = subject.place
    for caption, amount in (
        ((words[:-1], words[-1:]), (words[-1:], words[:-1])) if is_plain and len(words) > 1 and not head else ()
    ):
        is_named = all(word.is_literal or word.capital for word in amount) and whole.kind in naming.RECORDS
        if is_named and (cell := naming.named(attempt, "cell", attempt.terms(caption), [whole])) and cell.selector.name:
            return whole, has(
                _without(cell, whole).selector.where(_equal(attempt, cell.things, amount, denied, whole=True))
            )
    if is_plain and len(words) == 1 and words[0].tag == "ordinal":
        return whole, nth(int(words[0].value))
    if head and (other.determiner or any(word.tag in ("ordinal", "colour") for word in words)):
        role = resolve(attempt, other, Use())
        if subject.kind == role.kind or subject.kind in PICTURES:
            tests = [*role.selector.conditions, *([says(role.selector.name)] if role.selector.name else [])]
            return subject, joined(tests) if tests else inside(role.selector)
        return subject, inside(role.selector)
    if head and head.plural:
        raise UnreadError("this way of putting it is not read", [typed(other.typed)])
    if subject.kind in PICTURES:
        return _positive(attempt, subject, Said("shows", words=other.typed or words), denied)
    if not is_plain or whole.kind == "screen":
        raise UnreadError("this way of putting it is not read", [typed(other.typed)])
    if (
        subject.kind in (*naming.RUNNING, "button", "link", "tab")
        and subject.whole is None
        and subject.kind != "thing"
        and not subject.selector.name
    ):
        return subject, _equal(attempt, subject.things, words, denied, whole=False)
    parts = [part for thing in whole.things[:200] for part in thing.written[:40] if not part.within("button")]
    if denied and not all(t.proper or t.is_familiar or attempt.glossary.holders(t) for t in attempt.terms(words)):
        raise UnreadError("it may be shown in other words: quote the text that must be absent", [typed(words)])
    return whole, has(
        select(
            "text",
            _equal(attempt, parts, words, denied, whole=not denied),
            not_(inside(select("button")))
            if any(t.within("button") for w in whole.things[:20] for t in w.written)
            else not_(condition("struck")),
        )
    )


def _equal(
    attempt: Attempt, things: Sequence[Thing], words: Sequence[Token], denied: bool, *, whole: bool
) -> Condition:
    """Equality with the words as the page spells them; or, failing that, as they were typed."""
    text, terms = typed(words), attempt.terms(words)
    test = equals if whole else says
    if not text or any(word.tag in ("not", "no", "or") for word in words):
        raise UnreadError("this way of putting it is not read", [text])
    shown = [thing.text for thing in things[:400] if thing.text]
    if (any(word.tag in ("quote", "value") for word in words) and (len(words) == 1 or dates_in(text))) or any(
        same_words(text, each) for each in shown
    ):
        return test(text)
    for each in dict.fromkeys(shown):
        wording = attempt.glossary.wording(each)
        spans = [wording.find(term) for term in terms]
        if (
            terms
            and all(spans)
            and not wording.others(filter(None, spans))
            and not any(t.tag == "quote" and not same_words(t.text, each) for t in words)
        ):
            return test(each)
    numbers = [word for word in words if word.tag == "value"]
    if (
        len(numbers) == 1
        and all(t.exact or any(attempt.glossary.wording(each).find(t) for each in shown) for t in terms)
        and len(terms) <= 3
    ):
        return joined(
            [
                equals(numbers[0].text),
                *(says(attempt.glossary.spellings(t)[-1]) for t in terms if t.text != numbers[0].text),
            ]
        )
    if not all(term.proper or attempt.glossary.holders(term) for term in terms) or len(terms) < len(words) - 1:
        attempt.unknown += [] if denied else [text]
    attempt.loose |= not all(term.proper for term in terms) or len(terms) > 1
    return test(text)


def _has(
    attempt: Attempt, subject: Referent, others: Sequence[Noun], joint: str, denied: bool, said: Said
) -> tuple[Referent, Condition]:
    if subject.kind in PICTURES and subject.kind != "chart" and said.others:
        return _positive(attempt, subject, Said("shows", words=tuple(t for noun in others for t in noun.typed)), denied)
    is_holder = subject.kind in _HOLDERS or (
        subject.kind in (*naming.RUNNING, "button", "link", "tab") and not subject.whole
    )
    whole, conditions = subject if is_holder else subject.place, []
    for other in others:
        head = head_of(attempt, other.words)
        is_text = head is None or (
            head.value.split()[0] in ("text", "number") and len(other.words) + len(other.posts) > 1
        )
        if is_holder and is_text and other.determiner != "no" and (other.determiner != "a" or head):
            words = [
                t
                for t in (
                    other.typed if head is None else _all_words(other) + [w for p in other.posts for w in p.words]
                )
                if t is not head
            ]
            words = words[1:] if words and words[0].tag == "the" else words
            if not (found := _contains(attempt, subject, words, denied)):
                raise UnreadError("this way of putting it is not read", [typed(other.typed)])
            conditions += found
        else:
            conditions.append(holding(attempt, whole, other, denied))
    is_denial = all(other.determiner == "no" for other in others)
    return whole, joined(conditions, "and" if is_denial else joint)


def _contains(attempt: Attempt, subject: Referent, words: Sequence[Token], denied: bool) -> list[Condition]:
    if len(words) == 1 and words[0].tag == "value" and subject.kind in _HOLDERS and subject.kind != "heading":
        return [equals(words[0].text)]
    if not words or (any(word.tag == "state" for word in words[1:]) and words[0].tag == "quote"):
        return [says(words[0].text)] if words and words[-1].value == "selected" and subject.kind == "dropdown" else []
    found = stating(attempt, words, subject.things, asserts=False)
    if found is None and (len(content(words)) < len(words) or not all(w.is_literal or w.capital for w in words)):
        if denied:
            return []
        attempt.unknown.append(typed(words))
    return [says(typed(words)) if found is None else found]


def holding(attempt: Attempt, whole: Referent, noun: Noun, denied: bool) -> Condition:
    """That the whole has what a noun phrase names."""
    is_absent = noun.determiner == "no"
    if (pair := caption_and_value(attempt, noun)) and (value := naming.named(attempt, "value", pair[0], [whole])):
        return has(_without(value, whole).selector.where(_equal(attempt, value.things, pair[1], denied, whole=True)))
    if noun.count and (stated := stated_count(attempt, noun, [whole])) and not _has_items(attempt, noun, whole):
        return has(_without(stated, whole).selector)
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
    part = _without(found, whole).selector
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
    trial = replace(attempt, unknown=[])
    try:
        return (
            resolve(trial, noun, Use(many=True), [whole]).kind not in ("text", "thing", "value") and not trial.unknown
        )
    except UnreadError:
        return False


def sort_of_value(predicates: Sequence[Said]) -> str:
    """Whether a figure or a text is claimed as the value of their subject."""
    for said in predicates:
        words = said.words or (said.others.each[0].typed if said.others else ())
        is_figure = any(
            word.tag in ("value", "number") or (word.tag == "quote" and word.text[-1:].isdigit())
            for word in words[:1] + words[-1:]
        )
        if said.type in ("is", "amount") or (said.type in ("has", "says", "reads") and is_figure and len(words) == 1):
            return "figure" if is_figure else "text"
    return ""


def count_of(noun: Noun) -> int | Condition:
    comparison, number = noun.count or ("at_least", 2)
    return number if comparison == "equals" else condition(comparison, number)


def _without(part: Referent, whole: Referent) -> Referent:
    """In `has`, the whole is the place already."""
    return replace(
        part, selector=part.selector.with_arguments(a for a in part.selector.arguments if a != inside(whole.selector))
    )


def caption_and_value(attempt: Attempt, noun: Noun) -> tuple[list[Term], Sequence[Token]] | None:
    """ "Quantity 7", "a tax of $8.40", 'the status "Paid"'."""
    words, posts = noun.words, [post for post in noun.posts if post.type != "seen"]
    if noun.count or noun.determiner == "no":
        return None
    if (
        not posts
        and len(words) > 1
        and words[-1].is_literal
        and (words[-2].tag in ("word", "name") or words[-2].value in naming.VALUES)
    ):
        return attempt.terms(words[:-1]), words[-1:]
    if len(posts) == 1 and posts[0].type in ("of", "namely") and posts[0].others and len(posts[0].others.each) == 1:
        amount = posts[0].others.each[0]
        if len(amount.typed) == 1 and amount.typed[0].tag in ("value", "quote"):
            return attempt.terms([word for word in words if word.value != "number" or len(words) == 1]), amount.typed
    return None


def stated_count(attempt: Attempt, noun: Noun, places: Sequence[Referent]) -> Referent | None:
    """Where the screen gives the number itself, as in "Open tickets 18"."""
    if noun.count is None or any(post.type not in ("seen", "in", "of") for post in noun.posts):
        return None
    inner = [place_of(attempt, post.others.each[0]) for post in noun.posts if post.type == "in" and post.others]
    words = [
        *noun.words,
        *(w for post in noun.posts if post.type == "of" and post.others for w in _all_words(post.others.each[0])),
    ]
    places = [place for place in (*places, *inner) if place.kind != "screen"]
    found = naming.named(attempt, "value", attempt.terms(words), places) if attempt.terms(words) else None
    if found is None or not all(thing.values and thing.role not in ("textbox", "select") for thing in found.things):
        return None
    if len(found.things) > 1 and found.things[0].role == "cell":
        return None
    return found.where(condition(*noun.count))


def _says(attempt: Attempt, subject: Referent, said: Said, denied: bool) -> tuple[Referent, Condition]:
    words = said.words
    is_literal = len(words) == 1 and words[0].is_literal
    if (
        subject.kind in _HOLDERS
        and is_literal
        and said.type != "about"
        and (subject.kind not in ("heading", "subheading") or said.type == "reads")
    ):
        return subject, equals(words[0].text) if words[0].tag == "value" or subject.kind != "field" or (
            subject.things and subject.things[0].own_text
        ) else says(words[0].text)
    whole = (
        subject
        if subject.kind in _HOLDERS or (said.type == "reads" and subject.kind not in ("text", "thing"))
        else subject.place
    )
    is_wide = any(thing.texts > 12 or thing.fields for thing in whole.things)
    texts = [
        part
        for thing in whole.things[:50]
        for part in ([thing] if not is_wide else dict.fromkeys(each.block for each in thing.written))
    ]
    texts = [
        text
        for text in texts
        if not is_wide or (said.type == "about" or is_literal or not text.within("button", "link"))
    ]
    found = stating(attempt, words, texts, asserts=said.type == "says")
    if found is None and denied and not is_literal:
        wanted = naming.wanting(
            attempt, "thing" if is_wide else whole.kind, attempt.terms(words), [whole] if is_wide else []
        )
        return whole, has(_without(wanted, whole).selector) if is_wide else joined(
            [*wanted.selector.conditions, *([says(wanted.selector.name)] if wanted.selector.name else [])]
        )
    if found is None and not is_literal and said.type != "reads":
        attempt.unknown.append(typed(words))
        found = paraphrasing(attempt, words, [text for text in texts if not is_wide or text.lies_in("message")])
        if found is None and any(
            same_words(typed(words), text.text) or typed(words).lower() in text.text.lower() for text in texts
        ):
            raise UnreadError("the words are there, but turned by what stands before them: quote the whole text")
    found = says(typed(words)) if found is None else found
    return whole, has(
        select("thing" if said.type == "about" else "text", found)
    ) if is_wide and whole.kind not in _HOLDERS else found
