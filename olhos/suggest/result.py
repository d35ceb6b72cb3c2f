"""What `suggest` answers."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from olhos.plain import printable
from olhos.screen import Screen
from olhos.store.files import slug


@dataclass(frozen=True)
class Suggestion:
    claim: str
    sentence: str  # reads back as the claim


@dataclass(frozen=True)
class Suggestions:
    """Checks that hold on a screen now, the most telling first."""

    suggestions: tuple[Suggestion, ...]
    screen: Screen

    @property
    def ok(self) -> bool:
        return bool(self.suggestions)

    def __iter__(self) -> Iterator[Suggestion]:
        return iter(self.suggestions)

    def __len__(self) -> int:
        return len(self.suggestions)

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, "suggestions": list(map(asdict, self)), "capture": str(self.screen.path)}

    def __str__(self) -> str:
        """One to a line, as `olhos verify --file` takes them."""
        return "\n".join(printable(each.sentence) for each in self)

    def as_pytest(self, **options: object) -> str:
        """A test function. `options` are the capture options that it should pass on."""
        name = re.sub(r"\W+", "_", slug(self.screen.title)).strip("_") or "screen"
        arguments = [repr(self.screen.target), *(repr(each.sentence) for each in self)]
        arguments += (f"{option}={value!r}" for option, value in options.items())
        lines = "".join(f"        {argument},\n" for argument in arguments)
        return f"def test_{name}(eyes):\n    eyes.expect(\n{lines}    )"
