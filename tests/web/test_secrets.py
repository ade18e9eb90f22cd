"""What a paired device may take out of the log, and bring into it."""

from ludolog.base.folders import Folders
from ludolog.host import Host, backup
from ludolog.host.backup import file
from tests.present.playing import FLEET, duel
from tests.web.client import Client


def test_no_file_holds_the_secrets_of_an_unfinished_match(host, link):
    duel(host, 3)
    client = Client(link, place="history/")
    client.tap(
        client.until(lambda: [it for it in client.controls() if "More for" in it["label"]])[0][
            "label"
        ],
        "Export",
    )
    assert client.sees("would hold the secrets") and not client.find("Save file")["enabled"]
    assert not client.send("Pressed", layer=client.top, id="format/jsonl")
    client.tap("Export")
    (text,) = client.until(lambda: all(client.files.values()) and client.files).values()
    assert b"fires" in text or b"A1" in text
    assert FLEET.split(",")[-1].encode() not in text
    client = Client(link, place="settings/")
    client.tap("Back up")
    assert client.sees("A backup would hold the secrets") and not client.files


def test_a_backup_leaves_by_download_once_nothing_is_secret(host, link, tmp_path):
    match = duel(host, 33)
    host.new("sudoku", {"size": 4}, seed=1)
    client = Client(link, place="settings/")
    client.tap("Back up")
    client.until("Backed up 2 matches")
    (path := tmp_path / "got").write_bytes(*client.files.values())
    assert file.is_backup(path) and match.id in dict(backup.streams(path))


def test_a_restore_brings_matches_and_leaves_the_computers_settings(host, link, tmp_path):
    with Host(Folders.under(tmp_path / "other")) as other:
        other.settings.change(player="Mallory", disabled_plugins=("ludolog-2048",))
        duel(other, 33)
        backup.write(other, path := tmp_path / "other.ludolog-backup")
    client = Client(link)
    client.upload(path.name, path.read_bytes())
    client.tap("Restore")
    client.until("1 match added")
    assert not host.folders.settings.exists()
