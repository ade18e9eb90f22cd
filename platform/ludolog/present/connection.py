"""The app's connection to a room: its client, its server if it hosts, and what it keeps on disk."""

from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, Protocol

from attrs import evolve

from ludolog.api import LudologError
from ludolog.host import Host
from ludolog.network import addresses
from ludolog.network.client import Client, Plan, tickets
from ludolog.network.client.link import Post
from ludolog.network.client.tickets import Ticket

if TYPE_CHECKING:
    from ludolog.network.server import Server

_GONE = ("no-room", "removed", "closed")


class Follower(Protocol):
    def followed(self) -> None:
        """The server has said something, or the link has changed."""

    def refused(self, error: Exception) -> None: ...


class Connection:
    """Each of its `followers` hears of a change, and the last one of a refusal.

    They are called on the thread that `post` leads to. A hosted room listens on `bind`.
    """

    def __init__(
        self, host: Host, ticket: Ticket, plan: Plan | None, post: Post, bind: str = ""
    ) -> None:
        self.ticket = ticket
        self.client: Client | None = None
        self.addresses = [ticket.address]
        """What others type to join, the likeliest first."""
        self.failure = ""
        """Why the server did not start."""
        self.leaving = False
        """Whether the server has been asked to let this player go, and has not refused."""
        self.followers: list[Follower] = []
        self._host, self._plan, self._post = host, plan, post
        self._bind = bind or addresses.app_bind()
        self._server: Server | None = None
        self._kept: tuple[Ticket | None, str] = None, ""
        self._closed = False

    def start(self) -> None:
        if self.ticket.hosted:
            # A thread, since Android has no processes; and a new database takes a moment to make.
            Thread(target=self._serve, name="ludolog hosting", daemon=True).start()
        else:
            self._connect()

    def forget(self) -> None:
        tickets.discard(self._host.personal, self.ticket)

    def close(self) -> None:
        """Hang up and stop the server. The seat and the room can be returned to."""
        self._closed = True
        if self.client:
            self.client.close(wait=0.3)
        if self._server:
            self._server.close()

    def refuse(self, error: LudologError) -> None:
        self.leaving = False
        for follower in self.followers[-1:]:
            follower.refused(LudologError(str(error)))

    def _changed(self) -> None:
        for follower in self.followers[:]:
            if follower in self.followers:
                follower.followed()

    def _serve(self) -> None:
        from ludolog.network import server

        bind = self._bind
        folders, port = self._host.folders, int(self.ticket.url.rpartition(":")[2])
        host = Host(folders, server.own_database(folders), self._host.bundled_only)
        try:
            try:
                self._server = server.Server(host, bind, port)
            except server.CannotListen:
                if self.ticket.code:  # The other players look for the room where it was.
                    raise
                self._server = server.Server(host, bind, 0)
        except LudologError as error:
            self.failure = str(error)
            self._post(self._changed)
        else:
            if self._closed:
                self._server.close()
            self._post(partial(self._serving, bind, self._server.port))

    def _serving(self, bind: str, port: int) -> None:
        self.addresses = [addresses.written(name, port) for name in addresses.reachable_at(bind)]
        self.ticket = evolve(self.ticket, url=addresses.written(addresses.own_way_to(bind), port))
        if not self._closed:
            self._connect()

    def _connect(self) -> None:
        client = self.client = Client(self._host, self.ticket, self._plan, self._post)
        client.changed, client.refused = partial(self._take, client), self.refuse

    def _take(self, client: Client) -> None:
        self.ticket = client.ticket
        (ticket, transcript), self._kept = self._kept, (client.ticket, client.transcript)
        try:
            if client.why in _GONE:
                self.forget()
            elif client.welcome and client.ticket != ticket:
                tickets.keep(self._host.personal, client.ticket)
            if client.transcript not in ("", transcript) and client.match and client.match.seats:
                client.keep_match()
        finally:
            self._changed()
