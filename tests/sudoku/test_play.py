from random import Random

import pytest

from ludolog.api import Copy, Frame, IllegalMove, Role, Save, Text, evolve
from ludolog.drawing.shapes import walk
from ludolog_sudoku.grid import members
from ludolog_sudoku.rules import Tally
from tests.sudoku.puzzles import (
    GAME,
    SMALL,
    SMALL_SOLUTION,
    TWO_WAYS,
    dealt,
    quiet_mistake,
    right_moves,
    state_of,
)


def texts(node):
    return [child for child in node.nodes if isinstance(child, Text)]


def small_with(start):
    return start + SMALL[len(start) :]


def test_cell_first(sit):
    seat = sit(SMALL).do("r1c2", "digit=2", "r1c3", "digit=2", "digit=3")
    assert seat.position == small_with("1234")
    assert seat.do("erase").position == small_with("12.4")


def test_digit_first(sit):
    seat = sit(SMALL).do("digit=3", "r1c3", "r2c1")
    assert seat.position == small_with("1.3434.2")
    assert seat.controls["digit=3"].on and seat.choices()["digit-first"].on
    assert seat.do("erase", "r1c3").position == small_with("1..434.2")
    assert seat.do("r2c4", "r1c2").position == small_with("12.434.2"), "a given gives its digit"
    assert seat.do("digit=2", "r1c3").position == small_with("12.434.2"), "now a tap only selects"


def test_the_menu_switches_to_digit_first_and_back(sit):
    seat = sit(SMALL).do("r1c2", "digit-first", "r2c3")
    assert seat.position == small_with("1..4.412")
    assert seat.do("digit-first", "r1c2").steps == 1


def test_a_repeated_tap_adds_no_step(sit):
    seat = sit(SMALL).do("r1c2", "erase", "digit=2", "digit=2", "r1c2", "digit=2", "r1c2", "r1c2")
    assert (seat.type("r1c2=2").steps, seat.refusals) == (1, [])


def test_a_given_refuses_a_digit(sit):
    seat = sit(SMALL).do("r1c1", "digit=2")
    assert (seat.steps, [type(error) for error in seat.refusals]) == (0, [IllegalMove])


def test_the_keyboard_does_it_all(sit):
    seat = sit(SMALL).do("<right>", "<right>", "<2>", "<right>", "<shift 3>", "<n>", "<2>", "<9>")
    assert seat.position == small_with("12.4")
    assert members(seat.state.notes[2]) == (2, 3)
    assert not seat.do("<backspace>").state.notes[2]
    assert seat.do("<up>").table.ui.cell == 14
    assert sit("." * 256).do("<down>", "<g>").position == "G" + "." * 255


def test_notes_keep_their_places(sit):
    seat = sit("." * 81).do("pencil", "r1c1", "digit=9", "r1c2", "digit=1", "digit=9", "digit=5")
    (alone,) = texts(seat.nodes["r1c1"])
    one, five, nine = texts(seat.nodes["r1c2"])
    assert (alone.x, alone.y) == (nine.x, nine.y)
    assert one.x < five.x < nine.x and one.y < five.y < nine.y
    assert [text.text for text in texts(seat.do("digit=5").nodes["r1c2"])] == ["1", "9"]


def test_one_undo_brings_back_the_notes_that_a_digit_removed(sit):
    seat = sit("." * 81).do("notes")
    before = seat.state
    assert seat.do("r5c5", "digit=7").state.notes != before.notes
    seat.table.undo()
    assert seat.state == before


def test_notes_alone_survive_a_restart(sit, host):
    seat = sit(SMALL).do("pencil", "r1c2", "digit=2", "digit=3")
    assert members(host.open(seat.match.id).view(0).notes[1]) == (2, 3)


def test_peers_and_equal_digits_are_highlighted(sit):
    nodes = sit(SMALL).type("r1c2:24").do("r2c4").nodes
    row, column, box = (nodes[f"peers-{kind}"] for kind in ("row", "column", "box"))
    assert [(int(r.x), int(r.y), r.width, r.height) for r in (row, column, box)] == [
        (0, 1, 4, 1),
        (3, 0, 1, 4),
        (2, 0, 2, 2),
    ]
    assert {key for key in nodes if "equal" in key} == {"equal-7", "equal-8", "equal-note-1-2"}


def test_givens_entries_and_repeats_differ_in_more_than_colour(sit):
    nodes = sit(SMALL).type("r1c2=2", "r4c1=2").nodes
    assert [texts(nodes[cell])[0].bold for cell in ("r1c1", "r1c2")] == [True, False]
    assert {key for key in nodes if "fault" in key} == {"fault-8", "fault-12"}
    assert texts(nodes["r4c1"])[0].fill is Role.BAD


@pytest.mark.parametrize("size", [4, 9, 16])
def test_the_keypad_counts_what_is_left(sit, size):
    seat = sit(size=size, level="hard", seed=1)
    keys = [control for control in seat.controls.values() if control.kind == "key"]
    assert "".join(key.label for key in keys) == "123456789ABCDEFG"[:size]
    assert keys[0].note == f"{size - seat.position.count('1')} left"
    assert seat.figures["Hidden"] == f"{round(100 * seat.position.count('.') / size**2)}%"


def test_a_tap_rebuilds_no_cell(sit):
    seat = sit(size=16, level="hard", seed=1).do("notes", "r1c1")
    before, after = seat.nodes, seat.do("r9c9").nodes
    assert all(after[name] is before[name] for name in map(seat.state.shape.name, range(256)))


def test_a_replay_shows_no_selection(sit):
    seat = sit(SMALL).do("r1c2", "solution")
    fresh = Frame(tally=Tally(), preferences=seat.table.preferences)
    frame = evolve(fresh, active=False, ui=seat.table.ui)
    assert GAME.scene(seat.state, frame).boards == GAME.scene(state_of(SMALL), fresh).boards


def test_check_tells_no_repeats_from_solvable_and_goes_back(sit):
    seat = sit(level="hard")
    first, *_, later, last = right_moves(seat.state)
    assert not seat.type(first).match.unranked
    seat.do("check")
    assert seat.messages[-1] == "Nothing repeats, and the puzzle is still solvable."
    assert seat.match.unranked and "back" not in seat.controls
    sound = seat.state
    seat.type(quiet_mistake(seat.state)).do("check")
    assert seat.messages[-1].startswith("Nothing repeats, but the puzzle is no longer solvable.")
    assert seat.type(later, last).do("check", "back").state == sound


def test_check_names_repeats(sit):
    assert "digits repeat" in sit(SMALL).type("r1c2=1").do("check").messages[-1]


@pytest.mark.parametrize("digit", [1, 2])
def test_check_accepts_every_solution(sit, digit):
    seat = sit(TWO_WAYS).type(f"r1c1={digit}").do("check")
    assert "still solvable" in seat.messages[-1]
    assert seat.type(f"r3c2={3 - digit}").do("check", "back").steps == 1


def test_the_solution_is_shown_over_the_game_and_counts_as_help(sit):
    seat = sit(size=4).do("solution")
    assert seat.match.unranked
    seat = sit(SMALL).type("r1c2=3").do("solution")
    shown = [texts(seat.nodes[seat.state.shape.name(cell)])[0].text for cell in range(16)]
    assert "".join(shown) == SMALL_SOLUTION
    assert not texts(seat.do("solution").nodes["r1c3"])
    assert seat.steps == 1


def test_the_puzzle_is_written_in_three_forms(sit):
    seat = sit(SMALL).type("r1c2=2").do("save", "save=sdk", "copy", "copy=config")
    assert seat.requests == [
        Save("sudoku.txt", SMALL + "\n"),
        Save("sudoku.sdk", "1..4\n.4.2\n2.4.\n.3.1\n"),
        Copy(SMALL),
        Copy("2,1__4_4_22_4__3_1"),
    ]


@pytest.mark.parametrize("mode", ["play", "design"])
def test_random_gestures_keep_the_scene_sound(sit, mode):
    rng = Random(3)
    seat = sit(dealt().givens) if mode == "play" else sit(mode="design", size=4)
    cells = list(map(seat.state.shape.name, seat.state.shape.cells))
    for _ in range(300):
        controls = sorted(key for key, it in (seat.choices() | seat.controls).items() if it.enabled)
        keys = ["<left>", "<down>", "<enter>", "<1>", "<shift 2>", "<delete>"]
        seat.do(rng.choice(rng.choice([cells, controls, keys])))
        if rng.random() < 0.2 and seat.steps:
            rng.choice([seat.table.undo, seat.table.hint, seat.table.hint])()
        names = [node.key for node, *_ in walk(seat.table.scene().boards[0].nodes)]
        assert len(names) == len(set(names))
    assert {type(error) for error in seat.refusals} <= {IllegalMove}


def test_a_second_tap_lets_go_of_a_given_only(sit):
    seat = sit(SMALL).do("r1c2", "r1c2", "digit=3", "r1c2", "digit=2", "r1c3")
    assert seat.position == small_with("12.4")
    assert seat.do("r1c1", "r1c1", "digit=3", "r1c3").position == small_with("1234")
