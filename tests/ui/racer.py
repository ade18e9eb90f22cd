"""One app in a sliding race, played by touch: `python -m tests.ui.racer NAME [ADDRESS CODE]`.

Without an address it hosts, prints the room's, and takes a detour to finish first. With one, it
lets the host finish and then takes the shortest way. It prints what it ends with, as JSON.
"""

import json
import sys

from pytest import MonkeyPatch

from ludolog.api import Game
from tests.present.playing import host_briskly, join, solution
from tests.ui.driver import Driver
from tests.ui.playing import tile


def client_of(ui):
    return ui.presenters.stack[1].connection.client


def wait_for_board(ui):
    ui.until(lambda: hasattr(ui.view, "views") and client_of(ui).room.phase == "playing")


def solve(ui):
    for move in solution(ui.screen.match):
        ui.tap(tile(ui, move.tile))


def main(name, *room):
    host_briskly(MonkeyPatch(), countdown=0.5)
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
                ui.tap(tile(ui, move.tile))
        solve(ui)
        ui.until("The race is over")
        ui.until(ui.host.library.count)
        kept = ui.host.library.summaries()
        history = [(one.header.players[0].name, one.moves, one.source) for one in kept]
        print(json.dumps({"texts": ui.texts(), "history": history}), flush=True)
        sys.stdin.read()  # The host's server must outlast the guest's race.


if __name__ == "__main__":
    main(*sys.argv[1:])
