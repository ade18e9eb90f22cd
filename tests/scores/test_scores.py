import json
import subprocess
import sys
from datetime import date, timedelta

import pytest

from ludolog import scores
from ludolog.api import Game, Outcome, Player, Score
from ludolog.engine.dealing import deal
from ludolog.exports import Export
from ludolog.host import Host, restart_job, savefile
from ludolog.scores.daily import daily_job, daily_status, has_daily
from ludolog.scores.tables import TIME, Streak, day_streak
from tests.command import as_json, ok, refused, run, spawn
from tests.exports.playing import GAMES, NAME, begun, finished, play
from tests.host.toys import Add, add

TODAY = date.today()


def count_to_six(host, *amounts, seconds=10, name="Ada"):
    match = host.begin(deal(host.rules("count"), {"goal": 6}), [Player(name)])
    match.clock.catch_up(int(seconds * 1000))
    return add(match, *amounts)


def ended(host, outcome, game="count", players=None, options=None):
    match = host.begin(deal(host.rules(game), options or {}), players)
    match.concede(outcome)
    return match


def tables(host):
    """Return the rankings of the options that were played last, by key."""
    category = scores.load(host).games[0].categories[0]
    return {t.key: [(e.player, e.value) for e in t.ranking()] for t in category.tables}


@pytest.mark.parametrize(
    ("game", "labels"),
    [
        ("sliding", ["Least time", "Fewest moves"]),
        ("sudoku", ["Least time", "Most points"]),
        ("battleship", ["Fewest shots"]),
        ("battleship-puzzle", ["Least time"]),
        ("lights-out", ["Least time", "Fewest taps"]),
        ("four-in-a-row", ["Fewest discs"]),
        ("2048", ["Most points"]),
    ],
)
def test_each_game_has_its_tables_even_without_its_plugin(extras, host, game, labels):
    match = finished(host, game, name=NAME)
    found = scores.load(host).games
    (category,) = found[0].categories
    assert [table.label for table in category.tables] == labels
    assert category.options == match.header.options
    winner = match.players[(*match.outcome.winners, 0)[0]].name
    assert {(e.match, e.player) for t in category.tables for e in t.history} == {(match.id, winner)}
    host.catalog.games.clear()
    (host.folders.data / "scores.enc").unlink()
    assert scores.load(host).games == found


def test_tables_rank_each_way_and_the_earlier_of_equals_is_higher(toys):
    for name, value in [("Ada", 5), ("Bo", 9), ("Cy", 5), ("Di", 9), ("Ed", 1)]:
        both = (Score("low", "Low", value), Score("high", "High", value, "high"))
        ended(toys, Outcome(scores=both), players=[Player(name)])
    found = tables(toys)
    assert [value for _, value in found["low"]] == [1, 5, 5, 9, 9]
    assert [name for name, _ in found["low"]] == ["Ed", "Ada", "Cy", "Bo", "Di"]
    assert [name for name, _ in found["high"]] == ["Bo", "Di", "Ada", "Cy", "Ed"]


def test_time_is_the_play_clock_and_only_winners_have_one(toys):
    count_to_six(toys, 3, 3, seconds=42.19)
    ended(toys, Outcome((), timed=True), options={"goal": 6})
    assert tables(toys) == {TIME: [("Ada", 42_100)], "moves": [("Ada", 2)]}
    table = scores.load(toys).games[0].categories[0].tables[0]
    assert (table.text(42_190), table.text(3_725_000)) == ("0:42.1", "1:02:05.0")


def test_each_set_of_options_has_its_own_tables(host):
    small, large = (finished(host, "sliding", {"size": size}) for size in (2, 3))
    found = {c.label: c.tables[0].history[0].match for c in scores.load(host).games[0].categories}
    assert found == {"2×2": small.id, "3×3": large.id}
    assert scores.enter(host, large.id).lines[0].startswith("First record!")


def test_the_computer_enters_no_table_and_its_win_is_our_loss(toys):
    both = (Score("shots", "Shots", 7, seat=1), Score("shots", "Shots", 9, seat=0))
    ended(toys, Outcome((1,), scores=both, timed=True), "duel")
    (game,) = scores.load(toys).games
    assert (game.played, game.won) == (1, 0)
    assert tables(toys) == {"shots": [("Player", 9)]}


def test_unranked_matches_stay_out(toys, elsewhere, tmp_path):
    ranked = count_to_six(toys, 1, 1, 1, 3)
    hinted = count_to_six(toys, 3)
    hinted.mark_helped("hint")
    solved = count_to_six(toys)
    solved.mark_helped("solver")
    others = [
        add(hinted, 3),
        add(solved, 3, 3),
        add(toys.new("count", {"goal": 6}, seed=1), 3, 3),
        add(toys.begin(restart_job(ranked)()), 3, 3),
        add(toys.play_from(ranked, ranked.record.root), 3, 3),
        ended(toys, Outcome(timed=True, helped=True), options={"goal": 6}),
    ]
    foreign = count_to_six(elsewhere, 3, 3)
    Export(elsewhere, elsewhere.library.summaries(), "jsonl").save(tmp_path / "a.jsonl")
    savefile.import_file(toys, tmp_path / "a.jsonl")
    assert tables(toys)["moves"] == [("Ada", 4)]
    assert all(scores.enter(toys, match.id).lines == () for match in [*others, foreign])
    (game,) = scores.load(toys).games
    assert (game.played, game.unranked, game.won) == (7, 6, 5)


def test_the_news_tells_records_and_places(toys):
    first = count_to_six(toys, 2, 2, 2, seconds=55)
    second = count_to_six(toys, 2, 2, 2, seconds=42.1)
    third = count_to_six(toys, 1, 1, 2, 2, seconds=50)
    count_to_six(toys, 3, 3, seconds=1)
    news = [scores.enter(toys, match.id) for match in (first, second, third)]
    assert [each.lines for each in news] == [
        ("First record! Least time: 0:55.0", "First record! Fewest moves: 3"),
        ("New record! Least time: 0:42.1 (was 0:55.0)", "Fewest moves: 3, place 2 of 2"),
        ("Least time: 0:50.0, place 2 of 3", "Fewest moves: 4, place 3 of 3"),
    ]
    assert [each.record for each in news] == [True, True, False]
    assert scores.enter(toys, count_to_six(toys, 1).id).lines == ()


def test_wins_in_a_row(toys):
    for won in (1, 1, 1, 0, 1, 1):
        ended(toys, Outcome((0,) * won))
    count_to_six(toys, 1)
    (game,) = scores.load(toys).games
    assert (game.played, game.won, game.wins, game.days) == (6, 5, Streak(2, 3), Streak(1, 1))


@pytest.mark.parametrize(
    ("ago", "streak"),
    [
        ([], (0, 0)),
        ([0, 0, 1, 2], (3, 3)),
        ([1, 2], (2, 2)),
        ([2, 3], (0, 2)),
        ([0, 2, 3, 4], (1, 3)),
        ([-5, 0], (1, 1)),
    ],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(ago, streak):
    march = date(2028, 3, 1)
    assert day_streak([march - timedelta(days) for days in ago], march) == Streak(*streak)


def test_scores_on_each_database(database_url):
    with Host(database=database_url) as host:
        first = play(host.begin(daily_job(host.rules("sliding"))()))
        assert scores.enter(host, first.id).record
        finished(host, "sliding")
        assert scores.load(host).games[0].played == 2
        assert daily_status(host.library, "sliding").state == "done"


# Daily puzzles


@pytest.mark.parametrize("game", sorted({*GAMES} - {"battleship", "crazy-eights", "four-in-a-row"}))
def test_the_daily_puzzle_is_the_same_for_everyone(extras, host, tmp_path, monkeypatch, game):
    mine = host.begin(daily_job(host.rules(game))())
    mine.settle()
    assert daily_job(host.rules(game), TODAY + timedelta(1))() != daily_job(host.rules(game))()
    monkeypatch.setenv("LUDOLOG_HOME", str(tmp_path / "other"))
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    theirs = as_json("show", spawn("daily", game).stdout.strip())
    assert theirs["position"] == mine.rules.position(mine.view(0))
    assert theirs["ranked"]


def test_a_daily_puzzle_goes_from_new_to_done_and_only_its_first_try_ranks(host):
    job = daily_job(host.rules("sliding"))
    assert daily_status(host.library, "sliding").state == "new"
    match = host.begin(job())
    status = daily_status(host.library, "sliding")
    assert (status.state, status.match, status.streak) == ("open", match.id, Streak(0, 0))
    play(match)
    again = play(host.begin(job()))
    status = daily_status(host.library, "sliding")
    assert (status.state, status.match, status.streak) == ("done", match.id, Streak(1, 1))
    assert scores.enter(host, match.id).record and not scores.enter(host, again.id).lines
    assert daily_status(host.library, "sudoku").state == "new"


def test_the_daily_streak_allows_hints_but_not_the_solver(toys):
    def daily(ago, helped=""):
        match = toys.begin(daily_job(toys.rules("count"), TODAY - timedelta(ago))())
        for how in helped.split():
            match.mark_helped(how)
        match.play(0, [Add(3)] * 333)
        return match

    daily(5), daily(4), daily(3, "hint solver"), daily(2, "hint"), daily(1)
    assert daily_status(toys.library, "count").streak == Streak(2, 2)
    given_up = daily(0, "solver")
    add(toys.play_from(given_up, given_up.cursor.parent), 3)
    status = daily_status(toys.library, "count")
    assert (status.state, status.streak) == ("failed", Streak(2, 2))
    daily(0)
    assert daily_status(toys.library, "count").streak == Streak(3, 3)
    assert daily_status(toys.library, "count", TODAY + timedelta(2)).streak == Streak(0, 3)
    assert not has_daily(toys.rules("duel"))


def test_the_daily_state_loads_no_cryptography():
    code = (
        "import sys; from ludolog.host import Host; from ludolog.scores.daily import daily_status;"
        "print(daily_status(Host().library, 'sudoku').state, 'cryptography' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "new False\n"


# The command line


def test_a_winning_move_announces_its_record_and_scores_prints_it(host):
    assert as_json("scores") == [] and "No scores yet" in run("scores").err
    match = begun(host, "sliding", name=NAME)
    moves = [
        match.rules.write_move(move) for move in match.rules.slow(Game.play_out, match.view(0))
    ]
    result = run("move", match.id, *moves)
    assert f"First record! Fewest moves: {len(moves)}" in result.err
    (game,) = as_json("scores", "sliding")
    assert (game["played"], game["won"], game["streaks"]["wins"]["best"]) == (1, 1, 1)
    (fewest,) = game["tables"]
    assert (fewest["key"], fewest["options"]) == ("moves", {"size": 3})
    summary = host.library.find(match.id)
    entry = {"rank": 1, "player": NAME, "at": summary.updated, "match": match.id}
    assert fewest["entries"] == [{**entry, "value": len(moves)}]
    printed = run("scores")
    assert printed.err == ""
    assert f"3×3 · Fewest moves\n1  {len(moves)}  {NAME}  {TODAY}  {match.id}" in printed.out
    assert as_json("scores", "sudoku") == []
    assert "chess" in refused("scores", "chess")


def test_scores_shows_the_top_places_and_all_the_progress(toys):
    for seconds in range(12, 0, -1):
        count_to_six(toys, 3, 3, seconds=seconds)
    table = as_json("scores", "count")[0]["tables"][0]
    assert [entry["value"] for entry in table["entries"]] == list(range(1, 11))
    assert table["progress"] == list(range(12, 0, -1))
    assert len(as_json("scores", "--top", 12)[0]["tables"][0]["entries"]) == 12
    assert "Last 12: █▇▆▆▅▄▄▃▂▂▁▁" in ok("scores")


def test_the_daily_command_starts_once_and_then_finds_the_match(host):
    match = ok("daily", "sliding")
    assert ok("daily", "sliding") == match
    play(host.open(match))
    over = run("daily", "sliding", "--json")
    assert json.loads(over.out)["match"] == match and "--again" in over.err
    again = run("daily", "sliding", "--again")
    assert again.out.strip() != match and "unranked" in again.err
    states = {row["game"]: (row["state"], row["streak"]) for row in as_json("daily")}
    assert states == {"sliding": ("done", 1), "sudoku": ("new", 0), "battleship-puzzle": ("new", 0)}
    assert "no daily puzzle" in refused("daily", "battleship")
