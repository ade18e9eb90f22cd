"""Rows and cards."""

from kivy.core.window import Window

from ludolog.api import Role
from ludolog.present.models import Item, Thumbnail, Value
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Kind, Pressable
from ludolog_kivy.kit.inputs import ProgressBar
from ludolog_kivy.kit.layout import Card, Column, Grid, Row
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.paint import rounded
from ludolog_kivy.kit.text import Icon, Label, draw_icon
from ludolog_kivy.views.link import Link
from ludolog_kivy.views.pictures import PictureView


class Logo(Box):
    """The app's mark, which is the icon "ludolog"."""

    def __init__(self, size: float = 48) -> None:
        super().__init__(width=size, height=size)
        self._size = size

    def draw(self) -> None:
        rounded(self.area, Role.ACCENT, self._size * 0.28)
        draw_icon("history", self.area, self._size * 0.62, Role.ON_ACCENT)


def item_view(link: Link, item: Item) -> Box:
    if item.look == "upright":
        return _upright(link, item)
    if item.look == "aside":
        text = Label(item.title, 14, item.ink, grow=1)
        aside = Row(Icon(item.icon, 18, item.ink), text, pad=(40, 0, 10, 0))
        return link.update(Pressable("", None, aside), item.action) if item.action else aside
    feature, small = item.look == "feature", link.app.compact
    picture = _picture(link, item, (72 if small else 96) if feature else 64)
    words = _words(item)
    if feature and picture:
        words.add(_gauge(picture))
    buttons: list[Box] = [link.button(action) for action in item.actions]
    if feature and buttons:
        buttons = [Column(*buttons, gap=0)]
    space = 16 if feature and not small else 12
    if item.look == "line":
        pad: tuple[float, float, float, float] = (8, 4, 8, 4) if item.action else (0, 0, 0, 0)
    else:
        tight = item.actions and item.actions[-1].style == "plain"
        down = 0 if item.look == "option" and buttons else 6 if item.look == "option" else 12
        down *= not feature
        pad = space if picture or item.look == "option" else 16, down, 4 if tight else space, down
    line = Row(picture or _lead(item), words, _value(item.value), *buttons, gap=space, pad=pad)
    height = (104 if small else 128) if feature else None
    if item.action is None and item.look == "line":
        return Box(Box(height=48), line)
    if item.action is None:
        return Card(line, pad=0, justify="center", height=height)
    line.opacity = 1 if item.action.enabled else 0.5
    kind: Kind = "plain" if item.look == "line" else "outline" if item.look == "option" else "card"
    return link.update(Pressable("", None, line, kind=kind, height=height), item.action)


def _upright(link: Link, item: Item) -> Box:
    """Its first and last buttons share a row, with one other between them or more above."""
    row, above = [*map(link.button, item.actions)], None
    if len(row) > 3:
        row, above = [row[0], row[-1]], Grid(*row[1:-1], columns=2)
    for button, share in zip(row[:-1] or row, (1, 1.15), strict=False):
        button.grow = share
    buttons = Column(above, Row(*row, gap=6 if len(row) == 3 else 8))
    status = item.status or Value("")
    lines = (Label(line, 13, Role.MUTED) for line in item.lines)
    words = Column(
        Label(item.title, 17, bold=True), *lines, Label(status.text, 12, status.ink), gap=2
    )
    if link.app.compact:
        words.grow = 1
        return Card(Row(_picture(link, item, 72), words, gap=12), buttons, pad=12, gap=12)
    picture = _picture(link, item, 240 if Window.width > dp(1600) else 176)
    return Card(Box(picture, grow=1), words, buttons, gap=12)


def _picture(link: Link, item: Item, side: float) -> PictureView | None:
    picture = item.picture
    return link.pictures.place(link.layer, picture.id, link.row, side) if picture else None


def _lead(item: Item) -> Box | None:
    if item.icon == "ludolog":
        return Logo(44)
    if item.icon:
        return Icon(item.icon, 28 if item.lines and not item.rank else 24, item.ink)
    return Label(item.rank, 14, Role.MUTED, align="center", width=24) if item.rank else None


def _words(item: Item) -> Box:
    sizes = {"feature": 17, "card": 16, "option": 15, "line": 16 if item.lines else 15}
    size = 22 if item.icon == "ludolog" else sizes[item.look]
    bold = size == 22 or (bool(item.lines) and not item.rank) or item.look == "feature"
    # Only what is no row of a list, and no card among others of one height, has room to wrap.
    wraps = 1 if item.picture or item.rank or not item.lines else 2
    lines: list[Box] = [Label(line, 13, Role.MUTED, lines=wraps) for line in item.lines]
    if item.status and item.lines == ("",):  # With nothing else to say, it has room to wrap.
        lines = [Label(item.status.text, 13, item.status.ink, bold=True, lines=2)]
    elif item.status:
        last = Box(*lines[-1:], grow=1)
        lines[-1:] = [Row(Label(item.status.text, 13, item.status.ink, bold=True), last)]
    title = Label(item.title, size, bold=bold, lines=1 if item.action else wraps)
    return Column(title, *lines, gap=3 if item.picture else 0, grow=1)


def _gauge(picture: PictureView) -> Box:
    def show(thumbnail: Thumbnail | None) -> None:
        known = thumbnail and thumbnail.progress is not None
        gauge.fill(ProgressBar(thumbnail.progress) if thumbnail and known else None)

    gauge, picture.loaded = Box(height=14), show
    show(picture.thumbnail)
    return gauge


def _value(value: Value | None) -> Box | None:
    if value is None:
        return None
    if not value.icon:
        return Label(value.text, 15 if value.strong else 13, value.ink, bold=value.strong)
    icon, text = Icon(value.icon, 22, value.ink), Label(value.text, 17, bold=True)
    if not value.note:
        return Row(text, icon, gap=12)
    return Column(Row(icon, text, gap=2), Label(value.note, 11, Role.MUTED), gap=0, align="end")
