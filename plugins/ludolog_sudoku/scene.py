"""The board with its controls, figures and message."""

from ludolog.api import Figure, Frame, Scene
from ludolog_sudoku import board, caging, checks, controls
from ludolog_sudoku.cover import digit_sets
from ludolog_sudoku.focus import Focus
from ludolog_sudoku.grid import mask_of, members, write_grid
from ludolog_sudoku.rules import State
from ludolog_sudoku.ui import Ui

_VERDICTS = {
    0: ("None", "No solution: something has to change."),
    1: ("One", "Exactly one solution: ready to play."),
    2: ("Many", "Many solutions: add digits, or press Complete."),
    -1: ("Unknown", "The solver could not settle this grid."),
}
_GATHERING = "Tap cells to add them or drop them. Hold again to stop."


def scene(state: State, frame: Frame) -> Scene:
    ui = frame.ui if frame.active and frame.ui else Ui()
    focus = frame.focus if isinstance(frame.focus, Focus) else None
    return (_design_scene if state.design else _play_scene)(state, ui, frame, focus)


def _hidden(grid: tuple[int, ...]) -> Figure:
    return Figure("Hidden", f"{grid.count(0) / len(grid):.0%}", key="hidden")


def _play_scene(state: State, ui: Ui, frame: Frame, focus: Focus | None) -> Scene:
    liked, flags, analyse = frame.preferences, board.Flags(), False
    flagging = liked["flags"] != "none"
    if flagging:
        flags = board.Flags(state.repeats, tuple(state.shape.wrong_sums(state.grid)))
    if liked["flags"] == "wrong":
        wrong = checks.plainly_wrong(state)
        analyse = wrong is None
        found = frame.analysis.wrong if analyse and frame.analysis else wrong
        flags = flags._replace(wrong=flags.wrong.union(found or ()))
    if ui.checked:
        wrong, lacking = ui.checked.standing(state)
        flags = board.Flags(flags.wrong.union(wrong), flags.broken, lacking)
    # The points fall at a repeat, and so would flag it.
    scored = (liked["points"] and flagging) or frame.outcome
    points = [Figure("Points", frame.tally.points, key="points")] if scored else []
    return Scene(
        board.draw(state, ui, flags, focus, centred=liked["notes"] == "centre"),
        controls=controls.for_play(state, ui, frame),
        figures=(*points, _hidden(state.givens)),
        message=_play_message(state, ui, flags, flagging),
        analyse=analyse,
        clock=liked["clock"],
    )


def _play_message(state: State, ui: Ui, flags: board.Flags, flagging: bool) -> str:
    if ui.solution:
        return "The underlined digits are the solution."
    if ui.checked and ui.checked.fails(state):
        return "Not solvable. Rewind to before the first wrong digit."
    if all(state.grid):
        if not flagging and (state.repeats or state.shape.wrong_sums(state.grid)):
            fault = "a digit repeats" if state.repeats else "a cage does not add up"
            return f"The grid is full, but {fault}."
        if state.repeats:
            return "The grid is full, but the flagged digits repeat."
        if flags.broken:
            return f"The grid is full, but {flags.broken[0]} does not add up."
    if ui.gathering:
        return _GATHERING
    return _sums(state, ui, narrow=flagging)


def _sums(state: State, ui: Ui, narrow: bool) -> str:
    """Tell the digits that the selected cage can hold, or the sum of several cages."""
    shape = state.shape
    if not (cages := {shape.cage_of[cell] for cell in ui.cells if cell in shape.cage_of}):
        return ""
    if len(cages) > 1:
        return f"These {len(cages)} cages add up to {sum(map(shape.total, cages))}."
    (cage,) = cages
    total, placed = shape.total(cage), mask_of(state.grid[cell] for cell in cage.cells) & ~1
    sets = digit_sets(shape.size, len(cage.cells), total)
    fitting = [it for it in sets if it & placed == placed or not narrow]
    listing = ", ".join(write_grid(members(it)) for it in fitting or sets)
    return f"Digits for this cage of {total}: {listing}"


def _design_scene(state: State, ui: Ui, frame: Frame, focus: Focus | None) -> Scene:
    verdict, message = _design_status(state, ui, frame)
    if ui.total is not None:
        totals = caging.totals(state, ui)
        message = f"Type the cage's sum, from {totals[0]} to {totals[-1]}: {ui.total}_"
    elif ui.gathering:
        message = _GATHERING
    solutions = Figure("Solutions", verdict, key="solutions")
    counted = (solutions,) if verdict != "…" or frame.active else ()
    return Scene(
        board.draw(state, ui, board.Flags(), focus),
        controls=controls.for_design(state, ui, frame),
        figures=(*counted, _hidden(state.grid)),
        message=message if frame.active else "",
        analyse=not (all(state.grid) or _is_blank(state)),
        clock=frame.preferences["clock"],
    )


def _is_blank(state: State) -> bool:
    return not (any(state.grid) or state.layout.cages or state.layout.regions)


def _design_status(state: State, ui: Ui, frame: Frame) -> tuple[str, str]:
    bare = state.killer and not state.layout.cages
    if all(state.grid):
        if ui.hiding:
            return "One", "Choose a level." if bare else "Choose how much to hide."
        if bare:
            return "One", "Complete. Draw cages, or press Hide to have them dealt."
        return "One", "Complete. Now press Hide."
    if _is_blank(state):
        start = "Drag over cells and press Cage" if bare else "Type in a puzzle"
        return "Many", f"{start}, or press Complete."
    if frame.analysis == 2 and state.layout.regions and not any(state.grid):
        return "Many", "Type in a puzzle. To change the regions, select two cells and press Trade."
    if frame.analysis == 2 and state.killer:
        return "Many", "Many solutions: add cages or digits, or press Complete."
    return _VERDICTS.get(frame.analysis, ("…", "Counting the solutions…"))
