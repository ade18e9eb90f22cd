"""Four in a row. It has no computer player of its own: `legal_moves` brings the host's."""

from collections.abc import Iterator, Sequence
from random import Random

from ludolog import api
from ludolog.api import Role, kit

COLUMNS, ROWS = 7, 6
# A seat's discs are the bits of a number, column by column from the bottom. The spare bit on top
# of each column stays clear, so that no line wraps round into the next.
STRIDE = ROWS + 1
DIRECTIONS = (1, STRIDE - 1, STRIDE, STRIDE + 1)
COLOURS = ("Blue", "Orange")
RIM, SKY = 0.15, 1.0

HELP = """\
Take turns to drop a disc into a column. The first with four in a line wins: across, down or on a \
slant. A full board is a draw.

# Keys

1 to 7 drop a disc into that column. Or pick a column with the arrows, and press Enter."""


@api.frozen
class Setup:
    first: int


@api.frozen
class Drop:
    column: int
    """From 1, at the left."""


@api.frozen
class State:
    turn: int
    discs: tuple[int, int] = (0, 0)
    order: tuple[int, ...] = ()
    """The bit of each disc as it fell."""


DROPS = {Drop(column + 1): 1 << (column * STRIDE + ROWS - 1) for column in range(COLUMNS)}
"""Each move, with the bit of its column's top cell."""


def fours(discs: int) -> list[tuple[int, int]]:
    """Return each direction that has lines of four, with the bits at which they begin."""
    return [
        (step, starts)
        for step in DIRECTIONS
        if (starts := (pairs := discs & discs >> step) & pairs >> 2 * step)
    ]


def centre(bit: int) -> tuple[float, float]:
    column, row = divmod(bit, STRIDE)
    return RIM + column + 0.5, SKY + RIM + ROWS - row - 0.5


def disc(key: str, seat: int, x: float, y: float) -> api.Group:
    """One seat's discs are rings, so the two differ without colour."""
    parts = [api.Circle(f"{key}-face", 0, 0, 0.41, (Role.SEAT_0, Role.SEAT_1)[seat])]
    if seat:
        parts.append(api.Circle(f"{key}-eye", 0, 0, 0.17, Role.SURFACE))
    return api.Group(key, x, y, parts, label=f"{COLOURS[seat]} disc")


def nodes(state: State) -> Iterator[api.Node]:
    yield api.Rect("frame", 0, SKY, COLUMNS + 2 * RIM, ROWS + 2 * RIM, Role.SOFT, radius=0.4)
    for bit in range(COLUMNS * STRIDE):
        if bit % STRIDE < ROWS:
            yield api.Circle(f"hole{bit}", *centre(bit), 0.41, Role.BACKGROUND)
    for bit in state.order:
        yield disc(f"disc{bit}", state.discs[1] >> bit & 1, *centre(bit))
    lines = fours(state.discs[1 - state.turn])
    for step, starts in lines:
        ends = (
            centre((starts & -starts).bit_length() - 1),
            centre(starts.bit_length() - 1 + 3 * step),
        )
        yield api.Line(f"four{step}", ends, Role.INK, stroke_width=0.12)
    if state.order and not lines:
        x, y = centre(state.order[-1])
        yield api.Circle(f"last{len(state.order)}", x, y, 0.44, stroke=Role.INK, stroke_width=0.05)
    if not lines and len(state.order) < COLUMNS * ROWS:
        yield disc(f"next{state.turn}", state.turn, RIM + COLUMNS / 2, SKY / 2 - 0.05)
        # Unseen, a disc waits above each column under the key that it will have, so it falls in.
        taken = state.discs[0] | state.discs[1]
        for bottom in range(0, COLUMNS * STRIDE, STRIDE):
            bit = bottom + (taken >> bottom & (1 << ROWS) - 1).bit_length()
            waiting = disc(f"disc{bit}", state.turn, centre(bit)[0], SKY / 2)
            yield api.evolve(waiting, opacity=0, label="")
    for move in DROPS:
        key, x, height = f"column{move.column}", RIM + move.column - 1, SKY + ROWS + 2 * RIM
        yield api.Rect(key, x, 0, 1, height, move=move, label=f"Column {move.column}")


class FourInARow(api.Game):
    info = api.Info(
        id="four-in-a-row",
        title="Four in a row",
        tagline="Drop discs, line up four",
        help=HELP,
        credits="A traditional game.",
        seats=2,
        options=(
            api.Option(
                "first", "First move", {0: "Blue starts", 1: "Orange starts"}, 0, quiet=True
            ),
        ),
        api_version=2,
    )
    setup_type = Setup
    moves = {"drop": Drop}

    def generate(self, options: api.Options, rng: Random, work: api.Work) -> Setup:
        return Setup(options["first"])

    def start(self, setup: Setup) -> State:
        if setup.first not in (0, 1):
            raise api.BadPuzzle("Seat 0 or seat 1 moves first.")
        return State(setup.first)

    def turn(self, state: State) -> int:
        return state.turn

    def legal_moves(self, view: State, seat: int) -> Sequence[Drop]:
        taken = view.discs[0] | view.discs[1]
        return [move for move, top in DROPS.items() if not taken & top]

    def apply(self, state: State, seat: int, move: Drop) -> State:
        if not 1 <= move.column <= COLUMNS:
            raise api.IllegalMove(f"The columns run from 1 to {COLUMNS}.")
        blue, orange = state.discs
        bottom = (move.column - 1) * STRIDE
        height = ((blue | orange) >> bottom & (1 << ROWS) - 1).bit_length()
        if height == ROWS:
            raise api.IllegalMove("That column is full.")
        bit = bottom + height
        discs = (blue, orange | 1 << bit) if seat else (blue | 1 << bit, orange)
        return State(1 - seat, discs, (*state.order, bit))

    def outcome(self, state: State, tally: int) -> api.Outcome | None:
        mover = 1 - state.turn
        if fours(state.discs[mover]):
            score = api.Score("discs", "Fewest discs", state.discs[mover].bit_count(), seat=mover)
            return api.Outcome((mover,), f"{COLOURS[mover]} has four in a row.", scores=(score,))
        if len(state.order) == COLUMNS * ROWS:
            return api.Outcome((), "The board is full.")
        return None

    def scene(self, view: State, frame: api.Frame) -> api.Scene:
        board = api.Board("board", COLUMNS + 2 * RIM, SKY + ROWS + 2 * RIM, nodes(view))
        alone = frame.active and any(player.bot for player in frame.players)
        message = "Your turn" if alone else f"{COLOURS[view.turn]}'s turn"
        if outcome := frame.outcome or self.outcome(view, frame.tally):
            message = outcome.message
        return api.Scene(
            board, figures=(api.Figure("Discs", len(view.order), key="discs"),), message=message
        )

    def interact(self, view: State, frame: api.Frame, gesture: api.Gesture) -> api.Reaction | None:
        if isinstance(gesture, api.Key) and gesture.name.isdecimal():
            return api.Reaction(moves=(Drop(int(gesture.name)),))
        return None

    def progress(self, view: State) -> float:
        return len(view.order) / (COLUMNS * ROWS)

    def describe(self, before: State, seat: int, move: Drop, after: State) -> str:
        return f"{COLOURS[seat]} in column {move.column}"

    def position(self, view: State) -> str:
        blue, orange = view.discs
        return "/".join(
            "".join(
                "X" if blue >> bit & 1 else "O" if orange >> bit & 1 else "."
                for bit in range(row, COLUMNS * STRIDE, STRIDE)
            )
            for row in reversed(range(ROWS))
        )

    def diagram(self, view: State) -> str:
        return "\n".join(" ".join(row) for row in (*self.position(view).split("/"), "1234567"))


ludolog_games = kit.games(FourInARow())
