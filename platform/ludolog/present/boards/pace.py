"""Has the computers wait before they move, so that a person can follow them."""

from ludolog.present.boards.sounds import Cues
from ludolog.present.navigator import Navigator, Timer
from ludolog.present.table import Table


class Pacer:
    """Plays a computer's move once the last move's effects are over, and then the game's pace.

    The computer thinks meanwhile. With motion off it answers a person at once, and waits only
    after another move of a computer's, which would otherwise never be seen.
    """

    def __init__(self, app: Navigator, table: Table, cues: Cues) -> None:
        table.holds_bots = True
        self._app, self._table, self._cues = app, table, cues
        self._stamp: object = None
        self._after_bot = False
        self._wait, self._go = Timer(app, self._play), Timer(app, self._play)

    def follow(self, watched: bool) -> None:
        """Take note of a change at the table. Unless it is `watched`, no computer moves."""
        table = self._table
        if not watched:
            self._stamp = None
            self._wait.cancel()
            self._go.cancel()
        elif self._stamp != table.match.stamp:
            self._stamp = table.match.stamp
            self._wait.cancel()
            self._go.cancel()
            due = table.bot_move or "bot" in table.work
            if due and (self._after_bot or self._app.host.settings.values.motion):
                self._wait.start(self._cues.seconds_left() + table.rules.info.pace)
            self._after_bot = False
        if watched and table.bot_move and not self._wait.running:
            self._go.start(0)

    def _play(self) -> None:
        if self._table.bot_move:
            self._after_bot = True
            self._table.play_bot()
