"""Ludolog runs outside its checkout, from a wheel and from a git URL."""

import json
import shutil
import subprocess
import zipfile

import pytest
from playwright.sync_api import sync_playwright

from ludolog import __version__
from tests.web.driver import NAME, Tab, chromium
from tests.web.offline.tablet import PATH, StaticHost, Tablet
from tests.web.playing import play_sudoku
from tests.wheels.conftest import ROOT, environment

pytestmark = pytest.mark.installs

OPEN_THE_APP = """
import sys
from ludolog.cli import main
from ludolog_kivy import launch

launch.prepare((1024, 640))
from kivy.app import App
from kivy.clock import Clock

def look(_):
    app = App.get_running_app()
    if app is None:
        return
    print(type(app.presenters.screen).__name__, sys.modules["ludolog"].__file__)
    app.stop()

Clock.schedule_interval(look, 1)
main(["play", "sudoku"])
"""


def exercise(scripts, folder, monkeypatch, *flags):
    def run(*command, stdin=None):
        done = subprocess.run(
            command, cwd=folder, input=stdin, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    ludolog = scripts / "ludolog"
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    assert run(ludolog, "--version") == f"ludolog {__version__}"
    games = {game["id"] for game in json.loads(run(ludolog, "games", "--json"))}
    assert games == {"sliding", "sudoku", "battleship", "battleship-puzzle"}
    match = run(ludolog, "new", "sliding", "--puzzle", "-", stdin="1 2 3 4 5 6 0 7 8")
    assert "Solved" in run(ludolog, "move", match, "7", "8")
    for kind in ("jsonl", "csv", "html", "gif", "svg"):
        run(ludolog, "export", match, "--format", kind, "--output", f"match.{kind}")
        assert (folder / f"match.{kind}").stat().st_size > 100
    assert run(ludolog, "verify") == "1 match verified."
    screen, path = run(scripts / "python", *flags, "-c", OPEN_THE_APP).split(maxsplit=1)
    assert screen == "PlayScreen" and path.startswith(str(scripts.parent))


def test_the_wheel_is_typed_and_holds_only_our_packages(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    packages = {name.split("/")[0] for name in names if ".dist-info" not in name}
    packages.remove("ludolog_extras")
    assert len(packages) == 7 and all(f"{package}/py.typed" in names for package in packages)


def test_it_runs_from_a_wheel(installed_wheel, tmp_path, monkeypatch):
    exercise(installed_wheel, tmp_path, monkeypatch)


def test_it_serves_a_browser_from_a_wheel_with_no_node(installed_wheel, host, tmp_path):
    command = [installed_wheel / "ludolog", "web", "serve", "--port", "0", "--allow-host", NAME]
    bare = {"LUDOLOG_HOME": str(host.folders.data), "PATH": str(installed_wheel)}
    with subprocess.Popen(command, cwd=tmp_path, env=bare, stdout=-1, text=True) as server:
        try:
            with chromium() as browser:
                tab = Tab(browser, server.stdout.readline().strip())
                play_sudoku(tab, host)
                tab.until("See board")
                assert not tab.problems
        finally:
            server.terminate()
    assert host.library.count(finished=True) == 1


def test_it_builds_the_offline_app_from_a_wheel_with_an_installed_plugin(installed_wheel, tmp_path):
    for command in (["plugins", "install", "2048"], ["web", "build", tmp_path / PATH]):
        subprocess.run([installed_wheel / "ludolog", *command], cwd=tmp_path, check=True)
    static = StaticHost(tmp_path)
    with sync_playwright() as playwright:
        tablet = Tablet(playwright, tmp_path / "profile", static.link)
        tab = tablet.open()
        static.stop()
        tab.start("2048")
        tab.key("ArrowLeft", "ArrowUp", "ArrowRight")
        assert tab.control("Undo").is_enabled()
        tab.tap("Back", "More games", "Install")
        tab.until("Installed Crazy Eights")
        assert not tablet.problems
        tablet.quit()


def test_it_runs_from_a_git_url_on_the_oldest_sqlalchemy(tmp_path, monkeypatch):
    """The repository is made of the working files, so that uncommitted changes are tested too."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    repository = tmp_path / "repository"
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"]):
        subprocess.run([*git, *step], check=True)
    scripts = environment(tmp_path / "env", f"git+{repository.as_uri()}", "sqlalchemy==2.0.*")
    exercise(scripts, tmp_path, monkeypatch, "-OO")
