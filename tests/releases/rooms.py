"""A server's database with its kinds of room event, and the tickets that take its seats again."""

import json
import shutil
from functools import partial

from attrs import evolve
from pytest import MonkeyPatch

from ludolog.api import Game
from ludolog.engine import dealing
from ludolog.network.client import Plan, tickets
from ludolog.network.server import own_database
from tests.network.party import EIGHT, Party, dealing_text
from tests.network.test_lobby import change, give_up
from tests.network.test_race import Clock

KINDS = {
    *("opened", "changed", "joined", "ready", "left", "began", "called-off"),
    *("acted", "stopped", "computed", "abandoned", "ended", "closed"),
}
"""All but `online`, which only servers that share PostgreSQL write."""
CARDS = Plan("crazy-eights", {"players": 3})


def seat_facts(player):
    """Return what a member must find on coming back."""
    if player.state == "closed":
        return {"refused": player.why, "record": player.transcript.count("\n")}
    people = [[it.name, it.spectator, it.left, it.points, it.status] for it in player.room.people]
    room = [player.welcome.game, player.room.round, player.room.phase]
    return {"room": room, "people": people, "position": player.position}


def come_back(party, server, folders):
    """Take each seat that has a ticket in a data folder, and return the players by name."""
    players = [party.connect(evolve(it, url=server.address)) for it in tickets.kept(folders)]
    # One who has left is told the last round, and only then turned away.
    party.until(lambda: all(it.state == "closed" or not it.me.left for it in players))
    return {player.ticket.name: player for player in players}


def record(target, scratch):
    """Write `server.db`, the tickets in `rooms/`, and `rooms.json` with what each must find."""
    clock = Clock()
    with Party(scratch) as party, MonkeyPatch.context() as patch:
        patch.setenv("LUDOLOG_THREADS", "1")
        deals = [dealing_text("no puzzle"), *[dealing_text(EIGHT)] * 2]
        server = party.serve(now=clock, deal=partial(_deal, deals))
        players = [*_race(party, server), *_cards(party, server), *_closed(party, server)]
        for player in players:
            player.close()
            tickets.keep(party.server_folders, player.ticket)
        server.close()
        shutil.copyfile(own_database(party.server_folders), target / "server.db")
        shutil.copytree(party.server_folders.data / "rooms", target / "rooms")
        players = come_back(party, party.serve(now=clock), party.server_folders)
        seats = {name: seat_facts(players[name]) for name in sorted(players)}
    (target / "rooms.json").write_text(
        json.dumps({"now": clock.now, "seats": seats}, indent=1) + "\n"
    )


def _deal(first, rules, options, progress=None):
    return (first.pop(0) if first else dealing.deal)(rules, options)


def _race(party, server):
    """A round that cannot be dealt, one that is won, and one that is a move from its end."""
    racer = party.create(server, "sliding", "Racer", size=3)
    rival = party.join(server, racer, "Rival")
    watcher = party.join(server, racer, "Watcher", spectator=True)
    racer.ready()
    rival.ready()
    party.until(lambda: racer.room.notice and rival.room.notice)
    party.start(racer, rival)
    party.play(rival, "7", "8")
    give_up(party, racer, rival)
    party.start(racer, rival)
    party.play(racer, "7")
    watcher.leave()
    party.until(lambda: watcher.state == "closed")
    return racer, rival, watcher


def _cards(party, server):
    """A change of game, a round that a computer's fault ends, and one in which it has played."""
    first = party.create(server, "battleship", "First hand")
    second = party.join(server, first, "Second hand")
    change(party, CARDS, first, second)
    with MonkeyPatch.context() as patch:
        patch.setattr(type(first.host.rules(CARDS.game).game), "bot", lambda *_: None)
        party.start(first, second)
        _play_until(party, (first, second), lambda: first.match.outcome)
    party.until(lambda: first.room.phase == second.room.phase == "over")
    party.start(first, second)
    _play_until(party, (first, second), lambda: any(it.seat == 2 for it in first.match.told))
    party.until(lambda: first.match.turn() in [(0,), (1,)])
    return first, second


def _play_until(party, players, done):
    def to_move():
        return next((it for it in players if it.match.start.seat in it.match.turn()), None)

    while True:
        party.until(lambda: done() or to_move())
        if done():
            return
        match = to_move().match
        seat = match.start.seat
        match.play(seat, match.rules.call(Game.legal_moves, match.view(seat), seat)[:1])
        party.until(lambda match=match: not match.pending)


def _closed(party, server):
    maker = party.create(server, "sudoku", "Maker", size=4)
    guest = party.join(server, maker, "Guest")
    party.start(maker, guest)
    maker.leave(close=True)
    party.until(lambda: guest.state == "closed")
    return [guest]
