"""The check plays deep, starts from puzzles, and says what it never reached."""

import pytest

from ludolog import api
from ludolog.check import check
from ludolog.engine.rules import Rules
from ludolog.testing import check_game
from tests.check import faulty, race
from tests.command import refused, run

DEEP = [
    race.FailsToOfferAPromotion,
    race.FailsByTouchAlone,
    race.FailsWithMovesAsText,
    race.FailsToDrawAQueen,
]


@api.frozen
class Cheat:
    pass


class Endless(faulty.Sound):
    info = api.evolve(faulty.Sound.info, api_version=2)
    moves = {**faulty.Sound.moves, "cheat": Cheat}

    def outcome(self, state, tally):
        return None

    def scene(self, view, frame):
        locked = api.Control("locked", "Locked", enabled=False)
        board = api.Board("board", 1, 1, self.nodes(view), holds=True)
        return api.Scene(board, controls=(locked, api.Control("ask", "Ask")))

    def interact(self, view, frame, gesture):
        one = api.Control("one", "One", move=faulty.Add(1))
        question = api.Ask("Which?", (one, api.Control("none", "None", enabled=False)))
        return api.Reaction(request=question) if gesture == api.Press("ask") else None


class Lock(faulty.Sound):
    """Any amount but the right one jams it for good, so only its hints win, and from the start."""

    def apply(self, state, seat, move):
        super().apply(state, seat, move)
        right = state.total >= 0 and move == self.hint(state, seat, None).moves[0]
        return api.evolve(state, total=state.total + 1 if right else min(state.total, 0) - 1)

    def nodes(self, view):
        return [api.Rect(f"add{n}", n / 4, 0, 0.25, 1, move=faulty.Add(n)) for n in (1, 2, 3)]

    def hint(self, view, seat, work):
        return api.Hint((api.Clue("This one."),), (faulty.Add(view.total**2 % 7 % 3 + 1),))


class LockWithASolver(Lock):
    def play_out(self, view, work):
        if view.total < 0:
            raise api.IllegalMove("It is jammed.")
        views = (api.evolve(view, total=total) for total in range(view.total, view.setup.goal))
        return [self.hint(it, 0, work).moves[0] for it in views]


class FailsOnlyInAPuzzle(race.Race):
    def scene(self, view, frame):
        assert view.plies or view.places[1] != 12, "a late start"
        return super().scene(view, frame)


@pytest.mark.parametrize("kind", DEEP)
@pytest.mark.parametrize("seed", [0, 1])
def test_a_fault_in_a_promotion_is_found_in_one_match(kind, seed):
    (fault,) = check(Rules(kind()), matches=1, seed=seed).faults
    assert "scene() raised ZeroDivisionError" in fault.text


@pytest.mark.parametrize(
    ("kind", "told"),
    [
        (race.FailsToApplyAPromotion, "apply() raised ZeroDivisionError"),
        (race.RefusesItsPromotion, "and apply() refuses it: Not yet."),
    ],
)
def test_a_listed_move_that_fails_is_not_just_avoided(kind, told):
    assert told in str(check(Rules(kind()), matches=1).faults)


def test_a_seed_plays_the_same_match_by_itself_and_with_its_options_set():
    rules = Rules(race.Race())
    together = check(rules, matches=2, seed=1, fixed={"opponent": "human"})
    alone = (check(rules, 1, seed, {"opponent": "human", "level": "medium"}) for seed in (1, 2))
    assert together.moves == sum(report.moves for report in alone)


def test_a_game_that_is_easy_to_resign_is_played_deep_and_then_won():
    report = check(Rules(race.Race()), matches=2)
    assert (report.faults, report.notes, report.finished) == ((), (), 2)
    assert report.moves > 400


@pytest.mark.parametrize("kind", [Lock, LockWithASolver])
def test_help_wins_a_game_that_random_play_has_spoiled(kind):
    report = check(Rules(kind()), matches=1)
    assert (report.faults, report.notes, report.finished) == ((), (), 1)


def test_what_was_never_reached_is_told_and_fails_nothing(capsys):
    check_game(Endless(), matches=1)
    assert capsys.readouterr().err.splitlines() == [
        "sum: note: Never played the move 'cheat'.",
        "sum: note: Never pressed the control 'locked'.",
        "sum: note: Never answered a question with the control 'none'.",
        "sum: note: No hold did anything on the board 'board'.",
        "sum: note: No match came to its end. Test that yourself, or check a puzzle close to it.",
    ]


def test_matches_start_from_the_puzzles_of_a_file(tmp_path):
    (file := tmp_path / "ranks.txt").write_text("3 12")
    with pytest.raises(AssertionError, match=r"(?s)a late start.*\(seed 1, puzzle 2, opponent="):
        check_game(FailsOnlyInAPuzzle(), matches=2, puzzle=file)


def test_puzzles_that_were_not_played_are_told(tmp_path, capsys):
    (file := tmp_path / "ranks.txt").write_text("99 14 15")
    check_game(race.Race(), matches=2, puzzle=file)
    said = capsys.readouterr().err
    assert "The game refuses puzzle 1: The pawn is off its track." in said
    assert "Only 2 of the 3 puzzles were tried." in said
    with pytest.raises(api.BadPuzzle, match="refuses puzzle 1"):
        check_game(race.Race(), matches=1, puzzle=file)


def test_the_command_takes_a_puzzle_file(tmp_path):
    (file := tmp_path / "tiles.txt").write_text("1 2 3\n4 5 6\n7 0 8\n")
    result = run("plugins", "check", "sliding", "--puzzle", file, "--matches", 1)
    assert result.code == 0, result.err
    assert result.out.startswith("sliding passes: 1 match, ")
    file.write_text("no puzzle")
    assert "tiles.txt" in refused("plugins", "check", "sliding", "--puzzle", file)
    assert "Cannot read" in refused("plugins", "check", "sliding", "--puzzle", tmp_path / "none")
