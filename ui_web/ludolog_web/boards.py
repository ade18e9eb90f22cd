"""A board as a page draws it: SVG for each node, and the labels that a screen reader needs."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve

from ludolog.api import Board, Effect, Group, Line, Node, Text
from ludolog.base.words import one_line
from ludolog.drawing.effects import LONGEST
from ludolog.drawing.flat import Shape
from ludolog.drawing.images import ImageFile
from ludolog.drawing.shapes import Box, bounds, walk
from ludolog.drawing.svg import hex_colour, images_of, markup, placed

_Known = tuple[Node, list[Any]]


class BoardDrawing:
    """The last drawing of one board. A node that has not changed is not drawn again.

    `images` gathers the pictures that it has used, which the page needs too.
    """

    def __init__(self) -> None:
        self.images: dict[str, ImageFile] = {}
        self._board: Board | None = None
        self._look: object = None
        self._nodes: dict[str, _Known] = {}
        self._data: dict[str, Any] = {}

    def draw(self, board: Board, side: float, dark: bool) -> dict[str, Any]:
        """Return the board with its longer side so many pixels long."""
        scale = side / max(board.width, board.height, 1e-3)
        old = self._nodes if self._look == (scale, dark) else {}
        if old and board is self._board:
            return self._data
        nodes = {}
        for node in board.nodes:
            known = old.get(key := str(node.key))
            same = known and (known[0] is node or known[0] == node)
            nodes[key] = known if known and same else (node, self._drawn(node, known, scale, dark))
        self._board, self._look, self._nodes = board, (scale, dark), nodes
        self._data = {
            "key": board.key,
            "title": one_line(board.title),
            "width": board.width,
            "height": board.height,
            "scale": scale,
            "drags": bool(board.drags),
            "holds": bool(board.holds),
            "order": list(nodes),
            "nodes": {key: drawn for key, (_, drawn) in nodes.items()},
        }
        return self._data

    def _drawn(self, node: Node, known: _Known | None, scale: float, dark: bool) -> list[Any]:
        """The opacity stays out of the markup, so that a page can fade it."""
        if known and isinstance(node, Group) and node.nodes is getattr(known[0], "nodes", None):
            (x, y, _), svg = placed(evolve(node, nodes=()), scale), known[1][2]
        else:
            x, y, shapes = placed(node if node.opacity == 1 else evolve(node, opacity=1), scale)
            svg = self._markup(shapes, dark)
        drawn = [x, y, svg, round(node.opacity, 2), [*_labels(node, scale)]]
        if isinstance(node, Group) and (node.delay or node.effects):
            effects = [self._effect(effect, node, scale, dark) for effect in node.effects]
            drawn.append([round(1000 * min(max(node.delay, 0), LONGEST)), effects])
        return drawn

    def _effect(self, effect: Effect, group: Group, scale: float, dark: bool) -> list[Any]:
        poses = []
        for pose in effect.poses:
            x, y = round((group.x + pose.x) * scale, 1), round((group.y + pose.y) * scale, 1)
            poses.append([round(1000 * pose.time), x, y, pose.scale, pose.opacity])
        return [self._markup(placed(Group("", 0, 0, effect.nodes), scale)[2], dark), poses]

    def _markup(self, shapes: tuple[Shape, ...], dark: bool) -> str:
        self.images |= images_of(shapes)
        return "".join(markup(shape, partial(hex_colour, dark=dark)) for shape in shapes)


def _labels(outer: Node, scale: float) -> Iterator[list[Any]]:
    for node, x, y, _ in walk([outer]):
        if node.label:
            left, top, right, bottom = bounds(node) or _extent(node)
            box = x + left, y + top, right - left, bottom - top
            label = one_line(str(node.label), 400)
            yield [str(node.key), label, *(max(round(length * scale), 1) for length in box)]


def _extent(node: Node) -> Box:
    """Return a box for what takes no taps."""
    if isinstance(node, Line) and node.points:
        xs, ys = zip(*node.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)
    x, y = (node.x, node.y) if isinstance(node, Text | Group) else (0, 0)
    half = node.size / 2 if isinstance(node, Text) else 0
    return x - half, y - half, x + half, y + half
