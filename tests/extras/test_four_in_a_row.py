from random import Random

import pytest

from ludolog.api import Frame, IllegalMove, Player, Work
from ludolog.engine.montecarlo import choose
from tests.command import as_json, ok


@pytest.fixture
def game(extras):
    from ludolog_four_in_a_row import FourInARow

    return FourInARow()


def after(game, columns, first=0):
    state = game.start(game.setup_type(first))
    for column in columns:
        state = game.apply(state, state.turn, game.moves["drop"](int(column)))
    return state


def has_four(rows, mark):
    def at(row, col):
        return 0 <= row < 6 and 0 <= col < 7 and rows[row][col] == mark

    ways = ((0, 1), (1, 0), (1, 1), (1, -1))
    starts = ((row, col) for row in range(6) for col in range(7))
    return any(
        all(at(row + n * down, col + n * right) for n in range(4))
        for row, col in starts
        for down, right in ways
    )


def test_a_disc_falls_straight_down_its_column(game):
    frame = Frame(players=(Player("Player"), Player("Computer", bot=True)))
    before, now = (game.scene(after(game, columns), frame) for columns in ("11", "111"))
    (old,), (new,) = ([n for n in s.boards[0].nodes if n.key == "disc2"] for s in (before, now))
    assert (old.x, old.opacity, new.opacity) == (new.x, 0, 1)
    assert old.y < new.y
    assert before.message == "Your turn"


def test_wins_agree_with_a_plain_search_of_the_board(game):
    for seed in range(60):
        rng, state, outcome = Random(seed), after(game, ""), None
        while outcome is None:
            seat = state.turn
            state = game.apply(state, seat, rng.choice(game.legal_moves(state, seat)))
            outcome = game.outcome(state, 0)
            won = has_four(game.position(state).split("/"), "XO"[seat])
            assert won == (outcome is not None and outcome.winners == (seat,))


def test_a_full_column_is_refused_and_a_full_board_is_a_draw(game):
    with pytest.raises(IllegalMove, match="full"):
        after(game, "1111111")
    full = after(game, "121212212121343434434343565656656565777777")
    assert game.outcome(full, 0).winners == ()


def duel(game, players, seed):
    rng, state = Random(seed), after(game, "", first=seed % 2)
    while (outcome := game.outcome(state, 0)) is None:
        seat = state.turn
        if level := players[seat]:
            move = choose(game, state, seat, level, rng, Work())
        else:
            move = rng.choice(game.legal_moves(state, seat))
        state = game.apply(state, seat, move)
    return outcome.winners


@pytest.mark.slow
def test_even_the_easy_computer_beats_a_random_player_95_times_in_100(game):
    assert sum(duel(game, ("easy", None), seed) == (0,) for seed in range(100)) >= 95


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_computer_wins_when_it_can(game, level):
    assert choose(game, after(game, "121212"), 0, level, Random(1), Work()).column == 1


@pytest.mark.parametrize(("columns", "answers"), [("12121", {1}), ("334", {2, 5})])
def test_the_medium_computer_sees_threats(game, columns, answers):
    assert choose(game, after(game, columns), 1, "medium", Random(1), Work()).column in answers


def test_the_computer_answers_and_undo_takes_back_both(extras):
    match = ok("new", "four-in-a-row", "--set", "level=easy")
    ok("move", match, "4")
    assert as_json("show", match)["moves"] == 2
    ok("undo", match)
    assert as_json("show", match)["moves"] == 0
