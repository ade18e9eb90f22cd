"""Bounds a search by the work that it does, so that its answer never depends on the clock."""

from math import inf

from ludolog.api import Work


class OutOfEffort(Exception):
    """A search has used up what it was allowed."""


class Effort:
    """Counts the positions that searches look at, and keeps them cancellable."""

    def __init__(self, work: Work, limit: float = inf, text: str = "Solving") -> None:
        self.work = work
        self.left = limit
        self.text = text
        self.done: float | None = None
        self.spent = 0

    def spend(self, positions: int) -> None:
        self.left -= positions
        if self.left < 0:
            raise OutOfEffort
        # Nothing says how long a proof will take, so a long one shows that it moves.
        self.spent += positions
        millions = self.spent // 1_000_000 if self.done is None else 0
        so_far = f": {millions:,} million positions so far" if millions >= 10 else ""
        self.work.progress(self.done, self.text + so_far)
