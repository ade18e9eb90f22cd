"""The app of a guest, who came by a room's link and reaches that room alone."""

from pathlib import Path
from typing import Any

from ludolog.api import LudologError
from ludolog.host import Host
from ludolog.matches.match import Match
from ludolog.network.client.tickets import Ticket
from ludolog.present import intents
from ludolog.present.app import App
from ludolog.present.device import Device
from ludolog.present.gateway import Gateway
from ludolog.present.navigator import Pool
from ludolog.present.presenter import Presenter
from ludolog.present.screens.welcome import WelcomeScreen

_ONLY = "A guest can only play in this room."


class GuestApp(App):
    """Its host is the guest's own, with an empty log."""

    guest = True

    def __init__(
        self, host: Host, device: Device, pool: Pool, gateway: Gateway, ticket: Ticket
    ) -> None:
        super().__init__(host, device, pool, gateway)
        self._ticket = ticket

    def go(self, section: str, **arguments: Any) -> Presenter:
        """Every section is the one screen that leads into the room."""
        screen = WelcomeScreen(self, self._ticket)
        self._change(0, screen, "home")
        return screen

    def play(self, match: Match, *, replace: bool = False) -> None:
        raise LudologError(_ONLY)

    def drop(self, path: Path) -> None:
        self.toast(_ONLY)

    def _take(self, intent: intents.Intent) -> bool:
        return not isinstance(intent, intents.Pasted) and super()._take(intent)

    def _navigation(self) -> None:
        return None
