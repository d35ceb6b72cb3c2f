"""Expectations, drift, audit and page health on one shot. What comes of it holds no Screen."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from olhos.audit import parse_severity, rules_left
from olhos.audit.run import RULES
from olhos.capture.plan import make_plan
from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.report.sections import illustrated, text_section
from olhos.report.shown import ShownItem, ShownResult, gone_screen, new_screen, shown_result
from olhos.review.baselines import Baselines, NewScreenError
from olhos.screen import Screen
from olhos.settings import parse_viewport
from olhos.site.access import capture_options
from olhos.site.config import JOBS, Rules, SiteConfig, skipped_by
from olhos.site.health import health_of
from olhos.site.pages import SitePage, View, ended_at
from olhos.site.result import SiteScreen, Status
from olhos.store.last_run import Unread
from olhos.store.reference_folder import Reference, open_reference
from olhos.sweep import Sweep
from olhos.sweep.sweeper import KINDS

if TYPE_CHECKING:
    from olhos.check.checker import Checker
    from olhos.eyes import Eyes


@dataclass
class _Found:
    data: dict[str, Any] = field(default_factory=dict)
    shown: list[tuple[bool, ShownResult]] = field(default_factory=list)
    told: list[str] = field(default_factory=list)

    def add(self, job: str, result: Any, heading: str, shown: ShownResult | None = None) -> None:
        self.data[job] = result.to_dict()
        self.shown.append((result.ok, shown or shown_result(result)))
        self.told += [] if result.ok else [f"{heading}\n{result}"]

    def summed_up(self, page: SitePage, view: View, screen: Screen) -> SiteScreen:
        is_new = self.data.get("drift", {}).get("verdict") == "new"
        status: Status = "new" if is_new else "failed" if self.told else "passed"
        # A screen that passed is in the report once.
        shown = [each for ok, each in self.shown if not ok] or [self.shown[0][1]]
        return SiteScreen.of(
            page,
            view,
            status,
            data={"url": shown[0].screen.url, "capture": str(screen.path), **self.data},
            told="\n\n".join(self.told),
            sections=[illustrated(each, page.path, embed=False) for each in shown],
            ended=ended_at(page.address, screen.url),
            goes_on=any(spot.kind == "window" and not spot.chosen for spot in screen.blind_spots),
        )


class Judge:
    def __init__(
        self, eyes: Eyes, baselines: Baselines, checker: Callable[[Sequence[Any]], Checker], config: SiteConfig
    ) -> None:
        self._eyes, self._baselines, self._checker, self._config = eyes, baselines, checker, config
        self.unread: dict[str, Unread] = {}
        for _, rules in config.rules:  # a slip is told now, and not once for each page
            make_plan(capture_options(rules))
            parse_severity(rules.get("fail_on"))
            rules_left(skipped_by(rules)[1], KINDS)
            if rules.get("expect"):
                checker(rules["expect"])

    def judge(
        self, page: SitePage, view: View, screen: Screen, *, update: bool = False, accept: bool = False
    ) -> SiteScreen:
        """With `update` it becomes the reference, and with `accept` its findings are, if its expectations hold."""
        rules, found, screen = self._config.rules_for(page.path), _Found(), self._eyes.capture(screen)
        skipped, skipped_rules = skipped_by(rules)
        if skipped == set(JOBS) and not rules.get("expect"):
            raise OlhosError("Every check is skipped for it, so nothing was checked: exclude the page instead.")
        if rules.get("expect"):
            self._verify(screen, rules["expect"], found)
        is_expected = not found.told
        if "drift" not in skipped:
            self._drift(screen, page.path, rules, found, update and is_expected)
        if "audit" not in skipped:
            skip, bar = [name for name in skipped_rules if name in RULES], rules.get("fail_on")
            audit = self._eyes.audit(screen, page.path, skip=skip, accept=accept and is_expected, fail_on=bar)
            found.add("audit", audit, "The layout has defects.")
        if "health" not in skipped:
            ignored = make_plan(capture_options(rules)).ignore_requests
            health = health_of(screen, rules.get("ignore_problems", ()), ignored)
            found.add("health", health, "The page has problems.", health.shown())
        return found.summed_up(page, view, screen)

    def judge_sweep(self, page: SitePage, view: View, sweep: Sweep, *, accept: bool = False) -> SiteScreen:
        found, sweep = _Found(), sweep.with_screens(self._eyes.capture)
        audit = self._eyes.audit(
            sweep, page.path, accept=accept, fail_on=self._config.rules_for(page.path).get("fail_on")
        )
        found.add("audit", audit, "The layout has defects.")
        return found.summed_up(page, view, sweep.screen)

    def gone(self, page: SitePage, reference: Reference) -> SiteScreen:
        id_ = self._baselines.gone(reference.id)
        screen = open_reference(reference.path.parent)
        told = "The page is no longer in the site." + f" `olhos approve {id_}` removes its reference." * bool(id_)
        view = View(parse_viewport(screen.viewport), screen.framing.endswith("dark"))
        section = illustrated(gone_screen(screen), page.path, embed=False)
        return SiteScreen.of(page, view, "gone", data={"reference": str(reference.path)}, told=told, sections=[section])

    def _verify(self, screen: Screen, expectations: Sequence[Any], found: _Found) -> None:
        from olhos.check.judging import unread_in
        from olhos.verify.waiting import once_answered

        checker = self._checker(expectations)
        verification = checker.finish(once_answered(checker.judge(screen)), self._eyes.capture)
        # Proposals take seconds, and one reading serves the whole site, so a sentence gets them once.
        if fresh := [r.expectation for r in verification.results if r.unread and r.expectation not in self.unread]:
            self.unread |= {each.sentence: each for each in unread_in(self._eyes.verify(screen, fresh), None)}
        found.add("verify", verification, "Not every expectation holds.")

    def _drift(self, screen: Screen, name: str, rules: Rules, found: _Found, update: bool) -> None:
        if update and not self._is_unchanged(screen, name):
            self._eyes.mark(screen, name)
        manner = {key: rules[key] for key in ("strict", "layout") if key in rules}
        try:
            found.add("drift", self._eyes.drift(screen, name, **manner), "The screen has drifted.")
        except NewScreenError as new:
            found.data["drift"] = {"ok": False, "verdict": "new"}
            found.shown.append((False, new_screen(screen, new.twin)))
            found.told.append(f"The screen has no reference: see {screen.path}. {new.offer}".rstrip())

    def _is_unchanged(self, screen: Screen, name: str) -> bool:
        with suppress(OlhosError):  # a missing or damaged reference is marked
            return self._eyes.drift(screen, name, strict=True).ok
        return False


def unchecked(page: SitePage, view: View, error: Exception) -> SiteScreen:
    """A screen that could not be checked."""
    told = str(error)
    if not isinstance(error, OlhosError):
        logging.getLogger("olhos").error("olhos failed on %s", printable(page.target), exc_info=error)
        told = f"olhos itself failed on it, with the {type(error).__name__} that it has logged."
    cause = told.replace(page.target, "a page", 1)
    link = f"It is linked from {page.linked_from}." * bool(page.linked_from)
    item = ShownItem("fail", "not checked", told, (), (link,), cause=cause)
    told = f"{told} {link}".rstrip()
    section = text_section("load", page.path, page.target, str(view), "not checked", [item])
    return replace(SiteScreen.of(page, view, "error", data={}, told=told, sections=[section]), error=told)
