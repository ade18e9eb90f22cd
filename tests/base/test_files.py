import json
import os
from threading import Timer

import pytest

from ludolog.api import LudologError
from ludolog.base import files
from ludolog.base.files import FileExists, writing
from ludolog.base.settings import Settings, SettingsFile


def test_a_file_is_replaced_whole_and_only_when_asked(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with pytest.raises(FileExists), writing(path):
        pass
    with pytest.raises(KeyError), writing(path, overwrite=True) as file:
        file.write(b"half")
        raise KeyError
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
    with writing(path, overwrite=True, private=True) as file:
        file.write(b"new")
    assert path.read_text() == "new"
    assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path):
    (path := tmp_path / "a").write_text("old")
    Timer(0.1, path.open().close).start()
    with writing(path, overwrite=True) as file:
        file.write(b"new")
    assert path.read_text() == "new"


@pytest.mark.skipif(os.name != "nt", reason="only Windows protects an open file")
def test_a_file_that_stays_open_is_named_and_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BUSY_WAIT", 0.1)
    (path := tmp_path / "a").write_text("old")
    refused = pytest.raises(LudologError, match="open in another program")
    with path.open(), refused, writing(path, overwrite=True) as file:
        file.write(b"new")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_two_programs_keep_each_others_settings_and_unknown_ones(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"sound": true}')
    one, two = SettingsFile(path), SettingsFile(path)
    one.change(theme="dark")
    two.change(player=" Zoë\n", scale=2)
    assert SettingsFile(path).values == Settings(theme="dark", player="Zoë", scale=2)
    assert json.loads(path.read_text())["sound"] is True


@pytest.mark.parametrize(
    ("text", "theme"),
    [("{", "light"), ("[1]", "light"), ("\0", "light"), ('{"theme":"dark","scale":0}', "dark")],
)
def test_damaged_settings_are_reported_and_kept_aside(tmp_path, text, theme):
    (path := tmp_path / "settings.json").write_text(text)
    settings = SettingsFile(path)
    assert "damaged" in settings.problem and settings.values == Settings(theme=theme)
    settings.change(motion=False)
    assert (tmp_path / "settings.json.damaged").read_text() == text
    assert not SettingsFile(path).problem
