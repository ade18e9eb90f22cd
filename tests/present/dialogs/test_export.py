import zipfile

import pytest

from ludolog.base.workers import Workers
from ludolog.exports import FORMATS
from ludolog.present.dialogs.export import open_export
from tests.command import ok
from tests.exports.playing import NAME, begun, finished, play
from tests.host.toys import install
from tests.present.driver import Driver


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def offer(ui, *matches, **place):
    open_export(ui.app, [match.id for match in matches], **place)
    ui.until("Save file")


def save(ui, path):
    ui.tap("Export")
    ui.type("File name", str(path))
    ui.tap("Save")


def test_each_format_is_saved_as_the_command_line_saves_it(ui, folder, tmp_path):
    match = play(begun(ui.host, "sliding", name=NAME), 2)
    for key, format in FORMATS.items():
        offer(ui, match)
        ui.tap(format.title)
        save(ui, folder / "match")
        assert ui.sees(f"Saved match.{key}")
        ok("export", match.id, "--output", tmp_path / f"same.{key}")
        assert (folder / f"match.{key}").read_bytes() == (tmp_path / f"same.{key}").read_bytes()
        assert ui.overlay is None


def test_it_says_which_format_holds_the_secrets_of_an_unfinished_match(ui):
    offer(ui, begun(ui.host, "battleship"))
    assert ui.sees("its secrets too")
    ui.tap("Animation")
    assert ui.sees("leaves out the secrets") and not ui.sees("All revealed")
    ui.key("escape")
    offer(ui, finished(ui.host, "sliding"))
    assert not ui.sees("secrets")


def test_a_picture_has_the_replays_position_and_the_chosen_view(ui, folder):
    duel = finished(ui.host, "battleship", name=NAME)
    offer(ui, duel, position=duel.record.after(5), viewer=1)
    ui.tap("Picture")
    assert ui.find("As Computer")["on"] and ui.sees(f"As {NAME}") and ui.sees("after move 5")
    ui.tap("All revealed")
    ui.tap("Dark colours")
    save(ui, folder / "a.svg")
    assert ui.sees("Saved a.svg")
    same = ok("export", duel.id, "--format", "svg", "--at", 5, "--reveal", "--theme", "dark")
    assert (folder / "a.svg").read_text("utf-8") == same + "\n"


def test_an_animation_follows_the_line_on_screen(ui, folder):
    match = play(begun(ui.host, "sliding"), 3)
    undone = match.cursor
    match.undo()
    for name, position, flags in ("a", match.cursor, []), ("b", undone, ["--event", undone.seq]):
        offer(ui, match, position=position)
        ui.tap("Animation")
        save(ui, folder / name)
        assert ui.sees(f"Saved {name}.gif")
        ok("export", match.id, *flags, "--output", folder / "same.gif", "--force")
        assert (folder / f"{name}.gif").read_bytes() == (folder / "same.gif").read_bytes()


def test_a_file_is_replaced_only_after_asking(ui, folder):
    (path := folder / "a.jsonl").write_text("mine")
    offer(ui, begun(ui.host, "sliding"))
    save(ui, path)
    assert ui.sees("Replace the file?") and path.read_text() == "mine"
    ui.tap("Replace")
    assert ui.sees("Saved a.jsonl")
    assert path.read_text().startswith('{"format"')


def test_many_matches_go_into_a_zip_with_a_note_on_those_left_out(ui, folder):
    matches = [begun(ui.host, "sliding") for _ in range(26)]
    toy = install(ui.host).new("count")
    ui.host.rediscover()
    offer(ui, toy)
    assert not ui.find("Picture")["enabled"] and ui.find("Spreadsheet")["enabled"]
    ui.key("escape")
    offer(ui, *matches, toy)
    ui.tap("Picture")
    save(ui, folder / "all")
    assert ui.sees(f"{toy.id} was left out")
    with zipfile.ZipFile(folder / "all.zip") as archive:
        assert len(archive.namelist()) == 26


def test_an_export_that_is_cancelled_before_it_starts_leaves_no_file(ui, folder):
    offer(ui, begun(ui.host, "sliding"))
    ui.stalled = True
    save(ui, folder / "a")
    ui.tap("Cancel")
    ui.stalled = False
    ui.settle()
    assert ui.overlay is None and not list(folder.iterdir())


@pytest.mark.slow
def test_a_long_export_shows_progress_and_cancel_leaves_no_file(folder):
    with Driver(pool=Workers) as ui:
        offer(ui, *(finished(ui.host, "sliding", seed=seed) for seed in range(20)))
        ui.tap("Animation")
        save(ui, folder / "all")
        ui.until("of 20")
        ui.tap("Cancel")
        ui.until(lambda: not ui.app.workers.busy)
        assert ui.overlay is None and not list(folder.iterdir())
