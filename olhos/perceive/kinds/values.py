"""Texts by the sort of value that they show."""

from __future__ import annotations

import re

from olhos.perceive.captions import captions
from olhos.perceive.fit import found, graded, kind
from olhos.perceive.page import Page
from olhos.perceive.records import LARGEST_RECORD, record_of
from olhos.perceive.things import Fit, Thing, in_order, kept
from olhos.values import dates_in, values_in

_NAME = re.compile(r"(?:[A-ZÀ-Ý][\w.'-]+ ){1,3}[A-ZÀ-Ý][\w.'-]*")


_PHONE = re.compile(r"\(\d{2,3}\) ?\d{3,5}-\d{4}|\+\d[\d ()-]{8,20}|\b\d{3}-\d{3}-\d{4}\b")


@found("value")
def values(page: Page) -> dict[Thing, Fit]:
    fields = (thing for thing in page.things if thing.role in ("textbox", "select", "slider"))
    return dict.fromkeys(in_order({*captions(page), *fields}), Fit.SURE)


def _holds_a(thing: Thing, *types: str) -> bool:
    """Whether it is the smallest thing that shows a whole value of one of these types."""
    return _is_a_whole_text(thing) and any(value.type in types for value in thing.values)


def _is_a_whole_text(thing: Thing) -> bool:
    glued = thing.is_prose and any(part.region.joined for part in thing.children)
    return glued or bool(thing.own_text and not thing.region.joined)


@kind("price")
def price(thing: Thing) -> Fit:
    return _as_a_price(thing) or graded(False, doubt=_stands_for_a_price(thing))


def _stands_for_a_price(thing: Thing) -> bool:
    """Whether it is where like records have their price, as "$NaN" or "Sold out" may be."""
    if not thing.region.text or thing.region.joined or thing.within("columnheader"):
        return False
    record = record_of(thing)
    if not 1 < record.texts <= LARGEST_RECORD or any(map(_as_a_price, record.written)):
        return False
    at = record.written.index(thing)
    twins = (other.written[at] for other in record.siblings(2, 2) if len(other.written) == len(record.written))
    return any(twin.font_size == thing.font_size and _as_a_price(twin) == Fit.SURE for twin in twins)


@kept
def _as_a_price(thing: Thing) -> Fit:
    values = values_in(thing.text, thing.page.screen.language) if _is_a_whole_text(thing) else []
    # With no sign, "TOP 10" is no sum of Tongan money, and "CHF 40" may be no price.
    is_signed = any(value.is_money and not value.text.replace(" ", "").isalnum() for value in values)
    is_bare = _holds_a(thing, "number") and not thing.lettered
    return graded(is_signed, is_bare, doubt=any(value.is_money for value in values))


@kind("number")
def number(thing: Thing) -> Fit:
    return graded(_holds_a(thing, "number", "money", "percent"), _holds_a(thing, "code"))


@kind("percentage")
def percentage(thing: Thing) -> Fit:
    return graded(_holds_a(thing, "percent"))


@kind("email")
def email(thing: Thing) -> Fit:
    return graded(_holds_a(thing, "email"))


@kind("phone")
def phone(thing: Thing) -> Fit:
    return graded(_PHONE.search(thing.own_text), doubt=sum(map(str.isdigit, thing.own_text[:30])) >= 9)


@kind("date")
def date(thing: Thing) -> Fit:
    if not thing.own_text or not thing.values:
        return Fit.NO
    is_marked = thing.hinted("date") or thing.region.tag == "time"
    return graded(dates_in(thing.own_text, thing.page.screen.language), doubt=is_marked)


@kind("person")
def person(thing: Thing) -> Fit:
    """A text in the form of a full name."""
    return graded(thing.region.text and _NAME.fullmatch(thing.text) and not thing.within("button", "columnheader"))
