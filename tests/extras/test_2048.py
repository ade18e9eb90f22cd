from random import Random

import pytest

from ludolog.api import CHANCE, Frame, IllegalMove, Key, Swipe, Tap


@pytest.fixture
def rules(extras):
    import ludolog_2048

    return ludolog_2048


def board(rules, *values):
    values += (0,) * (16 - len(values))
    tiles = (rules.Tile(serial, value) if value else None for serial, value in enumerate(values))
    return rules.State(4, tuple(tiles), spawned=16)


@pytest.mark.parametrize(
    ("row", "direction", "result", "points"),
    [
        ((2, 2, 2, 2), "left", "4 4 0 0", 8),
        ((2, 2, 2, 0), "right", "0 0 2 4", 4),
        ((4, 0, 2, 2), "left", "4 4 0 0", 4),
        ((2, 0, 0, 4), "left", "2 4 0 0", 0),
    ],
)
def test_a_tile_merges_once_a_slide(rules, row, direction, result, points):
    game = rules.TwentyFortyEight()
    state = game.apply(board(rules, *row), 0, rules.Slide(direction))
    assert (game.position(state)[:7], state.points, game.turn(state)) == (result, points, CHANCE)


def test_the_player_can_neither_stand_still_nor_add_a_tile_nor_finish_early(rules):
    for move in (rules.Slide("up"), rules.Spawn(5, 2), rules.Finish()):
        with pytest.raises(IllegalMove):
            rules.TwentyFortyEight().apply(board(rules, 2, 4), 0, move)


def test_2048_wins_when_the_player_finishes_and_a_jam_loses(rules):
    game = rules.TwentyFortyEight()
    won = board(rules, 2048)
    assert game.outcome(won, 0) is None
    (finish,) = game.scene(won, Frame()).controls
    assert game.outcome(game.apply(won, 0, finish.move), 0).winners == (0,)
    assert game.outcome(board(rules, *(2, 4, 2, 4, 4, 2, 4, 2) * 2), 0).winners == ()


def test_swipes_and_arrows_slide(rules):
    game, state = rules.TwentyFortyEight(), board(rules, 2)
    for gesture in (Swipe("down", Tap("board", 1, 1)), Key("down")):
        assert game.interact(state, Frame(), gesture).moves == (rules.Slide("down"),)


def test_undo_cannot_roll_again(rules, host):
    match, rng = host.new("2048"), Random(1)
    for _ in range(15):
        moves = match.rules.game.legal_moves(match.view(0), 0)
        move = rng.choice(moves)
        match.play(0, [move])
        first, drawn = match.view(0), match.cursor.move
        for other in moves:
            match.undo()
            match.play(0, [other])
            assert match.cursor.move.value == drawn.value
        match.undo()
        match = host.open(match.id)
        match.play(0, [move])
        assert match.view(0) == first
