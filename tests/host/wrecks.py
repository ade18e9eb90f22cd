"""Homes with a damaged database, and what recovery must make of each."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

from ludolog.base.folders import Folders
from ludolog.host import Host, recovery
from ludolog_storage.chain import follow
from tests.host.toys import add, install

PAGE = 4096


def fill(host, count, seed=1):
    """Play matches of every sort, a few moves at a time, so that their rows interleave."""
    rng, library = Random(seed), install(host).library
    with library.transaction():
        matches = [host.new("count", {"goal": rng.choice([6, 999, 999])}) for _ in range(count)]
        for match in rng.choices(matches, k=count * 4):
            for _ in range(rng.randint(1, 6)):
                if match.outcome is None:
                    add(match, rng.randint(1, 3))
        for number, match in enumerate(matches):
            if number % 10 == 0 and match.outcome is None:  # It needs overflow pages.
                note(host, match.id, "bookmarked", position=0, name=match.id * rng.randint(99, 999))
            if number % 3 == 0:
                library.rename(match.id, f"Match {number}")
            if number % 7 == 0:
                library.archive(match.id)
            if number % 5 == 0:
                library.strike(match.id, ["time"])
            if number % 4 == 0:
                library._add_fact(match.id, "arrived", source="import")
    host.close()


def note(host, match_id, kind, **payload):
    last = max(host.library.events(match_id))
    host.library.log.append(match_id, [follow(last, kind, payload, last.clock)])
    host.library.rebuild(match_id)


def contents(host):
    """Return each match's summary and events, by its id."""
    with host:
        matches = host.library.summaries()
        return {match.id: (match, list(host.library.events(match.id))) for match in matches}


def zeroed(data, *pages):
    data = bytearray(data)
    for page in pages:
        data[(page - 1) * PAGE : page * PAGE] = bytes(PAGE)
    return data


def home_with(folder, data):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "ludolog.db").write_bytes(data)
    return Host(Folders.under(folder))


def pages_of(path, table):
    """Return a table's pages in SQLite's own words: (number, type), the root first."""
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT pageno, pagetype FROM dbstat WHERE name = ? ORDER BY path"
        return connection.execute(query, [table]).fetchall()


def harmed_by(page, data, before):
    """Return the matches with an event on a page, by its bytes and not by the reader under test.

    A long event repeats its match's id, and ends with its hash.
    """
    content = data[(page - 1) * PAGE : page * PAGE]
    return {
        match_id
        for match_id, (_, events) in before.items()
        if match_id.encode() in content or any(e.hash[-12:].encode() in content for e in events)
    }


def check(host, before, report):
    """Hold a report to the truth, and return the matches that are not as they were."""
    after, named = contents(host), {}
    for loss in report.losses:
        named.setdefault(loss.id, {})[loss.kind] = loss
    assert set(after) <= set(before) and set(named) <= set(before)
    assert report.matches == len(after)
    changed = {match_id for match_id in before if after.get(match_id) != before[match_id]}
    for match_id, (was, had) in before.items():
        now, kept = after.get(match_id, (None, []))
        losses = named.get(match_id, {})
        assert kept == had[: len(kept)]
        if not kept:
            assert "lost" in losses or (report.untraced and not losses)
            continue
        assert "lost" not in losses
        assert now.unranked or not was.unranked, "a match began to rank"
        assert now.struck == was.struck or losses.keys() & {"strikes", "facts"} or now.unranked
        if cut := losses.get("cut"):
            assert cut.kept == len(kept) < len(had) and cut.had in (0, len(had))
        assert losses or report.untraced or match_id not in changed
        assert len(kept) == len(had) or losses.keys() & {"cut", "maybe-cut"}
    return changed


def try_page(folder, data, before, page, event_pages):
    """Zero one page and recover. Return the matches that suffered, which the report must name."""
    host = home_with(folder, zeroed(data, page))
    try:
        report = recovery.recover(host)
    except recovery.NotDamaged:  # The page was free.
        assert contents(host) == before
        return set()
    changed = check(host, before, report)
    assert changed <= (harmed_by(page, data, before) if page in event_pages else set())
    assert changed == {loss.id for loss in report.losses if loss.kind != "strikes"}
    assert {loss.kind for loss in report.losses} <= {"lost", "cut", "strikes"}
    assert not report.untraced and (page in event_pages or report.complete)
    return changed
