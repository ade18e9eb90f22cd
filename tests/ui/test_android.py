"""What can be tried of the Android build on a desktop."""

import configparser
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# Runs main.py as Android would: optimised, with no command line, no pip and no subprocesses.
TOUR = """
import runpy, sys
sys.modules.update(dict.fromkeys(["typer", "rich", "pip"]))
sys.getandroidapilevel = lambda: 24
def refuse(event, _):
    if event in ("subprocess.Popen", "os.fork", "os.posix_spawn", "os.system"):
        raise PermissionError("no subprocesses here")
sys.addaudithook(refuse)

from ludolog_kivy import launch
def run():
    from tests.ui.driver import Driver
    with Driver(size=(800, 1280), covers=False) as ui:
        ui.until(lambda: not ui.app.pictures.busy)
        for section in ("History", "Scores", "Together", "Plugins", "Settings", "Play"):
            ui.go(section)
        for game in ui.host.catalog.games.values():
            ui.tap(f"{game.info.title} options")
            ui.tap("Play", -1)
            ui.until(lambda: hasattr(ui.screen, "table"))
            ui.resize(1280, 800)
            print(ui.app.title, ui.app.on_pause(), ui.app.on_resume())
            ui.resize(800, 1280)
            while ui.presenters.back():
                ui.pump()
        ui.app.device.copy("1 2 3 4 5 6 7 0 8")
        ui.tap("Paste")
        ui.until(lambda: hasattr(ui.screen, "table"))
        ui.key("left")
        ui.until("See board")
        print(ui.host.library.count(), ui.host.library.count(finished=True))
launch.run = run
runpy.run_path("ui_kivy/main.py", run_name="__main__")
"""


@pytest.mark.slow
def test_the_app_runs_optimised_and_without_subprocesses(tmp_path):
    environment = {**os.environ, "ANDROID_PRIVATE": str(tmp_path)}
    del environment["LUDOLOG_HOME"]
    result = subprocess.run(
        [sys.executable, "-OO", "-c", TOUR],
        env=environment,
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    assert "Sudoku - Ludolog True None\n" in result.stdout
    assert result.stdout.endswith("5 1\n")
    assert (tmp_path / "ludolog" / "ludolog.db").is_file()


def test_the_spec_lists_every_dependency_but_the_command_line_s():
    spec = configparser.ConfigParser()
    spec.read(ROOT / "ui_kivy" / "buildozer.spec")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    assert needed - set(spec["app"]["requirements"].split(",")) == {"typer", "rich"}
    assert (ROOT / "ui_kivy" / spec["app"]["icon.filename"]).is_file()
