"""200 racers on one `ludolog serve`, on loopback, at rising rates until it saturates.

Each move is sent at a fixed time, whether or not the last was answered, and its delay counts from
that time. The players are bare sockets, so that the server is measured and not 200 clients' CPU.
"""

import asyncio
import json
import os
import secrets
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random

from websockets.asyncio.client import connect

from ludolog.network import protocol
from tests import postgres
from tests.benchmarks.report import report
from tests.network.party import Party

PLAYERS, ROOM, SIZE = 200, 16, 5
GAMES = {"sliding": 1, "battleship": 1}
TARGET_RATE, TARGET_P99, TARGET_LOAD = 2, 100, {"SQLite": 1500}
STEPS = {TARGET_RATE: 15, 4: 5, 6: 5, 8: 5, 10: 5, 12: 5, 16: 5, 24: 5}
"""Moves a second for each player, and for how many seconds."""
PATIENCE = 30
SLEEP = 5
SLEEPY = f"""
import time
from ludolog_battleship.duel.game import Battleship

def apply(*arguments, real=Battleship.apply):
    time.sleep({SLEEP})
    return real(*arguments)

Battleship.apply = apply
"""


class Racer:
    """It slides one tile to and fro, which is always legal and never wins."""

    def __init__(self, socket, name):
        self.socket, self.name = socket, name
        self.sent = self.acked = 0
        self.due, self.delays = [], []

    async def enter(self, kind, **fields):
        hello = {"protocol": protocol.VERSION, "name": self.name, "games": GAMES}
        await self.send(kind, token=secrets.token_hex(16), **hello, **fields)
        return (await self.expect("welcome"))["code"]

    async def begin(self):
        await self.send("ready", round=1)
        tiles = (await self.expect("start"))["setup"]["tiles"]
        gap = tiles.index(0)
        self.tile = tiles[gap - 1 if gap % SIZE else gap + 1]

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def expect(self, kind):
        while (message := json.loads(await self.socket.recv()))["type"] != kind:
            if message["type"] == "refused":
                raise RuntimeError(message)
        return message

    async def listen(self):
        async for text in self.socket:
            if '"acked"' in text:
                acked, now = json.loads(text)["acked"], time.perf_counter()
                self.delays += [now - due for due in self.due[self.acked : acked]]
                self.acked = acked

    async def play(self, start, rate, seconds):
        for turn in range(rate * seconds):
            self.due.append(start + turn / rate)
            await asyncio.sleep(self.due[-1] - time.perf_counter())
            self.sent += 1
            moves = [{"move": "slide", "data": {"tile": self.tile}}]
            await self.send("play", round=1, id=self.sent, after=self.sent - 1, moves=moves)


async def seat_racers(stack, address):
    racers = []
    for number in range(PLAYERS):
        socket = await stack.enter_async_context(connect(f"ws://{address}", proxy=None))
        racers.append(Racer(socket, f"Racer {number}"))
        if number % ROOM == 0:
            code = await racers[-1].enter("create", game="sliding", options={"size": SIZE})
        else:
            await racers[-1].enter("join", code=code)
    await asyncio.gather(*(racer.begin() for racer in racers))
    return racers


async def step(racers, rate, seconds):
    """Return the sorted delays in milliseconds. A move that is never answered takes for ever."""
    rng, start = Random(rate), time.perf_counter() + 0.2
    for racer in racers:
        racer.delays = []
    await asyncio.gather(*(one.play(start + rng.random() / rate, rate, seconds) for one in racers))
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while any(racer.acked < racer.sent for racer in racers):
                await asyncio.sleep(0.05)
    missing = sum(racer.sent - racer.acked for racer in racers)
    return sorted(1000 * d for racer in racers for d in racer.delays) + [float("inf")] * missing


async def beside_a_sleeping_game(name, racers, stack, address):
    """Measure the racers while a duel's two first moves each sleep inside the game."""
    sockets = [
        await stack.enter_async_context(connect(f"ws://{address}", proxy=None)) for _ in "ab"
    ]
    ann, bob = (Racer(socket, "Sleeper") for socket in sockets)
    await bob.enter("join", code=await ann.enter("create", game="battleship"))
    for player in (ann, bob):
        await player.send("ready", round=1)
    await bob.expect("view")
    racing = asyncio.create_task(step(racers, TARGET_RATE, 2 * SLEEP + 2))
    await asyncio.sleep(1)
    for player in (ann, bob):
        moves = [{"move": "fire", "data": {"row": 0, "col": 0}}]  # Refused, after the sleep.
        await player.send("play", round=1, id=1, after=0, moves=moves)
    delays = await racing
    for player in (ann, bob):
        assert (await player.expect("refused"))["why"] == "illegal"
    report(
        f"{name}: p99 acknowledgement beside a game that sleeps {SLEEP} s a move",
        delays[len(delays) * 99 // 100],
        "ms",
        at_most=TARGET_P99,
        detail=f"at {TARGET_RATE} moves a second; the slowest {delays[-1]:.0f} ms",
    )


def cpu_seconds(process):
    with suppress(OSError):
        stat = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")
    return float("nan")


async def load(name, server):
    """Return how many moves each racer sent."""
    async with asyncio.timeout(180), AsyncExitStack() as stack:
        racers = await seat_racers(stack, server.address)
        listening = [asyncio.create_task(racer.listen()) for racer in racers]
        await beside_a_sleeping_game(name, racers, stack, server.address)
        held, limit = 0, "the server's own limit on a player's rate comes next"
        for rate, seconds in STEPS.items():
            cpu = cpu_seconds(server)
            delays = await step(racers, rate, seconds)
            cost = 1000 * (cpu_seconds(server) - cpu) / len(delays)
            median, p99 = delays[len(delays) // 2], delays[len(delays) * 99 // 100]
            report(
                f"{name}: p99 acknowledgement, {PLAYERS} players at {rate} moves a second",
                p99,
                "ms",
                at_most=TARGET_P99 if rate == TARGET_RATE else None,
                detail=f"median {median:.1f} ms; {cost:.2f} ms of server CPU a move",
            )
            if p99 >= TARGET_P99:
                limit = f"saturated at {PLAYERS * rate:,}"
                break
            held = PLAYERS * rate
        title = f"{name}: most load with p99 under {TARGET_P99} ms"
        report(title, held, "moves/s", at_least=TARGET_LOAD.get(name), detail=limit)
        for task in listening:
            task.cancel()
    return {racer.name: racer.sent for racer in racers}


def measure(name, database):
    with tempfile.TemporaryDirectory() as folder, Party(Path(folder)) as party:
        sent = asyncio.run(load(name, party.run_serve(database, first=SLEEPY)))
        host = party.server_host(database)
        matches = (host.open(match.id) for match in host.library.summaries(game="sliding"))
        logged = {match.players[0].name: match.cursor.depth for match in matches}
        wrong = sum(abs(logged.get(racer, 0) - count) for racer, count in sent.items())
        detail = f"of {sum(sent.values()):,}, replayed from the log"
        report(f"{name}: lost or doubled", wrong, "moves", at_most=0, detail=detail)


def main():
    measure("SQLite", None)
    if not postgres.programs():
        print("PostgreSQL: not measured, since its server programs are not installed")
        return
    with postgres.server() as url:
        measure("PostgreSQL", postgres.new_database(url))


if __name__ == "__main__":
    main()
