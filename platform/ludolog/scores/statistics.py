"""What a player has done in each game and at each level, ranked or not."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from statistics import median
from typing import NamedTuple

from attrs import frozen

from ludolog.base.progress import Progress
from ludolog.base.words import one_line
from ludolog.host import Host
from ludolog.matches.outcomes import by_solver
from ludolog.matches.pace import too_quick
from ludolog.matches.summary import Summary
from ludolog_storage.chain import canonical

RECENT = 5
LEFT_FOR = timedelta(days=7)
"""An open match is abandoned once it is archived, or has not been played for so long."""
_DEALT = ("random", "seed", "daily", "daily-again", "daily-imported")


class Solve(NamedTuple):
    match: str
    clock: int
    hints: int


@frozen(kw_only=True)
class Level:
    """The figures of one set of options. With no `options`, of all that was not dealt here."""

    options: Mapping[str, bool | int | str] | None
    label: str
    started: int
    finished: int
    abandoned: int
    hints: int
    hinted: int
    """The matches in which any hint was taken."""
    solves: tuple[Solve, ...]
    """The timed wins, the latest first."""

    @property
    def best(self) -> Solve | None:
        return min(reversed(self.solves), key=lambda solve: solve.clock, default=None)

    @property
    def median(self) -> int | None:
        return round(median(solve.clock for solve in self.solves)) if self.solves else None


@frozen
class GameStatistics:
    title: str
    levels: tuple[Level, ...]
    """The last played first."""

    @property
    def started(self) -> int:
        return sum(level.started for level in self.levels)


def statistics(host: Host, progress: Progress | None = None) -> dict[str, GameStatistics]:
    """Return each game's by its id, the last played first. A deal that was not begun is no part."""
    games: dict[str, dict[str, list[Summary]]] = {}
    for match in host.library.summaries(begun=True):
        if match.counts:
            header = match.header
            level = canonical(header.options) if header.origin in _DEALT else ""
            games.setdefault(header.game, {}).setdefault(level, []).append(match)
    hints = host.library.hints()
    return {
        game: GameStatistics(
            one_line(next(iter(levels.values()))[0].header.title),
            tuple(_level(matches, bool(key), hints) for key, matches in levels.items()),
        )
        for game, levels in games.items()
    }


def _level(matches: Sequence[Summary], dealt: bool, hints: Mapping[str, int]) -> Level:
    header, left = matches[0].header, (datetime.now(UTC) - LEFT_FOR).isoformat()
    unfinished = [match for match in matches if match.outcome is None]
    taken = [hints[match.id] for match in matches if match.id in hints]
    return Level(
        options=header.options if dealt else None,
        label=one_line(header.label) if dealt else "Files, challenges and restarts",
        started=len(matches),
        finished=len(matches) - len(unfinished),
        abandoned=sum(match.archived or match.updated < left for match in unfinished),
        hints=sum(taken),
        hinted=len(taken),
        solves=tuple(Solve(it.id, it.clock, hints.get(it.id, 0)) for it in matches if _timed(it)),
    )


def _timed(match: Summary) -> bool:
    outcome = match.outcome
    if not (outcome and outcome.timed and 0 in outcome.winners):
        return False
    return not (by_solver(outcome, match.helped) or too_quick(match.clock, match.moves))
