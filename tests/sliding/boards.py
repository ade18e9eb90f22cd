"""Positions and lines for the sliding puzzle's tests and benchmark."""

import csv
from math import isqrt
from random import Random

from ludolog.api import Played, Work
from ludolog_sliding.game import Sliding
from ludolog_sliding.options import options_for
from ludolog_sliding.rules import Shape, Slide, Tiles, deal_of, goal, is_solved, movable, slide

GAME = Sliding()


class Cancelled(Exception):
    pass


class Impatient(Work):
    calls = 0

    def progress(self, done=None, text=""):
        self.calls += 1
        if self.calls == 20:
            raise Cancelled


def shape(size):
    """A size is a square's side, or rows and columns."""
    return Shape(size, size) if isinstance(size, int) else Shape(*size)


def square(order):
    return Tiles(order, shape(isqrt(len(order))))


def board(text):
    return square(list(map(int, text.split())))


def solved(size):
    return goal(shape(size))


def dealt(size, seed):
    return GAME.start(GAME.generate(options_for(shape(size)), Random(seed), Work()))


def wander(tiles, steps, seed):
    """Return the moves of a random walk that never turns straight back."""
    rng, moves = Random(seed), [0]
    for _ in range(steps):
        moves.append(rng.choice([tile for tile in movable(tiles) if tile != moves[-1]]))
        tiles = slide(tiles, moves[-1])
    return moves[1:]


def scrambled(size, steps, seed):
    return line_of(solved(size), wander(solved(size), steps, seed))[-1].after


def line_of(tiles, moves):
    line = []
    for tile in moves:
        line.append(Played(tiles, 0, Slide(tile), GAME.apply(tiles, 0, Slide(tile)), 1.0))
        tiles = line[-1].after
    return line


def follow(tiles, work, most=1000):
    """Follow hints until the goal or for `most` moves, and return the positions on the way."""
    seen = [tiles]
    while not is_solved(tiles) and len(seen) <= most:
        (move,) = GAME.hint(tiles, 0, work).moves
        tiles = GAME.apply(tiles, 0, move)
        assert tiles not in seen
        seen.append(tiles)
    return seen


def solution(tiles, work):
    """Return the moves that `solve` gives, having checked them, and whether they are optimal."""
    answer = GAME.solve(deal_of(tiles), 2, work)
    moves = list(map(int, answer.text.split()))
    assert answer.count == 1
    assert GAME.outcome(line_of(tiles, moves)[-1].after, 0)
    return moves, answer.optimal


def published(path):
    """Return each board of a table of research instances with its optimal length, by its id."""
    with path.open(newline="") as file:
        return {
            int(row["id"]): (board(row["tiles_goal_blank_last"]), int(row["optimal_moves"]))
            for row in csv.DictReader(file)
        }
