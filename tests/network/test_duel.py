from functools import partial

import pytest
from attrs import evolve

from ludolog.api import SPECTATOR, Game, LudologError
from ludolog.engine import dealing
from ludolog.host import savefile
from ludolog.network.client import Plan
from ludolog.network.client.tickets import Ticket
from tests.network.party import Party

FLEET = "A1-A5,C1-C4,E1-E3,G1-G3,I1-I2"
HITS = [
    f"{row}{n + 1}" for row, size in zip("ACEGI", (5, 4, 3, 3, 2), strict=True) for n in range(size)
]
MISSES = [f"{row}{n}" for row in "BD" for n in range(1, 11)]


def fight(party, ann, bob, shots, answers):
    for shot, answer in zip(shots, [*answers, None], strict=False):
        party.play(ann, shot)
        if answer and not ann.match.outcome:
            party.play(bob, answer)


def placed(party, ann, bob, fleet=FLEET):
    party.play(ann, FLEET)
    party.play(bob, fleet)


def test_four_in_a_row_and_its_rematch_with_seats_changed(extras, party):
    server = party.serve()
    ann, bob = party.pair(server, "four-in-a-row")
    cat = party.join(server, ann, "Cat", spectator=True)
    assert party.join(server, ann, "Dan").why == "full"
    fight(party, ann, bob, "1111", "222")
    party.until(lambda: all(player.room.phase == "over" for player in (ann, bob, cat)))
    assert [person.status for person in cat.room.people] == ["won", "lost", ""]
    assert cat.position == bob.position == ann.position
    assert len({player.keep_match() for player in (ann, bob, cat)}) == 1
    party.start(ann, bob)
    assert (ann.match.seats, bob.match.seats) == ((1,), (0,))
    with pytest.raises(LudologError, match="no undo"):
        bob.match.undo()
    bob.concede()
    party.until(lambda: ann.transcript)
    outcome = ann.host.open(ann.keep_match()).outcome
    assert (outcome.winners, outcome.message) == ((1,), "Bob gave up.")


def test_salvo_in_a_room(party):
    ann, bob = party.pair(party.serve(), "battleship", salvo=True)
    placed(party, ann, bob)
    salvos = [",".join((HITS + MISSES)[first : first + 5]) for first in range(0, 20, 5)]
    fight(party, ann, bob, salvos, ["B1,B2,B3,B4", "D1,D2,D3", "F1"])
    party.until(lambda: bob.transcript)
    outcome = bob.host.open(bob.keep_match()).outcome
    assert (outcome.winners, outcome.message) == ((0,), "The winner sank the fleet in 4 salvos.")


def deal_with_other_secrets(seed, rules, options, progress=None):
    """Seat 0's own first draft stays the same. The enemy's, and the match's seed, follow `seed`."""
    own, other = dealing.deal(rules, options, 0), dealing.deal(rules, options, seed)
    setup = evolve(other.setup, drafts=(own.setup.drafts[0], other.setup.drafts[1]))
    return evolve(other, setup=setup)


def heard_until_the_end(folder, fleet, seed):
    """Ann sinks one ship and wounds another, which lie alike in each fleet, and then loses."""
    with Party(folder) as party:
        server = party.serve(now=lambda: 0, deal=partial(deal_with_other_secrets, seed))
        ann = party.create(server, "battleship")
        bob, cat = party.join(server, ann), party.join(server, ann, "Cat", spectator=True)
        for player in (ann, bob):
            player.ready()
            party.until(lambda player=player: player.me.ready or player.match)
        party.until(lambda: ann.match and bob.match and cat.match)
        placed(party, ann, bob, fleet)
        shots = ["I1", "I2", "A1", *MISSES[:14]]
        for turn, (shot, answer) in enumerate(zip(shots, HITS, strict=True)):
            if turn == 5:
                party.play(ann, "A1")
                newcomer = party.join(server, ann, "Dan", spectator=True)
            party.play(ann, shot)
            party.until(lambda: 1 in bob.match.turn())
            party.play(bob, answer)
        listeners = (ann, cat, newcomer)
        party.until(lambda: all(player.transcript for player in listeners))
        assert ann.match.outcome.winners == (1,)
        assert [str(error) for error in ann.refusals] == ["You have already fired at A1."]
        heard = [[text.replace(ann.ticket.code, "") for text in p.heard] for p in listeners]
        ends = [next(i for i, text in enumerate(h) if '"winners"' in text) for h in heard]
        return [h[:end] for h, end in zip(heard, ends, strict=True)], ann.transcript


def test_nothing_heard_before_the_end_depends_on_unhit_ships(party, tmp_path):
    one, record = heard_until_the_end(tmp_path / "one", FLEET, 1)
    other, other_record = heard_until_the_end(tmp_path / "two", "A1-A5,J7-J10,E8-G8,F3-F5,I1-I2", 2)
    assert all(len(messages) > 24 for messages in one)
    assert one == other
    assert record != other_record


def test_a_spectator_sees_no_ship_until_the_whole_record_comes(party):
    server = party.serve()
    ann, bob = party.pair(server, "battleship")
    placed(party, ann, bob)
    cat = party.join(server, ann, "Cat", spectator=True)
    assert cat.view.seat == SPECTATOR
    assert {ship for waters in cat.view.waters for ship in waters.ships} == {None}
    fight(party, ann, bob, HITS, MISSES)
    party.until(lambda: cat.transcript)
    assert cat.host.open(cat.keep_match()).cursor.depth == 2 + 17 + 16


def test_no_token_is_in_the_log_or_in_a_record_and_the_hosts_history_stays_empty(party, host):
    server = party.serve()
    ann, bob = party.pair(server, "battleship")
    placed(party, ann, bob)
    assert host.library.count() == ann.host.library.count() == 0
    bob.concede()
    party.until(lambda: ann.transcript)
    stored = b"".join(path.read_bytes() for path in party.server_folders.data.glob("server.db*"))
    assert b"room/" + ann.ticket.code.encode() in stored
    for token in (ann.ticket.token, bob.ticket.token):
        assert token.encode() not in stored
        assert token not in "".join(ann.heard + bob.heard)
    assert ann.ticket.code not in ann.transcript
    assert len(savefile.read(host, ann.transcript.encode())) == 1


def test_a_move_whose_answer_was_lost_counts_once(party):
    server = party.serve()
    ann, bob = party.pair(server, "battleship")
    placed(party, ann, bob)
    party.until(lambda: 0 in ann.match.turn())
    ann.move("B1")
    ann.deaf = True
    party.until(lambda: 1 in bob.match.turn())
    party.play(bob, "B1")
    assert ann.match.pending
    ann.drop_link()
    ann.deaf = False
    party.until(lambda: ann.state == "online" and not ann.match.pending)
    assert [len(shots) for shots in ann.view.shots] == [1, 1]
    assert ann.match.turn() == (0,)
    assert not any('"refused"' in text for text in ann.heard)


def test_a_new_client_with_the_ticket_takes_the_seat_over(party):
    server = party.serve()
    ann, bob = party.pair(server, "battleship")
    placed(party, ann, bob)
    fight(party, ann, bob, HITS[:3], MISSES[:3])
    again = party.connect(ann.ticket)
    party.until(lambda: ann.state == "closed")
    assert (ann.why, again.view) == ("replaced", ann.view)
    fight(party, again, bob, HITS[3:], MISSES[3:])
    assert again.match.outcome.winners == (0,)


@pytest.mark.slow
def test_a_killed_server_loses_no_acknowledged_move(party, database_url):
    server = party.run_serve(database_url)
    ann, bob = party.pair(server, "battleship")
    placed(party, ann, bob)
    fight(party, ann, bob, HITS[:8], MISSES[:8])
    party.until(lambda: 0 in ann.match.turn())  # Bob's answer may be sent before Ann's news.
    server.kill()
    server.wait()
    with party.server_host(database_url) as log:
        assert [match.moves for match in log.library.summaries()] == [18]
    party.until(lambda: ann.state == bob.state == "offline")
    ann.move(HITS[8])
    party.run_serve(database_url, server.port)
    party.play(bob, MISSES[8])
    fight(party, ann, bob, HITS[9:], MISSES[9:])
    party.until(lambda: bob.transcript)
    kept = bob.host.open(bob.keep_match())
    shots = [kept.rules.write_move(position.move) for position in kept.cursor.line()[3:]]
    assert (shots[::2], shots[1::2]) == (HITS, MISSES[:16])


@pytest.mark.slow
def test_two_servers_over_one_postgresql_finish_a_duel(party, postgres_url):
    one, two = party.run_serve(postgres_url), party.run_serve(postgres_url)
    ann = party.create(one, "battleship")
    bob = party.join(two, ann)
    party.until(lambda: [person.online for person in ann.room.people] == [True, True])
    party.start(ann, bob)
    ann.move(FLEET)
    bob.move(FLEET)
    fight(party, ann, bob, HITS, MISSES)
    party.until(lambda: ann.transcript and bob.transcript)
    assert ann.transcript == bob.transcript
    assert (bob.match.outcome.winners, ann.refusals, bob.refusals) == ((0,), [], [])
    assert party.server_host(postgres_url).library.count() == 1


def test_racers_on_two_servers_who_move_at_once_lose_nothing(party, postgres_url):
    servers = party.serve(postgres_url), party.serve(postgres_url)
    rooms = []
    for _ in range(3):
        first = party.connect(Ticket(servers[0].address, "", "Ann"), Plan("sliding", {"size": 5}))
        rooms.append([first, *(party.join(servers[n % 2], first) for n in range(1, 4))])
        party.start(*rooms[-1])
    players = [player for room in rooms for player in room]
    for _ in range(15):
        for player in players:
            player.match.play(0, player.match.rules.call(Game.legal_moves, player.view, 0)[:1])
    party.until(lambda: all(one.moves == 15 for p in players for one in p.room.people))
    assert [m.moves for m in party.server_host(postgres_url).library.summaries()] == [15] * 12
    assert not any('"refused"' in text for player in players for text in player.heard)


def test_servers_carry_on_after_postgresql_drops_their_connections(party, postgres_url):
    import psycopg

    one, two = party.serve(postgres_url), party.serve(postgres_url)
    ann = party.create(one, "battleship")
    bob = party.join(two, ann)
    party.start(ann, bob)
    with psycopg.connect(postgres_url, autocommit=True) as admin:
        admin.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    placed(party, ann, bob)
    fight(party, ann, bob, HITS, MISSES)
    assert ann.match.outcome.winners == (0,)
