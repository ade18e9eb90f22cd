"""Positions from our own puzzles for practising the techniques that are too rare to wait for.

A line has a grid, and then each candidate that earlier steps struck out, as its cell and digit.
`tests/sudoku/make_stock.py` writes them.
"""

STOCK = {}
