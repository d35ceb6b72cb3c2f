"""A clause as a claim: how many of its subject must be so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from olhos.claims import (
    Claim,
    Condition,
    Selector,
    absent,
    agreed,
    before,
    count,
    equals,
    every,
    exists,
    not_,
    says,
    the,
    titled,
)
from olhos.perceive import Thing
from olhos.perceive.lists import chief_lists
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, condition, joined, select
from olhos.read.messages import stating
from olhos.read.modifiers import PICTURES, Use, head_of
from olhos.read.nouns import caption_and_value, count_of, is_many, sort_of_value, spread
from olhos.read.predicates import place_of, predicate, resolve, stated_count
from olhos.read.saying import HOLDERS
from olhos.read.sets import OF_A_SET
from olhos.read.syntax import SCREEN, Clause, Noun, Nouns, Said
from olhos.read.tokens import Token, UnreadError
from olhos.read.wording import Term, typed
from olhos.values import same_words

_MESSAGES = ("error", "warning", "success", "toast", "notice", "dialog", "spinner", "date", "chart")
_TYPED_IN = ("masked", "unmasked", "filled", "focused", "invalid", "required", "readonly")
_WORDING = ("is", "reads", "says", "has", "about")
_SEEN = Said("seen")
_OF_THINGS = {("with", "a"), ("with", "the"), ("with", "its"), ("the", "zone"), ("kind", "has")}  # and not of events
_APPEARING = ("dialog", "submenu", "toast", "tooltip")  # for these, to be open is to be there


def claim_of(attempt: Attempt, clause: Clause) -> Claim:
    subjects = spread(attempt, clause.subjects)
    is_denial = all(noun.determiner == "no" for noun in subjects) or all(said.negated for said in clause.predicates)
    if (listed := _listed(attempt, clause, subjects)) is not None:
        return listed
    claims = [_of_one(attempt, noun, clause.predicates) for noun in subjects]
    return joined(claims, "and" if is_denial else clause.subjects.joint)


def _listed(attempt: Attempt, clause: Clause, subjects: Sequence[Noun]) -> Claim | None:
    """ "The tabs are A, B and C"; "the list shows A, B and C in that order"."""
    first, said = subjects[0], clause.predicates[0]
    is_a_list = said.others is not None and said.others.joint == "and" and not said.negated
    names: Sequence[Noun] = said.others.each if said.others and is_a_list else ()
    is_whole = len(subjects) == len(clause.predicates) == 1 and said.type == "is" and is_many(attempt, first)
    if is_whole and len(names) > 1 and not any(name.posts or name.count or name.determiner for name in names):
        kin = resolve(attempt, first, Use(many=True))
        test = equals if kin.kind in HOLDERS else says
        if not kin.things or kin.kind in ("text", "thing"):
            raise UnreadError("nothing says which things are meant", [typed(first.typed)])
        members = [kin.selector.where(test(typed(name.words))) for name in names]
        in_turn = [exists(member.where(before(after))) for member, after in pairwise(members)] * clause.in_turn
        present = joined([*map(exists, members), *in_turn])
        return agreed(present, count(kin.selector, len(members)))
    if not clause.in_turn:
        return None
    names = subjects if subjects[1:] else names
    if len(names) < 2 or not all(word.is_literal or word.capital for name in names for word in name.words[:1]):
        raise UnreadError("it does not list what comes in that order")
    place = [place_of(attempt, first)] if said.type == "has" and not subjects[1:] else []
    place = [each for each in place if each.kind != "screen"]
    marks = [resolve(attempt, name, Use(), place).selector for name in names]
    order = (the(mark, before(after)) for mark, after in pairwise(marks))
    return joined([claim_of(attempt, replace(clause, in_turn=False)), *order])


def statement(attempt: Attempt, tokens: Sequence[Token]) -> Claim:
    """A sentence with no shape that is known holds if a text of the page states it: "the order was placed"."""
    blocks = [block for block in attempt.page.blocks if not block.within("button", "link", "label", "columnheader")]
    terms = attempt.terms(tokens)
    near = {holder.block for term in terms for holder in attempt.glossary.holders(term)}
    blocks = [block for block in blocks if block in near]
    if not any(attempt.language.is_participle(term.text) for term in terms):  # "last online" is not "online"
        blocks = [block for block in blocks if len(block.words) <= len(tokens) + 1 or block.lies_in("message")]
    if _is_no_event(attempt, tokens):  # so no word of it goes without saying
        blocks = [block for block in blocks if all(map(attempt.glossary.wording(block.text).find, terms))]
    blocks = [block for block in blocks if _may_state(attempt, block, terms)]
    of_things = any((one.tag, other.tag) in _OF_THINGS for one, other in pairwise(tokens))
    of_things |= any(token.tag in ("there", "see", "without") for token in tokens)
    found = stating(attempt, tokens, blocks, asserts=True) if len(terms) > 1 and not of_things else None
    if found is None:
        raise UnreadError("no text on the screen says so, and it is not in a form that can be measured")
    return exists(select("text", found))


def _is_no_event(attempt: Attempt, tokens: Sequence[Token]) -> bool:
    """Whether it tells what a thing has, or where it is."""
    verb = next((at for at, token in enumerate(tokens) if token.tag in ("is", "are", "has")), len(tokens))
    said = [word for token in tokens[verb + 1 :] for word in token.text.split()]
    is_of_a_thing = any(token.tag in ("has", "in", "in_the") for token in tokens[verb : verb + 2])
    return is_of_a_thing and not any(map(attempt.language.is_participle, said))


def _may_state(attempt: Attempt, block: Thing, terms: Sequence[Term]) -> bool:
    """It takes one sentence; and a lone word in a row tells of that row, and not of the screen's topic."""
    wording = attempt.glossary.wording(block.text)
    return wording.has_together(terms) and not (len(block.words) == 1 and block.lies_in("row", "item"))


def _of_one(attempt: Attempt, noun: Noun, predicates: Sequence[Said]) -> Claim:
    head = head_of(attempt, noun.words)
    kind = head.value if head else ""
    if predicates[0].type == "session":
        return _session(attempt, predicates[0].value)
    if (emptiness := _emptiness(attempt, noun, predicates)) is not None:
        return emptiness
    if kind == "document_title":
        return _title(predicates)
    if kind == "page_title" or (kind == "screen" and len(noun.words) == 1 and predicates[0].type == "reads"):
        heading = replace(noun, words=(Token("heading", "kind", "heading"),))
        if all(said.type == "seen" or said.negated for said in predicates) or any(
            s.type not in _WORDING for s in predicates
        ):
            return _of_one(attempt, heading, predicates)
        return joined([_title(predicates), _of_one(attempt, heading, predicates)], "or")
    if noun.only and all(said.type in ("seen", "in") and not said.negated for said in predicates):
        whole = next((said.others.each[0] for said in predicates if said.others), SCREEN)
        return _predicated(attempt, whole, [Said("only", others=Nouns((replace(noun, only=False),)))])
    if kind == "background" and not noun.posts and all(said.value == "dimmed" for said in predicates):
        return _of_one(attempt, SCREEN, predicates)
    if kind in ("background", "border") or (
        kind == "text" and any(p.type == "of" for p in noun.posts) and predicates[0].type == "colour"
    ):
        return _part_with_a_colour(attempt, noun, head, predicates)
    if kind.split()[:1] and kind.split()[0] in _APPEARING:
        predicates = [
            Said("seen", negated=said.negated != (said.value == "collapsed"))
            if said.type == "state" and said.value in ("expanded", "collapsed")
            else said
            for said in predicates
        ]
    flat = [
        part for said in predicates for part in (said.parts if said.type == "both" and not said.negated else [said])
    ]
    said = [each for each in flat if each.type != "seen" or each.negated]
    if (
        len(said) == 1
        and said[0].negated
        and (
            said[0].type in ("seen", "in")
            or (said[0].type == "both" and all(p.type in ("seen", "in") for p in said[0].parts))
        )
    ):
        where = [replace(part, negated=False) for part in said[0].parts or said if part.type == "in"]
        if (noun.determiner == "no" and not attempt.language.head_first) or (noun.count and noun.count[0] != "equals"):
            raise UnreadError("it denies twice: say what is there")
        if noun.count or (noun.determiner in ("all", "not_all") and said[0].value == ""):
            raise UnreadError("a denial of a count or of all is not read: say how many there are")
        if not (where and noun.determiner == "the" and head and not head.plural):
            return _absence(attempt, replace(noun, posts=(*noun.posts, *where)))
    if any(each.type == "seen" for each in said):
        return joined([_of_one(attempt, noun, [each]) for each in said])
    if noun.determiner == "no" and all(each.type in ("in", "relation", "zone") and not each.negated for each in said):
        return _absence(attempt, replace(noun, posts=(*noun.posts, *said)))
    # "X is in the list" is about an X in the list, whatever others there are; so is "a red X is on the left".
    places = [
        each
        for each in said
        if (each.type == "in" and not each.negated and not is_many(attempt, noun))
        or (each.type == "in" and noun.count and not each.negated)
    ]
    if (
        any("load" in each.value.lower() or "carreg" in each.value for each in flat if each.type == "seen")
        and kind == "screen"
    ):
        arrived = [absent(select("spinner")), absent(select("error")), not_(the(select("screen"), condition("empty")))]
        rest = [each for each in flat if each.type != "seen"] or [_SEEN] * (len(noun.words) > 1)
        return joined([*([_of_one(attempt, noun, rest)] if rest else []), *arrived])
    noun = replace(noun, posts=(*noun.posts, *places)) if noun.determiner != "no" else noun
    said = [each for each in said if each not in places]
    return _predicated(attempt, noun, said) if said else _presence(attempt, noun)


def _session(attempt: Attempt, state: str) -> Claim:
    """Who is logged in is offered a way out, and who is not, a way in."""
    way_in, way_out = (
        naming.named(attempt, "control", [Term(key, frozenset({f"@{key}"}))], []) for key in ("login", "logout")
    )
    offered, other = (way_out, way_in) if state == "in" else (way_in, way_out)
    if offered is None or other is not None:
        raise UnreadError("no Log in or Log out control alone tells it: say what should be on the screen")
    return joined([exists(offered.selector), absent(select("control", "Log in" if state == "in" else "Log out"))])


def _emptiness(attempt: Attempt, noun: Noun, predicates: Sequence[Said]) -> Claim | None:
    """ "The results are empty" is said of them all, and "no discount is applied" of none."""
    said, terms = predicates[0], attempt.terms(noun.words)
    if len(predicates) > 1 or head_of(attempt, noun.words) or noun.count or not terms:
        return None
    found = said.others.each[0] if said.type == "has" and said.others and len(said.others.each) == 1 else None
    if found and len(terms) == 1 and terms[0].keys & {"@search", "@filter"} and not noun.posts:  # "the search returns"
        is_general = any(attempt.language.is_in("entries", word.text) for word in found.words) or is_many(
            attempt, found
        )
        found = replace(found, determiner="no", count=None) if found.count == ("equals", 0) else found
        return _of_one(attempt, found, [replace(_SEEN, negated=said.negated)]) if is_general else None
    if (said.type, said.value, noun.determiner) == ("state", "empty", "the") and is_many(attempt, noun):
        is_general = all(attempt.language.is_in("entries", term.text) for term in terms[-1:])
        denied = replace(noun, words=noun.words[-1:], determiner="a" if said.negated else "no")
        return _of_one(attempt, denied, [_SEEN]) if is_general else None
    state = said.others.each[0] if said.type in ("is", "in") and said.others and not said.others.each[1:] else None
    if (
        state
        and noun.determiner == "no"
        and state.determiner == "a"
        and not (state.posts or head_of(attempt, state.words))
    ):
        return _absence(attempt, replace(state, determiner="no"))  # if there is no outage, no service is in one
    words = said.others.each[0].typed if said.type == "is" and said.others else ()
    is_an_event = len(words) == 1 and attempt.language.is_participle(words[0].text) and not said.negated
    is_mentioned = any(map(attempt.glossary.holders, [*terms, *attempt.terms(words)])) or is_many(attempt, noun)
    return _absence(attempt, noun) if noun.determiner == "no" and is_an_event and not is_mentioned else None


def _title(predicates: Sequence[Said]) -> Claim:
    claims = []
    for said in predicates:
        words = said.words or (said.others.each[0].typed if said.others and len(said.others.each) == 1 else ())
        if not words or said.type not in _WORDING:
            raise UnreadError("of the document's title only its text can be claimed")
        claim = titled(typed(words) if said.type in ("is", "reads") else says(typed(words)))
        claims.append(not_(claim) if said.negated else claim)
    return joined(claims)


def _part_with_a_colour(attempt: Attempt, noun: Noun, head: Token | None, predicates: Sequence[Said]) -> Claim:
    """ "The header's background is blue", "a red border on the field"."""
    assert head is not None
    colours = tuple(word for word in noun.words if word.tag == "colour")
    own = tuple(
        word
        for word in noun.words
        if word is not head and word.tag != "colour" and word.text.lower() not in ("colour", "color")
    )
    owners = [post.others.each[0] for post in noun.posts if post.type in ("of", "in") and post.others]
    said = [replace(each, value=head.value) for each in predicates if each.type == "colour"]
    said += [Said("colour", head.value, words=colours)] * bool(colours)
    if (
        not said
        or len(owners) + bool(own) > 1
        or len(owners) < len(noun.posts)
        or noun.count
        or noun.determiner == "no"
        or any(each.type not in ("colour", "seen") or (each.negated and each.type == "seen") for each in predicates)
    ):
        raise UnreadError("of a background or a border only its colour can be claimed")
    return _of_one(attempt, owners[0] if owners else Noun(own or (Token("page", "kind", "screen"),), "the"), said)


def _with_granted(found: Referent, *claims: Claim) -> Claim:
    return joined([*found.granted, *claims])


def _wider(attempt: Attempt, selector: Selector) -> Selector:
    """Without the words that only may be a message's own, as "upload" in "no upload error"."""
    if selector.head not in _MESSAGES or attempt.page.screen.source == "image":
        return selector
    return selector.with_arguments(
        a for a in selector.arguments if not isinstance(a, Condition) or all(t.head != "means" for t in a.walk())
    )


def _absence(attempt: Attempt, noun: Noun) -> Claim:
    first = noun.words[0] if len(noun.words) == 1 and not noun.determiner else None
    if (
        first
        and first.tag == "word"
        and first.text.istitle()
        and not (first.plural or attempt.terms([first])[0].is_familiar)
    ):
        noun = replace(noun, words=(replace(first, tag="name", capital=True),))  # "Lamp is gone"
    note = naming.named(attempt, "empty_state", attempt.terms(noun.words), []) if is_many(attempt, noun) else None
    if (
        note and noun.words[1:] and all(post.type == "seen" for post in noun.posts)
    ):  # "no matching records", in the screen's own words
        return joined([exists(note.selector), absent(select("row" if note.things[0].within("table") else "item"))])
    found = resolve(attempt, noun, Use(denied=True, present=True))
    if found.kind == "screen":
        raise UnreadError("the model cannot rule out a sort of screen: say what must not be on it")
    extra = (
        [exists(select("empty_state"))]
        if (found.kind == "item" and not found.things and not naming.candidates(attempt, "item", [], ()))
        or (found.kind == "item" and not found.things and attempt.page.sure("empty_state"))
        else []
    )
    claim, wider = absent(found.selector), _wider(attempt, found.selector)
    is_told_apart = any(term.head == "not_" for term in found.selector.walk())  # the vocabulary knows the others
    is_plain = wider == found.selector or is_told_apart or not attempt.page.sure(found.kind)
    return _with_granted(found, claim if is_plain else agreed(claim, absent(wider)), *extra)


def _presence(attempt: Attempt, noun: Noun) -> Claim:
    if (pair := caption_and_value(attempt, noun)) and (value := naming.named(attempt, "value", pair[0], [])):
        _, test = predicate(attempt, value, Said("is", words=tuple(pair[1])))
        return exists(value.selector.where(test))
    stated = stated_count(attempt, noun, [])
    trial = attempt.trial()
    try:
        found = resolve(trial, noun, Use(present=True))
    except UnreadError:
        if stated is None:
            raise
        return exists(stated.selector)
    is_counted = found.things and found.kind not in ("text", "thing", "value") and not trial.unknown
    # A stated number that has the very words beats a list that only may be meant.
    is_counted = is_counted and not (stated and (trial.loose or any(word.capital for word in noun.words)))
    if stated and not is_counted:
        if attempt.page.sure("empty_state") and noun.count != ("equals", 0):
            raise UnreadError("the screen states that number and also says that there is nothing")
        return the(stated.selector.with_arguments(stated.selector.arguments[:-1]), stated.selector.conditions[-1])
    attempt.adopt(trial)
    attempt.last = found
    if found.kind == "screen" and not attempt.pointing:
        if not found.granted and not found.selector.conditions:
            raise UnreadError("it names nothing to look for: say what should be on the screen")
        return _with_granted(found, *(_on_the_screen(each) for each in found.selector.conditions))
    if noun.count or noun.determiner == "several":
        if found.kind in ("text", "thing") and not all(word.is_literal for word in noun.words if word.tag != "kind"):
            raise UnreadError("nothing says which things are meant to be counted", [typed(noun.words)])
        if found.kind == "option" and not all(thing.is_a("option") for thing in found.things):
            raise UnreadError("nothing says which things are meant to be counted", [typed(noun.words)])
        counted = count(found.selector, count_of(noun))
        # The vocabulary knows some of the payment brands, and never all.
        open_ = found.selector.with_arguments(a for a in found.selector.arguments if getattr(a, "head", "") != "any_of")
        if found.kind in PICTURES and open_ != found.selector:
            counted = (
                count(open_, count_of(noun)) if open_.conditions else agreed(counted, count(open_, count_of(noun)))
            )
        return _with_granted(found, agreed(counted, exists(stated.selector)) if stated else counted)
    if noun.determiner in ("all", "not_all"):
        raise UnreadError("it does not say how many all of them are: give their number or their names")
    return _with_granted(found, exists(found.selector))


def _on_the_screen(test: Condition) -> Claim:
    """The screen's having a thing is that thing's being there."""
    first = test.arguments[0] if test.arguments else None
    if test.head == "has" and isinstance(first, Selector):
        return count(first, test.arguments[1]) if test.arguments[1:] else exists(first)  # type: ignore[arg-type]
    if test.head == "not_" and isinstance(first, Condition) and first.head == "has" and len(first.arguments) == 1:
        return absent(first.arguments[0])  # type: ignore[arg-type]
    if test.head in ("all_of", "any_of"):
        return Claim(test.head, tuple(_on_the_screen(part) for part in test.arguments))  # type: ignore[arg-type]
    return the(select("screen"), test)


def _predicated(attempt: Attempt, noun: Noun, predicates: Sequence[Said]) -> Claim:
    use = Use(
        valued=sort_of_value(predicates),
        holder=any(said.type in ("has", "only", "says", "reads", "about") for said in predicates),
        shows=any(said.type == "has" for said in predicates) and noun.determiner == "the",
        chosen=any(_is_about_a_choice(said) for said in predicates),
        typed_in=any(said.type == "state" and said.value in _TYPED_IN for said in predicates),
    )
    is_an_icon = any(word.value == "icon" for word in noun.words)
    use = replace(use, holder=use.holder and (is_an_icon or not use.valued))
    found = attempt.last = _those_with(attempt, noun, use, predicates) or resolve(attempt, noun, use)
    if noun.determiner in ("all", "not_all") and found.whole and not any(word.is_literal for word in noun.words):
        # Those that have the word on them are not all there are.
        raise UnreadError("nothing says which things are meant: name their kind or their list", [typed(noun.words)])
    claims: list[Claim] = []
    tests: dict[Selector, list[Condition]] = {}
    for said in predicates:
        if found.kind == "screen" and said.type == "has" and said.others:  # "the page shows X" is "X is shown"
            claims += [
                claim_of(attempt, Clause(said.others, (replace(_SEEN, negated=said.negated),))),
                *map(_on_the_screen, found.selector.conditions),
            ]
        elif said.type == "has" and said.others and not said.negated and _is_beside_the_point(noun, said.others):
            claims += [exists(found.selector), claim_of(attempt, Clause(said.others, (_SEEN,)))]
        elif said.type == "has" and said.others and _includes(attempt, noun, found, said):
            parts = (Said("has", others=Nouns((other,))) for other in spread(attempt, said.others))
            claims += [exists(found.selector.where(predicate(attempt, found, part)[1])) for part in parts]
        elif found.kind == "screen" and said.type == "is" and said.others and not said.negated:
            if not all(other.determiner or head_of(attempt, other.words) for other in said.others.each):
                raise UnreadError("a word somewhere on the screen does not tell that of the whole of it")
            claims.append(claim_of(attempt, Clause(said.others, (_SEEN,))))
        elif said.type in ("sorted", "per_row", "only"):
            if said.negated:
                raise UnreadError("a denial of an order or of only is not read")
            claims.append(OF_A_SET[said.type](attempt, noun, found, said))
        else:
            subject, test = predicate(attempt, found, said, denied=noun.determiner == "no")
            tests.setdefault(subject.selector, []).append(test)
    if len(tests) > 1 and (noun.count or noun.determiner in ("a", "no", "several")):
        raise UnreadError("it says too much of one thing: split it")
    claims += [_quantified(attempt, noun, found, selector, each) for selector, each in tests.items()]
    return _with_granted(found, *claims)


def _those_with(attempt: Attempt, noun: Noun, use: Use, predicates: Sequence[Said]) -> Referent | None:
    """In "three services are Operational", nothing is called a service, but one list has that word in its items."""
    said = predicates[0]
    name = said.others.each[0].typed if said.type == "is" and said.others and len(predicates) == 1 else ()
    if not (name and noun.count and len(noun.words) == 1 and not noun.posts and noun.words[0].tag == "word"):
        return None
    chiefs = [listing for listing, _ in chief_lists(attempt.page.root)]
    is_theirs = len(chiefs) == 1 and any(same_words(typed(name), part.own_text) for part in chiefs[0].written[:400])
    if not is_theirs or resolve(attempt.trial(), noun, use).things:
        return None
    attempt.loose = True
    return Referent(select("item"), chiefs[0].members)


def _includes(attempt: Attempt, subject: Noun, found: Referent, said: Said) -> bool:
    """ "The results include Canyon Rucksack": one of them is that."""
    others = said.others.each if said.others and said.others.joint == "and" and not said.negated else ()
    are_names = bool(others) and all(not o.posts and all(w.is_literal or w.capital for w in o.words) for o in others)
    return are_names and subject.determiner == "the" and found.kind in ("item", "row") and is_many(attempt, subject)


def _is_about_a_choice(said: Said) -> bool:
    words = [*said.words, *(said.others.each[0].words if said.others and said.type == "is" else ())]
    return any(word.tag == "state" and word.value in ("selected", "checked", "unchecked") for word in words)


def _is_beside_the_point(subject: Noun, others: Nouns) -> bool:
    """ "The plans are shown with a badge on Team": what has a place of its own is no part of each."""
    places = [post.others.each[0] for post in others.each[-1].posts if post.type == "in" and post.others]
    is_named = any(word.capital or word.tag == "quote" for place in places for word in place.words)
    is_named |= all(other.determiner in ("the", "") for other in others.each) and others.each[0].determiner == "the"
    return is_named and subject.determiner == "the" and bool(subject.words) and subject.words[-1].plural


def _quantified(attempt: Attempt, noun: Noun, found: Referent, selector: Selector, tests: list[Condition]) -> Claim:
    if selector.head == "screen" and noun.determiner != "no":
        return joined([_on_the_screen(test) for test in (*selector.conditions, *tests)])
    if noun.determiner == "not_all":  # that some are so shows that the words were understood
        return joined([exists(selector.where(*tests)), not_(every(selector, *tests))])
    if noun.only:
        selector = found.place.selector if selector.head in ("text", "thing") else selector
        peers = selector.with_arguments(c for c in selector.conditions if c.head == "inside")
        if selector.head in ("text", "thing", "screen", "group", "section"):
            raise UnreadError("nothing says among which things it is the only one", [typed(noun.typed)])
        return joined([the(selector, *tests), count(peers.where(*tests), 1)])
    if noun.determiner == "it" and (noun.count or len(found.things) > 1):  # "each one", "they"
        return every(selector, *tests)
    if noun.determiner == "no":
        if not found.things and found.kind not in ("thing", "text", "item", "value") and not selector.name:
            return absent(selector.where(*tests))
        # Where one of several conditions holds, the others may only have been misread.
        each = [every(selector, not_(test)) for test in (joined(tests), tests[0])]
        return agreed(*each) if tests[1:] else each[0]
    if noun.count and noun.determiner in ("all", "the"):
        return joined([count(found.selector, count_of(noun)), every(selector, *tests)])
    if noun.count or noun.determiner == "several":
        return count(selector.where(*tests), count_of(noun))
    is_vague = (
        noun.determiner in ("", "the")
        and found.kind in ("heading", "message", "text", "notice", "toast", "error", "subheading", "paragraph", "image")
        and not selector.name
        and not is_many(attempt, noun)
    )
    is_vague |= (
        found.kind == "item" and any(c.head == "any_of" for c in selector.conditions) and not is_many(attempt, noun)
    )
    is_vague |= found.kind in ("footer", "header") and not selector.arguments  # a panel has them too
    if (
        noun.determiner == "a"
        or (
            not found.things
            and all(not c.arguments for c in selector.conditions)
            and not selector.name
            and not is_many(attempt, noun)
            and all(map(_is_wording, tests))
        )
        or (
            is_vague
            and (
                len(found.things) > 1 or (found.kind in ("footer", "header") and len(attempt.page.all(found.kind)) > 1)
            )
            and all(_is_wording(test) for test in tests)
            and not any(c.head in ("nth", "says") for c in selector.conditions)
        )
    ):
        return exists(selector.where(*tests))
    return every(selector, *tests) if is_many(attempt, noun) else the(selector, *tests)


def _is_wording(test: Condition) -> bool:
    return all(
        term.head in ("says", "equals", "means", "depicts", "colour", "all_of", "any_of") for term in test.walk()
    ) and any(t.head != "colour" for t in test.walk())
