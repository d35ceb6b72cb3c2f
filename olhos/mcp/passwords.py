"""Keeps what was typed into password fields out of later captures, should the page show it or put it in its URL."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from urllib.parse import quote

from olhos.regions.masks import paint_masks
from olhos.screen import Region, Screen, to_png

_HIDDEN = "•••"
_SHORTEST = 4  # a shorter password is hidden only where it stands alone: it is a part of too many words
_FIELDS = ("text", "label", "value", "placeholder")


class Passwords:
    def __init__(self) -> None:
        self._typed: list[str] = []
        self._patterns: list[re.Pattern[str]] = []
        self._public: set[str] = set()

    def remember(self, typed: str, before: Screen) -> None:
        if not (password := typed.strip()):
            return
        # With the password "password", the field's own label gives nothing away.
        self._public.update(text for text in _texts(before) if self.hidden_in(text) == text)
        spellings = "".join(f"(?:{'|'.join(map(re.escape, _spellings(character)))})" for character in password)
        pattern = spellings if len(password) >= _SHORTEST else rf"(?<!\w){spellings}(?!\w)"
        self._typed.append(password)
        self._patterns.append(re.compile(pattern, re.IGNORECASE))

    def hidden_in(self, text: str) -> str:
        if text not in self._public:
            for pattern in self._patterns:
                text = pattern.sub(_HIDDEN, text)
        return text

    def hidden_on(self, screen: Screen) -> Screen:
        if not self._typed:
            return screen
        regions = tuple(map(self._cleaned, screen.regions))
        pairs = zip(screen.regions, regions, strict=True)
        painted = [old.box for old, new in pairs if (old.text, old.value) != (new.text, new.value)]
        image = screen.image.copy()
        # Painted, yet not listed as masks: drift would then pass over the rest of what these regions say.
        paint_masks(image, painted, screen.scale)
        return dataclasses.replace(
            screen,
            png=to_png(image) if painted else screen.png,
            regions=regions,
            hidden=tuple(map(self._cleaned, screen.hidden)),
            target=self.hidden_in(screen.target),
            title=self.hidden_in(screen.title),
            url=self.hidden_in(screen.url),
            dialogs=tuple(map(self.hidden_in, screen.dialogs)),
            failed=tuple(map(self.hidden_in, screen.failed)),
            blind_spots=tuple(dataclasses.replace(s, note=self.hidden_in(s.note)) for s in screen.blind_spots),
        )

    def _cleaned(self, region: Region) -> Region:
        texts = {name: self.hidden_in(text) for name in _FIELDS if (text := getattr(region, name))}
        value = region.value or ""
        # A field that is revealed after a Backspace holds a part of the password.
        if len(value) >= _SHORTEST and value not in self._public and any(value in typed for typed in self._typed):
            texts["value"] = _HIDDEN
        return dataclasses.replace(region, **texts)  # type: ignore[arg-type]


def _texts(screen: Screen) -> Iterator[str]:
    yield from (screen.target, screen.url, screen.title)
    yield from (getattr(region, name) or "" for region in screen.regions for name in _FIELDS)


def _spellings(character: str) -> set[str]:
    """As it is, and as a URL may hold it."""
    return {
        character,
        quote(character, safe="", errors="replace"),
        f"%{ord(character):02X}",
        character.replace(" ", "+"),
    }
