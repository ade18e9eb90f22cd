"""Picking among the nodes that carry a move, for a player at the keyboard."""

from collections.abc import Sequence

from attrs import evolve

from ludolog.api import Board, Rect, Role, Tap
from ludolog.drawing.shapes import Box, bounds, walk

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Focus:
    """The keyboard's place on a board. It shows from the first key until the next touch."""

    def __init__(self) -> None:
        self.shown = False
        self._board = ""
        self._box: Box | None = None

    def key(self, boards: Sequence[Board], name: str) -> Tap | bool:
        """Move with an arrow key, or return the tap of Enter or Space. Else say if it applied."""
        if name not in (*DIRECTIONS, "enter", "space"):
            return False
        board = next(filter(targets, boards), None)
        if board is None:
            return False
        boxes, known = targets(board), self._box if board.key == self._board else None
        here = nearest(boxes, known or (0, 0, board.width, board.height)) or boxes[0]
        moving, self.shown, self._board, self._box = known and self.shown, True, board.key, here
        if moving and name in DIRECTIONS:
            self._box = nearest(boxes, here, name) or here
        elif moving:
            return Tap(board.key, *middle(here))
        return True

    def mark(self, board: Board) -> Board:
        """Return a board with the ring on it, if it is there. The ring follows what can move."""
        if not (self.shown and self._box and board.key == self._board):
            return board
        labels = _labelled_targets(board)
        self._box = nearest([*labels], self._box) or self._box
        ring = evolve(_ring(self._box, board), label=f"On {labels.get(self._box) or 'a move'}")
        return evolve(board, nodes=(*board.nodes, ring))


def targets(board: Board) -> list[Box]:
    """Return the box of each node with a move, in board units."""
    return [*_labelled_targets(board)]


def _labelled_targets(board: Board) -> dict[Box, str]:
    return {
        (x + box[0], y + box[1], x + box[2], y + box[3]): node.label
        for node, x, y, _ in walk(board.nodes)
        if node.move is not None and (box := bounds(node))
    }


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


def _ring(box: Box, board: Board) -> Rect:
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    side = min(width, height)
    stroke = max(max(board.width, board.height) / 150, side / 18)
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
