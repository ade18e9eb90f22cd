"""How pictures and sounds reach a page."""

import json
from base64 import b64encode

from ludolog.host import photos
from tests.drawing.toys import Album, paint_pictures
from tests.exports.playing import studied
from tests.host.test_photos import snapshot
from tests.host.toys import install
from tests.web.client import Client
from tests.web.test_rooms import ann, begin, guest, room_link  # noqa: F401


def sent(client, kind):
    return [it for it in map(json.loads, client.heard) if it["type"] == kind]


def test_each_comes_once_a_link_and_without_its_path(host, link, tmp_path):
    match = install(host, Album(paint_pictures(tmp_path))).new("album")
    client = Client(link, place=f"history/{match.id}")
    client.tap("Add 1", "Add 1", "Add 2")
    client.until(lambda: len(sent(client, "Sound")) == 3)
    sounds = [(it["name"], "wave" in it) for it in sent(client, "Sound")]
    assert sounds == [("place", True), ("place", False), ("hit", True)]
    for page in (client, client.again()):
        heard = "".join(page.heard)
        assert heard.count(b64encode((tmp_path / "flag.png").read_bytes()).decode()) == 1
        assert len(sent(page, "Image")) == 3
        assert tmp_path.name not in heard and "flag.png" not in heard


def test_a_thumbnail_brings_its_pictures(host, link, tmp_path):
    match = studied(install(host, Album(paint_pictures(tmp_path))).new("album"))
    client = Client(link)
    assert not sent(client, "Image")
    client.send("PictureInSight", layer=client.top, id=f"picture/{match.id}/2")
    assert len(sent(client, "Image")) == 3


def test_a_guest_gets_the_pictures_of_the_room_s_game(extras, ann):  # noqa: F811
    gil = guest(room_link(ann, "Klondike"))
    begin(ann, gil)
    gil.until(lambda: sent(gil, "Image"))
    assert "back.png" not in "".join(gil.heard)


def test_a_missing_picture_is_the_fault_of_the_game(host, link, tmp_path):
    match = install(host, Album(tmp_path)).new("album")
    client = Client(link, place=f"history/{match.id}")
    client.until("the picture lawn.jpg cannot be read")
    assert tmp_path.name not in "".join(client.heard)


def test_a_photo_is_uploaded_and_reaches_no_guest(host, ann, tmp_path):  # noqa: F811
    gil = guest(room_link(ann))
    begin(ann, gil)
    for client in (ann, gil):
        client.until(lambda: client.model["boards"])  # noqa: B023
        client.tap("More", "Preferences")
    ann.tap("My photo")
    ann.upload("me.jpg", snapshot(tmp_path / "me.jpg", (90, 60)).read_bytes())
    ann.until(lambda: sent(ann, "Image"))
    assert b64encode(photos.current(host).source.read_bytes()).decode() in "".join(ann.heard)
    gil.tap("Reef")
    assert not gil.sees("My photo") and "image/jpeg" not in "".join(gil.heard)
    assert len(sent(gil, "Image")) == 1
