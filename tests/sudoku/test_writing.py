"""Whatever is written reads back as the same puzzle and position."""

from random import Random

import pytest

from ludolog.api import BadPuzzle, IllegalMove, evolve
from ludolog_sudoku.formats import writing
from ludolog_sudoku.rules import FillNotes, Note, Place, Setup
from ludolog_sudoku.shape import Cage, Layout
from tests.sudoku.puzzles import GAME, SMALL, dealt, played

SETUPS = {
    **{f"{size}x{size}": dealt(size) for size in (4, 6, 9, 16)},
    **{variant: dealt(variant=variant) for variant in ("x", "jigsaw", "killer")},
    "one cage": Setup(SMALL, layout=Layout(cages=(Cage((5, 6), 5),))),
    "regions in pieces": Setup("1" + "." * 15, layout=Layout("1212121234343434")),
}
FORMS = {
    "4x4": "line sdk config sav ipuz",
    "6x6": "line sdk sav ipuz",
    "9x9": "line sdk config hodoku sdx sav ipuz",
    "16x16": "line sdk config sav ipuz",
    **dict.fromkeys(("x", "jigsaw", "killer"), "line sav ipuz"),
    **dict.fromkeys(("one cage", "regions in pieces"), "line ipuz"),
}


def puzzle(state):
    shape = state.shape
    return state.givens, {it.mask for it in shape.units}, set(shape.layout.cages)


def position(state):
    return state.grid, [
        mask for mask, digit in zip(state.notes, state.grid, strict=True) if not digit
    ]


def reopened(text):
    (found,) = GAME.read_puzzles(text)
    return GAME.start(found.setup)


def positions(setup):
    """Yield the start, full notes, and then digits right or wrong with notes true or not."""
    rng, state = Random(1), GAME.start(setup)
    yield state
    yield played(state, FillNotes())
    shape = state.shape
    blanks = [cell for cell in shape.cells if not state.grid[cell]]
    for number, cell in enumerate(rng.sample(blanks, len(blanks) - 1)):
        digits = tuple(sorted(rng.sample(shape.digits, 1 + number % 3)))
        place = shape.place(cell)
        state = played(state, Note(*place, digits) if number % 2 else Place(*place, digits[0]))
    yield state


@pytest.mark.parametrize("name", SETUPS)
@pytest.mark.parametrize("form", FORMS["9x9"].split())
def test_a_form_reads_back_or_is_refused(name, form):
    for state in positions(SETUPS[name]):
        if form not in FORMS[name].split():
            with pytest.raises(IllegalMove, match="Use "):
                writing.write(state, form)
            continue
        back = reopened(writing.write(state, form))
        assert puzzle(back) == puzzle(state)
        if form in ("line", "sdk", "config"):
            assert back.grid == state.givens
        else:
            assert position(back) == position(state)


@pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)
def test_the_position_is_one_line_that_reads_back(setup):
    state = GAME.start(setup)
    assert "\n" not in GAME.position(state)
    assert puzzle(reopened(GAME.position(state))) == puzzle(state)
    assert GAME.position(reopened(GAME.position(state))) == GAME.position(state)


@pytest.mark.parametrize("name", ["jigsaw", "killer"])
def test_a_variants_drawing_is_not_taken_for_a_classic(name):
    with pytest.raises(BadPuzzle, match="Line"):
        GAME.read_puzzles(GAME.diagram(GAME.start(SETUPS[name])))


def test_a_design_is_written_as_givens():
    design = GAME.start(evolve(SETUPS["jigsaw"], design=True))
    assert reopened(writing.write(design, "sav")).givens == design.grid


def test_hodokus_own_fields_carry_the_digits_and_the_deletions():
    state = played(GAME.start(Setup("1" + "." * 80)), "r1c2=2", "notes", "r9c9:1234567")
    assert writing.write(state, "hodoku") == f":0000:x:1+2{'.' * 79}:899 999:::"
