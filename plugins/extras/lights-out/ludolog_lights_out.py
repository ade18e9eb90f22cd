"""Lights Out: a tap flips a light and its four neighbours. Turn them all off."""

from itertools import product
from random import Random

from ludolog import api

Cell = tuple[int, int]  # A row and a column, counted from 1.


@api.frozen
class Grid:
    size: int
    lit: frozenset[Cell]


@api.frozen
class Flip:
    row: int
    col: int


def cells(size: int) -> list[Cell]:
    return [(row, col) for row in range(1, size + 1) for col in range(1, size + 1)]


def flip(grid: Grid, row: int, col: int) -> Grid:
    cross = {(r, c) for r, c in cells(grid.size) if abs(r - row) + abs(c - col) <= 1}
    return Grid(grid.size, grid.lit ^ cross)


def shortest(grid: Grid) -> list[Cell] | None:
    """Try each way to tap the top row. Below it, a tap is due under each light that is on."""
    ways = []
    for top in product((False, True), repeat=grid.size):
        now, taps = grid, []
        for row, col in cells(grid.size):
            if top[col - 1] if row == 1 else (row - 1, col) in now.lit:
                now = flip(now, row, col)
                taps.append((row, col))
        if not now.lit:
            ways.append(taps)
    return min(ways, key=len, default=None)


def lamp(cell: Cell, on: bool, hinted: bool) -> api.Group:
    row, col = cell
    key = f"r{row}c{col}"
    fill = api.Heat(0.4) if on else api.Role.SURFACE
    edge = api.Role.ACCENT if hinted else api.Role.LINE
    width = 0.07 if hinted else 0.015
    parts = (
        api.Rect(f"{key}-pad", 0, 0, 0.88, 0.88, fill, stroke=edge, stroke_width=width, radius=0.2),
        api.Circle(f"{key}-glow", 0.44, 0.44, 0.3, api.Role.WARNING, opacity=0.25 if on else 0),
        api.Circle(f"{key}-bulb", 0.44, 0.44, 0.17, api.Role.WARNING if on else api.Role.LINE),
    )
    label = f"Row {row}, column {col}, {'on' if on else 'off'}"
    return api.Group(key, col - 0.94, row - 0.94, parts, label=label, move=Flip(row, col))


class LightsOut(api.Game):
    info = api.Info(
        id="lights-out",
        title="Lights Out",
        tagline="Turn off every light",
        help="A tap flips a light and its four neighbours. Turn them all off in few taps.",
        options=(api.Option("size", "Size", {n: f"{n}×{n}" for n in range(3, 8)}, 5),),
        api_version=2,
    )
    setup_type = Grid
    moves = {"flip": Flip}

    def generate(self, options: api.Options, rng: Random, work: api.Work) -> Grid:
        grid = Grid(options["size"], frozenset())
        while not grid.lit:  # Taps on a dark grid can be tapped away again.
            for row, col in rng.sample(cells(grid.size), 2 * grid.size - 2):
                grid = flip(grid, row, col)
        return grid

    def start(self, setup: Grid) -> Grid:
        if not 3 <= setup.size <= 7 or not setup.lit or shortest(setup) is None:
            raise api.BadPuzzle("A grid is 3 to 7 wide, with lights that can be turned off.")
        return setup

    def apply(self, state: Grid, seat: int, move: Flip) -> Grid:
        if (move.row, move.col) not in cells(state.size):
            raise api.IllegalMove(f"Rows and columns run from 1 to {state.size}.")
        return flip(state, move.row, move.col)

    def outcome(self, state: Grid, tally: int) -> api.Outcome | None:
        score = api.Score("taps", "Fewest taps", tally)
        return None if state.lit else api.Outcome(scores=(score,), timed=True)

    def scene(self, view: Grid, frame: api.Frame) -> api.Scene:
        lamps = [lamp(cell, cell in view.lit, cell == frame.focus) for cell in cells(view.size)]
        figures = (
            api.Figure("Lit", len(view.lit), key="lit"),
            api.Figure("Taps", frame.tally, key="taps"),
        )
        board = api.Board("grid", view.size, view.size, lamps)
        message = "" if frame.tally else "A tap flips a light and its neighbours. Turn all off."
        return api.Scene(board, figures=figures, message=message)

    def hint(self, view: Grid, seat: int, work: api.Work) -> api.Hint:
        taps = shortest(view) or []
        clue = api.Clue(f"Tap the marked light. Taps to go: {len(taps)}.", focus=taps[0])
        return api.Hint((clue,), moves=(Flip(*taps[0]),))

    def diagram(self, view: Grid) -> str:
        line = range(1, view.size + 1)
        return "\n".join(" ".join("#" if (r, c) in view.lit else "." for c in line) for r in line)


@api.hookimpl
def ludolog_games() -> list[api.Game]:
    return [LightsOut()]
