import io
import zipfile
from random import Random

import pytest

from ludolog.api import LudologError
from ludolog.exports import Export
from ludolog.host import savefile, zipped
from tests.command import ok, spawn
from tests.host.toys import add
from tests.host.wrecks import contents


@pytest.fixture
def ours(toys, tmp_path):
    for moves in range(3):
        add(toys.new("count"), *[1] * moves)
    Export(toys, toys.library.summaries(), "jsonl").save(tmp_path / "all.zip")
    return tmp_path / "all.zip"


@pytest.fixture
def saves(ours):
    with zipfile.ZipFile(ours) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def events(host):
    return {match_id: events for match_id, (_, events) in contents(host).items()}


def test_a_zip_that_we_wrote_imports_from_a_file_and_from_a_pipe(toys, elsewhere, ours):
    arrivals = savefile.import_file(elsewhere, ours)
    assert events(elsewhere) == events(toys) and savefile.is_save_file(ours)
    with ours.open("rb") as file:
        assert spawn("import", "-", stdin=file).stdout.split() == [it.id for it in arrivals]
    assert ok("import", "-", stdin=ours.read_bytes()).split() == [it.id for it in arrivals]
    piped = spawn("import", "-", input=ours.read_bytes(), encoding=None)
    assert piped.stdout.decode().split() == [it.id for it in arrivals]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_zip_that_was_packed_again_imports(toys, elsewhere, saves, method):
    (first, a), (second, b), (_, c) = saves.items()
    files = {
        "Spiele für Zoë/": b"",
        f"Spiele für Zoë/{first.upper()}": a.replace(b"\n", b"\r\n"),
        f"__MACOSX/Spiele für Zoë/._{first}": b"\0\5\x16\7",
        ".DS_Store": b"\0\0\0\1Bud1",
        "desktop.ini": "[.ShellClassInfo]".encode("utf-16"),
        "read me.txt": b"My games",
        "empty": b"",
        f"..\\old\\{second}": b.decode().encode("utf-16"),
        "renamed.txt": c,
        "a copy.jsonl": c,
    }
    savefile.import_file(elsewhere, packed(files, method))
    assert events(elsewhere) == events(toys)


def test_what_cannot_be_imported_is_named_and_nothing_is_added(elsewhere, ours, saves, monkeypatch):
    whole, (name, save) = ours.read_bytes(), next(iter(saves.items()))
    locked = bytearray(packed({name: save}))
    locked[locked.rindex(b"PK\1\2") + 8] |= 1
    swallowing = bytearray(whole)
    swallowing[whole.index(b"PK\1\2") + 33] = 1  # The first entry's comment grows long.
    cases = {
        "runs into the next": bytes(swallowing),
        "holds no save file": packed({"a.csv": b"match,game"}),
        "Only the format jsonl": packed({}),
        "cut-off .zip": whole[:-30],
        "b.jsonl in The save file is cut off": packed({**saves, "b.jsonl": save[:-9]}),
        "another .zip, in.zip": packed({**saves, "in.zip": whole}),
        "has a password": bytes(locked),
        "another method": packed(saves, zipfile.ZIP_BZIP2),
        "over a limit: 9 files": packed(dict.fromkeys("0123456789", b"")),
        "unpacked": packed({"a": bytes(100_001)}),
        "over a limit at line": packed({f"{n}.jsonl": save + b"\n" * 400 for n in range(3)}),
    }
    monkeypatch.setattr(zipped, "MAX_FILES", 9)
    monkeypatch.setattr(savefile, "MAX_TEXT", 100_000)
    for cause, data in cases.items():
        with pytest.raises(savefile.BadSave, match=cause):
            savefile.import_file(elsewhere, data)
    assert not elsewhere.library.count()


def test_a_changed_byte_is_refused_or_harmless(toys, elsewhere, ours):
    whole, rng, refusals = ours.read_bytes(), Random(1), 0
    for _ in range(400):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            found = savefile.read(elsewhere, bytes(data))
        except LudologError:
            refusals += 1
        else:
            assert sorted(saved.events for saved in found) == sorted(events(toys).values())
    assert refusals > 200


def test_a_workbook_is_no_save_file(tmp_path):
    (path := tmp_path / "sudoku.xlsx").write_bytes(packed({"xl/workbook.xml": b"<workbook/>"}))
    assert not savefile.is_save_file(path)
