"""The server's sockets. They run on a thread that never waits for the database or for a game."""

import asyncio
import logging
import ssl
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Thread

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from ludolog.api import LudologError
from ludolog.base.folders import Folders
from ludolog.base.workers import Workers
from ludolog.engine import dealing
from ludolog.host import Host
from ludolog.network import protocol
from ludolog.network.addresses import cannot_listen
from ludolog.network.limits import Allowance, Limits
from ludolog.network.protocol import Action, Hello, Join, Refusal, Refused
from ludolog.network.server.feed import Guest
from ludolog.network.server.room_thread import RoomThread
from ludolog.network.server.shedding import Shedding
from ludolog.network.server.turns import Delivery

MAX_WAITING = 5000
"""Requests that may wait for the database, past which the server reads more slowly."""
WATCH_COST = 10
"""A `watch` counts as this many messages, since its answer is a whole match."""

# A stranger's broken handshake is no fault of ours, and must not fill the log.
_quiet = logging.Logger("ludolog.network.sockets", logging.CRITICAL)


class CannotListen(LudologError):
    """The address is not this machine's, or the port is taken."""


def own_database(folders: Folders) -> Path:
    """Return the server's SQLite file, which is not the one that holds a player's History."""
    return folders.data / "server.db"


def tls_context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password=lambda: b"")
    except OSError as error:
        cause = error.strerror
        if isinstance(error, ssl.SSLError):
            cause = "it needs a PEM certificate and its own key, with no password"
        files = f"{certificate} and {key}" if key else certificate
        raise LudologError(f"Cannot use {files} for TLS: {cause}.") from error
    return context


def steady_clock() -> Callable[[], int]:
    """Return a clock in milliseconds since 1970, which setting the system's does not move."""
    offset = time.time() - time.monotonic()
    return lambda: int((offset + time.monotonic()) * 1000)


class _Peer:
    """A connection's messages in waiting. Sending never blocks the sender."""

    def __init__(self, socket: ServerConnection, backlog: int) -> None:
        self._socket, self._room = socket, backlog
        self._queue: asyncio.Queue[tuple[list[str], bool]] = asyncio.Queue()
        self.writer = asyncio.create_task(self._write())

    def send(self, texts: list[str], then_close: bool = False) -> None:
        if self._room < 0:
            self._socket.transport.abort()
        else:
            self._room -= sum(map(len, texts))
            self._queue.put_nowait((texts, then_close))

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            closing = False
            while not closing:
                texts, closing = await self._queue.get()
                self._room += sum(map(len, texts))
                for text in texts:
                    await self._socket.send(text)
            await self._socket.close()


class Server:
    """Serves rooms over WebSockets at `port`. Making one starts it, on threads of its own.

    It owns `host`, whose database holds the rooms and their matches. `deal` and `now` stand in for
    `dealing.deal` and the clock.
    """

    def __init__(
        self,
        host: Host,
        bind: str = "127.0.0.1",
        port: int = protocol.DEFAULT_PORT,
        *,
        tls: ssl.SSLContext | None = None,
        limits: Limits | None = None,
        deal: Callable[..., dealing.Deal] = dealing.deal,
        now: Callable[[], int] | None = None,
    ) -> None:
        self._host = host
        self._limits = limits or Limits()
        self._peers: dict[Guest, _Peer] = {}
        self._addresses = Counter[str]()
        self._workers = Workers(lambda task: task())  # The rooms' callbacks suit any thread.
        now = now or steady_clock()
        self._rooms = RoomThread(host, self._limits, self._deliver, self._workers, deal, now)
        own = host.database == own_database(host.folders)
        self._shedding = Shedding(host.database, own, self._limits.room_life, now)
        self._room_thread = Thread(target=self._rooms.run, name="ludolog rooms", daemon=True)
        listening: Future[int] = Future()
        self._sockets = Thread(
            target=lambda: asyncio.run(self._listen(bind, port, tls, listening)),
            name="ludolog server",
            daemon=True,
        )
        self._sockets.start()
        try:
            self.port = listening.result()
        except (OSError, ValueError, OverflowError) as error:
            host.close()
            raise CannotListen(cannot_listen(bind, port, error)) from error
        self._room_thread.start()
        self._shedding.start()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop, without waiting for any game. The rooms stay in the log, for the next server."""
        if self._sockets.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._sockets.join()
            self._rooms.stop()
            self._room_thread.join()
            self._shedding.stop()
            self._workers.close()
            self._host.close()

    async def _listen(
        self, bind: str, port: int, tls: ssl.SSLContext | None, listening: "Future[int]"
    ) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        try:
            server = await serve(
                self._attend,
                bind,
                port,
                ssl=tls,
                origins=[None],  # Browsers send one, and no web page has business here.
                compression=None,
                max_size=protocol.MAX_REQUEST,
                open_timeout=self._limits.hello_wait,
                close_timeout=1,
                server_header=None,
                logger=_quiet,
            )
        except Exception as error:
            listening.set_exception(error)
            return
        listening.set_result(next(iter(server.sockets)).getsockname()[1])
        await self._stopping.wait()
        server.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 2)

    def _deliver(self, deliveries: list[Delivery]) -> None:
        def send() -> None:
            for guest, texts, closing in deliveries:
                if peer := self._peers.get(guest):
                    peer.send(texts, closing)

        with suppress(RuntimeError):  # The sockets have closed.
            self._loop.call_soon_threadsafe(send)

    async def _attend(self, socket: ServerConnection) -> None:
        address, limits = str(socket.remote_address[0]), self._limits
        peer, guest = _Peer(socket, limits.backlog), None
        self._addresses[address] += 1
        try:
            if (
                self._addresses.total() > limits.connections
                or self._addresses[address] > limits.connections_per_address
            ):
                raise Refusal("busy", "The server has too many connections. Try again later.")
            async with asyncio.timeout(limits.hello_wait):
                hello = protocol.decode(await socket.recv(), protocol.REQUESTS)
            if not isinstance(hello, Hello):
                raise Refusal("malformed", "The first message must be `create` or `join`.")
            guest = Guest(address, hello.code if isinstance(hello, Join) else protocol.new_code())
            self._peers[guest] = peer
            self._rooms.request(guest, hello)
            await self._read(socket, peer, guest)
        except Refusal as error:
            final = guest is None and error.why != "busy"
            peer.send([protocol.encode(Refused(error.why, str(error), final=final))], True)
            await asyncio.wait([peer.writer], timeout=2)
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            peer.writer.cancel()
            self._addresses -= Counter([address])
            if guest is not None:
                del self._peers[guest]
                self._rooms.depart(guest)

    async def _read(self, socket: ServerConnection, peer: _Peer, guest: Guest) -> None:
        limits = self._limits
        allowance = Allowance(limits.rate, limits.burst)
        strikes = Allowance(limits.strikes / 60, limits.strikes)
        async for text in socket:
            message = None
            try:
                message = protocol.decode(text, protocol.REQUESTS)
                if not allowance.spend(WATCH_COST if isinstance(message, protocol.Watch) else 1):
                    raise Refusal(
                        "too-fast", f"Too fast: {limits.rate:g} messages a second at most."
                    )
                if isinstance(message, Hello):
                    raise Refusal("malformed", "This connection is already in a room.")
            except Refusal as error:
                if not strikes.spend():
                    raise
                action = message.id if isinstance(message, Action) else None
                peer.send([protocol.encode(Refused(error.why, str(error), action))])
            else:
                self._rooms.request(guest, message)
            while self._rooms.waiting > MAX_WAITING:
                await asyncio.sleep(0.05)
