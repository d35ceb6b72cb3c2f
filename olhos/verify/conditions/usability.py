"""Whether a person can use a thing: click it, see all of it, and read it without scrolling sideways."""

from __future__ import annotations

from olhos.perceive import Thing
from olhos.perceive.states import controls_of, state_of
from olhos.truth import MAYBE, NO, YES, truth
from olhos.verify.evaluator import Evaluator, Family
from olhos.verify.measurement import Measurement

_SLACK = 1  # px that rounding may cut


def clickable(_: Evaluator, thing: Thing) -> Measurement:
    if (enabled := state_of(thing, "enabled")) == NO:
        return Measurement(NO, "is disabled")
    controls = controls_of(thing) or [thing]
    if len(controls) == 1 and (blocker := controls[0].region.blocker):
        return Measurement(truth(False, controls[0].has("reached")), f"is under {blocker}, which takes its clicks")
    is_reached = all(each.has("reached") and not (each.has("dimmed") or each.region.blocker) for each in controls)
    if not is_reached or enabled == MAYBE:
        return Measurement(MAYBE, "may or may not take a click")
    return Measurement(YES, "takes a click")


def fully_visible(_: Evaluator, thing: Thing) -> Measurement:
    page, parts = thing.page, thing.subtree()
    if page.screen.source == "image" or thing is page.root:
        return Measurement(MAYBE, "cannot be told to show whole")
    if part := next((part for part in parts if _is_cut(part)), None):
        return Measurement(NO, f"is cut off at {part.box}")
    if part := next((part for part in parts if part.region.covered > 0.01), None):
        return Measurement(NO, f"is covered at {part.box}")
    lost = (each for each in page.hidden.values() if each.region.cause in ("clipped", "covered", "outside"))
    if any(each.region.text and thing.holds(each) for each in lost):
        return Measurement(NO, "has words that are out of sight")
    if any(part.role in ("textbox", "select") and _may_overflow(part) for part in parts):
        return Measurement(MAYBE, "has a field that may not show all its text")
    is_veiled = any(part.has("dimmed") for part in parts) or any(thing.box.intersection(m) for m in page.screen.masks)
    return Measurement(truth(not is_veiled, True), "lies under a layer" if is_veiled else "shows whole")


def _is_cut(part: Thing) -> bool:
    box, whole = part.box, part.whole
    if max(whole.width - box.width, whole.height - box.height) > _SLACK:
        return True
    is_clipped = part.region.clipped_by is not None or part.style.overflow[0] != "visible"
    # Letters are lower than the box of their line.
    inks = (
        line.grown(-min(2, line.width / 4))._replace(y=line.y + line.height / 4, height=line.height / 2)
        for line in part.region.lines
    )
    return is_clipped and any(ink.share_in(box) < 0.999 for ink in inks if ink.area > 0)


def _may_overflow(field: Thing) -> bool:
    """The browser does not tell where a field's text lies, so this takes its letters to be wide."""
    size, lines = field.style.font_size, (field.value or field.region.placeholder).split("\n")
    needed = sum(1 + int(0.62 * size * len(line) / max(field.box.width - 8, 1)) for line in lines)
    return needed > (int(field.box.height / (1.15 * size or 1)) if field.has("multiline") else 1)


def scrolls_sideways(_: Evaluator, thing: Thing) -> Measurement:
    page = thing.page
    if page.screen.scrolls_sideways is None:
        return Measurement(MAYBE, "is of a capture that does not tell: check the page itself")
    if thing is page.root:
        large = (each for each in page.things if each.has("sideways") and each.box.area > page.box.area / 2)
        answer = truth(page.screen.scrolls_sideways, any(large))  # a pane may stand in for the window
    else:
        own = [each for each in thing.lineage(4) if each.texts == thing.texts and each is not page.root]
        inner = [each for each in thing.subtree() if each.has("sideways")]
        is_its_own = any(each.has("sideways") for each in own) or any(e.texts == thing.texts for e in inner)
        is_in_one = any(each.has("sideways") for each in thing.lineage()) and thing.is_cut
        answer = truth(is_its_own, inner or is_in_one)
    does = {YES: "scrolls", NO: "does not scroll", MAYBE: "may or may not scroll"}[answer]
    return Measurement(answer, f"{does} sideways")


FAMILY = Family({each.__name__: each for each in (clickable, fully_visible, scrolls_sideways)})
