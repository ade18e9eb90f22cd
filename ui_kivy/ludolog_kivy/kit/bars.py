"""The parts that most screens share: the top bar, notices and the empty state."""

from typing import Literal

from ludolog.api import Role
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Action, IconButton
from ludolog_kivy.kit.layout import Card, Column, Narrow, Row
from ludolog_kivy.kit.text import Icon, Label

Tone = Literal["info", "good", "warning", "bad"]
_TONES: dict[Tone, tuple[str, Role, Role]] = {
    "info": ("information-outline", Role.ACCENT, Role.SOFT),
    "good": ("check-circle-outline", Role.GOOD, Role.SOFT_GOOD),
    "warning": ("alert-outline", Role.WARNING, Role.SOFT_WARNING),
    "bad": ("alert-circle-outline", Role.BAD, Role.SOFT_BAD),
}


class TopBar(Row):
    """A Back arrow if there is a `back`, the title over a subtitle, and then any `trailing`."""

    def __init__(
        self,
        title: str,
        *trailing: Box | None,
        subtitle: str = "",
        back: Action | None = None,
        height: float = 64,
    ) -> None:
        self.title = Label(title, 19 if back else 22, bold=True)
        self.subtitle = Label(subtitle, 13, Role.MUTED)
        super().__init__(
            IconButton("arrow-left", "Back", back) if back else None,
            Column(self.title, self.subtitle if subtitle else None, gap=0, grow=1),
            *trailing,
            pad=(8 if back else 16, 0, 8 if back else 16, 0),
            height=height,
        )


class Notice(Card):
    """A tinted card that says one thing, with an icon for its tone and perhaps some buttons."""

    def __init__(self, text: str, *buttons: Box, tone: Tone = "info") -> None:
        icon, ink, fill = _TONES[tone]
        line = Row(Icon(icon, 24, ink), Label(text, 14, lines=0, grow=1), *buttons, gap=12)
        super().__init__(line, paint=fill, pad=(16, 12))


class Empty(Narrow):
    """What a screen shows when it has nothing: why, and what to do next."""

    def __init__(self, icon: str, title: str, text: str, *buttons: Box) -> None:
        column = Column(
            Icon(icon, 48, Role.ACCENT),
            Label(title, 19, bold=True, align="center", lines=2),
            Label(text, 15, Role.MUTED, align="center", lines=0),
            Row(*buttons, pad=(0, 8, 0, 0)) if buttons else None,
            pad=16,
            align="center",
            justify="center",
        )
        super().__init__(column, 480, grow=1)
