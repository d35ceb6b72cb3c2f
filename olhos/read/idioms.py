"""Ways of speaking of a thing that the page's shape explains: a counter, a tick in a column, a quantity."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from olhos.claims import Condition, about, checked, equals, has, inside, not_, nth, says, unchecked
from olhos.perceive.states import state_of
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, condition, joined, select
from olhos.read.modifiers import head_of
from olhos.read.saying import HOLDERS
from olhos.read.syntax import Noun
from olhos.read.tokens import Token, UnreadError
from olhos.read.wording import Term, term_of, typed
from olhos.values import has_words, same_words, words_of


def at_an_end(attempt: Attempt, subject: Referent, other: Noun, is_start: bool) -> tuple[Referent, Condition]:
    if other.posts or not all(word.is_literal or word.capital for word in other.words):
        raise UnreadError("it does not name what comes first or last: quote it", [typed(other.typed)])
    text, whole = typed(other.words), subject.place
    if subject.kind in (*HOLDERS, "breadcrumb", *naming.RUNNING[2:]):
        return subject, condition("matches", f"{text}*" if is_start else f"*{text}")
    if whole.kind not in ("row", "item", "table", "listing", "section", "column"):
        raise UnreadError("nothing says what it is the beginning or the end of", [text])
    kind = whole.kind if whole.kind in ("row", "item") else "row" if whole.kind == "table" else "item"
    scope = whole.selector.conditions if whole.kind == kind else [inside(whole.selector)]
    return Referent(select(kind, *scope, nth(1 if is_start else -1))), says(text)


def among_controls(name: Referent) -> Referent:
    """Of the things with one name, those that can be chosen: the link, and not the heading."""
    controls = [thing for thing in name.things if thing.within("link", "button", "tab", "option")]
    if name.kind not in ("text", "thing") or len(controls) in (0, len(name.things)):
        return name
    return Referent(name.selector.where(inside(select("control"))), controls, name.whole)


def related_to(
    attempt: Attempt, subject: Referent, link: Sequence[Token], name: Sequence[Token]
) -> tuple[Referent, Condition]:
    """ "Is assigned to Noor": under a caption that says so, or as a bare name in the subject's own record."""
    whole, text = subject.place, typed(name)
    if not all(word.is_literal or word.capital for word in name):
        raise UnreadError("this way of putting it is not read", [typed([*link, *name])])
    places = [whole] if whole.kind in naming.RECORDS else []
    verb, word = term_of(link[0], attempt.language), link[1].text
    doers = {attempt.language.stem(attempt.language.stem(verb.text) + ending) for ending in ("er", "ee")}  # "Owner"
    preposition = Term(word, exact=words_of(word))
    for caption in (replace(verb, keys=verb.keys | doers), preposition):
        value = naming.named(attempt, "value", [caption], places)
        # "To" alone may caption whom it was sent to, but "Modified by" does not tell who owns it.
        is_its_own = value and (not caption.exact or same_words(value.selector.name or "", word))
        if value and is_its_own and (places or len(value.things) == 1):
            return value, says(text)
    opener = naming.named(attempt, "text", [preposition], [])
    if not places and opener and opener.selector.name and (block := naming.with_whole(opener, []).whole):
        return block, says(text)  # an address under "To"
    parts = [part for thing in whole.things[:20] for part in thing.written[:20]]
    is_captioned = any(part.within("cell") or (has_words(part.text, text) and ":" in part.text) for part in parts)
    if not places or is_captioned or attempt.glossary.holders(verb):
        raise UnreadError("no caption on the screen says so: name the caption or the column", [typed(link)])
    return whole, has(select("text", equals(text)))


def counter_of(attempt: Attempt, whole: Referent, noun: Noun) -> Condition | None:
    """ "The cart has 3 items" and "the bell shows a count of 7", of a control with a number on it."""
    if not whole.things or any(
        thing.texts > 3 or thing.box.height > 80 or len(thing.values) != 1 for thing in whole.things
    ):
        return None
    words = [word.value for word in noun.words]
    count = ("equals", 0) if noun.determiner == "no" else noun.count
    if count and not noun.posts and (words == ["item"] or all(map(attempt.is_topic, attempt.terms(noun.words)))):
        return has(select("number", condition(*count)))
    figure = [word for post in noun.posts if post.type == "of" and post.others for word in post.others.each[0].typed]
    figure = figure or [word for word in noun.words[1:] if not noun.posts]
    if words[:1] in (["number"], ["badge"]) and [word.tag for word in figure] == ["value"]:
        return has(select("number", equals(figure[0].text)))
    return None


def tick_of(attempt: Attempt, whole: Referent, noun: Noun) -> Condition | None:
    """ "Ada has staff status", where that column holds ticks and crosses."""
    is_plain = whole.kind in ("row", "item") and not (noun.posts or noun.count or head_of(attempt, noun.words))
    cells = naming.named(attempt, "cell", attempt.terms(noun.words), [whole]) if is_plain and noun.words else None
    if not (cells and cells.selector.name) or any(t.words or state_of(t, "checked") is None for t in cells.things[:50]):
        return None
    return has(select("cell", cells.selector.name, unchecked if noun.determiner == "no" else checked))


def name_of(attempt: Attempt, whole: Referent, noun: Noun) -> Condition | None:
    """ "Each product has a name", where a card has no other words but on its buttons."""
    is_asked = noun.determiner == "a" and not noun.posts and typed(noun.words).lower() in ("name", "title", "nome")
    if not is_asked or whole.kind not in ("item", "card") or naming.candidates(attempt, "heading", [whole]):
        return None
    worded = ([t for t in each.written if t.lettered and not t.within("button")] for each in whole.things[:50])
    plain = not_(inside(select("button"))), not_(has(select("price")))
    return has(select("text", *plain)) if all(len(texts) <= 1 for texts in worded) else None


def aspect_of(attempt: Attempt, whole: Referent, caption: Sequence[Term], value: Sequence[Token]) -> Condition | None:
    """ "Website has the status Degraded", where no caption says "status"."""
    is_asked = len(caption) == 1 and attempt.language.is_in("aspects", caption[0].text)
    return has(select("text", equals(typed(value)))) if is_asked and whole.kind in ("item", "card") else None


def placeholder_of(attempt: Attempt, field: Referent, noun: Noun, verb: str) -> Condition | None:
    """An empty field shows its placeholder, but does not contain it."""
    is_called_so = len(noun.words) == 2 and noun.words[0].value == "plain"
    is_shown = len(noun.words) == 1 and attempt.language.is_in("showing", verb)
    if not (is_called_so or is_shown) or noun.posts or noun.words[-1].tag != "quote" or not field.things:
        return None
    is_blank = all(thing.role == "textbox" and not thing.text for thing in field.things)
    is_its_own = any(has_words(thing.region.placeholder, noun.words[-1].text) for thing in field.things)
    return joined([condition("empty"), about(noun.words[-1].text)]) if is_blank and is_its_own else None


def quantity_of(attempt: Attempt, words: Sequence[Token], places: Sequence[Referent]) -> Referent | None:
    """ "4 Speckled Mugs" is one line of a basket, with that quantity."""
    terms = attempt.terms([replace(word, tag="word") for word in words if word.value != "item"])
    name = naming.named(attempt, "text", terms, places) if terms and any(word.capital for word in words) else None
    line = naming.with_whole(name, []).whole if name else None
    quantity = naming.named(attempt, "value", [Term("quantity", frozenset({"@quantity"}))], [line]) if line else None
    return quantity if line and len(line.things) == 1 else None
