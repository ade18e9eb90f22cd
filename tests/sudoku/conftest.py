import pytest

from ludolog.api import Ask, Drag, Hold, Key, Press, Puzzle, Tap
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
        self.table = Table(match, Inline(), self)
        self.table.sync()

    def changed(self):
        self.table.scene()

    def requested(self, request):
        if not isinstance(request, Ask):
            self.requests.append(request)

    def prefer(self, **values):
        self.table.prefer({**self.table.preferences, **values})
        return self

    def at(self, name):
        node = self.nodes[name]
        return Tap("grid", node.x + 0.5, node.y + 0.5, name)

    def drag(self, *names):
        start, *points = map(self.at, names)
        for point, done in [*((it, False) for it in points), (points[-1], True)]:
            self.table.gesture(Drag(start, point.x, point.y, done))
        return self

    def hold(self, name):
        self.table.gesture(Hold(self.at(name)))
        return self

    def choices(self):
        """What the controls that open a question offer."""
        found = {}
        for key in self.controls.keys() & {"aids", "export", "target"}:
            press = self.table.rules.game.interact(self.state, self.table.frame(), Press(key))
            found |= {control.key: control for control in press.request.controls}
        return found

    def do(self, *gestures):
        """Tap cells ("r1c2"), type keys ("<up>") and press controls or choices (any other word)."""
        for gesture in gestures:
            if gesture in self.nodes:
                self.table.gesture(self.at(gesture))
            elif gesture.startswith("<"):
                name = gesture.strip("<>")
                self.table.gesture(Key(name.removeprefix("shift "), name.startswith("shift ")))
            elif gesture in self.controls:
                assert self.controls[gesture].enabled
                self.table.gesture(Press(gesture))
            else:
                choice = self.choices()[gesture]
                assert choice.enabled
                self.table.choose(choice)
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
    """Start a match on a grid's text or a setup, or deal one from options."""

    def sit(text=None, **options):
        if text is None:
            return Seat(host.new("sudoku", options, options.pop("seed", None)))
        setup = Setup(text) if isinstance(text, str) else text
        return Seat(host.begin(deal_puzzle(host.rules("sudoku"), Puzzle(setup))))

    return sit
