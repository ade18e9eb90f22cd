"""Each extra is played to its end by real touches in the Kivy app."""

import pytest

from tests.extras.touching import in_kivy, players
from tests.ui.driver import Driver
from tests.ui.playing import in_threads, play

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", players())
def test_it_is_played_to_its_end(extras, game):
    player = players()[game]
    with Driver() as ui:
        match = play(in_threads(ui), ui.host.new(game, player.OPTIONS, player.SEED))
        in_kivy(ui, match, player.gestures)
        assert ui.host.library.count(finished=True) == 1
