"""The log and the host: a durable move, a load, a seek, the list and an export's memory."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog.matches.record import Record
from ludolog_sliding.rules import Slide
from ludolog_storage.chain import follow
from tests.benchmarks.report import report, side_by_side, timed

MOVES = 200


def wander(match, count):
    """Return random legal moves from the match's position."""
    rng, tiles = Random(1), list(match.state(match.cursor))
    size, gap, moves = match.header.options["size"], tiles.index(0), []
    while len(moves) < count:
        row, column = divmod(gap, size)
        down, right = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if 0 <= row + down < size and 0 <= column + right < size:
            cell = gap + down * size + right
            moves.append(Slide(tiles[cell]))
            tiles[gap], tiles[cell], gap = tiles[cell], 0, cell
    return moves


def long_match(host, count, size=4):
    match = host.new("sliding", {"size": size}, seed=1)
    match.extend([(0, move) for move in wander(match, count)], joins=[False] * count)
    return match


def durable_move(folder, synchronous):
    """Return the seconds of a move through the host, and of a bare insert and commit."""
    with Host(Folders.under(folder / synchronous)) as host:
        match = host.new("sliding", {"size": 4}, seed=1)
        host.library.log.database.driver.execute(f"PRAGMA synchronous={synchronous}")
        moves = iter(wander(match, MOVES * 15))
        with closing(sqlite3.connect(folder / f"{synchronous}.db")) as bare:
            bare.execute("PRAGMA journal_mode=WAL")
            bare.execute(f"PRAGMA synchronous={synchronous}")
            bare.execute("CREATE TABLE events (stream, seq, payload, PRIMARY KEY (stream, seq))")
            numbers = iter(range(10**9))

            def ours():
                for _ in range(MOVES):
                    match.play(0, [next(moves)])

            def theirs():
                for _ in range(MOVES):
                    row = (match.id, next(numbers), "x" * 160)
                    bare.execute("INSERT INTO events VALUES (?, ?, ?)", row)
                    bare.commit()

            return [seconds / MOVES for seconds in side_by_side(ours, theirs, rounds=15)]


class Board(Aggregate):
    """The peer's aggregate. It applies no rules, which favours it."""

    @event("Slid")
    def slide(self, tile: int):
        self.last = tile


def loading(folder):
    count = 10_000
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/peer.db"}
    peer, board = Application(env=settings), Board()
    for number in range(count):
        board.slide(number % 15 + 1)
    peer.save(board)
    with Host(Folders.under(folder / "load")) as host:
        match = long_match(host, count)

        def decode():
            positions = list(Record(host.library.events(match.id)).positions.values())
            return [match.rules.unpack(p.name, p.data) for p in positions[1:]]

        ours, theirs, full, their_full = side_by_side(
            decode,
            lambda: list(peer.events.get(board.id)),
            lambda: host.open(match.id),
            lambda: peer.repository.get(board.id),
            rounds=9,
        )
    peer.close()

    def each(*times):
        return (
            " against ".join(f"{seconds / count * 1e6:.1f}" for seconds in times) + " us an event"
        )

    name = "Reading, checking and decoding 10,000 events, speed against eventsourcing's"
    report(f"{name} read", theirs / ours, at_least=3, detail=each(ours, theirs))
    name = "A full load with rules, speed against eventsourcing's load"
    report(name, their_full / full, at_least=1, detail=each(full, their_full))


def seeking(folder):
    with Host(Folders.under(folder / "seek")) as host:
        match_id = long_match(host, 100_000, size=10).id
        start = time.perf_counter()
        match = host.open(match_id)
        load, line = time.perf_counter() - start, match.cursor.line()
        times = [timed(partial(match.scene, 0, p)) * 1000 for p in Random(2).sample(line, 1000)]
    detail = f"median {quantiles(times)[1]:.2f} ms, after a load of {load:.1f} s"
    name = "The slowest of 1,000 seeks to a scene, in 100,000 moves at 10x10"
    report(name, max(times), "ms", at_most=16, detail=detail)


def fill(host, count):
    with host.library.transaction():
        for _ in range(count):
            host.new("sliding")


def first_page(folder):
    with Host(Folders.under(folder / "few")) as few, Host(Folders.under(folder / "all")) as many:
        fill(few, 100)
        fill(many, 10_000)
        pages = [partial(h.library.summaries, limit=20, archived=False) for h in (few, many)]
        small, large = side_by_side(*pages, rounds=201)
    detail = f"{large * 1000:.2f} against {small * 1000:.2f} ms"
    name = "The query for the first page of 10,000 matches, against 100"
    report(name, large / small, at_most=1.5, detail=detail)


def export_memory(folder):
    peaks = []
    for count in (100_000, 1_000_000):
        home = folder / str(count)
        with Host(Folders.under(home)) as host:
            match = long_match(host, 1)
            last = match.record.last
            move = {"seat": 0, "move": "slide", "data": {"tile": match.cursor.move.tile}}
            for _ in range(count // 10_000):  # One tile goes to and fro.
                events = [
                    last := follow(last, "moved", {"parent": last.seq, **move})
                    for _ in range(10_000)
                ]
                host.library.append(match.id, events, last.seq)
        program = (
            "import atexit; from ludolog.cli import main;"
            "peak = lambda: open('/proc/self/status').read().split('VmHWM:')[1].split()[0];"
            "atexit.register(lambda: print(peak()));"
            "main()"
        )
        command = [sys.executable, "-c", program, "export", "--all", "--output", home / "a.jsonl"]
        output = subprocess.check_output(command, env={**os.environ, "LUDOLOG_HOME": str(home)})
        peaks.append(int(output.split()[-1]) / 1024)
    detail = f"{peaks[1]:.0f} against {peaks[0]:.0f} MiB"
    name = "Peak memory to export 1,000,000 events, against 100,000"
    report(name, peaks[1] / peaks[0], at_most=1.2, detail=detail)


def moving(folder):
    ours, bare = durable_move(folder, "FULL")
    detail = f"{ours * 1000:.3f} against {bare * 1000:.3f} ms"
    report(
        "A durable move, against a bare insert and commit", ours / bare, at_most=1.6, detail=detail
    )
    ours, bare = durable_move(folder, "OFF")
    report(
        "The host's own share of a move, with no fsync on either side", (ours - bare) * 1e6, "us"
    )


def main():
    with TemporaryDirectory() as folder:
        for part in (moving, loading, seeking, first_page, export_memory):
            part(Path(folder))


if __name__ == "__main__":
    main()
