import zipfile

import pytest

from ludolog.exports import FORMATS
from ludolog.host import savefile
from tests.command import refused, run
from tests.exports.playing import begun, play
from tests.host import wrecks
from tests.host.test_mishaps import meddle

HARMS = {
    "event 1 does not match": "UPDATE events SET clock = 9999 WHERE stream = '{}' AND seq = 1",
    "from 2 on are missing": "DELETE FROM events WHERE stream = '{}' AND seq >= 2",
    "cannot read it": "UPDATE events SET kind = CAST(x'ff' AS TEXT) WHERE stream = '{}'",
    "its row in the list": "UPDATE matches SET header = '{{' WHERE id = '{}'",
    "`ludolog rebuild`": "UPDATE matches SET head = '0' WHERE id = '{}'",
}


@pytest.fixture
def ids(host):
    return [play(begun(host, "sliding"), 2).id for _ in range(3)]


@pytest.mark.parametrize("fault", HARMS)
def test_the_sound_matches_are_exported_and_import(ids, home_folder, elsewhere, fault):
    meddle(home_folder, HARMS[fault].format(bad := ids.pop(1)))
    result = run("export", "--all")
    assert result.code == 1 and "lacks 1 damaged match" in result.err
    assert result.err.startswith(f"{bad} was left out") and fault in result.err.splitlines()[0]
    assert {it.id for it in savefile.import_file(elsewhere, result.out.encode())} == set(ids)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_leaves_a_damaged_match_out(ids, home_folder, tmp_path, format):
    meddle(home_folder, HARMS["event 1 does not match"].format(bad := ids.pop(1)))
    for path in [tmp_path / "all.zip", tmp_path / f"all.{format}"][: 2 - FORMATS[format].single]:
        result = run("export", "--all", "--format", format, "--output", path)
        assert result.code == 1 and bad in result.err and path.stat().st_size
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert {name.partition(".")[0][-12:] for name in archive.namelist()} == set(ids)
    assert "is damaged" in refused("export", bad, "--output", alone := tmp_path / f"one.{format}")
    assert not alone.exists()


def test_a_bad_page_keeps_only_its_own_matches_out(toys, elsewhere):
    wrecks.fill(toys, 12)
    before, data = wrecks.contents(toys), toys.database.read_bytes()
    page = [page for page, kind in wrecks.pages_of(toys.database, "events") if kind == "leaf"][4]
    toys.database.write_bytes(wrecks.zeroed(data, page))
    result = run("export", "--all")
    saved = {it.id for it in savefile.import_file(elsewhere, result.out.encode())}
    assert result.code == 1 and len(saved) >= 8
    assert all((match in saved) != (match in result.err) for match in before)
