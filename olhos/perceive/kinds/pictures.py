"""Things that are drawn: images, icons, charts, spinners and bars."""

from __future__ import annotations

import re

from olhos.colour import chroma
from olhos.perceive import keywords
from olhos.perceive.fit import graded, kind
from olhos.perceive.things import Fit, Thing


@kind("image")
def image(thing: Thing) -> Fit:
    box = thing.box
    large = min(box.width, box.height) >= 24 and (max(box.width, box.height) > 32 or thing.is_a("avatar", "logo"))
    is_capture = thing.role == "screen" and thing.page.screen.source == "image"
    return graded(
        (thing.role == "image" and (large or thing.has("broken"))) or thing.is_a("backdrop"),
        thing.role in ("canvas", "image") or thing.style.picture or is_capture,
        lookalike=thing.role == "icon",
    )


@kind("backdrop")
def backdrop(thing: Thing) -> Fit:
    if not (thing.role == "image" or thing.style.picture) or thing.box.width < 200 or thing.box.height < 120:
        return Fit.NO
    written_over = any(
        text.ink.share_in(thing.box) > 0.9 and not thing.holds(text) for text in thing.page.written[:300]
    )
    return graded(thing.style.picture or written_over or thing.lies_in("hero"), doubt=True)


@kind("avatar")
def avatar(thing: Thing) -> Fit:
    if thing.role not in ("image", "icon", "text") or not 0.75 < thing.box.width / max(thing.box.height, 1) < 1.33:
        return Fit.NO
    named = thing.hinted("avatar", "profile", "user", "portrait", "gravatar")
    circular = thing.style.radius >= 0.4 * thing.box.width and not thing.hinted("logo", "brand")
    initials = circular and thing.painted and thing.text.isalpha() and thing.text.isupper() and len(thing.text) <= 2
    is_picture = thing.role == "image"
    return graded((is_picture and (named or circular)) or thing.hinted("avatar") or initials, doubt=is_picture)


@kind("logo", outermost=True)
def logo(thing: Thing) -> Fit:
    named = thing.hinted("logo", "brand") or keywords.LOGO.search(thing.region.label.lower())
    if thing.role in ("image", "icon"):
        above = any(part.hinted("logo", "logos", "brand") and part.box.height < 130 for part in thing.ancestors(2))
        leads = thing.box.y < 80 and thing.box.x < 0.2 * thing.page.box.width and thing.role == "image"
        return graded(
            (named or above or leads) and not thing.has("broken") and (named or not thing.is_a("avatar")), True
        )
    pictured = any(part.role in ("image", "icon") for part in thing.subtree(6))
    is_first = thing.is_prose and thing.written[0] is thing.page.written[0] and thing.box.y < 80
    stands_out = is_first and (thing.written[0].style.font_weight >= 600 or thing.font_size > thing.page.usual_font)
    is_framed = stands_out and thing.region.tag != "h1" and thing.lies_in("header", "navigation", "sidebar")
    return graded((named and 0 < thing.texts <= 2 and not pictured) or is_framed, stands_out)


@kind("icon")
def icon(thing: Thing) -> Fit:
    small = thing.role == "image" and max(thing.box.width, thing.box.height) <= 64
    symbol = thing.region.text and len(thing.text) <= 2 and (not thing.text.isalnum() or thing.text in "xX")
    bare_button = thing.role == "button" and not thing.children and not thing.texts
    decorated = thing.role == "textbox" and thing.style.picture
    drawn = symbol or bare_button or decorated or thing.role == "image" or keywords.sign_of(thing)
    return graded(
        thing.role == "icon" or small or (symbol and not thing.text.isascii() and keywords.sign_of(thing)), drawn
    )


@kind("dot")
def dot(thing: Thing) -> Fit:
    box = thing.box
    return graded(not thing.texts and thing.style.filled and box.width <= 20 and thing.style.radius >= 0.3 * box.width)


@kind("chart", outermost=True)
def chart(thing: Thing) -> Fit:
    if thing.box.height < 30 or thing.box.width < 50:
        return Fit.NO
    if thing.role not in ("canvas", "image"):
        return graded(_stand_as_bars(thing))
    if any(other.box == thing.box and other.role == thing.role for other in thing.siblings(3, 0)):
        return Fit.NO  # a chart library's overlay
    marked = any(part.hinted("chart", "graph", "plot", "sparkline", "chartjs") for part in thing.lineage(3))
    marked |= "chart" in thing.region.label.lower()
    drawn = thing.region.tag in ("canvas", "svg") and thing.box.height >= 80
    return graded(marked or (drawn and (thing.role == "canvas" or thing.texts > 2)), doubt=drawn)


def _stand_as_bars(thing: Thing) -> bool:
    """Whether it holds plain boxes of one width and unequal heights, side by side on one base line."""
    if not 3 <= len(thing.children) <= 60:
        return False
    bars = [next((p for p in child.subtree(4) if p.style.filled and not p.texts), None) for child in thing.children]
    boxes = [bar.box for bar in bars if bar]
    return (
        len(boxes) >= max(3, len(bars) - 2)
        and len({(round(box.bottom / 2), round(box.width / 2)) for box in boxes}) == 1
        and len({round(box.height) for box in boxes}) > 2
    )


@kind("bar")
def bar(thing: Thing) -> Fit:
    return graded(thing.role == "bar")


@kind("video")
def video(thing: Thing) -> Fit:
    return graded(thing.region.tag == "video", doubt=thing.role == "frame")


@kind("spinner", outermost=True)
def spinner(thing: Thing) -> Fit:
    named = thing.hinted("spinner", "loader", "loading", "spin", "throbber", "skeleton") or thing.has("busy")
    small = max(thing.box.width, thing.box.height) <= 160 and not thing.texts
    says = thing.region.text and len(thing.words) <= 4 and keywords.says(thing, keywords.LOADING)
    unmeasured = thing.role == "progress" and thing.region.value is None
    moves = thing.has("animated") and thing.role != "canvas"
    is_ring = small and thing.style.border and not thing.style.filled and thing.style.radius >= 0.45 * thing.box.width
    is_ring = is_ring and thing.role == "group" and thing.box.width > 26 and not thing.children
    return graded(
        ((named or moves) and small) or unmeasured or says, doubt=((named or moves) and thing.texts <= 2) or is_ring
    )


@kind("progress")
def progress(thing: Thing) -> Fit:
    if thing.role == "progress":
        return graded(not any(child.role == "progress" for child in thing.children))
    track = thing.parent
    if not track or thing.box.height > 32 or not thing.style.filled or track.role == "progress":
        return Fit.NO
    named = thing.hinted("progress", "meter") or track.hinted("progress", "meter")
    in_track = track.style.filled and abs(track.box.height - thing.box.height) < 1 and track.box.x == thing.box.x
    drawn = in_track and track.box.width > 6 * track.box.height and len(track.children) == 1 and not track.texts
    return graded((named or drawn) and not any(c.style.filled or c.role == "progress" for c in thing.children))


def fullness(bar: Thing) -> float | None:
    """How far a progress bar is filled: by its painted length where it lies in a track."""
    track = bar.parent
    stated = float(bar.region.value.rstrip("%")) / 100 if bar.region.value else None
    if track and track.box.height <= bar.box.height + 4 and track.texts == bar.texts and track.style.filled:
        painted = bar.box.width / track.box.width
        return stated if stated is not None and abs(stated - painted) < 0.02 else round(painted, 2)
    return None if stated is None or _is_drawn_otherwise(bar, stated) else stated


def _is_drawn_otherwise(bar: Thing, stated: float) -> bool:
    """Whether the figure on it, or the coloured part of it, tells of another share."""
    written = [float(figure) / 100 for figure in re.findall(r"\b(\d{1,3}(?:\.\d+)?) ?%", bar.text)]
    fills = [
        p
        for p in bar.subtree(12)[1:]
        if p.style.filled and not p.children and chroma(p.style.background or (0,) * 3) > 40
    ]
    lengths = [
        fill.box.width / track.box.width
        for fill in (fills if bar.box.width > 4 * bar.box.height else ())
        for track in fill.ancestors(fill.depth - bar.depth)
    ]
    return any(shares and min(abs(share - stated) for share in shares) > 0.03 for shares in (written, lengths))
