"""The parts that are mostly words: paragraphs, notices, empty states and totals."""

from ludolog.api import Role
from ludolog.present.models import Empty, Notice, Paragraph, Totals
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.layout import Card, Column, EvenGrid, Narrow, Row
from ludolog_kivy.kit.text import Icon, Label
from ludolog_kivy.views.link import Link

_STYLES = {
    "body": (15, Role.INK, False),
    "note": (14, Role.MUTED, False),
    "strong": (17, Role.INK, True),
    "label": (14, Role.MUTED, True),
    "heading": (16, Role.ACCENT, True),
    "large": (22, Role.ACCENT, True),
    "huge": (40, Role.ACCENT, True),
    "giant": (120, Role.ACCENT, True),
}
_TONES = {
    "info": ("information-outline", Role.ACCENT, Role.SOFT),
    "good": ("check-circle-outline", Role.GOOD, Role.SOFT_GOOD),
    "warning": ("alert-outline", Role.WARNING, Role.SOFT_WARNING),
    "bad": ("alert-circle-outline", Role.BAD, Role.SOFT_BAD),
    "plain": ("information-outline", Role.MUTED, None),
}


def paragraph_view(part: Paragraph) -> Box:
    size, ink, bold = _STYLES[part.style]
    text = Label(part.text, size, ink, bold=bold, lines=int(size > 20))
    if part.style == "giant":
        text.align = "center"
        lead = Label(part.lead, 22, bold=True, align="center")
        return Column(lead, text, justify="center", grow=1)
    if part.style == "heading":
        return Column(text, pad=(0, 8, 0, 0))
    if not part.lead:
        return text
    if size > 20:
        return Column(Label(part.lead, 13, Role.MUTED), text, gap=0)
    text.grow, named = 1, len(part.lead) > 1
    lead = Label(part.lead, bold=named, lines=2, width=120 if named else None)
    return Row(lead, text, align="start")


def notice_view(link: Link, notice: Notice) -> Box:
    icon, ink, fill = _TONES[notice.tone]
    text, buttons = Label(notice.text, 14, lines=0, grow=1), map(link.button, notice.actions)
    line = Row(Icon(notice.icon or icon, 24, ink), text, *buttons, gap=12)
    return Card(line, paint=fill, pad=(16, 12)) if fill else line


def empty_view(link: Link, empty: Empty) -> Box:
    buttons = [link.button(action) for action in empty.actions]
    if len(buttons) == 1:
        buttons[0].fixed_width, buttons[0].fixed_height = 240, 56
    column = Column(
        Icon(empty.icon, 48, Role.ACCENT),
        Label(empty.title, 19, bold=True, align="center", lines=2),
        Label(empty.text, 15, Role.MUTED, align="center", lines=0),
        Row(*buttons, pad=(0, 8, 0, 0)) if buttons else None,
        align="center",
        justify="center",
    )
    return Narrow(480, grow=1).hold(column)


def totals_view(totals: Totals, paint: Role) -> Box:
    longest = max((len(value.text) for value in totals.values), default=0)
    size = 26 if longest < 7 else 19 if longest < 9 else 14
    tiles = (
        Card(
            Label(value.text, size, value.ink, bold=True, align="center", height=34),
            Label(value.label, 12, Role.INK if value.note else Role.MUTED, align="center"),
            Label(value.note, 12, Role.MUTED, align="center") if value.note else None,
            paint=paint,
            gap=0,
            pad=(2, 10),
        )
        for value in totals.values
    )
    return EvenGrid(*tiles, cell=92)
