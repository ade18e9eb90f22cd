"""Tap the numbers in order. Change these rules into your own."""

from random import Random

from ludolog import api
from ludolog.api import kit

TO_DO, DONE = (api.Role.SOFT, api.Role.INK), (api.Role.ACCENT, api.Role.ON_ACCENT)


@api.frozen
class Setup:
    """One deal. The log stores it."""

    size: int
    numbers: tuple[int, ...]


@api.frozen
class Pick:
    """A move. The log stores it."""

    number: int


@api.frozen
class State:
    """A position. The host makes it again from the setup and the moves."""

    setup: Setup
    picked: int = 0


class Numbers(api.Game):
    info = api.Info(
        id="my-game",
        title="My game",
        tagline="Tap the numbers in order",
        help="Tap 1, then 2, and so on, as fast as you can.",
        options=(api.Option("size", "Size", {3: "3×3", 4: "4×4", 5: "5×5"}, 3),),
        api_version=2,
    )
    setup_type = Setup
    moves = {"pick": Pick}

    def generate(self, options: api.Options, rng: Random, work: api.Work) -> Setup:
        count = options["size"] ** 2
        return Setup(options["size"], tuple(rng.sample(range(1, count + 1), count)))

    def start(self, setup: Setup) -> State:
        if not 2 <= setup.size <= 9 or sorted(setup.numbers) != [*range(1, setup.size**2 + 1)]:
            raise api.BadPuzzle("A board is 2 to 9 wide, and has each of its numbers once.")
        return State(setup)

    def apply(self, state: State, seat: int, move: Pick) -> State:
        if move.number != state.picked + 1:
            raise api.IllegalMove(f"Find {state.picked + 1} first.")
        return api.evolve(state, picked=move.number)

    def outcome(self, state: State, tally: int) -> api.Outcome | None:
        return api.Outcome(timed=True) if state.picked == len(state.setup.numbers) else None

    def scene(self, view: State, frame: api.Frame) -> api.Scene:
        grid, tiles = kit.Grid(view.setup.size, view.setup.size), []
        for cell, number in zip(grid.cells, view.setup.numbers, strict=True):
            fill, ink = DONE if number <= view.picked else TO_DO
            tiles.append(grid.tile(cell, fill, str(number), ink, str(number), move=Pick(number)))
        figure = api.Figure("Found", view.picked, key="found")
        return api.Scene(grid.board(tiles), figures=(figure,))

    def legal_moves(self, view: State, seat: int) -> list[Pick]:
        return [Pick(view.picked + 1)]


ludolog_games = kit.games(Numbers())
