"""What passes between a page and its presenters."""

import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludolog import api
from ludolog.engine import dealing
from ludolog.host import savefile
from ludolog_web.boards import BoardDrawing
from ludolog_web.frames import merge_patch
from tests.exports.playing import studied
from tests.present.playing import FLEET, FOUR_MOVES_LEFT, branched, from_text, tile_place
from tests.web.client import Client, merged

OBJECTS = st.recursive(
    st.integers(2, 4) | st.lists(st.integers(2, 4), max_size=2),
    lambda inner: st.dictionaries(st.sampled_from("abc"), inner),
).map(lambda value: {"a": value})


@given(OBJECTS, OBJECTS)
def test_a_patch_turns_one_frame_into_the_next(old, new):
    assert merged(old, merge_patch(old, new)) == new
    assert merge_patch(new, new) == {}


@pytest.fixture
def playing(host, link):
    match = from_text(host, "sliding", FOUR_MOVES_LEFT)
    return match, Client(link, place=f"history/{match.id}")


def test_an_intent_that_is_sent_again_is_played_once(host, playing):
    match, client = playing
    intent = client.touching(*tile_place(match, 5))
    assert client.send("Touched", **intent)
    back = client.again()
    assert back.welcome["seen"] == 1 and client.until(lambda: client.refusal)["why"] == "replaced"
    back.socket.send(json.dumps({"type": "Keystroke", "name": "z", "ctrl": True, "n": 1}))
    assert not back.send("Keystroke", name="")
    assert host.library.find(match.id).moves == 1


def test_a_session_with_no_link_ends_and_the_page_finds_its_place_again(host, serve):
    link = serve(beat=0.05, session_life=0).pairing_links()[0]
    match = from_text(host, "sliding", FOUR_MOVES_LEFT)
    client = Client(link, place=f"history/{match.id}")
    client.socket.close()
    assert client.frame["place"] == f"history/{match.id}"
    while (back := client.again()).welcome["session"] == client.welcome["session"]:
        back.socket.close()
        time.sleep(0.1)
    back.tap("Back")
    assert back.model["title"] == "History"


@pytest.mark.parametrize("place", ["nowhere/", "home/zz", "/\ud800\0", "../x/y/z"])
def test_a_place_that_is_not_there_is_home(link, place):
    assert Client(link, place=place).sees("Games")


def test_a_move_sends_only_what_it_changed(host, link):
    match = host.new("sudoku", seed=1)
    client = Client(link, place=f"home/{match.id}")
    whole, blank = len(client.heard[-1]), match.view(0).grid.index(0)
    client.send("Touched", **client.touching(blank % 9 + 0.5, blank // 9 + 0.5))
    client.send("Keystroke", name="5")
    assert len(client.heard[-1]) < whole / 4
    assert client.frame["boards"] == client.again().frame["boards"]


def test_each_device_has_its_own_name_in_the_one_log(host, link):
    for name in ("Tablet", "Phone"):
        client = Client(link)
        client.go("settings")
        client.type("Player name", name)
        client.go("home")
        client.send("Pressed", layer=client.top, id="play/sliding")
        client.until(lambda: client.model["type"] == "Play")  # noqa: B023
    assert {it.header.players[0].name for it in host.library.summaries()} == {"Tablet", "Phone"}
    assert not host.folders.settings.exists()


def test_a_list_gives_the_rows_that_are_in_sight(host, link):
    for seed in range(40):
        studied(host.new("sliding", seed=seed))
    client = Client(link, place="history/")
    client.send("RowsInSight", layer=client.top, first=30, count=10**9)
    assert len(client.frame["layers"][str(client.top)]["rows"]) == 40
    client.send("RowsInSight", layer=client.top, first=30, count=4)
    assert sorted(client.frame["layers"][str(client.top)]["rows"]) == ["30", "31", "32", "33"]


def test_an_export_leaves_as_a_download_and_comes_back_as_an_upload(host, link):
    match = branched(host)
    client = Client(link, place=f"history/{match.id}")
    client.tap("More", "Save or export", "Export")
    ((name, data),) = client.until(lambda: [it for it in client.files.items() if it[1]])
    assert name.endswith(".jsonl")
    assert savefile.read(host, data)[0].events == [*host.library.events(match.id)]
    client.upload(name, data)
    client.until("1 match already here")


def test_nothing_that_a_page_gets_depends_on_where_the_enemy_lies(host, link):
    def heard(enemy):
        match = host.begin(dealing.deal(host.rules("battleship"), {}, seed=1))
        for seat, text in [(1, enemy), (0, FLEET), (0, "J10"), (1, "J10")]:
            match.play(seat, [match.rules.read_move(match.view(0), text)])
        client = Client(link, place=f"home/{match.id}")
        frames = [client.frame]
        for labels in (["Hint"], ["More", "This match…", "Replay"], ["Last move"]):
            client.tap(*labels)
            client.until(lambda: not client.sees('"Meter"'))
            client.until(lambda: labels != ["Hint"] or client.sees("odds"))  # noqa: B023
            frames.append(client.frame)
        client.socket.close()
        return [(it["boards"], it["layers"][str(it["screen"])].get("rows")) for it in frames]

    def untimed(data):
        return json.loads(json.dumps(data), object_hook=lambda it: {**it, "time": ""})

    assert untimed(heard(FLEET)) == untimed(heard("B1-B5,D1-D4,F1-F3,H1-H3,J1-J2"))


def test_a_games_words_stay_text_and_an_inner_label_is_named():
    inner = api.Text("word", 0, 0, "<img src=x>", label="<b>")
    board = api.Board("main", 2, 2, [api.Group("outer", 1, 1, [inner], opacity=0)])
    x, y, svg, opacity, labels = BoardDrawing().draw(board, 200, False)["nodes"]["outer"]
    assert (x, y, opacity) == (100, 100, 0) and "&lt;img src=x&gt;" in svg
    assert labels == [["word", "<b>", 75, 75, 50, 50]]


def test_a_board_that_cannot_be_drawn_is_said_and_can_be_left(host, link, monkeypatch):
    match = from_text(host, "sliding", FOUR_MOVES_LEFT)
    scene = api.Scene(api.Board("main", 3, 3, [api.Rect("a", float("nan"), 0, 1, 1, api.Role.INK)]))
    monkeypatch.setattr(type(match.rules.game), "scene", lambda *_: scene)
    client = Client(link, place=f"history/{match.id}")
    assert client.sees("This cannot be shown")
    client.tap("Back")
    assert client.model["title"] == "History"
