"""Taps, drags, presses keys and resizes at random, through every view.

LUDOLOG_FUZZ=20 tries that many seeds.
"""

from random import Random

import pytest

from ludolog.host import upkeep
from ludolog.present.app import SECTIONS
from tests.fuzz.mutants import TIMES
from tests.needs import live_in
from tests.present.playing import solution
from tests.ui.driver import SIZES, Window
from tests.ui.playing import in_threads

# isort: split
from ludolog_kivy.shell import Destination

KEYS = ["tab", "enter", "space", "left", "right", "up", "down", "1", "ctrl+z", "ctrl+y", "f1"]


def step(ui, rng, tmp_path):
    def point():
        return rng.uniform(0, Window.width - 1), rng.uniform(0, Window.height - 1)

    # Rooms and installs reach beyond the test, and a file dialog may have left its folder.
    app = ui.presenters
    strayed = not getattr([None, *app.overlays][-1], "folder", tmp_path).is_relative_to(tmp_path)
    looking_only = strayed or app.section in ("together", "plugins")
    controls = [box for box in ui.controls() if isinstance(box, Destination) or not looking_only]
    chance = rng.random()
    if chance < 0.08:
        ui.resize(*rng.choice(SIZES))
    elif chance < 0.14 or not controls:
        ui.key("escape")
    elif chance < 0.16:
        ui.background()
        ui.foreground()
    elif chance < 0.18:
        ui.set_dark(rng.random() < 0.5)
    elif chance < 0.24:
        ui.drag(point(), button=rng.choice(["right", "scrollup", "scrolldown"]))
    elif chance < 0.62 or looking_only:
        ui.tap(rng.choice(controls))
    elif chance < 0.78:
        ui.tap(point())
    elif chance < 0.88:
        ui.drag(point(), point(), steps=2)
    else:
        ui.key(rng.choice(KEYS))


@pytest.mark.parametrize("steps", [3, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.parametrize("seed", range(TIMES))
def test_no_input_raises_or_breaks_a_layout(ui, tmp_path, monkeypatch, seed, steps):
    live_in(monkeypatch, tmp_path)
    rng, app, won = Random(seed), in_threads(ui).presenters, ui.host.new("sliding")
    app.device.copy("")
    won.play(0, solution(won))
    ids = [ui.host.new(game, seed=seed).id for game in ui.host.catalog.games]
    starts = [(app.go, section) for section in SECTIONS]
    starts += [(app.play, match) for match in ids] + [(app.replay, match) for match in ids]
    for show, place in starts:
        app.go("home")
        show(ui.host.open(place) if place in ids else place)
        ui.pump()
        for _ in range(steps):
            step(ui, rng, tmp_path)
            ui.check_layout()
    app.go("home")
    assert [verdict for verdict in upkeep.verify(ui.host) if verdict.fault] == []
