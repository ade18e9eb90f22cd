"""The exhaustive search for solutions, on any rectangle and for any fleet.

A berth is one way to lay one ship. Only the cells that may hold a ship and the berths that fit on
them are numbered, so a vast grid that is mostly water costs little, and a set of either is one
integer. The search picks the smallest set of berths of which one must be used, and tries each
with those before it struck out, so it meets each solution exactly once.

The rows whose tallies are hidden hold what the others leave of the fleet, so they count as one
lane with that tally. So do the columns.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import define

from ludolog.api.kit import Effort, TooHard
from ludolog_battleship.puzzle.rules import OPEN, SHIP, WATER, Setup, Tallies, shapes, shown

MAX_OPEN_CELLS = 20_000
MAX_BERTH_CELLS = 100_000
_SMALL = 400
"""Up to so many open cells, a look at all is quicker than working out which have changed."""


class Berth(NamedTuple):
    length: int
    cells: list[int]
    lanes: list[tuple[int, int]]
    """Each lane that it lies in, with how many cells."""


@define
class Node:
    """A position in the search."""

    live: int
    """The berths that may still be used."""
    possible: int
    """The cells under a live berth, when last surveyed."""
    due: int
    """The cells that are known to be ship, but are not yet under a placed one."""
    placed: int
    rest: list[int]
    """By lane, how many cells are yet to be placed."""
    left: dict[int, int]
    """By length, how many ships are yet to be placed."""
    cells: list[tuple[int, int]]
    """Each possible cell's berths and its own bit."""
    surveyed: tuple[int, int]
    """What `live` and `due` were when last surveyed."""

    def copy(self) -> "Node":
        sets = self.live, self.possible, self.due, self.placed
        return Node(*sets, self.rest.copy(), self.left.copy(), self.cells, self.surveyed)


def bits(number: int) -> Iterator[int]:
    """Yield the place of each set bit, from the lowest."""
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest


def _lanes(tallies: Tallies, total: int) -> tuple[list[int], list[int]]:
    """Return the lane of each row or column, and each lane's tally."""
    counts = [tally or 0 for tally in tallies]
    if None not in tallies:
        return list(range(len(tallies))), counts
    lanes = [len(tallies) if tally is None else line for line, tally in enumerate(tallies)]
    return lanes, [*counts, total - sum(shown(tallies))]


class Search:
    def __init__(self, setup: Setup, effort: Effort) -> None:
        self.setup, self._spend = setup, effort.spend
        self.row_lanes, row_tallies = _lanes(setup.row_tallies, sum(setup.fleet))
        col_lanes, col_tallies = _lanes(setup.col_tallies, sum(setup.fleet))
        self.col_lanes = [len(row_tallies) + lane for lane in col_lanes]
        self.tallies = row_tallies + col_tallies
        if len(setup.givens) - setup.givens.count(WATER) > MAX_OPEN_CELLS:
            raise TooHard(f"The solver's limit is {MAX_OPEN_CELLS:,} cells that are not water.")
        self.places = [divmod(i, setup.cols) for i, g in enumerate(setup.givens) if g != WATER]
        self.numbers = {place: cell for cell, place in enumerate(self.places)}
        self.givens = setup.givens.replace(WATER, "")
        self.berths = list(self._berths())
        self._spend(20 * (len(self.berths) + len(self.places)))

        self.of_length = dict.fromkeys(setup.fleet, 0)
        self.cover = [0] * len(self.places)
        # over[lane][n] holds the berths that would put more than n cells in the lane.
        self.over: list[list[int]] = [[0] for _ in self.tallies]
        for index, berth in enumerate(self.berths):
            bit = 1 << index
            self.of_length[berth.length] |= bit
            for cell in berth.cells:
                self.cover[cell] |= bit
            for lane, size in berth.lanes:
                over = self.over[lane]
                over += [0] * (size - len(over))
                for room in range(size):
                    over[room] |= bit

        self.lane_cells = [0] * len(self.tallies)
        self.touch = []
        for cell, (row, col) in enumerate(self.places):
            self.lane_cells[self.row_lanes[row]] |= 1 << cell
            self.lane_cells[self.col_lanes[col]] |= 1 << cell
            near = 0
            for down in (-1, 0, 1):
                for right in (-1, 0, 1):
                    if (other := self.numbers.get((row + down, col + right))) is not None:
                        near |= self.cover[other]
            self.touch.append(near ^ self.cover[cell])

    def _berths(self) -> Iterator[Berth]:
        lengths, total = set(self.setup.fleet), 0
        longest, row_lanes, col_lanes = max(lengths), self.row_lanes, self.col_lanes
        for row, col in self.places:
            for down in (False, True):
                along = col_lanes[col] if down else row_lanes[row]
                cells: list[int] = []
                lanes: dict[int, int] = {}
                for step in range(min(longest, self.tallies[along])):
                    cell = self.numbers.get((row + step, col) if down else (row, col + step))
                    if cell is None:
                        break
                    across = row_lanes[row + step] if down else col_lanes[col + step]
                    lanes[across] = lanes.get(across, 0) + 1
                    if lanes[across] > self.tallies[across]:
                        break
                    cells = [*cells, cell]
                    if len(cells) in lengths and (step or not down) and self._suits(cells, down):
                        total += len(cells)
                        yield Berth(len(cells), cells, [*lanes.items(), (along, len(cells))])
                self._spend(len(cells) ** 2 // 8)
            if total > MAX_BERTH_CELLS:
                raise TooHard("The ships can lie in too many ways for the solver.")

    def _suits(self, cells: list[int], down: bool) -> bool:
        parts = zip(cells, shapes(len(cells), down), strict=True)
        return all(self.givens[cell] in (OPEN, SHIP, shape) for cell, shape in parts)

    def root(self) -> Node:
        cells = [(cover, 1 << cell) for cell, cover in enumerate(self.cover)]
        live, every = (1 << len(self.berths)) - 1, (1 << len(cells)) - 1
        left = dict(Counter(self.setup.fleet))
        root = Node(live, every, 0, 0, self.tallies.copy(), left, cells, (0, 0))
        for cell, given in enumerate(self.givens):
            if given != OPEN:
                root.due |= 1 << cell
                root.live &= ~self.touch[cell]
        return root

    def explore(self, start: Node) -> Iterator[int]:
        """Yield for each node under `start` its ship cells if it is a solution, or else 0."""
        stack = [start]
        while stack:
            node = stack.pop()
            possible = self.settle(node)
            yield node.placed if possible and not node.left else 0
            if possible and node.left:
                berth = self._choose(node)
                child = node.copy()
                self.place(child, berth)
                node.live ^= 1 << berth
                stack += (node, child)

    def place(self, node: Node, index: int) -> None:
        length, cells, lanes = self.berths[index]
        dead = covered = 0
        for cell in cells:
            dead |= self.cover[cell] | self.touch[cell]
            covered |= 1 << cell
        for lane, size in lanes:
            node.rest[lane] = room = node.rest[lane] - size
            if room < len(over := self.over[lane]):
                dead |= over[room]
        node.left[length] -= 1
        if not node.left[length]:
            del node.left[length]
            dead |= self.of_length[length]
        node.live &= ~dead
        node.due &= ~covered
        node.placed |= covered

    def _survey(self, node: Node) -> tuple[int, Iterable[int]]:
        """Bring `possible` up to date, and return the cells and the lanes to look at again."""
        live, (was_live, was_due) = node.live, node.surveyed
        node.surveyed = live, node.due
        if len(self.places) <= _SMALL or not was_live:
            self._spend(len(node.cells) + len(node.rest) + 20)
            node.cells = [cell for cell in node.cells if cell[0] & live]
            node.possible = sum([cell[1] for cell in node.cells])
            return -1, [lane for lane, rest in enumerate(node.rest) if rest]
        cells = set(bits(node.due ^ was_due))
        for berth in bits(live ^ was_live):
            cells.update(self.berths[berth].cells)
        self._spend((len(cells) + 4) * (10 + len(self.places) // 400 + len(self.berths) // 1500))
        changed, lanes = 0, set[int]()
        for cell in cells:
            changed |= 1 << cell
            if not self.cover[cell] & live:
                node.possible &= ~(1 << cell)
            row, col = self.places[cell]
            lanes.update((self.row_lanes[row], self.col_lanes[col]))
        return changed, lanes

    def settle(self, node: Node) -> bool:
        """Draw every plain conclusion, and tell whether a solution is still possible."""
        cover, touch, lane_cells, rest = self.cover, self.touch, self.lane_cells, node.rest
        while True:
            live, due = node.live, node.due
            for length, number in node.left.items():
                if (self.of_length[length] & live).bit_count() < number:
                    return False
            changed, lanes = self._survey(node)
            for lane in lanes:
                room = lane_cells[lane] & node.possible
                spare = room.bit_count() - rest[lane]
                if spare < 0:
                    return False
                if not spare:
                    for cell in bits(room & ~due):
                        live &= ~touch[cell]
                    due |= room
                elif (known := room & due) and known.bit_count() >= rest[lane]:
                    if known.bit_count() > rest[lane]:
                        return False
                    for cell in bits(room ^ known):
                        live &= ~cover[cell]
            node.live, node.due = live, due
            for cell in bits(due & changed):
                options = cover[cell] & node.live
                if options.bit_count() == 1:
                    self.place(node, options.bit_length() - 1)
                elif not options and not node.placed >> cell & 1:
                    return False
            if (node.live, node.due) == node.surveyed:
                return True

    def _choose(self, node: Node) -> int:
        """Return a berth from the smallest set of which one must be used."""
        live, longest = node.live, max(node.left)
        sets = []
        for cell in bits(node.due):
            sets.append(self.cover[cell] & live)
            if sets[-1].bit_count() == 2:  # A settled cell has no fewer.
                break
        if longest > 1:
            sets.append(self.of_length[longest] & live)
        else:
            self._spend(len(node.rest))
            sets += [self.over[lane][0] & live for lane, rest in enumerate(node.rest) if rest]
        options = min(sets, key=int.bit_count)
        return (options & -options).bit_length() - 1

    def picture(self, placed: int) -> str:
        self._spend(len(self.setup.givens) // 1000 + placed.bit_count())
        picture = bytearray(WATER, "ascii") * len(self.setup.givens)
        for cell in bits(placed):
            row, col = self.places[cell]
            picture[row * self.setup.cols + col] = ord(SHIP)
        return picture.decode()
