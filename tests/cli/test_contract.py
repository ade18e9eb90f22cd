"""What API version 2 adds to the command line, and what a game may declare with it."""

import json

import pytest

from ludolog import api
from ludolog.host import Host
from ludolog.plugins.declaration import flaw
from tests.command import as_json, ok, refused
from tests.host.party import Party, SecretParty
from tests.host.toys import install


@pytest.fixture(autouse=True)
def games(monkeypatch):
    catalog = install(Host(), Party(), SecretParty()).catalog
    monkeypatch.setattr("ludolog.host.discover", lambda *_: catalog)


def test_seats_names_and_numbers():
    sets = "--set", "players=4", "--set", "people=2", "--set", "goal=15"
    match = ok("new", "party", *sets, "--player", "Ann", "--player", "Bo")
    ok("move", match, "3", "2")
    written = ok("export", match, "--format", "sums")
    assert json.loads(written) == [["Ann", "Bo", "Computer 1", "Computer 2"], [3, 2, 1, 1], 7]
    assert "goal=10,15..500" in ok("games")
    assert "a whole number from 10 to 500, in steps of 5" in refused(
        "new", "party", "--set=goal=11"
    )
    assert "3 people do not fit 2 seats" in refused("new", "party", "--set=people=3")
    assert "for 1 person" in refused("new", "party", "--player=A", "--player=B")


def test_a_question_says_which_moves_answer_it():
    assert "How many? Write 3." in refused("move", ok("new", "party"), "choose")


def test_giving_up():
    match = ok("new", "party", "--set=people=2")
    assert "--seat" in refused("concede", match)
    assert "No person has seat 2" in refused("concede", match, "--seat=2")
    assert ok("concede", match, "--seat=1") == "Player 1 won. Player 2 gave up."
    assert as_json("show", match)["winners"] == [0]
    assert "is over" in refused("concede", match, "--seat=0")
    assert "no giving up" in refused("concede", ok("new", "sliding"))
    ok("verify")


def test_preferences():
    assert as_json("preferences", "party") == {"look": "plain", "peek": False}
    ok("preferences", "party", "--set=peek=on")
    assert "one of: plain, loud" in refused("preferences", "party", "--set=look=x")
    assert as_json("preferences", "party") == {"look": "plain", "peek": True}


def test_a_picture_has_the_preferences_that_are_no_help():
    ok("preferences", "party", "--set=peek=on", "--set=look=loud")
    picture = ok("export", ok("new", "party"), "--format=svg")
    assert "loud" in picture
    assert "Goal" not in picture


def test_an_own_format_gets_no_move_of_an_open_match_with_secrets(tmp_path):
    match = ok("new", "secret-party")
    ok("move", match, "3")
    ok("export", match, "--output", file := tmp_path / "open.sums")
    assert json.loads(file.read_text())[1] == [None, None]
    ok("concede", match)
    assert json.loads(ok("export", match, "--format=sums", "--at=1"))[1:] == [[3], 3]
    assert "no format 'sums'" in refused("export", ok("new", "sliding"), "--format=sums")


@pytest.mark.parametrize(
    ("change", "need"),
    [
        ({"most_seats": 1}, "`most_seats`"),
        ({"seats": 1}, "2 or more `seats`"),
        ({"pace": -1}, "`pace`"),
        ({"options": (api.Option("people", "", {1: ""}, 1),)}, "which the host adds"),
        ({"options": (api.Option("n", "", api.Numbers(0, 10**12), 1),)}, "1 to 10,000 whole"),
        ({"options": (api.Option("n", "", api.Numbers(0, 5, 0), 1),)}, "1 to 10,000 whole"),
        ({"preferences": (api.Option("n", "", {1: ""}, 1, helps=(1,)),)}, "that is no help"),
        ({"preferences": api.Option("n", "", {1: ""}, 1)}, "`preferences`"),
        ({"exports": (api.FileFormat("csv", ""),)}, "not 'csv'"),
        ({"exports": (api.FileFormat("../x", ""),)}, "not '../x'"),
        ({"exports": api.FileFormat("pgn", "")}, "ends in a comma"),
    ],
)
def test_a_wrong_declaration_is_named(change, need):
    class Wrong(Party):
        info = api.evolve(Party.info, **change)

    assert flaw(Party()) == ""
    assert need in flaw(Wrong())
