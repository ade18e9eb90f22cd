"""Deductions as a person makes them, each with its reason. They grade puzzles and give hints.

A set of cells is an integer with a bit for each. Rows are one bit wider than the grid, so that a
shift by a column never carries a cell into another row.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from ludolog.api import Work
from ludolog.api.kit import Cell, cell_name, counted
from ludolog_battleship.puzzle import rules
from ludolog_battleship.puzzle.rules import INWARD, SHAPES, SHIP, WATER, Setup, State
from ludolog_battleship.puzzle.search import bits
from ludolog_battleship.ships import Ship, berths

LEVELS = ("easy", "medium", "hard")
"""Easy needs the tallies and the givens; medium, the fleet too; hard, a short trial too."""
SHORT_TRIAL = 6


class Step(NamedTuple):
    """Cells that must be ship or water. One with neither says why the marks cannot be right.

    `about` holds the cells to look at, and `topic` names them. `supposed` is set if the step comes
    from a trial: the ship and the water that the opposite would have brought.
    """

    ship: int
    water: int
    about: int
    topic: str
    reason: str
    supposed: tuple[int, int] | None = None

    @property
    def impossible(self) -> bool:
        return not self.ship and not self.water


class _Berth(NamedTuple):
    cells: int
    halo: int
    lane: int
    ship: Ship


def _mask(cells: Iterable[Cell], rows: int, cols: int) -> int:
    return sum(1 << r * (cols + 1) + c for r, c in cells if 0 <= r < rows and 0 <= c < cols)


@lru_cache(maxsize=32)
def _berths(length: int, rows: int, cols: int) -> list[_Berth]:
    found = []
    for ship in berths(length, rows, cols):
        cells, near = _mask(ship.cells(), rows, cols), _mask(ship.cells(margin=1), rows, cols)
        found.append(_Berth(cells, near ^ cells, rows + ship.col if ship.down else ship.row, ship))
    return found


class Logic:
    """The deductions of one setup. Its methods take the cells known to be ship and water."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.stride = setup, setup.cols + 1
        self.grid = self.mask(setup.cells())
        lanes = [(lane.name, lane.tally, self.mask(lane.cells)) for lane in rules.lanes(setup)]
        self.tallied = [(name, tally, cells) for name, tally, cells in lanes if tally is not None]
        # Each lane's cells, and the most of them that may be ship.
        self.lanes = [(it, it.bit_count() if tally is None else tally) for _, tally, it in lanes]
        self.shaped = [cell for cell in setup.cells() if setup.given(cell) in SHAPES]
        shaped = self.mask(self.shaped)
        self.fleet = Counter(sorted(setup.fleet, reverse=True))
        self.berths = {
            length: [
                berth
                for berth in _berths(length, setup.rows, setup.cols)
                if length <= self.lanes[berth.lane][1]
                and (not berth.cells & shaped or rules.suits_givens(setup, berth.ship))
            ]
            for length in self.fleet
        }

    def mask(self, cells: Iterable[Cell]) -> int:
        return _mask(cells, self.setup.rows, self.setup.cols)

    def cells(self, mask: int) -> tuple[Cell, ...]:
        return tuple(divmod(bit, self.stride) for bit in bits(mask))

    def known(self, state: State) -> tuple[int, int]:
        cells = self.setup.cells()
        return self.mask(state.marked(cells, SHIP)), self.mask(state.marked(cells, WATER))

    def finish(self, ship: int, water: int, level: str, work: Work) -> tuple[int, int]:
        """Take every step that a level allows."""
        while ship | water != self.grid:
            work.progress()
            step = self.step(ship, water, with_fleet=level != "easy")
            if step is None and level == "hard":
                step = self.trial(ship, water, SHORT_TRIAL, work)
            if step is None or step.impossible:
                break
            ship, water = ship | step.ship, water | step.water
        return ship, water

    def step(self, ship: int, water: int, with_fleet: bool = True) -> Step | None:
        """Return the plainest step that needs no trial."""
        return (
            self._tallies(ship, water)
            or self._givens(ship, water)
            or self._corners(ship, water)
            or (self._fleet(ship, water) if with_fleet else None)
        )

    def trial(self, ship: int, water: int, depth: int, work: Work) -> Step | None:
        """Find a cell whose one mark proves impossible within `depth` steps."""
        for bit in bits(self.grid & ~ship & ~water):
            work.progress()
            cell = 1 << bit
            for as_ship, as_water, noun in ((cell, 0, "a ship"), (0, cell, "water")):
                ships, waters = ship | as_ship, water | as_water
                for _ in range(depth):
                    if (step := self.step(ships, waters)) is None:
                        break
                    if step.impossible:
                        name = self._name(cell)
                        reason = f"If {name} were {noun}, the faint marks would follow. "
                        supposed = ships ^ ship, waters ^ water
                        return Step(
                            as_water, as_ship, step.about, name, reason + step.reason, supposed
                        )
                    ships, waters = ships | step.ship, waters | step.water
        return None

    def _name(self, cell: int) -> str:
        return cell_name(divmod(cell.bit_length() - 1, self.stride))

    def _tallies(self, ship: int, water: int) -> Step | None:
        found, unknown = None, ~(ship | water)
        for name, tally, lane in self.tallied:
            need, room = tally - (ship & lane).bit_count(), lane & unknown
            if not 0 <= need <= room.bit_count():
                amount = "many" if need < 0 else "few"
                return Step(0, 0, lane, name, f"Then {name} has too {amount} ship cells.")
            if room and not found and not need:
                reason = f"The tally of {name} is met, so the rest of it is water."
                found = Step(0, room, lane, name, reason)
            elif room and not found and need == room.bit_count():
                reason = f"The tally of {name} needs every cell that is left in it."
                found = Step(room, 0, lane, name, reason)
        return found

    def _givens(self, ship: int, water: int) -> Step | None:
        for cell in self.shaped:
            body, around = _shape(cell, self.setup.given(cell), self.setup.rows, self.setup.cols)
            here, why = 1 << cell[0] * self.stride + cell[1], ""
            if self.setup.given(cell) == "m":
                across = (here << 1 | here >> 1) & self.grid
                upright = (here << self.stride | here >> self.stride) & self.grid
                if (across & ~water).bit_count() < 2 or upright & ship:
                    body, around, why = upright, across, ", which can only lie upright"
                elif (upright & ~water).bit_count() < 2 or across & ship:
                    body, around, why = across, upright, ", which can only lie across"
            if body & ~ship or around & ~water:
                name, shape = cell_name(cell), SHAPES[self.setup.given(cell)]
                if body & water or around & ship:
                    return Step(0, 0, here, name, f"Then {name} cannot be {shape}.")
                return Step(body & ~ship, around & ~water, here, name, f"{name} is {shape}{why}.")
        return None

    def _diagonal(self, cells: int) -> int:
        beside = cells << 1 | cells >> 1
        return (beside << self.stride | beside >> self.stride) & self.grid

    def _corners(self, ship: int, water: int) -> Step | None:
        corners = self._diagonal(ship)
        if corners & ship:
            return Step(0, 0, corners & ship, "the ships", "Then two ships touch.")
        if new := corners & ~water:
            reason = "Ships never touch, so each corner of a ship cell is water."
            return Step(0, new, self._diagonal(new) & ship, "the corners of the ships", reason)
        return None

    def _fleet(self, ship: int, water: int) -> Step | None:
        found, places, left = 0, {}, {}
        for length, number in self.fleet.items():
            clear = [b for b in self.berths[length] if not (b.cells & water or b.halo & ship)]
            whole = [b.cells for b in clear if not (b.cells & ~ship or b.halo & ~water)]
            found |= sum(whole)
            if len(whole) > number:
                reason = f"Then there are too many ships of {counted(length, 'cell')}."
                return Step(0, 0, sum(whole), "the fleet", reason)
            if len(whole) < number:
                left[length] = number - len(whole)
                places[length] = [b for b in clear if not b.cells & found and self._fits(b, ship)]
        steps = list(self._fleet_steps(ship, water, found, places, left))
        return next((step for step in steps if step.impossible), steps[0] if steps else None)

    def _fits(self, berth: _Berth, ship: int) -> bool:
        lane, most = self.lanes[berth.lane]
        return (ship & lane | berth.cells).bit_count() <= most

    def _fleet_steps(
        self,
        ship: int,
        water: int,
        found: int,
        places: dict[int, list[_Berth]],
        left: dict[int, int],
    ) -> Iterator[Step]:
        every = [berth for options in places.values() for berth in options]
        for bit in bits(ship & ~found):
            cell = 1 << bit
            options, name = [b for b in every if b.cells & cell], self._name(cell)
            if not options:
                yield Step(0, 0, cell, name, f"Then no ship that is left fits at {name}.")
                continue
            body, halo = _shared(options)
            if body & ~ship or halo & ~water:
                reason = f"Each ship that is left and fits at {name} gives these cells."
                if len(options) == 1:
                    reason = (
                        f"Of the ships left, only one of {options[0].ship.length} fits at {name}."
                    )
                yield Step(body & ~ship, halo & ~water, cell, name, reason)
        for length, options in places.items():
            number, about = left[length], reduce(or_, [b.cells for b in options], 0)
            topic = f"the {length}-cell ship{'s' if number > 1 else ''}"
            if len(options) < number:
                yield Step(0, 0, about, topic, f"Then there is no room for {topic}.")
                continue
            body = halo = 0
            if len(options) == number:
                body, halo = about, reduce(or_, [b.halo for b in options])
                reason = f"There is only one way to fit {topic}."
                if body & halo:
                    yield Step(0, 0, about, topic, f"Then there is no room for {topic}.")
                    continue
            elif number == 1:
                body, halo = _shared(options)
                reason = f"Each of the {len(options)} places for {topic} gives these cells."
            if body & ~ship or halo & ~water:
                yield Step(body & ~ship, halo & ~water, about, topic, reason)
        if spare := self.grid & ~reduce(or_, [b.cells for b in every], ship | water):
            yield Step(
                0, spare, spare, "the ships that are left", "No ship that is left fits here."
            )


def _shared(options: list[_Berth]) -> tuple[int, int]:
    """Return the cells that all the berths cover, and those that they all touch."""
    return reduce(and_, [b.cells for b in options]), reduce(and_, [b.halo for b in options])


@lru_cache(maxsize=1024)
def _shape(cell: Cell, given: str, rows: int, cols: int) -> tuple[int, int]:
    """Return the ship and the water that a given shows by itself, beside its own cell."""
    if given == "m":
        return 0, 0
    body = [(cell[0] + INWARD[given][0], cell[1] + INWARD[given][1])] if given in INWARD else []
    around = set(Ship(*cell, 1).cells(margin=1)) - {cell, *body}
    return _mask(body, rows, cols), _mask(around, rows, cols)
