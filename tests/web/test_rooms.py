"""Guests who come by a room's link, and rooms that a browser hosts."""

import json
import socket
from urllib.parse import urlsplit

import pytest

from ludolog.network.client import tickets
from tests.network.party import Party
from tests.present.driver import parts
from tests.present.playing import host_briskly
from tests.web.client import Client


@pytest.fixture
def ann(serve, monkeypatch):
    host_briskly(monkeypatch)
    client = Client(serve().pairing_links()[0])
    client.go("together")
    client.type("Your name", "Ann")
    return client


def room_link(ann, title="Sliding puzzle"):
    ann.tap(f"Host {title}")
    ann.until("Waiting for 1 more player.")
    return next(parts(ann.model, "QrCode"))["text"]


def guest(link, name="Gil"):
    client = Client(link, token=name)
    client.type("Your name", name)
    client.tap("Join")
    client.until("In the room")
    return client


def begin(*clients):
    for client in clients:
        client.tap("Ready")
    for client in clients:
        client.until(lambda: client.model["type"] == "Play")  # noqa: B023


def test_a_guest_types_a_name_and_reaches_nothing_but_the_room(host, ann):
    private = host.new("sudoku", {"size": 4}, seed=1)
    host.library.rename(private.id, "Private diary")
    link = room_link(ann)
    assert Client(link, token="x", place=f"history/{private.id}").model["title"] == "Join a room"
    gil = guest(link)
    ann.until("Gil")
    assert not gil.go("history") and not gil.send("Pasted", text="1 2 3 4 5 6 7 0 8")
    gil.upload("puzzle.txt", b"1 2 3 4 5 6 7 0 8")
    assert gil.sees("In the room") and "navigation" not in gil.frame
    heard = "".join(gil.heard)
    assert not [it for it in ("Private diary", private.id, "127.0.0.1", "QrCode") if it in heard]
    secret = urlsplit(link).fragment.removeprefix("room=")
    assert Client(link, invitation="", secret=secret).refusal["why"] == "unpaired"
    assert Client(link, invitation="0" * 24).refusal["why"] == "closed"


def test_the_link_ends_with_the_room_and_is_the_same_when_the_host_returns(host, ann):
    link = room_link(ann)
    ann.tap("Back", "Step out")
    assert "not open" in Client(link, token="late").refusal["text"]
    assert not tickets.kept(host.folders), "The seat is the device's, and not the computer's."
    ann.tap("Return")
    ann.until("In the room")
    assert next(parts(ann.model, "QrCode"))["text"] == link
    assert guest(link).sees("Ann")


def test_a_guest_whose_link_drops_is_away_and_then_plays_on(ann):
    gil = guest(room_link(ann, "Battleship"))
    begin(ann, gil)
    layer = gil.top
    gil.socket.close()
    ann.until("Lost touch with Gil")
    gil = gil.again()
    ann.until(lambda: not ann.sees("Lost touch"))
    assert gil.top == layer
    for client in (ann, gil):
        client.tap("Ready")
    ann.until(lambda: ann.sees("To move") and not ann.sees('"Ready"'))


def test_a_room_that_a_browser_hosts_listens_no_wider_than_the_server(ann, monkeypatch):
    monkeypatch.setenv("LUDOLOG_BIND", "127.0.0.2")
    room_link(ann)
    (address,) = [it["text"] for it in parts(ann.model, "Paragraph") if it["style"] == "large"]
    name, port = address.split(":")
    assert name == "127.0.0.1"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", int(port)))


def test_a_player_in_anothers_room_can_bring_a_guest(ann, tmp_path):
    with Party(tmp_path) as party:
        server = party.serve()
        owner = party.create(server, "sliding")
        ann.type("Address", server.address)
        ann.type("Code", owner.ticket.code)
        ann.tap("Join")
        ann.until("In the room")
        assert "QrCode" not in json.dumps(ann.model)
        ann.tap("Invite with a link")
        guest(next(parts(ann.model, "QrCode"))["text"])
        party.until(lambda: owner.room.people[-1].name == "Gil")
