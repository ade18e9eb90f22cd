"""Draws the parts of a page or a dialog, and keeps the widgets of those that have not changed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar, assert_never, cast

from ludolog.api import Role
from ludolog.present import models as m
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import RepeatButton
from ludolog_kivy.kit.field import TextField
from ludolog_kivy.kit.fonts import printable
from ludolog_kivy.kit.inputs import ProgressBar, Segments
from ludolog_kivy.kit.layout import Card, Column, EvenGrid, Grid, Row
from ludolog_kivy.kit.text import Label
from ludolog_kivy.views.items import item_view
from ludolog_kivy.views.link import Link
from ludolog_kivy.views.rows import RowsView
from ludolog_kivy.views.standings import StandingsView
from ludolog_kivy.views.words import empty_view, notice_view, paragraph_view, totals_view

Kept = TypeVar("Kept", bound=Box)
_Words = m.Empty | m.Notice | m.Paragraph | m.Totals
_Fixed = _Words | m.Action | m.Calendar | m.Chart | m.Choice | m.Enlarged | m.Item | m.QrCode


class Parts:
    """One layer's widgets. What the last model did not use is dropped at the next `begin`.

    A widget that is kept holds on to a finger, the focus, a half-typed text and its scrolling.
    """

    def __init__(self, link: Link) -> None:
        self.link = link
        self.shape: object = None
        self.tile = Role.SURFACE
        self._old: dict[Hashable, list[Box]] = {}
        self._new: dict[Hashable, list[Box]] = defaultdict(list)

    def begin(self, shape: object) -> None:
        self.shape, self._old, self._new = shape, self._new, defaultdict(list)

    def lasting(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """Return the widget that had this key last time, or else a new one."""
        spare = self._old.get(key)
        box = cast(Kept, spare.pop(0)) if spare else make()
        self._new[key].append(box)
        return box

    def keep(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """Like `lasting`, but a new theme, scale or kind of window makes it again."""
        return self.lasting((key, self.shape), make)

    def view(self, part: m.Part) -> Box:
        link = self.link
        match part:
            case m.Section():
                return self._section(part)
            case m.Field():
                field = self.lasting(("field", part.id), partial(_FieldView, link, part))
                field.show(part)
                return field
            case m.Stepper():
                key = "stepper", part.number.id
                stepper = self.lasting(key, partial(_StepperView, link, part.number))
                stepper.show(part)
                return stepper
            case m.Rows():
                return self.rows(part)
            case m.Meter():
                bar = self.keep("meter", ProgressBar)
                bar.value = part.done
                return bar
            case m.Standings():
                standings = self.keep("standings", StandingsView)
                standings.show(part)
                return standings
        return self.keep(part, partial(self._fixed, part))

    def rows(self, rows: m.Rows, gap: float = 0, pad: float = 0) -> RowsView:
        view = self.lasting(("rows", rows.id), partial(RowsView, self.link, rows, gap, pad))
        view.show(rows, self.shape)
        return view

    def _fixed(self, part: _Fixed) -> Box:
        link = self.link
        match part:
            case m.Action():
                return link.button(part)
            case m.Item():
                return item_view(link, part)
            case m.Paragraph():
                return paragraph_view(part)
            case m.Notice():
                return notice_view(link, part)
            case m.Empty():
                return empty_view(link, part)
            case m.Totals():
                return totals_view(part, self.tile)
            case m.Choice():
                label = paragraph_view(m.Paragraph(part.label, "label")) if part.label else None
                return Column(label, Segments(*map(link.button, part.options)), gap=6)
            case m.Calendar():
                from ludolog_kivy.views.calendar import calendar_view

                return calendar_view(link, part)
            case m.Chart():
                from ludolog_kivy.views.chart import ChartView

                return Column(ChartView(link, part), pad=(8, 4))
            case m.Enlarged():
                from ludolog_kivy.board.view import BoardView

                board = BoardView(height=320, grow=1)
                board.show(part.board)
                return board
            case m.QrCode():
                from ludolog.drawing.qr import qr_board
                from ludolog_kivy.board.view import BoardView

                code = BoardView(height=216)
                code.show(qr_board(part.text, link.app.dark))
                return code
        assert_never(part)

    def _section(self, section: m.Section) -> Box:
        content = self._flow(section)
        if not (section.title or section.boxed):
            return content
        head = None
        if section.title:
            key = section.title, section.note, section.actions, section.boxed
            head = self.keep(key, partial(self._heading, section))
        make = partial(Card, gap=4) if section.boxed else partial(Column, gap=4)
        return self.keep(("section", section.boxed), make).hold(head, content)

    def _heading(self, section: m.Section) -> Box:
        return Row(
            Label(section.title, 16 if section.boxed else 21, bold=True, grow=1),
            Label(section.note, 14, Role.MUTED) if section.note else None,
            *map(self.link.button, section.actions),
            gap=4,
            height=28 if section.boxed else 48,
        )

    def _flow(self, section: m.Section) -> Box:
        flow, parts, app = section.flow, section.parts, self.link.app
        cards = any(isinstance(part, m.Item) and part.look != "option" for part in parts)
        gap = 8 if all(isinstance(part, m.Action | m.Item) for part in parts) and not cards else 12
        gap += 4 * (gap > 8 and not app.compact)
        if flow == "strip":
            makers = [partial(item_view, self.link, it) for it in parts if isinstance(it, m.Item)]
            rows = 2 if app.portrait and app.compact else 1
            return self.keep(section, partial(_Strip, makers, rows, section.cell, gap))
        views = [self.view(part) for part in parts]
        if flow == "grid":
            make = partial(EvenGrid, cell=section.cell, gap=gap)
            grid = self.keep((flow, section.cell, gap), make)
            grid.least = 4 if cards else 1
            return grid.hold(*views)
        if flow == "row":
            self._share_row(parts, views)
            return self.keep(flow, Row).hold(*views)
        return self.keep(flow, partial(Column, gap=12 if flow == "column" else 0)).hold(*views)

    def _share_row(self, parts: Sequence[m.Part], views: Sequence[Box]) -> None:
        """Spare width goes to long fields, or else to words. On a phone, buttons share it."""
        app = self.link.app
        long = [isinstance(part, m.Field) and part.limit > 12 for part in parts]
        words = [isinstance(part, m.Paragraph) for part in parts]
        growing = next(filter(any, (long, words)), [app.portrait and app.compact] * len(parts))
        for part, view, grows in zip(parts, views, growing, strict=True):
            view.grow = grows
            if isinstance(part, m.Field) and not grows:
                view.fixed_width = max(8 * len(part.label) + 44, 108)


class _FieldView(TextField):
    def __init__(self, link: Link, field: m.Field) -> None:
        self._link, self._told = link, field.text
        super().__init__(
            field.label,
            field.text,
            hint=field.hint,
            changed=self._typed,
            entered=link.press(field.id),
            limit=field.limit,
            numeric=field.numeric,
        )
        self.ident, self._wants_focus = field.id, field.focus

    def show(self, field: m.Field) -> None:
        if field.text != self._told:
            self._told = field.text
            self.text = field.text

    def arrange(self) -> None:
        super().arrange()
        if self._wants_focus:
            self._wants_focus = False
            self.set_focus(True)
            self.select_all()

    def _typed(self, text: str) -> None:
        if text != printable(self._told):
            self._told = text
            self._link.edit(self.ident, text)


class _StepperView(Column):
    def __init__(self, link: Link, number: m.Field) -> None:
        self._link, self._less, self._more = link, RepeatButton(), RepeatButton()
        self._label = Label("", 14, Role.MUTED, bold=True, grow=1)
        self._note = Label("", 14, Role.MUTED)
        self._number = _FieldView(link, number)
        self._number.grow = 1
        controls = Row(self._less, self._number, self._more)
        super().__init__(Row(self._label, self._note), controls, gap=6)

    def show(self, stepper: m.Stepper) -> None:
        self._label.text, self._note.text = stepper.label, stepper.note
        self._link.update(self._less, stepper.less)
        self._link.update(self._more, stepper.more)
        self._number.show(stepper.number)


class _Strip(Grid):
    """As many of some cards as fit in `rows` rows. The others are never made."""

    def __init__(self, cards: Sequence[Callable[[], Box]], rows: int, cell: int, gap: int) -> None:
        self._cards, self._most_rows = cards, rows
        super().__init__(*(make() for make in cards[:1]), cell=cell, gap=gap)

    def arrange(self) -> None:
        fitting = self._cards[: self.count_columns(self.width) * self._most_rows]
        kept = self.parts[: len(fitting)]
        self.hold(*kept, *(make() for make in fitting[len(kept) :]))
        super().arrange()
