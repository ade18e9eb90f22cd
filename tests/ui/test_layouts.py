"""Every section and every dialog of theirs, at each size that the app promises to fit."""

import pytest

from tests.ui.driver import Driver

# isort: split
from ludolog.api import LudologError
from ludolog.plugins import user_folder
from ludolog.present.device import FileRequest
from ludolog.present.dialogs.export import open_export
from ludolog.present.dialogs.new_game import open_form
from ludolog.present.dialogs.opening import ask_for_file
from ludolog.present.intents import Pasted
from ludolog.present.models import Page
from ludolog.present.presenter import Prompt
from ludolog_kivy.device import KivyDevice
from ludolog_kivy.kit.layout import Card
from ludolog_kivy.kit.scroll import Scroll
from ludolog_kivy.kit.text import Label
from ludolog_kivy.views.chart import ChartView
from ludolog_kivy.views.pictures import PictureView
from tests.exports.playing import NAME, begun, finished, one_score_in_each, studied
from tests.plugins.building import extra

SMALL = ".234341221434321"


def fits(ui, *labels):
    """Tap some controls, and check what shows then."""
    for label in labels:
        ui.tap(label)
    ui.pump()
    ui.check_every_size()


@pytest.fixture
def bare(ui):
    """An empty screen to open dialogs over: Home is slow to make again at each size."""
    ui.presenters.push(Prompt(Page("")))


def pictures(ui):
    ui.until(lambda: not ui.app.pictures.busy)
    return [bool(picture.thumbnail) for picture in ui.boxes(PictureView)]


def test_home_with_matches_to_continue_and_notices(ui):
    studied(ui.host.new("sudoku", {"size": 4}))
    ui.host.library.rename(ui.host.new("sliding").id, NAME)
    ui.host.catalog.plugins["ludolog"].errors.append("ImportError: no such thing")
    ui.host.settings.problem = "The settings are damaged."
    ui.go("Play")
    assert pictures(ui) == [True] * 6
    assert {f"Resume {NAME}", "Resume Sudoku", "Daily puzzles", "OK"} <= set(ui.texts())
    fits(ui)


def test_home_with_a_picture_that_cannot_be_made_and_with_no_games(ui, monkeypatch):
    monkeypatch.setattr(type(ui.host.rules("sliding").game), "scene", None)
    monkeypatch.setenv("LUDOLOG_THREADS", "1")
    ui.restart()
    assert pictures(ui).count(False) == sum(box.missing for box in ui.boxes(PictureView)) == 1
    ui.host.catalog.games.clear()
    ui.go("Play")
    assert ui.sees("No games")
    fits(ui)


def test_each_game_s_form_and_help(ui, bare):
    for rules in ui.host.catalog.games.values():
        open_form(ui.presenters, rules)
        fits(ui)
        fits(ui, "Help")
        assert set(rules.info.help.split()) - {"#", "-"} <= set(" ".join(ui.texts()).split())
        ui.key("escape", "escape")


def test_the_logo_opens_about_in_each_kind_of_window(ui):
    for size in [(360, 640), (800, 360), (1280, 800)]:
        ui.key("escape")
        ui.resize(*size)
        ui.tap("About Ludolog")
        assert ui.sees("Credits") and ui.sees("Version")
    fits(ui)


@pytest.mark.parametrize("size", [(360, 640), (1280, 800)])
def test_nothing_moves_when_continue_arrives(size, monkeypatch):
    with Driver(size=size) as ui:
        for _ in range(2):
            ui.presenters.play(studied(ui.host.new("sliding")), replace=True)
    held = []
    monkeypatch.setattr(KivyDevice, "after_first_frame", lambda _, action: held.append(action))
    with Driver(size=size) as ui:
        place = tuple(ui.find("Sudoku options").pos)
        assert not ui.sees("Continue Sliding puzzle")
        for action in held[:]:
            action()
        ui.until("Continue Sliding puzzle")
        assert tuple(ui.find("Sudoku options").pos) == place


def test_a_card_with_a_shortcut_shows_its_options_whole_on_a_phone(ui):
    ui.resize(360, 640)
    (label,) = [it for it in ui.boxes(Label) if it.text == "9×9 · Medium"]
    assert " ".join(label.shown_lines(label.width)) == label.text


def test_a_low_window_shows_four_options_at_once(ui):
    ui.resize(360, 640)
    ui.tap("Sudoku options")
    ui.resize(800, 360)
    (scroll,) = ui.boxes(Scroll)
    assert all(ui.find(label).y >= scroll.y for label in ("Design", "4×4", "Killer", "Hard"))


def test_a_wide_window_gets_larger_cards(ui):
    def width():
        return next(box for box in ui.find("Sudoku options").ancestors() if type(box) is Card).width

    before = width()
    ui.resize(1920, 1080)
    assert width() > before


def test_the_sections_with_nothing_to_show(ui):
    for section, text in ("History", "No matches yet"), ("Scores", "No scores yet"):
        ui.go(section)
        assert ui.sees(text)
        fits(ui)


def test_history_its_menus_and_its_dialogs(ui):
    finished(ui.host, "sliding", {"size": 2})
    for game in ("sudoku", "battleship"):
        studied(begun(ui.host, game))
    ui.go("History")
    assert pictures(ui) == [True] * 3
    fits(ui)
    fits(ui, "More for Sudoku")
    fits(ui, "Rename")
    fits(ui, "Close", "Select", "Sudoku")
    fits(ui, "Back", "Any date")
    fits(ui, "Between two dates")
    ui.type("First day", "2020-01-01")
    fits(ui, "Show")
    fits(ui, "Any state", "Archived")
    assert ui.sees("Clear the filters")


def test_scores_with_charts(ui):
    for pace in (2000, 1000):
        finished(ui.host, "sliding", {"size": 2}, name=NAME, pace=pace)
    finished(ui.host, "sudoku")
    ui.go("Scores")
    fits(ui, "Sliding puzzle")
    assert len(ui.boxes(ChartView)) == 2


@pytest.mark.slow
def test_the_scores_of_every_game_on_a_phone(extras, ui):
    matches = one_score_in_each(ui.host)
    ui.resize(360, 640)
    ui.go("Scores")
    title = matches[-1].header.title
    for match in matches:
        ui.tap(title)
        ui.check_layout()
        ui.tap(title := match.header.title)
        assert ui.sees(match.header.label)
        ui.check_layout()


def test_settings_at_every_scale_keep_the_way_back(ui):
    ui.go("Settings")
    fits(ui)
    ui.tap("300%")
    assert ui.toast == "This window has room for 200%."
    fits(ui)
    ui.tap("100%")
    assert ui.find("100%").height == 48


def test_plugins_and_their_dialogs(ui, tmp_path, request):
    request.addfinalizer(lambda: user_folder.activate(()))
    ui.presenters.workers.threads = True
    ui.drop(extra(tmp_path, "lights-out"))
    fits(ui)
    ui.tap("Install")
    ui.until("Version 1.0.0")
    ui.host.catalog.plugins["ludolog-lights-out"].errors.append("ModuleNotFoundError: none")
    ui.go("Plugins")
    assert ui.sees("It did not load")
    fits(ui)
    fits(ui, "Remove ludolog-lights-out")
    fits(ui, "Cancel", "Enter a name or URL")


def test_the_dialogs_for_opening(ui, bare, tmp_path):
    ui.presenters.workers.threads = True
    ui.presenters.send(Pasted("\n".join([SMALL] * 30)))
    ui.until("Go to number")
    assert set(pictures(ui)) == {True}
    fits(ui)
    ui.key("escape")
    for name in range(30):
        (tmp_path / f"{name}.txt").touch()
    ui.host.settings.change(folder=str(tmp_path))
    ask_for_file(ui.presenters)
    fits(ui)
    fits(ui, "Places")
    ui.key("escape", "escape")
    ui.presenters.choose_file(FileRequest("Install", suffixes=(".whl",), folders=True), print)
    fits(ui)


def test_the_dialogs_for_exporting(ui, bare):
    open_export(ui.presenters, [begun(ui.host, "battleship").id])
    ui.pump()
    fits(ui, "Animation")
    ui.key("escape")
    duel = finished(ui.host, "battleship", name=NAME)
    open_export(ui.presenters, [duel.id], duel.record.after(5), 1)
    ui.pump()
    fits(ui, "Picture")
    assert ui.find("As Computer").on
    fits(ui, "Export")
    assert ui.sees("File name")


def test_a_long_error_and_slow_work(ui, bare, monkeypatch):
    ui.presenters.report(LudologError("Something is wrong. " * 100))
    fits(ui)
    ui.tap("OK")
    monkeypatch.setattr(ui.presenters.workers, "submit", lambda *_: None)
    ui.presenters.work("Thinking", print, print)
    fits(ui)
    assert ui.sees("Cancel")


def test_a_damaged_database(home_folder):
    home_folder.mkdir()
    (home_folder / "ludolog.db").write_bytes(b"not a database" * 1000)
    with Driver() as ui:
        ui.until("Your matches cannot be opened")
        fits(ui)


@pytest.mark.slow
def test_the_gallery_and_a_home_with_all_of_its_games(ui):
    ui.presenters.workers.threads = True
    studied(ui.host.new("sliding"))
    ui.tap("More games")
    ui.until("Not installed")
    ui.check_every_size()
    while ui.sees("Not installed"):
        ui.tap("Install")
        ui.until(lambda: not ui.overlay)
    ui.tap("Back")
    ui.until("Continue")
    ui.check_every_size()
    ui.resize(800, 360)
    play = ui.find("Play")
    assert play.ident.startswith("play/") and play.to_window(*play.pos)[1] >= 0
