"""Hints: where to look, why, and then the move.

They start from the digits. The player's notes count only while they are a true list of candidates:
every blank cell has some, and none lacks its digit in the one solution. Nothing false can follow
from those, and a long solve goes on from where it stands. Any other notes only tell which steps on
the way to the next digit the player has taken already. A hint that strikes candidates out writes
the result as notes, and a chain writes them in every cell, so that the next hint moves on.
"""

from typing import NamedTuple

from ludolog.api import Clue, Hint, IllegalMove, Work
from ludolog_sudoku import techniques
from ludolog_sudoku.basics import in_words
from ludolog_sudoku.checks import first_wrong
from ludolog_sudoku.clues import explain, split
from ludolog_sudoku.deduction import Marks, Step, listed
from ludolog_sudoku.focus import Focus
from ludolog_sudoku.grid import SYMBOLS, Grid, members, with_digit
from ludolog_sudoku.rules import Note, Place, State
from ludolog_sudoku.solver import TooHard, a_solution, solve
from ludolog_sudoku.techniques import Technique

_PATTERNS = tuple(it for it in techniques.ALL if it.rating < 6)
_CHAINS = techniques.ALL[len(_PATTERNS) :]
_UNLESS_UNIQUE = tuple(it for it in _PATTERNS if it not in techniques.IF_UNIQUE)
_TIDIED = 20
"""The most steps on the way to a digit that are searched for detours."""


class _Stride(NamedTuple):
    technique: Technique
    step: Step
    before: Marks


def hint(state: State, work: Work) -> Hint:
    if state.design:
        return _for_designer(state, work)
    wrong, solution = first_wrong(state, work)
    if wrong is not None:
        return _wrong_digit(state, wrong)
    if all(state.grid):
        raise IllegalMove("The puzzle is solved.")
    try:
        solutions = solve(state.shape, state.grid, 2, work)[0]
    except TooHard:
        solutions = 0
    marks = plain = Marks.of(state.shape, state.grid)
    if solutions == 1 and not techniques.easiest(plain, techniques.SINGLES):
        marks = _as_noted(state, solution, plain)
    path, last = _path(marks, _PATTERNS if solutions == 1 else _UNLESS_UNIQUE, work)
    if path and path[-1].step.placed and len(path) <= _TIDIED and not state.drill:
        path = _without_detours(path, work)
    for number, stride in enumerate(path):
        if stride.step.placed and stride.technique in techniques.SINGLES:
            return _single(state, stride, stride.step.placed, path[:number], marks is not plain)
        if stride.step.placed or not all(_noted(state, solution, *it) for it in stride.step.struck):
            return _argument(state, solution, stride)
    if solutions == 1 and (found := techniques.easiest(last, _CHAINS)):
        return _argument(state, solution, _Stride(*found, last))
    return _no_technique(state, solution, last, several=solutions > 1)


def _as_noted(state: State, solution: Grid, marks: Marks) -> Marks:
    """Narrow the marks to the player's notes, if those can be trusted."""
    blanks = [cell for cell in state.shape.cells if not state.grid[cell]]
    if not all(state.notes[cell] >> solution[cell] & 1 for cell in blanks):
        return marks
    gone = tuple((c, d) for c in blanks for d in members(marks.digits[c] & ~state.notes[c]))
    return marks.without(gone) if gone else marks


def _noted(state: State, solution: Grid, cell: int, digit: int) -> bool:
    """Tell whether a cell's marks are sound and leave a digit out."""
    return state.notes[cell] & (1 << solution[cell] | 1 << digit) == 1 << solution[cell]


def _path(marks: Marks, known: tuple[Technique, ...], work: Work) -> tuple[list[_Stride], Marks]:
    """Return the steps up to the next digit, or as far as they go, and the marks there."""
    path = []
    while found := techniques.easiest(marks, known):
        work.progress()
        path.append(_Stride(*found, marks))
        if found[1].placed:
            break
        marks = marks.after(found[1])
    return path, marks


def _without_detours(path: list[_Stride], work: Work) -> list[_Stride]:
    """Drop each step that the digit at the end does not need."""
    for number in reversed(range(len(path) - 1)):
        work.progress()
        if shorter := _replayed(path[number + 1 :], path[number].before):
            path = path[:number] + shorter
    return path


def _replayed(strides: list[_Stride], marks: Marks) -> list[_Stride] | None:
    again = []
    for technique, old, _ in strides:
        step = next((new for new in technique.find(marks) if new.why == old.why), None)
        if step is None:
            return None
        again.append(_Stride(technique, step, marks))
        marks = marks.after(step)
    return again


def _place(state: State, cell: int, digit: int) -> tuple[Place]:
    return (Place(*state.shape.place(cell), digit),)


def _box_of(state: State, cell: int, finding: str) -> Clue:
    box = state.shape.units_of[cell][2]
    return Clue(f"{finding} Look at {box}.", Focus((box,)))


def _wrong_digit(state: State, cell: int) -> Hint:
    shape, digit = state.shape, state.grid[cell]
    why = f"The {SYMBOLS[digit]} in {in_words(shape, cell)} "
    if clashing := shape.rivals(state.grid, cell, digit):
        why += f"repeats in {shape.shared(cell, clashing[0])}."
    else:
        why += "repeats nothing, but the puzzle cannot be finished with it."
    focus = Focus(targets=(cell,), wrong=(cell, *clashing))
    clues = (_box_of(state, cell, "A digit is wrong."), Clue(f"{why} Erase it.", focus))
    return Hint(clues, _place(state, cell, 0))


def _single(
    state: State, stride: _Stride, placed: tuple[int, int], earlier: list[_Stride], noted: bool
) -> Hint:
    step, grid, (cell, digit) = stride.step, state.grid, placed
    if len(step.units) == 1:
        blanks = [other for other in step.units[0].cells if not grid[other]]
        ruled_out = [(other, digit) for other in blanks if other != cell]
    else:
        blanks = [cell]
        ruled_out = [(cell, other) for other in state.shape.digits if other != digit]
    blockers = {found[0] for pair in ruled_out if (found := state.shape.rivals(grid, *pair))}
    why = f"{stride.technique.name}. {step.why}"
    notes: tuple[tuple[int, int], ...] = ()
    if earlier or noted:
        names = ", ".join(dict.fromkeys(before.technique.name for before in earlier))
        why += f" This builds on the notes ({names})." if names else " This builds on the notes."
        notes = tuple((other, stride.before.digits[other]) for other in blanks)
    focus = Focus(step.units, tuple(sorted(blockers)), (cell,), notes=notes)
    clues = (Clue(step.look, Focus(step.units[:2])), *split(why, focus))
    return Hint(clues, _place(state, cell, digit))


def _argument(state: State, solution: Grid, stride: _Stride) -> Hint:
    technique, step, marks = stride
    if step.placed:
        return Hint(explain(*stride), _place(state, *step.placed))
    about = {cell for cell, _ in step.struck}.union(step.cells, step.others)
    moves = []
    for cell, left in enumerate(marks.after(step).digits):
        if left and (cell in about or technique in _CHAINS):
            own = state.notes[cell]
            if not own and left != marks.digits[cell]:
                # Pencilled in first, the candidates count as removed when all notes are filled in.
                moves.append(Note(*state.shape.place(cell), members(marks.digits[cell])))
            digits = own & left if own >> solution[cell] & 1 else left
            if digits != own:
                moves.append(Note(*state.shape.place(cell), members(digits)))
    return Hint(explain(*stride), tuple(moves))


def _no_technique(state: State, solution: Grid, marks: Marks, several: bool) -> Hint:
    cell = techniques.best_guess(marks)
    name, symbol = in_words(state.shape, cell), SYMBOLS[solution[cell]]
    options = listed((SYMBOLS[digit] for digit in members(marks.digits[cell])), "or")
    focus = Focus(targets=(cell,), notes=((cell, marks.digits[cell]),))
    if several:
        look = "No pattern applies: there is more than one way to finish."
        why = f"One of the solutions has {symbol} in {name}."
    else:
        look = "None of the techniques that the hints know applies here."
        why = f"The solver, by trial and error, finds {symbol} in {name}."
    clues = (Clue(f"{look} {name.capitalize()} is {options}.", focus), Clue(why, focus))
    return Hint(clues, _place(state, cell, solution[cell]))


def _for_designer(state: State, work: Work) -> Hint:
    """Lead a design towards exactly one solution, and then say how hard it is."""
    grid, shape = state.grid, state.shape
    total, found = solve(shape, grid, 2, work)
    if all(grid):
        return Hint((Clue("The grid is complete. Hide cells to make a puzzle of it."),))
    if total == 1:
        rating, name = techniques.grade(shape, grid, found[0], work)
        return Hint((Clue(f"This design has one solution. Its grade is {rating:.1f}: {name}."),))
    if total:
        free = shape.candidates(grid)
        differing = (cell for cell in shape.cells if found[0][cell] != found[1][cell])
        cell = max(differing, key=lambda cell: free[cell].bit_count())
        digit = found[0][cell]
        look = "There are several solutions."
        why = f"They differ in {in_words(shape, cell)}. A {SYMBOLS[digit]} there leaves fewer."
    else:
        givens = [cell for cell in shape.cells if grid[cell]]
        cures = (cell for cell in givens if a_solution(shape, with_digit(grid, cell, 0), work))
        if (cell := next(cures, -1)) < 0:
            return Hint((Clue("There is no solution, and erasing one digit is not enough."),))
        digit = 0
        look = "There is no solution."
        why = f"It can be solved without the {SYMBOLS[grid[cell]]} in {in_words(shape, cell)}."
    clues = (_box_of(state, cell, look), Clue(why, Focus(targets=(cell,))))
    return Hint(clues, _place(state, cell, digit))
