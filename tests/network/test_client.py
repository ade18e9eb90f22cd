"""The client against servers that lie, and what users type."""

import json
import os
import ssl
import stat
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import pytest
from attrs import evolve
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.sync.server import serve

from ludolog.api import LudologError
from ludolog.cli import main
from ludolog.network import addresses
from ludolog.network.client import Client, Plan, tickets
from ludolog.network.client.tickets import Ticket
from tests.network.party import EIGHT, dealing_text

WELCOME = {"type": "welcome", "code": "ABCDEF", "member": 0, "game": "sliding", "rules": 1}
WELCOME |= {"options": {}, "label": "", "limit": 60}
START = {"type": "start", "round": 1, "seat": 0, "members": [0], "players": ["Ann"]}
START |= {"setup": {"tiles": [1, 2, 0, 3]}}
EVENTS = {"type": "events", "acked": 0, "clock": 0, "first": 1, "events": []}
ILLEGAL = {
    "kind": "moved",
    "payload": {"parent": 0, "seat": 0, "move": "slide", "data": {"tile": 2}},
}


def fake_server(party, messages, **more):
    def answer(socket):
        socket.recv()
        for message in messages:
            socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
        for _ in socket:
            pass

    server = party.enter_context(serve(answer, "127.0.0.1", 0, **more))
    Thread(target=server.serve_forever, daemon=True).start()
    return f"127.0.0.1:{server.socket.getsockname()[1]}"


@pytest.mark.parametrize(
    "messages",
    [
        ["{"],
        [b"\x00"],
        [START],
        [{**WELCOME, "game": "chess"}],
        [{**WELCOME, "rules": 9}],
        [{**WELCOME, "code": "222222"}],
        [WELCOME, EVENTS],
        [WELCOME, {**START, "seat": 3}, EVENTS],
        [WELCOME, {**START, "setup": {"tiles": [1, 1]}}, EVENTS],
        [WELCOME, START, {**EVENTS, "first": 5}],
        [WELCOME, START, EVENTS, {**EVENTS, "events": [ILLEGAL]}],
        [WELCOME, START, {**EVENTS, "events": [{"kind": "moved", "payload": {}}]}],
    ],
    ids=range(12),
)
def test_a_server_that_talks_nonsense_closes_the_client(party, messages):
    ann = party.connect(Ticket(fake_server(party, messages), "ABCDEF", "Ann"))
    assert ann.problem.startswith("The server sent something that makes no sense.")
    assert ann.match is None or ann.position == "1 2 0 3"


def test_a_false_record_stays_out_of_history(party):
    server = party.serve(deal=dealing_text(EIGHT))
    ann, bob = party.pair(server, "sliding")
    party.play(ann, "7", "8")
    bob.concede()
    party.until(lambda: ann.transcript and bob.transcript)
    true = ann.transcript
    for ann.transcript in (
        bob.transcript,
        true * 2,
        true.replace('"tile":7', '"tile":4'),
        "\ud800",
    ):
        with pytest.raises(LudologError):
            ann.keep_match()
    assert ann.host.library.count() == 0


def test_a_redirect_is_not_followed(party):
    reached = []
    other = fake_server(party, [], process_request=lambda *_: reached.append(True))

    def redirect(connection, request):
        response = connection.respond(302, "")
        response.headers["Location"] = f"ws://{other}"
        return response

    ann = party.connect(Ticket(fake_server(party, [], process_request=redirect), "ABCDEF", "Ann"))
    assert "not a Ludolog server" in ann.problem
    assert not reached


def test_a_script_needs_no_event_loop(party, host):
    server = party.serve()
    client = Client(host, Ticket(server.address, "", "Ann"), Plan("sliding", {"size": 4}))
    client.wait(lambda: client.room)
    assert client.welcome.label == "4×4"
    client.leave()
    with pytest.raises(LudologError, match="no longer in this room"):
        client.wait(lambda: False)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" 127.0.0.1 ", "ws://127.0.0.1:8642"),
        ("Club.example:9000", "ws://club.example:9000"),
        ("WSS://club.example:443/ludolog/", "wss://club.example:443/ludolog"),
        ("[::1]:80", "ws://[::1]:80"),
    ],
)
def test_addresses_as_people_write_them(typed, url):
    assert addresses.url_of(typed) == addresses.url_of(url) == url


@pytest.mark.parametrize(
    "typed", ["", "a b", "a:0", "a:70000", "http://a", "me@a", "10.0.1", "[:::]", "a\n/b", "é"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(LudologError, match="is not an address"):
        addresses.url_of(typed)


def test_the_likeliest_own_address_comes_first(monkeypatch):
    assert "127.0.0.1" in addresses._interfaces()
    found = ["127.0.0.1", "172.17.0.1", "192.168.1.20"]
    monkeypatch.setattr(addresses, "_interfaces", lambda: found)
    assert addresses.reachable_at("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]


def test_a_ticket_is_private_found_again_by_name_and_skipped_if_damaged(host):
    folders = host.folders
    ticket = evolve(tickets.for_joining(folders, "127.0.0.1", "abc-def", "Ann"), title="Sudoku")
    tickets.keep(folders, ticket)
    (folders.data / "rooms" / "damaged.json").write_text('{"url": 7}')
    assert os.name == "nt" or stat.S_IMODE((folders.data / "rooms").stat().st_mode) == 0o700
    assert tickets.for_joining(folders, "127.0.0.1:8642", "ABCDEF", "Ann") == ticket
    assert tickets.for_joining(folders, "127.0.0.1", "ABCDEF", "Bob").token != ticket.token
    assert ticket.token not in repr(ticket)
    tickets.discard(folders, ticket)
    assert tickets.kept(folders) == []


@pytest.fixture
def certificate(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "loopback")])
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    host = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    pem = serialization.Encoding.PEM
    files = SimpleNamespace(cert=tmp_path / "cert.pem", key=tmp_path / "key.pem")
    files.cert.write_bytes(
        builder.add_extension(host, False).sign(key, hashes.SHA256()).public_bytes(pem)
    )
    plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    files.key.write_bytes(key.private_bytes(pem, *plain))
    return files


def test_serve_with_tls_is_trusted_only_by_its_certificate(party, certificate, monkeypatch):
    server = party.run_serve(None, 0, "--cert", certificate.cert, "--key", certificate.key)
    assert server.address.startswith("wss://127.0.0.1:")
    assert "certificate is not trusted" in party.create(server, "sliding").problem
    bare = SimpleNamespace(address=server.address.removeprefix("wss://"))
    assert "needs wss://" in party.create(bare, "sliding").problem
    monkeypatch.setenv(ssl.get_default_verify_paths().openssl_cafile_env, str(certificate.cert))
    assert party.create(server, "sliding").state == "online"
    assert sorted(path.name for path in party.server_folders.data.glob("*.db")) == ["server.db"]
    server.terminate()
    assert server.wait(30) == (os.name == "nt")  # Windows has no SIGTERM, and kills it.


def test_serve_names_its_mistakes(party, certificate, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    cases = {
        ("--port", str(party.serve().port)): "Address already in use",
        ("--cert", "missing.pem"): "Cannot use missing.pem for TLS: No such file",
        ("--cert", str(certificate.cert)): "its own key",
        ("--key", str(certificate.key)): "--key goes with --cert",
    }
    for flags, complaint in cases.items():
        with pytest.raises(SystemExit, match=complaint):
            main(["serve", *flags])


def test_the_manuals_scripts_play_list_export_and_race(party, host, capsys, monkeypatch, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "scripting.md").read_text()
    script = "".join(block.split("```")[0] for block in page.split("```python\n")[1:])
    monkeypatch.chdir(tmp_path)
    exec(script.replace("127.0.0.1:8642", party.serve().address), {})
    winners, turn, *steps, raced = capsys.readouterr().out.splitlines()
    assert winners == turn == "(0,)"
    assert [int(step.split()[0]) for step in steps] == list(range(len(steps)))
    assert steps[0].startswith("0 Start ") and steps[-1].endswith(" 1 2 3 4 5 6 7 8 0")
    exported = (tmp_path / "matches.html").read_text("utf-8")
    assert "Sliding puzzle" in exported and "Battleship" in exported
    assert host.open(raced).outcome.winners == (0,)


def test_giving_up_counts_even_before_the_roster_of_its_round_has_come(party):
    ann, bob = party.pair(party.serve(), "battleship")
    bob.room = evolve(bob.room, round=0)
    bob.concede()
    party.until(lambda: ann.match.outcome)
    assert ann.match.outcome.message == "Bob gave up."
