"""The display as a page gets it: one JSON object, of which only the changes are sent."""

from collections import defaultdict
from typing import Any

from attrs import define

from ludolog.api import Board, LudologError
from ludolog.drawing.images import ImageFile
from ludolog.drawing.qr import qr_board
from ludolog.present import models as m
from ludolog.present import wire
from ludolog.present.app import App
from ludolog.present.boards.models import Play, Replay
from ludolog.present.chart import Plot
from ludolog_web import icons, places
from ludolog_web.boards import BoardDrawing
from ludolog_web.messages import ChartSize, RowsInSight, Viewport

Data = dict[str, Any]

_OWN_ICONS = (
    *("check", "close", "history", "puzzle-outline", "wifi-off", "folder-open-outline"),
    *("information-outline", "check-circle-outline", "alert-outline", "alert-circle-outline"),
)
"""Those that the page draws though no model names them."""
_SMALLEST = 360
_SIDE = 500
_THUMBNAIL = 200
_MOST_CHARTS = 64


@define
class _Sight:
    """The rows of a list that a page holds."""

    first: int = 0
    count: int = 16
    start: object = None
    made_for: object = None
    rows: Any = None


class Frames:
    """Makes one page's frames. It remembers the page's size, and what it has in sight."""

    def __init__(self, app: App, viewport: Viewport) -> None:
        self.app, self.viewport = app, viewport
        self.pane = 0
        self._sent: Data = {}
        self._sights: dict[int, _Sight] = defaultdict(_Sight)
        self._sizes: dict[tuple[int, str], tuple[int, int]] = {}
        self._plots: dict[tuple[int, str], Plot] = {}
        self._drawings: dict[str, BoardDrawing] = defaultdict(BoardDrawing)
        self._boards: Data = {}
        self._images: dict[str, ImageFile] = {}
        self._sent_images: set[str] = set()
        self._icons: dict[str, str] = {}
        self._wanted = set(_OWN_ICONS)

    def fitting_scale(self, wanted: float) -> float:
        return min(wanted, max(min(self.viewport.width, self.viewport.height) / _SMALLEST, 0.8))

    def size(self) -> tuple[float, float]:
        """Return the width and height that the screens are laid out in."""
        scale = self.fitting_scale(self.app.host.settings.values.scale)
        return max(self.viewport.width / scale, 200), max(self.viewport.height / scale, 200)

    def see_rows(self, sight: RowsInSight) -> None:
        if sight.layer in self._sights:
            self._sights[sight.layer].first = max(sight.first, 0)
            self._sights[sight.layer].count = sight.count

    def see_chart(self, size: ChartSize) -> None:
        if len(self._sizes) > _MOST_CHARTS:
            del self._sizes[next(iter(self._sizes))]
        self._sizes[size.layer, size.id] = size.width, size.height

    def start_over(self) -> None:
        """The next `changes` is a whole frame."""
        self._sent, self._sent_images = {}, set()

    def changes(self) -> Data:
        """Return a JSON merge patch (RFC 7386) from the last frame to the present one."""
        old, self._sent = self._sent, self._frame()
        return merge_patch(old, self._sent)

    def thumbnail(self, board: Board) -> Data:
        drawing = BoardDrawing()
        data = drawing.draw(board, _THUMBNAIL, self.app.dark)
        self._images |= drawing.images
        return data

    def new_images(self) -> list[ImageFile]:
        """Return the pictures that the frames and thumbnails so far use, and the page lacks."""
        used, self._images = self._images, {}
        new = [file for id, file in used.items() if id not in self._sent_images]
        self._sent_images.update(used)
        return new

    def _frame(self) -> Data:
        app, display = self.app, self.app.display()
        layers = [it for it in (display.navigation, display.screen, *display.overlays) if it]
        numbers = {*display.covered, *(layer.number for layer in layers)}
        for number in self._sights.keys() - numbers:
            del self._sights[number]
        self._plots = {key: plot for key, plot in self._plots.items() if key[0] in numbers}
        self._boards = {}
        models = {str(layer.number): self._layer(layer) for layer in layers}
        for name in self._drawings.keys() - self._boards.keys():
            del self._drawings[name]
        if new := self._wanted - self._icons.keys():
            self._icons = self._icons | {name: icons.outline(name) for name in new}
        return {
            "title": display.title,
            "dark": display.dark,
            "motion": display.motion,
            "sound": app.host.settings.values.sound,
            "scale": self.fitting_scale(display.scale),
            "portrait": app.portrait,
            "compact": app.compact,
            "depth": display.depth,
            "place": app.place(),
            "navigation": display.navigation and display.navigation.number,
            "screen": display.screen.number,
            "overlays": [layer.number for layer in display.overlays],
            "layers": models,
            "boards": self._boards,
            "icons": self._icons,
        }

    def _layer(self, layer: m.Layer) -> Data:
        try:
            return self._model(layer.number, layer.model)
        except Exception as error:  # A game's scene may hold what cannot be drawn.
            fault = (
                error if isinstance(error, LudologError) else f"The game's board is wrong: {error}"
            )
            empty = m.Empty("alert-circle-outline", "This cannot be shown", str(fault))
            back = getattr(getattr(layer.model, "heading", None), "back", None)
            page = m.Page(self.app.screen.title, [empty], back=back)
            covering = layer.number != self.app.screen.number
            return self._model(layer.number, m.Dialog("", [empty]) if covering else page)

    def _model(self, number: int, model: m.Model) -> Data:
        extras: Data = {}
        if isinstance(model, Play):
            extras["places"] = places.of_play(model, *self.size())
        elif isinstance(model, Replay):
            extras["places"] = places.of_replay(model, *self.size(), self.pane)
            self._wanted.add(extras["places"]["next_pane"]["icon"])
        areas = iter(extras["places"]["boards"] if extras else ())

        def own_way(part: Any) -> Any:
            if icon := getattr(part, "icon", ""):
                self._wanted.add(str(icon))
            match part:
                case Board():
                    # To the nearest 100 px, so that a small change of layout redraws nothing.
                    side = max(round(max(next(areas, (_SIDE,) * 4)[2:]), -2), 200)
                    return self._board(f"{number}/board/{len(self._boards)}", part, side)
                case m.QrCode():
                    board = self._board(f"{number}/qr", qr_board(part.text, self.app.dark), _SIDE)
                    return {**wire.plain(part), "board": board}
                case m.Chart():
                    return self._chart(number, part)
                case m.Rows():
                    extras["rows"] = self._rows(number, part, own_way)
                case m.Standing():
                    self._wanted.update(icon for icon, _ in part.badges)
            return None

        return {"model": wire.plain(model, own_way), **extras}

    def _board(self, name: str, board: Board, side: float) -> str:
        self._boards[name] = self._drawings[name].draw(board, side, self.app.dark)
        self._images |= self._drawings[name].images
        return name

    def _chart(self, number: int, chart: m.Chart) -> Data:
        """It is drawn once the page has said how large it is."""
        data: Data = {"type": "Chart", "id": chart.id, "last": chart.last}
        data["about"] = " to ".join(text for _, text in chart.rules)
        size = self._sizes.get(key := (number, chart.id), (0, 0))
        if min(size) > 20:
            plot = self._plots.get(key)
            if plot is None or (plot.size, plot.chart.series) != (size, chart.series):
                plot = self._plots[key] = Plot(chart, *size)
            board = plot.board(chart.marker)
            data["board"] = self._board(f"{number}/chart/{chart.id}", board, max(size))
            data["span"] = chart.marker and plot.span
        return data

    def _rows(self, number: int, rows: m.Rows, own_way: Any) -> Data:
        """Rows around a new `start` come unasked, so that the list never shows a gap there."""
        sight = self._sights[number]
        if sight.start != rows.start:
            sight.start, sight.first = rows.start, max(rows.start[0] - sight.count // 2, 0)
        first = max(min(sight.first, rows.count - sight.count), 0)
        wanted = first, sight.count, rows.count, rows.stamp, self.app.portrait, self.app.compact
        if sight.made_for != wanted:
            found = self.app.rows(number, rows.id, first, sight.count)
            sight.made_for = wanted
            sight.rows = {str(n): wire.plain(row, own_way) for n, row in enumerate(found, first)}
        return dict(sight.rows)


def merge_patch(old: Data, new: Data) -> Data:
    """Return what turns one object into another. A list is replaced whole; `None` removes."""
    patch: Data = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        before = old.get(key)
        if value is before:
            continue
        if isinstance(value, dict) and isinstance(before, dict):
            if inner := merge_patch(before, value):
                patch[key] = inner
        elif value != before:
            patch[key] = value
    return patch
