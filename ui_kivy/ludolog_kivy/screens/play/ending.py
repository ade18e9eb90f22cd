"""The dialog that says how a match ended."""

from collections.abc import Sequence

from ludolog.api import Figure, Outcome, Role
from ludolog.present.table import Playable
from ludolog_kivy.kit import Action, Box, Button, Card, Column, Dialog, Grid, Icon, Label, Row
from ludolog_kivy.screens.play.confetti import Confetti

_LONGEST_HEADLINE = 24


def headline(match: Playable, outcome: Outcome) -> str:
    """Say in a few words who won."""
    if len(match.players) == 1:
        if 0 < len(outcome.message) <= _LONGEST_HEADLINE:
            return outcome.message
        return "Well done!" if outcome.winners and not outcome.helped else "Game over"
    if not outcome.winners:
        return "A draw"
    if len(match.seats) == 1 and tuple(outcome.winners) == match.seats:
        return "You won!"
    return " and ".join(match.players[seat].name for seat in outcome.winners) + " won"


class Ending(Dialog):
    """The outcome and the last figures. `note` adds the lines that take a while to work out."""

    def __init__(
        self,
        match: Playable,
        outcome: Outcome,
        figures: Sequence[Figure],
        actions: Sequence[tuple[str, Action]],
    ) -> None:
        title = headline(match, outcome)
        longest = max((len(str(figure.value)) for figure in figures), default=0)
        self._notes = Column()
        self._slots: dict[str, Box] = {}
        super().__init__(
            title,
            outcome.message if outcome.message not in ("", title) else None,
            Grid(
                *(_tile(figure, longest) for figure in figures),
                columns=2 if len(figures) == 4 else min(len(figures), 3),
            ),
            self._notes,
            width=480,
        )
        self.title.font_size = 24
        buttons = [
            Button(label, self.closing(action), "primary" if label == actions[-1][0] else "soft")
            for label, action in actions
        ]
        self.set_buttons(Button("See board", self.close, "outline"), *buttons)

    def celebrate(self) -> None:
        self.add(Confetti())

    def arrange(self) -> None:
        super().arrange()
        for part in self.parts[1:]:
            part.place(*self.area)

    def note(self, slot: str, lines: Sequence[str], icon: str, paint: Role = Role.MUTED) -> None:
        """Show lines after an icon, in place of what the slot held."""
        if slot not in self._slots:
            self._slots[slot] = Box()
        words = Column(*(Label(line, 14, lines=0) for line in lines), gap=2, grow=1)
        row = Row(Icon(icon, 24, paint), words, gap=12)
        party = paint is Role.GOOD
        self._slots[slot].fill(Card(row, paint=Role.SOFT_GOOD, pad=12) if party else row)
        if not lines:
            del self._slots[slot]
        self._notes.fill(*self._slots.values())


def _tile(figure: Figure, longest: int) -> Box:
    size = 26 if longest < 7 else 19 if longest < 9 else 14
    number = Label(str(figure.value), size, Role.ACCENT, bold=True, align="center", height=34)
    name = Label(figure.label, 12, Role.MUTED, align="center")
    return Card(number, name, paint=Role.FAINT, gap=0, pad=(2, 10))
