"""Recovery gets back all that can be proven, says what it did not, and can stop at any point."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest

from ludolog.api import LudologError
from ludolog.base.errors import DamagedDatabase
from ludolog.base.folders import Folders
from ludolog.host import Host, backup, recovery, upkeep
from ludolog.host.backup.file import SUFFIX
from ludolog_storage import database, salvage
from ludolog_storage.chain import follow
from tests.command import LUDOLOG, as_json, ok, refused, run, spawn
from tests.host import wrecks
from tests.host.toys import add, install
from tests.host.wrecks import PAGE, check, contents, home_with, zeroed
from tests.needs import posix

EVENTS_ROOT = 2


class Sound:
    """A home before any damage."""

    def __init__(self, folder, matches):
        self.host = Host(Folders.under(folder), folder / "ludolog.db")
        wrecks.fill(self.host, matches)
        self.matches, self.data = contents(self.host), self.host.database.read_bytes()
        self.events = dict(wrecks.pages_of(self.host.database, "events"))
        self.leaves = [page for page, kind in self.events.items() if kind == "leaf"]

    def pages(self, table):
        return [page for page, _ in wrecks.pages_of(self.host.database, table)]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return Sound(tmp_path_factory.mktemp("large"), 200)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return Sound(tmp_path_factory.mktemp("small"), 24)


def roll(host, folder, day="2026-01-01"):
    """Give the home in `folder` a rolling backup of a host."""
    path = Folders.under(folder).backups / f"{day}{SUFFIX}"
    path.parent.mkdir(exist_ok=True)
    with host:
        backup.write(host, path)
    return path


def names(folder):
    return sorted(path.name for path in folder.glob("ludolog.db*") if "db-" not in path.name)


def test_a_zeroed_page_costs_only_the_matches_with_an_event_on_it(large, home_folder):
    rng, kinds = Random(1), ("internal", "leaf", "overflow")
    pages = [rng.choice([p for p, it in large.events.items() if it == kind]) for kind in kinds]
    pages += [1, EVENTS_ROOT, rng.choice(large.pages("matches")[1:])]
    suffered = [
        wrecks.try_page(home_folder, large.data, large.matches, p, large.events) for p in pages
    ]
    assert suffered[2] and not suffered[3] and not suffered[5]


@pytest.mark.slow
def test_a_sample_of_zeroed_pages(large, home_folder):
    for page in Random(2).sample(range(1, len(large.data) // PAGE + 1), 15):
        wrecks.try_page(home_folder, large.data, large.matches, page, large.events)


@pytest.mark.slow
def test_the_report_is_true_whatever_is_gone(small, home_folder):
    rng, pages = Random(3), range(1, len(small.data) // PAGE + 1)
    for turn in range(60):
        data = zeroed(small.data, *rng.sample(pages, rng.choice([3, 8, len(pages) // 2])))
        host = home_with(home_folder, data[: rng.randrange(len(data))] if turn % 3 == 0 else data)
        check(host, small.matches, recovery.recover(host))
        assert salvage.is_sound(host.database)


def test_the_command_names_each_loss_and_fails_only_then(small, home_folder):
    home_with(home_folder, damaged := zeroed(small.data, *small.leaves[3:6]))
    result, after = run("recover"), contents(Host())
    assert result.code == 1 and result.out.startswith(f"Recovered {len(after)} matches.")
    lines = (line for line in result.err.splitlines() if line.endswith((" left", ": lost")))
    said = {line[:12]: line.rpartition(": ")[2] for line in lines}
    assert said and said == {
        id: f"{len(after[id][1])} of {len(events)} events left" if id in after else "lost"
        for id, (_, events) in small.matches.items()
        if id not in after or after[id][1] != events
    }
    assert (home_folder / "ludolog.db.damaged").read_bytes() == damaged
    assert names(home_folder) == ["ludolog.db", "ludolog.db.damaged"]
    assert ok("verify") and "not damaged" in refused("recover")
    assert ok("restore", roll(small.host, home_folder)) and contents(Host()) == small.matches
    home_with(home_folder, zeroed(small.data, 1))
    assert ok("recover").endswith("Nothing was lost.") and contents(Host()) == small.matches


def test_the_released_functions_keep_their_shapes(small, home_folder):
    host = home_with(home_folder, zeroed(small.data, 1))
    streams = dict(salvage.readable_streams(host.database))
    assert all(streams[id] == events for id, (_, events) in small.matches.items())
    assert upkeep.recover(host) == (home_folder / "ludolog.db.damaged", 24)


def test_events_outlive_their_pages_header_and_their_own_hash(small, home_folder):
    data = bytearray(small.data)
    for page in small.leaves[::2]:
        data[(page - 1) * PAGE : (page - 1) * PAGE + 8] = bytes(8)
    events = next(events for _, events in small.matches.values() if len(events) > 3)
    host = home_with(home_folder, data.replace(events[1].hash.encode(), b"0" * 64))
    # An event that needs overflow pages cannot be followed without its cell.
    long = {id for id, (_, events) in small.matches.items() if len(events[-1].payload) > 900}
    assert check(host, small.matches, recovery.recover(host)) <= long


def test_lost_local_facts_come_back_from_the_list(small, home_folder):
    host = home_with(
        home_folder, small.data.replace(b'{"source":"import"}', b'{"source":"imqort"}')
    )
    assert recovery.recover(host).complete and contents(host) == small.matches
    assert ok("rebuild") and contents(host) == small.matches


def test_with_its_row_gone_too_an_imported_match_still_does_not_rank(small, home_folder):
    data = small.data.replace(b'{"source":"import"}', b'{"source":"imqort"}')
    host = home_with(home_folder, zeroed(data, *small.pages("matches")))
    report = recovery.recover(host)
    imported = {id for id, (match, _) in small.matches.items() if match.source}
    assert check(host, small.matches, report) == imported
    assert {(loss.id, loss.kind) for loss in report.losses} == {
        (id, kind) for id in imported for kind in ("facts", "rank")
    }


def test_a_lost_strike_is_told(toys):
    toys.library.strike(match := add(toys.new("count", {"goal": 6}), 3, 3).id, ["time"])
    toys.close()
    toys.database.write_bytes(toys.database.read_bytes().replace(b"struck:time", b"struck:lime"))
    assert [(loss.id, loss.kind) for loss in recovery.recover(toys).losses] == [(match, "strikes")]


def test_a_match_that_lost_its_hint_does_not_rank(toys):
    match = add(toys.new("count"), 1, 2)
    wrecks.note(toys, match.id, "helped", how="hint")
    before = contents(toys)
    toys.database.write_bytes(toys.database.read_bytes().replace(b'{"how":"hint"}', b"?" * 14))
    report = recovery.recover(toys)
    assert [loss.kind for loss in report.losses] == ["cut", "rank"] and check(toys, before, report)


def test_a_backup_closes_a_gap_and_so_proves_the_later_events(toys, home_folder):
    match = add(toys.new("count"), *[1] * 60)
    roll(toys, home_folder)
    roll(toys, home_folder, "2026-01-02").write_bytes(b"cut off")
    add(toys.open(match.id), *[2] * 60)
    before = contents(toys)
    first_leaf = wrecks.pages_of(toys.database, "events")[1][0]
    toys.database.write_bytes(zeroed(toys.database.read_bytes(), first_leaf))
    assert "1 match, 1 with the help of a backup" in ok("recover")
    assert contents(toys) == before


@pytest.mark.parametrize("junk", [b"", Random(1).randbytes(400_000)], ids=["empty", "random"])
def test_a_backup_stands_in_for_a_file_with_nothing_left(small, home_folder, junk):
    host = home_with(home_folder, junk)
    roll(small.host, home_folder)
    report = recovery.recover(host)
    assert report.untraced and report.from_backups == 24
    assert contents(host) == small.matches
    unfinished = {id for id, (match, _) in small.matches.items() if not match.outcome}
    assert {(loss.id, loss.kind) for loss in report.losses} == {
        (id, "maybe-cut") for id in unfinished
    }


def test_a_backup_adds_no_match_that_the_file_never_had(small, toys, home_folder):
    add(toys.new("count"), 1)
    before = contents(toys)
    roll(small.host, home_folder)
    toys.database.write_bytes(zeroed(toys.database.read_bytes(), 1))
    assert recovery.recover(toys).complete and contents(toys) == before


def crashed(small, tmp_path):
    """Return a file and its -wal as a kill leaves them, and the matches that they hold."""
    with install(home_with(tmp_path / "running", small.data)) as host:
        add(host.new("count"), *[1] * 12)
        driver = host.library.log.database.driver
        driver.execute("PRAGMA cache_size=1")
        with pytest.raises(KeyError), host.library.transaction():
            add(host.new("count"), *[2] * 200)  # It spills into the -wal, and is never committed.
            data, wal = host.database.read_bytes(), Path(f"{host.database}-wal").read_bytes()
            raise KeyError
    return data, wal, contents(host)


@pytest.mark.parametrize("harm", ["file", "wal header", "wal frame"])
def test_the_committed_moves_in_the_wal_are_read(small, home_folder, tmp_path, harm):
    data, wal, before = crashed(small, tmp_path)
    if harm == "file":
        data = zeroed(data, small.pages("matches")[1])
    else:  # SQLite would drop all from there on, without a word.
        at = 0 if harm == "wal header" else 32 + 16
        wal = wal[:at] + bytes(8) + wal[at + 8 :]
    host = home_with(home_folder, data)
    (home_folder / "ludolog.db-wal").write_bytes(wal)
    assert recovery.recover(host).complete
    assert (home_folder / "ludolog.db.damaged-wal").read_bytes() == wal
    assert not (home_folder / "ludolog.db-wal").exists() and contents(host) == before


def test_a_stop_before_any_change_to_the_folder_is_finished_by_the_next_try(
    small, home_folder, tmp_path, monkeypatch
):
    class Stop(BaseException):
        pass

    def failing(real, stop, calls):
        def call(*arguments, **options):
            if next(calls) >= stop:  # And from then on, since a killed program tidies nothing.
                raise Stop
            return real(*arguments, **options)

        return call

    data, wal, before = crashed(small, tmp_path)
    data = zeroed(data, *small.pages("matches")[1:3])
    for stop in count():
        host, calls = home_with(home_folder, data), count()
        (home_folder / "ludolog.db-wal").write_bytes(wal)
        with monkeypatch.context() as patch:
            for name in ("rename", "replace"):
                patch.setattr(os, name, failing(getattr(os, name), stop, calls))
            try:
                recovery.recover(host)
                break
            except Stop:
                pass
        if (home_folder / "ludolog.db.recovered").exists():
            with pytest.raises(DamagedDatabase, match="not finished"):
                host.library.count()
        assert ok("recover").endswith("Nothing was lost.") and contents(host) == before
        assert (home_folder / "ludolog.db.damaged").read_bytes() == data
        assert (home_folder / "ludolog.db.damaged-wal").read_bytes() == wal
    assert stop >= 5
    assert "Recovered 25 matches" in ok("recover"), "the report was never given"


@pytest.mark.slow
@posix("POSIX locks and limits")
def test_after_a_kill_or_a_file_size_limit_a_second_try_finishes(large, home_folder):
    import resource

    def second_try(first_said=""):
        listed = run("list", "--json")
        assert "damaged" in listed.err or listed.out.count('"match"') > 150
        result = run("recover")
        assert verdict in (result.err, first_said) or ("not damaged" in result.err and first_said)
        assert contents(Host()) == expected
        assert (home_folder / "ludolog.db.damaged").read_bytes() == damaged
        assert names(home_folder) == ["ludolog.db", "ludolog.db.damaged"]

    def start():
        home_with(home_folder, damaged)
        child = subprocess.Popen([*LUDOLOG, "recover"], stderr=subprocess.PIPE, text=True)
        while not (home_folder / "ludolog.db.draft").exists() and child.poll() is None:
            time.sleep(0.002)
        return child

    damaged, rng = zeroed(large.data, EVENTS_ROOT), Random(4)
    with start() as child:
        began = time.monotonic()
        verdict, took = child.stderr.read(), time.monotonic() - began
    expected = contents(Host())
    assert len(expected) > 190
    for _ in range(5):
        with start() as child:
            time.sleep(rng.random() * took)
            child.kill()
            second_try(child.stderr.read())
    for size in (0, 40_000, len(damaged) // 2):
        home_with(home_folder, damaged)
        limit = lambda size=size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))  # noqa: E731
        result = spawn("recover", preexec_fn=limit)
        assert result.returncode == 1 and "disk" in result.stderr, result.stderr
        assert names(home_folder) == ["ludolog.db"]
        second_try()


@posix("POSIX locks and limits")
def test_it_refuses_while_another_program_has_the_file_open(small, home_folder, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.05)
    host = home_with(home_folder, zeroed(small.data, small.pages("matches")[1]))
    hold = "import sqlite3,sys; c=sqlite3.connect(sys.argv[1]); c.execute('SELECT 1 FROM events')"
    command = [sys.executable, "-c", f"{hold}; print(flush=True); input()", host.database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        assert "Another program has" in refused("recover")
        other.communicate(b"\n")
    assert ok("recover") and contents(host) == small.matches


@posix("POSIX locks and limits")
def test_a_program_that_opened_the_old_file_during_a_recovery_does_not_use_it(toys, monkeypatch):
    def replaced_meanwhile(self):
        toys.database.with_name("new").write_bytes(toys.database.read_bytes())
        toys.database.with_name("new").replace(toys.database)

    contents(toys)
    monkeypatch.setattr(database.Database, "_use_wal", replaced_meanwhile)
    with pytest.raises(LudologError, match="just replaced"):
        toys.library.count()


def test_the_advice_for_the_servers_database_works(small, home_folder):
    home_with(home_folder, small.data)
    roll(small.host, home_folder)
    with Host(database=home_folder / "server.db") as server:
        server.library.log.append("room/ABCD", [created := follow(None, "created", {})])
    server.database.write_bytes(zeroed(server.database.read_bytes(), 1))
    with pytest.raises(DamagedDatabase, match="`ludolog recover`"):
        server.library.count()
    assert "server.db.damaged" in ok("recover")
    with server:
        assert list(server.library.events("room/ABCD")) == [created]
    server.database.write_bytes(server.database.read_bytes().replace(b"created", b"crated!"))
    result = run("recover")
    assert result.code == 1 and "room/ABCD: lost" in result.err and "touched 1 room" in result.err
    assert (home_folder / "ludolog.db").read_bytes() == small.data


def test_a_sqlite_url_is_recovered_and_another_is_refused(small, tmp_path, monkeypatch):
    (path := tmp_path / "mine.db").write_bytes(zeroed(small.data, 1))
    monkeypatch.setenv("LUDOLOG_DATABASE_URL", f"sqlite:///{path}")
    assert "`ludolog recover`" in refused("list")
    assert ok("recover") and as_json("list")
    monkeypatch.setenv("LUDOLOG_DATABASE_URL", "postgresql:///ludolog")
    assert "Only a SQLite file" in refused("recover")


def test_a_sound_file_of_a_newer_ludolog_is_left_alone(small, home_folder):
    host = home_with(home_folder, small.data)
    with closing(sqlite3.connect(host.database)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9000'")
        connection.execute("DROP TABLE matches")
    assert "not damaged" in refused("recover")


def test_a_move_is_synced_past_the_drives_cache(host):
    assert host.library.log.database.driver.execute("PRAGMA fullfsync").fetchone() == (1,)
