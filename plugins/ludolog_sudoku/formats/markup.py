"""The XML of OpenSudoku and KSudoku."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from ludolog.api import BadPuzzle, Puzzle
from ludolog_sudoku.formats import building
from ludolog_sudoku.formats.building import as_puzzle, at_line, number_in, resumed, unplayed
from ludolog_sudoku.formats.cells import puzzle_of
from ludolog_sudoku.grid import mask_of
from ludolog_sudoku.shape import Cage, Layout, shape_for

MAX_DEPTH = 32
MAX_ELEMENTS = 200_000
ROOT = re.compile(r"<(opensudoku|ksudoku)\b", re.IGNORECASE)

_FIELDS = {"1": 3, "2": 3, "3": 3, "4": 4, "5": 5}
"""How many a cell has, by the version of OpenSudoku's data."""
_KSUDOKU_TYPES = ("plain", "xsudoku", "jigsaw", "aztec", "killersudoku")


class _Element(NamedTuple):
    name: str
    attributes: dict[str, str]
    line: int
    children: list["_Element"]
    texts: list[str]

    @property
    def text(self) -> str:
        return "".join(self.texts).strip()

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default).strip()

    def within(self, *names: str) -> Iterator["_Element"]:
        for child in self.children:
            if child.name in names:
                yield child
            else:
                yield from child.within(*names)


def read_xml(text: str, root: re.Match[str], line: int) -> tuple[list[Puzzle], int]:
    """Read the document whose root element begins on a line. Also return where it ends."""
    closing = re.compile(rf"</{root[1]}\s*>", re.IGNORECASE).search(text, root.end())
    end = closing.end() if closing else len(text)
    # Starting at the root element leaves out any declaration of entities.
    document = _parse(text[root.start() : end], line)
    if document.name == "ksudoku":
        app, puzzles = "KSudoku", [_ksudoku(game) for game in document.within("game")]
    else:
        app, puzzles = "OpenSudoku", list(_opensudoku(document))
    if not puzzles:
        raise BadPuzzle(f"This {app} file holds no games.")
    return puzzles, end


def _parse(text: str, first: int) -> _Element:
    if text.count("<") - text.count("</") > MAX_ELEMENTS:
        raise BadPuzzle(f"Line {first}: the XML is over the limit of {MAX_ELEMENTS:,} elements.")
    parser = expat.ParserCreate()
    inside = [_Element("", {}, first, [], [])]

    def enter(name: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber + first - 1
        if len(inside) > MAX_DEPTH:
            raise BadPuzzle(f"Line {line}: the XML is nested past the limit of {MAX_DEPTH} levels.")
        lowered = {key.lower(): value for key, value in attributes.items()}
        inside.append(_Element(name.lower(), lowered, line, [], []))
        inside[-2].children.append(inside[-1])

    parser.buffer_text = True
    parser.StartElementHandler = enter
    parser.EndElementHandler = lambda _: inside.pop()
    parser.CharacterDataHandler = lambda data: inside[-1].texts.append(data)
    try:
        parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        line, cause = error.lineno + first - 1, expat.ErrorString(error.code)
        raise BadPuzzle(f"Line {line}: the XML is damaged or cut off ({cause}).") from error
    return inside[0].children[0]


def _opensudoku(element: _Element) -> Iterator[Puzzle]:
    named = [element.get(key) for key in ("variant", "type")]
    for name in [*named, element.text if element.name in ("variant", "type") else ""]:
        if name.lower() not in ("", "0", "classic", "standard", "normal", "sudoku"):
            raise BadPuzzle(
                f"Line {element.line}: the variant {name[:40]!r} is not read from OpenSudoku files."
            )
    if element.name in ("game", "puzzle"):
        data = (element.get("data") or element.get("cells_data")).upper()
        if data.startswith("VERSION"):
            with at_line(element.line):
                puzzle = _in_progress(data)
        elif len(data) == 81:
            puzzle = puzzle_of(data, element.line)
        else:
            raise BadPuzzle(
                f"Line {element.line}: a game's data has {len(data)} characters, not 81."
            )
        yield puzzle
    for child in element.children:
        yield from _opensudoku(child)


def _in_progress(data: str) -> Puzzle:
    """A cell is its digit, one or two sets of notes, perhaps a colour, and 0 if it is a given."""
    version, *fields = re.findall(r"[^\s|]+", data[:5000].partition(":")[2]) or [""]
    if not (width := _FIELDS.get(version)):
        raise BadPuzzle(f"version {version[:20]!r} of OpenSudoku's data is unknown.")
    if len(fields) != 81 * width:
        raise BadPuzzle(f"a saved game has {len(fields)} fields, not {width} for each of 81 cells.")
    givens, digits, notes = [], [], [0] * 81
    for cell in range(81):
        value, *marks, editable = fields[cell * width : (cell + 1) * width]
        where = shape_for(9).name(cell)
        digits.append(number_in(value, range(10), f"the digit in {where}"))
        givens.append(0 if number_in(editable, range(2), f"the lock of {where}") else digits[-1])
        for mark in marks[:2]:
            if version == "1":
                listed = filter(None, mark.strip("-").split(","))
                notes[cell] = mask_of(number_in(it, range(1, 10), "a note") for it in listed)
            else:
                notes[cell] |= number_in(mark, range(512), f"the set of notes in {where}") << 1
    return resumed(as_puzzle(tuple(givens)), digits, notes)


def _ksudoku(game: _Element) -> Puzzle:
    graph, values = next(game.within("graph"), None), next(game.within("values"), None)
    if not graph or not values:
        raise BadPuzzle(f"Line {game.line}: a KSudoku game needs a graph and values.")
    with at_line(graph.line):
        size, layout = _graph(graph)
    letters = "_" + "bcdefghijklmnopq"[:size]
    with at_line(values.line):
        if len(text := values.text.lower()) != size * size:
            raise BadPuzzle(f"the game has {len(text)} values, not {size * size}.")
        if strange := set(text) - set(letters):
            raise BadPuzzle(f"{min(strange)!r} is not a value of a {size}×{size} KSudoku game.")
    givens = tuple(letters.index(text[_turned(cell, size)]) for cell in range(size * size))
    digits, notes = [0] * len(givens), [0] * len(givens)
    for event in game.within("simple-event"):
        with at_line(event.line):
            cell = _turned(number_in(event.get("index"), range(size * size), "a cell"), size)
            digits[cell] = number_in(event.get("value", "0"), range(size + 1), "a digit")
        notes[cell] = mask_of(d for d, it in enumerate(event.get("markers")[:size], 1) if it != "0")
    return resumed(as_puzzle(givens, layout=layout), digits, notes)


def _turned(cell: int, size: int) -> int:
    """KSudoku numbers its cells by columns."""
    return cell % size * size + cell // size


def _graph(graph: _Element) -> tuple[int, Layout]:
    kind, name = graph.get("type").lower(), graph.get("specific-type", "Plain")
    if name.lower() not in _KSUDOKU_TYPES:
        raise unplayed(name)
    if kind not in ("sudoku", "custom"):
        raise unplayed(kind.title() or "A graph without a type")
    building.check_size(size := number_in(graph.get("order"), range(1, 100), "the order"))
    sides = [graph.get("sizex", str(size)), graph.get("sizey", str(size)), graph.get("sizez", "1")]
    if sides != [str(size), str(size), "1"]:
        raise unplayed(graph.get("name") or "A grid of another shape")

    def cells(element: _Element) -> tuple[int, ...]:
        numbers = element.text.split(maxsplit=size * size)
        return tuple(_turned(number_in(it, range(size * size), "a cell"), size) for it in numbers)

    plain = shape_for(size)
    groups = {frozenset(cells(clique)) for clique in graph.within("clique")}
    lines = {frozenset(unit.cells) for unit in plain.rows + plain.columns}
    blocks = [it.get("withblocks", "1") == "1" for it in graph.within("sudokugroups")]
    if kind == "custom" and not blocks and not lines <= groups:
        raise unplayed(graph.get("name") or "A grid without rows and columns")
    if kind == "sudoku" or any(blocks):
        groups |= set(building.boxes(size, plain.box[0]))
    cages = [
        Cage(cells(cage), number_in(cage.get("value"), range(1, 1000), "a cage's sum"))
        for cage in graph.within("cage")
    ]
    layout = building.layout_of(size, groups, cages)
    if name.lower() != "plain" and layout.variant == "classic":
        raise BadPuzzle(f"the graph is called {name}, but has none of its groups or cages.")
    return size, layout
