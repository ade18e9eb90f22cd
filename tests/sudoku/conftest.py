import pytest

from ludolog.api import Key, Press, Puzzle, Tap
from ludolog.base.workers import Inline
from ludolog.engine.dealing import deal_puzzle
from ludolog.host import Host
from ludolog.present.table import Table
from ludolog_sudoku.rules import Setup


class Seat:
    """A player at a real match, with no display."""

    def __init__(self, match):
        self.match = match
        self.messages, self.refusals, self.requests = [], [], []
        self.said = self.messages.append
        self.refused = self.refusals.append
        self.requested = self.requests.append
        self.table = Table(match, Inline(), self)
        self.table.sync()

    def changed(self):
        self.table.scene()

    def do(self, *gestures):
        """Tap cells ("r1c2"), type keys ("<up>") and press controls (any other word)."""
        for gesture in gestures:
            if gesture in self.nodes:
                node = self.nodes[gesture]
                self.table.gesture(Tap("grid", node.x + 0.5, node.y + 0.5, gesture))
            elif gesture.startswith("<"):
                name = gesture.strip("<>")
                self.table.gesture(Key(name.removeprefix("shift "), name.startswith("shift ")))
            else:
                assert self.controls[gesture].enabled
                self.table.gesture(Press(gesture))
        return self

    def type(self, *moves):
        for move in moves:
            self.table.play(self.match.rules.read_move(self.state, move))
        return self

    @property
    def state(self):
        return self.match.view(0)

    @property
    def position(self):
        return self.match.rules.position(self.state)

    @property
    def steps(self):
        return self.match.cursor.depth

    @property
    def nodes(self):
        return {node.key: node for node in self.table.scene().boards[0].nodes}

    @property
    def controls(self):
        return {control.key: control for control in self.table.scene().controls}

    @property
    def figures(self):
        return {figure.label: figure.value for figure in self.table.scene().figures}


@pytest.fixture
def host():
    with Host(bundled_only=True) as host:
        yield host


@pytest.fixture
def sit(host):
    """Start a match on a grid's text, or deal one from options."""

    def sit(text=None, **options):
        if text is None:
            return Seat(host.new("sudoku", options, options.pop("seed", None)))
        return Seat(host.begin(deal_puzzle(host.rules("sudoku"), Puzzle(Setup(text)))))

    return sit
