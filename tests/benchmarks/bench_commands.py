"""What real commands cost: the start of `ludolog show`, and an import beside a check."""

import os
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from ludolog.base.folders import Folders
from ludolog.host import Host
from tests.benchmarks.bench_log import long_match
from tests.benchmarks.report import report, side_by_side

MATCHES = 1000


def python(home, *arguments):
    # An installed program has its bytecode, so both sides get a cache of it.
    environment = {**os.environ, "LUDOLOG_HOME": str(home), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)


def ludolog(home, *arguments):
    python(home, "-m", "ludolog", *arguments)


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def showing(home):
    with Host(Folders.under(home)) as host:
        matches = {game: host.new(game, seed=1).id for game in host.catalog.games}
    calls = [partial(ludolog, home, "show", match) for match in matches.values()]
    bare = partial(python, home, "-c", "import sqlalchemy")
    *ours, theirs = side_by_side(*calls, bare, rounds=11, clock=children_cpu)
    for game, seconds in zip(matches, ours, strict=True):
        name = f"CPU time of `ludolog show` for {game}, against importing SQLAlchemy"
        report(name, seconds / theirs, at_most=1.6, detail=f"{seconds:.2f} against {theirs:.2f} s")


def importing(folder, moves):
    home, file = folder / f"played{moves}", folder / f"{moves}.jsonl"
    with Host(Folders.under(home)) as host, host.library.transaction():
        for _ in range(MATCHES):
            long_match(host, moves)
    ludolog(home, "export", "--all", "--output", file)
    imported, verified = side_by_side(
        lambda: ludolog(tempfile.mkdtemp(dir=folder), "import", file),
        partial(ludolog, home, "verify"),
    )
    name = f"Importing {MATCHES:,} matches of {moves} moves, against verifying them"
    detail = f"{imported:.2f} against {verified:.2f} s"
    report(name, imported / verified, at_most=1.5, detail=detail)


def main():
    with tempfile.TemporaryDirectory() as name:
        showing(Path(name, "shown"))
        for moves in (10, 100):
            importing(Path(name), moves)


if __name__ == "__main__":
    main()
