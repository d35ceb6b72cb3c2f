"""A sweep in two steps: one that needs the browser and no home, and one that needs the home and no browser."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from olhos.audit import Severity, against_accepted, rules_left
from olhos.capture.camera import Camera
from olhos.capture.options import CaptureOptions, Target, framing
from olhos.capture.own_page import Fence
from olhos.capture.resizing import ResizablePage
from olhos.capture.targets import Address, Live, classify
from olhos.errors import OlhosError
from olhos.screen import relabelled
from olhos.sweep.result import CUT_SHORT, Sweep, SweptFinding, Widths, parse_widths
from olhos.sweep.sweeper import KINDS, Sweeper

_Swept = tuple[SweptFinding, ...]


def sweep_page(
    camera: Camera,
    target: Target,
    widths: Widths,
    options: CaptureOptions,
    skip: Sequence[str] = (),
    fence: Fence | None = None,
) -> Sweep:
    """All that is found, with its pictures in memory."""
    (low, high), kinds = parse_widths(widths), rules_left(skip, KINDS)
    _check_target(target)
    whole: CaptureOptions = {**options, "full_page": True}
    with ResizablePage(camera, target, whole, fence) as page:
        sweeper = Sweeper(page, low, high, kinds)
        findings = tuple(sweeper.run())
    sweep = Sweep(
        findings,
        sweeper.widest(),
        widths=(low, high),
        sought=tuple(kinds),
        is_cut_short=sweeper.is_cut_short,
        is_exact=not sweeper.has_guessed,
    )
    return sweep.with_screens(lambda screen: relabelled(screen, framing=f"{framing(whole)}, widths {low}-{high}"))


def judge_sweep(sweep: Sweep, home: Path, name: str | None, accept: bool, fail_on: Severity) -> Sweep:
    """Hold it against the findings that were accepted for its screen's target and view."""
    findings = (*sweep.findings, *sweep.accepted)
    if accept and any(finding.kind == "blank" for finding in findings):
        raise OlhosError("The page is blank at some width, so nothing was accepted: mend that first.")
    if accept and sweep.is_cut_short:
        raise OlhosError(f"Nothing was accepted. {CUT_SHORT}")
    new, known = against_accepted(findings, sweep.screen, home, name, sweep.sought, accept)
    sweep = replace(sweep, findings=cast(_Swept, tuple(new)), accepted=cast(_Swept, tuple(known)), fail_on=fail_on)
    if sweep.is_cut_short and not sweep.failing:
        raise OlhosError(CUT_SHORT)
    return sweep


def _check_target(target: Target) -> None:
    found = classify(target)
    if isinstance(found, Live):
        raise OlhosError(
            "A sweep loads the page afresh several times, which would lose a live page's state: "
            "give its URL, with storage_state or cookies for a log-in."
        )
    if not isinstance(found, Address):
        raise OlhosError("An image or a stored capture has only one width: give the page's URL or HTML file.")
