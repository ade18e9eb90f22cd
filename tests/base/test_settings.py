"""A slip in a settings file that was edited by hand."""

import re
from pathlib import Path

import pytest

from ludolog.base.settings import SettingsFile

TRAILING_COMMA = Path(__file__).with_name("settings-trailing-comma.json").read_text()
SOUND = TRAILING_COMMA.replace("],", "]")
CHOSEN, ALL = ("ludolog-lights-out",), ("ludolog-2048", "ludolog-lights-out")


@pytest.mark.parametrize(
    ("text", "line", "player", "off"),
    [
        (TRAILING_COMMA, 13, "Ann", CHOSEN),
        (TRAILING_COMMA.replace("\n", "\r\n"), 13, "Ann", CHOSEN),
        (SOUND.replace('"light",', '"light"'), 3, "Ann", CHOSEN),
        (SOUND.replace("true", "True"), 4, "Ann", CHOSEN),
        (SOUND.replace('"Ann"', "'Ann'"), 6, "Player", CHOSEN),
        (SOUND.replace('"player"', '"playr"'), 6, "Player", CHOSEN),
        (SOUND.replace("1.0", "100"), 5, "Ann", CHOSEN),
        (SOUND.replace('-out"', '-out",'), 12, "Ann", ALL),
        (SOUND.replace('-out"', '-out"], "ludolog-2048"'), 13, "Ann", ALL),
        (SOUND.replace('"ludolog-lights-out"', "7"), 11, "Ann", ALL),
        (re.sub(r"(?s)\[\s*(\"ludolog.*?\")\s*]", r"\1", SOUND), 11, "Ann", ALL),
        (SOUND.replace("disabled_plugins", "disabled-plugin"), 11, "Ann", ALL),
        (SOUND[: SOUND.index('  "lock')], 7, "Ann", ALL),
        ("", 1, "Player", ALL),
    ],
)
def test_the_line_is_named_and_no_plugin_is_switched_on(tmp_path, text, line, player, off):
    (path := tmp_path / "settings.json").write_bytes(text.encode())
    settings = SettingsFile(path, lambda: ALL)
    assert re.search(rf"line {line}\b", settings.problem)
    assert ("ludolog-2048" in settings.problem) == (off == ALL)
    assert (settings.values.player, settings.values.disabled_plugins) == (player, off)
    settings.change(theme="dark")
    again = SettingsFile(path)
    assert (again.problem, again.values) == ("", settings.values)
    assert (tmp_path / "settings.json.damaged").read_bytes() == text.encode()


def test_a_file_with_few_or_unknown_keys_is_sound(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"theme": "dark", "sound": true}')
    settings = SettingsFile(path, lambda: ALL)
    assert not settings.problem and not settings.values.disabled_plugins
