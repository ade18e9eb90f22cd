"""Presses, edits, gestures and keys at random, through every screen.

LUDOLOG_WANDERS=20 tries that many seeds.
"""

import os
from random import Random

import pytest

from ludolog.host import upkeep
from ludolog.present.app import SECTIONS
from tests.present.driver import parts
from tests.present.playing import solution

KEYS = ["enter", "space", "left", "right", "up", "down", "1", "h", "p", "ctrl+z", "ctrl+y", "f1"]


def gesture(rng, board):
    def point():
        return {"x": rng.uniform(0, board["width"]), "y": rng.uniform(0, board["height"])}

    start = {"board": board["key"], **point()}
    tap = {"type": "Tap", **start}
    swipe = {"type": "Swipe", "direction": rng.choice(["left", "right", "up", "down"])}
    drag = {"type": "Drag", **point(), "done": rng.random() < 0.7}
    return rng.choice([tap, tap, {**(drag if board["drags"] else swipe), "start": start}])


def step(ui, rng, tmp_path):
    # Rooms and installs reach beyond the test, and a file dialog may have left its folder.
    folder = getattr([None, *ui.app.overlays][-1], "folder", tmp_path)
    looking_only = ui.app.section in ("together", "plugins") or not folder.is_relative_to(tmp_path)
    model, chance = ui.model, rng.random()
    if chance < 0.04:
        ui.send("Resized", portrait=rng.random() < 0.5, compact=rng.random() < 0.5)
    elif chance < 0.06:
        ui.background()
        ui.foreground()
    elif chance < 0.12:
        ui.wait(rng.choice([0.2, 1.5]))
    elif chance < 0.18 or looking_only:
        ui.key("escape")
    elif chance < 0.24 and (sliders := [*parts(model, "Slider", "Chart")]):
        ui.edit(rng.choice(sliders)["id"], rng.randrange(-2, 9))
    elif chance < 0.5 and model.get("boards"):
        ui.gesture(gesture(rng, rng.choice(model["boards"])))
    elif chance < 0.85 and (able := [it for it in ui.controls() if it.get("enabled", True)]):
        ui.tap(rng.choice(able))
    else:
        ui.key(rng.choice(KEYS))


@pytest.mark.parametrize("steps", [12, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("seed", range(int(os.environ.get("LUDOLOG_WANDERS", "1"))))
def test_no_input_raises_or_damages_a_match(ui, tmp_path, monkeypatch, seed, steps):
    monkeypatch.setenv("HOME", str(tmp_path))
    rng, app, won = Random(seed), ui.app, ui.host.new("sliding", seed=seed)
    won.play(0, solution(won))
    ids = [won.id, *(ui.host.new(game, seed=seed).id for game in ui.host.catalog.games)]
    starts = [(app.go, section) for section in SECTIONS]
    starts += [(show, match) for show in (app.play, app.replay) for match in ids]
    for show, place in starts:
        app.go("home")
        show(ui.host.open(place) if place in ids else place)
        ui.settle()
        for _ in range(steps):
            step(ui, rng, tmp_path)
            named = [(it["row"], it["id"]) for it in ui.controls()]
            assert len(named) == len(set(named)), named
    app.go("home")
    assert [verdict for verdict in upkeep.verify(ui.host) if verdict.fault] == []
