"""The way in for browsers, as the presenters see it. The browser front end provides it."""

from collections.abc import Callable
from importlib.metadata import entry_points
from typing import TYPE_CHECKING, Protocol

from attrs import frozen

from ludolog.host import Host

if TYPE_CHECKING:
    from ludolog.network.client.tickets import Ticket


@frozen
class PairedDevice:
    """`kind` is what the browser says that it runs on, and `paired` is a time in UTC."""

    id: str
    player: str
    kind: str
    paired: str
    online: bool


class Gateway(Protocol):
    """It listens only while it admits devices or an invitation stands."""

    bind: str
    """The address that it listens on."""
    admitting: bool

    def admit(self, on: bool) -> None:
        """Let paired devices in, and those with a pairing link. Or shut them all out."""

    def pairing_links(self) -> list[str]:
        """Return a link for each of the computer's addresses, the likeliest first."""

    def devices(self) -> list[PairedDevice]: ...

    def revoke(self, device: str) -> None:
        """Shut a device out for good. The pairing link changes, since that device has seen it."""

    def invite(self, ticket: "Ticket") -> str:
        """Return the link by which guests enter the room that a ticket is for."""

    def withdraw(self, ticket: "Ticket") -> None: ...

    def close(self) -> None: ...


def own_gateway(host: Host) -> Gateway:
    """Make a gateway for the app on the computer. No import leads from here to a front end."""
    make: Callable[[Host], Gateway] = entry_points(group="ludolog.gateway")["web"].load()
    return make(host)
