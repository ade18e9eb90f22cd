"""Finds solutions of large, crowded puzzles by moving ships about. It can prove nothing.

The whole fleet starts at random, and in each round every ship moves to its cheapest berth. A berth
costs more for each ship that it touches, and for the squared errors that it leaves in the tallies.
It also has a price, which climbs while its lanes are too full or a ship clashes there, falls while
they are too empty, and slowly fades. So a fault that lasts ends up moving some ship.

All these costs are sums over the other ships. A vector, with a number for each berth, is packed
into one integer, so that a single addition moves a ship, and a subtraction compares all its berths.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from ludolog.api.kit import Effort
from ludolog_battleship.puzzle.search import Node, Search, bits

_MAX_BERTHS = 8_000
_CACHED = 2_500_000
"""How many effects to keep, times their length: about 25 MB."""
_ERROR, _TOUCH = 10, 60
"""The costs of half a squared error, and of touching a ship."""
_ERROR_PRICE, _TOUCH_PRICE = 8, 12
"""What a round adds to a price, for each cell too many and for each clash."""
_FADES = 4, 6
"""A round takes one part in 2 ** fade off each price. Puzzles differ, so attempts alternate."""
_ROUNDS = 400
"""After so many, a fresh start is the better bet."""
_FINISH_NODES = 40


class _Effect(NamedTuple):
    """What a ship in some berth adds to the vectors."""

    cost: int
    error: int
    touch: int
    own: int
    """The part of `cost` that falls on the berths of its own length."""


class _Span(NamedTuple):
    """The berths of one length: where they lie in a vector, and patterns of bits as wide."""

    slots: range
    ones: int
    tops: int
    mask: int


def explore(search: Search, effort: Effort) -> Iterator[int]:
    """Yield the ship cells of solutions, which may repeat, and 0 at least once a round."""
    root = search.root()
    if search.settle(root) and root.left and root.live.bit_count() <= _MAX_BERTHS:
        walk = _Walk(search, root, effort)
        for fade in cycle(_FADES):
            yield from walk.run(fade)


class _Walk:
    """The ships that `root` has yet to place. A slot is a live berth's place in the vectors."""

    def __init__(self, search: Search, root: Node, effort: Effort) -> None:
        self.search, self.root, self._spend = search, root, effort.spend
        self._random = Random(0).random
        self.fleet = sorted(Counter(root.left).elements(), reverse=True)
        # No error can pass this: each cell of a berth lies in three quotas at most.
        error = 3 * self.fleet[0] * max(sum(self.fleet), root.due.bit_count())
        price = (_ERROR_PRICE * error + _TOUCH_PRICE * len(self.fleet) + 1) << max(_FADES)
        self.width = (price + 2 * _ERROR * error + _TOUCH * len(self.fleet)).bit_length() + 2
        self.berths: list[int] = []
        self.spans = {length: self._add_span(length) for length in root.left}
        self.ones = self._ones(len(self.berths))
        self._spend(len(self.berths) * (30 + len(self.berths) // 50))

        # A quota is a lane, or a cell that must be covered once.
        self.quotas = root.rest + [root.due >> cell & 1 for cell in range(len(search.places))]
        self.uses = [self._uses(berth) for berth in self.berths]
        self.blocks = [self._blocks(berth) for berth in self.berths]
        self.in_quota, self.in_block = defaultdict[int, int](int), defaultdict[int, int](int)
        self.base = self.ones << self.width - 2  # The bias keeps every cost positive.
        for slot, uses in enumerate(self.uses):
            one = 1 << slot * self.width
            self.base += one * (_ERROR // 2 * sum(size * size for _, size in uses))
            for quota, size in uses:
                self.in_quota[quota] += one * size
            for block in bits(self.blocks[slot]):
                self.in_block[block] |= one
        self.effect = lru_cache(maxsize=_CACHED // len(self.berths))(self._effect)
        self.tried: set[frozenset[int]] = set()

    def _ones(self, slots: int) -> int:
        return ((1 << slots * self.width) - 1) // ((1 << self.width) - 1)

    def _add_span(self, length: int) -> _Span:
        start = len(self.berths)
        self.berths += bits(self.search.of_length[length] & self.root.live)
        ones = self._ones(len(self.berths) - start)
        tops, mask = ones << self.width - 1, (ones << self.width) - ones
        return _Span(range(start, len(self.berths)), ones, tops, mask)

    def _uses(self, berth: int) -> list[tuple[int, int]]:
        _, cells, lanes = self.search.berths[berth]
        return lanes + [(len(self.root.rest) + c, 1) for c in cells if self.root.due >> c & 1]

    def _blocks(self, berth: int) -> int:
        """Return the 2×2 blocks that a berth meets. Two ships touch just if they share one."""
        stride, blocks = self.search.setup.cols + 1, 0
        for cell in self.search.berths[berth].cells:
            row, col = self.search.places[cell]
            blocks |= (3 | 3 << stride) << row * stride + col
        return blocks

    def _effect(self, slot: int) -> _Effect:
        self._spend(10 + len(self.berths) // 20)
        error, touch = sum(self.in_quota[quota] * size for quota, size in self.uses[slot]), 0
        for block in bits(self.blocks[slot]):
            touch |= self.in_block[block]
        cost = _ERROR * error + _TOUCH * touch
        span = self.spans[self.search.berths[self.berths[slot]].length]
        return _Effect(cost, error, touch, cost >> span.slots.start * self.width & span.mask)

    def run(self, fade: int) -> Iterator[int]:
        """Make one attempt, from a fresh start."""
        width, effect = self.width, self.effect
        spans = [self.spans[length] for length in self.fleet]
        ships = [span.slots[int(self._random() * len(span.slots))] for span in spans]
        errors = -sum(vector * self.quotas[quota] for quota, vector in self.in_quota.items())
        effects = [effect(slot) for slot in ships]
        costs = self.base + _ERROR * errors + sum(it.cost for it in effects)
        errors += sum(it.error for it in effects)
        prices = bias = self.ones << width - 2
        low_bits, faded_bias = (self.ones << width - fade) - self.ones, bias >> fade
        for _ in range(_ROUNDS):
            self._spend(len(ships) * (8 + len(self.berths) // 100))
            for ship, span in enumerate(spans):
                old = effects[ship]
                if not ship or span is not spans[ship - 1]:
                    alike = costs >> span.slots.start * width & span.mask
                slot = self._cheapest(span, alike - old.own, ships[ship])
                if slot != ships[ship]:
                    ships[ship] = slot
                    effects[ship] = new = effect(slot)
                    costs += new.cost - old.cost
                    errors += new.error - old.error
                    alike += new.own - old.own
                    if not errors:
                        yield from self._finish(ships)
            clashing = self._clashing(ships)
            rise = _ERROR_PRICE * errors
            rise += _TOUCH_PRICE * sum([effects[ship].touch for ship in clashing])
            rise -= (prices >> fade & low_bits) - faded_bias
            prices += rise
            costs += rise
            # The long ships are often right well before the short ones are.
            longer = ships[: (len(ships) + 1) // 2]
            apart = not clashing or clashing[0] >= len(longer)
            if apart and (key := frozenset(longer)) not in self.tried:
                self.tried.add(key)
                yield from self._finish(longer)
            yield 0

    def _cheapest(self, span: _Span, costs: int, slot: int) -> int:
        """Return the cheapest berth, and if that is as cheap as `slot`, another one than it.

        No cost reaches its top bit, so `top + limit - cost` keeps that bit just where the cost is
        within the limit. Each random pick among those berths lowers the limit, until none is left.
        """
        width, (slots, ones, tops, _) = self.width, span
        top, place = 1 << width - 1, (slot - slots.start) * width
        within = (ones * (top + (costs >> place & top - 1)) - costs) & tops ^ top << place
        while within:
            below = within & (1 << int(self._random() * len(slots) * width)) - 1
            place = (below or within).bit_length() - width
            within &= ones * (top + (costs >> place & top - 1) - 1) - costs
        return slots.start + place // width

    def _clashing(self, ships: list[int]) -> list[int]:
        """List the ships that touch an earlier one."""
        clashing, taken = [], 0
        for ship, slot in enumerate(ships):
            if taken & self.blocks[slot]:
                clashing.append(ship)
            taken |= self.blocks[slot]
        return clashing

    def _finish(self, ships: list[int]) -> Iterator[int]:
        """Let the exhaustive search check some ships, and briefly look for the rest."""
        node = self.root.copy()
        for slot in ships:
            self._spend(8)
            if not node.live >> self.berths[slot] & 1:
                return
            self.search.place(node, self.berths[slot])
        yield from islice(self.search.explore(node), _FINISH_NODES)
