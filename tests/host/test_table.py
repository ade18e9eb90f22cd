import pytest

from ludolog.api import SPECTATOR, Copy, IllegalMove, Key, Press, Tap
from ludolog.base.errors import PluginError
from ludolog.base.workers import Inline, Job
from ludolog.present.table import Table
from tests.host.toys import Add, Count, Dice, Duel, added, install


class Heard(list):
    def changed(self):
        pass

    said = refused = requested = list.append


class Later:
    """Holds slow calls until the test lets them finish."""

    def __init__(self):
        self.waiting = []

    def submit(self, call, done, failed, progress=None):
        self.waiting.append((job := Job(), call, done))
        return job

    def finish(self):
        while self.waiting:
            job, call, done = self.waiting.pop(0)
            if not job.cancelled:
                done(call())


def sit(match, runner=None):
    table = Table(match, runner or Inline(), heard := Heard())
    table.sync()
    return table, heard


def test_nodes_controls_and_keys_play_their_moves(toys):
    table, heard = sit(toys.new("count"))
    gestures = [
        Tap("board", 0.5, 0.5),
        Tap("board", 1.5, 0.5),
        Press("two"),
        Press("off"),
        Key("t"),
    ]
    assert [table.gesture(gesture) for gesture in gestures] == [True, False, True, False, True]
    assert (added(table.match), heard) == ((1, 2, 2), [])


def test_a_refusal_says_why_and_points_until_the_next_move(toys):
    table, heard = sit(toys.new("count"))
    table.play(Add(7))
    assert ([str(error) for error in heard], table.frame().focus) == (["Add 1, 2 or 3."], 7)
    table.play(Add(1))
    assert table.frame().focus is None


def test_requests_are_carried_out(toys):
    table, heard = sit(toys.new("count"))
    table.gesture(Press("copy"))
    assert (heard, table.ui) == (["Copied", Copy("text")], "copied")
    for amount in (1, 3, 2):
        table.play(Add(amount))
    table.gesture(Press("back"))
    assert added(table.match) == (1,) and table.match.unranked
    table.gesture(Press("roll"))
    assert len(added(table.match)) == 2


def test_slow_work_for_a_position_that_has_passed_is_dropped(toys):
    table, _ = sit(toys.new("count"), later := Later())
    assert table.scene().message == "None"
    table.gesture(Press("roll"))
    table.play(Add(2))
    table.scene()
    later.finish()
    assert (added(table.match), table.scene().message, table.work) == ((2,), "997", {})


def test_a_hint_comes_in_stages_and_unranks(toys):
    table, _ = sit(toys.new("count"))
    stages = []
    for _ in range(3):
        table.hint()
        stages.append((table.clue, table.focus, table.hint_label))
    assert stages == [("Look", "here", "Next"), ("Add three", None, "Play it"), ("", None, "Hint")]
    assert added(table.match) == (3,) and "hint" in table.match.unranked


def test_the_solver_plays_step_by_step_and_can_be_stopped(toys):
    table, _ = sit(toys.new("count", {"goal": 6}))
    table.hint()
    table.play_out()
    table.step()
    table.cancel()
    table.step()
    assert added(table.match) == (1,)
    table.play_out()
    while table.script:
        table.step()
    assert table.match.outcome and "solver" in table.match.unranked


def test_a_bot_that_was_cut_off_answers_on_reopening(toys):
    table, _ = sit(toys.new("duel"), Later())
    table.play(Add(1))
    assert not table.active and not table.gesture(Press("two"))
    again, _ = sit(toys.open(table.match.id))
    assert len(added(again.match)) == 2 and again.active
    again.undo()
    assert added(again.match) == ()


def test_two_people_hand_the_tablet_over(toys):
    table, _ = sit(toys.new("duel", {"opponent": "human"}))
    assert (table.viewer, table.handover) == (SPECTATOR, 0)
    table.take_over()
    table.gesture(Press("copy"))
    table.play(Add(3))
    assert (table.viewer, table.handover, table.active) == (0, 1, False)
    table.cover()
    assert (table.match.view(table.viewer).added, table.ui) == ((0,), None)
    table.take_over()
    assert (table.viewer, table.handover, table.ui) == (1, None, None)
    table.gesture(Press("copy"))
    table.cover()
    table.take_over()
    assert table.ui == "copied"


def test_a_bot_whose_move_was_not_stored_is_asked_again(toys):
    table, heard = sit(toys.new("duel"), later := Later())
    table.play(Add(1))
    driver = toys.library.log.database.driver
    driver.execute("PRAGMA query_only=ON")
    later.finish()
    assert (len(heard), added(table.match)) == (1, (1,))
    driver.execute("PRAGMA query_only=OFF")
    table.gesture(Press("two"))
    later.finish()
    assert len(added(table.match)) == 2


@pytest.mark.parametrize("result", ["raise", "exit", None])
@pytest.mark.parametrize(
    ("base", "method", "action"),
    [
        (Count, "apply", Press("two")),
        (Count, "outcome", Press("two")),
        (Count, "tally", Press("two")),
        (Count, "scene", Press("two")),
        (Count, "interact", Press("pair")),
        (Count, "hint", "hint"),
        (Count, "play_out", "play_out"),
        (Dice, "chance", Press("two")),
        (Dice, "turn", Press("two")),
        (Duel, "view", Press("two")),
    ],
)
def test_a_faulty_game_gives_a_message_and_writes_nothing(host, base, method, action, result):
    if result is None and method in ("outcome", "interact"):
        result = "nonsense"
    broken = []

    def fault(self, *arguments):
        if not broken:
            return getattr(base, method)(self, *arguments)
        if result in ("raise", "exit"):
            raise {"raise": ZeroDivisionError, "exit": SystemExit}[result]
        return result

    match = install(host, type("Faulty", (base,), {method: fault})()).new(base.info.id)
    table, heard = sit(match)
    before = list(host.library.events(match.id))
    broken.append(True)
    getattr(table, action)() if isinstance(action, str) else table.gesture(action)
    assert [type(error) for error in heard] == [PluginError]
    assert base.info.id in str(heard[0]) and not isinstance(heard[0], IllegalMove)
    assert list(host.library.events(match.id)) == before


def test_the_computers_move_does_not_drop_a_request_made_meanwhile(host):
    table, heard = sit(host.new("battleship"), later := Later())
    table.play(table.rules.read_move(table.match.view(0), "random"))
    later.finish()
    assert ([position.seat for position in table.match.cursor.line()[1:]], heard) == ([1, 0], [])
