"""Bounds a search by the work that it does, so that its answer never depends on the clock."""

from math import inf

from ludolog.api._errors import BadPuzzle
from ludolog.api._work import Work

_STEPS_A_REPORT = 100


class TooHard(BadPuzzle):
    """A search is past a limit. Catch it to settle for less, or let the player read it."""


class Effort:
    """Counts the steps of the searches that serve one request, and keeps them cancellable.

    Raise `limit` to allow more. `done` and `text` are what the player is shown meanwhile.
    """

    def __init__(self, work: Work, limit: float = inf, text: str = "Solving") -> None:
        self.work, self.limit, self.text = work, limit, text
        self.done: float | None = None
        self.spent = self._next_report = 0

    @property
    def left(self) -> float:
        return self.limit - self.spent

    def spend(self, steps: int = 1) -> None:
        """Count some steps, or raise `TooHard` if they are over the limit."""
        self.spent += steps
        if self.spent > self.limit:
            raise TooHard(f"The search is over the solver's limit of effort, {self.limit:,} steps.")
        if self.spent >= self._next_report:
            self._next_report = self.spent + _STEPS_A_REPORT
            # Where nothing says how long it will take, a long search shows that it moves.
            millions = self.spent // 1_000_000 if self.done is None else 0
            so_far = f": {millions:,} million positions so far" if millions >= 10 else ""
            self.work.progress(self.done, self.text + so_far)
