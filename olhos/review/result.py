"""What a review answers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from olhos.plain import TrueIfOk, as_data, counted, printable, table

State = Literal["pending", "approved", "varies", "rejected", "stale"]
GroupState = State | Literal["partly approved"]

_LISTED_MEMBERS = 5
_MARKDOWN_ROWS = 20
_MARKDOWN_CELL = 200  # characters: with the rows, it keeps the summary far below what a comment may hold


@dataclass(frozen=True)
class PendingScreen:
    """A capture that failed its check. It is stale once what it was held against has changed."""

    id: str
    job: Literal["drift", "audit"]
    name: str | None
    title: str
    summary: str
    state: State
    notes: tuple[str, ...]
    capture: Path
    view: str = ""
    waits: bool = False  # it has a failing change that nobody has decided on

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "id job name title view summary state notes capture")


@dataclass(frozen=True)
class PendingMember:
    """The least that can be decided on: one finding, or one screen's share of a change."""

    id: str  # its screen's, and its number there
    text: str
    title: str  # of its screen
    state: State
    shapes: tuple[str, ...] = ()  # what the reference would allow there, if it were said to vary

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "id text title state shapes")


@dataclass(frozen=True)
class PendingGroup:
    """The changes or findings that have one cause, on whichever screens."""

    id: str
    kind: str
    text: str
    extent: str
    places: int
    screens: tuple[str, ...]  # their ids
    fails: bool  # a cosmetic group fails no check, and needs no approval
    state: GroupState
    members: tuple[PendingMember, ...] = ()

    @property
    def description(self) -> str:
        return f"{self.text}, {self.extent}"

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "id kind text extent places screens fails state description members")


@dataclass(frozen=True)
class PendingSentence:
    """A sentence that the last run could not read."""

    id: str
    name: str | None  # of its test
    sentence: str
    proposals: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "id name sentence proposals")


@dataclass(frozen=True)
class Pending:
    """All that runs have left for a decision. The groups that are unique come first."""

    screens: tuple[PendingScreen, ...]
    groups: tuple[PendingGroup, ...]
    problems: tuple[str, ...] = ()  # the entries that could not be read
    sentences: tuple[PendingSentence, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether nothing is left to approve or to fix."""
        return not (self.problems or self.sentences) and all(screen.state == "approved" for screen in self.screens)

    @property
    def open_groups(self) -> list[PendingGroup]:
        """The groups that still make a check fail."""
        return [group for group in self.groups if group.fails and group.state not in ("approved", "varies")]

    @property
    def summary(self) -> str:
        states = Counter(screen.state for screen in self.screens)
        waiting = sum(group.state == "pending" for group in self.open_groups)
        screens = counted(sum(screen.waits for screen in self.screens), "screen")
        parts = [f"{counted(waiting, 'change')} to review on {screens}"] * bool(waiting)
        parts += [counted(len(self.sentences), "unread sentence")] * bool(self.sentences)
        parts += [counted(len(self.problems), "problem")] * bool(self.problems)
        rest = [f"{counted(n, 'screen')} {state}" for state, n in sorted(states.items()) if state != "pending"]
        return "; ".join(parts + rest if parts or states["stale"] else ["nothing to review", *rest])

    @property
    def headline(self) -> str:
        """For the terminal and the page alike."""
        return self.summary.capitalize()

    @property
    def notes(self) -> list[str]:
        """Each note once: other fonts are on every screen of a run."""
        notes = Counter(note for screen in self.screens if screen.state != "approved" for note in screen.notes)
        return [f"{note} ({counted(count, 'screen')})" for note, count in notes.most_common()]

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "ok groups screens sentences problems")

    def __str__(self) -> str:
        groups = [line for group in self.open_groups for line in _lines(group)]
        screens = [(s.id, s.state, s.job, s.title) for s in self.screens if s.state != "approved"]
        sentences = [(each.id, str(len(each.proposals)), each.sentence) for each in self.sentences]
        parts = [
            table(("id", "state", "kind", "change"), groups) if groups else "",
            table(("id", "state", "check", "screen"), screens) if screens else "",
            table(("id", "proposals", "unread sentence"), sentences) if sentences else "",
            "\n".join(map(printable, [*self.notes, *self.problems, f"{self.headline}."])),
        ]
        return "\n\n".join(filter(None, parts))

    def markdown(self) -> str:
        """A short summary for a pull request."""
        groups = self.open_groups
        lines = [f"### olhos: {self.summary}"]
        if groups:
            lines += ["", "| Change | Kind | Where | ID |", "|---|---|---|---|"]
        for group in groups[:_MARKDOWN_ROWS]:
            kind = _code(group.kind) + ("" if group.state == "pending" else f" ({group.state})")
            where = _code(group.extent.removeprefix("on ")) if len(group.screens) == 1 else group.extent
            lines.append(f"| {_code(group.text)} | {kind} | {where} | `{group.id}` |")
        if len(groups) > _MARKDOWN_ROWS:
            lines += ["", f"And {len(groups) - _MARKDOWN_ROWS} more, which `olhos pending` lists."]
        for note in [*self.problems, *self.notes][:3]:
            lines += ["", f"> {_code(note)}"]
        if groups:
            lines += ["", "To see them: `olhos review --from FOLDER`. To approve: `olhos approve ID --from FOLDER`."]
        return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class Decided(TrueIfOk):
    """The screens that a decision touched, as they are now, and why it could not touch others."""

    screens: tuple[PendingScreen, ...]
    refused: tuple[str, ...] = ()
    shapes: tuple[str, ...] = ()  # those that references were given

    @property
    def ok(self) -> bool:
        return not self.refused

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "ok screens refused shapes")

    def __str__(self) -> str:
        rows = [(screen.id, screen.state, screen.job, screen.title) for screen in self.screens]
        states = Counter(screen.state for screen in self.screens)
        words = {"pending": "still to review"}
        parts = [f"{counted(n, 'screen')} {words.get(state, state)}" for state, n in sorted(states.items())]
        parts += [f"{len(self.refused)} refused"] if self.refused else []
        listing = f"{table(('id', 'state', 'check', 'screen'), rows)}\n" if rows else ""
        listing += "".join(f"Now allowed: {printable(shape)}.\n" for shape in self.shapes)
        return f"{listing}{'; '.join(parts) or 'Nothing was waiting'}."


def _lines(group: PendingGroup) -> Iterator[tuple[str, ...]]:
    """A screen's id is too coarse for findings that share a screen, so these are listed too."""
    yield group.id, group.state, group.kind, group.description
    if len(group.members) > len(group.screens):
        for member in group.members[:_LISTED_MEMBERS]:
            yield member.id, member.state, "", f"- {member.text}" + f", on {member.title}" * (len(group.screens) > 1)
        if rest := group.members[_LISTED_MEMBERS:]:
            yield "", "", "", f"- and {len(rest)} more, which --json lists"


def _code(text: str) -> str:
    """Only in a code span does a forge leave @names, #numbers and addresses alone."""
    text = printable(text if len(text) <= _MARKDOWN_CELL else text[: _MARKDOWN_CELL - 1] + "…")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    # A table is split at its bars before spans are read, and a backslash before one would undo the escape.
    text = re.sub(r"(\\?)\|", lambda bar: bar[1] + " " * len(bar[1]) + "\\|", text)
    return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"
