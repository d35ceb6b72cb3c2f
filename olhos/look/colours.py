"""Exact colours, read from the pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from olhos.colour import colour_name, to_hex
from olhos.look.places import Place, box_on, parse_place
from olhos.screen import Box, Rgb, Screen

_MAX_COLOURS = 5


@dataclass(frozen=True)
class Swatch:
    rgb: Rgb
    share: float

    def to_dict(self) -> dict[str, Any]:
        return {"hex": to_hex(self.rgb), "rgb": list(self.rgb), "name": colour_name(self.rgb), "share": self.share}

    def __str__(self) -> str:
        return f"{to_hex(self.rgb)} rgb{self.rgb} {colour_name(self.rgb)}"


@dataclass(frozen=True)
class Sample:
    box: Box
    colours: tuple[Swatch, ...]  # the commonest first
    distinct: int
    is_point: bool

    def to_dict(self) -> dict[str, Any]:
        return {"box": list(self.box), "colours": [c.to_dict() for c in self.colours], "distinct": self.distinct}

    def __str__(self) -> str:
        if self.is_point:
            return f"{self.box.x:g},{self.box.y:g}: {self.colours[0]}"
        heading = f"{self.box}: {self.distinct} colour{'' if self.distinct == 1 else 's'}"
        return "\n  ".join([heading, *(f"{colour.share:7.2%}  {colour}" for colour in self.colours)])


@dataclass(frozen=True)
class Colours:
    samples: tuple[Sample, ...]
    screen: Screen = field(repr=False)

    ok = True

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, "capture": str(self.screen.path), "samples": [s.to_dict() for s in self.samples]}

    def __str__(self) -> str:
        return "\n".join([*map(str, self.samples), f"Capture: {self.screen.path}"])


def read_colours(screen: Screen, places: Sequence[Place]) -> Colours:
    return Colours(tuple(_sample(screen, parse_place(place)) for place in places or [screen.box]), screen)


def _sample(screen: Screen, numbers: Sequence[float]) -> Sample:
    box = box_on(screen, numbers)
    pixels = screen.pixels_in(box)
    packed = pixels[..., 0].astype(np.uint32) << 16 | pixels[..., 1].astype(np.uint32) << 8 | pixels[..., 2]
    values, counts = np.unique(packed, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:_MAX_COLOURS]
    swatches = (
        Swatch((value >> 16, value >> 8 & 255, value & 255), count / packed.size)
        for value, count in zip(values[commonest].tolist(), counts[commonest].tolist(), strict=True)
    )
    return Sample(box, tuple(swatches), len(values), is_point=len(numbers) == 2)
