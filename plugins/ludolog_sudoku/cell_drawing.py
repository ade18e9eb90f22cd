"""Draws what each cell holds, a digit or notes, and words it for a screen reader."""

from functools import cache, lru_cache

from ludolog.api import Group, Line, Node, Paint, Rect, Role, Text
from ludolog_sudoku import palette
from ludolog_sudoku.grid import SYMBOLS, Grid, members, write_grid
from ludolog_sudoku.marking import COLOURS
from ludolog_sudoku.rules import State
from ludolog_sudoku.shape import Shape
from ludolog_sudoku.sheet import Spot, corner, corner_spots, note_spots

_Tints = tuple[tuple[int, int], ...]
"""A cell's coloured candidates, each a digit and a colour."""


@lru_cache(maxsize=4)
def cells(
    state: State, wrong: frozenset[int], solution: Grid | None, centred: bool
) -> tuple[Group, ...]:
    """Return a group for each cell. `solution` is shown wherever the grid differs from it."""
    size, caged, homes = state.shape.size, bool(state.layout.cages), _homes(state.shape)
    tints: dict[int, _Tints] = {}
    for cell, digit, colour in sorted(state.tints):
        tints[cell] = (*tints.get(cell, ()), (digit, colour))
    drawn = []
    for cell, value in enumerate(state.grid):
        home, colours = homes[cell], state.colours[cell]
        if solution and solution[cell] != value:
            drawn.append(_answer(size, cell, home, colours, solution[cell], value))
        elif value:
            given = state.design or state.givens[cell] > 0
            drawn.append(_filled(size, cell, home, colours, value, given, cell in wrong))
        else:
            notes, corners, own = state.notes[cell], state.corners[cell], tints.get(cell, ())
            drawn.append(_blank(size, cell, home, colours, notes, corners, own, caged, centred))
    return tuple(drawn)


@lru_cache(maxsize=16)
def _homes(shape: Shape) -> list[str]:
    """Say where each cell is, with what a variant adds to that."""
    homes = []
    for cell in shape.cells:
        units = shape.units_of[cell][2 if shape.layout.regions else 3 :]
        cage = [f"cage of {shape.total(shape.cage_of[cell])}"] if cell in shape.cage_of else []
        homes.append(", ".join([shape.where(cell).capitalize(), *map(str, units), *cage]))
    return homes


def _cell(size: int, cell: int, home: str, colours: int, content: str, *nodes: Node) -> Group:
    key, label = f"r{cell // size + 1}c{cell % size + 1}", f"{home}: {content}"
    if colours:
        label += ", coloured " + " and ".join(COLOURS[it - 1] for it in members(colours))
    return Group(key, *corner(size, cell), (_target(cell), *nodes), label=label)


@cache
def _target(cell: int) -> Rect:
    return Rect(f"cell-{cell}", 0, 0, 1, 1)


def _ink(role: Role, colours: int) -> Paint:
    return palette.INKS[role] if colours else role


def _digit(cell: int, digit: int, fill: Paint, bold: bool = False) -> Text:
    return Text(f"digit-{cell}-{digit}", 0.5, 0.5, SYMBOLS[digit], 0.62, fill, bold=bold)


@lru_cache(maxsize=2048)
def _filled(
    size: int, cell: int, home: str, colours: int, digit: int, given: bool, wrong: bool
) -> Group:
    fill = _ink(Role.BAD if wrong else Role.INK if given else Role.ACCENT, colours)
    content = SYMBOLS[digit] + ", given" * given + ", wrong" * wrong
    return _cell(size, cell, home, colours, content, _digit(cell, digit, fill, given))


@lru_cache(maxsize=2048)
def _blank(
    size: int,
    cell: int,
    home: str,
    colours: int,
    notes: int,
    corners: int,
    tints: _Tints,
    caged: bool,
    centred: bool,
) -> Group:
    spots, tinted = note_spots(size, notes, caged, centred or corners > 0), dict(tints)
    nodes: list[Node] = [
        palette.badge(f"tint-{cell}-{digit}", spots[digit], colour) for digit, colour in tints
    ]
    ink = _ink(Role.MUTED, colours)
    nodes += [
        _note("note", cell, it, spots[it], Role.INK if it in tinted else ink, it in tinted)
        for it in members(notes)
    ]
    words = [f"notes {write_grid(members(notes))}"] if notes else []
    words += [f"{SYMBOLS[digit]} is {COLOURS[colour - 1]}" for digit, colour in tints]
    if corners:
        ink = _ink(Role.ACCENT, colours)
        nodes += [
            _note("corner", cell, *it, ink, True) for it in corner_spots(corners, caged).items()
        ]
        words.append(f"corner notes {write_grid(members(corners))}")
    return _cell(size, cell, home, colours, ", ".join(words) or "blank", *nodes)


@lru_cache(maxsize=512)
def _answer(size: int, cell: int, home: str, colours: int, digit: int, instead_of: int) -> Group:
    good, bad = _ink(Role.GOOD, colours), _ink(Role.BAD, colours)
    nodes: list[Node] = [
        _digit(cell, digit, good),
        Line(f"answer-{cell}", ((0.32, 0.83), (0.68, 0.83)), good),
    ]
    if instead_of:
        nodes.append(Text(f"was-{cell}", 0.17, 0.78, SYMBOLS[instead_of], 0.28, bad))
        nodes.append(Line(f"was-{cell}-struck", ((0.07, 0.88), (0.27, 0.68)), bad))
    return _cell(size, cell, home, colours, f"the solution has {SYMBOLS[digit]}", *nodes)


@lru_cache(maxsize=8192)
def _note(kind: str, cell: int, digit: int, spot: Spot, ink: Paint, bold: bool) -> Text:
    return Text(f"{kind}-{cell}-{digit}", spot.x, spot.y, SYMBOLS[digit], spot.font, ink, bold=bold)
