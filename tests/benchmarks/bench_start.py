"""From starting the process to a complete home screen, against an empty Kivy app.

Both sides get the same Kivy environment and window size, and are timed from outside. Ludolog
starts as `ludolog` does, on a database with matches to continue.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from ludolog.base.folders import Folders
from ludolog.host import Host
from tests.benchmarks.report import report
from tests.exports.playing import studied

ROUNDS = 9
KIVY = {
    **dict.fromkeys(("KIVY_NO_ARGS", "KIVY_NO_CONFIG", "KIVY_NO_FILELOG"), "1"),
    **dict.fromkeys(("KIVY_WINDOW", "KIVY_TEXT", "KIVY_IMAGE"), "sdl2"),
    "KIVY_LOG_MODE": "PYTHON",
}

# Prints a line once a frame is shown of which `complete` approves.
WATCH = """
import os, time
def watch(complete):
    from kivy.clock import Clock
    from kivy.core.window import Window
    def flip(flip=Window.flip):
        flip()
        if complete():
            print(time.process_time(), flush=True)
            os._exit(0)
    Window.flip = flip
    Clock.schedule_interval(lambda _: complete() and Window.canvas.ask_update(), 0)
    Clock.schedule_once(lambda _: os._exit(1), 60)
"""
EMPTY = """
from kivy.config import Config
for key, value in dict(width=1120, height=680, multisamples=0).items():
    Config.set("graphics", key, value)
for provider in set(Config.options("input")) - {"mouse"}:
    Config.remove_option("input", provider)
from kivy.app import App
watch(lambda: True)
App().run()
"""
LUDOLOG = """
from ludolog_kivy import launch
def open_window(open_window=launch.open_window):
    open_window()
    from kivy.app import App
    def complete():
        app = App.get_running_app()
        return "library" in vars(app.host) and not app.pictures.busy
    watch(complete)
launch.open_window = open_window
from ludolog.cli import main
main()
"""


def start(script, home):
    """Return the seconds to the complete frame, and the CPU time."""
    environment = {"SDL_VIDEODRIVER": "offscreen", **os.environ, **KIVY, "LUDOLOG_HOME": home}
    # An installed program has its bytecode, so both sides get a cache of it.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment["PYTHONPYCACHEPREFIX"] = str(Path(home, "bytecode"))
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", WATCH + script],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as child:
        cpu = float(child.stdout.readline())
        return time.perf_counter() - began, cpu


def main():
    with tempfile.TemporaryDirectory() as home:
        with Host(Folders.under(Path(home)), Path(home) / "ludolog.db") as host:
            for game in host.catalog.games:
                studied(host.new(game, seed=1))
        rounds = [[start(script, home) for script in (EMPTY, LUDOLOG)] for _ in range(ROUNDS + 1)]
    # The first round fills the caches.
    (empty, empty_cpu), (complete, cpu) = (
        map(median, zip(*side, strict=True)) for side in zip(*rounds[1:], strict=True)
    )
    detail = f"{complete:.2f} s against {empty:.2f} s; {cpu / empty_cpu:.2f}x in CPU time"
    name = "Start to a complete home screen, against an empty Kivy app"
    report(name, complete / empty, at_most=2, detail=detail)


if __name__ == "__main__":
    main()
