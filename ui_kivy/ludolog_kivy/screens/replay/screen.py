"""The replay screen. Watching writes nothing to the match."""

from functools import partial

from kivy.clock import Clock

from ludolog.api import REFEREE, Figure, Game, LudologError, Review
from ludolog.matches.playback import Playback
from ludolog.matches.record import Position, moment
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import Box, Button, IconButton, Keystroke, Menu, MenuItem, Screen, Slider
from ludolog_kivy.screens.play import PlayScreen
from ludolog_kivy.screens.play.bookmarks import Bookmarks
from ludolog_kivy.screens.play.header import Header
from ludolog_kivy.screens.replay.graph import ReviewCard
from ludolog_kivy.screens.replay.moves import MoveList
from ludolog_kivy.screens.replay.reel import SPEEDS, Reel
from ludolog_kivy.screens.replay.reviews import Reviews, Waiting
from ludolog_kivy.screens.replay.surface import Surface


class ReplayScreen(Screen):
    """Steps, scrubs and plays through any line of a match, from any view that it allows."""

    def __init__(self, app: LudologApp, match: Playback) -> None:
        super().__init__(app)
        self.match = match
        self.title = f"{match.rules.info.title} replay"
        self.reel = Reel(match.record)
        self.viewer = match.viewer
        self.playing = False
        self._reviews = Reviews(match, app.workers, self._reviewed)
        self._timer = Clock.create_trigger(self._run)

    # Moving about

    def seek(self, index: int) -> None:
        """Stop, and show the position after so many moves of the line."""
        near = abs(index - self.reel.index) == 1
        self.reel.seek(index)
        self._set_playing(False, animate=near)

    def visit(self, position: Position) -> None:
        """Stop, and show any position, on its own line."""
        self.reel.visit(position)
        self._set_playing(False)

    def toggle(self) -> None:
        """Play or stop. At the end it plays from the start."""
        if not self.playing and self.reel.index == self.reel.last:
            self.reel.seek(0)
        self._set_playing(not self.playing)

    def _set_playing(self, playing: bool, *, animate: bool = True) -> None:
        self.playing = playing and self.reel.index < self.reel.last
        self._timer.cancel()
        self._show(animate)
        if self.playing:
            self._timer.timeout = self.reel.wait()
            self._timer()

    def _run(self, seconds: float) -> None:
        # After a stall, the replay carries on from where it was instead of leaping.
        self.reel.run(min(seconds, self._timer.timeout + 0.25))
        self._set_playing(True, animate=self.reel.speed < 8)

    def _set_speed(self, speed: float) -> None:
        self.reel.speed = speed
        self._set_playing(self.playing)

    def _set_viewer(self, viewer: int) -> None:
        self.viewer = viewer
        self._show(animate=False)

    def key(self, key: Keystroke) -> bool:
        reel = self.reel
        steps = {"left": -1, "up": -1, "pageup": -10, "home": -reel.last}
        steps |= {"right": 1, "down": 1, "pagedown": 10, "end": reel.last}
        changes = {"-": -1, "+": 1, "=": 1}
        if key.name in steps:
            self.seek(reel.index + steps[key.name])
        elif key.name in changes:
            index = SPEEDS.index(reel.speed) + changes[key.name]
            self._set_speed(SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])
        elif key.name in ("space", "enter"):
            self.toggle()
        elif key.name == "f1":
            self._help()
        else:
            return False
        return True

    def hidden(self) -> None:
        self.playing = False
        self._timer.cancel()

    def backgrounded(self) -> None:
        self._set_playing(False)

    def closed(self) -> None:
        self._reviews.close()

    # Showing

    def build(self) -> Box:
        match, reel = self.match, self.reel
        more: IconButton = IconButton("dots-vertical", "More", lambda: self._open_menu(more))
        eye: IconButton = IconButton("eye-outline", "Watch as", lambda: self._choose_viewer(eye))
        buttons = [eye, more] if len(match.viewers) > 1 else [more]
        self._header = Header("Replay", self.app.back, *buttons)
        day = moment(match.record.first.at)
        parts = match.rules.info.title, match.header.label, f"{day.day} {day:%B}"
        self._header.subtitle.text = " · ".join(filter(None, parts))
        self._steps = [
            IconButton("skip-previous", "First move", lambda: self.seek(0)),
            IconButton("chevron-left", "Previous move", lambda: self.seek(reel.index - 1)),
            IconButton("play", "Play", self.toggle, "primary"),
            IconButton("chevron-right", "Next move", lambda: self.seek(reel.index + 1)),
            IconButton("skip-next", "Last move", lambda: self.seek(reel.last)),
        ]
        self._slider = Slider("Position", 0, 1, self.seek)
        self._speed = Button("", self._choose_speed, "plain")
        self._carry_on = Button("Play from here", self._play_from_here, "soft")
        self._moves = MoveList(match, reel, self.visit)
        self._card = ReviewCard(with_figures=self.app.compact)
        self._carded: object = None
        self.surface = Surface(
            self._header,
            self._steps,
            self._slider,
            self._speed,
            self._carry_on,
            self._moves,
            self._card if match.rules.can(Game.review) else None,
        )
        self._show(animate=False)
        return self.surface

    def _show(self, animate: bool) -> None:
        match, reel = self.match, self.reel
        first, previous, play, following, last = self._steps
        first.enabled = previous.enabled = reel.index > 0
        following.enabled = last.enabled = reel.index < reel.last
        play.enabled = self._slider.enabled = reel.last > 0
        play.icon, play.label = ("pause", "Pause") if self.playing else ("play", "Play")
        self._slider.value, self._slider.maximum = reel.index, reel.last
        self._speed.label = f"{reel.speed:g}×"
        self._carry_on.enabled = self._can_carry_on()
        review = self._show_review() if match.rules.can(Game.review) else None
        self._moves.show(self.viewer, review.remarks if review else {})
        figures = [Figure("Move", f"{reel.index} / {reel.last}")]
        if review and not self._card.with_figures:
            figures[:0] = review.figures
        try:
            scene = match.scene(self.viewer, reel.position)
            self.surface.show_boards(scene.boards, animate=animate)
            figures[:0] = [figure for figure in scene.figures if figure.label != "Moves"]
        except LudologError as error:
            self.surface.show_boards(())
            self.app.toast(str(error))
        self._header.show(figures)

    def _reviewed(self) -> None:
        # Progress alone must not scroll the list from under a finger, or cut a move short.
        before = self._carded
        self._show_review()
        if self._carded is not before:
            self._show(animate=False)

    def _show_review(self) -> Review | None:
        state = self._reviews.of(self.reel.line[-1], self.viewer)
        if state is not self._carded:
            self._carded = state
            if isinstance(state, Review):
                self._card.show_review(state, self.reel.last, self.seek)
            elif isinstance(state, Waiting):
                stop = Button("Cancel", self._reviews.cancel, "soft")
                self._card.show_note("Reviewing the moves…", stop, busy=True)
            else:
                again = Button("Review", self._reviews.retry, "soft") if state.retry else None
                self._card.show_note(state.reason, again)
        if isinstance(state, Waiting):
            self._card.bar.value = state.done
        self._card.show_move(self.reel.index)
        return state if isinstance(state, Review) else None

    # Menus

    def _choose_speed(self) -> None:
        items = [
            MenuItem(
                "1× (as recorded)" if speed == 1 else f"{speed:g}×",
                partial(self._set_speed, speed),
                on=speed == self.reel.speed,
            )
            for speed in SPEEDS
        ]
        self.app.open(Menu(items, self._speed))

    def _choose_viewer(self, anchor: Box) -> None:
        players = self.match.players
        items = [
            MenuItem(
                "All revealed" if seat == REFEREE else f"As {players[seat].name} saw it",
                partial(self._set_viewer, seat),
                on=seat == self.viewer,
            )
            for seat in self.match.viewers
        ]
        self.app.open(Menu(items, anchor))

    def _open_menu(self, anchor: Box) -> None:
        record, stored = self.match.record, bool(self.match.id)
        items = [
            MenuItem(
                "Bookmarks",
                lambda: self.app.open(Bookmarks(record, self.visit)),
                "bookmark-multiple-outline",
                enabled=bool(record.bookmarks),
            ),
            MenuItem("Save or export", self._export, "tray-arrow-down", enabled=stored),
            MenuItem("Help", self._help, "help-circle-outline"),
        ]
        self.app.open(Menu(items, anchor))

    def _help(self) -> None:
        self.app.help(self.match.rules)

    def _export(self) -> None:
        from ludolog_kivy.screens.export import open_export

        self._set_playing(False)
        open_export(self.app, [self.match.id], self.reel.position, self.viewer)

    def _can_carry_on(self) -> bool:
        match, here = self.match, self.reel.position is self.match.cursor
        if match.outcome is not None:
            return not here or match.record.conceded
        return here or not (match.rules.secrets and len(match.seats) > 1)

    def _play_from_here(self) -> None:
        app = self.app
        match = app.host.play_from(self.match, self.reel.position)
        under = app.stack[-2] if len(app.stack) > 1 else None
        if isinstance(under, PlayScreen) and under.match is self.match:
            app.pop()
            if match is not self.match:
                app.play(match, replace=True)
        else:
            app.play(match, replace=True)
