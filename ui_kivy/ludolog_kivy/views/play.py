"""The widgets of a match in play. They are kept and updated, so a move touches few of them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Self

from ludolog.api import Role, Tap
from ludolog.present.boards.models import Play
from ludolog.present.boards.play_layout import Needs, plan
from ludolog.present.intents import Touch, Touched
from ludolog.present.models import Action, Section
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Button, KeypadKey, Pressable, Tool
from ludolog_kivy.kit.layout import Card, Row
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.text import Label
from ludolog_kivy.views.header import HeadingView
from ludolog_kivy.views.message import MessageCard
from ludolog_kivy.views.parts import Parts
from ludolog_kivy.views.stage import Stage

_SMALL_BOARD = 200
"""A side board with no side longer than so many dp is enlarged by a tap that the game ignores."""


class PlayView(Stage):
    """The header, the boards, the buttons, the message and, where there is room, a panel."""

    def __init__(self, parts: Parts, play: Play) -> None:
        self._parts, self._link, self._play = parts, parts.link, play
        self.header, self.message = HeadingView(parts.link, play.heading), MessageCard(parts.link)
        self.aside, self.panel = Label("", 14, Role.MUTED, align="center", lines=2), Box()
        super().__init__(self.header, self.aside, self.message, on_gesture=self._touched)
        self._tools: list[Pressable] = []
        self._keys: list[Pressable] = []
        self._primaries: list[Pressable] = []
        self._drawn: dict[Pressable, Action] = {}
        self._planned: object = None

    def show(self, play: Play) -> Self:
        old, self._play = self._play, play
        self.header.show(play.heading)
        self._show_buttons(self._tools, play.tools, Tool)
        self._show_buttons(self._keys, play.keys, KeypadKey)
        self._show_buttons(self._primaries, play.primaries, partial(Button, ""))
        self.message.show(play.message)
        self.aside.text = play.aside
        parts = self._parts
        if isinstance(play.panel, Section):
            title = parts.keep("title", partial(Label, play.panel.title, 14, bold=True, grow=1))
            head = parts.keep("head", Row).hold(title, *map(parts.view, play.panel.actions))
            card = parts.keep("card", partial(Card, gap=0, pad=(16, 0, 8, 0)))
            self.panel.hold(card.hold(head, *map(parts.view, play.panel.parts)))
        else:
            self.panel.hold(parts.view(play.panel))
        if play.moves != old.moves:
            self.rearrange()
        for view in self.views if play.overview != old.overview else ():
            view.zoom_out()
        self.show_boards(play.boards)
        return self

    def _show_buttons(
        self, buttons: list[Pressable], actions: Sequence[Action], make: Callable[[], Pressable]
    ) -> None:
        while len(buttons) != len(actions):
            self._planned, self._drawn = None, {}
            self.rearrange()
            if len(buttons) > len(actions):
                self.offer(buttons.pop(), None)
            else:
                buttons.append(make())
                self.add(buttons[-1])
        for button, action in zip(buttons, actions, strict=True):
            if self._drawn.get(button) is action:
                continue
            self._drawn[self._link.update(button, action)] = action
            if isinstance(button, Button):
                button.kind = "primary" if action.style == "primary" else "soft"
            elif isinstance(button, KeypadKey):
                button.note = action.note or (action.icon and action.label)
                button.tint, button.dim = action.fill, action.dim
            else:
                button.note = action.note

    def _touched(self, gesture: Touch) -> bool:
        link = self._link
        if link.app.send(Touched(link.layer, gesture)):
            return True
        for view, enlarge in zip(self.views[1:], self._play.enlargers, strict=False):
            tapped = isinstance(gesture, Tap) and view.board and view.board.key == gesture.board
            if tapped and max(view.size) < dp(_SMALL_BOARD):
                return bool(link.press(enlarge.id)())
        return False

    def arrange(self) -> None:
        density, first, message = look.density, not self.views[0].width, self.message.message
        needs = Needs(
            boards=self.shapes,
            tools=len(self._tools),
            keys=len(self._keys),
            primaries=len(self._primaries),
            header=self.header.measure_width() / density,
            message=lambda width, size: self.message.height_at(width * density, size) / density,
            clue=message.clue or bool(message.stop),
            brief=message.brief or message.clue,
            pinned=self._play.pinned,
            moves=self._play.moves,
        )
        inputs = self.area, density, needs, message
        if inputs == self._planned:
            return
        self._planned = inputs
        places = plan(self.width / density, self.height / density, needs)
        self.header.set_strip(places.strip)
        self.put(self.header, places.header)
        self.put(self.message, places.message)
        self.put_boards(places.boards)
        buttons, areas = self._tools + self._primaries, places.tools + places.primaries
        for button, area in zip(buttons, areas, strict=True):
            self.put(button, area)
        for button, place in zip_longest(self._keys, places.keys):
            self.offer(button, place)
        silent = places.panel is None and not message.text and places.message.height
        self.put(self.aside, places.message if silent else None)
        self.offer(self.panel, places.panel)
        if first and self._play.untouched and self.views[0].dense:
            self._link.advise("Pinch the board to zoom in.")
