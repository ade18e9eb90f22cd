"""Deals again what a viewer has not seen, so that the check can look for leaks."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from ludolog import api
from ludolog.api.kit.cards import Card
from ludolog_crazy_eights import rules
from ludolog_crazy_eights.rules import Deal, Move, Play, Shuffle

Line = Sequence[tuple[int, Move]]


def disguise(setup: Deal, line: Line, viewer: int, rng: Random) -> tuple[Deal, Line]:
    """Shuffle the deal and each reshuffle, keeping the viewer's cards and every play possible."""
    packs = [sum(setup.hands, ()) + setup.stock]
    # A card is known here with the number of its pack, since a reshuffle brings it round again.
    pack_of = dict.fromkeys(packs[0], 0)
    taken = {(0, card): (seat, -1) for seat, hand in enumerate(setup.hands) for card in hand}
    played: dict[tuple[int, Card], int] = {}
    state = rules.start(setup)
    for time, (seat, move) in enumerate(line):
        before, state = state, rules.apply(state, seat, move)
        if isinstance(move, Shuffle):
            pack_of |= dict.fromkeys(move.order, len(packs))
            packs.append(move.order)
        elif isinstance(move, Play):
            played[pack_of[move.card], move.card] = time
        else:
            for card in before.stock[: len(before.stock) - len(state.stock)]:
                taken[pack_of[card], card] = seat, time

    def may_replace(pack: int, card: Card, other: Card) -> bool:
        owner, _ = taken.get((pack, card), (None, 0))
        seat, time = taken.get((pack, other), (None, 0))
        if viewer in (owner, seat):
            return card == other
        if (pack, card) in played:
            return seat == owner and time < played[pack, card]
        return seat == owner or not state.table.over  # The end shows every hand.

    def mixed(pack: int) -> tuple[Card, ...]:
        old, new = packs[pack], list(packs[pack])
        for here in range(len(old)):
            there = rng.choice(
                [
                    there
                    for there in range(len(old))
                    if may_replace(pack, new[here], old[there])
                    and may_replace(pack, new[there], old[here])
                ]
            )
            new[here], new[there] = new[there], new[here]
        return tuple(new)

    deck, shuffles = iter(mixed(0)), map(mixed, range(1, len(packs)))
    hands = tuple(tuple(islice(deck, len(hand))) for hand in setup.hands)
    moves = [
        (seat, Shuffle(next(shuffles)) if isinstance(move, Shuffle) else move)
        for seat, move in line
    ]
    return api.evolve(setup, hands=hands, stock=tuple(deck)), moves
