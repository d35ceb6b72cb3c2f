"""A screen as an outline, for a reader who cannot see the picture."""

from dataclasses import dataclass, field
from typing import Any

from olhos.look.places import size_of
from olhos.perceive.outline import Line, lines_of
from olhos.plain import printable, quoted
from olhos.screen import Screen
from olhos.store.archive import Archive
from olhos.store.notes import Notes
from olhos.verify.result import ended_elsewhere


@dataclass(frozen=True)
class Outline:
    """What is visible, in reading order."""

    items: tuple[Line, ...]
    notes: tuple[str, ...]
    screen: Screen = field(repr=False)

    ok = True

    @property
    def _unseen(self) -> list[str]:
        return list(dict.fromkeys(spot.note for spot in self.screen.blind_spots if spot.kind != "chart"))[:5]

    def to_dict(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "capture": str(self.screen.path),
            "target": self.screen.target,
            "title": self.screen.title,
            "size": self.screen.box.to_list()[2:],
            "url": self.screen.url,
            "unseen": self._unseen,
            "problems": [*map(str, self.screen.problems)],
            "notes": list(self.notes),
            "regions": [item.to_dict() for item in self.items],
        }

    def __str__(self) -> str:
        screen = self.screen
        title = f" {quoted(screen.title)}" if screen.title else ""
        lines = [f"{printable(screen.target)}{title}, {size_of(screen)}. Capture: {screen.path}"]
        lines += (f"Note: {printable(note)}" for note in self.notes)
        lines += (f"The page had a {printable(str(each))}" for each in list(dict.fromkeys(screen.problems))[:5])
        lines += (f"Unseen: {printable(note)}" for note in self._unseen)
        lines += [f"The page ended at {printable(screen.url)}"] * ended_elsewhere(screen)
        if not self.items:
            lines.append("The screen is blank." if screen.is_blank else "No text or control was found in the picture.")
        return "\n".join([*lines, *map(str, self.items)])


def outline(screen: Screen, archive: Archive) -> Outline:
    from olhos.perceive.pixels import page_of, with_drawings_read

    lines = lines_of(page_of(with_drawings_read(screen)))
    return Outline(tuple(lines), tuple(Notes(archive).of(screen.digest)), screen)
