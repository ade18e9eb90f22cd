"""A grid of cells on a board: its geometry, its lines, and what fingers and arrow keys do on it."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import product
from math import floor
from typing import Any, Final, TypeAlias

from attrs import field, frozen

from ludolog.api._errors import IllegalMove
from ludolog.api._input import Drag
from ludolog.api._scene import Board, Group, Line, Node, Paint, Rect, Role, Text

Cell: TypeAlias = tuple[int, int]
"""A row and a column."""

ARROWS: Final[Mapping[str, Cell]] = {
    "left": (0, -1),
    "right": (0, 1),
    "up": (-1, 0),
    "down": (1, 0),
}
"""The step, down and to the right, of each arrow key and each direction of a swipe."""

_AROUND = tuple(step for step in product((-1, 0, 1), repeat=2) if any(step))
_GAP = 0.05


def between(start: Cell, end: Cell) -> list[Cell]:
    """List the cells from one to another of the same row or column, in reading order."""
    (top, left), (bottom, right) = sorted([start, end])
    return list(product(range(top, bottom + 1), range(left, right + 1)))


@frozen
class Grid:
    """Cells of one unit, whose top left corner is at `(x, y)`. They count from `first`."""

    rows: int
    cols: int
    x: float = field(default=0.0, kw_only=True)
    y: float = field(default=0.0, kw_only=True)
    first: int = field(default=0, kw_only=True)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return _cells(self.rows, self.cols, self.first)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.first < self.rows and 0 <= cell[1] - self.first < self.cols

    def check(self, cell: Cell) -> Cell:
        """Return a move's cell, or raise `IllegalMove` if it is off the grid."""
        if cell not in self:
            raise IllegalMove(f"That is off the grid of {self.rows} rows and {self.cols} columns.")
        return cell

    def beside(self, cell: Cell) -> list[Cell]:
        """List the cells that share a side with one."""
        return [near for near in self.around(cell) if near[0] == cell[0] or near[1] == cell[1]]

    def around(self, cell: Cell) -> list[Cell]:
        """List the cells that share a side or a corner with one."""
        row, col = cell
        return [near for down, right in _AROUND if (near := (row + down, col + right)) in self]

    # Input

    def at(self, x: float, y: float) -> Cell:
        """Return the cell under a point of the board. It may be off the grid."""
        return floor(y - self.y) + self.first, floor(x - self.x) + self.first

    def nearest(self, x: float, y: float) -> Cell:
        """Return the cell of the grid that is nearest to a point."""
        inside = (
            min(max(x, self.x + 0.5), self.x + self.cols - 0.5),
            min(max(y, self.y + 0.5), self.y + self.rows - 0.5),
        )
        return self.at(*inside)

    def step(self, cursor: Cell | None, arrow: str) -> Cell:
        """Move a cursor by an arrow key, wrapping round. A new cursor starts in the corner."""
        first = self.first
        if cursor is None:
            return first, first
        row, col = cursor[0] - first + ARROWS[arrow][0], cursor[1] - first + ARROWS[arrow][1]
        return row % self.rows + first, col % self.cols + first

    def stroke(self, drag: Drag) -> list[Cell]:
        """List the cells that a drag paints, kept to the row or the column that it mostly follows.

        One that began off the grid paints none.
        """
        start, end = self.at(drag.start.x, drag.start.y), self.at(drag.x, drag.y)
        if start not in self:
            return []
        row, col = self.nearest(drag.x, drag.y)
        upright = abs(end[0] - start[0]) > abs(end[1] - start[1])
        return between(start, (row, start[1]) if upright else (start[0], col))

    # Drawing

    def board(self, nodes: Iterable[Node]) -> Board:
        """Return a board with the key "grid", and with the same margin on both sides."""
        return Board("grid", self.cols + 2 * self.x, self.rows + 2 * self.y, nodes)

    def corner(self, cell: Cell) -> tuple[float, float]:
        """Return the point of a cell's top left corner."""
        return self.x + cell[1] - self.first, self.y + cell[0] - self.first

    def lines(
        self, stroke: Paint = Role.LINE, width: float = 0.03, *, box: Cell | None = None
    ) -> Group:
        """Draw the lines between the cells, with the key "lines".

        With `box`, heavy lines part the boxes of so many rows and columns, and frame the grid.
        """
        return _lines(self, stroke, width, box)

    def outline(self, key: str, cell: Cell, stroke: Paint = Role.ACCENT, label: str = "") -> Rect:
        """Draw a frame inside a cell, as for a cursor. It glides while it keeps its key."""
        x, y = self.corner(cell)
        return Rect(
            key,
            x + 0.05,
            y + 0.05,
            0.9,
            0.9,
            stroke=stroke,
            stroke_width=0.07,
            radius=0.12,
            label=label,
        )

    def tile(
        self,
        cell: Cell,
        fill: Paint,
        text: str = "",
        ink: Paint = Role.INK,
        says: str = "",
        *,
        key: str = "",
        marked: bool = False,
        move: Any = None,
    ) -> Group:
        """Draw a rounded tile with a short text, and with a ring if it is `marked`.

        Its label is its row and column, and then what it `says`. With a `key` of its own, it
        glides from cell to cell.
        """
        row, col = cell[0] - self.first + 1, cell[1] - self.first + 1
        key, side = key or f"r{row}c{col}", 1 - 2 * _GAP
        edge, width = (Role.WARNING, 0.07) if marked else (Role.LINE, 0.015)
        size = min(0.42, 1.2 / (len(text) or 1))
        parts = (
            Rect(
                f"{key}-face",
                _GAP,
                _GAP,
                side,
                side,
                fill,
                stroke=edge,
                stroke_width=width,
                radius=0.14,
            ),
            Text(f"{key}-text", 0.5, 0.5, text, size, ink, bold=True),
        )
        label = f"Row {row}, column {col}" + f", {says}" * bool(says)
        return Group(key, *self.corner(cell), parts[: 1 + bool(text)], label=label, move=move)

    def diagram(self, symbol: Callable[[Cell], str]) -> str:
        """Return the grid as lines of text, for `Game.diagram`."""
        symbols = [symbol(cell) for cell in self.cells]
        width = max(map(len, symbols))
        rows = (symbols[start : start + self.cols] for start in range(0, len(symbols), self.cols))
        return "\n".join(" ".join(it.rjust(width) for it in row) for row in rows)


@lru_cache(maxsize=32)
def _cells(rows: int, cols: int, first: int) -> tuple[Cell, ...]:
    return tuple(between((first, first), (first + rows - 1, first + cols - 1)))


@lru_cache(maxsize=32)
def _lines(grid: Grid, stroke: Paint, width: float, box: Cell | None) -> Group:
    heavy = 2.5 * width if box else 0.0
    edge, right, bottom = heavy / 2, grid.cols - heavy / 2, grid.rows - heavy / 2
    rules = [
        *(
            (f"across-{n}", ((edge, n), (right, n)), box and n % box[0] == 0)
            for n in range(1, grid.rows)
        ),
        *(
            (f"down-{n}", ((n, edge), (n, bottom)), box and n % box[1] == 0)
            for n in range(1, grid.cols)
        ),
    ]
    nodes: list[Node] = [
        Line(key, ends, Role.INK if parts else stroke, stroke_width=heavy if parts else width)
        for key, ends, parts in sorted(rules, key=lambda rule: bool(rule[2]))
    ]
    if box:
        corners = (edge, edge), (right, edge), (right, bottom), (edge, bottom), (edge, edge)
        nodes.append(Line("border", corners, Role.INK, stroke_width=heavy))
    return Group("lines", grid.x, grid.y, nodes)
