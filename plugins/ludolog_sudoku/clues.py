"""Turns a step's argument into clues that each fit a phone, with what each shows."""

import re
from collections.abc import Iterable, Iterator

from ludolog.api import Clue, evolve
from ludolog_sudoku.deduction import Marks, Pairs, Stage, Step
from ludolog_sudoku.focus import Focus, Link
from ludolog_sudoku.grid import members
from ludolog_sudoku.techniques import PAIRS, Technique

LONGEST = 170
"""The characters that fit in the keypad's place on a small phone."""
_LOCAL = 4.5
"""Above this rating, an argument shows every candidate, for it rests on where there are none."""


def explain(technique: Technique, step: Step, marks: Marks) -> tuple[Clue, ...]:
    """Return where to look, the stages of the argument if it has any, and its conclusion."""
    shown = {cell for cell, _ in step.struck}.union(
        step.cells, step.others, *(unit.cells for unit in step.units)
    )
    everywhere = technique.rating > _LOCAL
    notes = tuple((c, it) for c, it in enumerate(marks.digits) if everywhere or c in shown)
    units = step.units[:1] if technique in PAIRS else step.units
    look = Focus(units, targets=() if units else step.cells[:1], notes=notes if everywhere else ())
    clues = [Clue(step.look, look)]

    title = f"{technique.name}."
    earlier: tuple[Link, ...] = ()
    for stage in _joined([Stage(title), *step.stages] if step.stages else []):
        earlier = () if stage.fresh else earlier
        on, off = _truths(earlier + stage.links)
        cells = tuple(dict.fromkeys(cell for cell, _ in on + off))
        focus = Focus(step.units, cells, notes=notes, keys=on, off=off, earlier=earlier)
        clues.append(Clue(stage.text, evolve(focus, links=stage.links)))
        earlier += stage.links

    on, off = _truths(step.links)
    if step.off or not step.links:
        on = tuple(
            (c, d) for c in step.cells + step.others for d in members(marks.digits[c] & step.digits)
        )
        off = step.off
    whole = Focus(
        step.units,
        step.cells,
        step.placed[:1] if step.placed else (),
        notes=notes,
        keys=tuple(pair for pair in on if pair not in step.struck),
        struck=step.struck,
        others=step.others,
        off=tuple(pair for pair in off if pair not in step.struck),
        links=step.links,
    )
    return (*clues, *split(step.why if step.stages else f"{title} {step.why}", whole))


def split(text: str, focus: Focus) -> Iterator[Clue]:
    """Share a text's sentences out over as few clues as hold them."""
    for part in _joined(map(Stage, re.split(r"(?<=\.) ", text))):
        yield Clue(part.text, focus)


def _joined(stages: Iterable[Stage]) -> list[Stage]:
    joined: list[Stage] = []
    for stage in stages:
        last = joined[-1] if joined else None
        if last and not (stage.fresh and last.links) and len(last.text + stage.text) < LONGEST:
            joined[-1] = Stage(f"{last.text} {stage.text}", last.links + stage.links, last.fresh)
        else:
            joined.append(stage)
    return joined


def _truths(links: tuple[Link, ...]) -> tuple[Pairs, Pairs]:
    """Return the candidates that some links take as true, and those that they take as false."""
    truth = {
        (cell, claim.digit): true
        for start, end, strong in links
        for claim, true in ((start, not strong), (end, strong))
        for cell in claim.cells
    }
    return tuple(it for it in truth if truth[it]), tuple(it for it in truth if not truth[it])
