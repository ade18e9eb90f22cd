"""Play on another device: opens the app to the home network, and lists the paired devices."""

from collections.abc import Iterator
from functools import partial

from ludolog.api import Role
from ludolog.base.words import joined
from ludolog.present import models as m
from ludolog.present.captions import ago
from ludolog.present.dialogs.links import link_parts
from ludolog.present.gateway import PairedDevice
from ludolog.present.navigator import Navigator, Timer
from ludolog.present.presenter import Presenter

_HOW = (
    "Scan the code with a tablet or a phone on the same Wi-Fi. There is nothing to install. "
    "Whoever has the link can play, and see all your matches."
)
_OPEN = "Paired devices can come in until you switch this off or close Ludolog."


class DevicesScreen(Presenter):
    """Showing it opens the way in, as the button that leads here says."""

    title = "Play on another device"

    def __init__(self, app: Navigator) -> None:
        self.app, self._gateway = app, app.gateway
        self._links: list[str] = []
        self._devices: list[PairedDevice] = []
        self._again = Timer(app, self._look)

    def shown(self) -> None:
        self._admit(True)

    def hidden(self) -> None:
        self._again.cancel()

    def model(self) -> m.Page:
        on = self._gateway.admitting
        flip = partial(self._admit, not on)
        switch = m.Action("open", "Open to the home network", flip, "", "switch", on=on, note=_OPEN)
        devices: list[m.Part] = [*map(self._device, self._devices)]
        none = m.Paragraph("None yet.", "note")
        right = (
            m.Section([switch], boxed=True),
            m.Section(devices or [none], "Paired devices", flow="list", boxed=True),
        )
        left = m.Section([*self._invitation()], boxed=True) if self._links else None
        body = m.Section([left, m.Section(right)], flow="grid", cell=320)
        back = m.back_button(self.app.pop)
        return m.Page(self.title, [body], back=back, width=960)

    def _invitation(self) -> Iterator[m.Part]:
        link, *others = self._links
        yield from link_parts(self.app, "Pairing link", link, _HOW)
        for other in others[:2]:
            yield m.Paragraph(f"If that fails, try {other}", "note")

    def _device(self, device: PairedDevice) -> m.Item:
        label, text = f"Remove {device.player}", "It then needs a new pairing link to come in."
        revoke = partial(self._revoke, device.id)
        ask = partial(self.app.confirm, f"{label}?", text, "Remove", revoke)
        return m.Item(
            device.player,
            (joined(device.kind, "here now" if device.online else f"paired {ago(device.paired)}"),),
            icon="tablet-cellphone",
            ink=Role.GOOD if device.online else Role.MUTED,
            actions=[m.icon_button(f"remove/{device.id}", label, ask, "trash-can-outline")],
        )

    def _admit(self, on: bool) -> None:
        self._gateway.admit(on)
        self._look()

    def _revoke(self, device: str) -> None:
        self._gateway.revoke(device)
        self._look()

    def _look(self) -> None:
        gateway = self._gateway
        self._links = gateway.pairing_links() if gateway.admitting else []
        self._devices = gateway.devices()
        self._again.start(1)
