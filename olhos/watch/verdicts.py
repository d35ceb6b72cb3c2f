"""One expectation, judged frame by frame. A frame that cannot be judged keeps `never` and `always` from passing."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

from olhos.check.expectations import Expectation
from olhos.claims import Claim, Selector, absent, all_of, any_of, not_, parse
from olhos.regions.redrawn import RedrawnFrame
from olhos.screen import CONTROL_ROLES, PICTURE_ROLES, Screen
from olhos.verify.result import Result, Verdict
from olhos.watch.result import Moment, Watched, When

Judge = Callable[[Expectation], Result]  # on one screen

_OF_PIXELS = frozenset({"depicts", "looks_like", "same_picture", "monochrome", "plain", "bar"})
_OF_THE_PAST = frozenset({"script_error", "failed_request"})  # a later screenshot tells of these too
_JOINTS = frozenset({"exists", "absent", "count", "says", "matches", "not_", "all_of", "any_of", "agreed"})


class Tally:
    def __init__(self, when: When, expectation: Expectation) -> None:
        self.when, self._expectation = when, expectation
        self.decided: Watched | None = None  # by a frame that shows a `sometime`, or breaks a `never` or an `always`
        self.doubted: Watched | None = None  # by the first frame that could not be judged
        self._last: Result | None = None
        self._was_read = False

    def add(self, moment: Moment, judge: Judge, redrawn: RedrawnFrame | None) -> None:
        result = judge(self._expectation)
        heads = {term.head for term in _parsed(result.claim).walk()} if result.claim else set()
        if redrawn and heads & _OF_THE_PAST and heads <= _OF_THE_PAST | _JOINTS:
            return
        self._last, self._was_read = result, self._was_read or not result.unread
        if self.when == "never":
            result = _denied(result, judge, moment.screen if redrawn else None)
        if redrawn and (why := _doubt(result, heads, redrawn)):
            result = _with(result, "unsure", why)
        if result.verdict == "unsure":
            self.doubted = self.doubted or Watched(self.when, result, moment)
        elif result.ok == (self.when == "sometime"):
            self.decided = Watched(self.when, result, moment)

    def verdict(self, gaps: Mapping[str, float], awaited: str) -> Watched:
        """`awaited` names an answer that the page lacked at the end."""
        if self.decided:
            return self.decided
        last = self._last
        assert last is not None
        unseen = [f"olhos could not look at {at:.2f} s: {why}" for why, at in gaps.items()]
        if self.when == "sometime":
            reason = "; ".join([f"it held in no frame, and in the last: {last.reason}", *unseen])
            result = _with(last, "unsure" if unseen or last.ok else last.verdict, reason)
            return self.doubted or Watched(self.when, result, None)
        if self.doubted:
            return self.doubted
        unread = [f"{last.reason}, and it may be misread: put the screen's words in quotes"] * (not self._was_read)
        if doubts := [*unseen, *filter(None, [awaited]), *unread]:
            return Watched(self.when, _with(last, "unsure", "; ".join(doubts)), None)
        reason = "it held in no frame" if self.when == "never" else "it held in every frame"
        return Watched(self.when, _with(last, "confirmed", reason), None)


def _with(result: Result, verdict: Verdict, reason: str) -> Result:
    score = result.score if result.threshold is not None else float(verdict in ("confirmed", "contradicted"))
    return replace(result, verdict=verdict, reason=reason, score=score)


def _denied(result: Result, judge: Judge, recorded: Screen | None) -> Result:
    """Not finding a thing is not enough: its absence must be measured, with every blind spot."""
    if result.ok:
        return _with(result, "contradicted", result.reason)
    if result.verdict == "unsure" or result.claim is None:
        return result
    if recorded and _shows_nothing(recorded):  # as while a page loads; on a screenshot that is a fault of its own
        return _with(result, "confirmed", "the frame is blank")
    denial = judge(_denial(_parsed(result.claim)))
    return replace(_with(result, "confirmed" if denial.ok else "unsure", denial.reason), evidence=denial.evidence)


def _shows_nothing(screen: Screen) -> bool:
    return not (screen.blind_spots or any(r.text or r.role in CONTROL_ROLES | PICTURE_ROLES for r in screen.regions))


@lru_cache(maxsize=256)
def _parsed(notation: str) -> Claim:
    return parse(notation)


def _denial(claim: Claim) -> Claim:
    """What is said of a thing is not so while that thing, or the place that it is sought in, is absent."""
    subject = claim.arguments[0]
    if claim.head in ("all_of", "any_of", "agreed"):
        parts = [_denial(part) for part in claim.arguments if isinstance(part, Claim)]
        return any_of(*parts) if claim.head == "all_of" else all_of(*parts)
    if not isinstance(subject, Selector) or claim.head == "absent":
        return not_(claim)
    places = [part for each in subject.conditions if each.head == "inside" for part in each.arguments]
    ways = [absent(place) for place in places if isinstance(place, Selector)]
    ways += [absent(subject)] * (claim.head != "count") + [not_(claim)] * (claim.head != "exists")
    return any_of(*ways) if ways[1:] else ways[0]


def _doubt(result: Result, heads: set[str], frame: RedrawnFrame) -> str:
    """Why the verdict on a redrawn frame might not be that of its real pixels."""
    boxes = [evidence.box for evidence in result.evidence]
    pictured = [each for each in frame.pictures if not boxes or any(each.intersection(box) for box in boxes)]
    if heads & _OF_PIXELS or ("colour" in heads and pictured):
        return "it is about pixels, which are not recorded: check it with expect"
    if line := next((line for line in frame.doubtful for box in boxes if line.share_in(box) > 0.3), None):
        return f"only pixels could tell whether the text at {line} showed, as it lay on or under a picture or an effect"
    return ""
