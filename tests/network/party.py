"""Servers and players on loopback, for the network's tests and its benchmark."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from queue import Empty, SimpleQueue

from attrs import evolve
from websockets.sync.client import connect

from ludolog.base.folders import Folders
from ludolog.engine import dealing
from ludolog.host import Host
from ludolog.network import protocol
from ludolog.network.client import Client, Plan
from ludolog.network.client.tickets import Ticket
from ludolog.network.limits import Limits
from ludolog.network.server import Server, own_database

EIGHT = "1 2 3 4 5 6 0 7 8"
"""A sliding puzzle that the moves 7 and 8 solve."""


def dealing_text(text):
    """Return a stand-in for the server's `deal`, which gives the puzzle with this text."""
    return partial(_deal_text, text)


def _deal_text(text, rules, options, progress=None):
    return dealing.deal_puzzle(rules, dealing.read_puzzles(rules, text)[0])


class Player(Client):
    """A client that keeps all that it was sent, and all that it was refused."""

    deaf = False

    def __init__(self, host, *arguments):
        self.host, self.heard, self.refusals = host, [], []
        super().__init__(host, *arguments)
        self.refused = self.refusals.append

    def _receive(self, text):
        if not self.deaf:
            self.heard.append(text)
            super()._receive(text)

    def drop_link(self):
        """Lose the connection, with whatever the server has sent and this has not read."""
        self._link.close()
        self._lose("the test dropped it")

    @property
    def view(self):
        return self.match.view(self.match.viewer)

    @property
    def position(self):
        return self.match.rules.position(self.view)

    def move(self, *texts):
        for text in texts:
            self.match.play(self.match.start.seat, [self.match.rules.read_move(self.view, text)])


class Party(ExitStack):
    """Whatever it starts, it stops. Players take their messages during `until`."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.inbox = folder, SimpleQueue()
        self.server_folders = Folders.under(folder / "server")

    def server_host(self, database=None):
        host = Host(self.server_folders, database or own_database(self.server_folders))
        return self.enter_context(host)

    def serve(self, database=None, port=0, limits=None, **more):
        """Start a server in this process, and return it with an `address`."""
        limits = evolve(Limits(countdown=0), **limits or {})
        server = Server(self.server_host(database), "127.0.0.1", port, limits=limits, **more)
        server.address = f"127.0.0.1:{server.port}"
        return self.enter_context(server)

    def run_serve(self, database=None, port=0, *flags, first=""):
        """Start `ludolog serve`, after the code `first`. Return its process with an `address`."""
        env = {**os.environ, "LUDOLOG_HOME": str(self.server_folders.data)}
        env["LUDOLOG_DATABASE_URL"] = database or ""
        program = f"{first}\nimport runpy\nrunpy.run_module('ludolog', run_name='__main__')"
        command = [sys.executable, "-c", program, "serve", "--port", str(port), *flags]
        process = subprocess.Popen(
            command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self.enter_context(process)
        self.callback(process.kill)
        process.address = process.stdout.readline().strip()
        process.port = int(process.address.rpartition(":")[2])
        return process

    def connect(self, ticket, plan=None, **host_arguments):
        home = Folders.under(self.folder / f"player-{ticket.token[:8]}")
        host = self.enter_context(Host(home, **host_arguments))
        player = Player(host, ticket, plan, self.inbox.put)
        self.callback(player.close)
        self.until(lambda: player.state in ("online", "closed"))
        return player

    def create(self, server, game, name="Ann", limit=1800, **options):
        return self.connect(Ticket(server.address, "", name), Plan(game, options, limit))

    def join(self, server, first, name="Bob", spectator=False, **host_arguments):
        ticket = Ticket(server.address, first.ticket.code, name, spectator)
        return self.connect(ticket, **host_arguments)

    def start(self, *players):
        """Have everyone get ready, and wait for the board."""
        number = players[0].room.round + 1
        for player in players:
            player.ready()
        self.until(
            lambda: all((p.room.round, p.room.phase) == (number, "playing") for p in players)
        )

    def pair(self, server, game, **options):
        """Return two players whose round has begun."""
        ann = self.create(server, game, **options)
        bob = self.join(server, ann)
        self.start(ann, bob)
        return ann, bob

    def play(self, player, *texts):
        """Play moves, each when it is the player's turn, and wait for the server's answers."""
        for text in texts:
            self.until(lambda: player.match.start.seat in player.match.turn())
            player.move(text)
            self.until(lambda: not player.match.pending)

    def until(self, test, timeout=40):
        deadline = time.monotonic() + timeout
        while not test():
            assert time.monotonic() < deadline, "It did not happen."
            try:
                self.inbox.get(timeout=0.05)()
            except Empty:
                continue

    def raw(self, server, **more):
        return self.enter_context(Raw(server, **more))


class Raw:
    """A connection that sends whatever it is given."""

    def __init__(self, server, **more):
        self._connecting = connect(f"ws://{server.address}", proxy=None, close_timeout=0.1, **more)

    def __enter__(self):
        self.socket = self._connecting.__enter__()
        return self

    def __exit__(self, *details):
        self._connecting.__exit__(*details)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def hello(self, kind="join", **fields):
        usual = {"protocol": protocol.VERSION, "name": "Eve", "token": secrets.token_hex(16)}
        self.send(kind, **{**usual, "games": {"sliding": 1, "battleship": 1}, **fields})
        return self.next("welcome", "refused")

    def next(self, *kinds):
        while (message := json.loads(self.socket.recv(60)))["type"] not in kinds:
            pass
        return message
