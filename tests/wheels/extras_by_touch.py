"""Plays each installed extra to its end in the app. `test_extras` runs it from the wheel."""

import sys
from importlib.util import find_spec
from pathlib import Path

import ludolog
from tests.extras.touching import in_kivy, players
from tests.ui.driver import Driver


def main():
    assert Path(ludolog.__file__).is_relative_to(sys.prefix)
    assert find_spec("pip") is None
    with Driver() as ui:
        for game, player in players().items():
            match = ui.host.new(game, player.OPTIONS, player.SEED)
            ui.presenters.play(match, replace=True)
            ui.pump()
            in_kivy(ui, match, player.gestures)


if __name__ == "__main__":
    main()
