"""A room's turn: all that its guests have asked for since the last, carried out in memory."""

import time
from collections.abc import Callable
from functools import partial

from ludolog.api import LudologError
from ludolog.base.errors import DatabaseError
from ludolog.network.limits import PerAddress
from ludolog.network.protocol import Action, Create, Hello, Refusal, Refused
from ludolog.network.server import feed
from ludolog.network.server.feed import Guest
from ludolog.network.server.journal import Journal
from ludolog.network.server.open_room import OpenRoom, Services, Task, log, refusal_of
from ludolog.network.server.room import Room
from ludolog.network.server.round import Member
from ludolog_storage.errors import StorageError

Delivery = tuple[Guest, list[str], bool]
"""A guest, its messages, and whether its connection is to be closed after them."""

NO_DATABASE = "The server cannot write to its database."


class RoomTurns:
    """The turns of the room with one code, which may not exist. One thread has it at a time.

    A turn calls the game, so it may take any time, and it holds no lock and no transaction.
    Whatever goes wrong, the cure is the same: forget the room and drop its connections. The
    clients come back, the room is read from the log, and they send again.
    """

    def __init__(
        self, code: str, services: Services, wrong_codes: PerAddress, new_rooms: PerAddress
    ) -> None:
        self.code, self._services = code, services
        self._wrong_codes, self._new_rooms = wrong_codes, new_rooms
        self.journal = Journal(services.host.library)
        self.open: OpenRoom | None = None
        self.due: float | None = None
        """When the room needs a turn even if nothing is asked, by `time.monotonic`."""
        self.took = 0.0
        """Seconds, of the last turn."""
        self.addressed: set[Guest] = set()
        """Those who had a request in this turn, or were in the room as it began."""
        self._tasks: list[Task] = []
        self._length: int | None = None

    def prepare(self, requests: list[tuple[Guest | None, object]], length: int | None) -> None:
        """Set up a turn. A request is a guest's message, its `None` for hanging up, or a task.

        `length` is that of the room's stream, if other servers may have written to it.
        """
        self._length = length
        self._tasks = [partial(self._answer, *request) for request in requests]
        self.addressed = {guest for guest, _ in requests if guest is not None}
        self.addressed.update(self.open.guests.values() if self.open else ())

    def take(self) -> None:
        began = time.monotonic()
        self._guarded(self._work)
        self.took = time.monotonic() - began

    def deliveries(self) -> list[Delivery]:
        """Empty the outboxes, once the journal has been committed."""
        found: list[Delivery] = []

        def gather() -> None:
            found[:] = [
                (guest, [it if isinstance(it, str) else it() for it in guest.outbox], guest.closing)
                for guest in self.addressed
                if guest.outbox
            ]

        if not self._guarded(gather):
            gather()
        for guest, _, _ in found:
            guest.outbox = []
        if self.open and not self.open.guests:
            self._forget()
        return found

    def abandon(self, reason: str) -> None:
        """Drop what the turn wrote and said, and hang up on everyone."""
        self._forget()
        for guest in self.addressed:
            guest.outbox, guest.closing = [], True
            guest.tell(Refused("unavailable", reason))

    def _forget(self) -> None:
        if self.open:
            self.open.stop_work()
        self.open, self.due, self.journal = None, None, Journal(self._services.host.library)

    def _guarded(self, task: Callable[[], None]) -> bool:
        try:
            task()
        except (DatabaseError, StorageError) as error:
            log.error("%s", error)
            self.abandon(NO_DATABASE)
        except Exception as error:
            log.error("Room %s: %s", self.code, error, exc_info=not isinstance(error, LudologError))
            self.abandon("This room has a fault, which the server's log names.")
        else:
            return True
        return False

    def _work(self) -> None:
        if here := self.open:
            if self._length not in (None, here.room.length):
                here.room.catch_up()
            if here.room.expired:  # It must take no more events, since it may have been shed.
                for guest in here.guests.values():
                    guest.dismiss(
                        "no-room", "Nothing has happened here for so long that it closed."
                    )
                self._forget()
        for task in self._tasks:
            task()
        if here := self.open:
            here.settle()
            wait = here.publish()
            self.due = None if wait is None else time.monotonic() + wait

    def _answer(self, guest: Guest | None, message: object) -> None:
        if guest is None:
            if callable(message):
                message()
        elif message is None:
            if self.open:
                self.open.presence.depart(guest)
        elif not guest.closing:
            try:
                if isinstance(message, Hello):
                    self._enter(guest, message)
                elif self.open and guest.member is not None:
                    self.open.obey(guest, guest.member, message)
            except LudologError as error:
                guest.closing = guest.member is None
                action = message.id if isinstance(message, Action) else None
                guest.tell(refusal_of(error, action, guest.closing))

    def _enter(self, guest: Guest, hello: Hello) -> None:
        guest.version, guest.games, given = hello.protocol, hello.games, self._services
        here = self.open or OpenRoom(
            Room(given.host, self.journal, self.code, given.limits, given.now), given
        )
        room = here.room
        member = None if room.expired else room.holder(hello.token)
        if isinstance(hello, Create):
            if room.last is not None:
                raise Refusal("busy", "The new room's code was taken. Try again.")
            if not self._new_rooms[guest.address].spend():
                raise Refusal("too-fast", "Too many new rooms. Wait a minute, and try again.")
            terms = room.terms_for(hello)
            guest.check(terms.rules, terms.options)
            room.open(terms)
        elif member is None:  # Others' wrong guesses from one address must not cost a seat.
            guesses = self._wrong_codes[guest.address]
            if guesses.left < 1:
                raise Refusal("too-fast", "Too many wrong codes. Wait a minute, and try again.")
            if room.expired or room.closed:
                guesses.spend()
                raise Refusal("no-room", f"There is no room {room.code} here. Check the code.")
        elif member.left:
            self._tell_last_match(guest, here, member)
            if room.closed:
                raise Refusal("no-room", "The host has closed the room.")
            raise Refusal("removed", "You are no longer in this room.")
        guest.check(room.terms.rules, room.terms.options)
        here.seat(guest, member or room.admit(hello))
        self.open = here

    def _tell_last_match(self, guest: Guest, here: OpenRoom, member: Member) -> None:
        """A player who was away when the room closed, or was removed, has not had the record."""
        room, played = here.room, member.last_round
        if played and not played.running and guest.has(played.terms.rules, played.terms.options):
            feed.tell_match(guest, room, member, played, self._services.host.library)
            if played is room.latest:
                guest.tell(feed.roster(room, here.presence.online()))
