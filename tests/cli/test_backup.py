import subprocess
import time
from random import Random

import pytest

from ludolog.base.folders import Folders
from ludolog.host import Host, backup
from ludolog.host.backup import belongings, file
from tests.command import LUDOLOG, as_json, ok, refused, run
from tests.host.backup.homes import begun, everything
from tests.host.backup.test_file import damage


def test_a_home_moves_to_another_device(host, tmp_path, monkeypatch):
    ok("rename", ok("new", "sliding"), "Mine")
    host.settings.change(player="Zoë")
    listed, path = as_json("list"), tmp_path / "my backup"
    assert ok("backup", path) == ok("backup", path) == f"Backed up 1 match to {path}."
    monkeypatch.setenv("LUDOLOG_HOME", str(tmp_path / "new"))
    assert "--force overwrites it" in refused("backup", path)
    assert ok("restore", path) == "1 match added, 1 setting taken."
    assert ok("restore", path) == "1 match already here."
    assert as_json("list") == listed


def test_missing_plugins_are_named(tmp_path):
    with (tmp_path / "backup").open("wb") as out:
        file.pack(out, belongings.Belongings({}, ("ludolog-2048",)), [])
    said = run("restore", tmp_path / "backup").err
    assert said.startswith("Install these plugins again: ludolog-2048. The gallery has 2048: ")


def test_a_damaged_match_is_named_and_the_rest_are_saved(host, tmp_path):
    bad, sound = ok("new", "sliding"), ok("new", "sliding")
    damage(host, "UPDATE events SET clock = 7 WHERE stream = ?", bad)
    result = run("backup", tmp_path / "backup")
    assert result.code == 1 and f"{bad} is damaged: event 0 does not match its hash." in result.err
    assert list(dict(backup.streams(tmp_path / "backup"))) == [sound]


def test_mistakes_name_their_cause(tmp_path):
    ok("export", ok("new", "sliding"), "-o", tmp_path / "save.jsonl")
    assert "`ludolog import` adds its matches" in refused("restore", tmp_path / "save.jsonl")
    assert "No such file" in refused("backup", tmp_path / "gone" / "backup")
    assert "it is not a file" in refused("backup", tmp_path)
    assert "must be a file" in refused("restore", "-")


@pytest.mark.slow
def test_after_a_kill_at_any_moment_a_second_try_finishes(toys, tmp_path):
    def start(*arguments, home):
        environment = {"LUDOLOG_HOME": str(home)}
        return subprocess.Popen([*LUDOLOG, *arguments], env=environment, stdout=subprocess.DEVNULL)

    def seconds(*arguments, home):
        began = time.monotonic()
        assert start(*arguments, home=home).wait() == 0
        return time.monotonic() - began

    def kill(*arguments, home, within):
        process = start(*arguments, home=home)
        time.sleep(rng.uniform(0.4, 1) * within)  # Before that, Python is still starting.
        process.kill()
        process.wait()

    with toys.library.transaction():
        for _ in range(200):
            toys.library.rename(begun(toys, 1, 1, 1, 3).id, "Named")
    rng, whole, expected = Random(1), tmp_path / "whole", everything(toys)
    writing = seconds("backup", whole, home=toys.folders.data)
    restoring = seconds("restore", whole, home=tmp_path / "timed")
    for number in range(3):
        path, home = tmp_path / f"backup{number}", tmp_path / f"home{number}"
        kill("backup", path, home=toys.folders.data, within=writing)
        assert not path.exists() or path.read_bytes() == whole.read_bytes()
        backup.write(toys, path)
        kill("restore", path, home=home, within=restoring)
        with Host(Folders.under(home)) as new:
            assert everything(new) in (({}, []), expected)
            backup.restore(new, path)
            assert everything(new) == expected
