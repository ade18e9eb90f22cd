"""How others come into a room: a link for any browser, or an address and a code for the app."""

from collections.abc import Iterator

from ludolog.api import LudologError
from ludolog.present import models as m
from ludolog.present.connection import Connection
from ludolog.present.dialogs.links import link_parts
from ludolog.present.navigator import Navigator

_SCAN = "Scan it with a phone or a tablet on the same Wi-Fi. It opens this room, and nothing else."
_THROUGH = "Opens this room to your home network. Guests then play through this computer."


class Invitation:
    """This app serves the guests who come by its link, also in a room on another's server."""

    def __init__(self, app: Navigator, connection: Connection) -> None:
        self._app, self._connection = app, connection
        self._link = self._failure = ""

    def open_if_hosted(self) -> None:
        if self._connection.ticket.hosted and not (self._link or self._failure):
            self._open()

    def withdraw(self) -> None:
        if self._link:
            self._app.gateway.withdraw(self._connection.ticket)

    def model(self) -> m.Section | None:
        if self._app.guest:
            return None
        return m.Section([*self._for_browsers(), *self._for_apps()], boxed=True)

    def _open(self) -> None:
        try:
            self._link = self._app.gateway.invite(self._connection.ticket)
        except LudologError as error:
            self._failure = f"Browsers cannot join. {error}"

    def _for_browsers(self) -> Iterator[m.Part]:
        if self._link:
            yield from link_parts(self._app, "Link to this room", self._link, _SCAN)
        elif self._failure:
            yield m.Notice(self._failure, "warning")
        else:
            yield m.Action("invite", "Invite with a link", self._open, "qrcode", "soft")
            yield m.Paragraph(_THROUGH, "note")

    def _for_apps(self) -> Iterator[m.Part]:
        (address, *others), code = self._connection.addresses, self._connection.ticket.code

        def copy() -> None:
            self._app.device.copy(f"ludolog join {address} {code}")
            self._app.toast("Copied the command that joins this room.")

        advice = "In the app, others open Together, and join with these."
        if others:
            advice += f" If that address fails, try {' or '.join(others[:3])}."
        elif address.startswith("127."):
            advice = "Only this device can reach that address."
        button = m.icon_button("copy", "Copy", copy, "content-copy")
        yield m.Section([m.Paragraph(address, "large", "Address"), button], flow="row")
        yield m.Paragraph(code, "huge", "Code")
        yield m.Paragraph(advice, "note")
