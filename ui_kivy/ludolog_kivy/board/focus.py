"""Picking among the nodes that carry a move, for a player at the keyboard."""

from ludolog.api import Board, Rect, Role
from ludolog.drawing.shapes import Box, bounds, walk

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def targets(board: Board) -> list[Box]:
    """Return the box of each node with a move, in board units."""
    return [
        (x + box[0], y + box[1], x + box[2], y + box[3])
        for node, x, y, _ in walk(board.nodes)
        if node.move is not None and (box := bounds(node))
    ]


def middle(box: Box) -> tuple[float, float]:
    """Return the middle of a box."""
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def nearest(boxes: list[Box], origin: Box, direction: str | None = None) -> Box | None:
    """Return the box closest to another, or the next in a direction, favouring a straight path."""
    x, y = middle(origin)
    ways = {box: (middle(box)[0] - x, middle(box)[1] - y) for box in boxes}
    if direction is None:
        costs = {box: dx * dx + dy * dy for box, (dx, dy) in ways.items()}
    else:
        ux, uy = DIRECTIONS[direction]
        costs = {
            box: ahead + 3 * abs(dx * uy - dy * ux)
            for box, (dx, dy) in ways.items()
            if (ahead := dx * ux + dy * uy) > 1e-6
        }
    return min(costs, key=costs.__getitem__, default=None)


def ring(box: Box, scale: float) -> Rect:
    """Return the mark of the keyboard's focus, for a board with this many pixels to a unit."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    side = min(width, height)
    stroke = max(3 / scale, side / 18)
    return Rect(
        "\0focus",
        left,
        top,
        width,
        height,
        stroke=Role.WARNING,
        stroke_width=stroke,
        radius=side / 8,
    )
