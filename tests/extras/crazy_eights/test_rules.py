from random import Random

import pytest

from ludolog.api import CHANCE, SPECTATOR, BadPuzzle, Frame, IllegalMove, Work, evolve
from ludolog.api.kit import cards
from ludolog.drawing.shapes import walk
from tests.extras.crazy_eights.tables import (
    GAME,
    after,
    any_card,
    any_move,
    computer,
    dealt,
    played,
    rules,
    wins,
)


def start(*hands, **more):
    return GAME.start(dealt("5H", *hands, **more))


def emptied(state, reshuffles=0):
    table = evolve(state.table, stock=0, reshuffles=reshuffles)
    return evolve(state, stock=(), table=table)


@pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 5), (4, 5)])
def test_the_deal_fits_the_players_and_never_starts_with_an_eight(players, size):
    for seed in range(40):
        deal = GAME.generate({"players": players, "actions": False}, Random(seed), Work())
        assert [len(hand) for hand in GAME.start(deal).hands] == [size] * players
        assert cards.rank(deal.starter) != 8


def test_a_damaged_deal_is_refused():
    deal = dealt("5H", "2C", "3C")
    for fault in {"starter": "2C"}, {"first": 2}, {"hands": (("2C", "3C"), ())}:
        with pytest.raises(BadPuzzle):
            GAME.start(evolve(deal, **fault))


def test_a_card_follows_the_suit_or_the_rank_and_an_eight_names_the_suit():
    state = start("9H 5C 8S KD", "2D 3S")
    assert {move.card for move in GAME.legal_moves(GAME.view(state, 0), 0)[:-1]} == {
        "9H",
        "5C",
        "8S",
    }
    for move, reason in ("KD", "a heart, a 5 or an 8"), ("8S", "names"), ("2D", "not hold"):
        with pytest.raises(IllegalMove, match=reason):
            after(state, move)
    with pytest.raises(IllegalMove, match="a diamond or an 8"):
        after(state, "8S:D 3S")
    assert after(state, "8S:D 2D").table.top == "2D"


def test_a_turn_has_one_draw_and_a_pass_only_after_it():
    state = start("9H KD", "2D", stock="4H")
    with pytest.raises(IllegalMove, match="Draw before"):
        after(state, "pass")
    with pytest.raises(IllegalMove, match="You have drawn"):
        after(state, "draw draw")
    assert after(state, "draw 4H").table.turn == after(state, "draw pass").table.turn == 1


def test_going_out_scores_the_other_hands():
    outcome = GAME.outcome(after(start("9H", "8C AD", "KS 7S"), "9H"), 0)
    assert outcome.winners == (0,)
    assert [(it.seat, it.value) for it in outcome.scores] == [(0, 68)]


def test_the_discards_make_a_new_stock_by_chance_alone():
    state = after(emptied(start("9H KD", "2D"), reshuffles=1), "9H")
    assert GAME.turn(state) == CHANCE
    with pytest.raises(IllegalMove):
        GAME.apply(state, 1, rules.Shuffle(("5H",)))
    with pytest.raises(IllegalMove):
        GAME.apply(state, CHANCE, rules.Shuffle(("9H",)))
    state = GAME.apply(state, CHANCE, GAME.chance(state, Random(0)))
    assert (state.stock, state.table.pile, state.table.reshuffles) == (("5H",), ("9H",), 0)


def test_a_blocked_game_goes_to_the_fewest_points():
    state = emptied(start("KD", "2D 3D", "9H 4C"))
    assert GAME.outcome(after(state, "pass pass 9H pass pass"), 0) is None
    assert GAME.outcome(after(state, "pass pass pass"), 0).winners == (1,)
    assert GAME.outcome(after(emptied(start("KD", "QS")), "pass pass"), 0).winners == ()


def test_the_lowest_of_the_other_hands_wins_when_one_gives_up():
    assert GAME.concede(start("AC", "KD", "2D 3D"), 0).winners == (2,)


def test_action_cards_skip_reverse_and_add_up():
    hands = "QH AH 2H 9S", "2C 7H 9D", "KC 9C"
    state = start(*hands, actions=True)
    assert after(state, "QH").table.turn == after(state, "AH").table.turn == 2
    assert after(state, "QH").table.seats[1].skipped
    with pytest.raises(IllegalMove, match="a 2, or draw 2 cards"):
        after(state, "2H 7H")
    end = after(state, "2H 2C draw")
    assert (len(end.hands[2]), end.table.turn, end.table.owed) == (6, 0, 0)
    assert {after(start(*hands), card).table.turn for card in ("QH", "AH", "2H")} == {1}
    assert after(start(*hands), "2H 7H").table.top == "7H"


def hoarder(view, rng):
    return rules.legal_moves(view)[-1] if rng.random() < 0.7 else any_move(view, rng)


@pytest.mark.parametrize("seed", range(6))
def test_no_card_is_lost_and_nobody_can_tell_a_disguise(seed):
    deal, line, states = played([hoarder] * (2 + seed % 3), seed, actions=seed > 2)
    assert any(seat == CHANCE for seat, _ in line)
    for state in states:
        assert sorted(sum(state.hands, state.stock + state.table.pile)) == sorted(cards.DECK)
    for viewer, length in (0, 20), (1, len(line)), (SPECTATOR, len(line) - 1):
        other, moves = GAME.disguise(deal, line[:length], viewer, Random(seed))
        assert other.hands != deal.hands
        twin = GAME.start(other)
        for (seat, move), state in zip(moves, states[1:], strict=False):
            twin = GAME.apply(twin, seat, move)
            assert GAME.view(twin, viewer) == GAME.view(state, viewer)


def test_a_scene_names_no_card_of_another_hand_and_repeats_no_key():
    for state in played([any_card] * 4, 2, actions=True)[2][:-1]:
        for viewer in 0, SPECTATOR:
            frame = Frame(seat=viewer, active=viewer == state.table.turn, ui=GAME.first_ui)
            scene = GAME.scene(GAME.view(state, viewer), frame)
            keys = [node.key for node, *_ in walk(scene.boards[0].nodes)]
            assert len(keys) == len(set(keys))
            text = repr(scene)
            for card in sum(state.hands[viewer == 0 :], ()):
                assert f"'{card}" not in text
                assert cards.name(card) not in text


def test_the_computer_beats_random_play():
    assert wins([computer, any_move], 100) > 0.85
    assert wins([computer, any_card], 600) > 0.54


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("8C 9H KD", "9 of hearts. That saves your 8"),
        ("8C KD QD 2S", "name diamonds. Nothing but an 8 fits. You keep 2 diamonds"),
        ("9H 5C 2C 3C", "5 of clubs. You keep 2 clubs"),
        ("KD", "None of your cards fits, so draw"),
    ],
)
def test_a_hint_gives_its_reason(hand, words):
    assert words in GAME.hint(GAME.view(start(hand, "4S"), 0), 0, Work()).clues[0].text


def test_the_computer_plays_the_suit_that_the_next_player_lacks():
    state = after(start("9H 9C 4H 2C", "KS", stock="QS"), "9H draw pass")
    assert "failed to follow hearts" in GAME.hint(GAME.view(state, 0), 0, Work()).clues[0].text
