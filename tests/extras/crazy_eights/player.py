from ludolog.api import Frame
from ludolog.api.kit import cards
from ludolog.drawing.shapes import bounds

OPTIONS, SEED = {"players": 2}, 73


def spot(game, view, key):
    """Return a point of a card that shows even in a fan."""
    (board,) = game.scene(view, Frame(ui=game.first_ui)).boards
    left, top, _, _ = bounds(next(node for node in board.nodes if node.key == key))
    return left + 0.25, top + 0.3


def gestures(match):
    """Follow the hints. With this seed they draw, pass and name a suit."""
    game = match.rules.game
    while not match.outcome:
        if 0 not in match.turn():
            yield ("wait",)
            continue
        view = match.view(0)
        move = game.write_move(match.rules.job(type(game).hint, view, 0)().moves[0])
        card, _, suit = move.replace("draw", "stock").partition(":")
        yield ("press", "Pass") if move == "pass" else ("tap", "table", *spot(game, view, card))
        if suit and len(view.hand) > 1:
            yield "press", cards.SUITS[suit].capitalize()
