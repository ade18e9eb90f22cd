"""Makes the extra games look installed, without building them."""

import os
import sys
import tomllib
from importlib import import_module
from pathlib import Path

EXTRAS = Path(__file__).parents[2] / "plugins" / "extras"
GAMES = tuple(sorted(path.parent.name for path in EXTRAS.glob("*/pyproject.toml")))


def imported(game, *modules):
    """Return an extra's game and some of its modules. Its folder does not stay on the path."""
    package = f"ludolog_{game.replace('-', '_')}"
    sys.path.append(str(EXTRAS / game))
    try:
        (found,) = import_module(package).ludolog_games()
    finally:
        sys.path.remove(str(EXTRAS / game))
    return found, *(import_module(f"{package}.{it}") for it in modules)


def load_extras(monkeypatch, tmp_path, games=GAMES):
    """Until the test ends, each new `Host` and each child process finds some extras."""
    site = tmp_path / "extras-site"
    folders = [site, *(EXTRAS / game for game in games)]
    for folder in folders[1:]:
        project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
        name, version = project["name"], project["version"]
        info = site / f"{name.replace('-', '_')}-{version}.dist-info"
        info.mkdir(parents=True, exist_ok=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        points = (f"{key} = {value}\n" for key, value in project["entry-points"]["ludolog"].items())
        (info / "entry_points.txt").write_text("[ludolog]\n" + "".join(points))
    for folder in folders:
        monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, folders)), prepend=os.pathsep)
