"""Minesweeper as the host sees it, with its words and its notation."""

from collections.abc import Sequence
from random import Random

from ludolog import api
from ludolog.api import kit
from ludolog_minesweeper import generator, gestures, hints, review, rules, scene
from ludolog_minesweeper.info import INFO, measures
from ludolog_minesweeper.rules import BLAST, DIGITS, Chord, Dig, Flag, Move, Setup, State, View

Line = Sequence[tuple[int, Move]]


class Minesweeper(api.Game):
    info = INFO
    setup_type = Setup
    view_type = View
    moves = {"dig": Dig, "flag": Flag, "chord": Chord}
    first_ui = gestures.Ui()

    def check_options(self, options: api.Options) -> None:
        measures(options)

    def generate(self, options: api.Options, rng: Random, work: api.Work) -> Setup:
        marked, guessing = options["start"] == "marked", options["board"] == "classic"
        return generator.deal(*measures(options), rng, work, marked=marked, guessing=guessing)

    def start(self, setup: Setup) -> State:
        return rules.start(setup)

    def apply(self, state: State, seat: int, move: Move) -> State:
        return rules.apply(state, move)

    def outcome(self, state: State, tally: int) -> api.Outcome | None:
        seen = state.seen
        if seen.lost:
            return api.Outcome((), f"{seen.field.name(seen.cells.index(BLAST))} was a mine.")
        return api.Outcome(message="The field is clear!", timed=True) if seen.won else None

    def view(self, state: State, seat: int) -> View:
        return rules.view(state, seat)

    def disguise(self, setup: Setup, moves: Line, seat: int, rng: Random) -> tuple[Setup, Line]:
        state = rules.start(setup)
        for _, move in moves:
            state = rules.apply(state, move)
        return setup if rules.view(state, seat).mines else rules.reshuffled(state, rng), moves

    def scene(self, view: View, frame: api.Frame) -> api.Scene:
        return scene.scene(view, frame)

    def interact(self, view: View, frame: api.Frame, gesture: api.Gesture) -> api.Reaction | None:
        return gestures.interact(view, frame, gesture)

    def progress(self, view: View) -> float:
        return (len(view.cells) - view.covered) / (len(view.cells) - view.total)

    def sound(self, before: View, after: View) -> api.Sound:
        if after.lost:
            return api.Sound.HIT
        return api.Sound.PLACE if before.covered == after.covered else api.Sound.MISS

    def hint(self, view: View, seat: int, work: api.Work) -> api.Hint:
        return hints.hint(view, work)

    def review(self, line: Sequence[api.Played], work: api.Work) -> api.Review:
        return review.review(line, work)

    def describe(self, before: View, seat: int, move: Move, after: View) -> str:
        name = kit.cell_name((move.row, move.col))
        if isinstance(move, Flag):
            return f"{'Flag' if move.on else 'Unflag'} {name}"
        if before.start is not None:
            name = before.field.name(before.start)
        found = "a mine" if after.lost else kit.counted(before.covered - after.covered, "cell")
        return f"{'Dig' if isinstance(move, Dig) else 'Chord'} {name}: {found}"

    def write_move(self, move: Move) -> str:
        name = kit.cell_name((move.row, move.col))
        if isinstance(move, Flag):
            return f"{name}={'flag' if move.on else 'unflag'}"
        return f"{name}={'dig' if isinstance(move, Dig) else 'chord'}"

    def read_move(self, view: View, text: str) -> Move:
        name, _, verb = text.lower().partition("=")
        cell = kit.read_cell(name)
        if cell is None or verb not in ("", "dig", "chord", "flag", "unflag"):
            raise api.MalformedMove(
                f"{text!r:.40} is not a move. Write a cell such as B7 to dig it or to chord, "
                "or else B7=flag or B7=unflag."
            )
        if verb in ("flag", "unflag"):
            return Flag(*cell, verb == "flag")
        is_open = cell in view.field.grid and view.cells[view.field.index(cell)] in DIGITS
        return Chord(*cell) if verb == "chord" or (is_open and not verb) else Dig(*cell)

    def position(self, view: View) -> str:
        return "/".join(map("".join, _rows(view)))

    def diagram(self, view: View) -> str:
        lines = [["", *map(str, range(1, view.cols + 1))]]
        lines += [[kit.row_name(n), *row] for n, row in enumerate(_rows(view))]
        return kit.Grid(view.rows + 1, view.cols + 1).diagram(lambda it: lines[it[0]][it[1]])


def _rows(view: View) -> list[list[str]]:
    symbols = ["." if it == "0" else it for it in scene.symbols(view)]
    if view.start is not None:
        symbols[view.start] = "S"
    return [symbols[first : first + view.cols] for first in range(0, len(symbols), view.cols)]
