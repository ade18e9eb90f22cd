"""Draws the grid, a unit to a cell.

Highlights are shapes of their own under the digits, and cells come from a cache, so that a tap
leaves nearly every group the very object that the host drew before.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from ludolog.api import Board, Group, Line, Node, Polygon, Rect, Role, Text, evolve
from ludolog_sudoku import focus_drawing, outlines
from ludolog_sudoku.focus import Focus
from ludolog_sudoku.grid import SYMBOLS, Grid, members, write_grid
from ludolog_sudoku.rules import State
from ludolog_sudoku.shape import shape_for
from ludolog_sudoku.sheet import band, corner, frame, sheet, slot, square


def draw(
    state: State,
    selected: int | None = None,
    digit: int = 0,
    focus: Focus | None = None,
    solution: Grid | None = None,
) -> Board:
    """Draw a state, with a cell and its peers and one digit highlighted, or else a focus.

    `solution` is shown wherever the grid differs from it.
    """
    shape, size = state.shape, state.shape.size
    notes = state.notes
    nodes: list[Node] = [Rect("paper", *corner(size, 0), size, size, Role.SURFACE)]
    if focus:
        notes = focus_drawing.notes_shown(notes, focus)
        nodes += focus_drawing.under(size, focus)
    else:
        nodes += _shading(state, selected, digit)
    wrong = state.repeats.union(focus.wrong if focus else ())
    nodes += [_fault(size, cell) for cell in sorted(wrong)]
    nodes.append(outlines.lines(shape))

    first_cell = len(nodes)
    for cell, value in enumerate(state.grid):
        if solution and solution[cell] != value:
            nodes.append(_answer(size, cell, solution[cell], value))
        elif value:
            given = state.design or state.givens[cell] > 0
            nodes.append(_filled(size, cell, value, given, cell in wrong))
        else:
            nodes.append(_blank(size, cell, notes[cell]))

    if focus:
        nodes += focus_drawing.over(size, focus)
    elif selected is not None:
        label = f"Selected. {nodes[first_cell + selected].label}"
        nodes.append(evolve(frame("selection", size, selected, Role.ACCENT), label=label))
    return sheet(size).board(nodes)


def _shading(state: State, selected: int | None, digit: int) -> Iterator[Node]:
    shape = state.shape
    if selected is not None:
        for unit in shape.units_of[selected]:
            number = f"-{unit.number}" * (unit.kind == "diagonal")
            yield band(f"peers-{unit.kind}{number}", shape.size, unit, Role.FAINT)
        yield square("selected", shape.size, selected, Role.SOFT)
    if digit:
        for cell, value in enumerate(state.grid):
            if value == digit:
                yield square(f"equal-{cell}", shape.size, cell, Role.SOFT)
            elif not value and state.notes[cell] >> digit & 1:
                yield _note_shade(shape.size, cell, digit)


@cache
def _fault(size: int, cell: int) -> Group:
    """A shade with a corner flag, which also shows in greyscale."""
    x, y = corner(size, cell)
    shade = Rect(f"fault-{cell}-shade", 0, 0, 1, 1, Role.SOFT_BAD)
    flag = Polygon(f"fault-{cell}-flag", ((0.68, 0), (1, 0), (1, 0.32)), Role.BAD)
    return Group(f"fault-{cell}", x, y, (shade, flag))


def _cell(size: int, cell: int, content: str, *nodes: Node) -> Group:
    shape = shape_for(size)
    x, y = corner(size, cell)
    label = f"{shape.where(cell).capitalize()}: {content}"
    return Group(shape.name(cell), x, y, (_target(cell), *nodes), label=label)


@cache
def _target(cell: int) -> Rect:
    return Rect(f"cell-{cell}", 0, 0, 1, 1)


def _digit(cell: int, digit: int, fill: Role, bold: bool = False) -> Text:
    return Text(f"digit-{cell}-{digit}", 0.5, 0.5, SYMBOLS[digit], 0.62, fill, bold=bold)


@lru_cache(maxsize=2048)
def _filled(size: int, cell: int, digit: int, given: bool, wrong: bool) -> Group:
    fill = Role.BAD if wrong else Role.INK if given else Role.ACCENT
    content = SYMBOLS[digit] + ", given" * given + ", wrong" * wrong
    return _cell(size, cell, content, _digit(cell, digit, fill, given))


@lru_cache(maxsize=2048)
def _blank(size: int, cell: int, notes: int) -> Group:
    digits = members(notes)
    content = f"notes {write_grid(digits)}" if notes else "blank"
    return _cell(size, cell, content, *[_note(size, cell, digit) for digit in digits])


@lru_cache(maxsize=512)
def _answer(size: int, cell: int, digit: int, instead_of: int) -> Group:
    nodes: list[Node] = [
        _digit(cell, digit, Role.GOOD),
        Line(f"answer-{cell}", ((0.32, 0.83), (0.68, 0.83)), Role.GOOD),
    ]
    if instead_of:
        nodes.append(Text(f"was-{cell}", 0.17, 0.2, SYMBOLS[instead_of], 0.28, Role.BAD))
        nodes.append(Line(f"was-{cell}-struck", ((0.07, 0.3), (0.27, 0.1)), Role.BAD))
    return _cell(size, cell, f"the solution has {SYMBOLS[digit]}", *nodes)


@cache
def _note(size: int, cell: int, digit: int) -> Text:
    x, y, width = slot(size, digit)
    return Text(f"note-{cell}-{digit}", x, y, SYMBOLS[digit], min(width, 0.28), Role.MUTED)


@cache
def _note_shade(size: int, cell: int, digit: int) -> Rect:
    (left, top), (x, y, width) = corner(size, cell), slot(size, digit)
    left, top = left + x - width / 2, top + y - width / 2
    return Rect(f"equal-note-{cell}-{digit}", left, top, width, width, Role.SOFT)
