"""Extra games, from an installed wheel with neither pip nor uv beside it."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.extras.loading import EXTRAS, GAMES
from tests.wheels.conftest import ROOT

pytestmark = pytest.mark.installs


@pytest.fixture
def run(installed_wheel, tmp_path, monkeypatch):
    folders = os.environ["PATH"].split(os.pathsep)
    monkeypatch.setenv(
        "PATH", os.pathsep.join(f for f in folders if not shutil.which("uv", path=f))
    )
    monkeypatch.delenv("PYTHONPATH", raising=False)

    def run(program, *arguments):
        command = [installed_wheel / program, *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=900)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


def test_install_play_undo_export_remove_export_reinstall_resume(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))  # For the driver: none of Ludolog is at the root.
    run("python", "-m", "tests.wheels.extra_in_the_app", EXTRAS / "lights-out")
    before, after = ((tmp_path / f"{name}.jsonl").read_text() for name in ("before", "after"))
    assert before == after
    assert (before.count('"moved"'), before.count('"cursor"')) == (3, 1)
    assert run("ludolog", "verify") == "1 match verified."


def test_each_extra_builds_installs_and_passes_the_check(run, installed_wheel, tmp_path):
    def environment():
        return {path.name for path in installed_wheel.parent.rglob("*.dist-info")}

    before = environment()
    for game in GAMES:
        build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / game]
        subprocess.run([*build, EXTRAS / game], check=True, capture_output=True)
        run("ludolog", "plugins", "install", next((tmp_path / game).glob("*.whl")))
        assert "passes" in run("ludolog", "plugins", "check", game, "--matches", "1")
    assert {game["id"] for game in json.loads(run("ludolog", "games", "--json"))} > set(GAMES)
    assert environment() == before


def test_the_wheel_can_scaffold_a_game(run):
    run("ludolog", "plugins", "new", "taps")
    assert "passes" in run("ludolog", "plugins", "check", "taps", "--matches", "1")
