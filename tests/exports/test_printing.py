"""Books, read back from their PDF as a viewer and a camera would."""

from collections import defaultdict
from math import dist

import pypdfium2
import pytest
import zxingcpp
from pypdfium2 import raw

from ludolog.host import challenges
from tests.command import ok, refused


@pytest.fixture
def book(tmp_path):
    def make(game, *flags):
        ok("print", game, *flags, "--output", tmp_path / "book.pdf", "--force")
        return pypdfium2.PdfDocument((tmp_path / "book.pdf").read_bytes())

    return make


def text(page):
    return page.get_textpage().get_text_range()


def codes(page):
    picture = page.render(300 / 72, grayscale=True).to_pil()
    found = zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)
    order = sorted(found, key=lambda it: (it.position.top_left.y // 300, it.position.top_left.x))
    return [it.text for it in order]


def grids(page):
    """The 9×9 grids of a page, from where its digits stand inside the heavy frames."""
    boxes = [it.get_bounds() for it in page.get_objects([raw.FPDF_PAGEOBJ_PATH])]
    frames = {}
    for box in (it for it in boxes if it[2] - it[0] > 100 and it[3] - it[1] > 100):
        if all(dist(box, other) > 30 for other in frames.values()):
            frames[-round(box[3]), box[0]] = box
    cells, letters = defaultdict(lambda: ["."] * 81), page.get_textpage()
    for index in range(letters.count_chars()):
        left, bottom, right, top = letters.get_charbox(index)
        x, y, letter = (left + right) / 2, (bottom + top) / 2, letters.get_text_range(index, 1)
        for key, (left, bottom, right, top) in frames.items():
            if letter.isdigit() and left < x < right and bottom < y < top:
                row, column = 9 * (top - y) / (top - bottom), 9 * (x - left) / (right - left)
                cells[key][9 * int(row) + int(column)] = letter
    return ["".join(cells[key]) for key in sorted(cells)]


@pytest.mark.parametrize("count", [6, pytest.param(60, marks=pytest.mark.slow)])
def test_the_digits_of_hard_sudokus_solve_to_the_answers_at_the_back(book, count):
    deal = "--set", "level=hard", "--seed", 7, "--count", count
    pages = list(book("sudoku", *deal, "--per-page", 6, "--answers"))
    found = [grid for page in pages for grid in grids(page)]
    puzzles, answers = found[:count], found[count:]
    assert puzzles == ok("generate", "sudoku", *deal).split()
    solved = ok("solve", "sudoku", "-", stdin="\n".join(puzzles)).splitlines()
    assert solved == [f"1 solution: {answer}" for answer in answers]
    assert "Answers" in text(pages[-1]) and f"Page {count // 3}" in text(pages[-1])
    assert [challenges.read(code).puzzle for code in codes(pages[0])] == puzzles[:6]


@pytest.mark.parametrize(
    ("game", "sets"),
    [
        ("sudoku", "variant=killer"),
        ("sudoku", "size=16"),
        ("nonogram", "size=25"),
        ("battleship-puzzle", "tallies=hidden"),
    ],
)
def test_a_page_is_vectors_in_greys_and_its_code_plays_the_puzzle(extras, host, book, game, sets):
    puzzle, answer = book(game, "--set", sets, "--seed", 1, "--answers")
    for page in (puzzle, answer):
        assert not list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        assert all(
            r == g == b for _, (r, g, b) in page.render().to_pil().convert("RGB").getcolors()
        )
    taken = host.open(ok("accept", *codes(puzzle)))
    assert taken.rules.position(taken.view(0)) == ok("generate", game, "--set", sets, "--seed", 1)


@pytest.mark.parametrize(("per_page", "pages"), [(1, 7), (2, 4), (4, 2), (6, 2)])
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_every_layout_keeps_inside_the_margins(book, per_page, pages, paper, size):
    made = book("sudoku", "--set", "size=4", "--count", 7, "--per-page", per_page, "--paper", paper)
    assert len(made) == pages and tuple(map(round, made[0].get_size())) == size
    for left, bottom, right, top in (it.get_bounds() for it in made[0].get_objects()):
        assert min(left, bottom, size[0] - right, size[1] - top) > 36


def test_a_ship_of_an_answer_has_round_ends(book):
    _, answer = book("battleship-puzzle", "--seed", 1, "--per-page", 1, "--answers")
    picture, height = answer.render(4, grayscale=True).to_pil(), answer.get_height()
    boxes = [it.get_bounds() for it in answer.get_objects([raw.FPDF_PAGEOBJ_PATH])]
    ships = [box for box in boxes if 10 < box[3] - box[1] < (box[2] - box[0]) / 2 < 60]
    corners = [picture.getpixel((4 * box[0] + 8, 4 * (height - box[3]) + 8)) for box in ships]
    assert set(corners) == {255}


def test_a_file_and_a_collection_keep_their_numbers(host, book, tmp_path):
    lines = ok("generate", "sudoku", "--seed", 1, "--count", 5).split()
    (file := tmp_path / "Zoë’s Κυριακή.txt").write_text("\n".join(lines))
    assert [it for page in book("sudoku", "--puzzle", file) for it in grids(page)] == lines
    ok("collections", "add", file)
    host.settings.change(web_address="https://games.example/")
    (page,) = book("sudoku", "--collection", file.stem, "--index", 4)
    assert grids(page) == lines[3:] and file.stem in text(page) and "No. 5" in text(page)
    assert all(code.startswith("https://games.example/#challenge=LUDO1-") for code in codes(page))


@pytest.mark.parametrize("name", ["ألغاز", "חידות", "数独の本", "पहेली"])
def test_a_collection_s_name_is_printed_in_its_own_script(host, book, tmp_path, name):
    (file := tmp_path / f"{name}.txt").write_text(ok("generate", "sudoku", "--seed", 1))
    ok("collections", "add", file)
    (page,) = book("sudoku", "--collection", name)
    assert set(name) <= set(text(page))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["sliding"], "Sliding puzzle does not suit paper"),
        (["battleship"], "Battleship does not suit paper"),
        (["sudoku", "--set", "mode=design"], "does not suit paper"),
        (["sudoku", "--per-page", 3], "1, 2, 4 or 6"),
        (["sudoku", "--paper", "a3"], "a4 or letter"),
        (["sudoku", "--count", 10**9], "at most 600"),
        (["sudoku", "--index", 2], "goes with --puzzle"),
        (["sudoku", "--puzzle", "-"], "Puzzle 2 cannot be printed. This puzzle has no solution"),
    ],
)
def test_what_cannot_be_printed_says_why_and_leaves_no_file(tmp_path, arguments, said):
    puzzles = "1.34341221434321\n12.....3...4...."
    assert said in refused("print", *arguments, "--output", tmp_path / "no.pdf", stdin=puzzles)
    assert not [*tmp_path.glob("*.pdf"), *tmp_path.glob(".*part")]


def test_a_file_is_not_overwritten_unasked(tmp_path):
    (path := tmp_path / "mine.pdf").write_text("mine")
    assert "--force" in refused("print", "sudoku", "--output", path)
    assert path.read_text() == "mine"
