"""Any mix of actions on a sliding puzzle, against a model that keeps plain stacks."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from ludolog.api import IllegalMove
from ludolog.base.folders import Folders
from ludolog.host import Host, savefile, upkeep
from ludolog.matches.playback import Playback
from ludolog.matches.record import Record
from tests.host.test_savefile import exported


class Matches(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 99))
    def start(self, seed):
        self.folder = TemporaryDirectory()
        self.homes = 0
        self.host = self.new_home()
        self.match = self.host.new("sliding", {"size": 4}, seed)
        self.line, self.undone, self.made = [self.tiles(self.match)], [], 0
        self.events, self.saves = [], []

    def teardown(self):
        if hasattr(self, "host"):
            faults = [verdict.fault for verdict in upkeep.verify(self.host)]
            self.host.close()
            self.folder.cleanup()
            assert faults == [""]

    def new_home(self):
        self.homes += 1
        host = Host(Folders.under(Path(self.folder.name, str(self.homes))))
        if self.homes > 1:
            host.catalog = self.host.catalog  # Finding the games again takes longer than the rest.
        return host

    def tiles(self, match):
        return [int(tile) for tile in match.rules.position(match.view(0)).split()]

    @rule(step=st.sampled_from([-4, -1, 1, 4, 2]))
    def move(self, step):
        tiles = list(self.line[-1])
        gap = tiles.index(0)
        cell = (gap + step) % 16
        legal = abs(cell // 4 - gap // 4) + abs(cell % 4 - gap % 4) == 1
        try:
            self.match.play(0, [self.match.rules.read_move(self.match.view(0), str(tiles[cell]))])
        except IllegalMove:
            assert not legal
        else:
            assert legal
            tiles[gap], tiles[cell] = tiles[cell], 0
            self.line, self.undone, self.made = [*self.line, tiles], [], self.made + 1

    @precondition(lambda self: len(self.line) > 1)
    @rule()
    def undo(self):
        self.match.undo()
        self.undone.append(self.line.pop())

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.match.redo()
        self.line.append(self.undone.pop())

    @rule()
    def reopen(self):
        self.host.close()
        self.match = self.host.open(self.match.id)

    @rule()
    def export(self):
        self.saves.append(exported(self.host))

    @precondition(lambda self: self.saves)
    @rule(index=st.integers(0, 9))
    def import_an_old_save(self, index):
        save = self.saves[index % len(self.saves)]
        assert savefile.import_file(self.host, save) == [(self.match.id, "unchanged")]

    @rule()
    def move_house(self):
        save = exported(self.host)
        self.host.close()
        self.host = self.new_home()
        for old in [*self.saves[-1:], save]:
            savefile.import_file(self.host, old)
        self.match = self.host.open(self.match.id)

    @invariant()
    def the_replay_equals_the_live_state_and_the_past_stands(self):
        events = list(self.host.library.events(self.match.id))
        assert events[: len(self.events)] == self.events
        self.events = events
        replay = Playback(Record(events), self.match.rules, strict=True)
        assert self.tiles(replay) == self.tiles(self.match) == self.line[-1]
        assert replay.tally == self.match.tally == self.made
        assert (self.match.can_undo, self.match.can_redo) == (len(self.line) > 1, bool(self.undone))
        assert self.host.library.find(self.match.id).moves == len(self.line) - 1


TestMatches = Matches.TestCase
TestMatches.settings = settings(max_examples=25, stateful_step_count=30)
