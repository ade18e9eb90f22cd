import subprocess
import sys
from importlib.metadata import distribution

from ludolog.plugins.discovery import normal
from tests.command import ok

BUNDLED = ["sudoku", "sliding", "battleship", "battleship-puzzle"]


def test_games_are_listed_by_plugin_and_then_by_their_own_order(extras, host):
    points = distribution("ludolog").entry_points.select(group="ludolog")
    assert points.names == {"app", "battleship", "sliding", "sudoku", "web"}
    assert list(host.catalog.games)[:4] == host.catalog.plugins["ludolog"].games == BUNDLED


def test_the_apps_commands_are_found_with_no_slow_import(host):
    host.settings.change(player="Zoë")
    program = (
        "import sys; from ludolog.host import Host; commands = Host().catalog.commands;"
        "print(commands[''].__name__, {'play', 'replay', 'join'} <= set(commands));"
        "print({'typer', 'kivy', 'packaging', 'charset_normalizer'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output == "open_app True\nset()\n"
    assert "Open the app in a room that someone hosts." in ok("join", "--help")


def test_names_are_compared_as_an_index_does():
    assert [normal(name) for name in ("Ludolog", "My_.Game-2")] == ["ludolog", "my-game-2"]
