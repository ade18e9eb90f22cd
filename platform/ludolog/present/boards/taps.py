"""Turns what a finger did into the game's gestures: finds the nodes, and tells double taps."""

from collections.abc import Callable, Sequence
from math import dist

from attrs import evolve

from ludolog.api import Board, DoubleTap, Drag, Gesture, Hold, Tap
from ludolog.drawing.shapes import node_at
from ludolog.present.intents import Touch

_DOUBLE_TAP_SECONDS = 0.35
_DOUBLE_TAP_REACH = 1 / 15
"""Of the board's shorter side: about half a fingertip on a phone."""


class Taps:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._held: dict[Tap, Tap] = {}
        self._last: tuple[Tap, float] | None = None

    def gesture(self, boards: Sequence[Board], touch: Touch) -> Gesture:
        last, self._last = self._last, None
        if isinstance(touch, Hold):
            return Hold(located(boards, touch.at))
        if isinstance(touch, Tap):
            if last and self._doubles(boards, *last, touch):
                return DoubleTap(located(boards, touch))
            self._last = touch, self._now()
            return located(boards, touch)
        # The node that a drag took hold of may since have moved from where it began.
        start = self._held.get(touch.start) or located(boards, touch.start)
        going_on = isinstance(touch, Drag) and not touch.done
        self._held = {touch.start: start} if going_on else {}
        return evolve(touch, start=start)

    def _doubles(self, boards: Sequence[Board], first: Tap, then: float, second: Tap) -> bool:
        board = next((it for it in boards if it.key == first.board == second.board), None)
        if not (board and board.double_taps) or self._now() - then > _DOUBLE_TAP_SECONDS:
            return False
        reach = min(board.width, board.height) * _DOUBLE_TAP_REACH
        return dist((first.x, first.y), (second.x, second.y)) <= reach


def located(boards: Sequence[Board], tap: Tap) -> Tap:
    """Return a tap with the key of the node under it."""
    board = next((it for it in boards if it.key == tap.board), None)
    node = board and node_at(board, tap.x, tap.y)
    return evolve(tap, node=node.key if node else None)
