"""Thumbnails that fill in after the frame that asked for them, a few in each later frame."""

import logging
from collections.abc import Callable, Hashable
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from kivy.clock import Clock

from ludolog.api import Role
from ludolog.base.workers import Call
from ludolog.engine.rules import Rules
from ludolog.matches.summary import Summary
from ludolog_kivy import covers
from ludolog_kivy.covers import Cover
from ludolog_kivy.kit import Box, dp, draw_icon, rounded

if TYPE_CHECKING:
    from ludolog_kivy.app import LudologApp

_SECONDS_A_FRAME = 0.006
_QUICK_EVENTS = 1000
_KEPT = 300


class Picture(Box):
    """A square place for a thumbnail. `quick` finds its cover at once, or else `slow` does."""

    def __init__(
        self,
        key: Hashable,
        side: float,
        quick: Callable[[], Cover | None],
        slow: Call | None = None,
    ) -> None:
        super().__init__()
        self.key, self.quick, self.slow, self._side = key, quick, slow, side
        self.cover: Cover | None = None
        self.missing = False
        self.loaded: Callable[[Cover], None] | None = None

    def measure_width(self) -> float:
        return dp(self._side)

    def measure_height(self, width: float) -> float:
        return min(width, dp(self._side))

    def show(self, cover: Cover | None) -> None:
        from ludolog_kivy.board import Thumbnail

        self.cover, self.missing = cover, cover is None
        self.redraw()
        if cover:
            self.fill(Thumbnail(cover.board))
            if self.loaded:
                self.loaded(cover)

    def draw(self) -> None:
        if self.cover is None:
            side = min(self.size)
            area = self.center_x - side / 2, self.center_y - side / 2, side, side
            rounded(area, Role.FAINT, 8)
            if self.missing:
                draw_icon("puzzle-outline", area, 28, Role.MUTED)


class Pictures:
    """Makes pictures and fills them in. One that cannot be made shows a plain mark instead."""

    def __init__(self, app: "LudologApp") -> None:
        self._app = app
        self._covers: dict[Hashable, Cover | None] = {}
        self._waiting: list[Picture] = []
        self._blocked: list[Picture] = []
        self._working = False
        self._later = Clock.create_trigger(self._fill_some)

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._working)

    def of_game(self, rules: Rules, side: float) -> Picture:
        quick, slow = partial(covers.kept_cover, rules), partial(covers.game_cover, rules)
        return self.add(Picture(rules, side, quick, slow))

    def of_match(self, match: Summary, side: float) -> Picture:
        host = self._app.host
        rules = host.catalog.games.get(match.header.game)
        key, load = (rules, match.head), partial(covers.match_cover, host, match.id)
        if rules is None or match.events > _QUICK_EVENTS:
            return self.add(Picture(key, side, lambda: None, load if rules else None))
        return self.add(Picture(key, side, load))

    def add(self, picture: Picture) -> Picture:
        self._waiting.append(picture)
        self._app.after_first_frame(self._later)
        return picture

    def close(self) -> None:
        self._later.cancel()

    def _fill_some(self, _: float) -> None:
        deadline = perf_counter() + _SECONDS_A_FRAME
        # Rows that were scrolled past, and screens that were left, need no pictures.
        self._waiting = [picture for picture in self._waiting if self._is_wanted(picture)]
        while self._waiting and perf_counter() < deadline:
            self._fill(self._waiting.pop(0))
        if self._waiting:
            self._later()

    def _is_wanted(self, picture: Picture) -> bool:
        return any(box in self._app.stack or box is self._app.frame for box in picture.ancestors())

    def _fill(self, picture: Picture) -> None:
        if picture.key not in self._covers:
            try:
                cover = picture.quick()
            except Exception as error:
                self._failed(picture.key, error)
            else:
                if cover is None and picture.slow:
                    self._ask_worker(picture, picture.slow)
                    return
                self._keep(picture.key, cover)
        picture.show(self._covers[picture.key])

    def _ask_worker(self, picture: Picture, call: Call) -> None:
        """One at a time, so that pictures never take the workers from the player."""
        self._blocked.append(picture)
        if self._working:
            return

        def finish(note: Callable[..., None], result: object) -> None:
            note(picture.key, result)
            self._working = False
            self._waiting, self._blocked = self._blocked + self._waiting, []
            self._later()

        self._working = True
        self._app.workers.submit(call, partial(finish, self._keep), partial(finish, self._failed))

    def _keep(self, key: Hashable, cover: Cover | None) -> None:
        if len(self._covers) >= _KEPT:
            del self._covers[next(iter(self._covers))]
        self._covers[key] = cover

    def _failed(self, key: Hashable, error: Exception) -> None:
        logging.getLogger("ludolog").info("No thumbnail", exc_info=error)
        self._keep(key, None)
