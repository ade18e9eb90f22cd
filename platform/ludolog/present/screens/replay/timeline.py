"""One line of a match, and a place on it. It only reads the match."""

from bisect import bisect_left

from ludolog.matches.pace import pause_before
from ludolog.matches.record import Position, Record

SPEEDS = (0.5, 1, 2, 4, 8, 16)


class Timeline:
    """Where a replay is. `rows` lists the positions, each followed by its branches."""

    def __init__(self, record: Record) -> None:
        self.index = 0
        self.speed: float = 1
        self._waited = 0.0
        self._follow(record.cursor)

    @property
    def position(self) -> Position:
        return self.line[self.index]

    @property
    def last(self) -> int:
        return len(self.line) - 1

    @property
    def row(self) -> int:
        """The index in `rows` of the position."""
        return self.index + bisect_left(self._forks, self.index)

    def holds(self, position: Position) -> bool:
        """Say whether a position is on the line."""
        return position.depth <= self.last and self.line[position.depth] is position

    def seek(self, index: int) -> None:
        self.index, self._waited = min(max(index, 0), self.last), 0.0

    def visit(self, position: Position) -> None:
        """Go to any position, changing to its line if need be."""
        if not self.holds(position):
            self._follow(position.tip())
        self.seek(position.depth)

    def wait(self) -> float:
        """Return the seconds until the next move is due. There must be one."""
        return max(0.0, self._pause() - self._waited) / self.speed

    def run(self, seconds: float) -> None:
        """Let time pass, and make the moves that fall due."""
        self._waited += seconds * self.speed
        while self.index < self.last and self._waited >= self._pause():
            self._waited -= self._pause()
            self.index += 1

    def _pause(self) -> float:
        return pause_before(self.line[self.index + 1])

    def _follow(self, end: Position) -> None:
        self.line = end.line()
        self.rows: list[Position] = []
        self._forks: list[int] = []
        for position in self.line:
            self.rows.append(position)
            if len(position.children) > 1 or position is end:
                branches = [child for child in position.children if not self.holds(child)]
                self.rows += branches
                self._forks += [position.depth] * len(branches)
