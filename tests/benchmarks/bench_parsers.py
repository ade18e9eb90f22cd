"""What the readers of outside input cost at ten times the usual size, against that size."""

import json
import tempfile
import time
import zlib
from base64 import b32decode, b32encode
from contextlib import suppress
from functools import partial
from pathlib import Path

from ludolog.api import BadPuzzle, Game
from ludolog.base.folders import Folders
from ludolog.engine.dealing import deal, read_puzzles
from ludolog.engine.rules import Rules
from ludolog.host import Host, backup, challenges
from ludolog.present import wire
from tests.benchmarks.bench_log import long_match
from tests.benchmarks.report import report, side_by_side
from tests.extras.nonogram.puzzles import GAME as NONOGRAM
from tests.fuzz import samples

PUZZLES, MATCHES = 100, 100


def compare(usual, tenfold, rounds=3):
    """Return the ratio of two calls' CPU times, and the second's in seconds."""
    small, large = side_by_side(usual, tenfold, rounds=rounds, clock=time.process_time)
    return large / small, large


def tell(name, ratio, seconds):
    report(f"{name}, ten times the size", ratio, detail=f"{seconds * 1000:.3g} ms")


def puzzle_files(rules):
    def read(text):
        with suppress(BadPuzzle):  # A format that holds one puzzle refuses the rest.
            read_puzzles(rules, text)

    found = []
    for sample in samples.files_of(rules):
        files = ("\n\n".join([sample] * count) for count in (PUZZLES, 10 * PUZZLES))
        found.append(compare(*(partial(read, text) for text in files)))
    name = f"{PUZZLES} puzzles of {rules.info.id}, the worst of {len(found)} files"
    tell(name, *map(max, zip(*found, strict=True)))


def codes(host):
    rules = host.rules("sudoku")
    code = challenges.of_match(host.begin(deal(rules, {}, 1)), False).code
    letters = code.partition("-")[2]
    data = json.loads(zlib.decompress(b32decode(letters + "=" * (-len(letters) % 8))))
    assert rules.call(Game.start, challenges.read(code).dealt(rules).setup)
    data[3] = " ".join(map(str, range(1000, 1550)))
    long = "LUDO1-" + b32encode(zlib.compress(json.dumps(data).encode())).decode().rstrip("=")
    assert len(long) >= 10 * len(code)
    tell("A challenge code", *compare(*(partial(challenges.read, it) for it in (code, long)), 201))


def intents():
    def read(text):
        return wire.intent(json.loads(text))

    texts = (json.dumps({"type": "Pasted", "text": "1.3\n" * count}) for count in (2500, 25_000))
    tell("An intent with 10,000 characters", *compare(*(partial(read, it) for it in texts), 201))


def backups(folder):
    def restore(path):
        with Host(Folders.under(Path(tempfile.mkdtemp(dir=folder)))) as home:
            backup.restore(home, path)

    calls = []
    for count in (MATCHES, 10 * MATCHES):
        with Host(Folders.under(folder / str(count))) as host:
            with host.library.transaction():
                for _ in range(count):
                    long_match(host, 100)
            backup.write(host, path := folder / f"{count}.ludolog-backup")
        calls.append(partial(restore, path))
    tell(f"A backup of {MATCHES} matches, restored", *compare(*calls))


def main():
    with tempfile.TemporaryDirectory() as name, Host(Folders.under(Path(name))) as host:
        games = {**host.catalog.games, "nonogram": Rules(NONOGRAM)}
        for game in samples.GAMES:
            puzzle_files(games[game])
        codes(host)
        intents()
        backups(Path(name))


if __name__ == "__main__":
    main()
