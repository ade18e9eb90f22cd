import pytest

from ludolog.check import check
from ludolog.host import Host
from tests.extras.loading import GAMES

BUNDLED = ("battleship", "battleship-puzzle", "sliding", "sudoku")
# A larger sliding puzzle spends its time in the solver.
FIXED = {
    "sliding": [{"size": 3}],
    "sudoku": [{"mode": mode} for mode in ("play", "design", "practice")],
}


@pytest.mark.parametrize("game", [*BUNDLED, *GAMES])
@pytest.mark.slow
def test_the_game_keeps_the_contract(game, extras):
    rules, runs = Host().rules(game), FIXED.get(game, [{}])
    reports = [check(rules, matches=4 // len(runs), fixed=fixed) for fixed in runs]
    assert [str(fault) for report in reports for fault in report.faults] == []
    assert reports[0].finished


def test_no_game_is_left_out(extras):
    assert set(Host().catalog.games) == {*BUNDLED, *GAMES}
