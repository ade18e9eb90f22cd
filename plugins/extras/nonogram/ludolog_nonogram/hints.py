"""Hints that say where to look and then why, and the moves that finish a puzzle."""

from collections.abc import Iterator
from contextlib import suppress

from ludolog.api import Clue, Hint, Work, kit
from ludolog.api.kit import Cell
from ludolog_nonogram import rules, solver
from ludolog_nonogram.lines import BLANK, FILLED, bits, places, ticks, ways_among
from ludolog_nonogram.notation import spelled, where
from ludolog_nonogram.rules import Ink, Line, Mark, Rows, State
from ludolog_nonogram.scene import Focus

_TRIAL_EFFORT = 500_000
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def hint(state: State, work: Work) -> Hint:
    right = solver.answer(state, work)
    if wrong := sorted(solver.differences(state.marks, right)):
        return _mistake(state, tuple(wrong))
    steps = [(line, *step) for line in state.lines for step in _steps(line)]
    if not steps:
        return _trial(state, right, work)
    line, reason, move = max(steps, key=lambda it: (it[2].ink is Ink.FILL, len(it[2].cells)))
    look = Clue(f"Look at {line.name}, whose clue is {spelled(line.clue)}.", Focus((line,)))
    return Hint((look, Clue(reason, Focus((line,), marks=(move,)))), (move,))


def _mistake(state: State, wrong: tuple[Cell, ...]) -> Hint:
    lines = [line for row, col in wrong for line in (state.row(row), state.column(col))]
    broken = [line for line in lines if ticks(line.clue, line.marks) is None]
    line = (broken or lines)[0]
    cell = next(it for it in wrong if it in line.cells(range(len(line.marks))))
    why = "The clue no longer fits." if broken else "Your marks leave no solution."
    instead = "empty" if state.at(cell) == FILLED else "filled"
    others = f" {kit.counted(len(wrong) - 1, 'other mark is', 'other marks are')} wrong too."
    what = f"{where([cell]).capitalize()} should be {instead}. {why}" + others * (len(wrong) > 1)
    clues = (
        Clue(f"A mark in {line.name} is wrong.", Focus((line,))),
        Clue(what, Focus((line,), wrong)),
    )
    return Hint(clues, (Mark(wrong, Ink.CLEAR),))


def _steps(line: Line) -> Iterator[tuple[str, Mark]]:
    """Yield what follows from a line alone, each step with its one reason."""
    found, blanks = ways_among(line.clue, line.marks), bits(line.marks, BLANK)
    if not (found and blanks):
        return
    if line.finished:
        reason = "All its runs are filled" if line.clue else "It has no run"
        yield f"{reason}, so the rest is empty.", Mark(line.blanks, Ink.CROSS)
        return

    def mark(cells: int, ink: Ink) -> Mark:
        return Mark(line.cells(places(cells)), ink)

    sure, unit = blanks & ~found.empty, "row" if line.upright else "column"
    if len(line.clue) > 1 and sum(line.clue) + len(line.clue) - 1 == len(line.marks):
        reason = f"The runs and one gap between each two take all {len(line.marks)} cells."
        yield reason, mark(sure, Ink.FILL)
        return
    unexplained = sure
    for index, (run, starts) in enumerate(zip(line.clue, found.starts, strict=True)):
        first, last = places(starts)[0], places(starts)[-1]
        if shared := blanks & (1 << first + run) - 1 & -(1 << last):
            unexplained &= ~shared
            name, covered = _run_name(line, index), _span(unit, last, first + run - 1)
            reason = f"{name} fits only in {covered}."
            if first != last:
                room = _span(unit, first, last + run - 1)
                reason = f"{name} lies within {room}, so it always covers {covered}."
            yield reason, mark(shared, Ink.FILL)
    if unexplained:
        reason = "However the runs fit among the marks, one of them covers this much."
        yield reason, mark(unexplained, Ink.FILL)
    if empty := blanks & ~found.filled:
        these = "this cell" if empty.bit_count() == 1 else "these cells"
        yield f"However the runs fit among the marks, none covers {these}.", mark(empty, Ink.CROSS)


def _run_name(line: Line, index: int) -> str:
    run = line.clue[index]
    if line.clue.count(run) == 1:
        return f"The run of {run}"
    which = f"The {_ORDINALS[index]} run" if index < len(_ORDINALS) else f"Run {index + 1}"
    return f"{which}, of {run},"


def _span(unit: str, first: int, last: int) -> str:
    return f"{unit} {first + 1}" if first == last else f"{unit}s {first + 1} to {last + 1}"


def _trial(state: State, right: Rows, work: Work) -> Hint:
    """Help with a file's puzzle where no line gives more: find the quickest contradiction."""
    trier = solver.Solver(state.setup, kit.Effort(work, _TRIAL_EFFORT))
    known, refuted = trier.begin(state.marks) or [], []
    blanks = list(trier.blanks(known))
    with suppress(kit.TooHard):
        for row, col in blanks:
            if not trier.suppose(known, (row, col), right[row][col] != FILLED):
                refuted.append((trier.gained, (row, col), trier.broken))
    if refuted:
        _, cell, index = min(refuted)
        line, filled = state.lines[index], right[cell[0]][cell[1]] == FILLED
        tried, so = ("empty", "filled") if filled else ("filled", "empty")
        reason = f"If it were {tried}, what follows would break {line.name}. So it is {so}."
        lines: tuple[Line, ...] = (line,)
    else:
        cell, filled, lines = next(it for it in blanks if right[it[0]][it[1]] == FILLED), True, ()
        reason = "No short reason settles it, but a search finds a solution with this cell filled."
    move = Mark((cell,), Ink.FILL if filled else Ink.CROSS)
    look = Clue(f"No line gives more by itself. Try {where([cell])}.", Focus(cells=(cell,)))
    return Hint((look, Clue(reason, Focus(lines, (cell,), (move,)))), (move,))


def play_out(state: State, work: Work) -> list[Mark]:
    """Erase what is wrong, and fill the rest row by row."""
    right = solver.answer(state, work)
    wrong = tuple(sorted(solver.differences(state.marks, right)))
    moves = [Mark(wrong, Ink.CLEAR)] if wrong else []
    state = rules.apply(state, *moves)
    for row, marks in enumerate(right):
        if cells := tuple(cell for cell in state.row(row).blanks if marks[cell[1]] == FILLED):
            moves.append(Mark(cells, Ink.FILL))
    return moves
