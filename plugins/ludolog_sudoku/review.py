"""Judges a line of play: where it first went wrong, and where the player thought longest."""

from collections.abc import Sequence

from ludolog.api import Figure, Played, Remark, Review, Work
from ludolog.api.kit import clock, longest_thinks
from ludolog_sudoku.checks import first_wrong, without
from ludolog_sudoku.grid import Grid, fits
from ludolog_sudoku.rules import Place, State, cell_of
from ludolog_sudoku.solver import a_solution


def review(line: Sequence[Played], work: Work) -> Review:
    first: State = line[0].before
    thinks = longest_thinks(line)
    remarks = {number: Remark(text) for number, text in thinks.items()}
    figures = []
    if thinks:
        longest = clock(max(played.seconds for played in line))
        figures.append(Figure("Longest think", longest, key="longest_think"))
    if first.design:
        blanks = (first.grid.count(0), *(played.after.grid.count(0) for played in line))
        return Review("Blank cells", blanks, remarks, figures=tuple(figures))

    wrong_at, solution = first_wrong(first, work)
    values = [_to_go(first.grid, solution)]
    mistakes: list[int] = []
    rewound = 0
    for number, played in enumerate(line, 1):
        work.progress(number / len(line), "Reviewing")
        after: State = played.after
        move, was_solvable = played.move, wrong_at is None
        if taken_back := sum(_was_wrong(other, solution, work) for other in played.rewound):
            text = f"{_digits(taken_back)} taken back here. {thinks.get(number, '')}"
            remarks[number] = Remark(text.strip(), "bad")
            rewound += taken_back
        if isinstance(move, Place):
            if not (was_solvable and fits(after.grid, solution)):
                wrong_at, solution = first_wrong(after, work, likely=solution)
            cell = cell_of(after, move)
            if move.digit and _is_wrong(after, cell, wrong_at, solution, work):
                text = "A wrong digit." if mistakes or rewound else "The first wrong digit."
                more = remarks[number].text if number in remarks else ""
                remarks[number] = Remark(f"{text} {more}".strip(), "bad")
                mistakes.append(number)
            elif wrong_at is None and not was_solvable and not taken_back:
                remarks[number] = Remark("Solvable again.", "good")
        values.append(_to_go(after.grid, solution))
    wrong = len(mistakes) + rewound
    summary = f"The first wrong digit is move {mistakes[0]}." if mistakes else "No wrong digit."
    if rewound:
        summary = f"{_digits(rewound)} taken back."
        summary += f" The first that stayed is move {mistakes[0]}." if mistakes else ""
    return Review(
        "Cells still to get right",
        tuple(values),
        remarks,
        figures=(Figure("Wrong digits", wrong, key="wrong_digits"), *figures),
        summary=summary,
    )


def _digits(count: int) -> str:
    return "1 wrong digit was" if count == 1 else f"{count:,} wrong digits were"


def _was_wrong(played: Played, likely: Grid, work: Work) -> bool:
    """Judge a move that is not on the line."""
    move, after = played.move, played.after
    if not (isinstance(move, Place) and move.digit):
        return False
    return _is_wrong(after, cell_of(after, move), *first_wrong(after, work, likely), work)


def _is_wrong(state: State, cell: int, first: int | None, solution: Grid, work: Work) -> bool:
    """Tell whether no solution holds a cell's digit with those before the first wrong one."""
    if first is None or state.grid[cell] == solution[cell]:
        return False
    doubtful = state.entered[state.entered.index(first) : -1]
    return first == cell or not a_solution(state.shape, without(state.grid, doubtful), work)


def _to_go(grid: Grid, solution: Grid) -> int:
    return sum(digit != right for digit, right in zip(grid, solution, strict=True))
