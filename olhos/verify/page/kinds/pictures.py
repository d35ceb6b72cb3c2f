"""Things that are drawn: images, icons, charts, spinners and bars."""

from __future__ import annotations

from typing import TYPE_CHECKING

from olhos.verify.page.kinds.fit import Fit, graded, sure
from olhos.verify.page.things import Thing

if TYPE_CHECKING:
    from olhos.verify.page.kinds import Kinds


def as_image(kinds: Kinds, thing: Thing) -> Fit:
    large = min(thing.box.width, thing.box.height) >= 24 or thing.has("broken")
    return graded(
        (thing.role == "image" and large) or kinds.fit("backdrop", thing),
        thing.role in ("canvas", "image", "icon") or thing.style.picture,
    )


def as_backdrop(kinds: Kinds, thing: Thing) -> Fit:
    large = thing.box.width >= 200 and thing.box.height >= 120
    under_text = large and thing.role == "image" and any(t.ink.share_in(thing.box) > 0.9 for t in thing.page.written)
    in_hero = thing.role == "image" and (large or thing.has("broken")) and kinds.inside(thing, "hero")
    return graded((large and thing.style.picture) or under_text or in_hero, doubt=large and thing.role == "image")


def as_avatar(kinds: Kinds, thing: Thing) -> Fit:
    if thing.role not in ("image", "icon", "text") or not 0.75 < thing.box.width / max(thing.box.height, 1) < 1.33:
        return Fit.NO
    named = thing.hinted("avatar", "profile", "user", "portrait", "gravatar")
    circular = thing.style.radius >= 0.4 * thing.box.width and not thing.hinted("logo", "brand")
    return graded(
        (thing.role == "image" and (named or circular)) or thing.hinted("avatar"), doubt=thing.role == "image"
    )


def as_logo(kinds: Kinds, thing: Thing) -> Fit:
    named = thing.hinted("logo", "brand") or "logo" in thing.naming.keys
    above = thing.parent is not None and thing.parent.hinted("logo", "brand") and thing.parent.box.height < 130
    is_logo = (
        (named or above)
        if thing.role in ("image", "icon")
        else named and thing.texts <= 2 and thing.texts and not above
    )
    return graded(
        is_logo,
        thing.role in ("image", "icon") or (thing.role == "heading" and thing.box.y < 200),
        thing.role == "image" and thing.box.height < 80,
    )


def as_icon(kinds: Kinds, thing: Thing) -> Fit:
    small = thing.role == "image" and max(thing.box.width, thing.box.height) <= 64
    symbol = thing.region.text and len(thing.text) <= 2 and (not thing.text.isalnum() or thing.text in "xX")
    bare_button = thing.role == "button" and not thing.children and not thing.texts
    decorated = thing.role == "textbox" and thing.style.picture
    return graded(thing.role == "icon" or small, symbol or bare_button or decorated or thing.role == "image")


def as_dot(kinds: Kinds, thing: Thing) -> Fit:
    box = thing.box
    return sure(not thing.texts and thing.style.filled and box.width <= 20 and thing.style.radius >= 0.3 * box.width)


def as_chart(kinds: Kinds, thing: Thing) -> Fit:
    if thing.role not in ("canvas", "image") or thing.box.height < 30 or thing.box.width < 50:
        return Fit.NO
    if any(other.box == thing.box and other.order < thing.order for other in kinds.context.siblings(thing, 3, 0)):
        return Fit.NO  # a chart library's overlay
    marked = any(
        part.hinted("chart", "graph", "plot", "sparkline", "chartjs", "flot", "highcharts")
        for part in list(thing.lineage())[:3]
    )
    drawn = thing.region.tag in ("canvas", "svg") and thing.box.height >= 80
    return graded(
        marked or "chart" in thing.naming.keys or (drawn and (thing.role == "canvas" or thing.texts > 2)), doubt=drawn
    )


def as_video(kinds: Kinds, thing: Thing) -> Fit:
    return graded(thing.region.tag == "video", doubt=thing.role == "frame")


def as_spinner(kinds: Kinds, thing: Thing) -> Fit:
    named = thing.hinted("spinner", "loader", "loading", "spin", "throbber", "skeleton") or thing.has("busy")
    small = max(thing.box.width, thing.box.height) <= 160
    says = thing.region.text and len(thing.wording.atoms) <= 4 and thing.wording.keys & {"loading", "carregando"}
    unmeasured = thing.role == "progress" and thing.region.value is None
    moves = thing.has("animated") and small and not thing.texts
    return graded(
        (named and small and not thing.texts) or moves or unmeasured or says, doubt=named and thing.texts <= 2
    )


def as_progress(kinds: Kinds, thing: Thing) -> Fit:
    if thing.role == "progress":
        return Fit.SURE
    flat = (
        thing.box.height <= 32
        and thing.style.filled
        and any(part.hinted("progress", "meter") for part in list(thing.lineage())[:2])
    )
    return sure(flat and not any(child.style.filled or child.role == "progress" for child in thing.children))


def as_border(kinds: Kinds, thing: Thing) -> Fit:
    return sure(thing.style.border)


def is_stand_in(thing: Thing) -> bool:
    """A picture that is one flat tone, but for a little lettering."""
    if thing.role != "image" or thing.has("broken") or min(thing.box.width, thing.box.height) < 24:
        return False
    pixels = thing.page.screen.pixels_in(thing.box).astype(int)
    tone = pixels[len(pixels) // 8, pixels.shape[1] // 8]
    return bool((abs(pixels - tone).max(axis=2) < 8).mean() > 0.85)
