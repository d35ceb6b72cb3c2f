"""Real captures of a page at single widths, with what the rules find in each tied to what the probe suspects there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from olhos.audit import Finding, find_defects
from olhos.audit.result import SEVERITIES
from olhos.capture.reader import NotShownError
from olhos.capture.resizing import Layout, ResizablePage, Suspect
from olhos.perceive.overlaps import LEAST
from olhos.regions import build_screen
from olhos.screen import Screen, relabelled

# The probe's sorts of suspect that may stand behind each kind of finding. Any other kind goes by the look of its text.
SORTS = {
    "overflow": ("window", "frame", "cut"),
    "reflow": ("window",),
    "clipped": ("cut", "window"),
    "overlap": ("meet",),
    "covered": ("meet",),
    "swallowed": ("meet",),
    "broken-image": ("broken",),
    "blank": ("blank",),
}
# Here the rules measure as the probe does, from the same least amount. Elsewhere they ask more, or ask the pixels.
_EXACT_SORTS = ("window text", "window box right", "frame", "cut text right", "cut text left")
# In px. A wrong one only costs captures.
_LIKELY_LEAST = {("clipped", "cut box"): 4, ("overflow", "window page"): 16, ("overflow", "window pane"): 8}
_SAME_AMOUNT = 0.6  # px


@dataclass(frozen=True, eq=False)
class Sighting:
    """A finding at one width."""

    finding: Finding
    width: int
    path: str  # of its element
    suspect: Suspect | None  # that tells best where else it shows
    amount: float  # of that suspect

    @property
    def is_of_layout(self) -> bool:
        return self.finding.kind in SORTS

    @property
    def badness(self) -> tuple[int, float]:
        return -SEVERITIES.index(self.finding.severity), self.finding.measure if self.is_of_layout else 0

    @property
    def least(self) -> float:
        """The amount of its suspect at which it will probably end."""
        sort = " ".join(self.suspect.sort.split()[:2]) if self.suspect else ""
        return min(_LIKELY_LEAST.get((self.finding.kind, sort), LEAST), self.amount)

    @property
    def is_as_probed(self) -> bool:
        """Whether the rule measured just what the probe did, so that the probe can speak for it at other widths."""
        is_exact = self.suspect is not None and self.suspect.sort.startswith(_EXACT_SORTS)
        return is_exact and abs(self.finding.measure - self.amount) <= _SAME_AMOUNT

    def is_like(self, other: Sighting) -> bool:
        """Whether the two are one defect. A box and the text in it are one, and so are touching and covering."""
        one, two = self.finding, other.finding
        if one.kind == two.kind and one.subject == two.subject and (self.path == other.path or not self.is_of_layout):
            return True
        if not self.is_of_layout and one.kind == two.kind and self.suspect and self.suspect == other.suspect:
            return one.kind == "contrast"  # which is of a pair of colours, whatever text has them
        if self.suspect and other.suspect and self.suspect.sort.startswith("meet"):
            return self.suspect[1:] == other.suspect[1:]
        share_an_edge = self.suspect and other.suspect and _edge_of(self.suspect) == _edge_of(other.suspect) != ()
        if share_an_edge and (one.cause == two.cause or one.blocks or two.blocks):
            return True  # one item of a row after another goes over the edge, and the rule names the first
        if not (self.path and other.path):
            return False
        if {one.kind, two.kind} <= {"overflow", "clipped"}:
            return are_related(self.path, other.path)
        return one.kind == two.kind and self.path == other.path


@dataclass(frozen=True)
class View:
    width: int
    layout: Layout
    sightings: Sequence[Sighting]
    screen: Screen | None  # None where the element of `within` does not show
    is_fresh: bool

    def shows(self, sighting: Sighting) -> bool:
        return any(map(sighting.is_like, self.sightings))

    @property
    def picture(self) -> Screen:
        assert self.screen, "only a view with a screen has findings"
        return self.screen


class Viewer:
    """Captures each width once. A fresh load's view takes the place of one that was had by resizing."""

    def __init__(self, page: ResizablePage, rules: Sequence[str]) -> None:
        self._page, self._rules = page, rules
        self.views: dict[int, View] = {}
        self.captures = 0
        self.not_shown: NotShownError | None = None

    def fresh(self, width: int) -> View:
        if not ((view := self.views.get(width)) and view.is_fresh):
            self.views[width] = self.take(width, self._rules, fresh=True)
        return self.views[width]

    def resized(self, width: int) -> View:
        if width not in self.views:
            self.views[width] = self.take(width, self._rules, fresh=not self._page.can_reach(width))
        return self.views[width]

    def take(self, width: int, rules: Sequence[str], *, fresh: bool = False) -> View:
        """A view that is not kept."""
        self.captures += 1
        layout = None if fresh else self._page.probe(width)
        try:
            screen = build_screen(self._page.load(width) if fresh else self._page.read())
        except NotShownError as error:
            self.not_shown = error
            return View(width, layout or self._page.probe(width), (), None, fresh)
        layout = layout or self._page.probe(width)
        sightings = self.tied(find_defects(screen, rules), width, layout)
        # A copy lets go of the decoded pixels, which for a long page are tens of megabytes.
        return View(width, layout, sightings, relabelled(_undecoded(screen), beyond=None), fresh)

    def tied(self, findings: Sequence[Finding], width: int, layout: Layout) -> list[Sighting]:
        """The page must still be at that width."""
        elements = self._page.identify([finding.selector for finding in findings])
        sightings = []
        for finding, (path, look) in zip(findings, elements, strict=True):
            suspect = _behind(finding, path, layout) if finding.kind in SORTS else Suspect(look, "", "")
            found = layout.suspects.get(suspect) if suspect else None
            sightings.append(Sighting(finding, width, path, suspect if found else None, found.amount if found else 0))
        return sightings


def _undecoded(screen: Screen) -> Screen:
    for name in ("image", "pixels"):
        vars(screen).pop(name, None)
    return screen


def are_related(path: str, other: str) -> bool:
    return path.startswith(other) or other.startswith(path)


def _behind(finding: Finding, path: str, layout: Layout) -> Suspect | None:
    """Of the suspects on its element or near it, the one whose amount is most like its measure."""

    def distance(suspect: Suspect) -> float:
        ends = (suspect.path, suspect.other) if suspect.sort.startswith("meet") else (suspect.path,)
        levels = [abs(end.count(".") - path.count(".")) for end in ends if are_related(end, path)]
        mismatch = abs(layout.suspects[suspect].amount - finding.measure)
        # A clear sheet can only take clicks, and what lies wholly inside another thing was put there.
        is_unlikely = ("sheet" in suspect.sort and finding.kind != "swallowed") or (
            finding.kind == "overlap" and layout.suspects[suspect].is_whole
        )
        return min(levels) + min(mismatch, 4) + 4 * is_unlikely if levels else float("inf")

    candidates = (suspect for suspect in layout.suspects if suspect.sort.startswith(SORTS[finding.kind]))
    nearest = min(candidates, key=distance, default=None)
    if nearest is None or distance(nearest) == float("inf"):
        return None
    if not (edge := _edge_of(nearest)):
        return nearest
    # Of a row that runs over an edge, the last item is the last to come back.
    level = nearest.path.count(".")
    row = (each for each in layout.suspects if each.sort == nearest.sort and each.path.count(".") == level)
    return max(
        (nearest, *(each for each in row if _edge_of(each) == edge)), key=lambda each: layout.suspects[each].amount
    )


def _edge_of(suspect: Suspect) -> tuple[str, ...]:
    """The pane that cuts it, and the side."""
    return (suspect.other, suspect.sort.split()[-1]) if suspect.sort.startswith("cut") and suspect.other else ()
