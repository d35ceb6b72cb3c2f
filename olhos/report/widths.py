"""A sweep's findings, each from its own capture, on one picture for the report, the review and an agent."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw, ImageFont

from olhos.privacy import without_secrets
from olhos.screen import Box, Screen, to_png

if TYPE_CHECKING:
    from olhos.sweep import Sweep, SweptFinding

_AROUND, _TALLEST = 100, 500  # px of the page above and below a finding, and of the finding itself
_LABEL, _MARGIN = 32, 16
_LONGEST_SHEET = 16_000  # px; the findings past this keep only their own captures
_PAST_THE_WINDOW = 600  # px that are shown of a page which is wider than its window
_GROUND, _INK, _WINDOW_EDGE = "#d9dce1", "#1c1e21", "#0b63ce"


@dataclass
class _Band:
    """A strip across one capture."""

    screen: Screen
    area: Box
    label: str
    findings: list[SweptFinding] = field(default_factory=list)


def on_one_sheet(sweep: Sweep) -> Sweep:
    """The same sweep, with a sheet of strips for its screen, and its findings' boxes on that."""
    if not (bands := _that_fit([*_bands(sweep.findings), *_bands(sweep.accepted)])):
        return sweep
    scale = sweep.screen.scale
    width = max(band.area.width for band in bands) + 2 * _MARGIN
    height = sum(_LABEL + band.area.height for band in bands) + _MARGIN
    sheet = Image.new("RGB", (round(width * scale), round(height * scale)), _GROUND)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14 * scale)
    boxes: dict[int, list[Box]] = {}
    top = 0.0
    for band in bands:
        top += _LABEL
        pen.text((_MARGIN * scale, (top - 7) * scale), band.label, _INK, font, anchor="ls")
        sheet.paste(without_secrets(band.screen).crop(band.area), (round(_MARGIN * scale), round(top * scale)))
        if band.area.width > (window := band.screen.viewport[0]):
            edge = (_MARGIN + window) * scale
            pen.line((edge, (top - 4) * scale, edge, (top + band.area.height) * scale), _WINDOW_EDGE)
        for finding in band.findings:
            parts = filter(None, (box.intersection(band.area) for box in finding.boxes))
            boxes[id(finding)] = [part.moved(_MARGIN, top - band.area.y) for part in parts]
        top += band.area.height

    def moved(finding: SweptFinding) -> SweptFinding:
        box, *repeats = boxes.get(id(finding)) or [Box(0, 0, 0, 0)]
        return replace(finding, box=box, repeats=tuple(repeats))

    bare = {"regions": (), "hidden": (), "elements": (), "styles": (), "blind_spots": (), "masks": (), "unmasked": ()}
    screen = replace(without_secrets(sweep.screen), png=to_png(sheet), **bare)  # type: ignore[arg-type]
    return replace(
        sweep, screen=screen, findings=tuple(map(moved, sweep.findings)), accepted=tuple(map(moved, sweep.accepted))
    )


def _bands(findings: Sequence[SweptFinding]) -> Iterator[_Band]:
    """From the narrowest window to the widest. Findings that lie close together share one."""
    band: _Band | None = None
    for finding in sorted(findings, key=lambda each: (each.width, str(each.screen.path), each.box.y)):
        page, box = finding.screen.box, finding.box
        top = round(max(0, min(box.y, page.height - 1) - _AROUND))
        bottom = round(min(page.height, max(box.y, 0) + min(box.height, _TALLEST) + _AROUND))
        if band and band.screen is finding.screen and top <= band.area.bottom:
            band.area = band.area._replace(height=max(band.area.height, bottom - band.area.y))
        else:
            width = min(page.width, max(finding.width + _PAST_THE_WINDOW, box.right))
            yield (band := _Band(finding.screen, Box(0, top, round(width), bottom - top), f"At {finding.setting}"))
        band.findings.append(finding)


def _that_fit(bands: Sequence[_Band]) -> list[_Band]:
    kept: list[_Band] = []
    length = 0.0
    for band in bands:
        if (length := length + _LABEL + band.area.height) > _LONGEST_SHEET and kept:
            break
        kept.append(band)
    return kept
