"""Lets the servers on one PostgreSQL database take turns at a room, and hear of its changes."""

import logging
import secrets
from collections.abc import Callable, Collection
from contextlib import closing
from threading import Event, Thread

from ludolog.matches.library import Library
from ludolog_storage import sharing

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

    def claim(self, codes: Collection[str]) -> None:
        """Keep other servers off these rooms until the transaction ends.

        The log's key would refuse a second writer anyway, but only after a whole batch's work.
        """
        sharing.lock(self._database, (_LOCKS + int(code, 36) for code in codes))

    def lengths(self, streams: list[str]) -> dict[str, int]:
        """Return how many events each stream has, if others may have written to it."""
        return sharing.lengths(self._database, streams)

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
