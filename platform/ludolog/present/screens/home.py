"""The first screen: matches to continue, the games, and the daily puzzles."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

from ludolog.api import Options, Role
from ludolog.base.errors import DatabaseError
from ludolog.base.words import clock_text, joined
from ludolog.engine.rules import Rules
from ludolog.matches.summary import Summary
from ludolog.present import models as m
from ludolog.present.captions import ago, kind_of, name_of
from ludolog.present.dialogs import new_game
from ludolog.present.intents import Keystroke
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.thumbnails import game_picture, match_picture

if TYPE_CHECKING:
    from ludolog.scores.daily import Daily

_MOST_RECENT = 24
_MOST_UPRIGHT = 5
"""With more games than fill one row, each gets a low card, so that all show at a glance."""
_DAILY = {
    "new": ("calendar-star", Role.ACCENT, "Ready to play"),
    "open": ("progress-clock", Role.WARNING, "In progress"),
    "done": ("check-circle", Role.GOOD, "Done today"),
    "failed": ("close-circle-outline", Role.MUTED, "Not solved today"),
}


class HomeScreen(Presenter):
    """It opens the database only once the player sees something. Until then, blank cards keep
    Continue's place, so that nothing moves under a quick finger."""

    def __init__(self, app: Navigator) -> None:
        self.app = app
        self._recent = [m.Item("", look="feature")] * self._noted()
        self._dailies: list[m.Item] = []
        self._loaded = False

    def shown(self) -> None:
        self.app.device.after_first_frame(partial(self.app.attempt, self._load))

    def foregrounded(self) -> None:
        self.shown()

    def closed(self) -> None:
        if self.app.section == "home" and self._loaded:
            with suppress(DatabaseError):
                self._open_matches()

    def key(self, key: Keystroke) -> bool:
        action = {"o": self._open, "v": self._paste}.get(key.name) if key.ctrl else None
        if action:
            action()
        return action is not None

    def model(self) -> m.Page:
        return m.Page("", [*self._parts()], width=1560)

    def _parts(self) -> Iterator[m.Part]:
        app, host = self.app, self.app.host
        plugins = partial(app.go, "plugins")
        about = m.Action("about", "About Ludolog", app.about, "information-outline", "plain", True)
        if app.portrait:
            yield m.Item("Ludolog", icon="ludolog", action=about)
        for number, text in enumerate(host.catalog.problems):
            see = m.Action(f"see/{number}", "Plugins", plugins, style="plain")
            yield m.Notice(text, "warning", [see])
        if host.settings.problem:
            seen = m.Action("seen", "OK", self._mend_settings, style="plain")
            yield m.Notice(host.settings.problem, "warning", [seen])
        yield from app.reminders() if self._loaded else ()
        if self._recent:
            yield m.Section(
                self._recent, "Continue", flow="strip", cell=300 if app.compact else 356
            )
        bare = app.portrait and app.compact
        more = m.Action("more", "More games", app.more_games, "plus", "plain")
        tools = [
            more,
            m.Action("open", "Open file", self._open, "folder-open-outline", "plain", bare),
            m.Action("paste", "Paste", self._paste, "content-paste", "plain", bare),
            about if app.compact and not app.portrait else None,
        ]
        install = m.Action("install", more.label, more.run)
        none = m.Empty("puzzle-outline", "No games", "Install a game to begin.", [install])
        low = app.compact or len(host.catalog.games) > _MOST_UPRIGHT
        cards = [self._game_card(rules, low) for rules in host.catalog.games.values()]
        cell = 296 if app.compact else 330 if low else 200
        yield m.Section(cards or [none], "Games", actions=tools, flow="grid", cell=cell)
        if self._dailies:
            today = f"{date.today().day} {date.today():%B}"
            yield m.Section(self._dailies, "Daily puzzles", today, flow="grid", cell=250)
        if app.on_computer:
            how = "Opens Ludolog to your home network, for a tablet’s or a phone’s browser."
            pair = m.Action("devices", "Play on another device", app.pair_devices)
            card = m.Item(pair.label, (how,), "card", "tablet-cellphone", action=pair)
            yield m.Section([card], flow="grid", cell=400)

    def _game_card(self, rules: Rules, low: bool) -> m.Item:
        info, last = rules.info, new_game.last_options(self.app.host, rules)

        def play(extra: Options) -> None:
            new_game.start(self.app, rules, {**last, **extra})

        shortcuts = (
            m.Action(f"shortcut/{info.id}/{number}", label, partial(play, options), style="soft")
            for number, (label, options) in enumerate(info.shortcuts.items())
        )
        form = partial(new_game.open_form, self.app, rules)
        start = m.Action(f"play/{info.id}", "Play", partial(play, {}))
        options = m.icon_button(f"options/{info.id}", f"{info.title} options", form, "tune", "soft")
        card = m.Item(info.title, (info.tagline,), "upright", picture=game_picture(rules))
        if not low:
            status = m.Value(rules.label(last), ink=Role.ACCENT)
            return evolve(card, status=status, actions=(start, *shortcuts, options))
        # There is no room for the options' button, so the card itself opens them.
        return evolve(
            card,
            lines=("",) if info.shortcuts else (info.tagline, ""),
            look="card",
            status=m.Value(rules.label(last) or "Options", ink=Role.ACCENT),
            action=m.Action(options.id, options.label, form),
            actions=(*shortcuts, evolve(start, icon="play", bare=True)),
        )

    def _open(self) -> None:
        from ludolog.present.dialogs.opening import ask_for_file

        ask_for_file(self.app)

    def _paste(self) -> None:
        from ludolog.present.dialogs.opening import open_clipboard

        open_clipboard(self.app)

    def _mend_settings(self) -> None:
        settings = self.app.host.settings
        try:
            settings.change()
        finally:
            settings.problem = ""

    # What needs the database

    @property
    def _note(self) -> Path:
        return self.app.host.folders.cache / "open-matches.txt"

    def _noted(self) -> int:
        try:
            return min(int(self._note.read_bytes()), _MOST_RECENT)
        except (OSError, ValueError):
            return 0

    def _open_matches(self) -> list[Summary]:
        """Return the matches to continue, and note their number for the next start."""
        host = self.app.host
        recent = host.library.summaries(limit=_MOST_RECENT, finished=False, archived=False)
        recent = [match for match in recent if match.header.game in host.catalog.games]
        if len(recent) != self._noted():
            with suppress(OSError):
                self._note.parent.mkdir(parents=True, exist_ok=True)
                self._note.write_text(str(len(recent)))
        return recent

    def _load(self) -> None:
        from ludolog.scores.daily import daily_status, has_daily

        if self not in self.app.stack:
            return
        host = self.app.host
        try:
            self._recent = [*map(self._recent_card, self._open_matches())]
            self._dailies = [
                self._daily_card(rules, daily_status(host.library, game))
                for game, rules in host.catalog.games.items()
                if has_daily(rules)
            ]
        except DatabaseError as error:
            self.app.soon(partial(self.app.database_failed, error))
        else:
            self._loaded = True

    def _recent_card(self, match: Summary) -> m.Item:
        name, resume = name_of(match), partial(self.app.open_match, match)
        lines = kind_of(match), joined(clock_text(match.clock), ago(match.updated))
        button = m.icon_button(f"resume/{match.id}", f"Resume {name}", resume, "play", "primary")
        return m.Item(
            name,
            tuple(filter(None, lines)),
            "feature",
            picture=match_picture(self.app.host, match),
            action=m.Action(f"continue/{match.id}", f"Continue {name}", resume),
            actions=[button],
        )

    def _daily_card(self, rules: Rules, daily: "Daily") -> m.Item:
        (icon, ink, state), days, info = _DAILY[daily.state], daily.streak.current, rules.info
        streak = m.Value(str(days), "", "day streak", "fire", Role.WARNING if days else Role.MUTED)
        enter = m.Action(
            f"daily/{info.id}", f"Daily {info.title}", partial(self._open_daily, rules)
        )
        return m.Item(info.title, (state,), "card", icon, ink, value=streak, action=enter)

    def _open_daily(self, rules: Rules) -> None:
        from ludolog.scores.daily import daily_job, daily_status

        app = self.app
        # Asked again, since the day may have changed while the screen stood open.
        if match := daily_status(app.host.library, rules.info.id).match:
            app.open_match(app.host.library.find(match))
        else:
            app.work("Setting up today’s puzzle", daily_job(rules), partial(new_game.begin, app))
