"""One connection to a server, run on a thread that all of a program's connections share."""

import asyncio
import logging
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from threading import Thread

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from ludolog.network.addresses import cause_of
from ludolog.network.limits import Allowance, Limits
from ludolog.network.protocol import MAX_REPLY

Post = Callable[[Callable[[], None]], object]
"""Takes a function from any thread, and has the client's thread call it."""

MAX_UNREAD = 200
PACE = Limits().rate * 0.8
"""Messages a second: under the server's limit, with room for those that arrive in a bunch."""

_quiet = logging.Logger("ludolog.network.client.link", logging.CRITICAL)


@cache
def loop() -> asyncio.AbstractEventLoop:
    made = asyncio.new_event_loop()
    Thread(target=made.run_forever, name="ludolog links", daemon=True).start()
    return made


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        """A token goes to the address that the player gave, and to no other."""
        return exc


class Link:
    """One connection, made after `delay`. It posts each message and then why it was lost."""

    def __init__(
        self,
        url: str,
        delay: float,
        post: Post,
        received: Callable[[str | bytes], None],
        lost: Callable[[str], None],
    ) -> None:
        self._post, self._received, self._lost = post, received, lost
        self._queue: asyncio.Queue[str | None] = asyncio.Queue()
        self._posted = self._read = 0
        self._closed = self._connected = False
        self._running = asyncio.run_coroutine_threadsafe(self._run(url, delay), loop())

    def send(self, text: str) -> None:
        loop().call_soon_threadsafe(self._queue.put_nowait, text)

    def close(self, wait: float = 0) -> None:
        """Hang up after what has been sent, waiting so many seconds for it. Post nothing more."""
        self._closed = True
        loop().call_soon_threadsafe(self._queue.put_nowait, None)
        if not self._connected:
            self._running.cancel()
        elif wait:
            with suppress(TimeoutError):
                self._running.result(wait)

    async def _run(self, url: str, delay: float) -> None:
        await asyncio.sleep(delay)
        cause = "the connection was lost"
        try:
            async with _Connect(
                url,
                proxy=None,
                compression=None,
                max_size=MAX_REPLY,
                open_timeout=8,
                ping_interval=5,
                ping_timeout=10,
                close_timeout=1,
                logger=_quiet,
            ) as socket:
                self._connected = True
                writer = asyncio.create_task(self._write(socket))
                try:
                    async for text in socket:
                        self._posted += 1
                        self._post(partial(self._hand_over, text))
                        while self._posted - self._read > MAX_UNREAD and not self._closed:
                            await asyncio.sleep(0.05)
                finally:
                    writer.cancel()
        except (OSError, ValueError, EOFError, WebSocketException) as error:
            cause = _cause(error) or cause
        self._post(lambda: None if self._closed else self._lost(cause))

    async def _write(self, socket: ClientConnection) -> None:
        allowance = Allowance(PACE, PACE)
        with suppress(ConnectionClosed):
            while (text := await self._queue.get()) is not None:
                while not allowance.spend():
                    await asyncio.sleep(0.5 / PACE)
                await socket.send(text)
            await socket.close()

    def _hand_over(self, text: str | bytes) -> None:
        self._read += 1
        if not self._closed:
            self._received(text)


def _cause(error: Exception) -> str:
    match error:
        case ConnectionClosed():
            return ""
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted ({error.verify_message})"
        case ssl.SSLError():
            return "it does not use TLS, so leave out wss://"
        case TimeoutError():
            return "it does not answer"
        case ConnectionRefusedError():
            return "no server is running there"
        case OSError():
            return cause_of(error).lower() or "no server was found there"
    return "it is not a Ludolog server, or its address needs wss://"
