"""The places of a reference that differ on every run. Each must still be there, in its shape, and drawn as it was."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from olhos.colour import distance
from olhos.drift.align import Alignment
from olhos.drift.box_index import BoxIndex
from olhos.drift.lost_pictures import is_still_a_picture
from olhos.drift.result import Change
from olhos.drift.shapes import fits
from olhos.drift.side import Side
from olhos.elements import selector_of, style_of
from olhos.perceive.content import kind_of
from olhos.privacy import without_secrets
from olhos.screen import PICTURE_ROLES, Box, Region, Screen, Varying, pixel_slices, relabelled, with_image

_ANY = "\0"  # what a varying text says while the screens are aligned


def with_varying(reference: Screen, places: Iterable[Varying]) -> Screen:
    """A new shape takes the place of an earlier one, whose examples it has taken in."""
    merged = {(place.region, place.what): place for place in (*reference.varying, *places)}
    return relabelled(reference, varying=tuple(merged[key] for key in sorted(merged)))


def carried(reference: Screen, screen: Screen) -> Screen:
    """The screen as the next reference, with the places that it still has."""
    screen = without_secrets(screen, like=reference)
    places = (
        replace(place, region=new.id, selector=selector_of(screen, new)) for place, new in found(reference, screen)
    )
    return with_varying(relabelled(screen, varying=()), places)


def found(reference: Screen, screen: Screen) -> list[tuple[Varying, Region]]:
    """Each place that the screen has in its shape, with its region there."""
    partners = (in_step(reference, screen) or _aligned(reference, screen)) if reference.varying else {}
    paired = ((place, new) for place in reference.varying if (new := partners.get(place.region)))
    return [(place, new) for place, new in paired if has_shape(place, reference, screen, new)]


def brought_up_to_date(reference: Screen, screen: Screen, places: Sequence[tuple[Varying, Region]]) -> Screen:
    """The reference with what the screen shows in those places, so that all else about them is judged as usual."""
    changed: dict[int, Region] = {}
    pictures = []
    for place, new in places:
        old = changed.get(place.region) or reference.region(place.region)
        if place.what == "text":
            changed[old.id] = replace(old, text=new.text)
        elif place.what == "colour":
            for region in reference.subtree(reference.region(old.id)):
                if region.style.background == old.style.background:
                    region = changed.get(region.id, region)
                    changed[region.id] = replace(region, style=replace(region.style, background=new.style.background))
            style = replace(changed[old.id].style, color=new.style.color, border=new.style.border)
            changed[old.id] = replace(changed[old.id], style=style)
        else:
            named = replace(old, hints=new.hints, label=new.label, glyph=new.glyph)
            changed[old.id] = replace(named, value=new.value, shown=new.shown)
        if place.what in ("picture", "colour"):
            pictures.append((old, new))
    updated = relabelled(reference, regions=tuple(changed.get(region.id, region) for region in reference.regions))
    if not pictures or reference.scale != screen.scale:
        return updated
    image, ours, theirs = reference.image.copy(), _drawn(reference), _drawn(screen)
    for old, new in pictures:
        dx, dy = new.box.x - old.box.x, new.box.y - old.box.y
        # Drift looks only where pixels differ, so those of what lies over the picture stay.
        over = [*_over(old, ours), *(box.moved(-dx, -dy) for box in _over(new, theirs))]
        for part in old.box.without(over):
            rows, columns = pixel_slices(part, screen.scale)
            image.paste(screen.crop(part.moved(dx, dy)), (columns.start, rows.start))
    return with_image(updated, image)


def unexcused(
    changes: list[Change], reference: Screen, screen: Screen, places: Sequence[tuple[Varying, Region]]
) -> list[Change]:
    """Nothing, where the changes are cosmetic and every changed pixel is in one of the places."""
    is_as_large = (reference.box, reference.scale) == (screen.box, screen.scale)
    is_restyled = any(_type_of(reference.region(place.region)) != _type_of(new) for place, new in places)
    if any(change.meaningful or change.kind == "colour" for change in changes) or is_restyled or not is_as_large:
        return changes
    differing = (reference.pixels != screen.pixels).any(axis=2)
    for place, new in places:
        for region in (reference.region(place.region), new):
            differing[pixel_slices(ink_of(region).grown(2), screen.scale)] = False
    return changes if differing.any() else []


def in_step(reference: Screen, screen: Screen) -> dict[int, Region]:
    """The screen's regions by the ids of the reference's, where the two are built alike; otherwise nothing."""
    ours, theirs = ([(r.role, r.tag, len(each.children(r))) for r in each.regions] for each in (reference, screen))
    return dict(zip((r.id for r in reference.regions), screen.regions, strict=True)) if ours == theirs else {}


def has_shape(place: Varying, reference: Screen, screen: Screen, new: Region) -> bool:
    old = reference.region(place.region)
    if old.role != new.role:
        return False
    if place.what in ("text", "value"):
        return fits(place.shape, new.text if place.what == "text" else new.value or "", screen.language)
    if _effects(reference, old) != _effects(screen, new):
        return False
    if place.what == "colour":
        return old.style.filled == new.style.filled and _faintest(screen, new) >= min(_faintest(reference, old) / 2, 72)
    sizes = (region.layout_box or region.box for region in (old, new))
    is_as_large = all(abs(x - y) <= 1 for x, y in zip(*(size[2:] for size in sizes), strict=True))
    return is_as_large and is_a_picture(new) and is_still_a_picture(reference, old, screen, new)


def _effects(screen: Screen, region: Region) -> tuple[object, ...]:
    style = {} if region.element is None else style_of(screen, screen.elements[region.element])
    return region.style.opacity, style.get("filter", "none"), style.get("transform", "none")


def _faintest(screen: Screen, region: Region) -> float:
    styles = (part.style for part in screen.subtree(region) if part.text)
    return min((distance(s.color, s.background) for s in styles if s.color and s.background), default=255)


def is_a_picture(region: Region) -> bool:
    return region.role in PICTURE_ROLES or region.role == "progress" or region.style.picture


def ink_of(region: Region) -> Box:
    """What it paints: of plain text, the lines and not the block around them."""
    is_plain = region.lines and not (region.style.filled or region.style.picture)
    return (Box.around(region.lines).intersection(region.box) if is_plain else None) or region.box


def _type_of(region: Region) -> tuple[object, ...]:
    return region.style.font_family, region.style.font_size, region.style.font_weight, region.states


def _aligned(reference: Screen, screen: Screen) -> dict[int, Region]:
    """Texts that may vary all say the same here, so that two of them never meet by chance."""
    places = {place.region: place for place in reference.varying if place.what == "text"}
    fixed = {region.text for region in reference.regions if region.id not in places}
    shapes = {place.shape for place in places.values()}
    new = {
        region.id
        for region in screen.regions
        if region.text and region.text not in fixed and any(fits(s, region.text, screen.language) for s in shapes)
    }
    sides = (
        Side(relabelled(each, regions=tuple(replace(r, text=_ANY) if r.id in ids else r for r in each.regions)))
        for each, ids in ((reference, places), (screen, new))
    )
    alignment = Alignment(*sides)
    pairs = [*((a.thing, b.thing) for a, b in alignment.pairs()), *alignment.containers]
    return {a.region.id: screen.region(b.region.id) for a, b in pairs}


def _drawn(screen: Screen) -> BoxIndex[Region]:
    return BoxIndex((ink_of(r), r) for r in screen.regions if kind_of(r, leaf=not screen.children(r)))


def _over(picture: Region, drawn: BoxIndex[Region]) -> Iterator[Box]:
    for region in drawn.meeting(picture.box):
        is_a_part = picture.role == "progress" and not region.text
        if region.id == picture.id:
            yield from (line.grown(2) for line in region.lines)
        elif picture.box.share_in(ink_of(region)) < 0.99 and not is_a_part:
            yield ink_of(region).grown(2)
