"""Who may come in, and which app each of them gets."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from threading import RLock

from attrs import evolve

from ludolog.base.workers import Processes, Workers
from ludolog.host import Host
from ludolog.network import addresses
from ludolog.network.client.tickets import Ticket
from ludolog.present.app import App
from ludolog.present.device import Device
from ludolog.present.gateway import PairedDevice
from ludolog.present.guest import GuestApp
from ludolog_web.serving.hosts import DeviceHost, GuestHost
from ludolog_web.serving.limits import Limits
from ludolog_web.serving.pairing import Pairing, digest
from ludolog_web.serving.site import Site
from ludolog_web.serving.sockets import DEFAULT_PORT, CannotListen, Sockets
from ludolog_web.serving.visits import Hello, Link, Refusal, Visit

_HOW = "On the computer, tap “Play on another device” and scan the code."
_unpaired = partial(Refusal, "unpaired", f"This device is not paired with the computer. {_HOW}")
_shut = partial(Refusal, "closed", f"Ludolog is not open to other devices now. {_HOW}")


class WebGateway:
    """It is `ludolog.present.gateway.Gateway`, and any thread may call it.

    With no `bind` and no `port` it is the app's own: open to the home network, on any free port if
    the usual one is taken.
    """

    def __init__(
        self,
        host: Host,
        bind: str | None = None,
        port: int | None = None,
        names: Iterable[str] = (),
        limits: Limits | None = None,
    ) -> None:
        self.bind = bind or addresses.app_bind()
        self.admitting = False
        self._host, self._port, self._limits = host, port, limits or Limits()
        self._site, self._pairing = Site([self.bind, *names]), Pairing(host.folders)
        self._processes = Processes()
        self._pool = partial(Workers, shared=self._processes)
        self._sockets: Sockets | None = None
        self._visits: dict[str, Visit] = {}
        self._rooms: dict[str, Ticket] = {}
        """By the digest of each invitation."""
        self._lock = RLock()

    # What the presenters and the command line call

    def admit(self, on: bool) -> None:
        if on:
            self._listen()
        self.admitting = on
        self._tidy()

    def pairing_links(self) -> list[str]:
        return self._links(self._pairing.secret())

    def devices(self) -> list[PairedDevice]:
        with self._lock:
            return self._pairing.devices({it.owner for it in self._visits.values() if it.link})

    def revoke(self, device: str) -> None:
        self._pairing.revoke(device)
        self._sweep()

    def invite(self, ticket: Ticket) -> str:
        """The link follows from the ticket, so it is the same when the host returns to a room."""
        self._listen()
        with self._lock:
            self._rooms[digest(_invitation(ticket))] = Ticket(ticket.url, ticket.code, "")
        return self._links(f"room={_invitation(ticket)}")[0]

    def withdraw(self, ticket: Ticket) -> None:
        with self._lock:
            self._rooms.pop(digest(_invitation(ticket)), None)
        self._tidy()

    def close(self) -> None:
        self._stop_listening()
        with self._lock:
            visits, self._visits = [*self._visits.values()], {}
        for visit in visits:
            visit.end()
        deadline = time.monotonic() + 3
        for visit in visits:
            visit.wait(max(deadline - time.monotonic(), 0))
        self._processes.recycle()

    # Listening

    def _listen(self) -> None:
        def listen(port: int) -> Sockets:
            return Sockets(self.bind, port, self._site, self._limits, self._enter, self._sweep)

        if self._sockets is None:
            _ = self._host.catalog, self._host.library  # Once, before several threads want them.
            try:
                self._sockets = listen(DEFAULT_PORT if self._port is None else self._port)
            except CannotListen:
                if self._port is not None:
                    raise
                self._sockets = listen(0)

    def _stop_listening(self) -> None:
        sockets, self._sockets = self._sockets, None
        if sockets:
            sockets.close()

    def _tidy(self) -> None:
        self._sweep()
        if not (self.admitting or self._rooms or self._visits):
            self._stop_listening()

    def _links(self, secret: str) -> list[str]:
        """After the "#", a secret is never part of a request, and so is in nobody's log."""
        port = self._sockets.port if self._sockets else 0
        hosts = addresses.reachable_at(self.bind)
        return [f"http://{addresses.written(host, port)}/#{secret}" for host in hosts]

    # Letting pages in

    def _enter(self, hello: Hello, link: Link) -> Visit:
        with self._lock:
            welcome, invitation = {"build": self._site.build}, hello.invitation
            if invitation:
                invitation = digest(invitation)
                owner = digest(f"{invitation}/{hello.token}")
            else:
                welcome["token"] = self._token_for(hello)
                owner = digest(welcome["token"])
            visit = self._visits.get(hello.session)
            if visit is None or (visit.owner, visit.invitation) != (owner, invitation):
                visit = self._new_visit(owner, invitation)
            visit.attach(link, hello, welcome)
            return visit

    def _token_for(self, hello: Hello) -> str:
        if not self.admitting:
            raise _shut()
        if self._pairing.is_paired(digest(hello.token)):
            return hello.token
        if not self._pairing.knows(hello.secret):
            raise _unpaired()
        if len(self._pairing.devices()) >= self._limits.devices:
            raise Refusal("busy", "Too many devices are paired. Remove some on the computer.")
        return self._pairing.pair(hello.kind)

    def _new_visit(self, owner: str, invitation: str) -> Visit:
        make: Callable[[Path, Device], App] = partial(self._device_app, owner)
        if invitation:
            if invitation not in self._rooms:
                raise Refusal("closed", "The room is not open. Ask its host for a new link.")
            make = partial(self._guest_app, evolve(self._rooms[invitation], token=owner))
        alike = [it for it in self._visits.values() if bool(it.invitation) == bool(invitation)]
        if len(alike) >= self._limits.sessions:
            idle = min((it for it in alike if not it.link), key=lambda it: it.left, default=None)
            if idle is None:
                raise Refusal("busy", "Too many browsers are playing. Try again later.")
            self._visits.pop(idle.id).end()
        visit = Visit(owner, invitation, make)
        self._visits[visit.id] = visit
        return visit

    def _device_app(self, id: str, _: Path, device: Device) -> App:
        return App(DeviceHost(self._host, self._pairing.folder_of(id)), device, self._pool, self)

    def _guest_app(self, ticket: Ticket, folder: Path, device: Device) -> App:
        return GuestApp(GuestHost(self._host, folder / "home"), device, self._pool, self, ticket)

    def _sweep(self) -> None:
        """End the visits that may not go on. A guest may stay to read the results."""
        with self._lock:
            for visit in [*self._visits.values()]:
                refusal = None
                if not visit.invitation and not self._pairing.is_paired(visit.owner):
                    refusal = _unpaired()
                elif not visit.invitation and not self.admitting:
                    refusal = _shut()
                elif visit.link or time.monotonic() - visit.left < self._limits.session_life:
                    continue
                self._visits.pop(visit.id).end(refusal)


def _invitation(ticket: Ticket) -> str:
    return digest(f"invitation/{ticket.token}")[:24]
