"""Lays puzzles out on pages, as shapes in black, white and one grey. A unit is a quarter point."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from attrs import evolve, frozen

from ludolog.api import (
    BadPuzzle,
    Board,
    Circle,
    Colour,
    Game,
    Image,
    Line,
    LudologError,
    Options,
    Paint,
    Puzzle,
    Rect,
    Text,
)
from ludolog.base.progress import Progress
from ludolog.base.words import joined, one_line
from ludolog.drawing import svg
from ludolog.drawing.flat import Shape, flattened
from ludolog.drawing.layout import Area
from ludolog.drawing.qr import qr_board
from ludolog.drawing.theme import rgb
from ludolog.engine.dealing import Deal, deal, deal_puzzle, numbered_deal, usual_answers
from ludolog.engine.rules import Rules
from ludolog.host import challenges

Paper: TypeAlias = Literal["a4", "letter"]
Page: TypeAlias = list[Shape]
Source: TypeAlias = tuple[int, Callable[..., Deal]]
"""The number that a puzzle is printed with, and a slow call that deals it."""

POINT = 4
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (2381.1, 3367.56), "letter": (2448, 3168)}
GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""Columns and rows, by the puzzles to a page."""
MOST = 600

_MARGIN, _GUTTER, _GAP = 40 * POINT, 20 * POINT, 5 * POINT
_TITLE, _NOTE = 12 * POINT, 8 * POINT
_MODULE = 1.1 * POINT
"""The least side of a QR code's dot: 0.39 mm, or nearly five dots of a 300 dpi printer."""
_LONGEST_CODE = 1000
_BLACK, _GREY, _WHITE = Colour("#000000"), Colour("#CCCCCC"), Colour("#FFFFFF")


class _Entry(NamedTuple):
    title: str
    note: str
    boards: Sequence[Board]
    code: Board | None = None


@frozen(kw_only=True)
class Book:
    """It pickles, for a worker. With an `address`, the QR codes are links to the web app there."""

    rules: Rules
    title: str
    sources: Sequence[Source]
    per_page: int = 4
    answers: bool = False
    paper: Paper = "a4"
    address: str = ""

    def pages(self, progress: Progress | None = None) -> list[Page]:
        check(self.rules, len(self.sources))
        puzzles, answers = list[_Entry](), list[_Entry]()
        for done, (number, make) in enumerate(self.sources):
            share = partial(_share, progress, done / len(self.sources), number)
            share()
            try:
                dealt = make(progress=share)
                boards, *answer = (
                    self.rules.slow(Game.paper, dealt.setup, solved, progress=share).boards
                    for solved in (False, True)[: 1 + self.answers]
                )
            except BadPuzzle as error:
                raise BadPuzzle(f"Puzzle {number:,} cannot be printed. {error}") from error
            note = joined(dealt.label, "" if dealt.number is None else f"Deal {dealt.number}")
            puzzles.append(_Entry(str(number), note, boards, self._code(dealt)))
            answers += (_Entry(str(number), "", it) for it in answer)
        sheets = [*_sheets(self.title, puzzles, self.per_page)]
        sheets += _sheets(joined(self.title, "Answers"), answers, max(GRIDS))
        return [self._page(number, *sheet) for number, sheet in enumerate(sheets, 1)]

    def svg_pages(self, progress: Progress | None = None) -> list[str]:
        """Return the pages for a browser to print."""
        width, height = PAPERS[self.paper]
        start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        colour, pages = partial(svg.hex_colour, dark=False), []
        for page in self.pages(progress):
            images = "".join(map(svg.definition, svg.images_of(page).values()))
            shapes = "".join(svg.markup(shape, colour) for shape in page)
            pages.append(f"{start}<defs>{images}</defs>{shapes}</svg>")
        return pages

    def _code(self, dealt: Deal) -> Board | None:
        """A puzzle that makes no challenge, or whose code would crowd it out, goes without."""
        if challenges.why_not(self.rules, dealt.options):
            return None
        code = challenges.of_deal(self.rules, dealt).code
        text = challenges.link(self.address, code) or code
        return qr_board(text, False) if len(text) <= _LONGEST_CODE else None

    def _page(self, number: int, title: str, entries: Sequence[_Entry], places: int) -> Page:
        width, height = PAPERS[self.paper]
        inside = Area(_MARGIN, _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN)
        foot, body = inside.bottom(_NOTE, _GUTTER / 2)
        columns, rows = GRIDS[places]
        across, down = (body.width + _GUTTER) / columns, (body.height + _GUTTER) / rows
        side = _MODULE * max(entry.code.width if entry.code else 0 for entry in entries)
        shapes: Page = []
        for index, entry in enumerate(entries):
            row, column = divmod(index, columns)
            corner = body.x + column * across, body.y + row * down
            shapes += _entry(entry, Area(*corner, across - _GUTTER, down - _GUTTER), side)
        y = foot.y + _NOTE / 2
        shapes.append(Text("title", foot.x, y, one_line(title), _NOTE, _BLACK, align="left"))
        right = foot.x + foot.width
        return [*shapes, Text("page", right, y, f"Page {number}", _NOTE, _BLACK, align="right")]


def why_not(rules: Rules) -> str:
    """Say why a game is not printed, or return ""."""
    if rules.info.seats == 1 and rules.can(Game.paper):
        return ""
    return f"{rules.info.title} does not suit paper: it has no puzzles to solve with a pencil."


def check(rules: Rules, count: int) -> None:
    if why := why_not(rules):
        raise LudologError(why)
    if count > MOST:
        raise LudologError(f"A book holds at most {MOST} puzzles, and these are {count:,}.")


def new_puzzles(rules: Rules, options: Options, count: int, seed: int | None) -> list[Source]:
    """The seeds count up from `seed`."""
    values = rules.resolve(options)
    if seed is None:
        return [(n + 1, partial(numbered_deal, rules, values)) for n in range(count)]
    return [(n + 1, partial(deal, rules, values, seed + n)) for n in range(count)]


def given_puzzles(rules: Rules, puzzles: dict[int, Puzzle], answers: Options) -> list[Source]:
    """What a puzzle asks and `answers` lacks takes its default."""
    return [
        (number, partial(deal_puzzle, rules, it, {**usual_answers(rules, it), **answers}))
        for number, it in puzzles.items()
    ]


def _share(progress: Progress | None, done: float, number: int, *_: object) -> None:
    if progress:
        progress(done, f"Puzzle {number:,}")


def _sheets(
    title: str, entries: Sequence[_Entry], places: int
) -> Iterator[tuple[str, Sequence[_Entry], int]]:
    for start in range(0, len(entries), places):
        yield title, entries[start : start + places], places


def _entry(entry: _Entry, cell: Area, side: float) -> Iterator[Shape]:
    """Put the code, `side` wide, above the boards or beside them: whichever leaves them larger."""
    code, words = entry.code, _TITLE + _GAP
    width = max(board.width for board in entry.boards)
    # Lesser boards, such as a fleet, stand under the first at a smaller scale.
    sizes = [1.0, *(min(width / it.width, 0.6) for it in entry.boards[1:])]
    height = sum(it.height * size for it, size in zip(entry.boards, sizes, strict=True))
    above = min(cell.width / width, (cell.height - max(side, words)) / height)
    beside = min((cell.width - side) / width, (cell.height - words) / height)
    scale, head = (above, max(side, words)) if above >= beside else (beside, words)
    wide = width * scale + side * (above < beside)
    x, y = cell.x + (cell.width - wide) / 2, cell.y + head
    line, indent = y - words / 2, _TITLE * (0.6 * len(entry.title) + 0.7)
    yield Text("number", x + _GAP, line, entry.title, _TITLE, _BLACK, bold=True, align="left")
    room = int((wide - side - indent - _GAP) / (0.5 * _NOTE))
    if note := one_line(entry.note, room):
        yield Text("note", x + _GAP + indent, line, note, _NOTE, _BLACK, align="left")
    if code:
        yield from _board(code, x + wide - side, y - side * (above >= beside), side / code.width)
    for board, size in zip(entry.boards, sizes, strict=True):
        yield from _board(board, x + (width - board.width * size) * scale / 2, y, scale * size)
        y += board.height * size * scale


def _board(board: Board, x: float, y: float, scale: float) -> Iterator[Shape]:
    return (_inked(shape) for node in board.nodes for shape in flattened(node, x, y, scale))


def _inked(shape: Shape) -> Shape:
    def fill(paint: Paint | None) -> Paint | None:
        return paint and _tone(paint, shape.opacity, _GREY)

    def stroke(paint: Paint) -> Paint:
        """Thin grey breaks up in print, so only what the game itself fades is grey."""
        return _tone(paint, shape.opacity, _GREY if shape.opacity < 1 else _BLACK)

    match shape:
        case Image():
            return shape
        case Rect() | Circle():
            edge = shape.stroke and stroke(shape.stroke)
            return evolve(shape, fill=fill(shape.fill), stroke=edge, opacity=1)
        case Line():
            # A faint rule turns black, so its width must tell it from a heavy one.
            faint = _tone(shape.stroke, 1, _GREY) is _GREY
            width = max(shape.stroke_width / 2, 1) if faint else shape.stroke_width
            return evolve(shape, stroke=stroke(shape.stroke), stroke_width=width, opacity=1)
        case Text():
            return evolve(shape, fill=stroke(shape.fill), opacity=1)
    return evolve(shape, fill=_tone(shape.fill, shape.opacity, _GREY), opacity=1)


def _tone(paint: Paint, opacity: float, between: Colour) -> Colour:
    red, green, blue = rgb(paint)
    darkness = opacity * (1 - (0.3 * red + 0.59 * green + 0.11 * blue) / 255)
    return _WHITE if darkness < 0.06 else between if darkness < 0.4 else _BLACK
