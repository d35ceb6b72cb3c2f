"""Where the letters of a text are. A line box is taller than its letters, so two may meet with no harm done."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from olhos.perceive import Page, Thing
from olhos.perceive.things import kept
from olhos.screen import Box, Region

# In em. Text faces differ little in these, whatever their line height.
CAP_HEIGHT = 0.71
DESCENT = 0.2
_BASELINE_BELOW_MIDDLE = 0.35
_LINE_HEIGHTS = (0.95, 1.75)  # outside this range, a transform has scaled or turned the text
_USUAL_LINE_HEIGHT = 1.17
_ROW_OF_SIGNS = 3  # stars, or the dots of a leader
_SHARP = 16  # per channel, from one pixel to the next

_DESCENDERS = re.compile(r"[gjpqy@()\[\]{}_çрудщцф]")


def is_wording(text: str) -> bool:
    """Whether it has a letter or a digit. Bare symbols are separators and ornaments."""
    return any(char.isalnum() for char in text)


def strokes(patch: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Where a patch changes sharply from left to right, as letters do and gradients and rules do not."""
    return np.abs(np.diff(patch.astype(np.int16), axis=1)).max(axis=2) > _SHARP  # type: ignore[no-any-return]


def em(region: Region, line: Box) -> float:
    size = region.style.font_size
    return size if line.height >= _LINE_HEIGHTS[0] * size else line.height / _USUAL_LINE_HEIGHT


@kept
def letters(thing: Thing) -> list[Box]:
    """The ink of its text, if that says anything."""
    region = thing.region
    # The capture writes "…" for letters that it cannot see, and a sign that is joined to a word is part of it.
    may_be_words = (region.joined or "…" in region.text) and len(region.text.replace("…", "").strip()) < _ROW_OF_SIGNS
    return ink_of(region) if is_wording(region.text) or may_be_words else []


def is_drawn_twice(thing: Thing) -> bool:
    """A copy in another colour lies exactly on it, as on a progress bar: what one loses, the other shows."""
    return thing.visible and _texts_at(thing.page)[thing.region.lines] > 1


@kept
def _texts_at(page: Page) -> Counter[tuple[Box, ...]]:
    return Counter(region.lines for region in page.screen.regions if region.lines)


def letters_under(thing: Thing, box: Box) -> list[Box]:
    """Its lines, each with tails only if it has some between the sides of the box. Letters count as equally wide."""
    lines, text = letters(thing), thing.region.text
    if "…" in text or not _DESCENDERS.search(text):  # the capture has left out the letters that it could not see
        return lines
    step, before, found = len(text) / (sum(line.width for line in lines) or 1), 0.0, []
    for line in lines:
        first, last = (step * (before + min(max(x - line.x, 0), line.width)) for x in (box.x, box.right))
        has_tails = _DESCENDERS.search(text[int(first) : int(last) + 1])
        found.append(line if has_tails else line._replace(height=line.height * CAP_HEIGHT / (CAP_HEIGHT + DESCENT)))
        before += line.width
    return found


def ink_of(region: Region) -> list[Box]:
    """For each line, before clipping, the box from the top of its capitals to its baseline or its tails."""
    descent = DESCENT if _DESCENDERS.search(region.text) else 0
    boxes = []
    for line in region.lines:
        if line.height <= _LINE_HEIGHTS[1] * region.style.font_size:
            size = em(region, line)
            top = line.centre[1] + (_BASELINE_BELOW_MIDDLE - CAP_HEIGHT) * size
            boxes.append(Box(line.x, top, line.width, (CAP_HEIGHT + descent) * size))
    return boxes
