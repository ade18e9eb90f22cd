"""Each extra is played to its end by real touches in a browser."""

import pytest

from tests.extras.touching import in_browser, players
from tests.web.conftest import browser, gateway, link, open_tab, serve, tab  # noqa: F401

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", players())
def test_it_is_played_to_its_end(extras, host, tab, game):  # noqa: F811
    player = players()[game]
    match = tab.resume(host.new(game, player.OPTIONS, player.SEED))
    in_browser(tab, match, player.gestures)
    assert host.library.count(finished=True) == 1
