import subprocess
import sys

import pytest

from tests.command import as_json, ok, refused, spawn


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.mark.slow
def test_a_new_game_passes_its_test_installs_and_plays(index):
    name = "9-taps"
    assert ok("plugins", "new", name) == name
    tests = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=name, capture_output=True)
    assert b"2 passed" in tests.stdout, tests.stdout
    ok("plugins", "install", name)
    match = ok("new", name)
    ok("move", match, *range(1, 10))
    assert as_json("show", match)["finished"]


def test_the_check_reads_a_folder_and_says_what_to_mend(tmp_path):
    ok("plugins", "new", "tap")
    assert spawn("plugins", "check", "tap", "--matches", 1).stdout.startswith("tap passes")
    code = tmp_path / "work" / "tap" / "ludolog_tap.py"
    code.write_text(code.read_text("utf-8").replace("move=", "key='a', move="), "utf-8")
    result = spawn("plugins", "check", ".", "--matches", 1, cwd="tap")
    assert result.returncode == 1
    assert "Two nodes of the board 'grid' have the key 'a'" in result.stdout
    assert result.stderr.endswith("The check found 1 fault.\n")


@pytest.mark.parametrize(
    "text", ["", "[project", "project = 3", "[project.entry-points]\nludolog=1"]
)
def test_a_folder_with_no_game_is_refused(text, tmp_path):
    (tmp_path / "work" / "pyproject.toml").write_text(text)
    assert "pyproject.toml" in refused("plugins", "check", ".")


@pytest.mark.parametrize("name", ["My Game", "../up", "a_b", "a-", "sudoku", "kivy", "x" * 65])
def test_a_bad_name_makes_nothing(name, tmp_path):
    assert name[:20] in refused("plugins", "new", name)
    assert list((tmp_path / "work").iterdir()) == []


def test_a_folder_is_never_overwritten():
    ok("plugins", "new", "tap")
    assert "already exists" in refused("plugins", "new", "tap")
