"""The sockets. They run on a thread that never waits for a presenter."""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from ludolog.api import LudologError
from ludolog.base import payloads
from ludolog.network.addresses import cannot_listen
from ludolog.network.limits import Allowance
from ludolog_web import messages
from ludolog_web.serving.limits import Limits
from ludolog_web.serving.site import Site
from ludolog_web.serving.visits import Hello, Link, Refusal, Visit

DEFAULT_PORT = 8643

# It would log each request's headers, and a stranger's broken handshake is no fault of ours.
_quiet = logging.Logger("ludolog.web.sockets", logging.CRITICAL)


class CannotListen(LudologError):
    """The address is not this machine's, or the port is taken."""


class Sockets:
    """Making one starts it. `enter` lets a page in or raises; `sweep` is called at each beat."""

    def __init__(
        self,
        bind: str,
        port: int,
        site: Site,
        limits: Limits,
        enter: Callable[[Hello, Link], Visit],
        sweep: Callable[[], None],
    ) -> None:
        self._site, self._limits, self._enter, self._sweep = site, limits, enter, sweep
        listening: Future[int] = Future()
        self._thread = Thread(
            target=lambda: asyncio.run(self._listen(bind, port, listening)),
            name="ludolog web",
            daemon=True,
        )
        self._thread.start()
        try:
            self.port = listening.result()
        except (OSError, ValueError, OverflowError) as error:
            raise CannotListen(cannot_listen(bind, port, error)) from error

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    async def _listen(self, bind: str, port: int, listening: "Future[int]") -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        limits = self._limits
        try:
            server = await serve(
                self._attend,
                bind,
                port,
                process_request=lambda _, request: self._site.answer(request),
                create_connection=_counted(limits),
                max_size=limits.message,
                open_timeout=limits.hello_wait,
                ping_interval=limits.beat,
                ping_timeout=2 * limits.beat,
                close_timeout=0.5,
                server_header=None,
                logger=_quiet,
            )
        except Exception as error:
            listening.set_exception(error)
            return
        listening.set_result(next(iter(server.sockets)).getsockname()[1])
        while not self._stopping.is_set():
            self._sweep()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), limits.beat)
        server.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 1)

    async def _attend(self, socket: ServerConnection) -> None:
        outbox: asyncio.Queue[str | bytes | Refusal] = asyncio.Queue()

        def link(message: str | bytes | Refusal) -> None:
            with suppress(RuntimeError):  # The sockets have closed.
                self._loop.call_soon_threadsafe(outbox.put_nowait, message)

        writer, visit = asyncio.create_task(self._write(socket, outbox)), None
        try:
            async with asyncio.timeout(self._limits.hello_wait):
                hello = payloads.typed(_object(await socket.recv()), Hello)
            visit = self._enter(hello, link)
            await self._read(socket, visit, link)
        except (LudologError, ValueError) as error:
            link(error if isinstance(error, Refusal) else Refusal("failed", str(error)))
            await asyncio.wait([writer], timeout=2)
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            writer.cancel()
            if visit:
                visit.leave(link)

    async def _read(self, socket: ServerConnection, visit: Visit, link: Link) -> None:
        allowance = Allowance(self._limits.rate, self._limits.burst)
        async for message in socket:
            if isinstance(message, bytes):
                visit.pass_on(link, 0, message)
            else:
                visit.pass_on(link, *messages.numbered(_object(message)))
            while visit.waiting > self._limits.waiting or not allowance.spend():
                await asyncio.sleep(0.01)

    async def _write(
        self, socket: ServerConnection, outbox: "asyncio.Queue[str | bytes | Refusal]"
    ) -> None:
        with suppress(ConnectionClosed):
            while True:
                try:
                    async with asyncio.timeout(self._limits.beat):
                        message = await outbox.get()
                except TimeoutError:
                    message = '{"type":"Beat"}'  # A page cannot see pings.
                if isinstance(message, Refusal):
                    refusal = {"type": "Refused", "why": message.why, "text": str(message)}
                    await socket.send(json.dumps(refusal))
                    await socket.close()
                    return
                try:
                    async with asyncio.timeout(10 * self._limits.beat):
                        await socket.send(message)
                except TimeoutError:  # The page reads nothing, so frames would pile up.
                    socket.transport.abort()


def _object(message: str | bytes) -> dict[str, Any]:
    with suppress(RecursionError):
        if isinstance(data := json.loads(message), dict):
            return data
    raise ValueError("A message must be a JSON object.")


def _counted(limits: Limits) -> type[ServerConnection]:
    """Count connections from their first byte, since one that says nothing costs as much."""
    addresses = Counter[str]()

    class Counted(ServerConnection):
        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self._from = Counter([str((transport.get_extra_info("peername") or [""])[0])])
            addresses.update(self._from)
            mine = sum(addresses[address] for address in self._from)
            if addresses.total() > limits.connections or mine > limits.connections_per_address:
                transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            nonlocal addresses
            addresses -= self._from
            super().connection_lost(exc)

    return Counted
