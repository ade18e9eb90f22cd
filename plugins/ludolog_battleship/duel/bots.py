"""The computer's three ways to aim. Each sees the enemy's waters as a player would."""

from collections.abc import Callable
from random import Random

from ludolog.api.kit import ARROWS, Cell
from ludolog_battleship.duel import rules
from ludolog_battleship.duel.odds import odds
from ludolog_battleship.duel.rules import CELLS, LENGTHS, Shot, Waters


def open_cells(waters: Waters) -> list[Cell]:
    fired = {shot.cell for shot in waters.shots}
    return [cell for cell in CELLS if cell not in fired]


def _anywhere(waters: Waters, touching: bool) -> list[Cell]:
    return open_cells(waters)


def _hunt_and_target(waters: Waters, touching: bool) -> list[Cell]:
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


def _likeliest(waters: Waters, touching: bool) -> list[Cell]:
    chances = odds(waters, touching)
    best = max(chances.values())
    return [cell for cell, chance in chances.items() if chance == best]


LEVELS: dict[str, Callable[[Waters, bool], list[Cell]]] = {
    "easy": _anywhere,
    "medium": _hunt_and_target,
    "hard": _likeliest,
}
"""By level, a function that lists the cells among which the computer draws."""


def aim(level: str, waters: Waters, touching: bool, rng: Random) -> Cell:
    return rng.choice(LEVELS[level](waters, touching))


def shots_to_sink(level: str, touching: bool, rng: Random) -> int:
    """Let the computer fire at a random fleet until it is sunk, and count the shots."""
    fleet = rules.random_fleet(touching, rng)
    shots: tuple[Shot, ...] = ()
    while len(rules.sunk(shots)) < len(LENGTHS):
        cell = aim(level, rules.survey(fleet, shots), touching, rng)
        shots = (*shots, rules.shoot(fleet, shots, cell))
    return len(shots)
