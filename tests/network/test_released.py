"""Today's code against the client and the server of 0.1.0, taken from the repository's history."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ludolog.api import LudologError
from ludolog.network.client import Plan
from ludolog.network.client.tickets import Ticket
from tests.needs import need
from tests.network.test_duel import FLEET
from tests.network.test_lobby import SUDOKU, change, give_up

RELEASE, SOURCES = "b0ba4c2", ("platform", "plugins", "storage", "ui_kivy")
PLAYER = """
import json, sys
import ludolog
from ludolog.host import Host
from ludolog.network.client import Client, Plan
from ludolog.network.tickets import Ticket
assert ludolog.__version__ == "0.1.0"
host = Host()

def enter(ticket, plan=None):
    global me
    me = Client(host, ticket, plan)
    me.wait(lambda: me.room or me.state == "closed")
    return me.ticket.code, me.problem

def move(text):
    match = me.match
    me.wait(match.turn)
    match.play(match.seats[0], [match.rules.read_move(match.view(0), text)])
    me.wait(lambda: not match.pending)

def solve_sudoku():
    while me.match.turn():
        hint = me.match.rules.slow('hint', me.match.view(0), 0)
        me.match.play(0, hint.moves)

def kept():
    me.wait(lambda: me.transcript)
    match = host.open(me.keep_match())
    return match.header.game, match.outcome.winners

for line in sys.stdin:
    print(json.dumps(eval(line)), flush=True)
"""


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder, root = tmp_path_factory.mktemp("released"), Path(__file__).parents[2]
    need(shutil.which("git"), "git")
    found = subprocess.run(["git", "archive", RELEASE, *SOURCES], cwd=root, capture_output=True)
    if found.returncode:
        pytest.skip(f"needs the commit {RELEASE}, which a shallow clone lacks")
    subprocess.run(["tar", "-x", "-C", folder], input=found.stdout, check=True)
    return os.pathsep.join(str(folder / name) for name in SOURCES)


@pytest.fixture
def old(party, sources):
    """Has a player of 0.1.0 work out an expression, while today's players take their messages."""
    env, pipe = {**os.environ, "PYTHONPATH": sources}, subprocess.PIPE
    process = subprocess.Popen(
        [sys.executable, "-c", PLAYER], env=env, stdin=pipe, stdout=pipe, text=True
    )
    party.enter_context(process)
    party.callback(process.kill)

    def ask(expression):
        print(expression, file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    return ask


def start(party, old, ann):
    old("me.ready()")
    party.start(ann)
    old("me.wait(lambda: me.room.phase == 'playing')")


def test_an_old_client_races_without_the_solution_and_returns_after_a_change(party, old):
    server = party.serve(limits={"claim_wait": 0})
    here = f"Ticket({server.address!r}, '', 'Old')"
    assert "for playing alone" in old(f"enter({here}, Plan('sudoku', {{'mode': 'design'}}))")[1]
    ann = party.create(server, "sudoku", size=4, level="easy")
    old(f"enter(Ticket({server.address!r}, {ann.ticket.code!r}, 'Old'))")
    start(party, old, ann)
    assert old("me.match.start.setup['solution']") == ""
    old("solve_sudoku()")
    give_up(party, ann)
    assert old("kept()") == ["sudoku", [0]]
    assert [person.points for person in ann.room.people] == [0, 2]

    change(party, Plan("battleship", {}), ann)
    old("me.wait(lambda: me.state == 'closed')")
    assert "now plays Battleship. Your seat is kept" in old("me.problem")
    assert old("enter(me.ticket)") == [ann.ticket.code, ""]
    start(party, old, ann)
    party.play(ann, FLEET)
    old(f"move({FLEET!r})")
    old("move('A1')")
    old("me.close(1)")
    party.until(lambda: ann.room.claim is not None)
    ann.claim()
    party.until(lambda: ann.room.phase == "over")
    ann.leave(close=True)
    party.until(lambda: ann.state == "closed")
    old("enter(me.ticket)")
    assert old("kept()") == ["battleship", [1]]


def test_an_old_client_is_told_to_update_for_an_added_option(party, old):
    server = party.serve()
    code = party.create(server, "battleship", salvo=True).ticket.code
    _, problem = old(f"enter(Ticket({server.address!r}, {code!r}, 'Old'))")
    assert "needs a newer Ludolog" in problem


def test_an_old_client_is_told_to_update_for_a_range_of_seats(extras, party, old):
    server = party.serve()
    code = party.create(server, "crazy-eights", players=3).ticket.code
    _, problem = old(f"enter(Ticket({server.address!r}, {code!r}, 'Old'))")
    assert "plays Crazy Eights, which needs a newer Ludolog" in problem


@pytest.mark.slow
def test_a_new_client_plays_on_an_old_server_whose_rooms_a_new_one_takes_over(
    party, sources, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", sources)
        server = party.run_serve(f"sqlite:///{party.folder / 'old.db'}")
    ann, bob = party.pair(server, "battleship")
    assert (ann.version, ann.room.games) == (1, ())
    party.play(ann, FLEET)
    bob.drop_link()
    party.play(bob, FLEET)
    with pytest.raises(LudologError, match="newer Ludolog on the server"):
        ann.claim()
    bob.concede()
    party.until(lambda: ann.transcript)
    assert ann.host.open(ann.keep_match()).outcome.winners == (0,)
    assert party.connect(Ticket(server.address, "ABCDEF", "Cat")).why == "no-room"

    server.terminate()
    server.wait()
    party.serve(f"sqlite:///{party.folder / 'old.db'}", server.port)
    party.until(lambda: all((one.state, one.version) == ("online", 2) for one in (ann, bob)))
    change(party, SUDOKU, ann, bob)
    party.start(ann, bob)
    assert (ann.room.round, ann.match.header.game) == (2, "sudoku")
