"""A project's folder is checked with its own dependencies and files, and with no index."""

import shutil
from pathlib import Path

import pytest

from tests.command import ok, refused, spawn
from tests.install.conftest import index  # noqa: F401
from tests.plugins.building import game_code, plugin, wheel

pytestmark = pytest.mark.usefixtures("index")

# A worker deals and replays, so it must find the dependency too.
ROLLS = game_code("roll").replace("count = opt", "import dice\n        count = dice.ONE * opt")
DRAWS = game_code("roll").replace(
    "board(tiles)", "board([api.Image('back', 0, 0, 1, 1, HERE / 'art' / 'dot.png'), *tiles])"
) + (
    "from importlib.metadata import version\nfrom pathlib import Path\n"
    "HERE = Path(__file__).parent\nassert version('ludolog-roll') == '3.1'\n"
)


@pytest.fixture
def project(tmp_path):
    def project(code, about="", build="", source=""):
        folder = tmp_path / "work" / "roll"
        (package := folder / source / "ludolog_roll").mkdir(parents=True)
        (package / "__init__.py").write_text(code, "utf-8")
        (folder / "pyproject.toml").write_text(
            '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
            f'[project]\nname = "ludolog-roll"\nversion = "3.1"\n{about}\n'
            '[project.entry-points.ludolog]\nroll = "ludolog_roll"\n'
            f"[tool.hatch.build.targets.wheel]\n{build}\n"
        )
        return folder

    return project


def dice(folder, version="1.0", one=1):
    wheel(folder, "pips", contents={"pips.py": f"ONE = {one}"})
    wheel(folder, "dice", version, {"dice.py": "from pips import ONE"}, needs=["pips"])


def checked(folder):
    result = spawn("plugins", "check", folder, "--matches", 1)
    return result.returncode, result.stdout + result.stderr


def with_art(folder):
    (art := folder / "src" / "ludolog_roll" / "art").mkdir()
    shutil.copy(Path(__file__).with_name("dot.png"), art)
    (art / "words.txt").write_text("one")
    return folder


def files(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


def test_wheels_beside_the_folder_go_before_the_index(project, tmp_path, home_folder):
    needs = """["ludolog", "dice", "absent; python_version < '3'"]"""
    folder = project(ROLLS, f"dependencies = {needs}", source="src")
    dice(folder.parent)
    dice(tmp_path / "index", "2.0", one="1 / 0")
    code, said = checked(folder)
    assert (code, "roll passes" in said) == (0, True), said
    assert not any(home_folder.rglob("dice*"))


@pytest.mark.slow
def test_the_index_serves_and_the_users_plugins_stay_as_they_are(project, tmp_path, home_folder):
    dice(tmp_path / "old", one="1 / 0")
    ok("plugins", "install", plugin(tmp_path / "old", "other", needs=["dice"]))
    before = files(home_folder / "plugins")
    dice(tmp_path / "index", "2.0")
    code, said = checked(project(ROLLS, 'dependencies = ["dice>=2"]'))
    assert code == 0, said
    assert files(home_folder / "plugins") == before


@pytest.mark.slow
def test_an_installed_copy_lends_what_no_index_has(project, tmp_path):
    dice(tmp_path / "old")
    ok("plugins", "install", plugin(tmp_path / "old", "roll", needs=["dice"]))
    code, said = checked(project(ROLLS, 'dependencies = ["dice"]'))
    assert code == 0, said


@pytest.mark.slow
def test_a_folder_installs_with_the_same_wheels(project):
    dice((folder := project(ROLLS, 'dependencies = ["dice"]')).parent)
    assert ok("plugins", "install", folder) == "Installed ludolog-roll 3.1: roll"


@pytest.mark.parametrize(
    ("needs", "reason"),
    [
        pytest.param('["dice"]', "Cannot get dice", marks=pytest.mark.slow),
        ('["ludolog>=99"]', "ludolog-roll needs ludolog>=99, but Ludolog has"),
        ('["dice >>> 1"]', "The dependencies in pyproject.toml are not valid"),
        ('"dice"', "they are no list"),
    ],
)
def test_a_dependency_that_cannot_be_had_is_named(needs, reason, project):
    assert reason in refused("plugins", "check", project(ROLLS, f"dependencies = {needs}"))


@pytest.mark.slow
def test_code_that_only_the_build_can_find_is_checked_as_built(project):
    build = 'packages = ["lib/ludolog_roll"]'
    dice((folder := project(ROLLS, 'dependencies = ["dice"]', build, "lib")).parent)
    code, said = checked(folder)
    assert code == 0, said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("left_out", "code", "told"),
    [
        ("nothing", 0, None),
        ("*.txt", 0, "note: Its wheel would lack src/ludolog_roll/art/words.txt."),
        ("*.png", 1, "pictures: Its wheel would lack src/ludolog_roll/art/dot.png."),
    ],
)
def test_data_files_must_be_in_the_wheel(left_out, code, told, project):
    result, said = checked(
        with_art(project(DRAWS, build=f'exclude = ["{left_out}"]', source="src"))
    )
    assert result == code, said
    assert told in said if told else "its wheel" not in said.lower()
