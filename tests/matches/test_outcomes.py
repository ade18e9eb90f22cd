"""The one wording of how a match ended."""

import pytest

from ludolog.api import Outcome, Player, Role
from ludolog.matches.outcomes import Ending, ending
from tests.command import ok
from tests.present.playing import ONE_MOVE_LEFT, from_text

ALONE = [Player("Ann")]
PAIR = [Player("Ann"), Player("Bob")]
WITH_BOT = [Player("Ann"), Player("Computer", bot=True)]
LONG = "Solved, with 41 of 41 points."


@pytest.mark.parametrize(
    ("outcome", "wanted"),
    [
        (Outcome(), Ending("Solved", "Well done!", "Won!", Role.GOOD, True)),
        (Outcome(message="Solved!"), Ending("Solved", "Solved!", "Solved!", Role.GOOD, True)),
        (Outcome(message=LONG), Ending("Solved", "Well done!", LONG, Role.GOOD, True)),
        (Outcome(()), Ending("Ended", "Game over", "The match is over.", Role.MUTED)),
        (Outcome((), "Stuck."), Ending("Ended", "Stuck.", "Stuck.", Role.MUTED)),
    ],
)
@pytest.mark.parametrize("helped", ["", "hint", "check"])
def test_a_match_for_one(outcome, helped, wanted):
    assert ending(outcome, ALONE, helped) == wanted


@pytest.mark.parametrize(
    ("players", "winners", "own", "wanted"),
    [
        (WITH_BOT, (0,), None, Ending("Won", "You won!", "Ann won.", Role.GOOD, True)),
        (WITH_BOT, (1,), None, Ending("Lost", "Computer won", "Computer won.", Role.BAD)),
        (WITH_BOT, (), None, Ending("Draw", "A draw", "The match is over.", Role.MUTED)),
        (PAIR, (1,), None, Ending("Bob won", "Bob won", "Bob won.", Role.GOOD, True)),
        (PAIR, (1,), (1,), Ending("Won", "You won!", "Bob won.", Role.GOOD, True)),
        (PAIR, (1,), (0,), Ending("Lost", "Bob won", "Bob won.", Role.BAD)),
        (PAIR, (1,), (), Ending("Bob won", "Bob won", "Bob won.", Role.GOOD)),
        (PAIR, (0, 1), (0,), Ending("Won", "You won!", "Ann and Bob won.", Role.GOOD, True)),
    ],
)
def test_a_match_for_two_is_worded_for_whoever_reads_it(players, winners, own, wanted):
    assert ending(Outcome(winners), players, "", own) == wanted


def test_a_games_message_follows_the_winner_on_one_line():
    end = ending(Outcome((0,), "All\nsunk."), PAIR, "")
    assert end.sentence == "Ann won. All sunk."


@pytest.mark.parametrize(
    ("outcome", "helped"), [(Outcome(), "solver"), (Outcome(helped=True), "check")]
)
def test_what_the_solver_finished_is_no_win(outcome, helped):
    said = "Finished by the solver"
    assert ending(outcome, ALONE, helped) == Ending("By the solver", said, f"{said}.", Role.MUTED)


@pytest.mark.parametrize("solver", [True, False])
def test_the_command_line_and_the_exports_say_if_the_solver_finished(host, solver):
    match = from_text(host, "sliding", ONE_MOVE_LEFT)
    if solver:
        match.mark_helped("solver")
    texts = [ok("move", match.id, "8")]
    texts += [ok("export", match.id, "--format", format) for format in ("svg", "html")]
    assert ["Finished by the solver." in text for text in texts] == [solver] * 3
