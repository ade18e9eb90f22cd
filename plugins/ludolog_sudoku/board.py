"""Draws the grid, a unit to a cell.

Highlights are shapes of their own under the digits, and cells come from a cache, so that a tap
leaves nearly every group the very object that the host drew before.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from ludolog.api import Board, Circle, Group, Line, Node, Polygon, Rect, Role, Text, evolve, kit
from ludolog_sudoku.focus import Focus
from ludolog_sudoku.grid import SYMBOLS, Grid, members, write_grid
from ludolog_sudoku.rules import State
from ludolog_sudoku.shape import Shape, Unit, shape_for

_NO_FOCUS = Focus()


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
    nodes: list[Node] = [Rect("paper", 0, 0, size, size, Role.SURFACE)]
    if focus:
        shown = dict(focus.notes)
        notes = tuple(shown.get(cell, marks) for cell, marks in enumerate(notes))
        nodes += _focus_shading(shape, focus)
    else:
        nodes += _shading(state, selected, digit)
    focus = focus or _NO_FOCUS
    wrong = state.repeats.union(focus.wrong)
    nodes += [_fault(size, cell) for cell in sorted(wrong)]
    nodes.append(kit.Grid(size, size).lines(width=0.008 + size * 0.0012, box=shape.box))

    first_cell = len(nodes)
    for cell, value in enumerate(state.grid):
        if solution and solution[cell] != value:
            nodes.append(_answer(size, cell, solution[cell], value))
        elif value:
            given = state.design or state.givens[cell] > 0
            nodes.append(_filled(size, cell, value, given, cell in wrong))
        else:
            nodes.append(_blank(size, cell, notes[cell]))

    nodes += [_badge(size, cell, digit, False) for cell, digit in focus.keys]
    nodes += [_badge(size, cell, digit, True) for cell, digit in focus.struck]
    nodes += [_frame(f"target-{cell}", size, cell, Role.WARNING) for cell in focus.targets]
    if selected is not None and focus is _NO_FOCUS:
        label = f"Selected. {nodes[first_cell + selected].label}"
        nodes.append(evolve(_frame("selection", size, selected, Role.ACCENT), label=label))
    return Board("grid", size, size, nodes)


def _shading(state: State, selected: int | None, digit: int) -> Iterator[Node]:
    shape = state.shape
    if selected is not None:
        for unit in shape.units_of[selected]:
            yield _band(f"peers-{unit.kind}", shape, unit, Role.FAINT)
        yield _square("selected", shape.size, selected, Role.SOFT)
    if digit:
        for cell, value in enumerate(state.grid):
            if value == digit:
                yield _square(f"equal-{cell}", shape.size, cell, Role.SOFT)
            elif not value and state.notes[cell] >> digit & 1:
                yield _note_shade(shape.size, cell, digit)


def _focus_shading(shape: Shape, focus: Focus) -> Iterator[Node]:
    for unit in dict.fromkeys(focus.units):
        yield _band(f"look-{unit.kind}-{unit.number}", shape, unit, Role.SOFT_WARNING)
    for cell in focus.cells:
        yield _square(f"reason-{cell}", shape.size, cell, Role.SOFT_GOOD, Role.GOOD)


def _band(key: str, shape: Shape, unit: Unit, fill: Role) -> Rect:
    top, left = divmod(unit.cells[0], shape.size)
    bottom, right = divmod(unit.cells[-1], shape.size)
    return Rect(key, left, top, right - left + 1, bottom - top + 1, fill)


@lru_cache(maxsize=1024)
def _square(key: str, size: int, cell: int, fill: Role, stroke: Role | None = None) -> Rect:
    y, x = divmod(cell, size)
    edge = 0.05 if stroke else 0
    return Rect(key, x + edge, y + edge, 1 - 2 * edge, 1 - 2 * edge, fill, stroke=stroke)


def _frame(key: str, size: int, cell: int, stroke: Role) -> Rect:
    y, x = divmod(cell, size)
    width = 0.02 + size * 0.004
    edge, side = width / 2, 1 - width
    return Rect(
        key, x + edge, y + edge, side, side, stroke=stroke, stroke_width=width, radius=width
    )


@cache
def _fault(size: int, cell: int) -> Group:
    """A shade with a corner flag, which also shows in greyscale."""
    y, x = divmod(cell, size)
    shade = Rect(f"fault-{cell}-shade", 0, 0, 1, 1, Role.SOFT_BAD)
    flag = Polygon(f"fault-{cell}-flag", ((0.68, 0), (1, 0), (1, 0.32)), Role.BAD)
    return Group(f"fault-{cell}", x, y, (shade, flag))


def _cell(size: int, cell: int, content: str, *nodes: Node) -> Group:
    shape = shape_for(size)
    y, x = divmod(cell, size)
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


def _slot(size: int, digit: int) -> tuple[float, float, float]:
    """Return the centre of a pencil mark's fixed place in its cell, and the place's width."""
    high, wide = shape_for(size).box
    width = 0.88 / wide
    down, across = divmod(digit - 1, wide)
    return 0.06 + (across + 0.5) * width, 0.5 + (down + 0.5 - high / 2) * width, width


@cache
def _note(size: int, cell: int, digit: int) -> Text:
    x, y, width = _slot(size, digit)
    return Text(f"note-{cell}-{digit}", x, y, SYMBOLS[digit], min(width, 0.28), Role.MUTED)


def _slot_square(key: str, size: int, cell: int, digit: int, fill: Role, radius: float) -> Rect:
    x, y, width = _slot(size, digit)
    row, column = divmod(cell, size)
    left, top = column + x - width / 2, row + y - width / 2
    return Rect(key, left, top, width, width, fill, radius=radius)


@cache
def _note_shade(size: int, cell: int, digit: int) -> Rect:
    return _slot_square(f"equal-note-{cell}-{digit}", size, cell, digit, Role.SOFT, 0)


def _badge(size: int, cell: int, digit: int, struck: bool) -> Group:
    """A pencil mark in a square if a hint uses it, and in a circle if the hint rules it out."""
    key, mark = f"badge-{cell}-{digit}", _note(size, cell, digit)
    square = _slot_square(f"{key}-back", size, cell, digit, Role.ACCENT, 0.03)
    x, y = square.x + square.width / 2, square.y + square.height / 2
    back = Circle(f"{key}-ring", x, y, square.width * 0.58, Role.BAD) if struck else square
    text = Text(f"{key}-digit", x, y, mark.text, mark.size, Role.ON_ACCENT, bold=True)
    return Group(key, 0, 0, (back, text))
