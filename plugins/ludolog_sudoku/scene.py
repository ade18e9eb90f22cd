"""The board with its controls, figures and message."""

from functools import lru_cache

from ludolog.api import Control, Figure, Frame, Scene
from ludolog_sudoku import board
from ludolog_sudoku.focus import Focus
from ludolog_sudoku.generator import SHARES, levels
from ludolog_sudoku.grid import SYMBOLS
from ludolog_sudoku.rules import State
from ludolog_sudoku.ui import Ui

_EXPORTS = (
    Control("save", "Save as one line", "menu", icon="content-save-outline"),
    Control("save=sdk", "Save as .sdk", "menu", icon="file-table-outline"),
    Control("copy", "Copy as one line", "menu", icon="content-copy", always=True),
    Control("copy=config", "Copy configuration string", "menu", icon="code-string"),
)
_VERDICTS = {
    0: ("None", "No solution: a digit has to change."),
    1: ("One", "Exactly one solution: ready to play."),
    2: ("Many", "Many solutions: add digits, or press Complete."),
    -1: ("Unknown", "The solver could not settle this grid."),
}


def scene(state: State, frame: Frame) -> Scene:
    ui = frame.ui if frame.active and frame.ui else Ui()
    digit = ui.held or (state.grid[ui.cell] if ui.cell is not None else 0)
    focus = frame.focus if isinstance(frame.focus, Focus) else None
    drawing = board.draw(state, ui.cell, digit, focus, ui.solution)
    if state.design:
        verdict, message = _design_status(state, ui, frame)
        solutions = Figure("Solutions", verdict, key="solutions")
        counted = (solutions,) if verdict != "…" or frame.active else ()
        return Scene(
            drawing,
            controls=_design_controls(state, ui),
            figures=(*counted, _hidden(state.grid)),
            message=message if frame.active else "",
            analyse=0 < state.grid.count(0) < len(state.grid),
        )
    return Scene(
        drawing,
        controls=_play_controls(state, ui, frame.may_help),
        figures=(Figure("Points", frame.tally.points, key="points"), _hidden(state.givens)),
        message=_play_message(state, ui),
    )


def _hidden(grid: tuple[int, ...]) -> Figure:
    return Figure("Hidden", f"{grid.count(0) / len(grid):.0%}", key="hidden")


def _keypad(state: State, ui: Ui) -> list[Control]:
    size = state.shape.size
    return [
        _key(digit, size - state.grid.count(digit), ui.held == digit)
        for digit in state.shape.digits
    ]


@lru_cache(maxsize=512)
def _key(digit: int, left: int, held: bool) -> Control:
    note = f"{left} left" if left > 0 else f"{-left} over" if left else "done"
    return Control(f"digit={SYMBOLS[digit]}", SYMBOLS[digit], "key", note=note, on=held)


def _eraser(ui: Ui) -> Control:
    return Control("erase", "Erase", icon="eraser", on=ui.held == 0)


def _digit_first(ui: Ui) -> Control:
    on = ui.held is not None
    return Control("digit-first", "Digit first", "menu", icon="gesture-tap", on=on)


def _play_controls(state: State, ui: Ui, may_help: bool) -> tuple[Control, ...]:
    menu = (
        _digit_first(ui),
        Control("notes", "Fill in all notes", "menu", icon="pencil-plus-outline", keys=("m",)),
        Control(
            "clear-notes",
            "Clear all notes",
            "menu",
            icon="pencil-remove-outline",
            enabled=any(state.notes),
        ),
    )
    tool, item = _help_controls(state, ui) if may_help else ((), ())
    pencil = Control("pencil", "Notes", icon="pencil-outline", on=ui.pencil, keys=("n", "space"))
    return (_eraser(ui), pencil, *tool, *_keypad(state, ui), *menu, *item, *_EXPORTS)


def _help_controls(state: State, ui: Ui) -> tuple[tuple[Control, ...], tuple[Control, ...]]:
    """Return the tool and the menu's item.

    What follows from help takes Check's place, so that the board and the keypad hold still.
    """
    if ui.solution:
        return (Control("solution", "Hide", icon="eye-off-outline", on=True, keys=("k",)),), ()
    tool = Control("check", "Check", icon="check-circle-outline", keys=("k",))
    if ui.failed == state.grid:
        tool = Control("back", "Rewind", icon="history", on=True, keys=("k",))
    return (tool,), (Control("solution", "Show solution", "menu", icon="eye-outline"),)


def _play_message(state: State, ui: Ui) -> str:
    if ui.solution:
        return "The underlined digits are the solution."
    if ui.failed == state.grid:
        return "Not solvable. Rewind to before the first wrong digit."
    if all(state.grid) and state.repeats:
        return "The grid is full, but the flagged digits repeat."
    return ""


def _design_controls(state: State, ui: Ui) -> tuple[Control, ...]:
    keys = _keypad(state, ui)
    if all(state.grid):
        step = Control("hide", "Hide", icon="eye-off-outline", on=ui.hiding)
        if ui.hiding:
            keys = [_level_key(level) for level in levels(state.shape.size)]
    elif state.solution:
        step = Control("show", "Show", icon="eye-outline")
    else:
        step = Control("complete", "Complete", icon="auto-fix")
    play = Control("play", "Play", icon="play", enabled=any(state.grid))
    return (_eraser(ui), step, play, *keys, _digit_first(ui), *_EXPORTS)


def _level_key(level: str) -> Control:
    note = {"expert": "tricky", "master": "chains"}.get(level, f"about {SHARES[level]:.0%}")
    return Control(f"hide={level}", level.capitalize(), "key", note=note)


def _design_status(state: State, ui: Ui, frame: Frame) -> tuple[str, str]:
    if all(state.grid):
        return "One", "Choose how much to hide." if ui.hiding else "Complete. Now press Hide."
    if not any(state.grid):
        return "Many", "Type in a puzzle, or press Complete."
    return _VERDICTS.get(frame.analysis, ("…", "Counting the solutions…"))
