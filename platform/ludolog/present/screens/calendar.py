"""A month of a game's daily puzzles, at one level."""

from calendar import day_abbr, monthrange
from datetime import date, timedelta
from functools import partial

from ludolog.api import Options, Role
from ludolog.base.words import joined
from ludolog.engine.rules import Rules
from ludolog.present import models as m
from ludolog.present.captions import day_and_month
from ludolog.present.dialogs.daily import STATES, last_level, open_daily
from ludolog.present.dialogs.forms import OptionsForm
from ludolog.present.dialogs.new_game import OptionsDialog
from ludolog.present.intents import Keystroke
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.scores.daily import Dailies, daily_options

_LATE = "check-circle-outline", Role.ACCENT, "Done late"
_BLANK = "", Role.MUTED, ""
_FIRST_MONTH = date(2000, 1, 1)


class CalendarScreen(Presenter):
    def __init__(self, app: Navigator, rules: Rules) -> None:
        self.app, self._rules, self.title = app, rules, f"Daily {rules.info.title}"
        self._dailies = Dailies(app.host.library, rules.info.id)
        self._options = last_level(rules, self._dailies)
        self._month = self._dailies.today.replace(day=1)

    def shown(self) -> None:
        self._dailies = Dailies(self.app.host.library, self._rules.info.id)

    def foregrounded(self) -> None:
        self.shown()

    def key(self, key: Keystroke) -> bool:
        if step := {"pageup": -1, "pagedown": 1}.get(key.name):
            self._month = self._turned(step)
        return bool(step)

    def model(self) -> m.Page:
        month, streak = self._month, self._dailies.streak
        weekday, length = monthrange(month.year, month.month)
        days = tuple(self._day(month.replace(day=n)) for n in range(1, length + 1))
        marks = STATES["done"], _LATE, STATES["open"], STATES["failed"]
        side: list[m.Part | None] = [
            self._level(),
            m.Totals([m.Value(f"{streak.current:,}", "Day streak", f"Best {streak.best:,}")]),
            m.Section(
                [m.Item(text, (), "aside", icon, ink) for icon, ink, text in marks], flow="list"
            ),
            m.Paragraph("Any level keeps the streak. A late puzzle does not mend it.", "note"),
        ]
        back = m.back_button(self.app.pop)
        turns = self._turn(-1, "Earlier", "chevron-left"), self._turn(1, "Later", "chevron-right")
        grid, name = m.Calendar(tuple(day_abbr), weekday, days), f"{month:%B %Y}"
        if self.app.compact:
            body = m.Section([grid, m.Section(side)], flow="grid")
            return m.Page(name, [body], self.title, back, turns, width=880)
        card = m.Section([m.Section([grid], boxed=True)], name, actions=turns)
        body = m.Section([card, m.Section(side, "Level and streak")], flow="grid", cell=400)
        return m.Page(self.title, [body], back=back, width=1100)

    def _day(self, day: date) -> m.Day:
        daily, today = self._dailies.on(day, self._options), self._dailies.today
        icon, ink, words = _LATE if daily.late and daily.state == "done" else STATES[daily.state]
        if daily.state == "new":
            kept = self._dailies.kept(day)
            icon, ink, words = ("check", Role.MUTED, "Done at another level") if kept else _BLANK
        play = partial(open_daily, self.app, self._rules, day, self._options)
        label = joined(day_and_month(day), words)
        action = m.Action(f"day/{day}", label, play, enabled=day <= today, on=day == today)
        return m.Day(str(day.day), action, icon, ink)

    def _level(self) -> m.Part | None:
        def choose(options: Options) -> None:
            self._options = daily_options(rules, options)

        def ask() -> None:
            form = OptionsForm(rules, self._options, in_room=True)
            self.app.open(OptionsDialog(self.app, form, choose, verb="Choose"))

        rules = self._rules
        label = rules.label(rules.resolve(self._options)) or "Options"
        return m.Action("level", label, ask, "tune", "soft") if rules.options else None

    def _turned(self, step: int) -> date:
        month = (self._month + timedelta(31 if step > 0 else -1)).replace(day=1)
        return month if _FIRST_MONTH <= month <= self._dailies.today else self._month

    def _turn(self, step: int, word: str, icon: str) -> m.Action:
        month = self._turned(step)
        show = partial(setattr, self, "_month", month)
        return m.icon_button(
            f"month/{step}", f"{word} month", show, icon, enabled=month != self._month
        )
