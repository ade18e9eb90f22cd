"""The figures for each game and level."""

import time

from ludolog.host import Host, upkeep
from ludolog.scores.statistics import statistics
from tests.command import as_json, ok
from tests.exports.playing import begun, play
from tests.present.playing import FOUR_MOVES_LEFT, from_text


def solved_in(host, seconds, hints=0):
    match = begun(host, "sliding")
    for _ in range(hints):
        match.mark_helped("hint")
    match.clock.catch_up(seconds * 1000)
    return play(match, pace=0)


def test_each_level_counts_what_was_started_finished_and_abandoned(database_url, monkeypatch):
    monkeypatch.setenv("LUDOLOG_DATABASE_URL", database_url)
    then = time.time_ns() - 8 * 86_400 * 10**9
    with Host() as host:
        with monkeypatch.context() as past:
            past.setattr(time, "time_ns", lambda: then)
            play(begun(host, "sliding", seed=2), 1)
        for seconds, hints in ((90, 0), (30, 3), (50, 1)):
            solved_in(host, seconds, hints)
        host.library.archive(play(begun(host, "sliding", seed=3), 1).id)
        play(begun(host, "sliding", seed=4), 1)
        begun(host, "sliding", seed=5)
        play(begun(host, "sliding", {"size": 2}))
        play(from_text(host, "sliding", FOUR_MOVES_LEFT))
    (game,) = as_json("scores")
    levels = {it.pop("label"): it for it in game["levels"]}
    assert levels["3×3"] == {
        "options": {"size": 3},
        "started": 6,
        "finished": 3,
        "abandoned": 2,
        "hints": 4,
        "hinted": 2,
        "best": 30,
        "median": 50,
        "recent": [50, 30, 90],
    }
    assert levels["2×2"]["started"] == levels["Files, challenges and restarts"]["finished"] == 1
    assert (game["played"], game["won"], game["unranked"]) == (5, 5, 3)
    assert ["3×3", "6", "3", "2", "4", "0:30", "0:50"] in [
        line.split()[:7] for line in ok("scores").splitlines()
    ]


def test_every_hint_is_counted_and_the_first_help_stays_the_reason(host):
    match = begun(host, "sliding")
    for how in ("check", "hint", "check", "hint", "solver", "hint"):
        match.mark_helped(how)
    (level,) = statistics(host)["sliding"].levels if play(match) else ()
    assert (level.hints, level.solves) == (3, ())
    assert host.library.find(match.id).helped == "solver"
    assert not [it for it in upkeep.verify(host) if it.fault]
