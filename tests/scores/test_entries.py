"""Which times enter the time table, and striking entries."""

import pytest
from attrs import evolve

from ludolog import scores
from ludolog.base import payloads
from ludolog.host import upkeep
from ludolog.scores.encrypted_file import EncryptedFile
from ludolog.scores.results import current_results
from ludolog.scores.tables import TIME, Mark
from ludolog_storage.chain import canonical
from tests.command import as_json, ok, refused, run
from tests.exports.playing import begun, finished, play
from tests.scores.test_scores import count_to_six, tables


def next_move(match):
    match.refresh()
    return match.rules.write_move(match.rules.slow("play_out", match.view(0))[0])


@pytest.mark.parametrize("typed", ["first", "last", "taken back"])
def test_one_move_from_the_command_line_keeps_a_win_out_of_the_time_table(host, typed):
    match = begun(host, "sliding")
    if typed == "last":
        play(match, len(match.rules.slow("play_out", match.view(0))) - 1)
    said = run("move", match.id, next_move(match)).err
    if typed == "taken back":
        ok("undo", match.id)
    play(host.open(match.id))
    assert list(tables(host)) == ["moves"]
    reason = "Not timed, since a move came from the command line."
    assert reason in ok("show", match.id) and (reason in said) == (typed == "last")
    assert as_json("show", match.id)["ranked"]
    assert {verdict.fault for verdict in upkeep.verify(host)} == {""}


def test_other_commands_leave_a_match_timed(host):
    match = play(begun(host, "sliding"), 2)
    for command in ("undo", "redo", "bookmark", "show"):
        ok(command, match.id)
    play(host.open(match.id))
    assert list(tables(host)) == [TIME, "moves"]


def test_a_time_that_no_hand_can_make_leaves_the_scores_file_of_0_1_0_in_silence(host):
    typed, by_hand = finished(host, "sliding", pace=4), finished(host, "sliding", seed=2, pace=100)
    results, _ = current_results(host)
    instant = Mark(TIME, "Least time", "low", "Player", 0)
    old = payloads.plain([evolve(results[0], marks=(instant, *results[0].marks)), results[1]])
    for result in old:
        del result["basis"], result["struck"]
    EncryptedFile(host.folders.data).write(canonical(old).encode())
    found = scores.load(host)
    time, moves = found.games[0].categories[0].tables
    assert (found.notice, [e.match for e in time.history]) == ("", [by_hand.id])
    assert [entry.match for entry in moves.history] == [typed.id, by_hand.id]
    assert "too quick for a hand" in ok("show", typed.id)


def test_an_entry_is_struck_and_put_back(toys):
    best, _ = count_to_six(toys, 3, 3, seconds=1), count_to_six(toys, 2, 2, 2, seconds=9)
    before, export = as_json("scores"), ok("export", "--all")
    assert ok("strike", best.id[:8], "--table", "seconds") == "Struck from: Least time"
    assert tables(toys) == {TIME: [("Ada", 9000)], "moves": [("Ada", 2), ("Ada", 3)]}
    assert f"Struck: 0:01.0, {best.id}" in ok("scores")
    ok("strike", best.id), ok("rebuild"), ok("verify")
    (game,) = as_json("scores")
    assert [[e["value"] for e in table["struck"]] for table in game["tables"]] == [[1], [2]]
    assert (game["won"], game["unranked"], ok("export", "--all")) == (2, 0, export)
    assert ok("strike", best.id, "--restore") == "Put back in: Least time, Fewest moves"
    assert as_json("scores") == before


def test_a_struck_record_is_none_to_beat(toys):
    ok("strike", count_to_six(toys, 3, 3, seconds=1).id)
    assert "Struck: 2" in ok("scores")
    assert scores.enter(toys, count_to_six(toys, 2, 2, 2).id).lines[0].startswith("First record!")


def test_strike_says_why_there_is_nothing_to_strike(toys):
    won, helped = count_to_six(toys, 3, 3), count_to_six(toys)
    helped.mark_helped("hint")
    assert "only in: seconds, moves" in refused("strike", won.id, "--table", "points")
    assert "not finished" in refused("strike", count_to_six(toys).id)
    assert "a hint was used" in refused("strike", helped.id)
