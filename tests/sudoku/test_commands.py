import json

from tests.command import run
from tests.sudoku.puzzles import SMALL, SMALL_SOLUTION, TWO_WAYS, dealt, solves


def ludolog(*arguments, stdin="", code=0):
    done = run(*arguments, stdin=stdin)
    assert done.code == code, done.err
    return done.err if code else done.out


def test_grade_prints_a_line_a_puzzle_that_rises_with_difficulty():
    puzzles = [dealt(9, level).givens for level in ("easy", "hard", "expert")]
    output = ludolog("sudoku", "grade", "-", stdin="\n".join([TWO_WAYS, *puzzles]))
    first, *lines = output.splitlines()
    assert first == f"0.0 {TWO_WAYS} Several solutions"
    assert [line.split()[1] for line in lines] == puzzles
    easy, hard, expert = (float(line.split()[0]) for line in lines)
    assert 0 < easy < hard < expert


def test_solve_answers_for_each_puzzle():
    output = ludolog("solve", "sudoku", "-", "--json", stdin=f"{SMALL}\n{TWO_WAYS}\n11{'.' * 14}")
    answers = [json.loads(line) for line in output.splitlines()]
    assert [answer["solutions"] for answer in answers] == [1, 2, 0]
    assert answers[0]["solution"] == SMALL_SOLUTION


def test_clashing_givens_are_named_by_cell():
    error = ludolog("new", "sudoku", "--puzzle", "-", stdin="1..1" + "." * 12, code=1)
    assert "r1c1 and r1c4 clash" in error


def test_a_script_designs_and_plays():
    design = ludolog("new", "sudoku", "--set", "mode=design", "--set", "size=4").strip()
    *_, saved, match = ludolog("move", design, "complete", "hide=easy", "save", "play").splitlines()
    puzzle, total, solution = saved.split(":")
    assert total == "1" and solves(solution, puzzle)
    moves = [f"r{n // 4 + 1}c{n % 4 + 1}={solution[n]}" for n in range(16) if puzzle[n] == "."]
    output = ludolog("move", match, "notes", "check", "solution", *moves)
    assert "still solvable" in output and "Solved, with 4 of 4 points." in output
    assert f"{solution[0]} {solution[1]} | {solution[2]} {solution[3]}" in output


def test_grade_as_json_says_whether_hints_finish():
    text = f"{TWO_WAYS}\n{dealt(9, 'master').givens}"
    many, one = map(json.loads, ludolog("sudoku", "grade", "-", "--json", stdin=text).splitlines())
    assert many == {"grade": 0, "technique": "Several solutions", "finished": False}
    assert one.keys() == many.keys() and one["grade"] >= 4.5 and one["finished"] is True
