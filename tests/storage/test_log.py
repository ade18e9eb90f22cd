"""One contract, on SQLite and on PostgreSQL."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from hashlib import sha256

import pytest

from ludolog_storage import log as log_module
from ludolog_storage.chain import Event, checked, digest, follow
from ludolog_storage.errors import BrokenChain, Conflict, StorageError
from ludolog_storage.log import Log


def chain(length, last=None):
    events = []
    for number in range(length):
        events.append(last := follow(last, "noted", {"n": number, "text": "Zoë's \0 %s ?"}))
    return events


@pytest.fixture
def log(database_url):
    with closing(Log(database_url)) as opened:
        yield opened


def test_events_come_back_after_reopening(log, database_url, monkeypatch):
    monkeypatch.setattr(log_module, "PAGE", 4)
    events = chain(10)
    log.append("a'; --", events[:1])
    log.append("a'; --", events[1:])
    with closing(Log(database_url)) as again:
        assert list(again.read("a'; --")) == events
        assert list(again.read("a'; --", 3, 9)) == events[3:9]
        assert (again.streams(), again.length("a'; --"), again.length("b")) == (["a'; --"], 10, 0)


def test_a_second_writer_is_caught_and_writes_nothing(log, database_url):
    events = chain(2)
    log.append("a", events)
    with closing(Log(database_url)) as other, pytest.raises(Conflict):
        other.append("a", chain(3, events[0]))
    assert list(log.read("a")) == events


def test_writers_at_once_make_one_chain(log, database_url):
    log.append("a", chain(1))

    def write(_):
        with closing(Log(database_url)) as own:
            written = 0
            for _ in range(15):
                with suppress(Conflict):
                    own.append("a", chain(1, own.event("a", own.length("a") - 1)))
                    written += 1
            return written

    with ThreadPoolExecutor(3) as pool:
        written = sum(pool.map(write, range(3)))
    assert len(list(checked(log.read("a")))) == written + 1


def test_triggers_refuse_every_change(log):
    events = chain(2)
    log.append("a", events)
    row = "INTO events VALUES ('a', 0, 'x', '{}', '', 0, '')"
    statements = ["UPDATE events SET kind = 'x'", "DELETE FROM events"]
    statements += [f"INSERT OR REPLACE {row}" if log.database.sqlite else "TRUNCATE events"]
    statements += [f"INSERT {row} ON CONFLICT (stream, seq) DO UPDATE SET kind = 'x'"]
    for statement in statements:
        with pytest.raises(StorageError) as caught, log.database.connected() as connection:
            connection.exec_driver_sql(statement)
        assert "append-only" in str(caught.value.__cause__)
    assert list(log.read("a")) == events


def test_a_transaction_is_all_or_nothing(log):
    with pytest.raises(KeyError), log.transaction():
        log.append("a", chain(2))
        raise KeyError
    assert log.streams() == []


def test_a_failed_write_in_a_group_spares_the_others(log):
    with log.transaction():
        log.append("a", chain(1))
        with pytest.raises(Conflict):
            log.append("a", chain(3))
        log.append("b", chain(1))
    assert (log.length("a"), log.length("b")) == (1, 1)


def test_many_programs_may_create_one_database(database_url):
    def create(name):
        with closing(Log(database_url)) as log:
            log.append(name, chain(1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(create, "abcd"))
    with closing(Log(database_url)) as log:
        assert log.streams() == list("abcd")


def test_sqlite_is_durable(tmp_path):
    path = tmp_path / ("odd #name%.db" if os.name == "nt" else "odd ?name%.db")
    with closing(Log(path)) as log, log.database.connected() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    assert path.exists()


def test_a_lost_link_fails_once_and_reconnects(postgres_url):
    with closing(Log(postgres_url)) as log, closing(Log(postgres_url)) as other:
        for use in (lambda: log.append("a", chain(1)), lambda: log.length("a")):
            with other.database.connected() as connection:
                pid = log.database.driver.info.backend_pid
                connection.exec_driver_sql(f"SELECT pg_terminate_backend({pid}, 5000)")
            with pytest.raises(StorageError):
                use()
            use()
        assert log.length("a") == 1


def test_the_hash_is_as_documented():
    expected = sha256(b'ab\n1\nmoved\nT\n5\n{"a":1}').hexdigest()
    assert digest("ab", 1, "moved", '{"a":1}', "T", 5) == expected


@pytest.mark.parametrize("field", Event._fields)
def test_a_change_to_any_field_breaks_the_chain(field):
    events = chain(3)
    value = getattr(events[1], field)
    events[1] = events[1]._replace(**{field: value + type(value)(1)})
    with pytest.raises(BrokenChain, match="event 1"):
        list(checked(events))


def test_times_never_run_backwards():
    future = chain(1)[0]._replace(at="2999-01-01T00:00:00.000Z", clock=500)
    after = follow(future, "noted", {}, clock=20)
    assert (after.at, after.clock) == (future.at, 500)


@pytest.mark.parametrize(
    ("url", "cause"), [("nonsense", "cannot be read"), ("mysql://x/y", "not mysql")]
)
def test_a_bad_url_is_named(url, cause):
    with pytest.raises(StorageError, match=cause):
        Log(url)


def test_errors_hide_the_password(postgres_server):
    with pytest.raises(StorageError, match="missing_name") as caught:
        Log(postgres_server.replace("@", ":hunter2@") + "/missing_name")
    assert "hunter2" not in str(caught.value)
