import json

from tests.command import as_json, ok, refused

GAP_FIRST = " ".join(map(str, range(16)))


def test_a_dealt_board_is_won_by_its_own_solution():
    match = ok("new", "sliding", "--seed", 5)
    position = as_json("show", match)["position"]
    assert position == ok("generate", "sliding", "--seed", 5)
    answer = as_json("solve", "sliding", "-", stdin=position)
    assert (answer["solutions"], answer["optimal"]) == (1, True)
    ok("move", match, *answer["solution"].split())
    shown = as_json("show", match)
    assert (shown["finished"], shown["position"]) == (True, "1 2 3 4 5 6 7 8 0")


def test_a_hint_is_shown_and_not_played():
    match = ok("new", "sliding", "--puzzle", "-", stdin="1 2 3 4 0 5 7 8 6")
    assert "Slide 5 left" in ok("hint", match)
    assert as_json("show", match)["moves"] == 0


def test_an_unsolvable_board_is_refused_for_play_but_answered_by_solve():
    assert "put the gap first" in refused("new", "sliding", "--puzzle", "-", stdin=GAP_FIRST)
    answers = ok("solve", "sliding", "-", "--json", stdin=f"{GAP_FIRST}\n1 2 0 3")
    assert list(map(json.loads, answers.splitlines())) == [
        {"solutions": 0, "solution": None, "optimal": False},
        {"solutions": 1, "solution": "3", "optimal": True},
    ]


def test_undo_does_not_lower_the_count_of_moves():
    match = ok("new", "sliding", "--puzzle", "-", stdin="1 2 0 3")
    ok("move", match, 1)
    ok("undo", match)
    ok("move", match, 3)
    assert "Moves 2" in ok("show", match)
