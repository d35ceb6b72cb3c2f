"""What bare pixels do not tell: most kinds of thing on an image, unread writing, and the bars of an unread chart."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.claims import Selector
from olhos.perceive import Page, Thing
from olhos.perceive.things import kept
from olhos.plain import quoted
from olhos.values import places_of, words_of

# Kinds that are told from a text's own words and colours, so that all of them are found where all is read.
_LETTERED = frozenset("text thing error warning success empty_state price number percentage date email phone".split())
# Kinds that are texts too, and are told by what lies round them.
_SET_APART = frozenset("heading subheading paragraph message notice toast tooltip code value person".split())
WRITTEN = _LETTERED | _SET_APART
# Only the plainest of these are inferred from an image, but those are right.
_INFERRED = frozenset("button field checkbox control row form spinner screen main".split())
_DRAWN = frozenset("image chart backdrop video screen main".split())


def pixel_doubt(page: Page, selector: Selector, places: Sequence[Thing]) -> str:
    """Why the pixels of these places may hold more such things than were found."""
    kind, is_image = selector.head, page.screen.source == "image"
    if kind in ("screen", "main") or (is_image and page.screen.is_blank):
        return ""
    if kind == "bar" and not is_image:
        return "a chart's bars could not be read: only plain bar charts can" * _has_unread_chart(page, places)
    if kind in WRITTEN:
        for spot in page.screen.blind_spots:
            if spot.kind == "ink" and any(place.box.intersection(spot.box) for place in places):
                return spot.note
    sought = " ".join(text for term in selector.walk() for text in term.arguments if isinstance(text, str))
    if why := unreadable(page, sought, places):
        return why
    if not _needs_markup(page, selector):
        return ""
    what = f"does not show for sure what is {'an' if kind[0] in 'aeiou' else 'a'} {kind.replace('_', ' ')}"
    if is_image:
        return f"a plain image {what}: give the page itself"
    is_drawn = kind not in _DRAWN and any(place.holds(each) for each in _whole_canvases(page) for place in places)
    return f"a canvas {what}: check its texts" * is_drawn


def unreadable(page: Page, sought: str, places: Sequence[Thing]) -> str:
    """Why these words may be in the pixels of these places, though OCR did not give them."""
    if sought.isascii():
        return ""
    read = (region.box for region in page.screen.regions if "recognised" in region.states and region.text)
    if page.screen.source != "image" and not any(place.box.intersection(box) for box in read for place in places):
        return ""
    from olhos.ocr.engine import unknown_signs

    signs = unknown_signs(sought)
    return f"OCR cannot read {quoted(signs)}: look for other words, or check the page's own text" if signs else ""


def is_a_guess(page: Page, kind: str) -> bool:
    """Whether things of this kind are told on an image by rules that were made for markup."""
    return page.screen.source == "image" and kind not in WRITTEN | _INFERRED


def is_drawn_page(page: Page) -> bool:
    return bool(_whole_canvases(page))


def _needs_markup(page: Page, selector: Selector) -> bool:
    kind, name = selector.head, selector.name
    if kind in ("text", "thing") or kind not in WRITTEN or name is None:
        return kind not in _LETTERED
    return any(True for block in page.blocks for _ in places_of(words_of(name), block.words))


def _has_unread_chart(page: Page, places: Sequence[Thing]) -> bool:
    read = {bar.parent.box for bar in page.sure("bar") if bar.parent}
    drawings = [*page.all("chart"), *(() if read else page.sure("image"))]
    unread = (each for each in drawings if not any(each.box.share_in(box) > 0.9 for box in read))
    return any(place.holds(each) or each.holds(place) for each in unread for place in places)


@kept
def _whole_canvases(page: Page) -> list[Thing]:
    """Those that are the interface, as a game's is, and neither a chart in it nor a backdrop behind it."""
    large = (t for t in page.things if t.role == "canvas" and t.box.area > page.box.area / 2)
    return [
        canvas
        for canvas in large
        if not any(child.role == "bar" for child in canvas.children)
        and not any(part.hinted("chart", "graph", "plot") for part in canvas.lineage(3))
        and not any(text.box.intersection(canvas.box) and not text.has("recognised") for text in page.written)
    ]
