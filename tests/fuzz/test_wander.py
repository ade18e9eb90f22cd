"""Presses, edits, gestures and keys at random, through every screen."""

from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

from ludolog.engine.dealing import read_puzzles
from ludolog.host import challenges, collections, upkeep
from ludolog.present.app import SECTIONS
from tests.exports.playing import finished
from tests.fuzz.mutants import TIMES, spoiled_text
from tests.needs import live_in
from tests.network.party import Party
from tests.plugins.building import plugin
from tests.present.driver import parts
from tests.present.playing import boards, host_briskly, join

KEYS = ["enter", "space", "left", "right", "up", "down", "1", "h", "p", "ctrl+z", "ctrl+y", "f1"]
SCREENS = {
    *("Home", "History", "Scores", "Together", "Plugins", "Settings", "Play", "Replay"),
    *("Calendar", "Collection", "Gallery", "Devices", "Room", "Round"),
}


def gesture(rng, board):
    def point():
        return {"x": rng.uniform(0, board["width"]), "y": rng.uniform(0, board["height"])}

    start = {"board": board["key"], **point()}
    tap = {"type": "Tap", **start}
    swipe = {"type": "Swipe", "direction": rng.choice(["left", "right", "up", "down"])}
    drag = {"type": "Drag", **point(), "done": rng.random() < 0.7}
    return rng.choice([tap, tap, {**(drag if board["drags"] else swipe), "start": start}])


def step(ui, rng, folder, places):
    """Do one thing. A field that names a server, a package or a file gets only one of `places`."""
    strayed = not getattr([None, *ui.app.overlays][-1], "folder", folder).is_relative_to(folder)
    model, chance = ui.model, rng.random()
    if chance < 0.04:
        ui.send("Resized", portrait=rng.random() < 0.5, compact=rng.random() < 0.5)
    elif chance < 0.06:
        ui.background()
        ui.foreground()
    elif chance < 0.12:
        ui.wait(rng.choice([0.2, 1.5]))
    elif chance < 0.16 or strayed:
        ui.key("escape")
    elif chance < 0.22 and (sliders := [*parts(model, "Slider", "Chart")]):
        ui.edit(rng.choice(sliders)["id"], rng.randrange(-2, 9))
    elif chance < 0.3 and (fields := [*parts(model, "Field")]):
        field = rng.choice(fields)
        texts = places.get(field["label"], [spoiled_text(field["text"] or "7", rng)])
        ui.edit(field["id"], rng.choice(texts))
    elif chance < 0.5 and model.get("boards"):
        ui.gesture(gesture(rng, rng.choice(model["boards"])))
    elif chance < 0.88 and (able := [it for it in ui.controls() if it.get("enabled", True)]):
        ui.tap(rng.choice(able))
    else:
        ui.key(rng.choice(KEYS))


def enter_room(ui, party, server, game, to_play):
    ann = party.create(server, game)
    ui.app.go("together")
    join(ui, server.address, ann.ticket.code)
    ui.until("In the room")
    ann.ready()
    if to_play:
        ui.tap("Ready")
        ui.until(lambda: boards(ui))


def starts(ui, party, server, seed):
    """Yield a way to each screen."""
    app, host, sliding = ui.app, ui.host, ui.host.rules("sliding")
    won = finished(host, "sliding", seed=seed)
    kept = collections.add(host, sliding, read_puzzles(sliding, "1 2 0 3\n\n0 2 1 3"), "Two")
    yield from (partial(app.go, section) for section in SECTIONS)
    yield from (partial(app.calendar, sliding), partial(app.collection, kept))
    yield from (app.more_games, app.pair_devices)
    raced = host.begin(challenges.of_match(won, with_result=True).dealt(sliding))
    for match in [won, raced, *(host.new(game, seed=seed) for game in host.catalog.games)]:
        if match.header.game in host.catalog.games:  # It may have been removed meanwhile.
            yield partial(app.play, host.open(match.id))
            yield partial(app.replay, host.open(match.id))
    for game, to_play in (("sliding", False), ("sudoku", True), ("battleship", True)):
        yield partial(enter_room, ui, party, server, game, to_play)


@pytest.mark.parametrize("steps", [12, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("seed", range(TIMES))
def test_no_input_raises_or_damages_a_match(ui, tmp_path, monkeypatch, seed, steps):
    live_in(monkeypatch, tmp_path)
    host_briskly(monkeypatch)
    rng, seen = Random(seed), set()
    with Party(tmp_path / "others") as party:
        party.inbox, party.until = SimpleNamespace(put=ui.app.soon), ui.until
        server = party.serve()
        places = {
            **dict.fromkeys(("Address", "Server"), ("", server.address)),
            "Package name or git URL": ("", "lights-out", str(plugin(tmp_path, "wander"))),
            "Path": (str(tmp_path), str(tmp_path / "missing")),
            "File name": ("", "saved", "saved.jsonl"),
        }
        for start in starts(ui, party, server, seed):
            ui.app.go("home")
            start()
            ui.settle()
            for _ in range(steps):
                seen.add(type(ui.screen).__name__.removesuffix("Screen"))
                step(ui, rng, tmp_path, places)
                named = [(it["row"], it["id"]) for it in ui.controls()]
                assert len(named) == len(set(named)), named
        ui.app.go("home")
    assert seen == SCREENS
    assert [verdict for verdict in upkeep.verify(ui.host) if verdict.fault] == []
