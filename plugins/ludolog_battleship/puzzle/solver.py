"""Finds and counts solutions, by two searches that take turns.

The exhaustive search settles small and well-clued puzzles at once, and it alone can tell that there
are no more solutions. On a large, crowded grid it gets lost, and the local one finds them sooner.
"""

from collections.abc import Iterator

from ludolog.api import Work
from ludolog.api.kit import Effort
from ludolog_battleship.puzzle import local_search
from ludolog_battleship.puzzle.rules import Setup, State, imbalance
from ludolog_battleship.puzzle.search import Search

MAX_EFFORT = 40_000_000
"""About how many times the searches may look at a cell or a lane."""
COUNTING_EFFORT = 40_000_000
"""What is added to count further solutions. A 10×10 with 50,000 takes about 23 million."""
_TURN = 20_000
"""The exhaustive search gives way after so many steps without a solution."""
_LOCAL_TURN = 10 * _TURN
_FEW_SHIPS, _HEAD_START = 10, 250_000
"""With so few ships it seldom gets lost, and its first turn is longer by so many steps."""
_LOCAL_EFFORT = MAX_EFFORT // 2


def allowance(work: Work, limit: float = MAX_EFFORT) -> Effort:
    """Return the effort that the searches for one request may share."""
    return Effort(work, limit, "Searching")


def solutions(setup: Setup, effort: Effort) -> Iterator[str]:
    """Yield each solution once, as `SHIP` or `WATER` for each cell. Raise `TooHard` at a limit."""
    if imbalance(setup):
        return
    search, seen = Search(setup, effort), {0}
    for cells in _take_turns(search, effort):
        if cells not in seen:
            seen.add(cells)
            yield search.picture(cells)


def solution(state: State, effort: Effort) -> str | None:
    """Return a solution that agrees with the marks, if there is one."""
    return next(solutions(state.as_setup(), effort), None)


def _take_turns(search: Search, effort: Effort) -> Iterator[int]:
    """Yield what either search does, until the exhaustive one ends."""
    local, turns = local_search.explore(search, effort), _LOCAL_EFFORT // _LOCAL_TURN
    since = effort.spent + _HEAD_START * (len(search.setup.fleet) <= _FEW_SHIPS)
    for cells in search.explore(search.root()):
        if cells:
            yield cells
            since = max(since, effort.spent)
        elif turns and effort.spent > since + _TURN:
            end, turns = effort.spent + _LOCAL_TURN, turns - 1
            for found in local:
                yield found
                if effort.spent > end:
                    break
            since = effort.spent
