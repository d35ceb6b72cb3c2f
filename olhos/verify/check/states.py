"""Whether a thing is checked, empty, open and so on. None means that the state does not apply to it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from olhos.colour import colour_name
from olhos.screen import CONTROL_ROLES, FIELD_ROLES
from olhos.verify.check.colours import NEUTRALS, fits, has_colour
from olhos.verify.check.truth import MAYBE, NO, YES, Truth, agreed, truth
from olhos.verify.page.collections import Collections
from olhos.verify.page.context import Context
from olhos.verify.page.kinds import Fit, Kinds
from olhos.verify.page.things import Thing, inside

_OPPOSITES = {"unchecked": "checked", "enabled": "disabled", "closed": "open", "unmasked": "masked", "hollow": "solid"}
_TICKS = ("checkbox", "radio", "switch")
_OF_TEXT = {"struck", "underlined", "italic"}


class States:
    def __init__(self, context: Context, kinds: Kinds, collections: Collections) -> None:
        self.context, self.kinds, self.collections = context, kinds, collections

    def of(self, thing: Thing, state: str) -> Truth | None:
        if thing.has("recognised") and state != "uppercase":
            return None
        if state in _OPPOSITES:
            answer = self.of(thing, _OPPOSITES[state])
            return None if answer is None else answer.opposite
        if state in _OF_TEXT:
            return self._of_texts(thing, lambda part: part.has(state))
        if state in ("focused", "readonly", "dimmed"):
            parts = self._controls(thing) if state != "dimmed" else [p for p in thing.subtree() if p.own_text]
            share = sum(part.has(state) for part in parts) / len(parts) if parts else None
            return None if share is None else truth(share > 0.5)
        check: Callable[[Thing], Truth | None] = getattr(self, f"_{state}")
        return check(thing)

    def fields(self, thing: Thing, roles: Sequence[str] = ("textbox", "select")) -> list[Thing]:
        """The fields that a thing is, holds or labels."""
        inside = [part for part in thing.subtree() if part.role in roles]
        if inside or not thing.is_prose or thing.role == "heading":
            return inside
        near = [
            p for above in list(thing.ancestors())[:3] if above.texts <= 40 for p in above.subtree() if p.role in roles
        ]
        labelled = [f for f in near if (label := self.context.label_of(f)) and label.holds(thing)]
        named = [f for f in near if f.region.label and thing.text in f.region.label and len(thing.text) > 1]
        in_record = [
            part for part in self.context.record(thing).subtree() if part.role in roles and part.role in _TICKS
        ]
        return list(
            dict.fromkeys(
                [f for f in named if f.region.label == thing.text]
                or labelled
                or named
                or (in_record if len(in_record) == 1 else [])
            )
        )

    def _controls(self, thing: Thing) -> list[Thing]:
        if control := thing.within(*CONTROL_ROLES):
            return [control]
        inside = [part for part in thing.subtree() if part.role in CONTROL_ROLES]
        return inside or self.fields(thing, tuple(FIELD_ROLES)) or ([thing] if thing.hinted("btn", "button") else [])

    def _checked(self, thing: Thing) -> Truth | None:
        ticks = self.fields(thing, _TICKS)
        return agreed([truth(tick.has("checked"), tick.has("mixed")) for tick in ticks]) if ticks else None

    def _selected(self, thing: Thing) -> Truth | None:
        if thing.role == "select" or thing.parent is None:  # "dark mode is active" adds nothing to "dark mode"
            return truth(thing.own_text or thing.parent is None)
        if self.kinds.fit("price", thing) == Fit.SURE and not thing.within("label", "button", "option"):
            return truth(not thing.has("struck"))  # "the current price"
        if thing.role == "textbox":  # a field is highlighted by the focus, or by an error
            return max(truth(thing.has("focused")), self._invalid(thing) or NO)
        if (ticked := self._checked(thing)) is not None and len(self.fields(thing, _TICKS)) == 1:
            return ticked
        entry = thing.within("item") or thing.page.root  # a submenu's entries are not selected by their menu being so
        near = [part for part in thing.lineage() if part.texts <= thing.texts + 2 and entry.holds(part)][:4]
        near += [part for part in thing.subtree()[:4] if part.texts == thing.texts or part.role in CONTROL_ROLES][:3]
        member = next((pair for pair in self.collections.of(thing) if pair[0].texts <= 30), None)
        if member:
            near += member[0].subtree()[:2]
        if any(part.has("selected") or (part.has("expanded") and part.role == "tab") for part in near):
            return YES if not self.kinds.inside(thing, "breadcrumb") else None
        if member is None:
            return None
        mine, peers = member[0], [peer for peer in member[1].members[:40] if peer is not member[0]]
        if any(part.has("selected") or part.has("checked") for peer in peers for part in peer.subtree()[:4]):
            return NO
        looks = [_look(peer) for peer in peers]
        badged = [card for card in (mine, *peers) if card.texts > 3 and inside(self.kinds.sure("badge"), card)]
        if badged == [mine] and _look(mine) in looks:  # "Most popular" may be all that sets a plan apart
            return MAYBE
        return truth(
            len(looks) > len(set(looks)) and len(set(looks)) <= 1 + (mine.role == "row") and _look(mine) not in looks,
            len(set(looks)) > 1 or _look(mine) not in looks,
        )

    def _disabled(self, thing: Thing) -> Truth | None:
        def disabled(control: Thing) -> Truth:
            return truth(any(part.has("disabled") for part in list(control.lineage())[:2]), control.style.opacity < 0.7)

        controls = self._controls(thing)
        return agreed(list(map(disabled, controls))) if controls else truth(True) if thing.has("disabled") else None

    def _empty(self, thing: Thing) -> Truth | None:
        listing = thing.role in ("table", "list") or thing is self.kinds.page.root
        if not listing and (fields := self.fields(thing)):
            typed = [field for field in fields if field.role == "textbox"] or fields
            return truth(
                all(field.region.value == "" for field in typed), any(field.region.value is None for field in typed)
            )
        if thing.role == "table":
            return truth(not any(thing.holds(row) for row in self.kinds.sure("row")))
        if thing.role in ("list", "cell"):
            return truth(not thing.children and not thing.texts)
        if thing is self.kinds.page.root:
            return truth(self.kinds.page.screen.is_blank)
        record = thing.within("button", "link") or self.context.record(thing)
        numbers = [value.amount for _, value in record.wording.values if value.type == "number"]
        if record.wording.keys & {"empti", "vazi"} and record.texts <= 4:
            return YES
        return truth(numbers == [Decimal(0)]) if len(numbers) == 1 and record.texts <= 3 else None

    def _solid(self, thing: Thing) -> Truth | None:
        button = next((part for part in thing.lineage() if self.kinds.fit("button", part) == Fit.SURE), None)
        ground = button and next(
            (above.style.background for above in button.ancestors() if above.style.background), None
        )
        return truth(button.style.filled and button.style.background != ground) if button else None

    def _filled(self, thing: Thing) -> Truth | None:
        if self.kinds.inside(thing, "button"):
            return self._solid(thing)
        fields = self.fields(thing)
        return (
            truth(all(f.region.value for f in fields), any(f.region.value is None for f in fields)) if fields else None
        )

    def _open(self, thing: Thing) -> Truth | None:
        if (self.kinds.inside(thing, "dialog") and not thing.within("button", "link")) or thing in self.kinds.sure(
            "tooltip"
        ):
            return YES
        if self.kinds.fit("sidebar", thing) == Fit.SURE:
            return truth(thing.box.width > 120, True)
        is_menu = thing.role in ("list", "menu", "group") and thing.texts > 1 and self.kinds.fit("menu", thing)
        if is_menu and not any(part.has("expanded") or part.has("collapsed") for part in thing.subtree()):
            return truth(thing.style.position == "absolute" or thing.within("item")) or None
        if endpoint := next((part for part in thing.lineage() if self.kinds.fit("endpoint", part) == Fit.SURE), None):
            return None if self.kinds.is_chrome(endpoint) else truth(endpoint.box.height > 120)
        opener = next(
            (p for p in (*list(thing.lineage())[:4], *thing.subtree()[:4]) if p.has("expanded") or p.has("collapsed")),
            None,
        )
        opener = (
            opener
            or thing.within("link", "button")
            or next((c for c in thing.children[:1] if c.role in ("link", "button")), None)
        )
        if opener is None:
            return None
        # Markup often says "expanded" when nothing is: what counts is that something shows under the opener.
        top = next((part for part in reversed(list(opener.lineage())[:4]) if part.texts == opener.texts), opener)
        panel = [
            s
            for s in self.context.siblings(top, 0, 1)
            if s.texts and s.box.y >= top.box.bottom - 8 and not s.is_like(top)
        ]
        if (
            panel
            and any(part.has("expanded") or part.has("collapsed") for part in panel[0].subtree()[:3])
            and not opener.has("expanded")
        ):
            panel = []
        if opener.has("expanded"):
            return truth(panel, not top.within("item"))
        floats = bool(panel) and (panel[0].role in ("list", "menu") or panel[0].style.position == "absolute")
        return (
            YES
            if floats and top.parent and top.parent.role == "item"
            else truth(False, floats)
            if opener.has("collapsed") or top.within("item")
            else None
        )

    def _invalid(self, thing: Thing) -> Truth | None:
        def invalid(field: Thing) -> Truth:
            red = field.style.border is not None and fits(field.style.border, "red")
            return truth(
                field.has("invalid") or red or any(e in self.context.around(field) for e in self.kinds.sure("error"))
            )

        fields = self.fields(thing, tuple(FIELD_ROLES))
        return agreed(list(map(invalid, fields))) if fields else None

    def _required(self, thing: Thing) -> Truth | None:
        def starred(field: Thing) -> bool:
            label = self.context.label_of(field)
            return "*" in field.region.label + field.region.placeholder + (label.text if label else "")

        fields = self.fields(thing, tuple(FIELD_ROLES))
        if not fields and thing.text.rstrip().endswith("*"):
            return YES
        return agreed([truth(starred(field), field.has("required")) for field in fields]) if fields else None

    def _masked(self, thing: Thing) -> Truth | None:
        fields = self.fields(thing)
        return agreed([truth(field.has("secret")) for field in fields]) if fields else None

    def _of_texts(self, thing: Thing, test: Callable[[Thing], object]) -> Truth | None:
        texts = [part for part in thing.subtree() if part.region.text and any(map(str.isalnum, part.region.text))]
        return agreed([truth(test(part)) for part in texts]) if texts else None

    def _bold(self, thing: Thing) -> Truth | None:
        return self._of_texts(thing, lambda part: part.style.font_weight >= 600)

    def _uppercase(self, thing: Thing) -> Truth | None:
        return truth(thing.text.isupper()) if thing.text else None

    def _round(self, thing: Thing) -> Truth | None:
        box = thing.box
        even = 0.8 < box.width / max(box.height, 1) < 1.25
        rounded = any(
            part.style.radius >= 0.4 * box.height and part.box.area < 1.5 * box.area
            for part in list(thing.lineage())[:2]
        )
        return truth(
            rounded and even, rounded or (even and thing.role in ("image", "icon") and _corners_show_ground(thing))
        )

    def _square(self, thing: Thing) -> Truth | None:
        even = 0.9 < thing.box.width / max(thing.box.height, 1) < 1.1
        return min(truth(even, True), (self._round(thing) or NO).opposite)

    def _monochrome(self, thing: Thing) -> Truth | None:
        pixels = thing.page.screen.pixels_in(thing.box)[::4, ::4].astype(int)
        coloured = float((pixels.max(axis=2) - pixels.min(axis=2) > 24).mean()) if pixels.size else 1.0
        return truth(coloured < 0.04, coloured < 0.2)

    def _wide(self, thing: Thing) -> Truth | None:
        return truth(thing.box.width > 3 * thing.box.height, thing.box.width > thing.box.height)

    def _spanning(self, thing: Thing) -> Truth | None:
        whole = next((above for above in thing.ancestors() if above.box.width > thing.box.width + 2), thing.page.root)
        return truth(thing.box.width > 0.8 * thing.page.box.width, thing.box.width > 0.8 * whole.box.width)

    def _upright(self, thing: Thing) -> Truth | None:
        return truth(thing.box.height > 1.5 * thing.box.width, thing.box.height > thing.box.width)

    def _broken(self, thing: Thing) -> Truth | None:
        pictures = [part for part in thing.subtree() if part.role == "image"]
        return agreed([truth(picture.has("broken")) for picture in pictures]) if pictures else None

    def _loading(self, thing: Thing) -> Truth | None:
        return truth(any(self.context.extent(thing).holds(spinner) for spinner in self.kinds.sure("spinner")))

    def _full(self, thing: Thing) -> Truth | None:
        share = fullness(thing) if thing in self.kinds.all("progress") else None
        return None if share is None else truth(share > 0.985)

    def _night(self, thing: Thing) -> Truth | None:
        whole = self.kinds.main_area if thing is self.kinds.page.root else thing
        dimmed = self.kinds.sure("dialog")
        return has_colour(dimmed[0] if dimmed and thing.parent is None else whole, "dark", "background")[0]

    def _day(self, thing: Thing) -> Truth | None:
        return (self._night(thing) or NO).opposite

    def _sorted(self, thing: Thing) -> Truth | None:
        return None

    _ascending = _descending = _sorted


def is_sorted(column: Thing, state: str) -> Truth:
    cells = [cell for cell in column.members[1:] if cell.text]
    numeric = all(
        len(cell.wording.values) == 1 and isinstance(cell.wording.values[0][1].amount, Decimal) for cell in cells
    )
    keys: list[Any] = [cell.wording.values[0][1].amount if numeric else cell.text.casefold() for cell in cells]
    if len(set(keys)) < 2 or (not numeric and any(cell.text[0].isdigit() for cell in cells)):
        return MAYBE
    rising, falling = keys == sorted(keys), keys == sorted(keys, reverse=True)
    return truth({"ascending": rising, "descending": falling}.get(state, rising or falling))


def fullness(bar: Thing) -> float | None:
    """How far a progress bar is filled: by its painted length where it lies in a track."""
    track = bar.parent
    if track and track.box.height <= bar.box.height + 4 and not track.texts - bar.texts and track.style.filled:
        return bar.box.width / track.box.width
    return float(bar.region.value.rstrip("%")) / 100 if bar.region.value else None


def _look(member: Thing) -> tuple[object, ...]:
    if member.role == "row":
        return (member.style.background,)
    painted = next((part for part in member.subtree()[:3] if part.painted and part.texts == member.texts), None)
    colours = (painted.style.background, painted.style.border) if painted else ()
    lettering = next((part.style.color for part in member.subtree() if part.own_text), None)
    names = tuple(colour_name(colour) for colour in colours if colour)
    return *(name for name in names if name != "white"), lettering and colour_name(lettering) not in NEUTRALS


def _corners_show_ground(thing: Thing) -> bool:
    pixels = thing.page.screen.pixels_in(thing.box).astype(int)
    return bool(pixels.size) and bool(abs(pixels[0, 0] - pixels[-1, -1]).max() < 6)
