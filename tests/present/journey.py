"""Plays each bundled game to its end, replays it and exports it, by models and intents alone.

`python -m tests.present.journey FOLDER` prints what came of each, and the modules that it took.
"""

import json
import sys
from pathlib import Path

from tests.present.driver import Driver, parts

SMALLEST = {"Sudoku": ["4×4"], "Battleship puzzle": ["6×6"]}
FORMATS = ("Save file", "Web page", "Picture", "Spreadsheet")


def play(ui):
    """Follow the hints, and press what the game asks for while there is none to be had."""
    for _ in range(1000):
        if ui.sees("Get help"):
            ui.tap("Get help")
        if ui.overlay:
            return ui.overlay["title"]
        model = ui.model
        hint = next(it for it in model["tools"] if it["id"] == "hint")
        ready = [it for it in model["primaries"] if it["enabled"]]
        if ready or hint["enabled"]:
            ui.tap(ready[-1] if ready else hint)
        else:
            ui.wait(0.5)
    raise AssertionError(f"The match does not end: {ui.texts()}")


def watch(ui):
    ui.tap("Replay")
    first = ui.model["boards"]
    ui.tap("Play")
    ui.wait(3600)
    slider = ui.model["slider"]
    assert ui.model["boards"] != first
    return [slider["value"], slider["maximum"]]


def export(ui, folder):
    for format in FORMATS:
        ui.tap("More")
        ui.tap("Save or export")
        ui.tap(format)
        ui.tap("Export")
        ui.type("Path", str(folder), enter=True)
        ui.tap("Save")
        assert ui.overlay is None, ui.texts()


def main(folder):
    found = {}
    with Driver() as ui:
        for title in [it["title"] for it in parts(ui.model, "Item") if it["look"] == "upright"]:
            ui.tap(f"{title} options")
            for choice in SMALLEST.get(title, ()):
                ui.tap(choice)
            ui.tap("Play", -1)
            found[title] = {"ending": play(ui), "replayed": watch(ui)}
            export(ui, folder)
            ui.key("escape", "escape")
    print(json.dumps({"games": found, "modules": sorted(sys.modules)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
