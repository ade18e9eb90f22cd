"""What the tests of the play and replay screens share."""

import time

from ludolog.engine import dealing

ONE_MOVE_LEFT = "1 2 3 4 5 6 7 0 8"


def from_text(host, game, text):
    rules = host.rules(game)
    return host.begin(dealing.deal_puzzle(rules, dealing.read_puzzles(rules, text)[0]))


def move(match, *texts):
    for text in texts:
        seat = match.turn()[0]
        match.play(seat, [match.rules.read_move(match.view(seat), text)])


def play(ui, match):
    ui.presenters.play(match)
    ui.pump()
    return match


def point(ui, x, y, board=0):
    """The window pixel of a place on a board."""
    return ui.view.views[board].pixel(x, y)


def cell(ui, index, size):
    """The middle of a cell of a square board whose cells are about a unit."""
    return point(ui, index % size + 0.55, index // size + 0.55)


def tile(ui, number):
    tiles = ui.screen.match.view(0)
    return cell(ui, tiles.index(number), round(len(tiles) ** 0.5))


def blanks(match):
    return [index for index, digit in enumerate(match.view(0).grid) if not digit]


def menu(ui, label):
    ui.tap("More")
    ui.tap(label)


def _endless(progress):
    while True:
        progress(0.5, "Pondering")
        time.sleep(0.01)


def stall_workers(ui, monkeypatch):
    """Make all slow work go on until it is cancelled."""
    submit = ui.presenters.workers.submit
    monkeypatch.setattr(ui.presenters.workers, "submit", lambda _, *rest: submit(_endless, *rest))
