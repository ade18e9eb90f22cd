"""Practice, the drawing of a hint, and the grade of a loaded puzzle."""

from random import Random

import pytest

from ludolog.api import BadOption, BadPuzzle, Line, Work, evolve
from ludolog_sudoku import practice, techniques
from ludolog_sudoku.grid import members
from ludolog_sudoku.lessons import LESSONS, Drill
from ludolog_sudoku.rules import Note, Tally
from ludolog_sudoku.stock import STOCK
from tests.sudoku.puzzles import GAME, TWO_WAYS, count, dealt, played


def test_every_technique_of_a_classic_grid_has_a_lesson():
    names = {it.name for it in techniques.ALL if it not in techniques.CAGES} - {"Last cell"}
    assert {name for name, _ in LESSONS.values()} == names


@pytest.mark.parametrize("key", LESSONS)
def test_the_technique_is_the_next_hint_and_ends_the_practice(key):
    setup = practice.deal(key, Random(1), Work())
    assert setup == practice.deal(key, Random(1), Work()) and count(setup.givens) == 1
    state = GAME.start(setup)
    assert GAME.outcome(state, Tally()) is None
    found = GAME.hint(state, 0, Work())
    assert found.clues[1].text.startswith(f"{LESSONS[key][0]}.")
    outcome = GAME.outcome(played(state, *found.moves), Tally())
    assert (outcome.winners, outcome.scores, outcome.timed) == ((0,), (), False)


@pytest.mark.parametrize("key", STOCK)
def test_a_stocked_position_keeps_its_technique_when_shuffled(key):
    for seed, position in enumerate(STOCK[key].split()):
        marks = practice.shuffled(position, Random(seed))
        assert techniques.easiest(marks, techniques.ALL)[0].name == LESSONS[key][0]


def test_only_the_techniques_step_ends_the_practice(sit):
    seat = sit(mode="practice", technique="x-wing", seed=1)
    state, scene = seat.state, seat.table.scene()
    assert "two lines" in scene.message and not scene.figures
    cell, digit = state.drill.goals[0]
    place, right = state.shape.place(cell), state.solution[cell]
    seat.table.play(Note(*place, members(state.notes[cell] ^ 1 << right)))
    seat.type("clear-notes")
    assert seat.match.outcome is None
    seat.table.play(Note(*place, members(state.notes[cell] ^ 1 << digit)))
    assert seat.match.outcome.message == "X-Wing: found."


@pytest.mark.parametrize("options", [{"size": 4}, {"variant": "x"}])
def test_practice_is_on_the_classic_grid(sit, options):
    with pytest.raises(BadOption, match="classic 9×9"):
        sit(mode="practice", **options)


@pytest.mark.parametrize(
    "drill", [Drill("x-wing", ((81, 1),)), Drill("x-wing", ()), Drill("?", ())]
)
def test_a_damaged_practice_is_refused(drill):
    with pytest.raises(BadPuzzle, match="does not fit"):
        GAME.start(evolve(dealt(), drill=drill))


def test_a_chain_is_drawn_as_arrows_on_a_board_that_holds_still(sit):
    seat = sit(mode="practice", technique="alternating-chain", seed=1)
    before = seat.nodes
    assert "numbers" not in before
    while seat.table.hint_label != "Play it":
        seat.table.hint()
    nodes = seat.nodes
    assert len(nodes["numbers"].nodes) == 18
    assert (nodes["paper"], nodes["r1c1"]) == (before["paper"], before["r1c1"])
    strokes = {
        kind: [
            sum(isinstance(part, Line) for part in node.nodes)
            for key, node in nodes.items()
            if key.startswith("link") and key.endswith(kind)
        ]
        for kind in ("strong", "weak")
    }
    assert len(strokes["strong"]) == len(strokes["weak"]) + 1 > 2
    assert set(strokes["strong"]) == {1} and min(strokes["weak"]) > 1
    focus = seat.table.focus
    on, off = (nodes["badge-{}-{}".format(*pairs[0])].nodes[0] for pairs in (focus.keys, focus.off))
    assert on.fill != off.fill


def test_a_loaded_puzzle_shows_its_grade_and_keeps_it(sit):
    givens = dealt(9, "master").givens
    seat = sit(givens)
    grade = seat.figures["Grade"]
    assert 4.5 <= float(grade) <= 7.6
    scene = seat.type("notes").table.scene()
    assert scene.figures[-1].value == grade and not scene.analyse
    assert sit(TWO_WAYS).figures["Grade"] == "None"
    assert "Grade" not in sit(seed=1).figures
