"""2048. After each slide, chance adds a tile: an ordinary move by the seat `CHANCE`."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, get_args

from ludolog import api
from ludolog.api import CHANCE, Role, kit

Direction = Literal["left", "right", "up", "down"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
GOAL = 2048
GAP = 0.1

HELP = """\
Swipe, or press an arrow key, to slide all the tiles. Two tiles with the same number merge into \
their sum, which you score. After each slide a 2 or a 4 appears.

Make a 2048 tile to win. Then play on for points, or press Finish. The match ends when nothing \
can move.

Undo takes back a slide, but the same slide always brings the same new tile."""


@api.frozen
class Slide:
    direction: Direction


@api.frozen
class Spawn:
    cell: int
    """From 0, by rows."""
    value: int


@api.frozen
class Finish:
    """Ends a match that is won."""


Move = Slide | Spawn | Finish


@api.frozen
class Setup:
    size: int
    tiles: tuple[Spawn, ...]


@api.frozen
class Tile:
    serial: int
    """Stays with the tile as it slides, so that the host can animate it."""
    value: int


@api.frozen
class State:
    size: int
    cells: tuple[Tile | None, ...]
    points: int = 0
    """In the state and not the tally: undo must take back a merge's points."""
    spawned: int = 0
    swallowed: tuple[tuple[int, Tile], ...] = ()
    """The tiles that the last slide merged away, by the cell under which they glide."""
    due: bool = False
    finished: bool = False

    @property
    def best(self) -> int:
        return max(tile.value for tile in self.cells if tile)


def lanes(size: int, direction: Direction) -> Iterator[Sequence[int]]:
    """Yield each row's or column's cells, starting at the edge that tiles slide to."""
    for n in range(size):
        across = direction in ("left", "right")
        lane = range(n * size, (n + 1) * size) if across else range(n, size * size, size)
        yield lane if direction in ("left", "up") else lane[::-1]


def slide(state: State, direction: Direction) -> State:
    cells: list[Tile | None] = [None] * len(state.cells)
    points, swallowed = state.points, []
    for lane in lanes(state.size, direction):
        tiles = [tile for cell in lane if (tile := state.cells[cell])]
        for cell in lane:
            if len(tiles) > 1 and tiles[0].value == tiles[1].value:
                swallowed.append((cell, tiles.pop(0)))
                tiles[0] = Tile(tiles[0].serial, 2 * tiles[0].value)
                points += tiles[0].value
            cells[cell] = tiles.pop(0) if tiles else None
    return State(state.size, tuple(cells), points, state.spawned, tuple(swallowed), due=True)


def slides(state: State) -> Iterator[Slide]:
    return (Slide(way) for way in DIRECTIONS if slide(state, way).cells != state.cells)


def spawn(state: State, move: Spawn) -> State:
    if move.value not in (2, 4) or not 0 <= move.cell < len(state.cells) or state.cells[move.cell]:
        raise api.IllegalMove("A new tile is a 2 or a 4, in an empty cell.")
    tile = Tile(state.spawned, move.value)
    cells = (*state.cells[: move.cell], tile, *state.cells[move.cell + 1 :])
    return api.evolve(state, cells=cells, spawned=state.spawned + 1, due=False)


def draw(empty: Sequence[int], rng: Random) -> Spawn:
    # The value comes first, so that trying another direction cannot change it.
    value = 4 if rng.random() < 0.1 else 2
    return Spawn(rng.choice(empty), value)


def corner(cell: int, size: int) -> tuple[float, float]:
    return GAP + cell % size, GAP + cell // size


def tile_node(tile: Tile, x: float, y: float) -> api.Group:
    key, text, side = f"tile{tile.serial}", str(tile.value), 1 - GAP
    fill: api.Paint = api.Heat((tile.value.bit_length() - 2) / 6)
    ink = Role.INK
    if tile.value == 2:
        fill = Role.SURFACE
    elif tile.value >= 256:
        fill = {256: Role.SEAT_3, 512: Role.SEAT_0, 1024: Role.SEAT_2}.get(tile.value, Role.INK)
        ink = Role.ON_ACCENT
    size = min(0.44, 1.25 / len(text))
    parts = (
        api.Rect(f"{key}-face", 0, 0, side, side, fill, radius=0.12),
        api.Text(f"{key}-value", side / 2, side / 2, text, size, ink, bold=True),
    )
    return api.Group(key, x, y, parts, label=f"Tile {text}")


def nodes(state: State) -> Iterator[api.Node]:
    size, side = state.size, 1 - GAP
    yield api.Rect("tray", 0, 0, size + GAP, size + GAP, Role.LINE, radius=0.2)
    for cell in range(size * size):
        x, y = corner(cell, size)
        yield api.Rect(f"cell{cell}", x, y, side, side, Role.BACKGROUND, radius=0.12, opacity=0.35)
    for cell, gone in state.swallowed:
        yield api.evolve(tile_node(gone, *corner(cell, size)), opacity=0, label="")
    for cell, tile in enumerate(state.cells):
        if tile:
            yield tile_node(tile, *corner(cell, size))


class TwentyFortyEight(api.Game):
    info = api.Info(
        id="2048",
        title="2048",
        tagline="Slide and merge the tiles",
        help=HELP,
        credits="The rules are those of Gabriele Cirulli's 2048.",
        options=(api.Option("size", "Size", {4: "4×4", 5: "5×5"}, 4),),
        api_version=2,
    )
    setup_type = Setup
    moves = {"slide": Slide, "spawn": Spawn, "finish": Finish}

    def generate(self, options: api.Options, rng: Random, work: api.Work) -> Setup:
        cells = range(options["size"] ** 2)
        first = draw(cells, rng)
        return Setup(options["size"], (first, draw([c for c in cells if c != first.cell], rng)))

    def start(self, setup: Setup) -> State:
        if setup.size not in (4, 5) or not setup.tiles:
            raise api.BadPuzzle("A board is 4 or 5 wide, and starts with a tile.")
        state = State(setup.size, (None,) * setup.size**2)
        try:
            for tile in setup.tiles:
                state = spawn(state, tile)
        except api.IllegalMove as error:
            raise api.BadPuzzle(str(error)) from error
        return state

    def turn(self, state: State) -> int:
        return CHANCE if state.due else 0

    def chance(self, state: State, rng: Random) -> Spawn:
        return draw([cell for cell, tile in enumerate(state.cells) if not tile], rng)

    def legal_moves(self, view: State, seat: int) -> Sequence[Move]:
        return [*slides(view), *([Finish()] if view.best >= GOAL else [])]

    def apply(self, state: State, seat: int, move: Move) -> State:
        if isinstance(move, Spawn) != (seat == CHANCE):
            raise api.IllegalMove("The player slides, and chance adds the tiles.")
        if isinstance(move, Spawn):
            return spawn(state, move)
        if isinstance(move, Finish):
            if state.best < GOAL:
                raise api.IllegalMove(f"Make a {GOAL} tile first.")
            return api.evolve(state, finished=True)
        after = slide(state, move.direction)
        if after.cells == state.cells:
            raise api.IllegalMove(f"Nothing can slide {move.direction}.")
        return after

    def outcome(self, state: State, tally: int) -> api.Outcome | None:
        if not state.finished and (None in state.cells or any(slides(state))):
            return None
        message = f"{state.points:,} points. The largest tile is {state.best}."
        score = api.Score("points", "Most points", state.points, "high")
        return api.Outcome((0,) if state.best >= GOAL else (), message, scores=(score,))

    def scene(self, view: State, frame: api.Frame) -> api.Scene:
        won = view.best >= GOAL and not view.finished
        message = "Swipe to slide the tiles." if frame.active and not view.points else ""
        return api.Scene(
            api.Board("board", view.size + GAP, view.size + GAP, nodes(view)),
            controls=(api.Control("finish", "Finish", "primary", move=Finish()),) if won else (),
            figures=(
                api.Figure("Points", view.points, key="points"),
                api.Figure("Slides", frame.tally, key="slides"),
            ),
            message=f"You made {GOAL}! Play on, or finish." if won and frame.active else message,
        )

    def interact(self, view: State, frame: api.Frame, gesture: api.Gesture) -> api.Reaction | None:
        match gesture:
            case api.Swipe(direction=name) | api.Key(name=name) if name in DIRECTIONS:
                return api.Reaction(moves=(self.read_move(view, name),))
        return None

    def progress(self, view: State) -> float:
        return sum(tile.value for tile in view.cells if tile) / GOAL

    def describe(self, before: State, seat: int, move: Move, after: State) -> str:
        if isinstance(move, Spawn):
            row, column = divmod(move.cell, after.size)
            return f"New {move.value} in row {row + 1}, column {column + 1}"
        gain = after.points - before.points
        return self.write_move(move).capitalize() + (f", +{gain}" if gain else "")

    def write_move(self, move: Move) -> str:
        if isinstance(move, Spawn):
            return f"{move.value}@{move.cell}"
        return move.direction if isinstance(move, Slide) else "finish"

    def read_move(self, view: State, text: str) -> Move:
        for direction in DIRECTIONS:
            if text.lower() in (direction, direction[0]):
                return Slide(direction)
        if text.lower() == "finish":
            return Finish()
        raise api.MalformedMove(f"{text!r:.40} is not left, right, up, down or finish.")

    def position(self, view: State) -> str:
        return " ".join(str(tile.value if tile else 0) for tile in view.cells)

    def diagram(self, view: State) -> str:
        texts = [f"{tile.value if tile else '.':>6}" for tile in view.cells]
        return "\n".join("".join(texts[c] for c in lane) for lane in lanes(view.size, "left"))


ludolog_games = kit.games(TwentyFortyEight())
