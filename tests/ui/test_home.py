from datetime import date, datetime, timedelta

import pytest

from ludolog.api import BadOption, Game, Info, Option
from ludolog.engine.dealing import deal
from ludolog.engine.rules import Rules
from ludolog_kivy.captions import ago
from ludolog_kivy.kit import Card, Label, Scroll
from ludolog_kivy.pictures import Picture
from tests.ui.driver import Driver, LudologApp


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
    card = next(box for box in ui.find(f"{title} options").ancestors() if isinstance(box, Card))
    ui.tap(next(box for box in card.descendants() if getattr(box, "label", "") == label))


def playing(ui):
    ui.until(lambda: hasattr(ui.screen, "table"))
    return ui.host.library.summaries()[0]


@pytest.fixture
def quick(ui):
    """The app with its slow work in threads, which start sooner than processes."""
    ui.app.workers.threads = True
    return ui


def solve(match):
    for move in match.rules.slow(Game.play_out, match.view(0)):
        match.play(0, [move])


def test_one_tap_starts_a_game_and_one_tap_resumes_it(ui):
    tap_on_card(ui, "Sliding puzzle")
    match = playing(ui)
    assert (match.header.label, ui.app.title) == ("3×3", "Sliding puzzle - Ludolog")
    ui.restart()
    ui.tap("Resume Sliding puzzle")
    assert ui.screen.match.id == match.id


def test_a_double_tap_starts_one_match(ui):
    ui.tap("Play")
    ui.tap((200, 400))
    playing(ui)
    ui.until(lambda: not ui.app.workers.busy)
    assert ui.host.library.count() == 1


def test_play_uses_the_last_options_but_never_a_shortcut_s(quick):
    ui = quick
    ui.tap("Sudoku options")
    ui.tap("4×4")
    ui.tap("Easy")
    ui.tap("Play", -1)
    playing(ui)
    ui.key("escape")
    tap_on_card(ui, "Sudoku", "Design")
    assert playing(ui).header.options["mode"] == "design"
    ui.key("escape")
    ui.tap("Sudoku options")
    ui.tap("Design")
    ui.key("enter")
    playing(ui)
    ui.restart()
    ui.app.workers.threads = True
    tap_on_card(ui, "Sudoku")
    assert playing(ui).header.label == "4×4 · Easy"


def test_options_that_a_game_no_longer_has_are_dropped(quick):
    quick.host.settings.change(last_options={"sliding": {"size": 99, "colour": "red"}})
    tap_on_card(quick, "Sliding puzzle")
    assert playing(quick).header.options == {"size": 3}


def test_the_form_hides_what_does_not_apply(ui):
    ui.tap("Battleship options")
    assert ui.sees("Hard")
    ui.tap("Two players")
    assert not ui.sees("Hard")


def test_a_faulty_game_keeps_its_card_and_says_what_is_wrong(quick):
    ui = quick
    ui.host.catalog.games["fussy"] = Rules(Fussy())
    ui.go("Play")
    ui.until(lambda: not ui.app.pictures.busy)
    assert [picture.missing for picture in ui.boxes(Picture)] == [False] * 4 + [True]
    ui.tap("Fussy options")
    ui.tap("Wide")
    ui.tap("Tall")
    assert ui.sees("That is too large.")
    ui.tap("Short")
    assert not ui.sees("That is too large.")
    ui.tap("Play")
    ui.until("generate() raised ZeroDivisionError")
    assert ui.host.library.count() == 0


def test_a_plugin_that_did_not_load_is_named(ui):
    ui.host.catalog.plugins["ludolog"].errors.append("ImportError: no such thing")
    ui.go("Play")
    assert ui.sees("did not load: ImportError: no such thing")
    ui.check_every_size()


def test_the_first_frame_waits_for_no_database_and_no_thumbnail():
    with Driver(covers=False) as ui:
        app = LudologApp(None)
        app.build()
        try:
            ui.pump(5)
            assert "library" not in vars(app.host)
            assert not any(b.cover for b in app.frame.descendants() if isinstance(b, Picture))
        finally:
            app.on_stop()


def test_thumbnails_are_dealt_once_and_then_come_from_the_cache(home_folder):
    with Driver(covers=False) as ui:
        ui.until(lambda: not ui.app.pictures.busy)
        first = [picture.cover for picture in ui.boxes(Picture)]
        assert len(first) == 4
        assert all(first)
    (home_folder / "cache" / "sliding" / ".cover-1.json").write_text("[[")
    with Driver(covers=False) as ui:
        dealt = []
        ui.app.workers.threads = True
        ui.until(lambda: dealt.extend(ui.app.workers._jobs) or not ui.app.pictures.busy)
        assert [picture.cover for picture in ui.boxes(Picture)] == first
        assert len(set(dealt)) <= 1


def test_continue_offers_open_matches_with_their_pictures(ui):
    solve(ui.host.new("sliding", {"size": 2}))
    ui.host.library.archive(ui.host.new("battleship").id)
    ui.host.new("sudoku", {"size": 4})
    ui.host.library.rename(ui.host.new("sliding").id, "<b>=1+1[size=x]Zoë")
    ui.go("Play")
    ui.until(lambda: not ui.app.pictures.busy)
    resumable = [text for text in ui.texts() if text.startswith("Resume")]
    assert resumable == ["Resume <b>=1+1[size=x]Zoë", "Resume Sudoku"]
    assert all(picture.cover for picture in ui.boxes(Picture))
    ui.check_every_size()


def test_the_daily_puzzle_is_dealt_once_and_extends_the_streak(quick):
    ui, rules = quick, quick.host.rules("sliding")
    solve(ui.host.begin(deal(rules, {}, day=date.today() - timedelta(1))))

    def card():
        return [b.text for b in ui.find("Daily Sliding").descendants() if isinstance(b, Label)][1:3]

    ui.go("Play")
    assert card() == ["Ready to play", "1"]
    ui.tap("Daily Sliding")
    today = playing(ui)
    ui.key("escape")
    assert card() == ["In progress", "1"]
    ui.tap("Daily Sliding")
    assert ui.screen.match.id == today.id
    assert ui.sees("Daily · 3×3")
    ui.key("escape")
    solve(ui.host.open(today.id))
    ui.go("Play")
    assert card() == ["Done today", "2"]


def test_each_game_s_form_and_help_fit_every_size(ui):
    for rules in ui.host.catalog.games.values():
        ui.tap(f"{rules.info.title} options")
        ui.check_every_size()
        ui.tap("Help")
        shown = " ".join(ui.texts()).split()
        assert set(rules.info.help.split()) - {"#", "-"} <= set(shown)
        ui.check_every_size()
        ui.key("escape", "escape")


@pytest.mark.parametrize("size", [(1280, 800), (360, 640), (800, 360)])
def test_the_logo_opens_about(ui, size):
    ui.resize(*size)
    ui.tap("About Ludolog")
    assert ui.sees("Credits")
    assert ui.sees("Version")
    ui.check_layout()


@pytest.mark.parametrize(
    ("then", "words"),
    [
        ("2026-03-10T11:59:30", "just now"),
        ("2026-03-10T11:59:00", "1 minute ago"),
        ("2026-03-10T10:00:00", "2 hours ago"),
        ("2026-03-09T23:00:00", "yesterday"),
        ("2026-03-04T12:00:00", "6 days ago"),
        ("2025-12-24T12:00:00", "24 December 2025"),
        ("2026-03-11T12:00:00", "11 March"),
    ],
)
def test_times_in_words(then, words):
    assert ago(then, datetime(2026, 3, 10, 12)) == words


@pytest.mark.parametrize("size", [(360, 640), (1280, 800)])
def test_nothing_moves_when_continue_arrives(size, monkeypatch):
    with Driver(size=size) as ui:
        for _ in range(2):
            ui.app.play(ui.host.new("sliding"), replace=True)
    held = []
    monkeypatch.setattr(LudologApp, "after_first_frame", lambda _, action: held.append(action))
    with Driver(size=size) as ui:
        place = tuple(ui.find("Sudoku options").pos)
        assert not ui.sees("Continue Sliding puzzle")
        for action in held[:]:
            action()
        ui.until("Continue Sliding puzzle")
        assert tuple(ui.find("Sudoku options").pos) == place


def test_a_low_window_shows_all_the_options_at_once(ui):
    ui.resize(360, 640)
    ui.tap("Sudoku options")
    ui.resize(800, 360)
    (scroll,) = ui.boxes(Scroll)
    assert scroll.extent() <= scroll.height


def test_a_wide_window_gets_larger_cards(extras, ui):
    def width():
        return next(box for box in ui.find("Sudoku options").ancestors() if type(box) is Card).width

    before = width()
    ui.resize(1920, 1080)
    assert width() > before
