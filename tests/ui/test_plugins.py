import subprocess

import pytest

from ludolog.plugins import user_folder
from tests.command import spawn
from tests.plugins.building import extra, game_code, plugin


@pytest.fixture(autouse=True)
def own_imports():
    yield
    user_folder.activate(())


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
    ui.check_every_size()
    ui.key("enter")
    ui.tap("Cancel")
    assert not on_home(ui, "Lights Out")
    install(ui, wheel)
    assert ui.sees("ludolog-lights-out · Version 1.0.0")
    ui.check_every_size()
    assert on_home(ui, "Lights Out")


def test_a_typed_source_is_confirmed_and_a_failure_says_why(ui, tmp_path):
    ui.go("Plugins")
    ui.tap("Enter a name or URL")
    ui.type("Package name", str(plugin(tmp_path, "alpha", code="1 / 0")))
    ui.tap("Next")
    assert ui.sees("It runs with your rights")
    ui.tap("Install")
    ui.until("ZeroDivisionError")
    ui.tap("OK")
    assert not ui.sees("ludolog-alpha")


@pytest.mark.parametrize("threads", [False, True])
def test_an_upgrade_plays_at_once(ui, tmp_path, threads, monkeypatch):
    if threads:  # As on Android.
        ui.app.workers.threads = True
        ui.until(lambda: not ui.app.workers.busy)
        monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("a subprocess"))
    for version, size in (("1.0", 3), ("2.0", 2)):
        code = game_code("alpha", f"alpha {version}").replace('options["size"]', str(size))
        install(ui, plugin(tmp_path, "alpha", version, code=code))
        ui.tap(f"alpha {version}")
        ui.until(lambda: hasattr(ui.screen, "table"))
        assert ui.screen.table.match.setup.size == size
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
    ui.tap("Remove ludolog-lights-out")
    ui.tap("Remove")
    assert not ui.sees("Version 1.0.0")
    assert not on_home(ui, "Lights Out")


def test_the_screen_shows_what_the_command_line_installed_and_its_error(ui, tmp_path, home_folder):
    assert spawn("plugins", "install", plugin(tmp_path, "alpha")).returncode == 0
    next(home_folder.glob("plugins/*/ludolog_alpha.py")).write_text("import no_such_module")
    ui.go("Plugins")
    assert ui.sees("It did not load: ModuleNotFoundError")
    ui.check_every_size()


def test_the_computer_of_an_installed_game_answers_a_tap(ui, tmp_path):
    install(ui, extra(tmp_path, "four-in-a-row"))
    ui.tap("Four in a row")
    ui.until(lambda: hasattr(ui.screen, "table"))
    ui.tap(ui.screen.surface.views[0].pixel(0.6, 3))
    match = ui.screen.table.match
    ui.until(lambda: match.cursor.depth == 2)
    assert match.describe(match.cursor.parent) == "Blue in column 1"


def test_a_swipe_slides_2048(ui, extras):
    ui.host.rediscover()
    ui.app.play(match := ui.host.new("2048", {}, 3))
    ui.pump()
    view = ui.screen.surface.views[0]
    ui.drag(view.pixel(1, 2), view.pixel(3, 2))
    assert [position.name for position in match.cursor.line()[1:]] == ["slide", "spawn"]
    assert match.cursor.parent.move.direction == "right"
