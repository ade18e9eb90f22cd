"""The installed app in a real X window, driven by xdotool.

An offscreen app of the same size tells where each control is; the clicks go to the real one.
"""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from PIL import ImageGrab

from ludolog.api import Game, Role
from ludolog.drawing.theme import rgb
from tests.command import LUDOLOG
from tests.needs import need
from tests.ui.driver import Driver
from tests.ui.playing import cell, move, play

WIDTH, HEIGHT = 1024, 640


@pytest.fixture
def display():
    need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    command += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Desktop:
    def __init__(self, display):
        self.display, self.app = display, None
        self.environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, timeout=60)
        return done.stdout.decode().strip()

    @contextmanager
    def running(self):
        """Run the app, and end it without warning."""
        with subprocess.Popen(LUDOLOG, env=self.environment, stderr=subprocess.PIPE) as self.app:
            try:
                self.xdotool("windowfocus", self.until_title("Ludolog"))
                yield
            finally:
                self.app.kill()
            assert b"Traceback" not in self.app.stderr.read()

    def until(self, test):
        deadline = time.monotonic() + 60
        while not (result := test()):
            assert self.app.poll() is None, self.app.stderr.read()
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return result

    def until_title(self, title):
        """Return the app's window, once it has this title."""

        def titled():
            windows = self.xdotool("search", "--pid", self.app.pid).split()
            return next((w for w in windows if self.xdotool("getwindowname", w) == title), None)

        return self.until(titled)

    def colour(self, place):
        return ImageGrab.grab(xdisplay=self.display).getpixel(_from_top(place))

    def until_colour(self, place, role):
        self.until(lambda: self.colour(place) == rgb(role))

    def click(self, place):
        self.xdotool("mousemove", *_from_top(place), "click", 1)

    def press(self, edge):
        """Click a primary button once it is there."""
        self.until_colour(edge, Role.ACCENT)
        self.click(edge)


def _from_top(place):
    return round(place[0]), HEIGHT - round(place[1])


def edge_of(box):
    return box.to_window(box.x + 8, box.center_y)


@pytest.mark.slow
def test_a_window_that_is_too_large_is_fitted_to_the_screen(display, host):
    host.settings.change(window=(2000, 500))
    desktop = Desktop(display)
    with desktop.running():
        window = desktop.until_title("Ludolog")
        place = desktop.xdotool("getwindowgeometry", "--shell", window).split()
    assert place[1:5] == ["X=0", "Y=70", f"WIDTH={WIDTH}", "HEIGHT=500"]


@pytest.mark.slow
def test_start_solve_reopen_win_and_replay(display, host, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("LUDOLOG_HOME", str(tmp_path / "twin"))
        with Driver(size=(WIDTH, HEIGHT)) as ui:
            beside = ui.find("Sliding puzzle options").parent.parts
            start = edge_of(next(box for box in beside if box.label == "Play"))
            twin = play(ui, ui.host.new("sliding"))
            cells = [cell(ui, index, 3) for index in range(9)]
            corner = ui.view.views[0].pixel(0.25, 0.25)
            first, *rest = twin.rules.slow(Game.play_out, twin.view(0))
            move(twin, str(first.tile))
            ui.tap("Back")
            resume = edge_of(ui.find("Resume"))
            twin.play(0, rest)
            play(ui, twin)
            ui.until("See board")
            ui.tap("See board")
            replay = edge_of(ui.find("Replay"))
            ui.tap("Replay")
            watched_corner = ui.view.views[0].pixel(0.25, 0.25)

    host.settings.change(window=(WIDTH, HEIGHT))
    desktop = Desktop(display)

    def slide(moves):
        for step in moves:
            before = match.cursor
            desktop.click(cells[match.view(0).index(step.tile)])
            desktop.until(match.refresh)
            assert match.cursor.parent is before

    with desktop.running():
        desktop.press(start)
        desktop.until_title("Sliding puzzle - Ludolog")
        (summary,) = host.library.summaries()
        match = host.open(summary.id)
        first, *rest = match.rules.slow(Game.play_out, match.view(0))
        slide([first])

    with desktop.running():
        desktop.press(resume)
        desktop.until_title("Sliding puzzle - Ludolog")
        slide(rest)
        assert match.outcome.winners == (0,)
        # The win screen is a card in the middle, over a dimmed board.
        desktop.until(lambda: desktop.colour((2, 2)) != rgb(Role.BACKGROUND))
        assert desktop.colour((WIDTH / 2 - 232, HEIGHT / 2)) == rgb(Role.SURFACE)
        desktop.xdotool("key", "Escape")
        desktop.until_colour(corner, Role.ACCENT)
        desktop.click(replay)
        desktop.until_title("Sliding puzzle replay - Ludolog")
        desktop.xdotool("key", "End")
        desktop.until_colour(watched_corner, Role.ACCENT)
