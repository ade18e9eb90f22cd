"""Past each stated limit comes a refusal, in a real process with capped memory and CPU time.

A process that passes a cap is killed or runs out of memory, and so cannot give the refusal.
"""

import json
import os
import re
from random import Random

import pytest

from ludolog_battleship.puzzle import formats, rules
from ludolog_battleship.ships import Ship
from tests.command import ok, spawn
from tests.forgery import forged

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.slow

MEMORY = 768 * 2**20
CPU_SECONDS = 90
FULL = 16 * 2**20 - 100
"""Just under the limit of a puzzle file."""


def capped(*arguments, text=""):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    # OpenBLAS reserves address space for each core.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    return spawn(*arguments, input=text, preexec_fn=cap, env=environment)


def assert_refused(cause, *arguments, text=""):
    result = capped(*arguments, text=text)
    assert (result.returncode, result.stdout) == (1, ""), result.stderr[-500:]
    assert re.fullmatch(f"ludolog: .*{cause}.*\n", result.stderr), result.stderr[-500:]


def filled(head, unit, tail=""):
    return head + unit * (FULL // len(unit.encode())) + tail


def open_sea(side, fleets):
    """Return a solvable puzzle with no givens, which is about as hard as its size allows."""
    rng, ships = Random(1), []
    for length in sorted(rules.USUAL_FLEET * fleets, reverse=True):
        while True:
            ship = Ship(rng.randrange(side), rng.randrange(side), length, rng.random() < 0.5)
            if ship.fits(side, side) and not any(ship.meets(other, margin=1) for other in ships):
                break
        ships.append(ship)
    cells = [cell for ship in ships for cell in ship.cells()]
    rows, cols = ([sum(c[axis] == n for c in cells) for n in range(side)] for axis in (0, 1))
    fleet = tuple(ship.length for ship in ships)
    return formats.write(rules.Setup(fleet, tuple(rows), tuple(cols), "." * side * side))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("solve", "sudoku"), "over the limit of 16 MiB"),
        (("new", "sliding", "--puzzle"), "over the limit of 16 MiB"),
        (("sudoku", "grade"), "over the limit of 16 MiB"),
        (("battleship-puzzle", "reduce"), "over the limit of 16 MiB"),
        (("import",), "over a limit at line 1"),
    ],
)
def test_a_file_without_end_is_refused(command, cause):
    assert_refused(cause, *command, "/dev/zero")


FILES = {
    "sudoku lines": ("sudoku", ("", "\n"), "at most 500,000 lines"),
    "sudoku line": ("sudoku", ("", "1"), "limit of 10,000 characters"),
    "sudoku ligatures": ("sudoku", ("", "\ufdfa" * 900 + "\n"), "limit of 10,000 characters"),
    "sudoku prose": ("sudoku", ("", "ab 1 " * 1900 + "\n"), "without a puzzle"),
    "sudoku fields": ("sudoku", ("", "1," * 4000 + "\n"), "Line 1 is neither"),
    "xml elements": ("sudoku", ("<opensudoku>", "<a>"), "limit of 200,000 elements"),
    "sliding lines": ("sliding", ("", "\n"), "limit of 200,000 lines"),
    "sliding line": ("sliding", ("", "1 "), "limit of 10,000 characters"),
    "sliding prose": ("sliding", ("", "ab " * 3000 + "1\n"), "without a board"),
    "sliding fields": ("sliding", ("", "1," * 4000 + "\n"), "4000 cells do not make"),
    "ships lines": ("battleship-puzzle", ("", "a\n"), "limit of 200,000 lines"),
    "ships tallies": ("battleship-puzzle", ("1:", "1,", ":1:."), "limit of 100,000 entries"),
    "ships fleet": ("battleship-puzzle", ("", "1,", ":1:1:."), "limit of 100,000 entries"),
    "ships row": ("battleship-puzzle", ("1:1:1:", "."), "call for 1 cells"),
    "ships comments": ("battleship-puzzle", ("*/", "/* "), "no Battleship puzzle"),
    "prolog hints": (
        "battleship-puzzle",
        ("problem(1,[1:1],[1],[1],[", "c@[1,1],", "])."),
        "limit of 100,000 entries",
    ),
    "bimaru tallies": ("battleship-puzzle", ("ROW ", "1 "), "limit of 100,000 entries"),
}


@pytest.mark.parametrize(("game", "parts", "cause"), FILES.values(), ids=FILES)
def test_a_vast_puzzle_file_is_refused(tmp_path, game, parts, cause):
    path = tmp_path / "vast.txt"
    path.write_bytes(filled(*parts).encode())
    assert_refused(cause, "solve", game, path)


def test_xml_entities_are_never_expanded():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    text = f'<!DOCTYPE o [<!ENTITY e0 "0">{entities}]><opensudoku><game data="&e12;"/></opensudoku>'
    assert_refused("undefined entity", "solve", "sudoku", "-", text=text)


def test_repeat_counts_cannot_make_a_small_file_vast():
    text = "1x4000000:1:1:.\n" * 1000
    assert_refused("cells in all", "solve", "battleship-puzzle", "-", text=text)


@pytest.mark.parametrize(
    ("header", "clause", "times", "cause"),
    [
        ("p cnf 999999999 1", "1 0", 1, "over 1,000,000 rows"),
        ("p cnf 3 999999999", "1 0", 1, "announces 999999999 clauses"),
        ("p cnf 3 100000", "1 -2 3 0", 100_000, "over 1,000,000 rows"),
        ("p cnf 3 1", "1", 5_000_000, "limit of 2 MiB"),
    ],
)
def test_a_vast_formula_is_refused(header, clause, times, cause):
    text = f"{header}\n" + f"{clause}\n" * times
    assert_refused(cause, "battleship-puzzle", "reduce", "-", text=text)


@pytest.mark.parametrize("cells", [81, 256])
def test_counting_an_empty_sudoku_stops(cells):
    command = ("solve", "sudoku", "-", "--count", 10**30)
    assert_refused("limit of effort, at [0-9,]+ solutions", *command, text="." * cells)


def test_a_vast_count_is_answered_where_solutions_are_few():
    result = capped("solve", "sudoku", "-", "--count", 10**30, text="." * 16)
    assert result.stdout.startswith("288 solutions")
    result = capped("solve", "battleship-puzzle", "-", "--count", 10**30, text="1:1:1:.")
    assert result.stdout == "1 solution: #\n"


def test_a_contradiction_in_a_sparse_sudoku_is_found():
    """Four digits are left three places in the first box, and no two givens clash."""
    lines = []
    for box in (3, 4):
        size, digits = box * box, "1234"[:box]
        rows = [("." * box * (n + 1) + digits).ljust(size, ".") for n in range(box - 1)]
        lines.append(("".join(rows) + "9").ljust(size * size, "."))
    result = capped("solve", "sudoku", "-", text="\n".join(lines))
    assert result.stdout == "no solution\n" * 2


@pytest.mark.parametrize(
    ("side", "fleets", "cause"),
    [(40, 18, "limit of effort"), (100, 40, "too many ways"), (150, 1, "20,000 cells")],
)
def test_a_hard_sea_is_refused(side, fleets, cause):
    assert_refused(cause, "solve", "battleship-puzzle", "-", text=open_sea(side, fleets))


def test_a_crowded_sea_of_sixty_ships_is_solved():
    result = capped("solve", "battleship-puzzle", "-", text=(sea := open_sea(25, 6)))
    marks = result.stdout.split()[-1].replace("/", "")
    assert rules.solved(rules.State(formats.read(sea)[0].setup, marks))


def test_counting_a_sea_with_countless_solutions_stops():
    ones = ",".join("10" * 15)
    command = ("solve", "battleship-puzzle", "-", "--count", 10**30)
    result = capped(*command, text=f"1x15:{ones}:{ones}:" + "/".join(["30."] * 30))
    assert result.stdout.startswith("count unknown, at least") and result.stdout.count("#") == 15


def test_the_largest_sea_in_play_opens_and_draws_and_its_hint_gives_up():
    match = ok("new", "battleship-puzzle", "--puzzle", "-", stdin=open_sea(64, 30))
    assert "<svg" in capped("export", match, "--format", "svg").stdout
    assert_refused("limit of effort", "hint", match)


def test_the_largest_sliding_board_is_solved():
    board = ok("generate", "sliding", "--set", "size=10", "--seed", 1)
    claim, moves = capped("solve", "sliding", "-", text=board).stdout.split(":")
    match = ok("new", "sliding", "--puzzle", "-", stdin=board)
    ok("move", match, *moves.split())
    assert claim == "not proved optimal" and json.loads(ok("show", match, "--json"))["finished"]


HEADER = '{"format":"ludolog","version":1,"matches":%d}\n'


@pytest.mark.parametrize(
    ("head", "unit", "times", "cause"),
    [
        (HEADER % 1, "[", 4_000_000, "line 2 is not a JSON object"),
        (HEADER % 1, '{"a":', 800_000, "line 2 is not a JSON object"),
        (HEADER % 1 + '{"events":', "9", 4_000_000, "line 2 is not a JSON object"),
        (HEADER % 1, " ", 5_000_000, "over a limit at line 2"),
        (HEADER % 10**15, "\n", 1, "cut off: a match is missing"),
        (HEADER % 1, '{"events":1000000000000000}\n', 1, "cut off: a match has only 0"),
    ],
    ids=["lists", "objects", "number", "line", "matches", "events"],
)
def test_a_vast_save_file_is_refused(head, unit, times, cause):
    assert_refused(cause, "import", "-", text=head + unit * times)


SETUPS = {
    "tiles": ("sliding", {"tiles": list(range(400_000))}),
    "cells": ("sudoku", {"givens": "." * 3_000_000}),
    "entries": ("sudoku", {"entries": [{"row": 1, "column": 1, "digit": 1}] * 90_000}),
    "sea": (
        "battleship-puzzle",
        {"row_tallies": [1] * 1900, "col_tallies": [1] * 1900, "givens": "." * 1900**2},
    ),
    "fleet": ("battleship-puzzle", {"fleet": [1] * 1_000_000}),
    "ship": ("battleship-puzzle", {"fleet": [10**100]}),
    "drafts": ("battleship", {"drafts": [[]] * 500_000}),
}


@pytest.mark.parametrize(("game", "changes"), SETUPS.values(), ids=SETUPS)
def test_a_vast_setup_in_a_save_file_is_refused(game, changes):
    save = forged(ok("export", ok("new", game)), lambda _, first: first["setup"].update(changes))
    assert_refused("its setup is not valid", "import", "-", text=save)


def test_a_move_without_end_is_refused():
    assert_refused("Cannot play", "move", ok("new", "sliding"), "-", text="7" * FULL)
