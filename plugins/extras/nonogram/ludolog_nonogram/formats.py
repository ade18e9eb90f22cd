"""Reads and writes `.non` files and the ids of Tatham's Pattern. A `goal` is never read."""

import re
from collections.abc import Iterator
from html import escape, unescape
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple
from urllib.parse import unquote

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat, evolve
from ludolog.api.kit import counted
from ludolog_nonogram import rules
from ludolog_nonogram.lines import FILLED, Runs
from ludolog_nonogram.notation import spelled
from ludolog_nonogram.rules import Setup, State

MAX_LINES = 200_000
MAX_LINE_LENGTH = 50_000

_SPACING = ' \t,;"'
_SIDES = {"rows": "height", "columns": "width"}
_CREDITS = ("title", "by", "copyright", "license")
_NEEDED = ("width", "height", "rows", "columns")
_SIGN = re.compile(
    r'^[ \t"]*(?:(rows|columns)[ \t,;:"]*$|(width|height)[ \t,;:="]+[0-9]|(goal)[ \t,;:="]+[01])',
    re.IGNORECASE | re.MULTILINE,
)
_COMMENT = re.compile("#|%|//")
_NUMBERED = re.compile(r"#[0-9]+\b")
_KEY = re.compile(r"([A-Za-z]+)(?:[\s,;:=\"]+(.*))?")
_RUNS = re.compile(r'[0-9\s,;"]+')
_COLOURED = re.compile(r'[0-9]+[A-Za-z]?(?:[\s,;"]+[0-9]+[A-Za-z]?)*')
_ID = re.compile(r"(?<![0-9])([0-9]{1,9})[xX×]([0-9]{1,9}): ?(?=[0-9. ]{0,400}/)")
_ID_CLUES = re.compile(r"(?:[0-9.]| */ *)*")
_LIKE_AN_ID = re.compile(r"[0-9][xX×][0-9]{1,9}\w{0,9}[:#]\S|(?:/[0-9.]{0,400}){4}")
_PATTERN_SAVE = re.compile(r"^GAME *:7:Pattern$", re.MULTILINE)


class _Line(NamedTuple):
    """A line of the file, without the spacing round it. `key` is its first word, if any."""

    number: int
    text: str
    key: str
    value: str

    def fault(self, cause: str) -> BadPuzzle:
        return BadPuzzle(f"Line {self.number}: {cause}")


def read(text: str) -> list[Puzzle]:
    if _PATTERN_SAVE.search(text):
        raise BadPuzzle("Pattern's saved games are not read. Copy the id from Game, Specific.")
    text = re.sub(r"(?<=\.html#)\S+", lambda link: unquote(link[0]), text)
    signs = {(it[1] or it[2] or it[3]).lower() for it in _SIGN.finditer(text)}
    is_non = len(signs) > 1 and signs != {"width", "height"}
    if not (is_non or _ID.search(text)):
        raise UnknownFormat("It is neither a .non file nor a Pattern id.", quiet=True)
    if text.count("\n") > MAX_LINES:
        raise BadPuzzle(f"The file is over the limit of {MAX_LINES:,} lines.")
    found = []
    for _, part in groupby(_lines(text), lambda line: line.text.startswith("====")):
        rest = []
        for line in part:
            if is_non and line.key in (*_CREDITS, "catalogue"):
                rest.append(line)
            elif match := _ID.search(line.text):
                found.append((line.number, _from_id(line, match)))
            elif _LIKE_AN_ID.search(line.text) and not (is_non and line.key):
                raise line.fault(f"{line.text[:30]!r} is not a Pattern id, such as 2x2:1/2/2/1.")
            else:
                rest.append(line)
        if any(_is_key(line) or (is_non and _RUNS.fullmatch(line.text)) for line in rest):
            found.append((rest[0].number, _from_non(rest)))
    return [_puzzle(setup) for _, setup in sorted(found, key=lambda pair: pair[0])]


def _lines(text: str) -> Iterator[_Line]:
    for number, raw in enumerate(text.split("\n"), 1):
        bare = raw.strip().strip(_SPACING)
        if _COMMENT.match(bare) and not (_NUMBERED.match(bare) and _ID.search(bare)):
            continue
        word = _KEY.fullmatch(bare)
        key, value = word.groups("") if word else ("", "")
        line = _Line(number, bare, key.lower(), value)
        if len(bare) > MAX_LINE_LENGTH and line.key != "goal":
            raise line.fault(f"it is over the limit of {MAX_LINE_LENGTH:,} characters.")
        yield line


def _puzzle(setup: Setup) -> Puzzle:
    width, height = len(setup.columns), len(setup.rows)
    title = dict(setup.credits).get("title", "")
    if width == height and width in rules.SQUARES:
        return Puzzle(setup, {"size": str(width)}, title=title)
    size = f"{width}×{height}"
    return Puzzle(setup, {"size": size}, title=f"{size} · {title}" if title else size)


def _size(line: _Line, width: int, height: int) -> None:
    try:
        rules.check_size(width, height)
    except BadPuzzle as error:
        raise line.fault(f"a{str(error)[1:]}") from None


def _runs(line: _Line, text: str) -> Runs:
    numbers = re.findall("[0-9]+", text)
    if any(len(number) > 9 for number in numbers):
        raise line.fault(f"{text[:30]!r} holds a run that is far too long.")
    runs = tuple(map(int, numbers))
    if 0 in runs and len(runs) > 1:
        raise line.fault(f"{text[:30]!r} has a run of 0, which stands only for an empty line.")
    return runs if any(runs) else ()


# Pattern's ids


def _from_id(line: _Line, match: re.Match[str]) -> Setup:
    width, height = int(match[1]), int(match[2])
    _size(line, width, height)
    body = line.text[match.end() :]
    rest = _ID_CLUES.sub("", body, count=1)
    clues = body.removesuffix(rest).split("/")
    marks = re.match(r":([#xX./]*)", rest)
    rest = rest[marks.end() :] if marks else rest
    if re.match(",[A-Za-z]", rest):
        raise line.fault("cells that are given after a comma are not supported.")
    if _ID.search(rest):
        raise line.fault("it holds a second id. Give each a line of its own.")
    if rest and (rest[0] not in _SPACING or re.match(r"[,;\s]+[0-9.]*/", rest)):
        raise line.fault(f"the id goes on with {rest[:12]!r}. Dots part runs, and slashes clues.")
    if len(clues) != width + height:
        raise line.fault(f"{width}×{height} needs {width + height} clues, not {len(clues)}.")
    for clue in clues:
        if clue.strip() and "" in clue.strip().split("."):
            raise line.fault(f"the clue {clue[:30]!r} lacks a number beside a dot.")
    runs = tuple(_runs(line, clue) for clue in clues)
    setup = Setup(runs[width:], runs[:width], tuple(marks[1].lower().split("/")) if marks else ())
    try:
        rules.check(setup)
    except BadPuzzle as error:
        raise line.fault(f"t{str(error)[1:]}") from None
    # A position that is won has nothing left to play, so it starts afresh.
    return evolve(setup, marks=()) if marks and State(setup, setup.marks).solved else setup


def write_id(state: State) -> str:
    setup = state.setup
    clues = "/".join(spelled(clue, ".") for clue in setup.columns + setup.rows)
    marks = f":{'/'.join(state.marks)}" * (state != rules.blank(setup))
    return f"{len(setup.columns)}x{len(setup.rows)}:{clues}{marks}"


# The .non format


def _is_key(line: _Line) -> bool:
    """A title such as "Rows of boats" is no key."""
    return line.key in _NEEDED and not re.match("[A-Za-z]+ [A-Za-z]", line.text)


def _from_non(lines: list[_Line]) -> Setup:
    keys: dict[str, _Line] = {}
    for line in lines:
        coloured = not _RUNS.fullmatch(line.text) and _COLOURED.fullmatch(line.text)
        if line.key in ("color", "colour") or (coloured and keys.keys() & _SIDES):
            raise line.fault("puzzles with `color` are not supported, only black and white ones.")
        if _is_key(line) and keys.setdefault(line.key, line) is not line:
            raise line.fault(f"a second `{line.key}`. Part puzzles with a line of ====.")
    first = next(line for line in lines if line.text)
    for key in _NEEDED:
        if key not in keys:
            # A key with words after it is taken only here, to have its value refused.
            keys[key] = next((line for line in lines if line.key == key), first)
            if keys[key].key != key:
                raise first.fault(f"the puzzle that starts here has no `{key}` line.")
    size = {key: _number(keys[key]) for key in _SIDES.values()}
    _size(keys[max(size, key=lambda key: size[key] or 10**9)], size["width"], size["height"])

    blocks = {key: _block(lines, keys[key]) for key in _SIDES}
    short = [key for key in _SIDES if _count(blocks[key]) < size[_SIDES[key]]]
    # Where blank lines also space the text out, nothing tells which of them are empty clues.
    spaced = not any(one.text and other.text for one, other in pairwise(lines))
    spaced |= any(blocks[key] and not blocks[key][0].text for key in _SIDES if key not in short)
    rows, columns = (
        _clues(lines, keys[key], blocks[key], size[_SIDES[key]], spaced) for key in _SIDES
    )
    if short and sum(map(sum, rows)) != sum(map(sum, columns)):
        raise _miscount(lines, keys[short[0]], blocks[short[0]], size[_SIDES[short[0]]])
    said = {line.key: unescape(line.value) for line in lines if line.key in _CREDITS}
    credits = tuple((key, " ".join(said[key].split())) for key in _CREDITS if said.get(key))
    return Setup(rows, columns, credits=credits)


def _number(line: _Line) -> int:
    if not re.fullmatch("[0-9]{1,9}", line.value):
        raise line.fault(f"`{line.key}` takes a whole number, not {line.value[:30]!r}.")
    return int(line.value)


def _block(lines: list[_Line], head: _Line) -> list[_Line]:
    """Return the clues and blank lines that follow `rows` or `columns`."""
    if head.value:
        raise head.fault(f"`{head.key}` stands alone, and its clues follow on lines of their own.")
    after = lines[lines.index(head) + 1 :]
    return list(takewhile(lambda line: not line.text or _RUNS.fullmatch(line.text), after))


def _count(block: list[_Line]) -> int:
    return sum(bool(line.text) for line in block)


def _clues(
    lines: list[_Line], head: _Line, block: list[_Line], wanted: int, spaced: bool
) -> tuple[Runs, ...]:
    """Blank lines are empty clues only if the other lines are too few."""
    if _count(block) == wanted:
        return tuple(_runs(line, line.text) for line in block if line.text)
    if spaced or len(block) < wanted or _count(block[wanted:]):
        raise _miscount(lines, head, block, wanted)
    return tuple(_runs(line, line.text) for line in block[:wanted])


def _miscount(lines: list[_Line], head: _Line, block: list[_Line], wanted: int) -> BadPuzzle:
    count, after = _count(block), lines[lines.index(head) + 1 + len(block) :]
    if count < wanted and after and after[0].key not in (*_NEEDED, *_CREDITS, "goal", "catalogue"):
        return after[0].fault(
            f"{after[0].text[:30]!r} is no list of runs, such as 2,1, and `{head.key}` has only "
            f"{count} of its {wanted} clues."
        )
    cause = f"`{_SIDES[head.key]}` is {wanted}, but `{head.key}` has {counted(count, 'clue')}."
    return head.fault(cause + f" Write 0 for an empty {head.key[:-1]}." * (count < wanted))


def write_non(state: State) -> str:
    """The `goal` is written only once the player has found it."""
    setup = state.setup
    lines = [f'{key} "{escape(text)}"' for key, text in setup.credits]
    lines += [f"width {len(setup.columns)}", f"height {len(setup.rows)}"]
    for key, clues in zip(_SIDES, (setup.rows, setup.columns), strict=True):
        lines += ["", key, *(spelled(clue, ",") for clue in clues)]
    if state.solved:
        goal = "".join("1" if mark == FILLED else "0" for mark in "".join(state.marks))
        lines += ["", f'goal "{goal}"']
    return "\n".join(lines) + "\n"
