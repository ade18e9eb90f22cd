import json

import pytest

from ludolog.api import Control, Game, IllegalMove, LudologError, Press
from ludolog.base.workers import Inline
from ludolog.matches.record import Record
from ludolog.present.table import Table
from tests.network.party import EIGHT, dealing_text
from tests.sudoku.puzzles import right_moves


class Clock:
    def __init__(self):
        self.now = 1_800_000_000_000

    def __call__(self):
        return self.now


class Listener:
    def __init__(self):
        self.refusals = []
        self.refused, self.said = self.refusals.append, print

    def changed(self):
        pass


@pytest.fixture
def server(party):
    return party.serve(deal=dealing_text(EIGHT))


def standings(player):
    return [(person.name, person.status, person.moves) for person in player.room.people]


def test_time_and_moves_have_different_winners(party, database_url):
    server = party.serve(database_url, deal=dealing_text(EIGHT))
    ann, bob = party.pair(server, "sliding")
    party.play(ann, "4", "4", "7", "8")
    party.until(lambda: bob.room.fastest == 0)
    assert (bob.room.phase, ann.transcript) == ("playing", "")
    party.play(bob, "7", "8")
    party.until(lambda: ann.room.phase == bob.room.phase == "over")
    assert (ann.room.fastest, ann.room.fewest) == (0, 1)
    assert standings(ann) == [("Ann", "won", 4), ("Bob", "won", 2)]
    library = party.server_host(database_url).library
    rows = {row["id"]: row for row in library.log.rows()}
    assert rows == {
        key: library.fresh_row(key, Record(library.events(key))) for key in library.ids()
    }
    for player, moves in ((ann, 4), (bob, 2)):
        kept = player.host.open(player.keep_match())
        assert (kept.cursor.depth, kept.outcome.winners) == (moves, (0,))
        assert kept.unranked == "it was played over the network"
        assert player.keep_match() == kept.id


def test_sixteen_get_one_puzzle_and_a_seventeenth_may_only_watch(party):
    server = party.serve()
    first = party.create(server, "sliding", size=4)
    players = [first, *(party.join(server, first, "Ann") for _ in range(15))]
    late = party.join(server, first)
    assert (late.why, late.problem) == (
        "full",
        "This room is full. You can still join it to watch.",
    )
    party.start(*players)
    assert len({player.position for player in players}) == 1
    assert [p.name for p in first.room.people] == ["Ann", *(f"Ann {n}" for n in range(2, 17))]


def test_nobody_gets_the_puzzle_before_the_countdown_ends(party):
    clock = Clock()
    server = party.serve(limits={"countdown": 0.05}, now=clock, deal=dealing_text(EIGHT))
    ann = party.create(server, "sliding")
    ann.ready()
    bob = party.join(server, ann)
    assert bob.room.phase == "lobby"
    bob.ready()
    party.until(lambda: ann.room.phase == "countdown")
    spy = party.join(server, ann, spectator=True)
    bob.drop_link()
    party.until(lambda: bob.state == "online")
    eve = party.raw(server)
    eve.hello(code=ann.ticket.code, token=ann.ticket.token)
    eve.send("play", round=1, id=1, after=0, moves=[{"move": "slide", "data": {"tile": 7}}])
    assert eve.next("refused", "start")["reason"] == "Wait for the countdown."
    heard = {json.loads(text)["type"] for text in bob.heard + spy.heard}
    assert (heard, bob.room.clock) == ({"welcome", "room"}, -50)
    clock.now += 50
    party.until(lambda: bob.match and spy.match)
    assert bob.position == spy.position == EIGHT


def test_a_move_shows_ahead_of_the_answer_and_so_do_undo_and_redo(party, server):
    ann, bob = party.pair(server, "sliding")
    ann.move("4", "1")
    assert (ann.position, len(ann.match.pending)) == ("0 2 3 1 5 6 4 7 8", 2)
    ann.match.undo()
    ann.match.undo()
    ann.match.redo()
    assert (ann.position, ann.match.can_redo) == ("1 2 3 0 5 6 4 7 8", True)
    with pytest.raises(IllegalMove):
        ann.move("8")
    stamp = ann.match.stamp
    party.until(lambda: not ann.match.pending and bob.room.people[0].moves == 2)
    assert (ann.match.stamp, ann.match.tally, ann.refusals) == (stamp, 2, [])
    assert bob.room.people[0].progress == 5 / 8


def test_only_the_server_declares_a_win(party, server):
    ann, _ = party.pair(server, "sliding")
    ann.move("7", "8")
    assert (ann.match.outcome, ann.match.turn()) == (None, ())
    party.until(lambda: ann.match.outcome)


def test_the_server_keeps_the_time_and_the_limit(party):
    clock = Clock()
    server = party.serve(now=clock, deal=dealing_text(EIGHT))
    ann, bob = party.pair(server, "sliding", limit=60)
    clock.now += 12_345
    party.play(ann, "7", "8")
    party.play(bob, "7")
    clock.now += 100_000
    bob.move("8")
    party.until(lambda: bob.room.phase == "over")
    assert [(p.status, p.time) for p in bob.room.people] == [("won", 12_345), ("timed-out", 60_000)]
    assert bob.position == "1 2 3 4 5 6 7 0 8"
    assert [str(refusal) for refusal in bob.refusals] == ["The match is over."]
    assert bob.host.open(bob.keep_match()).outcome.message == "Time ran out."


def test_a_limit_passes_with_no_message_from_anyone(party, server):
    ann, _ = party.pair(server, "sliding", limit=1)
    party.until(lambda: ann.room.phase == "over")
    assert (ann.room.fastest, ann.room.fewest) == (None, None)


def test_giving_up_and_leaving_end_a_race_and_a_tie_goes_to_the_first(party, server):
    ann = party.create(server, "sliding")
    bob, cat, dan = (party.join(server, ann, name) for name in ("Bob", "Cat", "Dan"))
    party.start(ann, bob, cat, dan)
    party.play(bob, "7", "8")
    party.play(ann, "7", "8")
    cat.concede()
    dan.leave()
    party.until(lambda: ann.room.phase == "over" and dan.state == "closed")
    assert [person.status for person in ann.room.people] == ["won", "won", "gave-up", "gave-up"]
    assert (ann.room.fastest, ann.room.fewest) == (1, 1)
    party.start(ann, bob, cat)
    assert standings(ann) == [(name, "playing", 0) for name in ("Ann", "Bob", "Cat")]
    assert (ann.position, ann.transcript) == (EIGHT, "")


def test_a_spectator_follows_any_racer_and_a_racer_cannot(party, server):
    ann, bob = party.pair(server, "sliding")
    party.play(bob, "7")
    cat = party.join(server, ann, "Cat", spectator=True)
    assert cat.position == EIGHT
    cat.watch(1)
    ann.watch(1)
    party.until(lambda: cat.position == bob.position and ann.refusals)
    assert ann.position == EIGHT
    with pytest.raises(IllegalMove):
        cat.match.play(0, [cat.match.rules.read_move(cat.view, "8")])


def test_someone_who_comes_late_plays_the_next_round(party, server):
    ann, bob = party.pair(server, "sliding")
    cat = party.join(server, ann, "Cat")
    assert cat.match.seats == ()
    ann.concede()
    bob.concede()
    party.until(lambda: all(p.room.phase == "over" for p in (ann, bob, cat)))
    party.start(ann, bob, cat)
    assert cat.match.seats == (0,)


@pytest.mark.parametrize(
    "options", [{"size": 6}, *({"variant": it} for it in ("x", "jigsaw", "killer"))], ids=str
)
def test_each_variant_of_sudoku_is_raced_on_one_layout(party, options):
    ann, bob = party.pair(party.serve(), "sudoku", level="easy", **options)
    view = ann.match.view(0)
    assert (view.layout.variant, view) == (options.get("variant", "classic"), bob.match.view(0))
    party.play(bob, *right_moves(view))
    party.until(lambda: ann.room.fastest == 1)


def test_a_race_has_no_help(party):
    ann, _ = party.pair(party.serve(), "sudoku", size=4, level="easy")
    listener = Listener()
    table = Table(ann.match, Inline(), listener)
    before = table.scene()
    table.hint()
    table.gesture(Press("check"))
    table.choose(Control("solution", "Show solution"))
    assert [str(error) for error in listener.refusals] == [
        "There is no help in a match against other people."
    ] * 3
    assert (table.scene(), table.clue) == (before, "")


def test_chance_is_drawn_by_the_server_alike_for_all_and_its_seed_comes_last(extras, party):
    ann, bob = party.pair(party.serve(), "2048")
    for _ in range(10):
        before, move = ann.position, ann.match.rules.call(Game.legal_moves, ann.view, 0)[0]
        for player in (ann, bob):
            player.match.play(0, [move])
            assert player.position == before
        party.until(lambda: not ann.match.pending and not bob.match.pending)
        assert ann.position == bob.position != before
    ann.match.undo()
    party.until(lambda: ann.position == before)
    ann.concede()
    party.until(lambda: ann.match.outcome)
    early = "".join(ann.heard)
    with pytest.raises(LudologError, match="when the round is over"):
        ann.keep_match()
    bob.concede()
    party.until(lambda: ann.transcript)
    record = ann.host.open(ann.keep_match()).record
    assert record.seed not in early
    assert record.first.hash[:12] not in early


def test_a_deal_that_fails_returns_everyone_to_the_lobby(party):
    server = party.serve(deal=dealing_text("no puzzle"))
    ann = party.create(server, "sliding")
    bob = party.join(server, ann)
    ann.ready()
    bob.ready()
    party.until(lambda: ann.room.notice)
    assert ann.room.notice.startswith("The round cannot start.")
    assert (ann.room.phase, ann.me.ready) == ("lobby", False)


def test_the_host_removes_anyone_and_others_only_those_who_are_away(party, server):
    ann = party.create(server, "sliding")
    bob, cat = party.join(server, ann), party.join(server, ann, "Cat")
    bob.remove(2)
    party.until(lambda: bob.refusals)
    ann.remove(2)
    party.until(lambda: cat.state == "closed")
    assert party.connect(cat.ticket).why == cat.why == "removed"
    ann.close()
    party.until(lambda: not bob.room.people[0].online)
    bob.remove(0)
    party.until(lambda: [person.name for person in bob.room.people] == ["Bob"])


def test_whoever_made_a_room_can_close_it_and_all_keep_their_matches(party, server):
    ann, bob = party.pair(server, "sliding")
    party.play(bob, "7")
    bob.leave(close=True)
    party.until(lambda: bob.refusals)
    ann.leave(close=True)
    party.until(lambda: ann.why == bob.why == "closed")
    assert bob.host.open(bob.keep_match()).outcome.message == "The room was closed."
    assert party.join(server, ann, "Cat").why == "no-room"
    again = party.connect(bob.ticket)
    party.until(lambda: again.why == "no-room")
