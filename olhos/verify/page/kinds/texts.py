"""Texts by the part that they play: headings, notices, errors, badges and values."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from olhos.screen import CONTROL_ROLES
from olhos.verify.check.colours import fits
from olhos.verify.language import concepts
from olhos.verify.page.kinds.fit import Fit, floats, graded, is_outermost, sure
from olhos.verify.page.things import Thing

if TYPE_CHECKING:
    from olhos.verify.page.kinds import Kinds

_NOTICE_HINTS = "alert banner callout notice notification toast snackbar flash note announcement admonition".split()
_HTTP_STATUS = re.compile(r"(?<![\w$€£.,#])[1-5][0-3]\d(?![\w%]|[.,]\d)")
_NAME = re.compile(r"(?:[A-ZÀ-Ý][\w.'-]+ ){1,3}[A-ZÀ-Ý][\w.'-]*")


def as_text(kinds: Kinds, thing: Thing) -> Fit:
    return graded(thing.is_prose and thing.block is thing, thing.is_prose or (thing.texts and thing.texts <= 3))


def as_paragraph(kinds: Kinds, thing: Thing) -> Fit:
    prose = thing.is_prose and thing.block is thing and thing.role in ("text", "group", "cell", "item")
    return graded(prose and len(thing.wording.atoms) >= 6, prose)


def as_heading(kinds: Kinds, thing: Thing) -> Fit:
    if not thing.texts or thing.texts > 4 or (thing.parent and thing.parent.within("heading")):
        return Fit.NO
    if thing.role == "heading":
        return Fit.SURE
    if not thing.is_prose or thing.block is not thing or thing.within("button", "textbox"):
        return Fit.NO
    large = thing.font_size >= 1.35 * kinds.usual_font
    bold = thing.style.font_weight >= 600 or thing.role == "columnheader" or thing.font_size > kinds.usual_font
    return graded(
        thing.hinted("title", "heading", "headline") or (large and any(map(str.isalpha, thing.text))), bold or large
    )


def as_subheading(kinds: Kinds, thing: Thing) -> Fit:
    if not (thing.is_prose and thing.block is thing):
        return Fit.NO
    before = [other for other in kinds.context.siblings(thing, 1, 0) if other.font_size > thing.font_size]
    return graded(
        thing.hinted("subtitle", "subheading", "tagline", "lead") or any(kinds.fit("heading", each) for each in before),
        True,
    )


def as_message(kinds: Kinds, thing: Thing) -> Fit:
    return max(kinds.fit("notice", thing), kinds.fit("error", thing), min(kinds.fit("text", thing), Fit.IF_NAMED))


def as_notice(kinds: Kinds, thing: Thing) -> Fit:
    if not thing.texts or thing.texts > 8 or thing.role in CONTROL_ROLES or thing.within("button", "link"):
        return Fit.NO
    words = len(thing.wording.atoms)
    marked = thing.role == "alert" or (thing.hinted(*_NOTICE_HINTS) and thing.painted)
    tinted = (
        thing.style.filled
        and thing.painted
        and thing.style.background
        and not any(fits(thing.style.background, n) for n in ("white", "grey"))
    )
    strip = (
        tinted
        and words >= 3
        and thing.box.width > 3 * thing.box.height
        and 26 < thing.box.height < 130
        and not thing.fields
    )
    looks = (strip and thing.role in ("text", "group") and not kinds.context.is_repeated(thing)) or (
        thing.painted and words >= 2 and floats(thing) and thing.style.position == "fixed"
    )
    nested = any(
        kinds.fit("notice", above) == Fit.SURE for above in list(thing.ancestors())[:3] if above.role != "screen"
    )
    is_notice = not nested and (
        marked or (looks and not kinds.is_chrome(thing) and kinds.fit("header", thing) != Fit.SURE)
    )
    return graded(is_notice, (thing.is_prose and thing.block is thing) or thing.painted or kinds.fit("hero", thing))


def as_toast(kinds: Kinds, thing: Thing) -> Fit:
    fit = kinds.fit("notice", thing)
    small = fit == Fit.SURE and (
        thing.hinted("toast", "snackbar") or (floats(thing) or thing.style.position == "absolute")
    )
    return graded(small, fit == Fit.SURE)


def as_tooltip(kinds: Kinds, thing: Thing) -> Fit:
    return graded(
        thing.texts and is_outermost(thing, "tooltip", "popover"),
        thing.texts and thing.painted and thing.style.position == "absolute",
    )


def _tinted(thing: Thing, *names: str) -> bool:
    colours = [part.style.color for part in thing.subtree() if part.own_text][:1]
    colours += [thing.style.background, thing.style.border] if thing.painted else []
    return any(colour and fits(colour, name) for colour in colours for name in names)


def as_error(kinds: Kinds, thing: Thing) -> Fit:
    is_notice = kinds.fit("notice", thing) == Fit.SURE
    if not is_notice and not (thing.is_prose and thing.block is thing and not kinds.inside(thing, "notice")):
        return Fit.NO
    if thing.within("button", "link", "columnheader") or (kinds.is_chrome(thing) and not is_notice):
        return Fit.NO
    words, near = len(thing.wording.atoms), list(thing.lineage())[:2]
    lettered = any(atom.value is None for atom in thing.wording.atoms)
    marked = (
        any(part.hinted("error", "errors", "invalid", "err") and part.texts <= 4 and not part.fields for part in near)
        and thing.role != "label"
    )
    red = _tinted(thing, "red") and lettered and not kinds.fit("badge", thing)
    faulty = not concepts().faults.isdisjoint(thing.wording.keys)
    is_a_number = faulty and all(
        thing.wording.atoms[at].value for key in concepts().faults for at in thing.wording.places.get(key, ())
    )
    prominent = thing.font_size >= 1.3 * kinds.usual_font and words <= 8
    by_a_field = any(part.fields for part in near) and thing.role != "label"
    certain = (
        (marked and (lettered or prominent))
        or (red and (is_notice or by_a_field or thing.wording.is_adverse()))
        or (faulty and (is_notice or prominent))
    )
    doubt = (red and words > 1 and not thing.wording.values) or (
        faulty and words <= 12 and not thing.within("cell") and not is_a_number
    )
    return Fit.SURE if certain else Fit.DOUBT if doubt else graded(False, thing.wording.is_adverse() or red)


def as_warning(kinds: Kinds, thing: Thing) -> Fit:
    fit = kinds.fit("notice", thing)
    marked = thing.hinted("warning", "warn", "caution") or "warn" in thing.wording.keys if fit else False
    return graded(fit == Fit.SURE and (marked or _tinted(thing, "yellow", "orange")), fit, False)


def as_badge(kinds: Kinds, thing: Thing) -> Fit:
    if (
        not 1 <= thing.texts <= 2
        or thing.box.height > 44
        or len(thing.text) > 30
        or thing.role in CONTROL_ROLES - {"link"} | {"cell", "item", "row", "label"}
    ):
        return Fit.NO
    marked = thing.hinted("badge", "tag", "chip", "pill", "label", "ribbon", "counter", "count") and thing.painted
    shaped = (
        thing.style.filled
        and thing.painted
        and thing.box.width < 160
        and thing.box.height <= 36
        and thing.role != "link"
    )
    return graded(
        marked or (shaped and not thing.hinted("btn", "button")),
        thing.is_prose and (thing.painted or thing.wording.values),
    )


def as_code(kinds: Kinds, thing: Thing) -> Fit:
    return graded(thing.region.tag == "pre" and thing.texts, thing.hinted("code") and thing.texts)


def _value_of(thing: Thing, *types: str) -> Fit:
    if not thing.own_text and not (
        thing.is_prose and thing.children and any(part.region.joined for part in thing.children)
    ):
        return Fit.NO
    return sure(any(value.type in types for _, value in thing.wording.values))


def as_price(kinds: Kinds, thing: Thing) -> Fit:
    return _value_of(thing, "money") or graded(False, _value_of(thing, "number"))


def as_date(kinds: Kinds, thing: Thing) -> Fit:
    if not thing.own_text:
        return Fit.NO
    wording = thing.wording
    calendar = any(wording.keys & names for names in concepts().rivals if "@june" in names or "monday" in names)
    dated = _value_of(thing, "date") or (calendar and wording.values) or thing.hinted("date") or "@ago" in wording.keys
    return graded(dated and len(wording.content) <= 12, wording.values, dated or calendar)


def as_number(kinds: Kinds, thing: Thing) -> Fit:
    return _value_of(thing, "number", "money", "percent", "code") or graded(False, thing.own_text)


def as_httpstatus(kinds: Kinds, thing: Thing) -> Fit:
    has_one = thing.own_text and _HTTP_STATUS.search(thing.own_text)
    return graded(has_one and _HTTP_STATUS.match(thing.own_text.strip()), has_one)


def as_percentage(kinds: Kinds, thing: Thing) -> Fit:
    return _value_of(thing, "percent")


def as_status(kinds: Kinds, thing: Thing) -> Fit:
    if not thing.own_text:
        return Fit.NO
    marked = kinds.fit("badge", thing) == Fit.SURE or thing.hinted("status")
    return graded(marked and any(map(str.isalpha, thing.text)) and not kinds.is_chrome(thing), len(thing.text) < 60)


def as_name(kinds: Kinds, thing: Thing) -> Fit:
    return graded(
        thing.region.text and _NAME.fullmatch(thing.text) and thing.role != "button",
        thing.own_text or thing.role == "textbox",
    )
