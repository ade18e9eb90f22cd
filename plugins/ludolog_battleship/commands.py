"""The commands that the plugin adds. Their docstrings are the help."""

from json import dumps
from random import Random

from ludolog.api import BadOption, read_text
from ludolog_battleship.duel import bots


def simulate(
    level: str = "hard",
    games: int = 1000,
    seed: int | None = None,
    touching: bool = True,
    json: bool = False,
) -> None:
    """Count the shots that the computer (easy, medium or hard) needs to sink random fleets."""
    from statistics import fmean, median

    level = level.lower()
    if level not in bots.LEVELS:
        raise BadOption(f"The level must be one of {', '.join(bots.LEVELS)}, not {level!r}.")
    if games < 1:
        raise BadOption("The number of games must be at least 1.")
    rng = Random(seed)
    shots = [bots.shots_to_sink(level, touching, rng) for _ in range(games)]
    mean, middle = round(fmean(shots), 3), median(shots)
    if json:
        print(dumps({"mean": mean, "median": middle}))
    else:
        print(f"Shots to sink a fleet: mean {mean:.2f}, median {middle:g}.")


def reduce(file: str) -> None:
    """Print a puzzle with as many solutions as a DIMACS formula has satisfying assignments."""
    from ludolog_battleship.puzzle import reduction

    print(reduction.reduce(*reduction.read_dimacs(read_text(file))))
