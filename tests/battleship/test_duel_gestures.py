import pytest
from attrs import evolve

from ludolog.api import Press
from ludolog.engine.dealing import deal
from ludolog_battleship.duel.rules import Fire, Setup
from ludolog_battleship.duel.sea import FLAME
from ludolog_battleship.ships import ship_name
from tests.battleship.playing import FLEET, FLEET_TEXT, PLACE, Seat, nodes


def sit(host, **options):
    dealt = deal(host.rules("battleship"), options, seed=1)
    return Seat(host.begin(evolve(dealt, setup=Setup(dealt.setup.touching, (FLEET, FLEET)))))


@pytest.fixture
def seat(host):
    return sit(host)


def confirmed(seat):
    seat.table.gesture(Press("ready"))
    return ",".join(map(ship_name, seat.match.view(0).waters[0].ships))


def test_a_drag_moves_a_ship_and_a_tap_turns_it(seat):
    seat.drag("A3", "B8")
    seat.tap("B7")
    assert confirmed(seat) == FLEET_TEXT.replace("A1-A5", "A7-E7")


@pytest.mark.parametrize(("drop", "reason"), [("C3", "overlap"), ("A9", "inside the grid")])
def test_a_bad_drop_leaves_the_fleet_as_it_was(seat, drop, reason):
    seat.drag("A3", drop, done=False)
    assert nodes(seat.board)["berth"].fill == FLAME
    seat.drag("A3", drop)
    assert reason in seat.heard[-1]
    assert confirmed(seat) == FLEET_TEXT


def test_a_ship_with_no_room_does_not_turn(host):
    seat = sit(host, touching=False)
    seat.tap("C2")
    assert seat.heard == ["The Battleship has no room to turn here."]
    assert confirmed(seat) == FLEET_TEXT


def test_controls_with_no_ship_selected_make_no_phantom(seat):
    seat.table.gesture(Press("turn"))
    seat.keys("t")
    seat.tap("F8")
    seat.drag("F8", "H8")
    assert confirmed(seat) == FLEET_TEXT


def test_shuffling_is_not_logged(seat):
    seat.table.gesture(Press("shuffle"))
    assert not seat.match.view(0).waters[0].placed
    assert confirmed(seat) != FLEET_TEXT


def test_the_whole_duel_works_from_the_keyboard(seat):
    seat.keys("5 right right right right up t enter")
    assert ship_name(seat.match.view(0).waters[0].ships[4]) == "H5-H6"
    seat.keys("down down right enter")
    assert [shot.cell for shot in seat.match.view(0).waters[1].shots] == [(1, 1)]


def test_a_tap_aims_and_a_second_fires(seat):
    confirmed(seat)
    seat.tap("B7")
    assert [control.label for control in seat.table.scene().controls] == ["Fire at B7"]
    assert seat.match.cursor.depth == 2
    seat.tap("B7")
    assert seat.match.cursor.depth == 4
    seat.tap("B7")
    assert seat.heard == ["You have already fired at B7."]
    assert (seat.match.cursor.depth, seat.table.active) == (4, True)


def test_the_computer_resumes_if_the_app_died_on_its_turn(host, seat):
    confirmed(seat)
    seat.match.play(0, [Fire(0, 0)])
    again = Seat(host.open(seat.match.id))
    assert (again.match.cursor.depth, again.table.active) == (4, True)


def test_the_second_person_does_not_inherit_the_first_ones_fleet(host):
    seat = sit(host, opponent="human")
    seat.table.take_over()
    seat.drag("A3", "B8")
    confirmed(seat)
    seat.table.take_over()
    seat.keys("enter")
    assert seat.match.cursor.move == PLACE
