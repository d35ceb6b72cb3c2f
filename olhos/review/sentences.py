"""The sentences that the last run left unread, as items to decide on: a choice of proposals becomes a reading."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from olhos.errors import OlhosError
from olhos.plain import counted, quoted
from olhos.report.sections import described
from olhos.report.shown import ShownItem, ShownResult
from olhos.review.picking import joined
from olhos.review.result import PendingSentence
from olhos.screen import Box, Screen
from olhos.store.archive import Archive
from olhos.store.last_run import LastRun, Offer, Unread
from olhos.store.readings import Owner, Reading, Readings

if TYPE_CHECKING:
    from olhos.verify.result import Verification

_NO_PROPOSAL = "Nothing on this screen comes near it. Reword it, or give its claim with `olhos read --as`."


class UnreadSentences:
    """`read` is that of Eyes, so that a choice passes the guard like any other reading."""

    def __init__(self, home: Path, read: Callable[..., Verification]) -> None:
        self._run, self._archive, self._readings, self._read = LastRun(home), Archive(home), Readings(home), read
        self._chosen: dict[str, Reading] = {}  # only these can be taken back

    def pending(self) -> tuple[PendingSentence, ...]:
        return tuple(
            PendingSentence(each.id, each.name, each.sentence, tuple(p.sentence for p in each.proposals))
            for each, _ in self._listed()
            if each.id not in self._chosen
        )

    def sections(self) -> Iterator[tuple[dict[str, Any], Screen]]:
        """For the page, with the screens that they show."""
        for unread, screen in self._listed():
            items = [_item(each) for each in unread.proposals]
            notes = (f"In {unread.name}",) * bool(unread.name) + (_NO_PROPOSAL,) * (not items)
            shown = ShownResult("unread", counted(len(items), "proposal"), items, screen, notes=notes)
            yield described(shown, unread.sentence) | self._progress(unread.id), screen

    def progress(self) -> list[dict[str, Any]]:
        return [self._progress(unread.id) for unread, _ in self._listed()]

    def _progress(self, id_: str) -> dict[str, Any]:
        reading = self._chosen.get(id_)
        return {"id": id_, "state": "approved" if reading else "pending", "reading": reading and reading.meaning}

    def choose(self, id_: str, numbers: Sequence[int], seen: str | None = None) -> None:
        """Store these proposals, counted from 1, in the place of the reading that was `seen`. With none, drop that."""
        unread, screen = next((pair for pair in self._listed() if pair[0].id == id_), (None, None))
        if unread is None or screen is None:
            raise OlhosError(f"No unread sentence has the id {quoted(id_)}: it has been read, or a later run has none.")
        if self._progress(id_)["reading"] != seen:
            raise OlhosError("Nothing was changed: its reading was chosen elsewhere in the meantime.")
        if not all(1 <= number <= len(unread.proposals) for number in numbers):
            raise OlhosError(f"The sentence has {counted(len(unread.proposals), 'proposal')}: choose among those.")
        if numbers:
            claim = joined([unread.proposals[number - 1].claim for number in sorted(numbers)])
            self._read(screen, unread.sentence, claim, name=unread.name)
            if reading := self._reading_of(unread, screen):
                self._chosen[id_] = reading
        elif reading := self._chosen.pop(id_, None):
            self._readings.remove([reading.id])

    def clear(self) -> None:
        self._run.set_unread(())

    def _listed(self) -> Iterator[tuple[Unread, Screen]]:
        """Those that still have their capture, and no reading but one that was chosen here."""
        screens: dict[str, Screen | None] = {}
        for unread in self._run.unread():
            with suppress(OlhosError):
                if unread.capture not in screens:
                    screens[unread.capture] = self._archive.open(self._run.capture_of(unread))
                screen = screens[unread.capture]
                if screen and self._reading_of(unread, screen) == self._chosen.get(unread.id):
                    yield unread, screen

    def _reading_of(self, unread: Unread, screen: Screen) -> Reading | None:
        return self._readings.get(Owner(unread.name) if unread.name else Owner(target=screen.target), unread.sentence)


def _item(offer: Offer) -> ShownItem:
    left_out = f"Leaves out: {', '.join(offer.leaves_out)}" * bool(offer.leaves_out)
    boxes = tuple(Box(*box) for box in offer.boxes)
    return ShownItem("note", "proposal", offer.sentence, boxes, (left_out,), notation=(offer.claim,))
