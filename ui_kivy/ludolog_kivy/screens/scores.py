"""The Scores section: a game's totals, and the tables of one set of its options."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ludolog.api import Role
from ludolog.base.words import counted, one_line
from ludolog.base.workers import Job
from ludolog.matches.record import moment
from ludolog.scores import Scores, load
from ludolog.scores.daily import daily_status
from ludolog.scores.tables import TOP, Category, Entry, GameScores, ScoreTable, Streak
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import (
    Box,
    Button,
    Card,
    Choice,
    Column,
    Empty,
    Grid,
    Icon,
    Label,
    Menu,
    MenuItem,
    Narrow,
    Notice,
    Pressable,
    ProgressBar,
    Row,
    Screen,
    Scroll,
    TopBar,
)
from ludolog_kivy.screens.score_chart import ScoreChart

T = TypeVar("T")

_QUICK = 300
"""So many finished matches are read at once. More go to a worker."""
_SEGMENTS = 4


class ScoresScreen(Screen):
    title = "Scores"

    def __init__(self, app: LudologApp) -> None:
        super().__init__(app)
        self._games: tuple[GameScores, ...] | None = None
        self._notice = self._game = ""
        self._options: object = None
        self._job: Job | None = None

    def shown(self) -> None:
        self.hidden()
        host = self.app.host
        if host.library.count(finished=True) <= _QUICK:
            self._loaded(load(host))
        else:
            self._job = self.app.workers.submit(partial(load, host), self._loaded, self.app.report)

    def hidden(self) -> None:
        if self._job:
            self._job.cancel()

    def foregrounded(self) -> None:
        self.shown()

    def _loaded(self, scores: Scores) -> None:
        if scores.games != self._games or scores.notice:
            self._games, self._notice = scores.games, scores.notice or self._notice
            self.rebuild()

    def build(self) -> Box:
        if self._games is None:
            return Column(TopBar("Scores"), Column(ProgressBar(), pad=16), gap=0)
        notice = Notice(self._notice, tone="warning") if self._notice else None
        if not self._games:
            hint = "Finish a match, and your records, streaks and progress show here."
            play = Button("Play a game", partial(self.app.go, "home"))
            empty = Empty("trophy-outline", "No scores yet", hint, play)
            return Column(TopBar("Scores"), Scroll(Column(notice, empty, pad=16)), gap=0)
        game = next((each for each in self._games if each.game == self._game), self._games[0])
        titles = {each.game: each.title for each in sorted(self._games, key=lambda g: g.title)}
        body = Column(
            notice,
            self._picker(titles, game.game, self._choose_game),
            self._totals(game),
            *self._tables(game),
            gap=16,
            pad=(16, 0, 16, 16),
        )
        return Column(Narrow(TopBar("Scores"), 1100), Scroll(Narrow(body, 1100)), gap=0)

    def _picker(self, choices: dict[T, str], value: T, changed: Callable[[T], None]) -> Box:
        """Show a few choices side by side, and more as a menu."""
        if len(choices) == 1:
            return Label(choices[value], 18, bold=True)
        if len(choices) <= (_SEGMENTS // 2 if self.app.compact else _SEGMENTS):
            return Choice(choices, value, changed)
        items = [MenuItem(t, partial(changed, key), on=key == value) for key, t in choices.items()]
        line = Row(Label(choices[value], 18, bold=True), Icon("menu-down"), pad=(16, 0, 8, 0))
        button = Pressable(choices[value], lambda: self.app.open(Menu(items, button)), line)
        button.kind = "outline"
        return Row(button)

    def _choose_game(self, game: str) -> None:
        self._game, self._options = game, None
        self.rebuild()

    def _choose_category(self, categories: list[Category], index: int) -> None:
        self._options = categories[index].options
        self.rebuild()

    def _totals(self, game: GameScores) -> Box:
        daily = daily_status(self.app.host.library, game.game).streak
        tiles = [
            _tile(game.played, "Played", f"{game.unranked:,} unranked" if game.unranked else ""),
            _tile(game.won, "Won", f"{game.won / game.played:.0%}"),
            _streak_tile(game.wins, "Wins in a row"),
            _streak_tile(game.days, "Days in a row"),
            _streak_tile(daily, "Daily streak") if daily.best else None,
        ]
        narrow = self.app.portrait and self.app.compact
        count = sum(tile is not None for tile in tiles)
        return Card(Grid(*tiles, columns=(count + 1) // 2 if narrow else count), pad=(8, 12))

    def _tables(self, game: GameScores) -> list[Box]:
        if not game.categories:
            text = (
                "No records yet. To set one, finish a new game, or your first try at a daily "
                "puzzle, without hints or other help."
            )
            return [Notice(text)]
        # By length first, so that 10×10 follows 9×9.
        categories = sorted(game.categories, key=lambda c: (len(c.label.split(" ")[0]), c.label))
        shown = next((c for c in categories if c.options == self._options), game.categories[0])
        labels = {i: one_line(c.label) or game.title for i, c in enumerate(categories)}
        picker = self._picker(
            labels, categories.index(shown), partial(self._choose_category, categories)
        )
        across = 1 if self.app.portrait and self.app.compact else min(len(shown.tables), 2)
        return [picker, Grid(*map(self._table, shown.tables), columns=across, gap=16)]

    def _table(self, table: ScoreTable) -> Box:
        count = Label(counted(len(table.history), "entry", "entries"), 13, Role.MUTED)
        heading = Row(Label(table.label, 16, bold=True, grow=1), count, pad=(8, 8, 8, 4))
        chart = Column(ScoreChart(table), pad=(8, 4)) if len(table.history) > 1 else None
        rows = (self._row(table, *place) for place in enumerate(table.ranking()[:TOP], 1))
        return Card(heading, chart, *rows, gap=0, pad=8)

    def _row(self, table: ScoreTable, rank: int, entry: Entry) -> Box:
        day, score = moment(entry.at), table.text(entry.value)
        place = Label(str(rank), 14, Role.MUTED, align="center", width=24)
        line = Row(
            Icon("trophy", 24, Role.WARNING) if rank == 1 else place,
            Column(
                Label(entry.player, 15),
                Label(f"{day.day} {day:%b %Y}", 12, Role.MUTED),
                gap=0,
                grow=1,
            ),
            Label(score, 17, bold=True),
            Icon("motion-play-outline", 22, Role.ACCENT),
            gap=12,
            pad=(8, 0),
        )
        label = f"Replay place {rank} of {table.label}: {entry.player}, {score}"
        return Pressable(label, partial(self._replay, entry.match), line)

    def _replay(self, match_id: str) -> None:
        self.app.open_match(self.app.host.library.find(match_id), replay=True)


def _tile(value: int, name: str, note: str) -> Box:
    return Column(
        Label(f"{value:,}", 24, bold=True, align="center"),
        Label(name, 13, align="center"),
        Label(note, 12, Role.MUTED, align="center"),
        gap=0,
    )


def _streak_tile(streak: Streak, name: str) -> Box:
    return _tile(streak.current, name, f"Best {streak.best:,}")
