from ludolog.api import Game

OPTIONS, SEED = {}, 1


def gestures(match):
    """Drop each disc in the first column that has room."""
    while not match.outcome:
        if 0 in match.turn():
            drop = match.rules.call(Game.legal_moves, match.view(0), 0)[0]
            yield "tap", "board", drop.column - 0.35, 4
        else:
            yield ("wait",)
