"""Sudoku, as the host sees it. What few runs need is imported late, to keep start-up quick."""

from collections.abc import Sequence
from random import Random

from ludolog.api import (
    Frame,
    Game,
    Gesture,
    Hint,
    Options,
    Outcome,
    Played,
    Puzzle,
    Reaction,
    Review,
    Scene,
    Solution,
    Transcript,
    Work,
    evolve,
)
from ludolog_sudoku import (
    actions,
    diagrams,
    generator,
    gestures,
    notation,
    rules,
    scene,
    solver,
    teaching,
)
from ludolog_sudoku.checks import Analysis, wrong_cells
from ludolog_sudoku.grid import read_grid, write_grid
from ludolog_sudoku.info import INFO
from ludolog_sudoku.moves import NAMES, Move, apply
from ludolog_sudoku.rules import Setup, State, Tally
from ludolog_sudoku.shape import shape_of
from ludolog_sudoku.ui import Ui


class Sudoku(Game):
    info = INFO
    setup_type = Setup
    moves = NAMES
    first_ui = Ui()
    first_tally = Tally()

    def check_options(self, options: Options) -> None:
        if options["mode"] == "practice":
            teaching.check_options(options)
        generator.check_options(options)

    def generate(self, options: Options, rng: Random, work: Work) -> Setup:
        if options["mode"] == "practice":
            from ludolog_sudoku.practice import deal

            return deal(options["technique"], rng, work)
        return generator.generate(options, rng, work)

    def complete(self, setup: Setup, options: Options, rng: Random, work: Work) -> Setup:
        design = rules.start(Setup(setup.givens, design=True, layout=setup.layout))
        if design.solution is None:
            return setup
        return generator.puzzle_from(design.shape, design.solution, options, rng, work)

    def public_setup(self, setup: Setup) -> Setup:
        return evolve(setup, solution="")

    def start(self, setup: Setup) -> State:
        return rules.start(setup)

    def apply(self, state: State, seat: int, move: Move) -> State:
        return apply(state, move)

    def tally(self, tally: Tally, before: State, seat: int, move: Move, after: State) -> Tally:
        return rules.tally(tally, move, after)

    def outcome(self, state: State, tally: Tally) -> Outcome | None:
        return rules.outcome(state, tally)

    def progress(self, view: State) -> float:
        return rules.progress(view)

    def scene(self, view: State, frame: Frame) -> Scene:
        return teaching.annotated(scene.scene(view, frame), view, frame)

    def interact(self, view: State, frame: Frame, gesture: Gesture) -> Reaction | None:
        return gestures.interact(view, frame, gesture)

    def analyse(self, view: State, work: Work) -> int | Analysis:
        if view.design:
            return actions.count_solutions(view, work)
        from ludolog_sudoku.grading import judge

        grade = judge(view.shape, view.givens, work).grade if view.loaded else 0.0
        return Analysis(grade, wrong_cells(view, work))

    def describe(self, before: State, seat: int, move: Move, after: State) -> str:
        return notation.describe(before, move, after)

    def write_move(self, move: Move) -> str:
        return notation.write_move(move)

    def read_move(self, view: State, text: str) -> Move | Reaction:
        return actions.typed(view, text)

    def position(self, view: State) -> str:
        from ludolog_sudoku.formats.writing import one_line

        return one_line(view.shape, view.grid)

    def diagram(self, view: State) -> str:
        return diagrams.drawn(view.shape, view.grid)

    def export(self, format: str, match: Transcript) -> str:
        from ludolog_sudoku.formats.writing import write

        return write(match.last, format) + "\n"

    def read_puzzles(self, text: str) -> list[Puzzle]:
        from ludolog_sudoku.formats import read_puzzles

        return read_puzzles(text)

    def solve(self, setup: Setup, limit: int, work: Work) -> Solution:
        givens = read_grid(setup.givens)
        shape = shape_of(givens, setup.layout)
        total, found = solver.solve(shape, givens, limit, work)
        if not total:
            return Solution(0, note=shape.first_clash(givens))
        return Solution(total, write_grid(found[0]))

    def grade(self, setup: Setup, work: Work) -> str:
        from ludolog_sudoku.grading import judge

        givens = read_grid(setup.givens)
        verdict = judge(shape_of(givens, setup.layout), givens, work)
        return f"Grade {verdict.grade:.1f}" if verdict.grade else verdict.technique

    def paper(self, setup: Setup, answer: bool, work: Work) -> Scene:
        from ludolog_sudoku.paper import paper

        return paper(setup, answer, work)

    def hint(self, view: State, seat: int, work: Work) -> Hint:
        from ludolog_sudoku.hints import hint

        return hint(view, work)

    def review(self, line: Sequence[Played], work: Work) -> Review:
        from ludolog_sudoku.review import review

        return review(line, work)
