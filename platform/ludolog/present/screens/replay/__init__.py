"""The replay screen. Watching writes nothing to the match."""

from collections.abc import Mapping
from functools import lru_cache, partial

from attrs import evolve

from ludolog.api import (
    CHANCE,
    REFEREE,
    Control,
    Copy,
    Figure,
    Frame,
    Game,
    LudologError,
    Reaction,
    Remark,
    Review,
    Role,
    Save,
    Scene,
)
from ludolog.base.words import clock_text, counted, joined
from ludolog.host.preferences import for_frames
from ludolog.matches.playback import Playback
from ludolog.matches.record import Position, moment
from ludolog.present import answers
from ludolog.present import models as m
from ludolog.present.boards.models import Replay, ReviewPane, Slider
from ludolog.present.boards.moves import move_text
from ludolog.present.boards.sounds import Cues
from ludolog.present.dialogs.bookmarks import Bookmarks
from ludolog.present.dialogs.export import open_export
from ludolog.present.dialogs.help import open_help
from ludolog.present.dialogs.requests import hand_over
from ludolog.present.intents import Keystroke
from ludolog.present.navigator import Navigator, Timer
from ludolog.present.presenter import Presenter
from ludolog.present.screens.replay.chart import TONES, known_values, review_chart
from ludolog.present.screens.replay.reviews import Missing, Reviews, Waiting
from ludolog.present.screens.replay.timeline import SPEEDS, Timeline


class ReplayScreen(Presenter):
    """Steps, scrubs and plays through any line of a match, from any view that it allows."""

    def __init__(self, app: Navigator, match: Playback, seat: int | None = None) -> None:
        self.app, self.match, self.title = app, match, f"{match.rules.info.title} replay"
        self.timeline = Timeline(match.record)
        self.viewer = seat if seat is not None and seat in match.viewers else match.viewer
        self.playing = self._animate = False
        self._ui = match.rules.game.first_ui
        self._preferences = for_frames(app.host, match.rules, helping=match.past_help)
        self._heard, self._cues = self.timeline.position, Cues(app)
        self._reviews = Reviews(match, app.workers)
        self._charted: tuple[Review, str, m.Chart, dict[int, float]] | None = None
        self._scene = lru_cache(1)(self._drawn)
        self._timer = Timer(app, self._run)
        self._since = 0.0
        self._start = 0, 0
        self._listed: object = None
        self._stamp = 0

    # Moving about

    def seek(self, index: int) -> None:
        """Stop, and show the position after so many moves of the line."""
        near = abs(index - self.timeline.index) == 1
        self.timeline.seek(index)
        self._go_on(False, animate=near)

    def _visit(self, position: Position, tapped: bool = False) -> None:
        """Stop, and show any position, on its own line. A row under a finger stays there."""
        stays = tapped and self.timeline.holds(position)
        self.timeline.visit(position)
        self._go_on(False, follow=not stays)

    def _toggle(self) -> None:
        """Play or stop. At the end it plays from the start."""
        if not self.playing and self.timeline.index == self.timeline.last:
            self.timeline.seek(0)
        self._go_on(not self.playing)

    def _go_on(self, playing: bool, *, animate: bool = True, follow: bool = True) -> None:
        timeline = self.timeline
        self.playing, self._animate = playing and timeline.index < timeline.last, animate
        self._sound()
        if follow:
            self._start = timeline.row, self._start[1] + 1
        self._timer.cancel()
        if self.playing:
            self._since = self.app.device.now()
            self._timer.start(timeline.wait())

    def _sound(self) -> None:
        """A step forward is heard, unless the replay runs too fast to tell the steps apart."""
        match, before, after = self.match, self._heard, self.timeline.position
        self._heard = after
        self._cues.stop()
        if after.parent is before and not (self.playing and self.timeline.speed > 2):
            views = match.view(self.viewer, before), match.view(self.viewer, after)
            old, new = self._scene(self.viewer, before), self._scene(self.viewer, after)
            if old and new:
                self._cues.play(old.boards, new.boards, match.rules.sound(*views))

    def _run(self) -> None:
        # After a stall, the replay carries on from where it was instead of leaping.
        timeline = self.timeline
        timeline.run(min(self.app.device.now() - self._since, timeline.wait() + 0.25) + 1e-6)
        self._go_on(True, animate=timeline.speed < 8)

    def _set_speed(self, speed: float) -> None:
        self.timeline.speed = speed
        self._go_on(self.playing)

    def _set_viewer(self, viewer: int) -> None:
        self.viewer, self._animate = viewer, False

    def key(self, key: Keystroke) -> bool:
        timeline = self.timeline
        steps = {"left": -1, "up": -1, "pageup": -10, "home": -timeline.last}
        steps |= {"right": 1, "down": 1, "pagedown": 10, "end": timeline.last}
        changes = {"-": -1, "+": 1, "=": 1}
        if key.name in steps:
            self.seek(timeline.index + steps[key.name])
        elif key.name in changes:
            index = SPEEDS.index(timeline.speed) + changes[key.name]
            self._set_speed(SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])
        elif key.name in ("space", "enter"):
            self._toggle()
        elif key.name == "f1":
            self._help()
        else:
            return False
        return True

    def hidden(self) -> None:
        self._go_on(False, follow=False)

    def backgrounded(self) -> None:
        self.hidden()

    def closed(self) -> None:
        self._reviews.close()

    # What shows

    def model(self) -> Replay:
        match, timeline = self.match, self.timeline
        index, last = timeline.index, timeline.last
        state = None
        if match.rules.can(Game.review):
            state = self._reviews.of(timeline.line[-1], self.viewer)
        review = state if isinstance(state, Review) else None
        scene = self._scene(self.viewer, timeline.position)
        figures = (
            *(it for it in (scene.figures if scene else ()) if it.key != "moves"),
            *(review.figures if review and not self.app.compact else ()),
            Figure("Move", f"{index} / {last}"),
        )
        carry_on = m.Action("carry-on", "Play from here", self._play_from_here, style="soft")
        return Replay(
            heading=self._heading(figures),
            boards=scene.boards if scene else (),
            animate=self._animate,
            steps=self._steps(index, last),
            slider=Slider("position", "Position", index, last, self.seek),
            speed=m.Action("speed", f"{timeline.speed:g}×", self._choose_speed, style="plain"),
            carry_on=evolve(carry_on, enabled=self._can_carry_on()),
            moves=self._moves(review.remarks if review else {}),
            review=self._pane(state) if state else None,
        )

    def _steps(self, index: int, last: int) -> tuple[m.Action, ...]:
        def step(id: str, label: str, icon: str, to: int) -> m.Action:
            able = to != index and 0 <= to <= last
            return m.icon_button(id, label, partial(self.seek, to), icon, enabled=able)

        icon, label = ("pause", "Pause") if self.playing else ("play", "Play")
        return (
            step("first", "First move", "skip-previous", 0),
            step("previous", "Previous move", "chevron-left", index - 1),
            m.icon_button("play", label, self._toggle, icon, "primary", last > 0),
            step("next", "Next move", "chevron-right", index + 1),
            step("last", "Last move", "skip-next", last),
        )

    def _drawn(self, viewer: int, position: Position) -> Scene | None:
        try:
            return self.match.rules.scene(self.match.view(viewer, position), self._frame())
        except LudologError as error:
            self.app.toast(str(error))
            return None

    def _frame(self) -> Frame:
        frame = self.match.frame(self.viewer, self.timeline.position, self._preferences)
        return evolve(frame, ui=self._ui, may_help=self.match.past_help)

    def _heading(self, figures: tuple[Figure, ...]) -> m.Heading:
        match, day = self.match, moment(self.match.record.first.at)
        eye = m.icon_button("viewer", "Watch as", self._choose_viewer, "eye-outline")
        more = m.icon_button("more", "More", self._open_menu, "dots-vertical")
        return m.Heading(
            "Replay",
            joined(match.rules.info.title, match.header.label, f"{day.day} {day:%B}"),
            m.back_button(self.app.back),
            [eye if len(match.viewers) > 1 else None, more],
            figures,
        )

    def _pane(self, review: Review | Waiting | Missing) -> ReviewPane:
        if isinstance(review, Waiting):
            stop = m.Action("cancel", "Cancel", self._reviews.cancel, style="soft")
            return ReviewPane("Reviewing the moves…", meter=m.Meter(review.done), action=stop)
        if isinstance(review, Missing):
            again = m.Action("retry", "Review", self._reviews.retry, style="soft")
            return ReviewPane(review.reason, action=again if review.retry else None)
        index, last = self.timeline.index, self.timeline.last
        if self._charted is None or self._charted[0] is not review:
            title = joined(self._reviewed(review), review.title)
            self._charted = review, title, review_chart(review, last), known_values(review, last)
        _, title, chart, values = self._charted
        value = values.get(index)
        notes = [f"{it.label}: {it.value}." for it in review.figures if self.app.compact]
        notes += [review.summary, "Dotted values are estimates." * bool(review.estimates)]
        about = "about " * (index in review.estimates)
        return ReviewPane(
            " ".join(filter(None, notes)),
            title,
            "" if value is None else f"{about}{round(value, 1):g}",
            evolve(chart, marker=(index, value), edit=self.seek),
        )

    def _reviewed(self, review: Review) -> str:
        """Name the player whom a review is about, if the view is nobody's and it judges one."""
        players = self.match.players
        if self.viewer != REFEREE or len(players) == 1:
            return ""
        seats = {it.seat for it in self.timeline.line if it.depth in review.remarks} - {CHANCE}
        return players[seats.pop()].name if len(seats) == 1 else ""

    def _moves(self, remarks: Mapping[int, Remark]) -> m.Rows:
        timeline = self.timeline
        listed = timeline.line[-1], timeline.index, self.viewer, bool(remarks)
        self._stamp, self._listed = self._stamp + (listed != self._listed), listed
        row = partial(self._row, remarks)
        return m.Rows("moves", len(timeline.rows), row, self._stamp, start=self._start)

    def _row(self, remarks: Mapping[int, Remark], index: int) -> m.Item | m.Move:
        match, position = self.match, self.timeline.rows[index]
        id, visit = f"visit/{position.seq}", partial(self._visit, position, tapped=True)
        if not self.timeline.holds(position):
            tip = position.tip()
            name = "The line that was kept" if tip is match.cursor else "Another line from here"
            text = joined(name, counted(tip.depth - position.depth + 1, "move"))
            action = m.Action(id, text, visit)
            return m.Item(text, (), "aside", "source-branch", Role.WARNING, action=action)
        marks, number = [], str(position.depth or "")
        if remark := remarks.get(position.depth):
            marks.append(m.Value(remark.text, "", "", *TONES[remark.tone]))
        if bookmark := match.record.bookmarks.get(position.seq):
            marks.append(m.Value(bookmark, icon="bookmark", ink=Role.ACCENT))
        text, on = move_text(match, position, self.viewer), position is self.timeline.position
        action = m.Action(id, f"{number}. {text}" if number else text, visit, on=on)
        return m.Move(text, clock_text(position.clock), number, marks, action=action)

    # Menus

    def _choose_speed(self) -> None:
        labels = {speed: "1× (as recorded)" if speed == 1 else f"{speed:g}×" for speed in SPEEDS}
        self.app.menu(m.choice("speed", "", labels, self.timeline.speed, self._set_speed).options)

    def _choose_viewer(self) -> None:
        players = self.match.players
        labels = {
            seat: "All revealed" if seat == REFEREE else f"As {players[seat].name} saw it"
            for seat in self.match.viewers
        }
        self.app.menu(m.choice("viewer", "", labels, self.viewer, self._set_viewer).options)

    def _open_menu(self) -> None:
        app, match = self.app, self.match
        show = partial(app.open, Bookmarks(app, match.record, self._visit))
        marks = m.Action("bookmarks", "Bookmarks", show, "bookmark-multiple-outline")
        export = m.Action("export", "Save or export", self._export, "tray-arrow-down")
        guide = m.Action("help", "Help", self._help, "help-circle-outline")
        marked, stored = bool(match.record.bookmarks), bool(match.id)
        self._go_on(False, follow=False)
        scene = self._scene(self.viewer, self.timeline.position)
        own = [self._control(it) for it in (scene.controls if scene else ()) if it.always]
        app.menu([*own, evolve(marks, enabled=marked), evolve(export, enabled=stored), guide])

    def _control(self, it: Control) -> m.Action:
        press = partial(self._press, it)
        return m.Action(f"control/{it.key}", it.label, press, it.icon, enabled=it.enabled, on=it.on)

    def _press(self, control: Control) -> None:
        view = self.match.view(self.viewer, self.timeline.position)
        reaction = answers.press(self.match.rules, view, self._frame(), control) or Reaction()
        if reaction.ui is not None:
            self._ui = reaction.ui
            self._scene.cache_clear()
        if reaction.message:
            self.app.toast(reaction.message)
        if isinstance(reaction.request, Save | Copy):
            hand_over(self.app, reaction.request, self.app.toast)

    def _help(self) -> None:
        open_help(self.app, self.match.rules)

    def _export(self) -> None:
        self._go_on(False)
        open_export(self.app, [self.match.id], self.timeline.position, self.viewer)

    def _can_carry_on(self) -> bool:
        match, position = self.match, self.timeline.position
        if match.outcome is not None:
            return not (match.ended_at(position) or self.app.guest)
        return position is match.cursor or not (match.rules.secrets and len(match.seats) > 1)

    def _play_from_here(self) -> None:
        app = self.app
        match = app.host.play_from(self.match, self.timeline.position)
        if len(app.stack) > 1 and app.stack[-2].subject is self.match:
            app.pop()
        if app.screen.subject is not match:
            app.play(match, replace=True)
