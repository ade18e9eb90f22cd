"""Score tables, which follow from the log alone and need no plugin.

`load` and `enter` read and write the scores file. They pickle, and may take long enough for a
worker. `ludolog.scores.daily` has the daily puzzles.
"""

from attrs import frozen

from ludolog.base.progress import Progress
from ludolog.host import Host
from ludolog.scores.results import current_results
from ludolog.scores.tables import GameScores, Placing, placings, tabulate


@frozen
class Scores:
    games: tuple[GameScores, ...]
    notice: str
    """What the player must be told about the scores file, or ""."""


@frozen
class News:
    """What one match did to the tables."""

    placings: tuple[Placing, ...]
    notice: str

    @property
    def record(self) -> bool:
        """Whether a record fell, or was first set."""
        return any(placing.rank == 1 for placing in self.placings)

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(placing.text for placing in self.placings)


def load(host: Host, progress: Progress | None = None) -> Scores:
    """Return the scores of every game that has a finished match, the last played first."""
    results, notice = current_results(host, progress=progress)
    return Scores(tabulate(results), notice)


def enter(host: Host, match_id: str, progress: Progress | None = None) -> News:
    """Enter a finished match. Its places are those of when it ended, however often it is asked."""
    results, notice = current_results(host, match_id, progress)
    return News(placings(results, match_id), notice)
