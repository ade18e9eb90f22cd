"""Challenge codes: what they carry, what they leave out, and what damage does to them."""

import json
import zlib
from base64 import b32decode, b32encode
from random import Random

import pytest

from ludolog.engine.ghost import Ghost
from ludolog.host import challenges
from ludolog.host.challenges import BadCode
from tests.command import as_json, ok, refused, run
from tests.exports.playing import GAMES, begun, finished, play

FOR_ONE = [it for it in GAMES if it not in ("battleship", "four-in-a-row", "crazy-eights")]


def content(code):
    letters = code.partition("-")[2]
    return json.loads(zlib.decompress(b32decode(letters + "=" * (-len(letters) % 8))))


def coded(data):
    return "LUDO1-" + b32encode(zlib.compress(json.dumps(data).encode())).decode().rstrip("=")


@pytest.mark.parametrize("game", FOR_ONE)
def test_the_same_moves_end_a_challenge_as_they_ended_its_match(extras, host, game):
    sent = finished(host, game, name="Zoë")
    result = run("accept", ok("share", sent.id))
    taken = host.open(result.out.strip())
    assert (taken.header.label, taken.header.options) == (sent.header.label, sent.header.options)
    assert "Zoë" in result.err and taken.unranked == "it came as a challenge"
    for position in sent.cursor.line()[1:]:
        if position.seat == 0:
            taken.play(0, [position.move])
    assert taken.outcome.winners == sent.outcome.winners
    assert taken.record.ghost.clock == sent.record.last.clock


@pytest.mark.parametrize("options", [{}, {"variant": "killer"}, {"size": 16}])
def test_a_code_holds_neither_the_solution_nor_the_moves(host, options):
    one, other = (begun(host, "sudoku", options) for _ in range(2))
    play(one)
    code = ok("share", one.id)
    assert one.setup.solution not in json.dumps(content(code))
    assert ok("share", one.id, "--no-result") == ok("share", other.id)
    assert options or (len(code) < 250 and len(ok("share", other.id)) < 160)


def test_a_ghost_follows_the_run_through_its_time(host):
    match = play(play(begun(host, "sudoku", {}), 30, pace=1000), pace=30_000)
    ghost = challenges.ghost_of(match)
    assert ghost.progress(0) == 0 and ghost.progress(ghost.clock) == ghost.progress(10**9) == 1
    assert ghost.progress(ghost.clock // 4) > 0.7
    assert Ghost("", 1000, True, False, ()).progress(250) == 0.25


def test_the_solvers_run_is_no_ghost(host):
    match = begun(host, "sliding")
    match.mark_helped("solver")
    assert challenges.read(ok("share", play(match).id)).ghost is None


def test_a_run_that_began_in_the_middle_is_no_ghost(host):
    whole = finished(host, "sliding")
    rest = play(host.play_from(whole, whole.cursor.parent))
    assert rest.outcome.winners and challenges.ghost_of(rest) is None
    assert challenges.ghost_of(play(host.play_from(whole, whole.record.root))).won


def test_a_code_is_read_as_messages_carry_it(host):
    code = ok("share", finished(host, "sudoku").id)
    wrapped = "\r\n".join(code[at : at + 30] for at in range(0, len(code), 30))
    link = challenges.link("https://games.example/play/#old", code)
    texts = code.lower(), wrapped, link, f"“{code}” beat 1:09 in 2026", f"Try {code} by 9 pm"
    assert {challenges.read(text).code for text in texts} == {code}


def test_every_cut_and_every_changed_letter_is_noticed(host):
    code, rng = ok("share", finished(host, "sudoku", {}).id), Random(1)
    # The last letter may be padding in part.
    for at in range(len("LUDO1-"), len(code) - 1):
        other = rng.choice([it for it in "CDEFGHJKMN234567" if it != code[at]])
        for text in (code[:at], code[:at] + other + code[at + 1 :], code[:at] + code[at + 1 :]):
            try:
                assert challenges.read(text).code == code  # Deflate leaves a few bits unused.
            except BadCode as error:
                assert "damaged or cut off" in str(error)
    assert "damaged or cut off" in refused("accept", code[:50])


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        (0, "nonogram", "'nonogram' is not installed"),
        (0, "battleship", "not a game for one"),
        (0, "../x", "damaged"),
        (1, 99, "needs a newer version of Sudoku"),
        (2, {"colour": 1}, "needs a newer version of Sudoku"),
        (2, {"mode": "design"}, "cannot be raced"),
        (4, "11" + "." * 79, "holds no puzzle that can be played"),
        (4, {"givens": 7}, "holds no puzzle that can be played"),
        (4, "." * 100_000, "damaged"),
        (6, ["A", -1, True, False, []], "damaged"),
        (6, ["A", 1, True, False, [101]], "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_code_that_cannot_be_played_says_why_and_starts_nothing(host, place, value, said):
    data = content(ok("share", begun(host, "sudoku", {}).id))
    data[place] = value
    assert said in refused("accept", coded(data))
    assert host.library.count() == 1


def test_other_texts_and_matches_are_refused(host):
    assert "no challenge code" in refused("accept", "hello")
    assert "needs a newer Ludolog" in refused("accept", "LUDO2-ABC")
    assert "not a game for one" in refused("share", host.new("battleship").id)
    assert "Mode: Design" in refused("share", host.new("sudoku", {"mode": "design"}).id)


def test_finishing_ones_own_challenge_unranks_the_open_original(host):
    original = begun(host, "sudoku")
    play(host.open(ok("accept", ok("share", original.id))))
    assert "copy" in host.library.find(original.id).unranked


def test_a_deals_number_deals_it_again_and_a_duel_has_none(host):
    first = ok("new", "sudoku")
    shown = as_json("show", first)
    again = host.open(ok("new", "sudoku", "--seed", shown["deal"]))
    assert again.setup == host.open(first).setup and shown["unranked"] is None
    assert host.open(ok("new", "battleship")).record.number is None


def test_the_number_of_a_deal_with_secrets_shows_only_after_the_end(extras, host):
    match = host.open(ok("new", "minesweeper"))
    assert as_json("show", match.id)["deal"] is None
    assert as_json("show", play(match).id)["deal"] == match.record.number
