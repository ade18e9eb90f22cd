"""What can be tried of the Android build on a desktop."""

import configparser
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageChops

ROOT = Path(__file__).parents[2]

# Runs main.py as Android would: optimised, with no command line, no pip and no subprocesses.
TOUR = """
import os, runpy, sys
sys.modules.update(dict.fromkeys(["typer", "rich", "pip"]))
sys.getandroidapilevel = lambda: 24
def refuse(event, _):
    if event in ("subprocess.Popen", "os.fork", "os.posix_spawn", "os.system"):
        raise PermissionError("no subprocesses here")
sys.addaudithook(refuse)

from ludolog_kivy import launch
def run():
    if "MESA_GLES_VERSION_OVERRIDE" in os.environ:
        launch.prepare((800, 1280))
        from kivy.graphics import cgl
        cgl.cgl_get_backend_name = lambda **_: "angle_sdl2"  # Only then does Kivy ask for ES.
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
        ui.wait(0.2)
        ui.screenshot(os.environ["ANDROID_PRIVATE"] + "/board.png")
        from kivy.graphics.opengl import GL_VERSION, glGetString
        print(glGetString(GL_VERSION).decode())
        ui.key("left")
        ui.until("See board")
        print(ui.host.library.count(), ui.host.library.count(finished=True))
launch.run = run
runpy.run_path("ui_kivy/main.py", run_name="__main__")
"""


GLES_2 = {"KIVY_GL_BACKEND": "sdl2", "MESA_GLES_VERSION_OVERRIDE": "2.0"}


def tour(folder, **settings):
    """Return what the tour printed, and its picture of a board."""
    environment = {**os.environ, "ANDROID_PRIVATE": str(folder), **settings}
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
    assert (folder / "ludolog" / "ludolog.db").is_file()
    return result.stdout, Image.open(folder / "board.png").crop((0, 100, 800, 900))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it needs Mesa")
def test_the_app_runs_as_on_android_and_gles_2_draws_what_opengl_does(tmp_path):
    _, usual = tour(tmp_path / "gl")
    printed, board = tour(tmp_path / "gles", **GLES_2)
    assert "OpenGL ES 2.0" in printed
    assert len(board.getcolors(1 << 16)) > 100
    assert max(most for _, most in ImageChops.difference(usual, board).getextrema()) <= 8


def test_the_spec_lists_every_dependency_but_the_command_line_s():
    spec = configparser.ConfigParser()
    spec.read(ROOT / "ui_kivy" / "buildozer.spec")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    listed = dict(it.partition("==")[::2] for it in spec["app"]["requirements"].split(","))
    assert needed - listed.keys() == {"typer", "rich"}
    assert f"sqlalchemy=={listed['sqlalchemy']} " in (ROOT / "Makefile").read_text()
    assert (ROOT / "ui_kivy" / spec["app"]["icon.filename"]).is_file()
