"""What API version 2 adds to a match in play, and in its replay."""

import json

import pytest

from ludolog.api import evolve
from ludolog.host.preferences import prefer
from tests.host.party import Party, Patience, SecretParty
from tests.host.toys import Count, add, added, install
from tests.present.driver import parts
from tests.present.playing import menu

PEOPLE = {"players": 2, "people": 2}


@pytest.fixture(autouse=True)
def games(ui):
    install(ui.host, Party(), SecretParty(), Patience(), Count())
    ui.go("Play")


def play(ui, options=None, game="party"):
    return ui.play(ui.host.new(game, options))


def figure(ui, label):
    return next((it["value"] for it in parts(ui.model, "Figure") if it["label"] == label), None)


def kinds(match):
    return [event.kind for event in match._store.events(match.id)]


def test_the_later_kinds_of_tap_reach_only_a_board_that_asks(ui):
    match = play(ui, PEOPLE)
    for board in (1, 0):
        ui.hold(1.5, 0.5, board)
        for _ in range(3):
            ui.touch(1.5, 0.5, board)
        ui.wait(1)
    assert ui.screen.table.ui == ("Tap",) * 3 + ("Hold", "Tap", "DoubleTap", "Tap")
    ui.hold(0.5, 0.5)
    assert added(match) == ()


def test_taps_that_are_slow_or_apart_stay_single(ui):
    play(ui, PEOPLE)
    ui.touch(1.5, 0.5)
    ui.wait(0.5)
    ui.touch(1.5, 0.5)
    ui.touch(1.9, 0.5)
    assert ui.screen.table.ui == ("Tap",) * 3


def test_a_double_tap_that_the_game_passes_over_is_a_tap(ui):
    match = play(ui, PEOPLE)
    ui.touch(0.5, 0.5)
    ui.touch(0.5, 0.5)
    assert added(match) == (2, 2)


def test_a_stepper_steps_takes_typing_and_stops_at_its_ends(ui):
    ui.tap("Party options")
    ui.tap("Goal: less")
    ui.tap("Goal: less")
    assert not ui.find("Goal: less")["enabled"]
    ui.type("Goal", "4o")
    assert ui.sees("Goal must be a whole number from 10 to 500, in steps of 5.")
    assert not ui.find("Play")["enabled"]
    ui.type("Goal", " 42")
    ui.tap("Goal: more")
    ui.tap("Play")
    assert ui.screen.match.header.label == "2 players · To 45"


def test_people_are_asked_their_names_and_computers_take_the_other_seats(ui):
    ui.tap("Party options")
    assert not (ui.sees("Who is playing?") or ui.sees("3 people"))
    for choice in ("4 players", "4 people", "3 players", "2 people"):
        ui.tap(choice)
    ui.type("player 2", " Bo\tB ")
    ui.tap("Play")
    seated = [(it.name, it.bot) for it in ui.screen.match.players]
    assert seated == [("Player 1", False), ("Bo B", False), ("Computer", True)]
    assert [it.name for it in ui.host.new("party", PEOPLE).players] == ["Player 1", "Bo B"]
    assert ui.host.new("party").players[0].name == "Player"


@pytest.mark.parametrize(("motion", "counts"), [(True, [1, 2, 3, 4]), (False, [2, 3, 4, 4])])
def test_each_computer_waits_before_it_moves(ui, motion, counts):
    ui.host.settings.change(motion=motion)
    match, seen = play(ui, {"players": 4}), []
    ui.touch(0.5, 0.5)
    ui.wait(0.5)
    for _ in counts:
        seen.append(match.depth)
        ui.wait(1)
    assert seen == counts


def test_computers_wait_through_a_pause_and_not_after_an_undo(ui):
    match = play(ui, {"players": 3})
    ui.touch(0.5, 0.5)
    ui.tap("Pause")
    ui.wait(9)
    ui.tap("Resume")
    assert match.depth == 1
    ui.wait(1.5)
    assert match.depth == 2
    ui.tap("Undo")
    ui.wait(9)
    assert match.depth == 0


def test_a_question_is_answered_by_touch_or_key_or_not_at_all(ui):
    match = play(ui, PEOPLE)
    ui.tap("Choose")
    assert ui.overlay["title"] == "How many?"
    ui.tap("Cancel")
    ui.tap("Choose")
    ui.tap("None")
    assert (added(match), ui.screen.table.ui) == ((), ("Press",))
    ui.tap("Choose")
    ui.tap("Three")
    ui.tap("Choose")
    ui.key("t")
    assert (added(match), ui.overlay) == ((3, 3), None)


def test_a_question_closes_once_its_position_has_gone(ui):
    match = play(ui, PEOPLE)
    ui.tap("Choose")
    add(match, 1)
    ui.screen.table.sync()
    assert ui.overlay is None


def test_giving_up_out_of_turn_asks_first(ui):
    match = play(ui, {"players": 3})
    ui.touch(0.5, 0.5)
    menu(ui, "Give up")
    assert match.outcome is None
    ui.tap("Give up")
    ui.wait(9)
    assert (match.outcome.winners, match.depth) == ((1, 2), 1)
    assert ui.sees("Player gave up.")
    assert ui.device.sounds[-1] == "lose"
    assert ui.host.open(match.id).record.conceded


def test_of_several_people_one_gives_up_and_the_game_says_who_wins(ui):
    match = play(ui, {"players": 3, "people": 2}, "secret-party")
    ui.tap("I am")
    menu(ui, "Give up")
    ui.tap("Player 2")
    assert match.outcome.winners == (2,)
    assert match.outcome.message == "Player 2 gave up. The next seat wins."


def test_a_puzzle_offers_no_giving_up(ui):
    play(ui, game="count")
    ui.tap("More")
    assert not (ui.sees("Give up") or ui.sees("Preferences"))


def test_a_control_that_is_always_there(ui):
    match = play(ui, {"goal": 10})
    ui.touch(0.5, 0.5)
    assert not ui.find("Choose")["enabled"]
    ui.tap("Note")
    assert figure(ui, "Seen") == "('Press',)"
    menu(ui, "Cheat")
    assert ui.sees("may only set ui")
    ui.tap("OK")
    ui.wait(1)
    add(match, 3, 3)
    ui.screen.table.sync()
    ui.wait(1)
    ui.tap("See board")
    assert [it["label"] for it in ui.model["tools"]] == ["Note"]
    menu(ui, "Copy the sum")
    assert ui.device.clipboard == "10"
    events = kinds(match)
    ui.tap("Replay")
    ui.key("home", "right")
    menu(ui, "Copy the sum")
    menu(ui, "Note")
    assert (ui.device.clipboard, figure(ui, "Seen")) == ("2", "('Press',)")
    assert kinds(match) == events


def test_a_preference_lasts_and_stays_out_of_the_log(ui):
    match = play(ui)
    menu(ui, "Preferences")
    ui.tap("Loud")
    ui.tap("Done")
    assert (figure(ui, "Look"), kinds(match), match.unranked) == ("loud", ["started"], "")
    ui.replay(ui.host.new("party"))
    assert figure(ui, "Look") == "loud"


def test_a_preference_that_helps_asks_and_unranks_only_the_matches_that_show_it(ui):
    older = add(ui.host.new("party"), 1)
    match = play(ui)
    menu(ui, "Preferences")
    ui.tap("Show the goal")
    ui.tap("Cancel")
    assert not match.unranked
    ui.tap("Show the goal")
    ui.tap("Switch on")
    ui.tap("Done")
    assert figure(ui, "Goal") == 20
    assert ui.host.open(match.id).unranked == "a preference that helps was on"
    for show in (ui.play, ui.replay):
        show(older)
        assert (figure(ui, "Goal"), older.unranked) == (None, "")
    assert play(ui).unranked
    assert figure(ui, "Goal") == 20


def test_a_preference_that_the_game_no_longer_offers_takes_its_default(ui):
    ui.host.settings.change(preferences={"party": {"look": "gone", "other": 1}})
    play(ui)
    assert figure(ui, "Look") == "plain"
    prefer(ui.host.settings, ui.host.rules("party"), {"look": "LOUD"})
    assert ui.host.settings.values.preferences == {"party": {"look": "loud", "other": 1}}


def test_sounds_follow_the_moves_and_the_switch(ui):
    match = play(ui, PEOPLE)
    ui.touch(0.5, 0.5)
    ui.tap("Choose")
    ui.tap("Three")
    ui.tap("Undo")
    menu(ui, "Cheat")
    assert ui.device.sounds == ["miss", "hit", "refuse"]
    ui.replay(match)
    ui.key("home", "right")
    assert ui.device.sounds[3:] == ["miss"]
    ui.app.go("settings")
    ui.tap("Sound")
    ui.play(match)
    ui.touch(0.5, 0.5)
    assert (len(ui.device.sounds), match.depth) == (4, 2)


def test_a_games_own_format_is_offered_and_written(ui, tmp_path):
    add(play(ui), 3)
    menu(ui, "This match", "Save or export")
    ui.tap("Sums")
    assert not ui.sees("Dark colours")
    ui.device.choose_file = lambda request, chosen: chosen(tmp_path / request.name)
    ui.app.workers.threads = True
    ui.tap("Export")
    (file,) = tmp_path.glob("*.sums")
    assert json.loads(file.read_text()) == [["Player", "Computer"], [3, 1], 4]


def test_free_undo_keeps_the_rank_and_a_restart_keeps_the_deal(ui):
    match = add(ui.host.new("patience"), 1)
    match.undo()
    assert not match.unranked
    ui.play(match)
    menu(ui, "Restart")
    assert ui.screen.match.id != match.id
    assert ui.screen.match.setup == match.setup


def test_an_older_games_helpers_are_not_taken_for_abilities(ui):
    class Older(Count):
        info = evolve(Count.info, id="older")
        sound = export = concede = public_setup = staticmethod(lambda: 1 / 0)

    install(ui.host, Older())
    ui.app.workers.threads = True
    match = play(ui, game="older")
    ui.touch(0.5, 0.5)
    assert (added(match), ui.device.sounds, match.rules.concedes) == ((1,), ["place"], False)
    assert match.rules.public_setup(match.setup) == match.setup
