"""What a match sounds like as it goes on."""

from contextlib import suppress
from typing import Any

from ludolog.api import LudologError, Sound
from ludolog.present.navigator import Navigator
from ludolog.present.table import Table


class Sounds:
    """Sounds each step forward, as the viewer sees it. An undo is silent."""

    def __init__(self, app: Navigator, table: Table) -> None:
        self._app, self._table = app, table
        self._heard: tuple[int, int, Any] | None = None

    def follow(self) -> None:
        match, viewer, heard = self._table.match, self._table.viewer, self._heard
        if heard and heard[:2] == (match.depth, viewer):
            return
        with suppress(LudologError):  # The scene says so if the game cannot show a position.
            view = match.view(viewer)
            self._heard = match.depth, viewer, view
            same_view = heard and (heard[1] == viewer or not match.rules.secrets)
            if heard and same_view and match.depth > heard[0]:
                self._app.sound(match.rules.sound(heard[2], view))

    def end(self) -> None:
        """Sound a win or a loss. A draw and the solver's finish are silent."""
        match = self._table.match
        if match.ending and match.ending.won:
            self._app.sound(Sound.WIN)
        elif match.outcome and match.seats:
            winners = {*match.outcome.winners}
            if winners.isdisjoint(match.seats) and (winners or len(match.players) == 1):
                self._app.sound(Sound.LOSE)
