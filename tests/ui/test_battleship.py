"""Both Battleship games, played to the end by touch."""

import re

from ludolog.api import Work
from ludolog_battleship.drawing import MARGIN
from ludolog_battleship.duel import rules
from ludolog_battleship.ships import Ship
from tests.battleship.playing import PUZZLE, nodes


def begin(ui, game, **options):
    ui.app.play(ui.host.new(game, options, seed=1))
    ui.until(lambda: not ui.screen.table.work)
    return ui.screen.table


def pixel(ui, cell):
    return tuple(ui.screen.surface.views[0].pixel(MARGIN + cell[1] + 0.5, MARGIN + cell[0] + 0.5))


def await_turn(ui, table):
    ui.until(lambda: table.active or table.match.outcome)


def test_a_duel_on_a_phone(ui):
    ui.resize(360, 640)
    table = begin(ui, "battleship", level="easy")
    ui.check_every_size()
    draft = table.match.view(0).draft
    berth = next(
        ship
        for ship in rules.all_berths(2)
        if ship.down == draft[4].down
        and not ship.meets(draft[4])
        and not rules.fault((*draft[:4], ship), True)
    )
    ui.drag(pixel(ui, draft[4].cells()[0]), pixel(ui, berth.cells()[0]))
    ui.tap("Ready")
    await_turn(ui, table)
    own, enemy = table.match.state(table.match.cursor).fleets
    assert own == (*draft[:4], berth)
    ui.check_every_size()
    for ship in enemy:
        for cell in ship.cells():
            ui.tap(pixel(ui, cell))
            ui.tap("Fire at")
            await_turn(ui, table)
    ui.until("See board")
    assert ui.sees("17 shots")


def test_two_people_see_only_their_own_ships(ui):
    table = begin(ui, "battleship", opponent="human")
    for _ in range(2):
        ui.tap("I am")
        ui.tap("Ready")
        ui.tap("Pass to")
        assert not any(key.startswith("ship") for b in table.scene().boards for key in nodes(b))
    ui.tap("I am")
    target, home, _ = map(nodes, table.scene().boards)
    assert ("ship-0" in target, "ship-0" in home) == (False, True)


def test_a_puzzle_by_taps_and_drags(ui):
    table = begin(ui, "battleship-puzzle", size=10)
    ui.check_every_size()
    setup = table.match.setup
    rows = PUZZLE.solve(setup, 1, Work()).text.split("/")
    ui.tap("Ship")
    for row, text in enumerate(rows):
        for run in re.finditer("#+", text):
            cells = Ship(row, run.start(), len(run[0])).cells()
            if any(setup.given(cell) == "." for cell in cells):
                ui.drag(*(pixel(ui, cell) for cell in sorted({cells[0], cells[-1]})))
    ui.until("See board")
    assert table.match.outcome.winners == (0,)
