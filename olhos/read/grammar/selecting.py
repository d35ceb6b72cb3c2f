"""A phrase to the selector of the things that it names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from olhos import claims as c
from olhos.claims import Claim, Condition, Selector
from olhos.claims.terms import Argument, Term
from olhos.read.grammar.forest import Misparse
from olhos.read.grammar.phrases import Guess, Name, Phrase, Place
from olhos.read.grammar.words import UnreadError

_Joined = TypeVar("_Joined", Claim, Condition)
_Term = TypeVar("_Term", bound=Term)

VALUES = frozenset("value price number percentage date email phone".split())
FIELDS = frozenset("field textarea dropdown slider".split())
MESSAGES = frozenset("message notice toast tooltip error warning success empty_state".split())
RECORDS = frozenset("row item card stat".split())
LISTS = frozenset({"listing", "table"})
PICTURES = frozenset("image icon logo avatar backdrop video".split())
CLOSED = "a closed dropdown does not show its options: say what it is set to"
_PRESSED = frozenset("button link tab option badge heading subheading".split())
WORDED = VALUES | FIELDS | _PRESSED | {"text", "cell", "column_header", "progress"}  # these are one text
_WHOLE_TITLE = frozenset("section pane column column_header cell menu submenu".split())
_HEADED = frozenset("table listing form dialog chart navigation sidebar toolbar".split())
# A capitalised name is the label of one of these. Of a dialog, an error or a logo it may be a description.
_LABELLED = _PRESSED | FIELDS | RECORDS | _WHOLE_TITLE | {"checkbox", "radio", "switch", "text", "thing"}


def joined(parts: Iterable[_Joined], head: str = "all_of") -> _Joined:
    first, *others = dict.fromkeys(parts)
    return type(first)(head, (first, *others)) if others else first


def sure(term: _Term) -> _Term:
    """The term, if it may be denied: it names nothing by a guess, but for landmarks, which must be found."""

    def guesses(part: Argument) -> Iterator[str]:
        if isinstance(part, Guess):
            yield part
        elif isinstance(part, Term):
            is_landmark = isinstance(part, Condition) and part.head != "has"
            for each in part.arguments:
                yield from () if is_landmark and isinstance(each, Selector) else guesses(each)

    if (guess := next(guesses(term), None)) is not None:
        raise undeniable(guess)
    return term


def undeniable(words: str) -> UnreadError:
    return UnreadError(f"«{words}» is denied, and may not be the screen's own words: quote those, or name a kind")


def is_a_class(phrase: Phrase) -> bool:
    """Whether an unknown noun stands for the entries of a list: "three loans", "every hotel"."""
    if phrase.noun is not None or phrase.role == "page":
        return False
    if phrase.name is None or (phrase.role == "record" and phrase.word and phrase.is_plural):
        return True
    is_quantified = phrase.is_counted or phrase.quantity in ("every", "no") or phrase.rank is not None
    return not phrase.name.is_label and (is_quantified or (phrase.is_plural and phrase.quantity == "a"))


def is_listed(phrase: Phrase) -> bool:
    """Whether it is said to be an entry of a list."""
    return phrase.role == "record" or any(
        place.relation == "inside" and place.landmark and (place.landmark.kind == "listing" or _is_a_title(place))
        for place in phrase.places
    )


def _is_a_title(place: Place) -> bool:
    landmark = place.landmark
    return landmark is not None and landmark.is_bare and not (landmark.is_modified or landmark.rank is not None)


def selector(phrase: Phrase, kind: str = "thing") -> Selector:
    """`kind` is what a name with no noun is taken for."""
    if phrase.role == "page":
        named = c.screen(c.has(c.heading(known(phrase.name)))) if phrase.name else c.screen()
        return _finished(phrase, named)
    if is_a_class(phrase):
        if phrase.word is None:
            return _finished(phrase, c.item(headed(phrase.name)))
        marks = [c.marked(phrase.name.text)] if phrase.name else []  # "the Paid orders"
        return _finished(phrase, c.item(headed(Name((phrase.word,))), *marks))
    noun = Selector(kind) if phrase.noun is None else phrase.noun
    return _finished(phrase, _named(noun, phrase, phrase.name) if phrase.name else noun)


def _finished(phrase: Phrase, things: Selector, *, is_denied: bool = False) -> Selector:
    def placed(place: Place) -> Condition:
        # "In the cart" is under the cart's own title, and not among what the cart recommends.
        is_entry = things.head in ("item", "row") and place.relation == "inside" and not is_denied
        name = place.landmark.name if place.landmark and is_entry and _is_a_title(place) else None
        return headed(name) if name else placing(place)

    ranks, places = () if phrase.rank is None else (phrase.rank,), phrase.places
    if things.head == "item" and not (
        is_denied or (phrase.name and not is_a_class(phrase))
    ):  # which are of the chief list
        places = tuple(
            each for each in places if not (each.relation in ("inside", "of") and is_the_list(each.landmark))
        )
    return things.where(*map(placed, places), *phrase.conditions, *ranks)


def is_the_list(phrase: Phrase | None) -> bool:
    return phrase is not None and phrase in (Phrase(c.listing(), phrase.word, quantity=each) for each in ("", "the"))


def _named(noun: Selector, phrase: Phrase, name: Name) -> Selector:
    kind = noun.head
    naming: Argument
    if phrase.role == "exact":
        naming = c.equals(name.text)
    elif kind == "item" and any(each.relation == "inside" and _is_a_title(each) for each in phrase.places):
        naming = c.marked(name.text)  # a card has the names of all that it lists
    elif name.is_quoted:
        naming = c.called(name.text) if kind == "thing" and phrase.noun is None else name.text
    elif kind in _HEADED or (kind in RECORDS and _is_one_of_many(phrase) and not name.is_label):
        naming = headed(name)
    elif kind in MESSAGES | {"text", "paragraph"}:
        naming = c.about(name.text) if kind == "error" and not name.is_label else name.text
    elif kind in _WHOLE_TITLE or (kind in _PRESSED - {"option", "badge"} and _is_whole(name)):
        naming = name.text
    elif kind == "icon":
        naming = c.any_of(known(name), c.depicts(Guess(f"{name.written} icon")))
    elif phrase.word and (kind in VALUES or phrase.role == "record"):  # "Due date" and "Pro plan" may have the noun too
        words = (phrase.word, *name.words) if name.language.head_first else (*name.words, phrase.word)
        naming = c.any_of(known(name), c.known_as(Guess(" ".join(word.text for word in words))))
        kind = "value" if kind in VALUES else kind
    else:
        naming = known(name)
    return Selector(kind, (naming, *noun.arguments))


def _is_one_of_many(phrase: Phrase) -> bool:
    return phrase.is_plural or phrase.quantity not in ("", "the") or phrase.rank is not None


def _is_whole(name: Name) -> bool:
    return not name.spellings[1:] and not name.is_free and (name.is_label or " " not in name.written)


def known(name: Name) -> Condition:
    return c.called(name.text) if name.is_quoted else joined(map(c.known_as, name.spellings), "any_of")


def headed(name: Name | None) -> Condition:
    assert name is not None
    return joined(map(c.headed, name.spellings), "any_of")


def denials(phrase: Phrase) -> list[Selector]:
    """Selectors that must all pick nothing for there to be no such thing."""
    name, kind = phrase.name, phrase.kind or "thing"
    if phrase.doubt or phrase.role == "page" or is_a_class(phrase):
        raise undeniable(phrase.doubt or (name.written if name else phrase.word.text if phrase.word else ""))
    if phrase.noun is None and any(place.landmark and place.landmark.kind == "dropdown" for place in phrase.places):
        raise UnreadError(CLOSED)
    texts: list[str | None] = [name.text if name else None]
    if name and not name.is_quoted:
        _check_deniable(phrase, name, kind)
        # The small words of "Google login button" may be the writer's own, so "Google" must be absent too.
        texts = [str(each) for each in (*name.spellings, name.head)]
    own = () if phrase.noun is None else phrase.noun.arguments
    named = [Selector(kind, own if text is None else (text, *own)) for text in dict.fromkeys(texts)]
    if name and phrase.word and name.words[0].start < phrase.word.start and kind in MESSAGES | {"dialog"}:
        # The "Email" error and the "Delete" dialog need not have those words.
        named.append(Selector(kind, own if kind == "dialog" else (c.about(name.text), *own)))
    # "The invoice" may have found no more than a link or a title, so what it lacks must be nowhere.
    firm = tuple(each for each in phrase.places if each.relation != "inside" or not _is_a_title(each))
    anywhere = replace(phrase, places=firm)
    return [sure(_finished(one, each, is_denied=True)) for one in dict.fromkeys((phrase, anywhere)) for each in named]


def _check_deniable(phrase: Phrase, name: Name, kind: str) -> None:
    """A name with no quotes may be denied only where it must be a label."""
    is_in_a_list = is_listed(phrase) or any(
        place.landmark
        and (place.landmark.kind in LISTS or (place.landmark.kind == "item" and place.landmark.is_plural))
        for place in phrase.places
    )
    is_an_entry = is_in_a_list and not (phrase.is_plural or name.head.endswith("ed"))
    opens_a_label = is_an_entry or (phrase.noun is not None and name.words[0].case == "capital")
    if kind not in _LABELLED or (isinstance(name.text, Guess) and not (name.is_label and opens_a_label)):
        raise undeniable(name.written)
    classes = {each for word in name.words for each in name.language.entries.get(word.key, ())}
    if "AND" in classes or len(name.written) == 1 or (phrase.noun is None and classes & {"NOUN", "UNSEEN", "RECORD"}):
        raise undeniable(name.written)  # "Delete and Export", "the X button", "the Cancel Button"


def placing(place: Place) -> Condition:
    if place.condition is not None:
        return place.condition
    landmark = place.landmark
    assert landmark is not None
    if landmark.is_counted or landmark.quantity in ("no", "every"):
        raise Misparse
    if place.relation == "under" and landmark.name and landmark.kind in ("", "heading", "section"):
        return c.inside(selector(replace(landmark, noun=c.section())))
    head = {"of": "inside", "under": "below"}.get(place.relation, place.relation)
    return Condition(head, (selector(landmark, "group" if head == "inside" else "thing"),))


def bare_kind(phrase: Phrase, *, is_placed: bool = False) -> str:
    """What a name with no noun is, where it is only said to be there."""
    if is_listed(phrase):
        return "item"
    if phrase.conditions:
        return "group" if any(each.head == "has" for each in phrase.conditions) else "thing"
    if (name := phrase.name) is None or name.is_quoted:
        return "text"
    # In a place, a label is a whole entry: a menu with "Back orders" has no Orders.
    is_an_entry = (is_placed or phrase.places) and not any(map(str.isdigit, name.written))
    return "thing" if is_an_entry or isinstance(name.text, Guess) else "text"
