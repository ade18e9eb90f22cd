"""Playing and designing X, jigsaw and killer."""

import pytest

from ludolog.api import Game, IllegalMove, Work
from ludolog_sudoku.design import DrawCage, Trade, Uncage
from ludolog_sudoku.rules import Setup
from ludolog_sudoku.shape import Cage, Layout
from tests.sudoku.puzzles import GAME, SMALL, SMALL_SOLUTION, played, right_moves

CAGES = Layout(cages=(Cage((0, 1), 3), Cage((2, 3, 7), 9)))
REGIONS = Layout("1112132233423444")


@pytest.fixture
def killer(sit):
    return sit(Setup("." * 16, layout=CAGES))


def design(layout, grid="." * 16):
    return GAME.start(Setup(grid, design=True, layout=layout))


def test_a_broken_sum_is_flagged_and_costs_a_point(killer):
    killer.type("r1c1=1", "r1c2=3")
    assert {"fault-0", "fault-1"} <= killer.nodes.keys()
    assert killer.match.narrate(killer.match.cursor) == "3 in row 1, column 2, a wrong sum"
    assert killer.figures["Points"] == 0
    assert "fault-1" not in killer.prefer(flags="none").nodes


def test_a_full_grid_names_the_cage_that_does_not_add_up(killer):
    killer.type(
        *(f"r{n // 4 + 1}c{n % 4 + 1}={5 - int(it)}" for n, it in enumerate(SMALL_SOLUTION))
    )
    assert killer.match.outcome is None
    assert "but the cage of 3 at r1c1 does not add up" in killer.table.scene().message


def test_the_selected_cage_is_shaded_and_its_digits_are_told(killer):
    assert "cage-shade-2" in killer.do("r1c3").nodes
    assert killer.nodes["r1c3"].label == "Row 1, column 3, cage of 9: blank"
    assert killer.table.scene().message == "Digits for this cage of 9: 234"
    assert killer.drag("r1c2", "r1c3").table.scene().message == "These 2 cages add up to 12."


def test_diagrams_show_regions_and_cages():
    assert GAME.diagram(design(REGIONS, "1" + "." * 15)).splitlines()[:4] == [
        "+-----------+---+",
        "| 1   .   . | . |",
        "|   +---+---+   |",
        "| . | . | .   . |",
    ]
    assert "+-------+-------+\n| 3     | 9     |\n+-------+---+   |" in GAME.diagram(design(CAGES))
    assert "diagonal" in GAME.diagram(design(Layout(diagonals=True)))


@pytest.mark.parametrize(
    "options", [{"variant": it} for it in ("x", "jigsaw", "killer")] + [{"size": 6}]
)
def test_a_variant_is_won_by_taps_and_reviewed(sit, options):
    seat = sit(level="easy", seed=1, **options)
    first, *rest = right_moves(seat.state)
    seat.do(
        first[:4], f"digit={int(first[5]) % 6 + 1}", "mode=corner", rest[0][:4], "digit=1", "<z>"
    )
    for text in (first, *rest):
        seat.do(text[:4], f"digit={text[5]}")
    assert seat.match.outcome.winners == (0,)
    review = seat.match.rules.slow(Game.review, seat.match.played(seat.match.cursor, 0))
    assert (review.summary, review.values[-1]) == ("The first wrong digit is move 1.", 0)


def test_in_design_typing_moves_on(sit):
    seat = sit(mode="design", size=4).do("r1c1", "<1>", "<0>", "<space>", "digit=4", "<0>", "<4>")
    assert seat.position.startswith(SMALL[:6])
    assert seat.do("<4>").table.ui.cell == 6, "a refused digit stays in its cell"
    assert seat.do("<backspace>", "<3>").position.startswith("1..4.3.")


def test_a_cage_is_drawn_with_its_sum_from_the_keypad(sit, host):
    seat = sit(mode="design", variant="killer", seed=1)
    assert not seat.controls["play"].enabled
    seat.drag("r1c1", "r1c2").do("cage")
    assert [key[-1] for key, it in seat.controls.items() if "digit=" in key and not it.enabled] == [
        "2",
        "0",
    ]
    seat.do("digit=1", "digit=0").drag("r2c1", "r2c3").do("<k>", "<2>", "<9>", "<backspace>", "<6>")
    assert str(*seat.refusals) == "These cells add up to 6 to 24."
    assert seat.state.layout.cages == (Cage((0, 1), 10), Cage((9, 10, 11), 6))
    assert seat.do("r1c2", "uncage").state.layout.cages == (Cage((9, 10, 11), 6),)
    assert host.open(seat.match.id).view(0) == seat.state
    assert seat.do("play").requests[0].puzzle.setup.layout == seat.state.layout


def test_on_a_complete_grid_a_cage_takes_its_sum_from_the_digits(sit):
    seat = sit(mode="design", variant="killer", seed=1).do("complete").drag("r1c1", "r1c2")
    assert seat.do("cage").state.layout.cages == (Cage((0, 1), sum(seat.state.grid[:2])),)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_hide_deals_cages_in_one_step(sit, level):
    seat = sit(mode="design", variant="killer", seed=1).do("complete")
    full = seat.state
    setup = seat.do("hide", f"hide={level}", "play").requests[0].puzzle.setup
    assert (len(seat.state.shape.cage_of), seat.figures["Solutions"]) == (81, "One")
    assert GAME.solve(setup, 2, Work()).text == GAME.position(full)
    seat.table.undo()
    assert seat.state == full


def test_two_selected_cells_trade_regions(sit):
    seat = sit(mode="design", variant="jigsaw", seed=1)
    first, shape = seat.state, seat.state.shape

    def trades(one, other):
        try:
            return played(first, Trade((shape.place(one), shape.place(other))))
        except IllegalMove:
            return None

    one, other = next((a, b) for a in shape.cells for b in range(a) if trades(a, b))
    before = first.layout.regions
    after = seat.hold(shape.name(one)).do(shape.name(other), "trade").state.layout.regions
    assert [cell for cell in shape.cells if before[cell] != after[cell]] == [other, one]


@pytest.mark.parametrize(
    ("state", "text", "cause"),
    [
        (design(CAGES), "r3c1,r4c2:cage=5", "hang together"),
        (design(CAGES), "r3c1,r3c2:cage=8", "allows 3 to 7"),
        (design(CAGES), "r3c1,r3c2,r3c3,r3c4,r4c1:cage=8", "at most 4"),
        (design(CAGES), "r1c1,r1c2:cage=3", "there already"),
        (design(CAGES), "r4c4:uncage", "no cage"),
        (design(CAGES, "." * 8 + "12" + "." * 6), "r3c1,r3c2:cage=4", "cannot add up"),
        (design(CAGES), "r1c1,r4c4:trade", "Only a jigsaw"),
        (design(REGIONS), "r1c1:cage=1", "Only a killer"),
        (design(REGIONS), "r1c1,r4c4:trade", "fall apart"),
        (design(REGIONS), "r1c1,r1c2:trade", "same region"),
        (design(REGIONS), "r1c1:trade", "Two cells"),
        (design(REGIONS, "1....1" + "." * 10), "r2c1,r2c2:trade", "clash"),
    ],
)
def test_a_bad_change_of_the_layout_says_why(state, text, cause):
    move = GAME.read_move(state, text)
    assert isinstance(move, DrawCage | Trade | Uncage) and GAME.write_move(move) == text
    with pytest.raises(IllegalMove, match=cause):
        played(state, move)
