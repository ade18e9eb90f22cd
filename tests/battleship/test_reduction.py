from itertools import product
from random import Random

import pytest

from ludolog.api import BadPuzzle, Work
from ludolog_battleship.puzzle.reduction import read_dimacs, reduce
from tests.battleship.playing import PUZZLE, setup_of
from tests.command import as_json, ok, refused

DIMACS = "c two clauses\np cnf 3 2\n1 -2 3 0\n-1 2 0\n"


def models(variables, clauses):
    return sum(
        all(any(values[abs(n) - 1] == (n > 0) for n in clause) for clause in clauses)
        for values in product([False, True], repeat=variables)
    )


def solutions(variables, clauses):
    return PUZZLE.solve(setup_of(reduce(variables, clauses)), 10**6, Work()).count


def random_formula(rng, variables, size):
    return [
        [n * rng.choice([1, -1]) for n in rng.sample(range(1, variables + 1), 3)]
        for _ in range(size)
    ]


@pytest.mark.slow
def test_random_formulas_have_as_many_solutions_as_models():
    rng, counts = Random(1), []
    for variables, size in [(3, 2), (3, 9), (3, 20), (4, 5), (4, 16), (5, 8), (6, 10)] * 3:
        clauses = random_formula(rng, variables, size)
        counts.append(models(variables, clauses))
        assert solutions(variables, clauses) == counts[-1], clauses
    assert min(counts) == 0
    assert max(counts) > 10


def test_clauses_may_have_any_length_and_repeat_a_variable():
    rng = Random(2)
    for _ in range(60):
        literals = [n for n in range(-4, 5) if n]
        clauses = [rng.choices(literals, k=rng.randint(1, 6)) for _ in range(rng.randint(1, 5))]
        assert solutions(4, clauses) == models(4, clauses), clauses


@pytest.mark.parametrize(
    ("variables", "clauses", "count"),
    [
        (0, [], 1),
        (0, [[]], 0),
        (3, [], 8),
        (2, [[1], []], 0),
        (1, [[1], [-1]], 0),
        (1, [[1, -1]], 2),
    ],
)
def test_degenerate_formulas(variables, clauses, count):
    assert solutions(variables, clauses) == count


@pytest.mark.parametrize(("variables", "size"), [(3, 1), (5, 20), (50, 218)])
def test_the_size_is_within_the_documented_polynomial(variables, size):
    _, rows, cols, _ = reduce(variables, random_formula(Random(1), variables, size)).split(":")
    assert len(cols.split(",")) == 2 * variables + 6 * size + 1
    assert len(rows.split(",")) <= 8 * size * (variables + 2 * size)


def test_solve_reads_what_reduce_prints(tmp_path):
    path = tmp_path / "formula.cnf"
    path.write_text(DIMACS)
    line = ok("battleship-puzzle", "reduce", path)
    assert as_json("solve", "battleship-puzzle", "-", "--count", 99, stdin=line)["solutions"] == 5
    assert "Cannot read" in refused("battleship-puzzle", "reduce", tmp_path / "absent.cnf")


@pytest.mark.parametrize(
    "text",
    [
        DIMACS,
        "A title\n P  CNF 3\t2\n1 -2\n\n 3 0 -1 2",
        DIMACS + "%\n0\n",
        DIMACS.replace(" ", ","),
    ],
)
def test_dimacs_reads_however_it_was_typed(text):
    assert read_dimacs(text) == (3, [[1, -2, 3], [-1, 2]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no DIMACS file"),
        ("1 2 0", "Line 1: expected 'p cnf"),
        ("p wcnf 1 1", "Line 1: expected 'p cnf"),
        ("p cnf 2 1\n1 3 0", "Line 2: '3' is no literal of 2 variables"),
        ("p cnf 2 2\n1 2 0", "announces 2 clauses, but there are 1"),
        ("p cnf 999999999 0", "too large"),
    ],
)
def test_bad_formulas_are_refused(text, message):
    with pytest.raises(BadPuzzle, match=message):
        reduce(*read_dimacs(text))


def test_damaged_formulas_raise_only_our_errors():
    rng = Random(1)
    for _ in range(1000):
        text = list(DIMACS)
        for _ in range(2):
            text[rng.randrange(len(text))] = rng.choice(["", *"0123-+\n pc%²"])
        try:
            line = reduce(*read_dimacs("".join(text)))
        except BadPuzzle:
            continue
        assert setup_of(line).fleet
