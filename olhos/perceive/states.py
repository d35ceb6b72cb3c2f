"""Whether a thing is checked, empty, open and so on. None means that the state does not apply to it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from olhos.colour import colour_name
from olhos.perceive import keywords
from olhos.perceive.colours import NEUTRALS, fits
from olhos.perceive.fields import is_filled, is_ticked
from olhos.perceive.geometry import gap, on_one_line
from olhos.perceive.kinds.controls import knob_of
from olhos.perceive.labels import fields_by_label, label_of
from olhos.perceive.lists import list_of, lists, lists_of_entries
from olhos.perceive.records import is_repeated, record_of
from olhos.perceive.tables import shared_cells
from olhos.perceive.things import Fit, Thing, inside
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, TICK_ROLES
from olhos.truth import MAYBE, NO, YES, Truth, agreed, truth

_SEGMENT_GAP = 4  # pixels between the halves of one control
OPPOSITES = {"unchecked": "checked", "enabled": "disabled", "collapsed": "expanded", "filled": "empty"}


def state_of(thing: Thing, state: str) -> Truth | None:
    is_drawn = thing.has("recognised") or thing.page.screen.source == "image"
    if is_drawn and thing.role == "checkbox" and state in ("checked", "unchecked"):
        return truth(state == "unchecked")  # only an empty one is inferred
    if is_drawn and state == "loading":
        return max(_loading(thing), MAYBE)
    in_the_pixels = state in ("uppercase", "monochrome") or (state == "empty" and thing is thing.page.root)
    if is_drawn and not thing.has(state) and not in_the_pixels:
        return None
    if state in ("checked", "unchecked") and [tick.has("mixed") for tick in _fields(thing, TICK_ROLES)] == [True]:
        return NO
    if state in OPPOSITES:
        answer = state_of(thing, OPPOSITES[state])
        if state == "filled" and len(fields := _fields(thing)) > 1:
            return min(is_filled(field) for field in fields)
        return None if answer is None else answer.opposite
    return _STATES[state](thing)


def _fields(thing: Thing, roles: Sequence[str] = ("textbox", "select")) -> list[Thing]:
    """The fields that a thing is, holds or labels."""

    def among(things: Sequence[Thing]) -> list[Thing]:
        drawn = ("switch", "checkbox") if "switch" in roles else ()
        marked = [part for part in things if part.role in roles]
        return marked or [part for part in things if part.role != "button" and any(map(part.fit, drawn))]

    if (held := among(thing.subtree(400))) or not thing.is_prose or thing.role == "heading":
        return held
    # A link beside a checkbox is not its label, unless they make one of a list's records.
    may_label = roles == TICK_ROLES and (not thing.within("link", "button") or is_repeated(record_of(thing)))
    in_record = among(record_of(thing).subtree(60)) if may_label else []
    return among(fields_by_label(thing.page).get(thing, ())) or (in_record if len(in_record) == 1 else [])


def controls_of(thing: Thing) -> list[Thing]:
    if control := thing.within(*CONTROL_ROLES):
        return [control]
    held = [part for part in thing.subtree(400) if part.role in CONTROL_ROLES]
    return (
        held
        or _fields(thing, tuple(FIELD_ROLES))
        or [part for part in thing.lineage(2) if part.is_a("button", "option")]
    )


def _of_each(things: Sequence[Thing], test: Callable[[Thing], Truth]) -> Truth | None:
    return agreed(map(test, things)) if things else None


def _checked(thing: Thing) -> Truth | None:
    def ticked(tick: Thing) -> Truth:
        if tick.role in TICK_ROLES or knob_of(tick):
            return is_ticked(tick)
        marked = any(keywords.sign_of(part) == "tick" for part in tick.subtree(3))
        return truth(marked, tick.children or (tick.style.filled and tick.style.background != tick.ground))

    if thing.role in ("cell", "icon", "image") and not thing.words:  # a sign that stands for yes or no
        signs = {keywords.sign_of(part) for part in thing.subtree(4)} & {"tick", "close"}
        if len(signs) == 1:
            return truth("tick" in signs)
    pressed = thing.role == "button" and thing.has("selected") and not knob_of(thing)
    return YES if pressed else _of_each([thing] if knob_of(thing) else _fields(thing, TICK_ROLES), ticked)


def _selected(thing: Thing) -> Truth | None:
    if thing.role in ("select", "textbox", "screen") or thing.lies_in("breadcrumb"):
        return None
    if len(_fields(thing, TICK_ROLES)) == 1:
        return _checked(thing)
    mine = next((part for part in thing.lineage(6) if part.texts <= 30 and _peers(part)), None)
    peers = _peers(mine) if mine else []
    if any(part.has("selected") for part in _bearers_of_a_mark(thing, mine)):
        return MAYBE if mine and any(_alone_stands_out(peer, [mine, *peers]) for peer in peers[:12]) else YES
    if mine is None or mine.has("disabled"):
        return None
    if any(part.has("selected") or part.has("checked") for peer in peers for part in peer.subtree(4)):
        return MAYBE if _alone_stands_out(mine, peers) else NO
    return None if any(peer.lettered != mine.lettered for peer in peers if peer.texts) else _by_its_look(mine, peers)


def _bearers_of_a_mark(thing: Thing, mine: Thing | None) -> list[Thing]:
    """The things around and in it whose being selected is its own."""
    entry = thing.within("item") or thing.page.root  # a submenu's entries are not selected by their menu being so
    near = [part for part in thing.lineage(4) if part.texts <= thing.texts + 2 and entry.holds(part)]
    near += [part for part in thing.subtree(4) if part.texts == thing.texts or part.role in CONTROL_ROLES][:3]
    return near + ([part for part in mine.subtree(2) if part.texts == mine.texts] if mine else [])


def _alone_stands_out(tab: Thing, strip: Sequence[Thing]) -> bool:
    """Whether it has more paint than the others, which are all alike, and so looks selected whatever is marked."""
    others = [_look(other) for other in strip if other is not tab]
    is_a_tab = any(part.role == "tab" for part in tab.subtree(2)) and not tab.has("focused")
    return is_a_tab and len(others) > 1 and len(set(others)) == 1 and len(_look(tab)) > len(others[0])


def _by_its_look(mine: Thing, peers: Sequence[Thing]) -> Truth:
    looks, own = [_look(peer) for peer in peers], _look(mine)
    if own in looks:
        return truth(False, mine.texts > 3 and inside(mine.page.sure("badge"), mine) and mine.role != "row")
    if len(peers) == 1 and mine.is_a("button") and gap(mine.box, peers[0].box) > _SEGMENT_GAP:
        return MAYBE  # as likely the chief of two actions
    if mine.role != "row" and own == ("+",) and all(fits(p.style.color or (0, 0, 0), "red") for p in mine.written):
        return MAYBE  # red letters as likely warn
    # Of two, it is the one with more paint on it; of more, the odd one out.
    is_odd = len(set(looks)) == 1 if len(looks) > 1 else len(own) > len(looks[0]) and own[-1] >= looks[0][-1]
    return truth(is_odd or (len(looks) > 8 and len(set(looks)) <= 2 and len(own) > max(map(len, looks))), True)


def _peers(thing: Thing) -> list[Thing]:
    if thing.role == "cell":
        table = thing.within("table") or thing
        return (
            [cell for cell in table.subtree(120) if cell.role == "cell" and cell is not thing and cell.texts]
            if len(thing.text) <= 2
            else []
        )
    if listing := list_of(thing):
        return [peer for peer in listing.members[:45] if peer is not thing]
    others = [other for other in thing.siblings(6, 6) if other.texts == thing.texts == 1 and other.role == thing.role]
    return [other for other in others if _is_cut_alike(thing, other)] if len(others) > 1 else []


def _is_cut_alike(one: Thing, other: Thing) -> bool:
    """Entries to choose among differ in their paint, and not in their build."""
    heights = sorted((one.box.height, other.box.height))
    is_even = heights[1] < 1.25 * heights[0] or (one.is_like(other) and on_one_line(one.box, other.box))
    return is_even and (one.font_size, one.region.tag) == (other.font_size, other.region.tag)


def _look(member: Thing) -> tuple[str, ...]:
    """Its paint in names, so that near shades are alike; the last entry is its lettering."""
    if member.role == "row":
        return (str(member.style.background),)
    shape = next((part for part in member.subtree(3) if part.painted and part.texts == member.texts), None)
    fill = shape.style.background if shape and shape.style.background != shape.ground else None
    colours = (colour_name(colour) for colour in (fill, shape.style.border if shape else None) if colour)
    first = member.written[0].style if member.written else member.style
    is_coloured = first.color is not None and colour_name(first.color) not in NEUTRALS
    return *colours, "+" * is_coloured + "+" * (first.font_weight >= 600)


def _disabled(thing: Thing) -> Truth | None:
    def disabled(control: Thing) -> Truth:
        is_marked = any(part.has("disabled") for part in control.lineage(2))
        return truth(is_marked, control.has("inert") or control.style.opacity < 0.7)

    return YES if thing.has("disabled") else _of_each(controls_of(thing), disabled)


def _empty(thing: Thing) -> Truth | None:
    page = thing.page
    if thing is page.root:
        return truth(page.screen.is_blank)
    if thing.role == "table":
        return truth(not inside(page.sure("row"), thing))
    if thing.role != "list" and (fields := _fields(thing)) and not _has_entries(thing):
        typed = [field for field in fields if field.role == "textbox"] or fields
        # A choice that is made beside empty fields may be the form's own default.
        choices = [*map(is_filled, fields), *(is_ticked(t) for t in thing.subtree(400) if t.role in TICK_ROLES)]
        return max(*map(is_filled, typed), min(max(choices), MAYBE)).opposite
    return _holds_nothing(thing)


def _holds_nothing(thing: Thing) -> Truth | None:
    page = thing.page
    if thing.role in ("list", "cell"):
        says_so = not thing.members and inside(page.sure("empty_state"), thing)
        return truth(says_so or not (thing.children or thing.texts))
    if inside(page.sure("empty_state"), thing):
        return truth(not any(each.members[0].role in ("item", "row") for each in inside(lists(page), thing)), True)
    if thing.is_a("pane") and len(thing.subtree(5)) < 5 and sum(part.lettered for part in thing.written) == 1:
        return YES  # it has its title alone
    counter = thing.within("button", "link") or record_of(thing)
    if counter.texts <= 3 and len(numbers := [v.amount for v in counter.values if v.type == "number"]) == 1:
        return truth(numbers[0] == 0)
    held = (part for kind in ("row", "listing", "card") for part in inside(page.sure(kind), thing))
    return NO if any(part is not thing or thing.role == "row" for part in held) else None


def _has_entries(thing: Thing) -> bool:
    """A chat with messages in it is not empty for its field being so."""
    firsts = (each.members[0] for each in lists_of_entries(thing))
    return thing.role != "form" and any(first.role in ("item", "row") or first.painted for first in firsts)


def _expanded(thing: Thing) -> Truth | None:
    if thing.is_a("dialog", "tooltip", "submenu"):
        return YES
    if thing.role == "select":
        is_listing = any(option.role != "radio" for option in thing.page.sure("option"))
        return truth(is_listing, True) if thing.has("expanded") else NO if thing.has("collapsed") else None
    if thing.is_a("sidebar"):
        return truth(thing.box.width > 120, True)
    if endpoint := next((part for part in thing.lineage(8) if part.is_a("endpoint")), None):
        return truth(endpoint.box.height > 120)
    marked = (p for p in (*thing.lineage(4), *thing.subtree(4)) if p.has("expanded") or p.has("collapsed"))
    opener = next(marked, None) or thing.within("link", "button")
    opener = opener or next((child for child in thing.children[:1] if child.role in ("link", "button")), None)
    if opener is None:
        return None
    return _has_opened(opener)


def _has_opened(opener: Thing) -> Truth | None:
    """Markup often says "expanded" when nothing is: what counts is that something shows under the opener."""
    if opener.has("expanded") and opener.has("collapsed"):
        return MAYBE
    top = [part for part in opener.lineage(4) if part.texts == opener.texts][-1]
    panel = [s for s in top.siblings(0, 1) if s.texts and s.box.y >= top.box.bottom - 8 and not s.is_like(top)]
    is_another = any(part.has("expanded") or part.has("collapsed") for each in panel for part in each.subtree(3))
    if opener.has("expanded"):
        return truth(panel, not top.within("item"))
    if panel and panel[0].is_a("submenu"):
        return YES
    if not opener.has("collapsed"):
        return NO if top.within("item") and not panel else None
    is_its_own = (
        panel and not is_another and (len(top.siblings(2, 2)) == 1 or any(map(top.is_like, top.siblings(0, 2)[1:])))
    )
    return truth(False, is_its_own)


def _invalid(thing: Thing) -> Truth | None:
    def invalid(field: Thing) -> Truth:
        red = field.style.border is not None and fits(field.style.border, "red")
        is_shown = field.has("refused") or (red and not field.has("focused")) or errors_of(field)
        return truth(field.has("invalid") or is_shown, red or field.has("malformed"))

    return _of_each(_fields(thing, tuple(FIELD_ROLES)), invalid)


def errors_of(field: Thing) -> list[Thing]:
    """The error messages that stand with a field."""
    return [message for message in messages_by(field) if message.is_a("error")]


def messages_by(field: Thing) -> list[Thing]:
    """With those that may be errors."""
    record = record_of(field)
    near = [record] if record.texts > 1 or field.parent is None else []
    near += [other for other in record.siblings(0, 1) if not other.fields and other.box.y - field.box.bottom < 30]
    parts = (part for whole in near if whole.fields <= 1 for part in whole.subtree(60))
    return [part for part in parts if part.fit("error") > Fit.LOOKALIKE and not field.holds(part)]


def parts_outside(thing: Thing) -> list[Thing]:
    """What is a thing's own and is not in it: a field's error, or the cell that a row shares with the one above."""
    return messages_by(thing) if thing.role in FIELD_ROLES else shared_cells(thing)


def _required(thing: Thing) -> Truth | None:
    def required(field: Thing) -> Truth:
        label = label_of(field)
        starred = "*" in field.region.label + field.region.placeholder + (label.text if label else "")
        record = record_of(field)
        starred |= record.fields == 1 and any(
            part.own_text.strip() == "*" or part.own_text.endswith(" *") for part in record.written
        )
        return truth(starred or field.has("required"), keywords.says(record, keywords.REQUIRED))

    return (
        YES if thing.is_prose and thing.text.endswith("*") else _of_each(_fields(thing, tuple(FIELD_ROLES)), required)
    )


def _of_texts(test: Callable[[Thing], object]) -> Callable[[Thing], Truth | None]:
    def state(thing: Thing) -> Truth | None:
        texts = [part for part in thing.written[:200] if part.words and (part is thing or not part.within("button"))]
        return _of_each(texts or thing.written[:1], lambda part: truth(test(part)))

    return state


def _flag(state: str, parts: Callable[[Thing], Sequence[Thing]]) -> Callable[[Thing], Truth | None]:
    return lambda thing: _of_each(parts(thing), lambda part: truth(part.has(state)))


def _round(thing: Thing) -> Truth:
    box, pixels = thing.box, thing.page.screen.pixels_in(thing.box).astype(int)
    even = 0.8 < box.width / max(box.height, 1) < 1.25
    rounded = any(p.style.radius >= 0.4 * box.height and p.box.area < 1.5 * box.area for p in thing.lineage(2))
    corners_alike = thing.role in ("image", "icon") and pixels.size and abs(pixels[0, 0] - pixels[-1, -1]).max() < 6
    return truth(rounded and even, rounded or (even and corners_alike))


def _monochrome(thing: Thing) -> Truth:
    pixels = thing.page.screen.pixels_in(thing.box)[::4, ::4].astype(int)
    coloured = float((pixels.max(axis=2) - pixels.min(axis=2) > 24).mean()) if pixels.size else 1.0
    return truth(coloured < 0.04, coloured < 0.2)


def _plain(thing: Thing) -> Truth | None:
    """A picture that is one flat tone, but for a little lettering."""
    pixels = thing.page.screen.pixels_in(thing.box).astype(int)
    if thing.role != "image" or thing.has("broken") or min(pixels.shape[:2]) < 24:
        return None
    tone = pixels[len(pixels) // 8, pixels.shape[1] // 8]
    return truth((abs(pixels - tone).max(axis=2) < 8).mean() > 0.85)


def _loading(thing: Thing) -> Truth:
    spinners = {spinner: fit for spinner, fit in thing.page.all("spinner").items() if thing.holds(spinner)}
    return truth(any(spinner.is_a("spinner") for spinner in spinners), spinners)


def _dimmed(thing: Thing) -> Truth | None:
    share = sum(part.has("dimmed") for part in thing.written) / len(thing.written) if thing.written else None
    return None if share is None else truth(share > 0.5, share > 0.2)


def _done(thing: Thing) -> Truth | None:
    """A task is done when it is ticked or crossed out, and open when it is neither."""
    ticked, struck = _checked(thing), _STATES["struck"](thing)
    return YES if YES in (ticked, struck) and ticked != NO else MAYBE if struck == YES else ticked


_STATES: dict[str, Callable[[Thing], Truth | None]] = {
    "checked": _checked,
    "selected": _selected,
    "disabled": _disabled,
    "empty": _empty,
    "expanded": _expanded,
    "invalid": _invalid,
    "required": _required,
    "done": _done,
    "focused": _flag("focused", controls_of),
    "readonly": _flag("readonly", controls_of),
    "masked": _flag("secret", _fields),
    "broken": _flag("broken", lambda thing: [part for part in thing.subtree(400) if part.role == "image"]),
    "struck": _of_texts(lambda part: part.has("struck")),
    "underlined": _of_texts(lambda part: part.has("underlined")),
    "italic": _of_texts(lambda part: part.has("italic")),
    "bold": _of_texts(lambda part: part.style.font_weight >= 600),
    "uppercase": lambda thing: truth(thing.text.isupper()) if thing.text else None,
    "circular": _round,
    "monochrome": _monochrome,
    "plain": _plain,
    "loading": _loading,
    "dimmed": _dimmed,
}
STATES = (*_STATES, *OPPOSITES)
