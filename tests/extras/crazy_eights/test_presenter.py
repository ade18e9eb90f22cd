import pytest

from ludolog.api import Frame, Puzzle
from ludolog.api.kit import cards
from ludolog.drawing.shapes import node_at
from ludolog.engine.dealing import deal_puzzle
from ludolog.host.preferences import prefer
from ludolog.testing import check_game
from tests.extras.crazy_eights.player import spot
from tests.extras.crazy_eights.tables import GAME, dealt
from tests.present.driver import Driver

DEAL = dealt("5H", "9H 8S KD 2C", "9D 4D JS", stock="3S")


@pytest.fixture
def ui(extras):
    with Driver() as driver:
        yield driver


def begin(ui, people=1):
    puzzle = Puzzle(DEAL, {"players": 2, "people": people})
    return ui.play(ui.host.begin(deal_puzzle(ui.host.rules("crazy-eights"), puzzle)))


def nodes(ui):
    return {node.key: node for node in ui.app.display().screen.model.boards[0].nodes}


def hand(ui):
    return [key for key in nodes(ui) if key in DEAL.hands[0] and nodes(ui)[key].y > 4]


def tap(ui, match, key):
    ui.touch(*spot(GAME, match.view(0), key))


def test_the_computer_waits_and_then_its_card_travels_to_the_pile(ui):
    match = begin(ui)
    tap(ui, match, "9H")
    before = nodes(ui)
    assert before["seat1"].label == "Computer, to play: 3 cards."
    ui.wait(1)
    now = nodes(ui)
    assert now["seat1"].label == "Computer: 2 cards. Played (9 of diamonds)"
    assert before["seat1-0"].y < now["seat1-0"].y == now["9D"].y


def test_an_eight_asks_for_its_suit_and_may_be_put_back(ui):
    match = begin(ui)
    tap(ui, match, "8S")
    ui.tap("Cancel")
    assert match.depth == 0
    tap(ui, match, "8S")
    ui.tap("Clubs")
    assert nodes(ui)["suit"].label == "The suit to follow: clubs"


def test_a_card_that_does_not_fit_is_refused_with_the_reason(ui):
    tap(ui, begin(ui), "KD")
    assert ui.sees("The king of diamonds does not fit. Play a heart, a 5 or an 8.")


def test_the_hand_sorts_out_of_turn(ui):
    match = begin(ui)
    tap(ui, match, "9H")
    assert hand(ui) == ["2C", "KD", "8S"]
    ui.tap("By rank")
    assert (hand(ui), match.turn()) == (["2C", "8S", "KD"], (1,))


def test_the_keys_do_it_all(ui):
    match = begin(ui)
    ui.key("right", "enter", "s")
    ui.wait(2)
    assert match.view(0).table.pile[1:] == ("8S", "JS")
    ui.key("d", "x")
    assert match.view(0).table.seats[0].passed


def test_the_tablet_is_handed_on_with_the_hands_hidden(ui):
    match = begin(ui, people=2)
    ui.key("enter")
    tap(ui, match, "9H")
    ui.tap("Pass to")
    assert not ui.sees("Your turn")
    ui.tap("I am")
    assert {*nodes(ui)} & {*cards.DECK} == {"5H", "9H", *DEAL.hands[1]}
    assert nodes(ui)["seat0"].label.endswith("3 cards. Played (9 of hearts)")


def test_four_colours_give_each_suit_its_own(ui):
    prefer(ui.host.settings, ui.host.rules("crazy-eights"), {"four_colours": True})
    begin(ui)
    assert len({nodes(ui)[card].nodes[1].fill for card in hand(ui)}) == 4


@pytest.mark.parametrize("size", [1, 8, 9, 18, 19, 33, 34, 50])
def test_half_a_unit_of_every_card_in_a_hand_can_be_tapped(size):
    held = [card for card in cards.DECK if card not in ("5H", "AC")][:size]
    view = GAME.view(GAME.start(dealt("5H", " ".join(held), "AC")), 0)
    (board,) = GAME.scene(view, Frame(ui=GAME.first_ui)).boards
    for card in (node for node in board.nodes if node.key in held):
        for dx, dy in (0.01, 0.01), (0.5, 0.5):
            assert node_at(board, card.x + dx, card.y + dy).key == card.key
        assert card.y + card.nodes[0].height <= board.height


@pytest.mark.slow
def test_it_passes_the_check(extras):
    check_game(GAME)
