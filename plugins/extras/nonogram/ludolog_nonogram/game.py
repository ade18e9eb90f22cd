"""The game as the host sees it. What only some commands need is imported when they run."""

from collections.abc import Sequence
from random import Random

from ludolog import api
from ludolog.api.kit import Cell
from ludolog_nonogram import notation, rules
from ludolog_nonogram.lines import ticks
from ludolog_nonogram.rules import DEALT_SIDES, MAX_SIDE, MAX_SIDE_IN_PLAY, Mark, Setup, State

_HELP = """\
Fill cells to find the picture. The numbers beside a row or a column are the lengths of its runs \
of filled cells, in order, with at least one empty cell between runs. A dealt puzzle has one \
solution, and never needs a guess.

# Marking

Pick Fill or Cross, then tap a cell or drag along a line. A long press or a right click makes the \
other mark. To erase, tap a mark or start a drag on it. Crosses are only your notes of empty \
cells: you win without them.

A number is struck out once your marks pin its run down. A clue turns red when it no longer fits \
your marks. Tap the clue of a finished line to cross out the rest.

# Where to start

Look for long runs. A run of 8 in a line of 10 covers the middle six cells wherever it lies.

# Keys

The arrows move, and with Shift they stretch a stroke. F fills, X crosses and Backspace erases. \
Space uses the pen, and P changes it. R and C cross out the rest of a finished row or column."""
_SIZES = {str(side): f"{side}×{side}" for side in rules.SQUARES} | {"custom": "Custom"}
_SWITCH = {False: "Off", True: "On"}


def _side(key: str, label: str, default: int) -> api.Option:
    sides = api.Numbers(DEALT_SIDES[0], DEALT_SIDES[-1], label=label)
    return api.Option(key, key.title(), sides, default, when={"size": "custom"})


class Nonogram(api.Game):
    info = api.Info(
        id="nonogram",
        title="Nonogram",
        tagline="Paint a picture by its clues",
        help=_HELP,
        credits="A logic puzzle that is also known as Hanjie and Paint by Numbers.",
        options=(
            api.Option("size", "Size", _SIZES, "10"),
            _side("width", "{} wide", 10),
            _side("height", "{} high", 15),
            api.Option(
                "level", "Level", {"easy": "Easy", "medium": "Medium", "hard": "Hard"}, "easy"
            ),
        ),
        preferences=(
            api.Option("cross_out", "Cross out the rest of a finished line", _SWITCH, False),
            api.Option("mistakes", "Show mistakes", _SWITCH, False, helps=(True,)),
        ),
        exports=(api.FileFormat("non", "Nonogram", "The puzzle, for other nonogram programs"),),
        api_version=2,
    )
    setup_type = Setup
    moves = {"mark": Mark}

    def generate(self, options: api.Options, rng: Random, work: api.Work) -> Setup:
        from ludolog_nonogram.generator import generate

        if options["size"] == "custom":
            return generate(options["width"], options["height"], options["level"], rng, work)
        return generate(int(options["size"]), int(options["size"]), options["level"], rng, work)

    def start(self, setup: Setup) -> State:
        from ludolog_nonogram import solver

        rules.check(setup)
        if max(setup.grid.rows, setup.grid.cols) > MAX_SIDE_IN_PLAY:
            raise api.BadPuzzle(
                f"A grid of {setup.grid.cols}×{setup.grid.rows} is too large to play: the limit is "
                f"{MAX_SIDE_IN_PLAY} a side. `ludolog solve` takes up to {MAX_SIDE}."
            )
        solver.settled(setup)
        state = State(setup, setup.marks) if setup.marks else rules.blank(setup)
        if state.solved:
            raise api.BadPuzzle("This puzzle has no cell left to fill.")
        return state

    def apply(self, state: State, seat: int, move: Mark) -> State:
        return rules.apply(state, move)

    def outcome(self, state: State, tally: int) -> api.Outcome | None:
        return api.Outcome((0,), "The picture is complete.", timed=True) if state.solved else None

    def scene(self, view: State, frame: api.Frame) -> api.Scene:
        from ludolog_nonogram import scene

        return scene.scene(view, frame)

    def interact(self, view: State, frame: api.Frame, gesture: api.Gesture) -> api.Reaction | None:
        from ludolog_nonogram import gestures

        return gestures.interact(view, frame, gesture)

    def analyse(self, view: State, work: api.Work) -> frozenset[Cell]:
        from ludolog_nonogram import solver

        return solver.differences(view.marks, solver.answer(view, work))

    def progress(self, view: State) -> float:
        return 1.0 if view.solved else min(0.99, view.filled / view.setup.total)

    def sound(self, before: State, after: State) -> api.Sound:
        pairs = [pair for pair in zip(before.lines, after.lines, strict=True) if pair[0] != pair[1]]
        for old, new in pairs:
            if ticks(new.clue, new.marks) is None and ticks(old.clue, old.marks) is not None:
                return api.Sound.MISS
        finishes = any(new.finished and not old.finished for old, new in pairs)
        return api.Sound.HIT if finishes else api.Sound.PLACE

    def describe(self, before: State, seat: int, move: Mark, after: State) -> str:
        return notation.describe(move)

    def write_move(self, move: Mark) -> str:
        return notation.write_move(move)

    def read_move(self, view: State, text: str) -> Mark:
        return notation.read_move(text)

    def diagram(self, view: State) -> str:
        return notation.diagram(view)

    def position(self, view: State) -> str:
        from ludolog_nonogram import formats

        return formats.write_id(view)

    def export(self, format: str, match: api.Transcript) -> str:
        from ludolog_nonogram import formats

        return formats.write_non(match.last)

    def read_puzzles(self, text: str) -> Sequence[api.Puzzle]:
        from ludolog_nonogram import formats

        return formats.read(text)

    def solve(self, setup: Setup, limit: int, work: api.Work) -> api.Solution:
        from ludolog_nonogram import solver

        return solver.solve(setup, limit, work)

    def paper(self, setup: Setup, answer: bool, work: api.Work) -> api.Scene:
        from ludolog_nonogram import scene, solver

        state = rules.blank(setup)
        return scene.on_paper(setup, solver.answer(state, work) if answer else state.marks)

    def hint(self, view: State, seat: int, work: api.Work) -> api.Hint:
        from ludolog_nonogram import hints

        return hints.hint(view, work)

    def play_out(self, view: State, work: api.Work) -> Sequence[Mark]:
        from ludolog_nonogram import hints

        return hints.play_out(view, work)

    def review(self, line: Sequence[api.Played], work: api.Work) -> api.Review:
        from ludolog_nonogram import review

        return review.review(line, work)
