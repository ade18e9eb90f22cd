"""The first screen: matches to continue, the games, and the daily puzzles."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ludolog.api import Role
from ludolog.base.errors import DatabaseError
from ludolog.base.words import clock_text
from ludolog.engine.rules import Rules
from ludolog.matches.summary import Summary
from ludolog_kivy.app import LudologApp
from ludolog_kivy.captions import ago, joined, kind_of, name_of
from ludolog_kivy.covers import Cover
from ludolog_kivy.frame import logo_button
from ludolog_kivy.kit import (
    Box,
    Button,
    Card,
    Column,
    Empty,
    Grid,
    Icon,
    IconButton,
    Keystroke,
    Label,
    Narrow,
    Notice,
    Pressable,
    ProgressBar,
    Row,
    Screen,
    Scroll,
    dp,
)
from ludolog_kivy.screens import new_game

if TYPE_CHECKING:
    from ludolog.scores.daily import Daily

_MOST_RECENT = 24
_DAILY = {
    "new": ("calendar-star", Role.ACCENT, "Ready to play"),
    "open": ("progress-clock", Role.WARNING, "In progress"),
    "done": ("check-circle", Role.GOOD, "Done today"),
    "failed": ("close-circle-outline", Role.MUTED, "Not solved today"),
}


def _heading(text: str, *trailing: Box) -> Box:
    return Row(Label(text, 21, bold=True, grow=1), *trailing, Box(width=0, height=48), gap=4)


class _Shelf(Grid):
    """Game cards, in rows of even length. A wide window gets larger cards instead of more."""

    def count_columns(self, room: float) -> int:
        fit, count = min(super().count_columns(room), 5), max(len(self.children), 1)
        rows = -(-count // fit)
        return max(-(-count // rows), min(fit, 4) if count < 4 else 1)


class _Recent(Grid):
    """As many of some cards as fit in `rows` rows. The others are never made."""

    def __init__(self, cards: Sequence[Callable[[], Box]], rows: int, compact: bool) -> None:
        self._cards, self._most_rows = cards, rows
        cell, gap = (300, 12) if compact else (356, 16)
        super().__init__(cards[0](), cell=cell, gap=gap)

    def arrange(self) -> None:
        fitting = self._cards[: self.count_columns(self.width) * self._most_rows]
        if len(fitting) != len(self.children):
            kept = self.parts[: len(fitting)]
            self.fill(*kept, *(make() for make in fitting[len(kept) :]))
        super().arrange()


class HomeScreen(Screen):
    def __init__(self, app: LudologApp) -> None:
        super().__init__(app)
        self._recent, self._dailies = Column(gap=4), Column(gap=4)
        self._catalog: object = None
        self._captions: dict[Rules, Label] = {}
        self._fresh = self._loaded = False

    def build(self) -> Box:
        app, host = self.app, self.app.host
        self._catalog, self._captions = host.catalog, {}
        edge = 16 if app.compact else 32
        masthead = None
        tools: list[Box] = [
            Button("Open file", self._open, "plain", icon="folder-open-outline"),
            Button("Paste", self._paste, "plain", icon="content-paste"),
        ]
        if app.compact and not app.portrait:
            tools.append(logo_button(app.about))
        elif app.portrait:
            if app.compact:
                tools = [
                    IconButton("folder-open-outline", "Open file", self._open),
                    IconButton("content-paste", "Paste", self._paste),
                ]
            name = Label("Ludolog", 22, bold=True, grow=1)
            masthead, tools = Row(logo_button(app.about), name, *tools, gap=10), []
        problems = [
            Notice(text, Button("Plugins", partial(app.go, "plugins"), "plain"), tone="warning")
            for text in host.catalog.problems
        ]
        if host.settings.problem:
            seen = Button("OK", self._mend_settings, "plain")
            problems.append(Notice(host.settings.problem, seen, tone="warning"))
        games = Column(_heading("Games", *tools), self._games(), gap=4)
        page = Column(
            Column(masthead, *problems, pad=(0, 0, 0, 8)) if masthead or problems else None,
            self._recent,
            games,
            self._dailies,
            gap=0,
            pad=(edge, 4 if app.compact else 16, edge, 24),
        )
        self._show_recent([lambda: Card(height=self._card_height)] * self._noted())
        self._reload()
        return Scroll(Narrow(page, 1560))

    def shown(self) -> None:
        if self._catalog is not self.app.host.catalog:
            self.rebuild()
        elif not self._fresh:
            self._reload()

    def hidden(self) -> None:
        self._fresh = False

    def closed(self) -> None:
        if self.app.section == "home" and self._loaded:
            with suppress(DatabaseError):
                self._open_matches()

    def foregrounded(self) -> None:
        self._reload()

    def key(self, key: Keystroke) -> bool:
        action = {"o": self._open, "v": self._paste}.get(key.name) if key.ctrl else None
        if action:
            action()
        return action is not None

    def _open(self) -> None:
        from ludolog_kivy.screens.opening import ask_for_file

        ask_for_file(self.app)

    def _paste(self) -> None:
        self.app.open_text(self.app.paste())

    def _mend_settings(self) -> None:
        settings = self.app.host.settings
        try:
            settings.change()
        finally:
            settings.problem = ""
            self.rebuild()

    # What needs the database, which is opened only once the window shows something. Until then,
    # blank cards keep Continue's place, so that nothing moves under a quick finger.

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

    @property
    def _card_height(self) -> int:
        return 100 if self.app.compact else 128

    def _show_recent(self, cards: Sequence[Callable[[], Box]]) -> None:
        self._recent.fill()
        if cards:
            rows = 2 if self.app.portrait and self.app.compact else 1
            shelf = _Recent(cards, rows, self.app.compact)
            self._recent.add(_heading("Continue"), shelf, Box(height=8))

    def _reload(self) -> None:
        self._fresh = True
        self.app.after_first_frame(self._load)

    def _load(self) -> None:
        from ludolog.scores.daily import daily_status, has_daily

        if self not in self.app.stack:
            return
        host = self.app.host
        games = host.catalog.games
        try:
            recent = self._open_matches()
            dailies = {
                rules: daily_status(host.library, game)
                for game, rules in games.items()
                if has_daily(rules)
            }
        except DatabaseError as error:
            self.app.soon(partial(self.app.database_failed, error))
            return
        self._loaded = True
        self._show_recent([partial(self._recent_card, match) for match in recent])
        self._dailies.fill()
        if dailies:
            today = Label(f"{date.today().day} {date.today():%B}", 14, Role.MUTED)
            cards = [self._daily_card(rules, daily) for rules, daily in dailies.items()]
            shelf = _Shelf(*cards, cell=250, gap=12 if self.app.compact else 16)
            self._dailies.add(Box(height=8), _heading("Daily puzzles", today), shelf)
        for rules, caption in self._captions.items():
            caption.text = rules.label(new_game.last_options(host, rules))

    def _recent_card(self, match: Summary) -> Box:
        compact = self.app.compact
        picture = self.app.pictures.of_match(match, 72 if compact else 96)
        gauge = Box(height=14)

        def loaded(cover: Cover) -> None:
            gauge.fill(None if cover.progress is None else ProgressBar(cover.progress))

        picture.loaded = loaded
        words = Column(
            Label(name_of(match), 17, bold=True),
            Label(kind_of(match), 13, Role.MUTED) if kind_of(match) else None,
            Label(joined(clock_text(match.clock), ago(match.updated)), 13, Role.MUTED),
            gauge,
            gap=2 if compact else 4,
            grow=1,
        )
        resume = partial(self.app.open_match, match)
        button = IconButton("play", f"Resume {name_of(match)}", resume, "primary")
        line = Row(picture, words, button, gap=12 if compact else 16, pad=12 if compact else 16)
        label = f"Continue {name_of(match)}"
        return Pressable(label, resume, line, kind="card", height=self._card_height)

    def _daily_card(self, rules: Rules, daily: "Daily") -> Box:
        icon, paint, state = _DAILY[daily.state]
        days = daily.streak.current
        words = Column(
            Label(rules.info.title, 16, bold=True), Label(state, 13, Role.MUTED), gap=0, grow=1
        )
        streak = Column(
            Row(
                Icon("fire", 20, Role.WARNING if days else Role.MUTED),
                Label(str(days), 17, Role.INK if days else Role.MUTED, bold=True),
                gap=2,
            ),
            Label("day streak", 11, Role.MUTED),
            gap=0,
            align="end",
        )
        line = Row(Icon(icon, 28, paint), words, streak, gap=12, pad=(16, 12))
        open_it = partial(self._open_daily, rules)
        return Pressable(f"Daily {rules.info.title}", open_it, line, kind="card")

    def _open_daily(self, rules: Rules) -> None:
        from ludolog.scores.daily import daily_job, daily_status

        app = self.app
        # Asked again, since the day may have changed while the screen stood open.
        if match := daily_status(app.host.library, rules.info.id).match:
            app.open_match(app.host.library.find(match))
        else:
            app.work("Setting up today’s puzzle", daily_job(rules), partial(new_game.begin, app))

    # The games

    def _games(self) -> Box:
        games = self.app.host.catalog.games.values()
        if not games:
            plugins = Button("Plugins", partial(self.app.go, "plugins"))
            return Empty("puzzle-outline", "No games", "Install a game to begin.", plugins)
        cards = map(self._game_card, games)
        if self.app.compact:
            return Grid(*cards, cell=296, gap=12)
        return _Shelf(*cards, cell=200, gap=16)

    def _game_card(self, rules: Rules) -> Box:
        app, info = self.app, rules.info

        def play(extra: dict[str, object] | None = None) -> None:
            new_game.start(app, rules, {**new_game.last_options(app.host, rules), **(extra or {})})

        caption = Label(rules.label(new_game.last_options(app.host, rules)), 12, Role.ACCENT)
        self._captions[rules] = caption
        words = Column(
            Label(info.title, 17, bold=True), Label(info.tagline, 13, Role.MUTED), caption, gap=2
        )
        shortcuts = [
            Button(label, partial(play, dict(options)), "soft")
            for label, options in info.shortcuts.items()
        ]
        form = partial(new_game.open_form, app, rules)
        buttons = _Buttons(
            Button("Play", play, grow=1),
            shortcuts,
            IconButton("tune", f"{info.title} options", form, "soft"),
        )
        if app.compact:
            words.grow = 1
            head = Row(app.pictures.of_game(rules, 72), words, gap=12)
            return Card(head, buttons, pad=12, gap=12)
        picture = app.pictures.of_game(rules, 240 if app.frame.width > dp(1600) else 176)
        picture.grow = 1
        return Card(picture, words, buttons, gap=12)


class _Buttons(Column):
    """Play and the options button, with a game's shortcuts between them or, if many, above."""

    def __init__(self, play: Box, shortcuts: Sequence[Box], options: Box) -> None:
        if len(shortcuts) > 1:
            super().__init__(Grid(*shortcuts, columns=2), Row(play, options))
            return
        for shortcut in shortcuts:
            shortcut.grow = 1.15
        super().__init__(Row(play, *shortcuts, options, gap=6 if shortcuts else 8))
