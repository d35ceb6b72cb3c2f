"""The kinds of result, brought into the one shape that the report and the marked screenshot draw."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, cast

from olhos.plain import counted
from olhos.privacy import without_secrets
from olhos.report.reasons import in_english
from olhos.report.widths import on_one_sheet
from olhos.screen import Box, Screen, Varying, relabelled

if TYPE_CHECKING:
    from olhos.audit import Audit, Finding, FindingGroup
    from olhos.drift import ChangeGroup, Comparison, Drift
    from olhos.sweep import Sweep
    from olhos.verify.result import Result, Verification
    from olhos.watch import Film

Outcome: TypeAlias = "Verification | Drift | Comparison | Audit | Film"
Status = Literal["fail", "note", "pass"]
Gap = Literal["", "earlier", "picture"]

_LISTED = 20
_GAPS: dict[str, Gap] = {"added": "earlier", "removed": "picture"}


class Rule(NamedTuple):
    """Where to look in the style sheets."""

    selector: str
    changes: tuple[str, ...] = ()  # as in "padding-top 8px → 24px"


@dataclass(frozen=True)
class ShownItem:
    """One expectation or difference, or the changes or findings that have one cause."""

    status: Status
    label: str
    text: str
    boxes: tuple[Box, ...]
    details: tuple[str, ...] = ()
    cause: str = ""  # equal for items that belong together across screens; by default, the text
    places: int = 1
    earlier_boxes: tuple[Box, ...] = ()  # its places on the earlier picture
    gap: Gap = ""  # the picture that lacks it, on which its boxes show where it would be
    near: tuple[Box, ...] = ()  # what came nearest to something that was not found
    notation: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    widths: tuple[tuple[int, int], ...] = ()  # the ranges of the window's width that show it
    findings: tuple[Finding, ...] = ()
    varies: tuple[Varying, ...] = ()  # the shapes that would excuse all of it
    parts: tuple[ShownItem, ...] = ()  # what it sums up, where each can be decided on by itself


@dataclass(frozen=True)
class ShownFrame:
    """One picture of a film strip."""

    screen: Screen
    label: str
    items: list[ShownItem]  # every item of the result, with the boxes that it has in this frame


@dataclass(frozen=True)
class ShownResult:
    job: str
    summary: str
    items: list[ShownItem]
    screen: Screen
    earlier: Screen | None = None  # what `screen` was held against
    sides: tuple[str, str] = ("", "")  # the names of `earlier` and `screen`
    notes: tuple[str, ...] = ()  # about the check as a whole
    strip: tuple[ShownFrame, ...] = ()

    @property
    def entries(self) -> list[ShownItem]:
        return [part for item in self.items for part in item.parts or (item,)]


def shown_result(result: Outcome) -> ShownResult:
    # Told apart by their fields: importing every job in order to report on one would be slow.
    readers = {"results": _verify, "changes": _drift, "differences": _compare, "findings": _audit, "strip": _film}
    for field, read in readers.items():
        if hasattr(result, field):
            shown: ShownResult = read(result)  # type: ignore[operator]
            earlier = shown.earlier and without_secrets(shown.earlier)
            return replace(shown, screen=without_secrets(shown.screen), earlier=earlier)
    raise TypeError(
        f"A report shows what verify, drift, compare, audit or watch returned, not {type(result).__name__}."
    )


def new_screen(screen: Screen, twin: str | None = None) -> ShownResult:
    """A screen that has no reference. `twin` names a reference that has the same pixels."""
    if twin:
        item = ShownItem(
            "fail", "renamed", f"the same as the reference of {twin}", (), cause="the same under a new name"
        )
    else:
        item = ShownItem("fail", "new", "a screen with no reference", ())
    return ShownResult("drift", "no reference yet", [item], without_secrets(screen))


def gone_screen(reference: Screen) -> ShownResult:
    item = ShownItem("fail", "gone", "a page that is no longer in the site", ())
    note = "Approving a page that is gone removes its reference."
    return ShownResult("drift", "the page is gone", [item], without_secrets(reference), notes=(note,))


def _verdict(result: Result) -> ShownItem:
    """In plain English. The notation is kept apart, for whoever asks for it."""
    reason = in_english(result.reason)
    score = "" if result.threshold is None else "score {}, threshold {}".format(*result.figures)
    return ShownItem(
        "pass" if result.ok else "fail",
        result.verdict.replace("_", " "),
        in_english(result.claim) if result.claim == result.expectation else result.expectation,
        tuple(evidence.box for evidence in result.evidence),
        (reason, score, *(f"proposal: {proposal}" for proposal in result.proposals)),
        near=tuple(evidence.box for evidence in result.near),
        notation=(result.claim, result.reason * (reason != result.reason)) if result.claim else (),
    )


def _verify(verification: Verification) -> ShownResult:
    items = [_verdict(result) for result in verification.results]
    confirmed = sum(result.ok for result in verification.results)
    return ShownResult("verify", f"{confirmed} of {len(items)} confirmed", items, verification.screen)


def _film(film: Film) -> ShownResult:
    def items_at(moment: object) -> list[ShownItem]:
        items = []
        for each in film.verdicts:
            item = _verdict(each.result)
            label, text = item.label + (f" at {each.moment}" if each.moment else ""), f"{each.when}: {item.text}"
            item = replace(item, label=label, text=text)
            items.append(item if each.moment is moment else replace(item, boxes=(), near=()))
        return items

    strip = tuple(
        ShownFrame(without_secrets(moment.screen), str(moment) + ", redrawn" * moment.is_redrawn, items_at(moment))
        for moment in film.strip
    )
    deciding, confirmed = film.deciding, sum(each.result.ok for each in film.verdicts)
    summary = f"{confirmed} of {len(film.verdicts)} confirmed over {counted(film.frames, 'frame')}"
    notes = ("A frame that is marked as redrawn was drawn again from its layout, with plain type and no pictures.",)
    screen = relabelled(deciding.screen, path=film.screen.path)  # a marked copy is kept beside that capture
    return ShownResult("watch", summary, items_at(deciding), screen, notes=notes, strip=strip)


def _drift(drift: Drift) -> ShownResult:
    items = [
        ShownItem(
            "fail" if group.meaningful or drift.strict else "note",
            group.kind if group.meaningful else f"{group.kind}, cosmetic",
            _summed_up(group) if len(group.changes) > 1 else group.description,
            tuple(change.later or change.box for change in group.changes),
            _each([change.description for change in group.changes]),
            group.cause,
            group.places,
            earlier_boxes=tuple(change.earlier or change.box for change in group.changes),
            gap=_GAPS.get(group.kind, ""),
            rules=_rules(group),
            varies=_shapes(group),
        )
        for group in drift.groups
    ]
    summary = f"{drift.verdict}: {counted(len(items), 'change')}"
    if drift.score is not None:
        summary += f", cosine {drift.score:.4f}"
    notes = (drift.mismatch,) if items and drift.mismatch else ()
    return ShownResult("drift", summary, items, drift.screen, drift.reference, ("Before", "After"), notes)


def _shapes(group: ChangeGroup) -> tuple[Varying, ...]:
    has_them = all(change.varies for change in group.changes)
    return tuple(place for change in group.changes for place in change.varies) if has_them else ()


def _rules(group: ChangeGroup) -> tuple[Rule, ...]:
    """The first thing that changed, then the elements whose properties explain it, then the other things."""
    changes: dict[str, list[str]] = {group.selector: []}
    for why in group.why:
        changes.setdefault(why.selector, []).append(str(why))
    changes |= {change.selector: [] for change in group.changes if change.selector not in changes}
    return tuple(Rule(selector, tuple(told)) for selector, told in changes.items() if selector)[:_LISTED]


def _compare(comparison: Comparison) -> ShownResult:
    """A difference has one box: on the page, or for something missing on the mock."""
    items = [ShownItem("fail", found.kind, found.description, (found.box,)) for found in comparison.differences]
    items = [
        replace(each, earlier_boxes=each.boxes, gap="picture") if each.label == "missing" else each for each in items
    ]
    summary = counted(len(items), "difference")
    return ShownResult("compare", summary, items, comparison.screen, comparison.mock, ("Mock", "Page"))


def _audit(audit: Audit) -> ShownResult:
    from olhos.audit import group_findings

    notes: tuple[str, ...] = ()
    if hasattr(audit, "widths"):
        audit = on_one_sheet(cast("Sweep", audit))
        notes = audit.notes
    sorts: tuple[tuple[Status, str, tuple[Finding, ...]], ...] = (
        ("fail", "", audit.failing),
        ("note", "", audit.tolerated),
        ("note", "accepted", audit.accepted),
    )
    items = [_findings(group, status, word) for status, word, found in sorts for group in group_findings(found)]
    return ShownResult("audit", audit.summary, items, audit.screen, notes=notes)


def _findings(group: FindingGroup, status: Status, word: str) -> ShownItem:
    findings = group.findings
    widths = tuple(sorted({finding.widths for finding in findings if finding.widths}))
    ranges = ", ".join("-".join(map(str, dict.fromkeys(each))) for each in widths)
    singles = [replace(group, findings=(each,)) for each in findings] if 1 < len(findings) <= _LISTED else []
    return ShownItem(
        status,
        f"{group.kind}, {word or group.severity}",
        (_summed_up(group) if len(findings) > 1 else group.description) + f", in windows of {ranges} px" * bool(widths),
        tuple(box for finding in findings for box in finding.boxes),
        _each([finding.description for finding in findings]),
        group.cause,
        group.places,
        rules=tuple(dict.fromkeys(Rule(finding.selector) for finding in findings if finding.selector))[:_LISTED],
        widths=widths,
        findings=findings,
        parts=tuple(_findings(single, status, word) for single in singles),
    )


def _summed_up(group: ChangeGroup | FindingGroup) -> str:
    return f"{group.cause}, in {group.places} places"


def _each(descriptions: list[str]) -> tuple[str, ...]:
    """What a summed-up group holds."""
    if len(descriptions) == 1:
        return ()
    distinct = list(dict.fromkeys(descriptions))
    more = [f"and {len(distinct) - _LISTED} more"] if len(distinct) > _LISTED else []
    return (*distinct[:_LISTED], *more)
