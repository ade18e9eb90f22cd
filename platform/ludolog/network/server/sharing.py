"""Lets the servers on one PostgreSQL database take turns at a room, and hear of its changes."""

import logging
import secrets
from collections.abc import Callable, Collection
from contextlib import closing
from threading import Event, Thread
from typing import Any

from ludolog.matches.library import Library

CHANNEL = "ludolog_rooms"
_LOCKS = int.from_bytes(b"room") << 32
PATIENCE = 0.5
"""Seconds between looks at whether to stop, and between tries to listen again."""


class Relay:
    """It does nothing on SQLite. `heard` gets a room's code, or `None` after a gap in listening."""

    def __init__(self, library: Library, heard: Callable[[str | None], None]) -> None:
        self._database = library.log.database
        self.shared = not self._database.sqlite
        self._heard = heard
        self._name = secrets.token_hex(4)
        self._stopped = Event()
        self._thread = Thread(target=self._keep_listening, name="ludolog relay", daemon=True)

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
        All servers lock in one order, so none waits for one that waits for it.
        """
        keys = sorted(_LOCKS + int(code, 36) for code in codes)
        self._ask("SELECT pg_advisory_xact_lock(key) FROM unnest(%s::bigint[]) key", keys)

    def lengths(self, streams: list[str]) -> dict[str, int]:
        """Return how many events each stream has, if others may have written to it."""
        length = "SELECT max(seq) + 1 FROM events WHERE stream = wanted"
        return dict(self._ask(f"SELECT wanted, ({length}) FROM unnest(%s::text[]) wanted", streams))

    def announce(self, codes: Collection[str]) -> None:
        """Have the others told when the transaction commits."""
        notes = [f"{self._name} {code}" for code in codes]
        self._ask(f"SELECT pg_notify('{CHANNEL}', note) FROM unnest(%s::text[]) note", notes)

    def _ask(self, statement: str, values: list[Any]) -> list[Any]:
        if not (self.shared and values):
            return []
        with self._database.connected():
            return list(self._database.driver.execute(statement, [values]).fetchall())

    def _keep_listening(self) -> None:
        complained = False
        while not self._stopped.is_set():
            try:
                with closing(self._database.engine.connect()) as connection:
                    driver: Any = connection.connection.driver_connection
                    try:
                        driver.execute(f"LISTEN {CHANNEL}")
                        complained = False
                        self._listen(driver)
                    finally:
                        connection.invalidate()
            except Exception as error:
                if not complained:
                    logging.getLogger("ludolog.network").warning("Not listening: %s", error)
                complained = True
                self._stopped.wait(PATIENCE)

    def _listen(self, driver: Any) -> None:
        self._heard(None)
        while not self._stopped.is_set():
            for note in driver.notifies(timeout=PATIENCE):
                sender, _, code = note.payload.partition(" ")
                if sender != self._name:
                    self._heard(code)
