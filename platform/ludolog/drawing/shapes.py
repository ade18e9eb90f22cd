"""The geometry of scenes: where nodes lie, and which one is under a finger."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ludolog.api import Board, Circle, Group, Image, Line, Node, Polygon, Rect, Text
from ludolog.base.errors import PluginError

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def shape_of(node: object) -> type[Node]:
    """Return the shape that a node is drawn as. What is none of them is the game's fault."""
    for shape in (Text, Rect, Group, Circle, Line, Polygon, Image):
        if isinstance(node, shape):
            return shape
    raise PluginError(
        f"The game's board cannot be drawn: a {type(node).__name__} is no shape. "
        "Use Rect, Circle, Line, Polygon, Text, Image or Group."
    )


def walk(
    nodes: Iterable[Node], x: float = 0.0, y: float = 0.0, opacity: float = 1.0
) -> Iterator[tuple[Node, float, float, float]]:
    """Yield every node in drawing order, with its parent's origin and its own overall opacity."""
    for node in nodes:
        yield node, x, y, opacity * node.opacity
        if isinstance(node, Group):
            yield from walk(node.nodes, x + node.x, y + node.y, opacity * node.opacity)


def bounds(node: Node) -> Box | None:
    """Return the box around the parts of a node that take taps, in its parent's units."""
    match node:
        case Rect() | Image():
            return node.x, node.y, node.x + node.width, node.y + node.height
        case Circle(radius=radius):
            return node.x - radius, node.y - radius, node.x + radius, node.y + radius
        case Polygon() if node.points:
            xs, ys = zip(*node.points, strict=True)
            return min(xs), min(ys), max(xs), max(ys)
        case Group() if boxes := [box for box in map(bounds, node.nodes) if box]:
            lefts, tops, rights, bottoms = zip(*boxes, strict=True)
            x, y = node.x, node.y
            return x + min(lefts), y + min(tops), x + max(rights), y + max(bottoms)
    return None


def node_at(board: Board, x: float, y: float) -> Node | None:
    """Return the top one of the board's own nodes at a point. An unfilled shape counts."""
    return next((node for node in reversed(board.nodes) if _covers(node, x, y)), None)


def move_at(nodes: tuple[Node, ...], x: float, y: float) -> object | None:
    """Return the move of the top node at a point that carries one."""
    for node in reversed(nodes):
        if isinstance(node, Group):
            inner = move_at(node.nodes, x - node.x, y - node.y)
            if inner is not None:
                return inner
        move: object = node.move
        if move is not None and _covers(node, x, y):
            return move
    return None


def _covers(node: Node, x: float, y: float) -> bool:
    match node:
        case Rect() | Image():
            return node.x <= x < node.x + node.width and node.y <= y < node.y + node.height
        case Group():
            return any(_covers(child, x - node.x, y - node.y) for child in node.nodes)
        case Circle():
            return (x - node.x) ** 2 + (y - node.y) ** 2 <= node.radius**2
        case Polygon():
            # A ray from a point inside crosses the outline an odd number of times.
            crossings = sum(
                (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
                for (ax, ay), (bx, by) in pairwise(node.points + node.points[:1])
            )
            return crossings % 2 == 1
    return False
