"""Whatever comes in from outside is taken whole, or refused in our own words."""

import json
import zlib
from base64 import b32decode, b32encode
from collections import Counter
from random import Random

import pytest

from ludolog.api import BadOption, BadPuzzle, Game, LudologError
from ludolog.base.folders import Folders
from ludolog.engine.dealing import read_puzzles
from ludolog.host import Host, backup, challenges, collections, upkeep
from ludolog.present import wire
from ludolog_storage.chain import canonical, digest
from tests.exports.playing import branched, finished
from tests.forgery import sealed, text_of
from tests.fuzz import samples
from tests.fuzz.mutants import TIMES, spoiled_data, spoiled_text
from tests.host.backup.homes import everything
from tests.present.driver import Driver, parts


@pytest.mark.parametrize("game", samples.GAMES)
def test_a_spoiled_puzzle_file(extras, host, game):
    rules, rng, results = host.rules(game), Random(game), Counter()
    for text in samples.files_of(rules):
        assert read_puzzles(rules, text)
        for _ in range(15 * TIMES):
            try:  # A game's crash would come as a PluginError.
                rules.call(Game.start, read_puzzles(rules, spoiled_text(text, rng))[0].setup)
                results["taken"] += 1
            except BadPuzzle:
                results["refused"] += 1
    assert results["taken"] and results["refused"]


@pytest.mark.parametrize(
    "game", ["sliding", "sudoku", "battleship-puzzle", "2048", "lights-out", "minesweeper"]
)
def test_a_spoiled_challenge_code(extras, ui, game):
    code, rng = challenges.of_match(finished(ui.host, game), True).code, Random(game)
    letters = code.partition("-")[2]
    data = json.loads(zlib.decompress(b32decode(letters + "=" * (-len(letters) % 8))))
    results = Counter()
    for _ in range(30 * TIMES):
        packed = zlib.compress(json.dumps(spoiled_data(data, rng)).encode())
        text = rng.choice([f"LUDO1-{b32encode(packed).decode()}"] * 3 + [spoiled_text(code, rng)])
        try:
            dealt = challenges.read(text).dealt(ui.host.rules(game))
        except LudologError as error:
            assert type(error) in (challenges.BadCode, LudologError, BadOption), error
            results["refused"] += 1
            continue
        if dealt.game == game:
            ui.app.go("home")
            match = ui.play(ui.host.begin(dealt))
            assert ui.model["boards"] and ui.host.open(match.id).header.origin == "challenge"
            results["taken"] += 1
    assert results["refused"] > results["taken"]


def test_a_spoiled_intent(ui):
    rng, results = Random(1), Counter()
    matches = [finished(ui.host, "sliding"), *(ui.host.new(it) for it in ui.host.catalog.games)]
    places = [(ui.app.go, it) for it in ("home", "history", "scores", "settings")]
    for show, place in [*places, (ui.app.replay, matches[0]), *((ui.app.play, m) for m in matches)]:
        for number in range(40 * TIMES):
            if number % 10 == 0:
                ui.app.go("home")
                show(place if isinstance(place, str) else ui.host.open(place.id))
                ui.settle()
            try:
                intent = wire.intent(spoiled_data(rng.choice(_intents(ui, rng)), rng))
            except LudologError:
                results["refused"] += 1
            else:
                results[ui.app.send(intent)] += 1
                ui.settle()  # It raises any fault that the app has logged.
    assert results["refused"] and results[True] and results[False]
    assert not any(verdict.fault for verdict in upkeep.verify(ui.host))


def _intents(ui, rng):
    """Return one sound intent of each kind. None opens a file, a room or a socket."""
    layer, model = ui.app.screen.number, ui.model
    ids = [it["id"] for it in parts(model, "Field", "Slider", "Chart")] or ["name"]
    board = rng.choice(model.get("boards") or [{"key": "board"}])["key"]
    tap = {"type": "Tap", "board": board, "x": rng.uniform(0, 9), "y": rng.uniform(0, 9)}
    gestures = (
        tap,
        {"type": "Hold", "at": tap},
        {"type": "Swipe", "direction": "left", "start": tap},
        {"type": "Drag", "start": tap, "x": 2.0, "y": 2.0, "done": rng.random() < 0.5},
    )
    return (
        *({"type": "Touched", "layer": layer, "gesture": gesture} for gesture in gestures),
        {"type": "Pressed", "layer": layer, "id": "undo", "row": 0},
        {"type": "Edited", "layer": layer, "id": rng.choice(ids), "value": rng.choice(["7", 7])},
        {"type": "Keystroke", "name": rng.choice(["left", "5"]), "ctrl": False, "shift": True},
        {"type": "Pasted", "text": "1 2 3 4 5 6 7 0 8"},
        {"type": "Dismissed", "layer": layer},
        {"type": "Resized", "portrait": True, "compact": True},
    )


def test_a_spoiled_backup(host, tmp_path):
    host.settings.change(theme="dark", last_options={"sliding": {"size": 4}})
    host.library.rename(finished(host, "sudoku").id, "First")
    host.library.archive(branched(host, "sliding").id, False)
    sliding = host.rules("sliding")
    collections.add(host, sliding, read_puzzles(sliding, "1 2 0 3\n\n0 2 1 3"), "Two")
    backup.write(host, path := tmp_path / "backup")
    lines, rng, results = [*map(json.loads, text_of(path).splitlines())], Random(1), Counter()
    for number in range(30 * TIMES):
        text = "".join(json.dumps(it, separators=(",", ":")) + "\n" for it in _forged(lines, rng))
        path.write_bytes(sealed(text.encode()))
        with Host(Folders.under(tmp_path / str(number))) as home:
            try:
                backup.restore(home, path)
            except backup.BadBackup:
                assert everything(home) == ({}, [])
                results["refused"] += 1
                continue
            results["taken"] += 1
            assert not backup.write(home, tmp_path / f"{number}/again").damaged
            with Driver(home) as ui:
                for section in ("History", "Scores", "Settings", "Play"):
                    ui.go(section)
                    assert not ui.sees("failed to open")
                for summary in home.library.summaries():
                    ui.app.attempt(lambda summary=summary: ui.app.open_match(summary))
                    ui.settle()
    assert results["taken"] and results["refused"]


def _forged(lines, rng):
    """Spoil one line of a backup, and mend the chains, so that the deeper checks are reached."""
    target, seq, new = rng.randrange(1, len(lines)), 0, ""
    for number, line in enumerate(lines):
        is_event = isinstance(line, list) and len(line) == 5
        if number == target and not (is_event and rng.random() < 0.8):
            yield spoiled_data(line, rng)
        elif is_event:
            kind, payload, at, clock, stored = line
            if digest("", 0, kind, payload, at, clock) == stored:
                seq, new = 0, ""
            if number == target:
                payload = canonical(spoiled_data(json.loads(payload), rng))
            seq, new = seq + 1, digest(new, seq, kind, payload, at, clock)
            yield [kind, payload, at, clock, new]
        else:
            yield line
