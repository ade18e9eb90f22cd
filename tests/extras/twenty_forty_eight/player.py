from ludolog.api import Game

GAME, OPTIONS, SEED = "2048", {"size": 4}, 1
_SWIPES = {"left": (3, 2, 1, 2), "right": (1, 2, 3, 2), "up": (2, 3, 2, 1), "down": (2, 1, 2, 3)}


def gestures(match):
    """Merge as little as can be, which fills the board soonest."""
    call = match.rules.call
    while not match.outcome:
        view = match.view(0)
        slides = call(Game.legal_moves, view, 0)
        points = [call(Game.apply, view, 0, slide).points for slide in slides]
        yield "drag", "board", *_SWIPES[slides[points.index(min(points))].direction]
