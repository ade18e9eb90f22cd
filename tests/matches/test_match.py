from datetime import date

import pytest

from ludolog.api import (
    REFEREE,
    SPECTATOR,
    BadOption,
    IllegalMove,
    Info,
    LudologError,
    Outcome,
    evolve,
    frozen,
)
from ludolog.base.errors import MatchChanged, UnknownGame
from ludolog.engine.dealing import deal
from ludolog.host import restart_job, upkeep
from ludolog.matches import clock
from ludolog.matches.playback import CHECKPOINT
from tests.host.toys import Add, Count, Duel, add, added, install


def kinds(host, match):
    return [event.kind for event in host.library.events(match.id)]


def test_a_move_after_undo_starts_a_branch_and_the_old_line_stays(toys):
    match = add(toys.new("count"), 1, 2)
    old = match.cursor
    match.undo()
    add(match, 3)
    again = toys.open(match.id[:5])
    assert (added(again), again.tally, again.can_redo) == ((1, 3), 3, False)
    again.jump(again.record.positions[old.seq])
    assert added(toys.open(match.id)) == (1, 2)


def test_redo_follows_the_line_visited_last_even_after_reopening(toys):
    match = add(toys.new("count"), 1, 2)
    old = match.cursor
    match.jump(match.record.root)
    add(match, 3, 3)
    match.jump(old)
    match.undo()
    match.undo()
    again = toys.open(match.id)
    again.redo()
    again.redo()
    assert (added(again), again.tally) == ((1, 2), 4)


def test_a_gesture_is_one_step_and_all_or_nothing(toys):
    match = toys.new("count")
    with pytest.raises(IllegalMove, match="Add 1, 2 or 3"):
        match.play(0, [Add(1), Add(9)])
    assert (kinds(toys, match), added(match), match.tally) == (["started"], (), 0)
    match.play(0, [Add(1), Add(2)])
    match.undo()
    assert (added(match), match.can_undo) == ((), False)
    match.redo()
    assert added(match) == (1, 2)


def test_the_end_seals_the_match(toys):
    match = add(toys.new("count", {"goal": 6}), 3, 3)
    assert kinds(toys, match)[-1] == "finished"
    assert toys.library.find(match.id).outcome == match.outcome
    for action in (match.undo, match.bookmark, lambda: match.play(0, [Add(1)])):
        with pytest.raises(IllegalMove, match="over"):
            action()


def test_undo_cannot_reroll_chance(toys):
    match = add(toys.new("dice"), 1, 1)
    first = added(match)
    match.undo()
    match.undo()
    assert (added(match), match.can_undo) == (first[:1], False)
    assert added(add(toys.open(match.id), 2, 3))[::2] == first[::2]
    assert len(set(first[::2])) == 3
    assert added(toys.new("dice")) != first[:1]


def test_undo_takes_back_the_bots_answer_and_unranks(toys):
    match = add(toys.new("duel"), 1, 2)
    line = added(match)
    assert not match.unranked
    match.undo()
    assert (added(match), match.bot_job()) == (line[:2], None)
    assert "secret" in toys.library.find(match.id).unranked
    match.jump(match.cursor.next)
    assert added(match) == line


def test_secrets_stay_until_the_end(toys):
    match = add(toys.new("duel"), 1)
    assert (match.view(0).added, match.viewers) == ((1, 0), (0,))
    for viewer in (1, REFEREE):
        with pytest.raises(LudologError, match="secret"):
            match.view(viewer)
    match.concede(Outcome((1,)))
    assert match.view(REFEREE).added == added(match)
    assert not any(verdict.fault for verdict in upkeep.verify(toys))


def test_between_people_secrets_rule_out_undo(toys):
    match = add(toys.new("duel", {"opponent": "human"}), 1, 2)
    assert (match.can_undo, match.viewer) == (False, SPECTATOR)
    for action in (match.undo, lambda: match.jump(match.record.root)):
        with pytest.raises(LudologError, match="no undo"):
            action()
    with pytest.raises(IllegalMove, match="turn"):
        match.play(1, [Add(1)])


def test_two_copies_of_a_match_cannot_both_move(toys):
    one = toys.new("count")
    two = toys.open(one.id)
    add(one, 1)
    with pytest.raises(MatchChanged):
        add(two, 2)
    assert added(add(two, 3)) == added(toys.open(one.id)) == (1, 3)


def test_the_clock_runs_only_in_play(toys, monkeypatch):
    now = [100.0]
    monkeypatch.setattr(clock.time, "monotonic", lambda: now[0])
    match = toys.new("count", {"goal": 6})
    for action in (match.resume, lambda: add(match, 3), match.pause, lambda: None):
        action()
        now[0] += 5
    again = toys.open(match.id)
    assert again.clock.read() == match.clock.read() == 10_000
    again.resume()
    now[0] += 2
    add(again, 3)
    now[0] += 50
    assert again.clock.read() == toys.library.find(match.id).clock == 12_000


def test_only_what_the_host_dealt_ranks(toys):
    def daily():
        return toys.begin(deal(toys.rules("count"), {}, day=date(2030, 1, 2)))

    dealt = toys.new("count")
    assert (dealt.unranked, daily().unranked) == ("", "")
    assert "first try" in daily().unranked
    assert "seed" in toys.new("count", seed=0).unranked
    assert "restarted" in toys.begin(restart_job(dealt)()).unranked
    dealt.mark_helped("hint")
    assert "hint" in toys.open(dealt.id).unranked


def test_restart_keeps_the_setup_unless_it_is_secret(toys):
    match = add(toys.new("dice"), 1)
    again = toys.begin(restart_job(match)())
    assert (added(again), again.tally, again.clock.read()) == (added(match)[:1], 0, 0)
    duel = toys.new("duel")
    assert restart_job(duel)().seed != duel.record.seed


@pytest.mark.parametrize("game", ["count", "dice", "duel"])
def test_playing_on_from_a_finished_match_makes_a_new_one(toys, game):
    match = add(toys.new(game), 1, 2)
    position, line = match.cursor, added(match)
    add(match, 3).concede(Outcome(()))
    before = kinds(toys, match)
    new = toys.play_from(match, position)
    assert (added(new), new.outcome, kinds(toys, match)) == (line, None, before)
    assert new.id != match.id and new.unranked
    new.undo()
    assert added(new) == line[: -1 if game == "count" else -2]


def test_every_position_of_a_long_line_can_be_reached(toys):
    amounts = [1 + number % 3 for number in range(CHECKPOINT * 10)]
    match = toys.new("count")
    match.play(0, [Add(amount) for amount in amounts])
    again = toys.open(match.id)
    for position in reversed(again.cursor.line()):
        assert again.state(position).added == tuple(amounts[: position.depth])
        assert position.tally == position.depth


def test_bookmarks_and_local_facts_last(toys):
    match = add(toys.new("count"), 1)
    match.bookmark("Before\nthe guess")
    match.bookmark(position=match.record.root)
    match.remove_bookmark(match.record.root)
    head = match.record.last.hash
    toys.library.rename(match.id, "Zoë's\0")
    toys.library.archive(match.id)
    assert toys.open(match.id).record.bookmarks == {1: "Before the guess"}
    found = toys.library.find(match.id)
    assert (found.name, found.archived, found.head) == ("Zoë's", True, head)


def test_a_match_without_its_plugin_lists_and_verifies(toys):
    match = add(toys.new("count"), 1)
    toys.rediscover()
    assert toys.library.games() == {"count": "Count"}
    assert toys.library.find(match.id).header.title == "Count"
    assert list(upkeep.verify(toys)) == [upkeep.Verdict(match.id, missing_game="count")]
    with pytest.raises(UnknownGame, match="count"):
        toys.open(match.id)


@frozen
class Plus:
    by: int


class CountAgain(Count):
    info = evolve(Count.info, rules_version=2)
    moves = {"plus": Plus}

    def apply(self, state, seat, move):
        return super().apply(state, seat, Add(move.by))

    def upgrade(self, version, name, data):
        return ("plus", {"by": data["amount"]}) if name == "add" else (name, data)


def test_old_payloads_are_upgraded_on_reading(toys):
    match = add(toys.new("count"), 1)
    stored = list(toys.library.events(match.id))
    install(toys, CountAgain()).open(match.id).play(0, [Plus(2)])
    assert added(toys.open(match.id)) == (1, 2)
    assert list(toys.library.events(match.id))[:2] == stored
    forgetful = type("Forgetful", (CountAgain,), {"upgrade": Count.upgrade})
    with pytest.raises(LudologError, match="is whole, but this version of 'count'"):
        install(toys, forgetful()).open(match.id)
    with pytest.raises(LudologError, match="needs rules version 2"):
        install(toys, Count()).open(match.id)


@pytest.mark.parametrize(
    ("options", "cause"), [({"gaol": 6}, "no option 'gaol'"), ({"goal": "7"}, "one of: 6, 999")]
)
def test_a_bad_option_is_named(toys, options, cause):
    with pytest.raises(BadOption, match=cause):
        toys.new("count", options)


@frozen
class Place:
    cell: tuple[int, int]
    colour: str
    marks: frozenset[str] = frozenset()


@frozen
class Skip:
    pass


@pytest.mark.parametrize(
    ("move", "text"),
    [
        (Add(2), "add:2"),
        (Skip(), "skip:"),
        (Place((1, -2), "red"), "place:[1,-2],red,[]"),
        (Place((0, 0), "true", frozenset(["b,c", "a"])), 'place:[0,0],"true",["a","b,c"]'),
    ],
)
def test_a_game_without_a_notation_gets_one(host, move, text):
    class Several(Count):
        info = Info(id="several", title="Several")
        moves = {"add": Add, "place": Place, "skip": Skip}

    rules = install(host, Several()).rules("several")
    assert (rules.write_move(move), rules.read_move(None, text)) == (text, move)


@pytest.mark.parametrize(
    ("opponent", "names", "label"),
    [
        ("computer", ["Player", "Computer 1", "Computer 2"], "Versus computer"),
        ("human", ["Player 1", "Player 2", "Player 3"], "3 players"),
    ],
)
def test_every_seat_gets_a_name_of_its_own(host, opponent, names, label):
    class Trio(Duel):
        info = Info(id="trio", title="Trio", seats=3)

    match = install(host, Trio()).new("trio", {"opponent": opponent})
    assert ([player.name for player in match.players], match.header.label) == (names, label)
