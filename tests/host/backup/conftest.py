import pytest

from tests.host.backup.homes import Homes


@pytest.fixture
def homes(tmp_path, monkeypatch):
    made = Homes(tmp_path)
    monkeypatch.setattr("ludolog_storage.chain.time", made)
    yield made
    made.close()
