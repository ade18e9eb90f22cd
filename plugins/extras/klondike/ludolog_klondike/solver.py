"""Proves that a deal can be won, by a search that sees every card.

It looks at the most promising position first. Any card that turning can bring up is one step
away, so the search never turns the stock. It leaves out rare moves, such as one back from a
foundation: a deal that it does not prove may still be winnable.
"""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from ludolog.api import Work
from ludolog.api.kit import Effort, cards
from ludolog_klondike import rules
from ludolog_klondike.rules import COLUMNS, HOME, KING, WASTE, Deal, Move, Shift, Turn, put

POSITIONS = 3_000
"""How many positions the search looks at, before it gives a deal up."""
_MOST_DEALS = 100
_CROWD = 24
"""So many positions with the same hidden cards make the next one seem a step further away, which
takes the search out of a dead end before it has tried every order of the moves there."""

# A card is its place in the deck, whose suits alternate in colour.
_SUIT, _RANK = [n // KING for n in range(52)], [n % KING + 1 for n in range(52)]
_KIND = [2 * _RANK[n] + _SUIT[n] % 2 for n in range(52)]
_TAKES = [(kind - 2) ^ 1 for kind in _KIND]
_KINGS = (2 * KING, 2 * KING + 1)


class _Position(NamedTuple):
    """The `talon` is the waste and then the stock, and its first `in_waste` cards are the waste."""

    columns: tuple[tuple[int, ...], ...]
    down: tuple[int, ...]
    homes: tuple[int, ...]
    talon: tuple[int, ...]
    in_waste: int


_Step = tuple[int, int, int]
"""A pile, a card's place in it, and where the card goes."""


def shuffled(draw: int, rng: Random) -> Deal:
    return Deal(tuple(rng.sample(cards.DECK, len(cards.DECK))), draw)


def winnable(draw: int, rng: Random, work: Work) -> Deal:
    """Return the first of some random deals that is proved."""
    effort = Effort(work, _MOST_DEALS * POSITIONS, "Looking for a deal that can be won")
    while prove(deal := shuffled(draw, rng), effort) is None:
        pass
    return deal


def prove(deal: Deal, effort: Effort) -> list[Move] | None:
    """Return moves that lead to the automatic finish, or `None` if the search finds none."""
    deck = tuple(map(cards.DECK.index, deal.deck))
    columns = tuple(deck[n * (n + 1) // 2 :][: n + 1] for n in COLUMNS)
    first = _Position(columns, tuple(COLUMNS), (0, 0, 0, 0), deck[28:], 0)
    ways: dict[_Position, tuple[_Position, _Step] | None] = {first: None}
    queue, crowds = [(0, 0, first)], Counter[tuple[int, ...]]()
    for _ in range(POSITIONS):
        if not queue:
            break
        effort.spend()
        position = heappop(queue)[2]
        if not any(position.down) and (deal.draw == 1 or not position.talon):
            shifts = []
            while way := ways[position]:
                position, (pile, place, to) = way
                card = (position.talon if pile == WASTE else position.columns[pile])[place]
                shifts.append(Shift(cards.DECK[card], to))
            return _with_turns(deal, shifts[::-1])
        for step in _steps(position, deal.draw):
            after = _after(position, step, deal.draw)
            if after not in ways:
                ways[after] = position, step
                crowds[after.down] += 1
                distance = 4 * sum(after.down) + len(after.talon) + crowds[after.down] // _CROWD
                heappush(queue, (distance, -len(ways), after))
    return None


def _with_turns(deal: Deal, shifts: list[Shift]) -> list[Move]:
    state, moves = rules.start(deal), list[Move]()
    for shift in shifts:
        move = None
        while move is not shift and not rules.finishes(state.view):
            move = shift if shift.card in rules.movable(state.view) else Turn()
            state = rules.apply(state, move)
            moves.append(move)
    return moves


def _steps(position: _Position, draw: int) -> Iterator[_Step]:
    columns, down, homes, talon, in_waste = position
    free = [(pile, len(column) - 1, column[-1]) for pile, column in enumerate(columns) if column]
    takers: dict[int, list[int]] = {}
    for pile, _, card in free:
        takers.setdefault(_TAKES[card], []).append(pile)
    if () in columns:
        takers |= {king: [columns.index(())] for king in _KINGS}
    turned = [(WASTE, place, talon[place]) for place in rules.tops(len(talon), in_waste, draw)]
    due = [it for it in free + turned if homes[_SUIT[it[2]]] + 1 == _RANK[it[2]]]
    for pile, place, card in due:
        # When three are drawn, taking a card from the waste changes which others come up.
        if (pile != WASTE or draw == 1) and rules.is_spare(homes, _RANK[card], _SUIT[card]):
            yield pile, place, HOME
            return
    for _, place, card in turned:
        for to in takers.get(_KIND[card], ()):
            yield WASTE, place, to
    for pile, place, _ in due:
        yield pile, place, HOME
    for pile, column in enumerate(columns):
        for place in range(down[pile], len(column)):
            if targets := takers.get(_KIND[column[place]]):
                under = column[place - 1]
                if place > down[pile]:
                    gains = homes[_SUIT[under]] + 1 == _RANK[under]
                else:
                    gains = place > 0 or (_RANK[column[0]] < KING and () not in columns)
                yield from ((pile, place, to) for to in targets if gains)


def _after(position: _Position, step: _Step, draw: int) -> _Position:
    (columns, down, homes, talon, in_waste), (pile, place, to) = position, step
    if pile == WASTE:
        load, talon = talon[place : place + 1], talon[:place] + talon[place + 1 :]
        # From these places the same cards come up as from the start, so they count as one.
        in_waste = place if place % draw and place < len(talon) else 0
    else:
        load, columns = columns[pile][place:], put(columns, pile, columns[pile][:place])
        if 0 < place == down[pile]:
            down = put(down, pile, place - 1)
    if to == HOME:
        homes = put(homes, _SUIT[load[0]], _RANK[load[0]])
    else:
        columns = put(columns, to, columns[to] + load)
    return _Position(columns, down, homes, talon, in_waste)
