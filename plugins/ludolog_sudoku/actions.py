"""What the controls do. Each has one word, which is its key and its name on the command line."""

from collections.abc import Callable
from functools import partial
from random import Random

from ludolog.api import (
    Begin,
    GoBack,
    IllegalMove,
    MalformedMove,
    Puzzle,
    Reaction,
    Run,
    Save,
    Work,
    evolve,
)
from ludolog_sudoku import generator
from ludolog_sudoku.checks import check, first_wrong, solution_for
from ludolog_sudoku.design import Complete, DrawCage, Hide, Show
from ludolog_sudoku.diagrams import drawn
from ludolog_sudoku.grid import Grid, fits, write_grid
from ludolog_sudoku.moves import Move
from ludolog_sudoku.notation import read_moves
from ludolog_sudoku.rules import (
    Place,
    Setup,
    State,
    cell_of,
)
from ludolog_sudoku.shape import CLASSIC, Shape
from ludolog_sudoku.solver import TooHard, solve
from ludolog_sudoku.ui import Ui

_MOST_NAMED = 6
_NO_SOLUTION = "This grid has no solution. Hint shows a digit that is in the way."


def react(state: State, ui: Ui, word: str) -> Reaction | None:
    """Answer a control's word, or return `None` if this mode has no such control."""
    # Only a classic's line has room for its solution.
    if word == "save" and state.design and state.layout == CLASSIC:
        return _run("Solving", _save, state.shape, state.grid)
    verb, _, form = word.partition("=")
    if verb in ("copy", "save"):
        from ludolog_sudoku.formats import writing

        if form and form not in writing.FORMS:
            raise MalformedMove(f"The forms to {verb} are {', '.join(writing.FORMS)}.")
        return Reaction(request=writing.request(state, verb, form or "line"))
    return (_in_design if state.design else _in_play)(state, ui, word)


def typed(state: State, text: str) -> Move | Reaction:
    """Answer what is typed on the command line, where no selection or mode lasts."""
    word = text.strip().lower()
    if word == "solution" and not state.design:
        return _run("Solving", _tell_solution, state)
    if word == "check" and state.design:
        return _run("Counting", _tell_count, state)
    if (reaction := react(state, Ui(), word)) and reaction.request:
        return reaction
    moves = [move for move in read_moves(text, state) if not _is_idle(state, move)]
    if not moves:
        return Reaction(message=f"{word} changes nothing.")
    return Reaction(moves=tuple(moves)) if moves[1:] else moves[0]


def _is_idle(state: State, move: Move) -> bool:
    if not isinstance(move, Place):
        return False
    cell = cell_of(state, move)
    return state.grid[cell] == move.digit and not state.givens[cell]


def _run(label: str, task: Callable[..., Reaction], *arguments: object) -> Reaction:
    return Reaction(request=Run(partial(task, *arguments), label))


def _in_play(state: State, ui: Ui, word: str) -> Reaction | None:
    match word:
        case "notes" | "clear-notes" | "clear-colours":
            return Reaction(moves=tuple(read_moves(word, state)))
        case "check":
            return _run("Checking", _check, state, ui)
        case "back":
            return _run("Checking", _go_back, state)
        case "solution" if ui.solution:
            return Reaction(ui=evolve(ui, solution=None))
        case "solution":
            return _run("Solving", _show_solution, state, ui)
    return None


def _in_design(state: State, ui: Ui, word: str) -> Reaction | None:
    match word.split("="):
        case ["complete"]:
            return _run("Completing", _complete, state)
        case ["show"]:
            return Reaction(moves=(Show(),))
        case ["hide", level] if level in generator.SHARES:
            if state.solution is None:
                raise IllegalMove("Complete the grid before hiding cells.")
            generator.check_level(state.shape.size, level)
            if state.killer and not state.layout.cages:
                return _run("Drawing cages", _cut, state.shape, state.solution, level, ui)
            return _run("Hiding cells", _hide, state.shape, state.solution, level, ui)
        case ["play"]:
            return _run("Solving", _play, state)
    return None


def _check(state: State, ui: Ui, rng: Random, work: Work) -> Reaction:
    verdict = check(state, work)
    message = "Nothing repeats, and the puzzle is still solvable."
    if verdict.wrong:
        fault = "Some digits repeat, so" if state.repeats else "Nothing repeats, but"
        message = (
            f"{fault} the puzzle is no longer solvable. Wrong: {_named(state, verdict.wrong)}."
        )
    if lacking := [cell for cell, _ in verdict.lacking]:
        message += f" The notes lack the true digit in {_named(state, lacking)}."
    return Reaction(ui=evolve(ui, checked=verdict), message=message, helped=True)


def _named(state: State, cells: list[int]) -> str:
    names = ", ".join(map(state.shape.name, cells[:_MOST_NAMED]))
    return names + f" and {len(cells) - _MOST_NAMED} more" * (len(cells) > _MOST_NAMED)


def _go_back(state: State, rng: Random, work: Work) -> Reaction:
    cell, solution = first_wrong(state, work)
    if cell is None:
        return Reaction(message="No digit is wrong.", helped=True)
    return Reaction(
        request=GoBack(partial(_leads_to, solution)),
        message="This is just before the first wrong digit.",
        helped=True,
    )


def _leads_to(solution: Grid, state: State) -> bool:
    return fits(state.grid, solution)


def _show_solution(state: State, ui: Ui, rng: Random, work: Work) -> Reaction:
    return Reaction(ui=evolve(ui, solution=first_wrong(state, work)[1]), helped=True)


def _tell_solution(state: State, rng: Random, work: Work) -> Reaction:
    return Reaction(message=drawn(state.shape, first_wrong(state, work)[1]), helped=True)


def _tell_count(state: State, rng: Random, work: Work) -> Reaction:
    total = solve(state.shape, state.grid, 2, work)[0]
    return Reaction(message=("No solution.", "One solution.", "Many solutions.")[total])


def _complete(state: State, rng: Random, work: Work) -> Reaction:
    total, found = solve(state.shape, state.grid, 1, work, rng)
    if not total:
        raise IllegalMove(_NO_SOLUTION)
    return Reaction(moves=(Complete(write_grid(found[0])),))


def _hide(shape: Shape, solution: Grid, level: str, ui: Ui, rng: Random, work: Work) -> Reaction:
    givens = generator.hide(shape, solution, level, rng, work)
    return Reaction(ui=evolve(ui, hiding=False), moves=(Hide(write_grid(givens)),))


def _cut(shape: Shape, solution: Grid, level: str, ui: Ui, rng: Random, work: Work) -> Reaction:
    from ludolog_sudoku import killer

    layout, givens = killer.cut(shape, solution, level, rng, work)
    cages = (DrawCage(tuple(map(shape.place, it.cells)), it.total) for it in layout.cages)
    return Reaction(ui=evolve(ui, hiding=False), moves=(*cages, Hide(write_grid(givens))))


def _play(state: State, rng: Random, work: Work) -> Reaction:
    if not solution_for(state.shape, state.grid, state.solution, work):
        raise IllegalMove(_NO_SOLUTION)
    puzzle = Puzzle(
        Setup(write_grid(state.grid), layout=state.layout),
        {"size": state.shape.size, "variant": state.layout.variant},
        title="Own design",
        asks=("level",) if all(state.grid) else (),
    )
    return Reaction(request=Begin(puzzle))


def _save(shape: Shape, grid: Grid, rng: Random, work: Work) -> Reaction:
    total, found = solve(shape, grid, 2, work)
    if total == 1:
        return Reaction(
            request=Save("sudoku.txt", f"{write_grid(grid)}:1:{write_grid(found[0])}\n")
        )
    return Reaction(
        request=Save("sudoku.txt", write_grid(grid) + "\n"),
        message=f"The grid has {'many solutions' if total else 'no solution'}, so none is saved.",
    )


def count_solutions(state: State, work: Work) -> int:
    """Return 0, 1, 2 for many, or -1 where the solver gives up."""
    try:
        return solve(state.shape, state.grid, 2, work)[0]
    except TooHard:
        return -1
