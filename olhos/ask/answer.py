"""What ask answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from olhos.plain import as_data, printable, quoted
from olhos.screen import Box, Screen

Agreement = Literal["agree", "disagree", "unclear"]

_YES_NO = {"yes": True, "sim": True, "no": False, "não": False}
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_SUMMARIES = {"agree": "agree", "disagree": "disagree", "unclear": "are worded differently: read them to compare"}


@dataclass(frozen=True)
class Mark:
    """A box that the model gave. Nothing has checked it."""

    image: int  # from 1
    label: str
    box: Box
    corners_1000: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "image label box corners_1000")

    def __str__(self) -> str:
        return f"image {self.image}: {quoted(self.label)} at {self.box}, 0–1000 corners {list(self.corners_1000)}"


@dataclass(frozen=True)
class Answer:
    """A vision model's opinion. It is not a verdict."""

    answers: tuple[str, ...]  # one for each run
    model: str
    cached: bool
    truncated: bool
    boxes: tuple[Mark, ...] | None  # of the first run; None unless they were asked for
    svgs: tuple[Path, ...]
    screens: tuple[Screen, ...] = field(repr=False)

    @property
    def text(self) -> str:
        return self.answers[0]

    @property
    def agreement(self) -> Agreement | None:
        return agreement(self.answers) if len(self.answers) > 1 else None

    @property
    def ok(self) -> bool:
        """There is an answer, and no run contradicts another. It does not mean that the answer is yes."""
        return self.agreement != "disagree"

    def __bool__(self) -> bool:
        """So that `assert eyes.ask(...)` cannot pass on the answer "No"."""
        raise TypeError("An Answer is neither true nor false: read its .text, or use verify for a verdict.")

    def to_dict(self) -> dict[str, Any]:
        captures = [str(screen.path) for screen in self.screens]
        return as_data(self, "ok text answers agreement model cached truncated boxes svgs captures", captures=captures)

    def __str__(self) -> str:
        lines = []
        for run, answer in enumerate(self.answers, 1):
            lines += [f"Run {run}:"] if self.agreement else []
            lines += (" " * (len(line) - len(line.lstrip(" "))) + printable(line) for line in answer.splitlines())
        if self.truncated:
            lines.append("(The answer was cut short.)")
        if self.agreement:
            lines.append(f"The {len(self.answers)} answers {_SUMMARIES[self.agreement]}.")
        if self.boxes is not None:
            lines += map(str, self.boxes) if self.boxes else ["The model gave no usable box."]
        return "\n".join([*lines, *(f"Annotated: {svg}" for svg in self.svgs)])


def agreement(answers: Sequence[str]) -> Agreement:
    """Judged on the words, an opening yes or no, and the numbers. Other differences are left to the reader."""
    words = [
        tuple(
            _DIGITS.get(word, word) for word in re.findall(r"-?\d+(?:[.,]\d+)*|\w+|[^\w\s.,!*`\"']", answer.casefold())
        )
        for answer in answers
    ]
    if len(set(words)) == 1:
        return "agree"
    openings = [re.match(rf"\W*({'|'.join(_YES_NO)})\W*?(?:[.,;:!—\n]|$)", answer.casefold()) for answer in answers]
    stances = {_YES_NO[opening[1]] for opening in openings if opening}
    numbers = [frozenset(word for word in each if word[-1].isdigit()) for each in words]
    if len(stances) > 1 or len({each for each in numbers if len(each) == 1}) > 1:
        return "disagree"
    if all(openings):
        return "agree" if len(set(filter(None, numbers))) <= 1 else "unclear"
    return "disagree" if all(len(each) == 1 for each in words) else "unclear"
