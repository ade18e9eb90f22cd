"""Small matches to test with, and a table to play them at."""

from random import Random

from ludolog.api import Drag, Key, Tap, Work
from ludolog.api.kit import read_cell
from ludolog.base.workers import Inline
from ludolog.drawing.shapes import walk
from ludolog.present.table import Table
from ludolog_battleship import Battleship, BattleshipPuzzle
from ludolog_battleship.drawing import MARGIN
from ludolog_battleship.duel import bots, rules
from ludolog_battleship.duel.rules import Setup

DUEL, PUZZLE = Battleship(), BattleshipPuzzle()
FLEET_TEXT = "A1-A5,C1-C4,E1-E3,G1-G3,I1-J1"
PLACE = DUEL.read_move(None, FLEET_TEXT)
FLEET = PLACE.ships
FLEET_CELLS = "A1 A2 A3 A4 A5 C1 C2 C3 C4 E1 E2 E3 G1 G2 G3 I1 J1".split()  # noqa: SIM905

SMALL = "3,2,1:3,0,1,2:2,1,1,2:l.../..../..../...."
SMALL_SOLUTION = "###./..../...#/#..#"
HIDDEN = "3,2,1:?,2,?,2:3,?,?,2:..../..../..../...."


def duel(*shots, touching=True, salvo=False):
    """Return a duel in which both seats have `FLEET`, after some shots by turns."""
    state = DUEL.start(Setup(touching, (FLEET, FLEET), salvo))
    for seat in (0, 1):
        state = DUEL.apply(state, seat, PLACE)
    for shot in shots:
        state = DUEL.apply(state, DUEL.turn(state), DUEL.read_move(None, shot))
    return state


def salvo_winner(levels, seed, aim=bots.aim):
    """Have two computers play Salvo with random fleets, and return the seat that wins."""
    rng, shots = Random(seed), [(), ()]
    fleets = [rules.random_fleet(True, rng) for _ in levels]
    while (winner := rules.winner(shots)) is None:
        seat = rules.gunner(shots)
        fleet, earlier = fleets[1 - seat], shots[1 - seat]
        guns = rules.guns(shots, seat, salvo=True)
        cells = aim(levels[seat], rules.survey(fleet, earlier), True, rng, guns)
        shots[1 - seat] = rules.fire(fleet, earlier, cells)
    return winner


def setup_of(line):
    (found,) = PUZZLE.read_puzzles(line)
    return found.setup


def generate(size, level, fleet="usual", seed=1, tallies="all"):
    options = {"size": size, "level": level, "fleet": fleet, "tallies": tallies}
    return PUZZLE.generate(options, Random(seed), Work())


def puzzle(*moves, line=SMALL):
    state = PUZZLE.start(setup_of(line))
    for move in moves:
        state = PUZZLE.apply(state, 0, PUZZLE.read_move(state, move))
    return state


def nodes(board):
    """Return a board's nodes by key, and check that no key is used twice."""
    every = [node for node, *_ in walk(board.nodes)]
    by_key = {node.key: node for node in every}
    assert len(by_key) == len(every)
    return by_key


def point(board, name):
    row, col = read_cell(name)
    return Tap(board, MARGIN + col + 0.5, MARGIN + row + 0.5)


class Seat:
    """A player at a real table. `heard` holds the messages and the refusals."""

    def __init__(self, match):
        self.match, self.heard = match, []
        self.table = Table(match, Inline(), self)
        self.table.sync()

    def changed(self):
        pass

    def said(self, text):
        self.heard.append(text)

    def refused(self, error):
        self.heard.append(str(error))

    @property
    def board(self):
        return self.table.scene().boards[0]

    def tap(self, *names):
        for name in names:
            self.table.gesture(point(self.board.key, name))

    def drag(self, first, last, done=True):
        start, end = point(self.board.key, first), point(self.board.key, last)
        self.table.gesture(Drag(start, end.x, end.y))
        if done:
            self.table.gesture(Drag(start, end.x, end.y, done=True))

    def keys(self, names):
        for name in names.split():
            self.table.gesture(Key(name))
