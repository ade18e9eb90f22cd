"""History with many matches: its first page, and scrolling."""

import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from ludolog.base.folders import Folders
from ludolog.engine.dealing import deal
from ludolog.host import Host
from tests.benchmarks.report import report, timed
from tests.exports.playing import studied
from tests.ui.driver import Driver


def filled(folder, count):
    host = Host(Folders.under(folder), folder / "ludolog.db")
    deals = [deal(host.rules("sliding"), {}, seed) for seed in range(50)]
    with host.library.transaction():
        for number in range(count):
            studied(host.begin(deals[number % len(deals)]))
    return host


def first_page(ui):
    ui.presenters.go("history")
    while ui.pump(1) or ui.app.pictures.busy:
        pass
    ui.pump(1)


def page_times(host):
    with Driver(host) as ui:
        ui.until(lambda: not ui.app.pictures.busy)
        return [timed(partial(first_page, ui)) for _ in range(8)]


def frame_times(host, start, step):
    from ludolog_kivy.kit.scroll import VirtualList

    with Driver(host) as ui:
        first_page(ui)
        [rows] = ui.boxes(VirtualList)

        def frame(number):
            rows.scroll_to(start * rows.extent() + number * step)
            ui.pump(1)

        return sorted(timed(partial(frame, n), time.process_time) for n in range(300))


def main():
    with tempfile.TemporaryDirectory() as folder:
        few, many = (filled(Path(folder, str(count)), count) for count in (100, 10_000))
        rounds = [[page_times(host) for host in (few, many)] for _ in range(5)]
        small, large = (
            median(t for run in side for t in run) for side in zip(*rounds, strict=True)
        )
        detail = f"{large * 1000:.1f} ms against {small * 1000:.1f} ms"
        name = "History's first page, 10,000 matches against 100"
        report(name, large / small, at_most=1.5, detail=detail)
        frames = frame_times(many, 0.95, 24)
        detail = f"median {median(frames) * 1000:.1f} ms; CPU time, without drawing"
        name = "A frame of scrolling near the end of 10,000 matches, 95th percentile"
        report(name, frames[len(frames) * 95 // 100] * 1000, "ms", detail=detail)


if __name__ == "__main__":
    main()
