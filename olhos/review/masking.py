"""A reference's masks hold for later checks, so they pass to a capture that may take its place."""

from collections.abc import Sequence
from dataclasses import replace

from olhos.drift.box_index import BoxIndex
from olhos.regions.masks import paint_masks
from olhos.screen import Box, Region, Screen, masks_of, to_png


def under_masks_of(reference: Screen, screen: Screen) -> Screen:
    """The screen, with nothing to be seen or read where the reference is masked."""
    masks = masks_of(reference)
    index = BoxIndex((mask, mask) for mask in masks)
    under = {region.id for region in (*screen.regions, *screen.hidden) if _is_under(region, index.meeting(region.box))}
    # A longer text than the reference had reaches past the mask.
    lines = [line for region in screen.regions if region.id in under for line in region.lines]
    image = screen.image.copy()
    painted = paint_masks(image, [*masks, *(line for line in lines if line.without(index.meeting(line)))], screen.scale)

    def emptied(regions: Sequence[Region]) -> tuple[Region, ...]:
        return tuple(Region(r.id, r.parent, "group", r.box) if r.id in under else r for r in regions)

    spots = (*screen.blind_spots, *(replace(s, region=None) for s in reference.blind_spots if s.kind == "mask"))
    regions, hidden = emptied(screen.regions), emptied(screen.hidden)
    return replace(screen, png=to_png(image), masks=painted, regions=regions, hidden=hidden, blind_spots=spots)


def _is_under(region: Region, masks: Sequence[Box]) -> bool:
    """Most of it is; or it says something, and most of a mask lies on that."""
    says = bool(region.text or region.value)
    boxes = region.lines or (region.box,)
    return any(box.share_in(mask) > 0.5 or (says and mask.share_in(box) > 0.5) for box in boxes for mask in masks)
