"""Tap the numbers in order. Change these rules into your own."""

from random import Random

from ludolog import api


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
        size, tiles = view.setup.size, []
        for index, number in enumerate(view.setup.numbers):
            row, col = divmod(index, size)
            done = number <= view.picked
            fill = api.Role.ACCENT if done else api.Role.SOFT
            ink = api.Role.ON_ACCENT if done else api.Role.INK
            parts = (
                api.Rect(f"face{number}", 0.05, 0.05, 0.9, 0.9, fill, radius=0.15),
                api.Text(f"text{number}", 0.5, 0.5, str(number), 0.4, ink),
            )
            tiles.append(api.Group(f"tile{number}", col, row, parts, move=Pick(number)))
        figure = api.Figure("Found", view.picked, key="found")
        return api.Scene(api.Board("board", size, size, tiles), figures=(figure,))

    def legal_moves(self, view: State, seat: int) -> list[Pick]:
        return [Pick(view.picked + 1)]


@api.hookimpl
def ludolog_games() -> list[api.Game]:
    return [Numbers()]
