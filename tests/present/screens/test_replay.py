"""Watching a match: stepping, playing, branches, the review and carrying on."""

import json
import re

import pytest

from ludolog.api import REFEREE, SPECTATOR
from ludolog.host import Host, savefile
from ludolog.matches.pace import LONGEST_PAUSE
from ludolog.present.screens.replay.timeline import Timeline
from tests.command import ok
from tests.present.driver import through_json
from tests.present.playing import FOUR_MOVES_LEFT, branched, duel, from_text, menu, move, slide


@pytest.fixture
def ui(ui):
    """Reviews are slow, so they wait until a test asks for one."""
    ui.stalled = True
    return ui


def shows(ui, position, viewer=None):
    return ui.model["boards"] == through_json(ui.screen.match.scene(viewer, position).boards)


def paced(host):
    match = from_text(host, "sliding", FOUR_MOVES_LEFT)
    for clock, text in ((500, "5"), (1700, "4"), (600_000, "7"), (600_000, "8")):
        match.clock.catch_up(clock)
        move(match, text)
    return match


def test_buttons_keys_the_slider_and_the_list_all_seek_and_write_nothing(ui):
    ui.stalled = False
    match = branched(ui.host, finish=False)
    events, line = match.record.last.seq, match.cursor.line()
    ui.replay(match)
    steps = [
        (lambda: ui.tap("Next move"), 1),
        (lambda: ui.tap("Last move"), 5),
        (lambda: ui.tap("Previous move"), 4),
        (lambda: ui.tap("First move"), 0),
        (lambda: ui.key("right", "right"), 2),
        (lambda: ui.tap("3. Tile 5 right"), 3),
        (lambda: ui.edit("position", 99), 5),
        (lambda: ui.key("home"), 0),
        (lambda: ui.key("end", "left"), 4),
    ]
    for act, depth in steps:
        act()
        assert shows(ui, line[depth])
        assert ui.sees(f"{depth} / 5")
    ui.tap("Back")
    assert ui.host.open(match.id).record.last.seq == events


def test_the_list_follows_the_position_but_a_tapped_row_stays_where_it_is(ui):
    ui.replay(branched(ui.host))
    ui.tap("Next move")
    start = ui.model["moves"]["start"]
    assert start[0] == 1
    ui.tap("3. Tile 5 right")
    assert ui.model["moves"]["start"] == start
    assert ui.find("3. Tile 5 right")["on"]


def test_it_plays_to_the_end_at_the_chosen_speed_and_stops(ui):
    match = ui.replay(branched(ui.host))
    ui.tap("1×")
    ui.tap("16×")
    ui.tap("Play")
    ui.wait(0.2)
    assert ui.sees("6 / 6")
    assert shows(ui, match.cursor)
    assert not ui.screen.playing
    ui.key("-", "-", "-", "-", "-", "space")
    assert ui.find("0.5×")
    assert ui.find("Pause")
    assert ui.sees("0 / 6")
    ui.background()
    ui.wait(9)
    assert not ui.screen.playing
    assert ui.sees("0 / 6")


def test_the_pace_is_the_recorded_one_with_long_pauses_shortened(host):
    timeline, waits = Timeline(paced(host).record), []
    while timeline.index < timeline.last:
        waits.append(timeline.wait())
        timeline.run(waits[-1])
    assert waits == pytest.approx([0.5, 1.2, LONGEST_PAUSE, 0.35])
    timeline.seek(0)
    timeline.speed = 16
    timeline.run(0.11)
    assert timeline.index == 2


def test_the_app_pauses_for_as_long_as_the_exported_page(ui):
    match = ui.replay(paced(ui.host))
    page = ok("export", match.id, "--format", "html")
    pauses = json.loads(re.search(r'"pauses":(\[.*?\])', page)[1])[1:]
    assert len(pauses) == 4
    ui.tap("Play")
    for index, pause in enumerate(pauses):
        ui.wait(pause / 1000 - 0.01)
        assert ui.model["slider"]["value"] == index
        ui.wait(0.0101)
        assert ui.model["slider"]["value"] == index + 1


def test_a_branch_is_followed_and_left_and_holds_a_bookmark(ui):
    match = ui.replay(branched(ui.host))
    ui.tap("Another line from here · 2 moves")
    assert ui.sees("2 / 3")
    assert ui.find("2. Tile 1 down")["on"]
    ui.tap("The line that was kept · 5 moves")
    assert ui.sees("2 / 6")
    menu(ui, "Bookmarks")
    ui.tap("Go to Before the guess")
    (seq,) = match.record.bookmarks
    assert shows(ui, match.record.positions[seq])
    assert ui.sees("Before the guess")


def test_the_review_is_a_chart_that_seeks_and_marks_the_list(ui):
    ui.stalled = False
    ui.replay(branched(ui.host))
    review = ui.model["review"]
    assert (review["title"], review["value"]) == ("Moves still needed", "4")
    marked = [row["action"]["label"] for row in ui.rows().values() if row.get("marks")]
    assert marked == ["2. Tile 5 left"]
    ui.edit(review["chart"]["id"], 6)
    assert ui.sees("6 / 6")
    assert ui.model["review"]["chart"]["marker"] == [6, 0]


def test_a_review_can_be_cancelled_and_asked_for_again(ui):
    ui.replay(branched(ui.host))
    ui.tap("Cancel")
    assert ui.device.work[-1][0].cancelled
    ui.stalled = False
    ui.settle()
    assert not ui.sees("Moves still needed")
    ui.tap("Review")
    assert ui.sees("Moves still needed")


def test_an_open_ranked_match_gets_no_review(ui):
    match = ui.host.new("sudoku", {"size": 4})
    move(match, "notes")
    ui.replay(match)
    assert ui.sees("The review opens when the match is over")
    assert not match.unranked


def test_play_from_here_branches_an_open_match(ui):
    match = ui.play(branched(ui.host, finish=False))
    menu(ui, "Replay")
    ui.tap("Next move")
    ui.tap("Play from here")
    assert (ui.screen.match, len(ui.app.stack)) == (match, 2)
    slide(ui, 4)
    assert len(match.cursor.parent.children) == 3


def test_play_from_here_starts_an_unranked_match_from_a_finished_one(ui):
    match = ui.replay(branched(ui.host))
    ui.tap("Last move")
    assert not ui.find("Play from here")["enabled"]
    ui.tap("Previous move")
    ui.tap("Play from here")
    new = ui.screen.match
    assert new.id != match.id
    assert new.view(0) == match.view(0, match.cursor.parent)
    assert new.unranked


def test_a_finished_duel_is_watched_from_either_seat_or_all_revealed(ui):
    match = ui.replay(duel(ui.host, 33))
    ui.key("pagedown")
    for label, viewer in (("As Player 1 saw", 0), ("As Player 2", 1), ("All revealed", REFEREE)):
        ui.tap("Watch as")
        ui.tap(label)
        assert shows(ui, match.record.after(10), viewer)


def test_an_open_duel_shows_only_what_is_public_and_cannot_be_rewound(ui):
    match = ui.replay(duel(ui.host, 4))
    ui.key("right", "right")
    assert shows(ui, match.record.after(2), SPECTATOR)
    assert not ui.sees("Watch as")
    assert not ui.find("Play from here")["enabled"]


def test_a_file_is_watched_without_importing_it(ui, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("LUDOLOG_HOME", str(tmp_path / "elsewhere"))
        with Host() as other:
            ok("export", branched(other).id, "--output", tmp_path / "match.jsonl")
    (saved,) = savefile.read(ui.host, tmp_path / "match.jsonl")
    ui.replay(saved.playback)
    ui.tap("Last move")
    assert ui.sees("6 / 6")
    assert ui.host.library.count() == 0


def test_the_position_on_screen_is_the_one_exported(ui, tmp_path):
    match = ui.replay(branched(ui.host))
    ui.key("right")
    menu(ui, "Save or export")
    ui.tap("Picture")
    ui.tap("Export")
    ui.type("Path", str(tmp_path), enter=True)
    ui.stalled = False
    ui.tap("Save")
    (picture,) = tmp_path.glob("*.svg")
    wanted = ok("export", match.id, "--format", "svg", "--at", 1)
    assert picture.read_text(encoding="utf-8").rstrip("\n") == wanted
