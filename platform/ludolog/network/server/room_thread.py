"""The thread that keeps a server's rooms.

It takes all the requests that are waiting, gives each of their rooms a turn, commits the turns in
one transaction, and answers only then. If a game holds it up, another thread goes on with the other
rooms, and that room's turn is committed with a later batch.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from ludolog.base.errors import DatabaseError
from ludolog.base.workers import Runner
from ludolog.engine.dealing import Deal
from ludolog.host import Host
from ludolog.network import protocol
from ludolog.network.limits import Limits, PerAddress
from ludolog.network.server.feed import Guest
from ludolog.network.server.journal import Journal
from ludolog.network.server.open_room import Services, Task, log
from ludolog.network.server.sharing import DatabaseSharing
from ludolog.network.server.thinkers import Thinkers
from ludolog.network.server.turns import NO_DATABASE, Delivery, RoomTurns
from ludolog.network.server.watchdog import Watchdog
from ludolog_storage.errors import StorageError

MAX_BATCH = 1000
SLOW = 0.05
"""Seconds, past which a room's turn is left to itself, and its next gets a thread of its own."""
RETRY = 0.01
"""Seconds between tries at a room that another server has."""

_STUCK = "The game in this room has stopped answering."


class RoomThread:
    """Keeps a server's rooms. Other threads use only `request`, `depart`, `stop` and `waiting`."""

    def __init__(
        self,
        host: Host,
        limits: Limits,
        deliver: Callable[[list[Delivery]], None],
        runner: Runner,
        deal: Callable[..., Deal],
        now: Callable[[], int],
    ) -> None:
        self._deliver = deliver
        self._sharing = DatabaseSharing(host.library, self._heard)
        self._thinkers = Thinkers(limits.computers, limits.computer_wait)
        self._services = Services(
            host, limits, runner, self._thinkers, deal, now, self._post, self._sharing.shared
        )
        self._allowances = PerAddress(limits.wrong_codes), PerAddress(limits.new_rooms)
        self._journal = Journal(host.library)
        self._watchdog = Watchdog(self._keep_rooms, "ludolog turns", SLOW)
        self._queue: SimpleQueue[tuple[str, Guest | None, object] | RoomTurns | None]
        self._queue = SimpleQueue()
        self._rooms: dict[str, RoomTurns] = {}
        self._requests: dict[str, list[tuple[Guest | None, object]]] = {}
        self._due: dict[str, float] = {}
        """When each room needs a turn or, if it is having one, when that has taken too long."""
        self._busy: set[str] = set()
        self._stuck: set[str] = set()
        self._to_take: deque[RoomTurns] = deque()
        self._taken: list[RoomTurns] = []

    @property
    def waiting(self) -> int:
        return self._queue.qsize()

    def request(self, guest: Guest, message: object) -> None:
        self._queue.put((guest.code, guest, message))

    def depart(self, guest: Guest) -> None:
        self.request(guest, None)

    def stop(self) -> None:
        self._queue.put(None)

    def run(self) -> None:
        """Work until `stop`. A turn that is still under way then is never committed."""
        self._sharing.start()
        try:
            self._watchdog.run()
        finally:
            self._sharing.stop()
            self._thinkers.close()

    def _post(self, task: Task, code: str) -> None:
        self._queue.put((code, None, task))

    def _heard(self, code: str | None) -> None:
        """Another server wrote to a room, or may have written to any."""
        for each in list(self._rooms):
            if code in (each, None):
                self._post(lambda: None, each)  # Any turn begins by catching up.

    def _keep_rooms(self) -> None:
        while True:
            while self._to_take:
                turns = self._to_take.popleft()
                if turns.took > SLOW:
                    Thread(target=self._take_aside, args=[turns], daemon=True).start()
                elif self._watchdog.call(turns.take):
                    self._taken.append(turns)
                else:
                    return self._queue.put(turns)
            self._commit()
            if not self._gather():
                return self._watchdog.stop()
            self._prepare()

    def _take_aside(self, turns: RoomTurns) -> None:
        turns.take()
        self._queue.put(turns)

    def _gather(self) -> bool:
        """Wait for requests, a slow turn's end or a room's time. Say whether to go on."""
        wait = max(min(self._due.values()) - time.monotonic(), 0) if self._due else None
        with suppress(Empty):
            for count in range(MAX_BATCH):
                item = self._queue.get(block=not count, timeout=wait)
                if item is None:
                    return False
                if isinstance(item, RoomTurns):
                    self._taken.append(item)
                    continue
                code, guest, message = item
                self._requests.setdefault(code, []).append((guest, message))
                if code not in self._busy or code in self._stuck:
                    self._due[code] = 0
        return True

    def _prepare(self) -> None:
        """Line up the turns of the rooms that are due."""
        now = time.monotonic()
        due = {code for code, when in self._due.items() if when <= now}
        for code in due & self._busy:
            self._hang_up(self._rooms[code])
        due -= self._busy
        for code in due - self._rooms.keys():
            self._rooms[code] = RoomTurns(code, self._services, *self._allowances)
        failed = False
        try:
            lengths = self._sharing.claim(due)
        except StorageError as error:
            log.error("%s", error)
            lengths, failed = dict.fromkeys(due), True
        for code in due:
            self._due[code] = now + (self._services.limits.game_wait if code in lengths else RETRY)
        for code, length in lengths.items():
            turns = self._rooms[code]
            turns.prepare(self._requests.pop(code, []), length)
            self._busy.add(code)
            if failed:
                turns.abandon(NO_DATABASE)
            (self._taken if failed else self._to_take).append(turns)

    def _hang_up(self, turns: RoomTurns) -> None:
        """Turn away everyone who waits for a room whose turn does not end, until it does."""
        guests = {guest for guest, _ in self._requests.pop(turns.code, ()) if guest}
        if turns.code not in self._stuck:
            log.error("Room %s: its game has not answered, and still has a thread.", turns.code)
            self._stuck.add(turns.code)
            self._sharing.release([turns.code])
            guests |= turns.addressed
        del self._due[turns.code]
        text = protocol.encode(protocol.Refused("unavailable", _STUCK))
        self._deliver([(guest, [text], True) for guest in guests])

    def _commit(self) -> None:
        """Commit the turns that have been taken, and send what they said."""
        taken, self._taken = self._taken, []
        if written := [turns for turns in taken if turns.journal.written]:
            try:
                with self._journal.batch():
                    for turns in written:
                        self._journal.take(turns.journal)
                    self._sharing.announce([turns.code for turns in written])
            except Exception as error:  # Nothing may end this thread.
                log.error("%s", error, exc_info=not isinstance(error, DatabaseError | StorageError))
                for turns in written:
                    turns.abandon(NO_DATABASE)
        stuck = [turns for turns in taken if turns.code in self._stuck]
        for turns in stuck:  # Its move counts, as one does whose answer was lost.
            turns.abandon(_STUCK)
        if deliveries := [delivery for turns in taken for delivery in turns.deliveries()]:
            self._deliver(deliveries)
        self._sharing.release([turns.code for turns in taken if turns not in stuck])
        for turns in taken:
            self._rest(turns)

    def _rest(self, turns: RoomTurns) -> None:
        code = turns.code
        self._busy.remove(code)
        self._stuck.discard(code)
        self._due.pop(code, None)
        if (due := 0 if code in self._requests else turns.due) is not None:
            self._due[code] = due
        elif turns.open is None:
            del self._rooms[code]
