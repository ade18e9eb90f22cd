"""Both Battleship games, played to the end through their screen."""

import re

import pytest

from ludolog.api import Work
from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog_battleship.drawing import MARGIN
from ludolog_battleship.duel import rules
from ludolog_battleship.ships import Ship
from tests.battleship.playing import PUZZLE, nodes
from tests.present.driver import Driver
from tests.present.playing import FLEET, drag, menu, share_time


def spot(cell):
    return MARGIN + cell[1] + 0.5, MARGIN + cell[0] + 0.5


def test_a_duel_against_the_computer(ui):
    match = ui.play(ui.host.new("battleship", {"level": "easy"}, seed=1))
    draft = match.view(0).draft
    berth = next(
        ship
        for ship in rules.all_berths(2)
        if ship.down == draft[4].down
        and not ship.meets(draft[4])
        and not rules.fault((*draft[:4], ship), True)
    )
    drag(ui, spot(draft[4].cells()[0]), spot(berth.cells()[0]))
    ui.tap("Ready")
    ui.wait(1)
    own, enemy = match.state(match.cursor).fleets
    assert own == (*draft[:4], berth)
    for ship in enemy:
        for cell in ship.cells():
            ui.touch(*spot(cell))
            ui.tap("Fire at")
            ui.wait(4)
    assert ui.device.sounds.count("blast") >= 17
    assert ui.device.sounds[-1] == "win"
    assert ui.overlay["title"] == "You won!"
    assert ui.sees("17 shots")


def sink_the_destroyer(ui):
    """Fire the shot that sinks a ship, against the computer."""
    match = ui.host.new("battleship", {"level": "easy"}, seed=1)
    for number, text in enumerate([FLEET, FLEET, "A1", "A1", "I1", "B1"]):
        match.play(number % 2, [match.rules.read_move(None, text)])
    ui.play(match)
    for _ in range(2):
        ui.touch(*spot(match.state(match.cursor).fleets[1][4].cells()[1]))
    return match


def test_a_shot_is_heard_to_land_and_the_ship_to_sink_before_the_computer_fires(ui):
    match, story = sink_the_destroyer(ui), []
    for _ in range(30):
        ui.wait(0.1)
        story.append((len(ui.device.sounds), match.cursor.depth))
    assert ui.device.sounds[:4] == ["launch", "blast", "sink", "launch"]
    assert list(dict.fromkeys(story)) == [(1, 7), (2, 7), (3, 7), (4, 8), (5, 8)]
    assert story.count((3, 7)) >= 10


def test_with_motion_off_the_computer_answers_at_once(ui):
    ui.host.settings.change(motion=False)
    match = sink_the_destroyer(ui)
    ui.wait(0)
    assert (match.cursor.depth, len(ui.device.sounds), ui.device.sounds[0]) == (8, 2, "sink")


def test_an_undo_silences_a_shot_in_flight_and_a_replay_sounds_it_again(ui):
    sink_the_destroyer(ui)
    ui.wait(0.1)
    ui.tap("Undo")
    ui.wait(3)
    assert ui.device.sounds == ["launch"]
    menu(ui, "Replay")
    ui.key("home", "right", "right", "right")
    ui.wait(3)
    assert ui.device.sounds[-2:] == ["launch", "blast"]


def test_two_people_see_only_their_own_ships(ui):
    ui.play(ui.host.new("battleship", {"opponent": "human"}, seed=1))
    table = ui.screen.table
    for _ in range(2):
        ui.tap("I am")
        ui.tap("Ready")
        ui.tap("Pass to")
        assert not any(key.startswith("ship") for b in table.scene().boards for key in nodes(b))
    ui.tap("I am")
    target, home, _ = map(nodes, ui.app.display().screen.model.boards)
    assert ("ship-0" in target, "ship-0" in home) == (False, True)


@pytest.mark.parametrize("opponent", ["computer", "human"])
def test_what_is_sent_is_the_same_wherever_the_hidden_fleet_lies(tmp_path, monkeypatch, opponent):
    def sent(folder, hidden):
        with Driver(Host(Folders.under(folder))) as ui:
            share_time(ui, monkeypatch)
            match = ui.host.new("battleship", {"opponent": opponent}, seed=1)
            for number, text in enumerate([FLEET, hidden, "A1", "C1", "J10", "J9"]):
                match.play(number % 2, [match.rules.read_move(None, text)])
            ui.play(match)
            if opponent == "human":
                ui.tap("I am Player 1")
            seen = [ui.display, ui.rows()]
            ui.tap("Hint")
            seen += [ui.display]
            menu(ui, "Replay")
            ui.tap("Last move")
            return [*seen, ui.display, ui.rows()]

    first = sent(tmp_path / "first", FLEET)
    assert first == sent(tmp_path / "other", "A1-E1,A3-D3,A5-C5,A7-C7,A9-B9")
    assert first != sent(tmp_path / "missed", "B1-B5,D1-D4,F1-F3,H1-H3,J1-J2")


def test_a_puzzle_by_taps_and_drags(ui):
    match = ui.play(ui.host.new("battleship-puzzle", {"size": 10}, seed=1))
    rows = PUZZLE.solve(match.setup, 1, Work()).text.split("/")
    ui.tap("Ship")
    for row, text in enumerate(rows):
        for run in re.finditer("#+", text):
            cells = Ship(row, run.start(), len(run[0])).cells()
            if all(match.setup.given(cell) != "." for cell in cells):
                continue
            if cells[1:]:
                drag(ui, spot(cells[0]), spot(cells[-1]))
            else:
                ui.touch(*spot(cells[0]))
    ui.wait(1)
    assert ui.find("See board")
    assert match.outcome.winners == (0,)
