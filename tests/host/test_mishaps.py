"""Kills, full disks, locks and damage: a clear message each, and nothing lost."""

import os
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from ludolog.base.errors import DatabaseError
from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog_storage import database
from tests.command import LUDOLOG, as_json, ok, refused, run, spawn
from tests.host.toys import add, added, install
from tests.needs import posix


def new_match(moves=0):
    """Start a match in which tile 7 can slide to and fro for ever."""
    match = ok("new", "sliding", "--puzzle", "-", stdin="1 2 3 4 5 6 0 7 8")
    ok("move", match, "-", stdin="7\n" * moves)
    return match


def meddle(home_folder, *statements):
    with closing(sqlite3.connect(home_folder / "ludolog.db", isolation_level=None)) as connection:
        connection.execute("DROP TRIGGER events_no_update")
        connection.execute("DROP TRIGGER events_no_delete")
        for statement in statements:
            connection.execute(statement)


@pytest.mark.slow
def test_kill_9_loses_no_acknowledged_move(tmp_path):
    match, rng, moves = new_match(), Random(9), 0
    (stream := tmp_path / "moves").write_text("7\n" * 200_000)
    for _ in range(20):
        with stream.open() as source:
            command = [*LUDOLOG, "move", match, "-"]
            with subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE) as child:
                first = child.stdout.readline()
                time.sleep(rng.random() * 0.03)
                child.kill()
                acknowledged = (first + child.stdout.read()).count(b"\n")
        stored = as_json("show", match)["moves"]
        assert 0 < acknowledged <= stored - moves <= acknowledged + 1
        moves = stored
        assert ok("verify") == "1 match verified."


def test_a_full_disk_refuses_the_move_and_play_goes_on_later(toys):
    match = toys.new("count")
    driver = toys.library.log.database.driver
    driver.execute("PRAGMA max_page_count=1")
    with pytest.raises(DatabaseError, match="is full"):
        for _ in range(500):
            line = added(match)
            add(match, 1)
    assert added(match) == added(toys.open(match.id)) == line
    driver.execute("PRAGMA max_page_count=100000")
    assert added(toys.open(add(match, 2).id)) == (*line, 2)


@posix("POSIX users and limits")
def test_a_write_that_the_system_refuses_loses_nothing(tmp_path):
    import resource

    def limit(size):
        return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    match = new_match(40)
    result = spawn("move", match, "-", input="7\n" * 500, preexec_fn=limit(200_000))
    assert result.returncode == 1 and "disk" in result.stderr and "Traceback" not in result.stderr
    assert as_json("show", match)["moves"] == 40 + result.stdout.count("\n")
    (folder := tmp_path / "out").mkdir()
    ok("move", match, "-", stdin="7\n" * 400)
    result = spawn("export", match, "--output", folder / "a.jsonl", preexec_fn=limit(50_000))
    assert "Cannot write" in result.stderr and not list(folder.iterdir())
    assert ok("verify")


@posix("POSIX users and limits")
def test_a_read_only_folder_is_named():
    with TemporaryDirectory() as name:
        folder = Path(name)
        with install(Host(Folders.under(folder))) as host:
            match = add(host.new("count"), 1)
        folder.chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # No folder is read-only to root.
        try:
            with pytest.raises(DatabaseError, match="read-only"), host:
                add(host.open(match.id), 2)
            with pytest.raises(DatabaseError, match="Cannot make"):
                Host(Folders.under(folder / "new")).library.count()
        finally:
            os.seteuid(user)
            folder.chmod(0o755)
        with host:
            assert added(host.open(match.id)) == (1,)


def test_a_locked_database_is_named_and_can_still_be_read(home_folder, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.05)
    match = new_match()
    with closing(sqlite3.connect(home_folder / "ludolog.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in refused("move", match, "7")
        assert as_json("show", match)["moves"] == 0
    assert ok("move", match, "7")


def test_a_file_that_is_no_database_is_kept(home_folder):
    home_folder.mkdir()
    for kept in ("ludolog.db.damaged", "ludolog.db.damaged-2"):
        (home_folder / "ludolog.db").write_bytes(junk := kept.encode() * 999)
        assert "damaged" in refused("new", "sliding")
        result = run("recover")
        assert "Recovered 0 matches" in result.out
        assert result.code == 1 and "Too little is left" in result.err
        assert (home_folder / kept).read_bytes() == junk
        assert ok("new", "sliding")
    assert "not damaged" in refused("recover")


@pytest.mark.parametrize("harm", ["page", "cut"])
def test_recovery_saves_what_can_be_read(home_folder, harm):
    matches = {new_match(60) for _ in range(6)}
    path = home_folder / "ludolog.db"
    data = path.read_bytes()
    path.write_bytes(damaged := data[:-4096] + (b"\xee" * 4096 if harm == "page" else b""))
    assert "damaged" in run("verify").err
    said = run("recover").err
    assert (home_folder / "ludolog.db.damaged").read_bytes() == damaged
    saved = {match["match"]: match["moves"] for match in as_json("list")}
    assert set(saved) <= matches and list(saved.values()).count(60) >= 4
    assert all((match in said) == (saved.get(match) != 60) for match in matches)
    assert ok("verify")


@pytest.mark.slow
def test_any_damaged_byte_gives_only_our_own_errors(home_folder):
    match, path, rng = new_match(12), home_folder / "ludolog.db", Random(3)
    sound, codes = path.read_bytes(), set()
    used = [index for index, byte in enumerate(sound) if byte]
    for _ in range(60):
        data = bytearray(sound)
        data[rng.choice(used)] = rng.randrange(256)
        for leftover in home_folder.glob("ludolog.db*"):
            leftover.unlink()
        path.write_bytes(data)
        for command in (["list"], ["verify"], ["move", match, "7"], ["rebuild"], ["recover"]):
            codes.add(run(*command).code)
    assert codes == {0, 1}


def test_one_edited_match_does_not_lock_the_others(home_folder):
    bad, good = new_match(3), new_match(3)
    meddle(home_folder, f"UPDATE events SET clock = 99999 WHERE stream = '{bad}' AND seq = 2")
    assert "event 2 does not match its hash" in refused("show", bad)
    result = run("verify")
    assert result.code == 1 and bad in result.err and good not in result.err
    assert ok("move", good, "7") and ok("new", "sliding")


def test_verify_notices_lost_events(home_folder):
    new_match(3)
    meddle(home_folder, "DELETE FROM events WHERE seq = 3")
    assert "from 3 on are missing" in run("verify").err


@pytest.mark.parametrize(
    "harm", ["DELETE FROM matches", "UPDATE matches SET moves = 9", "UPDATE matches SET header = 1"]
)
def test_the_list_is_rebuilt_from_the_events(home_folder, harm):
    match = new_match(3)
    ok("rename", match, "Mine")
    ok("move", new_match(), "7", "8")
    before = as_json("list")
    meddle(home_folder, harm)
    assert "rebuild" in run("verify").err
    ok("rebuild")
    assert as_json("list") == before and ok("verify")
