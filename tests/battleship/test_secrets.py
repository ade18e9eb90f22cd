from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludolog.api import SPECTATOR, Frame, Work
from ludolog_battleship.duel import bots
from ludolog_battleship.duel.rules import Fire, Place
from tests.battleship.playing import DUEL, FLEET_TEXT, PLACE
from tests.command import as_json, ok


def random_line(rng, touching, length, salvo=False):
    options = {"touching": touching, "level": "medium", "salvo": salvo}
    setup = DUEL.generate(options, rng, Work())
    state, moves = DUEL.start(setup), []
    for seat in ([0, 1] * length)[:length]:
        move = DUEL.bot(DUEL.view(state, seat), seat, options, rng, Work())
        state = DUEL.apply(state, seat, move)
        if DUEL.outcome(state, 0):
            break
        moves.append((seat, move))
    return setup, moves


def all_that_shows(setup, moves, viewer):
    state = DUEL.start(setup)
    view = DUEL.view(state, viewer)
    shown = [view, DUEL.scene(view, Frame(seat=viewer))]
    for seat, move in moves:
        state = DUEL.apply(state, seat, move)
        before, view = view, DUEL.view(state, viewer)
        shown += [view, DUEL.describe(before, seat, move, view)]
        shown.append(DUEL.scene(view, Frame(seat=viewer)))
    shown += [DUEL.position(view), DUEL.diagram(view), DUEL.progress(view)]
    if viewer != SPECTATOR:
        shown += [DUEL.bot(view, viewer, {"level": n}, Random(1), Work()) for n in bots.LEVELS]
        shown += [] if view.placing else [DUEL.hint(view, viewer, Work())]
    return shown


@settings(max_examples=30)
@given(
    st.integers(),
    st.booleans(),
    st.integers(0, 80),
    st.sampled_from([0, 1, SPECTATOR]),
    st.booleans(),
)
def test_matches_that_differ_only_in_unseen_ships_look_the_same(
    seed, touching, length, viewer, salvo
):
    rng = Random(seed)
    setup, moves = random_line(rng, touching, length, salvo)
    other_setup, other_moves = DUEL.disguise(setup, moves, viewer, rng)
    assert other_setup != setup
    assert all_that_shows(other_setup, other_moves, viewer) == all_that_shows(setup, moves, viewer)


@pytest.mark.parametrize("viewer", [0, 1, SPECTATOR])
def test_a_disguise_moves_the_hidden_fleets_and_nothing_else(viewer):
    setup, moves = random_line(Random(2), True, 30)
    _, disguised = DUEL.disguise(setup, moves, viewer, Random(3))
    for (seat, move), (_, other) in zip(moves, disguised, strict=True):
        assert (move != other) == (isinstance(move, Place) and seat != viewer)


def test_show_reveals_no_fleet_of_two_people():
    match = ok("new", "battleship", "--set", "opponent=human")
    assert "A1" not in ok("move", match, FLEET_TEXT, "random", "B7")
    assert "#" not in as_json("show", match)["position"]
    own, enemy = as_json("show", match, "--seat", 0)["position"].split()
    assert (own[:10], "#" in enemy) == ("#####.....", False)


def test_undo_takes_back_the_shot_and_its_answer_and_unranks(host):
    match = host.new("battleship")
    match.play(0, [PLACE])
    for shot in None, Fire(1, 6):
        match.play(0, [shot] if shot else [])
        seat, think = match.bot_job()
        match.play(seat, [think(progress=None)])
    assert ([len(shots) for shots in match.view(0).shots], match.unranked) == ([1, 1], "")
    match.undo()
    assert match.view(0).shots == [(), ()]
    assert match.view(0).waters[1].ships == (None,) * 5
    assert match.unranked
