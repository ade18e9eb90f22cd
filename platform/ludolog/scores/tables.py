"""Turns the results of finished matches into tables and totals."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import Literal

from attrs import frozen

from ludolog.api import Outcome
from ludolog.base.words import clock_text, one_line
from ludolog.matches.outcomes import by_solver
from ludolog.matches.pace import too_quick
from ludolog.matches.record import moment
from ludolog.matches.summary import Summary
from ludolog_storage.chain import canonical

TOP = 10
"""The places that a table shows."""
TIME = ":time"
"""The key of the host's own table. No game is likely to choose it."""


@frozen
class Mark:
    """What one person scored for one table."""

    key: str
    label: str
    best: Literal["low", "high"]
    player: str
    value: int


@frozen(kw_only=True)
class Result:
    """All that the scores need of a finished match. The scores file holds these."""

    match: str
    at: str
    game: str
    title: str
    options: dict[str, bool | int | str]
    label: str
    own: bool
    """Whether it counts in the totals."""
    won: bool
    ranked: bool
    marks: tuple[Mark, ...]
    struck: tuple[Mark, ...] = ()
    """The marks that the player took out of the tables."""
    basis: str = ""
    """See `basis`. It also orders the results of one instant, as ids differ between homes."""


@frozen
class Entry:
    match: str
    player: str
    at: str
    value: int


@frozen
class ScoreTable:
    key: str
    label: str
    best: Literal["low", "high"]
    history: tuple[Entry, ...]
    """Every entry, the oldest first."""
    struck: tuple[Entry, ...] = ()
    """The entries that the player took out."""

    def ranking(self) -> list[Entry]:
        """Return every entry, the best first. Of equals, the earlier keeps the higher place."""
        return sorted(self.history, key=lambda entry: entry.value, reverse=self.best == "high")

    def text(self, value: int) -> str:
        return f"{clock_text(value)}.{value % 1000 // 100}" if self.key == TIME else f"{value:,}"


@frozen
class Category:
    """The tables of one set of options."""

    options: dict[str, bool | int | str]
    label: str
    tables: tuple[ScoreTable, ...]


@frozen
class Streak:
    current: int = 0
    best: int = 0


@frozen(kw_only=True)
class GameScores:
    game: str
    title: str
    played: int
    won: int
    unranked: int
    """How many of those played stay out of the tables."""
    wins: Streak
    days: Streak
    """Days in a row on which a match was finished."""
    categories: tuple[Category, ...]
    """The last played first."""


@frozen
class Placing:
    rank: int
    text: str


def basis(head: str, source: str) -> str:
    """Return what a result follows from. One that has another basis is out of date."""
    return head[:16] + source


def result_of(match: Summary, outcome: Outcome) -> Result:
    header = match.header
    people = [seat for seat, player in enumerate(header.players) if not player.bot]
    names = {seat: one_line(header.players[seat].name) for seat in people}
    ranked = not (match.unranked or outcome.helped)
    clocked = outcome.timed and not too_quick(match.clock, match.moves)
    timed = [seat for seat in outcome.winners if clocked and seat in names]
    time = match.clock // 100 * 100  # A record must not fall by less than the table shows.
    marks = [Mark(TIME, "Least time", "low", names[seat], time) for seat in timed]
    marks += (
        Mark(score.key, score.label, score.best, names[score.seat], score.value)
        for score in outcome.scores
        if score.seat in names
    )
    solved_for = by_solver(outcome, match.helped)
    return Result(
        match=match.id,
        at=match.updated,
        game=header.game,
        title=one_line(header.title),
        options=header.options if ranked else {},
        label=header.label if ranked else "",
        own=match.counts,
        won=bool(people) and people[0] in outcome.winners and not solved_for,
        ranked=ranked,
        marks=tuple(mark for mark in marks if ranked and mark.key not in match.struck),
        struck=tuple(mark for mark in marks if ranked and mark.key in match.struck),
        basis=basis(match.head, match.source),
    )


def tabulate(results: Sequence[Result]) -> tuple[GameScores, ...]:
    """`results` has the oldest first."""
    games = _grouped((result.game, result) for result in results if result.own)
    return tuple(map(_game_scores, games))


def placings(results: Sequence[Result], match_id: str) -> tuple[Placing, ...]:
    """Return the places that a match took when it ended, the highest first."""
    index = next((i for i, result in enumerate(results) if result.match == match_id), None)
    if index is None:
        return ()
    new = results[index]
    rivals = [r for r in results[: index + 1] if (r.game, r.options) == (new.game, new.options)]
    found = [placing for table in _tables(rivals) for placing in _placings(table, match_id)]
    return tuple(sorted(found, key=lambda placing: placing.rank))


def day_streak(days: Iterable[date], today: date) -> Streak:
    """A streak lasts until a whole day has been missed."""
    runs: dict[date, int] = {}
    one = timedelta(days=1)
    for day in sorted(set(days) - {date.min}):
        runs[day] = runs.get(day - one, 0) + 1
    return Streak(runs.get(today, runs.get(today - one, 0)), max(runs.values(), default=0))


def _placings(table: ScoreTable, match_id: str) -> Iterator[Placing]:
    ranking = table.ranking()
    old = next((entry for entry in ranking if entry.match != match_id), None)
    for rank, entry in enumerate(ranking[:TOP], 1):
        if entry.match != match_id:
            continue
        score = f"{table.label}: {table.text(entry.value)}"
        if rank > 1:
            text = f"{score}, place {rank} of {len(ranking):,}"
        elif old is None:
            text = f"First record! {score}"
        else:
            text = f"New record! {score} (was {table.text(old.value)})"
        yield Placing(rank, text)


def _grouped(pairs: Iterable[tuple[str, Result]]) -> list[list[Result]]:
    """Gather results by key, with the group of the last result first."""
    groups: dict[str, list[Result]] = {}
    for key, result in pairs:
        groups[key] = groups.pop(key, [])
        groups[key].append(result)
    return list(reversed(groups.values()))


def _game_scores(results: list[Result]) -> GameScores:
    run = longest = 0
    for result in results:
        run = run + 1 if result.won else 0
        longest = max(longest, run)
    groups = _grouped((canonical(it.options), it) for it in results if it.marks or it.struck)
    return GameScores(
        game=results[-1].game,
        title=results[-1].title,
        played=len(results),
        won=sum(result.won for result in results),
        unranked=sum(not result.ranked for result in results),
        wins=Streak(run, longest),
        days=day_streak((moment(result.at).date() for result in results), date.today()),
        categories=tuple(Category(g[-1].options, g[-1].label, _tables(g)) for g in groups),
    )


def _tables(results: Iterable[Result]) -> tuple[ScoreTable, ...]:
    entries: dict[str, tuple[list[Entry], list[Entry]]] = {}
    latest: dict[str, Mark] = {}
    for result in results:
        for mark in (*result.marks, *result.struck):
            latest[mark.key] = mark
            entry = Entry(result.match, mark.player, result.at, mark.value)
            entries.setdefault(mark.key, ([], []))[mark in result.struck].append(entry)
    marks = sorted(latest.values(), key=lambda mark: mark.key != TIME)
    return tuple(ScoreTable(m.key, m.label, m.best, *map(tuple, entries[m.key])) for m in marks)
