import subprocess

import pytest

from ludolog.base.workers import Workers
from ludolog.host import Host
from tests.command import spawn
from tests.plugins.building import extra, game_code, plugin
from tests.present.driver import Driver
from tests.present.looking import choose, showing


def install(ui, wheel):
    ui.drop(wheel)
    ui.tap("Install")
    ui.until(lambda: not ui.sees("Installing"))


def on_home(ui, title):
    ui.go("Play")
    return ui.sees(title)


def test_a_dropped_wheel_installs_only_after_the_warning(ui, tmp_path):
    wheel = extra(tmp_path, "lights-out")
    ui.drop(wheel)
    assert ui.sees("It runs with your rights")
    ui.key("enter")
    ui.tap("Cancel")
    assert not on_home(ui, "Lights Out")
    install(ui, wheel)
    assert ui.sees("ludolog-lights-out · Version 1.0.0")
    assert on_home(ui, "Lights Out")


def test_a_chosen_or_dropped_folder_is_offered_and_cancelled_work_installs_nothing(ui, tmp_path):
    ui.go("Plugins")
    ui.drop(tmp_path)
    assert ui.overlay["title"] == "Install this plugin?"
    choose(ui, "Cancel", "Choose a file or folder")
    ui.type("Path", str(extra(tmp_path, "lights-out")), enter=True)
    ui.stalled = True
    choose(ui, "Install", "Cancel")
    ui.stalled = False
    assert not on_home(ui, "Lights Out")


def test_a_typed_source_is_confirmed_and_a_failure_says_why(ui, tmp_path):
    source = str(plugin(tmp_path, "alpha", code="1 / 0"))
    ui.go("Plugins")
    choose(ui, "Enter a name or URL", "Next")
    assert ui.sees("Enter the name of a package")
    ui.tap("OK")
    ui.type("Package name", source)
    ui.tap("Next")
    assert ui.sees("It runs with your rights")
    ui.tap("Install")
    assert ui.sees("ZeroDivisionError")
    ui.tap("OK")
    assert ui.overlay is None and not ui.sees("ludolog-alpha")
    ui.tap("Enter a name or URL")
    assert ui.find("Package name")["text"] == source


@pytest.mark.parametrize("threads", [pytest.param(False, marks=pytest.mark.slow), True])
def test_an_upgrade_plays_at_once(tmp_path, threads, monkeypatch):
    if threads:  # As on Android.
        monkeypatch.setenv("LUDOLOG_THREADS", "1")
        monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("a subprocess"))
    with Driver(pool=Workers) as ui:
        for version, size in (("1.0", 3), ("2.0", 2)):
            code = game_code("alpha", f"alpha {version}").replace('options["size"]', str(size))
            install(ui, plugin(tmp_path, "alpha", version, code=code))
            ui.tap(f"alpha {version}")
            ui.until(lambda: showing(ui) == "PlayScreen")
            assert ui.screen.match.setup.size == size
            ui.app.go("home")


def test_a_plugin_is_switched_off_and_on_and_removed(ui, tmp_path):
    install(ui, extra(tmp_path, "lights-out"))
    ui.tap("Switched on")
    assert not on_home(ui, "Lights Out")
    ui.restart()
    assert not on_home(ui, "Lights Out")
    ui.go("Plugins")
    ui.tap("Switched on")
    assert on_home(ui, "Lights Out")
    ui.go("Plugins")
    choose(ui, "Remove ludolog-lights-out", "Remove")
    assert not ui.sees("Version 1.0.0")
    assert not on_home(ui, "Lights Out")


def test_it_says_when_only_the_bundled_games_were_loaded(monkeypatch):
    monkeypatch.setenv("LUDOLOG_NO_PLUGINS", "1")
    with Driver(Host()) as ui:
        ui.go("Plugins")
        assert ui.sees("started with --no-plugins")


@pytest.mark.slow
def test_the_screen_shows_what_the_command_line_installed_and_its_error(ui, tmp_path, home_folder):
    assert spawn("plugins", "install", plugin(tmp_path, "alpha")).returncode == 0
    next(home_folder.glob("plugins/*/ludolog_alpha.py")).write_text("import no_such_module")
    ui.go("Plugins")
    assert ui.sees("It did not load: ModuleNotFoundError")
