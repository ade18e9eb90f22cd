"""The Salvo rule: a shot for each ship afloat."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from ludolog.api import Frame, IllegalMove, Played, Press, Score, Work
from ludolog.base.payloads import plain
from ludolog_battleship.duel import bots, rules
from ludolog_battleship.duel.rules import CELLS, Fire
from tests.battleship.playing import DUEL, FLEET, Seat, duel, nodes, salvo_winner
from tests.command import as_json, ok, refused

MISSED = "B1,B2,B3,B4,B5"
TO_THE_END = [
    *("A1,A2,A3,A4,A5", "B1,B2,B3,B4"),
    *("C1,C2,C3,C4,E1", "D1,D2,D3"),
    *("E2,E3,G1,G2,G3", "F1"),
    "I1,J1,J8,J9,J10",
]


def salvo(*turns):
    return duel(*turns, salvo=True)


def test_a_turn_has_a_shot_for_each_ship_afloat():
    states = [salvo(*TO_THE_END[:turns]) for turns in range(len(TO_THE_END))]
    assert [DUEL.turn(state) for state in states] == [0, 1, 0, 1, 0, 1, 0]
    assert [rules.guns(it.shots, DUEL.turn(it), True) for it in states] == [5, 4, 5, 3, 5, 1, 5]
    outcome = DUEL.outcome(salvo(*TO_THE_END), 0)
    assert (outcome.winners, outcome.scores) == ((0,), (Score("salvos", "Fewest salvos", 4),))


@pytest.mark.parametrize(
    ("state", "text", "reason"),
    [
        (salvo(), "B7", "5 shots, not 1"),
        (duel(), "B7,B8", "1 shot, not 2"),
        (salvo(), "A1,A2,A3,A4,A1", "different cell"),
        (salvo(), "A1,A2,A3,A4,K1", "off the grid"),
        (salvo(MISSED, MISSED), "A1,A2,A3,A4,B5", "already fired at B5"),
    ],
)
def test_bad_salvos_are_refused(state, text, reason):
    with pytest.raises(IllegalMove, match=reason):
        DUEL.apply(state, 0, DUEL.read_move(None, text))


def test_the_last_salvo_has_no_more_shots_than_there_are_cells():
    shots = rules.fire(FLEET, (), CELLS[2:])
    assert rules.guns(((), shots), 0, salvo=True) == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (MISSED, "Missed all 5"),
        ("A1,B2,C3,D4,J10", "Hit 2 of 5"),
        ("C1,C2,C3,C4,B1", "Sank Battleship, 4 hits"),
        ("I1,J1,E1,E2,E3", "Sank 2 ships, 5 hits"),
    ],
)
def test_a_salvo_is_written_and_described(text, words):
    move = DUEL.read_move(None, text.lower().replace(",", " "))
    assert DUEL.write_move(move) == text
    assert DUEL.describe(DUEL.view(salvo(), 0), 0, move, DUEL.view(salvo(text), 0)) == words


def test_a_classic_duel_is_stored_without_the_fields_of_salvo():
    state = duel("A1")
    view = plain(DUEL.view(state, 0))
    assert set(plain(state.setup)) == {"touching", "drafts"}
    assert plain(Fire(0, 0)) == {"row": 0, "col": 0}
    assert set(view) == {"seat", "touching", "waters", "draft"}
    assert set(view["waters"][1]["shots"][0]) == {"row", "col", "hit", "sunk"}


@pytest.fixture
def seat(host):
    seat = Seat(host.new("battleship", {"salvo": True, "level": "easy"}, seed=1))
    seat.keys("enter")
    return seat


def fired(seat):
    return [shot.cell for shot in seat.match.view(0).waters[1].shots]


def test_taps_mark_cells_and_take_marks_off(seat):
    seat.tap("A1", "A2", "A3", "A2")
    (fire,) = seat.table.scene().controls
    assert (fire.label, fire.enabled) == ("Fire 2/5", False)
    assert nodes(seat.board)["mark-A3"].label == "A3: marked"
    seat.tap("B1", "B2", "B3", "B4")
    assert seat.heard == ["All 5 shots are aimed. Fire, or take a mark off."]
    seat.table.gesture(Press("fire"))
    assert fired(seat) == [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]
    assert seat.table.scene().controls[0].label == "Fire 0/5"


def test_a_salvo_from_the_keyboard(seat):
    seat.keys("enter right space right space space down enter down enter down enter down enter")
    assert (seat.heard, fired(seat)) == (["Mark 5 cells first."], [])
    seat.keys("enter")
    assert fired(seat) == [(0, 0), (1, 1), (2, 1), (3, 1), (4, 1)]


def test_marks_that_a_hint_has_fired_at_are_dropped(seat):
    seat.tap("E5", "A1")
    for _ in range(2):
        seat.table.hint()
    assert (4, 4) in fired(seat)
    assert seat.table.scene().controls[0].label == "Fire 1/5"


def test_the_hint_outlines_a_salvo_and_the_review_weighs_others_by_it():
    before = DUEL.view(salvo(), 0)
    hint = DUEL.hint(before, 0, Work())
    board = nodes(DUEL.scene(before, Frame(focus=hint.clues[0].focus)).boards[0])
    assert sum(key.startswith("best-") for key in board) == 5

    def review(text):
        played = Played(before, 0, DUEL.read_move(None, text), DUEL.view(salvo(text), 0), 1.0)
        return DUEL.review([played], Work())

    assert review(DUEL.write_move(*hint.moves)).values == (None, 100)
    corners = review("A1,A10,J1,J10,A2")
    assert (corners.remarks[1].tone, corners.summary[:16]) == ("bad", "3 of 5 shots hit")


def test_the_hard_computer_spreads_its_search_and_surrounds_a_hit():
    waters = DUEL.view(salvo(), 0).waters[1]
    cells = bots.aim("hard", waters, True, Random(1), 5)
    assert all(dist(*pair) > 1 for pair in combinations(cells, 2))
    waters = DUEL.view(salvo("C3,J6,J7,J8,J9"), 0).waters[1]
    assert {(2, 3), (3, 2)} < set(bots.aim("hard", waters, True, Random(1), 5))


@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "medium"), ("medium", "easy")])
def test_each_level_beats_the_one_below_from_the_second_seat(stronger, weaker):
    assert sum(salvo_winner((weaker, stronger), seed) for seed in range(20)) >= 13


def test_salvo_on_the_command_line_has_its_own_table(host):
    match = host.new("battleship", {"salvo": True, "level": "easy"})
    ok("move", match.id, "random")
    assert "5 shots, not 1" in refused("move", match.id, "B7")
    assert "The next salvo has 5 shots." in ok("show", match.id)
    match.refresh()
    ships = [cell for ship in match.state(match.cursor).fleets[1] for cell in ship.cells()]
    cells = [*ships, *(cell for cell in CELLS if cell not in ships)]
    while not match.outcome:
        shots = match.view(0).shots
        turn = cells[len(shots[1]) :][: rules.guns(shots, 0, salvo=True)]
        ok("move", match.id, DUEL.write_move(Fire.at(turn)))
        match.refresh()
    assert as_json("show", match.id)["stats"]["hits"][0] == 17
    table = ok("scores", "battleship")
    assert ("Fewest salvos" in table, "Fewest shots" in table) == (True, False)
