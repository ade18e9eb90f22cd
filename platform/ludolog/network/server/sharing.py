"""Lets the servers on one PostgreSQL database take turns at a room, and hear of its changes."""

import logging
import secrets
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from threading import Event, Thread

from ludolog.matches.library import Library
from ludolog.network.server.room_state import STREAMS
from ludolog_storage import sharing
from ludolog_storage.errors import StorageError

CHANNEL = "ludolog_rooms"
_LOCKS = int.from_bytes(b"room") << 32
PATIENCE = 0.5
"""Seconds between looks at whether to stop, and between tries to listen again."""


class DatabaseSharing:
    """A server's dealings with the others on its database. On SQLite it does nothing.

    `heard` gets the code of a room that changed, or `None` after a gap in listening.
    """

    def __init__(self, library: Library, heard: Callable[[str | None], None]) -> None:
        self._database = library.log.database
        self.shared = not self._database.sqlite
        self._heard = heard
        self._name = secrets.token_hex(4)
        self._stopped = Event()
        self._thread = Thread(target=self._keep_listening, name="ludolog listen", daemon=True)

    def start(self) -> None:
        if self.shared:
            self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self.shared:
            self._thread.join(2 * PATIENCE)

    def claim(self, codes: Collection[str]) -> dict[str, int | None]:
        """Take those rooms that no other server has, until `release`. It never waits for one.

        Return how many events each has, or `None` where nobody else can have written to it.
        The log's key would refuse a second writer anyway, but only after a whole batch's work.
        """
        if not self.shared:
            return dict.fromkeys(codes)
        held = sharing.lock(self._database, [*map(_key, codes)])
        streams = {STREAMS + code: code for code in codes if _key(code) in held}
        lengths = sharing.lengths(self._database, list(streams))
        return {code: lengths[stream] for stream, code in streams.items()}

    def release(self, codes: Collection[str]) -> None:
        if self.shared:
            with suppress(StorageError):  # The link is lost, and the locks with it.
                sharing.unlock(self._database, [*map(_key, codes)])

    def announce(self, codes: Collection[str]) -> None:
        """Have the others told when the transaction commits."""
        sharing.notify(self._database, CHANNEL, [f"{self._name} {code}" for code in codes])

    def _keep_listening(self) -> None:
        complained = False
        while not self._stopped.is_set():
            try:
                with closing(sharing.listen(self._database, CHANNEL, PATIENCE)) as notes:
                    self._heard(next(notes))  # It is `None`, and comes once nothing can be missed.
                    complained = False
                    while not self._stopped.is_set():
                        sender, _, code = (next(notes) or "").partition(" ")
                        if sender not in ("", self._name):
                            self._heard(code)
            except Exception as error:
                if not complained:
                    logging.getLogger("ludolog.network").warning("Not listening: %s", error)
                complained = True
                self._stopped.wait(PATIENCE)


def _key(code: str) -> int:
    return _LOCKS + int(code, 36)
