"""The dialog that says how a match ended."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from attrs import evolve

from ludolog.api import Figure, Role
from ludolog.matches.outcomes import Ending
from ludolog.present import models as m
from ludolog.present.presenter import Presenter
from ludolog.present.table import Table


class Ended(Protocol):
    """`TableScreen` documents each member."""

    table: Table

    def result(self, ending: Ending) -> tuple[str, Iterable[m.Notice]]: ...
    def endings(self) -> list[m.Action]: ...
    def figures(self) -> tuple[Figure, ...]: ...


class Result(Presenter):
    """Its notes come in as they are worked out."""

    closes_on_press = True

    def __init__(self, screen: Ended, ending: Ending, confetti: bool) -> None:
        self._screen, self._ending, self._confetti = screen, ending, confetti

    def model(self) -> m.Dialog:
        screen = self._screen
        title, notes = screen.result(self._ending)
        actions = m.Action("board", "See board", style="outline"), *last_leads(screen.endings())
        return m.Dialog(title, [*self._parts(title), *notes], actions, 480, confetti=self._confetti)

    def _parts(self, title: str) -> Iterator[m.Part]:
        outcome = self._screen.table.match.outcome
        if outcome and outcome.message not in ("", title):
            yield m.Paragraph(outcome.message)
        figures = self._screen.figures()
        yield m.Totals([m.Value(str(it.value), str(it.label), ink=Role.ACCENT) for it in figures])


def last_leads(actions: list[m.Action]) -> tuple[m.Action, ...]:
    """Return buttons of which only the last stands out, and only while it can be pressed."""
    lead = actions[-1] if actions and actions[-1].enabled else None
    return tuple(evolve(it, style="primary" if it is lead else "soft") for it in actions)
