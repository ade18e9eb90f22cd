"""`ludolog web serve` with real Chromium tabs, over loopback.

A tap is timed in the page, from the event that ends it to the first change of the DOM.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

from ludolog.base.folders import Folders
from ludolog.host import Host
from tests.benchmarks.bench_network import cpu_seconds
from tests.benchmarks.report import report
from tests.present.playing import blanks, middle, move
from tests.web.driver import NAME, PHONE, Tab, chromium

BROWSERS, SECONDS = 30, 30
_STOPWATCH = """() => {
  const board = document.querySelector(".playable");
  let began = 0;
  window.times = [];
  window.start = (time) => (began = time);
  addEventListener("pointerup", (event) => start(event.timeStamp), true);
  new MutationObserver(() => {
    if (began) times.push(performance.now() - began);
    began = 0;
  }).observe(board, {subtree: true, childList: true, attributes: true});
}"""
_KEEP_PLAYING = """(seconds) => void (window.played = (async () => {
  const keys = ["1", "2"].map((key) => document.querySelector(`.key[aria-label="${key}"]`));
  for (let n = 0; n < seconds; n++) {
    await new Promise((done) => setTimeout(done, 500 + 1000 * Math.random()));
    start(performance.now());
    keys[n % 2].click();
  }
})())"""


@contextmanager
def serving(home):
    command = [sys.executable, "-m", "ludolog", "web", "serve", "--port", "0", "--allow-host", NAME]
    ways = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, env={"LUDOLOG_HOME": str(home)}, **ways) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()


def tap_times(tab, match, size, count=60):
    """Select a blank, enter a digit and take that back untimed, at about four taps a second."""
    tab.page.evaluate(_STOPWATCH)
    rng, selecting, entering = Random(1), [], []
    for number in range(count):
        cell = blanks(match)[number % len(blanks(match))]
        key = tab.control(str(rng.randint(1, 9))).bounding_box()
        places = tab.point(*middle(cell, size)), (key["x"] + 20, key["y"] + 20)
        for place, times in zip(places, (selecting, entering), strict=True):
            time.sleep(0.15)
            tab.fingers("Start", place)
            time.sleep(0.03)  # With no time between them, the lift queues behind the press.
            tab.fingers("End")
            tab.settle()
            times += tab.page.evaluate("times.splice(0)")
        tab.key("Control+z")
    assert len(selecting) == len(entering) == count
    return selecting, entering


def report_taps(name, times, target):
    for what, taken in zip(("selecting a cell", "entering a digit"), times, strict=True):
        p95, detail = quantiles(taken, n=20)[-1], f"median {median(taken):.1f} ms"
        report(f"{name}, {what}, p95", p95, "ms", at_most=target, detail=detail)


def taps(host, browser, link):
    tab = Tab(browser, link)
    tab.until("Games")
    tab.rest()
    sizes = "performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)"
    frames = tab.app("JSON.stringify([app.frame, ...app.pictures.values()]).length")
    files = tab.page.evaluate(sizes)
    detail = f"{files / 1000:.0f} KB of files, and Home's JSON counted before its compression"
    report("The first load", (files + frames) / 1000, "KB", at_most=400, detail=detail)
    for size, target in ((9, 30), (16, 50)):
        match = host.new("sudoku", {"size": size, "level": "hard"}, seed=1)
        if size == 16:
            move(match, *(f"r{n // 16 + 1}c{n % 16 + 1}:123456789ABCDEFG" for n in blanks(match)))
        tab.resume(match)
        notes = sum(each.bit_count() for each in match.view(0).notes)
        report_taps(f"{size}x{size} with {notes:,} notes", tap_times(tab, match, size), target)
        tab.tap("Back")
    tab.context.close()


def crowd(host, browser, link, server):
    tabs = []
    for seed in range(BROWSERS):
        match = host.new("sudoku", seed=seed + 2)
        tabs.append(tab := Tab(browser, link, PHONE))
        tab.resume(match)
        tab.touch(*middle(blanks(match)[0], 9))
        tab.page.evaluate(_STOPWATCH)
    before = cpu_seconds(server)
    for tab in tabs:
        tab.page.evaluate(_KEEP_PLAYING, SECONDS)
    times = [it for tab in tabs for it in tab.page.evaluate("played.then(() => times)")]
    cost = 1000 * (cpu_seconds(server) - before) / len(times)
    detail = f"median {median(times):.1f} ms, of {len(times)} moves"
    detail += f"; {cost:.1f} ms of server CPU a move"
    name = f"{BROWSERS} browsers, each with a move a second, p99"
    report(name, quantiles(times, n=100)[-1], "ms", at_most=100, detail=detail)


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        Host(Folders.under(Path(home))) as host,
        serving(home) as (server, link),
        chromium() as browser,
    ):
        taps(host, browser, link)
        crowd(host, browser, link, server)


if __name__ == "__main__":
    main()
