"""A Sudoku to print: the givens in bold, and in its answer the other digits in plain type."""

from ludolog.api import BadPuzzle, Scene, Work, evolve
from ludolog_sudoku import board, rules
from ludolog_sudoku.checks import first_wrong
from ludolog_sudoku.rules import Setup
from ludolog_sudoku.ui import Ui


def paper(setup: Setup, answer: bool, work: Work) -> Scene:
    if setup.design or setup.drill:
        raise BadPuzzle("A design or a practice position does not suit paper.")
    state = rules.start(evolve(setup, entries=(), notes=()))
    if answer:
        state = evolve(state, grid=first_wrong(state, work)[1])
    return Scene(board.draw(state, Ui(), board.Flags(), None))
