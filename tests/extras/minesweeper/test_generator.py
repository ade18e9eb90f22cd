import pytest

from ludolog.api import BadOption
from tests.extras.minesweeper.boards import GAME, custom, dealt, needs_no_guess, rules


@pytest.mark.parametrize("shape", [(5, 5, 6), (6, 5, 4)])
def test_brute_force_never_has_to_guess_from_the_mark(shape):
    for seed in range(20):
        setup = dealt(seed, **custom(*shape))
        assert needs_no_guess(setup, setup.layouts[0].start), seed


def test_brute_force_never_has_to_guess_from_any_first_cell():
    for seed in range(3):
        setup = dealt(seed, **custom(5, 5, 5, start="anywhere"))
        assert all(needs_no_guess(setup, cell) for cell in range(25)), seed


def test_brute_force_does_have_to_guess_on_some_classic_boards():
    setups = (dealt(seed, **custom(5, 5, 6, board="classic")) for seed in range(20))
    assert not all(needs_no_guess(it, it.layouts[0].start) for it in setups)


@pytest.mark.parametrize("board", ["no-guess", "classic"])
@pytest.mark.parametrize(
    ("size", "shape"),
    [("beginner", (9, 9, 10)), ("intermediate", (16, 16, 40)), ("expert", (16, 30, 99))],
)
def test_a_free_first_dig_opens_an_area_at_every_cell(board, size, shape):
    first = GAME.start(dealt(1, size=size, board=board, start="anywhere"))
    assert (first.seen.rows, first.seen.cols, first.seen.total) == shape
    for cell in range(shape[0] * shape[1]):
        state = GAME.apply(first, 0, rules.Dig(*divmod(cell, shape[1])))
        assert (state.seen.cells[cell], state.mines.bit_count()) == ("0", shape[2])


def test_racers_get_one_board_wherever_they_tap():
    assert [it.alone for it in GAME.info.options if it.key == "start"] == [("anywhere",)]
    first = GAME.start(dealt(1))
    assert len({GAME.apply(first, 0, rules.Dig(*divmod(cell, 9))) for cell in range(81)}) == 1


@pytest.mark.parametrize(("width", "height"), [(5, 5), (40, 5), (5, 30), (40, 30)])
@pytest.mark.parametrize(("board", "share"), [("no-guess", 4), ("classic", 3)])
def test_the_densest_boards_are_dealt_and_denser_ones_refused(width, height, board, share):
    most = width * height // share
    assert GAME.start(dealt(1, **custom(width, height, most, board=board))).seen.total == most
    with pytest.raises(BadOption, match=str(most)):
        dealt(1, **custom(width, height, most + 1, board=board))
