"""Daily puzzles of earlier days and of other levels."""

from datetime import date, timedelta

import pytest

from ludolog.engine.dealing import deal
from ludolog.host import restart_job
from ludolog.scores.daily import daily_job, daily_status
from tests.command import as_json, ok, refused, run
from tests.exports.playing import play

TODAY = date.today()
YESTERDAY = TODAY - timedelta(1)


def test_an_earlier_day_is_that_days_puzzle_and_mends_no_streak(host):
    rules = host.rules("sliding")
    play(host.begin(daily_job(rules, TODAY - timedelta(2))()))
    play(host.open(ok("daily", "sliding")))
    result = run("daily", "sliding", "--date", YESTERDAY)
    late = play(host.open(result.out.strip()))
    assert "late" in result.err and late.setup == deal(rules, {}, day=YESTERDAY).setup
    found = as_json("daily", "sliding", "--date", YESTERDAY)
    assert (found["state"], found["late"], found["match"]) == ("done", True, late.id)
    assert found["streak"] == found["best_streak"] == 1


def test_a_restart_on_a_later_day_is_late_too(host):
    left = host.begin(daily_job(host.rules("sliding"), YESTERDAY)())
    assert play(host.begin_again(left, restart_job(left)())).header.late
    assert daily_status(host.library, "sliding").streak.best == 0


def test_each_level_is_a_puzzle_of_its_own_that_ranks_and_keeps_the_streak(host):
    usual, easy = (
        host.open(ok("daily", "sudoku", "--set", f"level={it}")) for it in ("medium", "easy")
    )
    assert usual.setup == deal(host.rules("sudoku"), {}, day=TODAY).setup
    assert usual.setup.solution != easy.setup.solution
    assert ok("daily", "sudoku") == usual.id != ok("daily", "sudoku", "--set", "level=easy")
    play(easy)
    assert [it.unranked for it in host.library.summaries()] == ["", ""]
    found = as_json("daily", "sudoku")
    assert (found["state"], found["streak"]) == ("open", 1)
    again = host.open(ok("daily", "sudoku", "--set", "level=easy", "--again"))
    assert again.setup == easy.setup and "first try" in again.unranked


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--date", TODAY + timedelta(2)], "not out yet"),
        (["--date", "2026-02-30"], "is not a date"),
        (["--set", "mode=design"], "no daily puzzle with “Mode: Design”"),
        (["--set", "level=silly"], "level cannot be"),
    ],
)
def test_what_is_no_daily_puzzle_is_refused(host, flags, said):
    assert said in refused("daily", "sudoku", *flags)
    assert host.library.count() == 0
