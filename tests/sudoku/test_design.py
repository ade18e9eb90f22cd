import pytest

from ludolog.api import IllegalMove
from ludolog.engine.dealing import deal_puzzle
from ludolog_sudoku.design import Complete, Hide, Show
from ludolog_sudoku.rules import FillNotes
from tests.sudoku.puzzles import GAME, SMALL, SMALL_SOLUTION, count, solves, state_of


def typed_in(seat, text):
    name = seat.state.shape.name
    return seat.type(*[f"{name(cell)}={digit}" for cell, digit in enumerate(text) if digit != "."])


@pytest.fixture
def designer(sit):
    return sit(size=4, **GAME.info.shortcuts["Design"])


def test_a_repeat_is_refused_and_shown(designer):
    assert designer.position == "." * 16
    designer.do("r1c1", "digit=3", "r4c1", "digit=3")
    assert str(designer.refusals[0]) == "3 is in column 1 already, at r1c1."
    assert {"fault-0", "target-12", "look-column-1"} <= designer.nodes.keys()
    assert designer.steps == 1


@pytest.mark.parametrize(
    ("text", "verdict"), [("1", "Many"), (SMALL, "One"), ("12....3.......4.", "None")]
)
def test_the_designer_sees_how_many_solutions_there_are(designer, text, verdict):
    assert typed_in(designer, text).figures["Solutions"] == verdict
    assert designer.type("check").messages[-1].startswith(verdict[:2])


@pytest.mark.parametrize("control", ["complete", "play"])
def test_a_dead_end_is_neither_completed_nor_played(designer, control):
    typed_in(designer, "12....3.......4.").do(control)
    assert "no solution" in str(designer.refusals[0])
    assert not designer.requests


@pytest.mark.parametrize(
    ("size", "level", "hidden"), [(4, "hard", 12), (9, "easy", 20), (16, "medium", 128)]
)
def test_complete_hide_and_show(sit, host, size, level, hidden):
    seat = sit(mode="design", size=size).type("r2c2=3").do("complete")
    full = seat.position
    assert solves(full, "." * (size + 1) + "3" + "." * (size * size - size - 2))
    assert seat.match.outcome is None
    puzzle = seat.do("hide", f"hide={level}").position
    assert (puzzle.count("."), count(puzzle), solves(full, puzzle)) == (hidden, 1, True)
    assert seat.do("show").position == full
    seat.table.undo()
    assert seat.position == puzzle
    assert host.open(seat.match.id).view(0) == seat.state


def test_only_a_9x9_hides_for_an_expert(sit, designer):
    assert "hide=expert" not in designer.do("complete", "hide").controls
    assert count(sit(mode="design").do("complete", "hide", "hide=expert").position) == 1


def test_show_lasts_until_a_digit_departs_from_the_solution():
    hidden = (Hide("1" + "." * 15),)
    assert (
        GAME.position(state_of(SMALL_SOLUTION, *hidden, "r1c2=2", "show", design=True))
        == SMALL_SOLUTION
    )
    with pytest.raises(IllegalMove, match="Nothing is hidden"):
        state_of(SMALL_SOLUTION, *hidden, "r1c2=3", "show", design=True)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (SMALL, Complete("2134342112434312")),
        (SMALL, Complete(SMALL)),
        (SMALL, Complete("1" * 81)),
        (SMALL, Complete("x")),
        (SMALL, Hide("." * 16)),
        (SMALL, Show()),
        (SMALL, FillNotes()),
        (SMALL_SOLUTION, Hide("2" + "." * 15)),
        (SMALL_SOLUTION, Hide(SMALL_SOLUTION)),
        (SMALL_SOLUTION, Complete(SMALL_SOLUTION)),
    ],
)
def test_a_stored_design_move_is_checked(text, move):
    with pytest.raises(IllegalMove):
        state_of(text, move, design=True)


def test_a_partial_grid_is_played_as_it_stands(designer, host):
    (begin,) = typed_in(designer, SMALL).do("play").requests
    match = host.begin(deal_puzzle(host.rules("sudoku"), begin.puzzle, origin="design"))
    assert (match.view(0), bool(match.unranked)) == (state_of(SMALL), True)


def test_a_design_is_saved_with_its_solution(designer):
    (save,) = typed_in(designer, SMALL).do("save").requests
    assert save.text == f"{SMALL}:1:{SMALL_SOLUTION}\n"
    assert [puzzle.setup.givens for puzzle in GAME.read_puzzles(save.text)] == [SMALL]


def test_an_ambiguous_design_claims_no_solution(designer):
    assert typed_in(designer, "1").do("save").requests[0].text == "1" + "." * 15 + "\n"
    assert "many solutions" in designer.messages[-1]


def test_a_full_grid_asks_for_a_level(designer, host):
    save, begin = typed_in(designer, SMALL_SOLUTION).do("save", "play").requests
    for puzzle in (*GAME.read_puzzles(save.text), begin.puzzle):
        assert puzzle.asks == ("level",)
        givens = deal_puzzle(host.rules("sudoku"), puzzle, {"level": "medium"}).setup.givens
        assert givens.count(".") == 8 and solves(SMALL_SOLUTION, givens)


@pytest.mark.parametrize("text", ["", "12....3.......4."])
def test_hints_lead_a_design_to_one_solution(designer, text):
    typed_in(designer, text)
    for _ in range(40):
        if "grade" not in designer.table.clue:
            designer.table.hint()
    assert "one solution" in designer.table.clue
    assert count(designer.position) == 1
