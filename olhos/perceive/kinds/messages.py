"""Messages and their tones: notices, toasts, errors, warnings and the like."""

from __future__ import annotations

from olhos.perceive import keywords
from olhos.perceive.colours import fits, is_tinted
from olhos.perceive.fit import floats, graded, is_chrome, kind
from olhos.perceive.kinds.texts import is_block
from olhos.perceive.labels import fields_by_label
from olhos.perceive.layout import is_out_of_flow
from olhos.perceive.records import is_repeated
from olhos.perceive.things import Fit, Thing
from olhos.screen import CONTROL_ROLES, PROBLEM_KINDS, TICK_ROLES

_NOTICE_HINTS = "alert banner callout notice notification toast snackbar flash note announcement admonition".split()


_ERROR_HINTS = "error errors errorlist errornote invalid err".split()


@kind("notice", outermost=True)
def notice(thing: Thing) -> Fit:
    if not 0 < thing.texts <= 8 or thing.role in CONTROL_ROLES or thing.within("button", "link"):
        return Fit.NO
    marked = thing.role == "alert" or (thing.hinted(*_NOTICE_HINTS) and thing.painted and thing.lettered)
    may_be_named = ((is_block(thing) or thing.painted) and not _names_a_control(thing)) or thing.fit("hero")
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
    is_a_label = any(field.role in TICK_ROLES for field in fields_by_label(thing.page).get(thing.written[0], ()))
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


for _problem in PROBLEM_KINDS:  # they stand on a page of their own, which `verify` makes
    kind(_problem)(lambda thing, role=_problem: graded(thing.role == role))  # type: ignore[misc]


@kind("toast")
def toast(thing: Thing) -> Fit:
    is_notice = thing.is_a("notice")
    lifted = thing.hinted("toast", "snackbar") or floats(thing) or thing.style.position == "absolute"
    return graded(is_notice and lifted, lookalike=is_notice)


@kind("tooltip", outermost=True)
def tooltip(thing: Thing) -> Fit:
    hovers = thing.painted and thing.style.position == "absolute"
    is_lifted = any(is_out_of_flow(part) for part in thing.lineage(3))
    # What opens one often has the word in its class too.
    named = thing.hinted("tooltip", "popover") and is_lifted and thing.role not in CONTROL_ROLES
    return graded(thing.texts and named, thing.texts and hovers)


def _speaks(thing: Thing) -> bool:
    """Whether it is a notice, or a text that stands in no notice and on no control."""
    if thing.is_a("notice") or (thing.has("recognised") and thing.region.text):  # on an image, they look like buttons
        return True
    return is_block(thing) and not thing.lies_in("notice") and not thing.within("button", "link", "columnheader")


def _may_wear_the_brand(thing: Thing) -> bool:
    """On these, red may be no more than the site's own colour."""
    return thing.is_a("badge", "button", "header") or _is_all_controls(thing)


@kind("error")
def error(thing: Thing) -> Fit:
    if not _speaks(thing):
        return graded(False, doubt=thing.role == "textbox" and keywords.says(thing, keywords.ERROR))
    if thing.role == "alert" and thing.has("refused"):
        return Fit.SURE
    if is_chrome(thing) and not thing.is_a("notice"):
        return graded(False, doubt=keywords.says(thing, keywords.ERROR))
    red = is_tinted(thing, "red") and thing.lettered and (thing.is_a("notice") or not _may_wear_the_brand(thing))
    faulty, denies = keywords.says(thing, keywords.FAULT), keywords.says(thing, keywords.DENIAL)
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
    is_data = thing.within("cell") and not keywords.says(thing, keywords.ERROR)
    # Words that cannot be read do not clear a notice.
    is_unread = thing.is_a("notice") and keywords.is_foreign(thing.page) and not is_tinted(thing, "green", "blue")
    return (
        (red and len(thing.words) > 1 and not thing.values)
        or (faulty and len(thing.words) <= 16 and not is_data)
        or is_unread
        or any(map(_is_an_error_line, thing.written[:8]))
    )


def _is_an_error_line(text: Thing) -> bool:
    """As a program writes one, at any length: "TypeError: …"."""
    start, colon, _ = text.own_text[:60].partition(":")
    return bool(
        (colon and keywords.found_in(start, keywords.ERROR)) or keywords.FOREIGN_ERROR.search(text.own_text[:200])
    )


@kind("warning")
def warning(thing: Thing) -> Fit:
    if not _speaks(thing):
        return graded(False, doubt=thing.role == "textbox" and keywords.says(thing, keywords.WARNING))
    named, amber = thing.hinted("warning", "warn", "caution"), is_tinted(thing, "yellow", "orange")
    said = keywords.says(thing, keywords.WARNING)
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
    glad = thing.hinted("success") or is_tinted(thing, "green") or keywords.says(thing, keywords.SUCCESS)
    adverse = keywords.says(thing, keywords.FAULT) or keywords.says(thing, keywords.DENIAL)
    is_sentence = len(thing.words) > 2 and not thing.is_a("button", "badge") and not thing.values
    is_sure = (
        glad and not adverse and (thing.is_a("notice") or (is_sentence and keywords.says(thing, keywords.SUCCESS)))
    )
    return graded(is_sure, glad and not adverse, (glad and is_sentence) or (thing.is_a("toast") and not adverse))


@kind("empty_state")
def empty_state(thing: Thing) -> Fit:
    is_note = _speaks(thing) and 1 < len(thing.words) <= 20 and not is_chrome(thing) and not thing.within("label")
    if not is_note or not keywords.says(thing, keywords.NOTHING):
        return Fit.NO
    row = thing.within("row", "item")
    return graded(row is None or not row.siblings(1, 1) or row.texts == thing.texts, True)


@kind("message", outermost=True)
def message(thing: Thing) -> Fit:
    fit = max(thing.fit(each) for each in ("notice", "error", "success", "empty_state"))
    return graded(fit == Fit.SURE, is_block(thing) and not thing.within("button") and not _names_a_control(thing))
