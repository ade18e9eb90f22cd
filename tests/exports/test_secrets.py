"""Only the save file holds the secrets of an unfinished match."""

import re
from random import Random

import pytest
from attrs import evolve

from ludolog.api import REFEREE, SPECTATOR, Game, LudologError
from ludolog.engine.dealing import deal
from tests.exports.playing import begun, play


def twins(host, opponent):
    """Return two open duels that differ in both fleets, and in nothing that is public."""
    match = play(begun(host, "battleship", {"opponent": opponent}), 5, pace=0)
    moves = [(position.seat, position.move) for position in match.cursor.line()[1:]]
    setup, others = match.rules.call(Game.disguise, match.setup, moves, SPECTATOR, Random(1))
    assert all(moves[index] != others[index] for index in (0, 1))
    twin = host.begin(evolve(deal(match.rules, match.header.options, 2), setup=setup))
    twin.extend(others, [position.joined for position in match.cursor.line()[1:]])
    return match, twin


def without_ids_and_times(data):
    return re.sub(rb"(?m)^[0-9a-f]{12},|[-\d]{10}T[:.\d]{12}Z", b"", data)


@pytest.mark.parametrize("opponent", ["computer", "human"])
@pytest.mark.parametrize("format", ["csv", "html", "gif", "svg"])
def test_other_secrets_give_the_same_file(games, export, format, opponent):
    one, other = (export(format, match) for match in twins(games, opponent))
    assert without_ids_and_times(one) == without_ids_and_times(other)


def test_without_the_plugin_too(games, export):
    pair = twins(games, "human")
    games.catalog.games.clear()
    one, other = (without_ids_and_times(export("csv", match)) for match in pair)
    assert one == other


@pytest.mark.parametrize("viewer", [0, 1, REFEREE])
@pytest.mark.parametrize("format", ["html", "gif", "svg"])
def test_no_seat_can_be_asked_for_until_the_end(games, export, format, viewer):
    with pytest.raises(LudologError, match="only the jsonl"):
        export(format, twins(games, "human")[0], viewer=viewer)


def test_the_fleets_are_in_the_rows_once_it_is_over(games, export):
    match, _ = twins(games, "human")
    fleet = match.rules.write_move(match.record.after(1).move).encode()
    assert fleet not in export("csv", match)
    assert fleet in export("csv", play(match))
