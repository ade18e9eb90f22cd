"""Carries out what a game asks of the player or the device."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ludolog.api import Ask, Control, Copy, Save
from ludolog.base.files import writing
from ludolog.present.device import FileRequest
from ludolog.present.intents import Keystroke
from ludolog.present.models import Action, Dialog, Section
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter, Prompt

_LETTER, _BESIDE_LABEL = 8, 56
"""The room, in dp, that a button needs for each letter, and for its icon and margins."""


def hand_over(app: Navigator, request: Save | Copy, say: Callable[[str], object]) -> None:
    """Put a game's text on the clipboard, or in a file of the player's choosing."""

    def save(path: Path) -> None:
        with writing(path, overwrite=True) as file:
            file.write(request.text.encode())
        app.toast(f"Saved {path.name}")

    if isinstance(request, Copy):
        app.device.copy(request.text)
        say("Copied.")
    else:
        app.choose_file(FileRequest("Save", request.name or "puzzle.txt"), save)


def ask(app: Navigator, question: Ask, choose: Callable[[Control], object]) -> Presenter:
    return app.open(_Question(app, question, choose))


class _Question(Prompt):
    """A control's `keys` choose it too."""

    def __init__(self, app: Navigator, question: Ask, choose: Callable[[Control], object]) -> None:
        self._app, self._choose = app, choose
        self._keyed = {key: it for it in question.controls if it.enabled for key in it.keys}
        longest = max((len(it.label) for it in question.controls), default=0)
        cell = min(max(140, _BESIDE_LABEL + _LETTER * longest), 280)
        choices = Section(map(self._action, question.controls), flow="grid", cell=cell)
        cancel = Action("cancel", "Cancel", style="outline")
        dialog = Dialog(question.question, [choices], [cancel], max(400, 2 * cell + 64))
        super().__init__(dialog, revealing=True)

    def _action(self, it: Control) -> Action:
        id, run = f"control/{it.key}", partial(self._choose, it)
        return Action(id, it.label, run, it.icon, "soft", enabled=it.enabled, on=it.on)

    def key(self, key: Keystroke) -> bool:
        if key.ctrl or key.name not in self._keyed:
            return False
        self._app.close(self)
        self._choose(self._keyed[key.name])
        return True
