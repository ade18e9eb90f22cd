"""Draws a screen, a dialog or a menu from its model."""

from functools import partial

from attrs import evolve

from ludolog.api import Role
from ludolog.present import models as m
from ludolog.present.intents import Dismissed
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Focusable, IconButton, Pressable
from ludolog_kivy.kit.layout import Column, Grid, Narrow, Row
from ludolog_kivy.kit.overlays import Dropdown, Overlay, Panel
from ludolog_kivy.kit.scroll import Scroll
from ludolog_kivy.kit.text import Icon, Label
from ludolog_kivy.views.confetti import Confetti
from ludolog_kivy.views.link import Link
from ludolog_kivy.views.parts import Parts


class LayerView(Box):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link, self._parts = link, Parts(link)
        self._dismiss = partial(link.app.send, Dismissed(link.layer))
        self.model: m.Model | None = None

    def show(self, model: m.Model, shape: object, under: Box) -> None:
        """Draw a model. A menu finds the control that opened it `under` itself."""
        parts, old, self.model = self._parts, self.model, model
        reshaped = shape != parts.shape
        if not isinstance(model, m.Page | m.Dialog | m.Menu):
            parts.begin(shape)
            self.hold(self._board_screen(model))
        elif reshaped or model != old:
            focused = Focusable.in_focus()
            focused = focused if focused and self in focused.ancestors() else None
            parts.begin(shape)
            if isinstance(model, m.Menu):
                self.hold(self._menu(model, under))
            else:
                self.hold(self._page(model) if isinstance(model, m.Page) else self._dialog(model))
            if focused and focused not in (controls := _controls(self)):
                focused.set_focus(False)
                for heir in (box for box in controls if box.ident == focused.ident):
                    heir.set_focus(True)
        for box in self.descendants() if reshaped and old else ():
            box.redraw()
            box.remeasure()

    def _board_screen(self, model: m.Model) -> Box:
        # The first screen needs none of these, so they are imported late.
        from ludolog.present.boards.models import Play, Replay

        if isinstance(model, Play):
            from ludolog_kivy.views.play import PlayView

            return self._parts.keep(Play, partial(PlayView, self._parts, model)).show(model)
        if isinstance(model, Replay):
            from ludolog_kivy.views.replay import ReplayView

            return self._parts.keep(Replay, partial(ReplayView, self._parts, model)).show(model)
        raise TypeError(f"No view draws a {type(model).__name__}.")

    def _scrolling(self, content: Box) -> Box:
        holder = self._parts.lasting("scrolled", Box).hold(content)
        return self._parts.lasting("scroll", partial(Scroll, holder))

    def _page(self, page: m.Page) -> Box:
        parts, small = self._parts, self._link.app.compact
        keep, rows = parts.keep, next((it for it in page.body if isinstance(it, m.Rows)), None)
        edge, top = (16, 0) if page.title else (16, 4) if small else (32, 16)
        if any(isinstance(part, m.Calendar) for part in page.walk()):
            edge = 12  # A week of buttons needs all of a phone's width.
        column = keep((edge, top), partial(Column, gap=12, pad=(edge, top, edge, 12)))
        column.hold(*(parts.view(part) for part in page.body if part is not rows))
        if rows:
            listed = parts.rows(rows, gap=min(rows.height - 48, 8), pad=16)
            content = keep("list", partial(Column, gap=0)).hold(column, listed)
            body: Box = keep("narrow list", partial(Narrow, page.width, grow=1)).hold(content)
        else:
            body = self._scrolling(keep(page.width, partial(Narrow, page.width)).hold(column))
        # A way back stands in the window's corner, unless it only ends a list's selection.
        width = 100_000 if page.back and not rows else page.width
        bar = page.title, page.subtitle, page.back, page.actions, width
        return keep("page", partial(Column, gap=0)).hold(
            keep(bar, partial(self._top_bar, page, width)) if page.title else None,
            body,
            keep(page.footer, partial(self._footer, page.footer)) if page.footer else None,
        )

    def _top_bar(self, page: m.Page, width: int) -> Box:
        link, side = self._link, 8 if page.back else 16
        subtitle = Label(page.subtitle, 13, Role.MUTED) if page.subtitle else None
        bar = Row(
            link.button(page.back) if page.back else None,
            Column(Label(page.title, 19 if page.back else 22, bold=True), subtitle, gap=0, grow=1),
            *map(link.button, page.actions),
            pad=(side, 0),
            height=56 if link.app.compact else 64,
        )
        return Narrow(width).hold(bar)

    def _footer(self, actions: tuple[m.Action, ...]) -> Box:
        small, buttons = self._link.app.compact, [*map(self._link.button, actions)]
        for button in buttons:
            button.grow, button.fixed_height = button.wanted_width(), 48 if small else 56
        return Narrow(560).hold(Row(*buttons, pad=(16, 8, 16, 8 if small else 24)))

    def _dialog(self, dialog: m.Dialog) -> Box:
        parts, keep = self._parts, self._parts.keep
        parts.tile = Role.FAINT
        body = keep("body", partial(Column, gap=12, pad=(20, 0, 20, 4), grow=1))
        body.hold(*map(parts.view, dialog.body))
        scrolls = not any(isinstance(part, m.Rows | m.Enlarged) for part in dialog.body)
        panel = keep("panel", partial(Panel, gap=4, pad=(0, 0, 0, 12))).hold(
            keep((dialog.title, dialog.sticky), partial(self._dialog_title, dialog)),
            self._scrolling(body) if scrolls else body,
            keep(dialog.actions, partial(self._dialog_buttons, dialog.actions)),
        )
        dismiss = None if dialog.sticky else self._dismiss
        overlay = parts.lasting("overlay", partial(Overlay, dialog.width, dismiss))
        overlay.opacity = int(not dialog.unseen)
        return overlay.hold(panel, parts.lasting("confetti", Confetti) if dialog.confetti else None)

    def _dialog_title(self, dialog: m.Dialog) -> Box:
        size = 24 if any(isinstance(part, m.Totals) for part in dialog.body) else 19
        cross = Box(height=48) if dialog.sticky else IconButton("close", "Close", self._dismiss)
        return Row(Label(dialog.title, size, bold=True, lines=2, grow=1), cross, pad=(20, 8, 8, 0))

    def _dialog_buttons(self, actions: tuple[m.Action, ...]) -> Box:
        across, buttons = len(actions) if len(actions) <= 3 else 2, map(self._link.button, actions)
        return Grid(*buttons, columns=across, pad=(20, 8)) if actions else Box()

    def _menu(self, menu: m.Menu, under: Box) -> Box:
        def line(item: m.Action) -> Box:
            row = Row(
                Icon(item.icon, 22, Role.MUTED) if any(it.icon for it in menu.items) else None,
                Label(item.label, 15, Role.INK if item.enabled else Role.MUTED, grow=1),
                Icon("check", 20, Role.ACCENT) if item.on else None,
                gap=12,
                pad=(12, 0),
            )
            row.opacity = 1 if item.enabled else 0.55
            return self._link.update(Pressable("", None, row), evolve(item, on=False))

        anchor = next((box for box in _controls(under) if box.ident == menu.anchor), None)
        lines = Scroll(Column(*map(line, menu.items), gap=0, pad=(8, 0)))
        return Dropdown(anchor, self._dismiss).hold(Panel(lines, pad=(0, 8)))


def _controls(root: Box) -> list[Focusable]:
    return [box for box in root.descendants() if isinstance(box, Focusable)]
