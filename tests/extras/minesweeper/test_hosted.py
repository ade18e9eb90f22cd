"""In a room, and on the command line."""

from tests.command import ok, refused
from tests.extras.minesweeper.boards import GAME
from tests.network.party import Party


def test_racers_share_a_board_and_are_not_sent_its_mines(extras, tmp_path, monkeypatch):
    monkeypatch.setenv("LUDOLOG_THREADS", "1")
    with Party(tmp_path) as party:
        server = party.serve()
        ann = party.create(server, "minesweeper", size="expert")
        bob = party.join(server, ann)
        party.start(ann, bob)
        party.play(ann, "A1")
        party.play(bob, "P30")
        party.until(lambda: ann.match.view(0).begun and bob.match.view(0).begun)
        assert ann.match.view(0) == bob.match.view(0)
        assert not ann.match.view(0).mines
        assert not any("layouts" in text for text in ann.heard)


def test_the_command_line_digs_first_anywhere_and_names_a_limit(extras):
    match = ok("new", GAME.info.id, "--set", "start=anywhere", "--seed", "1").strip()
    ok("move", match, "A1")
    assert "\nA . " in ok("show", match)
    dense = "--set", "size=custom", "--set", "mines=90"
    assert "at most 48 mines" in refused("new", GAME.info.id, *dense)
