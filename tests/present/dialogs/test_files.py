import os

import pytest

from ludolog.api import Save
from ludolog.present.device import FileRequest
from tests.needs import ODD_NAME, live_in
from tests.present.looking import listed


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The user's home folder, with some files in it."""
    home = tmp_path / "user"
    (home / "Puzzles").mkdir(parents=True)
    for name in ("b.txt", "A.whl", ".hidden", "Puzzles/deep.txt"):
        (home / name).write_text("old")
    live_in(monkeypatch, home)
    return home


def opened(ui, **options):
    chosen = []
    ui.app.choose_file(FileRequest("Open", **options), chosen.append)
    return chosen


def saving(ui):
    """Have a game ask to save some text."""
    ui.play(ui.host.new("sliding"))
    ui.screen.requested(Save(name="b.txt", text="new ë"))


def test_a_file_is_chosen_and_its_folder_is_remembered(ui, folder):
    chosen = opened(ui)
    assert listed(ui) == ["Puzzles", "A.whl", "b.txt"]
    ui.tap("Puzzles")
    ui.tap("deep.txt")
    assert chosen == [folder / "Puzzles" / "deep.txt"]
    opened(ui)
    assert listed(ui) == ["deep.txt"]
    ui.tap("Up")
    ui.tap("Places")
    ui.tap("Hidden files")
    assert ".hidden" in listed(ui)


def test_suffixes_narrow_the_list_and_a_folder_can_be_chosen(ui, folder):
    chosen = opened(ui, suffixes=(".whl",), folders=True)
    assert listed(ui) == ["Puzzles", "A.whl"]
    ui.tap("Puzzles")
    assert ui.sees("There are no .whl files in this folder.")
    ui.tap("Choose this folder")
    assert chosen == [folder / "Puzzles"]


def test_a_path_can_be_typed(ui, folder):
    chosen = opened(ui)
    ui.type("Path", "x" * 400, enter=True)
    assert ui.sees("There is no file or folder")
    ui.tap("OK")
    ui.type("Path", '"~/Puzzles/deep.txt"', enter=True)
    assert chosen == [folder / "Puzzles" / "deep.txt"]


def test_a_last_folder_that_is_gone_and_odd_names_do_no_harm(ui, folder):
    ui.host.settings.change(folder=str(folder / "gone"))
    (folder / "loop").symlink_to("loop") if os.name == "posix" else (folder / "loop").touch()
    odd = folder / ODD_NAME
    odd.mkdir()
    (odd / "in.txt").touch()
    chosen = opened(ui)
    assert "loop" in listed(ui)
    ui.tap(odd.name)
    ui.tap("in.txt")
    assert chosen == [odd / "in.txt"]


def test_nothing_is_overwritten_unasked(ui, folder):
    saving(ui)
    ui.tap("Save")
    ui.tap("Cancel")
    assert (folder / "b.txt").read_text() == "old"
    ui.type("File name", "b", enter=True)
    assert ui.sees("b.txt already exists")
    assert (folder / "b.txt").read_text() == "old"
    ui.tap("Replace")
    assert (folder / "b.txt").read_text("utf-8") == "new ë"
    assert (ui.overlay, ui.toast) == (None, "Saved b.txt")


@pytest.mark.parametrize(
    ("name", "message"),
    [(" ", "Give the file a name"), ("none/x", "There is no folder"), ("x" * 300, "too long")],
    ids=["blank", "no folder", "too long"],
)
def test_a_name_that_cannot_be_used_is_explained(ui, folder, name, message):
    before = sorted(folder.iterdir())
    saving(ui)
    ui.type("File name", name)
    ui.tap("Save")
    assert ui.sees(message)
    assert sorted(folder.iterdir()) == before


def test_a_tap_on_a_file_or_a_typed_folder_only_sets_where_to_save(ui, folder):
    saving(ui)
    ui.type("File name", "Puzzles", enter=True)
    ui.tap("deep.txt")
    assert ui.find("Path")["text"] == str(folder / "Puzzles")
    assert ui.find("File name")["text"] == "deep.txt"
    assert (folder / "Puzzles" / "deep.txt").read_text() == "old"
