import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from ludolog.base.progress import Cancelled
from ludolog.exports import FORMATS, Export
from tests.command import LUDOLOG, ok, refused, run
from tests.exports.playing import begun, finished, play

STARTS = {
    "jsonl": b'{"format":"ludolog"',
    "csv": b"\xef\xbb\xbfmatch,game,",
    "html": b"<!DOCTYPE html>",
    "gif": b"GIF89a",
    "svg": b"<svg ",
}


@pytest.fixture
def match(host):
    return play(begun(host, "sliding"), 2).id


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_by_name_or_by_ending_with_no_display(host, match, folder, format):
    before, path = host.library.summaries(), folder / f"match.{format.upper()}"
    assert run("export", match[:5], "--output", path) == (0, "", "")
    assert path.read_bytes().startswith(STARTS[format])
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k}
    command = [sys.executable, "-X", "importtime", *LUDOLOG[1:], "export", match]
    piped = subprocess.run([*command, "--format", format], capture_output=True, env=environment)
    assert piped.stdout == path.read_bytes()
    assert b"| kivy" not in piped.stderr and b" kivy." not in piped.stderr
    assert host.library.summaries() == before


@pytest.mark.parametrize("format", FORMATS)
def test_nothing_is_overwritten_unasked(match, folder, format):
    path = folder / f"match.{format}"
    path.write_text("mine")
    assert "--force" in refused("export", match, "--output", path)
    assert path.read_text() == "mine"
    ok("export", match, "--output", path, "--force")
    assert path.read_bytes().startswith(STARTS[format]) and list(folder.iterdir()) == [path]


def test_the_log_is_never_overwritten(host, match):
    assert "the log itself" in refused("export", match, "--output", host.database, "--force")


@pytest.mark.parametrize("name", ["a.csv", "a.html", "a.gif", "a.svg", "a.zip"])
def test_a_cancelled_or_failed_export_leaves_the_old_file(host, match, folder, name, monkeypatch):
    def cancel(done, text):
        raise Cancelled

    def full(_):
        raise OSError(28, "No space left on device")

    path, format = folder / name, name[2:].replace("zip", "gif")
    path.write_text("old")
    with pytest.raises(Cancelled):
        Export(host, host.library.summaries(), format).save(path, True, cancel)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in refused("export", match, "--format", format, "-o", path, "--force")
    assert path.read_text() == "old" and list(folder.iterdir()) == [path]


@pytest.mark.parametrize("format", FORMATS)
def test_a_zip_has_a_file_for_each_match(host, match, folder, format):
    other = begun(host, "sudoku").id
    ok("export", "--all", "--format", format, "--output", folder / "all.zip")
    single = ok("export", other, other, "--format", format, "--output", folder)
    with zipfile.ZipFile(folder / "all.zip") as archive:
        first, second = archive.namelist()
        assert first.startswith("sliding-") and first.endswith(f"{match}.{format}")
        assert archive.read(second) == Path(single).read_bytes()


def test_several_pictures_need_a_zip_which_a_folder_gets(host, match, folder):
    begun(host, "sudoku")
    assert ".zip" in refused("export", "--all", "--format", "svg")
    assert ok("export", "--all", "--format", "svg", "-o", folder).endswith("ludolog-2-matches.zip")


def test_a_match_with_no_plugin_is_refused_alone_and_left_out_among_others(games, match, folder):
    toy = games.new("count").id
    assert "'count', which is not installed" in refused("export", toy, "--format", "html")
    for name in ("all.html", "all.zip"):
        result = run("export", "--all", "--format", "html", "--output", folder / name)
        assert result.code == 0 and result.err.startswith(f"{toy} was left out.")
    toys = toy, games.new("dice").id
    assert "No match could be" in refused("export", *toys, "--format", "gif", "-o", folder)
    assert len(list(folder.iterdir())) == 2


def test_a_save_file_with_live_secrets_says_so(host, match):
    assert "secrets" in run("export", begun(host, "battleship").id).err
    assert run("export", finished(host, "battleship").id, match).err == ""


def test_position_seat_and_theme(host):
    duel = finished(host, "battleship")
    svg = ["export", duel.id, "--format", "svg", "--at", 4]
    flags = [], ["--seat", 1], ["--reveal"], ["--theme", "dark"]
    pictures = [ok(*svg, *each) for each in flags]
    assert len(set(pictures)) == 4 and all(f">4 / {duel.cursor.depth}<" in p for p in pictures)
    assert ok(*svg[:-2], "--event", duel.record.after(4).seq) == pictures[0]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--all", "Name some matches"),
        ("--format png", "no format 'png'"),
        ("--output a.png", "no format 'png'"),
        ("--format svg --at 3", "no move 3"),
        ("--format svg --event 99", "Event 99"),
        ("--format svg --at 1 --event 1", "at most one"),
        ("--format svg --seat 1", "no seat 1"),
        ("--format svg --theme pink", "no theme"),
        ("--at 1", "not for jsonl"),
        ("--output nowhere/a.svg", "Cannot write"),
        ("--output nowhere/a.csv", "Cannot write"),
    ],
)
def test_mistakes_name_their_cause(match, folder, monkeypatch, flags, cause):
    monkeypatch.chdir(folder)
    assert cause in refused("export", match, *flags.split())
    assert not list(folder.iterdir())


def test_an_empty_log():
    assert ok("export", "--all", "--format", "csv").count("\n") == 0
    assert "no match" in refused("export", "--all", "--format", "gif")
