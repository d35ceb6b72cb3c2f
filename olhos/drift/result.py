"""What drift and compare answer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, Literal

from olhos.plain import TrueIfOk, as_data, counted, printable, table
from olhos.privacy import STAND_IN, likely_causes
from olhos.screen import Box, Rgb, Screen, Varying

Verdict = Literal["same", "cosmetic", "meaningful"]
ChangeKind = Literal["added", "removed", "text", "value", "state", "colour", "image", "moved", "resized", "restyled"]
DifferenceKind = Literal["blank", "size", "missing", "extra", "text", "colour", "moved", "resized", "image"]

_PRINTED_ROWS = 30
_MOST_REASONS, _PRINTED_REASONS = 12, 4
_PRINTED_VALUE = 48
_STYLE_KINDS = ("colour", "moved", "resized", "restyled")


@dataclass(frozen=True)
class StyleChange:
    """A computed property that has another value. `width` and `height` are those of the element's box."""

    selector: str
    property: str
    old: str
    new: str

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "selector property old new")

    def __str__(self) -> str:
        values = self.old, self.new
        short = [value if len(value) <= _PRINTED_VALUE else f"{value[: _PRINTED_VALUE - 1]}…" for value in values]
        return "{} {} → {}".format(self.property, *(values if short[0] == short[1] else short))


def distinct(why: Iterable[StyleChange]) -> tuple[StyleChange, ...]:
    """The first few. One rule changes many elements, and the first of them stands for all."""
    first: dict[tuple[str, str, str], StyleChange] = {}
    for each in why:
        first.setdefault((each.property, each.old, each.new), each)
        if len(first) == _MOST_REASONS:
            break
    return tuple(first.values())


def _why_text(selector: str, why: Sequence[StyleChange]) -> str:
    by_element: dict[str, list[str]] = {selector: []}
    for each in why[:_PRINTED_REASONS]:
        by_element.setdefault(each.selector, []).append(str(each))
    own, *others = (f"{element}: {', '.join(told)}" if told else element for element, told in by_element.items())
    rest = f"; and {len(why) - _PRINTED_REASONS} more" if len(why) > _PRINTED_REASONS else ""
    link = "; " if by_element[selector] else ", because of "
    return printable(own + (link + "; ".join(others) if others else "") + rest)


@dataclass(frozen=True)
class Change:
    """One thing that is not as it was in the reference."""

    kind: ChangeKind
    meaningful: bool
    description: str
    box: Box  # on the new screen; of something removed, where it was on the reference
    cause: str = ""  # equal for changes that one edit would explain, on any screen; by default, the description
    places: int = 1  # of a cosmetic change that sums up several
    colours: tuple[Rgb, Rgb] | None = field(default=None, repr=False)  # before and after, of a change of colour
    sampled: bool = field(default=False, repr=False)  # they were read from thin strokes or from a picture
    # Its places on the reference and on the new screen. On the one that lacks it, that is the gap where it would be,
    # which has no height or no width if its neighbours have closed up.
    earlier: Box | None = None
    later: Box | None = None
    selector: str = ""  # on the screen that `box` is on; of several places, the first
    why: tuple[StyleChange, ...] = ()  # of the thing itself, or of an ancestor or an earlier sibling
    varies: tuple[Varying, ...] = ()  # the shapes that would excuse it, if a person said that it varies

    def __post_init__(self) -> None:
        if not self.cause:
            # A description that quotes nothing could be of anything.
            named = '"' in self.description
            object.__setattr__(self, "cause", self.description if named else f"{self.description} at {self.box}")

    @property
    def why_text(self) -> str:
        return _why_text(self.selector, self.why)

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "kind meaningful description box earlier later cause places selector why varies")


@dataclass(frozen=True)
class ChangeGroup:
    """The changes that have one cause, the meaningful ones first."""

    cause: str
    changes: tuple[Change, ...]

    @property
    def meaningful(self) -> bool:
        return any(change.meaningful for change in self.changes)

    @property
    def kind(self) -> ChangeKind:
        return self.changes[0].kind

    @property
    def places(self) -> int:
        return sum(change.places for change in self.changes)

    @property
    def box(self) -> Box:
        return Box.around(change.box for change in self.changes)

    @property
    def description(self) -> str:
        first = self.changes[0].description
        if len(self.changes) == 1:
            return first
        return f"{self.cause}, in {self.places} places" + ("" if first in self.cause else f"; the first: {first}")

    @property
    def selector(self) -> str:
        return next((change.selector for change in self.changes if change.selector), "")

    @property
    def why(self) -> tuple[StyleChange, ...]:
        return distinct(each for change in self.changes for each in change.why)

    @property
    def why_text(self) -> str:
        return _why_text(self.selector, self.why)

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "cause kind meaningful description places box selector why")


def group_changes(changes: Iterable[Change]) -> tuple[ChangeGroup, ...]:
    """One group to a cause: the meaningful before the cosmetic, and within each the rarest first."""
    by_cause: dict[str, list[Change]] = defaultdict(list)
    for change in sorted(changes, key=lambda change: not change.meaningful):
        by_cause[change.cause].append(change)
    groups = (ChangeGroup(cause, tuple(alike)) for cause, alike in by_cause.items())
    return tuple(sorted(groups, key=lambda group: (not group.meaningful, group.places)))


@dataclass(frozen=True)
class Drift(TrueIfOk):
    """The changes from a reference to a screen, the meaningful ones first."""

    changes: tuple[Change, ...]
    changed_pixels: int  # image pixels, leaving out anti-aliasing and masks
    screen: Screen = field(repr=False)
    reference: Screen = field(repr=False)
    score: float | None = None  # the whole-screen cosine, where it was asked for
    strict: bool = False
    varied: int = 0  # places that may vary, and kept their shape
    layout: bool = False  # only the structure was compared

    @property
    def groups(self) -> tuple[ChangeGroup, ...]:
        return group_changes(self.changes)

    @property
    def mismatch(self) -> str:
        """How the two captures' browsers and fonts differ; empty if they do not, or if one does not say."""
        old, new, parts = self.reference, self.screen, []
        if old.browser and new.browser and old.browser != new.browser:
            parts.append((old.browser, new.browser))
        if old.fonts and new.fonts and set(old.fonts) != set(new.fonts):
            parts.append((_fonts(old.fonts), _fonts(new.fonts)))
        sides = (" with ".join(side) for side in zip(*parts, strict=True))
        notes = ["The reference was drawn in {}, and this screen in {}.".format(*sides)] if parts else []
        if old.edition < new.edition and old.source == new.source == "page" and self.changes:
            notes.append("An earlier release drew the reference differently: if the page is right, approve this once.")
        elif old.revision < new.revision and old.source == new.source == "page" and self.verdict == "meaningful":
            notes.append("An earlier release marked the reference, and may have read its controls otherwise.")
        return printable(" ".join(notes))

    @property
    def verdict(self) -> Verdict:
        if any(change.meaningful for change in self.changes):
            return "meaningful"
        return "cosmetic" if self.changes else "same"

    @property
    def ok(self) -> bool:
        return self.verdict == "same" or (self.verdict == "cosmetic" and not self.strict)

    def to_dict(self) -> dict[str, Any]:
        keys = "ok verdict score changed_pixels capture reference changes groups mismatch varied layout"
        given = {"capture": self.screen.path, "reference": self.reference.path, "mismatch": self.mismatch or None}
        return as_data(self, keys, **given)

    def __str__(self) -> str:
        groups = self.groups
        rows = [("meaningful" if g.meaningful else "cosmetic", g.kind, str(g.box), g.description) for g in groups]
        meaningful = sum(group.meaningful for group in groups)
        summary = f"Drift{' of the layout' * self.layout}: {self.verdict}."
        if self.varied:
            summary += f" {counted(self.varied, 'varying place')} in shape."
        if self.changes:
            summary += f" {meaningful} meaningful, {len(groups) - meaningful} cosmetic."
            summary += f" Changed pixels: {self.changed_pixels:,}."
            summary += f" {self.mismatch}".rstrip()
        if self.ok and any(STAND_IN in (region.text, region.value) for region in self.screen.regions):
            summary += " Passwords and short codes are not stored, and so not compared."
        if self.verdict == "cosmetic" and self.strict:
            summary += " Strict mode fails on cosmetic changes."
        if self.score is not None:
            summary += f" Cosine {self.score:.4f}."
        if self.screen.path:
            summary += f" Capture: {printable(str(self.screen.path))}"
        causes = "".join(f"{line}\n" for line in likely_causes(self.screen) if not self.ok)
        notes = [group.why_text if group.why or group.kind in _STYLE_KINDS else "" for group in groups]
        return _listing(("weight", "kind", "box", "change"), rows, notes) + causes + summary


@dataclass(frozen=True)
class Difference:
    """One way in which the built page departs from its mock."""

    kind: DifferenceKind
    description: str
    box: Box  # on the page; of something missing, where the mock has it, at the page's scale

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "kind description box")


@dataclass(frozen=True)
class Comparison(TrueIfOk):
    """The differences between a mock and a screen, from top to bottom."""

    differences: tuple[Difference, ...]
    mock: Screen = field(repr=False)  # its `scale` brings it to the screen's CSS pixels
    screen: Screen = field(repr=False)
    composite: Path

    @property
    def ok(self) -> bool:
        return not self.differences

    def to_dict(self) -> dict[str, Any]:
        given = {"mock": self.mock.path, "mock_scale": self.mock.scale, "capture": self.screen.path}
        return as_data(self, "ok mock mock_scale capture composite differences", **given)

    def __str__(self) -> str:
        rows = [(str(n), d.kind, str(d.box), d.description) for n, d in enumerate(self.differences, 1)]
        summary = f"{counted(len(rows), 'difference').capitalize()} from the mock"
        if self.mock.scale != 1:
            summary += f", read as a {self.mock.scale:g}× export"
        summary += f". Side by side: {printable(str(self.composite))}"
        return _listing(("#", "kind", "box", "difference"), rows) + summary


def _fonts(families: Sequence[str]) -> str:
    return f"the font{'s' if len(families) > 1 else ''} {', '.join(families)}"


def _listing(header: tuple[str, ...], rows: Sequence[Sequence[str]], notes: Sequence[str] = ()) -> str:
    """A row's note goes on a line of its own, in the last column."""
    if not rows:
        return ""
    rest = f"... and {len(rows) - _PRINTED_ROWS} more, which the JSON lists.\n" if len(rows) > _PRINTED_ROWS else ""
    lines = []
    for row, note in islice(zip_longest(rows, notes), _PRINTED_ROWS):
        lines += [row, [*[""] * (len(header) - 1), f"  {note}"]] if note else [row]
    return f"{table(header, lines)}\n{rest}"
