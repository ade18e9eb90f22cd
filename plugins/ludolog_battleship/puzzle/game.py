"""The puzzle as the host sees it. What only some commands need is imported when they run."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from types import MappingProxyType

from ludolog.api import (
    BadPuzzle,
    Frame,
    Game,
    Gesture,
    Hint,
    Info,
    Option,
    Options,
    Outcome,
    Played,
    Puzzle,
    Reaction,
    Review,
    Scene,
    Solution,
    Work,
)
from ludolog.api.kit import TooHard
from ludolog_battleship.puzzle import notation, rules
from ludolog_battleship.puzzle.rules import MAX_SIDE_IN_PLAY, OPEN, WATER, Mark, Setup, State

_EFFORT_AT_START = 1_000_000
_HELP = """\
Find the hidden fleet. Ships lie across or upright and never touch, not even at a corner. Each \
tally counts the ship cells in its row or column. A ? is a hidden tally, which may be any number. \
There is no need to guess.

# Givens

A double wave is water. A dotted piece is part of a ship: round for a ship of one cell, rounded on \
one side for an end, and square for a middle.

# Marking

Pick Water, Ship or Erase, then tap a cell or drag along a line. Tap again for the other mark. Tap \
a tally that is met to fill the rest of its line with water. You win once every ship is marked.

Start with the zeros, and with the water round each given. Then ask where the longest ship fits.

# Keys

The arrows move, S marks a ship, W water and Backspace erases. R fills the row and C the column."""


class BattleshipPuzzle(Game):
    info = Info(
        id="battleship-puzzle",
        title="Battleship puzzle",
        tagline="Deduce the fleet",
        help=_HELP,
        credits="A logic puzzle that is also known as Bimaru and Solitaire Battleships.",
        options=(
            Option("size", "Size", {size: f"{size}×{size}" for size in rules.FLEETS}, 8),
            Option("level", "Level", {"easy": "Easy", "medium": "Medium", "hard": "Hard"}, "easy"),
            Option(
                "fleet",
                "Fleet",
                {"usual": "Ten ships", "five": "Five ships"},
                "usual",
                when={"size": 10},
                quiet=True,
            ),
            Option(
                "tallies",
                "Tallies",
                {"all": "All tallies", "hidden": "Hidden tallies"},
                "all",
                quiet=True,
                added=True,
            ),
        ),
        api_version=2,
        order=40,
    )
    setup_type = Setup
    moves = MappingProxyType({"mark": Mark})

    def generate(self, options: Options, rng: Random, work: Work) -> Setup:
        from ludolog_battleship.puzzle.generator import generate

        size = options["size"]
        fleet = rules.FIVE_SHIPS if options["fleet"] == "five" else rules.FLEETS[size]
        hidden = size // 3 if options["tallies"] == "hidden" else 0
        return generate(size, fleet, options["level"], hidden, rng, work)

    def start(self, setup: Setup) -> State:
        from ludolog_battleship.puzzle import solver

        rules.check(setup)
        if max(setup.rows, setup.cols) > MAX_SIDE_IN_PLAY:
            raise BadPuzzle(
                f"A grid of {setup.rows}×{setup.cols} is too large to play: the limit is "
                f"{MAX_SIDE_IN_PLAY} a side. `ludolog solve` takes larger ones."
            )
        state = rules.first_state(setup)
        # A puzzle that is too hard to check quickly may still be played.
        with suppress(TooHard):
            if solver.solution(state, solver.allowance(Work(), _EFFORT_AT_START)) is None:
                raise BadPuzzle(f"This puzzle has no solution. {rules.imbalance(setup)}".strip())
        return state

    def apply(self, state: State, seat: int, move: Mark) -> State:
        return rules.apply(state, move)

    def outcome(self, state: State, tally: int) -> Outcome | None:
        return (
            Outcome((0,), "The whole fleet is found.", timed=True) if rules.solved(state) else None
        )

    def scene(self, view: State, frame: Frame) -> Scene:
        from ludolog_battleship.puzzle import scene

        return scene.scene(view, frame)

    def interact(self, view: State, frame: Frame, gesture: Gesture) -> Reaction | None:
        from ludolog_battleship.puzzle import gestures

        return gestures.interact(view, frame.ui or gestures.Ui(), gesture)

    def progress(self, view: State) -> float:
        if rules.solved(view):
            return 1.0
        return min(0.99, 1 - view.marks.count(OPEN) / (view.setup.givens.count(OPEN) or 1))

    def describe(self, before: State, seat: int, move: Mark, after: State) -> str:
        return notation.describe(move)

    def write_move(self, move: Mark) -> str:
        return notation.write_move(move)

    def read_move(self, view: State, text: str) -> Mark:
        return notation.read_move(text)

    def position(self, view: State) -> str:
        from ludolog_battleship.puzzle import formats

        return formats.write(view.as_setup())

    def diagram(self, view: State) -> str:
        return notation.diagram(view)

    def read_puzzles(self, text: str) -> Sequence[Puzzle]:
        from ludolog_battleship.puzzle import formats

        return formats.read(text)

    def solve(self, setup: Setup, limit: int, work: Work) -> Solution:
        from ludolog_battleship.puzzle import formats, solver

        rules.check(setup)
        effort = solver.allowance(work)
        found = solver.solutions(setup, effort)
        if (first := next(found, None)) is None:
            return Solution(0, note=rules.imbalance(setup))
        if limit > 2:
            effort.limit += solver.COUNTING_EFFORT
        text = formats.join_rows(first.replace(WATER, "."), setup.cols)
        count = 1
        try:
            while count < limit and next(found, None):
                count += 1
        except TooHard:
            return Solution(count, text, count_unknown=True)
        return Solution(count, text)

    def paper(self, setup: Setup, answer: bool, work: Work) -> Scene:
        from ludolog_battleship.puzzle import hints, scene

        state = self.start(setup)
        for move in hints.play_out(state, work) if answer else ():
            state = rules.apply(state, move)
        return scene.on_paper(state, with_fleet=not answer)

    def hint(self, view: State, seat: int, work: Work) -> Hint:
        from ludolog_battleship.puzzle import hints

        return hints.hint(view, work)

    def play_out(self, view: State, work: Work) -> Sequence[Mark]:
        from ludolog_battleship.puzzle import hints

        return hints.play_out(view, work)

    def review(self, line: Sequence[Played], work: Work) -> Review:
        from ludolog_battleship.puzzle import hints

        return hints.review(line, work)
