"""The Scores section: a game's totals, the tables of one set of its options, and statistics."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from typing import TypeVar

from ludolog.api import Role
from ludolog.base.progress import Progress
from ludolog.base.words import counted, one_line
from ludolog.base.workers import Job
from ludolog.host import Host
from ludolog.matches.record import moment
from ludolog.present import models as m
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.screens.scores.levels import levels
from ludolog.scores import Scores, load
from ludolog.scores.daily import daily_status
from ludolog.scores.statistics import GameStatistics, statistics
from ludolog.scores.tables import TOP, Entry, GameScores, ScoreTable, Streak

T = TypeVar("T")

MOST_POINTS = 50
_QUICK = 300
"""So many matches are read at once. More go to a worker."""
_SEGMENTS = 4


class ScoresScreen(Presenter):
    title = "Scores"

    def __init__(self, app: Navigator) -> None:
        self.app = app
        self._games: tuple[GameScores, ...] | None = None
        self._dailies: dict[str, Streak] = {}
        self._figures: dict[str, GameStatistics] = {}
        self._notice = self._game = ""
        self._options: object = None
        self._job: Job | None = None

    def shown(self) -> None:
        self.hidden()
        host = self.app.host
        if host.library.count() <= _QUICK:
            self._loaded(_load(host))
        else:
            self._job = self.app.workers.submit(partial(_load, host), self._loaded, self.app.report)

    def hidden(self) -> None:
        if self._job:
            self._job.cancel()

    def foregrounded(self) -> None:
        self.shown()

    def _loaded(self, found: tuple[Scores, dict[str, GameStatistics]]) -> None:
        scores, self._figures = found
        self._games, self._notice = scores.games, scores.notice or self._notice
        library = self.app.host.library
        self._dailies = {it.game: daily_status(library, it.game).streak for it in scores.games}

    def model(self) -> m.Page:
        return m.Page(self.title, [*self._parts()], width=1100)

    def _parts(self) -> Iterator[m.Part]:
        if self._notice:
            yield m.Notice(self._notice, "warning")
        if self._games is None:
            yield m.Meter()
        elif not self._figures:
            hint = "Finish a match, and your records, streaks and progress show here."
            play = m.Action("play", "Play a game", partial(self.app.go, "home"))
            yield m.Empty("trophy-outline", "No scores yet", hint, [play])
        else:
            scored, figures = {each.game: each for each in self._games}, self._figures
            id = next(it for it in (self._game, *scored, *figures) if it in figures)
            titles = {
                it: figures[it].title for it in sorted(figures, key=lambda it: figures[it].title)
            }
            yield self._picker("game", titles, id, self._choose_game)
            if id in scored:
                yield self._totals(scored[id], figures[id].started)
                yield from self._tables(scored[id])
            yield levels(self.app, id, figures[id])

    def _picker(
        self, id: str, labels: dict[T, str], value: T, changed: Callable[[T], None]
    ) -> m.Part:
        """Show a few choices side by side, and more as a menu."""
        choice = m.choice(id, "", labels, value, changed)
        if len(labels) == 1:
            return m.Paragraph(labels[value], "strong")
        if len(labels) <= (_SEGMENTS // 2 if self.app.compact else _SEGMENTS):
            return choice
        offer = partial(self.app.menu, choice.options)
        return m.Section([m.Action(id, labels[value], offer, "menu-down", "outline")], flow="row")

    def _choose_game(self, game: str) -> None:
        self._game, self._options = game, None

    def _totals(self, game: GameScores, started: int) -> m.Part:
        def run(streak: Streak, name: str) -> m.Value:
            return m.Value(f"{streak.current:,}", name, f"Best {streak.best:,}")

        daily, unranked = self._dailies[game.game], f"{game.unranked:,} unranked"
        values = (
            m.Value(f"{game.played:,}", "Played", unranked if game.unranked else ""),
            m.Value(f"{game.won:,}", "Won", f"{game.won / started:.0%} of {started:,} started"),
            run(game.wins, "Wins in a row"),
            run(game.days, "Days in a row"),
            run(daily, "Daily streak") if daily.best else None,
        )
        return m.Totals(values)

    def _tables(self, game: GameScores) -> Iterator[m.Part]:
        if not game.categories:
            yield m.Notice(
                "No records yet. To set one, finish a new game, or your first try at a daily "
                "puzzle, without hints or other help."
            )
            return

        def choose(index: int) -> None:
            self._options = categories[index].options

        # By length first, so that 10×10 follows 9×9.
        categories = sorted(game.categories, key=lambda c: (len(c.label.split(" ")[0]), c.label))
        shown = next((c for c in categories if c.options == self._options), game.categories[0])
        labels = {i: one_line(c.label) or game.title for i, c in enumerate(categories)}
        yield self._picker("category", labels, categories.index(shown), choose)
        yield m.Section(map(self._table, shown.tables), flow="grid", cell=350)

    def _table(self, table: ScoreTable) -> m.Section:
        rows = (self._row(table, *place) for place in enumerate(table.ranking()[:TOP], 1))
        parts: list[m.Part | None] = [_chart(table) if len(table.history) > 1 else None, *rows]
        if table.struck:
            label, show = f"{len(table.struck):,} struck", partial(self._offer_struck, table)
            struck = m.Action(f"struck/{table.key}", label, show, "menu-down", "plain")
            parts.append(m.Section([struck], flow="row"))
        count = counted(len(table.history), "entry", "entries")
        return m.Section(parts, table.label, count, flow="list", boxed=True)

    def _row(self, table: ScoreTable, rank: int, entry: Entry) -> m.Item:
        day, score = moment(entry.at), table.text(entry.value)
        place, id = f"place {rank} of {table.label}: {entry.player}, {score}", f"{table.key}/{rank}"
        ask = partial(self._ask_strike, table, entry)
        return m.Item(
            entry.player,
            (f"{day.day} {day:%b %Y}",),
            icon="trophy" if rank == 1 else "",
            ink=Role.WARNING,
            rank=str(rank),
            value=m.Value(score, icon="motion-play-outline", ink=Role.ACCENT),
            action=m.Action(f"replay/{id}", f"Replay {place}", partial(self._replay, entry)),
            actions=[m.icon_button(f"strike/{id}", f"Strike {place}", ask, "playlist-remove")],
        )

    def _ask_strike(self, table: ScoreTable, entry: Entry) -> None:
        text = (
            f"Take {_named(table, entry)} out of “{table.label}”? The match stays in History and "
            "in the totals, and you can put the entry back."
        )
        strike = partial(self._strike, table, entry, True)
        self.app.confirm("Strike this entry", text, "Strike", strike)

    def _offer_struck(self, table: ScoreTable) -> None:
        def offer(number: int, entry: Entry) -> m.Action:
            put_back = partial(self._strike, table, entry, False)
            return m.Action(f"back/{number}", f"Put back {_named(table, entry)}", put_back, "undo")

        self.app.menu(offer(*pair) for pair in enumerate(reversed(table.struck)))

    def _strike(self, table: ScoreTable, entry: Entry, struck: bool) -> None:
        self.app.host.library.strike(entry.match, [table.key], struck)
        self.shown()

    def _replay(self, entry: Entry) -> None:
        self.app.open_match(self.app.host.library.find(entry.match), replay=True)


def _load(host: Host, progress: Progress | None = None) -> tuple[Scores, dict[str, GameStatistics]]:
    return load(host, progress), statistics(host, progress)


def _named(table: ScoreTable, entry: Entry) -> str:
    day = moment(entry.at)
    return f"{table.text(entry.value)} ({entry.player}, {day.day} {day:%b})"


def _chart(table: ScoreTable) -> m.Chart:
    """A dot for each of the latest entries, and a line of steps for the record at that time."""
    history = [entry.value for entry in table.history]
    records = list(accumulate(history, min if table.best == "low" else max))[-MOST_POINTS:]
    values = history[-MOST_POINTS:]
    steps = [(0, records[0])]
    for index, record in enumerate(records):
        if record != steps[-1][1]:
            steps += [(index, steps[-1][1]), (index, record)]
    last, ends = len(values) - 1, (min(values + records), max(values + records))
    since, until = (moment(table.history[index].at) for index in (-len(values), -1))
    return m.Chart(
        f"chart/{table.key}",
        (
            m.Series((*steps, (last, records[-1])), ink=Role.GOOD),
            m.Series(tuple(enumerate(values)), "dots"),
        ),
        last,
        tuple((value, table.text(value)) for value in ends),
        (f"{since.day} {since:%b}", "Line: the record so far", f"{until.day} {until:%b}"),
    )
