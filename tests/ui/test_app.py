"""The window, its events and the toast, and some journeys by real touch."""

import pytest
from PIL import Image

from tests.needs import ODD_NAME
from tests.ui.driver import SIZES, Driver, LudologApp, Touch, Window
from tests.unseen import UNSEEN

# isort: split
from kivy.clock import Clock

from ludolog.host import Host
from ludolog.plugins import user_folder
from ludolog_kivy import window
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.scroll import VirtualList
from ludolog_kivy.views.pictures import PictureView
from tests.exports.playing import studied
from tests.plugins.building import extra
from tests.present.looking import MARKUP, showing


@pytest.fixture
def quick(ui):
    """The app with its slow work in threads, which start sooner than processes."""
    ui.presenters.workers.threads = True
    return ui


def playing(ui):
    ui.until(lambda: showing(ui) == "PlayScreen")
    return ui.screen.match


def test_the_first_frame_waits_for_no_database_and_no_thumbnail(ui):
    app = LudologApp(None)
    app.build()
    try:
        ui.pump(5)
        assert "library" not in vars(app.host)
        pictures = [box for box in app.shell.descendants() if isinstance(box, PictureView)]
        assert [picture.thumbnail for picture in pictures] == [None] * 4
    finally:
        app.on_stop()


def test_a_double_tap_starts_one_match_and_one_tap_resumes_it(quick):
    ui = quick
    button = ui.find("Play")
    place = button.to_window(*button.center)
    ui.tap(place)
    ui.tap(place)
    match = playing(ui)
    assert ui.app.title == f"{match.header.title} - Ludolog"
    studied(match)
    ui.restart()
    assert (ui.app.title, ui.host.library.count()) == ("Ludolog", 1)
    ui.tap(f"Resume {match.header.title}")
    assert playing(ui).id == match.id


def test_the_window_s_events_reach_the_presenters(quick):
    ui, app = quick, quick.presenters
    for leave, come_back in (ui.background, ui.foreground), (ui.app.on_pause, ui.app.on_resume):
        leave()
        assert app.in_background
        come_back()
        assert not app.in_background
    shapes = []
    for size in SIZES:
        ui.resize(*size)
        shapes.append((app.portrait, app.compact))
    assert shapes == [(True, True), (False, True), (True, False), (False, False), (False, False)]
    Window.dispatch("on_drop_text", b"1 2 3 4 5 6 7 0 8", 0, 0)
    assert playing(ui).header.game == "sliding"


def test_back_leads_home_and_only_then_is_left_to_the_system(ui):
    ui.go("Settings")
    ui.key("f1")
    used = [bool(Window.dispatch("on_key_down", 27, 0, None, [])) for _ in range(3)]
    assert used == [True, True, False]
    assert ui.presenters.section == "home"


def test_settings_change_the_drawing_at_once_and_after_a_restart(ui, tmp_path):
    ui.go("Settings")
    ui.type("Player name", MARKUP)
    for label in ("Dark", "Motion", "Lock the window's size", "150%"):
        ui.tap(label)
    assert (look.dark, look.motion, dp(100)) == (True, False, 150)
    ui.restart()
    assert (look.dark, look.motion, dp(100)) == (True, False, 150)
    assert (ui.host.settings.values.lock_size, ui.host.settings.values.player) == (True, MARKUP)
    ui.screenshot(tmp_path / "home.png")
    assert Image.open(tmp_path / "home.png").getpixel((140, 4)) == (0x12, 0x16, 0x1F)


def test_typing_goes_on_after_a_rotation(ui):
    ui.go("Settings")
    ui.type("Player name", "Zo")
    ui.resize(800, 1280)
    Window.dispatch("on_textinput", "ë")
    ui.background()
    assert Host().settings.values.player == "Zoë"


def test_a_field_is_cleared_and_pasted_into_by_touch(ui):
    ui.go("Settings")
    window.copy("Zoë\n")
    field = ui.find("Player name")
    end = field.to_window(field.right - 20, field.center_y)
    for text in ("Player", "", "Zoë"):
        ui.tap(end)
        assert (field.text.strip(), field.focused) == (text, True)


def test_a_pasted_collection_goes_to_the_typed_number(quick):
    ui = quick
    window.copy("\n".join([".234341221434321"] * 29 + ["1.34341221434321"]))
    ui.key("ctrl+v")
    ui.until("Go to number")
    assert not ui.sees("Puzzle 30")
    ui.type("Go to number", "30")
    row = ui.find("Puzzle 30")
    finger = Touch(*row.to_window(*row.center))
    ui.until(lambda: 30 in ui.screen._grades)  # The row changes while the finger is down.
    finger.lift()
    match = playing(ui)
    assert match.rules.position(match.view(0)) == "1.34341221434321"


def test_a_file_is_chosen_by_touch_even_in_a_folder_with_an_odd_name(quick, tmp_path):
    ui, odd = quick, tmp_path / ODD_NAME
    odd.mkdir()
    (odd / "in.txt").write_text("1 2 3 4 5 6 7 0 8")
    ui.host.settings.change(folder=str(tmp_path))
    ui.tap("Open file")
    ui.tap(odd.name)
    ui.pump(draw=True)
    ui.tap("Path")
    ui.key("enter")
    ui.tap("in.txt")
    assert playing(ui).header.origin == "file"


def test_history_scrolls_to_its_end_and_a_rename_types_over_the_old_name(ui):
    with ui.host.library.transaction():
        first, *_ = (studied(ui.host.new("sliding", {"size": 2})) for _ in range(40))
    ui.host.library.rename(first.id, "Old")
    ui.go("History")
    ui.key("end")
    [rows] = ui.boxes(VirtualList)
    assert max(rows.rows) == 39 and len(rows.rows) < 12
    ui.tap("More for Old")
    ui.tap("Rename")
    Window.dispatch("on_textinput", "New")
    ui.key("enter")
    assert ui.overlay is None and ui.sees("More for New")
    assert max(rows.rows) == 39


def test_a_screen_that_is_covered_at_once_has_its_pictures_when_it_shows_again(ui, monkeypatch):
    match = studied(ui.host.new("sliding"))
    for section in ("home", "history"):
        with monkeypatch.context() as patch:
            patch.setattr("ludolog_kivy.views.pictures._SECONDS_A_FRAME", 0)
            ui.presenters.go(section)
            ui.pump()
            ui.presenters.play(match)
            ui.pump()
        ui.until(lambda: not ui.app.pictures.busy)
        ui.key("escape")
        ui.until(lambda: not ui.app.pictures.busy)
        assert {bool(picture.thumbnail) for picture in ui.boxes(PictureView)} == {True}


@pytest.mark.slow
def test_the_computer_of_an_installed_game_answers_a_tap(ui, tmp_path, request):
    request.addfinalizer(lambda: user_folder.activate(()))
    ui.drop(extra(tmp_path, "four-in-a-row"))
    ui.tap("Install")
    ui.until(lambda: not ui.sees("Installing"))
    ui.tap("Four in a row")
    match = playing(ui)
    ui.tap(ui.view.views[0].pixel(0.6, 3))
    ui.until(lambda: match.cursor.depth == 2)
    assert match.describe(match.cursor.parent) == "Blue in column 1"


def test_a_swipe_slides_2048(extras, ui):
    ui.presenters.play(match := ui.host.new("2048", {}, 3))
    ui.pump()
    view = ui.view.views[0]
    ui.drag(view.pixel(1, 2), view.pixel(3, 2))
    assert [position.name for position in match.cursor.line()[1:]] == ["slide", "spawn"]
    assert match.cursor.parent.move.direction == "right"


def test_an_idle_app_does_not_redraw():
    kivy_s_own = {event for event in Clock.get_events() if event.loop and event.timeout}

    def idle():
        return not ui.app.pictures.busy and set(Clock.get_events()) <= kivy_s_own

    with Driver() as ui:
        ui.host.new("sliding")
        for section in ("Play", "History", "Settings"):
            ui.go(section)
            ui.until(idle)
            ui.pump(1, draw=True)
            ui.pump(3)
            assert idle() and not Window.canvas.needs_redraw, section


def test_a_toast_covers_no_key_and_no_cell_and_stays_with_its_screen(quick):
    ui = quick
    ui.presenters.play(ui.host.new("sudoku", seed=1))
    for size in SIZES:
        ui.resize(*size)
        ui.presenters.toast("Unranked from here on, since a hint was used.")
        ui.presenters.attempt(lambda: None)
        ui.pump()
        under = [*ui.view.views, *(box for box in ui.controls() if box.parent is ui.view)]
        assert len(under) > 9
        assert not [box for box in under if box.collide_widget(ui.app.shell.toast)], size
    ui.key("escape")
    assert not ui.toast


def test_a_toast_may_announce_the_next_screen(ui):
    ui.presenters.toast("Imported")
    ui.presenters.go("history")
    ui.pump()
    assert ui.toast == "Imported"


def test_an_error_outside_the_presenters_becomes_a_message_too(ui):
    ui.strict = False
    ui.app.device.soon(lambda: 1 / 0)
    ui.until("ZeroDivisionError")
    ui.tap("OK")
    assert ui.sees("Games") and len(ui.faults) == 1


@pytest.mark.skipif("KIVY_METRICS_DENSITY" in UNSEEN, reason="the tests fix the density here")
def test_the_app_follows_the_density_of_the_monitor_that_it_is_moved_to(ui, monkeypatch):
    from kivy.core.window import Window

    monkeypatch.setattr("kivy.metrics.platform", "win")  # Linux has a density of 1 everywhere.
    assert ui.find("Sudoku options").height == 48
    try:
        Window.dpi = 144
        ui.pump()
        assert ui.find("Sudoku options").height == 72
    finally:
        Window.dpi = 96
