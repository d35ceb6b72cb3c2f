"""What a thing says without a word: a green notice reports a success, and a dialog with a way out asks to confirm."""

from __future__ import annotations

from collections.abc import Callable

from olhos.verify.check.colours import fits
from olhos.verify.language.wording import Term
from olhos.verify.page.kinds import Fit, Kinds
from olhos.verify.page.kinds.pictures import is_stand_in
from olhos.verify.page.things import Thing

_WAYS_OUT = {"@cancel", "@back", "@close", "keep", "no"}


def implies(kinds: Kinds, thing: Thing, term: Term) -> bool:
    return any(_IMPLIED[key](kinds, thing) for key in term.keys if key in _IMPLIED)


def _confirms(kinds: Kinds, thing: Thing) -> bool:
    dialog = next((part for part in thing.lineage() if kinds.fit("dialog", part) == Fit.SURE), None)
    if dialog is None:
        return _succeeds(kinds, thing)
    buttons = [part for part in dialog.subtree() if kinds.fit("button", part) == Fit.SURE and len(part.text) > 1]
    asks = not dialog.fields and len(buttons) > 1 and ("?" in dialog.text or "@cancel" in dialog.wording.keys)
    return asks and not (thing.within("button", "link") and thing.wording.keys & _WAYS_OUT)


def _succeeds(kinds: Kinds, thing: Thing) -> bool:
    colours = (thing.style.background, thing.style.border, *(p.style.color for p in thing.subtree()[:8] if p.own_text))
    green = any(colour and fits(colour, "green") for colour in colours)
    return kinds.fit("notice", thing) == Fit.SURE and green and not thing.wording.is_adverse()


def _fails(kinds: Kinds, thing: Thing) -> bool:
    return kinds.fit("error", thing) == Fit.SURE


def _submits(kinds: Kinds, thing: Thing) -> bool:
    """A form's button that says so in its markup, or is its only one."""
    form = next((above for above in thing.ancestors() if kinds.fit("form", above) == Fit.SURE), None)
    if form is None or kinds.fit("button", thing) != Fit.SURE or not thing.texts:
        return False
    return (
        thing.hinted("submit") or sum(form.holds(button) and button.texts > 0 for button in kinds.sure("button")) == 1
    )


def _bears_a_sign(colour: str) -> Callable[[Kinds, Thing], bool]:
    """A field whose validation draws a sign in it, in the colour of its border."""
    return lambda _, t: (
        t.role == "textbox" and t.style.picture and bool(t.style.border and fits(t.style.border, colour))
    )


_IMPLIED: dict[str, Callable[[Kinds, Thing], bool]] = {
    "@confirm": _confirms,
    "@success": _succeeds,
    "@fail": _fails,
    "@exclamation": _bears_a_sign("red"),
    "@tick": _bears_a_sign("green"),
    "@validation": _fails,
    "@submit": _submits,
    "@placeholder": lambda _, thing: is_stand_in(thing),
}
