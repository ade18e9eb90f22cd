"""Plays a match to its end by real touches, in the Kivy app or in a browser.

Each extra has a `tests/extras/NAME/player.py` with `OPTIONS` and `SEED` for a short match, its
`GAME` id unless that is the folder's name with hyphens, and a generator `gestures(match)`. That
looks at the live match each time it is resumed, and until the match is over yields one of:

    ("tap", board_key, x, y)
    ("hold", board_key, x, y)
    ("drag", board_key, x1, y1, x2, y2)
    ("press", label)    a control, or a choice of an open question
    ("wait",)           while a computer or the game is to move
"""

import time
from importlib import import_module
from pathlib import Path

_PATIENCE = 60
"""The most seconds between two changes of a match."""


def players():
    """Return each player's module by the id of its game."""
    folders = sorted(path.parent.name for path in Path(__file__).parent.glob("*/player.py"))
    found = {name: import_module(f"tests.extras.{name}.player") for name in folders}
    return {getattr(it, "GAME", name.replace("_", "-")): it for name, it in found.items()}


def in_kivy(ui, match, gestures):
    """Play the match that the app shows. `gestures` is a player's function."""

    def pixel(board, x, y):
        return next(it for it in ui.view.views if it.board and it.board.key == board).pixel(x, y)

    def press(label):
        ui.until(lambda: any(label in it.label for it in ui.controls()))
        ui.tap(label)

    ways = {
        "tap": lambda *place: ui.tap(pixel(*place)),
        "hold": lambda *place: ui.hold(pixel(*place)),
        "drag": lambda board, *ends: ui.drag(pixel(board, *ends[:2]), pixel(board, *ends[2:])),
        "press": press,
        "wait": lambda: ui.wait(0.02),
    }
    _play(match, gestures, ways, ui.texts)
    ui.until("See board")


def in_browser(tab, match, gestures):
    """Play the match that a tab shows. `match` is open on the log that the server writes."""

    def number(board):
        names = "app.frame.layers[app.frame.screen].model.boards"
        return tab.app(f"{names}.map(name => app.frame.boards[name].key)").index(board)

    def drag(board, *ends):
        index = number(board)
        (x1, y1), (x2, y2) = tab.point(*ends[:2], index), tab.point(*ends[2:], index)
        tab.stroke((x1, y1), ((x1 + x2) / 2, (y1 + y2) / 2), (x2, y2))

    ways = {
        "tap": lambda board, x, y: tab.touch(x, y, number(board)),
        "hold": lambda board, x, y: tab.hold(x, y, number(board)),
        "drag": drag,
        "press": lambda label: tab.tap(label if tab.control(label).count() else f"{label}…"),
        "wait": lambda: tab.page.wait_for_timeout(20),
    }
    _play(match, gestures, ways, tab.text)
    tab.until("See board")


def _play(match, gestures, ways, showing):
    stamp, since = match.stamp, time.monotonic()
    for kind, *details in gestures(match):
        ways[kind](*details)
        match.refresh()
        if stamp != match.stamp:
            stamp, since = match.stamp, time.monotonic()
        assert time.monotonic() < since + _PATIENCE, f"Stuck at {kind} {details}: {showing()}"
    assert match.outcome, "The player stopped before the end."
