import pytest

from tests.network.party import Party


@pytest.fixture
def party(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDOLOG_THREADS", "1")  # A process for each deal would be slow to start.
    with Party(tmp_path) as made:
        yield made
