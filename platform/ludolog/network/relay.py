"""Tells the servers on one PostgreSQL database which rooms have changed."""

import logging
import secrets
from collections.abc import Callable
from contextlib import closing
from threading import Event, Thread
from typing import Any

from ludolog.library import Library

CHANNEL = "ludolog_rooms"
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

    def announce(self, code: str) -> None:
        """Have the others told when the transaction commits."""
        if self.shared:
            with self._database.connected():
                note = f"{self._name} {code}"
                self._database.driver.execute("SELECT pg_notify(%s, %s)", (CHANNEL, note))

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
