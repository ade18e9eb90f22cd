"""Draws the grid, a unit to a cell.

Highlights are shapes of their own under the digits, and cells come from a cache, so that a tap
leaves nearly every group the very object that the host drew before.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ludolog.api import Board, Group, Node, Polygon, Rect, Role, evolve
from ludolog_sudoku import cell_drawing, focus_drawing, outlines, palette
from ludolog_sudoku.focus import Focus
from ludolog_sudoku.rules import State
from ludolog_sudoku.shape import Unit
from ludolog_sudoku.sheet import Spot, band, corner, corner_spots, frame, note_spots, sheet, square
from ludolog_sudoku.ui import Ui

_MOST_NAMED = 12


class Flags(NamedTuple):
    """The cells whose digit is wrong, the cages that cannot add up, and the cells whose notes
    lack the true digit."""

    wrong: frozenset[int] = frozenset()
    broken: tuple[Unit, ...] = ()
    lacking: frozenset[int] = frozenset()


def draw(state: State, ui: Ui, flags: Flags, focus: Focus | None, centred: bool = False) -> Board:
    """Draw a state with the selection, or else with a focus.

    A focus has the board to itself: colours and corner notes go, and notes take their fixed places.
    """
    shape, size = state.shape, state.shape.size
    nodes: list[Node] = [Rect("paper", *corner(size, 0), size, size, Role.SURFACE)]
    wrong = flags.wrong.union(cell for it in flags.broken for cell in it.cells if state.grid[cell])
    if focus:
        blank, notes = (0,) * len(state.grid), focus_drawing.notes_shown(state.notes, focus)
        state = evolve(state, notes=notes, corners=blank, colours=blank, tints=frozenset())
        wrong, centred = wrong.union(focus.wrong), False
        nodes += focus_drawing.under(size, focus)
    else:
        nodes += _selected(state, ui)
        nodes += _colours(size, state.colours)
        if digit := _digit_in_mind(state, ui):
            nodes += _equals(state, digit, centred)
    nodes += [_fault(size, cell, not state.colours[cell]) for cell in sorted(wrong)]
    nodes.append(outlines.lines(shape, flags.broken))
    cells = cell_drawing.cells(state, wrong, ui.solution, centred)
    nodes += cells
    if focus:
        nodes += focus_drawing.over(shape, focus)
    else:
        nodes += [_lack(size, cell) for cell in sorted(flags.lacking)]
        nodes += _selection(state, ui, cells)
    return evolve(sheet(size).board(nodes), drags=True, holds=True)


def _digit_in_mind(state: State, ui: Ui) -> int:
    lone = state.grid[min(ui.cells)] if len(ui.cells) == 1 else 0
    return (ui.target if ui.mode == "colour" else ui.held) or lone


def _selected(state: State, ui: Ui) -> Iterator[Node]:
    shape = state.shape
    if len(ui.cells) != 1:
        for cell in sorted(ui.cells):
            yield square(f"selected-{cell}", shape.size, cell, Role.SOFT)
        return
    (cell,) = ui.cells
    for unit in shape.units_of[cell]:
        number = f"-{unit.number}" * (unit.kind == "diagonal")
        yield band(f"peers-{unit.kind}{number}", shape.size, unit, Role.FAINT)
    if cage := shape.cage_of.get(cell):
        yield band(f"cage-shade-{cage.number}", shape.size, cage, Role.SOFT_WARNING)
    yield square("selected", shape.size, cell, Role.SOFT)


def _selection(state: State, ui: Ui, cells: Sequence[Node]) -> Iterator[Node]:
    shape, several = state.shape, ui.cells != {ui.cell}
    if several and ui.cells:
        names = ", ".join(map(shape.name, sorted(ui.cells)[:_MOST_NAMED]))
        label = f"{len(ui.cells)} selected: {names}" + " and more" * (len(ui.cells) > _MOST_NAMED)
        yield outlines.around(shape.size, ui.cells, label)
    if ui.cell is not None and ui.cells <= {ui.cell}:
        label = f"Selected. {cells[ui.cell].label}"
        yield evolve(frame("selection", shape.size, ui.cell, Role.ACCENT), label=label)
    elif ui.cell is not None and ui.gathering:
        label = f"{'Selected' if ui.cell in ui.cells else 'Not selected'}. {cells[ui.cell].label}"
        yield evolve(_ring("cursor", shape.size, ui.cell, Role.MUTED), label=label)


@lru_cache(maxsize=4)
def _colours(size: int, colours: tuple[int, ...]) -> tuple[Node, ...]:
    return tuple(palette.wash(size, cell, own) for cell, own in enumerate(colours) if own)


def _equals(state: State, digit: int, centred: bool) -> Iterator[Node]:
    size, caged, corners = state.shape.size, bool(state.layout.cages), state.corners
    for cell, value in enumerate(state.grid):
        if value == digit and state.colours[cell]:
            yield _ring(f"equal-ring-{cell}", size, cell, Role.ACCENT)
        elif value == digit:
            yield square(f"equal-{cell}", size, cell, Role.SOFT)
        elif not value:
            if (notes := state.notes[cell]) >> digit & 1:
                spots = note_spots(size, notes, caged, centred or corners[cell] > 0)
                yield _note_shade("note", size, cell, digit, spots[digit])
            if corners[cell] >> digit & 1:
                spot = corner_spots(corners[cell], caged)[digit]
                yield _note_shade("corner", size, cell, digit, spot)


@lru_cache(maxsize=512)
def _ring(key: str, size: int, cell: int, stroke: Role) -> Rect:
    x, y = corner(size, cell)
    return Rect(key, x + 0.1, y + 0.1, 0.8, 0.8, stroke=stroke, radius=0.14)


@cache
def _fault(size: int, cell: int, shaded: bool) -> Group:
    """A shade with a corner flag, which also shows in greyscale."""
    x, y = corner(size, cell)
    shade = Rect(f"fault-{cell}-shade", 0, 0, 1, 1, Role.SOFT_BAD)
    flag = Polygon(f"fault-{cell}-flag", ((0.68, 0), (1, 0), (1, 0.32)), Role.BAD)
    return Group(f"fault-{cell}", x, y, (shade, flag) if shaded else (flag,))


def _lack(size: int, cell: int) -> Rect:
    label = f"The notes in row {cell // size + 1}, column {cell % size + 1} lack the true digit"
    return evolve(frame(f"lacking-{cell}", size, cell, Role.BAD), label=label)


@lru_cache(maxsize=8192)
def _note_shade(kind: str, size: int, cell: int, digit: int, spot: Spot) -> Rect:
    left, top = corner(size, cell)
    x, y = left + spot.x - spot.width / 2, top + spot.y - spot.height / 2
    return Rect(f"equal-{kind}-{cell}-{digit}", x, y, spot.width, spot.height, Role.SOFT)
