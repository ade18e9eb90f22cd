import pytest

from ludolog.api import Frame, Image, Puzzle
from ludolog.drawing.shapes import bounds, walk
from ludolog.engine.dealing import deal_puzzle
from ludolog.host.preferences import prefer
from ludolog.testing import check_game
from tests.extras.klondike.deals import GAME, dealt, position, rules
from tests.extras.klondike.player import spot
from tests.present.driver import Driver

DEAL = dealt("9C AD/AS 8H 7S 9S 2H/AH 4C", stock="3H 8D")


@pytest.fixture
def ui(extras):
    with Driver() as driver:
        yield driver


def begin(ui, deal=DEAL, moves=""):
    match = ui.host.begin(deal_puzzle(ui.host.rules("klondike"), Puzzle(deal)))
    for text in moves.split():
        match.play(0, [GAME.read_move(None, text)])
    return ui.play(match)


def made(match):
    return " ".join(GAME.write_move(it.move) for it in match.cursor.line() if it.depth)


def node(ui, key):
    return next(it for it in ui.app.display().screen.model.boards[0].nodes if it.key == key)


def drag(ui, start, end, done=True):
    tap = {"type": "Tap", "board": "table", "x": start[0], "y": start[1]}
    for last in (False, True)[: 1 + done]:
        ui.gesture({"type": "Drag", "start": tap, "x": end[0], "y": end[1], "done": last})


def test_a_quick_second_tap_leaves_the_card_underneath_alone(ui):
    match = begin(ui)
    x, y = spot(match.view(0), "AS")
    ui.touch(x, y)
    ui.touch(x + 0.3, y + 0.3)
    assert made(match) == "AS:F"
    ui.wait(0.5)
    ui.touch(x, y)
    assert made(match) == "AS:F AD:F"


def test_a_tap_keeps_a_needed_card_in_play_and_a_double_tap_sends_it_home(ui):
    match = begin(ui, moves="AH:F 2H:F turn")
    place = spot(match.view(0), "3H")
    ui.touch(*place)
    assert made(match).endswith("turn 3H:7")
    ui.touch(*place)
    assert made(match).endswith("turn 3H:7 3H:F")


def test_every_quick_tap_on_the_stock_turns_it(ui):
    match = begin(ui)
    ui.touch(*spot(match.view(0), "AS"))
    for _ in range(4):
        ui.touch(*spot(match.view(0), pile=rules.STOCK))
    assert made(match) == "AS:F turn turn turn turn"


def test_a_double_tap_on_a_card_with_no_place_moves_no_other(ui):
    match = begin(ui, moves="AH:F 2H:F turn")
    ui.touch(*spot(match.view(0), "3H"))
    ui.wait(1)
    for _ in range(2):
        ui.touch(*spot(match.view(0), "9C"))
    assert made(match).endswith("3H:7")
    assert ui.sees("The 9 of clubs has nowhere to go.")


def test_a_run_follows_the_finger_and_a_near_miss_lands(ui):
    match = begin(ui, moves="7S:3")
    start, rest = spot(match.view(0), "8H"), node(ui, "7S")
    drag(ui, start, (start[0] + 1, start[1] + 2), done=False)
    assert (node(ui, "7S").x, node(ui, "7S").y) == pytest.approx((rest.x + 1, rest.y + 2))
    x, y = spot(match.view(0), "9S")
    drag(ui, start, (x + 0.9, y + 4))
    assert match.view(0).runs[4] == ("9S", "8H", "7S")


def test_a_wrong_drop_says_why_and_the_card_goes_back(ui):
    match = begin(ui)
    rest = node(ui, "4C")
    drag(ui, spot(match.view(0), "4C"), spot(match.view(0), "9C"))
    assert ui.sees("The 9 of clubs takes a red 8.")
    assert (node(ui, "4C"), made(match)) == (rest, "")


def test_a_card_is_dropped_on_any_foundation_and_dragged_back(ui):
    match = begin(ui, moves="AH:F 2H:F turn")
    drag(ui, spot(match.view(0), "3H"), (0.6, 0.5))
    drag(ui, spot(match.view(0), "3H"), spot(match.view(0), "4C"))
    assert made(match).endswith("3H:F 3H:7")


def test_the_keys_do_it_all(ui):
    match = begin(ui)
    ui.key("space", "space", "5", *["right"] * 3, "f", "right", "right", "enter")
    assert made(match) == "turn turn 8D:5 AS:F 7S:5"
    ui.key("right", "up", "1")
    assert match.view(0).runs[0] == ("9C", "8D", "7S")


def test_the_left_handed_layout_has_the_stock_at_the_left(ui):
    prefer(ui.host.settings, ui.host.rules("klondike"), {"hand": "left"})
    match = begin(ui)
    ui.touch(0.6, 0.8)
    assert made(match) == "turn"
    assert node(ui, "stock").x < node(ui, "3H").x < node(ui, "homeC").x


def test_undo_keeps_the_ranking_and_giving_up_ends_the_match(ui):
    match = ui.play(ui.host.new("klondike"))
    ui.key("space", "ctrl+z")
    assert (match.depth, bool(match.unranked)) == (0, False)
    ui.tap("More")
    ui.tap("Give up")
    ui.tap("Give up")
    assert match.outcome.winners == ()


def test_it_says_when_no_useful_move_is_left(ui):
    stock = " ".join(f"{rank}{suit}" for rank in range(2, 8) for suit in "CDSH")
    begin(ui, dealt("KC KD KS KH JC JD JS", stock), "turn " * 23)
    assert not ui.sees("No useful move")
    ui.key("space")
    assert ui.sees("No useful move")


def test_the_longest_column_fits_the_board_with_each_index_in_sight():
    run = "KS QH JS 10H 9S 8H 7S 6H 5S 4H 3S 2H AS"
    view = position(f"2C 3C 4C 5C 6C 7C|{run}").view
    (board,), (first,) = (
        GAME.scene(it, Frame(ui=GAME.first_ui)).boards for it in (view, GAME.start(DEAL).view)
    )
    assert (board.width, board.height) == (first.width, first.height)
    boxes = [bounds(it) for it in board.nodes if it.key in run.split()]
    assert boxes[1][1] - boxes[0][1] > 0.41
    assert boxes[-1][3] < board.height
    pictures = {it.source for it, *_ in walk(board.nodes) if isinstance(it, Image)}
    assert {it.name for it in pictures if it.is_file()} == {
        "back.png",
        "KS.png",
        "QH.png",
        "JS.png",
    }


@pytest.mark.slow
def test_it_passes_the_check(extras):
    check_game(GAME)
