"""Judges a line of play: the wrong cells, and where the player thought longest."""

from collections.abc import Sequence
from functools import cache

from ludolog.api import Figure, Played, Remark, Review, Work, kit
from ludolog.api.kit import Cell
from ludolog_nonogram import solver
from ludolog_nonogram.lines import FILLED
from ludolog_nonogram.rules import Ink, State


def review(line: Sequence[Played], work: Work) -> Review:
    last: State = line[-1].after
    right = solver.answer(last, work)
    judge = solver.Solver(last.setup, kit.Effort(work, solver.EFFORT, "Reviewing"))
    sure = judge.begin() or []
    unsure = set(judge.blanks(sure))

    @cache
    def is_wrong(cell: Cell, filled: bool) -> bool:
        """Of a puzzle with several solutions, a mark is wrong only if none has it."""
        if filled == (right[cell[0]][cell[1]] == FILLED):
            return False
        return cell not in unsure or not judge.first(judge.suppose(sure, cell, filled))

    def wrong_in(played: Played) -> int:
        cells = {it for it in played.move.cells if played.before.at(it) != played.after.at(it)}
        ink = played.move.ink
        return sum(is_wrong(cell, ink is Ink.FILL) for cell in cells if ink is not Ink.CLEAR)

    def to_go(state: State) -> int:
        pairs = zip("".join(state.marks), "".join(right), strict=True)
        return sum((mine == FILLED) != (other == FILLED) for mine, other in pairs)

    thinks = kit.longest_thinks(line)
    remarks, total, first = {}, 0, 0
    for number, played in enumerate(line, 1):
        work.progress(number / len(line), "Reviewing")
        wrong, undone = wrong_in(played), sum(map(wrong_in, played.rewound))
        texts = [
            f"{kit.counted(wrong, 'wrong cell')}." * bool(wrong),
            f"{kit.counted(undone, 'wrong cell')} taken back here." * bool(undone),
            thinks.get(number, ""),
        ]
        if text := " ".join(filter(None, texts)):
            remarks[number] = Remark(text, "bad" if wrong or undone else "neutral")
        total += wrong + undone
        first = first or (number if total else 0)
    figures = [Figure("Wrong cells", total, key="wrong_cells")]
    if thinks:
        longest = kit.clock(max(played.seconds for played in line))
        figures.append(Figure("Longest think", longest, key="longest_think"))
    return Review(
        "Cells still to get right",
        (to_go(line[0].before), *(to_go(played.after) for played in line)),
        remarks,
        figures=tuple(figures),
        summary=f"The first wrong cell came at move {first}." if first else "No wrong cell.",
    )
