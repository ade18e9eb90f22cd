"""The dialog that says how a match ended."""

from collections.abc import Sequence

from ludolog.api import Outcome, Role
from ludolog.table import Playable
from ludolog.words import clock_text
from ludolog_kivy.kit import Action, Box, Button, Card, Column, Dialog, Grid, Icon, Label, Row


def headline(match: Playable, outcome: Outcome) -> str:
    """Say in a few words who won."""
    if len(match.players) == 1:
        return "Game over" if not outcome.winners else "Solved" if outcome.helped else "Well done!"
    if not outcome.winners:
        return "A draw"
    if len(match.seats) == 1 and outcome.winners == match.seats:
        return "You won!"
    return " and ".join(match.players[seat].name for seat in outcome.winners) + " won"


class Ending(Dialog):
    """The outcome and its figures. `note` adds the lines that take a while to work out."""

    def __init__(
        self, match: Playable, outcome: Outcome, elapsed: int, actions: Sequence[tuple[str, Action]]
    ) -> None:
        several = len(match.seats) != 1
        figures = [
            (f"{match.players[score.seat].name}: " * several + score.label, f"{score.value:,}")
            for score in outcome.scores
            if several or score.seat in match.seats
        ]
        tiles = [_tile(*figure) for figure in [("Time", clock_text(elapsed)), *figures]]
        self._notes = Column()
        self._slots: dict[str, Box] = {}
        super().__init__(
            headline(match, outcome),
            outcome.message or None,
            Grid(*tiles, columns=min(len(tiles), 3)),
            self._notes,
            width=460,
        )
        self.title.font_size = 24
        buttons = [
            Button(label, self.closing(action), "primary" if label == actions[-1][0] else "soft")
            for label, action in actions
        ]
        self.set_buttons(Button("See board", self.close, "outline"), *buttons)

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


def _tile(name: str, value: str) -> Box:
    number = Label(value, 24, Role.ACCENT, bold=True, align="center")
    return Card(number, Label(name, 12, Role.MUTED, align="center"), paint=Role.FAINT, gap=0, pad=8)
