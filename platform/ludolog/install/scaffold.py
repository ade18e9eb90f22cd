"""Makes the folder of a new game."""

import re
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from shutil import rmtree

from ludolog.api import LudologError
from ludolog.matches.record import GAME_ID
from ludolog.plugins.discovery import Catalog

_PROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "ludolog-{name}"
version = "0.1.0"
description = "{title}, a game for Ludolog"
requires-python = ">=3.11"
dependencies = ["ludolog"]

[project.entry-points.ludolog]
{name} = "{module}"

[tool.hatch.build.targets.wheel]
only-include = ["{module}.py"]
"""
_TEST = """\
import pytest

from ludolog.api import IllegalMove
from ludolog.testing import check_game
from {module} import Numbers, Pick, Setup


def test_it_keeps_the_contract():
    check_game(Numbers())


def test_numbers_are_picked_in_order():
    game = Numbers()
    state = game.start(Setup(2, (4, 1, 3, 2)))
    with pytest.raises(IllegalMove):
        game.apply(state, 0, Pick(2))
    for number in (1, 2, 3, 4):
        state = game.apply(state, 0, Pick(number))
    assert game.outcome(state, 4).winners == (0,)
"""
_README = """\
# {title}

A game for Ludolog. Its rules are in `{module}.py`. In this folder:

```sh
ludolog plugins check .      # plays it, and says what to mend
ludolog plugins install .    # again after each change
ludolog play {name}
python -m pytest             # in an environment that has Ludolog and pytest
```
"""


def create(name: str, parent: Path, catalog: Catalog) -> Path:
    """Make the folder `name`, with a small game whose id is `name`, and its test."""
    if not GAME_ID.fullmatch(name) or not re.fullmatch("[^-]+(-[^-]+)*", name):
        raise LudologError(
            f"{name!r:.70} cannot be a game's id. Use up to 64 lower-case letters and digits, "
            "with hyphens between words, as in my-game."
        )
    module = f"ludolog_{name.replace('-', '_')}"
    folder = parent / name
    if folder.exists():
        raise LudologError(f"{folder} already exists.")
    if name in catalog.games or find_spec(module):
        raise LudologError(f"The name '{name}' is taken by something that is installed.")
    words = {"name": name, "module": module, "title": name.replace("-", " ").capitalize()}
    game = (files("ludolog.install") / "template.py").read_text("utf-8")
    texts = {
        "pyproject.toml": _PROJECT.format_map(words),
        "README.md": _README.format_map(words),
        f"{module}.py": game.replace("My game", words["title"]).replace('"my-game"', f'"{name}"'),
        f"test_{module}.py": _TEST.format_map(words),
    }
    try:
        folder.mkdir()
        try:
            for file, text in texts.items():
                (folder / file).write_text(text, "utf-8")
        except OSError:
            rmtree(folder, ignore_errors=True)
            raise
    except OSError as error:
        raise LudologError(f"Cannot make {folder}: {error.strerror}.") from error
    return folder
