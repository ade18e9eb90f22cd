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
