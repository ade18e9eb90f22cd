"""The other players of a room."""

from types import SimpleNamespace

import pytest

from tests.network.party import Party
from tests.present.playing import host_briskly


@pytest.fixture
def party(ui, tmp_path, monkeypatch):
    """Other players, whose messages come with the app's."""
    host_briskly(monkeypatch)
    with Party(tmp_path) as made:
        made.inbox, made.until = SimpleNamespace(put=ui.app.soon), ui.until
        ui.go("Together")
        yield made
