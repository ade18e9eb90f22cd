"""Recovery with each page of a database zeroed in turn, and how its time grows."""

import tempfile
import time
from functools import partial
from pathlib import Path

from ludolog.base.folders import Folders
from ludolog.host import Host, recovery
from tests.benchmarks.report import report, timed
from tests.host import wrecks


def filled(folder, count):
    host = Host(Folders.under(folder), folder / "ludolog.db")
    wrecks.fill(host, count)
    return host, host.database.read_bytes()


def every_page(folder):
    host, data = filled(folder / "sound", 200)
    before, pages = wrecks.contents(host), len(data) // wrecks.PAGE
    with_events = dict(wrecks.pages_of(host.database, "events"))
    suffered, wrong = [], []
    for page in range(1, pages + 1):
        try:
            suffered.append(len(wrecks.try_page(folder / "try", data, before, page, with_events)))
        except AssertionError:
            wrong.append(page)
    name = f"Of {pages} pages of 200 matches, those whose loss costs more or is reported wrongly"
    report(name, len(wrong), "pages", at_most=0, detail=", ".join(map(str, wrong)))
    detail = f"at most {max(suffered)}; none for {suffered.count(0)} pages"
    report("Lost or cut short by one page", sum(suffered) / pages, "matches", detail=detail)


def growth(folder):
    times = []
    for count in (500, 5000):
        _, data = filled(folder / str(count), count)
        host = wrecks.home_with(folder / "try", wrecks.zeroed(data, 2))
        times.append(timed(partial(recovery.recover, host), time.process_time))
    detail = f"{times[1]:.1f} s against {times[0]:.1f} s of CPU time"
    report("Recovering 5,000 matches against 500", times[1] / times[0], detail=detail)


def main():
    with tempfile.TemporaryDirectory() as folder:
        every_page(Path(folder))
        growth(Path(folder))


if __name__ == "__main__":
    main()
