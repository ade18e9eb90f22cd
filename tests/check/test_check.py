import inspect

import pytest

from ludolog.check import check
from ludolog.engine.rules import Rules
from ludolog.testing import check_game
from tests.check import faulty
from tests.command import ok, refused

FINDINGS = {
    "ChangesTheState": "purity: apply() changed what it was given",
    "ChangesItself": "purity: apply() changed the game object",
    "DealsUnseeded": "determinism: One seed gave two setups: setup.secret",
    "DrawsAtRandom": "determinism: scene() gave two answers",
    "LeansOnItsProcess": "replay: The replay is not the live match: ['state'].setup.secret",
    "BreaksItsSetupsTypes": "round trip: The setup",
    "LosesATuple": "round trip: The move",
    "BreaksItsTallysType": "round trip: The tally",
    "BreaksItsViewsTypes": "round trip: The view",
    "AcceptsAnything": "illegal moves: apply() accepts Add(amount=1000003)",
    "CrashesOnABadMove": "illegal moves: apply() raised KeyError",
    "ListsTooLittle": "which legal_moves() does not list",
    "ListsTooMuch": "illegal moves: legal_moves() lists Add(amount=0)",
    "HintsAnIllegalMove": "illegal moves: hint() gave a move that apply() refuses",
    "BotCheats": "errors: its computer player made an illegal move",
    "TrustsItsSetup": "bad setups: scene() raised ZeroDivisionError",
    "MisreadsMoves": "notation: Add(amount=2) is written '2', which does not read back",
    "CrashesOnATypingSlip": "notation: read_move() raised ValueError",
    "RepeatsAKey": "scenes: Two nodes of the board 'board' have the key 'bar'",
    "NamesAColour": "scenes: The fill of 'bar' is 'red'",
    "CrashesOnASwipe": "errors: interact() raised AttributeError",
    "GivesStatsThatAreNoJson": "errors: {'root': 1j} cannot be stored",
    "RunsALambda": "workers: The task 'Working' cannot go to a worker process",
    "CannotBePlayed": "errors: Random play made no move",
    "LeaksInItsView": "hidden information: view() tells seat 1 a secret",
    "LeaksInItsTally": "hidden information: tally() tells seat 1 a secret",
    "LeaksInItsWords": "hidden information: describe() tells",
    "DisguisesNothing": "hidden information: disguise() never changed anything",
    "HasNoDisguise": "hidden information: The game has view(), so write disguise()",
    "PublishesTooLittle": "rooms: The match plays differently on public_setup(): The goal is",
    "PublishesAnotherPuzzle": "rooms: The match plays differently on public_setup(): ",
    "PublishesItsAnswer": "rooms: Racers would be sent the solution",
    "HelpsInARoom": "rooms: The control 'some' gives help",
    "KeepsItsDefaultAlone": "classes: In `alone` of 'mode', list only its choices",
}


@pytest.mark.parametrize("game", [faulty.Sound(), faulty.SoundDuel()], ids=["solo", "duel"])
def test_a_sound_game_is_played_to_the_end_and_passes(game):
    report = check(Rules(game))
    assert (report.faults, report.finished) == ((), 6)


@pytest.mark.parametrize("name", FINDINGS)
def test_each_fault_is_found(name):
    with pytest.raises(AssertionError) as failure:
        check_game(getattr(faulty, name)(), matches=2)
    assert FINDINGS[name] in str(failure.value)


@pytest.mark.parametrize("kind", [faulty.PublishesItsAnswer, faulty.HelpsInARoom])
def test_a_game_of_api_version_1_is_not_asked_for_what_came_later(kind, monkeypatch):
    monkeypatch.setattr(kind, "info", faulty.Sound.info)
    assert check(Rules(kind()), matches=1).faults == ()


def test_every_faulty_game_is_tried():
    games = inspect.getmembers(
        faulty, lambda v: isinstance(v, type) and issubclass(v, faulty.Sound)
    )
    assert {name for name, _ in games} == {*FINDINGS, "Sound", "SoundDuel"}


def test_a_fault_names_its_line_and_its_seed():
    (fault,) = check(Rules(faulty.CrashesOnASwipe()), matches=3, seed=7).faults
    assert "faulty.py:" in fault.text
    assert fault.where in ("seed 7", "seed 8", "seed 9")


def test_a_game_that_would_not_load_is_refused():
    with pytest.raises(AssertionError, match="Give an object of it: Sound"):
        check_game(faulty.Sound)


def test_the_command_touches_no_database_of_the_users(tmp_path, home_folder, monkeypatch):
    monkeypatch.setenv("LUDOLOG_DATABASE_URL", f"sqlite:///{tmp_path / 'mine.db'}")
    said = ok("plugins", "check", "sliding", "--set", "size=3", "--matches", 1)
    assert said.startswith("sliding passes: 1 match, ")
    assert list(tmp_path.rglob("*.db")) == []
    assert "size cannot be" in refused("plugins", "check", "sliding", "--set", "size=99")
    assert "not installed" in refused("plugins", "check", "nothing")
