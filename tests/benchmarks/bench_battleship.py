"""Battleship: the computer's strength and speed, and the puzzle's solver beside CP-SAT."""

from collections import Counter, defaultdict
from functools import partial
from random import Random
from statistics import fmean, median
from time import process_time

from ortools.sat.python import cp_model

from ludolog.api import Work, read_text
from ludolog_battleship.duel import bots, rules
from ludolog_battleship.puzzle.reduction import reduce
from ludolog_battleship.puzzle.rules import State, imbalance, solved, suits_givens
from ludolog_battleship.ships import berths
from tests.battleship import reference
from tests.battleship.playing import PUZZLE, generate, setup_of
from tests.benchmarks.report import report, timed
from tests.corpus import corpus_folder

GAMES = 2000
TUNINGS = {
    "default": {},
    "no presolve, probing or LP": {
        "cp_model_presolve": False,
        "linearization_level": 0,
        "cp_model_probing_level": 0,
    },
}
PEER_SECONDS = 30


def strength():
    for level, target in ("easy", {}), ("medium", {"at_most": 66}), ("hard", {"at_most": 45.2}):
        rng = Random(1)
        shots = [bots.shots_to_sink(level, True, rng) for _ in range(GAMES)]
        detail = f"median {median(shots):g}, {GAMES} games"
        report(f"battleship {level}, mean", fmean(shots), "shots", detail=detail, **target)


def thinking():
    rng, seconds = Random(1), []
    for _ in range(50):
        fleet, shots = rules.random_fleet(True, rng), ()
        while len(rules.sunk(shots)) < len(fleet):
            aim = partial(bots.aim, "hard", rules.survey(fleet, shots), True, rng)
            seconds.append(timed(aim))
            shots = rules.fire(fleet, shots, aim())
    detail = f"median {1000 * median(seconds):.2g} ms"
    report("battleship hard, slowest shot", 1000 * max(seconds), "ms", at_most=50, detail=detail)


def cp_sat_model(setup):
    """A Boolean for each berth. Ships are apart if no 2×2 block meets two of them."""
    model = cp_model.CpModel()
    on_cell, on_block = defaultdict(list), defaultdict(list)
    for length, number in Counter(setup.fleet).items():
        chosen = []
        for ship in berths(length, setup.rows, setup.cols):
            if suits_givens(setup, ship):
                chosen.append(used := model.new_bool_var(""))
                cells = ship.cells()
                for cell in cells:
                    on_cell[cell].append(used)
                for block in {(r + a, c + b) for r, c in cells for a in (0, 1) for b in (0, 1)}:
                    on_block[block].append(used)
        model.add(sum(chosen) == number)
    for used in on_block.values():
        model.add_at_most_one(used)
    filled = {cell: model.new_bool_var("") for cell in setup.cells()}
    for cell, is_ship in filled.items():
        model.add_exactly_one([~is_ship, *on_cell[cell]])
        if setup.given(cell) != ".":
            model.add(is_ship == (setup.given(cell) != "w"))
    for axis, tallies in enumerate((setup.row_tallies, setup.col_tallies)):
        for line, tally in enumerate(tallies):
            model.add(sum(filled[cell] for cell in filled if cell[axis] == line) == tally)
    return model


class Counting(cp_model.CpSolverSolutionCallback):
    found = 0

    def on_solution_callback(self):
        self.found += 1


def cp_sat(**parameters):
    solver = cp_model.CpSolver()
    for name, value in {"num_workers": 1, **parameters}.items():
        setattr(solver.parameters, name, value)
    return solver


def cp_sat_count(model, **parameters):
    counting = Counting()
    cp_sat(enumerate_all_solutions=True, **parameters).solve(model, counting)
    return counting.found


def csplib():
    """Both sides find the solution and prove it the only one. CP-SAT's model is built untimed."""
    boards = PUZZLE.read_puzzles(read_text(corpus_folder() / reference.PROLOG))
    ours, peers = 0.0, dict.fromkeys(TUNINGS, 0.0)

    def count_one(count):
        if count() != 1:
            raise SystemExit("A board does not have exactly one solution.")

    for board in boards:
        solve, model = partial(PUZZLE.solve, board.setup, 2, Work()), cp_sat_model(board.setup)
        ours += timed(partial(count_one, lambda solve=solve: solve().count))
        for name, parameters in TUNINGS.items():
            peers[name] += timed(partial(count_one, partial(cp_sat_count, model, **parameters)))
    for name, theirs in peers.items():
        detail = f"{len(boards)} boards: {ours:.2f} s against {theirs:.2f} s"
        report(
            f"battleship-puzzle speed over CP-SAT ({name})",
            theirs / ours,
            at_least=1,
            detail=detail,
        )


def first_solutions(title, setups):
    """Each side finds one solution, in CPU time. CP-SAT's model is built untimed."""
    ours, peers, stopped = [], {name: [] for name in TUNINGS}, Counter()
    for setup in setups:
        start = process_time()
        text = PUZZLE.solve(setup, 1, Work()).text
        ours.append(process_time() - start)
        if not (solved(State(setup, text.replace("/", ""))) if text else imbalance(setup)):
            raise SystemExit("A board is not solved.")
        model = cp_sat_model(setup)
        for name, parameters in TUNINGS.items():
            start = process_time()
            status = cp_sat(max_time_in_seconds=PEER_SECONDS, **parameters).solve(model)
            peers[name].append(process_time() - start)
            stopped[name] += status == cp_model.UNKNOWN
    # CP-SAT must search to refute tallies that disagree, where we only add them up.
    solvable = [index for index, setup in enumerate(setups) if not imbalance(setup)]
    for name, theirs in peers.items():
        fair = sum(theirs[index] for index in solvable) / sum(ours)
        detail = (
            f"{len(setups)} boards: {sum(ours):.1f} s against {sum(theirs):.1f} s; slowest "
            f"{max(ours):.1f} s against {max(theirs):.1f} s; {fair:.2f} x on the {len(solvable)} "
            f"solvable ones; CP-SAT was stopped on {stopped[name]}"
        )
        ratio = sum(theirs) / sum(ours)
        report(f"{title}, speed over CP-SAT ({name})", ratio, at_least=1, detail=detail)


def minizinc():
    paths = sorted((corpus_folder() / reference.MINIZINC).glob("*.dzn"))
    first_solutions("MiniZinc's boards", [setup_of(read_text(path)) for path in paths])


def crowded():
    first_solutions("Seeded 15×15 boards", [reference.crowded(15, seed) for seed in range(12)])


def dealing():
    for size, tallies in (10, "all"), (15, "all"), (15, "hidden"):
        deals = [partial(generate, size, "hard", seed=n, tallies=tallies) for n in range(10)]
        seconds = [timed(deal, process_time) for deal in deals]
        name = f"battleship-puzzle, dealing a hard {size}×{size} with {tallies} tallies"
        report(name, median(seconds), "s", detail=f"slowest of 10: {max(seconds):.2f} s")


def reduction():
    rng = Random(1)
    clauses = [[n * rng.choice([1, -1]) for n in rng.sample(range(1, 9), 3)] for _ in range(20)]
    setup = setup_of(reduce(8, clauses))
    seconds = timed(partial(PUZZLE.solve, setup, 2**8, Work()))
    detail = f"a grid of {setup.rows}×{setup.cols}"
    report("battleship-puzzle, counting 8 variables and 20 clauses", seconds, "s", detail=detail)


def main():
    strength()
    thinking()
    csplib()
    minizinc()
    crowded()
    dealing()
    reduction()


if __name__ == "__main__":
    main()
