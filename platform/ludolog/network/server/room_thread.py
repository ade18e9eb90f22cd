"""The thread that keeps a server's rooms.

It takes all the requests that are waiting, carries them out in one transaction, and answers only
once that has committed. Whatever goes wrong with a room, the cure is the same: forget it and drop
its connections. The clients come back, the room is read from the log, and they send again.
"""

import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from attrs import Factory, define

from ludolog.api import LudologError
from ludolog.base.errors import DatabaseError, PluginError
from ludolog.base.workers import Job, Runner
from ludolog.engine.dealing import Deal
from ludolog.host import Host
from ludolog.network import protocol
from ludolog.network.limits import Limits, PerAddress
from ludolog.network.protocol import Action, Create, Hello, Refusal, Refused
from ludolog.network.server import feed
from ludolog.network.server.feed import Guest
from ludolog.network.server.journal import Journal
from ludolog.network.server.room import Member, Room
from ludolog.network.server.sharing import DatabaseSharing
from ludolog_storage.errors import StorageError

MAX_BATCH = 1000
PROGRESS_EVERY = 0.5
"""Seconds between the standings of a race, which would else grow as the square of its players."""

Task = Callable[[], None]
Delivery = tuple[Guest, list[str], bool]
"""A guest, its messages, and whether its connection is to be closed after them."""

log = logging.getLogger("ludolog.network")


@define
class _Open:
    """A room that has guests on this server."""

    room: Room
    guests: dict[int, Guest] = Factory(dict)
    dealing: Job | None = None
    roster: str = ""
    told: object = None
    told_seq: int = -1
    told_at: float = 0.0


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
        self._host, self._limits, self._deliver = host, limits, deliver
        self._runner, self._deal, self._now = runner, deal, now
        self._queue: SimpleQueue[tuple[str, Guest | None, Task] | None] = SimpleQueue()
        self._open: dict[str, _Open] = {}
        self._due: dict[str, float] = {}
        self._addressed: set[Guest] = set()
        self._wrong_codes = PerAddress(limits.wrong_codes)
        self._new_rooms = PerAddress(limits.new_rooms)
        self._journal = Journal(host.library)
        self._sharing = DatabaseSharing(host.library, self._heard)

    @property
    def waiting(self) -> int:
        return self._queue.qsize()

    def request(self, guest: Guest, message: object) -> None:
        self._queue.put((guest.code, guest, partial(self._answer, guest, message)))

    def depart(self, guest: Guest) -> None:
        self._post(partial(self._depart, guest), guest.code)

    def stop(self) -> None:
        self._queue.put(None)

    def run(self) -> None:
        """Work until `stop`."""
        self._sharing.start()
        try:
            while (batch := self._gather()) is not None:
                self._work(batch)
        finally:
            self._sharing.stop()

    # Batches

    def _post(self, task: Task, code: str) -> None:
        self._queue.put((code, None, task))

    def _gather(self) -> dict[str, list[Task]] | None:
        batch: dict[str, list[Task]] = {}
        wait = max(min(self._due.values()) - time.monotonic(), 0) if self._due else None
        with suppress(Empty):
            for count in range(MAX_BATCH):
                item = self._queue.get(block=not count, timeout=wait)
                if item is None:
                    return None
                code, guest, task = item
                batch.setdefault(code, []).append(task)
                if guest is not None:
                    self._addressed.add(guest)
        now = time.monotonic()
        for code in [code for code, due in self._due.items() if due <= now]:
            batch.setdefault(code, [])
        return batch

    def _work(self, batch: dict[str, list[Task]]) -> None:
        try:
            with self._journal.batch():
                self._sharing.claim(batch)
                lengths = self._sharing.lengths([room.stream for room in self._rooms(batch)])
                for code, tasks in batch.items():
                    self._guarded(code, partial(self._work_on, code, tasks, lengths))
                self._sharing.announce([room.code for room in self._rooms(batch) if room.written])
            for code in batch:
                self._guarded(code, partial(self._publish, code))
        except Exception as error:  # Nothing may end this thread.
            log.error("%s", error, exc_info=not isinstance(error, DatabaseError | StorageError))
            self._abandon(batch, "The server cannot write to its database.")
        addressed, self._addressed = self._addressed, set()
        deliveries = [(guest, guest.outbox, guest.closing) for guest in addressed if guest.outbox]
        for guest in addressed:
            guest.outbox = []
        if deliveries:
            self._deliver(deliveries)

    def _guarded(self, code: str, task: Task) -> None:
        try:
            task()
        except (DatabaseError, StorageError):
            raise
        except Exception as error:
            log.error("Room %s: %s", code, error, exc_info=not isinstance(error, LudologError))
            self._abandon([code], "This room has a fault, which the server's log names.")

    def _rooms(self, codes: Iterable[str]) -> list[Room]:
        return [self._open[code].room for code in codes if code in self._open]

    def _work_on(self, code: str, tasks: list[Task], lengths: dict[str, int]) -> None:
        for room in self._rooms([code]):
            room.written = False
            if lengths.get(room.stream, room.length) != room.length:
                room.catch_up()
        for task in tasks:
            task()
        if here := self._open.get(code):
            self._settle(here)

    def _abandon(self, codes: Iterable[str], reason: str) -> None:
        codes = set(codes)
        for code in codes:
            self._addressed.update(self._forget(code))
        for guest in self._addressed:
            if guest.code in codes:
                guest.outbox, guest.closing = [], True
                guest.tell(Refused("unavailable", reason))

    def _forget(self, code: str) -> Iterable[Guest]:
        self._due.pop(code, None)
        here = self._open.pop(code, None)
        if here and here.dealing:
            here.dealing.cancel()
        return here.guests.values() if here else ()

    # Requests

    def _answer(self, guest: Guest, message: object) -> None:
        if guest.closing:
            return
        try:
            if isinstance(message, Hello):
                self._enter(guest, message)
            elif guest.member is not None:
                self._obey(self._open[guest.code], guest, guest.member, message)
        except DatabaseError:
            raise
        except LudologError as error:
            guest.closing = guest.member is None
            action = message.id if isinstance(message, Action) else None
            guest.tell(Refused(*_explained(error), action, final=guest.closing))

    def _enter(self, guest: Guest, hello: Hello) -> None:
        here = self._open.get(guest.code)
        here = here or _Open(Room(self._host, self._journal, guest.code, self._limits, self._now))
        room = here.room
        member = None if room.expired else room.holder(hello.token)
        if isinstance(hello, Create):
            if room.last is not None:
                raise Refusal("busy", "The new room's code was taken. Try again.")
            if not self._new_rooms[guest.address].spend():
                raise Refusal("too-fast", "Too many new rooms. Wait a minute, and try again.")
            room.open(hello)
        elif member is None:  # Others' wrong guesses from one address must not cost a seat.
            guesses = self._wrong_codes[guest.address]
            if guesses.left < 1:
                raise Refusal("too-fast", "Too many wrong codes. Wait a minute, and try again.")
            if room.expired:
                guesses.spend()
                raise Refusal("no-room", f"There is no room {room.code} here. Check the code.")
        elif member.left:
            raise Refusal("removed", "You are no longer in this room.")
        info = room.rules.info
        protocol.check_game(info.id, info.title, info.rules_version, hello.games.get(info.id))
        member = member or room.admit(hello)
        if earlier := here.guests.get(member.number):
            self._dismiss(earlier, "replaced", "Your seat is now open in another window.")
        self._open[room.code] = here
        here.guests[member.number], guest.member = guest, member.number
        guest.tell(feed.welcome(room, member))

    def _obey(self, here: _Open, guest: Guest, number: int, message: object) -> None:
        room = here.room
        member = room.members[number]
        if member.left:
            return
        match message:
            case Action():
                room.act(member, message)
                guest.owed_update = True
            case protocol.Ready():
                room.set_ready(member, message.round, message.ready)
            case protocol.Concede():
                room.concede(member, message.round)
            case protocol.Watch():
                if number in room.seats or message.member not in room.seats:
                    raise Refusal("illegal", "Only a spectator can choose a player to watch.")
                guest.watching = message.member
            case protocol.Remove():
                room.release(self._removable(here, member, message.member))
            case protocol.Leave(close=True):
                room.close(member)
            case protocol.Leave():
                room.release(member)

    def _removable(self, here: _Open, asker: Member, number: int) -> Member:
        """The longest-standing member may remove anyone, and a player anyone who is away."""
        room = here.room
        present = {member.number: member for member in room.members if not member.left}
        if number not in present:
            raise Refusal("illegal", "That person is not in the room.")
        if room.running and number in room.seats:
            raise Refusal("phase", "A player cannot be removed during a round.")
        if asker.number != min(present) and (asker.spectator or number in self._online(here)):
            raise Refusal("illegal", "Only the room's host can remove someone who is here.")
        return present[number]

    def _depart(self, guest: Guest) -> None:
        here = self._open.get(guest.code)
        if here and guest.member is not None and here.guests.get(guest.member) is guest:
            if self._sharing.shared:
                here.room.set_online(here.room.members[guest.member], False)
            del here.guests[guest.member]

    def _dismiss(self, guest: Guest, why: str, reason: str) -> None:
        guest.tell(Refused(why, reason, final=True))
        guest.closing = True
        self._addressed.add(guest)

    # Rooms

    def _heard(self, code: str | None) -> None:
        """Another server wrote to a room, or may have written to any."""
        for each in list(self._open):
            if code in (each, None):
                self._post(lambda: None, each)  # Any work on a room begins by catching up.

    def _online(self, here: _Open) -> set[int]:
        elsewhere = (member.number for member in here.room.members if member.online)
        return {*here.guests, *(elsewhere if self._sharing.shared else ())}

    def _settle(self, here: _Open) -> None:
        room = here.room
        if self._sharing.shared:
            for number in here.guests:
                room.set_online(room.members[number], True)
        room.settle()
        if not room.running and room.all_ready and here.dealing is None:
            dealt = partial(self._dealt, here, room.round)
            here.dealing = self._runner.submit(
                partial(self._deal, room.rules, room.options),
                lambda result: self._post(partial(dealt, result), room.code),
                lambda error: self._post(partial(dealt, error), room.code),
            )

    def _dealt(self, here: _Open, after_round: int, result: Deal | Exception) -> None:
        room, here.dealing = here.room, None
        if self._open.get(room.code) is here and room.round == after_round and room.all_ready:
            try:
                if isinstance(result, Exception):
                    raise PluginError(str(result))
                room.begin(result)
            except PluginError as error:
                room.call_off(f"The round cannot start. {_explained(error)[1]}")

    def _publish(self, code: str) -> None:
        self._due.pop(code, None)
        if (here := self._open.get(code)) is None:
            return
        room, now = here.room, time.monotonic()
        # Read first: if the countdown ends while this runs, the next turn must still come.
        clock, phase, seq = room.clock, room.phase, room.length
        online = self._online(here)
        state = (room.news, phase, online, tuple(here.guests.values()))
        progressed = room.race and seq != here.told_seq
        if state != here.told or (progressed and now >= here.told_at + PROGRESS_EVERY):
            here.roster = protocol.encode(feed.roster(room, online))
            here.told, here.told_seq, here.told_at, progressed = state, seq, now, False
        for number, guest in list(here.guests.items()):
            feed.tell_match(guest, room, self._host.library)
            if guest.roster is not here.roster:
                guest.roster = here.roster
                guest.outbox.append(here.roster)
            if room.closed:
                self._dismiss(here.guests.pop(number), "closed", "The host has closed the room.")
            elif room.members[number].left:
                self._dismiss(here.guests.pop(number), "removed", "You are no longer in this room.")
            if guest.outbox:
                self._addressed.add(guest)
        waits = [here.told_at + PROGRESS_EVERY - now] if progressed else []
        if phase == "countdown":
            waits.append(max(-clock, 1) / 1000)
        elif room.running and room.limit:
            waits.append(room.limit - clock / 1000)
        if not here.guests:
            self._forget(code)
        elif waits:
            self._due[code] = now + min(waits)


def _explained(error: LudologError) -> tuple[str, str]:
    if isinstance(error, PluginError):  # Its text may quote a secret.
        log.error("%s", error)
        return "fault", "The game has a fault, which the server's log names."
    if isinstance(error, Refusal):
        return error.why, str(error)
    return "illegal", str(error)
