"""The rules of the duel, and what each viewer may know of it."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import TypeAlias, TypeVar

from ludolog.api import REFEREE, BadPuzzle, IllegalMove, added, evolve, frozen
from ludolog.api.kit import Cell, cell_name, counted
from ludolog_battleship.ships import Ship, berths

SIZE = 10
NAMES = ("Aircraft Carrier", "Battleship", "Submarine", "Cruiser", "Destroyer")
SHORT_NAMES = ("Carrier", *NAMES[1:])
LENGTHS = (5, 4, 3, 3, 2)
CELLS = tuple((row, col) for row in range(SIZE) for col in range(SIZE))

Fleet: TypeAlias = tuple[Ship, ...]
"""Five ships, in the order of `NAMES`."""
T = TypeVar("T")


@frozen
class Setup:
    """A duel's terms. `drafts` holds the secret arrangement that each seat is first offered."""

    touching: bool
    drafts: tuple[Fleet, ...]
    salvo: bool = added(False)


@frozen
class Place:
    ships: Fleet


@frozen
class Fire:
    """A turn's shots. Only a salvo has `more` than the first."""

    row: int
    col: int
    more: tuple[Cell, ...] = added(())

    @classmethod
    def at(cls, cells: Sequence[Cell]) -> "Fire":
        return cls(*cells[0], tuple(cells[1:]))

    @property
    def cells(self) -> tuple[Cell, ...]:
        return ((self.row, self.col), *self.more)


@frozen
class Shot:
    """A shot and its public result.

    `sunk` is the index of the ship that it sank. One that `follows` was fired in the same turn as
    the shot before it."""

    row: int
    col: int
    hit: bool
    sunk: int | None = None
    follows: bool = added(False)

    @property
    def cell(self) -> Cell:
        return self.row, self.col


@frozen
class State:
    """By seat: its fleet, empty until placed, and the shots that it has received."""

    setup: Setup
    fleets: tuple[Fleet, ...] = ((), ())
    shots: tuple[tuple[Shot, ...], ...] = ((), ())


@frozen
class Waters:
    """One seat's grid as a viewer knows it. A ship that the viewer cannot see is `None`."""

    placed: bool
    shots: tuple[Shot, ...]
    ships: tuple[Ship | None, ...]


@frozen
class View:
    """What `seat` knows. `draft` is its own first offer, until it has placed its fleet."""

    seat: int
    touching: bool
    waters: tuple[Waters, ...]
    draft: Fleet = ()
    salvo: bool = added(False)

    @property
    def near(self) -> int:
        """The seat from whose side the match is shown."""
        return max(self.seat, 0)

    @property
    def placing(self) -> bool:
        return not all(waters.placed for waters in self.waters)

    @property
    def shots(self) -> list[tuple[Shot, ...]]:
        return [waters.shots for waters in self.waters]


@cache
def all_berths(length: int) -> tuple[Ship, ...]:
    return tuple(berths(length, SIZE, SIZE))


def fault(fleet: Fleet, touching: bool) -> str:
    """Say what is wrong with a fleet, or return "" if it is legal."""
    if tuple(ship.length for ship in fleet) != LENGTHS:
        return "A fleet is five ships, of 5, 4, 3, 3 and 2 cells in that order."
    for name, ship in zip(NAMES, fleet, strict=True):
        if not ship.fits(SIZE, SIZE):
            return f"The {name} must lie inside the grid."
    for one, other in combinations(range(len(fleet)), 2):
        if fleet[one].meets(fleet[other], margin=not touching):
            verb = "overlap" if fleet[one].meets(fleet[other]) else "touch"
            return f"The {NAMES[one]} and the {NAMES[other]} may not {verb}."
    return ""


def random_fleet(touching: bool, rng: Random) -> Fleet:
    """Draw a fleet; all legal fleets are equally likely."""
    while True:
        # Retrying only the ship that clashed would favour fleets whose first ships crowd the rest.
        fleet = tuple(rng.choice(all_berths(length)) for length in LENGTHS)
        if not fault(fleet, touching):
            return fleet


def start(setup: Setup) -> State:
    if len(setup.drafts) != 2 or any(fault(draft, setup.touching) for draft in setup.drafts):
        raise BadPuzzle("A duel starts from two legal fleets.")
    return State(setup)


def sunk(shots: Sequence[Shot]) -> set[int]:
    return {shot.sunk for shot in shots if shot.sunk is not None}


def winner(shots: Sequence[Sequence[Shot]]) -> int | None:
    """Return the seat that has won, given the shots that each seat has received."""
    return next((1 - seat for seat in (0, 1) if len(sunk(shots[seat])) == len(LENGTHS)), None)


def turns(shots: Sequence[Shot]) -> int:
    return sum(not shot.follows for shot in shots)


def latest(shots: tuple[Shot, ...]) -> tuple[Shot, ...]:
    """Return the shots of the last turn."""
    return shots[max((n for n, shot in enumerate(shots) if not shot.follows), default=0) :]


def guns(shots: Sequence[Sequence[Shot]], seat: int, salvo: bool) -> int:
    """Return how many shots a seat's turn has: in Salvo, one for each of its ships afloat."""
    afloat = len(LENGTHS) - len(sunk(shots[seat]))
    return min(afloat, len(CELLS) - len(shots[1 - seat])) if salvo else 1


def gunner(shots: Sequence[Sequence[Shot]]) -> int:
    """Return the seat that fires next."""
    return turns(shots[1]) - turns(shots[0])


def turn(state: State) -> int | tuple[int, ...]:
    placing = tuple(seat for seat in (0, 1) if not state.fleets[seat])
    if len(placing) == 1:
        return placing[0]
    return placing or gunner(state.shots)


def shoot(fleet: Fleet, earlier: Sequence[Shot], cell: Cell) -> Shot:
    """Return what comes of a shot at a cell that has not been shot."""
    for index, ship in enumerate(fleet):
        if cell in (cells := ship.cells()):
            wounds = sum(shot.hit and shot.cell in cells for shot in earlier)
            return Shot(*cell, True, index if wounds + 1 == ship.length else None)
    return Shot(*cell, False)


def fire(fleet: Fleet, shots: tuple[Shot, ...], cells: Sequence[Cell]) -> tuple[Shot, ...]:
    """Return the shots at a fleet, with those of one more turn."""
    for number, cell in enumerate(cells):
        check_target(shots, cell)
        shots = (*shots, evolve(shoot(fleet, shots, cell), follows=number > 0))
    return shots


def check_target(shots: Sequence[Shot], cell: Cell) -> None:
    if cell not in CELLS:
        raise IllegalMove("That is off the grid, which runs from A1 to J10.")
    if any(shot.cell == cell for shot in shots):
        raise IllegalMove(f"You have already fired at {cell_name(cell)}.")


def apply(state: State, seat: int, move: Place | Fire) -> State:
    if isinstance(move, Place):
        if state.fleets[seat]:
            raise IllegalMove("Your fleet is already placed.")
        if reason := fault(move.ships, state.setup.touching):
            raise IllegalMove(reason)
        return evolve(state, fleets=replaced(state.fleets, seat, move.ships))
    if not state.fleets[seat]:
        raise IllegalMove("Place your fleet first; the move 'random' does it for you.")
    if winner(state.shots) is not None:
        raise IllegalMove("The match is over.")
    if turn(state) != seat:
        raise IllegalMove("It is not your turn.")
    enemy, count = 1 - seat, guns(state.shots, seat, state.setup.salvo)
    if len(move.cells) != count:
        raise IllegalMove(f"This turn has {counted(count, 'shot')}, not {len(move.cells)}.")
    if len(set(move.cells)) != count:
        raise IllegalMove("Aim each shot at a different cell.")
    shots = fire(state.fleets[enemy], state.shots[enemy], move.cells)
    return evolve(state, shots=replaced(state.shots, enemy, shots))


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def survey(fleet: Fleet, shots: tuple[Shot, ...], revealed: bool = False) -> Waters:
    """Return a grid with its sunk ships, or with all of them if it is `revealed`."""
    seen = range(len(fleet)) if revealed else sunk(shots)
    ships = tuple(fleet[index] if index in seen else None for index in range(len(LENGTHS)))
    return Waters(bool(fleet), shots, ships)


def view(state: State, seat: int) -> View:
    over = winner(state.shots) is not None
    waters = tuple(
        survey(state.fleets[owner], state.shots[owner], over or seat in (owner, REFEREE))
        for owner in (0, 1)
    )
    draft = state.setup.drafts[seat] if seat >= 0 and not state.fleets[seat] else ()
    return View(seat, state.setup.touching, waters, draft, state.setup.salvo)


def disguise(
    setup: Setup, moves: Sequence[tuple[int, Place | Fire]], seat: int, rng: Random
) -> tuple[Setup, list[tuple[int, Place | Fire]]]:
    """Move the ships that `seat` cannot see, in such a way that each shot keeps its result."""
    state = start(setup)
    for mover, move in moves:
        state = apply(state, mover, move)
    drafts, fleets = list(setup.drafts), list(state.fleets)
    for owner in (owner for owner in (0, 1) if owner != seat):
        drafts[owner] = random_fleet(setup.touching, rng)
        if winner(state.shots) is None:
            fleets[owner] = _moved(fleets[owner], state.shots[owner], setup.touching, rng)
    return evolve(setup, drafts=tuple(drafts)), [
        (mover, Place(fleets[mover]) if isinstance(move, Place) else move) for mover, move in moves
    ]


def _moved(fleet: Fleet, shots: Sequence[Shot], touching: bool, rng: Random) -> Fleet:
    fired = {shot.cell for shot in shots}
    for index, ship in enumerate(fleet):
        wounds = fired.intersection(ship.cells())
        fleets = [
            replaced(fleet, index, berth)
            for berth in all_berths(ship.length)
            if berth != ship and fired.intersection(berth.cells()) == wounds
        ]
        fleet = rng.choice([other for other in fleets if not fault(other, touching)] or [fleet])
    return fleet
