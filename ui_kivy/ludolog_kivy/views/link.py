"""A view's way back to the presenters."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from attrs import frozen

from ludolog.present.app import App
from ludolog.present.intents import Edited, Pressed
from ludolog.present.models import Action, Callback
from ludolog_kivy.kit.buttons import Button, IconButton, Pressable
from ludolog_kivy.kit.inputs import Switch
from ludolog_kivy.views.pictures import Pictures

AnyPressable = TypeVar("AnyPressable", bound=Pressable)


@frozen
class Link:
    """Sends the intents of one layer, or of one row of its list."""

    app: App
    pictures: Pictures
    advise: Callable[[str], None]
    """Shows a toast about the front end's own input, unless another is showing."""
    layer: int
    row: int | None = None

    def press(self, id: str) -> Callback:
        return partial(self.app.send, Pressed(self.layer, id, self.row))

    def edit(self, id: str, value: str | int) -> None:
        self.app.send(Edited(self.layer, id, value))

    def button(self, action: Action) -> Pressable:
        button: Pressable
        if action.style == "switch":
            button = Switch(action.label, note=action.note)
        elif action.bare:
            button = IconButton(action.icon, action.label, kind=action.style)
        else:
            button = Button(action.label, kind=action.style)
        return self.update(button, action)

    def update(self, button: AnyPressable, action: Action) -> AnyPressable:
        """Make a button stand for an action."""
        if button.ident != action.id:
            button.ident, button.action = action.id, self.press(action.id)
        button.label, button.icon = action.label, action.icon
        button.enabled, button.on = action.enabled, action.on
        return button
