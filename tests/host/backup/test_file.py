"""Writing a backup, and refusing a file that is none."""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from copy import copy
from random import Random

import pytest
from attrs import evolve

from ludolog.api import LudologError
from ludolog.base.files import FileExists
from ludolog.base.progress import Cancelled
from ludolog.host import backup
from ludolog.host.backup import file
from ludolog.matches import assets
from ludolog.matches.stored import StoredMatch
from ludolog.network.client import tickets
from ludolog_storage.chain import Event, digest, follow
from tests.command import run
from tests.forgery import sealed, text_of
from tests.host.backup.homes import begun, everything, shown
from tests.host.toys import add, added, install
from tests.needs import is_private, posix


def damage(host, statement, *values):
    with closing(sqlite3.connect(host.database)) as connection, connection:
        for name in ("update", "delete"):
            connection.execute(f"DROP TRIGGER IF EXISTS events_no_{name}")
        connection.execute(statement, values)


@pytest.fixture
def home(homes):
    host = homes.new()
    for amount in (1, 2, 3):
        host.library.rename(begun(host, amount, 3).id, "Name")
    host.settings.change(theme="dark")
    return host


@pytest.fixture
def refused(homes, tmp_path):
    """Restore some bytes, see that nothing changes, and return the complaint."""
    host = homes.new()
    begun(host, 1)
    before = everything(host)

    def restore(content):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(file.BadBackup) as raised:
            backup.restore(host, tmp_path / "bad")
        assert everything(host) == before and not host.folders.settings.exists()
        return str(raised.value)

    return restore


def test_streams_gives_the_log(homes, home):
    assert dict(backup.streams(homes.backup(home))) == everything(home)[0]


def test_it_holds_no_secret_or_path_of_the_device(homes, home):
    ticket = tickets.Ticket("127.0.0.1:1", "ABCDEF", "Me")
    tickets.keep(home.folders, ticket)
    home.settings.change(folder=str(home.folders.data))
    shown(home)
    path, key = homes.backup(home), (home.folders.data / "scores.key").read_text().strip()
    assert not [it for it in (ticket.token, key, str(path.parent)) if it.encode() in text_of(path)]
    assert is_private(path)


def test_it_is_of_one_moment_and_holds_up_no_move(homes, database_url, tmp_path):
    host = homes.new(database_url)
    with install(copy(host)) as other:
        matches = [other.new("count") for _ in range(4)]
        before = everything(host)[0]
        backup.write(host, tmp_path / "file", progress=lambda *_: [add(it, 1) for it in matches])
    assert dict(backup.streams(tmp_path / "file")) == before != everything(host)[0]


def test_both_report_progress_and_stop_cleanly(homes, home, tmp_path):
    def cancel(done, text):
        if text in ("Backing up", "Restoring"):
            shares.append(done)
            if len(shares) % 3 == 0:
                raise Cancelled

    shares, new = [], homes.new()
    with pytest.raises(Cancelled):
        backup.write(home, tmp_path / "out", progress=cancel)
    with pytest.raises(Cancelled):
        backup.restore(new, homes.backup(home), cancel)
    assert shares[:3] == [0, 1 / 3, 2 / 3] and 0 < shares[-1] <= 1
    assert not (tmp_path / "out").exists() and everything(new) == ({}, [])


def test_it_replaces_only_a_backup_of_which_nothing_is_lost(homes, home):
    path = homes.backup(home)
    begun(home)
    assert backup.write(home, path).matches == 4
    for content in (path.read_bytes(), path.read_bytes()[:-9], b"A letter"):
        path.write_bytes(content)
        with pytest.raises(FileExists):
            backup.write(homes.new(), path)
        assert path.read_bytes() == content
    assert backup.write(home, path, overwrite=True).matches == 4
    with pytest.raises(LudologError, match="own files"):
        backup.write(home, home.database, overwrite=True)


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE events SET clock = 7 WHERE stream = ? AND seq = 1", "event 1 does not match"),
        ("UPDATE events SET at = x'00' WHERE stream = ? AND seq = 1", "event 1 is not valid"),
        ("UPDATE events SET kind = CAST(x'ff' AS TEXT) WHERE stream = ?", "cannot read it"),
        ("UPDATE events SET clock = 7 WHERE stream = ? || '/local'", "in its local facts"),
        ("DELETE FROM events WHERE stream = ? AND seq > 1", "from 2 on are missing"),
        ("DELETE FROM events WHERE stream = ?", "no events"),
    ],
)
def test_a_damaged_match_costs_no_other(homes, home, tmp_path, statement, fault):
    bad, *sound = home.library.ids()
    damage(home, statement, bad)
    written = backup.write(home, tmp_path / "out")
    assert written.matches == 2 and list(written.damaged) == [bad] and fault in written.damaged[bad]
    assert homes.restored(tmp_path / "out").library.ids() == sound


def test_a_bad_page_costs_only_the_matches_on_it(homes, tmp_path):
    host = homes.new()
    with host.library.transaction():
        ids = {begun(host, 1, 2, 3).id for _ in range(30)}
    host.close()
    content = host.database.read_bytes()
    page = content.rindex(b'"nonce"') // 4096 * 4096
    host.database.write_bytes(content[:page] + bytes(4096) + content[page + 4096 :])
    written = backup.write(host, tmp_path / "out")
    assert 20 < written.matches < 30
    named = written.damaged.keys() - {assets.LIST}  # The ids decide whether its place is that page.
    assert {*named, *homes.restored(tmp_path / "out").library.ids()} == ids


def test_a_damaged_asset_is_not_counted_as_a_match(home, tmp_path):
    asset = assets.Assets(home.library).add("photo", [{}])
    damage(home, "UPDATE events SET clock = 7 WHERE stream = ?", asset.stream)
    written = backup.write(home, tmp_path / "one")
    assert (written.matches, written.lacking) == (3, "any damaged collections or photos")
    damage(home, "DELETE FROM events WHERE stream = ?", home.library.ids()[0])
    assert backup.write(home, tmp_path / "two").lacking.startswith("1 damaged match and any")


def test_verify_names_a_damaged_asset(host):
    asset = assets.Assets(host.library).add("photo", [{}])
    assert run("verify").code == 0
    damage(host, "UPDATE events SET clock = 7 WHERE stream = ?", asset.stream)
    code, _, said = run("verify")
    assert code == 1 and f"{asset.stream}: event 0 does not match its hash" in said


def test_a_sound_copy_joins_a_damaged_one(homes, home):
    path, bad = homes.backup(home), home.library.ids()[0]
    moves = added(home.open(bad))
    damage(home, "UPDATE events SET clock = 7 WHERE stream = ? AND seq = 1", bad)
    before = set(home.library.ids())
    assert backup.restore(home, path).results == {"new": 1, "unchanged": 2}
    assert backup.restore(home, path).results == {"unchanged": 3}
    [again] = set(home.library.ids()) - before
    assert added(home.open(again)) == moves


def test_a_file_that_is_cut_off_or_has_a_changed_byte_is_refused(homes, home, refused):
    content, rng = homes.backup(home).read_bytes(), Random(1)
    for size in (*range(2, len(content), 97), len(content) - 1):
        assert "is cut off" in refused(content[:size])
    for place in rng.sample(range(10, len(content) - 10), 30):
        refused(content[:place] + bytes([content[place] ^ 0xFF]) + content[place + 1 :])


def test_other_files_are_told_apart(homes, home, refused):
    text = text_of(homes.backup(home))
    head = b"".join(text.splitlines(True)[:2])
    cases = {
        "is empty": [b""],
        "not a Ludolog backup": [b"text", b"PK\x03\x04", gzip.compress(bytes(1 << 20)), text],
        "version 2, which needs a newer": [sealed(text.replace(b'"version":1', b'"version":2'))],
        "its end is missing": [gzip.compress(text)],
        "over 50 times its size": [gzip.compress(head) + gzip.compress(b"\n" * (1 << 24)) * 600],
        "over the limit of 8 MiB": [sealed(head + b" " * (9 << 20) + b"[]\n")],
        "is not JSON": [sealed(text + line) for line in (b"\n", b"\xff\n", b"[" * 99_999 + b"\n")],
        "starts no match": [sealed(text + b"7\n")],
        "lacks its event": [sealed(text + b'["aaaaaaaaaaaa",%d,0,0]\n' % 10**30)],
        "no events": [sealed(text + b'["aaaaaaaaaaaa",0,0,0]\n')],
        "in it twice": [sealed(text + text[len(head) :])],
        "in its settings": [sealed(text.replace(b'"dark"', b'"pink"'))],
        "is damaged": [sealed(text.replace(b'"plugins":[]', b'"plugins":["-e x"]'))],
    }
    for complaint, contents in cases.items():
        assert all(complaint in refused(content) for content in contents), complaint


def test_no_value_in_the_wrong_place_gets_through(homes, home, refused):
    lines = text_of(homes.backup(home)).splitlines(True)
    for number in (-7, -2, -1):
        fields = json.loads(lines[number])
        for place in range(len(fields)):
            for value in (None, -1.5, "../x", [], {"a": 1}, "\ud800"):
                line = json.dumps([*fields[:place], value, *fields[place + 1 :]]).encode() + b"\n"
                refused(sealed(b"".join([*lines[:number], line, *lines[number:][1:]])))


def _raw(kind="named", payload="{}", at="2026-01-01T00:00:00.000Z", clock=0):
    return Event(0, kind, payload, at, clock, digest("", 0, kind, payload, at, clock))


def _merged(*fact):
    return [follow(None, "merged", {"facts": [fact], "head": 0, "local": ""})]


@pytest.mark.parametrize(
    "forged",
    [
        {"id": "../../etc/pw"},
        {"local": [follow(None, "named", {"name": "\x1b[2J"})]},
        {"local": [follow(None, "named", {"name": "x" * 81})]},
        {"local": [follow(None, "archived", {"archived": "yes"})]},
        {"local": [follow(None, "arrived", {"source": None})]},
        {"local": [_raw(payload="[]")]},
        {"local": [_raw(payload='{"a":NaN}')]},
        {"local": [_raw(payload='{"a":1e999}')]},
        {"local": [_raw(payload='{}\n{"more":1}')]},
        {"local": [_raw(at="2026-13-01T00:00:00.000Z")]},
        {"local": [_raw(clock=2**70)]},
        {"local": [_raw(kind='"\x00')]},
        {"merged": [_raw()]},
        {"merged": _merged("2026-01-01T00:00:00.000Z", 0, 0, "named", "name", "7")},
        {"merged": _merged("2026-01-01T00:00:00.000Z", 0, 0, "other", "key", "1e999")},
        {"merged": _merged("soon", 0, 0, "named", "name", '""')},
    ],
)
def test_a_forgery_whose_chains_hold_is_refused(home, refused, tmp_path, forged):
    *sound, last = (StoredMatch.read(home.library, id) for id in home.library.ids())
    with (tmp_path / "forged").open("wb") as out:
        file.pack(out, file.Belongings({}, ()), [*sound, evolve(last, **forged)])
    assert "is damaged: in the match" in refused((tmp_path / "forged").read_bytes())


def test_a_fact_cannot_set_what_the_events_decide(homes, home):
    match = home.library.summaries()[0]
    last = max(home.library.events(f"{match.id}/local"))
    home.library.log.append(f"{match.id}/local", [follow(last, "named", {"clock": 1, "id": "x"})])
    assert homes.copy(home).library.find(match.id) == match


@posix("named pipes among its files")
def test_what_is_no_file_is_refused_without_waiting(host, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, complaint in {"pipe": "not a file", ".": "not a file", "gone": "No such"}.items():
        with pytest.raises(LudologError, match=complaint):
            backup.restore(host, tmp_path / name)
