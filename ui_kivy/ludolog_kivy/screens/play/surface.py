"""The widgets of a match in play. They are kept and updated, so a move touches few of them."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ludolog.api import Control, Role
from ludolog_kivy.board.stage import Stage
from ludolog_kivy.board.view import OnGesture
from ludolog_kivy.kit import Action, Box, Button, KeypadKey, Label, Tool
from ludolog_kivy.screens.play.header import Header
from ludolog_kivy.screens.play.layout import Needs, plan
from ludolog_kivy.screens.play.message import MessageCard

_KINDS = ("tool", "key", "primary")


class Offer(NamedTuple):
    """A control, the game's or the app's, and what pressing it does."""

    control: Control
    action: Action


class Surface(Stage):
    """The header, the boards, the buttons, the message and, where there is room, a panel."""

    def __init__(
        self,
        header: Header,
        message: MessageCard,
        panel: Box | None,
        pinned: bool,
        on_gesture: OnGesture,
    ) -> None:
        self.aside = Label("", 14, Role.MUTED, align="center", lines=2)
        """What stands in the message's place while there is neither a message nor a panel."""
        super().__init__(header, self.aside, message, on_gesture=on_gesture)
        self.header, self.message, self.panel, self._pinned = header, message, panel, pinned
        self._planned: object = None
        self._buttons: dict[str, list[Tool | KeypadKey | Button]] = {kind: [] for kind in _KINDS}

    def show_offers(self, offers: Sequence[Offer]) -> None:
        for kind, buttons in self._buttons.items():
            wanted = [offer for offer in offers if offer.control.kind == kind]
            if len(buttons) != len(wanted):
                self._planned = None
                self.rearrange()
            while len(buttons) > len(wanted):
                self.offer(buttons.pop(), None)
            while len(buttons) < len(wanted):
                buttons.append(_button(kind))
                self.add(buttons[-1])
            for button, (control, action) in zip(buttons, wanted, strict=True):
                button.label, button.icon, button.action = control.label, control.icon, action
                button.enabled, button.on = control.enabled, control.on
                if isinstance(button, Button):
                    button.kind = "primary" if button is buttons[-1] else "soft"
                elif isinstance(button, KeypadKey) and control.icon:
                    button.note = control.note or control.label
                else:
                    button.note = control.note

    def arrange(self) -> None:
        density = self.density
        tools, keys, primaries = self._buttons.values()
        needs = Needs(
            boards=self.shapes,
            tools=len(tools),
            keys=len(keys),
            primaries=len(primaries),
            header=self.header.measure_width() / density,
            message=lambda width, size: self.message.height_at(width * density, size) / density,
            clue=self.message.message.clue,
            pinned=self._pinned and self.panel is not None,
        )
        inputs = self.area, density, needs, self.message.message
        if inputs == self._planned:
            return
        self._planned = inputs
        places = plan(self.width / density, self.height / density, needs)
        self.header.set_strip(places.strip)
        self.put(self.header, places.header)
        self.put(self.message, places.message)
        self.put_boards(places.boards)
        for button, area in zip(tools + primaries, places.tools + places.primaries, strict=True):
            self.put(button, area)
        for button, place in zip_longest(keys, places.keys):
            self.offer(button, place)
        silent = places.panel is None and not self.message.message.text
        self.put(self.aside, places.message if silent else None)
        if self.panel is not None:
            self.offer(self.panel, places.panel)


def _button(kind: str) -> Tool | KeypadKey | Button:
    return Tool("", "") if kind == "tool" else KeypadKey("") if kind == "key" else Button("")
