"""What every scene must be like."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import isfinite

from ludolog.api import Board, Heat, Role, Scene, Text
from ludolog.shapes import walk

_NUMBERS = ("x", "y", "width", "height", "radius", "size", "opacity", "stroke_width")


def flaws(scene: Scene) -> Iterator[tuple[str, str]]:
    """Yield the kind of each flaw, and what to mend."""
    for key in _repeats(board.key for board in scene.boards):
        yield "board key", f"Two boards have the key {key!r}. Give each its own."
    for key in _repeats(control.key for control in scene.controls):
        yield "control key", f"Two controls have the key {key!r}. Give each its own."
    for board in scene.boards:
        yield from _board_flaws(board)


def offered_moves(scene: Scene) -> list[object]:
    """Return the moves that a scene's nodes and controls carry."""
    moves = [node.move for board in scene.boards for node, *_ in walk(board.nodes)]
    moves += [control.move for control in scene.controls if control.enabled]
    return [move for move in moves if move is not None]


def _board_flaws(board: Board) -> Iterator[tuple[str, str]]:
    if not (board.width > 0 and board.height > 0):
        yield "size", f"The board {board.key!r} has no area. Give it a width and a height."
    nodes = [node for node, *_ in walk(board.nodes)]
    for key in _repeats(node.key for node in nodes):
        yield (
            "node key",
            f"Two nodes of the board {board.key!r} have the key {key!r}. The host animates by "
            "key, so give each node its own, inside groups too.",
        )
    for node in nodes:
        for name in ("fill", "stroke"):
            if not isinstance(paint := getattr(node, name, None), Role | Heat | None):
                yield "paint", f"The {name} of {node.key!r} is {paint!r}. Use a Role or a Heat."
        for name in _NUMBERS:
            number = getattr(node, name, 0)
            if not isinstance(number, int | float) or not isfinite(number):
                yield "number", f"The {name} of {node.key!r} is {number!r}. Use a finite number."
        if isinstance(node, Text) and not isinstance(text := getattr(node, "text", ""), str):
            yield "text", f"The text of {node.key!r} is {text!r}. Pass it through str()."


def _repeats(keys: Iterable[str]) -> list[str]:
    return [key for key, count in Counter(keys).items() if count > 1]
