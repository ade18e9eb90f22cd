"""Deals boards. All the slow work is done here, before the first dig."""

from collections.abc import Iterator
from random import Random

from ludolog.api import BadOption, Work, kit
from ludolog_minesweeper.field import Field, cells_of, field_of, mask_of
from ludolog_minesweeper.rules import Layout, Setup
from ludolog_minesweeper.solver import overlap

_MOST_MOVED = 3000
"""Mines that are moved in one layout, before it is given up."""


def deal(
    rows: int, cols: int, total: int, rng: Random, work: Work, *, marked: bool, guessing: bool
) -> Setup:
    """Deal one layout with a marked start, or else enough for each cell to be blank in a start."""
    field, effort = field_of(rows, cols), kit.Effort(work, text="Laying mines")
    layouts, waiting = [], field.whole
    while waiting:
        effort.done = 1 - waiting.bit_count() / field.size
        effort.spend(100)
        start = _any(waiting, rng)
        mines = mask_of(rng.sample([*cells_of(field.whole & ~field.block(start))], total))
        if not guessing:
            mines = _mended(field, mines, start, rng, effort)
        if marked:
            return Setup(rows, cols, (Layout(f"{mines:x}", start),), True)
        for layout in _mirrored(field, mines, start):
            if (blanks := field.blanks(layout.mask, layout.start)) & waiting:
                layouts.append(layout)
                waiting &= ~blanks
    return Setup(rows, cols, tuple(layouts), False)


def _mirrored(field: Field, mines: int, start: int) -> Iterator[Layout]:
    """A mirror image needs no guess either, so one layout serves four parts of the board."""
    rows, cols = range(field.grid.rows), range(field.grid.cols)
    for down in rows, rows[::-1]:
        for across in cols, cols[::-1]:
            image = [row * len(cols) + col for row in down for col in across]
            yield Layout(f"{mask_of(image[cell] for cell in cells_of(mines)):x}", image[start])


def _mended(field: Field, mines: int, start: int, rng: Random, effort: kit.Effort) -> int:
    """Play the board, and move a mine wherever reasoning sticks.

    That changes numbers which earlier steps relied on, so only a sweep that moved none counts.
    """
    sweep, moved = _Sweep(field, mines, start), False
    for _ in range(_MOST_MOVED):
        while sweep.run():
            if not moved:
                return sweep.mines
            sweep, moved = _Sweep(field, sweep.mines, start), False
        effort.spend(20)
        unknown, moved = sweep.unknown, True
        edge = mask_of(it for it in cells_of(unknown) if field.near[it] & sweep.open) or unknown
        cell = _any(edge, rng)
        # Swapping either way keeps the mines from piling up in the last corner.
        unlike = ~sweep.mines if sweep.mines >> cell & 1 else sweep.mines
        if inland := unknown & ~edge & unlike:
            sweep.swap(cell, _any(inland, rng))
        else:
            spare = field.whole & ~field.block(start) & ~sweep.mines
            cell = _any(
                field.spread(1 << cell) & field.spread(unknown) & sweep.mines or sweep.mines, rng
            )
            sweep = _Sweep(field, sweep.mines ^ 1 << cell ^ 1 << _any(spare, rng), start)
            moved = False
    raise BadOption("No board was found that needs no guess. Try again, or take fewer mines.")


def _any(mask: int, rng: Random) -> int:
    return rng.choice([*cells_of(mask)])


class _Sweep:
    """Plays as a person would: by one number, by two that overlap, and by the mines left.

    It looks at `mines` only to read what a number has left over, and the count.
    """

    def __init__(self, field: Field, mines: int, start: int) -> None:
        self.field, self.mines = field, mines
        self.unknown, self.open = field.whole, 0
        self._changed = self._unpaired = 0
        self._settle(1 << start)

    def swap(self, cell: int, other: int) -> None:
        self.mines ^= 1 << cell | 1 << other
        self._changed |= self.field.near[cell] | self.field.near[other]

    def run(self) -> bool:
        """Go as far as reasoning does, and say whether that clears the board."""
        near = self.field.near
        while waiting := self._changed & self.open or self._unpaired:
            cell = waiting.bit_length() - 1
            self._unpaired &= ~(1 << cell)
            cells = near[cell] & self.unknown
            need = (cells & self.mines).bit_count()
            if not self._changed >> cell & 1:
                self._pair(cells, need)
                continue
            self._changed ^= 1 << cell
            if need in (0, cells.bit_count()):
                self._settle(cells)
            else:
                self._unpaired |= 1 << cell
        return self.unknown & self.mines in (0, self.unknown)

    def _pair(self, cells: int, need: int) -> None:
        for other in cells_of(self.field.spread(cells) & self.open):
            theirs = self.field.near[other] & self.unknown
            their_need = (theirs & self.mines).bit_count()
            if overlap(cells, need, theirs, their_need) or overlap(theirs, their_need, cells, need):
                self._settle(cells ^ theirs)
                return

    def _settle(self, cells: int) -> None:
        self.unknown &= ~cells
        self.open |= cells & ~self.mines
        self._changed |= self.field.spread(cells)
