"""Deals."""

from random import Random

from ludolog_sliding.rules import Deal, Shape, Tiles, deal_of, is_solvable, is_solved


def deal(shape: Shape, rng: Random) -> Deal:
    """Return any solvable position but the goal, each as likely as the next."""
    order = list(range(shape.cells))
    while True:
        rng.shuffle(order)
        tiles = Tiles(order, shape)
        if is_solvable(tiles) and not is_solved(tiles):
            return deal_of(tiles)
