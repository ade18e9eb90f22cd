import json

import pytest

from ludolog.api import IllegalMove, MalformedMove, Text
from ludolog.drawing.shapes import walk
from ludolog.host.preferences import prefer
from ludolog.testing import check_game
from tests.extras.nonogram.puzzles import GAME, HOUSE_ID, TWO_WAYS, frame, played, started
from tests.network.conftest import party  # noqa: F401
from tests.present.driver import Driver
from tests.present.playing import drag, from_text, place


@pytest.fixture
def ui(extras):
    with Driver() as driver:
        yield driver


def begin(ui, text=HOUSE_ID, **preferences):
    prefer(ui.host.settings, ui.host.rules("nonogram"), preferences)
    return ui.play(from_text(ui.host, "nonogram", text))


def nodes(ui, board=0):
    return {it.key: it for it, *_ in walk(ui.app.display().screen.model.boards[board].nodes)}


def at(ui, row, col):
    corner = nodes(ui)["lines"]
    return corner.x + col + 0.5, corner.y + row + 0.5


def marks(match):
    return "/".join(match.view(0).marks)


def test_a_tap_uses_the_pen_a_hold_the_other_and_each_erases_its_own(ui):
    match = begin(ui)
    ui.touch(*at(ui, 0, 0))
    ui.hold(*at(ui, 0, 1))
    ui.tap("Cross")
    ui.touch(*at(ui, 0, 2))
    ui.hold(*at(ui, 0, 3))
    assert marks(match) == "#xx#." + "/....." * 4
    ui.touch(*at(ui, 0, 1))
    ui.hold(*at(ui, 0, 0))
    ui.hold(*at(ui, 0, 2))
    assert marks(match) == "..##." + "/....." * 4


def test_a_drag_is_previewed_with_its_length_and_is_one_step(ui):
    match = begin(ui)
    ui.touch(*at(ui, 2, 0))
    start, (x, y) = at(ui, 2, 3), at(ui, 3, 1)
    ui.gesture({"type": "Drag", "start": place(ui, *start), "x": x, "y": y, "done": False})
    assert (nodes(ui)["count-text"].text, match.depth) == ("3 (4)", 1)
    assert nodes(ui)["C2"].label == "Row 3, column 2, filled"
    assert nodes(ui)["cursor"].label == "On Row 3, column 2, filled"
    drag(ui, start, (x, y))
    assert (match.view(0).marks[2], "count" in nodes(ui)) == ("####.", False)
    ui.tap("Undo")
    assert match.view(0).marks[2] == "#...."


def test_a_drag_spares_crosses_and_erases_if_it_starts_on_its_mark(ui):
    match = begin(ui)
    ui.hold(*at(ui, 0, 2))
    drag(ui, at(ui, 0, 0), at(ui, 0, 9))
    assert marks(match) == "##x##" + "/....." * 4
    drag(ui, at(ui, 0, 3), at(ui, 0, 1))
    assert marks(match) == "#.x.#" + "/....." * 4


def test_keys_alone_win_with_no_cross_and_the_picture_is_clean(ui):
    match = begin(ui)
    ui.key("down", "p", "space", "p", "right", "right", "shift+up", *["shift+down"] * 5, "f")
    assert marks(match) == "x.#../..#../..#../..#../..#.."
    ui.key("right", "shift+right", "enter", "right", "shift+up", "shift+up", "f", "right", "f")
    ui.key("x", "backspace", "shift+up", "shift+right", "shift+up", "shift+down", "f")
    ui.key("right", "right", "shift+down", "f", "right", "shift+down")
    assert not match.outcome
    ui.key("f")
    assert match.outcome.timed
    assert [key.partition("-")[0] for key in nodes(ui)] == ["card", *["dot"] * 16]


def test_clues_are_ticked_and_flagged_by_the_marks_not_by_the_solution(ui):
    begin(ui)
    ui.touch(*at(ui, 0, 0))
    assert "row-1-0-tick" in nodes(ui)
    ui.touch(*at(ui, 3, 0))
    assert [f"row-4-{n}-tick" in nodes(ui) for n in range(3)] == [True, False, False]
    assert nodes(ui)["column-1"].label == "Clue of column 1: 3; does not fit the marks"
    assert ui.sees("The marks in column 1 do not fit its clue.")
    assert ui.device.sounds == ["hit", "miss"]


def test_a_tap_on_a_finished_clue_crosses_out_the_rest(ui):
    match = begin(ui)
    ui.touch(*at(ui, 0, -1))
    assert ui.sees("Finish row 1 first, and then cross out the rest.")
    ui.touch(*at(ui, 0, 2))
    ui.touch(*at(ui, 0, -1))
    assert marks(match).startswith("xx#xx/.....")


def test_crosses_by_preference_are_logged_moves_of_the_same_step(ui):
    match = begin(ui, cross_out=True)
    ui.touch(*at(ui, 0, 2))
    stored = ui.host.open(match.id)
    written = [GAME.write_move(it.move) for it in stored.cursor.line()[1:]]
    assert written == ["A3=fill", "A1,A2,A4,A5=cross"]
    ui.tap("Undo")
    assert match.depth == 0


def test_showing_mistakes_is_help(ui):
    prefer(ui.host.settings, ui.host.rules("nonogram"), {"cross_out": True})
    assert not ui.play(ui.host.new("nonogram", {"size": 5})).unranked
    assert begin(ui, mistakes=True, cross_out=False).record.helped
    ui.touch(*at(ui, 0, 0))
    ui.touch(*at(ui, 2, 2))
    assert [key for key, it in nodes(ui).items() if it.label.endswith("wrong")] == ["A1"]


def test_mistakes_are_found_in_the_background_if_lines_do_not_settle_them(ui):
    begin(ui, TWO_WAYS, mistakes=True)
    ui.touch(*at(ui, 0, 1))
    ui.hold(*at(ui, 1, 0))
    assert [key for key, it in nodes(ui).items() if it.label.endswith("wrong")] == ["B1"]


def test_without_the_preference_no_mistake_shows():
    board = GAME.scene(played(started(HOUSE_ID), "A1"), frame()).boards[0]
    assert not any("wrong" in it.label + it.key for it, *_ in walk(board.nodes))


def test_a_large_grid_repeats_the_cursors_clues(ui):
    match = ui.play(ui.host.new("nonogram", {"size": 15}, 1))
    ui.touch(*at(ui, 3, 8))
    texts = [it.text for it in nodes(ui, 1).values() if isinstance(it, Text)]
    row, column = (map(str, it) for it in (match.setup.rows[3], match.setup.columns[8]))
    assert texts == ["Row 4", *row, "Column 9", *column]


def test_bad_moves_are_refused():
    state = started(HOUSE_ID)
    for text, error in (("F1", IllegalMove), ("A1=clear", IllegalMove), ("A1=red", MalformedMove)):
        with pytest.raises(error):
            played(state, text)


def test_a_racer_is_sent_the_clues_and_nothing_else(extras, party):  # noqa: F811
    ann, _ = party.pair(party.serve(), "nonogram")
    (start,) = (it for it in map(json.loads, ann.heard) if it["type"] == "start")
    assert {key for key, value in start["setup"].items() if value} == {"rows", "columns"}


@pytest.mark.slow
def test_it_passes_the_check(extras):
    check_game(GAME, matches=2)
