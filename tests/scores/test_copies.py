"""What a copy gives away unranks the open match that it is a copy of, and no other."""

import pytest

from ludolog import scores
from ludolog.api import Game, Outcome
from ludolog.base.errors import MatchChanged
from ludolog.host import Host, restart_job, savefile, upkeep
from ludolog.scores.daily import daily_job, daily_status
from tests.command import as_json, ok, run
from tests.exports.playing import begun, finished, play
from tests.host.toys import add

HELPED, FINISHED = "help was used on a copy of it", "a copy of it was finished first"


def restarted(host, match):
    return host.begin_again(match, restart_job(match)())


def saved(match):
    return ok("export", match.id).encode()


def from_file(host, match):
    position = match.rules.position(match.view(0, match.record.root))
    return host.open(ok("new", match.header.game, "--puzzle", "-", stdin=position))


def played_on_from_its_export(host, match):
    (found,) = savefile.read(host, saved(match))
    return host.play_from(found.playback, found.playback.cursor)


def imported(host, match):
    with Host(host.folders, host.folders.data / "other.db") as other:
        (arrival,) = savefile.import_file(other, saved(match))
        other.open(arrival.id).bookmark()
        export = host.folders.data / "copy.jsonl"
        with export.open("wb") as out:
            savefile.write(other.library, other.library.summaries(), out)
    match.bookmark("Mine")
    return host.open(savefile.import_file(host, export)[0].id)


COPIES = {
    "restart": restarted,
    "restart of a restart": lambda host, match: restarted(host, restarted(host, match)),
    "seed": lambda host, match: host.new(match.header.game, match.header.options, 1),
    "file": from_file,
    "play from here": played_on_from_its_export,
    "import": imported,
}


@pytest.mark.parametrize("way", COPIES)
@pytest.mark.parametrize("game", ["sudoku", "sliding", "battleship-puzzle"])
def test_help_on_any_copy_unranks_the_original_alone(host, game, way):
    original, other = play(begun(host, game), 1), begun(host, game, seed=2)
    copy = play(COPIES[way](host, original), 1)
    assert [it.id for it in copy.originals()] == [original.id]
    assert host.library.find(original.id).unranked == ""
    before = saved(original)
    copy.mark_helped("hint")
    assert saved(original) == before
    assert play(original).unranked == host.open(original.id).unranked == HELPED
    assert scores.enter(host, original.id).lines == ()
    assert host.library.find(other.id).unranked == ""


def test_the_solution_shown_on_a_restart_and_typed_in_sets_no_record(host):
    match = begun(host, "sudoku")
    restart = run("restart", match.id)
    assert "copy of an open, ranked match" in restart.err
    shown = run("move", restart.out.strip(), "solution")
    assert f"{match.id}, which is now unranked" in shown.err
    cells = enumerate(zip(match.view(0).grid, match.view(0).solution, strict=True))
    moves = [f"r{i // 4 + 1}c{i % 4 + 1}={digit}" for i, (given, digit) in cells if not given]
    assert "record" not in run("move", match.id, *moves).err
    ok("rebuild")
    assert f"Unranked, since {HELPED}." in ok("show", match.id)
    for found in as_json("show", match.id), as_json("list")[0]:
        assert (found["finished"], found["ranked"], found["unranked"]) == (True, False, HELPED)
    assert {verdict.fault for verdict in upkeep.verify(host)} == {""}


def test_a_copy_that_is_finished_first_unranks_but_later_help_does_not(host):
    first, second = begun(host, "sliding"), finished(host, "sliding", seed=2)
    play(restarted(host, first))
    restarted(host, second).mark_helped("solver")
    assert [host.library.find(it.id).unranked for it in (first, second)] == [FINISHED, ""]


def test_a_second_try_at_a_daily_puzzle_is_a_copy(host):
    first = ok("daily", "sliding")
    again = run("daily", "sliding", "--again")
    assert "copy of an open, ranked match" in again.err
    assert first in run("hint", again.out.strip()).err
    assert play(host.open(first)).unranked == HELPED
    assert daily_status(host.library, "sliding").state == "done"


def test_help_again_on_an_old_copy_unranks_a_new_original(host):
    copy = host.new("sliding", {}, 1)
    copy.mark_helped("hint")
    original = begun(host, "sliding")
    copy.mark_helped("hint")
    assert host.library.find(original.id).unranked == HELPED


@pytest.mark.parametrize(
    ("when", "reason"),
    [
        ("before", "someone's try at this daily puzzle had been imported"),
        ("during", FINISHED),
        ("after", ""),
    ],
)
def test_importing_someones_solved_daily_puzzle(host, elsewhere, tmp_path, when, reason):
    job, file = daily_job(host.rules("sliding")), tmp_path / "theirs.jsonl"
    play(elsewhere.begin(job()))
    with file.open("wb") as out:
        savefile.write(elsewhere.library, elsewhere.library.summaries(), out)

    def at(moment):
        if moment == when:
            savefile.import_file(host, file)

    at("before")
    mine = host.begin(job())
    at("during")
    play(mine)
    at("after")
    assert host.library.find(mine.id).unranked == reason


def test_duels_and_games_of_chance_that_only_start_alike_are_no_copies(extras, toys):
    for game in ("four-in-a-row", "dice"):
        original = begun(toys, game)
        assert toys.new(game, original.header.options, 2).originals() == []
        assert [it.id for it in restarted(toys, original).originals()] == [original.id]


def test_a_move_on_a_copy_of_a_game_with_secrets_unranks(toys):
    original = add(toys.new("duel"), 1)
    add(restarted(toys, original), 1)
    copy = played_on_from_its_export(toys, original)
    assert toys.library.find(original.id).unranked == ""
    add(copy, 1)
    assert "gives its secrets away" in toys.library.find(original.id).unranked


def test_a_copy_has_no_review_while_its_original_ranks(host):
    original = begun(host, "sudoku")
    copy = play(restarted(host, original), 1)
    assert "wrong digit" not in ok("history", copy.id)
    play(original)
    assert "No wrong digit" in ok("history", copy.id)


def test_help_that_is_not_logged_unranks_nothing(host):
    original = begun(host, "sliding")
    copy = restarted(host, original)
    play(host.open(copy.id), 1)
    with pytest.raises(MatchChanged):
        copy.mark_helped("hint")
    assert host.library.find(original.id).unranked == ""


def test_copies_and_strikes_on_each_database(database_url):
    with Host(database=database_url) as host:
        original, won = begun(host, "sliding"), finished(host, "sliding", seed=2)
        restarted(host, original).mark_helped("hint")
        host.library.strike(won.id, ["moves"])
        assert play(original).unranked == HELPED
        time, moves = scores.load(host).games[0].categories[0].tables
        assert ([e.match for e in time.history], moves.history) == ([won.id], ())


# Carrying on from a finished match


def test_branching_at_or_near_the_end_adds_no_win_and_mends_no_streak(host):
    won = play(host.begin(daily_job(host.rules("sliding"))()))
    lost = play(begun(host, "sliding"), 1)
    lost.concede(Outcome(()))
    before = as_json("scores")
    at_the_end = run("branch", won.id, "--at", won.cursor.depth)
    assert (at_the_end.out.strip(), host.library.count()) == (won.id, 2)
    assert "ended there" in at_the_end.err
    for _ in range(2):
        branch = ok("branch", won.id, "--at", won.cursor.depth - 1)
        ok("move", branch, won.rules.write_move(won.cursor.move))
        assert as_json("show", branch)["winners"] == [0]
    mended = host.play_from(lost, lost.cursor)
    mended.play(0, mended.rules.slow(Game.play_out, mended.view(0)))
    assert as_json("scores") == before
    assert (before[0]["won"], before[0]["streaks"]["wins"]["current"]) == (1, 0)
