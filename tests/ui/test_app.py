import time
from functools import partial
from pathlib import Path

import pytest

from ludolog.api import LudologError
from ludolog.host import Host
from ludolog_kivy.kit import Button, Column, Screen
from tests.ui.driver import SIZES, Driver, Window


class Diary(Screen):
    title = "Diary"

    def __init__(self, app, action=None):
        super().__init__(app)
        self.notes, self.action = [], action
        for name in ("shown", "hidden", "closed", "backgrounded", "foregrounded"):
            setattr(self, name, lambda name=name: self.notes.append(name))

    def build(self):
        self.notes.append("built")
        return Column(Button("Act", self.action))


def endless(marker, progress):
    try:
        while True:
            progress(0.5, "Half way")
            time.sleep(0.01)
    finally:
        Path(marker).touch()


def test_a_screen_hears_of_each_change_once(ui):
    first = Diary(ui.app)
    ui.app.push(first)
    assert ui.app.title == "Diary - Ludolog"
    ui.resize(1200, 800)
    ui.resize(800, 1280)
    ui.background()
    ui.app.on_pause()
    ui.foreground()
    ui.app.push(Diary(ui.app))
    ui.set_dark()
    ui.key("escape", "escape")
    assert first.notes == [
        *("built", "shown", "built", "backgrounded", "foregrounded", "hidden"),
        *("built", "shown", "hidden", "closed"),
    ]
    assert ui.app.title == "Ludolog"


def test_a_screen_that_opens_in_the_background_is_told_so(ui):
    ui.background()
    ui.app.push(Diary(ui.app))
    assert ui.screen.notes == ["built", "shown", "backgrounded"]


def test_typing_goes_on_after_a_rotation(ui):
    ui.go("Settings")
    ui.type("Player name", "Zo")
    ui.resize(800, 1280)
    Window.dispatch("on_textinput", "ë")
    ui.background()
    assert Host().settings.values.player == "Zoë"


def test_back_leads_home_and_only_then_is_left_to_the_system(ui):
    ui.go("Settings")
    ui.key("f1")
    used = [bool(Window.dispatch("on_key_down", 27, 0, None, [])) for _ in range(3)]
    assert used == [True, True, False]
    assert ui.app.section == "home"


@pytest.mark.parametrize("error", [LudologError("The disk is full."), KeyError("oops")])
def test_an_error_becomes_a_message_and_only_a_fault_is_logged(ui, error):
    def fail():
        raise error

    ui.strict = False
    ui.app.push(Diary(ui.app, fail))
    ui.pump()
    ui.tap("Act")
    ui.app.soon(fail)
    ui.pump()
    assert ui.sees(str(error))
    assert len(ui.app.frame.overlays) == 1
    assert ui.faults == ([] if isinstance(error, LudologError) else [error, error])
    ui.tap("OK")
    assert ui.sees("Act")


def test_a_screen_that_cannot_be_built_can_be_left(ui):
    ui.strict = False
    ui.app.push(Screen(ui.app))
    ui.pump()
    ui.tap("OK")
    ui.tap("Back")
    assert ui.sees("Games")


def test_slow_work_shows_progress_and_cancel_stops_it(ui, tmp_path):
    ui.app.workers.threads = True
    results = []
    ui.app.work("Thinking", partial(endless, tmp_path / "stopped"), results.append)
    ui.until("Half way")
    ui.tap("Cancel")
    ui.until((tmp_path / "stopped").exists)
    assert (ui.overlay, results) == (None, [])


@pytest.mark.parametrize("section", ["Play", "History", "Settings"])
def test_an_idle_app_does_not_redraw(ui, section):
    ui.host.new("sliding")
    ui.go(section)
    ui.until(lambda: not ui.app.pictures.busy)
    ui.pump(3, draw=True)
    ui.wait(0.3)
    assert not Window.canvas.needs_redraw


def test_a_damaged_database_is_explained_and_kept_aside(home_folder):
    home_folder.mkdir()
    junk = b"not a database" * 1000
    (home_folder / "ludolog.db").write_bytes(junk)
    with Driver() as ui:
        ui.until("Your matches cannot be opened")
        ui.check_every_size()
        ui.tap("Try again")
        ui.until("Your matches cannot be opened")
        ui.tap("Recover")
        ui.tap("OK")
        ui.until("Daily puzzles")
    assert [path.read_bytes() for path in home_folder.glob("*damaged*")] == [junk]


def test_a_database_that_cannot_be_reached_can_be_tried_again(tmp_path):
    (tmp_path / "disk").write_text("a file where the folder should be")
    with Driver(Host(database=tmp_path / "disk" / "ludolog.db")) as ui:
        ui.until("Cannot make")
        assert not ui.sees("Recover")
        (tmp_path / "disk").unlink()
        ui.tap("Try again")
        ui.until("Daily puzzles")


@pytest.mark.parametrize("size", SIZES)
def test_a_toast_covers_no_key_and_no_cell_and_stays_with_its_screen(ui, size):
    ui.resize(*size)
    ui.app.play(ui.host.new("sudoku", seed=1))
    ui.app.toast("Unranked from here on, since a hint was used.")
    ui.pump()
    surface = ui.screen.surface
    under = [*surface.views, *(box for box in ui.controls() if box.parent is surface)]
    assert not [box for box in under if box.collide_widget(ui.app.frame.toast)]
    ui.key("escape")
    assert not ui.toast


def test_a_toast_may_announce_the_next_screen(ui):
    ui.app.toast("Imported")
    ui.app.go("history")
    assert ui.toast == "Imported"
