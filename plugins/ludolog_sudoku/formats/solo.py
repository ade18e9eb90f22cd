"""The formats of two other programs: OpenSudoku's XML, and game ids of Simon Tatham's Solo."""

import re

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_sudoku.formats.cells import as_puzzle, puzzle_of

MAX_DEPTH = 32
XML_ROOT = re.compile("<opensudoku", re.IGNORECASE)

_SIZE = r"([0-9]{1,2})(x[0-9]{1,2}[a-z0-9]{0,20}|[jkx][a-z0-9]{0,20})"
_SOLO = re.compile(rf"{_SIZE}([:#])(\S*)")
# Among other words or in an address, only a body that looks like cells is an id.
_SOLO_WITHIN = re.compile(rf"(?<![a-z0-9]){_SIZE}(:) ?(?=[a-z]*[0-9])([a-z0-9_]{{7,}})(?![^\s\"])")
_VARIANTS = {"k": "Killer Sudoku", "j": "Jigsaw Sudoku", "x": "X Sudoku, with diagonals,"}


def read_opensudoku(text: str) -> list[Puzzle]:
    from xml.parsers import expat

    # The XML may follow a title, and must keep its line numbers.
    begin = next(XML_ROOT.finditer(text)).start()
    parser = expat.ParserCreate()
    puzzles = []
    inside: list[str] = []

    def element(name: str, attributes: dict[str, str]) -> None:
        inside.append(name)
        line = parser.CurrentLineNumber
        if len(inside) > MAX_DEPTH:
            raise BadPuzzle(f"Line {line}: the XML is nested past the limit of {MAX_DEPTH} levels.")
        if name.lower() == "game":
            data = attributes.get("data", attributes.get("DATA", "")).strip().upper()
            if len(data) != 81:
                raise BadPuzzle(f"Line {line}: a game's data has {len(data)} characters, not 81.")
            puzzles.append(puzzle_of(data, line))

    parser.StartElementHandler = element
    parser.EndElementHandler = lambda _: inside.pop()
    try:
        # Starting at the root element also leaves out any declaration of entities.
        document = "\n" * text.count("\n", 0, begin) + text[begin:]
        parser.Parse(document.encode(errors="replace"), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise BadPuzzle(f"Line {error.lineno}: the XML is damaged or cut off ({cause}).") from error
    if not puzzles:
        raise BadPuzzle("This OpenSudoku file holds no games.")
    return puzzles


def read_solo(text: str, line: int) -> Puzzle | None:
    """Read a line that is a Solo id, and return `None` for any other."""
    text = text.strip().strip('"').lower().removeprefix("solo:").lstrip()
    if ":" not in text and "#" not in text:
        return None
    if not (found := _SOLO.fullmatch(text) or _SOLO_WITHIN.search(text)):
        return None
    first, settings, kind, cells = found.groups()
    second = re.match(r"x([0-9]+)", settings)
    flags = settings[second.end() :] if second else settings
    for flag, name in _VARIANTS.items():
        if flag in flags:
            raise BadPuzzle(f"Line {line}: {name} is a variant that this game does not play.")
    if "," in cells:
        raise UnknownFormat(f"Line {line} is the id of another of Tatham's games than Solo.")
    box, other = int(first), int(second[1][:3]) if second else 0
    if box != other or box not in (2, 3, 4):
        raise BadPuzzle(
            f"Line {line}: a {box * other}×{box * other} Sudoku, with {box}x{other} boxes, is a "
            "variant that this game does not play. The sizes are 4×4, 9×9 and 16×16."
        )
    if kind == "#":
        raise BadPuzzle(f"Line {line} is a Solo random seed. Copy the game id instead.")
    grid: list[int] = []
    for token in re.findall(r"[0-9]{1,3}|[^_]", cells[:2000]):
        if "a" <= token <= "z":
            grid += [0] * (ord(token) - ord("a") + 1)
        elif token.isascii() and token.isdigit() and 1 <= int(token) <= box * box:
            grid.append(int(token))
        else:
            raise BadPuzzle(f"Line {line}: {token!r} does not belong in a {box}x{box} Solo id.")
    if len(grid) != box**4:
        raise BadPuzzle(f"Line {line}: this Solo id has {len(grid)} cells, not {box**4}.")
    return as_puzzle(tuple(grid))
