from ludolog.api import Work
from ludolog.api.kit import Effort
from tests.extras.klondike.deals import layout, rules, solver

OPTIONS, SEED = {}, 40


def spot(view, card=None, pile=None):
    """Return a point that shows of a card, or else of a pile."""
    places = layout.Layout(view, left_handed=False)
    x, y = places.corners[card] if pile is None else places.top(pile, card)
    return x + 0.5, y + 0.25


def gestures(match):
    """Play the solver's proof: tap the stock, and drag the cards."""
    for move in solver.prove(match.setup, Effort(Work())):
        view = match.view(0)
        if move == rules.Turn():
            yield "tap", "table", *spot(view, pile=rules.STOCK)
        else:
            yield "drag", "table", *spot(view, move.card), *spot(view, move.card, move.to)
