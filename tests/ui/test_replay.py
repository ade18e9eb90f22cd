"""Watching a match: stepping, playing, branches, the review and carrying on."""

import pytest

from ludolog.api import REFEREE, SPECTATOR
from ludolog.host import Host, savefile
from tests.command import ok
from tests.ui.playing import from_text, menu, move, play, stall_workers, tile

# isort: split
from ludolog_kivy.screens.replay.graph import Graph
from ludolog_kivy.screens.replay.reel import LONGEST_PAUSE, Reel


def branched(host, finish=True):
    """The line 5 5 5 4 7 8, which wastes a move, with the branch 1 2 after the first."""
    match = from_text(host, "sliding", "1 2 3 5 0 6 4 7 8")
    move(match, "5", "1", "2")
    match.bookmark("Before the guess")
    match.undo()
    match.undo()
    move(match, "5", "5", "4", "7", *["8"] * finish)
    return match


def watch(ui, match):
    ui.app.replay(match)
    ui.pump()
    return ui.screen


def shows(ui, match, position, viewer=None):
    boards = [view.board for view in ui.screen.surface.views]
    return boards == list(match.scene(viewer, position).boards)


def test_buttons_keys_the_slider_and_the_list_all_seek_and_write_nothing(ui):
    match = branched(ui.host, finish=False)
    events, line = match.record.last.seq, match.cursor.line()
    watch(ui, match)
    slider = ui.find("Position")
    steps = [
        (lambda: ui.tap("Next move"), 1),
        (lambda: ui.tap("Last move"), 5),
        (lambda: ui.tap("Previous move"), 4),
        (lambda: ui.tap("First move"), 0),
        (lambda: ui.key("right", "right"), 2),
        (lambda: ui.tap("3. Tile 5 right"), 3),
        (lambda: ui.drag(tuple(slider.center), (slider.right + 50, slider.y)), 5),
    ]
    for act, depth in steps:
        act()
        assert shows(ui, match, line[depth])
        assert ui.sees(f"{depth} / 5")
    ui.tap("Back")
    assert ui.host.open(match.id).record.last.seq == events


def test_it_plays_to_the_end_at_the_chosen_speed_and_stops(ui):
    match = branched(ui.host)
    watch(ui, match)
    ui.tap("1×")
    ui.tap("16×")
    ui.tap("Play")
    ui.until("6 / 6")
    assert shows(ui, match, match.cursor)
    ui.key("-", "-", "-", "-", "-", "space")
    assert ui.find("0.5×")
    assert ui.find("Pause")
    ui.background()
    assert not ui.screen.playing


def test_the_pace_is_the_recorded_one_with_long_pauses_shortened(host):
    match = from_text(host, "sliding", "1 2 3 5 0 6 4 7 8")
    for clock, text in ((500, "5"), (1700, "4"), (600_000, "7")):
        match.clock.catch_up(clock)
        move(match, text)
    reel, waits = Reel(match.record), []
    while reel.index < reel.last:
        waits.append(reel.wait())
        reel.run(waits[-1])
    assert waits == pytest.approx([0.5, 1.2, LONGEST_PAUSE])
    reel.seek(0)
    reel.speed = 16
    reel.run(0.11)
    assert reel.index == 2


def test_a_branch_is_followed_and_left_and_holds_a_bookmark(ui):
    match = branched(ui.host)
    screen = watch(ui, match)
    ui.tap("Another line from here · 2 moves")
    assert ui.sees("2 / 3")
    assert ui.find("2. Tile 1 down").on
    ui.tap("The line that was kept · 5 moves")
    assert ui.sees("2 / 6")
    menu(ui, "Bookmarks")
    ui.tap("Go to Before the guess")
    assert screen.reel.position.seq in match.record.bookmarks
    assert shows(ui, match, screen.reel.position)


def test_the_review_draws_a_graph_and_marks_the_list_at_every_size(ui):
    watch(ui, branched(ui.host))
    ui.until("Moves still needed")
    marked = [box.label for box in ui.controls() if getattr(box, "remark", None)]
    assert marked == ["2. Tile 5 left"]
    (graph,) = ui.boxes(Graph)
    ui.tap((graph.right - 8, graph.center_y))
    assert ui.sees("6 / 6")
    ui.check_every_size()
    ui.resize(360, 640)
    assert not ui.boxes(Graph)
    ui.tap("Show the review")
    assert ui.boxes(Graph)


def test_a_review_can_be_cancelled_and_asked_for_again(ui, monkeypatch):
    with monkeypatch.context() as patch:
        stall_workers(ui, patch)
        watch(ui, branched(ui.host))
    ui.resize(800, 1280)
    ui.tap("Cancel")
    ui.until(lambda: not ui.app.workers.busy)
    ui.tap("Review")
    ui.until("Moves still needed")


def test_an_open_ranked_match_gets_no_review(ui):
    match = ui.host.new("sudoku")
    move(match, "notes")
    watch(ui, match)
    assert ui.sees("The review opens when the match is over")
    assert not match.unranked


def test_play_from_here_branches_an_open_match(ui):
    match = play(ui, branched(ui.host, finish=False))
    menu(ui, "Replay")
    ui.tap("Next move")
    ui.tap("Play from here")
    assert (ui.screen.match, len(ui.app.stack)) == (match, 2)
    ui.tap(tile(ui, 4))
    assert len(match.cursor.parent.children) == 3


def test_play_from_here_starts_an_unranked_match_from_a_finished_one(ui):
    match = branched(ui.host)
    watch(ui, match)
    ui.tap("Last move")
    assert not ui.find("Play from here").enabled
    ui.tap("Previous move")
    ui.tap("Play from here")
    new = ui.screen.match
    assert new.id != match.id
    assert new.view(0) == match.view(0, match.cursor.parent)
    assert new.unranked


def duel(host, shots):
    match = host.new("battleship", {"opponent": "human"}, seed=1)
    for seat in (0, 1):
        match.play(seat, [match.rules.read_move(match.view(seat), "A1-A5,C1-C4,E1-E3,G1-G3,I1-I2")])
    lengths = {"A": 5, "C": 4, "E": 3, "G": 3, "I": 2}
    cells = [f"{row}{n + 1}" for row, length in lengths.items() for n in range(length)]
    move(match, *[name for name in cells for _ in range(2)][:shots])
    return match


def test_a_finished_duel_is_watched_from_either_seat_or_all_revealed(ui):
    match = duel(ui.host, 33)
    screen = watch(ui, match)
    ui.key("pagedown")
    for label, viewer in (("As Player 1 saw", 0), ("As Player 2", 1), ("All revealed", REFEREE)):
        ui.tap("Watch as")
        ui.tap(label)
        assert shows(ui, match, screen.reel.position, viewer)
    ui.check_every_size()


def test_an_open_duel_shows_only_what_is_public_and_cannot_be_rewound(ui):
    match = duel(ui.host, 4)
    screen = watch(ui, match)
    ui.key("right", "right")
    assert shows(ui, match, screen.reel.position, SPECTATOR)
    assert not ui.sees("Watch as")
    assert not ui.find("Play from here").enabled


def test_a_file_is_watched_without_importing_it(ui, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("LUDOLOG_HOME", str(tmp_path / "elsewhere"))
        with Host() as other:
            ok("export", branched(other).id, "--output", tmp_path / "match.jsonl")
    (saved,) = savefile.read(ui.host, tmp_path / "match.jsonl")
    watch(ui, saved.playback)
    ui.tap("Last move")
    assert ui.sees("6 / 6")
    assert ui.host.library.count() == 0


def test_the_position_on_screen_is_offered_for_export(ui):
    screen = watch(ui, branched(ui.host))
    ui.key("right")
    menu(ui, "Save or export")
    assert ui.overlay._position is screen.reel.position
