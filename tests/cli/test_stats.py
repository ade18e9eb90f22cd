"""The keys that `show --json` gives to scripts."""

import pytest

from ludolog.api import Figure, evolve
from ludolog_sliding.game import Sliding
from tests.command import as_json, ok


@pytest.mark.parametrize(
    ("new", "keys"),
    [
        ("sudoku", ["points", "hidden"]),
        ("sudoku --set mode=design", ["solutions", "hidden"]),
        ("sliding", ["moves"]),
        ("battleship", ["shots", "hits"]),
        ("battleship-puzzle", []),
        ("lights-out", ["lit", "taps"]),
        ("four-in-a-row", ["discs"]),
        ("2048", ["points", "slides"]),
    ],
)
def test_our_games_give_the_released_keys_and_none_comes_from_a_label(extras, host, new, keys):
    match = ok("new", *new.split(), "--seed", 1)
    assert set(as_json("show", match)["stats"]) == {"seconds", *keys}
    assert all(figure.key for figure in host.open(match).scene().figures)


def test_a_figure_goes_by_its_key_or_else_by_its_label(monkeypatch):
    scene, figures = Sliding.scene, (Figure("Züge", 1, key="moves"), Figure("Best so far", 2))
    monkeypatch.setattr(Sliding, "scene", lambda *given: evolve(scene(*given), figures=figures))
    stats = as_json("show", ok("new", "sliding"))["stats"]
    assert stats == {"seconds": 0, "moves": 1, "best_so_far": 2}
