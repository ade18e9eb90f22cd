"""What any release stored still opens whole, and what it offered is still there."""

import json
import shutil
from pathlib import Path

import pytest

from ludolog import __version__, scores
from ludolog.api import API_VERSION
from ludolog.host import Host, backup, savefile, upkeep
from tests.command import ok
from tests.exports.playing import GAMES, NAME, play
from tests.network.party import Party
from tests.releases import rooms, surface
from tests.releases.record import BACKUP, FILES, challenge_facts, facts

HERE = Path(__file__).parent
FIRST_KINDS = {
    *("started", "moved", "cursor", "helped", "bookmarked", "unbookmarked", "paused"),
    *("finished", "named", "archived", "arrived"),
}
LATER_KINDS = {"copied", "struck", "recovered", "merged", "listed", "part"}


@pytest.fixture(params=sorted(path.parent.name for path in HERE.glob("*/facts.json")))
def release(request, extras):
    return HERE / request.param


@pytest.fixture
def old(release, home_folder):
    """A host on a copy of the release's data folder."""
    home_folder.mkdir()
    for name in FILES:
        shutil.copyfile(release / name, home_folder / name)
    with Host() as host:
        yield host


def test_the_data_folder_opens_whole(old, release):
    assert scores.load(old).notice == old.settings.problem == ""
    assert (old.settings.values.player, old.settings.values.scale) == (NAME, 1.25)
    assert json.loads((release / "facts.json").read_text()).items() <= facts(old).items()
    assert {(verdict.fault, verdict.missing_game) for verdict in upkeep.verify(old)} == {("", "")}


def games_of(release):
    matches = json.loads((release / "facts.json").read_text())["matches"]
    return {match["game"] for match in matches.values()}


def test_open_matches_play_on(old, release):
    for game in games_of(release):
        summary = old.library.summaries(game=game, finished=False)[-1]
        assert play(old.open(summary.id), 1).cursor.depth > summary.moves


def test_the_export_imports_and_gives_the_same_bytes_again(host, release):
    savefile.import_file(host, release / "matches.jsonl")
    expected = json.loads((release / "facts.json").read_text())["matches"]
    for match, found in facts(host)["matches"].items():
        assert {**found, "local": None} == {**expected.pop(match), "local": None}
    assert expected == {}
    assert ok("export", "--all") == (release / "matches.jsonl").read_text().rstrip("\n")


@pytest.mark.parametrize("file", sorted(HERE.glob(f"*/{BACKUP}")), ids=lambda it: it.parent.name)
def test_the_backup_restores_whole(extras, host, file):
    backup.restore(host, file)
    assert json.loads(file.with_name("facts.json").read_text()).items() <= facts(host).items()
    assert (host.settings.values.player, host.settings.values.theme) == (NAME, "dark")


@pytest.mark.parametrize("file", sorted(HERE.glob("*/codes.json")), ids=lambda it: it.parent.name)
def test_each_challenge_code_gives_its_puzzle_and_its_ghost(extras, host, file):
    recorded = json.loads(file.read_text())
    assert {code: challenge_facts(host, code) for code in recorded} == recorded


@pytest.mark.parametrize("file", sorted(HERE.glob("*/rooms.json")), ids=lambda it: it.parent.name)
def test_a_server_takes_up_the_rooms_and_each_ticket_finds_its_seat(extras, tmp_path, file):
    recorded = json.loads(file.read_text())
    with Party(tmp_path) as party:
        folders = party.server_folders
        shutil.copytree(file.with_name("rooms"), folders.data / "rooms", copy_function=shutil.copy)
        shutil.copyfile(file.with_name("server.db"), folders.data / "server.db")
        log = party.server_host().library.log
        streams = (stream for stream in log.streams() if stream.startswith("room/"))
        assert {event.kind for stream in streams for event in log.read(stream)} == rooms.KINDS

        players = rooms.come_back(party, party.serve(now=lambda: recorded["now"]), folders)
        assert {name: rooms.seat_facts(it) for name, it in players.items()} == recorded["seats"]
        party.play(players["Racer"], "8")
        assert players["Racer"].match.outcome.winners == (0,)


def test_the_files_hold_every_game_and_kind_of_event(old, release):
    log = old.library.log
    kinds = {event.kind for stream in log.streams() for event in log.read(stream)}
    assert kinds == (FIRST_KINDS if release.name == "0.1.0" else FIRST_KINDS | LATER_KINDS)
    assert {summary.header.game for summary in old.library.summaries()} == games_of(release)
    assert games_of(HERE / __version__) == set(GAMES)


def test_nothing_public_is_gone(release):
    promised = (release / "surface.txt").read_text("utf-8").splitlines()
    # The one number that may rise: a host loads the games of every version up to its own.
    loaded = [f"ludolog.api.API_VERSION = {version + 1}" for version in range(API_VERSION)]
    assert set(promised) - {*surface.lines(), *loaded} == set()


def test_nothing_becomes_public_by_accident():
    listed = (HERE / __version__ / "surface.txt").read_text("utf-8").splitlines()
    assert surface.lines() == listed, "To add to it, see Releases in docs/contributing.md."
