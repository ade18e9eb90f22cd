import json
import os

import pytest

from ludolog.api import LudologError, read_text
from ludolog.base.files import FileExists, writing
from ludolog.base.settings import Settings, SettingsFile


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (path := tmp_path / "a").write_bytes("Zoë\r\n1\xa02\r3".encode(encoding))
    assert read_text(path) == "Zoë\n1 2\n3"


@pytest.mark.parametrize(
    ("size", "cause"), [(10, "not a text file"), (2**31, "over the limit of 16 MiB")]
)
def test_binary_and_huge_files_are_refused(tmp_path, size, cause):
    with (tmp_path / "a").open("wb") as file:
        file.truncate(size)
    with pytest.raises(LudologError, match=cause):
        read_text(tmp_path / "a")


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
