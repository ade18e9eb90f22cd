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
from ludolog.present.captions import ago, day_and_month, kind_of, name_of, solved_of
from ludolog.present.dialogs import new_game
from ludolog.present.intents import Keystroke
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.thumbnails import game_picture, match_picture

if TYPE_CHECKING:
    from ludolog.host.collections import Collection

_MOST_RECENT = 24
_MOST_UPRIGHT = 5
"""With more games than fill one row, each gets a low card, so that all show at a glance."""


class HomeScreen(Presenter):
    """It opens the database only once the player sees something. Until then, blank cards keep
    Continue's place, so that nothing moves under a quick finger."""

    def __init__(self, app: Navigator) -> None:
        self.app = app
        self._recent = [m.Item("", look="feature")] * self._noted()
        self._dailies: list[m.Item] = []
        self._collections: list[m.Item] = []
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
            # On a phone that lies on its side, a heading would push the games out of sight.
            title = "" if app.compact and not app.portrait else "Continue"
            yield m.Section(self._recent, title, flow="strip", cell=300 if app.compact else 356)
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
        if self._collections:
            yield m.Section(self._collections, "Collections", flow="grid", cell=296)
        if self._dailies:
            today = day_and_month(date.today())
            yield m.Section(self._dailies, "Daily puzzles", today, flow="grid", cell=320)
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
        recent = host.library.summaries(
            limit=_MOST_RECENT, finished=False, archived=False, begun=True
        )
        recent = [match for match in recent if match.header.game in host.catalog.games]
        if len(recent) != self._noted():
            with suppress(OSError):
                self._note.parent.mkdir(parents=True, exist_ok=True)
                self._note.write_text(str(len(recent)))
        return recent

    def _load(self) -> None:
        from ludolog.host import collections
        from ludolog.scores.daily import has_daily

        if self not in self.app.stack:
            return
        host = self.app.host
        try:
            self._recent = [*map(self._recent_card, self._open_matches())]
            self._collections = [*map(self._collection_card, collections.listed(host))]
            self._dailies = [*map(self._daily_card, filter(has_daily, host.catalog.games.values()))]
        except DatabaseError as error:
            self.app.soon(partial(self.app.database_failed, error))
        else:
            self._loaded = True

    def _recent_card(self, match: Summary) -> m.Item:
        name, resume = name_of(match), partial(self.app.open_match, match)
        lines = kind_of(match), joined(clock_text(match.clock), ago(match.updated))
        button = m.icon_button(f"resume/{match.id}", f"Resume {name}", resume, "play", "primary")
        dismiss = partial(self._dismiss, match)
        return m.Item(
            name,
            tuple(filter(None, lines)),
            "feature",
            picture=match_picture(self.app.host, match),
            action=m.Action(f"continue/{match.id}", f"Continue {name}", resume),
            actions=[
                m.icon_button(f"dismiss/{match.id}", f"Dismiss {name}", dismiss, "close"),
                button,
            ],
        )

    def _dismiss(self, match: Summary) -> None:
        self.app.host.library.archive(match.id)
        self._load()
        self.app.toast("Dismissed. History has it under Archived.")

    def _collection_card(self, kept: "Collection") -> m.Item:
        from ludolog.present.dialogs.collections import play_next

        app, rules = self.app, self.app.host.catalog.games.get(kept.game)
        about = joined(rules.info.title if rules else "Game not installed", solved_of(kept))
        onward, left = partial(play_next, app, kept), kept.solved < kept.count
        button = m.icon_button(
            f"next/{kept.id}", f"Next puzzle of {kept.name}", onward, "play", "primary"
        )
        return m.Item(
            kept.name,
            (about,),
            "card",
            *(("bookshelf", Role.ACCENT) if left else ("check-circle", Role.GOOD)),
            action=m.Action(f"collection/{kept.id}", kept.name, partial(app.collection, kept)),
            actions=[button if rules and left else None],
        )

    def _daily_card(self, rules: Rules) -> m.Item:
        from ludolog.present.dialogs.daily import STATES, last_level, open_daily
        from ludolog.scores.daily import Dailies, daily_options

        app, info = self.app, rules.info
        dailies = Dailies(app.host.library, info.id)
        options, days = last_level(rules, dailies), dailies.streak.current
        icon, ink, state = STATES[dailies.on(dailies.today, options).state]
        level = "" if options == daily_options(rules, {}) else rules.label(rules.resolve(options))
        streak = m.Value(str(days), "", "day streak", "fire", Role.WARNING if days else Role.MUTED)

        def play() -> None:  # The day may have changed while the screen stood open.
            open_daily(app, rules, date.today(), options)

        month, name = partial(app.calendar, rules), f"{info.title} calendar"
        return m.Item(
            info.title,
            (joined(state, level),),
            "card",
            icon,
            ink,
            value=streak,
            action=m.Action(f"daily/{info.id}", f"Daily {info.title}", play),
            actions=[m.icon_button(f"calendar/{info.id}", name, month, "calendar-month-outline")],
        )
