"""The commands that open the app, in processes of their own."""

import json
import os
import subprocess
import sys

import pytest

from tests.command import as_json, ok, refused, spawn
from tests.unseen import UNSEEN

# Runs a command, prints what its first frames show, and closes the window.
PEEK = """
import json, sys
from ludolog_kivy import launch
def open_window(open_window=launch.open_window):
    open_window()
    from kivy.app import App
    from kivy.clock import Clock
    from kivy.core.window import Window
    def peek(_):
        app = App.get_running_app()
        print(json.dumps([app.title, type(app.presenters.screen).__name__, list(Window.size)]))
        app.stop()
    Clock.schedule_once(peek, 0.3)
launch.open_window = open_window
from ludolog.cli import main
main()
"""


def peek(*arguments):
    result = subprocess.run(
        [sys.executable, "-c", PEEK, *map(str, arguments)],
        env={**os.environ, **UNSEEN},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.slow
def test_the_app_opens_at_its_last_size(home_folder):
    home_folder.mkdir()
    (home_folder / "settings.json").write_text('{"window": [700, 500], "lock_size": true}')
    assert peek() == ["Ludolog", "HomeScreen", [700, 500]]


@pytest.mark.slow
def test_play_opens_a_new_match():
    assert peek("play", "sudoku", "--set", "size=4")[:2] == ["Sudoku - Ludolog", "PlayScreen"]
    assert len(as_json("list")) == 1


@pytest.mark.slow
def test_replay_takes_a_match_or_a_file_which_it_does_not_import(tmp_path, monkeypatch):
    match = ok("new", "sliding")
    assert peek("replay", match[:5])[1] == "ReplayScreen"
    ok("export", match, "--output", tmp_path / "saved.jsonl")
    monkeypatch.setenv("LUDOLOG_HOME", str(tmp_path / "other"))
    assert peek("replay", tmp_path / "saved.jsonl")[1] == "ReplayScreen"
    assert as_json("list") == []


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
@pytest.mark.parametrize("dead_display", [False, True])
@pytest.mark.parametrize("arguments", [(), ("play", "sliding")])
def test_with_no_display_there_is_one_message_and_no_match(arguments, dead_display, tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment["XDG_RUNTIME_DIR"] = str(tmp_path)
    if dead_display:
        environment["WAYLAND_DISPLAY"] = "none"
    result = spawn(*arguments, env=environment)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "no display" in line
    assert as_json("list") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("play", "chess"), "'chess' is not installed"),
        (("play", "sliding", "--set", "size=1"), "size cannot be"),
        (("replay", "abc123"), "no match 'abc123'"),
        (("replay", "gone.jsonl"), "no match or file 'gone.jsonl'"),
        (("replay", __file__), "not a Ludolog save file"),
        (("join", "127.0.0.1", "?"), "code"),
    ],
)
def test_a_mistake_is_refused_before_a_window_opens(arguments, message):
    assert message in refused(*arguments)


def test_finding_the_commands_imports_no_kivy():
    script = "import sys, typer; from ludolog.host import Host; "
    script += "print(sorted(Host().catalog.commands), 'kivy' in sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "'play'" in output
    assert output.endswith(" False\n")
