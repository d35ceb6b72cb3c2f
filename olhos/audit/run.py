"""Running the rules on a screen."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from olhos.audit.known import as_known, split_known
from olhos.audit.result import Audit, Finding, parse_severity
from olhos.audit.rules import broken_image, clipped, contrast, covered, faint, overflow, overlap, swallowed, tiny
from olhos.errors import OlhosError
from olhos.perceive import Page
from olhos.privacy import scrubbed
from olhos.screen import Screen
from olhos.store.accepted import AcceptedFindings, drawn_in

RULES: dict[str, Callable[[Page], Iterable[Finding]]] = {
    "overlap": overlap.find,
    "covered": covered.find,
    "swallowed": swallowed.find,
    "clipped": clipped.find,
    "overflow": overflow.find,
    "tiny": tiny.find,
    "broken-image": broken_image.find,
    "faint": faint.find,
    "contrast": contrast.find,
}
_PIXEL_RULES = ("faint", "contrast")  # all that can be judged on an image
LAYOUT_RULES = tuple(rule for rule in RULES if rule not in (*_PIXEL_RULES, "broken-image"))  # these vary with width


def run_audit(
    screen: Screen,
    home: Path,
    *,
    name: str | None = None,
    skip: Sequence[str] = (),
    accept: bool = False,
    fail_on: str | None = None,
) -> Audit:
    wanted, bar = rules_left(skip), parse_severity(fail_on)
    if screen.is_blank:
        if accept:
            raise OlhosError("The screen is blank, so nothing was accepted: wait for the page to draw and try again.")
        return Audit(tuple(find_defects(screen, wanted)), screen, fail_on=bar)
    rules = [rule for rule in wanted if screen.source == "page" or rule in _PIXEL_RULES]
    if screen.source == "image" and not (rules and screen.text_of()):
        raise OlhosError(
            "An image can be audited only for the contrast of its text, "
            f"and {'no text was read in this one' if rules else 'that is switched off'}: give the page itself."
        )
    new, known = against_accepted(find_defects(screen, rules), screen, home, name, rules, accept)
    return Audit(tuple(new), screen, tuple(known), tuple(rule for rule in wanted if rule not in rules), bar)


def against_accepted(
    findings: Sequence[Finding], screen: Screen, home: Path, name: str | None, kinds: Sequence[str], accept: bool
) -> tuple[list[Finding], list[Finding]]:
    """The new findings and the accepted ones. `accept` first replaces the record of the `kinds` that were sought."""
    store = AcceptedFindings(home, screen, name)
    accepted = store.read()
    if accept:
        accepted = [entry for entry in accepted if entry.kind not in kinds]
        accepted += (as_known(found, drawn_in(screen)) for found in findings)
        store.write(accepted)
    return split_known(findings, accepted)


def find_defects(screen: Screen, rules: Iterable[str] = LAYOUT_RULES) -> list[Finding]:
    """What these rules find on a screen, free of its secrets. No file is read or written."""
    if screen.is_blank:
        return [Finding("blank", "the screen is one flat colour", screen.box.width, screen.box, blocks=True)]
    page = Page(screen)
    findings = _each_once([finding for rule in rules for finding in RULES[rule](page)])
    return scrubbed(findings, screen) if findings else []


def _each_once(findings: list[Finding]) -> list[Finding]:
    """Of two things that overlap, one may also cover a little of the other: that is the same defect."""
    # A hidden tick has the box of its label.
    firsts = {(finding.kind, finding.box, finding.measure): finding for finding in reversed(findings)}
    findings = [finding for finding in findings if firsts[finding.kind, finding.box, finding.measure] is finding]
    overlaps = [finding.box.grown(1) for finding in findings if finding.kind == "overlap"]
    return [
        finding
        for finding in findings
        if finding.kind != "covered" or finding.blocks or not any(finding.box.share_in(box) > 0.99 for box in overlaps)
    ]


def rules_left(skip: Sequence[str], among: Sequence[str] = (*RULES,)) -> list[str]:
    names = (skip if isinstance(skip, str) else ",".join(skip)).lower().replace("_", "-").replace(",", " ").split()
    if unknown := [name for name in names if name not in among]:
        raise OlhosError(f"There is no rule {unknown[0]!r} to skip: the rules are {', '.join(among)}.")
    if rules := [rule for rule in among if rule not in names]:
        return rules
    raise OlhosError("Every rule is skipped, so nothing would be checked: leave at least one on.")
