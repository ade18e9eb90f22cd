"""Holds, pictures, steppers and sounds in a real browser."""

from io import BytesIO

import pytest
from PIL import Image

from tests.drawing.toys import HIT, LISTEN, PLACE, Album, misses, paint_pictures
from tests.host.toys import install
from tests.web.driver import PHONE

pytestmark = pytest.mark.slow
MENU = "new MouseEvent('contextmenu', {bubbles: true, cancelable: true})"


@pytest.fixture
def album(host, tmp_path, link, open_tab):
    """Return the toy, and a tab on a match of it."""

    def start(*tab_options, **ways):
        game = Album(paint_pictures(tmp_path), **ways)
        match = install(host, game).new("album")
        tab = open_tab(link, *tab_options)
        tab.until("Games")
        tab.resume(match)
        return game, tab

    return start


def colours(tab):
    tab.page.evaluate('Promise.all([...document.querySelectorAll("image")].map(it => it.decode()))')
    shot = Image.open(BytesIO(tab.page.screenshot()))
    return lambda x, y: shot.getpixel(tuple(map(int, tab.point(x, y))))


@pytest.mark.parametrize("dark", [False, True])
def test_pictures_and_fixed_colours_are_drawn_in_order(album, dark):
    _, tab = album(PHONE, dark)
    assert misses(colours(tab), dark) == {}
    tab.page.reload()
    tab.settle()
    assert misses(colours(tab), dark) == {}
    assert tab.page.locator("#images image").count() == 3


@pytest.mark.parametrize(("drags", "travel"), [(False, "Swipe"), (True, "Drag")])
def test_a_long_press_holds_once_and_nothing_follows(album, drags, travel):
    game, tab = album(holds=True, drags=drags)
    flag = tab.page.locator(".names [aria-label=Flag]")
    tab.fingers("Start", tab.point(0.7, 1.5))
    tab.until(lambda: game.heard)
    assert game.heard[0].at.node == "flag"
    assert not flag.evaluate(f"it => it.dispatchEvent({MENU})")
    tab.fingers("Move", tab.point(3, 3))
    tab.fingers("End")
    tab.hold(1, 1)
    tab.touch(1, 1)
    assert game.kinds() == ["Hold", "Hold", "Tap"]
    assert tab.page.evaluate("String(getSelection())") == ""

    start, end = tab.point(1, 1), tab.point(3, 1)
    tab.page.mouse.move(*start)
    tab.page.mouse.down()
    tab.page.mouse.move(*end)
    flag.evaluate(f"it => it.dispatchEvent({MENU})")
    tab.page.mouse.up()
    tab.settle()
    assert game.kinds() == [travel]


def test_a_right_click_a_screen_reader_and_the_menu_key_hold(album):
    game, tab = album(holds=True)
    tab.page.mouse.click(*tab.point(3, 0.5), button="right")
    tab.page.locator(".names [aria-label=Flag]").evaluate(f"it => it.dispatchEvent({MENU})")
    tab.settle()
    assert [it.at.node for it in game.heard] == ["lawn", "flag"]
    tab.key("ContextMenu")
    assert (game.heard[-1].name, game.heard[-1].shift) == ("enter", True)


def test_without_holds_a_right_click_is_nothing_and_a_double_tap_is_no_zoom(album, monkeypatch):
    monkeypatch.setattr("ludolog.present.boards.taps._DOUBLE_TAP_SECONDS", 60)
    game, tab = album(PHONE, double_taps=True)
    point = tab.point(1, 1)
    tab.page.mouse.click(*point, button="right")
    for _ in range(2):
        tab.page.touchscreen.tap(*point)
    tab.page.mouse.dblclick(*point)
    tab.settle()
    assert game.kinds() == ["Tap", "DoubleTap"] * 2
    assert tab.page.evaluate("[visualViewport.scale, String(getSelection())]") == [1, ""]


def test_the_lift_of_a_hold_leaves_its_question_open(album):
    _, tab = album(holds=True, asks=True)
    tab.fingers("Start", tab.point(0.2, 0.2))
    tab.until("How many?")
    tab.fingers("End")
    assert tab.model["title"] == "How many?"


def test_a_node_that_comes_to_the_front_glides_there(album):
    _, tab = album()
    order, gliding = tab.page.evaluate(
        """async () => {
          const { drawNodes, makeShape } = await import("./scene.js");
          const parent = document.querySelector(".stage .board").appendChild(makeShape("g"));
          parent.setAttribute("class", "gliding");
          const node = (key, x) => [key, x, 0, `<rect id="${key}" width="9" height="9"/>`];
          const first = drawNodes(parent, new Map(), [node("a", 0), node("b", 0), node("c", 0)]);
          parent.getBoundingClientRect();
          drawNodes(parent, first, [node("c", 50), node("a", 0), node("b", 0)]);
          const ids = (all) => [...all].map((it) => it.firstChild.id).join("");
          const moving = parent.getAnimations({ subtree: true }).map((it) => it.effect.target);
          return [ids(parent.children), ids(moving)];
        }"""
    )
    assert (order, gliding) == ("cab", "c")


def test_a_stepper_steps_repeats_and_is_typed_in(album):
    _, tab = album(PHONE)
    tab.key("Escape")
    tab.tap("Album options", "Goal: more")
    field, more = tab.control("Goal"), tab.control("Goal: more")
    assert (field.input_value(), field.get_attribute("inputmode")) == ("7", "numeric")
    assert tab.faults() == []
    tab.type("Goal", "35")
    box = more.bounding_box()
    tab.fingers("Start", (box["x"] + 20, box["y"] + 20))
    tab.until(lambda: field.input_value() == "40")
    tab.fingers("End")
    tab.control("Goal: less").focus()
    tab.key("Enter", "Enter")
    assert field.input_value() == "38"


def test_each_move_has_its_sound(album):
    _, tab = album()
    tab.page.evaluate(LISTEN)
    for count, label in enumerate(["Add 1", "Add 2", "Add 1"], 1):
        tab.tap(label)
        tab.until(lambda: tab.page.evaluate("played.length") == count)  # noqa: B023
    assert tab.page.evaluate("played") == [PLACE, HIT, PLACE]


def test_tiles_that_change_their_picture_keep_nothing_of_the_old_one(tab):
    tab.start("Sliding puzzle")
    tab.tap("More", "Preferences", "Reef", "Harbour", "Numbers on a picture", "Done")
    board = tab.page.locator(".stage > .board").first
    assert (board.locator("use").count(), board.locator("svg > use").count()) == (8, 8)
    assert not board.locator("text").count()
