"""The screen for a match on this device: with undo, hints, pause, bookmarks and records."""

from functools import partial
from typing import TYPE_CHECKING

from kivy.clock import Clock

from ludolog.api import Control, Game, Options, Role, Scene
from ludolog.base.words import clock_text, counted
from ludolog.base.workers import Job
from ludolog.host import restart_job
from ludolog.matches.match import Match
from ludolog_kivy.app import LudologApp
from ludolog_kivy.board.view import BoardView
from ludolog_kivy.captions import joined
from ludolog_kivy.kit import Action, Box, Card, Dialog, IconButton, Keystroke, Label, Menu, MenuItem
from ludolog_kivy.screens.new_game import begin, open_form, start
from ludolog_kivy.screens.play.bookmarks import Bookmarks
from ludolog_kivy.screens.play.curtain import Curtain
from ludolog_kivy.screens.play.ending import Ending
from ludolog_kivy.screens.play.moves import History, move_text
from ludolog_kivy.screens.play.surface import Offer, Surface
from ludolog_kivy.screens.play.table import TableScreen

if TYPE_CHECKING:
    from ludolog.scores import News

_SOLVING_SECONDS = 25
"""A long solution is played faster, so as to take about this long."""


class PlayScreen(TableScreen):
    """The clock runs only while this screen is in front and not paused."""

    def __init__(self, app: LudologApp, match: Match) -> None:
        super().__init__(app, match)
        self.match = match
        self.paused = False
        self._ranked = not match.unranked
        self._history: History | None = None
        self._ending: Ending | None = None
        self._news: News | None = None
        self._par = ""
        self._par_job: Job | None = None
        self._wound_up = False
        self._step = Clock.create_trigger(lambda _: self.table.step())
        self._pace = 0.0

    # The clock

    def shown(self) -> None:
        self.in_front = True
        self.paused = self.paused or (self.app.in_background and self.match.outcome is None)
        self.act(self._start)
        Clock.schedule_once(lambda _: self._offer_zoom())

    def _offer_zoom(self) -> None:
        views = self.surface.views if self.surface and self.in_front else []
        if views and views[0].dense and not self.match.cursor.depth and not self.app.frame.toast:
            self.app.toast("Pinch the board to zoom in.")

    def hidden(self) -> None:
        super().hidden()
        self._stop()

    def closed(self) -> None:
        super().closed()
        if self._par_job is not None:
            self._par_job.cancel()

    def backgrounded(self) -> None:
        for overlay in self.app.frame.overlays:
            # These would show or change the match from over the pause screen.
            telling = Menu | Bookmarks | History | BoardView
            if any(isinstance(box, telling) for box in overlay.descendants()):
                overlay.close()
        self.pause()

    def pause(self) -> None:
        """Hide the board and stop the clock."""
        if self.match.outcome is None:
            self.paused = True
            self.act(self._stop)

    def resume(self) -> None:
        self.paused = False
        self.act(self._start)

    def _start(self) -> None:
        if not self.paused:
            self.match.resume()
            self.match.settle()

    def _stop(self) -> None:
        self._step.cancel()
        if self.table.script:
            self.table.cancel()
        self.table.cover()
        self.match.pause()

    # What shows

    def subtitle(self) -> str:
        return joined("Daily" if self.match.header.day else "", self.match.header.label)

    def elapsed(self) -> int:
        return self.match.clock.read()

    def header_buttons(self) -> list[IconButton]:
        self._pause_button = IconButton("pause", "Pause", self.pause)
        return [self._pause_button]

    def make_panel(self) -> Box:
        self._history = History(self.match)
        return Card(Label("History", 14, bold=True), self._history, gap=4, pad=(16, 14, 4, 8))

    def curtain(self) -> Curtain | None:
        match, seat = self.match, self.table.handover
        if self.paused:
            played = f"{clock_text(self.elapsed())} · {counted(match.cursor.depth, 'move')}"
            text = "\n".join(filter(None, [played, self._why_unranked()]))
            return Curtain("pause-circle-outline", "Paused", text, "Resume", self.resume)
        if seat is not None and self.table.viewer not in match.seats:
            name = match.players[seat].name
            text = "Make sure that nobody else can see the screen."
            take = partial(self.act, self.table.take_over)
            return Curtain("eye-off-outline", f"Pass to {name}", text, f"I am {name}", take)
        return None

    def offers(self, scene: Scene) -> list[Offer]:
        match, table = self.match, self.table
        offers = super().offers(scene)
        if table.handover is not None:
            label = f"Pass to {match.players[table.handover].name}"
            over = Control("pass", label, "primary", icon="account-switch-outline")
            offers = [offer for offer in offers if offer.control.kind != "primary"]
            offers.append(self._offer(over, table.cover))
        if match.rewinds:
            offers[:0] = [
                self._offer(Control("", "Undo", icon="undo", enabled=match.can_undo), table.undo),
                self._offer(Control("", "Redo", icon="redo", enabled=match.can_redo), table.redo),
            ]
        if match.rules.can(Game.hint):
            hint = Control(
                "hint",
                table.hint_label,
                icon="lightbulb-outline",
                on=bool(table.clue),
                enabled=table.active and not table.script,
            )
            offers.append(self._offer(hint, self._hint))
        return offers

    def _offer(self, control: Control, action: Action) -> Offer:
        return Offer(control, partial(self.act, action))

    def update(self, surface: Surface) -> None:
        super().update(surface)
        self._pause_button.enabled = self.match.outcome is None
        cursor = self.match.cursor
        surface.aside.text = move_text(self.match, cursor, self.table.viewer) * bool(cursor.depth)
        if self._history is not None:
            self._history.show(self.table.viewer)

    def refresh(self) -> None:
        match, script = self.match, self.table.script
        if match.outcome is not None:
            self.paused = False
            self._wind_up()
        super().refresh()
        if self._ranked and match.unranked:
            self._ranked = False
            if match.outcome is None:
                self.app.toast(f"Unranked from here on, since {match.unranked}.")
        if script and self.in_front and not self.paused:
            self._pace = self._pace or min(0.22, _SOLVING_SECONDS / len(script))
            self._step.timeout = self._pace
            self._step()
        else:
            self._pace = 0

    def _why_unranked(self) -> str:
        return f"Unranked, since {self.match.unranked}." if self.match.unranked else ""

    # Keys and the menu

    def key(self, key: Keystroke) -> bool:
        table = self.table
        if super().key(key):
            return True
        if self.surface is None:
            if self.paused and key.name == "p":
                self.resume()
            return key.name == "p"
        controlled = {
            "z": table.redo if key.shift else table.undo,
            "y": table.redo,
            "b": self.bookmark,
            "s": self.export,
        }
        plain = {"h": self._hint, "p": self.pause}
        if table.handover is not None:
            plain["enter"] = table.cover
        action = (controlled if key.ctrl else plain).get(key.name)
        if action is not None:
            self.act(action)
        return action is not None

    def first_items(self) -> list[MenuItem]:
        return [
            MenuItem("New game", self._new_game, "plus"),
            MenuItem("Restart", self._ask_restart, "restart"),
        ]

    def menu_items(self) -> list[MenuItem]:
        match, table = self.match, self.table
        open_, marks = match.outcome is None, match.record.bookmarks
        items = []
        if open_ and match.rules.can(Game.play_out):
            solve = partial(self.act, table.play_out)
            items.append(MenuItem("Solve it for me", solve, "auto-fix", enabled=table.active))
        if open_ and match.rewinds:
            mark = partial(self.act, self.bookmark)
            items.append(MenuItem("Bookmark this position", mark, "bookmark-plus-outline"))
            if marks:
                items.append(MenuItem("Bookmarks", self._bookmarks, "bookmark-multiple-outline"))
        return [
            *items,
            MenuItem("History", self._open_history, "history"),
            MenuItem("Replay", self._replay, "play-circle-outline"),
            MenuItem("Save or export", self.export, "tray-arrow-down"),
        ]

    def _hint(self) -> None:
        # An impatient second press must not throw away the thinking so far.
        if "task" not in self.table.work:
            self.zoom_out()
            self.table.hint()

    def bookmark(self) -> None:
        self.match.bookmark()
        self.said("Bookmarked. Return to it from the menu.")

    def export(self) -> None:
        from ludolog_kivy.screens.export import open_export

        open_export(self.app, [self.match.id], self.match.cursor, self.table.viewer)

    def _bookmarks(self) -> None:
        match = self.match
        self.app.open(
            Bookmarks(
                match.record,
                lambda position: self.act(partial(match.jump, position)),
                lambda position: self.act(partial(match.remove_bookmark, position)),
            )
        )

    def _open_history(self) -> None:
        history = History(self.match)
        history.show(self.table.viewer)
        self.app.open(Dialog("History", history, scroll=False))

    def _replay(self) -> None:
        self.app.replay(self.match)

    def _ask_restart(self) -> None:
        if self.match.outcome is not None or not self.match.cursor.depth:
            self._restart()
            return
        what = "with a new deal" if self.match.rules.secrets else "from the same position"
        text = f"Start again {what}? A restart is unranked. This match stays in History."
        self.app.confirm("Restart", text, "Restart", self._restart)

    def _restart(self) -> None:
        self.app.work("Restarting", restart_job(self.match), partial(begin, self.app, replace=True))

    def _options(self) -> Options:
        # A puzzle from a file may have a size that the game does not deal.
        old = self.match.header.options
        return {o.key: old[o.key] for o in self.match.rules.options if old.get(o.key) in o.choices}

    def _play_again(self) -> None:
        start(self.app, self.match.rules, self._options(), replace=True)

    def _new_game(self) -> None:
        open_form(self.app, self.match.rules, self._options(), replace=True)

    # The end

    def endings(self) -> list[tuple[str, Action]]:
        return [("Replay", self._replay), ("Play again", self._play_again)]

    def ended(self) -> None:
        self._ending = self.open_ending()
        self._annotate()

    def won(self) -> bool:
        return super().won() and self.match.record.helped != "solver"

    def _wind_up(self) -> None:
        if self._wound_up:
            return
        from ludolog import scores

        self._wound_up = True
        match, submit = self.match, self.app.workers.submit
        submit(partial(scores.enter, self.app.host, match.id), self._take_news, self.app.report)
        if match.rules.can(Game.par):
            self._par = "Comparing with the best solution…"
            call = match.rules.job(Game.par, match.setup, match.tally)
            self._par_job = submit(call, self._take_par, lambda error: self._take_par(str(error)))

    def _take_news(self, news: "News") -> None:
        self._news = news
        if news.notice:
            self.app.toast(news.notice)
        self._annotate()

    def _take_par(self, par: str) -> None:
        self._par = par
        self._annotate()

    def _annotate(self) -> None:
        ending, news = self._ending, self._news
        if ending is None:
            return
        ending.note("par", [self._par] * bool(self._par), "flag-outline")
        if unranked := self._why_unranked():
            ending.note("records", [unranked], "information-outline")
        elif news is not None and news.record:
            ending.note("records", news.lines, "trophy", Role.GOOD)
        elif news is not None:
            ending.note("records", news.lines, "podium")
