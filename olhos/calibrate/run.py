"""Score every pair, and set each threshold at its highest false statement."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from olhos.calibrate import figures
from olhos.calibrate.figures import Scored
from olhos.calibrate.pairs import Pair
from olhos.calibrate.result import Calibration, Fitted
from olhos.capture.options import Target
from olhos.check.expectations import Mode, bases_of, checked_expectations
from olhos.check.judging import verify
from olhos.encoder import Encoder
from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.screen import Screen
from olhos.verify.meaning.thresholds import Basis, Cutoff, Thresholds, shipped_cutoff
from olhos.verify.result import Result

_FEW_STATEMENTS, _FEW_SCREENS = 30, 5  # below 30 false statements, a false-pass rate of 10% can go unseen
_OPEN, _SHUT = Cutoff(-1, -1), Cutoff(1, -1)


def calibrate(
    pairs: Sequence[Pair],
    capture: Callable[[Target], Screen],
    mode: Mode,
    encoder: Encoder,
    progress: Callable[[int, int], None] | None = None,
) -> Calibration:
    bases = bases_of(mode)
    statements = _Statements(pairs, mode, encoder)
    scores: dict[Basis, list[Scored]] = {basis: [] for basis in bases}
    for number, group in enumerate(statements.groups):
        if progress:
            progress(number, len(statements.groups))
        statements.capture(group, capture)
        for basis in bases:
            # With one kind of evidence let through and the others held back, what is confirmed rests on that kind.
            trial = {other: _OPEN if other == basis else _SHUT for other in bases}
            scores[basis] += [
                _scored(pair, result, number)
                for pair, result in statements.judge(number, trial)
                if result.ok and result.basis == basis
            ]
    cuts, recalled, exact = _settle(statements, scores)
    if progress:
        progress(len(statements.groups), len(statements.groups))
    shipped = {basis: shipped_cutoff(basis, encoder.fingerprint) or _SHUT for basis in bases}
    unseen = {s.source for basis in bases for s in figures.held_out_passes(scores[basis], shipped[basis].threshold)}
    positives = sum(pair.label for pair in pairs)
    negatives = len(pairs) - positives
    fitted = tuple(Fitted(basis, cuts[basis], tuple(scores[basis])) for basis in bases)
    names = {screen.target for screen in statements.screens}
    return Calibration(
        fitted=fitted,
        positives=positives,
        negatives=negatives,
        screens=len(statements.groups),
        recall=recalled / positives,
        false_pass=(len(unseen) + len(exact)) / negatives if len(statements.groups) > 1 else None,
        warnings=tuple(_warnings(exact, min(positives, negatives), len(statements.groups))),
        false_and_exact=len(exact),
        model=str(encoder.fingerprint),
        target=names.pop() if len(names) == 1 else None,
    )


class _Statements:
    """The pairs by screen, each screen captured once."""

    def __init__(self, pairs: Sequence[Pair], mode: Mode, encoder: Encoder) -> None:
        by_target: dict[object, list[Pair]] = defaultdict(list)
        for pair in pairs:
            by_target[pair.target if isinstance(pair.target, str | bytes) else id(pair.target)].append(pair)
        self.groups, self.mode, self.encoder = list(by_target.values()), mode, encoder
        self.screens: list[Screen] = []

    def capture(self, group: Sequence[Pair], capture: Callable[[Target], Screen]) -> None:
        try:
            self.screens.append(capture(group[0].target))
        except OlhosError as error:
            raise OlhosError(f"{group[0].source}: {error}") from error

    def judge(self, number: int, cuts: Mapping[Basis, Cutoff]) -> list[tuple[Pair, Result]]:
        group, thresholds = self.groups[number], Thresholds.fixed(self.encoder.fingerprint, cuts)
        # A copy, so that the decoded pixels of every screen are not held at once.
        screen = replace(self.screens[number])
        expectations = checked_expectations(pair.expectation for pair in group)
        verification = verify(screen, expectations, self.mode, self.encoder, thresholds)
        return list(zip(group, verification.results, strict=True))


def _settle(statements: _Statements, scores: dict[Basis, list[Scored]]) -> tuple[dict[Basis, Cutoff], int, list[Pair]]:
    """Cuts under which no false statement passes, how many true ones do, and the false ones that no cut can stop.

    Two sorts show only now: one that needs two kinds of evidence raises a threshold, and a denial lowers a floor.
    """
    ceilings = dict.fromkeys(scores, 1.0)
    exact: list[Pair] = []
    while True:
        cuts = {basis: _cut(basis, some, ceilings[basis], statements.encoder) for basis, some in scores.items()}
        confirmed = [
            (n, *found) for n in range(len(statements.groups)) for found in statements.judge(n, cuts) if found[1].ok
        ]
        late = [(number, pair, result) for number, pair, result in confirmed if not pair.label and pair not in exact]
        if not late:
            return cuts, sum(pair.label for _, pair, _ in confirmed), exact
        number, pair, result = late[0]
        doubted = dict(statements.judge(number, {basis: replace(cut, floor=-1) for basis, cut in cuts.items()}))[pair]
        bases: dict[str, Basis] = {basis: basis for basis in scores}
        if not doubted.ok and doubted.basis in bases and doubted.score < cuts[bases[doubted.basis]].floor:
            ceilings[bases[doubted.basis]] = doubted.score
        elif result.basis in bases:
            scores[bases[result.basis]].append(_scored(pair, result, number))
        else:
            exact.append(pair)


def _scored(pair: Pair, result: Result, screen: int) -> Scored:
    return Scored(result.score, pair.label, screen, pair.expectation, pair.source)


def _cut(basis: Basis, scores: Sequence[Scored], ceiling: float, encoder: Encoder) -> Cutoff:
    shipped = shipped_cutoff(basis, encoder.fingerprint) or _SHUT
    highest, floor = figures.highest_negative(scores), figures.floor(scores, of_cosines=basis == "wording")
    threshold = highest.score if highest else shipped.threshold
    # A floor above the threshold would confirm both "an error" and "no error".
    return Cutoff(threshold, min(threshold, ceiling, shipped.floor if floor is None else floor))


def _warnings(exact: Sequence[Pair], fewest: int, screens: int) -> list[str]:
    warnings = []
    if fewest < _FEW_STATEMENTS or screens < _FEW_SCREENS:
        warnings.append(
            f"The set is too small to mean much: give at least {_FEW_STATEMENTS} true and {_FEW_STATEMENTS} false "
            f"statements, about at least {_FEW_SCREENS} screens."
        )
    return warnings + [
        f"{pair.source}: {quoted(pair.expectation)} is labelled false, yet it holds without the model, and no "
        "threshold can stop it: correct or remove that line, and calibrate again."
        for pair in exact
    ]
