"""The duel's sea and the marks on it. A mark is drawn around its origin, and a cell is one unit."""

from functools import cache
from math import cos, sin, tau

from ludolog.api import Circle, Colour, Group, Line, Node, Polygon, Rect, Role, Text
from ludolog.api.kit import ARROWS, Cell, Grid, row_name
from ludolog_battleship.drawing import MARGIN
from ludolog_battleship.duel.rules import CELLS, SIZE

Points = tuple[tuple[float, float], ...]

DEPTHS = (
    Colour("#2F8AC2", "#17456B"),
    Colour("#2B83BC", "#154064"),
    Colour("#277CB6", "#133B5E"),
    Colour("#2375AF", "#113657"),
    Colour("#206EA8", "#0F3151"),
)
FOAM = Colour("#F2FAFF", "#D5E9F8")
SOOT = Colour("#1B1D24", "#0B0C10")
FLAME, GLOW, SPARK = Colour("#F0501E"), Colour("#FFA927"), Colour("#FFF3B8")
BRASS = Colour("#FFD54A")
_CREST = Colour("#529FD0", "#245982")


def centre(cell: Cell) -> tuple[float, float]:
    return MARGIN + cell[1] + 0.5, MARGIN + cell[0] + 0.5


@cache
def sea(lettering: float) -> Group:
    """Draw the water, with its rows' and columns' names at the font size `lettering`."""
    nodes: list[Node] = [Rect("water", 0, 0, SIZE, SIZE, DEPTHS[0])]
    for band, depth in enumerate(DEPTHS[1:], 1):
        xs = (step * SIZE / 24 for step in range(25))
        swell = ((x, 2 * band + 0.3 * sin(0.9 * x + 2 * band) + 0.06 * (5 - x)) for x in xs)
        nodes.append(Polygon(f"depth-{band}", (*swell, (SIZE, SIZE), (0, SIZE)), depth))
    for row, col in CELLS:
        scattered = (3 * row + 7 * col + row * col) % 5 == 0
        if scattered and col < SIZE - 1:
            nodes.append(_ripple(row, col))
    lines = Grid(SIZE, SIZE).lines(FOAM, 0.02)
    nodes.append(Group("grid", 0, 0, [lines], opacity=0.26))
    nodes.append(Rect("shore", 0, 0, SIZE, SIZE, stroke=DEPTHS[-1], stroke_width=0.08, radius=0.06))
    edge = -MARGIN / 2 - 0.02
    for n in range(SIZE):
        nodes.append(Text(f"name-row-{n}", edge, n + 0.5, row_name(n), lettering, Role.MUTED))
        nodes.append(Text(f"name-col-{n}", n + 0.5, edge, str(n + 1), lettering, Role.MUTED))
    return Group("sea", MARGIN, MARGIN, nodes)


def _ripple(row: int, col: int) -> Line:
    x, y = col + 0.76 + 0.1 * sin(row + 5 * col), row + (0.17, 0.83)[(row + col // 2) % 2]
    points = tuple(
        (x + 0.06 * step, y + (-0.035, 0.01, 0.025, 0.01)[step % 4]) for step in range(9)
    )
    return Line(f"ripple-{row}-{col}", points, _CREST, stroke_width=0.03)


def star(reach: float, spikes: int = 9, turn: float = 0) -> Points:
    """Return the outline of a burst, with spikes of uneven length."""
    radii = (0.55 if n % 2 else 0.88 + 0.12 * sin(2.1 * n + turn) for n in range(2 * spikes))
    return tuple(
        (reach * radius * cos(angle := turn + tau * n / (2 * spikes)), reach * radius * sin(angle))
        for n, radius in enumerate(radii)
    )


def miss(key: str) -> list[Node]:
    return [
        Circle(f"{key}-ring", 0, 0, 0.22, stroke=FOAM, stroke_width=0.04, opacity=0.55),
        Circle(f"{key}-dot", 0, 0, 0.09, FOAM),
    ]


def hit(key: str, cell: Cell) -> list[Node]:
    """Draw a fire, which differs a little from cell to cell."""
    turn = 3 * cell[0] + cell[1]
    return [
        Polygon(f"{key}-soot", star(0.49, turn=turn), SOOT),
        Polygon(f"{key}-flame", star(0.41, turn=turn), FLAME),
        Polygon(f"{key}-glow", star(0.29, 7, turn + 1), GLOW),
        Circle(f"{key}-spark", 0, 0, 0.1, SPARK),
    ]


def sights(key: str) -> list[Node]:
    ticks = (((0.18 * x, 0.18 * y), (0.42 * x, 0.42 * y)) for x, y in ARROWS.values())
    return [
        Circle(f"{key}-ring", 0, 0, 0.31, stroke=BRASS, stroke_width=0.06),
        Circle(f"{key}-dot", 0, 0, 0.05, BRASS),
        *(Line(f"{key}-{n}", tick, BRASS, stroke_width=0.06) for n, tick in enumerate(ticks)),
    ]
