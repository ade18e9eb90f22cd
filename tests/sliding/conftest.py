import os

import pytest

from ludolog.api import Work
from tests.sliding.boards import GAME, dealt


@pytest.fixture(scope="session")
def warm(tmp_path_factory):
    """A `Work` whose cache holds the tables. Parallel test processes share the folder."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "sliding-tables"
    cache.mkdir(exist_ok=True)
    GAME.warm_up(dealt(4, 0), Work(cache))
    return Work(cache)


@pytest.fixture
def cold(tmp_path):
    """A `Work` with an empty cache."""
    cache = tmp_path / "cache"
    cache.mkdir()
    return Work(cache)
