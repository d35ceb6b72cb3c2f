"""Pictures and charts, and what the model may be asked about them."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.claims import colour, depicts, inside
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, select
from olhos.read.lexicon import concepts
from olhos.read.members import items_named
from olhos.read.tokens import Token, UnreadError
from olhos.read.wording import Term, typed


def titled_chart(attempt: Attempt, head: Token, words: Sequence[Token], places: Sequence[Referent]) -> Referent | None:
    """ "The revenue line chart": its title says what it is of, and its pixels what sort it is."""
    sorts = [word for word in words if attempt.language.is_in("charts", word.text)]
    terms = attempt.terms([word for word in words if word not in sorts])
    chart = naming.named(attempt, "chart", terms, places) if sorts else None
    return chart and pictured(attempt, chart, [*sorts, head])


def images_of_items(attempt: Attempt, kind: str, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    items = items_named(attempt, terms, places) if kind == "image" else None
    images = naming.candidates(attempt, "image", [items]) if items else []
    return Referent(select("image", inside(items.selector)), images) if items and images else None


def pictured(attempt: Attempt, pictures: Referent, words: Sequence[Token]) -> Referent:
    attempt.loose = True
    colours = [colour(word.value, "some") for word in words if word.tag == "colour"]
    if any(
        word.tag in ("number", "value", "not", "no", "without", "several")
        or word.value in ("left", "right")
        or word.value.isdecimal()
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
