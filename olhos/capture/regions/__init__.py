"""DOM snapshot to regions. The DOM proposes them; geometry and the pixels decide which ones a person can see."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from PIL import Image

from olhos.capture.regions.nodes import read_nodes
from olhos.capture.regions.outline import outline
from olhos.capture.regions.sight import Sight
from olhos.capture.snapshot import Snapshot
from olhos.screen import Box, Region


def read_regions(
    snapshot: Snapshot, image: Image.Image, area: Box, scale: float, masks: Sequence[Box] = ()
) -> tuple[tuple[Region, ...], tuple[Region, ...]]:
    """The visible and the hidden regions of `area`, the captured rectangle of the top document."""
    nodes = read_nodes(snapshot, area)
    return outline(nodes, Sight(nodes, np.asarray(image), scale, masks))
