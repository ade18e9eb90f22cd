from collections import Counter
from itertools import chain
from random import Random

import pytest

from ludolog.api import (
    REFEREE,
    BadPuzzle,
    Frame,
    IllegalMove,
    LudologError,
    MalformedMove,
    Played,
    Score,
    Work,
)
from ludolog.drawing.effects import entering
from ludolog.drawing.flat import flattened
from ludolog.exports.raster import paint
from ludolog_battleship.duel import rules
from ludolog_battleship.duel.rules import Fire, Place, Setup
from ludolog_battleship.ships import Ship
from tests.battleship.playing import DUEL, FLEET, FLEET_CELLS, FLEET_TEXT, PLACE, duel, nodes

MISSES = [f"{row}{col}" for row in "ABCDEFGHIJ" for col in (9, 10)]
TO_THE_END = list(chain(*zip(FLEET_CELLS, MISSES, strict=False)))[:-1]


def report(*shots):
    before, after = duel(*shots[:-1]), duel(*shots)
    move = DUEL.read_move(None, shots[-1])
    return DUEL.describe(DUEL.view(before, 0), DUEL.turn(before), move, DUEL.view(after, 0))


def test_each_shot_reports_a_miss_a_hit_or_the_ship_that_sank():
    assert report("B7") == "Missed at B7"
    assert report("I1") == "Hit at I1"
    assert report("I1", "B7", "J1") == "Sank Destroyer at J1"


def test_the_scene_shows_each_result_and_both_records():
    scene = DUEL.scene(DUEL.view(duel("I1", "A1", "J1", "B7", "J10", "B8"), 0), Frame())
    target, home, roster = map(nodes, scene.boards)
    assert (target["shot-I1"].label, target["shot-J10"].label) == ("I1: hit", "J10: miss")
    assert [node.label for key, node in target.items() if key.startswith(("ship", "wreck"))] == [
        "Destroyer, I1-J1, sunk"
    ]
    assert home["shot-A1"].label == "A1: hit"
    assert roster["Destroyer-sunk"].label == "Destroyer, sunk"
    assert [figure.value for figure in scene.figures] == ["2/3 · 67%", "1/3 · 33%"]
    assert scene.message == "You missed at J10. Player 2 missed at B8."


def test_a_ship_sinks_after_the_shot_lands_and_an_undo_brings_no_entrance():
    def boards(*shots):
        return DUEL.scene(DUEL.view(duel(*shots), 0), Frame()).boards

    before, after = boards("I1", "B7"), boards("I1", "B7", "J1")
    wreck, shot = entering(before[0], after[0])
    assert (wreck.key, shot.key) == ("wreck-4", "shot-J1")
    assert 0 < shot.delay < wreck.delay
    assert not any(map(entering, after, before))


@pytest.mark.parametrize("dark", [False, True])
def test_hits_misses_and_wrecks_differ_in_greyscale(dark):
    """A fire is bright, a miss is a small light mark, and a wreck is darker than the sea."""
    board = DUEL.scene(DUEL.view(duel("I1", "B7", "J1", "B8", "C2", "B9", "F2"), 0), Frame())
    shapes = [it for node in board.boards[0].nodes for it in flattened(node, 0, 0, 40)]
    grey = paint(shapes, [(0, 0, 424, 424)], dark)[0].convert("L")

    def cell(row, col):
        pixels = grey.crop((28 + 40 * col, 28 + 40 * row, 60 + 40 * col, 60 + 40 * row))
        counts = pixels.histogram()
        return sum(counts[150:]) / 32**2, sum(counts[: 44 if dark else 70]) / 32**2

    fire, miss, wreck, water = cell(2, 1), cell(5, 1), cell(8, 0), cell(5, 3)
    assert fire[0] > 1.5 * miss[0] > 0.05 > water[0]
    assert wreck[1] > 0.2 > max(miss[1], water[1])


@pytest.mark.parametrize(
    ("move", "reason"),
    [(Fire(1, 6), "already fired at B7"), (Fire(10, 0), "off the grid"), (PLACE, "already placed")],
)
def test_bad_moves_are_refused(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        DUEL.apply(duel("B7", "B7"), 0, move)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A1-A5,A5-D5,E1-E3,G1-G3,I1-J1", "Aircraft Carrier and the Battleship may not overlap"),
        ("A1-A5,B6-B9,E1-E3,G1-G3,I1-J1", "Aircraft Carrier and the Battleship may not touch"),
        ("A7-A11,C1-C4,E1-E3,G1-G3,I1-J1", "inside the grid"),
        ("A1-A5,C1-C4,E1-E3,G1-G3", "five ships"),
    ],
)
def test_bad_fleets_are_refused(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        DUEL.apply(DUEL.start(Setup(False, (FLEET, FLEET))), 0, DUEL.read_move(None, text))


def test_ships_may_touch_by_default():
    options = {option.key: option.default for option in DUEL.info.options}
    state = DUEL.start(DUEL.generate(options, Random(1), Work()))
    assert DUEL.turn(state) == (0, 1)
    state = DUEL.apply(state, 1, DUEL.read_move(None, "A1-A5,B1-B4,C1-C3,D1-D3,E1-E2"))
    assert DUEL.turn(state) == 0


def test_a_setup_from_a_file_is_checked():
    for drafts in (FLEET,), (FLEET, (Ship(0, 0, 10**9),) * 5):
        with pytest.raises(BadPuzzle):
            DUEL.start(Setup(True, drafts))


def test_the_end_names_the_winner_and_reveals_both_fleets():
    assert DUEL.outcome(duel(*TO_THE_END[:-1]), 0) is None
    state = duel(*TO_THE_END)
    outcome = DUEL.outcome(state, 0)
    assert (outcome.winners, outcome.scores) == ((0,), (Score("shots", "Fewest shots", 17),))
    view = DUEL.view(state, 1)
    assert [waters.ships for waters in view.waters] == [FLEET, FLEET]
    assert DUEL.scene(view, Frame(seat=1)).message.endswith("and won in 17 shots.")
    assert DUEL.progress(view) == 1


def test_random_fleets_are_uniform(monkeypatch):
    """Where all fleets can be listed, each comes up equally often. Retrying one ship fails this."""
    monkeypatch.setattr(rules, "LENGTHS", (2, 1))
    monkeypatch.setattr(rules, "NAMES", ("Long", "Short"))
    monkeypatch.setattr(rules, "all_berths", lambda n: [Ship(0, col, n) for col in range(6 - n)])
    rng = Random(1)
    drawn = Counter(rules.random_fleet(False, rng) for _ in range(6000))
    assert len(drawn) == 6
    assert all(900 < times < 1100 for times in drawn.values())


def test_notation_reads_back():
    assert DUEL.write_move(PLACE) == FLEET_TEXT
    assert DUEL.read_move(None, " j1-i1 e1-e3; G1-G3, c4-c1 a1-a5") == Place(FLEET)
    assert DUEL.write_move(DUEL.read_move(None, " b10 ")) == "B10"
    for text in "", "7B", "A1-B2", "B" + "9" * 5000:
        with pytest.raises(MalformedMove):
            DUEL.read_move(None, text)


def test_random_text_raises_only_our_errors():
    rng, state = Random(1), DUEL.start(Setup(True, (FLEET, FLEET)))
    for _ in range(2000):
        text = list(rng.choice([FLEET_TEXT, "B7"]))
        text[rng.randrange(len(text))] = rng.choice(["", "0", "99", "Z", "-", ",", "²", "ß"])
        try:
            after = DUEL.apply(state, 0, DUEL.read_move(None, "".join(text)))
        except LudologError:
            continue
        assert not rules.fault(after.fleets[0], True)


def test_the_hint_is_a_heat_map_of_the_open_cells():
    view = DUEL.view(duel("A1", "B7", "A2", "B8"), 0)
    hint = DUEL.hint(view, 0, Work())
    assert hint.moves == (Fire(0, 2),)
    target = nodes(DUEL.scene(view, Frame(focus=hint.clues[0].focus)).boards[0])
    assert sum(key.startswith("heat-") for key in target) == 98
    assert target["heat-A3"].fill.level == 1 > target["heat-J10"].fill.level


@pytest.mark.parametrize("viewer", [0, REFEREE])
def test_the_review_compares_each_shot_with_the_best(viewer):
    shots = ["A1", "B7", "A2", "B8", "A3", "B9", "J10"]
    views = [DUEL.view(duel(*shots[:n]), viewer) for n in range(len(shots) + 1)]
    line = [
        Played(views[n], n % 2, DUEL.read_move(None, shot), views[n + 1], 1.0)
        for n, shot in enumerate(shots)
    ]
    review = DUEL.review(line, Work())
    assert [value is not None for value in review.values] == [False, True] * 4
    assert (review.values[5], review.remarks[5].tone) == (100, "good")
    assert review.values[7] < 20
    assert review.remarks[7].tone == "bad"
    assert "A4 had" in review.remarks[7].text
    assert review.summary.startswith("3 of 4 shots hit")
