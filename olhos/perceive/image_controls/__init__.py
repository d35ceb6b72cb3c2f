"""Buttons, fields, checkboxes and rows in a plain image. Only the plainest are inferred, so none can be counted."""

from __future__ import annotations

from dataclasses import replace
from statistics import median

from olhos.colour import chroma
from olhos.perceive.image_controls.rectangles import Rectangle, find_rectangles
from olhos.perceive.image_controls.rows import find_rows
from olhos.screen import Box, Region, Screen, Style

_RECOGNISED = frozenset({"recognised"})
_STRONG = 60  # a fill this far from the ground is a colour of its own, and no tint
_PLAIN = 14  # and one this near is the ground's
_PASTEL = 170  # in every channel


def with_controls(screen: Screen) -> Screen:
    """The screen of an image with regions for its controls and rows. A page is returned as it is."""
    texts = list(screen.regions)
    if screen.source != "image" or not texts or any(text.role != "text" for text in texts):
        return screen
    size = median(text.style.font_size for text in texts)
    holders: list[Region] = []
    for rectangle in find_rectangles(screen, size):
        inside = [text for text in texts if text.box.share_in(rectangle.box) > 0.5]
        style = Style(background=rectangle.fill, border=rectangle.border, filled=rectangle.contrast > _PLAIN)
        holder = Region(-1, None, "", rectangle.box, states=_RECOGNISED, style=style)
        if _is_button(rectangle, inside, size):
            (caption,) = inside
            style = replace(style, color=caption.style.color, font_size=caption.style.font_size)
            texts[texts.index(caption)] = replace(caption, role="button", box=rectangle.box, style=style)
        elif _is_field(rectangle, inside, texts, size):
            holders.append(replace(holder, role="textbox"))
        elif (label := _label_of_checkbox(rectangle, texts)) and not inside:
            holders.append(replace(holder, role="checkbox", label=label.text))
    holders += (Region(-1, None, "row", box, states=_RECOGNISED) for box in find_rows(screen, size))
    if not holders and texts == list(screen.regions):
        return screen
    first_id = 1 + max(text.id for text in texts)
    return replace(screen, regions=_nested(texts, [replace(h, id=n) for n, h in enumerate(holders, first_id)]))


def _is_button(rectangle: Rectangle, inside: list[Region], size: float) -> bool:
    """A few words in the middle. A badge is lower, an avatar is square, and a speech bubble holds a sentence."""
    if len(inside) != 1 or len(inside[0].lines) != 1 or rectangle.content is None:
        return False
    (caption,), box, content = inside, rectangle.box, rectangle.content
    words, letters = caption.text.split(), sum(map(str.isalpha, caption.text))
    is_pastel = min(rectangle.fill) > _PASTEL and chroma(rectangle.fill) > _PLAIN  # as a status badge is
    return (
        (
            (rectangle.contrast >= _STRONG and not is_pastel)
            or (rectangle.border is not None and rectangle.contrast <= _PLAIN)
        )
        and len(words) <= 3
        and letters >= max(2, len(caption.text) / 3)
        and not caption.text.endswith((".", "?", "!", ":"))
        and 1.85 <= box.height / caption.style.font_size <= 4.2
        and box.height >= 1.9 * size
        and box.width >= 1.25 * box.height
        and box.width >= content.width + 0.9 * size  # a logo fills its rectangle
        and abs(content.centre[0] - box.centre[0]) <= 0.25 * size
        and abs(content.centre[1] - box.centre[1]) <= 0.3 * size
        and content.width <= caption.box.width + 2.5 * caption.style.font_size
    )


def _is_field(rectangle: Rectangle, inside: list[Region], texts: list[Region], size: float) -> bool:
    """A wide outline, one line high, with words at its left end or a label over it. A message has a tint."""
    box, grey = rectangle.box, chroma(rectangle.fill) <= 8
    if rectangle.border is None or not grey or box.width < 3.5 * box.height or not 1.3 <= box.height / size <= 4.2:
        return False
    if not inside:
        above = Box(box.x - size, box.y - 2 * size, 2 * size, 2 * size)
        before = Box(box.x - 3 * size, box.y, 3 * size, box.height)
        return rectangle.content is None and any(t.box.intersection(above) or t.box.intersection(before) for t in texts)
    return (
        len(inside) == 1
        and len(inside[0].lines) == 1
        and rectangle.contrast < _STRONG
        and chroma(inside[0].style.color or (0, 0, 0)) < _STRONG  # coloured words are a panel's title
        and inside[0].box.x - box.x <= 1.4 * size
        and box.right - inside[0].box.right > 2.5 * size
        and not inside[0].text.endswith(("!", "?"))
    )


def _label_of_checkbox(rectangle: Rectangle, texts: list[Region]) -> Region | None:
    """An empty square as high as the words after it. One with a tick in it is not told from an icon."""
    box = rectangle.box
    if (
        rectangle.border is None
        or rectangle.content
        or rectangle.is_round
        or abs(box.width - box.height) > 0.12 * box.height
    ):
        return None
    after = Box(box.right, box.centre[1] - 1, 1.3 * box.width, 2)
    # The line that OCR found may take the square in.
    labels = [text for text in texts if text.box.intersection(after) and text.box.x >= box.x - 2]
    fits = labels and 0.6 <= box.height / labels[0].style.font_size <= 1.7 and rectangle.contrast <= _PLAIN
    return labels[0] if fits else None


def _nested(texts: list[Region], holders: list[Region]) -> tuple[Region, ...]:
    """Each region under the smallest holder round it. The texts keep their order, and holders come before theirs."""
    children: dict[int | None, list[Region]] = {}
    places: dict[int, float] = {text.id: number for number, text in enumerate(texts)}
    holders = sorted(holders, key=lambda holder: holder.box.area)
    for region in (*texts, *holders):
        around = (h for h in holders if h.box.area > region.box.area and region.box.share_in(h.box) > 0.5)
        parent = next((holder.id for holder in around), None)
        children.setdefault(parent, []).append(replace(region, parent=parent))
        if region.id not in places:
            later = (n for n, text in enumerate(texts) if _follows(text.box, region.box))
            own = [places[child.id] for child in children.get(region.id, ())]
            places[region.id] = min(own, default=next(later, len(texts))) - 0.1

    def under(parent: int | None) -> list[Region]:
        ordered = sorted(children.get(parent, ()), key=lambda region: places[region.id])
        return [part for region in ordered for part in (region, *under(region.id))]

    return tuple(under(None))


def _follows(box: Box, other: Box) -> bool:
    return box.centre[1] > other.bottom or (box.centre[1] > other.y and box.x > other.x)
