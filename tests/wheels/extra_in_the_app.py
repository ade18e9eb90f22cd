"""The life of an extra game in one run of the app. `test_extras` runs it from the wheel."""

import sys
from importlib.util import find_spec
from pathlib import Path

import ludolog
from ludolog.present.dialogs.export import open_export
from tests.ui.driver import Driver


def install(ui, folder):
    ui.go("Plugins")
    ui.drop(folder)
    assert ui.sees("It runs with your rights")
    ui.tap("Install")
    ui.until(lambda: not ui.sees("Installing"), timeout=600)
    assert ui.sees("Version 1.0.0"), ui.texts()


def tap_light(ui, row, col):
    ui.tap(ui.view.views[0].pixel(col - 0.5, row - 0.5))


def export(ui, match_id, target):
    open_export(ui.presenters, [match_id])
    ui.until("Export this match")
    ui.tap("Export")
    ui.type("File name", str(target))
    ui.tap("Save")
    ui.until(f"Saved {target.name}")


def main(folder):
    assert Path(ludolog.__file__).is_relative_to(sys.prefix)
    assert find_spec("pip") is None
    with Driver() as ui:
        install(ui, folder)
        ui.tap("Lights Out")
        ui.until(lambda: hasattr(ui.screen, "table"))
        match = ui.screen.table.match
        for cell in ((1, 1), (2, 3), (5, 5)):
            tap_light(ui, *cell)
        ui.tap("Undo")
        assert match.cursor.depth == 2
        left_at = match.rules.position(match.view(0))
        ui.key("escape")
        export(ui, match.id, Path("before.jsonl").absolute())

        ui.tap("Remove ludolog-lights-out")
        ui.tap("Remove")
        ui.go("Play")
        assert not ui.sees("Lights Out")
        ui.go("History")
        ui.until("Lights Out")
        export(ui, match.id, Path("after.jsonl").absolute())

        install(ui, folder)
        ui.go("Play")
        ui.until("Resume")
        ui.tap("Resume")
        ui.until(lambda: hasattr(ui.screen, "table"))
        resumed = ui.screen.table.match
        assert (resumed.id, resumed.rules.position(resumed.view(0))) == (match.id, left_at)
        ui.tap("Redo")
        tap_light(ui, 3, 3)
        assert resumed.cursor.depth == 4


if __name__ == "__main__":
    main(Path(sys.argv[1]))
