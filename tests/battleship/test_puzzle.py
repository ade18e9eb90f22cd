from random import Random

import pytest

from ludolog.api import (
    BadPuzzle,
    Frame,
    IllegalMove,
    Key,
    LudologError,
    MalformedMove,
    Press,
    Puzzle,
    Role,
)
from ludolog.engine.dealing import deal_puzzle
from ludolog_battleship.puzzle.gestures import Ui
from ludolog_battleship.puzzle.rules import Setup
from tests.battleship.playing import HIDDEN, PUZZLE, SMALL, Seat, nodes, puzzle, setup_of
from tests.command import as_json, ok


@pytest.fixture
def seat(host):
    return Seat(host.begin(deal_puzzle(host.rules("battleship-puzzle"), Puzzle(setup_of(SMALL)))))


def marks(seat):
    return PUZZLE.position(seat.match.view(0)).split(":")[-1]


def drawn(*moves, board=0):
    return nodes(PUZZLE.scene(puzzle(*moves), Frame()).boards[board])


def test_the_ships_alone_win_and_so_does_a_full_grid():
    ships = "A2,A3=ship", "C4-D4=ship", "D1=ship"
    assert PUZZLE.outcome(puzzle(*ships[:-1]), 0) is None
    assert PUZZLE.outcome(puzzle(*ships), 0).timed
    assert PUZZLE.outcome(puzzle("A4,B1-B4,C1-C3,D2,D3=water", *ships), 0).winners == (0,)


def test_any_solution_of_an_ambiguous_puzzle_wins():
    for move in "A1,C3=ship", "A3,C1=ship":
        assert PUZZLE.outcome(puzzle(move, line="1,1:1,0,1:1,0,1:.../.../..."), 0)


def test_met_tallies_with_the_wrong_fleet_do_not_win():
    line = "1,1,1,1:2,0,2:1,1,0,1,1:...../...../....."
    assert PUZZLE.outcome(puzzle("A1,A2,C4,C5=ship", line=line), 0) is None
    assert PUZZLE.outcome(puzzle("A1,A4,C2,C5=ship", line=line), 0)


@pytest.mark.parametrize(("move", "reason"), [("A1=water", "given"), ("E1=ship", "A1 to D4")])
def test_bad_moves_are_refused(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        puzzle(move)


def test_a_given_may_be_marked_as_what_it_is():
    assert puzzle("A1=ship") == puzzle()


@pytest.mark.parametrize("text", ["", "B7", "B7=boat", "=ship", "A1-B2=ship", "A1-A99999=water"])
def test_malformed_moves_are_refused(text):
    with pytest.raises(MalformedMove):
        PUZZLE.read_move(puzzle(), text)


def test_random_moves_read_back_or_raise_our_errors():
    rng, state = Random(1), puzzle()
    for _ in range(2000):
        text = list("B1-B3,c2=water")
        text[rng.randrange(len(text))] = rng.choice(["", "0", "4", "D", "-", ",", "=", "²", " "])
        try:
            move = PUZZLE.read_move(state, "".join(text))
            PUZZLE.apply(state, 0, move)
        except LudologError:
            continue
        assert PUZZLE.read_move(state, PUZZLE.write_move(move)) == move


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup((1,), (1,), (1,), "w"), "no solution"),
        (Setup((1,), (1,), (1,), ".."), "1×1"),
        (Setup((1,), (1,), (1,), "?"), "not a given"),
        (Setup((0,), (0,), (0,), "."), "at least one cell"),
        (Setup((1,), (2, -1), (1,), ".."), "negative"),
        (Setup((9,), (9,), (9,), "."), "larger than its row"),
        (Setup((1,), (), (), ""), "from 1 to"),
        (Setup((1,), (1,), (1,) + (0,) * 99, "." * 100), "too large to play"),
    ],
)
def test_bad_setups_are_refused(setup, reason):
    with pytest.raises(BadPuzzle, match=reason):
        PUZZLE.start(setup)


def test_taps_cycle_a_cell_from_the_pen(seat):
    seen = []
    for pen in "water", "ship":
        seat.table.gesture(Press(pen))
        for _ in range(3):
            seat.tap("A2")
            seen.append(marks(seat)[1])
    assert "".join(seen) == "w#.#w."


def test_a_drag_is_straight_spares_marks_and_is_one_undo_step(seat):
    seat.tap("B2", "B2")
    seat.drag("B1", "C9", done=False)
    assert nodes(seat.board)["cell-B4"].label == "B4: water"
    assert marks(seat) == "l.../.#../..../...."
    seat.drag("B1", "C9")
    assert marks(seat) == "l.../w#ww/..../...."
    seat.table.undo()
    assert marks(seat) == "l.../.#../..../...."
    seat.table.gesture(Press("clear"))
    seat.drag("A2", "D2")
    assert marks(seat) == "l.../..../..../...."


def test_a_tap_on_a_met_tally_fills_its_line(seat):
    seat.tap("B5", "C5")
    assert marks(seat) == "l.../wwww/..../...."
    assert seat.heard == ["The tally of row C is not met: it needs 1 more."]
    assert seat.match.describe(seat.match.cursor) == "Water in 4 cells of row B"


def test_the_keyboard_plays_a_whole_puzzle(seat):
    seat.keys("right right s c right s r down w backspace down right s down s right enter enter")
    assert seat.match.outcome.winners == (0,)
    assert seat.heard == []


def test_tallies_show_met_exceeded_and_out_of_reach():
    grid = drawn("A2,A3=ship", "C1,C3=ship", "D2-D4=water")
    statuses = [grid[f"tally-row-{row}"].label.split(", ")[1] for row in "ABCD"]
    assert statuses == ["met", "met", "exceeded", "out of reach"]
    assert grid["tally-column-4"].label == "column 4: 2, 2 to find"


def test_segments_take_their_shape_and_found_ships_are_ticked():
    def square_ends(*moves):
        return sum(key.startswith("run-C4-down-end") for key in drawn(*moves))

    steps = "C4,D4=ship", "B4=water"
    assert (square_ends(steps[0]), square_ends(*steps)) == (1, 0)
    assert drawn(steps[0], board=1)["ship-2-0"].label == "2-cell ship"
    assert drawn(*steps, board=1)["ship-2-0"].label == "2-cell ship, found"


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["B2=ship"], "Ships may not touch."),
        (["A2-A4=ship"], "The fleet has no ship of length 4."),
        (["A2,A3=ship", "C1-C3=ship"], "There are too many ships of length 3."),
        (["A2,B1=water"], "A ship does not match the shape of its given."),
    ],
)
def test_ships_that_break_a_rule_are_shown(moves, message):
    assert PUZZLE.scene(puzzle(*moves), Frame()).message == message
    assert drawn(*moves)["run-A1-hull"].fill is Role.BAD


def test_a_hidden_tally_is_a_question_mark_that_fills_nothing():
    state = puzzle("A1-A4=ship", line=HIDDEN)
    drawing = nodes(PUZZLE.scene(state, Frame()).boards[0])
    assert drawing["tally-row-A"].label == "row A: ?, hidden"
    assert "tally-row-A-alarm" not in drawing
    assert PUZZLE.diagram(state).splitlines()[1].endswith("| ?")
    with pytest.raises(IllegalMove, match="The tally of row C is hidden"):
        PUZZLE.interact(state, Frame(ui=Ui(cursor=(2, 0))), Key("r"))


def test_a_match_with_hidden_tallies_is_stored_and_won():
    match = ok("new", "battleship-puzzle", "--puzzle", "-", stdin=HIDDEN)
    assert as_json("show", match)["position"] == HIDDEN
    ok("move", match, "A1,B1,C1,B4,D3,D4=ship")
    assert as_json("show", match)["finished"]
