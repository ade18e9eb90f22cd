"""Who is connected to a room, and how long a duel's players have been away."""

from ludolog.network.server.feed import Guest
from ludolog.network.server.room import Room


class Presence:
    """Servers that share a database log who is online. One by itself knows its own guests.

    An absence counts from when this server noticed it, so a restart gives the whole wait again.
    """

    def __init__(self, room: Room, shared: bool, claim_wait: float) -> None:
        self.guests: dict[int, Guest] = {}
        """By member."""
        self._room, self._shared, self._wait = room, shared, claim_wait
        self._claims: dict[int, int] = {}

    def online(self) -> set[int]:
        elsewhere = (member.number for member in self._room.members if member.online)
        return {*self.guests, *(elsewhere if self._shared else ())}

    def depart(self, guest: Guest) -> None:
        if guest.member is not None and self.guests.get(guest.member) is guest:
            del self.guests[guest.member]
            if self._shared and not self._room.expired:
                self._room.set_online(self._room.members[guest.member], False)

    def log(self) -> None:
        """Tell the other servers who is here.

        One that was killed never logged its guests away. So in a duel that has gone quiet, those
        on other servers are logged away, and any server that still has them logs them back.
        """
        room = self._room
        for number in self.in_doubt() if self._shared and room.idle >= self._wait else ():
            room.set_online(room.members[number], False)
        for number in self.guests if self._shared else ():
            room.set_online(room.members[number], True)

    def in_doubt(self) -> set[int]:
        """Return the players of a duel whom only another server has vouched for."""
        return (self._duellists() - self.guests.keys()) & self.online()

    def claim(self) -> int | None:
        """Return the round's clock from which the duel can be claimed, if a player is away."""
        away = self._duellists()
        if away:
            away -= self.online()
        soonest = self._room.clock + int(self._wait * 1000)
        self._claims = {number: self._claims.get(number, soonest) for number in away}
        return min(self._claims.values(), default=None)

    def vanished(self) -> set[int]:
        """Return all who are away from a duel, once one of them has been for the whole wait."""
        claim = self.claim()
        return set(self._claims) if claim is not None and self._room.clock >= claim else set()

    def _duellists(self) -> set[int]:
        latest = self._room.latest
        return set() if latest.terms.race or self._room.phase != "playing" else set(latest.seats)
