from ludolog.api import Work
from tests.extras.klondike.deals import layout, rules

OPTIONS, SEED = {"draw": 3, "deal": "random"}, 144


def spot(view, card=None, pile=None):
    """Return a point that shows of a card, or else of a pile."""
    places = layout.Layout(view, left_handed=False)
    x, y = places.corners[card] if pile is None else places.top(pile, card)
    return x + 0.5, y + 0.25


def gestures(match):
    """Follow the hints, which win this deal quickly: tap the stock, and drag the cards."""
    while not match.outcome:
        view = match.view(0)
        (move,) = match.rules.game.hint(view, 0, Work()).moves
        if move == rules.Turn():
            yield "tap", "table", *spot(view, pile=rules.STOCK)
        else:
            yield "drag", "table", *spot(view, move.card), *spot(view, move.card, move.to)
