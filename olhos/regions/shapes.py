"""Rectangles under transforms, and the outlines that cut what is drawn in them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from olhos.screen import Box

Points = NDArray[np.float64]
Inside = NDArray[np.bool_]
Linear = tuple[float, float, float, float]  # a, b, c, d of a CSS matrix()

UPRIGHT: Linear = (1.0, 0.0, 0.0, 1.0)
_TERM = re.compile(r"(-?)\s*([\d.]+(?:e[-+]?\d+)?)(%?)")
_VALUE = re.compile(r"calc\([^()]*\)|[^\s,()]+")


class Quad(NamedTuple):
    """A rectangle of `width` by `height` as it lies on the screen: its first corner, and its two axes."""

    x: float
    y: float
    width: float
    height: float
    axes: Linear = UPRIGHT

    @staticmethod
    def behind(bounds: Box, axes: Linear, height: float | None = None) -> Quad | None:
        """The rectangle that has these bounds along these axes. At 45° it can be told only from its `height`."""
        a, b, c, d = (abs(part) for part in axes)
        if abs(determinant := a * d - b * c) > 0.02 * (a * d + b * c):
            width = (d * bounds.width - c * bounds.height) / determinant
            height = (a * bounds.height - b * bounds.width) / determinant
        elif height is not None and a:
            width = (bounds.width - c * height) / a
        else:
            return None
        if min(width, height) < -0.5:  # perspective is at work
            return None
        dx, dy = Quad(0, 0, width, height, axes).point(width / 2, height / 2)
        return Quad(bounds.centre[0] - dx, bounds.centre[1] - dy, max(width, 0), max(height, 0), axes)

    @property
    def slanted(self) -> bool:
        """Whether its bounds hold more than itself."""
        a, b, c, d = self.axes
        return max(abs(b), abs(c)) > 1e-3 and max(abs(a), abs(d)) > 1e-3

    @property
    def bounds(self) -> Box:
        xs, ys = zip(*(self.point(x, y) for x in (0, self.width) for y in (0, self.height)), strict=True)
        return Box(round(min(xs), 2), round(min(ys), 2), round(max(xs) - min(xs), 2), round(max(ys) - min(ys), 2))

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d = self.axes
        return self.x + a * x + c * y, self.y + b * x + d * y

    def part(self, x: float, y: float, width: float, height: float) -> Quad:
        return Quad(*self.point(x, y), max(width, 0), max(height, 0), self.axes)

    def place(self, inner: Quad) -> Quad:
        """Where a rectangle lies that is given in this one's coordinates."""
        (a, b, c, d), (e, f, g, h) = self.axes, inner.axes
        axes = (a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h)
        return Quad(*self.point(inner.x, inner.y), inner.width, inner.height, axes)

    def grid(self, columns: int, rows: int) -> tuple[Points, Points]:
        """The middles of its cells on the screen, each as rows × columns."""
        across = (np.arange(columns) + 0.5) * self.width / columns
        down = ((np.arange(rows) + 0.5) * self.height / rows)[:, None]
        a, b, c, d = self.axes
        return self.x + a * across + c * down, self.y + b * across + d * down

    def local(self, xs: Points, ys: Points) -> tuple[Points, Points]:
        a, b, c, d = self.axes
        determinant = a * d - b * c or 1e-12
        xs, ys = xs - self.x, ys - self.y
        return (d * xs - c * ys) / determinant, (a * ys - b * xs) / determinant


class Shape(NamedTuple):
    """An outline, and a box that lies wholly inside it, to spare most things the test of their points."""

    quad: Quad
    test: Callable[[Points, Points], Inside]  # in the quad's own coordinates
    cores: tuple[Box, ...] = ()

    def holds(self, xs: Points, ys: Points) -> Inside:
        return self.test(*self.quad.local(xs, ys))

    def may_cut(self, box: Box) -> bool:
        return not any(box.share_in(core) > 0.9999 for core in self.cores)


def in_box(box: Box, xs: Points, ys: Points) -> Inside:
    return (box.x <= xs) & (xs <= box.right) & (box.y <= ys) & (ys <= box.bottom)


def in_all(box: Box, shapes: Iterable[Shape], xs: Points, ys: Points) -> Inside:
    inside = in_box(box, xs, ys)
    for shape in shapes:
        inside &= shape.holds(xs, ys)
    return inside


def rounded(quad: Quad, radius: str = "") -> Shape:
    """A rectangle with the corners of a computed border-radius."""
    width, height = quad.width, quad.height
    across, _, down = radius.partition("/")
    rx = [length(value, width) for value in _four(_VALUE.findall(across))]
    ry = [length(value, height) for value in _four(_VALUE.findall(down or across))]
    sides = ((width, rx[0] + rx[1]), (width, rx[2] + rx[3]), (height, ry[0] + ry[3]), (height, ry[1] + ry[2]))
    fit = min([1.0, *(side / radii for side, radii in sides if radii)])
    corners = [(x * fit, y * fit) for x, y in zip(rx, ry, strict=True)]

    def test(xs: Points, ys: Points) -> Inside:
        inside = in_box(Box(0, 0, width, height), xs, ys)
        gaps = ((xs, ys), (width - xs, ys), (width - xs, height - ys), (xs, height - ys))
        for (x, y), (dx, dy) in zip(corners, gaps, strict=True):
            if x and y:
                inside &= (dx >= x) | (dy >= y) | ((1 - dx / x) ** 2 + (1 - dy / y) ** 2 <= 1)
        return inside

    x, y = max(rx) * fit, max(ry) * fit
    cores = (quad.part(x, 0, width - 2 * x, height), quad.part(0, y, width, height - 2 * y))
    return Shape(quad, test, () if quad.slanted else tuple(core.bounds for core in cores))


def clip_path(quad: Quad, value: str) -> Shape | None:
    """The shape of a computed clip-path; None for a path or a reference, which only the pixels can tell."""
    kind, _, rest = value.partition("(")
    body, _, reference = rest.rpartition(")")
    if reference.strip() not in ("", "border-box") or re.search(r"min\(|max\(|clamp\(|corner", body):
        return None
    width, height = quad.width, quad.height
    if kind == "inset":
        edges, _, radius = body.partition("round")
        top, right, bottom, left = map(length, _four(_VALUE.findall(edges)), (height, width) * 2)
        return rounded(quad.part(left, top, width - left - right, height - top - bottom), radius)
    if kind in ("circle", "ellipse"):
        return _ellipse(quad, kind, body)
    if kind == "polygon" and "round" not in body:
        values = [value for value in _VALUE.findall(body) if value not in ("evenodd", "nonzero")]
        corners = [(length(x, width), length(y, height)) for x, y in zip(values[::2], values[1::2], strict=False)]
        return _polygon(quad, corners, even_odd="evenodd" in body)
    return None


def clip_rect(quad: Quad, value: str) -> Shape:
    """The shape of a computed `clip: rect(…)`."""
    edges = zip(_VALUE.findall(value.removeprefix("rect")), (0, quad.width, quad.height, 0), strict=False)
    top, right, bottom, left = (default if edge == "auto" else length(edge, 0) for edge, default in edges)
    return rounded(quad.part(left, top, right - left, bottom - top))


def length(value: str, whole: float) -> float:
    """Pixels of a computed length, percentage or sum of the two."""
    return sum(float(sign + size) * (whole / 100 if percent else 1) for sign, size, percent in _TERM.findall(value))


def _four(values: list[str]) -> list[str]:
    first, second = (values or ["0"])[0], (values[1:] or values or ["0"])[0]
    return [first, second, (values[2:] or [first])[0], (values[3:] or [second])[0]]


def _ellipse(quad: Quad, kind: str, body: str) -> Shape:
    width, height = quad.width, quad.height
    sizes, centre = (_VALUE.findall(part) for part in (*re.split(r"\bat\b", body), "")[:2])
    x, y = map(length, (centre or ["50%", "50%"])[:2], (width, height))

    def radius(value: str, whole: float, gaps: tuple[float, ...]) -> float:
        side = {"closest-side": min, "farthest-side": max}.get(value)
        return max(side(map(abs, gaps)) if side else length(value, whole), 1e-6)

    sizes = sizes or ["closest-side"]
    if kind == "circle":
        rx = ry = radius(sizes[0], ((width**2 + height**2) / 2) ** 0.5, (x, width - x, y, height - y))
    else:
        rx, ry = radius(sizes[0], width, (x, width - x)), radius(sizes[-1], height, (y, height - y))
    return Shape(quad, lambda xs, ys: ((xs - x) / rx) ** 2 + ((ys - y) / ry) ** 2 <= 1)


def _polygon(quad: Quad, corners: list[tuple[float, float]], even_odd: bool) -> Shape:
    def test(xs: Points, ys: Points) -> Inside:
        winding = np.zeros(xs.shape, int)
        for (x0, y0), (x1, y1) in pairwise([*corners, *corners[:1]]):
            if y0 != y1:
                crosses = ((y0 <= ys) != (y1 <= ys)) & (xs < x0 + (ys - y0) * (x1 - x0) / (y1 - y0))
                winding += crosses * (1 if y1 > y0 else -1)
        inside: Inside = (winding % 2 if even_odd else winding) != 0
        return inside

    return Shape(quad, test)
