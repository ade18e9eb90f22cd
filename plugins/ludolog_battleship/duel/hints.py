"""The heat map behind a hint, and the review that compares each shot with it."""

from collections.abc import Sequence

from ludolog.api import Clue, Figure, Hint, IllegalMove, Played, Remark, Review, Work, frozen
from ludolog.api.kit import Cell, cell_name
from ludolog_battleship.duel.odds import odds
from ludolog_battleship.duel.rules import Fire, View

_POOR = 0.5
_AS_GOOD = 0.97


@frozen
class HeatMap:
    """The focus of a hint: the chance of a hit in each open cell."""

    chances: tuple[tuple[Cell, float], ...]
    best: Cell


def hint(view: View, seat: int) -> Hint:
    if view.placing:
        raise IllegalMove("Hints begin once both fleets are placed.")
    chances = odds(view.waters[1 - seat], view.touching)
    best = max(chances, key=chances.__getitem__)
    text = f"The numbers are the odds of a hit. {cell_name(best)} is best, at {chances[best]:.0%}."
    return Hint((Clue(text, HeatMap(tuple(chances.items()), best)),), (Fire(*best),))


def review(line: Sequence[Played], work: Work) -> Review:
    """Judge the shots of the seat from whose side the match is shown."""
    values: list[float | None] = [None] * (len(line) + 1)
    remarks = {}
    grades, expected, hits = [], 0.0, 0
    # A shot that was taken back has no place on the graph, but counts in the figures.
    moves = [(0, other) for played in line for other in played.rewound] + [*enumerate(line, 1)]
    for done, (number, played) in enumerate(moves, 1):
        work.progress(done / len(moves))
        view, enemy = played.before, 1 - played.seat
        if not isinstance(played.move, Fire) or played.seat != view.near:
            continue
        chances = odds(view.waters[enemy], view.touching)
        best = max(chances, key=chances.__getitem__)
        chance = chances[played.move.row, played.move.col]
        grade = chance / (chances[best] or 1)
        grades.append(grade)
        expected += chance
        hits += played.after.waters[enemy].shots[-1].hit
        if not number:
            continue
        if grade >= _AS_GOOD:
            remarks[number] = Remark(f"{chance:.0%} odds, as good as any", "good")
        else:
            text = f"{chance:.0%} odds; {cell_name(best)} had {chances[best]:.0%}"
            remarks[number] = Remark(text, "bad" if grade < _POOR else "neutral")
        values[number] = round(100 * grade)
    title = "Each shot's odds, as % of the best"
    if not grades:
        return Review(title, tuple(values), remarks, summary="No shot has been fired.")
    summary = f"{hits} of {len(grades)} shots hit; their odds added up to {expected:.1f}."
    if rewound := len(grades) - len(remarks):
        summary += f" Shots taken back, and counted: {rewound}."
    return Review(
        title,
        tuple(values),
        remarks,
        figures=(
            Figure("Aim", f"{sum(grades) / len(grades):.0%}", key="aim"),
            Figure("Luck", f"{hits - expected:+.1f}", key="luck"),
        ),
        summary=summary,
    )
