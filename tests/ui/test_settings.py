import pytest
from PIL import Image

from ludolog_kivy.kit import dp, look
from tests.ui.driver import Driver


def test_settings_take_effect_at_once_and_survive_a_restart(ui, tmp_path):
    ui.go("Settings")
    ui.check_every_size()
    ui.type("Player name", "<b>=1+1[size=x]Zoë")
    for label in ("Dark", "Motion", "Lock the window's size", "150%"):
        ui.tap(label)
    assert (look.dark, look.motion, dp(100)) == (True, False, 150)
    ui.restart()
    assert (look.dark, look.motion, dp(100)) == (True, False, 150)
    assert ui.host.settings.values.lock_size
    assert ui.host.new("sliding").players[0].name == "<b>=1+1[size=x]Zoë"
    ui.screenshot(tmp_path / "home.png")
    assert Image.open(tmp_path / "home.png").getpixel((140, 4)) == (0x12, 0x16, 0x1F)


def test_no_scale_hides_the_way_back(ui):
    ui.go("Settings")
    ui.tap("300%")
    assert ui.toast == "This window has room for 200%."
    ui.check_every_size()
    ui.tap("100%")
    assert dp(100) == 100


@pytest.mark.parametrize("text", ['{"theme": "dark", "scale": 0', '{"scale": -3, "window": "x"}'])
def test_a_damaged_settings_file_is_reported_and_kept(home_folder, text):
    home_folder.mkdir()
    (home_folder / "settings.json").write_text(text)
    with Driver() as ui:
        assert ui.sees("settings.json is damaged")
        ui.go("Settings")
        ui.tap("Dark")
        ui.restart()
        assert look.dark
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


def test_a_field_is_cleared_and_pasted_into_by_touch(ui):
    ui.go("Settings")
    ui.app.copy("Zoë\n")
    field = ui.find("Player name")
    end = field.to_window(field.right - 20, field.center_y)
    for text in ("Player", "", "Zoë"):
        ui.tap(end)
        assert (field.text.strip(), field.focused) == (text, True)
