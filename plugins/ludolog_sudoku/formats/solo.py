"""Game ids and saves of Simon Tatham's Solo, both ways."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_sudoku.formats import building
from ludolog_sudoku.formats.building import as_puzzle, at_line, number_in
from ludolog_sudoku.grid import Grid, members, read_grid
from ludolog_sudoku.shape import CLASSIC, Cage, Shape, Unit, shape_for

MAX_RECORDS = 50_000

_SIZE = r"[0-9]{1,2}(?:x[0-9]{1,2}[a-z0-9]{0,20}|[jkx][a-z0-9]{0,20})"
_ID = re.compile(rf"({_SIZE})([:#])(\S*)")
# Among other words or in an address, only a body that looks like cells is an id.
_ID_WITHIN = re.compile(
    rf"(?<![a-z0-9])({_SIZE})(:) ?(?=[a-z,]*[0-9_])([a-z0-9_,]{{7,}})(?![^\s\"])"
)
_SETTINGS = re.compile(r"([0-9]{1,2})(?:x([0-9]{1,2}))?((?:[a-z][a-z0-9]{0,30})?)")
_RECORD = re.compile(r"\s*([A-Za-z]{2,8}) *:([0-9]{1,6}):(.*)")
_MOVE = re.compile(r"([RP])([0-9]{1,2}),([0-9]{1,2}),([0-9]{1,2})")
_SAVE_TITLE = "Simon Tatham's Portable Puzzle Collection"


def read_id(text: str, line: int) -> Puzzle | None:
    """Read a line that holds an id, and return `None` for any other."""
    text = text.strip().strip('"').lower().removeprefix("solo:").lstrip()
    text = text.replace("%3a", ":").replace("%2c", ",")
    if ":" not in text and "#" not in text:
        return None
    ids = [whole.groups()] if (whole := _ID.fullmatch(text)) else _ID_WITHIN.findall(text)
    if not ids:
        return None
    if ids[1:]:
        raise BadPuzzle(f"Line {line} holds several puzzles. Give each a line of its own.")
    settings, kind, body = ids[0]
    if kind == "#":
        raise BadPuzzle(f"Line {line} is a Solo random seed. Copy the game id instead.")
    with at_line(line):
        return _puzzle(settings, body.rstrip(",;"))


def _puzzle(settings: str, body: str) -> Puzzle:
    if not (found := _SETTINGS.fullmatch(settings)):
        raise BadPuzzle(f"{settings[:20]!r} is not the size of a Solo game.")
    high, flags = int(found[1]), found[3]
    wide = int(found[2]) if found[2] else 1 if "j" in flags else high
    size, jigsaw, killer = high * wide, "j" in flags or wide == 1, "k" in flags
    if strange := re.search("[^a-z0-9_,]", body):
        raise UnknownFormat(f"{strange[0]!r} does not belong in a Solo id.")
    cells, *parts = body.split(",")
    if parts and not jigsaw and not killer:
        raise UnknownFormat("this is another of Tatham's games, or a Solo id without its j or k.")
    building.check_size(size)
    if len(parts) != (needed := jigsaw + 2 * killer):
        raise BadPuzzle(
            f"a {settings} Solo id has {needed + 1} parts between commas, not {len(parts) + 1}."
        )
    grid = _numbers(cells, size, size)
    is_plain = not jigsaw and (high, wide) == shape_for(size).box
    if is_plain and not killer and "x" not in flags:
        return as_puzzle(grid)
    groups = _areas(parts[0], size) if jigsaw else building.boxes(size, high)
    groups += building.diagonals(size) if "x" in flags else []
    cages = _cages(parts[-2], parts[-1], size) if killer else []
    note = f"Boxes that are {high} high and {wide} wide are played as a jigsaw's regions."
    layout = building.layout_of(size, groups, cages)
    return as_puzzle(grid, "" if is_plain or jigsaw else note, layout)


def _numbers(text: str, size: int, most: int) -> Grid:
    """Read a number for each cell. A letter is a run of blanks."""
    numbers: list[int] = []
    for token in re.findall("[0-9]{1,3}|[a-z]", text[:2000]):
        if token.isalpha():
            numbers += [0] * (ord(token) - ord("a") + 1)
        elif 1 <= int(token) <= most:
            numbers.append(int(token))
        else:
            raise BadPuzzle(f"{token!r} does not belong in a {size}×{size} Solo id.")
    if len(numbers) != size * size:
        raise BadPuzzle(f"this Solo id has {len(numbers)} cells, not {size * size}.")
    return tuple(numbers)


def _neighbours(size: int) -> list[tuple[int, int]]:
    """List the pairs of cells that a wall may part: along each row, then down each column."""
    steps = [(line, step) for line in range(size) for step in range(size - 1)]
    across = [(row * size + at, row * size + at + 1) for row, at in steps]
    return across + [(at * size + column, (at + 1) * size + column) for column, at in steps]


def _areas(text: str, size: int) -> list[frozenset[int]]:
    """Read walls. A letter counts the gaps before the next one, but none follows a `z`."""
    if digit := re.search("[0-9]", text):
        raise BadPuzzle(f"{digit[0]!r} does not belong among the walls of a Solo id.")
    pairs, walls = _neighbours(size), list[bool]()
    for letter in text[:2000]:
        walls += [False] * max(0, ord(letter) - ord("a") + 1) + [True] * (letter != "z")
    if len(walls) != len(pairs) + 1 or not walls.pop():
        raise BadPuzzle(f"the walls of this Solo id do not fit a {size}×{size} grid.")
    area_of = {cell: frozenset([cell]) for cell in range(size * size)}
    for (one, other), wall in zip(pairs, walls, strict=True):
        if not wall:
            joined = area_of[one] | area_of[other]
            area_of |= dict.fromkeys(joined, joined)
    return list(dict.fromkeys(area_of.values()))


def _cages(walls: str, sums: str, size: int) -> list[Cage]:
    totals, cages = _numbers(sums, size, 999), []
    for area in _areas(walls, size):
        found = [totals[cell] for cell in area if totals[cell]]
        if len(found) != 1:
            where = shape_for(size).name(min(area))
            raise BadPuzzle(f"the cage at {where} has {len(found)} sums, not one.")
        cages.append(Cage(tuple(area), found[0]))
    return cages


def read_save(text: str, start: int, line: int) -> tuple[list[Puzzle], int]:
    """Read the save that begins at an offset and a line. Also return where it ends."""
    header: dict[str, tuple[str, int]] = {}
    moves: list[tuple[str, str, int]] = []
    end, last = start, line
    for _ in range(MAX_RECORDS + 1):
        if not (record := _RECORD.match(text, end)):
            break
        key, value = record[1].upper(), record[3].strip()
        if key == "SAVEFILE" and header:
            break
        last, end = last + record[0].count("\n"), record.end()
        if len(value) != int(record[2]) and key != "SAVEFILE":
            raise BadPuzzle(f"Line {last}: the save's {key} is damaged or cut off.")
        if key in ("MOVE", "SOLVE", "RESTART"):
            moves.append((key, value.upper(), last))
        else:
            header[key] = value.lower(), last
    else:
        raise BadPuzzle(f"Line {line}: the save is over the limit of {MAX_RECORDS:,} records.")
    if (game := header.get("GAME", ("solo",))[0]) != "solo":
        raise UnknownFormat(f"Line {line}: this is a save of Tatham's {game[:20].title()}.")
    for key in ("GAME", "CPARAMS", "DESC", "NSTATES", "STATEPOS"):
        if key not in header:
            raise BadPuzzle(f"Line {last}: the save is damaged or cut off. It has no {key}.")
    with at_line(header["DESC"][1]):
        puzzle = _puzzle(header["CPARAMS"][0], header["DESC"][0])
    with at_line(last):
        if header["NSTATES"][0] != str(len(moves) + 1):
            raise BadPuzzle("the save is damaged or cut off. NSTATES does not match its moves.")
        made = number_in(header["STATEPOS"][0], range(1, len(moves) + 2), "STATEPOS") - 1
    return [_replayed(puzzle, moves[:made])], end


def _replayed(puzzle: Puzzle, moves: Iterable[tuple[str, str, int]]) -> Puzzle:
    """R writes a digit, P switches a note and M pencils in every digit."""
    givens, shape = read_grid(puzzle.setup.givens), shape_for(puzzle.options["size"])
    size, blank = shape.size, [0] * len(givens)
    digits, notes = list(givens), list(blank)
    for key, move, line in moves:
        found = _MOVE.fullmatch(move)
        x, y, digit = map(int, found.groups()[1:]) if found else (size, size, 0)
        if key == "RESTART":
            digits, notes = list(givens), list(blank)
        elif key == "SOLVE":
            with at_line(line):
                numbers = move[1:].split(",", len(givens) - 1)
                digits = [number_in(it, range(1, size + 1), "a digit") for it in numbers]
                digits += blank[len(digits) :]
        elif move == "M":
            notes = [0 if it else shape.all_digits for it in digits]
        elif max(x, y) >= size or digit > size:
            raise BadPuzzle(f"Line {line}: {move[:20]!r} is not a move in this Solo game.")
        elif move[0] == "P" and digit:
            notes[y * size + x] ^= 1 << digit
        else:
            digits[y * size + x], notes[y * size + x] = digit, 0
    return building.resumed(puzzle, digits, notes)


def holds(shape: Shape) -> bool:
    """Tell whether walls alone can draw a layout: each area is in one piece, and no cell is out."""
    return shape.layout == CLASSIC or all(
        set(_areas(_write_walls(units, shape.size), shape.size))
        == {frozenset(unit.cells) for unit in units}
        for units in (shape.boxes, shape.cages)
        if units
    )


def write_id(shape: Shape, grid: Grid) -> str:
    layout, parts = shape.layout, [_write_numbers(grid)]
    settings = f"{shape.size}j" if layout.regions else "{}x{}".format(*shape.box)
    if layout.regions:
        parts.append(_write_walls(shape.boxes, shape.size))
    if layout.cages:
        totals = {min(cage.cells): cage.total for cage in layout.cages}
        parts.append(_write_walls(shape.cages, shape.size))
        parts.append(_write_numbers([totals.get(cell, 0) for cell in shape.cells]))
    return f"{settings}{'x' * layout.diagonals}{'k' * bool(layout.cages)}:{','.join(parts)}"


def _write_numbers(numbers: Sequence[int]) -> str:
    text = ""
    for filled, run in groupby(numbers, bool):
        if filled:
            text += "_".join(map(str, run))
        else:
            whole, rest = divmod(len(list(run)) - 1, 26)
            text += "z" * whole + chr(ord("a") + rest)
    return text


def _write_walls(units: Iterable[Unit], size: int) -> str:
    area = {cell: unit.number for unit in units for cell in unit.cells}
    marks = "".join("." if area.get(a) == area.get(b) else "|" for a, b in _neighbours(size))
    runs = (divmod(len(gaps), 26) for gaps in marks.split("|"))
    return "".join(
        "z" * whole + (chr(ord("a") + rest - 1) if rest else "_") for whole, rest in runs
    )


def write_save(shape: Shape, givens: Grid, grid: Grid, notes: Sequence[int]) -> str:
    settings, body = write_id(shape, givens).split(":")
    moves = []
    for cell in shape.cells:
        y, x = divmod(cell, shape.size)
        if grid[cell] != givens[cell]:
            moves.append(f"R{x},{y},{grid[cell]}")
        elif not grid[cell]:
            moves += [f"P{x},{y},{digit}" for digit in members(notes[cell])]
    states = str(len(moves) + 1)
    header = {"SAVEFILE": _SAVE_TITLE, "VERSION": "1", "GAME": "Solo", "PARAMS": settings}
    header |= {"CPARAMS": settings, "DESC": body, "NSTATES": states, "STATEPOS": states}
    records = [*header.items(), *(("MOVE", move) for move in moves)]
    return "\n".join(f"{key:8}:{len(value)}:{value}" for key, value in records)
