"""The keyword arguments of a site's run. They have the names of the keys under [tool.olhos.site]."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from olhos.capture.options import CaptureOptions

if TYPE_CHECKING:
    from olhos.claims import Claim


class SiteOptions(CaptureOptions, total=False):
    name: str
    viewports: Sequence[tuple[int, int] | str]
    schemes: Sequence[str]
    include: str | Sequence[str]
    exclude: str | Sequence[str]
    limit: int
    tabs: int
    paths: Mapping[str, Mapping[str, Any]]
    expect: str | Claim | Sequence[str | Claim]
    skip: str | Sequence[str]
    ignore_problems: str | Sequence[str]
    strict: bool
    layout: bool
    fail_on: str
    widths: tuple[int, int] | str
    login: Mapping[str, Any]
