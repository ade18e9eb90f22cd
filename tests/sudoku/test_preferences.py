"""What is flagged and shown, and what Check finds."""

import pytest

from ludolog_sudoku.grid import members
from ludolog_sudoku.rules import Note
from tests.present.driver import Driver
from tests.present.playing import menu, move
from tests.sudoku.puzzles import SMALL, TWO_WAYS, quiet_mistake, right_moves


def flagged(seat, kind="fault"):
    keys = (key.split("-") for key in seat.nodes if key.startswith(kind))
    return [seat.state.shape.name(int(cell)) for _, cell in keys]


@pytest.fixture
def ui(host):
    with Driver(host) as ui:
        yield ui


def test_wrong_digits_are_flagged_at_once_as_help(sit):
    seat = sit(level="hard", seed=1)
    mistake = quiet_mistake(seat.state)
    assert not flagged(seat.type(right_moves(seat.state)[-1], mistake))
    assert flagged(seat.prefer(flags="wrong")) == [mistake[:4]]
    assert seat.match.unranked and not seat.table.scene().analyse


@pytest.mark.parametrize("digit", [1, 2])
def test_a_digit_of_any_solution_is_not_wrong(sit, digit):
    seat = sit(TWO_WAYS).prefer(flags="wrong").type(f"r1c1={digit}")
    assert not flagged(seat)
    assert flagged(seat.type(f"r3c2={3 - digit}")) == ["r3c2"]
    assert not flagged(seat.type("r1c1=0"))


def test_with_no_flags_nothing_gives_a_repeat_away(sit):
    seat = sit(TWO_WAYS).prefer(flags="none").type("r1c2:13").do("r1c1", "digit=3")
    assert not flagged(seat) and "Points" not in seat.figures
    assert seat.nodes["r1c1"].label == "Row 1, column 1: 3"
    assert seat.match.narrate(seat.match.cursor) == "3 in row 1, column 1"
    assert members(seat.state.notes[1]) == (1,)
    seat.type("r1c2=2", "r3c1=2", "r3c2=1")
    assert seat.table.scene().message == "The grid is full, but a digit repeats."
    assert seat.type("r1c1=1").figures["Points"] == 3


@pytest.mark.parametrize(("tidy", "left"), [(True, (3,)), (False, (2, 3))])
def test_notes_are_removed_or_kept_and_replay_so(sit, host, tidy, left):
    seat = sit(SMALL).prefer(tidy=tidy).type("r1c3:23", "r1c3:corner+23").do("r1c2", "digit=2")
    state = host.open(seat.match.id).view(0)
    assert members(state.notes[2]) == members(state.corners[2]) == left


def test_notes_can_stand_in_the_centre(sit):
    _, one, nine = sit("." * 81).prefer(notes="centre").type("r1c1:19").nodes["r1c1"].nodes
    assert (one.y, nine.y, one.x + nine.x) == pytest.approx((0.5, 0.5, 1))


def test_a_finished_digit_dims_and_can_still_be_picked(sit):
    seat = sit(SMALL).type("r4c1=4")
    assert [key for key, it in seat.controls.items() if it.dim] == ["digit=4"]
    assert len(flagged(seat.do("digit=4"), "equal")) == 4


def test_check_marks_each_wrong_digit_until_it_is_mended(sit):
    seat = sit(level="hard", seed=1)
    first = quiet_mistake(seat.state)
    *_, right, last = right_moves(seat.state)
    second = f"{last[:5]}{int(last[5]) % 9 + 1}"
    seat.prefer(flags="none").type(first, right, second).do("check")
    assert flagged(seat) == [first[:4], second[:4]]
    assert seat.messages[-1].endswith(f"Wrong: {first[:4]}, {second[:4]}.")
    assert flagged(seat.type(last)) == [first[:4]]


def test_check_notices_notes_that_lack_the_true_digit(sit):
    seat = sit(SMALL).type("r1c2:34", "r1c3:3").do("check")
    assert seat.messages[-1].endswith("still solvable. The notes lack the true digit in r1c2.")
    assert flagged(seat.type("r1c2:3"), "lacking") == ["r1c2"]
    assert not flagged(seat.type("r1c2:23"), "lacking")


@pytest.mark.parametrize("digit", [1, 2])
def test_check_accepts_the_notes_of_any_solution(sit, digit):
    seat = sit(TWO_WAYS)
    seat.table.play(Note(1, 1, (digit,)))
    assert not flagged(seat.do("check"), "lacking")


def test_the_clock_and_the_points_are_hidden_until_the_end(ui):
    match = ui.play(ui.host.new("sudoku", {"size": 4, "level": "easy"}, 1))
    first, *rest = right_moves(match.view(0))
    move(match, first)
    menu(ui, "Preferences", "Show the clock", "Show the points", "Done")
    assert [it["label"] for it in ui.model["heading"]["figures"]] == ["Hidden"]
    assert ui.sees("in row") and not ui.sees("0:0")
    ui.tap("Pause")
    assert ui.sees("1 move") and not ui.sees("0:0")
    ui.tap("Resume")
    move(match, *rest)
    ui.screen.table.sync()
    assert [it.label for it in ui.screen.figures()] == ["Points", "Hidden", "Time"]


@pytest.mark.parametrize("mode", ["play", "design"])
def test_the_menu_has_seven_lines(ui, mode):
    ui.play(ui.host.new("sudoku", {"mode": mode}, 1)).bookmark()
    ui.tap("More")
    assert len(ui.overlay["items"]) == 7
    ui.tap("This match")
    assert (len(ui.overlay["items"]), ui.overlay["anchor"]) == (5 + (mode == "play"), "more")
