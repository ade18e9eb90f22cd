"""Takes the presenters into a room on loopback, and reads what they show there."""

from tests.present.driver import parts
from tests.present.playing import boards, join


def client_of(ui):
    return ui.app.stack[1].connection.client


def wait_for_board(ui, *others):
    """The board may come just before the news that the round has begun."""
    ui.until(lambda: boards(ui) and client_of(ui).room.phase == "playing", *others)


def standings(ui):
    found = next(parts(ui.display["screen"], "Standings"))
    return [(line["name"], line["detail"]) for line in found["lines"]]


def host_for_bob(ui, party, title):
    ui.tap(f"Host {title}")
    ui.until("Waiting for 1 more player.")
    bob = party.join(client_of(ui).ticket, client_of(ui))
    ui.until("Bob")
    return bob


def begin(ui, *others):
    for other in others:
        other.ready()
    ui.tap("Ready")
    wait_for_board(ui)
    ui.until(lambda: all(other.match for other in others))


def join_ann(ui, party, button="Join", game="sliding", **more):
    server = party.serve(**more)
    ann = party.create(server, game)
    join(ui, server.address, ann.ticket.code.lower(), button)
    ui.until("In the room")
    return server, ann


def labels(ui):
    return {control["label"] for control in ui.controls()}
