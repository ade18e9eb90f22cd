"""JSON documents of a known kind: ipuz, both ways, and the saves of GNOME Sudoku.

Their keys arrive in lower case.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_sudoku.formats import building
from ludolog_sudoku.formats.building import as_puzzle, number_in, resumed, unplayed
from ludolog_sudoku.grid import SYMBOLS, Grid, mask_of, members
from ludolog_sudoku.shape import Cage, Layout, Shape, shape_for

_IPUZ = "http://ipuz.org/"
_IPUZ_KINDS = {"sudoku", "wordoku", "diagonalsudoku", "jigsawsudoku", "killersudoku"}
_RULES = re.compile(
    "cage|killer|region|jigsaw|irregular|zone|diagonal|hyper|windoku|samurai|thermo|arrow|kropki"
    "|sandwich|knight|anti.?king|consecutive|disjoint|whisper|renban|palindrome|constraint"
    "|(less|greater).?than|inequalit|^(odd|even|equal|x|xv)$|sudoku.?x|x.?sudoku"
)


def read(fields: dict[str, Any]) -> Puzzle | None:
    """Return `None` for an object of another kind."""
    kinds = [kind.lower() for kind in _listed(fields.get("kind")) if isinstance(kind, str)]
    if any("ipuz.org/" in kind for kind in kinds):
        return _ipuz(fields, kinds)
    cells = [_fields(cell) for cell in _listed(fields.get("cells"))[:1000]]
    if cells and {"position", "fixed"} <= cells[0].keys():
        check_classic(fields)
        return _gnome(cells)
    return None


def check_classic(fields: dict[str, Any]) -> None:
    """Refuse an object that speaks of more rules, since its grid alone is another puzzle."""
    for key, value in fields.items():
        if isinstance(value, str):
            word = value.lower()[:60]
            is_other = key == "variant" and not re.match("classic|standard|normal|regular|$", word)
            if is_other or (key in ("type", "kind", "mode", "rules") and _RULES.search(word)):
                raise UnknownFormat(f"the variant {value[:40]!r} is not read from this data.")
        elif value and isinstance(value, list | dict | bool) and _RULES.search(key[:200]):
            raise UnknownFormat(f"a Sudoku with {key[:40]!r} is not read from this data.")


def symbol(value: Any) -> str:
    """Return a cell's text in upper case, and "" for the blanks that programs use."""
    text = str(value).strip().upper().removesuffix(".0")
    return "" if text in ("NONE", "NAN", "-1") else text


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _fields(value: Any) -> dict[str, Any]:
    return {key.lower(): it for key, it in value.items()} if isinstance(value, dict) else {}


def _gnome(cells: list[dict[str, Any]]) -> Puzzle:
    givens, digits, notes, seen = [0] * 81, [0] * 81, [0] * 81, set()
    for fields in cells:
        place = [
            number_in(symbol(it), range(9), "a position") for it in _listed(fields.get("position"))
        ]
        if len(place) != 2 or not isinstance(fields.get("fixed"), bool):
            raise BadPuzzle("a cell of a GNOME Sudoku save needs its row, its column and 'fixed'.")
        cell = 9 * place[0] + place[1]
        where = shape_for(9).name(cell)
        if cell in seen:
            raise BadPuzzle(f"the save has {where} twice.")
        seen.add(cell)
        digits[cell] = number_in(symbol(fields.get("value")), range(10), f"the digit in {where}")
        givens[cell] = digits[cell] if fields["fixed"] else 0
        marks = _listed(fields.get("earmarks"))
        notes[cell] = mask_of(
            number_in(symbol(it), range(1, 10), f"a note in {where}") for it in marks
        )
    return resumed(as_puzzle(tuple(givens)), digits, notes)


def _ipuz(fields: dict[str, Any], kinds: list[str]) -> Puzzle:
    names = [kind.partition("#")[0].rstrip("/").rpartition("/")[2] for kind in kinds]
    if not any("ipuz.org/sudoku" in kind for kind in kinds):
        raise UnknownFormat(f"this ipuz file is of the kind {names[0][:40]}, not sudoku.")
    if strange := [name for name in names if name not in _IPUZ_KINDS]:
        raise unplayed(f"ipuz's {strange[0]}")
    check_classic({key: it for key, it in fields.items() if key not in ("zones", "cages")})
    for style in _fields(fields.get("styles")).values():
        _check_style(style)
    if not (size := len(_listed(fields.get("puzzle")))):
        raise BadPuzzle("this ipuz file has no 'puzzle'.")
    building.check_size(size)
    shape, charset = shape_for(size), symbol(fields.get("charset"))
    if charset and not len(charset) == len(set(charset)) == size:
        raise BadPuzzle(f"the charset of a {size}×{size} Sudoku needs {size} different symbols.")
    ours = {str(digit): digit for digit in shape.digits} | {SYMBOLS[d]: d for d in shape.digits}
    known = {it: digit for digit, it in enumerate(charset, 1)} or ours
    if set(charset) <= ours.keys():
        known = ours
    empty = symbol(fields.get("empty", 0))
    known = dict.fromkeys(("", "0", "."), 0) | known | ({empty: 0} if "empty" in fields else {})

    def digit(value: Any, cell: int) -> int:
        if (text := symbol(value)) not in known:
            raise BadPuzzle(f"{text[:20]!r} in {shape.name(cell)} is not a digit of this Sudoku.")
        return known[text]

    givens, digits, notes = [], [0] * size**2, [0] * size**2
    for cell, it in enumerate(_grid(fields, "puzzle", size)):
        if isinstance(it, dict):
            parts = _fields(it)
            _check_style(parts.get("style"))
            it = parts.get("given", parts.get("value", parts.get("cell")))
        givens.append(digit(it, cell))
    for cell, it in enumerate(_grid(fields, "saved", size) if fields.get("saved") else ()):
        parts = (
            _fields(it) if isinstance(it, dict) else {"hints" if it == _listed(it) else "guess": it}
        )
        digits[cell] = digit(parts.get("guess"), cell)
        notes[cell] = mask_of(digit(hint, cell) for hint in _listed(parts.get("hints"))) & ~1
    note = "" if set(charset) <= ours.keys() else f"The file's {charset} are shown as digits."
    return resumed(as_puzzle(tuple(givens), note, _layout(fields, names, size)), digits, notes)


def _check_style(style: Any) -> None:
    if any(_fields(style).get(key) for key in ("lessthan", "greaterthan", "equal")):
        raise unplayed("A Sudoku with signs between its cells")


def _grid(fields: dict[str, Any], key: str, size: int) -> list[Any]:
    rows = [_listed(row) for row in _listed(fields[key])]
    if list(map(len, rows)) != [size] * size:
        raise BadPuzzle(f"this ipuz file's {key!r} needs {size} rows of {size} cells.")
    return [cell for row in rows for cell in row]


def _layout(fields: dict[str, Any], names: list[str], size: int) -> Layout:
    zones, cages = ([_fields(it) for it in _listed(fields.get(key))] for key in ("zones", "cages"))
    if len(zones) + len(cages) > 2 * size * size:
        raise BadPuzzle("this ipuz file has more zones and cages than its grid can hold.")
    areas = [_places(group, size) for group in zones + cages]
    # Programs differ on whether rows and columns count from 0 or from 1.
    numbers = {number for area in areas for place in area for number in place}
    if (
        areas
        and len(numbers & {0, size}) != 1
        and (0 in numbers or fields.get("origin") != "Ludolog")
    ):
        raise BadPuzzle("this ipuz file does not settle whether its cells count from 0 or from 1.")
    first = 0 if 0 in numbers else 1
    cells = [tuple((y - first) * size + x - first for x, y in area) for area in areas]
    groups = [frozenset(area) for area in cells[: len(zones)]]
    if fields.get("boxes", "jigsawsudoku" not in names):
        groups += building.boxes(size, shape_for(size).box[0])
    if "diagonalsudoku" in names:
        groups += building.diagonals(size)
    if any(cage.get("operator", "+") not in ("+", "", None) for cage in cages):
        raise unplayed("Calcudoku, whose cages are not all sums,")
    if "killersudoku" in names and not cages:
        raise BadPuzzle("this ipuz file is called a killer Sudoku, but has no cages.")
    sums = (number_in(symbol(cage.get("value")), range(1, 1000), "a cage's sum") for cage in cages)
    return building.layout_of(size, groups, map(Cage, cells[len(zones) :], sums))


def _places(group: dict[str, Any], size: int) -> list[tuple[int, ...]]:
    """Return the column and row of each cell of a zone or a cage."""

    def numbers(value: Any, count: int) -> tuple[int, ...]:
        if len(_listed(value)) != count:
            raise BadPuzzle(f"{str(value)[:40]} is not a place in the grid.")
        return tuple(number_in(symbol(it), range(size + 1), "a row or column") for it in value)

    places = [numbers(cell, 2) for cell in _listed(group.get("cells"))]
    if "rect" in group:
        left, top, right, bottom = numbers(group["rect"], 4)
        places += [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
    return places


def write_ipuz(shape: Shape, givens: Grid, grid: Grid, notes: Sequence[int]) -> str:
    """Return one line, which can hold any layout."""
    size, layout = shape.size, shape.layout

    def spelled(digit: int) -> int | str:
        return SYMBOLS[digit] if digit > 9 else digit

    def rows(cells: list[Any]) -> list[Any]:
        return [cells[at : at + size] for at in range(0, len(cells), size)]

    def places(cells: Sequence[int]) -> list[tuple[int, ...]]:
        return [shape.place(cell)[::-1] for cell in sorted(cells)]

    has = {"diagonal": layout.diagonals, "jigsaw": layout.regions, "killer": layout.cages}
    zones = sorted(it.cells for it in (shape.boxes if layout.regions else ()) + shape.diagonals)
    saved = [
        [spelled(digit) for digit in members(mask)] if mask else spelled(entry)
        for entry, mask in zip(grid, notes, strict=True)
    ]
    document = {
        "version": f"{_IPUZ}v2",
        "kind": [f"{_IPUZ}sudoku#1", *(f"{_IPUZ}sudoku/{it}sudoku#1" for it in has if has[it])],
        "origin": "Ludolog",
        "charset": SYMBOLS[1 : size + 1],
        "boxes": not layout.regions,
        "puzzle": rows([spelled(digit) for digit in givens]),
        "saved": rows(saved) if grid != givens or any(notes) else [],
        "zones": [{"cells": places(cells)} for cells in zones],
        "cages": [
            {"cells": places(cage.cells), "value": cage.total, "operator": "+"}
            for cage in sorted(layout.cages, key=lambda cage: min(cage.cells))
        ],
    }
    return json.dumps({key: it for key, it in document.items() if it != []}, separators=(",", ":"))
