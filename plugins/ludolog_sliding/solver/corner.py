"""A board whose top row and left column are finished is a smaller board in disguise."""

from ludolog_sliding.rules import Tiles, size_of


def lines(size: int) -> tuple[range, range]:
    """Return the cells of the top row, and those of the left column below it."""
    return range(size), range(size, size * size, size)


def is_placed(tiles: Tiles, cells: range) -> bool:
    return all(tiles[cell] == cell + 1 for cell in cells)


def unsolved_corner(tiles: Tiles, least: int) -> tuple[Tiles, list[int]]:
    """Peel off finished rows and columns in pairs, down to the size `least`.

    Return what is left as a board of its own, and the real number of each of its tiles.
    """
    names = list(range(len(tiles)))
    while (size := size_of(tiles)) > least and all(is_placed(tiles, line) for line in lines(size)):
        inner = [cell for cell in range(size, len(tiles)) if cell % size]
        kept = [0, *(cell + 1 for cell in inner[:-1])]
        tiles = bytes(kept.index(tiles[cell]) for cell in inner)
        names = [names[tile] for tile in kept]
    return tiles, names
