import pytest

from tests.ui.driver import Driver, Touch

# isort: split
from ludolog.present.models import Page
from ludolog.present.presenter import Prompt
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Button, Pressable
from ludolog_kivy.kit.field import TextField
from ludolog_kivy.kit.fonts import icon_glyphs, text_width, wrap
from ludolog_kivy.kit.inputs import Segments, Slider, Switch
from ludolog_kivy.kit.layout import Column, Row
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.scroll import Scroll, VirtualList
from ludolog_kivy.kit.text import Label


@pytest.fixture
def ui(home_folder):
    """An app on an empty screen, with no Home under it to make."""
    with Driver(first=lambda app: app.push(Prompt(Page("")))) as driver:
        yield driver


def show(ui, *parts):
    ui.view.parent.hold(Column(*parts))
    ui.pump()


def button(label, **attributes):
    made = Button(label)
    for name, value in attributes.items():
        setattr(made, name, value)
    return made


def test_a_button_fires_only_when_the_finger_lifts_on_it(ui):
    presses = []
    go = Button("Go", lambda: presses.append(1))
    show(ui, go)
    ui.drag(go.center, (10, 10))
    ui.drag(go.center, button="right")
    ui.drag(go.center, button="scrollup")
    assert presses == []
    ui.tap("Go")
    go.enabled = False
    ui.tap("Go")
    assert presses == [1]


def test_a_button_that_left_the_screen_under_a_finger_does_not_fire(ui):
    presses = []
    show(ui, Button("Go", lambda: presses.append(1)))
    finger = Touch(*ui.find("Go").center)
    kept = ui.screen
    ui.key("escape")
    finger.lift()
    assert kept is not ui.screen
    assert presses == []


def test_a_drag_scrolls_without_pressing_and_a_tap_then_finds_the_shifted_row(ui):
    ui.presenters.attempt(lambda: ui.host.settings.change(motion=False))
    pressed = []
    area = Scroll(
        Column(*(Button(f"{n}", lambda n=n: pressed.append(n)) for n in range(40)), gap=2)
    )
    show(ui, area)
    ui.drag((600, 100), (600, 600))
    assert (round(area.offset), pressed) == (500, [])
    ui.tap((600, 790))
    assert pressed == [10]
    ui.drag((600, 400), button="scrollup")
    assert round(area.offset) == 564
    ui.key("end")
    assert area.offset == area.extent() - area.height


def test_a_list_of_100_000_rows_makes_only_those_in_sight(ui):
    made, pressed = [], []

    def row(index):
        made.append(index)
        return Pressable(f"Row {index}", lambda: pressed.append(index))

    rows = VirtualList(100_000, row, 48)
    show(ui, rows)
    rows.scroll_to(rows.extent())
    ui.pump()
    ui.tap((600, 20))
    assert pressed == [99_999]
    assert len(made) < 40
    ui.drag((1276, 20), (1276, 400))
    assert 49_000 < min(rows.rows) < 51_000, "the thumb crosses half the list"


def test_tab_reaches_each_enabled_control_and_scrolls_to_it(ui):
    seen = []
    last = Switch("Last", lambda: seen.append(True))
    area = Scroll(
        Column(
            button("Off", enabled=False),
            Segments(Button("One"), Button("Two", lambda: seen.append(2))),
            slider := Slider("Seek", seen.append),
            Box(height=2000),
            last,
        )
    )
    slider.maximum = 10
    show(ui, area)
    ui.key("tab", "tab", "enter", "tab", "end", "left", "tab", "space")
    assert seen == [2, 10, 9, True]
    assert 0 <= last.to_window(*last.center)[1] <= 800
    ui.key("shift+tab")
    assert ui.app.shell.focused().label == "Seek"


def test_a_field_keeps_to_its_limit_and_takes_the_keys(ui):
    entered = []
    field = TextField("Name", limit=5, entered=lambda: entered.append(field.text))
    show(ui, field)
    ui.type("Name", "Zo\të Smith")
    ui.key("backspace", "enter")
    assert entered == ["Zoë "]


@pytest.mark.parametrize(
    "text",
    ["<b>=1+1[size=x]Zoë", "a\0b\udc80\x1b", "★ 数独", "x" * 100_000, " ", "\u200b", "\u0301"],
    ids=len,
)
def test_any_text_is_drawn_as_it_is_and_within_its_label(ui, text):
    labels = [Label(text, width=200), Label(text, lines=3, width=200)]
    ui.resize(360, 640)
    show(ui, *labels)
    ui.pump(1, draw=True)
    for label in labels:
        lines = label.shown_lines(200)
        assert all(text_width(line, dp(15)) <= 200 for line in lines)
        assert lines == (text,) or (len(text) > 100 and lines[-1].endswith("…"))


def test_wrapping_loses_no_word():
    text = "The quick brown fox jumps over the lazy dog.\n\nAnd again."
    lines = wrap(text, 15, False, 120, 50)
    assert len(lines) > 4
    assert " ".join(lines).split() == text.split()


def test_an_icon_is_found_by_its_name_and_an_unknown_one_is_a_circle():
    names = ["undo", "pencil-outline", "no-such-icon", "circle-outline"]
    undo, pencil, unknown, circle = (icon_glyphs(name, 24).text for name in names)
    assert (undo, pencil, unknown) == ("\U000f054c", "\U000f0cb6", circle)


@pytest.mark.parametrize(
    ("fault", "make"),
    [
        ("is only", lambda: button("Low", fixed_height=40)),
        ("overlaps", lambda: Box(Button("One"), Button("Two"))),
        ("sticks out", lambda: Row(Box(width=1270), button("Far", fixed_width=60))),
        ("sticks out", lambda: Column(Box(height=790), Button("Deep"))),
    ],
)
def test_the_layout_check_can_fail(ui, fault, make):
    show(ui, make())
    with pytest.raises(AssertionError, match=fault):
        ui.check_layout()


@pytest.mark.parametrize("x", [0.5, 1.5, -0.5])
def test_a_box_at_half_a_pixel_keeps_its_width(x):
    box = Box()
    box.place(x, x, 101, 101)
    assert box.size == [101, 101]
