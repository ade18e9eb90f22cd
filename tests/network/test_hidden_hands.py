"""Two people and two computers play Crazy Eights, and nobody is sent anything of another's hand.

One room plays a deal to its end. Others play it again in disguise: with another seed, and with
all that one viewer must not know dealt anew. Their clocks stand still, so that only the room's
code needs masking.
"""

import json
from collections import deque
from contextlib import contextmanager
from functools import partial
from random import Random
from threading import Event, current_thread, main_thread
from types import SimpleNamespace

import pytest
from attrs import evolve

from ludolog.api import CHANCE, REFEREE, SPECTATOR, Game
from ludolog.base.workers import Workers
from ludolog.engine import dealing
from ludolog.network.client.tickets import Ticket
from ludolog.present.guest import GuestApp
from ludolog_web.messages import Viewport
from ludolog_web.serving.hosts import GuestHost
from ludolog_web.session import Session
from tests.network.party import Party

GAME = "crazy-eights"
SHORT, RESHUFFLED = 10, 54
"""Seeds."""
EARLY = 14
"""Moves, after which everyone still holds some of the cards that they were dealt."""
LISTENERS = {0: ("Ann",), 1: ("Gil's browser",), SPECTATOR: ("Cat", "Dan, who comes late")}


class Guest:
    """A browser's session, with all that it sends to the page until the match is over.

    It is its own loop, on which no timer rings, and sends one frame for each of the room's
    messages. So two of them cut their frames at the same places.
    """

    def __init__(self, party, computer, ticket):
        self._party, self._due, self.heard = party, deque(), []
        host = party.enter_context(GuestHost(computer, party.folder / "guest"))
        make = partial(GuestApp, host, pool=Workers, gateway=None, ticket=ticket)
        self.session = Session(make, self, party.folder / "files")
        party.callback(self.session.app.stop)
        self.do(partial(self.session.attach, self._hear, Viewport(1280, 800), "", {}))
        self.do(partial(self.session.app.screen._enter, False))
        party.until(lambda: self.client.room)

    @property
    def client(self):
        return self.session.app.stack[1].connection.client

    @property
    def match(self):
        return self.client.match if self.session.app.stack[1:] else None

    def soon(self, action):
        if current_thread() is main_thread():
            self._due.append(action)
        else:
            self._party.inbox.put(partial(self.do, action))

    def after(self, seconds, action):
        return lambda: None

    def do(self, action):
        self.session.app.attempt(action)
        while self._due:
            self._due.popleft()()

    def _hear(self, text):
        if not (self.match and self.match.outcome):
            self.heard.append(text)


@pytest.fixture
def rules(extras, party, monkeypatch):
    rules = party.server_host().rules(GAME)
    monkeypatch.setattr(type(rules.game), "info", evolve(rules.info, pace=0))
    monkeypatch.setattr("ludolog.matches.clock.time", SimpleNamespace(monotonic=lambda: 0))
    return rules


def play(folder, dealt, choose, length=None):
    """Play to the end, or for `length` moves. Return what each has heard, and Ann."""
    with Party(folder) as party:
        server = party.serve(now=lambda: 0, deal=lambda *_, progress: dealt)
        ann = party.create(server, GAME, players=4, people=2)
        code = ann.ticket.code
        gil = Guest(party, ann.host, Ticket(server.address, code, "Gil"))
        watchers = [party.join(server, ann, "Cat", spectator=True)]
        ann.ready()
        party.until(lambda: gil.client.room.people[0].ready)
        gil.do(gil.client.ready)
        party.until(lambda: all(it.room.phase == "playing" for it in (ann, gil.client, *watchers)))

        def depth(listener):
            return listener.match.told[-1].number if listener.match.told else 0

        def waiting():
            everyone = ann, gil, *watchers
            alike = len({(depth(it), it.match.turn()) for it in everyone}) == 1
            return alike and (ann.match.turn() in [(0,), (1,), ()] or depth(ann) == length)

        party.until(waiting)
        while not ann.match.outcome and depth(ann) != length:
            before, (seat,) = depth(ann), ann.match.turn()
            if seat == 0 and before > 8 and not watchers[1:]:
                watchers.append(party.join(server, ann, "Dan", spectator=True))
                ann.move(ann.view.table.top)
                party.until(lambda: ann.refusals)
            move = choose((ann, gil)[seat].match.view(seat), seat, before)
            if seat == 0:
                ann.match.play(0, [move])
            else:
                gil.do(partial(gil.session.app.screen.table.play, move))
            party.until(lambda: depth(ann) > before and waiting())  # noqa: B023
        party.until(lambda: length or ann.transcript)
        names = (name for names in LISTENERS.values() for name in names)
        heard = (until_the_end(it.heard, code) for it in (ann, gil, *watchers))
        return dict(zip(names, heard, strict=True)), length or ann.host.open(ann.keep_match())


def until_the_end(texts, code):
    ends = (at for at, text in enumerate(texts) if json.loads(text).get("outcome"))
    return [text.replace(code, "CODE") for text in texts[: next(ends, None)]]


@contextmanager
def scripted(rules, line):
    """Make the server's computers and chance play their moves of a line."""
    done = Event()
    bots = deque(move for seat, move in line if seat > 1)
    chance = deque(move for seat, move in line if seat == CHANCE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(rules.game), "bot", lambda *_: bots.popleft() if bots else done.wait())
        patch.setattr(type(rules.game), "chance", lambda *_: chance.popleft())
        yield
    done.set()


def differing(rules, folder, seed, length=None):
    """Return a finished match, and who heard anything else of its first moves in disguise."""
    dealt = dealing.deal(rules, {"players": 4, "people": 2}, seed)

    def first_legal(view, seat, _):
        return rules.call(Game.legal_moves, view, seat)[0]

    heard, match = play(folder / "true", dealt, first_legal)
    line = [(it.seat, it.move) for it in match.cursor.line()[1:-1]]  # The last lays the hands open.
    found = []
    for viewer, names in LISTENERS.items():
        setup, moves = rules.call(Game.disguise, dealt.setup, line[:length], viewer, Random(viewer))
        same = [at for at, hand in enumerate(setup.hands) if {*hand} == {*dealt.setup.hands[at]}]
        # A hand cannot be disguised once all its cards have been played.
        assert same == [viewer] * (viewer != SPECTATOR) if length else len(same) < 4
        with scripted(rules, moves):
            other = evolve(dealt, setup=setup, seed="0" * 32)
            choose = partial(lambda moves, view, seat, depth: moves[depth][1], moves)
            again, _ = play(folder / f"for-{viewer}", other, choose, len(moves))
        assert len(again[names[0]]) > len(moves)
        found += (it for it in names if again[it] != heard[it][: length and len(again[it])])
    return match, found


@pytest.mark.parametrize(
    ("seed", "length"),
    [(SHORT, EARLY), (SHORT, None), pytest.param(RESHUFFLED, None, marks=pytest.mark.slow)],
)
def test_the_match_ends_and_no_byte_depends_on_a_hidden_card(rules, tmp_path, seed, length):
    match, found = differing(rules, tmp_path, seed, length)
    assert found == []
    assert [player.bot for player in match.players] == [False, False, True, True]
    assert match.outcome.winners and not match.record.conceded
    assert {it.seat for it in match.cursor.line()[1:]} >= {0, 1, 2, 3}


@pytest.mark.slow
@pytest.mark.parametrize("leak", ["a hand in the view", "a hand in the words", "the seed"])
def test_a_leak_is_found_for_every_listener(rules, tmp_path, monkeypatch, leak):
    view = type(rules.game).view

    def peeking(game, state, seat):
        return evolve(view(game, state, seat), shown=view(game, state, REFEREE).shown)

    def words(match, position, viewer):
        secret = match.record.seed if leak == "the seed" else match.state(position).hands[2]
        return str(secret)

    if leak == "a hand in the view":
        monkeypatch.setattr(type(rules.game), "view", peeking)
    else:
        monkeypatch.setattr("ludolog.network.narration._words", words)
    _, found = differing(rules, tmp_path, SHORT, EARLY)
    assert found == [name for it in LISTENERS.values() for name in it]
