import base64
import os
import zlib
from random import Random

import pytest

from ludolog import scores
from ludolog.exports import Export
from ludolog.host import Host, savefile
from ludolog.scores.encrypted_file import HEADER, EncryptedFile, Unreadable
from tests.command import run
from tests.exports.playing import NAME
from tests.scores.test_scores import count_to_six


@pytest.fixture
def encrypted(toys):
    """The scores file, with two matches entered."""
    for seconds in (987.654, 123.456):
        match = count_to_six(toys, 3, 3, seconds=seconds, name=NAME)
        assert scores.enter(toys, match.id).notice == ""
    return EncryptedFile(toys.folders.data)


def test_no_name_or_score_is_readable(encrypted, toys):
    stored, content = encrypted.file.read_bytes(), encrypted.read()
    for word in ("size=x", "987600", "123400", "Fewest", "count", toys.library.ids()[0]):
        assert word.encode() in content
        for form in (word.encode(), word.encode("utf-16-le"), base64.b64encode(word.encode())[:6]):
            assert form not in stored
    assert len(zlib.compress(stored)) > len(stored) > 2 * len(zlib.compress(content))


def test_any_changed_byte_and_any_cut_is_detected(encrypted):
    stored = encrypted.file.read_bytes()
    changed = (
        stored[:index] + bytes([stored[index] ^ 1 << index % 8]) + stored[index + 1 :]
        for index in range(len(stored))
    )
    cut = (stored[:length] for length in range(len(stored)))
    for damaged in (*changed, *cut, stored + b"\n", b"\xef\xbb\xbf" + stored):
        encrypted.file.write_bytes(damaged)
        with pytest.raises(Unreadable):
            encrypted.read()


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        (lambda v: v.file.write_bytes(v.file.read_bytes()[:-9]), "edited or damaged"),
        (lambda v: v.file.write_bytes(v.file.read_bytes()[:-9] + b"123456789"), "edited"),
        (lambda v: v.file.write_bytes(b""), "edited or damaged"),
        (lambda v: v.file.write_bytes(b"ludolog scores 2\n" + bytes(99)), "another version"),
        (lambda v: v.file.unlink(), "scores file was missing"),
        (lambda v: v.key_file.unlink(), "key of the scores file"),
        (lambda v: v.key_file.write_bytes(b"\xff" * 40), "key of the scores file"),
        (lambda v: v.key_file.write_text("ab" * 32), "or its key"),
        (lambda v: (v.file.unlink(), v.key_file.unlink()), "and its key were missing"),
        (lambda v: v.write(b'[{"match": 1}]'), "made no sense"),
        (lambda v: v.write(b"[" * 100_000), "made no sense"),
    ],
)
def test_a_harmed_file_is_told_once_and_the_tables_come_back_the_same(encrypted, toys, harm, told):
    before = scores.load(toys)
    assert before.notice == ""
    harm(encrypted)
    after = scores.load(toys)
    assert told in after.notice and "rebuilt from the log" in after.notice
    assert after.games == before.games
    assert scores.load(toys) == before


def test_random_files_and_keys_only_cause_a_rebuild(encrypted, toys):
    before, rng = scores.load(toys).games, Random(1)
    for _ in range(30):
        path = rng.choice([encrypted.file, encrypted.key_file])
        path.write_bytes(rng.choice([b"", HEADER]) + rng.randbytes(rng.randrange(80)))
        found = scores.load(toys)
        assert found.notice and found.games == before


def test_the_command_line_tells_of_a_rebuild(encrypted):
    before = run("scores", "--json")
    encrypted.file.unlink()
    after = run("scores", "--json")
    assert (after.code, after.out, before.err) == (0, before.out, "")
    assert "rebuilt" in after.err


def test_each_installation_has_its_own_private_key(encrypted, elsewhere):
    scores.enter(elsewhere, count_to_six(elsewhere, 3, 3).id)
    other = EncryptedFile(elsewhere.folders.data)
    assert other.key_file.read_bytes() != encrypted.key_file.read_bytes()
    other.file.write_bytes(encrypted.file.read_bytes())
    with pytest.raises(Unreadable):
        other.read()
    if os.name == "posix":
        assert encrypted.key_file.stat().st_mode & 0o777 == 0o600
        encrypted.key_file.chmod(0o644)
        encrypted.read()
        assert encrypted.key_file.stat().st_mode & 0o777 == 0o600


def test_a_key_that_an_editor_saved_again_still_works(encrypted):
    content = encrypted.read()
    encrypted.key_file.write_bytes(
        b"\xef\xbb\xbf" + encrypted.key_file.read_bytes().strip() + b"\r\n\r\n"
    )
    assert encrypted.read() == content


def test_no_nonce_is_used_twice(encrypted):
    stored = encrypted.file.read_bytes()
    encrypted.write(encrypted.read())
    assert encrypted.file.read_bytes()[: len(HEADER) + 12] != stored[: len(HEADER) + 12]


def test_the_tables_come_from_the_file_which_looking_leaves_alone(encrypted, toys):
    encrypted.write(encrypted.read().replace(b"987600", b"111111"))
    stored = encrypted.file.read_bytes()
    assert scores.load(toys).games[0].categories[0].tables[0].history[0].value == 111_111
    assert encrypted.file.read_bytes() == stored


def test_an_older_file_catches_up_in_silence(encrypted, toys):
    stored = encrypted.file.read_bytes()
    match = count_to_six(toys, 3, 3, seconds=1)
    found = scores.load(toys)
    assert (found.notice, found.games[0].played) == ("", 3)
    assert match.id.encode() in encrypted.read()
    encrypted.file.write_bytes(stored)
    assert scores.load(toys) == found


def test_a_match_that_ended_before_the_last_entry_is_found(toys, elsewhere, tmp_path):
    old = count_to_six(elsewhere, 3, 3)
    Export(elsewhere, elsewhere.library.summaries(), "jsonl").save(tmp_path / "old.jsonl")
    scores.enter(toys, count_to_six(toys, 3, 3).id)
    savefile.import_file(toys, tmp_path / "old.jsonl")
    assert scores.load(toys).notice == ""
    assert old.id.encode() in EncryptedFile(toys.folders.data).read()


def test_another_database_has_its_own_scores(elsewhere, encrypted, toys):
    theirs = {count_to_six(elsewhere, 3, 3).id for _ in range(2)}
    with Host(toys.folders, elsewhere.database) as other:
        table = scores.load(other).games[0].categories[0].tables[0]
    assert {entry.match for entry in table.history} == theirs


def test_a_failed_write_keeps_the_old_file_and_still_gives_the_tables(encrypted, toys, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    stored, match = encrypted.file.read_bytes(), count_to_six(toys, 3, 3, seconds=1)
    monkeypatch.setattr(os, "fsync", full)
    news = scores.enter(toys, match.id)
    assert news.record and "No space left" in news.notice
    assert encrypted.file.read_bytes() == stored
    assert not list(encrypted.file.parent.glob("*.part"))


def test_a_new_home_says_nothing_and_writes_nothing(host):
    assert scores.load(host) == scores.Scores((), "")
    assert not list(host.folders.data.glob("scores*"))
