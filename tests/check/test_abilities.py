"""What API version 2 added is exercised, and each misuse is told with what to mend."""

import pytest

from ludolog import api
from ludolog.check import check
from ludolog.engine.rules import Rules
from tests.check import faulty, grown

FINDINGS = {
    "CrashesOnAHold": "errors: interact() raised AttributeError: 'Hold'",
    "CrashesOnADoubleTap": "errors: interact() raised AttributeError: 'DoubleTap'",
    "IgnoresHolds": "scenes: The board 'board' asks for holds or double taps. Write interact()",
    "LacksItsPicture": "pictures: There is no picture",
    "DrawsATextFile": "grown.py is neither a PNG nor a JPEG",
    "DrawsAStrangersFile": "is outside the plugin's package",
    "DrawsFromTheWorkingFolder": "depends on the working folder",
    "NamesItsPictureInAText": "scenes: The source of 'back' is 'dot.png'. Use a Path",
    "FailsAtItsLargest": "custom=true, goal=400",
    "FailsAtALargestThatNeedsAnother": "spare=99",
    "AlwaysDealsForFour": 'In generate(), read options["players"]',
    "FailsWithTwoPeopleOfThree": "players=3, people=2",
    "LeaksToTheFourthSeat": "hidden information: view() tells seat 3 a secret",
    "AsksForTheImpossible": "questions: The question 'How many?' offers 'nine', which is refused",
    "IgnoresAnAnswer": "offers 'four', which does nothing",
    "AsksWithNoAnswer": "has no control that is enabled",
    "ConcedesOnlyInTurn": "errors: concede() raised KeyError",
    "ConcedesToNobody": "concede() names a seat that a match of 2 lacks",
    "DrawsOnlyARealEnd": "scene() raised AssertionError: not yet",
    "MovesOutOfTurn": "the control 'copy' is `always` there, so unless frame.active",
    "HasAMoveAlways": "Drop `always`",
    "ExportsHiddenMoves": "each Played.move is None",
    "ExportsTheTime": "determinism: export() gave two answers",
    "ExportsASecret": "hidden information: export() tells a spectator a secret",
    "FailsWithAPreference": "It must draw with the preference big=True",
    "NamesASound": "sound() returned 'hit'. Return Sound | None",
    "HelpsWithNoChoice": "classes: In `helps` of 'big', list only its choices",
    "DeclaresTooLittle": "api version: The game uses Info.most_seats",
}


def checked(game, **how):
    return check(Rules(game), **{"matches": 1, **how})


def drawing(*nodes, version=1, **board):
    """Return the sound game, which also draws some nodes."""
    game = Drawing()
    game.info, game.more, game.board = api.evolve(game.info, api_version=version), nodes, board
    return game


class Drawing(faulty.Sound):
    def scene(self, view, frame):
        board = api.Board("board", 1, 1, [*self.nodes(view), *self.more], **self.board)
        return api.evolve(super().scene(view, frame), boards=board)


class HasHelpers(faulty.SoundDuel):
    """It was written for API version 1, when these names were free."""

    def export(self):
        raise AssertionError

    def sound(self, pitch):
        raise AssertionError

    def concede(self):
        raise AssertionError

    def sounds(self):
        raise AssertionError

    def interact(self, view, frame, gesture):
        assert not isinstance(gesture, api.Hold | api.DoubleTap)
        return super().interact(view, frame, gesture)


class SoundsUnheard(faulty.Sound):
    def sound(self, before, after):
        return api.Sound.HIT


def test_a_game_with_every_ability_passes():
    report = checked(grown.Grown(), matches=2)
    assert (report.faults, report.notes, report.finished) == ((), (), 2)


@pytest.mark.parametrize("name", FINDINGS)
def test_each_fault_is_found(name):
    found = "\n".join(map(str, checked(getattr(grown, name)()).faults))
    assert FINDINGS[name] in found


def test_every_faulty_game_is_tried():
    kinds = [it for it in vars(grown).values() if isinstance(it, type) and issubclass(it, api.Game)]
    assert {kind.__name__ for kind in kinds} == {*FINDINGS, "Grown"}


def test_an_option_that_is_fixed_stays_fixed():
    assert checked(grown.FailsAtItsLargest(), fixed={"goal": "200"}).faults == ()


@pytest.mark.parametrize(
    ("used", "game"),
    [
        ("Colour", drawing(api.Circle("dot", 0, 0, 1, stroke=api.Colour("#000000")))),
        ("Image", drawing(api.Image("dot", 0, 0, 1, 1, grown.HERE / "dot.png"))),
        ("Board.holds", drawing(holds=True)),
    ],
)
def test_a_scene_of_version_2_must_be_declared(used, game):
    (fault,) = checked(game).faults
    assert fault.text.startswith(f"The game uses {used}, which came with API version 2")


def test_a_game_of_version_1_may_have_helpers_with_the_later_names():
    report = checked(HasHelpers())
    assert (report.faults, report.notes) == ((), ())


@pytest.mark.parametrize(
    ("note", "game"),
    [
        ("The host calls sound() only if the game's Info has api_version=2", SoundsUnheard()),
        ("cannot draw '💣' (U+1F4A3)", drawing(api.Text("bomb", 0, 0, "♞ é 💣"))),
        (
            "In the dark theme, the text 'king' has nearly the colour of what is under it",
            drawing(
                api.Rect("square", 0, 0, 1, 1, api.Role.SURFACE),
                api.Text("king", 0.5, 0.5, "♚", fill=api.Colour("#101010")),
                version=2,
            ),
        ),
    ],
)
def test_what_does_no_harm_is_a_note(note, game):
    report = checked(game)
    assert report.faults == ()
    assert [note in it for it in report.notes] == [True]
