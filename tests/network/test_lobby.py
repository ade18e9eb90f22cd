"""Between rounds: the score, changes of game, and players who went away."""

import json

import pytest

from ludolog.api import LudologError
from ludolog.network.client import Plan
from tests.network.party import EIGHT, dealing_text
from tests.network.test_duel import placed
from tests.network.test_race import Clock

SUDOKU = Plan("sudoku", {"size": 4, "level": "easy"}, 300)


def points(player):
    return [person.points for person in player.room.people]


def give_up(party, *players):
    for player in players:
        player.concede()
    party.until(lambda: all(player.room.phase == "over" for player in players))


def change(party, plan, leader, *others):
    before = leader.welcome
    leader.change(plan)
    party.until(lambda: leader.welcome != before)
    party.until(lambda: all(one.welcome.options == leader.welcome.options for one in others))


def test_the_score_runs_over_games_and_a_restart(party, database_url):
    server = party.serve(database_url, deal=dealing_text(EIGHT))
    ann, bob = party.pair(server, "sliding")
    party.play(ann, "4", "4", "7", "8")
    assert points(ann) == [0, 0]
    party.play(bob, "7", "8")
    party.until(lambda: points(ann) == points(bob) == [1, 1])
    party.start(ann, bob)
    party.play(bob, "7", "8")
    give_up(party, ann, bob)
    assert points(ann) == [1, 3]
    change(party, Plan("battleship", {}), ann, bob)
    server.close()
    party.until(lambda: ann.state == bob.state == "offline")
    party.serve(database_url, server.port)
    party.until(lambda: ann.state == bob.state == "online")
    party.start(ann, bob)
    assert (ann.match.header.game, ann.welcome.limit) == ("battleship", 0)
    bob.concede()
    party.until(lambda: points(ann) == [2, 3])


def test_a_change_stands_everyone_down_and_leaves_the_last_round_in_sight(party):
    server = party.serve()
    ann, bob = party.pair(server, "sliding")
    give_up(party, ann, bob)
    bob.ready()
    party.until(lambda: ann.room.people[1].ready)
    change(party, SUDOKU, ann, bob)
    party.until(lambda: not bob.me.ready)
    cat = party.join(server, ann, "Cat")
    for player in (bob, cat):
        assert (player.welcome.label, player.welcome.limit) == ("4×4 · Easy", 300)
        assert player.ticket.title == "Sudoku"
        assert player.host.open(player.keep_match()).header.game == "sliding"
    party.start(ann, bob, cat)
    assert len(ann.position) == 16 and ann.position == bob.position == cat.position


def test_only_the_leader_changes_between_rounds_to_what_all_can_play(extras, party):
    server = party.serve()
    ann = party.create(server, "sliding")
    assert "2048" in ann.room.games
    bob, cat = party.join(server, ann), party.join(server, ann, "Cat", bundled_only=True)
    assert set(cat.room.games) == {"sudoku", "sliding", "battleship-puzzle"}
    assert (ann.leads, bob.leads) == (True, False)
    for plan in (Plan("battleship", {}), Plan("2048", {}), Plan("sudoku", {"mode": "design"})):
        ann.change(plan)
    bob.change(SUDOKU)
    party.until(lambda: bob.refusals)
    party.start(ann, bob, cat)
    ann.change(SUDOKU)
    party.until(lambda: len(ann.refusals) == 4)
    assert [str(refusal) for refusal in ann.refusals + bob.refusals] == [
        "Battleship is for 2 players, and the room has 3.",
        "Cat lacks 2048, or has other rules for it.",
        "In Sudoku, Design is for playing alone.",
        "The round has already begun.",
        "Only the room's host can change the game.",
    ]
    assert (ann.welcome.game, ann.room.games) == ("sliding", ())
    ann.leave()
    give_up(party, bob, cat)
    change(party, SUDOKU, bob, cat)


def test_a_race_that_nobody_can_win_is_refused(party):
    ann = party.create(party.serve(), "sudoku", mode="design")
    assert (ann.state, ann.problem) == ("closed", "In Sudoku, Design is for playing alone.")


def test_no_solution_is_sent_before_the_round_is_over(party):
    server = party.serve()
    ann, bob = party.pair(server, "sudoku", level="easy")
    cat = party.join(server, ann, "Cat", spectator=True)
    row, column = divmod(ann.position.index("."), 9)
    party.play(ann, f"r{row + 1}c{column + 1}=1")
    ann.concede()
    party.until(lambda: cat.match.outcome and ann.match.outcome)
    early = "".join(ann.heard + bob.heard + cat.heard)
    give_up(party, bob, ann)
    setup = ann.host.open(ann.keep_match()).setup
    assert len(setup.solution) == 81
    assert setup.givens in early and setup.solution[:18] not in early


def test_a_duel_is_claimed_only_after_its_rival_has_been_away_for_the_whole_wait(party):
    clock = Clock()
    server = party.serve(now=clock)
    ann, bob = party.pair(server, "battleship")
    cat = party.join(server, ann, "Cat", spectator=True)
    placed(party, ann, bob)

    def refused(player):
        player.claim()
        party.until(lambda: player.refusals)
        return player.refusals.pop().why

    assert (ann.room.claim, refused(ann)) == (None, "phase")
    bob.close()
    party.until(lambda: ann.room.claim == 60_000)
    clock.now += 70_000
    bob = party.connect(bob.ticket)
    assert (refused(ann), ann.room.claim) == ("phase", None)
    bob.close()
    party.until(lambda: ann.room.claim == 130_000)
    clock.now += 59_999
    assert refused(ann) == "phase"
    clock.now += 1
    assert refused(cat) == "spectator"
    ann.claim()
    party.until(lambda: ann.room.phase == "over")
    assert [(p.status, p.points) for p in ann.room.people[:2]] == [("won", 1), ("timed-out", 0)]
    bob = party.connect(bob.ticket)
    outcome = bob.host.open(bob.keep_match()).outcome
    assert (outcome.winners, outcome.message) == ((0,), "Bob did not come back.")


def test_a_race_cannot_be_claimed(party):
    ann, bob = party.pair(party.serve(limits={"claim_wait": 0}), "sliding")
    bob.close()
    party.until(lambda: not ann.room.people[1].online)
    ann.claim()
    party.until(lambda: ann.refusals)
    assert (ann.room.claim, ann.room.phase) == (None, "playing")


def test_a_rival_whose_server_died_is_found_to_be_away(party, postgres_url):
    limits = {"claim_wait": 0.3}
    one, two = (party.serve(postgres_url, limits=limits) for _ in range(2))
    ann = party.create(one, "battleship")
    bob = party.join(two, ann)
    party.start(ann, bob)
    party.until(lambda: ann.room.claim is not None)  # The duel is quiet, so Bob is doubted,
    party.until(lambda: ann.room.claim is None)  # and his server vouches for him.
    two._rooms.stop()  # As when it is killed, it logs nobody away.
    two._room_thread.join()
    party.until(lambda: ann.room.claim is not None and ann.clock >= ann.room.claim)
    ann.claim()
    party.until(lambda: ann.match.outcome)
    assert ann.match.outcome.winners == (0,)


def test_a_racer_who_was_away_when_the_room_closed_gets_the_record(party, database_url):
    server = party.serve(database_url, deal=dealing_text(EIGHT))
    ann, bob = party.pair(server, "sliding")
    party.play(bob, "7")
    bob.close()
    ann.leave(close=True)
    party.until(lambda: ann.state == "closed")
    server.close()
    party.serve(database_url, server.port)
    bob = party.connect(bob.ticket)
    party.until(lambda: bob.state == "closed")
    kept = bob.host.open(bob.keep_match())
    assert (kept.cursor.depth, kept.outcome.message) == (1, "The room was closed.")
    assert (bob.why, bob.problem) == ("no-room", "The host has closed the room.")


def test_a_racer_who_was_removed_gets_their_own_last_record_and_nothing_later(party):
    server = party.serve()
    ann = party.create(server, "sliding")
    bob, cat = party.join(server, ann), party.join(server, ann, "Cat")
    party.start(ann, bob, cat)
    cat.leave()
    party.until(lambda: cat.state == "closed")
    assert [json.loads(text)["type"] for text in party.connect(cat.ticket).heard] == ["refused"]
    give_up(party, ann, bob)
    change(party, SUDOKU, ann, bob)
    party.start(ann, bob)
    with pytest.raises(LudologError):
        cat.keep_match()
    cat = party.connect(cat.ticket)
    kinds = [json.loads(text)["type"] for text in cat.heard]
    assert (kinds, cat.why) == (["welcome", "start", "events", "record", "refused"], "removed")
    assert cat.host.open(cat.keep_match()).outcome.message == "Cat gave up."
