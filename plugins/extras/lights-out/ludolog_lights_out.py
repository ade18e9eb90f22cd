from functools import reduce
from random import Random

from ludolog import api
from ludolog.api import Figure, Role, kit

GOAL, RULE = "Turn off every light", "A tap flips a light and its neighbours. Turn them all off."
GRIDS = {size: kit.Grid(size, size, first=1) for size in range(3, 8)}
SIZE = api.Option("size", "Size", {size: f"{size}×{size}" for size in GRIDS}, 5)
LOOKS = (Role.SURFACE, "●", Role.LINE, "off"), (api.Heat(0.4), "●", Role.WARNING, "on")


@api.frozen
class Flip:
    row: int
    col: int


@api.frozen
class Lights:
    size: int
    lit: frozenset[kit.Cell]

    def flip(self, cell: kit.Cell) -> "Lights":
        return Lights(self.size, self.lit ^ {cell, *GRIDS[self.size].beside(cell)})

    def solutions(self) -> list[list[kit.Cell]]:
        ways = [(self, list[kit.Cell]())]  # The top row is free. Below, tap under each light.
        for r, c in GRIDS[self.size].cells:
            due = [(now, taps) for now, taps in ways if r == 1 or (r - 1, c) in now.lit]
            ways = [(now, taps) for now, taps in ways if (r - 1, c) not in now.lit]
            ways += [(now.flip((r, c)), [*taps, (r, c)]) for now, taps in due]
        return [taps for now, taps in ways if not now.lit]


class LightsOut(api.Game):
    info = api.Info(
        id="lights-out", title="Lights Out", tagline=GOAL, help=RULE, options=(SIZE,), api_version=2
    )
    setup_type = Lights
    moves = {"flip": Flip}

    def generate(self, options: api.Options, rng: Random, work: api.Work) -> Lights:
        size = options["size"]  # Taps on a dark grid can be tapped away again.
        taps = rng.sample(GRIDS[size].cells, 2 * size - 2)
        lights = reduce(Lights.flip, taps, Lights(size, frozenset()))
        return lights if lights.lit else self.generate(options, rng, work)

    def start(self, setup: Lights) -> Lights:
        if setup.size not in GRIDS or not setup.lit or not setup.solutions():
            raise api.BadPuzzle("A grid is 3 to 7 wide, with lights that can be turned off.")
        return setup

    def apply(self, state: Lights, seat: int, move: Flip) -> Lights:
        return state.flip(GRIDS[state.size].check((move.row, move.col)))

    def outcome(self, state: Lights, tally: int) -> api.Outcome | None:
        score = api.Score("taps", "Fewest taps", tally)
        return None if state.lit else api.Outcome(scores=(score,), timed=True)

    def scene(self, view: Lights, frame: api.Frame) -> api.Scene:
        grid = GRIDS[view.size]
        lamps = [
            grid.tile(cell, *LOOKS[cell in view.lit], marked=cell == frame.focus, move=Flip(*cell))
            for cell in grid.cells
        ]
        figures = Figure("Lit", len(view.lit), key="lit"), Figure("Taps", frame.tally, key="taps")
        return api.Scene(grid.board(lamps), figures=figures, message="" if frame.tally else RULE)

    def hint(self, view: Lights, seat: int, work: api.Work) -> api.Hint:
        taps = min(view.solutions(), key=len)
        clue = api.Clue(f"Tap the marked light. Taps to go: {len(taps)}.", focus=taps[0])
        return api.Hint((clue,), moves=(Flip(*taps[0]),))

    def diagram(self, view: Lights) -> str:
        return GRIDS[view.size].diagram(lambda cell: "#" if cell in view.lit else ".")


ludolog_games = kit.games(LightsOut())
