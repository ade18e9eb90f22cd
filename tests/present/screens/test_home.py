from datetime import date, timedelta

import pytest

from ludolog.api import BadOption, Game, Info, Option
from ludolog.engine.dealing import deal
from ludolog.engine.rules import Rules
from tests.exports.playing import play, studied
from tests.present.driver import Device, Driver
from tests.present.looking import MARKUP, choose, items, listed, playing, shape


class Fussy(Game):
    """A game that refuses one pair of options, and fails to deal."""

    info = Info(
        id="fussy",
        title="Fussy",
        options=(
            Option("wide", "Width", {False: "Slim", True: "Wide"}, False),
            Option("tall", "Height", {False: "Short", True: "Tall"}, False),
        ),
    )
    setup_type, moves = Info, {}
    start = apply = outcome = scene = None

    def generate(self, options, rng, work):
        raise ZeroDivisionError("no deal")

    def check_options(self, options):
        if options["wide"] and options["tall"]:
            raise BadOption("That is too large.")


def tap_on_card(ui, title, label="Play"):
    ui.tap(next(it for it in items(ui, "upright")[title]["actions"] if it["label"] == label))


def test_one_tap_starts_a_game_and_one_tap_resumes_it(ui):
    tap_on_card(ui, "Sliding puzzle")
    match = playing(ui)
    assert (match.header.label, ui.display["title"]) == ("3×3", "Sliding puzzle - Ludolog")
    play(ui.screen.match, 1)
    ui.restart()
    ui.tap("Resume Sliding puzzle")
    assert playing(ui).id == match.id


def test_a_double_tap_starts_one_match(ui):
    ui.stalled, home = True, ui.screen.number
    assert [ui.send("Pressed", layer=home, id="play/sliding") for _ in range(2)] == [True, False]
    ui.stalled = False
    ui.settle()
    assert playing(ui).header.game == "sliding"
    assert ui.host.library.count() == 1


def test_play_uses_the_last_options_but_never_a_shortcut_s(ui):
    choose(ui, "Sudoku options", "4×4", "Easy")
    ui.tap("Play", -1)
    assert playing(ui).header.label == "4×4 · Easy"
    ui.key("escape")
    assert items(ui, "upright")["Sudoku"]["status"]["text"] == "4×4 · Easy"
    tap_on_card(ui, "Sudoku", "Design")
    assert playing(ui).header.options["mode"] == "design"
    ui.key("escape")
    choose(ui, "Sudoku options", "Design")
    ui.key("enter")
    assert playing(ui).header.options["mode"] == "design"
    ui.restart()
    tap_on_card(ui, "Sudoku")
    assert playing(ui).header.label == "4×4 · Easy"


def test_options_that_a_game_no_longer_has_are_dropped(ui):
    ui.host.settings.change(last_options={"sliding": {"size": 99, "colour": "red"}})
    ui.go("Play")
    tap_on_card(ui, "Sliding puzzle")
    assert playing(ui).header.options == {"size": 3}


def test_the_form_hides_what_does_not_apply(ui):
    ui.tap("Battleship options")
    assert ui.sees("Hard")
    ui.tap("Two players")
    assert not ui.sees("Hard")


@pytest.mark.parametrize(
    ("taps", "said", "label"),
    [
        (["16×16", "Killer"], "not at 16×16. Size is now 9×9.", "9×9 · Killer · Medium"),
        (["Master", "X", "4×4"], "Level is now Medium. Variant is now Classic.", "4×4 · Medium"),
        (["Practice", "6×6"], "classic 9×9 grid. Mode is now Play.", "6×6 · Medium"),
    ],
)
def test_options_that_clash_with_a_new_choice_give_way(ui, taps, said, label):
    choose(ui, "Sudoku options", *taps)
    assert ui.sees(said)
    ui.tap("Play", -1)
    assert playing(ui).header.label == label


def test_a_clash_that_no_default_mends_stops_play(ui):
    class Strict(Fussy):
        def check_options(self, options):
            if options["tall"] and not options["wide"]:
                raise BadOption("That would topple.")

    ui.app.workers.threads = True
    ui.host.catalog.games["fussy"] = Rules(Strict())
    ui.go("Play")
    choose(ui, "Fussy options", "Tall")
    assert ui.sees("That would topple.") and not ui.find("Play")["enabled"]
    ui.tap("Wide")
    assert ui.find("Tall")["on"] and ui.find("Play")["enabled"]


def test_a_faulty_game_keeps_its_card_and_says_what_is_wrong(ui):
    ui.app.workers.threads = True
    ui.host.catalog.games["fussy"] = Rules(Fussy())
    ui.go("Play")
    cards = items(ui, "upright")
    assert ui.thumbnail(cards["Fussy"]["picture"]) is None
    assert ui.thumbnail(cards["Sliding puzzle"]["picture"])
    choose(ui, "Fussy options", "Wide", "Tall")
    assert ui.sees("That is too large. Width is now Slim.")
    ui.tap("Short")
    assert not ui.sees("That is too large.")
    ui.tap("Play")
    assert ui.sees("generate() raised ZeroDivisionError")
    assert ui.host.library.count() == 0


def test_a_plugin_that_did_not_load_is_named(ui):
    ui.host.catalog.plugins["ludolog"].errors.append("ImportError: no such thing")
    ui.go("Play")
    assert ui.sees("did not load: ImportError: no such thing")
    ui.tap("Plugins")
    assert ui.app.section == "plugins"


def test_with_no_games_it_leads_to_the_gallery_and_still_opens_files(ui):
    ui.host.catalog.games.clear()
    ui.go("Play")
    assert {"No games", "Open file", "Paste"} <= set(ui.texts())
    ui.tap("More games")
    assert ui.model["title"] == "More games"


def test_the_first_model_needs_no_database_and_keeps_continue_s_place(monkeypatch):
    with Driver() as ui:
        for _ in range(2):
            ui.play(studied(ui.host.new("sliding")))
    held = []
    monkeypatch.setattr(Device, "after_first_frame", lambda _, action: held.append(action))
    with Driver() as ui:
        assert [card["title"] for card in ui.model["body"][0]["parts"]] == ["", ""]
        assert "library" not in vars(ui.host)
        held.pop()()
        assert [card["title"] for card in ui.model["body"][0]["parts"]] == ["Sliding puzzle"] * 2


def test_continue_offers_open_matches_with_their_pictures(ui):
    play(ui.host.new("sliding", {"size": 2}))
    ui.host.library.archive(studied(ui.host.new("battleship")).id)
    studied(ui.host.new("sudoku", {"size": 4}))
    ui.host.library.rename(ui.host.new("sliding").id, MARKUP)
    ui.go("Play")
    resumable = [text for text in ui.texts() if text.startswith("Resume")]
    assert resumable == [f"Resume {MARKUP}", "Resume Sudoku"]
    assert all(ui.thumbnail(card["picture"]) for card in items(ui, "feature").values())


def test_a_deal_with_no_move_fills_neither_continue_nor_history(ui, extras):
    ui.restart()
    glanced = [ui.host.new(game) for game in ("sliding", "klondike", "battleship")]
    taken_back = play(ui.host.new("sudoku"), 1)
    taken_back.undo()
    ui.go("Play")
    assert list(items(ui, "feature")) == ["Sudoku"]
    ui.go("History")
    assert listed(ui) == ["Sudoku"]
    choose(ui, "Any state", "Not begun")
    assert set(listed(ui)) == {match.header.title for match in glanced}


def test_one_tap_dismisses_a_match_and_history_brings_it_back(ui):
    play(ui.host.new("sliding"), 1)
    ui.go("Play")
    ui.tap("Dismiss Sliding puzzle")
    assert not items(ui, "feature") and "Archived" in ui.toast
    ui.go("History")
    choose(ui, "Any state", "Archived", "More for Sliding puzzle", "Restore")
    ui.go("Play")
    assert list(items(ui, "feature")) == ["Sliding puzzle"]


def test_it_catches_up_on_coming_back_to_the_front(ui):
    ui.background()
    studied(ui.host.new("sliding"))
    ui.foreground()
    assert ui.sees("Continue Sliding puzzle")


def test_the_daily_puzzle_is_dealt_once_and_extends_the_streak(ui):
    play(ui.host.begin(deal(ui.host.rules("sliding"), {}, day=date.today() - timedelta(1))))

    def card():
        item = items(ui, "card")["Sliding puzzle"]
        return [*item["lines"], item["value"]["text"]]

    ui.go("Play")
    assert card() == ["Ready to play", "1"]
    ui.tap("Daily Sliding")
    today = playing(ui)
    ui.key("escape")
    assert card() == ["In progress", "1"]
    ui.tap("Daily Sliding")
    assert playing(ui).id == today.id
    assert ui.sees("Daily · 3×3")
    ui.key("escape")
    play(ui.host.open(today.id))
    ui.go("Play")
    assert card() == ["Done", "2"]


def test_each_game_s_form_leads_to_all_of_its_help(ui):
    for rules in ui.host.catalog.games.values():
        choose(ui, f"{rules.info.title} options", "Help")
        assert set(rules.info.help.split()) - {"#", "-"} <= set(" ".join(ui.texts()).split())
        ui.key("escape", "escape")


@pytest.mark.parametrize(("portrait", "compact"), [(True, True), (True, False), (False, True)])
def test_home_offers_about_where_the_navigation_has_no_room_for_it(ui, portrait, compact):
    shape(ui, portrait, compact)
    ui.tap("About Ludolog")
    assert ui.sees("Credits") and ui.sees("Version")
