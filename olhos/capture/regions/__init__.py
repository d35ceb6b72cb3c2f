"""DOM snapshot to regions. The DOM proposes them; geometry and the pixels decide which ones a person can see."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from olhos.capture.images import paint_masks
from olhos.capture.regions.beyond import SightBeyond
from olhos.capture.regions.masks import Mask, Masks
from olhos.capture.regions.nodes import read_nodes
from olhos.capture.regions.outline import Outliner
from olhos.capture.regions.sight import Sight
from olhos.capture.regions.unseen import Bounds, blind_spots, unmade_spots, virtual_lists
from olhos.capture.snapshot import Snapshot
from olhos.screen import BlindSpot, Box, Region

__all__ = ["Bounds", "Mask", "Seen", "read_beyond", "read_regions"]


class Seen(NamedTuple):
    regions: tuple[Region, ...]
    hidden: tuple[Region, ...]
    blind_spots: tuple[BlindSpot, ...]
    masks: tuple[Box, ...]
    unmasked: tuple[Box, ...]


def read_regions(
    snapshot: Snapshot, image: Image.Image, area: Box, scale: float, masks: Sequence[Mask], bounds: Bounds
) -> Seen:
    """What shows in `area`, the captured rectangle of the top document. The masks are painted on the image."""
    nodes = read_nodes(snapshot, area)
    masking = Masks(masks, nodes, Box(0, 0, image.width / scale, image.height / scale))
    paint_masks(image, (part for parts in masking.grey for part in parts), scale)
    sight = Sight(nodes, np.asarray(image), scale, masking)
    outliner = Outliner(nodes, sight, snapshot)
    regions, hidden = outliner.regions()
    spots = tuple(blind_spots(nodes, sight, bounds, regions, hidden, outliner.id_of))
    return Seen(regions, hidden, spots, masking.boxes, masking.unmasked)


def read_beyond(
    snapshot: Snapshot, image: Image.Image, area: Box, scale: float, masks: Sequence[Mask]
) -> tuple[tuple[Region, ...], tuple[BlindSpot, ...]]:
    """The same with all that scrolling would show, and the places where that is not known."""
    nodes = read_nodes(snapshot, area, every_frame=True)
    virtual = virtual_lists(nodes)  # before they are opened
    masking = Masks(masks, nodes, Box(0, 0, image.width / scale, image.height / scale))
    outliner = Outliner(nodes, SightBeyond(nodes, np.asarray(image), scale, masking), snapshot)
    return outliner.regions()[0], tuple(unmade_spots(nodes, virtual, outliner.id_of))
