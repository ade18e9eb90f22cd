"""Folders, git URLs and package names, which take pip or uv."""

import os
import shutil
import subprocess
import sys
import sysconfig
import time
from importlib.util import find_spec
from random import Random

import pytest
from packaging.requirements import Requirement

from ludolog.api import LudologError
from ludolog.base.progress import Cancelled
from ludolog.install import tools
from ludolog.install.installing import install
from ludolog.install.sources import parse
from tests.command import ok
from tests.needs import need
from tests.plugins.building import not_installed, plugin, wheel

BACKEND = """\
import shutil
def build_wheel(folder, *_, **__):
    {first}
    shutil.copy({name!r}, folder)
    return {name!r}
"""


def project(folder, first="pass"):
    """A project whose build backend is its own, so that building it fetches nothing."""
    name = plugin(folder, "alpha").name
    (folder / "backend.py").write_text(BACKEND.format(name=name, first=first))
    (folder / "pyproject.toml").write_text(
        "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n"
    )
    return folder


def without(monkeypatch, *names):
    real_which = shutil.which
    monkeypatch.setattr(tools, "find_spec", lambda name: name not in names and find_spec(name))
    beside = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    monkeypatch.setattr(
        shutil, "which", lambda n: None if n in names else real_which(n, path=beside)
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("https://example.org/ann/game", "git+https://example.org/ann/game"),
        (
            "https://example.org/g.git#subdirectory=a",
            "git+https://example.org/g.git#subdirectory=a",
        ),
        ("git+https://example.org/g@v1", "git+https://example.org/g@v1"),
        ("git@example.org:ann/game.git", "git+ssh://git@example.org/ann/game.git"),
        ("https://example.org/g-1-py3-none-any.whl", "https://example.org/g-1-py3-none-any.whl"),
        (" ludolog-chess>=2 ", Requirement("ludolog-chess>=2")),
    ],
)
def test_what_a_source_means(text, meant):
    assert parse(text) == meant


def test_a_path_may_be_quoted_or_a_uri(tmp_path):
    source = plugin(tmp_path / "my games", "alpha")
    assert parse(f'"{source}"') == parse(source.as_uri()) == source


def test_any_text_gives_a_source_or_our_own_error():
    rng = Random(1)
    bits = [
        "git+",
        "https://",
        "file://",
        "[",
        "]",
        "@",
        ":",
        "/",
        "~",
        "a",
        "\0",
        ";",
        "(",
        ".whl",
    ]
    for text in ["--pre", "-r x", *("".join(rng.choices(bits, k=5)) for _ in range(3000))]:
        try:
            assert not str(parse(text)).startswith("-")
        except LudologError:
            continue


@pytest.mark.parametrize(
    "missing",
    [(), ("pip",), pytest.param(("pip", "uv"), marks=pytest.mark.installs)],
    ids=["pip", "uv", "ensurepip"],
)
def test_a_name_installs_with_its_dependency_and_never_the_host(
    missing, index, monkeypatch, home_folder
):
    without(monkeypatch, *missing)
    if missing == ("pip",):
        need(shutil.which("uv"), "uv")
    plugin(index, "alpha", needs=["dice"])
    wheel(index, "dice", contents={"dice.py": ""}, needs=["ludolog"])
    wheel(index, "ludolog", "999", {"ludolog/__init__.py": ""})
    assert ok("plugins", "install", "ludolog-alpha").endswith("1.0: alpha")
    found = {info.stem for info in home_folder.glob("plugins/*/*.dist-info")}
    assert found == {"ludolog_alpha-1.0", "dice-1.0"}


def test_a_missing_dependency_is_named_and_nothing_stays(index, wheels, home_folder):
    said = not_installed(plugin(wheels, "alpha", needs=["dice>=3"]))
    assert "Cannot get dice>=3" in said
    assert "No matching distribution" in said
    assert not (home_folder / "plugins").exists()


def test_a_git_repository_installs(index, tmp_path):
    need(shutil.which("git"), "git")
    folder = project(tmp_path / "game.git")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add a game"]):
        subprocess.run([*git, *words], cwd=folder, check=True)
    assert ok("plugins", "install", folder.as_uri()).endswith("alpha")


def test_a_failed_build_gives_its_cause(index, tmp_path):
    folder = project(tmp_path / "my game [new]", "raise ValueError('no dice')")
    assert "ValueError: no dice" in not_installed(folder)


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Wine 8's taskkill lacks /T")
def test_a_cancel_stops_the_build(host, index, tmp_path, home_folder):
    beat = tmp_path / "beat"
    loop = (
        f"for _ in range(600): open({str(beat)!r}, 'a').write('.'); __import__('time').sleep(.05)"
    )

    def cancel_once_building(*_):
        if beat.exists():
            raise Cancelled

    with pytest.raises(Cancelled):
        install(host, str(project(tmp_path / "slow", loop)), cancel_once_building)
    time.sleep(0.1)
    beats = beat.read_text()
    time.sleep(0.3)
    assert beat.read_text() == beats
    assert not (home_folder / "plugins").exists()


def test_with_no_tool_the_error_says_to_use_a_wheel(monkeypatch, index):
    monkeypatch.setattr(sys, "getandroidapilevel", lambda: 33, raising=False)
    assert "Install a wheel" in not_installed("ludolog-alpha")
