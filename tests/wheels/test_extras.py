"""Extra games, from an installed wheel with neither pip nor uv beside it."""

import json
import os
import shutil
import subprocess

import pytest

from tests.extras.loading import EXTRAS, GAMES
from tests.extras.touching import in_browser, players
from tests.web.driver import NAME, Tab, chromium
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


def test_each_extra_installs_by_name_passes_the_check_and_is_played_by_touch(
    run, installed_wheel, host, tmp_path, monkeypatch
):
    def environment():
        return {path.name for path in installed_wheel.parent.rglob("*.dist-info")}

    before = environment()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("LUDOLOG_THREADS", "1")
    for game in GAMES:
        run("ludolog", "plugins", "install", game)
        assert "passes" in run("ludolog", "plugins", "check", game, "--matches", "1")
    offered = json.loads(run("ludolog", "plugins", "gallery", "--json"))
    assert {it["name"] for it in offered if it["installed"]} == set(GAMES) == players().keys()
    assert environment() == before

    command = [installed_wheel / "ludolog", "web", "serve", "--port", "0", "--allow-host", NAME]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            with chromium() as browser:
                tab = Tab(browser, server.stdout.readline().strip())
                for game, player in players().items():
                    match = tab.resume(host.new(game, player.OPTIONS, player.SEED))
                    in_browser(tab, match, player.gestures)
                    tab.tap("See board", "Back")
                assert not tab.problems
        finally:
            server.terminate()
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    run("python", "-m", "tests.wheels.extras_by_touch")
    assert run("ludolog", "verify") == f"{2 * len(GAMES)} matches verified."
    assert host.library.count(finished=True) == 2 * len(GAMES)


def test_the_wheel_can_scaffold_a_game(run):
    run("ludolog", "plugins", "new", "taps")
    assert "passes" in run("ludolog", "plugins", "check", "taps", "--matches", "1")
