import pytest

from ludolog.api import Image
from ludolog.drawing.shapes import walk
from ludolog.host import photos
from ludolog.host.preferences import prefer
from tests.host.test_photos import snapshot
from tests.present.dialogs.test_export import offer, save


@pytest.fixture
def photo(tmp_path):
    return snapshot(tmp_path / "photo.jpg", (90, 60))


def open_preferences(ui):
    ui.play(ui.host.new("sliding", seed=1))
    ui.tap("More")
    ui.tap("Preferences")


def sources(ui):
    board = ui.app.display().screen.model.boards[0]
    return {node.source for node, *_ in walk(board.nodes) if isinstance(node, Image)}


def test_a_photo_is_chosen_changed_and_removed(ui, photo, tmp_path):
    open_preferences(ui)
    ui.tap("My photo")
    ui.type("Path", str(photo), enter=True)
    first = photos.current(ui.host).source
    assert ui.find("My photo")["on"] and sources(ui) == {first}
    ui.tap("Change photo")
    ui.type("Path", str(snapshot(tmp_path / "next.png", (50, 50))), enter=True)
    assert sources(ui) == {photos.current(ui.host).source} != {first}
    ui.tap("Remove photo")
    ui.tap("Remove")
    assert ui.find("None")["on"] and not sources(ui) and photos.current(ui.host) is None


def test_a_bad_file_changes_nothing(ui, photo):
    photo.write_text("no picture")
    open_preferences(ui)
    ui.tap("Reef")
    ui.tap("My photo")
    ui.type("Path", str(photo), enter=True)
    assert ui.sees("photo.jpg is not a JPEG")
    assert {source.name for source in sources(ui)} == {"reef.png"}


def test_without_pillow_only_a_photo_that_is_there_is_offered(ui, photo, monkeypatch):
    monkeypatch.setattr(photos, "can_read", lambda: False)
    open_preferences(ui)
    assert ui.sees("Reef") and not ui.sees("My photo")
    ui.tap("Done")
    photos.keep(ui.host, photos.read(photo))
    open_preferences(ui)
    ui.tap("My photo")
    assert sources(ui) == {photos.current(ui.host).source} and not ui.sees("Change photo")


def test_the_export_dialog_asks_about_the_photo_each_time(ui, photo, tmp_path):
    match = ui.host.new("sliding", seed=1)
    photos.keep(ui.host, photos.read(photo))
    prefer(ui.host.settings, match.rules, {"picture": "photo"})
    for include in (True, False):
        offer(ui, match)
        assert not ui.sees("Include my photo")
        ui.tap("Picture")
        assert not ui.find("Include my photo")["on"]
        if include:
            ui.tap("Include my photo")
        save(ui, path := tmp_path / f"{include}.svg")
        assert ("image/jpeg" in path.read_text()) == include
