"""The base of every screen and dialog, and the dialogs that need no class of their own."""

from pathlib import Path

from ludolog.present.intents import Keystroke, Touch
from ludolog.present.models import Action, Callback, Dialog, Meter, Model, Paragraph


class Presenter:
    """Holds one screen's or dialog's state.

    The navigator asks for its model again after every intent, timer and result of slow work, so
    a presenter only changes its own state, and `model` must be quick.
    """

    number = 0
    """Its layer's, once it is open."""
    title = ""
    """What the window's title bar says before the app's name."""
    subject: object = None
    """The match that it plays, if any."""
    closes_on_press = False
    revealing = False
    """Whether it shows or changes a match, and so must close when that is paused."""

    def model(self) -> Model:
        raise NotImplementedError

    def shown(self) -> None:
        """The screen is on top: for the first time, or again."""

    def hidden(self) -> None:
        """Another screen covers this one, or it is about to close."""

    def closed(self) -> None:
        """It has gone for good, perhaps because the app is closing."""

    def backgrounded(self) -> None:
        """The app went to the background while this screen was on top."""

    def foregrounded(self) -> None:
        """The app is back in front."""

    def link_changed(self) -> None:
        """The link to a browser has dropped or is back: see `Navigator.linked`. Covered screens
        hear of it too."""

    def back(self) -> bool:
        """Return true to use up Esc or Back, which otherwise closes it."""
        return False

    def key(self, key: Keystroke) -> bool:
        """Take a key, and say whether it was used."""
        return False

    def touch(self, gesture: Touch) -> bool:
        """Take a gesture on a board, and say whether it did anything."""
        return False

    def dropped(self, path: Path) -> bool:
        """Return true to take a dropped file, which the app otherwise opens."""
        return False


class Prompt(Presenter):
    """A dialog or a menu that never changes. A press closes it, and then does its action."""

    closes_on_press = True

    def __init__(self, model: Model, revealing: bool = False) -> None:
        self._model, self.revealing = model, revealing

    def model(self) -> Model:
        return self._model


class Working(Presenter):
    """Shows slow work, which Cancel and Esc stop."""

    closes_on_press = True

    def __init__(self, title: str, cancel: Callback) -> None:
        self.title, self._cancel = title, cancel
        self.unseen = True
        self._done: float | None = None
        self._text = ""

    def update(self, done: float | None, text: str) -> None:
        self._done, self._text = done, text

    def back(self) -> bool:
        self._cancel()
        return False

    def model(self) -> Dialog:
        body = Meter(self._done), Paragraph(self._text, "note")
        stop = Action("cancel", "Cancel", self._cancel, style="outline")
        return Dialog(self.title, body, (stop,), width=360, sticky=True, unseen=self.unseen)
