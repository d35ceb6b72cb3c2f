"""Texts by the part that they play: headings, messages and their tones, badges and values."""

from __future__ import annotations

import re

from olhos.perceive import cues
from olhos.perceive.belonging import LARGEST_RECORD, TICKS, fields_by_label, is_repeated, record_of
from olhos.perceive.captions import captions
from olhos.perceive.colours import fits, is_tinted
from olhos.perceive.fit import floats, found, graded, is_chrome, kind
from olhos.perceive.things import Fit, Page, Thing, in_order, kept
from olhos.screen import CONTROL_ROLES, FIELD_ROLES
from olhos.values import dates_in, values_in

_NOTICE_HINTS = "alert banner callout notice notification toast snackbar flash note announcement admonition".split()
_ERROR_HINTS = "error errors errorlist errornote invalid err".split()
_NAME = re.compile(r"(?:[A-ZÀ-Ý][\w.'-]+ ){1,3}[A-ZÀ-Ý][\w.'-]*")
_PHONE = re.compile(r"\(\d{2,3}\) ?\d{3,5}-\d{4}|\+\d[\d ()-]{8,20}|\b\d{3}-\d{3}-\d{4}\b")


def _is_block(thing: Thing) -> bool:
    return thing.is_prose and thing.block is thing


@kind("text")
def text(thing: Thing) -> Fit:
    """What is typed in a field is that field's value, and no text of the page."""
    in_a_line = not thing.fields and 0 < thing.texts <= 12 and thing.role != "screen"
    return graded(_is_block(thing), thing.is_prose or in_a_line)


@kind("thing")
def anything(thing: Thing) -> Fit:
    return graded(False, thing.texts or thing.region.label or thing.role in FIELD_ROLES or thing.role == "icon")


@kind("paragraph")
def paragraph(thing: Thing) -> Fit:
    prose = _is_block(thing) and thing.role in ("text", "group", "cell", "item")
    return graded(prose and len(thing.words) >= 6, prose)


@kind("heading", outermost=True)
def heading(thing: Thing) -> Fit:
    if not 0 < thing.texts <= 4 or thing.role == "heading":
        return graded(thing.role == "heading" and thing.texts)
    if not _is_block(thing) or thing.within("button") or len(thing.text) > 120:
        return Fit.NO
    # A large figure under a small caption is a value.
    size = max((part.font_size for part in thing.written if part.lettered), default=0) / thing.page.usual_font
    bold = thing.written[0].style.font_weight >= 600
    named = thing.hinted("title", "heading", "headline")
    leads = not thing.within("row", "link", "label") and thing.role != "label" and not thing.painted
    return graded(
        (named or size >= 1.35 or (bold and size >= 1.1 and leads)) and thing.lettered and not thing.values[1:],
        bold or size > 1 or thing.role == "columnheader" or thing.text.isupper() or thing.hinted("header"),
    )


@kind("subheading")
def subheading(thing: Thing) -> Fit:
    if not _is_block(thing):
        return Fit.NO
    follows = any(other.font_size > thing.font_size and other.fit("heading") for other in thing.siblings(1, 0))
    return graded(thing.hinted("subtitle", "subheading", "tagline", "lead") or follows, True)


@kind("notice", outermost=True)
def notice(thing: Thing) -> Fit:
    if not 0 < thing.texts <= 8 or thing.role in CONTROL_ROLES or thing.within("button", "link"):
        return Fit.NO
    marked = thing.role == "alert" or (thing.hinted(*_NOTICE_HINTS) and thing.painted and thing.lettered)
    may_be_named = ((_is_block(thing) or thing.painted) and not _names_a_control(thing)) or thing.fit("hero")
    return graded(marked or _looks_like_a_notice(thing), may_be_named)


def _looks_like_a_notice(thing: Thing) -> bool:
    """A tinted strip or a small floating box, with a few words, outside the site's frame."""
    box, fill = thing.box, thing.style.background if thing.style.filled else None
    if not thing.painted or box.height >= 130 or len(thing.words) < 2:
        return False
    tinted = fill and (not (fits(fill, "white") or fits(fill, "grey")) or is_tinted(thing, "red", "green"))
    strip = tinted and box.width > 3 * box.height > 78 and not thing.fields and not _is_one_of_many(thing)
    if not (strip or (floats(thing) and not thing.lies_in("dialog"))) or _is_pressed(thing):
        return False
    return not (is_chrome(thing) or thing.within("header") or thing.lies_in("header"))


def _names_a_control(thing: Thing) -> bool:
    """The setting "Email alerts" is no alert, and the menu's link "Sent" no message."""
    if thing.texts != 1 or not thing.written:
        return False
    is_a_label = any(field.role in TICKS for field in fields_by_label(thing.page).get(thing.written[0], ()))
    return is_a_label or (len(thing.words) <= 3 and _is_all_controls(thing))


def _is_one_of_many(thing: Thing) -> bool:
    is_listed = thing.role not in ("text", "group", "item") or (is_repeated(thing) and len(thing.siblings(2, 2)) > 1)
    return is_listed or _is_a_bubble(thing) or thing.within("cell") is not None


def _is_pressed(thing: Thing) -> bool:
    return _is_all_controls(thing) or (thing.texts == 1 and len(thing.words) <= 4 and thing.is_a("button"))


def _is_a_bubble(thing: Thing) -> bool:
    """Whether it is one of a conversation's messages, which take their colour from who speaks."""

    def is_narrow_box(each: Thing) -> bool:
        return each.painted and each.parent is not None and each.box.width < 0.8 * each.parent.box.width

    kin = (s for s in thing.siblings(3, 3) if (s.region.tag, s.font_size) == (thing.region.tag, thing.font_size))
    return is_narrow_box(thing) and sum(map(is_narrow_box, kin)) > 1


def _is_all_controls(thing: Thing) -> bool:
    return all(part.within("link", "button") for part in thing.written)


@kind("toast")
def toast(thing: Thing) -> Fit:
    is_notice = thing.is_a("notice")
    lifted = thing.hinted("toast", "snackbar") or floats(thing) or thing.style.position == "absolute"
    return graded(is_notice and lifted, lookalike=is_notice)


@kind("tooltip", outermost=True)
def tooltip(thing: Thing) -> Fit:
    hovers = thing.painted and thing.style.position == "absolute"
    is_lifted = any(part.style.position in ("absolute", "fixed") for part in thing.lineage(3))
    # What opens one often has the word in its class too.
    named = thing.hinted("tooltip", "popover") and is_lifted and thing.role not in CONTROL_ROLES
    return graded(thing.texts and named, thing.texts and hovers)


def _speaks(thing: Thing) -> bool:
    """Whether it is a notice, or a text that stands in no notice and on no control."""
    if thing.is_a("notice") or (thing.has("recognised") and thing.region.text):  # on an image, they look like buttons
        return True
    return _is_block(thing) and not thing.lies_in("notice") and not thing.within("button", "link", "columnheader")


def _may_wear_the_brand(thing: Thing) -> bool:
    """On these, red may be no more than the site's own colour."""
    return thing.is_a("badge", "button", "header") or _is_all_controls(thing)


@kind("error")
def error(thing: Thing) -> Fit:
    if not _speaks(thing):
        return graded(False, doubt=thing.role == "textbox" and cues.says(thing, cues.ERROR))
    if thing.role == "alert" and thing.has("refused"):
        return Fit.SURE
    if is_chrome(thing) and not thing.is_a("notice"):
        return graded(False, doubt=cues.says(thing, cues.ERROR))
    red = is_tinted(thing, "red") and thing.lettered and (thing.is_a("notice") or not _may_wear_the_brand(thing))
    faulty, denies = cues.says(thing, cues.FAULT), cues.says(thing, cues.DENIAL)
    is_sure = thing.role != "label" and ((red and (faulty or denies)) or _is_set_as_an_error(thing, red, faulty))
    return graded(is_sure, faulty or red, _may_be_an_error(thing, red, faulty), denies)


def _is_set_as_an_error(thing: Thing, red: bool, faulty: bool) -> bool:
    """By its class; or by its colour or its words, in a place where errors are shown."""
    near = list(thing.lineage(2))
    prominent = thing.font_size >= 1.3 * thing.page.usual_font or len(thing.page.written) <= 3
    if (thing.lettered or prominent) and any(p.hinted(*_ERROR_HINTS) and p.texts <= 4 and not p.fields for p in near):
        return True
    if thing.is_a("notice"):
        return red or faulty
    by_a_field = any(part.fields for part in near) and not prominent and thing.role != "heading"
    return (red and by_a_field) or (faulty and (thing.lies_in("dialog") or (prominent and len(thing.words) <= 8)))


def _may_be_an_error(thing: Thing, red: bool, faulty: bool) -> bool:
    is_data = thing.within("cell") and not cues.says(thing, cues.ERROR)
    # Words that cannot be read do not clear a notice.
    is_unread = thing.is_a("notice") and cues.is_foreign(thing.page) and not is_tinted(thing, "green", "blue")
    return (
        (red and len(thing.words) > 1 and not thing.values)
        or (faulty and len(thing.words) <= 16 and not is_data)
        or is_unread
        or any(map(_is_an_error_line, thing.written[:8]))
    )


def _is_an_error_line(text: Thing) -> bool:
    """As a program writes one, at any length: "TypeError: …"."""
    start, colon, _ = text.own_text[:60].partition(":")
    return bool((colon and cues.found_in(start, cues.ERROR)) or cues.FOREIGN_ERROR.search(text.own_text[:200]))


@kind("warning")
def warning(thing: Thing) -> Fit:
    if not _speaks(thing):
        return graded(False, doubt=thing.role == "textbox" and cues.says(thing, cues.WARNING))
    named, amber = thing.hinted("warning", "warn", "caution"), is_tinted(thing, "yellow", "orange")
    said = cues.says(thing, cues.WARNING)
    is_a_strip = amber and (thing.has("recognised") or (thing.painted and thing.box.width > 8 * thing.box.height))
    doubt = (said and len(thing.words) <= 16) or ((named or is_a_strip) and len(thing.words) > 2)
    return graded(
        (thing.is_a("notice") and (named or amber or said)) or (named and is_a_strip),
        named or amber or said,
        doubt,
        not _names_a_control(thing),
    )


@kind("success")
def success(thing: Thing) -> Fit:
    if not _speaks(thing) or thing.is_a("error") or thing.within("cell") or not thing.lettered:
        return Fit.NO
    glad = thing.hinted("success") or is_tinted(thing, "green") or cues.says(thing, cues.SUCCESS)
    adverse = cues.says(thing, cues.FAULT) or cues.says(thing, cues.DENIAL)
    is_sentence = len(thing.words) > 2 and not thing.is_a("button", "badge") and not thing.values
    is_sure = glad and not adverse and (thing.is_a("notice") or (is_sentence and cues.says(thing, cues.SUCCESS)))
    return graded(is_sure, glad and not adverse, (glad and is_sentence) or (thing.is_a("toast") and not adverse))


@kind("empty_state")
def empty_state(thing: Thing) -> Fit:
    is_note = _speaks(thing) and 1 < len(thing.words) <= 20 and not is_chrome(thing) and not thing.within("label")
    if not is_note or not cues.says(thing, cues.NOTHING):
        return Fit.NO
    row = thing.within("row", "item")
    return graded(row is None or not row.siblings(1, 1) or row.texts == thing.texts, True)


@kind("message", outermost=True)
def message(thing: Thing) -> Fit:
    fit = max(thing.fit(each) for each in ("notice", "error", "success", "empty_state"))
    return graded(fit == Fit.SURE, _is_block(thing) and not thing.within("button") and not _names_a_control(thing))


@kind("badge", outermost=True)
def badge(thing: Thing) -> Fit:
    if not 1 <= thing.texts <= 2 or thing.box.height > 44 or thing.fields or len(thing.text) > 30:
        return Fit.NO
    if thing.role in CONTROL_ROLES - {"link"} or thing.role in ("cell", "columnheader", "row", "label"):
        return Fit.NO
    marked = thing.hinted("badge", "tag", "chip", "pill", "label", "ribbon", "counter", "count") and thing.painted
    small = thing.painted and thing.box.width < 160 and thing.box.height < 30 and thing.role not in ("link", "item")
    shaped = small and (thing.style.filled or thing.style.radius) and not thing.hinted("btn", "button")
    return graded(
        marked or (shaped and thing.words), thing.is_prose and thing.texts == 1 and (thing.painted or thing.values)
    )


@kind("code", outermost=True)
def code(thing: Thing) -> Fit:
    return graded(thing.region.tag == "pre" and thing.texts, thing.hinted("code") and thing.texts)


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
