"""Deletes expired rooms from the server's database, as it starts and every hour after."""

import json
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import Event, Thread

from ludolog.network.server.open_room import log
from ludolog.network.server.room_state import STREAMS
from ludolog_storage import shedding
from ludolog_storage.database import Database
from ludolog_storage.errors import StorageError

EVERY = 3600
"""Seconds. A room is also kept for this long after it expires, in case servers' clocks differ."""


class Shedding:
    """It has a thread and a connection of its own. `life` is a room's, in seconds.

    Matches go too only if the database is the server's `own`. Any other may be a player's History,
    where a match that they kept is the very one that the room wrote.
    """

    def __init__(self, place: str | Path, own: bool, life: float, now: Callable[[], int]) -> None:
        self._place, self._own, self._life, self._now = place, own, life, now
        self._stopped = Event()
        self._thread = Thread(target=self._keep_shedding, name="ludolog shedding", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(1)

    def shed(self) -> None:
        before = self._now() - int((self._life + EVERY) * 1000)
        with closing(Database(self._place)) as database:
            expired = shedding.idle_streams(database, STREAMS, before)
            for stream in expired:
                matches = _matches(database, stream) if self._own else []
                shedding.delete(database, stream, before, matches)
                if self._stopped.wait(0.01):  # The rooms in use get their turn to write.
                    return
            if expired and self._own:
                shedding.shrink(database)

    def _keep_shedding(self) -> None:
        while not self._stopped.is_set():
            try:
                self.shed()
            except StorageError as error:
                log.warning("Expired rooms are not deleted: %s", error)
            self._stopped.wait(EVERY)


def _matches(database: Database, stream: str) -> list[str]:
    try:
        rounds = [json.loads(text) for text in shedding.payloads(database, stream, "began")]
        return [str(match_id) for began in rounds for match_id, _ in began["matches"]]
    except (ValueError, TypeError, KeyError):  # A damaged room takes no match with it.
        return []
