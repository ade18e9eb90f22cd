"""A QR code as a board, so that a front end draws it as it draws any game."""

from functools import lru_cache
from itertools import groupby

import segno

from ludolog.api import Board, Rect, Role

_BORDER = 3
_OVERLAP = 0.06
"""Keeps a seam from showing where two smoothed edges meet."""


@lru_cache(maxsize=8)
def qr_board(text: str, dark: bool) -> Board:
    """It is dark on light in both themes, since not every camera reads the reverse."""
    paper, ink = (Role.INK, Role.BACKGROUND) if dark else (Role.SURFACE, Role.INK)
    rows = [*segno.make_qr(text, error="m").matrix_iter(border=_BORDER)]
    nodes = [Rect("paper", 0, 0, len(rows), len(rows), paper, radius=1)]
    for y, row in enumerate(rows):
        x = 0
        for inked, run in groupby(row):
            width = len([*run])
            if inked:
                nodes.append(Rect(f"{x},{y}", x, y, width, 1 + _OVERLAP, ink))
            x += width
    return Board("qr", len(rows), len(rows), nodes)
