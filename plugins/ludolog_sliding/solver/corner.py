"""A board whose top row or left column is finished is a smaller board in disguise."""

from ludolog_sliding.rules import Shape, Tiles


def lines(shape: Shape) -> tuple[range, ...]:
    """Return the cells to finish next: the shorter of the top row and the left column.

    A square has both: its top row, and the left column below that.
    """
    row, column = range(shape.columns), range(0, shape.cells, shape.columns)
    return (row, column[1:]) if shape.square else (min(row, column, key=len),)


def is_placed(tiles: Tiles, cells: range) -> bool:
    return all(tiles[cell] == cell + 1 for cell in cells)


def unsolved_corner(tiles: Tiles, cells: int) -> tuple[Tiles, list[int]]:
    """Peel off finished `lines` while the board has more than so many cells.

    Return what is left as a board of its own, and the real number of each of its tiles.
    """
    names = list(range(len(tiles)))
    while len(tiles) > cells and all(is_placed(tiles, line) for line in lines(tiles.shape)):
        rows, columns = tiles.shape
        inner = sorted(set(range(len(tiles))).difference(*lines(tiles.shape)))
        kept = [0, *(cell + 1 for cell in inner[:-1])]
        shape = Shape(rows - (rows >= columns), columns - (columns >= rows))
        tiles = Tiles((kept.index(tiles[cell]) for cell in inner), shape)
        names = [names[tile] for tile in kept]
    return tiles, names
