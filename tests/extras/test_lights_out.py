from itertools import combinations
from random import Random

import pytest

from ludolog.api import BadPuzzle, Work
from tests.command import as_json, ok, refused


@pytest.fixture
def lights(extras):
    import ludolog_lights_out

    return ludolog_lights_out


def test_a_tap_flips_a_cross_cut_off_by_the_edges(lights):
    dark = lights.Lights(3, frozenset())
    assert dark.flip((2, 2)).lit == {(1, 2), (2, 1), (2, 2), (2, 3), (3, 2)}
    assert dark.flip((1, 3)).lit == {(1, 2), (1, 3), (2, 3)}


def test_the_solver_is_as_short_as_brute_force(lights):
    fewest = {}
    for count in range(5):
        for taps in combinations(lights.GRIDS[4].cells, count):
            grid = lights.Lights(4, frozenset())
            for tap in taps:
                grid = grid.flip(tap)
            fewest.setdefault(grid, count)
    for grid in Random(1).sample(list(fewest), 60):
        assert min(map(len, grid.solutions())) == fewest[grid]


def test_a_grid_with_no_solution_is_refused(lights):
    with pytest.raises(BadPuzzle):
        lights.LightsOut().start(lights.Lights(5, frozenset({(1, 1)})))


@pytest.mark.parametrize("size", range(3, 7))
def test_hints_win(lights, size):
    game = lights.LightsOut()
    grid = game.start(game.generate({"size": size}, Random(size), Work()))
    for _ in min(grid.solutions(), key=len):
        assert game.outcome(grid, 0) is None
        grid = game.apply(grid, 0, *game.hint(grid, 0, Work()).moves)
    assert game.outcome(grid, 0).winners == (0,)


def test_it_plays_from_the_command_line(extras):
    match = ok("new", "lights-out", "--seed", 1)
    start = as_json("show", match)["position"]
    ok("move", match, "2,3", "2,3")
    assert as_json("show", match)["position"] == start
    assert "off the grid of 5 rows" in refused("move", match, "0,1")
