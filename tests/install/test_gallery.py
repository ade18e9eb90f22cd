import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from ludolog.host import Host
from ludolog.plugins import gallery, user_folder
from tests.command import as_json, ok, refused, run, spawn
from tests.extras.loading import EXTRAS, GAMES
from tests.plugins.building import extra, game_code, plugin


@pytest.fixture
def code(tmp_path, monkeypatch):
    """The module of the only game in a made-up gallery: the package "tiles", with a picture."""
    folder = tmp_path / "gallery" / "tiles"
    (package := folder / "ludolog_tiles").mkdir(parents=True)
    project = (EXTRAS / "2048" / "pyproject.toml").read_text()
    (folder / "pyproject.toml").write_text(project.replace("2048", "tiles"))
    (package / "__init__.py").write_text(game_code("tiles", "Our tiles"), "utf-8")
    (package / "tile.png").write_bytes(b"\x89PNG\xff")
    monkeypatch.setattr(gallery, "folder", lambda: folder.parent)
    yield package / "__init__.py"
    gallery.give_back("ludolog_tiles")


def titles():
    return {game["id"]: game["title"] for game in as_json("games")}


def kept():
    return user_folder.installed(Host().folders.plugins)


@pytest.mark.parametrize("name", GAMES)
def test_each_extra_installs_by_name_as_its_project_describes_it(name, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert not next(it for it in as_json("plugins", "gallery") if it["name"] == name)["installed"]
    result = run("plugins", "install", name)
    assert (result.code, result.err) == (0, "")
    listed = {"name": name, "title": titles()[name], "installed": True}
    assert listed in as_json("plugins", "gallery")
    project = tomllib.loads((EXTRAS / name / "pyproject.toml").read_text())["project"]
    (found,) = distributions(path=[str(kept()[project["name"]])])
    assert (found.version, found.requires) == (project["version"], ["ludolog"])
    assert {it.name: it.value for it in found.entry_points} == project["entry-points"]["ludolog"]
    builder = WheelBuilder(str(EXTRAS / name))
    built = {Path(it.distribution_path).as_posix() for it in builder.recurse_included_files()}
    assert {str(it) for it in found.files if ".dist-info" not in str(it)} == built


def test_a_new_folder_is_offered_and_installs_with_its_data(code):
    assert ok("plugins", "gallery").split() == ["tiles", "Our", "tiles"]
    assert "`ludolog plugins install tiles`" in refused("new", "tiles")
    ok("plugins", "install", "tiles")
    assert (kept()["ludolog-tiles"] / "ludolog_tiles" / "tile.png").read_bytes() == b"\x89PNG\xff"
    ok("plugins", "remove", "tiles")
    assert "tiles" not in titles()


def test_a_start_replaces_only_a_copy_that_differs(code, monkeypatch):
    ok("plugins", "install", "tiles")
    match, before = ok("new", "tiles"), kept()
    assert titles()["tiles"] == "Our tiles" and kept() == before
    code.write_text(game_code("tiles", "Better tiles"), "utf-8")
    ok("--no-plugins", "games")
    assert kept() == before
    monkeypatch.setenv("LUDOLOG_NO_PLUGINS", "")
    assert titles()["tiles"] == "Better tiles"
    assert ok("show", match)
    code.with_name("tile.png").unlink()
    ok("games")
    assert not list(kept()["ludolog-tiles"].rglob("*.png"))


def test_an_update_leaves_a_game_switched_off(code):
    ok("plugins", "install", "tiles")
    ok("plugins", "disable", "tiles")
    code.write_text(game_code("tiles", "Better tiles"), "utf-8")
    assert "tiles" not in titles()
    assert as_json("plugins", "gallery")[0]["installed"]
    ok("plugins", "enable", "tiles")
    assert titles()["tiles"] == "Better tiles"


def test_an_update_that_fails_keeps_the_old_copy(code):
    ok("plugins", "install", "tiles")
    code.write_text("1 / 0")
    assert titles()["tiles"] == "Our tiles"


def test_a_stranger_of_the_same_name_is_never_replaced(code, wheels):
    assert ok("plugins", "gallery")  # It imports ours, under the stranger's module name.
    ok("plugins", "install", plugin(wheels, "tiles"))
    assert "`ludolog plugins remove ludolog-tiles`" in refused("plugins", "install", "tiles")
    assert not as_json("plugins", "gallery")[0]["installed"]
    assert titles()["tiles"] == "tiles 1.0"


def test_a_stranger_s_wheel_over_ours_is_not_updated_back(code, wheels):
    ok("plugins", "install", "tiles")
    ok("plugins", "install", plugin(wheels, "tiles"))
    code.write_text(game_code("tiles", "Better tiles"), "utf-8")
    assert titles()["tiles"] == "tiles 1.0"


def test_a_stranger_keeps_its_game_id_even_if_it_was_off(code, wheels):
    ok("plugins", "install", plugin(wheels, "zoo", code=game_code("tiles", "Their tiles")))
    assert "`ludolog plugins remove ludolog-zoo`" in refused("plugins", "install", "tiles")
    ok("plugins", "disable", "zoo")
    ok("plugins", "install", "tiles")
    ok("plugins", "enable", "zoo")
    assert titles()["tiles"] == "Their tiles"


def test_an_extra_that_was_installed_from_a_clone_is_left_as_it_is(wheels):
    ok("plugins", "install", extra(wheels, "2048"))
    before = kept()
    assert spawn("new", "2048").returncode == 0
    assert kept() == before


def test_the_name_goes_before_a_folder_here(code, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(code.parents[2], tmp_path / "work"))
    assert "write ./tiles" in run("plugins", "install", "tiles").err
    assert Host().catalog.plugin("tiles").from_gallery
    assert sys.modules["ludolog_tiles"].__file__.startswith(str(kept()["ludolog-tiles"]))
