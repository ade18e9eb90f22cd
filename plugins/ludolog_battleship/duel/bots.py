"""The computer's three ways to aim. Each sees the enemy's waters as a player would."""

from collections.abc import Callable
from random import Random

from ludolog.api import evolve
from ludolog.api.kit import ARROWS, Cell
from ludolog_battleship.duel import rules
from ludolog_battleship.duel.odds import odds
from ludolog_battleship.duel.rules import CELLS, LENGTHS, Shot, Waters

LEVELS = ("easy", "medium", "hard")


def open_cells(waters: Waters) -> list[Cell]:
    fired = {shot.cell for shot in waters.shots}
    return [cell for cell in CELLS if cell not in fired]


def hunt_and_target(waters: Waters, touching: bool) -> list[Cell]:
    """Extend a row of hits, or else try beside a hit, or else hunt at random."""
    wrecks = [ship for ship in waters.ships if ship]
    settled = {cell for ship in wrecks for cell in ship.cells(margin=not touching)}
    hits = {shot.cell for shot in waters.shots if shot.hit} - settled
    cells = [cell for cell in open_cells(waters) if cell not in settled]
    beside, in_line = set(), set()
    for row, col in hits:
        for down, right in ARROWS.values():
            beside.add((row + down, col + right))
            if (row - down, col - right) in hits:
                in_line.add((row + down, col + right))
    return [c for c in cells if c in in_line] or [c for c in cells if c in beside] or cells


def _missed(waters: Waters, cell: Cell) -> Waters:
    return evolve(waters, shots=(*waters.shots, Shot(*cell, hit=False)))


def best_salvo(
    waters: Waters, touching: bool, guns: int, choose: Callable[[list[Cell]], Cell] = min
) -> list[Cell]:
    """Take the likeliest cell again and again, supposing that each unlikely shot has missed.

    The likeliest cells of one map lie side by side, and would mostly find the same ship."""
    cells: list[Cell] = []
    while len(cells) < guns:
        chances = {cell: it for cell, it in odds(waters, touching).items() if cell not in cells}
        best = max(chances.values())
        cells.append(choose([cell for cell, chance in chances.items() if chance == best]))
        if best < 0.5:
            waters = _missed(waters, cells[-1])
    return cells


def aim(level: str, waters: Waters, touching: bool, rng: Random, guns: int = 1) -> list[Cell]:
    """Choose a turn's cells."""
    if level == "hard":
        return best_salvo(waters, touching, guns, rng.choice)
    cells: list[Cell] = []
    while len(cells) < guns:
        likely = hunt_and_target(waters, touching) if level == "medium" else []
        cells.append(rng.choice(likely or open_cells(waters)))
        waters = _missed(waters, cells[-1])
    return cells


def shots_to_sink(level: str, touching: bool, rng: Random) -> int:
    """Let the computer fire at a random fleet until it is sunk, and count the shots."""
    fleet = rules.random_fleet(touching, rng)
    shots: tuple[Shot, ...] = ()
    while len(rules.sunk(shots)) < len(LENGTHS):
        shots = rules.fire(fleet, shots, aim(level, rules.survey(fleet, shots), touching, rng))
    return len(shots)
