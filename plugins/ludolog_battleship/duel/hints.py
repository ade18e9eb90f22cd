"""The heat map behind a hint, and the review that compares each shot with it."""

from collections.abc import Sequence

from ludolog.api import Clue, Figure, Hint, IllegalMove, Played, Remark, Review, Work, frozen
from ludolog.api.kit import Cell, cell_name
from ludolog_battleship.duel.bots import best_salvo
from ludolog_battleship.duel.odds import odds
from ludolog_battleship.duel.rules import Fire, View, guns, latest

_POOR = 0.5
_AS_GOOD = 0.97


@frozen
class HeatMap:
    """The focus of a hint: the chance of a hit in each open cell."""

    chances: tuple[tuple[Cell, float], ...]
    best: tuple[Cell, ...]


def hint(view: View, seat: int) -> Hint:
    if view.placing:
        raise IllegalMove("Hints begin once both fleets are placed.")
    chances, best = _weigh(view, seat)
    advice = f"{cell_name(best[0])} is best, at {chances[best[0]]:.0%}."
    if best[1:]:
        advice = f"Try {', '.join(map(cell_name, best))}."
    heat = HeatMap(tuple(chances.items()), tuple(best))
    return Hint((Clue(f"The numbers are the odds of a hit. {advice}", heat),), (Fire.at(best),))


def _weigh(view: View, seat: int) -> tuple[dict[Cell, float], list[Cell]]:
    """Return the odds in each cell, and the cells that the hard computer might fire at."""
    waters, count = view.waters[1 - seat], guns(view.shots, seat, view.salvo)
    return odds(waters, view.touching), best_salvo(waters, view.touching, count)


def _remark(grade: float, chance: float, most: float, best: list[Cell]) -> Remark:
    """Compare a turn's odds, added up, with those of the `best` cells."""
    if best[1:]:
        text = f"Worth {chance:.1f} hits; the hint's, {most:.1f}"
    elif grade >= _AS_GOOD:
        text = f"{chance:.0%} odds, as good as any"
    else:
        text = f"{chance:.0%} odds; {cell_name(best[0])} had {most:.0%}"
    return Remark(text, "good" if grade >= _AS_GOOD else "bad" if grade < _POOR else "neutral")


def review(line: Sequence[Played], work: Work) -> Review:
    """Judge the shots of the seat from whose side the match is shown."""
    values: list[float | None] = [None] * (len(line) + 1)
    remarks = {}
    grades, expected, fired, hits = [], 0.0, 0, 0
    # A shot that was taken back has no place on the graph, but counts in the figures.
    moves = [(0, other) for played in line for other in played.rewound] + [*enumerate(line, 1)]
    for done, (number, played) in enumerate(moves, 1):
        work.progress(done / len(moves))
        view, enemy = played.before, 1 - played.seat
        if not isinstance(played.move, Fire) or played.seat != view.near:
            continue
        chances, best = _weigh(view, played.seat)
        chance, most = (sum(map(chances.__getitem__, it)) for it in (played.move.cells, best))
        grade = min(chance / (most or 1), 1)
        grades.append(grade)
        expected += chance
        fired += len(best)
        hits += sum(shot.hit for shot in latest(played.after.waters[enemy].shots))
        if not number:
            continue
        remarks[number] = _remark(grade, chance, most, best)
        values[number] = round(100 * grade)
    turn, ideal = ("salvo", "hint's") if line[0].before.salvo else ("shot", "best")
    title = f"Each {turn}'s odds, as % of the {ideal}"
    if not grades:
        return Review(title, tuple(values), remarks, summary="No shot has been fired.")
    summary = f"{hits} of {fired} shots hit; their odds added up to {expected:.1f}."
    if rewound := len(grades) - len(remarks):
        summary += f" {turn.title()}s taken back, and counted: {rewound}."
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
