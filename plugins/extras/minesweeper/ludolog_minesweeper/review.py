"""Judges each dig by what could be known at the time."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from ludolog.api import Figure, Played, Remark, Review, Work, kit
from ludolog_minesweeper.field import cells_of, mask_of
from ludolog_minesweeper.odds import odds_of, percent
from ludolog_minesweeper.rules import BLAST, COVERED, DIGITS, Chord, Flag, View
from ludolog_minesweeper.solver import numbers_of, plain_facts


def review(line: Sequence[Played], work: Work) -> Review:
    last: View = line[-1].after
    remarks, kinds, known = {}, Counter[str](), 0
    for number, played in enumerate(line, 1):
        work.progress(number / len(line), "Reviewing")
        before, move = played.before, played.move
        cell = before.field.index((move.row, move.col))
        if isinstance(move, Flag):
            if move.on and last.mines and cell not in last.mines:
                remarks[number] = Remark("A wrong flag.", "bad")
            continue
        dug = mask_of(before.beside(cell, COVERED)) if isinstance(move, Chord) else 1 << cell
        if dug & ~known:  # What was proved safe stays so.
            known |= plain_facts(numbers_of(before))[0]
        if before.begun and dug & ~known and (judged := _judged(played, dug, work)):
            kind, remarks[number] = judged
            kinds[kind] += 1
    guesses = kinds["needless"] + kinds["forced"]
    summary = [
        f"{kit.counted(guesses, 'guess', 'guesses')}"
        + f", {kinds['needless']} with a safe cell known" * bool(guesses)
        + f", and {kit.counted(kinds['unknown'], 'dig')} not judged" * bool(kinds["unknown"])
        + ".",
        *([remarks[len(line)].text] if last.lost else []),
    ]
    for number, think in kit.longest_thinks(line).items():
        said = remarks.get(number, Remark(""))
        remarks[number] = Remark(f"{said.text} {think}".strip(), said.tone)
    views = [line[0].before, *(played.after for played in line)]
    values = tuple(view.covered - view.total for view in views)
    figures = (Figure("Guesses", guesses, key="guesses"), *_pace(line))
    return Review("Cells to clear", values, remarks, figures=figures, summary=" ".join(summary))


def _judged(played: Played, dug: int, work: Work) -> tuple[str, Remark] | None:
    """Judge a move by its riskiest cell: as a "needless" or a "forced" guess, or as "unknown"."""
    odds, name, lost = odds_of(played.before, work), played.before.field.name, played.after.lost
    if not odds.exact:
        return "unknown", Remark("The odds of this dig are too much to count.")
    cells = played.after.showing(BLAST) if lost else dug
    cell = max(cells_of(cells), key=odds.risks.__getitem__)
    best = min(odds.risks, key=odds.risks.__getitem__)
    risk, least = odds.risks[cell], odds.risks[best]
    if risk == 0:
        return None
    text = f"{name(cell)} was {'a losing' if lost else 'a'} guess, at a {percent(risk)} risk."
    if risk == 1:
        text = f"{name(cell)} was certainly a mine."
    text += f" {_better(name(best), least, risk)}"
    return "forced" if least else "needless", Remark(text, "neutral" if risk == least else "bad")


def _better(name: str, least: Fraction, risk: Fraction) -> str:
    if least == 0:
        return f"{name} was known to be safe."
    return "No cell was safer." if least == risk else f"{name} was safer, at {percent(least)}."


def _pace(line: Sequence[Played]) -> list[Figure]:
    """Give the 3BV, which needs the mines, and its rate from the first dig on."""
    last: View = line[-1].after
    if not last.mines:
        return []
    field, mines = last.field, mask_of(last.mines)
    whole, done = (field.least_digs(mines, it) for it in (field.whole, last.showing(DIGITS)))
    seconds = sum(it.seconds for played in line[1:] for it in (played, *played.rewound))
    figures = [Figure("3BV", whole if last.won else f"{done} of {whole}", key="3bv")]
    if seconds >= 1:
        figures.append(Figure("3BV/s", f"{done / seconds:.2f}", key="3bv-rate"))
    return figures
