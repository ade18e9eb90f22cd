from itertools import pairwise

import pytest

from ludolog import scores
from ludolog.api import Circle, Line
from ludolog.present.chart import Plot
from ludolog.present.screens import scores as screen
from ludolog.scores.tables import Entry, ScoreTable
from tests.exports.playing import NAME, begun, finished, one_score_in_each, play
from tests.present.driver import parts
from tests.present.looking import choose, shape, showing


def test_with_no_scores_it_says_what_to_do(ui):
    ui.go("Scores")
    assert ui.sees("No scores yet")
    ui.tap("Play a game")
    assert ui.app.section == "home"


def test_tables_totals_and_a_chart_and_an_entry_opens_its_replay(ui):
    slow, fast = (finished(ui.host, "sliding", name=NAME, pace=pace) for pace in (2000, 1000))
    ui.go("Scores")
    assert {"Least time", "Fewest moves", "Played", "Wins in a row", NAME} <= set(ui.texts())
    assert len(list(parts(ui.model, "Chart"))) == 2
    ui.stalled = True  # The replay's review is slow.
    for label, match in ("1 of Least time", fast), ("1 of Fewest moves", slow):
        ui.tap(f"Replay place {label}")
        assert showing(ui) == "ReplayScreen" and ui.screen.match.id == match.id
        ui.key("escape")


def test_each_game_and_each_set_of_options_can_be_chosen(extras, ui):
    matches = one_score_in_each(ui.host)
    finished(ui.host, "sliding", {"size": 2}, name="Small")
    ui.go("Scores")
    assert ui.sees("Small") and not ui.sees(NAME)
    ui.tap("3×3")
    assert ui.sees(NAME) and not ui.sees("Small")
    shape(ui, portrait=True, compact=True)
    for before, match in pairwise(matches):
        choose(ui, before.header.title, match.header.title)
        assert ui.sees("Replay place 1") and ui.sees(match.header.label)


def test_it_says_why_a_game_has_no_table(ui):
    match = begun(ui.host, "sliding")
    match.mark_helped("hint")
    play(match)
    ui.go("Scores")
    assert ui.sees("1 unranked") and ui.sees("without hints or other help")


@pytest.mark.parametrize("quick", [0, 300], ids=["in a worker", "at once"])
def test_a_damaged_file_is_told_and_rebuilt(ui, monkeypatch, quick):
    monkeypatch.setattr(screen, "_QUICK", quick)
    assert scores.enter(ui.host, finished(ui.host, "sliding").id).notice == ""
    (ui.host.folders.data / "scores.enc").write_bytes(b"edited")
    ui.go("Scores")
    assert ui.sees("rebuilt from the log")
    assert ui.sees("Replay place 1")
    ui.go("Play")
    ui.go("Scores")
    assert ui.sees("Replay place 1")
    assert not ui.sees("rebuilt")


def test_it_catches_up_on_coming_back_to_the_front(ui):
    ui.go("Scores")
    ui.background()
    finished(ui.host, "sliding")
    ui.foreground()
    assert ui.sees("Fewest moves")


@pytest.mark.parametrize("values", [[5, 5], [9, 4, 7, -2], list(range(1000))], ids=len)
def test_the_chart_keeps_to_its_box_and_its_line_ends_at_the_record(values):
    entries = tuple(Entry("id", "Ada", "2026-01-01T00:00:00.000Z", value) for value in values)
    chart = screen._chart(ScoreTable("moves", "Fewest moves", "low", entries))
    (plot,) = Plot(chart, 300, 132).board(None).nodes
    dots = [node for node in plot.nodes if isinstance(node, Circle)]
    assert len(dots) == min(len(values), screen.MOST_POINTS)
    assert all(0 < dot.x < 300 and 0 < dot.y < 132 for dot in dots)
    *rules, record = (node for node in plot.nodes if isinstance(node, Line))
    lowest = next(rule for rule in rules if rule.key == f"rule{min(values)}")
    assert record.points[-1][1] == lowest.points[0][1]
