import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludolog import __version__
from ludolog.api import LudologError
from tests.command import as_json, ok, refused, run, spawn

NEARLY = "1 2 3 4 5 6 0 7 8"


@pytest.fixture
def match():
    return ok("new", "sliding", "--puzzle", "-", stdin=NEARLY)


def test_the_module_runs_and_tells_its_version():
    result = spawn("--version")
    assert (result.stdout, result.stderr) == (f"ludolog {__version__}\n", "")


def test_a_script_loads_no_kivy():
    program = (
        "import sys; from ludolog.cli.parser import build; build();"
        "print({'kivy', 'numpy', 'sqlalchemy', 'PIL', 'cryptography', 'websockets'}"
        " & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_games_lists_options():
    sliding = next(game for game in as_json("games") if game["id"] == "sliding")
    assert sliding["title"] == "Sliding puzzle"
    assert sliding["options"][0]["choices"] == list(range(2, 11))
    assert "size=2|3|4" in ok("games")


def test_a_match_from_start_to_end(match):
    assert ok("move", match[:6], "-", stdin="\ufeff4\r\n\r\n 1 \r\n").count("\n") == 1
    assert [ok(step, match) for step in ("undo", "undo", "redo", "undo")][-1] == "At move 0"
    assert "Solved" in ok("move", match, "7", "8")
    shown = as_json("show", match)
    assert (shown["match"], shown["game"], shown["finished"]) == (match, "sliding", True)
    assert (shown["moves"], shown["events"], shown["stats"]["moves"]) == (2, 10, 4)
    assert shown["position"] == "1 2 3 4 5 6 7 8 0"
    assert as_json("show", match, "--at", 0)["position"] == NEARLY
    assert "Another line: 2 moves, to event 2" in ok("history", match)
    assert as_json("show", ok("branch", match, "--event", 2))["position"] == "0 2 3 1 5 6 4 7 8"
    assert as_json("show", ok("restart", match))["position"] == NEARLY
    assert ok("verify") == "3 matches verified."


def test_bookmarks_names_and_the_archive(match):
    ok("bookmark", match, "Safe")
    ok("move", match, "4")
    assert "Bookmark at move 0: Safe" in ok("show", match)
    assert ok("branch", match, "--bookmark", "Safe") == match
    assert as_json("show", match)["moves"] == 0
    ok("bookmark", match, "Safe", "--remove")
    assert "Safe" not in ok("show", match)
    ok("rename", match, "[b]\x1b[2J'; --")
    assert ok("list").endswith("[b] [2J'; --")
    ok("archive", match)
    assert (as_json("list"), len(as_json("list", "--archived"))) == ([], 1)
    ok("archive", match, "--restore")
    assert [found["match"] for found in as_json("list", "--game", "sliding")] == [match]


def test_a_seed_gives_one_puzzle():
    lines = ok("generate", "sliding", "--set", "size=4", "--seed", 5, "--count", 3).splitlines()
    match = ok("new", "sliding", "--set", "SIZE=4", "--seed", 6)
    assert len(set(lines)) == 3 and as_json("show", match)["position"] == lines[1]


def test_solve_answers_each_puzzle():
    result = run("solve", "sliding", "-", "--json", stdin=f"{NEARLY}\n2 1 3 4 5 6 7 8 0\n")
    first, second = map(json.loads, result.out.splitlines())
    assert (result.code, first) == (0, {"solutions": 1, "solution": "7 8", "optimal": True})
    assert (second["solutions"], second["solution"]) == (0, None)


def test_a_hint_names_its_move_and_unranks():
    match = ok("new", "sliding")
    result = run("hint", match, "--json")
    assert "unranked" in result.err and not as_json("show", match)["ranked"]
    ok("move", match, *json.loads(result.out)["moves"])
    ok("hint", match, "--play")
    assert as_json("show", match)["moves"] == 2


def test_a_save_travels_through_pipes(match, tmp_path, monkeypatch):
    save = ok("export", match)
    monkeypatch.setenv("LUDOLOG_DATABASE_URL", f"sqlite:///{tmp_path / 'other.db'}")
    assert as_json("list") == []
    assert ok("import", "-", stdin=save) == match
    assert ok("export", "--all") == save


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("new chess", "'chess' is not installed"),
        ("new sliding --set size=11", "size cannot be '11'"),
        ("new sliding --set size", "KEY=VALUE"),
        ("new sliding --set colour=red", "no option 'colour'"),
        ("new sliding --puzzle missing.txt", "Cannot read missing.txt"),
        ("new sliding --puzzle - --set size=4", "has size=3"),
        ("new sliding --puzzle - --index 2", "no puzzle 2"),
        ("move MATCH 1", "Cannot play '1'"),
        ("move MATCH seven", "Cannot play 'seven'"),
        ("move % 7", "no match '%'"),
        ("undo MATCH", "nothing to undo"),
        ("redo MATCH", "nothing to redo"),
        ("show MATCH --at 1", "no move 1"),
        ("show MATCH --seat 1", "no seat 1"),
        ("branch MATCH --bookmark x", "no bookmark 'x'"),
        ("import -", "not a Ludolog save file"),
        ("import .", "Cannot read ."),
    ],
)
def test_a_mistake_gives_one_line_and_changes_nothing(match, command, cause):
    before = as_json("list")
    assert cause in refused(*command.replace("MATCH", match).split(), stdin=NEARLY)
    assert as_json("list") == before


def test_an_ambiguous_prefix_is_refused(host):
    ids = [host.new("sliding").id for _ in range(17)]
    shared = next(i[0] for i in ids if sum(other[0] == i[0] for other in ids) > 1)
    assert "ambiguous" in refused("show", shared)


def test_any_text_as_a_move_gives_only_our_own_errors(toys):
    matches = [toys.new(game) for game in toys.catalog.games]

    @given(st.text('0123456789rcBZ=,:-[]{}"\\ .e²٣\0\udc80', max_size=12))
    def attempt(text):
        for match in matches:
            events = match.record.last.seq
            try:
                move = match.rules.read_move(match.view(0), text)
                match.play(0, [move] if type(move) in match.rules.game.moves.values() else [])
            except LudologError as error:
                assert "has a fault" not in str(error) and match.record.last.seq == events

    attempt()


def test_a_game_may_give_scripts_its_own_stats():
    match = ok("new", "battleship", "--seed", 1)
    said = ok("move", match, "random", *(f"E{column}" for column in range(1, 8)))
    stats = as_json("show", match)["stats"]
    misses = [said.count(f"{name}: Missed") for name in ("Player", "Computer")]
    assert (stats["shots"], stats["hits"]) == ([7, 7], [7 - count for count in misses])


def test_no_text_sends_codes_to_the_terminal(match):
    assert "\x1b" not in refused("import", "\x1b[31m")
    ok("rename", match, "a\u202eb Zo\udcc3\udcab")
    assert as_json("list")[0]["name"] == "a b Zoë"


@pytest.mark.skipif(os.name != "posix", reason="needs preexec_fn")
@pytest.mark.parametrize(("closed", "command"), [(0, "import -"), (1, "export --all")])
def test_a_closed_stream_gives_no_traceback(match, closed, command):
    result = spawn(*command.split(), preexec_fn=lambda: os.close(closed))
    assert result.stderr == ("ludolog: The save file is empty.\n", "")[closed]
