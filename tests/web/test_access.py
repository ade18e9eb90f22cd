"""Who may do what."""

import gzip
import http.client
import json
import re
import socket
import subprocess
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ludolog.api import LudologError
from ludolog_web.page_files import page_files
from ludolog_web.serving.gateway import WebGateway
from tests.command import LUDOLOG, as_json, ok, refused
from tests.needs import is_private
from tests.present.playing import ONE_MOVE_LEFT, from_text
from tests.web.client import Client, open_socket


def get(link, path="/", **headers):
    connection = http.client.HTTPConnection(urlsplit(link).netloc, timeout=30)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.headers, response.read()


def test_the_page_comes_with_a_strict_policy_and_names_no_other_host(link):
    status, headers, body = get(link, **{"Accept-Encoding": "gzip"})
    policy = headers["Content-Security-Policy"]
    assert (status, gzip.decompress(body)) == (200, page_files()["index.html"])
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    assert get(link, **{"If-None-Match": headers["ETag"]})[::2] == (304, b"")
    texts = [data for name, data in page_files().items() if not name.endswith(".ttf")]
    assert set(re.findall(rb"https?://[\w.]+", b"".join(texts))) == {b"http://www.w3.org"}


@pytest.mark.parametrize("path", ["/../session.py", "/%2e%2e/cli.py", "//etc/passwd", "/page"])
def test_only_the_pages_own_files_are_served(link, path):
    assert get(link, path)[0] == 404


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *(
            (name, 200)
            for name in ("localhost:1", "192.168.1.20:8643", "[::1]:80", "computer.test")
        ),
        (socket.gethostname().upper(), 200),
        *((name, 421) for name in ("evil.example", "localhost.evil.example", "", "a@localhost")),
        *((name, 421) for name in ("localhost/; script-src *", "localhost:x", "[::1%a b]")),
    ],
)
def test_a_name_that_is_not_this_computers_is_refused(link, name, status):
    assert get(link, Host=name)[0] == status


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_cannot_connect(link, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(link, origin)


@pytest.mark.parametrize("hello", [{"secret": ""}, {"secret": "\ud800"}, {"secret": "x" * 22}])
def test_without_the_secret_a_browser_gets_only_a_refusal(host, link, hello):
    paired = Client(link)
    stranger = Client(link, session=paired.welcome["session"], token="x" * 43, **hello)
    assert [json.loads(it)["why"] for it in stranger.heard] == ["unpaired"]
    assert paired.send("Keystroke", name="f1")


def test_a_token_outlives_the_server_and_is_not_kept_on_the_computer(host, serve):
    first = serve()
    token = Client(first.pairing_links()[0]).welcome["token"]
    first.close()
    assert Client(serve().pairing_links()[0], secret="", token=token).sees("Games")
    kept = [it for it in host.folders.data.rglob("*") if it.is_file()]
    assert not [it for it in kept if token.encode() in it.read_bytes() or token in str(it)]
    assert is_private(host.folders.data / "devices" / "secret")


def test_a_revoked_device_is_shut_out_at_once_and_its_link_no_longer_pairs(serve):
    link = (gateway := serve(beat=0.5)).pairing_links()[0]
    gone = Client(link, kind="iPad")
    ((id, kind),) = [(it["id"], it["kind"]) for it in as_json("web", "devices")]
    stays = Client(link)
    assert kind == "iPad" and id in ok("web", "devices")
    ok("web", "revoke", id[:12])
    assert gone.until(lambda: gone.refusal)["why"] == gone.again().refusal["why"] == "unpaired"
    assert stays.again().sees("Games")
    assert Client(gateway.pairing_links()[0]).sees("Games")
    assert "not the id of one device" in refused("web", "revoke", "../devices")
    assert "not the id of one device" in refused("web", "revoke", "")
    ok("web", "revoke", "--all")
    assert as_json("web", "devices") == []


def test_a_device_whose_files_are_damaged_can_still_be_revoked(host, link):
    Client(link)
    (path,) = host.folders.data.glob("devices/*/device.json")
    for text in ("", "[]", '{"kind": 1}', "[" * 100_000):
        path.write_text(text)
        assert [it["kind"] for it in as_json("web", "devices")] == [""]


def test_switching_it_off_ends_every_visit_and_frees_the_port(gateway, link):
    client = Client(link)
    gateway.admit(False)
    assert client.until(lambda: client.refusal)["why"] == "closed"
    with pytest.raises(ConnectionRefusedError):
        get(link)


def test_a_taken_port_is_named_unless_any_will_do(host, link, monkeypatch):
    port = urlsplit(link).port
    with pytest.raises(LudologError, match=f"port {port}: Address already in use"):
        WebGateway(host, "127.0.0.1", port).admit(True)
    monkeypatch.setattr("ludolog_web.serving.gateway.DEFAULT_PORT", port)
    (own := WebGateway(host)).admit(True)
    assert urlsplit(own.pairing_links()[0]).port != port
    own.close()


def test_a_browser_installs_no_file(host, link):
    client = Client(link)
    client.upload("game-1.0-py3-none-any.whl", b"PK")
    client.until("installed, removed and switched in Ludolog on the computer")
    assert {it["id"].partition("/")[0] for it in client.controls()} == {"more", "play"}
    assert not client.frame["overlays"] and not host.folders.plugins.exists()


def test_a_browser_installs_and_removes_a_game_of_the_gallery(host, link):
    host.settings.change(disabled_plugins=("ludolog-2048",))  # Left by an earlier install.
    client = Client(link)
    client.tap("More games")
    client.find("Install")
    client.send("Pressed", layer=client.top, id="install/2048")
    client.until("Installed 2048")
    assert "2048" in host.catalog.games and not host.settings.values.disabled_plugins
    client.tap("Remove 2048", "Remove")
    assert "ludolog-2048" not in host.catalog.plugins


@pytest.mark.parametrize("name", ["../../../x.txt", "/tmp/x.txt", "..", "a\0b", "C:\\x", "é" * 999])
def test_an_uploads_name_is_no_path(link, tmp_path, monkeypatch, name):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    client = Client(link)
    client.upload(name, ONE_MOVE_LEFT.encode())
    client.until(lambda: client.model["type"] == "Play")
    (stored,) = [it for it in tmp_path.glob("ludolog-web-*/**/*") if it.is_file()]
    assert stored.relative_to(tmp_path).parts[1:-1] == ("files", "0")


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(link):
    client = Client(link)
    client.upload("big.jsonl", b"{}", size=(128 << 20) + 1)
    assert client.sees("big.jsonl is over the limit of 128 MiB")


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "[]",
            "[" * 100_000,
            '{"type": "Pressed"}',
            '{"type": "Away", "away": true, "n": "1"}',
        ),
        '{"type": "Viewport", "width": -1, "height": 1e999}',
        '{"type": "Upload", "name": "a", "size": -1}',
    ],
)
def test_a_malformed_message_ends_the_link_and_not_the_session(host, link, text):
    client = Client(link, place=f"home/{from_text(host, 'sliding', ONE_MOVE_LEFT).id}")
    client.socket.send(text)
    assert client.until(lambda: client.refusal)["why"] == "failed"
    assert client.again(place="").model["type"] == "Play"


def test_a_message_past_the_limit_ends_the_link(link):
    client = Client(link)
    client.socket.send(json.dumps({"type": "Pasted", "text": "x" * 128 * 1024}))
    with pytest.raises(ConnectionClosed, match="1009"):
        client.until("never")


def test_connections_are_limited_and_a_silent_one_is_dropped(serve):
    link = serve(connections_per_address=2, hello_wait=0.5).pairing_links()[0]
    silent = [open_socket(link), socket.create_connection(("127.0.0.1", urlsplit(link).port))]
    with pytest.raises(ConnectionError):
        get(link)
    with pytest.raises(ConnectionClosed):
        silent[0].recv(30)
    assert silent[1].recv(1) == b""
    assert get(link)[0] == 200


def test_sessions_and_devices_are_limited_and_an_idle_session_makes_room(serve):
    link = (gateway := serve(sessions=1, devices=1)).pairing_links()[0]
    first = Client(link)
    assert "Too many devices" in Client(link).refusal["text"]
    assert "Too many browsers" in first.again(session="").refusal["text"]
    first.socket.close()
    while gateway.devices()[0].online:
        pass
    assert first.again(session="").sees("Games")


@pytest.mark.slow
def test_the_command_listens_on_loopback_and_keeps_its_secret_out_of_its_log():
    command = [*LUDOLOG, "web", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as server:
        try:
            link = server.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[\w-]{22}", link)
            client = Client(link)
            client.send("Pressed", layer=client.top, id="play/sliding")
            client.until(lambda: client.model["type"] == "Play")
            assert Client(link, secret="wrong").refusal
            assert "port" in refused("web", "serve", "--port", urlsplit(link).port)
        finally:
            server.terminate()
        said = server.communicate(timeout=30)[1]
    assert server.returncode == 0
    assert urlsplit(link).fragment not in said and "Traceback" not in said
