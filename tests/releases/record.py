"""Records this version's stored files and public surface: `python -m tests.releases.record`.

The folder that it writes never changes once the version is released. Its scores key and its
tickets guard nothing but the made-up files beside them.
"""

import io
import json
import shutil
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from pytest import MonkeyPatch

from ludolog import __version__, scores
from ludolog.api import Outcome
from ludolog.base import payloads
from ludolog.base.folders import Folders
from ludolog.check.pictures import PHOTO
from ludolog.engine.dealing import deal, read_puzzles
from ludolog.host import Host, backup, challenges, collections, photos, savefile
from tests.command import ok
from tests.exports.playing import GAMES, NAME, begun, branched, finished, play
from tests.extras.loading import load_extras
from tests.releases import rooms, surface

FILES = ("ludolog.db", "scores.enc", "scores.key", "settings.json")
BACKUP = "home.ludolog-backup"


def facts(host):
    """Return what a version must still find in these files."""
    matches = {}
    for summary in host.library.summaries():
        match = host.open(summary.id)
        matches[summary.id] = {
            "game": match.header.game,
            "position": match.rules.position(match.view(match.viewer)),
            "moves": match.cursor.depth,
            "clock": summary.clock,
            "winners": match.outcome and list(match.outcome.winners),
            "bookmarks": list(match.record.bookmarks.values()),
            "local": [summary.name, summary.archived, not summary.unranked],
        }
    tables = [
        [game.game, table.key, [[entry.match, entry.value] for entry in table.history]]
        for game in scores.load(host).games
        for category in game.categories
        for table in category.tables
    ]
    kept = [[it.name, it.game, it.count, it.solved] for it in collections.listed(host)]
    photo = photos.current(host)
    size = photo and [photo.width, photo.height]
    return {"matches": matches, "tables": tables, "collections": kept, "photo": size}


def challenge_facts(host, code):
    """Return the first position that a code gives, and the run that it holds."""
    challenge = challenges.read(code)
    match = host.begin(challenge.dealt(host.rules(challenge.game)))
    return [challenge.game, match.rules.position(match.view(0)), payloads.stored(challenge.ghost)]


def fill(host, scratch):
    host.settings.change(
        player=NAME, theme="dark", scale=1.25, last_options={"sliding": {"size": 4}}
    )
    for game in GAMES:
        finished(host, game)
        branched(host, game)
    match = play(begun(host, "sliding"), 2)
    match.bookmark()
    match.remove_bookmark(match.cursor)
    match.mark_helped("hint")
    match.clock.catch_up(60_000)
    match.pause()
    host.library.rename(match.id, NAME)
    host.library.archive(match.id)
    play(begun(host, "battleship", {"opponent": "human"}), 6).concede(Outcome((1,), "Gave up."))
    play(host.begin(deal(host.rules("sliding"), {}, day=date(2026, 12, 25))))
    design = ok("new", "sudoku", "--set", "mode=design", "--seed", 1)
    ok("move", design, "r1c1=5", "r1c1=0", "complete", "hide=easy", "show")
    notes = host.new("sudoku", {"size": 16}, 1)
    row, column = divmod(notes.rules.position(notes.view(0)).index("."), 16)
    ok("move", notes.id, "notes", "clear-notes", f"r{row + 1}c{column + 1}:1G")
    sudoku_extras(host)
    with Host(Folders.under(scratch)) as other:
        play(begun(other, "sliding"), 1)
        savefile.write(other.library, other.library.summaries(), out := io.BytesIO())
    savefile.import_file(host, out.getvalue())
    local_facts(host, scratch / "restored")
    sliding = host.rules("sliding")
    kept = collections.add(host, sliding, read_puzzles(sliding, "1 2 0 3\n\n0 2 1 3"), NAME)
    play(host.begin(collections.next_up(host, kept).play))
    photos.keep(host, photos.read(PHOTO.source))


def local_facts(host, scratch):
    """Store a strike, a copy that gives a match away, a recovery's note and a restore's."""
    host.library.strike(finished(host, "sliding", seed=2).id, ["moves"])
    original = play(begun(host, "sliding", seed=3), 1)
    play(host.begin(challenges.of_match(original, False).dealt(original.rules)))
    host.library._add_fact(original.id, "recovered", name="Recovered")
    backup.write(host, file := scratch.with_suffix(".backup"))
    with Host(Folders.under(scratch)) as other:
        backup.restore(other, file)
        other.library.rename(original.id, "Renamed elsewhere")
        backup.write(other, file, overwrite=True)
    backup.restore(host, file)


def codes(host):
    """Return the challenge code of a run at each game for one, with what it must give."""
    games = (game for game in GAMES if host.rules(game).info.seats == 1)
    made = (challenges.of_match(finished(host, game), with_result=True).code for game in games)
    return {code: challenge_facts(host, code) for code in made}


def sudoku_extras(host):
    """Store each variant, a practice position, and every way to mark and to design."""
    for options in ({"size": 6}, {"variant": "x"}, {"variant": "jigsaw"}, {"mode": "practice"}):
        play(begun(host, "sudoku", options), 1)
    killer = begun(host, "sudoku", {"variant": "killer", "level": "hard"})
    marks = ("r1c1,r1c2:+25", "r1c1:corner+3", "r1c1:+green", "r1c1:2=red", "r9c9=1/keep", "notes")
    ok("move", killer.id, *marks, "clear-colours")
    design = ok("new", "sudoku", "--set", "mode=design", "--set", "variant=killer")
    ok("move", design, "r1c1,r1c2:cage=9", "r2c1,r2c2:cage=4", "r1c1:uncage")


def main():
    target = Path(__file__).parent / __version__
    target.mkdir()  # To record an unreleased version again, delete its folder first.
    with TemporaryDirectory() as name, MonkeyPatch.context() as patch:
        home = Path(name, "home")
        patch.setenv("LUDOLOG_HOME", str(home))
        patch.delenv("LUDOLOG_DATABASE_URL", raising=False)
        (target / "surface.txt").write_text("\n".join(surface.lines()) + "\n", "utf-8")
        load_extras(patch, Path(name))
        with Host() as host:
            fill(host, Path(name, "other"))
            (target / "facts.json").write_text(json.dumps(facts(host), indent=1) + "\n")
            ok("export", "--all", "--output", target / "matches.jsonl")
            ok("backup", target / BACKUP)
            host.library.log.database.driver.execute("VACUUM")
        with Host(Folders.under(Path(name, "codes"))) as host:
            (target / "codes.json").write_text(json.dumps(codes(host), indent=1) + "\n")
        rooms.record(target, Path(name, "rooms"))
        for file in FILES:
            shutil.copyfile(home / file, target / file)


if __name__ == "__main__":
    main()
