"""What a node's ancestors do to it: transforms, clips, opacity and filters."""

from __future__ import annotations

from olhos.regions import shapes
from olhos.regions.css import Css, Matrix, number, product
from olhos.regions.shapes import UPRIGHT, Quad
from olhos.regions.tree import FAR, NOWHERE, Clip, Effects, Node
from olhos.screen import Box

_MOST_SHAPES = 12  # of a node's ancestors; the outer ones are left to the pixels
_LINE_HEIGHT = 1.15  # of the common fonts, over their size
_SQUARE_RADIUS = 6  # a corner up to this round hides no letter
_REPLACED = frozenset({"img", "video", "canvas", "svg", "iframe", "embed", "object"})


def inherit(node: Node, document: Node, frame: Quad | None) -> None:
    """`frame` is the window of a transformed frame, in whose coordinates the node's boxes still are."""
    parent, css = node.parent, node.css
    assert parent is not None
    lifted = css is not None and css["overlay"] == "auto" and node.tag != "#text"
    above = document if lifted else parent  # the top layer escapes every ancestor
    node.effects, node.inner_clips = above.effects, above.inner_clips
    node.clip, node.behind, node.layer = above.inner_clips[0], above.behind, node.layer or parent.layer
    if _is_shut_in(node, parent):
        node.effects = node.effects._replace(vanished="unread")
    if css is None:
        return
    element = node.tag != "#text"  # text repeats its parent's style
    transformable = element and (css["display"] != "inline" or node.tag in _REPLACED or "transform" in node.attributes)
    if lifted:
        node.effects = node.effects._replace(lifted=node)
    if element and (css.affects_all or node.effects.facing is not None):
        node.effects = _with_effects(node, css, transformable)
    if frame or node.effects.matrix is not None:
        _transform(node, css, frame)
    if element:
        if css.cuts:
            node.effects = _with_cuts(node, css)
        _pass_clips_down(node, css, transformable)
        # Chrome numbers a negative z-index after the layer whose content it lies under.
        if node.behind is None and not lifted and css["z-index"].startswith("-") and node.layer > parent.layer > ():
            node.behind = parent.layer[-1]
    if node.behind is not None:
        node.layer = (*node.layer[:-1], node.behind - 1 / (2 + node.layer[-1]))


def _is_shut_in(node: Node, parent: Node) -> bool:
    """Chrome lays out the inside of a closed <details> once a script measures it, and still paints none of it."""
    if parent.tag != "details":
        return parent.css is not None and parent.css["content-visibility"] == "hidden"
    # Where a style sheet shows it all the same, it has no layer of its own.
    is_apart = node.css is None or node.layer != parent.layer
    return is_apart and "open" not in parent.attributes and node.tag not in ("summary", "::before", "::after")


def own_quad(node: Node) -> Quad:
    return node.quad or Quad(*node.box)


def padding_quad(node: Node, css: Css) -> Quad:
    left, top, right, bottom = css.borders
    quad = own_quad(node)
    return quad.part(left, top, quad.width - left - right, quad.height - top - bottom)


def own_shapes(node: Node, quad: Quad) -> tuple[shapes.Shape, ...]:
    """The outline of one of an element's rectangles, if its bounds do not tell it."""
    assert node.css is not None
    return (shapes.rounded(quad, node.css["border-radius"]),) if quad.slanted or _is_round(node.css) else ()


def framed(outer: Clip, owner: Node, box: Box, outline: tuple[shapes.Shape, ...]) -> Clip:
    return Clip(box.intersection(outer.box) or NOWHERE, box, owner, outer, (*outer.shapes, *outline)[-_MOST_SHAPES:])


def _is_round(css: Css) -> bool:
    return css.radius > _SQUARE_RADIUS or "%" in css["border-radius"]


def _with_effects(node: Node, css: Css, transformable: bool) -> Effects:
    above = node.effects
    own = css.matrix if transformable else None
    facing = product(above.facing, own)
    turned = css["backface-visibility"] == "hidden" and transformable and facing is not None and _faces_away(facing)
    matrix = product(above.matrix, own)
    if matrix is not None and not css.keeps_3d:
        matrix = (*matrix[:2], 0, *matrix[3:5], 0, 0, 0, 1)
    cause = "unread" if css.clipped_to_nothing else "turned" if turned else ""
    # Chrome draws what is turned in depth on a layer of its own, which has its own back.
    apart = above.vanished == "turned" and own is not None and own[8] != 1
    inherited = "" if apart else above.vanished
    return above._replace(
        opacity=above.opacity * css.opacity,
        group=node if css.opacity < 1 else above.group,
        vanished=inherited or cause,
        filtered=above.filtered or css.recolours,
        blurred=above.blurred or css.blurs_itself,
        thinned=above.thinned or any(name in css["filter"] for name in ("opacity", "blur", "url")),
        matrix=matrix,
        facing=facing if css.keeps_3d else None,
    )


def _faces_away(matrix: Matrix) -> bool:
    a, b, c, d, e, f, g, h, i = matrix
    return (a * e - b * d) * (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) < -1e-9


def _transform(node: Node, css: Css, frame: Quad | None) -> None:
    matrix = node.effects.matrix
    axes = (matrix[0], matrix[1], matrix[3], matrix[4]) if matrix else UPRIGHT
    quad = Quad.behind(node.box, axes)
    if quad is None and node.tag != "#text":
        node.effects = node.effects._replace(uncertain=True)
    height = _LINE_HEIGHT * number(css["font-size"])
    lines = [Quad.behind(line, axes, height) or Quad(*line) for line, _ in node.lines]
    if frame:
        node.box = frame.place(quad or Quad(*node.box)).bounds
        quad, lines = quad and frame.place(quad), [frame.place(line) for line in lines]
        node.lines = [(line.bounds, letters) for line, (_, letters) in zip(lines, node.lines, strict=True)]
    node.quad, node.line_quads = quad, lines


def _with_cuts(node: Node, css: Css) -> Effects:
    quad = own_quad(node)
    cuts = [shapes.clip_path(quad, css["clip-path"])] if css["clip-path"] != "none" else []
    if css["position"] in ("absolute", "fixed") and css["clip"].startswith("rect"):
        cuts.append(shapes.clip_rect(quad, css["clip"]))
    masks = css["mask-image"] != "none"
    # Shapes are measured from the box of a block. An inline's has several parts, and SVG has boxes of its own.
    known = [cut for cut in cuts if cut] if css["display"] != "inline" or node.tag in _REPLACED else []
    return node.effects._replace(
        cuts=(*node.effects.cuts, *known)[-_MOST_SHAPES:],
        uncertain=node.effects.uncertain or masks or len(known) < len(cuts),
    )


def _pass_clips_down(node: Node, css: Css, transformable: bool) -> None:
    """Overflow clips only the descendants whose containing block is inside it."""
    flow, absolute, fixed = node.inner_clips
    position = css["position"]
    across, down = css.clipped_axes
    if position == "static" and not (across or down or css.holds_fixed):
        return
    node.clip = inner = absolute if position == "absolute" else fixed if position == "fixed" else flow
    if (across or down) and not scrolls_the_window(node):
        quad = padding_quad(node, css)
        if not across:
            quad = quad.part(-FAR, 0, 2 * FAR, quad.height)
        if not down:
            quad = quad.part(0, -FAR, quad.width, 2 * FAR)
        outline = own_shapes(node, quad) if across and down else (shapes.rounded(quad),) * quad.slanted
        inner = framed(inner, node, quad.bounds, outline)
    holds_fixed = css.holds_fixed and (transformable or css["filter"] != "none")
    node.inner_clips = (
        inner,
        inner if position != "static" or holds_fixed else absolute,
        inner if holds_fixed else fixed,
    )


def scrolls_the_window(node: Node) -> bool:
    root = node.parent.css if node.tag == "body" and node.parent else None
    return node.tag == "html" or (root is not None and root.clipped_axes == (False, False))
