import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import perm

import pytest

from ludolog.api import Work
from ludolog_sliding.solver import patterns
from tests.sliding.boards import GAME, dealt, solution


@pytest.fixture
def saved(warm):
    return (warm.cache / patterns.FILE_NAME).read_bytes()


@pytest.fixture
def builds(saved, monkeypatch):
    """Count the builds, and spare each one its seconds."""
    calls = []
    monkeypatch.setattr(patterns, "_build", lambda work: calls.append(work) or saved[:-4])
    return calls


def test_the_tables_cover_every_placing_of_every_tile(warm):
    assert sorted(sum(patterns.PATTERNS, ())) == list(range(1, 16))
    for pattern, table in zip(patterns.PATTERNS, patterns.ready(warm.cache), strict=True):
        assert (table < 255).sum() == perm(16, len(pattern))
        assert (table == 0).sum() == 1


def test_a_whole_cache_is_not_built_again(saved, builds, cold):
    (cold.cache / patterns.FILE_NAME).write_bytes(saved)
    assert solution(dealt(4, 1), cold)[1] is True
    assert builds == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:5_000_000] + bytes([data[5_000_000] ^ 1]) + data[5_000_001:],
    ],
    ids=["empty", "cut off", "longer", "one bit"],
)
def test_a_damaged_cache_is_never_used_and_is_built_again(saved, builds, cold, damage):
    path = cold.cache / patterns.FILE_NAME
    path.write_bytes(damage(saved))
    assert patterns.ready(cold.cache) is None
    assert len(solution(dealt(4, 1), cold)[0]) == 52
    assert len(builds) == 1
    assert path.read_bytes() == saved


def test_writers_at_once_leave_one_whole_file(saved, cold):
    path = cold.cache / patterns.FILE_NAME
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(patterns._save, [path] * 3, [saved[:-4]] * 3))
    assert list(cold.cache.iterdir()) == [path]
    assert path.read_bytes() == saved


def test_the_solver_works_where_nothing_can_be_kept(builds, cold):
    (cold.cache / patterns.FILE_NAME).mkdir()
    for work in (cold, cold, Work(), Work()):
        assert solution(dealt(4, 1), work)[1] is True
    assert len(builds) == 2
    assert len(list(cold.cache.iterdir())) == 1


def test_a_small_board_needs_neither_the_tables_nor_numpy():
    script = """
import sys
from ludolog.api import Work
from ludolog_sliding import ludolog_games
(game,) = ludolog_games()
setup = game.read_puzzles("867254301")[0].setup
game.warm_up(game.start(setup), Work())
game.hint(game.start(setup), 0, Work())
print(game.par(setup, 33, Work()), "numpy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-OO", "-c", script], capture_output=True, text=True)
    assert done.stdout == "33 moves; the best is 31 False\n", done.stderr


def test_warming_up_for_a_large_board_fills_the_cache(builds, cold):
    GAME.warm_up(dealt(6, 1), cold)
    assert (cold.cache / patterns.FILE_NAME).is_file()
