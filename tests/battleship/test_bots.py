from itertools import product
from random import Random

import pytest

from ludolog_battleship.duel import bots, rules
from ludolog_battleship.duel.odds import odds
from ludolog_battleship.duel.rules import CELLS
from tests.battleship.playing import DUEL, FLEET, duel
from tests.command import as_json, ok, refused


def survey(fleet, cells):
    shots = ()
    for cell in cells:
        shots = (*shots, rules.shoot(fleet, shots, cell))
    return rules.survey(fleet, shots)


# The bounds are three standard errors wide. The benchmark plays 2,000 games of each level.
@pytest.mark.parametrize(
    ("level", "games", "low", "high"),
    [("easy", 200, 94.4, 96.4), ("medium", 200, 55, 66), ("hard", 150, 42.4, 46.8)],
)
@pytest.mark.slow
def test_each_level_has_its_strength(level, games, low, high):
    result = as_json("battleship", "simulate", "--level", level, "--games", games, "--seed", 1)
    assert set(result) == {"mean", "median"}
    assert low < result["mean"] < high


def test_a_seed_gives_one_simulation():
    command = "battleship", "simulate", "--games", 3, "--seed", 5, "--no-touching"
    assert ok(*command) == ok(*command)


def test_simulate_refuses_bad_options():
    assert "easy, medium, hard" in refused("battleship", "simulate", "--level", "cruel")
    assert "at least 1" in refused("battleship", "simulate", "--games", 0)


def test_medium_follows_a_row_of_hits():
    waters = DUEL.view(duel("C2", "B7", "C3"), 0).waters[1]
    assert bots.hunt_and_target(waters, True) == [(2, 0), (2, 3)]


@pytest.mark.parametrize("touching", [True, False])
def test_the_odds_are_close_to_a_count_of_all_fleets(touching):
    wrecks = [cell for ship in FLEET[:3] for cell in ship.cells()]
    waters = survey(FLEET, [*wrecks, (6, 1), (5, 5), (7, 3), (2, 8)])
    seen = {shot.cell: shot.hit for shot in waters.shots if shot.cell not in wrecks}
    fleets = [
        cells
        for pair in product(rules.all_berths(3), rules.all_berths(2))
        if (cells := {*pair[0].cells(), *pair[1].cells()})
        and all((cell in cells) == hit for cell, hit in seen.items())
        and not rules.fault((*FLEET[:3], *pair), touching)
    ]
    for cell, chance in odds(waters, touching).items():
        assert chance == pytest.approx(sum(cell in f for f in fleets) / len(fleets), abs=0.03)


@pytest.mark.parametrize("touching", [True, False])
def test_no_ship_cell_is_ever_ruled_out(touching):
    rng = Random(1)
    for _ in range(60):
        fleet = rules.random_fleet(touching, rng)
        chances = odds(survey(fleet, rng.sample(CELLS, rng.randrange(90))), touching)
        assert all(0 < chances.get(cell, 1) <= 1 for ship in fleet for cell in ship.cells())
