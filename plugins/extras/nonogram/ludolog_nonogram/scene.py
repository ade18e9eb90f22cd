"""What the puzzle looks like: the grid while it is played, and the picture once it is won."""

from functools import lru_cache
from zlib import crc32

from ludolog import api
from ludolog.api import Role, kit
from ludolog.api.kit import Cell
from ludolog_nonogram import clues, rules, solver
from ludolog_nonogram.gestures import GRID, Ui, stroke_move
from ludolog_nonogram.lines import BLANK, CROSSED, FILLED, ticks
from ludolog_nonogram.rules import SYMBOLS, Ink, Line, Mark, Rows, State

_WORDS = {FILLED: "filled", CROSSED: "crossed", BLANK: "blank"}
_PENS = ((Ink.FILL, "Fill", "square-rounded"), (Ink.CROSS, "Cross", "close"))
_EDGE = 0.1
_SMALL_PRINT_FROM = 15
_ADVICE = "Fill each line's runs in order. Drag to paint, and hold for the other mark."
_PALETTES = (
    ((0x14, 0x9C, 0x94), (0x3B, 0x4F, 0xD0)),
    ((0xE8, 0x86, 0x1A), (0xC2, 0x2B, 0x66)),
    ((0x78, 0xAC, 0x2C), (0x0F, 0x7A, 0x78)),
    ((0xDB, 0x52, 0x96), (0x62, 0x45, 0xCC)),
)


@api.frozen
class Focus:
    """What a hint points at: lines to look at, cells to ring, and marks to show faintly."""

    lines: tuple[Line, ...] = ()
    cells: tuple[Cell, ...] = ()
    marks: tuple[Mark, ...] = ()


def scene(state: State, frame: api.Frame) -> api.Scene:
    setup, ui = state.setup, frame.ui or Ui()
    controls = tuple(
        api.Control(ink.value, label, icon=icon, on=ui.pen is ink, keys=("p",) * (ui.pen != ink))
        for ink, label, icon in _PENS
    )
    figures = (
        api.Figure("Filled", state.filled, key="filled"),
        api.Figure("Total", setup.total, key="total"),
    )
    if state.solved:
        return api.Scene(_picture(state.marks), controls=controls, figures=figures)

    wrong: frozenset[Cell] = frozenset()
    unsure = False
    if frame.active and frame.preferences["mistakes"]:
        sure = solver.settled(setup)
        wrong = frame.analysis or solver.differences(state.marks, sure)
        unsure = BLANK in "".join(sure)
    message = _message(state, len(wrong)) if frame.active else ""
    ui = ui if frame.active else Ui()
    if ui.stroke and (move := stroke_move(state, ui.pen, ui.stroke)):
        state, wrong = rules.apply(state, move), wrong.difference(move.cells)
    focus = frame.focus or Focus()
    boards = [_board(state, ui, focus, wrong)]
    if frame.active and max(setup.grid.rows, setup.grid.cols) >= _SMALL_PRINT_FROM:
        boards.append(_close_up(state, ui.cursor or (0, 0), focus))
    return api.Scene(boards, controls=controls, figures=figures, message=message, analyse=unsure)


def on_paper(setup: rules.Setup, marks: Rows) -> api.Scene:
    """Draw the clues as they are before any mark, and of the marks only the filled cells."""
    grid = clues.grid_beside_clues(setup)
    nodes: list[api.Node] = [grid.lines(width=0.022, box=(5, 5))]
    nodes += [clues.beside(line, grid) for line in rules.blank(setup).lines]
    for row, line in enumerate(marks):
        nodes.append(_row(grid, row, line.replace(CROSSED, BLANK), frozenset()))
    return api.Scene(api.Board(GRID, grid.x + grid.cols + _EDGE, grid.y + grid.rows + _EDGE, nodes))


def _message(state: State, wrong: int) -> str:
    for line in state.lines:
        if ticks(line.clue, line.marks) is None:
            return f"The marks in {line.name} do not fit its clue."
    if wrong:
        return f"{kit.counted(wrong, 'mark is', 'marks are')} wrong."
    return _ADVICE if state == rules.blank(state.setup) else ""


def _board(state: State, ui: Ui, focus: Focus, wrong: frozenset[Cell]) -> api.Board:
    grid = clues.grid_beside_clues(state.setup)
    nodes: list[api.Node] = [_paper(grid)]
    if ui.cursor:
        nodes.append(_band("cursor-row", grid, False, ui.cursor[0], Role.SOFT))
        nodes.append(_band("cursor-column", grid, True, ui.cursor[1], Role.SOFT))
    for line in focus.lines:
        band = _band(f"look-at-{line.name}", grid, line.upright, line.index, Role.SOFT_WARNING)
        nodes.append(api.evolve(band, stroke=Role.WARNING, stroke_width=0.06))
    nodes.append(grid.lines(width=0.022, box=(5, 5)))
    for row, marks in enumerate(state.marks):
        nodes.append(_row(grid, row, marks, frozenset(col for at, col in wrong if at == row)))
    nodes += [clues.beside(line, grid) for line in state.lines]
    for move in focus.marks:
        for cell in move.cells:
            key = f"maybe-{kit.cell_name(cell)}"
            shapes = _mark(key, SYMBOLS[move.ink], False)
            nodes.append(api.Group(key, *grid.corner(cell), shapes, opacity=0.45))
    nodes += [_ring(f"ring-{kit.cell_name(it)}", grid, it, Role.WARNING) for it in focus.cells]
    if ui.cursor:
        ring = _ring("cursor", grid, ui.cursor, Role.ACCENT)
        nodes.append(api.evolve(ring, label=f"On {_label(ui.cursor, state.at(ui.cursor))}"))
    if len(ui.stroke) > 1:
        nodes += _stroke(state, grid, ui.stroke)
    size = grid.x + grid.cols + _EDGE, grid.y + grid.rows + _EDGE
    return api.Board(GRID, *size, nodes, drags=True, holds=True)


def _band(key: str, grid: kit.Grid, upright: bool, index: int, fill: Role) -> api.Rect:
    """Tint a line and its clue."""
    if upright:
        return api.Rect(key, grid.x + index, 0.04, 1, grid.y + grid.rows - 0.04, fill, radius=0.15)
    return api.Rect(key, 0.04, grid.y + index, grid.x + grid.cols - 0.04, 1, fill, radius=0.15)


@lru_cache(maxsize=32)
def _paper(grid: kit.Grid) -> api.Group:
    """Every other clue has a stripe, which leads the eye to its line."""
    stripes = [
        *(_band(f"stripe-r{n}", grid, False, n, Role.SURFACE) for n in range(0, grid.rows, 2)),
        *(_band(f"stripe-c{n}", grid, True, n, Role.SURFACE) for n in range(0, grid.cols, 2)),
    ]
    sheet = api.Rect("sheet", grid.x, grid.y, grid.cols, grid.rows, Role.SURFACE)
    return api.Group("paper", 0, 0, [*stripes, sheet])


@lru_cache(maxsize=512)
def _row(grid: kit.Grid, row: int, marks: str, wrong: frozenset[int]) -> api.Group:
    cells = (_cell((row, col), mark, col in wrong) for col, mark in enumerate(marks))
    return api.Group(f"cells-{row}", grid.x, grid.y + row, cells)


@lru_cache(maxsize=8192)
def _cell(cell: Cell, mark: str, wrong: bool) -> api.Group:
    key = kit.cell_name(cell)
    shapes = _mark(key, mark, wrong) or [api.Rect(f"{key}-blank", 0, 0, 1, 1)]
    return api.Group(key, cell[1], 0, shapes, label=_label(cell, mark) + ", wrong" * wrong)


def _label(cell: Cell, mark: str) -> str:
    return f"Row {cell[0] + 1}, column {cell[1] + 1}, {_WORDS[mark]}"


def _mark(key: str, mark: str, wrong: bool) -> list[api.Node]:
    """A wrong fill bears an exclamation mark, and a wrong cross a ring."""
    shapes: list[api.Node] = []
    if mark == FILLED:
        fill = Role.BAD if wrong else Role.INK
        shapes.append(api.Rect(f"{key}-fill", 0.07, 0.07, 0.86, 0.86, fill, radius=0.1))
        if wrong:
            shapes.append(api.Text(f"{key}-wrong", 0.5, 0.5, "!", 0.7, Role.ON_ACCENT, bold=True))
    elif mark == CROSSED:
        ring, ink = (Role.BAD, Role.BAD) if wrong else (None, Role.MUTED)
        shapes.append(api.Circle(f"{key}-ground", 0.5, 0.5, 0.4, stroke=ring, stroke_width=0.08))
        for name, top, bottom in (("down", 0.33, 0.67), ("up", 0.67, 0.33)):
            ends = (0.33, top), (0.67, bottom)
            shapes.append(api.Line(f"{key}-{name}", ends, ink, stroke_width=0.07))
    return shapes


def _ring(key: str, grid: kit.Grid, cell: Cell, stroke: Role) -> api.Rect:
    return api.Rect(key, *grid.corner(cell), 1, 1, stroke=stroke, stroke_width=0.12, radius=0.12)


def _stroke(state: State, grid: kit.Grid, stroke: tuple[Cell, ...]) -> list[api.Node]:
    """Frame an unfinished stroke, and show its length clear of the finger.

    Where it joins other filled cells, the length of the whole run follows in brackets.
    """
    (row, col), upright = stroke[-1], stroke[0][1] == stroke[-1][1]
    marks, place = (state.column(col).marks, row) if upright else (state.marks[row], col)
    run = len(marks) - len(marks[:place].rstrip(FILLED)) - len(marks[place:].lstrip(FILLED))
    joins = run > len(stroke) and all(state.at(cell) == FILLED for cell in stroke)
    text = f"{len(stroke)}" + f" ({run})" * joins
    tall = max(0.7, max(grid.x + grid.cols, grid.y + grid.rows) / 15)
    wide = tall * (0.65 + 0.35 * len(text))
    x, y = grid.corner(stroke[-1])
    x = x - tall - wide if upright else x + 0.5 - wide / 2
    y = y + 0.5 - tall / 2 if upright else y - 1.8 * tall
    x, y = max(0, min(x, grid.x + grid.cols - wide)), max(0, min(y, grid.y + grid.rows - tall))
    shapes = (
        api.Rect("count-ground", 0, 0, wide, tall, Role.ACCENT, radius=tall / 2),
        api.Text("count-text", wide / 2, tall / 2, text, 0.62 * tall, Role.ON_ACCENT, bold=True),
    )
    frame = _ring("stroke", grid, min(stroke), Role.ACCENT)
    return [
        api.evolve(frame, height=len(stroke)) if upright else api.evolve(frame, width=len(stroke)),
        api.Group("count", x, y, shapes, label=f"A stroke of {len(stroke)} cells"),
    ]


def _close_up(state: State, cursor: Cell, focus: Focus) -> api.Board:
    """Repeat the clues of the cursor or of a hint in large print, for a small or zoomed board."""
    setup, indent = state.setup, 3.0
    nodes: list[api.Node] = []
    for y, line in enumerate(focus.lines or (state.row(cursor[0]), state.column(cursor[1]))):
        name = line.name.capitalize()
        nodes.append(api.Text(f"name-{y}", 0.1, y + 0.5, name, 0.52, Role.MUTED, align="left"))
        nodes.append(clues.clue(line, indent, y, upright=False))
    width = max(11, indent + clues.reach(setup.rows + setup.columns, False))
    return api.Board("clues", width, 2, nodes)


@lru_cache(maxsize=8)
def _picture(marks: Rows) -> api.Board:
    """Draw the filled cells alone, in colours that shade from top to bottom."""
    rows = [row.replace(CROSSED, BLANK) for row in marks]
    top, bottom = _PALETTES[crc32("".join(rows).encode()) % len(_PALETTES)]
    margin = max(len(rows), len(rows[0])) / 14
    width, height = len(rows[0]) + 2 * margin, len(rows) + 2 * margin
    label = f"The finished picture, {len(rows[0])} by {len(rows)} cells"
    nodes = [api.Rect("card", 0, 0, width, height, Role.SURFACE, radius=margin / 2, label=label)]
    for row, text in enumerate(rows):
        shade = [a + (b - a) * row // len(rows) for a, b in zip(top, bottom, strict=True)]
        lighter = [it + (255 - it) // 4 for it in shade]
        colour = api.Colour(f"#{bytes(shade).hex()}", f"#{bytes(lighter).hex()}")
        x, y = margin + 0.02, margin + row + 0.02
        nodes += [
            api.Rect(f"dot-{row}-{col}", x + col, y, 0.96, 0.96, colour, radius=0.12)
            for col, mark in enumerate(text)
            if mark == FILLED
        ]
    return api.Board("picture", width, height, nodes)
