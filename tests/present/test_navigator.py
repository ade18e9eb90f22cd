"""The stack of screens, the routing of intents, slow work and errors."""

import threading
from functools import partial

import pytest

from ludolog.api import LudologError
from ludolog.base.workers import Workers
from ludolog.present import models as m
from ludolog.present.presenter import Presenter
from tests.present.driver import Driver, check_ids, parts
from tests.present.looking import showing


class Diary(Presenter):
    title = "Diary"

    def __init__(self, action=None):
        self.notes, self.enabled = [], True
        self.action = action or partial(self.notes.append, "pressed")
        for name in ("shown", "hidden", "closed", "backgrounded", "foregrounded"):
            setattr(self, name, partial(self.notes.append, name))

    def touch(self, gesture):
        self.notes.append("touched")
        return True

    def row(self, index):
        return m.Item("Row", action=m.Action(f"row/{index}", "Row", self.action))

    def model(self):
        act = m.Action("act", "Act", self.action, enabled=self.enabled)
        field = m.Field("word", "Word", "", self.notes.append, limit=4)
        return m.Page(self.title, [act, field, m.Rows("rows", 1000, self.row)])


def push(ui, screen):
    ui.app.push(screen)
    ui.settle()
    return screen


def try_all(ui, layer):
    """Send a layer each intent that names one, and say which were used."""
    return [
        ui.send("Pressed", layer=layer, id="act"),
        ui.send("Pressed", layer=layer, id="row/2", row=2),
        ui.send("Edited", layer=layer, id="word", value="new"),
        ui.send("Touched", layer=layer, gesture={"type": "Tap", "board": "b", "x": 0, "y": 0}),
    ]


def halfway(progress):
    progress(0.5, "Half way")
    return "result"


def test_a_screen_hears_of_each_change_once(ui):
    first = push(ui, Diary())
    assert ui.display["title"] == "Diary - Ludolog"
    ui.send("Resized", portrait=True, compact=False)
    ui.background()
    ui.background()
    ui.foreground()
    push(ui, Diary())
    assert ui.display["covered"][-1] == first.number
    ui.key("escape", "escape")
    assert first.notes == [
        *("shown", "backgrounded", "foregrounded", "hidden"),
        *("shown", "hidden", "closed"),
    ]
    assert ui.display["title"] == "Ludolog"


def test_a_screen_that_opens_in_the_background_is_told_so(ui):
    ui.background()
    assert push(ui, Diary()).notes == ["shown", "backgrounded"]


def test_stopping_closes_every_screen_and_drops_what_is_still_to_come():
    with Driver() as ui:
        under, top = push(ui, Diary()), push(ui, Diary())
        ui.app.soon(top.action)
    ui.device.posted.get_nowait()()
    assert under.notes == top.notes == ["shown", "hidden", "closed"]


def test_back_leads_home_and_only_then_is_left_to_the_system(ui):
    ui.go("Settings")
    ui.key("f1")
    assert ui.overlay["title"] == "About"
    assert [ui.send("Keystroke", name="escape") for _ in range(3)] == [True, True, False]
    assert ui.app.section == "home"


def test_only_the_top_layer_takes_intents(ui):
    diary = push(ui, Diary())
    assert try_all(ui, diary.number) == [True] * 4
    assert diary.notes == ["shown", "pressed", "pressed", "new", "touched"]
    diary.notes.clear()
    ui.app.tell("Wait", "A dialog covers it.")
    assert try_all(ui, diary.number) == [False] * 4
    assert not ui.send("Dismissed", layer=diary.number)
    assert ui.overlay["title"] == "Wait"
    other = push(ui, Diary())
    assert try_all(ui, diary.number) == [False] * 4
    ui.key("escape", "escape")
    assert try_all(ui, diary.number) == try_all(ui, 99) == [False] * 4
    assert diary.notes == ["hidden", "shown", "hidden", "closed"]
    assert other.notes == ["shown", "hidden", "closed"]


def test_a_second_press_on_a_dialog_that_has_closed_reaches_nothing(ui):
    done = []
    for _ in range(2):
        ui.app.confirm("Sure?", "", "Yes", partial(done.append, "yes"))
    layer = ui.display["overlays"][-1]["number"]
    assert [ui.send("Pressed", layer=layer, id="confirm") for _ in range(2)] == [True, False]
    assert not ui.send("Dismissed", layer=layer)
    assert (done, len(ui.app.overlays)) == (["yes"], 1)


def test_the_navigation_is_out_of_reach_under_a_dialog_and_under_a_screen(ui):
    ui.key("f1")
    assert not ui.send("Pressed", layer=0, id="settings")
    push(ui, Diary())
    assert ui.display["navigation"] is None
    assert not ui.send("Pressed", layer=0, id="settings")
    assert ui.app.section == "home"


@pytest.mark.parametrize(
    "intent",
    [
        {"type": "Pressed", "id": "act"},
        {"type": "Pressed", "id": "absent"},
        {"type": "Pressed", "id": "rows"},
        {"type": "Pressed", "id": "row/2"},
        {"type": "Pressed", "id": "row/2", "row": 3},
        {"type": "Pressed", "id": "row/-1", "row": -1},
        {"type": "Pressed", "id": "row/1000", "row": 1000},
        {"type": "Edited", "id": "absent", "value": "x"},
        {"type": "Edited", "id": "act", "value": "x"},
        {"type": "Edited", "id": "word", "value": 7},
        {"type": "Dismissed"},
    ],
    ids=lambda intent: " ".join(map(str, intent.values())),
)
def test_an_intent_for_a_control_that_is_disabled_or_absent_does_nothing(ui, intent):
    diary = Diary()
    diary.enabled = False
    push(ui, diary)
    assert not ui.send(layer=diary.number, **intent)
    assert (diary.notes, ui.screen, ui.overlay) == (["shown"], diary, None)


def test_a_field_is_cut_to_its_limit_and_a_list_is_read_in_bounded_parts(ui):
    diary = push(ui, Diary())
    ui.type("Word", "longer")
    assert diary.notes[-1] == "long"
    assert len(ui.app.rows(diary.number, "rows", 0, 10**9)) == 200
    assert len(ui.app.rows(diary.number, "rows", 998, 10)) == 2
    assert ui.app.rows(diary.number, "act", 0, 1) == ui.app.rows(99, "rows", 0, 1) == []


def test_the_check_for_shared_ids_can_fail():
    with pytest.raises(AssertionError, match="'same'"):
        check_ids([{"type": "Action", "id": "same"}, {"type": "Field", "id": "same"}])


@pytest.mark.parametrize("error", [LudologError("The disk is full."), KeyError("oops")])
def test_an_error_becomes_a_message_and_only_a_fault_is_logged(ui, error):
    def fail():
        raise error

    ui.strict = False
    push(ui, Diary(fail))
    ui.tap("Act")
    ui.app.soon(fail)
    ui.settle()
    assert ui.sees(str(error))
    assert len(ui.app.overlays) == 1
    assert ui.faults == ([] if isinstance(error, LudologError) else [error, error])
    ui.tap("OK")
    assert ui.sees("Act")


def test_errors_outlast_a_change_of_screen_but_do_not_bury_it(ui):
    for number in range(10):
        ui.app.report(LudologError(f"Problem {number}"))
    ui.app.go("settings")
    assert len(ui.app.overlays) == 3


def test_a_screen_whose_model_fails_says_so_and_can_be_left(ui):
    ui.strict = False
    push(ui, Presenter())
    assert ui.sees("This screen failed to open") and ui.sees("NotImplementedError")
    assert ui.overlay is None
    ui.tap("Back")
    assert showing(ui) == "HomeScreen" and ui.sees("Games")
    assert {type(fault) for fault in ui.faults} == {NotImplementedError}


def test_a_dialog_whose_model_fails_says_so_and_can_be_closed(ui):
    ui.strict = False
    dialog = ui.app.open(Presenter())
    assert ui.overlay["type"] == "Dialog" and ui.sees("NotImplementedError")
    assert ui.send("Dismissed", layer=dialog.number)
    assert ui.overlay is None


def test_a_row_that_fails_is_reported_and_the_others_show(ui):
    ui.strict = False
    diary = Diary()
    diary.row = lambda index: m.Item(str(1 // index))
    push(ui, diary)
    assert ui.app.rows(diary.number, "rows", 0, 2) == [None, m.Item("1")]
    assert ui.sees("ZeroDivisionError")


def test_slow_work_blocks_input_at_once_and_shows_only_if_it_lasts(ui):
    ui.stalled, results = True, []
    ui.app.work("Thinking", halfway, results.append)
    assert ui.overlay["unseen"]
    ui.wait(0.2)
    assert not ui.overlay["unseen"]
    ui.stalled = False
    ui.settle()
    assert (ui.overlay, results) == (None, ["result"])


@pytest.mark.parametrize("cancel", [lambda ui: ui.tap("Cancel"), lambda ui: ui.key("escape")])
def test_slow_work_shows_progress_and_cancel_stops_it(cancel):
    stopped, results = threading.Event(), []

    def endless(progress):
        try:
            while True:
                progress(0.5, "Half way")
        finally:
            stopped.set()

    with Driver(pool=Workers) as ui:
        ui.app.work("Thinking", endless, results.append, here=True)
        ui.until("Half way")
        assert ui.overlay["body"][0] == {"type": "Meter", "done": 0.5}
        cancel(ui)
        assert stopped.wait(30)
        ui.settle()
        assert (ui.overlay, results) == (None, [])


def test_a_list_that_is_asked_for_after_the_end_has_no_rows(ui):
    ui.host.library.rename(ui.host.new("sliding").id, "Kept")
    ui.go("History")
    asked = ui.app.screen.number, next(parts(ui.model, "Rows"))["id"], 0, 1
    assert [row.title for row in ui.app.rows(*asked)] == ["Kept"]
    ui.app.stop()
    ui.app.attempt(lambda: None)
    assert ui.app.rows(*asked) == []
