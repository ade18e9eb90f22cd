OPTIONS, SEED = {"size": "custom", "width": 7, "height": 6, "mines": 7}, 3


def gestures(match):
    """Follow the hints, with the Flag tool on from the fourth move."""
    game, flagging = match.rules.game, False
    while not match.outcome:
        if match.depth >= 4 and not flagging:
            flagging = True
            yield "press", "Flag"
        move = match.rules.job(type(game).hint, match.view(0), 0)().moves[0]
        verb = game.write_move(move).partition("=")[2]
        holds = verb == ("dig" if flagging else "flag")
        yield "hold" if holds else "tap", "field", move.col + 1, move.row + 1
