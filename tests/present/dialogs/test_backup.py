from datetime import date

import pytest

from ludolog.base.workers import Workers
from ludolog.host import backup
from ludolog.host.backup import rolling
from ludolog.plugins.discovery import Plugin
from tests.command import ok
from tests.host.backup.test_file import damage
from tests.present.driver import Driver


@pytest.fixture
def theirs(elsewhere, tmp_path):
    elsewhere.library.rename(elsewhere.new("sliding").id, "From the tablet")
    elsewhere.settings.change(theme="dark", player="Zoë")
    elsewhere.catalog.plugins["ludolog-2048"] = Plugin("ludolog-2048", "1")
    backup.write(elsewhere, tmp_path / "tablet")
    return tmp_path / "tablet"


def back_up(ui, folder):
    ui.host.settings.change(folder=str(folder))
    ui.go("Settings")
    ui.tap("Back up")
    ui.tap("Save")
    return folder / f"ludolog-{date.today()}.ludolog-backup"


def test_settings_writes_a_backup(ui, tmp_path):
    match = ui.host.new("sliding")
    path = back_up(ui, tmp_path)
    assert ui.toast == f"Backed up 1 match to {path.name}."
    assert list(dict(backup.streams(path))) == [match.id]


def test_a_damaged_match_is_named(ui, tmp_path):
    bad, _ = ui.host.new("sliding"), ui.host.new("sliding")
    damage(ui.host, "UPDATE events SET clock = 7 WHERE stream = ?", bad.id)
    back_up(ui, tmp_path)
    assert ui.sees("The backup lacks 1 damaged match") and ui.sees(f"{bad.id}: event 0")


@pytest.mark.parametrize("pool", [None, pytest.param(Workers, marks=pytest.mark.slow)])
def test_settings_restores_one_and_its_settings_take_effect(theirs, pool):
    with Driver(pool=pool) as ui:
        ui.go("Settings")
        ui.tap("Restore")
        ui.type("Path", str(theirs), enter=True)
        ui.tap("Restore")
        ui.until("1 match added, 2 settings taken.")
        assert ui.sees("Install these plugins again: ludolog-2048.")
        ui.tap("OK")
        assert ui.sees("From the tablet") and ui.display["dark"]
        assert ui.host.settings.values.player == "Zoë"


def test_a_dropped_backup_asks_first(ui, theirs):
    ui.drop(theirs)
    ui.tap("Cancel")
    assert ui.host.library.count() == 0
    ui.drop(theirs)
    ui.tap("Restore")
    assert ui.host.library.count() == 1


def test_a_bad_file_says_what_it_is(ui, theirs, tmp_path):
    theirs.write_bytes(theirs.read_bytes()[:-20])
    ui.drop(theirs)
    ui.tap("Restore")
    assert ui.sees("is cut off")
    ui.tap("OK")
    ok("export", ok("new", "sliding"), "-o", tmp_path / "save.jsonl")
    ui.go("Settings")
    ui.tap("Restore")
    ui.type("Path", str(tmp_path / "save.jsonl"), enter=True)
    assert ui.sees("save.jsonl is a save file, not a backup. Open file")


def test_an_automatic_backup_brings_back_a_deleted_database(ui):
    ui.go("Settings")
    ui.tap("Automatic backups")
    assert ui.sees("There is none yet")
    match = ui.host.new("sliding")
    rolling.roll(ui.host, date(2026, 3, 4))
    ui.host.close()
    ui.host.database.unlink()
    ui.restart()
    ui.go("Settings")
    for label in ("Automatic backups", "Restore 2026-03-04", "Restore"):
        ui.tap(label)
    assert ui.host.library.ids() == [match.id]
