"""Score the installed olhos on screens of public component libraries. The method is in bench/README.md."""

from __future__ import annotations

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from bundles import write_page
from twins import LIBRARIES, SCENES, SEEDS, Case, Labelled, cases

import olhos
from olhos.claims import parse


class Outcome(NamedTuple):
    screen: str
    said: Labelled
    verdict: str
    reason: str

    @property
    def mistake(self) -> str:
        if (self.verdict == "confirmed") == self.said.true:
            return ""
        return "missed" if self.said.true else "FALSE PASS"

    def __str__(self) -> str:
        return f"{self.screen}  {self.said.claim}  is {self.said.true}\n      {self.verdict}: {self.reason}"


def measured(eyes: olhos.Eyes, library: str, case: Case, folder: Path, reuse: bool) -> list[Outcome]:
    picture = folder / f"{case.name}.png"
    if reuse and picture.exists():
        screen = eyes.capture(picture.resolve())
    else:
        screen = eyes.capture(write_page(library, case.page, picture.with_suffix(".html")), wait_for="[data-ready]")
        picture.unlink(missing_ok=True)
        picture.symlink_to(str(screen.path))
    results = eyes.verify(screen, [parse(said.claim) for said in case.claims]).to_dict()["results"]
    outcomes = [
        Outcome(case.name, said, result["verdict"], result["reason"])
        for said, result in zip(case.claims, results, strict=True)
    ]
    picture.with_suffix(".txt").write_text("".join(f"{one.mistake or 'right'}  {one}\n" for one in outcomes), "utf-8")
    return outcomes


def mistakes(library: str, outcomes: list[Outcome]) -> Iterator[str]:
    groups = defaultdict(list)
    for outcome in outcomes:
        if outcome.mistake:
            groups[outcome.mistake, outcome.said.sort].append(outcome)
    for (mistake, sort), group in sorted(groups.items()):
        twins = sum(outcome.said.sort == sort and outcome.said.true for outcome in outcomes)
        yield f"{mistake}  {library}  {sort}  {len(group)}/{twins}\n    {group[0]}"


def figures(name: str, outcomes: list[Outcome]) -> str:
    true = [outcome.verdict for outcome in outcomes if outcome.said.true]
    false = [outcome.verdict for outcome in outcomes if not outcome.said.true]
    counts = true.count("confirmed"), false.count("confirmed"), true.count("contradicted")
    return f"{name:14}{len(true):6}" + "".join(f"{count:11} ({count / len(true):.3f})" for count in counts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="*", metavar="LIBRARY", help=f"of {', '.join(LIBRARIES)}; all by default")
    parser.add_argument("--seeds", type=int, default=SEEDS, metavar="N", help=f"{SEEDS} by default")
    parser.add_argument("--scene", action="append", choices=SCENES, help="this scene alone; may be repeated")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save each screen's page, screenshot and verdicts")
    parser.add_argument(
        "--reuse", action="store_true", help="measure the captures that --keep saved, where it has them"
    )
    args = parser.parse_args()
    if unknown := set(args.libraries) - set(LIBRARIES):
        parser.error(f"no library {', '.join(sorted(unknown))}: choose from {', '.join(LIBRARIES)}")
    if args.reuse and not args.keep:
        parser.error("--reuse needs --keep DIR")

    scored: dict[str, list[Outcome]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        with olhos.Eyes(home=folder / "home", viewport=(1280, 800)) as eyes:
            for library in dict.fromkeys(args.libraries or LIBRARIES):
                scenes = [scene for scene in LIBRARIES[library].scenes if scene in (args.scene or SCENES)]
                for scene, seed in product(scenes, range(args.seeds)):
                    for case in cases(library, scene, seed):
                        scored[library] += measured(eyes, library, case, folder, args.reuse)
                for line in mistakes(library, scored.get(library, [])):
                    print(line, flush=True)
    if not scored:
        parser.error("these libraries, scenes and seeds give no screen")
    print(f"\n{'library':14}{'twins':>6}{'true confirmed':>19}{'false confirmed':>19}{'true contradicted':>19}")
    for library, outcomes in scored.items():
        print(figures(library, outcomes))
    print(figures("all", [outcome for outcomes in scored.values() for outcome in outcomes]))


if __name__ == "__main__":
    main()
