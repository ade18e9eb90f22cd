"""The game, and deals that are written out."""

from random import Random

from ludolog.api import CHANCE
from ludolog.api.kit import cards
from tests.extras.loading import imported

GAME, rules, strategy = imported("crazy-eights", "rules", "strategy")


def dealt(starter, *hands, stock="", actions=False):
    """The stock begins with the cards that are given for it."""
    hands, top = tuple(tuple(hand.split()) for hand in hands), tuple(stock.split())
    rest = tuple(card for card in cards.DECK if card not in (starter, *top, *sum(hands, ())))
    return rules.Deal(hands, starter, top + rest, 0, actions)


def after(state, moves):
    for text in moves.split():
        state = GAME.apply(state, GAME.turn(state), GAME.read_move(None, text))
    return state


def computer(view, rng):
    return strategy.best(view)


def any_move(view, rng):
    return rng.choice(rules.legal_moves(view))


def any_card(view, rng):
    """Play a random card that fits, and draw only when none does."""
    *plays, otherwise = rules.legal_moves(view)
    if not plays:
        return otherwise
    card = rng.choice(sorted({play.card for play in plays}))
    return rng.choice([play for play in plays if play.card == card])


def played(players, seed, actions=False):
    """Return a deal, the line of a whole match, and its states."""
    rng = Random(seed)
    deal = rules.deal(len(players), actions, rng)
    line, states = [], [GAME.start(deal)]
    while not GAME.outcome(state := states[-1], 0):
        seat = GAME.turn(state)
        move = (
            GAME.chance(state, rng)
            if seat == CHANCE
            else players[seat](GAME.view(state, seat), rng)
        )
        line.append((seat, move))
        states.append(GAME.apply(state, seat, move))
    return deal, line, states


def wins(players, matches, actions=False):
    """Return the share of some matches that the first player wins."""
    ends = (played(players, seed, actions)[2][-1] for seed in range(matches))
    return sum(GAME.outcome(end, 0).winners == (0,) for end in ends) / matches
