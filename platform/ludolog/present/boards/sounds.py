"""What a match sounds like as it goes on."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ludolog.api import Board, LudologError, Sound
from ludolog.drawing.effects import duration, entering
from ludolog.present.navigator import Navigator, Timer
from ludolog.present.table import Table


class Cues:
    """Sounds a step in time with its effects, and knows when those are over."""

    def __init__(self, app: Navigator) -> None:
        self._app, self._end = app, 0.0
        self._timers: list[Timer] = []

    def play(self, before: Sequence[Board], after: Sequence[Board], plain: Sound | None) -> None:
        """Sound the effects that come with some boards, or `plain` if none of them is heard."""
        app, old = self._app, {board.key: board for board in before}
        moving = [it for it in after if it.key in old] if app.host.settings.values.motion else []
        groups = [group for board in moving for group in entering(old[board.key], board)]
        cues = {(it.poses[0].time, it.sound) for one in groups for it in one.effects if it.sound}
        self._end = app.device.now() + duration(groups)
        self._timers = [timer for timer in self._timers if timer.running]
        for time, sound in cues:
            self._timers.append(Timer(app, partial(app.sound, sound)))
            self._timers[-1].start(time)
        if not cues:
            app.sound(plain)

    def stop(self) -> None:
        self._end = 0.0
        for timer in self._timers:
            timer.cancel()

    def seconds_left(self) -> float:
        return max(self._end - self._app.device.now(), 0.0)


class Sounds:
    """Sounds each step forward, as the viewer sees it. An undo is silent."""

    def __init__(self, app: Navigator, table: Table) -> None:
        self._app, self._table = app, table
        self._heard: tuple[int, int, Any] | None = None
        self._boards: Sequence[Board] = ()
        self.cues = Cues(app)

    def follow(self) -> None:
        match, viewer, heard = self._table.match, self._table.viewer, self._heard
        if heard and heard[:2] == (match.depth, viewer):
            return
        with suppress(LudologError):  # The scene says so if the game cannot show a position.
            view = match.view(viewer)
            self._heard = match.depth, viewer, view
            before, self._boards = self._boards, self._table.scene().boards
            same_view = heard and (heard[1] == viewer or not match.rules.secrets)
            if heard and same_view and match.depth > heard[0]:
                self.cues.play(before, self._boards, match.rules.sound(heard[2], view))
            else:
                self.cues.stop()

    def end(self) -> None:
        """Sound a win or a loss. A draw and the solver's finish are silent."""
        match = self._table.match
        if match.ending and match.ending.won:
            self._app.sound(Sound.WIN)
        elif match.outcome and match.seats:
            winners = {*match.outcome.winners}
            if winners.isdisjoint(match.seats) and (winners or len(match.players) == 1):
                self._app.sound(Sound.LOSE)
