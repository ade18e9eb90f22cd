from random import Random

import pytest

from ludolog.api import (
    REFEREE,
    SPECTATOR,
    BadPuzzle,
    IllegalMove,
    MalformedMove,
    Sound,
    evolve,
)
from ludolog.drawing.theme import rgb
from tests.extras.minesweeper.boards import GAME, dealt, drawn, played, rules, scene

WALL = drawn("S..*. ..... ...*. ...*. .....")


def shown(state, seat=0):
    return GAME.position(GAME.view(state, seat))


def test_a_blank_opens_its_area_up_to_the_numbers():
    assert shown(played(WALL)) == "S####/#####/#####/#####/#####"
    assert shown(played(WALL, "A1")) == "..1##/..2##/..2##/..2##/..1##"


def test_a_first_dig_beside_the_mark_goes_to_the_mark_even_on_a_mine():
    assert played(WALL, "A4") == played(WALL, "E5") == played(WALL, "A1")


def test_a_chord_digs_round_a_number_that_has_its_flags():
    assert shown(played(WALL, "A1 A4=flag A3")) == "..1F#/..22#/..2##/..2##/..1##"


def test_a_chord_over_a_wrong_flag_loses_and_lays_the_board_open():
    state = played(WALL, "A1 B4=flag C4=flag A3")
    assert shown(state) == "..1*#/..2X#/..2F#/..2M#/..1##"
    outcome = GAME.outcome(state, 0)
    assert (outcome.winners, outcome.message) == ((), "A4 was a mine.")
    assert shown(state, SPECTATOR) == "..1*#/..2F#/..2F#/..2##/..1##"


def test_a_win_needs_no_flag_and_is_timed():
    state = played(WALL, "A1 B4 E4 A5 B5 C5 D5")
    assert GAME.outcome(state, 0) is None
    state = GAME.apply(state, 0, rules.Dig(4, 4))
    outcome = GAME.outcome(state, 0)
    assert (outcome.winners, outcome.timed, GAME.progress(state.seen)) == ((0,), True, 1)
    assert shown(state).count("F") == 3


def test_an_opening_takes_a_wrong_flag_away():
    setup = drawn("S.*.. ..*.. ..*.. ..*.. ..*..")
    assert shown(played(setup, "A1 A5=flag C5")).startswith(".2F2./")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("A2=flag", "Dig first"),
        ("A1 A1=dig", "open already"),
        ("A1 A3=flag", "open already"),
        ("A1 A4=flag A4", "has a flag"),
        ("A1 A4=flag A4=flag", "a flag already"),
        ("A1 A4=unflag", "no flag"),
        ("A1 A4=chord", "needs a number"),
        ("A1 B3", "needs 2 flags round it, and has 0"),
        ("A1 A1", "nothing left"),
        ("A6", "off the grid"),
        ("A0", "off the grid"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        played(WALL, moves)


@pytest.mark.parametrize("text", ["", "7", "A1=mine", "A1,A2"])
def test_a_slip_is_told_the_notation(text):
    with pytest.raises(MalformedMove, match="B7=flag"):
        GAME.read_move(played(WALL).seen, text)


@pytest.mark.parametrize(
    "layouts",
    [(), [("0", 0)], [("-8", 0)], [("f" * 9, 0)], [("2", 0)], [("8", 25)], [("8", 0), ("18", 0)]],
)
def test_a_damaged_setup_is_refused(layouts):
    with pytest.raises(BadPuzzle):
        GAME.start(evolve(WALL, layouts=tuple(rules.Layout(*it) for it in layouts), marked=False))


@pytest.mark.parametrize("start", ["marked", "anywhere"])
@pytest.mark.parametrize("moves", ["", "E5"])
def test_a_view_does_not_depend_on_the_mines_out_of_sight(start, moves):
    setup = dealt(1, size="intermediate", start=start)
    line = [(0, rules.Dig(4, 4))] * bool(moves)
    other, _ = GAME.disguise(setup, line, 0, Random(1))
    ours, theirs = played(setup, moves), played(other, moves)
    assert ours.mines != theirs.mines
    assert GAME.view(ours, 0) == GAME.view(theirs, 0)
    assert len(GAME.view(ours, REFEREE).mines) == 40 * bool(moves)


def test_each_kind_of_move_has_its_sound_and_its_words():
    states = [played(WALL, " ".join(["B1", "A4=flag", "A3", "C4"][:n])) for n in range(5)]
    moves = rules.Dig(1, 0), rules.Flag(0, 3), rules.Chord(0, 2), rules.Dig(2, 3)
    steps = [(a.seen, move, b.seen) for a, move, b in zip(states, moves, states[1:], strict=False)]
    assert [(GAME.describe(a, 0, move, b), GAME.sound(a, b)) for a, move, b in steps] == [
        ("Dig A1: 15 cells", Sound.MISS),
        ("Flag A4", Sound.PLACE),
        ("Chord A3: 1 cell", Sound.MISS),
        ("Dig C4: a mine", Sound.HIT),
    ]


@pytest.mark.parametrize("dark", [False, True])
def test_every_digit_can_be_read(dark):
    def light(paint):
        shares = (it / 255 for it in rgb(paint, dark))
        r, g, b = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in shares)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    ratios = [light(ink) / light(scene.GROUND) for ink in scene.INKS.values()]
    assert len(ratios) == 8
    assert min(max(it, 1 / it) for it in ratios) >= 4.5
