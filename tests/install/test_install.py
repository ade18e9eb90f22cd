"""Installing wheels, which takes no other program."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from ludolog.api import LudologError
from ludolog.base.progress import Cancelled
from ludolog.host import Host
from ludolog.install import wheels as unpacking
from ludolog.install.installing import install, remove
from ludolog.plugins import user_folder
from tests.command import as_json, ok, refused, run
from tests.plugins.building import game_code, not_installed, plugin, wheel


@pytest.fixture(autouse=True)
def no_subprocess(monkeypatch, request):
    if "crash" not in request.node.name:
        monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("a subprocess"))


def tree(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


def listed():
    return {entry["name"]: entry for entry in as_json("plugins", "list")}


def titles():
    return {game["id"]: game["title"] for game in as_json("games")}


def installed_file(home, name):
    return next(home.glob(f"plugins/ludolog-{name}@*/ludolog_{name}.py"))


def test_a_match_outlives_its_plugin(wheels):
    source = plugin(wheels, "alpha")
    assert ok("plugins", "install", source) == "Installed ludolog-alpha 1.0: alpha"
    assert listed()["ludolog-alpha"]["games"] == ["alpha"]
    match = ok("new", "alpha")
    ok("move", match, "1", "2")
    export = ok("export", match)

    ok("plugins", "remove", "alpha")
    assert "alpha" not in titles()
    assert "ludolog_alpha" not in sys.modules
    assert [row["match"] for row in as_json("list")] == [match]
    assert ok("export", match) == export
    assert "not installed" in refused("move", match, "3")

    ok("plugins", "install", source)
    ok("move", match, "3")
    assert as_json("show", match)["moves"] == 3


def test_an_upgrade_replaces_the_code_of_a_running_host(host, wheels, home_folder):
    for version in ("1.0", "2.0", "1.5"):
        install(host, str(plugin(wheels, "alpha", version)))
        host.rediscover()
        assert host.rules("alpha").info.title == f"alpha {version}"
    install(host, str(plugin(wheels, "alpha", "1.5", code=game_code("alpha", "Edited"))))
    host.rediscover()
    assert host.rules("alpha").info.title == "Edited"
    assert len(list((home_folder / "plugins").iterdir())) == 1


def test_plugins_come_last_on_the_path(host, wheels):
    install(host, str(plugin(wheels, "alpha")))
    assert "alpha" in Host().catalog.games
    assert Path(sys.path[-1]).parent == host.folders.plugins


def test_a_wheel_that_a_browser_renamed_installs(wheels):
    source = plugin(wheels, "alpha")
    ok("plugins", "install", source.rename(wheels / "my gäme (1).WHL"))
    assert "alpha" in titles()


def alpha(**options):
    return lambda folder: plugin(folder, "alpha", "2.0", **options)


def altered(folder):
    source = plugin(folder / "real", "alpha", "2.0")
    with ZipFile(source) as old, ZipFile(target := folder / source.name, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name) + b"#" * name.endswith(".py"))
    return target


def cut_off(folder):
    source = plugin(folder, "alpha", "2.0")
    source.write_bytes(source.read_bytes()[:900])
    return source


NEWER_API = game_code("alpha").replace("api_version=2", "api_version=99")
NO_GAMES = game_code("alpha").replace("games(Numbers())", "games()")
BAD = {
    "ludolog-alpha does not load: ZeroDivisionError": alpha(code="1 / 0"),
    "SystemExit": alpha(code="raise SystemExit"),
    "needs API version 99": alpha(code=NEWER_API),
    "'sudoku' is already taken": alpha(code=game_code("sudoku")),
    "'beta' is already taken": alpha(code=game_code("beta")),
    "marked with @api.hookimpl": alpha(code=NO_GAMES),
    "no Ludolog game": lambda folder: wheel(folder, "plain", contents={"plain.py": ""}),
    "Ludolog itself": lambda folder: wheel(folder, "Ludolog", "9", entry="x"),
    "attrs is already in": lambda folder: wheel(folder, "attrs", "1", entry="x"),
    "needs ludolog>=99, but Ludolog has": alpha(needs=["ludolog>=99"]),
    "needs attrs<1, but Ludolog has attrs": alpha(needs=["attrs<1"]),
    "needs Python <3": alpha(more="Requires-Python: <3\n"),
    "metadata": alpha(needs=["not a requirement!"]),
    "another system": alpha(tag="cp27-cp27m-win32"),
    "module 'json', and so has Ludolog": alpha(contents={"json.py": ""}),
    "module 'ludolog.extra', and so has Ludolog": alpha(contents={"ludolog/extra.py": ""}),
    "module 'pluggy', and so has Ludolog": alpha(contents={"pluggy/__init__.py": ""}),
    "and so has the plugin ludolog-beta": alpha(contents={"ludolog_beta.py": ""}),
    "outside its folder: '../": alpha(contents={"../escaped.py": ""}),
    "outside its folder: 'a/../../": alpha(contents={"a/../../escaped.py": ""}),
    # On Windows, zipfile stores a backslash as a slash.
    "outside its folder: '.." + ("/e" if os.name == "nt" else "\\\\"): alpha(
        contents={"..\\escaped.py": ""}
    ),
    "2 .dist-info folders": alpha(contents={"ludolog-9.dist-info/METADATA": "Name: ludolog"}),
    "didn't match RECORD": altered,
    "damaged or is not a wheel": cut_off,
    "There is no file or folder": lambda folder: folder / "missing.whl",
    "no pyproject.toml": lambda folder: folder,
}


@pytest.mark.parametrize("reason", BAD)
def test_a_failed_install_leaves_all_as_it_was(reason, wheels, home_folder):
    for name in ("alpha", "beta"):
        ok("plugins", "install", plugin(wheels, name))
    before = tree(home_folder), titles(), sys.path[:]
    assert reason in not_installed(BAD[reason](wheels))
    assert (tree(home_folder), titles(), sys.path) == before


def test_an_absolute_path_in_a_wheel_is_refused(wheels, tmp_path):
    target = tmp_path / "escaped.py"
    source = plugin(wheels, "alpha", contents={str(target): ""})
    assert "outside its folder" in not_installed(source)
    assert not target.exists()


@pytest.mark.parametrize(
    "name", ["ludolog", "LUDOLOG>=0.1", "attrs", "", "two words", "~nobody~/x"]
)
def test_some_names_are_refused_before_anything_is_fetched(name, home_folder):
    not_installed(name)
    assert not (home_folder / "plugins").exists()


def test_a_wheel_over_the_limit_is_refused_unread(wheels, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 1 << 20)
    source = plugin(wheels, "alpha", contents={"zeros": "0" * (2 << 20)})
    assert "over the limit of 1 MiB" in not_installed(source)


def test_damaged_wheels_give_only_our_own_errors(host, wheels):
    data, rng, refusals = plugin(wheels, "alpha").read_bytes(), Random(1), 0
    for _ in range(300):
        spoiled = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            spoiled[rng.randrange(len(data))] = rng.randrange(256)
        (wheels / "spoiled.whl").write_bytes(spoiled)
        try:
            install(host, str(wheels / "spoiled.whl"))
        except LudologError:
            refusals += 1
    assert refusals > 200


def test_a_full_disk_or_a_cancel_changes_nothing(host, wheels, home_folder, monkeypatch):
    install(host, str(plugin(wheels, "alpha")))
    before, newer = tree(home_folder), str(plugin(wheels, "alpha", "2.0"))

    def cancel_late(_, text):
        if text == "Finishing":
            raise Cancelled

    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.raises(Cancelled):
        install(host, newer, cancel_late)
    monkeypatch.setattr("installer.destinations.copyfileobj_with_hashing", full)
    with pytest.raises(LudologError, match="No space left"):
        install(host, newer)
    assert tree(home_folder) == before


@pytest.mark.parametrize(("step", "survivor"), [("os.fsync", "1.0"), ("shutil.rmtree", "2.0")])
def test_a_crash_leaves_one_whole_version(step, survivor, wheels, home_folder):
    ok("plugins", "install", plugin(wheels, "alpha"))
    script = f"import os, shutil, ludolog.cli; {step} = lambda *_, **__: os._exit(9); "
    source = plugin(wheels, "alpha", "2.0")
    command = [sys.executable, "-c", script + "ludolog.cli.main()", "plugins", "install", source]
    assert subprocess.run(command).returncode == 9
    assert titles()["alpha"] == f"alpha {survivor}"

    for left in (home_folder / "plugins").iterdir():
        os.utime(left, (0, 0))
    ok("plugins", "remove", "alpha")
    assert tree(home_folder / "plugins") == {}


def library(folder, name, version="1.0", needs=()):
    contents = {f"{name}/__init__.py": f"VERSION = {version!r}"}
    return wheel(folder, name, version, contents, needs=needs)


def using(folder, name, need):
    return plugin(folder, name, code=game_code(name) + "\nimport dice\n", needs=[need])


def test_dependencies_come_from_beside_the_wheel_and_the_hosts_are_not_copied(wheels, home_folder):
    for version in ("1.0", "1.5", "2.0"):
        library(wheels, "dice", version, ["pips", "attrs", "absent; python_version < '3'"])
    library(wheels, "pips", needs=["dice", "absent; extra == 'more'"])
    library(wheels, "attrs", "999")
    ok("plugins", "install", using(wheels, "alpha", "dice<2"))
    found = {info.stem for info in home_folder.glob("plugins/*/*.dist-info")}
    assert found == {"ludolog_alpha-1.0", "dice-1.5", "pips-1.0"}


def test_plugins_share_one_version_of_a_dependency(wheels, tmp_path):
    library(wheels, "dice", "1.0")
    ok("plugins", "install", using(wheels, "alpha", "dice"))
    library(wheels, "dice", "2.0")
    ok("plugins", "install", using(wheels, "beta", "dice"))
    clash = not_installed(using(wheels, "gamma", "dice>=2"))
    assert "needs dice>=2, but the plugin ludolog-alpha has dice 1.0" in clash
    ok("plugins", "remove", "alpha")
    assert "beta" in titles()
    assert sys.modules["dice"].VERSION == "1.0"


def test_packages_may_share_a_namespace_and_a_stray_tests_folder(wheels):
    for name in ("alpha", "beta"):
        contents = {f"studio/{name}/__init__.py": "", "tests/__init__.py": ""}
        code = f"{game_code(name)}\nimport studio.{name}\n"
        ok("plugins", "install", plugin(wheels, name, code=code, contents=contents))
    assert {"alpha", "beta"} <= titles().keys()


def test_a_plugin_may_bring_another(wheels):
    plugin(wheels, "beta")
    ok("plugins", "install", plugin(wheels, "alpha", needs=["ludolog-beta"]))
    assert {"alpha", "beta"} <= titles().keys()
    assert "came with ludolog-alpha" in refused("plugins", "remove", "beta")
    ok("plugins", "remove", "alpha")
    assert list(listed()) == ["ludolog"]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        (NEWER_API, "needs API version 99"),
        (game_code("sudoku"), "already taken"),
    ],
)
def test_a_broken_plugin_is_named_and_the_others_load(code, reason, wheels, home_folder):
    for name in ("alpha", "beta"):
        ok("plugins", "install", plugin(wheels, name))
    installed_file(home_folder, "alpha").write_text(code, "utf-8")
    user_folder.activate(())
    assert reason in listed()["ludolog-alpha"]["errors"][0]
    assert reason in ok("plugins", "list")
    assert "ludolog-alpha" in run("games").err
    assert (titles()["beta"], titles()["sudoku"]) == ("beta 1.0", "Sudoku")
    ok("plugins", "remove", "alpha")
    assert run("games").err == ""


def test_a_plugin_that_prints_as_it_loads_spoils_no_result(wheels):
    ok("plugins", "install", plugin(wheels, "alpha", code=game_code("alpha") + "print('Hi')"))
    assert "alpha" in titles()


def test_a_plugin_whose_metadata_is_lost_can_still_be_removed(wheels, home_folder):
    ok("plugins", "install", plugin(wheels, "alpha"))
    shutil.rmtree(next(home_folder.glob("plugins/*/*.dist-info")))
    assert "damaged" in listed()["ludolog-alpha"]["errors"][0]
    ok("plugins", "remove", "alpha")
    assert list(listed()) == ["ludolog"]


def test_a_plugin_that_is_off_runs_no_code(wheels, home_folder):
    source = plugin(wheels, "alpha")
    ok("plugins", "install", source)
    ok("plugins", "disable", "alpha")
    user_folder.activate(())
    assert "Switched off: ludolog-alpha" in refused("new", "alpha")
    assert not listed()["ludolog-alpha"]["enabled"]
    assert "ludolog_alpha" not in sys.modules
    ok("plugins", "enable", "Ludolog_Alpha")
    assert "alpha" in titles()
    ok("plugins", "disable", "alpha")
    ok("plugins", "install", source)
    assert "alpha" in titles()


@pytest.mark.parametrize("slip", ['["ludolog-alpha"],}', '["ludolog-alpha}', '"ludolog-alpha"}'])
def test_a_typo_in_the_settings_switches_no_plugin_on(wheels, home_folder, slip):
    ok("plugins", "install", plugin(wheels, "alpha"))
    user_folder.activate(())
    (home_folder / "settings.json").write_text('{"disabled_plugins": ' + slip)
    warning, refusal = run("new", "alpha").err.splitlines()
    assert "settings.json is damaged: line 1" in warning and "Switched off: " in refusal
    assert "ludolog_alpha" not in sys.modules


def test_no_plugins_loads_the_bundled_games_and_can_still_remove(wheels):
    bundled = titles()
    ok("plugins", "install", plugin(wheels, "alpha"))
    assert {game["id"] for game in as_json("--no-plugins", "games")} == bundled.keys()
    ok("--no-plugins", "plugins", "remove", "alpha")
    assert list(listed()) == ["ludolog"]


def test_what_pip_installed_is_found_and_left_to_pip(host, extras):
    assert host.catalog.plugin("2048").games == ["2048"]
    with pytest.raises(LudologError, match="another tool"):
        remove(host, "2048")
    ok("plugins", "disable", "2048")
    assert "2048" not in titles()


def test_the_bundled_games_stay():
    assert "cannot be removed" in refused("plugins", "remove", "sudoku")
    assert "cannot be switched off" in refused("plugins", "disable", "ludolog")
    assert "no plugin 'nothing'" in refused("plugins", "remove", "nothing")
