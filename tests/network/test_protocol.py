"""Seeded mutations of real messages, and the protocol's page."""

import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from attrs import fields

from ludolog.api import LudologError
from ludolog.base.workers import Inline
from ludolog.network import protocol
from ludolog.network.client import Client
from ludolog.network.client.tickets import Ticket
from ludolog.present.table import Table
from tests.network.party import EIGHT, dealing_text
from tests.network.test_race import Listener

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text()
ODD = [None, True, -1, 0, 1, 2, 10**30, 1.5, float("nan"), "", "\ud800", "setup", [], {}, [[]], [0]]


def mutated(value, rng):
    """Return JSON data with one part replaced, dropped or doubled."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(ODD)
    copy = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (roll := rng.random()) < 0.1:
        del copy[key]
    elif roll < 0.2 and isinstance(copy, list):
        copy.append(copy[key])
    else:
        copy[key] = mutated(value[key], rng)
    return copy


def examples():
    blocks = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    return [json.loads(line) for block in blocks for line in block.splitlines()]


def test_the_page_names_every_message_field_and_refusal():
    for name, kind in (*protocol.REQUESTS.items(), *protocol.REPLIES.items()):
        assert all(f"`{word}`" in PAGE for word in (name, *(field.name for field in fields(kind))))
    source = "".join(path.read_text() for path in Path(protocol.__file__).parent.rglob("*.py"))
    for why in re.findall(r'(?:Refusal\(|Refused\(|_dismiss\(.*?, )\s*"([a-z-]+)",', source):
        assert f"| `{why}` |" in PAGE
    for example in examples():
        protocol.decode(json.dumps(example), {**protocol.REQUESTS, **protocol.REPLIES})


def test_no_request_harms_a_room(party, caplog):
    server = party.serve(limits={"burst": 10**6, "strikes": 10**6}, deal=dealing_text(EIGHT))
    ann, bob = party.pair(server, "sliding")
    raw, rng = party.raw(server), Random(1)
    raw.hello(code=ann.ticket.code, token=ann.ticket.token)
    requests = [
        example
        for example in examples()
        if example["type"] in protocol.REQUESTS.keys() - {"leave", "concede", "remove"}
    ]
    for _ in range(1500):
        raw.socket.send(json.dumps(mutated(rng.choice(requests), rng)))
    raw.send("concede", round=1)
    raw.next("refused")
    party.play(bob, "7", "8")
    party.until(lambda: bob.room.phase == "over")
    assert [record for record in caplog.records if record.name.startswith("ludolog")] == []


class Unplugged(Client):
    def _connect(self):
        self._link = self

    def close(self, wait=0):
        self.state = "closed"


@pytest.mark.parametrize(
    ("game", "moves"), [("sliding", ["7", "8"]), ("battleship", ["A1-A5,C1-C4,E1-E3,G1-G3,I1-I2"])]
)
def test_no_reply_raises_an_error_that_is_not_ours(party, host, game, moves):
    server = party.serve(**{"deal": dealing_text(EIGHT)} if game == "sliding" else {})
    ann, bob = party.pair(server, game)
    party.play(ann, *moves)
    bob.concede()
    party.until(lambda: ann.room.phase == "over")
    rng, survived = Random(2), 0
    for _ in range(300):
        texts, index = ann.heard.copy(), rng.randrange(len(ann.heard))
        texts[index] = json.dumps(mutated(json.loads(texts[index]), rng))
        client = Unplugged(host, Ticket(server.address, ann.ticket.code, "Ann"))
        for text in texts:
            if client.state != "closed":
                client._receive(text)
            if client.match:
                with suppress(LudologError):
                    Table(client.match, Inline(), Listener()).scene()
        survived += client.state == "online"
    assert 0 < survived < 300
