"""Hints: where to look, why, and then the move.

They reason from the digits alone, never from the player's pencil marks. The marks only tell
which steps on the way to the next digit the player has taken already. A hint that strikes
candidates out writes the result as marks, so that the next one moves on.
"""

from typing import NamedTuple

from ludolog.api import Clue, Hint, IllegalMove, Work
from ludolog_sudoku import techniques
from ludolog_sudoku.basics import in_words
from ludolog_sudoku.checks import first_wrong
from ludolog_sudoku.deduction import Marks, Step, listed
from ludolog_sudoku.focus import Focus
from ludolog_sudoku.grid import SYMBOLS, Grid, members, with_digit
from ludolog_sudoku.rules import Note, Place, State
from ludolog_sudoku.solver import TooHard, a_solution, solve
from ludolog_sudoku.techniques import Technique


class _Link(NamedTuple):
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
    known = techniques.SINGLES + techniques.PAIRS + techniques.ADVANCED
    chain, last = _chain(
        Marks.of(state.shape, state.grid), techniques.ALL if solutions == 1 else known, work
    )
    for number, link in enumerate(chain):
        if link.step.placed:
            return _placement(state, link, link.step.placed, chain[:number])
        if not all(_noted(state, solution, *candidate) for candidate in link.step.struck):
            return _elimination(state, solution, link)
    return _no_technique(state, solution, last, several=solutions > 1)


def _noted(state: State, solution: Grid, cell: int, digit: int) -> bool:
    """Tell whether a cell's marks are sound and leave a digit out."""
    return state.notes[cell] & (1 << solution[cell] | 1 << digit) == 1 << solution[cell]


def _chain(marks: Marks, known: tuple[Technique, ...], work: Work) -> tuple[list[_Link], Marks]:
    """Return the steps up to the next digit, or as far as they go, and the marks there."""
    chain = []
    while found := techniques.easiest(marks, known):
        work.progress()
        chain.append(_Link(*found, marks))
        if found[1].placed:
            return _without_detours(chain, work), marks
        marks = marks.after(found[1])
    return chain, marks


def _without_detours(chain: list[_Link], work: Work) -> list[_Link]:
    """Drop each step that the digit at the end does not need."""
    for number in reversed(range(len(chain) - 1)):
        work.progress()
        if shorter := _replayed(chain[number + 1 :], chain[number].before):
            chain = chain[:number] + shorter
    return chain


def _replayed(links: list[_Link], marks: Marks) -> list[_Link] | None:
    again = []
    for technique, old, _ in links:
        step = next((new for new in technique.find(marks) if new.why == old.why), None)
        if step is None:
            return None
        again.append(_Link(technique, step, marks))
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


def _placement(state: State, link: _Link, placed: tuple[int, int], earlier: list[_Link]) -> Hint:
    step, grid, (cell, digit) = link.step, state.grid, placed
    if len(step.units) == 1:
        blanks = [other for other in step.units[0].cells if not grid[other]]
        ruled_out = [(other, digit) for other in blanks if other != cell]
    else:
        blanks = [cell]
        ruled_out = [(cell, other) for other in state.shape.digits if other != digit]
    blockers = {found[0] for pair in ruled_out if (found := state.shape.rivals(grid, *pair))}
    why = f"{link.technique.name}. {step.why}"
    notes: tuple[tuple[int, int], ...] = ()
    if earlier:
        names = dict.fromkeys(before.technique.name for before in earlier)
        why += f" This builds on the notes ({', '.join(names)})."
        notes = tuple((other, link.before.digits[other]) for other in blanks)
    focus = Focus(step.units, tuple(sorted(blockers)), (cell,), notes=notes)
    clues = (Clue(step.look, Focus(step.units[:2])), Clue(why, focus))
    return Hint(clues, _place(state, cell, digit))


def _elimination(state: State, solution: Grid, link: _Link) -> Hint:
    technique, step, marks = link
    losing = {cell for cell, _ in step.struck}
    about = losing.union(step.cells)
    shown = about.union(*(unit.cells for unit in step.units))
    notes = tuple((cell, marks.digits[cell]) for cell in sorted(shown))
    keys = [(cell, d) for cell in step.cells for d in members(marks.digits[cell] & step.digits)]
    used = tuple(pair for pair in keys if pair not in step.struck)
    units = step.units[:1] if technique in techniques.PAIRS else step.units
    look = Focus(units, targets=() if units else step.cells[:1])
    why = Focus(step.units, step.cells, notes=notes, keys=used, struck=step.struck)

    left = marks.after(step).digits
    moves = []
    for cell in sorted(about):
        own = state.notes[cell]
        digits = own & left[cell] if own >> solution[cell] & 1 else left[cell]
        if digits != own:
            moves.append(Note(*state.shape.place(cell), members(digits)))
    clues = (Clue(step.look, look), Clue(f"{technique.name}. {step.why}", why))
    return Hint(clues, tuple(moves))


def _no_technique(state: State, solution: Grid, marks: Marks, several: bool) -> Hint:
    cell = techniques.best_guess(marks)
    name, symbol = in_words(state.shape, cell), SYMBOLS[solution[cell]]
    options = listed((SYMBOLS[digit] for digit in members(marks.digits[cell])), "or")
    focus = Focus(targets=(cell,), notes=((cell, marks.digits[cell]),))
    if several:
        look = "No technique applies: there is more than one way to finish."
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
