"""A recorded frame has no pixels, so it is drawn again from its layout. What that cannot settle is put in doubt."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from olhos.regions import build_screen
from olhos.regions.covers import PICTURES
from olhos.regions.css import Css, number, numbers, parse_colour
from olhos.regions.nodes import read_nodes
from olhos.regions.raw import RawCapture, RecordedFrame, Snapshot
from olhos.regions.tree import Node
from olhos.screen import BlindSpot, Box, Region, Rgb, Screen, relabelled, to_png

_MARK = "olhos:unread"  # set by snapshot.js
_PICTURE_GREY = (176, 182, 190)
_COLOUR = re.compile(r"(?:rgba?|oklab|oklch|color)\([^)]*\)")
_MILD_FILTER = re.compile(
    r"none|drop-shadow\((?:[^()]|\([^()]*\))*\)|(?:brightness|contrast|saturate)\((?:0\.[7-9]\d*|1|1\.[0-2]\d*)\)|blur\(0px\)"
)
_OPAQUE = 0.88
_FAINTEST = 16  # per channel, against the ground
_SMALLEST = 6  # pixels of the smallest box that can hold a letter


@dataclass(frozen=True)
class RedrawnFrame:
    screen: Screen
    doubtful: tuple[Box, ...] = ()  # the lines of text of which only real pixels could tell whether they showed
    pictures: tuple[Box, ...] = ()  # where the colours are made up


def redraw(frame: RecordedFrame, shot: RawCapture, seen: Screen) -> RedrawnFrame:
    """`seen` is the screen of a real `shot` of the same page. It vouches for text that has stayed on its picture."""
    nodes = read_nodes(frame.snapshot, frame.window)
    painter = _Painter(frame, seen)
    painter.paint(nodes)
    raw = replace(
        shot,
        png=to_png(painter.image),
        shown=frame.window,
        area=frame.window,
        masks=frame.masks,
        snapshot=_unmarked(frame.snapshot),
        url=frame.url,
        title=frame.title,
        language=frame.language,
        viewport=painter.image.size,
        scale=1,
        dialogs=frame.dialogs,
        failed=(),
        awaited=(),
        problems=(),
        heard=(),
    )
    screen = build_screen(raw)
    spots = (*screen.blind_spots, *_blind_spots(nodes, frame, screen), *_veiled(painter.doubtful, screen))
    return RedrawnFrame(relabelled(screen, blind_spots=spots), tuple(painter.doubtful), tuple(painter.pictures))


def _unmarked(snapshot: Snapshot) -> Snapshot:
    """The marks ask for real pixels to be searched."""
    strings = ["olhos:mark" if each == _MARK else each for each in snapshot.reply["strings"]]
    frames = {owner: _unmarked(inner) for owner, inner in snapshot.frames.items()}
    return replace(snapshot, reply=snapshot.reply | {"strings": strings}, frames=frames)


def _blind_spots(nodes: Sequence[Node], frame: RecordedFrame, screen: Screen) -> Iterator[BlindSpot]:
    unread = list(frame.unread)
    for node in nodes:
        if not (node.drawn and (box := node.shown_box)) or min(box[2:]) < _SMALLEST:
            continue
        if any(box.share_in(mask.grown(1)) > 0.99 for mask in screen.masks):
            continue
        mark = node.attributes.get(_MARK)
        if node.tag in ("canvas", "video"):
            yield BlindSpot("frame", box, note=f"what a {node.tag} shows is not recorded: mask it")
        elif mark == "counter" or (mark and "-" in node.tag and not node.children):
            unread.append(box)
    for box in unread:
        yield BlindSpot("script", box, note=f"a script cannot read what the browser draws at {box}")


def _veiled(doubtful: Sequence[Box], screen: Screen) -> Iterator[BlindSpot]:
    """Text that was taken as hidden by a picture, which may be transparent."""
    covered = [r for r in (*screen.regions, *screen.hidden) if r.covered and (r.text or r.value)] if doubtful else []
    for region in covered:
        if any(line.share_in(region.box) > 0.5 for line in doubtful):
            yield BlindSpot("script", region.box, note=f"a picture lay over the text at {region.box}")


class _Painter:
    def __init__(self, frame: RecordedFrame, seen: Screen) -> None:
        self._frame, self._legible = frame, _texts(seen.regions)
        self._inkless = _texts(region for region in seen.hidden if region.cause == "inkless")
        size = max(1, round(frame.window.width)), max(1, round(frame.window.height))
        self.image = Image.new("RGB", size, (18, 18, 18) if frame.is_dark else (255, 255, 255))
        self._unknown = Image.new("1", size)  # where the real colour may be any
        self._pen = ImageDraw.Draw(self.image, "RGBA")
        self._lines: list[tuple[Node, Box, str]] = []  # that nothing opaque has been painted over
        self.doubtful: list[Box] = []
        self.pictures: list[Box] = []

    def paint(self, nodes: Sequence[Node]) -> None:
        drawn = [(node, node.css) for node in nodes if node.css and node.drawn]
        for node, css in sorted(drawn, key=lambda pair: pair[0].z):
            if node.tag != "#text":
                self._element(node, css)
            for line, letters in node.lines:
                self._write(node, line, letters)

    def _element(self, node: Node, css: Css) -> None:
        paint = self._frame.paints.get(node.key)
        if paint and node.tag != "svg":
            window = Box(0, 0, *self.image.size)
            self._picture(window) if paint == "picture" else self._fill(window, *parse_colour(paint))
        if not (box := node.clip.box if _fills_the_window(node, css) else node.shown_box):
            return
        if css.filled or css.blurs_behind:
            self._background(node, css, box)
        if _has_wide_shadow(css) and (edges := _edges(box)):
            self._unknown.paste(1, edges)
        if border := css.border:
            for side in node.box.without([_inset(node.box, css.borders)]):
                if part := side.intersection(node.clip.box):
                    self._fill(part, border, node.opacity)
        if node.tag == "svg" or (not node.children and css["mask-image"] != "none"):
            self._picture(box, parse_colour(paint or css["background-color"])[0] or _PICTURE_GREY)
        elif node.tag in PICTURES and not node.document:
            self._picture(box)
        elif node.tag in ("input", "textarea", "select"):
            self._field(node, css, box)

    def _background(self, node: Node, css: Css, box: Box) -> None:
        colour, alpha = parse_colour(css["background-color"])
        if "gradient" in css["background-image"] and not css.picture:
            colour, alpha = _mean([parse_colour(stop) for stop in _COLOUR.findall(css["background-image"])])
        wraps = css["display"] == "inline" and box.height > 2 * number(css["font-size"])
        is_shaped = wraps or node.effects.cuts or node.effects.uncertain or (node.quad and node.quad.slanted)
        is_unknown = (
            (css.picture and alpha < _OPAQUE) or (colour is None and alpha) or css["mix-blend-mode"] != "normal"
        )
        if is_shaped or is_unknown:
            self._picture(box, ground=colour if alpha >= _OPAQUE else None)
        else:
            corner = css["border-radius"].partition(" ")[0]
            radius = number(corner) * (min(box[2:]) / 100 if "%" in corner else 1)
            self._fill(box, colour, alpha * node.opacity, min(radius, *(side / 2 - 1 for side in box[2:])))

    def _fill(self, box: Box, colour: Rgb | None, alpha: float, radius: float = 0) -> None:
        if colour and alpha and (edges := _edges(box)):
            left, top, right, bottom = edges
            self._pen.rounded_rectangle(
                (left, top, right - 1, bottom - 1), int(max(0, radius)), (*colour, round(255 * alpha))
            )
            if alpha >= _OPAQUE and min(box[2:]) > _SMALLEST:
                self._unknown.paste(0, edges)
                self._lines = [each for each in self._lines if each[1].share_in(box) < 0.9]
                self.doubtful = [line for line in self.doubtful if line.share_in(box) < 0.9]

    def _picture(self, box: Box, outline: Rgb | None = None, ground: Rgb | None = None) -> None:
        """It may be opaque or not, so the text under it is written again and doubted."""
        if not (edges := _edges(box)):
            return
        self.pictures.append(box)
        under = [each for each in self._lines if _hides_a_letter(box, each[1])]
        if outline:
            self._pen.ellipse(edges, outline=outline, width=2)
        elif not under:
            self.image.paste(ground or _PICTURE_GREY, edges)
        self._unknown.paste(1, edges)
        self.doubtful += [line for _, line, _ in under]

    def _field(self, node: Node, css: Css, box: Box) -> None:
        kind = node.attributes.get("type", "").lower()
        if kind in ("checkbox", "radio"):
            self._fill(box, (118, 118, 118), node.opacity)
            if "checked" not in node.facts:
                self._fill(box.grown(-1), (255, 255, 255), node.opacity)
            return
        options = (each for child in node.children for each in (child, *child.children) if "selected" in each.facts)
        chosen = "".join(text.source_text for option in options for text in option.children)
        letters = (node.value or chosen or node.attributes.get("placeholder", "")).partition("\n")[0][:200]
        size, indent = number(css["font-size"]), number(css["padding-left"]) + 3
        width = min(box.width - indent - 3, 0.55 * size * len(letters))
        top = box.y + 4 if node.tag == "textarea" else box.centre[1] - size / 2
        if line := Box(box.x + indent, top, width, size).intersection(box.grown(-3)):
            self._write(node, line, letters)

    def _write(self, node: Node, line: Box, letters: str) -> None:
        css, shown = node.css, line.intersection(node.clip.box)
        if css is None or shown is None or not letters.strip() or not (edges := _edges(shown)):
            return
        colour, alpha = parse_colour(css["-webkit-text-fill-color"])
        key = (" ".join("".join(part for _, part in node.lines).split()), *line.to_list())
        ground = tuple(self.image.crop(edges).resize((1, 1), Image.Resampling.BOX).tobytes())
        contrast = max(abs(a - b) for a, b in zip(colour, ground, strict=True)) if colour and alpha else 0
        is_unknown = colour is None or alpha == 0 or bool(self._unknown.crop(edges).getbbox())
        # Letters in the colour of their ground may yet show, as by a shadow.
        is_blended_in = not is_unknown and contrast < _FAINTEST and key not in self._inkless
        if colour is None or is_blended_in or (is_unknown and contrast < 4 * _FAINTEST):
            colour, alpha = (0, 0, 0) if sum(ground) > 384 else (255, 255, 255), 1
        if is_blended_in or (is_unknown and key not in self._legible) or self._is_veiled(node, css):
            self.doubtful.append(shown)
        self._lines.append((node, shown, letters))
        strokes = _strokes(letters.strip(), max(1, round(line.width)), max(1, round(line.height)))
        left, top = edges[0] - round(line.x), edges[1] - round(line.y)
        strokes = strokes.crop((left, top, left + edges[2] - edges[0], top + edges[3] - edges[1]))
        if (strength := alpha * node.opacity) < 1:
            strokes = strokes.point([round(level * strength) for level in range(256)])
        self.image.paste(colour, edges, strokes)

    def _is_veiled(self, node: Node, css: Css) -> bool:
        """Whether a font that has not come, or an effect that is not painted here, may hide its letters."""
        families = {family.strip(" \"'").lower() for family in css["font-family"].split(",")}
        if families & self._frame.snapshot.loading_fonts or node.effects.uncertain or css["mix-blend-mode"] != "normal":
            return True
        above = node if node.effects.filtered else None
        while above:
            if above.css and _MILD_FILTER.sub("", above.css["filter"]).strip():
                return True
            above = above.parent
        return False


def _texts(regions: Iterable[Region]) -> set[tuple[object, ...]]:
    return {(region.text, *line.to_list()) for region in regions for line in region.lines}


def _has_wide_shadow(css: Css) -> bool:
    """An inner one that may reach under its text."""
    shadows = _COLOUR.sub("", css["box-shadow"]).split(",")
    return any("inset" in shadow and max(map(abs, numbers(shadow)), default=0) > _SMALLEST for shadow in shadows)


def _fills_the_window(node: Node, css: Css) -> bool:
    root = node.parent if node.tag == "body" else None
    return css.filled and (node.tag == "html" or bool(root and root.css and not root.css.filled))


def _hides_a_letter(box: Box, line: Box) -> bool:
    part = box.intersection(line)
    return part is not None and part.height > 0.4 * line.height and part.width > min(_SMALLEST, line.width / 2)


def _inset(box: Box, sides: Sequence[float]) -> Box:
    left, top, right, bottom = sides
    return Box(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom)


def _edges(box: Box) -> tuple[int, int, int, int] | None:
    left, top, right, bottom = (round(edge) for edge in (box.x, box.y, box.right, box.bottom))
    return (left, top, right, bottom) if left < right and top < bottom else None


def _mean(stops: Sequence[tuple[Rgb | None, float]]) -> tuple[Rgb | None, float]:
    """One colour for a gradient; None if it is not opaque all over."""
    colours = [colour for colour, alpha in stops if colour and alpha >= _OPAQUE]
    if not colours or len(colours) < len(stops):
        return None, 1
    red, green, blue = (round(sum(channel) / len(colours)) for channel in zip(*colours, strict=True))
    return (red, green, blue), 1


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in ("DejaVuSans.ttf", "Arial.ttf"):  # Pillow's own has no accents
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


@lru_cache(maxsize=2048)
def _strokes(letters: str, width: int, height: int) -> Image.Image:
    """A line's letters, stretched to fill its box."""
    width, height = min(width, 4000), min(height, 1000)
    font, letters = _font(max(4, min(64, round(0.8 * height)))), " ".join(letters[:400].split())
    strokes = Image.new("L", (max(1, round(font.getlength(letters))), min(80, height)))
    ImageDraw.Draw(strokes).text((0, strokes.height / 2), letters, 255, font, anchor="lm")
    if not strokes.getbbox():  # the font has no such letters
        strokes.paste(255, (0, strokes.height // 3, strokes.width, strokes.height // 2 + 1))
    return strokes.resize((width, height))
