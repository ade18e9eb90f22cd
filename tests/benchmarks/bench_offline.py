"""The offline app in Chromium: its size, its start, a move and its memory. It needs npm."""

import gzip
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from ludolog.base.folders import Folders
from ludolog.host import Host, backup
from tests.benchmarks import bench_start
from tests.benchmarks.bench_web import report_taps, tap_times
from tests.benchmarks.report import report
from tests.exports.playing import studied
from tests.web.offline.tablet import PATH, StaticHost, Tablet, restored

ROUNDS = 7
# Notes when Home first shows, and when it first takes a tap with all its pictures drawn.
_WATCH = """new MutationObserver(() => {
  if (document.querySelector("main.layer")) window.shown ??= performance.now();
  const ready = document.querySelector("main.layer:not([inert]) [aria-label^=Resume]");
  const drawn = document.querySelectorAll(".picture:not(.blank) svg").length >= 7;
  if (ready && drawn) window.playable ??= performance.now();
}).observe(document, {subtree: true, childList: true, attributes: true})"""


def megabytes(browser):
    """Return the proportional set size of the tab's process, and of all the browser's.

    The tab's, which has its workers, is the largest of those that draw a page.
    """
    sizes = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            group = int((process / "stat").read_text().rpartition(")")[2].split()[2])
            if group == browser:
                size = int(re.search(r"Pss: +(\d+)", (process / "smaps_rollup").read_text())[1])
                draws = b"--type=renderer" in (process / "cmdline").read_bytes()
                sizes.append((size * 1024 / 1e6, draws))
    return max(size for size, draws in sizes if draws), sum(size for size, _ in sizes)


def starts(tablet, home):
    """Both sides have a match of each game. The browser is started anew, and not timed."""
    with Host(Folders.under(home)) as host:
        for game in host.catalog.games:
            studied(host.new(game, seed=1))
        backup.write(host, path := home / "desk.ludolog-backup")
    tab = restored(tablet, path, "matches added")
    tab.rest()
    tab.page.wait_for_timeout(500)
    rounds = []
    for _ in range(ROUNDS + 1):
        tablet.quit()
        native = bench_start.start(bench_start.LUDOLOG, str(home))[0]
        tablet.launch()
        tablet.context.add_init_script(_WATCH)
        time.sleep(1)
        page = tablet.open().page
        page.wait_for_function("window.playable")
        rounds.append([native, *(page.evaluate(f"{it} / 1000") for it in ("shown", "playable"))])
    native, shown, playable = map(median, zip(*rounds[1:], strict=True))
    detail = f"{playable:.2f} s against {native:.2f} s; Home shows after {shown:.2f} s"
    name = "A warm start to a playable Home, against the native app's"
    report(name, playable / native, at_most=2.5, detail=detail)
    tablet.quit()


def moves(tablet, home):
    tab = tablet.open()
    with Host(Folders.under(home)) as host:
        twin = host.new("sudoku", {"level": "hard"}, seed=1)
        tab.tap("Paste")
        tab.control("Text to open").fill("".join(map(str, twin.view(0).grid)))
        tab.page.get_by_role("button", name="Open", exact=True).tap()
        assert tab.match_id
        report_taps("9x9", tap_times(tab, twin, 9), 30)
    tablet.quit()


def memory(tablet):
    tab, samples = tablet.open(), []
    tab.start("Sliding puzzle", "10×10")
    tab.tap("More", "Solve it for me")
    if tab.model["type"] == "Dialog":
        tab.tap(tab.model["actions"][-1]["label"])
    tab.until("Solving")
    while len(samples) < 60:
        samples.append((tab.sees("Moves\n0\n"), *megabytes(tablet.pid)))
        time.sleep(0.1)
    for searching, what in ((True, "is solved"), (False, "solution is played out")):
        own, whole = max(sizes for early, *sizes in samples if early == searching)
        detail = f"{whole:.0f} MB with the rest of the browser"
        report(f"The tab's process while a 10x10 {what}", own, "MB", at_most=350, detail=detail)
    tablet.quit()


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, home = Path(name), Path(name, "home")
        build = ["-m", "ludolog", "web", "build", folder / PATH]
        os.environ["LUDOLOG_HOME"] = str(home)
        subprocess.run([sys.executable, *build], check=True, stdout=subprocess.DEVNULL)
        files = [it.read_bytes() for it in (folder / PATH).rglob("*") if it.is_file()]
        size = sum(len(gzip.compress(data, 6)) for data in files) / 1e6
        report("The whole site, gzipped", size, "MB", at_most=13)
        static = StaticHost(folder)
        tablet, began = Tablet(playwright, folder / "profile", static.link), time.monotonic()
        tablet.open().rest()
        report("The first start, over loopback", time.monotonic() - began, "s")
        static.stop()
        tablet.quit()
        starts(tablet, home)
        moves(tablet, home)
        memory(tablet)


if __name__ == "__main__":
    main()
