import pytest

from ludolog.base.settings import SettingsFile
from tests.present.driver import Driver
from tests.present.looking import MARKUP, choose


def appearance(ui):
    return [ui.display[name] for name in ("dark", "motion", "scale")]


def test_settings_take_effect_at_once_and_survive_a_restart(ui):
    ui.go("Settings")
    ui.type("Player name", MARKUP)
    choose(ui, "Dark", "Motion", "Lock the window's size", "150%")
    assert appearance(ui) == [True, False, 1.5] and ui.device.window.locked
    ui.restart()
    assert appearance(ui) == [True, False, 1.5]
    assert (ui.host.settings.values.lock_size, ui.host.settings.values.window) == (
        True,
        (1280, 800),
    )
    assert ui.host.new("sliding").players[0].name == MARKUP


@pytest.mark.parametrize(
    "then",
    [lambda ui: ui.wait(1), lambda ui: ui.background(), lambda ui: ui.go("Play")],
    ids=["a pause", "going to the background", "leaving"],
)
def test_a_name_is_saved_after(ui, then):
    ui.go("Settings")
    ui.type("Player name", "Zoë")
    then(ui)
    assert SettingsFile(ui.host.settings.path).values.player == "Zoë"


def test_a_scale_that_the_window_has_no_room_for_says_so(ui):
    ui.device.largest_scale = 2
    ui.go("Settings")
    ui.tap("200%")
    assert ui.toast == ""
    ui.tap("300%")
    assert ui.toast == "This window has room for 200%."


def test_the_size_lock_is_offered_only_where_there_is_a_window(ui):
    ui.device.window.lock = lambda locked: False
    ui.go("Settings")
    ui.tap("Lock the window's size")
    assert "next starts" in ui.toast
    ui.device.window = None
    ui.go("Settings")
    assert not ui.sees("Lock the window's size")


def test_a_setting_that_cannot_be_saved_says_so_and_holds_for_this_run(ui, tmp_path):
    (tmp_path / "file").touch()
    ui.host.settings.path = tmp_path / "file" / "settings.json"
    ui.go("Settings")
    ui.tap("Dark")
    assert ui.overlay["title"] == "That did not work" and ui.display["dark"]


@pytest.mark.parametrize("text", ['{"motion": false, "scale": 0', '{"scale": -3, "window": "x"}'])
def test_a_damaged_settings_file_is_reported_and_kept(home_folder, text):
    home_folder.mkdir()
    (home_folder / "settings.json").write_text(text)
    with Driver() as ui:
        assert ui.sees("settings.json is damaged")
        ui.go("Settings")
        ui.tap("Dark")
        ui.restart()
        assert ui.display["dark"]
        assert not ui.sees("is damaged")
    assert [path.read_text() for path in home_folder.glob("settings*damaged*")] == [text]


def test_the_notice_of_damaged_settings_can_be_put_away_for_good(home_folder):
    home_folder.mkdir()
    (home_folder / "settings.json").write_text("{")
    with Driver() as ui:
        ui.tap("OK")
        assert not ui.sees("is damaged")
        ui.restart()
        assert not ui.sees("is damaged")
    assert [path.read_text() for path in home_folder.glob("settings*damaged*")] == ["{"]
