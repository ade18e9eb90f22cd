from ludolog.api import Game

OPTIONS, SEED = {"size": 4}, 1


def gestures(match):
    while not match.outcome:
        flip = match.rules.job(Game.hint, match.view(0), 0)().moves[0]
        yield "tap", match.scene().boards[0].key, flip.col - 0.5, flip.row - 0.5
