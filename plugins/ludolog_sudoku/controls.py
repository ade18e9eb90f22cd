"""The tools, the keypad and the menu, with the choices that its lines open."""

from functools import cache, lru_cache

from ludolog.api import Ask, Control, Frame
from ludolog_sudoku import caging
from ludolog_sudoku.generator import SHARES, levels
from ludolog_sudoku.grid import SYMBOLS
from ludolog_sudoku.marking import COLOURS, has_colours
from ludolog_sudoku.palette import SWATCHES
from ludolog_sudoku.rules import State, all_notes
from ludolog_sudoku.ui import Ui

_EXPORTS = (
    Control("copy", "Copy as one line", icon="content-copy"),
    Control("copy=config", "Copy configuration string", icon="code-string"),
    Control("save", "Save as one line", icon="content-save-outline"),
    Control("save=sdk", "Save as .sdk", icon="file-table-outline"),
)
_EXPORT = Control("export", "Copy or save…", "menu", icon="content-copy")
_PROGRESS = (
    Control("copy=hodoku", "Copy position for HoDoKu", icon="content-copy"),
    Control("save=sdx", "Save position as .sdx", icon="content-save-edit-outline"),
    Control("save=sav", "Save position for Solo", icon="content-save-edit-outline"),
    Control("save=ipuz", "Save position as .ipuz", icon="content-save-edit-outline"),
)
_COPY = Control("copy", "Copy as one line", "menu", icon="content-copy", always=True)
_COPY_POSITION = Control("copy=position", "Copy position", "menu", icon="content-copy", always=True)
_COPIES = (
    _COPY,
    _COPY_POSITION,
    Control("save=position", "Save position", "menu", icon="content-save-outline", always=True),
)
"""What is left of the exports while the player may not move, and so cannot be asked."""
_AIDS = Control("aids", "Solving tools…", "menu", icon="pencil-ruler-outline")
_CHECK = Control("check", "Check", icon="check-circle-outline", keys=("k",))
_CORNER_ICON, _COLOUR_ICON = "arrow-top-left-bold-box-outline", "palette-outline"


def for_play(state: State, ui: Ui, frame: Frame) -> tuple[Control, ...]:
    on = ui.mode == "note"
    pencil = Control("pencil", "Notes", icon="pencil-outline", on=on, keys=("n", "space"))
    check = [_check_tool(state, ui)] if frame.may_help else []
    keys = _palette(state, ui) if ui.mode == "colour" else _digits(state, ui)
    if ui.expert or frame.preferences["expert"] or any(state.corners) or has_colours(state):
        keys += _modes(ui.mode, ui.target)
    return _eraser(ui), pencil, *check, *keys, _AIDS, *((_EXPORT,) if frame.active else _COPIES)


def for_design(state: State, ui: Ui, frame: Frame) -> tuple[Control, ...]:
    keys = _digits(state, ui) if ui.total is None else _figures(state, ui)
    keys += _layout_keys(state, ui)
    if all(state.grid):
        step = Control("hide", "Hide", icon="eye-off-outline", on=ui.hiding)
        if ui.hiding:
            keys = [_level_key(level, state.killer) for level in levels(state.shape.size)]
    elif state.solution:
        step = Control("show", "Show", icon="eye-outline")
    else:
        step = Control("complete", "Complete", icon="auto-fix")
    ready = bool(state.layout.cages) if state.killer else any(state.grid)
    play = Control("play", "Play", icon="play", enabled=ready)
    return _eraser(ui), step, play, *keys, _digit_first(ui), _EXPORT if frame.active else _COPY


def question(state: State, ui: Ui, key: str, may_help: bool) -> Ask | None:
    """Return the choice that a control opens, if it opens one."""
    if key == "export":
        return Ask("Copy or save", _exports(state))
    if key == "aids":
        return Ask("Solving tools", _aids(state, ui, may_help))
    if key != "target":
        return None
    targets = [Control("target=0", "Whole cells", on=not ui.target, keys=("0",))]
    for digit in state.shape.digits:
        label, keys = f"Note {SYMBOLS[digit]}", (SYMBOLS[digit].lower(),)
        targets.append(Control(f"target={digit}", label, on=digit == ui.target, keys=keys))
    return Ask("What to colour", tuple(targets))


def _exports(state: State) -> tuple[Control, ...]:
    from ludolog_sudoku.formats.writing import holds

    offered = list(_EXPORTS)
    if not state.design:
        offered += _PROGRESS if holds("hodoku", state.shape) else (_COPY_POSITION, *_PROGRESS)
    return tuple(it for it in offered if holds(it.key.partition("=")[2], state.shape))


def _aids(state: State, ui: Ui, may_help: bool) -> tuple[Control, ...]:
    noted, coloured = any(state.notes + state.corners), has_colours(state)
    unfilled = all_notes(state, state.removed) != state.notes
    aids = (
        Control("notes", "Fill in all notes", icon="pencil-plus-outline", enabled=unfilled),
        Control("clear-notes", "Clear all notes", icon="pencil-remove-outline", enabled=noted),
        Control("mode=colour", "Colours", icon=_COLOUR_ICON, on=ui.mode == "colour"),
        Control("clear-colours", "Clear all colours", icon="water-off-outline", enabled=coloured),
        Control("mode=corner", "Corner notes", icon=_CORNER_ICON, on=ui.mode == "corner"),
        _digit_first(ui),
    )
    solution = Control("solution", "Show solution", icon="eye-outline")
    return (*aids, solution) if may_help and not ui.solution else aids


def _eraser(ui: Ui) -> Control:
    return Control("erase", "Erase", icon="eraser", on=ui.held == 0)


def _digit_first(ui: Ui) -> Control:
    return Control("digit-first", "Digit first", "menu", icon="gesture-tap", on=ui.held is not None)


def _check_tool(state: State, ui: Ui) -> Control:
    """What follows from help takes Check's place, so that the board and the keypad hold still."""
    if ui.solution:
        return Control("solution", "Hide", icon="eye-off-outline", on=True, keys=("k",))
    if ui.checked and ui.checked.fails(state):
        return Control("back", "Rewind", icon="history", on=True, keys=("k",))
    return _CHECK


def _digits(state: State, ui: Ui) -> list[Control]:
    size = state.shape.size
    return [_digit(it, size - state.grid.count(it), ui.held == it) for it in state.shape.digits]


@lru_cache(maxsize=512)
def _digit(digit: int, left: int, held: bool) -> Control:
    note = f"{left} left" if left > 0 else f"{-left} over" if left else "done"
    symbol = SYMBOLS[digit]
    return Control(f"digit={symbol}", symbol, "key", note=note, on=held, dim=not left)


def _palette(state: State, ui: Ui) -> list[Control]:
    """The colours take the digits' places. Any digits left over stay, so that the board does."""
    keys = [
        Control(f"colour={name}", name.capitalize(), "key", icon=it.icon, fill=it.fill, on=held)
        for number, (name, it) in enumerate(zip(COLOURS, SWATCHES, strict=True), 1)
        for held in [ui.held == number]
    ]
    spare = SYMBOLS[len(keys) + 1 : state.shape.size + 1]
    keys += [Control(f"digit={symbol}", symbol, "key", enabled=False) for symbol in spare]
    return keys[: state.shape.size]


@cache
def _modes(mode: str, target: int) -> tuple[Control, ...]:
    first = Control("mode=corner", "Corner", "key", icon=_CORNER_ICON, on=mode == "corner")
    if mode == "colour":
        label = f"Note {SYMBOLS[target]}" if target else "Cells"
        first = Control("target", label, "key", icon="target")
    return first, Control("mode=colour", "Colour", "key", icon=_COLOUR_ICON, on=mode == "colour")


def _figures(state: State, ui: Ui) -> list[Control]:
    return [
        Control(f"digit={it}", str(it), "key", enabled=caging.can_follow(state, ui, it))
        for it in (*range(1, 10), 0)
    ]


def _layout_keys(state: State, ui: Ui) -> list[Control]:
    keys, summing = [], ui.total is not None
    if state.layout.regions:
        able = len(ui.cells) == 2 and not summing
        keys += [
            Control("trade", "Trade", "key", icon="swap-horizontal", enabled=able, keys=("t",))
        ]
    if state.killer and not summing:
        able = not ui.cells.isdisjoint(state.shape.cage_of)
        keys += [Control("uncage", "Uncage", "key", icon="select-off", enabled=able, keys=("u",))]
    if state.killer:
        able = bool(ui.cells)
        keys += [
            Control("cage", "Cage", "key", icon="select", on=summing, enabled=able, keys=("k",))
        ]
    return keys


def _level_key(level: str, killer: bool) -> Control:
    note = {"expert": "tricky", "master": "chains"}.get(level, f"about {SHARES[level]:.0%}")
    return Control(f"hide={level}", level.capitalize(), "key", note="" if killer else note)
