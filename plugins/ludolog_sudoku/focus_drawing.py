"""Draws what a clue or a refusal points at: shades under the digits, and marks over them."""

from collections.abc import Iterator
from functools import cache
from math import ceil

from ludolog.api import Circle, Group, Line, Node, Polygon, Rect, Role, Text
from ludolog_sudoku.focus import Claim, Focus, Link
from ludolog_sudoku.grid import SYMBOLS
from ludolog_sudoku.shape import Shape, shape_for
from ludolog_sudoku.sheet import band, corner, frame, sheet, slot, square

_DASH = 0.075
"""The length of a dash, and of the gap after it."""


def notes_shown(notes: tuple[int, ...], focus: Focus) -> tuple[int, ...]:
    shown = dict(focus.notes)
    return tuple(shown.get(cell, marks) for cell, marks in enumerate(notes))


def under(size: int, focus: Focus) -> Iterator[Node]:
    for unit in dict.fromkeys(focus.units):
        yield band(f"look-{unit.kind}-{unit.number}", size, unit, Role.SOFT_WARNING)
    for cell in focus.cells:
        yield square(f"reason-{cell}", size, cell, Role.SOFT_GOOD, Role.GOOD)
    for cell in focus.others:
        x, y = corner(size, cell)
        box = x + 0.025, y + 0.025, 0.95, 0.95
        yield Rect(
            f"other-{cell}", *box, Role.SOFT, stroke=Role.ACCENT, stroke_width=0.05, radius=0.2
        )


def over(shape: Shape, focus: Focus) -> Iterator[Node]:
    size = shape.size
    yield _numbers(size)
    for link in dict.fromkeys(focus.earlier + focus.links):
        yield _arrow(shape, link, 1 if link in focus.links else 0.4)
    looks = dict.fromkeys(focus.keys, "on") | dict.fromkeys(focus.off, "off")
    for (cell, digit), look in (looks | dict.fromkeys(focus.struck, "struck")).items():
        yield _badge(shape, cell, digit, look)
    for cell in focus.targets:
        yield frame(f"target-{cell}", size, cell, Role.WARNING)


@cache
def _numbers(size: int) -> Group:
    """The rows' and the columns' numbers. Two figures have to fit the margin of a 16×16."""
    margin = sheet(size).x
    font, edge = margin * (1.15 if size < 10 else 0.82), 0.46 * margin
    nodes = [
        Text(f"number-{kind}-{n}", x, y, str(n), font, Role.WARNING, bold=True)
        for n in range(1, size + 1)
        for kind, x, y in (("row", edge, margin + n - 0.5), ("column", margin + n - 0.5, edge))
    ]
    return Group("numbers", 0, 0, nodes)


def _point(shape: Shape, cell: int, digit: int) -> complex:
    x, y, _ = slot(shape.size, digit, bool(shape.cages))
    return complex(*corner(shape.size, cell)) + complex(x, y)


def _xy(*points: complex) -> tuple[tuple[float, float], ...]:
    return tuple((point.real, point.imag) for point in points)


def _side(shape: Shape) -> float:
    return min(slot(shape.size, 1, bool(shape.cages))[2], 0.32)


def _badge(shape: Shape, cell: int, digit: int, look: str) -> Group:
    """A pencil mark in a square that is filled or hollow, or in a circle if it is ruled out."""
    key, side, at = f"badge-{cell}-{digit}", _side(shape), _point(shape, cell, digit)
    fill, ink = (Role.SURFACE, Role.INK) if look == "off" else (Role.ACCENT, Role.ON_ACCENT)
    box = -side / 2, -side / 2, side, side
    back: Node = Rect(f"{key}-back", *box, fill, stroke=Role.ACCENT, stroke_width=0.02, radius=0.02)
    if look == "struck":
        back = Circle(f"{key}-ring", 0, 0, side * 0.6, Role.BAD)
    text = Text(f"{key}-digit", 0, 0, SYMBOLS[digit], min(side, 0.28), ink, bold=True)
    return Group(key, at.real, at.imag, (back, text))


def _arrow(shape: Shape, link: Link, opacity: float) -> Group:
    """A strong link is a solid line, and a weak one a dashed line.

    It bends, so that it clears the marks in line with its ends and can be told from the next link.
    """
    size = shape.size
    start, end = min(
        (
            (_point(shape, one, link.start.digit), _point(shape, other, link.end.digit))
            for one in link.start.cells
            for other in link.end.cells
        ),
        key=lambda ends: abs(ends[1] - ends[0]),
    )
    length, clear = abs(end - start), 0.55 * _side(shape)
    way = (end - start) / length
    bend = way * 1j * (0.62 if length < 0.5 else 0.3 + 0.04 * length)
    pull = (start + end) / 2 + bend
    # A link within a cell bends into it, and no link bends off the grid.
    first, reach = (link.start.cells[0], 1) if link.start.cells == link.end.cells else (0, size)
    middle = complex(*corner(size, first)) + complex(reach, reach) / 2
    outside = max(abs((pull - middle).real), abs((pull - middle).imag)) > reach / 2
    if outside and abs(pull - 2 * bend - middle) < abs(pull - middle):
        pull -= 2 * bend
    start += (pull - start) / abs(pull - start) * clear
    back = (pull - end) / abs(pull - end)
    tip, head = end + back * clear, 0.06 + 0.011 * size
    end = tip + back * head * 0.8
    count = ceil((abs(pull - start) + abs(end - pull)) / _DASH) | 1
    along = (n / count for n in range(count + 1))
    points = _xy(*((1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t * t * end for t in along))

    key = f"link-{_key(link.start)}-{_key(link.end)}"
    key += "-strong" if link.strong else "-weak"
    ink, width = (Role.ACCENT, 0.0055 * size) if link.strong else (Role.INK, 0.003 * size)
    runs = [points] if link.strong else [points[n : n + 2] for n in range(0, count, 2)]
    nodes: list[Node] = [
        Line(f"{key}-{n}", run, ink, stroke_width=width) for n, run in enumerate(runs)
    ]
    barbs = (tip + back * head * complex(1, side) for side in (-0.45, 0.45))
    nodes.append(Polygon(f"{key}-head", _xy(tip, *barbs), ink))
    kind = "Strong" if link.strong else "Weak"
    label = f"{kind} link from {_words(size, link.start)} to {_words(size, link.end)}"
    return Group(key, 0, 0, nodes, label=label, opacity=opacity)


def _key(claim: Claim) -> str:
    return f"{claim.digit}in{'+'.join(map(str, claim.cells))}"


def _words(size: int, claim: Claim) -> str:
    return f"{SYMBOLS[claim.digit]} in {' or '.join(map(shape_for(size).name, claim.cells))}"
