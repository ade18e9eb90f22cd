"""Presenters that the front end has never heard of, and what outlives a change of model."""

from functools import partial
from typing import get_args

from tests.ui.driver import Touch, Window

# isort: split
from ludolog.api import Board, Rect
from ludolog.present import models as m
from ludolog.present.presenter import Presenter, Prompt
from ludolog_kivy.kit.buttons import Focusable
from ludolog_kivy.kit.scroll import Scroll, VirtualList


class Shopping(Presenter):
    """A list screen with a field, a choice, a switch, a menu and a dialog."""

    title = "Shopping"

    def __init__(self, app, things=()):
        self.app, self.things = app, list(things)
        self.typed, self.shop, self.urgent, self.note = "", "market", False, ""

    def add(self):
        self.things.append(self.typed)
        self.typed = ""

    def row(self, index):
        name = self.things[index]
        drop = partial(self.app.confirm, "Drop it?", name, "Yes", partial(self.things.pop, index))
        menu = [m.Action("keep", "Keep"), m.Action("drop", "Drop", drop)]
        return m.Item(name, action=m.Action(f"thing/{name}", name, partial(self.app.menu, menu)))

    def model(self):
        change, shops = partial(setattr, self), {"market": "Market", "baker": "Baker"}
        field = m.Field("thing", "Thing", self.typed, partial(change, "typed"), self.add)
        flip = partial(change, "urgent", not self.urgent)
        body = (
            m.Section([field, m.Action("add", "Add", self.add)], flow="row"),
            m.choice("shop", "Shop", shops, self.shop, partial(change, "shop")),
            m.Action("urgent", "Urgent", flip, style="switch", on=self.urgent),
            m.Paragraph(self.note) if self.note else None,
            m.Rows("things", len(self.things), self.row, hash(tuple(self.things))),
        )
        return m.Page(self.title, body)


def push(ui, screen):
    ui.presenters.push(screen)
    ui.pump()
    return screen


def change(ui, screen, **values):
    """Change a presenter as a timer or some slow work would."""
    ui.presenters.attempt(partial(vars(screen).update, values))
    ui.pump()


def focused(ui):
    return [box.label for box in ui.boxes(Focusable) if box.focused]


def test_a_new_screen_is_drawn_and_operated_with_no_line_of_the_front_end(ui):
    screen = push(ui, Shopping(ui.presenters))
    assert ui.app.title == "Shopping - Ludolog"
    ui.type("Thing", "Milk")
    ui.key("enter")
    ui.type("Thing", "Eggs")
    for label in ("Add", "Baker", "Urgent", "Milk", "Drop", "Yes"):
        ui.tap(label)
    assert (screen.things, screen.shop, screen.urgent) == (["Eggs"], "baker", True)
    assert ui.sees("Eggs") and not ui.sees("Milk")
    assert (ui.find("Thing").text, ui.find("Baker").on, ui.find("Urgent").on) == ("", True, True)
    ui.check_every_size()


def test_every_kind_of_part_is_drawn_in_a_page_and_in_a_dialog(ui):
    def go(id):
        return m.Action(id, "Go")

    value = m.Value("7", "Seven")
    looks = get_args(m.Item.__annotations__["look"])
    parts = (
        go("go"),
        m.Calendar(tuple("MTWTFSS"), 2, (m.Day("1", go("first")),)),
        m.Chart("chart", (m.Series(((0, 1), (1, 2))),), 1, ((1, "1"), (2, "2"))),
        m.choice("choice", "Choice", {1: "One", 2: "Two"}, 1, print),
        m.Empty("history", "Empty"),
        m.Field("field", "Field", ""),
        *(m.Item(look, look=look, status=value) for look in looks),
        *(m.Item(look, ("Line",), look, actions=[go(look)]) for look in looks),
        m.Meter(0.5),
        m.Notice("Notice"),
        m.Paragraph("Paragraph"),
        m.QrCode("Link", "http://192.168.1.20:8643/"),
        m.Section([go("inner")], "Section"),
        m.Standings("Standings", (m.Standing("Ada", "", 0.5, (), True, False),)),
        m.Stepper("Stepper", go("less"), m.Field("number", "Number", "3"), go("more"), "1 to 9"),
        m.Totals([value]),
    )
    tall = (
        m.Rows("rows", 3, lambda index: m.Item(f"Row {index}")),
        m.Enlarged("board", Board("board", 1, 1, [Rect("cell", 0, 0, 1, 1)])),
    )
    assert set(map(type, parts + tall)) == set(get_args(m.Part))
    words = {"Choice", "Empty", "Field", "Notice", "Section", "Seven", *looks}
    for show, kind in (ui.presenters.push, m.Page), (ui.presenters.open, m.Dialog):
        for body, expected in (parts, words), (tall, {"Row 2"}):
            show(Prompt(kind("All", body)))
            ui.pump()
            assert expected <= set(ui.texts())
            ui.check_layout()


def test_a_finger_stays_on_a_button_and_on_a_row_while_the_model_changes(ui):
    screen = push(ui, Shopping(ui.presenters, ["Milk"]))
    for label in ("Urgent", "Milk"):
        button = ui.find(label)
        finger = Touch(*button.to_window(*button.center))
        change(ui, screen, things=[*screen.things, f"After {label}"], typed=label)
        finger.lift()
        ui.pump()
    assert screen.urgent and ui.sees("Drop")


def test_a_finger_on_a_row_that_became_another_presses_nothing(ui):
    screen = push(ui, Shopping(ui.presenters, ["Milk"]))
    row = ui.find("Milk")
    finger = Touch(*row.to_window(*row.center))
    change(ui, screen, things=["Eggs", "Milk"])
    finger.lift()
    ui.pump()
    assert ui.overlay is None


def test_a_half_typed_field_keeps_its_text_its_cursor_and_the_focus(ui):
    screen = push(ui, Shopping(ui.presenters))
    ui.type("Thing", "Mik")
    ui.key("left")
    change(ui, screen, note="A new part")
    ui.set_dark()
    Window.dispatch("on_textinput", "l")
    ui.pump()
    assert (screen.typed, focused(ui)) == ("Milk", ["Thing"])


def test_scrolling_outlives_a_new_model_a_new_theme_and_a_covering_screen(ui):
    ui.resize(800, 360)
    ui.go("Settings")
    for kind in (Scroll, VirtualList):
        ui.key("pagedown")
        offset = ui.boxes(kind)[0].offset
        assert offset > 0
        ui.set_dark(kind is Scroll)
        ui.host.settings.change(motion=kind is not Scroll)
        screen = push(ui, Shopping(ui.presenters, map(str, range(100))))
        ui.key("escape")
        assert ui.boxes(kind)[0].offset == offset
        ui.resize(1280, 800)
        push(ui, Shopping(ui.presenters, screen.things))


def test_the_focus_stays_on_a_control_that_is_drawn_again(ui):
    screen = push(ui, Shopping(ui.presenters, ["Milk"]))
    ui.key("tab", "tab", "tab", "tab", "enter")
    assert (screen.shop, focused(ui)) == ("baker", ["Baker"])
    ui.key("tab", "space", "space", "space")
    assert (screen.urgent, focused(ui)) == (True, ["Urgent"])
    ui.key("tab")
    ui.resize(800, 1280)
    assert focused(ui) == ["Milk"]
    ui.key("enter", "tab", "down")
    ui.resize(1280, 800)
    assert focused(ui) == ["Drop"]


def test_a_menu_opens_beside_its_control_and_follows_it_through_a_rotation(ui):
    push(ui, Shopping(ui.presenters, ["Milk"]))
    ui.tap("Milk")
    for size in (1280, 800), (800, 1280):
        ui.resize(*size)
        (row,) = next(b for b in ui.view.descendants() if isinstance(b, VirtualList)).rows.values()
        panel = ui.overlay.parts[0].panel
        assert (panel.right, panel.top) == row.to_window(row.right, row.y)


def test_overlays_swallow_touches_and_keys(ui):
    screen = push(ui, Shopping(ui.presenters, ["Milk"]))
    under = ui.find("Urgent").to_window(*ui.find("Urgent").center)
    ui.presenters.open(Prompt(m.Dialog("Wait", [m.Paragraph("Some text")], sticky=True)))
    ui.pump()
    ui.tap(under)
    ui.tap((640, 400))
    ui.key("tab", "enter")
    assert ui.overlay is not None
    ui.key("escape")
    ui.tap("Milk")
    ui.tap(under)
    assert (ui.overlay, screen.urgent) == (None, False)


def test_a_model_that_no_view_draws_is_reported_once_and_can_be_left(ui):
    ui.strict = False
    push(ui, Prompt(m.Meter()))
    ui.until("No view draws a Meter")
    ui.tap("OK")
    assert ui.overlay is None
    ui.key("escape")
    assert ui.sees("Games")
