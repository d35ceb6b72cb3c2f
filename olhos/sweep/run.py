"""A sweep in two steps: one that needs the browser and no home, and one that needs the home and no browser."""

from __future__ import annotations

from collections.abc import Callable, Sequence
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
from olhos.screen import Screen, relabelled
from olhos.sweep.result import CUT_SHORT, Sweep, SweptFinding, Widths, parse_widths
from olhos.sweep.sweeper import KINDS, Sweeper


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
    return _with_screens(sweep, lambda screen: relabelled(screen, framing=f"{framing(whole)}, widths {low}-{high}"))


def judge_sweep(
    sweep: Sweep, keep: Callable[[Screen], Screen], home: Path, name: str | None, accept: bool, fail_on: Severity
) -> Sweep:
    """Hold it against the accepted findings. `keep` puts each picture in the archive."""
    if accept and any(finding.kind == "blank" for finding in sweep.findings):
        raise OlhosError("The page is blank at some width, so nothing was accepted: mend that first.")
    if accept and sweep.is_cut_short:
        raise OlhosError(f"Nothing was accepted. {CUT_SHORT}")
    sweep = _with_screens(sweep, keep)
    new, known = against_accepted(sweep.findings, sweep.screen, home, name, sweep.sought, accept)
    findings = cast(tuple[SweptFinding, ...], tuple(new))
    sweep = replace(sweep, findings=findings, accepted=tuple(known), fail_on=fail_on)
    if sweep.is_cut_short and not sweep.failing:
        raise OlhosError(CUT_SHORT)
    return sweep


def _with_screens(sweep: Sweep, change: Callable[[Screen], Screen]) -> Sweep:
    screens = {id(screen): screen for screen in (*(finding.screen for finding in sweep.findings), sweep.screen)}
    changed = {key: change(screen) for key, screen in screens.items()}
    findings = tuple(replace(finding, screen=changed[id(finding.screen)]) for finding in sweep.findings)
    return replace(sweep, findings=findings, screen=changed[id(sweep.screen)])


def _check_target(target: Target) -> None:
    found = classify(target)
    if isinstance(found, Live):
        raise OlhosError(
            "A sweep loads the page afresh several times, which would lose a live page's state: "
            "give its URL, with storage_state or cookies for a log-in."
        )
    if not isinstance(found, Address):
        raise OlhosError("An image or a stored capture has only one width: give the page's URL or HTML file.")
