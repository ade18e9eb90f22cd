from random import Random

import pytest

from ludolog.api import CHANCE, BadPuzzle, IllegalMove, MalformedMove, Played, Work, evolve
from ludolog.api.kit import Effort, cards
from tests.extras.klondike.deals import GAME, after, dealt, hinted, play, position, rules, solver


def test_a_deal_shows_seven_cards_and_hides_the_rest():
    state = GAME.start(rules.Deal(cards.DECK, 1))
    assert state.view.down == (0, 1, 2, 3, 4, 5, 6)
    shown = [card for card in cards.DECK if repr(card) in repr(GAME.view(state, 0))]
    assert shown == ["AC", "3C", "6C", "10C", "2D", "8D", "2S"]
    for deal in rules.Deal(cards.DECK[1:], 1), rules.Deal(cards.DECK, 2):
        with pytest.raises(BadPuzzle):
            GAME.start(deal)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("8H:3", "9 of diamonds takes a black 8"),
        ("7S:2", "takes a red 8"),
        ("8H:4", "Only a king"),
        ("8H:F", "one at a time"),
        ("7S:F", "needs the ace of spades"),
        ("3D:2", "not free"),
        ("2C:2", "not free"),
        ("finish", "by itself"),
    ],
)
def test_a_wrong_move_is_refused_with_its_reason(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(position("3D|8H 7S", "9C", "9D", waste="2C KH"), move)


def test_a_slip_in_the_notation_says_what_to_write():
    for text in "8H", "8H:8", "1H:2", "":
        with pytest.raises(MalformedMove, match="Write"):
            GAME.read_move(None, text)


def test_a_run_moves_as_one_and_the_points_are_standard():
    state = position("KS 2S 3D|8H 7S", "9C", "4C", waste="6D", homes=(0, 0, 0, 2))
    points = []
    for move in "8H:2", "6D:2", "3D:3":
        state = after(state, move)
        points.append(state.view.points)
    assert points == [5, 10, 15]
    assert state.view.runs[1] == ("9C", "8H", "7S", "6D")
    state = position("KD|3S", "3H", homes=(0, 0, 0, 2))
    state = evolve(state, view=evolve(state.view, points=20))
    assert after(state, "3H:F").view.points == 30
    back = after(state, "2H:1").view
    assert (back.points, back.homes, back.runs[0]) == (5, (0, 0, 0, 1), ("3S", "2H"))


@pytest.mark.parametrize(("draw", "left"), [(1, [400, 300, 200]), (3, [500, 500, 480])])
def test_the_stock_comes_round_in_the_same_order_at_a_cost(draw, left):
    first = GAME.start(rules.Deal(cards.DECK, draw))
    state = evolve(first, view=evolve(first.view, points=500))
    assert after(state, "turn").view.waste == first.stock[:draw]
    for points in left:
        state = after(state, "turn " * (24 // draw + 1))
        assert (state.stock, state.view.known, state.view.points) == (first.stock,) * 2 + (points,)


@pytest.mark.parametrize("draw", [1, 3])
def test_the_reachable_cards_are_those_that_turning_shows(draw):
    for size in range(1, 9):
        for in_waste in range(size + 1):
            waste, stock = (
                " ".join(it) for it in (cards.DECK[:in_waste], cards.DECK[in_waste:size])
            )
            state = position("KS|KH", waste=waste, stock=stock, draw=draw)
            tops = {top for n in range(20) for top in after(state, "turn " * n).view.waste[-1:]}
            assert {*rules.reachable(state.view)} == tops


def test_the_game_finishes_by_itself_and_counts_a_move_a_card():
    before = position("QC|KD", "KC", stock="KH KS", homes=(11, 12, 12, 12))
    assert GAME.turn(before) == 0
    state = GAME.apply(before, 0, rules.Shift("KD", rules.HOME))
    assert GAME.turn(state) == CHANCE
    end = GAME.apply(state, CHANCE, rules.Finish())
    moves = GAME.tally(1, state, CHANCE, rules.Finish(), end)
    assert [it.value for it in GAME.outcome(end, moves).scores] == [55, 5]


def test_with_three_drawn_it_does_not_finish_over_a_card_that_never_comes_up():
    def turn(stock, draw):
        return GAME.turn(position(stock=stock, homes=(10, 13, 13, 13), draw=draw))

    assert (turn("JC QC KC", 3), turn("KC QC JC", 3), turn("JC QC KC", 1)) == (0, CHANCE, CHANCE)


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("seed", range(8))
def test_the_proof_of_a_winnable_deal_wins_by_the_real_rules(draw, seed):
    deal = GAME.generate({"draw": draw, "deal": "winnable"}, Random(seed), Work())
    state = GAME.start(deal)
    assert state.view.draw == draw
    for move in solver.prove(deal, Effort(Work())):
        assert move in GAME.legal_moves(state.view, 0)
        state = play(state, move)
    assert GAME.outcome(state, 0).winners == (0,)


def test_a_deal_with_no_move_is_not_proved_and_is_seen_to_be_stuck():
    stock = "2C 3C 4C 5C 6C 7C 2D 3D 4D 5D 6D 7D 2S 3S 4S 5S 6S 7S 2H 3H 4H 5H 6H 7H"
    deal = dealt("KC KD KS KH JC JD JS", stock)
    assert solver.prove(deal, Effort(Work())) is None
    *_, unsure, end = hinted(deal)
    assert (GAME.analyse(unsure.view, Work()), GAME.analyse(end.view, Work())) == (False, True)
    assert "No useful move" in GAME.hint(end.view, 0, Work()).clues[0].text


def test_the_search_stops_at_its_limit():
    efforts = [Effort(Work()) for _ in range(12)]
    for seed, effort in enumerate(efforts):
        solver.prove(solver.shuffled(3, Random(seed)), effort)
    assert max(effort.spent for effort in efforts) == solver.POSITIONS


@pytest.mark.parametrize("draw", [1, 3])
def test_hints_never_go_round_in_a_circle(draw):
    won = 0
    for seed in range(6):
        seen = set()
        for state in hinted(solver.shuffled(draw, Random(seed))):
            place = evolve(state.view, points=0, passes=0)
            assert place not in seen
            seen.add(place)
        won += rules.won(state.view)
    assert won


@pytest.mark.parametrize(
    ("state", "move", "why"),
    [
        (position("9D|AS", "2C|8H", "9C"), "AS:F", "No other card needs"),
        (position("9D|8D", "2C 3C|8H", "9C"), "8H:3", "in a column that hides 2"),
        (position("2C|8H", "10D", waste="9C"), "9C:2", "Then the 8 of hearts can move"),
        (position("2C|4S", "6C", homes=(0, 0, 0, 5)), "5H:2", "Then the 4 of spades can move"),
        (position("2C|KS", "8H", "9C", *["JD"] * 4), "8H:3", "Then the king of spades"),
        (position("2C|9C", stock="4D 8H"), "turn", "The 8 of hearts will come up"),
        (position("2D|10H 9C 8H", "9S", homes=(8, 0, 0, 0)), "8H:2", "frees the 9 of clubs"),
    ],
)
def test_a_hint_gives_its_reason(state, move, why):
    hint = GAME.hint(state.view, 0, Work())
    assert GAME.write_move(*hint.moves) == move
    assert why in hint.clues[0].text


def test_a_disguise_changes_only_what_was_never_shown():
    deal = solver.winnable(3, Random(1), Work())
    line = [(0, move) for move in solver.prove(deal, Effort(Work()))[:6]]
    other, _ = GAME.disguise(deal, line, 0, Random(1))
    states = GAME.start(deal), GAME.start(other)
    for _, move in line:
        states = [play(state, move) for state in states]
    assert states[0].view == states[1].view
    assert states[0].buried != states[1].buried
    assert states[0].stock != states[1].stock


def test_the_review_marks_a_waiting_chance_once_and_an_idle_pass():
    state, line = position("2C 3C|8H", "9C", waste="4D"), []
    for move in (*[rules.Turn()] * 3, rules.Shift("8H", 1)):
        before, state = state, play(state, move)
        line.append(Played(before.view, 0, move, state.view, 1))
    review = GAME.review(line, Work())
    assert review.values == (3, 3, 3, 3, 2)
    assert {number: remark.text[:12] for number, remark in review.remarks.items()} == {
        1: "Moving the 8",
        3: "A whole pass",
    }
