"""The `csv` format: a row an event.

A match is read twice, first for the shape of its tree and then for its rows. So only the states
that a branch starts from are kept, and a line of any length takes the same memory.
"""

import codecs
import csv
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from ludolog.api import CHANCE, REFEREE, SPECTATOR, Game, LudologError
from ludolog.base.errors import BadRecord
from ludolog.base.progress import Progress
from ludolog.base.words import joined, one_line
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.matches.summary import Summary
from ludolog_storage.chain import Event, canonical, checked
from ludolog_storage.errors import BrokenChain

COLUMNS = (
    *("match", "game", "event", "at", "seconds", "kind", "move", "parent"),
    *("on_line", "seat", "player", "notation", "description"),
)
_LONGEST_CELL = 30_000
# Where commas are decimal points, a spreadsheet starts a new cell at each semicolon.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")
_JUMPS = {"undo": "Undo", "redo": "Redo"}


def write_rows(
    host: Host, matches: Sequence[Summary], out: BinaryIO, progress: Progress
) -> list[str]:
    out.write(codecs.BOM_UTF8)  # Without it, Excel takes the text for the local code page.
    writer = csv.DictWriter(codecs.getwriter("utf-8")(out), COLUMNS)
    writer.writeheader()
    total, done, notes = 2 * sum(match.events for match in matches), 0, []

    def events(match: Summary) -> Iterator[tuple[Event, Any]]:
        nonlocal done
        for event in checked(host.library.events(match.id, 0, match.events)):
            if done % 500 == 0:
                progress(done / total, "Exporting")
            done += 1
            yield event, json.loads(event.payload)

    for match in matches:
        try:
            rows = _Rows(match, host.catalog.games.get(match.header.game), _Tree(events(match)))
            writer.writerows(rows.row(event, payload) for event, payload in events(match))
        except BrokenChain as error:
            raise BadRecord(f"The match {match.id} is damaged: {error}.") from error
        if rows.problem:
            notes.append(rows.problem)
    return list(dict.fromkeys(notes))


def inert(text: str) -> str:
    """Return a cell's text, with an apostrophe wherever a spreadsheet might see a formula."""
    plain = text[:_LONGEST_CELL] if text.isprintable() else one_line(text, _LONGEST_CELL)
    return _FORMULA.sub("'", plain)


class _Tree:
    """The shape of the move tree, as runs of moves that each follow the one before."""

    def __init__(self, events: Iterator[tuple[Event, Any]]) -> None:
        self.revisited: set[int] = set()
        """The positions that a later event goes back to, or names."""
        runs: list[tuple[int, int]] = []
        latest = cursor = 0
        for event, payload in events:
            if event.kind == "moved":
                if payload["parent"] != latest or not runs:
                    runs.append((event.seq, payload["parent"]))
                    self.revisited.add(payload["parent"])
                latest = cursor = event.seq
            elif event.kind == "cursor":
                self.revisited.add(cursor := payload["to"])
            elif event.kind in ("bookmarked", "unbookmarked"):
                self.revisited.add(payload["position"])
        self._line: list[tuple[int, int]] = []
        for first, parent in reversed(runs):
            if first <= cursor:
                self._line.append((first, cursor))
                cursor = parent

    def on_line(self, seq: int) -> bool:
        """Say whether a move is on the current line. Ask in the order of the log."""
        while self._line and self._line[-1][1] < seq:
            self._line.pop()
        return bool(self._line) and self._line[-1][0] <= seq


class _Rows:
    """Turns a match's events into rows, in order. A game that fails costs only the words."""

    def __init__(self, match: Summary, rules: Rules | None, tree: _Tree) -> None:
        self._match, self._rules, self._tree = match, rules, tree
        self._over = match.outcome is not None
        self._names = [inert(player.name) for player in match.header.players]
        self._depth = 0
        self._latest: tuple[int, int, Any] = (0, 0, None)
        """The last move's event, depth and state."""
        self._kept: dict[int, tuple[int, int, Any]] = {}
        missing = f"The game '{match.header.game}' is not installed, so its moves have no words."
        self.problem = "" if rules else missing

    def row(self, event: Event, payload: Any) -> dict[str, object]:
        cells = self._move(event, payload) if event.kind == "moved" else self._other(event, payload)
        return {
            "match": self._match.id,
            "game": self._match.header.game,
            "event": event.seq,
            "at": event.at,
            "seconds": f"{event.clock / 1000:.3f}",
            "kind": event.kind,
            "move": self._depth,
            **cells,
        }

    def _move(self, event: Event, payload: Any) -> dict[str, object]:
        parent, seat = payload["parent"], payload["seat"]
        _, depth, state = self._latest if parent == self._latest[0] else self._kept[parent]
        # Without the game, nothing says whether a move is a secret.
        notation = f"{payload['move']} {canonical(payload['data'])}" if self._over else ""
        words = ""
        if rules := self._rules:
            try:
                state, notation, words = self._told(rules, state, payload)
            except (LudologError, ValueError) as error:
                self._do_without_rules(event, error)
        self._reach(event.seq, depth + 1, state)
        return {
            "parent": parent,
            "on_line": self._tree.on_line(event.seq),
            "seat": "" if seat == CHANCE else seat,
            "player": "" if seat == CHANCE else self._names[seat],
            "notation": inert(notation),
            "description": inert(words),
        }

    def _told(self, rules: Rules, state: Any, payload: Any) -> tuple[Any, str, str]:
        version = payload.get("rules", self._match.header.rules)
        move = rules.unpack(payload["move"], payload["data"], version)
        after = rules.call(Game.apply, state, payload["seat"], move)
        views = [state, after]
        if rules.secrets:
            viewer = REFEREE if self._over else SPECTATOR
            views = [rules.call(Game.view, each, viewer) for each in views]
        notation = rules.write_move(move) if self._over or not rules.secrets else ""
        return after, notation, rules.describe(views[0], payload["seat"], move, views[1])

    def _other(self, event: Event, payload: Any) -> dict[str, object]:
        header, outcome = self._match.header, self._match.outcome
        words = ""
        match event.kind:
            case "started":
                self._start(event, payload["setup"])
                players = " vs ".join(player.name for player in header.players)
                words = joined(header.title, header.label, players)
            case "cursor":
                self._depth = self._kept[payload["to"]][1]
                words = f"{_JUMPS.get(str(payload.get('how')), 'Jump')} to move {self._depth}"
            case "bookmarked":
                words = f"Bookmark at move {self._kept[payload['position']][1]}: {payload['name']}"
            case "unbookmarked":
                words = f"Bookmark at move {self._kept[payload['position']][1]} removed"
            case "helped":
                words = f"Help was used: {payload['how']}"
            case "finished" if outcome and len(outcome.winners) == 1:
                seat = outcome.winners[0]
                message = inert(outcome.message)
                return {"seat": seat, "player": self._names[seat], "description": message}
            case "finished" if outcome:
                words = outcome.message
        return {"description": inert(words)}

    def _start(self, event: Event, setup: Any) -> None:
        state = None
        if rules := self._rules:
            try:
                state = rules.call(
                    Game.start, rules.unpack("setup", setup, self._match.header.rules)
                )
            except (LudologError, ValueError) as error:
                self._do_without_rules(event, error)
        self._reach(0, 0, state)

    def _reach(self, seq: int, depth: int, state: Any) -> None:
        self._latest, self._depth = (seq, depth, state), depth
        if seq in self._tree.revisited:
            self._kept[seq] = self._latest

    def _do_without_rules(self, event: Event, error: Exception) -> None:
        self._rules = None
        self.problem = (
            f"The moves of {self._match.id} have no words from event {event.seq}: {error}"
        )
