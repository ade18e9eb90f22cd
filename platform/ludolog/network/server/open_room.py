"""A room that has guests on this server: it obeys their requests, and tells them the news."""

import logging
import time
from collections.abc import Callable
from functools import partial

from attrs import frozen

from ludolog.api import LudologError
from ludolog.base.errors import DatabaseError, PluginError
from ludolog.base.workers import Job, Runner
from ludolog.engine.dealing import Deal
from ludolog.host import Host
from ludolog.network import protocol
from ludolog.network.limits import Limits
from ludolog.network.protocol import Action, Refusal, Refused, Roster
from ludolog.network.server import feed
from ludolog.network.server.computers import Computers
from ludolog.network.server.feed import Guest
from ludolog.network.server.presence import Presence
from ludolog.network.server.room import Room
from ludolog.network.server.round import Member, Terms, most_players
from ludolog.network.server.thinkers import Thinkers

PROGRESS_EVERY = 0.5
"""Seconds between the standings of a race, which would else grow as the square of its players."""

Task = Callable[[], None]

log = logging.getLogger("ludolog.network")


@frozen
class Services:
    """What a server's rooms share. `post` has a task done in a turn of the room with a code."""

    host: Host
    limits: Limits
    runner: Runner
    thinkers: Thinkers
    deal: Callable[..., Deal]
    now: Callable[[], int]
    post: Callable[[Task, str], None]
    shared: bool
    """Whether other servers may use the database."""


class OpenRoom:
    """It writes only to the room's journal and its guests' outboxes, so a turn can be undone."""

    def __init__(self, room: Room, services: Services) -> None:
        self.room, self._services = room, services
        self.presence = Presence(room, services.shared, services.limits.claim_wait)
        self.guests = self.presence.guests
        self._computers = Computers(room, services.thinkers, services.limits, services.post)
        self._dealing: Job | None = None
        self._roster: Roster | None = None
        self._texts: dict[int, str] = {}
        """The roster in each version of the protocol."""
        self._told: object = None
        self._told_seq, self._told_at = -1, 0.0

    def stop_work(self) -> None:
        self._computers.stop()
        if self._dealing:
            self._dealing.cancel()
        self._dealing = None

    # Requests

    def seat(self, guest: Guest, member: Member) -> None:
        if earlier := self.guests.get(member.number):
            earlier.dismiss("replaced", "Your seat is now open in another window.")
        self.guests[member.number], guest.member = guest, member.number
        played = feed.shown_round(guest, self.room)
        feed.tell_terms(guest, self.room, member, played.terms if played else self.room.terms)

    def obey(self, guest: Guest, number: int, message: object) -> None:
        room = self.room
        member = room.members[number]
        if member.left:
            return
        match message:
            case Action():
                room.act(member, message)
                guest.owed_update = True
            case protocol.Ready():
                room.set_ready(member, message.round, message.ready)
            case protocol.Change():
                room.change(member, message.round, self._playable(room.terms_for(message)))
                self.stop_work()
            case protocol.Concede():
                room.concede(member, message.round)
            case protocol.Claim():
                room.claim(member, message.round, self.presence.vanished())
            case protocol.Watch():
                if number in room.latest.seats or message.member not in room.latest.seats:
                    raise Refusal("illegal", "Only a spectator can choose a player to watch.")
                guest.watching = message.member
            case protocol.Remove():
                room.release(self._removable(member, message.member))
            case protocol.Leave(close=True):
                room.close(member)
            case protocol.Leave():
                room.release(member)

    def _playable(self, terms: Terms) -> Terms:
        for number, guest in self.guests.items():
            name, title = self.room.members[number].name, terms.rules.info.title
            if guest.too_old_for(terms.rules, terms.options):
                raise Refusal("game", f"{name} needs a newer Ludolog for {title}.")
            if not guest.has(terms.rules):
                raise Refusal("game", f"{name} lacks {title}, or has other rules for it.")
        return terms

    def _removable(self, asker: Member, number: int) -> Member:
        """The longest-standing member may remove anyone, and a player anyone who is away."""
        room = self.room
        present = {member.number: member for member in room.present}
        if number not in present:
            raise Refusal("illegal", "That person is not in the room.")
        if room.latest.running and number in room.latest.seats:
            raise Refusal("phase", "A player cannot be removed during a round.")
        if asker.number != min(present) and (asker.spectator or number in self.presence.online()):
            raise Refusal("illegal", "Only the room's host can remove someone who is here.")
        return present[number]

    # Rounds

    def settle(self) -> None:
        """Let the computers move, end a round that is over, and deal once all are ready."""
        room, services = self.room, self._services
        self.presence.log()
        self._computers.follow()
        room.settle()
        if not room.latest.running and self._dealing is None and room.all_ready:
            dealt = partial(self._dealt, room.latest.number, room.terms)
            self._dealing = services.runner.submit(
                partial(services.deal, room.terms.rules, room.terms.options),
                lambda result: services.post(partial(dealt, result), room.code),
                lambda error: services.post(partial(dealt, error), room.code),
            )

    def _dealt(self, after_round: int, terms: Terms, result: Deal | Exception) -> None:
        room, wanted, self._dealing = self.room, self._dealing, None
        if wanted and (room.latest.number, room.terms) == (after_round, terms) and room.all_ready:
            try:
                if isinstance(result, Exception):
                    raise PluginError(str(result))
                room.begin(result)
            except PluginError as error:
                room.call_off(f"The round cannot start. {refusal_of(error).reason}")

    # News

    def publish(self) -> float | None:
        """Fill the outboxes. Return the seconds until the room must look at the time again."""
        room, latest, now = self.room, self.room.latest, time.monotonic()
        # Read first: if the countdown ends while this runs, the next turn must still come.
        clock, phase, seq = room.clock, room.phase, room.length
        online, claim = self.presence.online(), self.presence.claim()
        state = (room.news, phase, online, tuple(self.guests.values()))
        progressed = latest.terms.race and seq != self._told_seq
        if state != self._told or (progressed and now >= self._told_at + PROGRESS_EVERY):
            self._roster, self._texts = feed.roster(room, online, claim, self._games()), {}
            self._told, self._told_seq, self._told_at, progressed = state, seq, now, False
        for number, guest in self.guests.items():
            if not guest.closing and not self._knows_all(guest):
                self._tell(guest, room.members[number])
        waits = [self._told_at + PROGRESS_EVERY - now] if progressed else []
        if phase == "countdown":
            waits.append(max(-clock, 1) / 1000)
        elif latest.running and latest.terms.limit:
            waits.append(latest.terms.limit - clock / 1000)
        elif self.presence.in_doubt():
            waits.append(self._services.limits.claim_wait - room.idle)
        if (pause := self._computers.wait) is not None:
            waits.append(pause)
        return min(waits, default=None)

    def _games(self) -> tuple[str, ...]:
        """Return the games that the room can change to."""
        if self.room.latest.running:
            return ()
        players, guests = len(self.room.players), self.guests.values()
        return tuple(
            game
            for game, rules in self._services.host.catalog.games.items()
            if players <= most_players(rules) and all(guest.has(rules) for guest in guests)
        )

    def _knows_all(self, guest: Guest) -> bool:
        """Any news but a move brings a new roster, so most of a race's guests need no telling."""
        if guest.roster is not self._roster or guest.owed_update or guest.watching is not None:
            return False
        match = self.room.latest.matches.get(guest.match_id)
        return match is not None and guest.events > match.record.last.seq

    def _tell(self, guest: Guest, member: Member) -> None:
        room, terms = self.room, self.room.terms
        if played := feed.shown_round(guest, room):
            feed.tell_match(guest, room, member, played, self._services.host.library)
        if guest.terms is not terms:
            if not guest.can_follow(terms, terms):
                return guest.dismiss(*_left_behind(guest, terms))
            feed.tell_terms(guest, room, member, terms)
        if guest.roster is not self._roster:
            if guest.version not in self._texts:
                self._texts[guest.version] = protocol.encode(self._roster, guest.version)
            guest.roster = self._roster
            guest.outbox.append(self._texts[guest.version])
        if room.closed:
            guest.dismiss("closed", "The host has closed the room.")
        elif member.left:
            guest.dismiss("removed", "You are no longer in this room.")
        return None


def _left_behind(guest: Guest, terms: Terms) -> tuple[str, str]:
    """Say why a guest cannot go on with new terms."""
    info = terms.rules.info
    try:
        guest.check(terms.rules, terms.options)
    except Refusal as error:
        return error.why, str(error)
    return "changed", (
        f"The host has changed the game or its options, and the room now plays {info.title}. Your "
        "seat is kept: go back to Together, and return to the room."
    )


def refusal_of(error: LudologError, action: int | None = None, final: bool = False) -> Refused:
    """Return what a guest is told of an error. The database's is no guest's business."""
    if isinstance(error, DatabaseError):
        raise error
    if isinstance(error, PluginError):  # Its text may quote a secret.
        log.error("%s", error)
        return Refused(
            "fault", "The game has a fault, which the server's log names.", action, final
        )
    return Refused(
        error.why if isinstance(error, Refusal) else "illegal", str(error), action, final
    )
