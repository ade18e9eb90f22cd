import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludolog.api import Drag, IllegalMove, Numbers, Played, Role, Tap, Work, kit
from ludolog.drawing.shapes import node_at

GRID = kit.Grid(3, 4, x=0.5, y=2)


def drag(start, end):
    return Drag(Tap("grid", *start), *end)


@pytest.mark.parametrize("first", [0, 1])
def test_each_cell_is_found_under_its_own_tile(first):
    grid = kit.Grid(3, 4, x=0.5, y=2, first=first)
    board = grid.board(grid.tile(cell, Role.SOFT, move=cell) for cell in grid.cells)
    assert (board.width, board.height, len(grid.cells)) == (5, 7, 12)
    for cell in grid.cells:
        x, y = (at + 0.5 for at in grid.corner(cell))
        assert grid.at(x, y) == grid.nearest(x, y) == node_at(board, x, y).move == grid.check(cell)
    assert board.nodes[-1].label == "Row 3, column 4"


def test_a_point_off_the_grid_is_no_cell_of_it():
    assert GRID.at(0.4, 1.9) == (-1, -1)
    assert GRID.nearest(0.4, 99) == (2, 0)
    with pytest.raises(IllegalMove, match="3 rows and 4 columns"):
        GRID.check((3, 0))


def test_neighbours_stop_at_the_edges():
    assert GRID.beside((0, 0)) == [(0, 1), (1, 0)]
    assert GRID.around((0, 3)) == [(0, 2), (1, 2), (1, 3)]
    assert (len(GRID.beside((1, 1))), len(GRID.around((1, 1)))) == (4, 8)


def test_a_cursor_starts_in_the_corner_and_wraps():
    assert GRID.step(None, "left") == (0, 0)
    assert [GRID.step((0, 0), arrow) for arrow in kit.ARROWS] == [(0, 3), (0, 1), (2, 0), (1, 0)]
    assert kit.Grid(3, 3, first=1).step((1, 3), "right") == (1, 1)


def test_a_stroke_keeps_to_one_line_and_to_the_grid():
    assert GRID.stroke(drag((3, 2.5), (-9, 3.5))) == [(0, 0), (0, 1), (0, 2)]
    assert GRID.stroke(drag((1, 3.5), (2, 50))) == [(1, 0), (2, 0)]
    assert GRID.stroke(drag((1, 2.5), (1.1, 2.6))) == [(0, 0)]
    assert GRID.stroke(drag((0, 0), (2, 3))) == []


def test_heavy_lines_part_the_boxes_and_lie_on_top():
    lines = kit.Grid(6, 6).lines(box=(2, 3)).nodes
    assert [it.key for it in lines[-4:]] == ["across-2", "across-4", "down-3", "border"]
    assert {it.stroke for it in lines[:-4]} == {Role.LINE}
    assert len(kit.Grid(6, 6).lines().nodes) == 10


def test_a_diagram_lines_its_symbols_up():
    assert kit.Grid(2, 2).diagram(lambda cell: str(10 * cell[0])) == " 0  0\n10 10"


@given(st.integers(0, 2000), st.integers(0, 2000))
def test_a_cells_name_reads_back(row, col):
    assert kit.read_cell(kit.cell_name((row, col)).lower()) == (row, col)


def test_lists_of_cells():
    assert kit.read_cells("b7; A3-A1,a2") == ((1, 6), (0, 0), (0, 1), (0, 2))
    for text in ("", "A1,", "A1-B2", "A1-A99999", "7B"):
        assert kit.read_cells(text) == ()


def test_the_longest_thinks_are_the_three_slowest_of_five_seconds():
    line = [Played(None, 0, None, None, seconds) for seconds in (6, 1, 3700, 7, 65, 4)]
    assert kit.longest_thinks(line) == {
        3: "The longest think: 1:01:40.",
        5: "A long think: 1:05.",
        4: "A long think: 0:07.",
    }
    assert kit.longest_thinks(line[1:2]) == {}


def test_an_effort_reports_and_ends_at_its_limit():
    class Watching(Work):
        reports = 0

        def progress(self, done=None, text=""):
            self.reports += 1

    effort = kit.Effort(work := Watching(), 1000)
    for _ in range(1000):
        effort.spend()
    assert (effort.left, work.reports) == (0, 10)
    with pytest.raises(kit.TooHard, match="1,000 steps"):
        effort.spend()


def test_numbers_are_choices_with_labels():
    assert dict(Numbers(5, 16, 5, label="{} mines")) == {n: f"{n} mines" for n in (5, 10, 15)}
    assert not any(value in Numbers(0, 9) for value in (True, "3", 3.0, 10, None))
