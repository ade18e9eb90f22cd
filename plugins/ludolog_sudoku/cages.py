"""The techniques of killer Sudoku, which reason about sums. Each yields all the steps it finds."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from ludolog_sudoku.cover import digit_sets
from ludolog_sudoku.deduction import Marks, Step, listed, spelled
from ludolog_sudoku.grid import mask_of, members, write_grid
from ludolog_sudoku.shape import Shape, Unit

_MOST_SETS_NAMED = 6
_MOST_ODD_CELLS = 7


class _Rest(NamedTuple):
    """The blank cells of a cage, what they must add up to, and the sets of digits that do."""

    cage: Unit
    cells: tuple[int, ...]
    total: int
    sets: tuple[int, ...]

    @property
    def needs(self) -> str:
        whole = len(self.cells) == len(self.cage.cells)
        return f"{self.cage} needs" if whole else f"{self.cage} still needs {self.total}, from"


def _rests(marks: Marks) -> Iterator[_Rest]:
    shape, grid = marks.shape, marks.grid
    for cage, stored in zip(shape.cages, shape.layout.cages, strict=True):
        if blank := tuple([cell for cell in cage.cells if not grid[cell]]):
            placed = [grid[cell] for cell in cage.cells]
            total = stored.total - sum(placed)
            yield _Rest(cage, blank, total, _sets(shape.size, len(blank), total, mask_of(placed)))


@lru_cache(maxsize=4096)
def _sets(size: int, count: int, total: int, taken: int) -> tuple[int, ...]:
    return tuple(it for it in digit_sets(size, count, total) if not it & taken)


@lru_cache(maxsize=65536)
def _fitting(
    candidates: tuple[int, ...], sets: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the sets that can be laid into some cells, and the digits that each then takes."""
    used = [{0}]
    for digits in candidates:
        used.append({it | 1 << digit for it in used[-1] for digit in members(digits & ~it)})
    fitting = tuple(it for it in sets if it in used[-1])
    ahead, taken = set(fitting), []
    for digits, before in zip(reversed(candidates), reversed(used[:-1]), strict=True):
        ways = [
            (it ^ 1 << d, d) for it in ahead for d in members(digits & it) if it ^ 1 << d in before
        ]
        ahead = {it for it, _ in ways}
        taken.append(mask_of(digit for _, digit in ways))
    return fitting, tuple(reversed(taken))


def _fit(
    marks: Marks, cells: tuple[int, ...], sets: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return _fitting(tuple([marks.digits[cell] for cell in cells]), sets)


def _beyond(marks: Marks, cells: Iterable[int], kept: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """Return the candidates of some cells that are not among those kept for each."""
    pairs = zip(cells, kept, strict=True)
    return tuple([(cell, d) for cell, keep in pairs for d in members(marks.digits[cell] & ~keep)])


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def _named(sets: tuple[int, ...]) -> str:
    if len(sets) > _MOST_SETS_NAMED:
        return f"one of {len(sets)} sets of digits"
    return listed(("+".join(write_grid(members(it))) for it in sets), "or")


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def _no_room(marks: Marks, struck: tuple[tuple[int, int], ...]) -> str:
    lost = {cell: mask_of(d for c, d in struck if c == cell) for cell, _ in struck}
    return "; ".join(f"{marks.shape.name(c)} is not {spelled(lost[c], 'or')}" for c in lost)


def last_in_cage(marks: Marks) -> Iterator[Step]:
    for cage, cells, total, sets in _rests(marks):
        if len(cells) == 1 and sets and marks.digits[cells[0]] >> total & 1:
            why = f"{cage} lacks {total}, so that goes in {marks.shape.where(cells[0])}."
            look = f"Look at {cage}."
            yield Step(look, _sentence(why), (cage,), (), 1 << total, placed=(cells[0], total))


def cage_sum(marks: Marks) -> Iterator[Step]:
    """The sum alone rules digits out."""
    for rest in _rests(marks):
        digits = _union(rest.sets)
        if struck := _beyond(marks, rest.cells, [digits] * len(rest.cells)):
            gone = spelled(mask_of(digit for _, digit in struck), "or")
            why = _sentence(f"{rest.needs} {_named(rest.sets)}. So it has no room for {gone}.")
            look = f"Which digits can add up in {rest.cage}?"
            yield Step(look, why, (rest.cage,), rest.cells, digits, struck)


def cage_fit(marks: Marks) -> Iterator[Step]:
    """The sum rules digits out, given the candidates of the cage's other cells."""
    for rest in _rests(marks):
        sets, kept = _fit(marks, rest.cells, rest.sets)
        if sets and (struck := _beyond(marks, rest.cells, kept)):
            why = f"With its candidates, {rest.needs} {_named(sets)}. So {_no_room(marks, struck)}."
            look = f"Try the candidates of {rest.cage} against its sum."
            yield Step(look, why, (rest.cage,), rest.cells, _union(sets), struck)


def cage_holds(marks: Marks) -> Iterator[Step]:
    """A digit is in every set that fits a cage, so not in a cell that sees all its places there."""
    for rest in _rests(marks):
        sets, sure = _fit(marks, rest.cells, rest.sets)[0], marks.shape.all_digits
        for digits in sets:
            sure &= digits
        for digit in members(sure) if sets else ():
            places = members(marks.cells[digit] & rest.cage.mask)
            look = f"Look for a digit that {rest.cage} cannot do without."
            why = _sentence(
                f"{rest.needs} {_named(sets)}, so {marks.names(places, 'or')} is {digit}."
            )
            if len(places) == 1:
                yield Step(
                    look, why, (rest.cage,), rest.cells, 1 << digit, placed=(places[0], digit)
                )
            elif struck := marks.within(marks.seen_by(*places), 1 << digit):
                why += " A cell that sees all of those is not."
                yield Step(look, why, (rest.cage,), places, 1 << digit, struck)


def cage_clash(marks: Marks) -> Iterator[Step]:
    """A set of digits would leave nothing for a cell or another cage that sees all of the cage."""
    shape, rests = marks.shape, list(_rests(marks))
    for rest in rests:
        seen, sets = (
            marks.seen_by(*rest.cells) & ~rest.cage.mask,
            _fit(marks, rest.cells, rest.sets)[0],
        )
        rivals: list[tuple[str, tuple[int, ...], tuple[int, ...]]] = [
            (shape.name(cell), (cell,), tuple(1 << digit for digit in members(marks.digits[cell])))
            for cell in members(seen)
            if marks.digits[cell]
        ]
        rivals += [
            (str(other.cage), other.cells, _fit(marks, other.cells, other.sets)[0])
            for other in rests
            if not mask_of(other.cells) & ~seen
        ]
        for name, cells, ways in rivals:
            left = tuple(it for it in sets if any(not it & way for way in ways))
            if not left or left == sets:
                continue
            if struck := _beyond(marks, rest.cells, _fit(marks, rest.cells, left)[1]):
                gone = tuple(it for it in sets if it not in left)
                why = f"In {rest.cage}, {_named(gone)} would leave {name} with nothing."
                why += f" So {_no_room(marks, struck)}."
                look = f"Compare {rest.cage} with {name}."
                yield Step(look, why, (rest.cage,), rest.cells + cells, _union(gone), struck)


class _Odd(NamedTuple):
    """The cells by which some units and their cages differ, and what those add up to."""

    units: tuple[Unit, ...]
    cells: tuple[int, ...]
    total: int
    reason: str


def _stretches(shape: Shape) -> Iterator[tuple[Unit, ...]]:
    """Yield each unit, each run of parallel lines, and each two boxes that touch."""
    size = shape.size
    yield from ((unit,) for unit in shape.units)
    for count in range(2, size // 2 + 1):
        for lines in (shape.rows, shape.columns):
            yield from (lines[first : first + count] for first in range(size - count + 1))
    touching = {
        (shape.units_of[cell][2], shape.units_of[cell + step][2]): None
        for cell in shape.cells
        for step in (1, size)
        if cell + step in shape.cells and (step == size or (cell + 1) % size)
    }
    yield from dict.fromkeys(tuple(sorted(pair)) for pair in touching if pair[0] != pair[1])


@lru_cache(maxsize=8)
def _odd_cells(shape: Shape) -> list[_Odd]:
    found: dict[int, _Odd] = {}
    for units in _stretches(shape) if shape.cages else ():
        area, whole = sum(unit.mask for unit in units), sum(shape.digits) * len(units)
        inside = [cage for cage in shape.cages if not cage.mask & ~area]
        touching = [cage for cage in shape.cages if cage.mask & area]
        within, over = (sum(map(shape.total, cages)) for cages in (inside, touching))
        covered = sum(cage.mask for cage in touching)
        start = _sentence(f"{listed(units)} add{'s' * (len(units) == 1)} up to {whole}")
        kinds = [
            (
                area - sum(cage.mask for cage in inside),
                whole - within,
                f"wholly inside make {within}",
            )
        ]
        if not area & ~covered:
            kinds.append((covered - area, over - whole, f"that reach in make {over}"))
        for cells, total, cages in kinds:
            if inside and 0 < cells.bit_count() <= _MOST_ODD_CELLS:
                reason = f"{start}, and the cages {cages}."
                found.setdefault(cells, _Odd(units, members(cells), total, reason))
    return list(found.values())


def rule_of_45(marks: Marks, fewest: int, most: int) -> Iterator[Step]:
    """Whole units have a known sum, and so have the cells that their cages leave or add."""
    shape, grid = marks.shape, marks.grid
    for odd in _odd_cells(shape):
        blank = tuple([cell for cell in odd.cells if not grid[cell]])
        if not fewest <= len(blank) <= most:
            continue
        total = odd.total - sum([grid[cell] for cell in odd.cells])
        kept = _summing(marks, blank, total)
        if not all(kept) or not ((struck := _beyond(marks, blank, kept)) or len(blank) == 1):
            continue
        look = f"Add up the cages of {listed(odd.units)}."
        why = f"{odd.reason} So {marks.names(odd.cells)} "
        why += f"make {odd.total}" if odd.cells[1:] else f"is {total}"
        if len(blank) > 1:
            why += f", and {_no_room(marks, struck)}."
            yield Step(look, why, odd.units, blank, _union(kept), struck)
        else:
            why += f", and {shape.name(blank[0])} is {total}." if odd.cells[1:] else "."
            yield Step(look, why, odd.units, blank, 1 << total, placed=(blank[0], total))


def _summing(marks: Marks, cells: tuple[int, ...], total: int) -> tuple[int, ...]:
    """Return the candidates of each cell with which the cells can make a total."""
    group = mask_of(cells)
    if all(group & ~marks.shape.sees[cell] == 1 << cell for cell in cells):
        return _fit(marks, cells, digit_sets(marks.shape.size, len(cells), total))[1]
    kept = []
    for cell in cells:
        sums = 1  # It has a bit for each sum that the other cells can make.
        for other in cells:
            if other != cell:
                sums = _union(sums << digit for digit in members(marks.digits[other]))
        digits = (digit for digit in members(marks.digits[cell]) if digit <= total)
        kept.append(mask_of(digit for digit in digits if sums >> total - digit & 1))
    return tuple(kept)
