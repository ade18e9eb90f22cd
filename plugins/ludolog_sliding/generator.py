"""Deals."""

from random import Random

from ludolog_sliding.rules import Deal, is_solvable, is_solved


def deal(size: int, rng: Random) -> Deal:
    """Return any solvable position but the goal, each as likely as the next."""
    order = list(range(size * size))
    while True:
        rng.shuffle(order)
        if is_solvable(bytes(order)) and not is_solved(bytes(order)):
            return Deal(tuple(order))
