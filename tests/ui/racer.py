"""One app in a sliding race, played by touch: `python -m tests.ui.racer NAME [ADDRESS CODE]`.

Without an address it hosts, prints the room's, and takes a detour to finish first. With one, it
lets the host finish and then takes the shortest way. It prints what it ends with, as JSON.
"""

import json
import sys

from ludolog.api import Game
from tests.ui.driver import Driver


def client_of(ui):
    return ui.app.stack[1].visit.client


def wait_for_board(ui):
    ui.until(lambda: getattr(ui.screen, "surface", None))


def tap_tile(ui, move):
    board = ui.screen.table.scene().boards[0]
    tiles = ui.screen.match.view(0)
    side = round(len(tiles) ** 0.5)
    row, column = divmod(tiles.index(move.tile), side)
    spot = (column + 0.5) * board.width / side, (row + 0.5) * board.height / side
    ui.tap(ui.screen.surface.views[0].pixel(*spot))


def solve(ui):
    match = ui.screen.match
    for move in match.rules.slow(Game.play_out, match.view(0)):
        tap_tile(ui, move)


def join(ui, address, code, button="Join"):
    ui.type("Address", address)
    ui.type("Code", code)
    ui.tap(button)


def main(name, *room):
    with Driver(size=(800, 600)) as ui:
        ui.go("Together")
        ui.type("Your name", name)
        if room:
            join(ui, *room)
        else:
            ui.tap("Host Sliding puzzle")
        ui.until("In the room")
        texts = ui.texts()
        print(texts[texts.index("Address") + 1], texts[texts.index("Code") + 1], flush=True)
        ui.tap("Ready")
        wait_for_board(ui)
        match = ui.screen.match
        if room:
            ui.until(lambda: client_of(ui).room.fastest is not None)
        else:
            for move in match.rules.call(Game.legal_moves, match.view(0), 0)[:1] * 2:
                tap_tile(ui, move)
        solve(ui)
        ui.until("The race is over")
        kept = ui.host.library.summaries()
        history = [(one.header.players[0].name, one.moves, one.source) for one in kept]
        print(json.dumps({"texts": ui.texts(), "history": history}), flush=True)
        sys.stdin.read()  # The host's server must outlast the guest's race.


if __name__ == "__main__":
    main(*sys.argv[1:])
