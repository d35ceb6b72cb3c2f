"""The copies of a screen that may be stored and passed on."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from PIL import Image

from olhos.plain import printable
from olhos.privacy.fields import content
from olhos.privacy.finding import secrets_of
from olhos.privacy.messages import scrubbed
from olhos.privacy.shapes import STAND_IN, digest, stand_in
from olhos.privacy.urls import safe_url
from olhos.screen import BlindSpot, Box, Region, Screen, pixel_slices, relabelled, with_image

_NOTE = "a stored capture keeps no secret: check the page itself"
_MOST_CAUSES = 5
_BAR = 3  # px
_NEIGHBOURS = 12  # regions before and after one, among which are those that are drawn inside its box
_TEXTS = ("text", "label", "value", "shown", "placeholder")
_A_SCROLL_AWAY = ("outside", "clipped", "font")
_UNPAINTED = ("clipped", "transparent", "turned", "font")
_WHOLLY_WITHHELD = re.compile(rf"{STAND_IN}([0-9a-f]{{0,8}})")
_PATH = re.compile(r"(?<=\s)/\S+")


def without_secrets(screen: Screen, like: Screen | None = None) -> Screen:
    """With stand-ins for its secrets, in text and in pixels; the screen itself if it has none.

    A field is also withheld if `like` withholds the one in its place: the two can then be compared.
    """
    if "without_secrets" not in vars(screen):
        copy = _copy(screen, {})
        vars(screen)["without_secrets"] = None if copy is screen else copy
    safe: Screen = vars(screen)["without_secrets"] or screen
    if like and (more := dict(_withheld_in(like, safe))):
        return _copy(screen, more)
    return safe if safe.path == screen.path else _settled(relabelled(safe, path=screen.path))


def likely_causes(screen: Screen) -> list[str]:
    """The lines in which a failed check tells of the page's problems."""
    told = list(dict.fromkeys(map(str, without_secrets(screen).problems))) if screen.problems else []
    more = [f"…and {len(told) - _MOST_CAUSES} more."] * (len(told) > _MOST_CAUSES)
    return [*(f"Likely cause, a {printable(line)}" for line in told[:_MOST_CAUSES]), *more]


def for_sharing(screen: Screen) -> Screen:
    """Also without its problems, and the text that does not show. Drift knows that again by a digest."""
    safe = without_secrets(screen)
    hidden = tuple(unseen_stand_ins(region)[region.cause not in _A_SCROLL_AWAY] for region in safe.hidden)
    if hidden == safe.hidden and not safe.problems:
        return safe
    return _settled(relabelled(safe, hidden=hidden, beyond=None, problems=(), heard=()))


def unseen_stand_ins(region: Region) -> tuple[Region, Region]:
    """How it is kept while it is a scroll away, and while it is hidden on purpose: then no guess can be confirmed."""
    texts = {name: text for name in _TEXTS if (text := getattr(region, name)) and not _WHOLLY_WITHHELD.fullmatch(text)}
    if not texts:
        return region, region
    far, near = ({name: STAND_IN + digest(text, length) for name, text in texts.items()} for length in (8, 2))
    return replace(region, **far), replace(region, **near)  # type: ignore[arg-type]


def _withheld_in(like: Screen, screen: Screen) -> Iterator[tuple[int, str]]:
    fields = (region for region in like.regions if region.role == "textbox" and "withheld" in region.states)
    lengths = {r.box: len(found[1]) for r in fields if (found := _WHOLLY_WITHHELD.fullmatch(content(r)))}
    for region in screen.regions if lengths else ():
        is_open = region.role == "textbox" and region.states.isdisjoint({"withheld", "secret"})
        if is_open and region.box in lengths and content(region):
            yield region.id, stand_in(content(region), lengths[region.box])


def _copy(screen: Screen, more: dict[int, str]) -> Screen:
    contents, regions = secrets_of(screen).contents | more, (*screen.regions, *screen.hidden)
    # One pass over all the names spares most screens a pass over each.
    names = "\n\0\n".join({name: None for r in regions for name in (r.label, r.placeholder) if len(name) > 5})
    has_named_secrets = scrubbed(names, screen) != names

    @cache
    def clean(text: str) -> str:
        return scrubbed(text, screen) if len(text) > 5 else text

    def clean_note(text: str) -> str:
        return clean(_PATH.sub(lambda path: safe_url(f"x://x{path[0]}").removeprefix("x://x"), text))

    def cleaned(region: Region) -> Region:
        if left := contents.get(region.id):
            text, value = left if region.text else "", region.value and left
            region = replace(region, text=text, value=value, shown="", states=region.states | {"withheld"})
        if has_named_secrets and (region.label or region.placeholder):
            region = replace(region, label=clean(region.label), placeholder=clean(region.placeholder))
        return region

    safe = relabelled(
        screen,
        regions=tuple(map(cleaned, screen.regions)),
        hidden=tuple(map(cleaned, screen.hidden)),
        target=safe_url(screen.target),
        url=safe_url(screen.url),
        title=clean(screen.title),
        dialogs=tuple(map(clean, screen.dialogs)),
        problems=tuple(problem._replace(text=clean_note(problem.text)) for problem in screen.problems),
        failed=tuple(map(clean_note, screen.failed)),
        blind_spots=tuple(replace(spot, note=clean_note(spot.note)) for spot in screen.blind_spots),
        beyond=None,
    )
    if safe == screen:
        return screen
    return _settled(_painted(safe, [r for r in map(safe.region, contents) if r.cause not in _UNPAINTED]))


def _settled(screen: Screen) -> Screen:
    vars(screen)["without_secrets"] = None
    return screen


def _painted(screen: Screen, regions: list[Region]) -> Screen:
    if not (regions := [region for region in regions if region.box.intersection(screen.box)]):
        return screen
    image, by_id = screen.image.copy(), {region.id: region for region in screen.regions}
    for region in regions:
        near = filter(None, map(by_id.get, range(region.id - _NEIGHBOURS, region.id + _NEIGHBOURS + 1)))
        under = [(r.text, r.value, "struck" in r.states) for r in near if r.box.share_in(region.box) > 0.3]
        bars = int(digest(repr([each for each in under if each[0] or each[1]]), 64), 16)
        for box in _places(screen, region):
            _paint(image, box, region, bars, screen.scale)
    image.save(png := io.BytesIO(), "PNG", compress_level=3)
    spots = (BlindSpot("secret", region.box, region.id, note=_NOTE) for region in regions if not region.cause)
    return with_image(replace(screen, png=png.getvalue(), blind_spots=(*screen.blind_spots, *spots)), image)


def _places(screen: Screen, region: Region) -> Iterator[Box]:
    """A capture knows where a text's lines are, and not its letters, so the lines go whole."""
    if region.text:
        boxes = [line.grown(1) for line in region.lines] or [region.box.grown(1)]
        limit = region.box.grown(1) if region.layout_box else screen.box
    else:
        boxes, limit = [region.box.grown(-2 if region.style.border else 0)], screen.box
    covers = [cover.box for cover in map(screen.region, region.covered_by) if cover.style.filled]
    for box in boxes:
        if (part := box.intersection(limit)) and (part := part.intersection(screen.box)):
            yield from part.without(covers)


def _paint(image: Image.Image, box: Box, region: Region, bars: int, scale: float) -> None:
    """Bars that spell a digest of what is left to say there. Drift looks only where pixels differ."""

    def fill(part: Box, colour: tuple[int, int, int]) -> None:
        rows, columns = pixel_slices(part, scale)
        image.paste(colour, (columns.start, rows.start, columns.stop, rows.stop))

    fill(box, region.style.background or (255, 255, 255))
    height = min(box.height, region.style.font_size or box.height) / 2
    for at in range(int(box.width // _BAR)):
        if bars >> at % 256 & 1:
            fill(Box(box.x + at * _BAR, box.centre[1] - height / 2, _BAR, height), region.style.color or (96, 96, 96))
