"""Makes a `Puzzle` of what a reader has found: givens, a layout and the player's progress."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import isqrt

from ludolog.api import BadPuzzle, Puzzle, evolve
from ludolog_sudoku.grid import SIZES, Grid, fits, members, read_grid, write_grid
from ludolog_sudoku.rules import Note, Place, Setup
from ludolog_sudoku.shape import CLASSIC, Cage, Layout, shape_for, shape_of


def as_puzzle(grid: Grid, note: str = "", layout: Layout = CLASSIC) -> Puzzle:
    options = {"size": isqrt(len(grid)), "variant": layout.variant}
    asks = ("level",) if all(grid) else ()
    return Puzzle(Setup(write_grid(grid), layout=layout), options, asks=asks, note=note)


def resumed(puzzle: Puzzle, digits: Sequence[int], notes: Sequence[int] = ()) -> Puzzle:
    """Add the player's digits, and a mask of notes for each cell. Givens take neither."""
    givens = read_grid(puzzle.setup.givens)
    shape = shape_of(givens, puzzle.setup.layout)
    grid = tuple(given or digit for given, digit in zip(givens, digits, strict=True))
    if all(grid) and grid != givens and not shape.first_clash(grid):
        return remarked(puzzle, "The saved game is solved, so it opens at its start.")
    entries = (Place(*shape.place(c), grid[c]) for c in shape.cells if grid[c] != givens[c])
    marks = (Note(*shape.place(c), members(it)) for c, it in enumerate(notes) if it and not grid[c])
    return evolve(puzzle, setup=evolve(puzzle.setup, entries=tuple(entries), notes=tuple(marks)))


def remarked(puzzle: Puzzle, note: str) -> Puzzle:
    return evolve(puzzle, note=f"{puzzle.note} {note}".strip())


def solves(full: Puzzle, puzzle: Puzzle) -> bool:
    if not full.asks:
        return False
    givens, grid = read_grid(puzzle.setup.givens), read_grid(full.setup.givens)
    return len(grid) == len(givens) and fits(givens, grid)


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Put a line's number before the refusals of code that does not know it."""
    try:
        yield
    except BadPuzzle as error:
        raise type(error)(f"Line {line}: {error}") from error


def unplayed(name: str) -> BadPuzzle:
    return BadPuzzle(f"{name[:60]} is a variant that this game does not play.")


def check_size(size: int) -> None:
    if size not in SIZES:
        raise BadPuzzle(
            f"a {size}×{size} Sudoku is a variant that this game does not play. "
            "The sizes are 4×4, 6×6, 9×9 and 16×16."
        )


def number_in(text: str, allowed: range, what: str) -> int:
    text = text.strip()
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) in allowed):
        raise BadPuzzle(
            f"{what} is {text[:20]!r}, not a number from {allowed[0]} to {allowed[-1]}."
        )
    return int(text)


def boxes(size: int, high: int) -> list[frozenset[int]]:
    wide = size // high
    numbers = [cell // size // high * high + cell % size // wide for cell in range(size * size)]
    return [frozenset(c for c, it in enumerate(numbers) if it == box) for box in range(size)]


def diagonals(size: int) -> list[frozenset[int]]:
    return [frozenset(unit.cells) for unit in shape_for(size, Layout(diagonals=True)).diagonals]


def layout_of(size: int, groups: Iterable[frozenset[int]], cages: Iterable[Cage] = ()) -> Layout:
    """Return the layout whose boxes or regions, and diagonals, are these groups of cells.

    Regions and cages are put in reading order, so that one puzzle has one layout.
    """
    plain, regions, crossing = shape_for(size), set(groups), set(diagonals(size))
    if crossed := crossing <= regions:
        regions -= crossing
    lines = {frozenset(unit.cells) for unit in plain.rows + plain.columns}
    if len(regions) > size:
        regions -= lines
    if regions <= lines:
        raise unplayed("A Latin square, which has no boxes,")
    if len(regions) > size and all(len(region) == size for region in regions):
        raise unplayed("A Sudoku with extra groups of cells")
    if sorted(map(len, regions)) != [size] * size or set().union(*regions) != set(plain.cells):
        raise BadPuzzle(f"A jigsaw of this size needs {size} regions of {size} cells.")
    numbers = {c: n for n, region in enumerate(sorted(regions, key=min), 1) for c in region}
    is_plain = regions == {frozenset(unit.cells) for unit in plain.boxes}
    ordered = (Cage(tuple(sorted(cage.cells)), cage.total) for cage in cages)
    layout = Layout(
        "" if is_plain else write_grid(numbers[cell] for cell in plain.cells),
        crossed,
        tuple(sorted(ordered, key=lambda cage: cage.cells)),
    )
    return shape_for(size, layout).layout
