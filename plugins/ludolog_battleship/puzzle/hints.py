"""Help with a puzzle in play: hints, the rest of the solution, and the review."""

from collections.abc import Sequence

from ludolog.api import Clue, Figure, Hint, IllegalMove, Played, Remark, Review, Work
from ludolog.api.kit import Cell, TooHard, cell_name, clock, counted, longest_thinks
from ludolog_battleship.puzzle import rules, solver
from ludolog_battleship.puzzle.logic import SHORT_TRIAL, Logic, Step
from ludolog_battleship.puzzle.rules import OPEN, SHIP, WATER, Ink, Mark, State
from ludolog_battleship.puzzle.scene import Focus

_TRIALS = (2, SHORT_TRIAL, 4 * SHORT_TRIAL)
_MAX_TRIAL_CELLS = 225
_FIRST_EFFORT, _FURTHER_EFFORT = solver.MAX_EFFORT // 4, solver.MAX_EFFORT // 40
"""For a solution that has all the marks, and for each later question about some of them."""


class _Judge:
    """Asks the solver about a player's marks. `unsure` counts the questions that it gave up on."""

    def __init__(self, work: Work) -> None:
        self.work, self.left, self.unsure = work, solver.MAX_EFFORT // 2, 0

    def completion(self, state: State, steps: int) -> str | None:
        """Return a solution that has the marks, if one is found soon enough."""
        effort = solver.allowance(self.work, min(steps, self.left))
        try:
            if self.left > 0:
                return solver.solution(state, effort)
        except TooHard:
            pass
        finally:
            self.left -= effort.spent
        self.unsure += 1
        return None

    def answer(self, state: State) -> str:
        """Return a solution. Where there are several, it is one that keeps many of the marks."""
        setup, kept = state.setup, rules.first_state(state.setup).marks
        if state.marks != kept and (found := self.completion(state, _FIRST_EFFORT)):
            return found
        if (found := solver.solution(State(setup, kept), solver.allowance(self.work))) is None:
            raise IllegalMove("This puzzle has no solution.")
        for index, mark in enumerate(state.marks):
            more = kept[:index] + mark + kept[index + 1 :]
            agrees = mark in (OPEN, found[index])
            if other := found if agrees else self.completion(State(setup, more), _FURTHER_EFFORT):
                kept, found = more, other
        return found

    def refutes(self, state: State) -> bool:
        """Tell whether it is proved that no solution has the marks."""
        unsure = self.unsure
        return self.completion(state, _FURTHER_EFFORT) is None and self.unsure == unsure


def _wrong(state: State, answer: str) -> tuple[Cell, ...]:
    cells = zip(state.setup.cells(), state.marks, answer, strict=True)
    return tuple(cell for cell, mark, right in cells if mark not in (OPEN, right))


def _missing(state: State, answer: str) -> tuple[Cell, ...]:
    cells = zip(state.setup.cells(), state.marks, answer, strict=True)
    return tuple(cell for cell, mark, right in cells if right == SHIP != mark)


def _marks(ship: tuple[Cell, ...], water: tuple[Cell, ...]) -> tuple[Mark, ...]:
    # Water goes first, as the last ship cell ends the match.
    return tuple(Mark(cells, ink) for cells, ink in ((water, Ink.WATER), (ship, Ink.SHIP)) if cells)


def hint(state: State, work: Work) -> Hint:
    judge = _Judge(work)
    answer = judge.answer(state)
    if wrong := _wrong(state, answer):
        many = len(wrong) > 1
        these = "these marks" if many else "this mark"
        verdict, reason = f"{'are' if many else 'is'} wrong", f"No solution has {these}."
        if judge.unsure:
            verdict, reason = "may be wrong", f"A search finds a solution only without {these}."
        clues = Clue(f"{len(wrong)} of your marks {verdict}."), Clue(reason, Focus(wrong))
        return Hint(clues, (Mark(wrong, Ink.CLEAR),))
    logic = Logic(state.setup)
    known = logic.known(state)
    step = logic.step(*known)
    if state.marks.count(OPEN) <= _MAX_TRIAL_CELLS:
        for depth in _TRIALS:
            step = step or logic.trial(*known, depth, work)
    if step:
        return _explain(logic, step)
    cell = _missing(state, answer)[0]
    text = f"No short argument settles a cell, but a search finds a ship at {cell_name(cell)}."
    return Hint((Clue(text, Focus((cell,), (cell,))),), _marks((cell,), ()))


def _explain(logic: Logic, step: Step) -> Hint:
    ship, water, about = logic.cells(step.ship), logic.cells(step.water), logic.cells(step.about)
    if step.supposed is None:
        clues = [
            Clue(f"Look at {step.topic}.", Focus(about)),
            Clue(step.reason, Focus(about, ship, water)),
        ]
    else:
        cell, verdict = ship + water, "a ship" if ship else "water"
        clues = [
            Clue(f"Try each mark at {step.topic}, and see what follows.", Focus(cell)),
            Clue(step.reason, Focus(cell + about, *map(logic.cells, step.supposed))),
            Clue(f"So {step.topic} is {verdict}.", Focus(cell, ship, water)),
        ]
    return Hint(tuple(clues), _marks(ship, water))


def play_out(state: State, work: Work) -> list[Mark]:
    """Clear the wrong marks, and then mark the fleet a ship at a time."""
    answer = _Judge(work).answer(state)
    wrong, missing = _wrong(state, answer), _missing(state, answer)
    ships = [
        tuple(c for c in run.cells() if c in missing) for run in State(state.setup, answer).runs
    ]
    moves = [Mark(wrong, Ink.CLEAR)] if wrong else []
    return moves + [Mark(cells, Ink.SHIP) for cells in ships if cells]


def review(line: Sequence[Played], work: Work) -> Review:
    judge = _Judge(work)
    answer = judge.answer(line[-1].after)
    states: list[State] = [line[0].before, *(played.after for played in line)]
    values = [float(len(_missing(state, answer))) for state in states]
    remarks = {number: Remark(text) for number, text in longest_thinks(line).items()}

    def wrong_cell(moves: Sequence[Played], number: int) -> Cell | None:
        played = moves[number - 1]
        wrong = set(_wrong(played.after, answer)) - set(_wrong(played.before, answer))
        if not wrong or _passing(moves, number):
            return None
        # A puzzle from a file may have other solutions, and a mark that suits one is not wrong.
        return min(wrong) if judge.refutes(played.after) else None

    mistakes: list[int] = []
    rewound = 0
    for number, played in enumerate(line, 1):
        work.progress(number / len(line))
        others = played.rewound
        if taken_back := sum(bool(wrong_cell(others, n + 1)) for n in range(len(others))):
            remarks[number] = Remark(f"{counted(taken_back, 'wrong move')} taken back here", "bad")
            rewound += taken_back
        if cell := wrong_cell(line, number):
            truth = "a ship" if played.after.at(cell) == WATER else "water"
            what = "Wrong" if mistakes or rewound else "The first wrong mark"
            remarks[number] = Remark(f"{what}: {cell_name(cell)} is {truth}", "bad")
            mistakes.append(number)
    summary = "No mark was wrong."
    if rewound:
        summary = f"{counted(len(mistakes) + rewound, 'wrong move')}, {rewound:,} taken back."
    elif mistakes:
        summary = f"{counted(len(mistakes), 'wrong move')}; the first was move {mistakes[0]}."
    longest = clock(max(played.seconds for played in line))
    figures = (Figure("Longest think", longest, key="longest_think"),)
    return Review("Ship cells to find", tuple(values), remarks, figures=figures, summary=summary)


def _passing(line: Sequence[Played], number: int) -> bool:
    """Tell whether a move is a tap on the way to another mark: taps cycle a cell through all."""
    played, cells = line[number - 1], line[number - 1].move.cells
    return len(cells) == 1 and any(
        it.move.cells == cells and it.before == played.after for it in line[number : number + 1]
    )
