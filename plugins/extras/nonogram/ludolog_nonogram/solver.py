"""Solves line by line, and where that stalls, by trying cells and by search."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from ludolog.api import BadPuzzle, Solution, Work, kit
from ludolog.api.kit import Cell
from ludolog_nonogram import rules
from ludolog_nonogram.lines import BLANK, CROSSED, FILLED, bits, places, ways
from ludolog_nonogram.rules import Rows, Setup, State

EFFORT = 20_000_000
_EFFORT_WITHOUT_TRIALS = 300_000
_EFFORT_AT_START = 50_000
_REMEMBERED = 2000
_CROSSES = 128
_NO_SOLUTION = "This puzzle has no solution."

Known = list[int]
"""The marks of each row and then each column: a bit a filled cell, and from `_CROSSES` up, a bit a
crossed one."""


class Solver:
    """After `settle`, `sweeps` counts the passes over the rows or the columns that marked a cell,
    `gained` counts those cells, and `broken` is the line whose clue did not fit."""

    def __init__(self, setup: Setup, effort: kit.Effort) -> None:
        self.clues, self.effort = setup.rows + setup.columns, effort
        self.height, self.width = len(setup.rows), len(setup.columns)
        self.sweeps = self.gained = self.broken = 0
        self._deduced: list[dict[int, int]] = [{} for _ in self.clues]

    def begin(self, marks: Rows = ()) -> Known | None:
        """Return all that follows line by line from some marks, or `None` if they cannot be."""
        lines = [*marks, *map("".join, zip(*marks, strict=True))]
        known = [bits(line, FILLED) | bits(line, CROSSED) << _CROSSES for line in lines]
        rows, columns = range(self.height), range(self.height, len(self.clues))
        return self._settle(known or [0] * len(self.clues), set(rows), set(columns))

    def suppose(self, known: Known, cell: Cell, filled: bool) -> Known | None:
        """Return what follows from one more mark."""
        (row, col), known, shift = cell, known.copy(), 0 if filled else _CROSSES
        known[row] |= 1 << col + shift
        known[self.height + col] |= 1 << row + shift
        return self._settle(known, {row}, {self.height + col})

    def blanks(self, known: Known) -> Iterator[Cell]:
        whole = (1 << self.width) - 1
        for row, line in enumerate(known[: self.height]):
            yield from ((row, col) for col in places(whole & ~(line | line >> _CROSSES)))

    def marks(self, known: Known) -> Rows:
        return tuple(
            "".join(
                FILLED if line >> col & 1 else CROSSED if line >> col + _CROSSES & 1 else BLANK
                for col in range(self.width)
            )
            for line in known[: self.height]
        )

    def solutions(self, known: Known | None) -> Iterator[Rows]:
        """Yield each solution once.

        Bare guesses soon finish a loose puzzle, on which trying every cell at every step is slow.
        So they go first, and trials start afresh if they get lost.
        """
        seen, until = set(), self.effort.spent + _EFFORT_WITHOUT_TRIALS
        for trials in (False, True):
            stack = [known] if known else []
            while stack and (trials or self.effort.spent < until):
                now = stack.pop()
                cell = next(self.blanks(now), None)
                if cell is None:
                    self.effort.spend(self.height * self.width // 10)
                    if (key := tuple(now)) not in seen:
                        seen.add(key)
                        until = self.effort.spent + _EFFORT_WITHOUT_TRIALS
                        yield self.marks(now)
                elif trials:
                    stack += self._try_all(now)
                else:
                    stack += filter(None, (self.suppose(now, cell, it) for it in (False, True)))
            if not stack:
                return

    def first(self, known: Known | None) -> Rows | None:
        return next(self.solutions(known), None)

    def _try_all(self, known: Known) -> list[Known]:
        """Try each blank both ways, and where one fails, keep the other.

        Return the position if that taught anything, or else the two sides of the most telling cell.
        """
        first, best, sides = known, -1, []
        for row, col in list(self.blanks(known)):
            if (known[row] | known[row] >> _CROSSES) >> col & 1:
                continue
            crossed, by_cross = self.suppose(known, (row, col), False), self.gained
            filled, by_fill = self.suppose(known, (row, col), True), self.gained
            if crossed and filled:
                if (score := (by_cross + 1) * (by_fill + 1)) > best:
                    best = score
                    sides = [crossed, filled] if by_fill > by_cross else [filled, crossed]
            elif only := crossed or filled:
                known = only
            else:
                return []
        return sides if known is first else [known]

    def _settle(self, known: Known, due: set[int], next_due: set[int]) -> Known | None:
        """Sweep the rows that are due and the columns by turns, until no line gives more."""
        height, deduced = self.height, self._deduced
        self.sweeps = self.gained = 0
        while due or next_due:
            gained = 0
            self.effort.spend(len(due))
            for index in due:
                old = known[index]
                new = deduced[index].get(old) or self._deduce(index, old)
                if new < 0:
                    self.broken = index
                    return None
                known[index], fresh = new, new ^ old
                across, bit = (height, 1 << index) if index < height else (0, 1 << index - height)
                while fresh:
                    place = fresh.bit_length() - 1
                    fresh ^= 1 << place
                    other = across + place % _CROSSES
                    known[other] |= bit << (place & _CROSSES)
                    next_due.add(other)
                    gained += 1
            self.gained += gained
            self.sweeps += bool(gained)
            due, next_due = next_due, set()
        return known

    def _deduce(self, index: int, line: int) -> int:
        """Return a line with all the marks that its clue forces, or -1."""
        clue, size = self.clues[index], self.width if index < self.height else self.height
        self.effort.spend(2 + 2 * len(clue))
        whole, remembered = (1 << size) - 1, self._deduced[index]
        found = ways(clue, size, line & whole, line >> _CROSSES)
        if len(remembered) >= _REMEMBERED:
            remembered.clear()
        remembered[line] = whole ^ found.empty | (whole ^ found.filled) << _CROSSES if found else -1
        return remembered[line]


def solve(setup: Setup, limit: int, work: Work) -> Solution:
    rules.check(setup)
    if fault := rules.plain_fault(setup):
        return Solution(0, note=fault)
    solver = Solver(setup, kit.Effort(work, EFFORT))
    count, text = 0, None
    try:
        for found in solver.solutions(solver.begin()):
            count, text = count + 1, text or "/".join(found).replace(CROSSED, BLANK)
            if count >= limit:
                break
    except kit.TooHard as error:
        if not count:
            raise
        so_far = f"It had found {kit.counted(count, 'solution')}: try --count {count}."
        raise kit.TooHard(f"{error} {so_far}") from error
    return Solution(count, text)


@lru_cache(maxsize=16)
def settled(setup: Setup) -> Rows:
    """Return the marks that follow line by line: of a dealt puzzle, all. It needs no search."""
    solver = Solver(setup, kit.Effort(Work()))
    fault = rules.plain_fault(setup)
    if fault or (known := solver.begin()) is None:
        fault = fault or f"No way is left for {rules.blank(setup).lines[solver.broken].name}."
        raise BadPuzzle(f"{_NO_SOLUTION} {fault}")
    with suppress(kit.TooHard):  # One that is too hard to check quickly may still be played.
        solver.effort.limit = solver.effort.spent + _EFFORT_AT_START
        if solver.first(known) is None:
            raise BadPuzzle(_NO_SOLUTION)
    return solver.marks(known)


def answer(state: State, work: Work) -> Rows:
    """Return a solution. Of several, it is one that keeps each mark that suits those before it."""
    if BLANK not in "".join(sure := settled(state.setup)):
        return sure
    solver = Solver(state.setup, kit.Effort(work, EFFORT))
    if found := solver.first(solver.begin(state.marks)):
        return found
    known = solver.begin()
    if not (known and (found := solver.first(known))):
        raise BadPuzzle(_NO_SOLUTION)
    for row, col in list(solver.blanks(known)):
        if (mark := state.at((row, col))) == BLANK:
            continue
        kept = solver.suppose(known, (row, col), mark == FILLED)
        if kept and (other := found if mark == found[row][col] else solver.first(kept)):
            known, found = kept, other
    return found


def differences(marks: Rows, right: Rows) -> frozenset[Cell]:
    """Return the cells that are marked in both grids, and not alike."""
    return frozenset(
        (row, col)
        for row, (mine, other) in enumerate(zip(marks, right, strict=True))
        for col, pair in enumerate(zip(mine, other, strict=True))
        if pair[0] != pair[1] and BLANK not in pair
    )
