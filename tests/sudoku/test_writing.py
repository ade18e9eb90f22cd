"""Whatever is written reads back as the same puzzle and position."""

from random import Random

import pytest

from ludolog.api import BadPuzzle, IllegalMove, evolve
from ludolog_sudoku.formats import writing
from ludolog_sudoku.rules import FillNotes, Note, Place, Setup
from ludolog_sudoku.shape import Cage, Layout
from tests.command import ok, refused
from tests.present.driver import Driver
from tests.sudoku.puzzles import GAME, SMALL, dealt, played, right_moves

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


def test_corner_notes_are_written_only_where_they_cannot_pass_for_candidates():
    state = GAME.start(Setup("1" + "." * 80))
    state = evolve(state, corners=(0, 0b1100, *state.corners[2:]))
    notes = {form: reopened(writing.write(state, form)).notes[1] for form in ("sdx", "sav", "ipuz")}
    assert notes == {"sdx": 0, "sav": 0b1100, "ipuz": 0b1100}


@pytest.mark.parametrize(
    ("options", "offered"),
    [
        ({}, "copy copy=config save save=sdk copy=hodoku save=sdx save=sav save=ipuz"),
        ({"variant": "killer"}, "copy save copy=position save=sav save=ipuz"),
        ({"variant": "jigsaw", "mode": "design"}, "copy save"),
    ],
)
def test_the_menu_offers_the_forms_that_hold_the_puzzle(sit, options, offered):
    seat = sit(seed=1, **options)
    assert [key for key in seat.choices() if key.startswith(("copy", "save"))] == offered.split()
    for key in offered.split():
        seat.do(key)
        assert puzzle(reopened(seat.requests.pop().text)) == puzzle(seat.state)


def test_a_replay_copies_the_position_that_it_shows(sit, host):
    seat = sit(SETUPS["9x9"].givens)
    seat.type(*right_moves(seat.state))
    with Driver(host) as ui:
        ui.replay(seat.match)
        ui.key("home", "right", "right")
        ui.tap("More")
        ui.tap("Copy position")
        assert len(reopened(ui.device.clipboard).entered) == 2


def test_the_command_line_copies_and_exports_after_the_end():
    match = ok("new", "sudoku", "--puzzle", "-", stdin=SMALL)
    ok("move", match, *right_moves(GAME.start(Setup(SMALL))))
    assert ok("move", match, "copy") == SMALL
    save = ok("move", match, "save=position")
    assert save.count("MOVE") == SMALL.count(".")
    assert ok("export", match, "--format", "sav") == save
    assert "only a classic 9×9" in refused("export", match, "--format", "sdx")
    assert "The match is over" in refused("move", match, "notes")
