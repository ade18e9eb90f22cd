"""Collections on the command line, through restarts, restores and damage."""

import gzip
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from ludolog.api import LudologError
from ludolog.host import Host, backup, collections, recovery
from ludolog.host.backup import rolling
from tests.command import as_json, ok, refused, run, spawn
from tests.exports.playing import play

NO_SOLUTION = "12.....3...4...."


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "Sunday.txt"
    path.write_text(ok("generate", "sudoku", "--set", "size=4", "--seed", 1, "--count", 4))
    return path


def position(host, match_id):
    match = host.open(match_id)
    return match.rules.position(match.view(0, match.record.root))


def listing(host):
    return [(it.name, it.count, it.solved) for it in collections.listed(host)]


def test_it_is_played_over_three_restarts_and_a_restore(host, file, tmp_path, monkeypatch):
    lines = file.read_text().split()
    assert ok("collections", "add", file) == "Sunday: 4 puzzles of Sudoku"
    file.unlink()
    for number in range(3):
        match_id = spawn("collections", "next", "sunday").stdout.strip()
        assert position(host, match_id) == lines[number]
        play(host.open(match_id), 1 if number == 2 else 100)
    ok("backup", saved := tmp_path / "all.ludolog-backup")
    monkeypatch.setenv("LUDOLOG_HOME", str(tmp_path / "new"))
    assert ok("restore", saved) == "3 matches added, 1 collection taken."
    expected = {"name": "Sunday", "game": "sudoku", "puzzles": 4, "solved": 2}
    assert as_json("collections", "list") == [expected]
    assert ok("collections", "next", "Sunday") == match_id
    with Host() as new:
        play(new.open(match_id))
        last = play(new.open(ok("collections", "next", "Sunday")))
        assert position(new, last.id) == lines[3]
    assert "All of Sunday is solved" in refused("collections", "next", "Sunday")
    assert "collection" not in ok("restore", saved)


def test_both_databases_keep_it_and_count_its_solves(database_url, file, monkeypatch):
    monkeypatch.setenv("LUDOLOG_DATABASE_URL", database_url)
    ok("collections", "add", file, "--name", "50% 'off'")
    with Host() as host:
        play(host.open(ok("collections", "next", "50% 'off'")))
        assert listing(host) == [("50% 'off'", 4, 1)]


def test_one_file_is_one_collection_and_names_stay_apart(host, file, tmp_path):
    ok("collections", "add", file, "--name", "Mine")
    ok("collections", "add", file)
    (other := tmp_path / "Mine.txt").write_text("\n".join(file.read_text().split()[:2]))
    assert "Another collection is called" in refused("collections", "add", other, "--name", "mine")
    assert listing(host) == [("Mine", 4, 0)]
    ok("collections", "add", other)
    assert listing(host) == [("Mine", 4, 0), ("Mine (2)", 2, 0)]
    assert "no collection 'Yours'" in refused("collections", "next", "Yours")


def test_one_that_is_removed_comes_back_with_its_solves(host, file):
    ok("collections", "add", file)
    play(host.open(ok("collections", "next", "Sunday")))
    ok("collections", "remove", "Sunday")
    assert as_json("collections", "list") == []
    ok("collections", "add", file)
    assert listing(host) == [("Sunday", 4, 1)]


def test_a_puzzle_that_cannot_be_played_is_passed_over(host, file):
    good = file.read_text().split()[0]
    ok("collections", "add", "-", stdin=f"{NO_SOLUTION}\n{good}\n")
    result = run("collections", "next", "Puzzles")
    assert "Puzzle 1 is passed over. This puzzle has no solution" in result.err
    assert position(host, result.out.strip()) == good


def test_the_solver_and_a_friends_save_solve_nothing(host, elsewhere, tmp_path):
    ok("collections", "add", "-", "--game", "sliding", stdin="1 2 3 0 5 6 4 7 8\n1 2 3 4 5 6 0 7 8")
    match = host.open(ok("collections", "next", "Puzzles"))
    match.mark_helped("solver")
    play(match)
    assert listing(host) == [("Puzzles", 2, 0)]
    backup.write(host, saved := tmp_path / "saved")
    backup.restore(elsewhere, saved)
    theirs = play(
        elsewhere.begin(collections.next_up(elsewhere, *collections.listed(elsewhere)).play)
    )
    host.library.add(list(elsewhere.library.events(theirs.id)), theirs.record, "import")
    assert (listing(elsewhere), listing(host)) == ([("Puzzles", 2, 1)], [("Puzzles", 2, 0)])


def test_two_homes_agree_on_the_later_change_in_any_order(host, elsewhere, file, tmp_path):
    def exchange():
        for source, target in ((host, elsewhere), (elsewhere, host)):
            backup.write(source, tmp_path / "passed", overwrite=True)
            backup.restore(target, tmp_path / "passed")

    ok("collections", "add", file)
    exchange()
    collections.rename(elsewhere, *collections.listed(elsewhere), "Monday")
    exchange()
    assert listing(host) == listing(elsewhere) == [("Monday", 4, 0)]
    ok("collections", "remove", "Monday")
    exchange()
    assert listing(host) == listing(elsewhere) == []


def test_a_backup_with_an_edited_collection_is_refused(elsewhere, file, tmp_path):
    ok("collections", "add", file)
    ok("backup", saved := tmp_path / "saved")
    text = b"".join(gzip.decompress(saved.read_bytes()).splitlines(True)[:-1])
    text = text.replace(b"No. 2", b"No. 9")
    seal = b'{"sha256":"%s"}\n' % sha256(text).hexdigest().encode()
    saved.write_bytes(gzip.compress(text + seal))
    with pytest.raises(LudologError, match=r"damaged: in 'assets/.*does not match its hash"):
        backup.restore(elsewhere, saved)
    assert listing(elsewhere) == []


def test_recovery_brings_it_back_from_a_rolling_backup(host, file):
    ok("collections", "add", file)
    rolling.roll(host)
    host.close()
    with host.database.open("r+b") as database:
        database.seek(4096)
        database.write(b"\xff" * 4096)
    recovery.recover(host)
    assert position(host, ok("collections", "next", "Sunday")) == file.read_text().split()[0]


def test_lost_puzzles_are_named_and_their_file_mends_them(host, file):
    ok("collections", "add", file)
    with closing(sqlite3.connect(host.database, isolation_level=None)) as database:
        database.execute("DROP TRIGGER events_no_delete")
        database.execute("DELETE FROM events WHERE kind = 'part'")
    assert "Open the collection's file again" in refused("collections", "next", "Sunday")
    ok("collections", "add", file)
    assert position(host, ok("collections", "next", "Sunday")) == file.read_text().split()[0]
