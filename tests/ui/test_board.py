"""The board widget on its own: what it paints, and what a finger on it means."""

from functools import partial
from random import Random

import pytest
from PIL import Image, ImageChops

from ludolog.api import (
    Board,
    Circle,
    Drag,
    Effect,
    Group,
    Line,
    Polygon,
    Pose,
    Rect,
    Role,
    Swipe,
    Tap,
    Text,
)
from ludolog.base.errors import PluginError
from ludolog.base.folders import Folders
from ludolog.drawing.theme import rgb
from ludolog.host import Host
from tests.drawing.test_unknown_nodes import COMPLAINT, Star
from tests.drawing.toys import BLUE, misses, paint_pictures, picture_nodes
from tests.ui.driver import Driver, Touch

# isort: split
from kivy.core.window import Window

from ludolog_kivy.board.thumbnail import StillBoard
from ludolog_kivy.board.view import BoardView
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.layout import Column, Row
from ludolog_kivy.kit.look import look

PAPER = Rect("paper", 0, 0, 4, 4, Role.SURFACE)


class Bench(Column):
    def __init__(self):
        self.gestures, self.takes_swipes = [], True
        self.view = BoardView(self.take, width=400, height=400)
        self.thumbnail = Box(width=104, height=104)
        super().__init__(Row(self.view, self.thumbnail, pad=20), align="start")

    def take(self, gesture):
        self.gestures.append(gesture)
        return self.takes_swipes or not isinstance(gesture, Swipe)


@pytest.fixture(scope="module")
def ui(tmp_path_factory):
    """One app for all, which lends its window."""
    host = Host(Folders.under(tmp_path_factory.mktemp("home")), bundled_only=True)
    with Driver(host, (600, 440)) as driver:
        Window.remove_widget(driver.app.shell)
        yield driver


@pytest.fixture
def bench(ui, tmp_path):
    ui.set_dark(False)
    screen = Bench()
    Window.add_widget(screen)
    screen.place(0, 0, *Window.size)
    ui.pump()

    def picture():
        ui.screenshot(tmp_path / "shot.png")
        return Image.open(tmp_path / "shot.png").copy()

    def at(image, x, y):
        left, up = screen.view.pixel(x, y)
        return image.getpixel((int(left), int(Window.height - up)))

    def show(*nodes, settle=True, **options):
        screen.view.show(Board("b", 4, 4, (PAPER, *nodes), **options))
        if settle:
            ui.until(lambda: not screen.view.animating)

    screen.picture, screen.at, screen.show = picture, at, show
    yield screen
    Window.remove_widget(screen)


def piece(x, y, fill=Role.ACCENT, **options):
    return Group("piece", x, y, [Rect("face", 0, 0, 1, 1, fill)], **options)


@pytest.mark.parametrize("dark", [False, True])
def test_every_shape_is_painted_in_the_theme(ui, bench, dark):
    ui.set_dark(dark)
    bench.show(
        Rect("rect", 0, 0, 1, 1, Role.ACCENT, radius=0.4),
        Circle("ring", 2, 0.5, 0.4, stroke=Role.BAD, stroke_width=0.1),
        Line("line", ((0, 1.5), (1, 2.5)), Role.GOOD, stroke_width=0.1),
        Polygon("arrow", ((2, 2), (4, 2), (3, 2.5), (4, 3), (2, 3)), Role.WARNING),
        Text("text", 1, 3.5, "I", 0.9, bold=True),
    )
    image = bench.picture()
    expected = {
        (0.5, 0.5): Role.ACCENT,
        (0.03, 0.03): Role.SURFACE,
        (2, 0.5): Role.SURFACE,
        (2.4, 0.5): Role.BAD,
        (0.5, 2): Role.GOOD,
        (2.5, 2.5): Role.WARNING,
        (3.8, 2.5): Role.SURFACE,
        (1, 3.5): Role.INK,
    }
    assert {p: bench.at(image, *p) for p in expected} == {
        place: rgb(role, dark) for place, role in expected.items()
    }


def test_grid_lines_fall_on_whole_pixels(bench):
    xs = [0.333, 1.117, 2.505, 3.049]
    bench.show(*(Line(f"{x}", ((x, 0), (x, 4)), Role.INK, stroke_width=0.001) for x in xs))
    image = bench.picture()
    row = [bench.at(image, (x + 0.5) / 100, 2) for x in range(400)]
    assert set(row) == {rgb(Role.SURFACE), rgb(Role.INK)}
    assert row.count(rgb(Role.INK)) == len(xs)


def test_updates_end_in_the_same_picture_as_a_fresh_drawing(bench):
    rng = Random(1)
    for _ in range(12):
        nodes = [
            Group(
                f"g{key}",
                rng.randrange(3),
                rng.randrange(3),
                [
                    Rect(f"r{key}", 0, 0, 1, 1, rng.choice([Role.SOFT, Role.GOOD, None])),
                    Text(f"t{key}", 0.5, 0.5, rng.choice(["1", "22", "♞", ""])),
                ][: rng.randrange(3)],
                opacity=rng.choice([1, 0.5]),
            )
            for key in rng.sample(range(9), 6)
        ]
        bench.show(*nodes, settle=False)
    bench.show(*nodes)
    updated = bench.picture()
    bench.view.show(None)
    bench.show(*nodes)
    assert ImageChops.difference(updated, bench.picture()).getbbox() is None


def test_a_node_glides_and_a_new_one_fades_in(bench, monkeypatch):
    bench.show(piece(0, 0))
    monkeypatch.setattr("ludolog_kivy.board.view.MOTION_SECONDS", 1e6)
    bench.show(piece(3, 0), Rect("new", 0, 3, 1, 1, Role.BAD), settle=False)
    image = bench.picture()
    assert bench.at(image, 0.5, 0.5) == rgb(Role.ACCENT)
    assert bench.at(image, 0.5, 3.5) == rgb(Role.SURFACE)

    touch = Touch(*bench.view.pixel(2, 2))
    assert not bench.view.animating
    image = bench.picture()
    touch.lift()
    assert bench.at(image, 3.5, 0.5) == rgb(Role.ACCENT)
    assert bench.at(image, 0.5, 3.5) == rgb(Role.BAD)


def test_a_group_enters_after_its_effects_and_a_change_ends_them(bench, monkeypatch):
    spark = Effect([Rect("spark", -1, -1, 2, 2, Role.BAD)], [Pose(0, -3), Pose(2, -1, scale=0.5)])
    entering = piece(3, 1, delay=1.5, effects=(spark,))
    bench.show()
    monkeypatch.setattr(bench.view, "_entrance", lambda: None)  # The test keeps the time.
    bench.show(entering, settle=False)
    bench.view._enter(1)
    bench.show(entering, settle=False)
    image = bench.picture()
    row = [bench.at(image, x, 1.5) for x in (0.1, 0.4, 1.6, 1.9, 3.5)]
    assert row == [rgb(it) for it in (Role.SURFACE, Role.BAD, Role.BAD, Role.SURFACE, Role.SURFACE)]
    bench.show(entering, Rect("other", 0, 3, 1, 1, Role.GOOD))
    image = bench.picture()
    assert [bench.at(image, x, 1.5) for x in (1, 3.5)] == [rgb(Role.SURFACE), rgb(Role.ACCENT)]


def test_nothing_animates_for_a_colour_or_with_motion_off(bench, monkeypatch):
    bench.show(piece(0, 0))
    bench.show(piece(0, 0, Role.BAD), settle=False)
    assert not bench.view.animating
    monkeypatch.setattr(look, "motion", False)
    bench.show(piece(3, 0), Group("late", 0, 0, (), delay=1), settle=False)
    assert not bench.view.animating


def test_an_unchanged_board_asks_for_no_frame(ui, bench):
    bench.show(piece(1, 1))
    ui.pump(draw=True)
    bench.show(piece(1, 1))
    assert not Window.canvas.needs_redraw


def test_text_survives_a_full_atlas_and_a_board_past_one_mesh(bench):
    for first in range(0, 60, 20):
        bench.show(*(Text(f"{n}", 2, 2, f"W{n}", 2.5) for n in range(first, first + 20)))
    dots = [Rect(f"{n}", 3, 3, 0.02, 0.02, Role.LINE) for n in range(11_000)]
    bench.show(*dots, Text("last", 1, 1, "I", 1, bold=True))
    assert bench.at(bench.picture(), 1, 1) == rgb(Role.INK)


@pytest.mark.parametrize(
    ("node", "complaint"),
    [(Rect("r", 0, 0, 1, 1, "red"), "cannot be drawn"), (Star("star"), COMPLAINT)],
    ids=["wrong type", "no shape"],
)
def test_a_node_that_cannot_be_drawn_is_the_games_fault(bench, node, complaint):
    bad = Board("b", 4, 4, [node])
    with pytest.raises(PluginError, match=complaint):
        bench.view.show(bad)
    bench.thumbnail.fill(StillBoard(bad))
    bench.show(piece(0, 0))
    assert bench.at(bench.picture(), 0.5, 0.5) == rgb(Role.ACCENT)


def test_a_thumbnail_shows_its_board(bench):
    for fill in (Role.GOOD, Role.BAD):
        bench.thumbnail.fill(StillBoard(Board("b", 4, 4, [PAPER, piece(0, 0, fill)])))
        image, box = bench.picture(), bench.thumbnail
        assert image.getpixel((box.x + 14, Window.height - box.top + 14)) == rgb(fill)
        assert image.getpixel((box.x + 14, Window.height - box.y - 14)) == rgb(Role.SURFACE)


def test_a_sloppy_tap_is_a_tap_where_the_finger_landed(ui, bench):
    bench.show(piece(1, 1))
    ui.drag(bench.view.pixel(1.9, 1.5), bench.view.pixel(2.05, 1.6))
    assert bench.gestures == [Tap("b", pytest.approx(1.9), pytest.approx(1.5))]


@pytest.mark.parametrize(
    ("end", "direction"), [((3, 2.2), "right"), ((1, 2), "left"), ((2, 1), "up"), ((2, 3), "down")]
)
def test_a_stroke_is_one_swipe(ui, bench, end, direction):
    bench.show()
    ui.drag(bench.view.pixel(2, 2), bench.view.pixel(*end))
    assert [gesture.direction for gesture in bench.gestures] == [direction]


def test_a_short_swipe_that_the_game_ignores_is_a_tap(ui, bench):
    bench.show()
    bench.takes_swipes = False
    ui.drag(bench.view.pixel(2, 2), bench.view.pixel(2.4, 2))
    ui.drag(bench.view.pixel(2, 2), bench.view.pixel(3.5, 2))
    assert list(map(type, bench.gestures)) == [Swipe, Tap, Swipe]


def test_a_drag_follows_the_finger_off_the_board(ui, bench):
    bench.show(drags=True)
    ui.drag(bench.view.pixel(1, 1), bench.view.pixel(5, 2))
    assert {type(gesture) for gesture in bench.gestures} == {Drag}
    assert [drag.done for drag in bench.gestures] == [False] * 4 + [True]
    assert (bench.gestures[-1].x, bench.gestures[-1].y) == pytest.approx((5, 2))


def test_the_wheel_other_buttons_and_a_second_finger_do_nothing(ui, bench):
    bench.show()
    for button in ("scrollup", "scrolldown", "right", "middle"):
        ui.drag(bench.view.pixel(1, 1), button=button)
    first = Touch(*bench.view.pixel(1, 1))
    ui.tap(bench.view.pixel(3, 3))
    first.lift()
    assert [round(tap.x) for tap in bench.gestures] == [1]


@pytest.mark.parametrize("dark", [False, True])
def test_pictures_and_fixed_colours_are_painted_in_order(ui, bench, tmp_path, dark):
    ui.set_dark(dark)
    bench.show(*picture_nodes(paint_pictures(tmp_path)))
    assert misses(partial(bench.at, bench.picture()), dark) == {}


def test_a_picture_glides(bench, tmp_path):
    bench.show(*picture_nodes(paint_pictures(tmp_path)))
    bench.show(*picture_nodes(tmp_path, step=2), settle=False)
    bench.view._frames.cancel()
    bench.view._drawing.advance(0.5)
    image = bench.picture()
    assert [bench.at(image, x, 1.9) == BLUE for x in (0.5, 1.5, 2.5)] == [False, True, False]


def test_a_missing_picture_is_the_fault_of_the_game(bench, tmp_path):
    with pytest.raises(PluginError, match=r"the picture lawn\.jpg cannot be read"):
        bench.show(*picture_nodes(tmp_path))


def test_a_kept_group_can_change_its_place_in_the_order(bench):
    one, other = piece(1, 1), Group("other", 1, 1, [Rect("back", 0, 0, 1, 1, Role.BAD)])
    for nodes, top in [((one, other), Role.BAD), ((other, one), Role.ACCENT)]:
        bench.show(*nodes)
        assert bench.at(bench.picture(), 1.5, 1.5) == rgb(top)
