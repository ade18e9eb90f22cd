"""One beam search in plain Python, for where there is no NumPy."""

from operator import itemgetter
from typing import TypeAlias

from ludolog.api.kit import Effort
from ludolog_sliding.rules import SWAPS, Tiles
from ludolog_sliding.solver.aim import PATIENCE, Aim

Trail: TypeAlias = "tuple[int, Trail] | None"
"""The last move and those before it. Positions share the moves that they have in common."""


def approach(tiles: Tiles, aim: Aim, width: int, effort: Effort) -> list[int]:
    """Return moves that bring the wanted tiles as close to their places as the beam gets."""
    cost, away, doors = aim.cost, aim.away, aim.doors
    blur = bytes((0, *(tile if aim.wanted[tile] else 255 for tile in range(1, len(tiles)))))
    blur = blur.ljust(256)
    least = sum(away[tile][cell] for cell, tile in enumerate(tiles))
    best: Trail = None
    layer = [(0, least, bytes(tiles), tiles.find(0), -1, best)]
    stalled = 0
    while least and stalled < PATIENCE:
        effort.spend(len(layer))
        stalled += 1
        # Ranking comes first, so that most of the moves that lose never get a board.
        ranked = [
            (price + cost[tile][gap] - cost[tile][cell], left, board, tile, cell, gap, trail)
            for price, left, board, gap, back, trail in layer
            for cell in doors[gap]
            if cell != back
            for tile in (board[cell],)
        ]
        ranked.sort(key=itemgetter(0))
        layer, seen = [], set()
        for price, left, board, tile, cell, gap, trail in ranked:
            board = board.translate(SWAPS[tile])
            if (key := board.translate(blur)) in seen:
                continue
            seen.add(key)
            left += away[tile][gap] - away[tile][cell]
            layer.append((price, left, board, cell, gap, (tile, trail)))
            if left < least:
                least, best, stalled = left, (tile, trail), 0
            if len(layer) == width:
                break
    moves = []
    while best:
        tile, best = best
        moves.append(tile)
    return moves[::-1]
