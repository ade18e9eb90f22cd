"""How the players of a round stand, in words and as a panel."""

from typing import NamedTuple, Unpack

from ludolog.api import Role
from ludolog.base.words import clock_text, counted
from ludolog.network.client import Client
from ludolog.network.protocol import Person, Roster
from ludolog_kivy.kit import Card, Drawn, Sizing, dp, draw_icon, draw_text, rounded, text_width

_HEADING = 40
_LINE = 44
_CHIP = 104
_STOPPED = {"gave-up": "Gave up", "timed-out": "Out of time", "lost": "Lost", "drew": "Drew"}


class Line(NamedTuple):
    name: str
    detail: str
    progress: float | None
    icons: tuple[str, ...]
    mine: bool
    done: bool


def winners(room: Roster) -> list[str]:
    """Say who has won a race so far."""
    people = {person.member: person for person in room.people}
    if room.fastest not in people or room.fewest not in people:
        return []
    first, thrifty = people[room.fastest], people[room.fewest]
    return [
        f"First to finish: {first.name}, in {clock_text(first.time)}",
        f"Fewest moves: {thrifty.name}, with {thrifty.moves:,}",
    ]


def lines(client: Client) -> tuple[Line, ...]:
    """Return the round's players, the leaders first."""
    room, welcome, match = client.room, client.welcome, client.match
    if room is None or welcome is None:
        return ()
    race = bool(welcome.limit)
    seated = enumerate(match.start.members) if match and not race else ()
    to_move = {member for seat, member in seated if match and seat in match.turn()}
    return tuple(
        Line(
            f"{person.name} (you)" if person.member == welcome.member else person.name,
            _detail(person, race, person.member in to_move),
            person.progress,
            (
                *["timer-outline"] * (person.member == room.fastest),
                *["shoe-print"] * (person.member == room.fewest),
                *["trophy-outline"] * (person.status == "won" and not race),
                *["wifi-off"] * (not person.online and not person.left),
            ),
            person.member == welcome.member,
            person.status == "won",
        )
        for person in sorted((person for person in room.people if person.status), key=_rank)
    )


def _rank(person: Person) -> tuple[int, float]:
    if person.status == "won":
        return 0, person.time
    return 1 if person.status == "playing" else 2, -(person.progress or 0)


def _detail(person: Person, race: bool, to_move: bool) -> str:
    if person.status == "won":
        return f"{clock_text(person.time)} · {counted(person.moves, 'move')}" if race else "Won"
    if person.status != "playing":
        return _STOPPED[person.status]
    if not person.online:
        return "Away"
    return counted(person.moves, "move") if race else "To move" if to_move else "Waiting"


class Standings(Card):
    """A list where it is tall, and a strip where it is low. The player's own line always shows."""

    lines = Drawn[tuple[Line, ...]](())
    heading = Drawn("")
    warning = Drawn("")

    def __init__(self, heading: str, **sizing: Unpack[Sizing]) -> None:
        super().__init__(**sizing)
        self.heading = heading

    def show(self, client: Client) -> None:
        count, self.lines = len(self.lines), lines(client)
        self.warning = "Connection lost. Trying again…" * (client.state == "offline")
        if count != len(self.lines):
            self.remeasure()

    def measure_height(self, width: float) -> float:
        return dp(_HEADING + _LINE * len(self.lines) + 8)

    def draw(self) -> None:
        super().draw()
        x, width = self.x + dp(16), self.width - dp(32)
        rows = int((self.height - dp(_HEADING + 4)) // dp(_LINE))
        if rows >= min(len(self.lines), 2):
            top = self.top - dp(_HEADING)
            self._draw_heading((x, top, width, dp(_HEADING - 4)))
            for index, line in enumerate(self._leading(rows), 1):
                _draw_line(line, x, top - index * dp(_LINE), width)
        elif self.warning:
            self._draw_heading((x, self.y, width, self.height))
        else:
            # The board already tells a player of their own progress.
            shown = [line for line in self.lines if not line.mine]
            fit = max(int(width // dp(_CHIP)), 1)
            shown = list(self.lines) if len(self.lines) <= fit else shown[:fit]
            pitch = (width + dp(12)) / max(len(shown), 1)
            for index, line in enumerate(shown):
                _draw_chip(line, x + index * pitch, self.center_y, pitch - dp(12))

    def _draw_heading(self, area: tuple[float, float, float, float]) -> None:
        paint = Role.WARNING if self.warning else Role.INK
        draw_text(self.warning or self.heading, area, 14, paint, bold=True, align="left")

    def _leading(self, count: int) -> list[Line]:
        mine = [line for line in self.lines[count:] if line.mine]
        return [*self.lines[: count - len(mine)], *mine]


def _draw_line(line: Line, x: float, y: float, width: float) -> None:
    words = y + dp(8 if line.progress is None else 16), dp(24)
    detail = min(text_width(line.detail, dp(13)), width / 2)
    _draw_name(line, (x, words[0], width - detail - dp(8), words[1]), 15)
    area = x + width - detail, words[0], detail, words[1]
    draw_text(line.detail, area, 13, Role.MUTED, align="right")
    _draw_bar(line, x, y + dp(8), width)


def _draw_chip(line: Line, x: float, middle: float, width: float) -> None:
    y = middle - dp(0 if line.progress is None else -3)
    _draw_name(line, (x, y, width, dp(18)), 13)
    draw_text(line.detail, (x, y - dp(16), width, dp(16)), 12, Role.MUTED, align="left")
    _draw_bar(line, x, y - dp(23), width)


def _draw_name(line: Line, area: tuple[float, float, float, float], size: int) -> None:
    x, y, width, height = area
    step = dp(size + 6)
    width = min(width - step * len(line.icons), text_width(line.name, dp(size), line.mine))
    draw_text(line.name, (x, y, width, height), size, bold=line.mine, align="left")
    for index, icon in enumerate(line.icons):
        paint = Role.WARNING if icon == "wifi-off" else Role.GOOD
        draw_icon(icon, (x + width + dp(2) + index * step, y, step, height), size + 3, paint)


def _draw_bar(line: Line, x: float, y: float, width: float) -> None:
    if line.progress is not None:
        rounded((x, y, width, dp(5)), Role.LINE, 3)
        share = 1 if line.done else line.progress
        rounded((x, y, width * share, dp(5)), Role.GOOD if line.done else Role.ACCENT, 3)
