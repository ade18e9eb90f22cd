"""What a game has on offer, and how much of that the check has reached."""

from collections.abc import Iterator
from typing import Literal

from ludolog.api import DoubleTap, Gesture, Hold, Key, Press, Scene

Sort = Literal["move", "control", "choice", "hold", "double tap", "seat"]
_WORDS: dict[Sort, str] = {
    "move": "Never played the move",
    "control": "Never pressed the control",
    "choice": "Never answered a question with the control",
    "hold": "No hold did anything on the board",
    "double tap": "No double tap did anything on the board",
    "seat": "No move was made by the seat",
}
_MOST_NAMED = 12


class Reach:
    def __init__(self) -> None:
        self._used: dict[tuple[Sort, object], bool] = {}

    def offer(self, sort: Sort, name: object) -> None:
        self._used.setdefault((sort, name), False)

    def use(self, sort: Sort, name: object) -> None:
        self._used[sort, name] = True

    def see(self, scene: Scene) -> None:
        for control in scene.controls:
            self.offer("control", control.key)
        for board in scene.boards:
            if board.holds:
                self.offer("hold", board.key)
            if board.double_taps:
                self.offer("double tap", board.key)

    def touch(self, scene: Scene, gesture: Gesture) -> None:
        """Record a gesture that the game has answered."""
        match gesture:
            case Press(key):
                self.use("control", key)
            case Key(name, shift=False):
                for control in [it for it in scene.controls if it.enabled and name in it.keys][:1]:
                    self.use("control", control.key)
            case Hold(at):
                self.use("hold", at.board)
            case DoubleTap(at):
                self.use("double tap", at.board)

    def gaps(self) -> Iterator[str]:
        for sort, words in _WORDS.items():
            names = [repr(n) for (of, n), used in self._used.items() if of == sort and not used]
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            if names:
                yield f"{words}{'s' * (len(names) > 1)} {', '.join(names[:_MOST_NAMED])}{more}."
