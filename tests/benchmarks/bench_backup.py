"""Backup and restore of many matches: time and memory, in real processes, and bad files."""

import gzip
import os
import subprocess
import sys
import tempfile
from multiprocessing import get_context
from pathlib import Path
from random import Random

from ludolog.base.folders import Folders
from ludolog.engine.dealing import deal
from ludolog.host import Host
from tests.benchmarks.report import report
from tests.host.toys import Add, install

MOVES = 100


def fill(home, count):
    """Begin matches of `MOVES` moves, and name every tenth."""
    rng = Random(1)
    with install(Host(Folders.under(home))) as host, host.library.transaction():
        for number in range(count):
            match = host.begin(deal(host.rules("count"), {}, number))
            match.play(0, [Add(rng.randint(1, 3)) for _ in range(MOVES)])
            if number % 10 == 0:
                host.library.rename(match.id, f"Match {number}")


def cost(home, *arguments, code=0):
    """Return a command's CPU seconds and its peak megabytes."""
    command = [sys.executable, "-m", "ludolog", *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env={"LUDOLOG_HOME": str(home)}, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == code, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def costs(folder, count):
    old, new, file = folder / f"old{count}", tempfile.mkdtemp(dir=folder), folder / f"backup{count}"
    if not old.exists():
        # A child's peak memory starts from its parent's, so this process must stay small.
        filler = get_context("spawn").Process(target=fill, args=(old, count))
        filler.start()
        filler.join()
    file.unlink(missing_ok=True)
    return {
        "Backup": cost(old, "backup", file),
        "Restore": cost(new, "restore", file),
        "A second restore": cost(new, "restore", file),
    }


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The small runs stand on both sides of the large one, so drift falls on all alike.
        none, before, many, after = (costs(folder, count) for count in (0, 1000, 5000, 1000))
        for what, (seconds, peak) in many.items():
            start, few = none[what][0], (before[what][0] + after[what][0]) / 2
            detail = f"{seconds:.1f} s against {few:.1f} s of CPU, less {start:.1f} s to start"
            name = f"{what}, time a match, 5,000 matches against 1,000"
            report(name, (seconds - start) / 5 / (few - start), at_most=1.25, detail=detail)
            report(f"{what}, peak memory", peak, "MB", at_most=200)
        content = (folder / "backup5000").read_bytes()
        report(f"The file of 5,000 matches of {MOVES} moves", len(content) / 1e6, "MB")
        start = gzip.compress(b'{"format":"ludolog-backup","version":1}\n')
        for what, bad in {
            "cut off at its last byte": content[:-1],
            "changed near its end": content[:-999] + bytes(9) + content[-990:],
            "that unpacks to 16 GiB": start + gzip.compress(bytes(1 << 24)) * 1024,
        }.items():
            (folder / "bad").write_bytes(bad)
            seconds, _ = cost(folder / "empty", "restore", folder / "bad", code=1)
            name = f"Refusing a file {what}, against a restore"
            report(name, seconds / many["Restore"][0], at_most=0.2, detail=f"{seconds:.1f} s")


if __name__ == "__main__":
    main()
