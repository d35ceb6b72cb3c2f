"""Page health: the script errors and failed requests of a page's load."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from olhos.plain import counted, printable
from olhos.privacy import without_secrets
from olhos.report.shown import ShownItem, ShownResult
from olhos.screen import PROBLEM_KINDS, Problem, Screen


@dataclass(frozen=True)
class Health:
    problems: tuple[Problem, ...]
    screen: Screen

    @property
    def ok(self) -> bool:
        return not self.problems

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, "problems": [problem._asdict() for problem in self.problems]}

    def shown(self) -> ShownResult:
        # A query that defeats a cache makes no other cause.
        items = [
            ShownItem("fail", kind.replace("_", " "), text, (), cause=re.sub(r"(?<=\S)\?\S+", "", text))
            for kind, text in self.problems
        ]
        return ShownResult("health", counted(len(items), "problem"), items, self.screen)

    def __str__(self) -> str:
        return "\n".join(printable(str(problem)) for problem in self.problems)


def health_of(screen: Screen, ignored: Sequence[str], ignored_requests: Sequence[str]) -> Health:
    """What is not known to be sound is a problem too."""
    safe = without_secrets(screen)
    problems = [
        problem
        for problem in dict.fromkeys(safe.problems)
        if not any(part in problem.text for part in ignored)
        and not (problem.kind == "failed_request" and any(part in problem.text for part in ignored_requests))
    ]
    problems += (Problem("unsure", s.note) for s in safe.blind_spots if s.kind == "request" and not s.chosen)
    if unheard := [kind.replace("_", " ") for kind in PROBLEM_KINDS if kind not in screen.heard]:
        problems.append(Problem("unsure", f"the page has more {unheard[0]}s than are kept"))
    return Health(tuple(problems), safe)
