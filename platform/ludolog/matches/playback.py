"""A record with its rules: the state, view, scene and words at any position."""

import gc
from typing import Any

from attrs import evolve

from ludolog.api import (
    CHANCE,
    REFEREE,
    SPECTATOR,
    BadPuzzle,
    Frame,
    Game,
    IllegalMove,
    LudologError,
    Options,
    Outcome,
    Played,
    Player,
    Scene,
)
from ludolog.base.errors import BadRecord
from ludolog.base.words import one_line
from ludolog.engine.rules import Rules
from ludolog.matches import outcomes
from ludolog.matches.pace import too_quick
from ludolog.matches.record import Position, Record, why_unranked

CHECKPOINT = 32
"""A state is kept at every depth that is a multiple of this, so a seek applies fewer moves."""
_LONG = 20_000


class Playback:
    """A match that can be watched. Making one replays every move, on all branches.

    `strict` also asks after each move whether the match was over, which a load can skip.
    """

    def __init__(self, record: Record, rules: Rules, match_id: str = "", strict: bool = False):
        self.id = match_id
        self.record = record
        self._source = self._overruled = ""
        self.rules = rules
        self.header = record.header
        self.players = tuple(Player(one_line(p.name), p.bot) for p in self.header.players)
        seats = self.header.options.get("players") if rules.info.most_seats else rules.info.seats
        if len(self.players) != seats:
            raise BadRecord(f"it has {len(self.players)} seats, and the game {seats}")
        root = record.root
        try:
            self.setup = rules.unpack("setup", root.data, self.header.rules)
            root.state = rules.call(Game.start, self.setup)
        except (ValueError, BadPuzzle) as error:
            raise BadRecord(f"its setup is not valid: {error}") from error
        self.tally: Any = rules.game.first_tally
        root.tally = self.tally
        self._recent: dict[Position, Any] = {}
        self._replay(list(record.positions.values())[1:], strict)
        if strict:
            self._check_end()
        if len(record.positions) > _LONG:
            gc.collect()  # Else a pass over so many new objects would stall an early seek.

    @property
    def cursor(self) -> Position:
        return self.record.cursor

    @property
    def outcome(self) -> Outcome | None:
        return self.record.outcome

    @property
    def ending(self) -> outcomes.Ending | None:
        """The outcome in words."""
        outcome = self.outcome
        return outcomes.ending(outcome, self.players, self.record.helped) if outcome else None

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that people hold."""
        return tuple(seat for seat, player in enumerate(self.players) if not player.bot)

    @property
    def viewer(self) -> int:
        """Whose view to show when nobody has said who is looking."""
        if self.rules.secrets and len(self.seats) != 1:
            return SPECTATOR if self.outcome is None else REFEREE
        return self.seats[0] if self.seats else 0

    @property
    def viewers(self) -> tuple[int, ...]:
        """The views that a replay may offer."""
        if self.rules.secrets and self.outcome is not None:
            return (*range(len(self.players)), REFEREE)
        return (self.viewer,)

    @property
    def unranked(self) -> str:
        """The end of "Unranked, since ...", or "" while the match ranks."""
        return why_unranked(self.header.origin, self.record.helped, self._source, self._overruled)

    @property
    def untimed(self) -> str:
        """The end of "Not timed, since ..." for a ranked win that enters no time table, or ""."""
        outcome = self.outcome
        if self.unranked or not (outcome and outcome.winners):
            return ""
        if self.record.untimed:
            return "a move came from the command line"
        quick = outcome.timed and too_quick(self.record.last.clock, self.cursor.depth)
        return "its moves were too quick for a hand" if quick else ""

    @property
    def deal_number(self) -> int | None:
        """The deal's number, unless it has none or it would give an open match's secrets away."""
        secret = self.outcome is None and (self.rules.secrets or self.rules.can(Game.chance))
        return None if secret else self.record.number

    @property
    def reviewable(self) -> bool:
        """Whether a review may be shown. In an open match that ranks, it would be a free hint."""
        return self.rules.can(Game.review) and self.past_help

    @property
    def past_help(self) -> bool:
        """Whether help can be shown without costing this match or another its rank."""
        return bool(self.outcome or self.unranked)

    def ended_at(self, position: Position) -> bool:
        """Say whether the rules ended the match at a position, so that no move can follow."""
        return self.outcome is not None and position is self.cursor and not self.record.conceded

    def state(self, position: Position) -> Any:
        path = []
        while position.state is None and position not in self._recent and position.parent:
            path.append(position)
            position = position.parent
        state = self._recent.get(position, position.state)
        for step in reversed(path):
            state = self.rules.call(Game.apply, state, step.seat, step.move)
            self._remember(step, state)
        return state

    def turn(self) -> tuple[int, ...]:
        """Return the seats that may move now."""
        return () if self.outcome else self.rules.turn(self.state(self.cursor))

    def view(self, viewer: int, position: Position | None = None) -> Any:
        """Return what a viewer knows. The computer's secrets stay hidden until the end."""
        if viewer not in (*range(len(self.players)), SPECTATOR, REFEREE):
            raise LudologError(f"There is no seat {viewer}. Seats count from 0.")
        hidden = self.rules.secrets and self.outcome is None
        if hidden and viewer not in (*self.seats, SPECTATOR):
            raise LudologError("That view stays secret until the match is over.")
        return self.rules.call(Game.view, self.state(position or self.cursor), viewer)

    def scene(self, viewer: int | None = None, position: Position | None = None) -> Scene:
        """Return a position to look at, not to play: by default the current one."""
        viewer = self.viewer if viewer is None else viewer
        position = position or self.cursor
        return self.rules.scene(self.view(viewer, position), self.frame(viewer, position))

    def frame(self, viewer: int, position: Position, preferences: Options | None = None) -> Frame:
        """Return the frame of one who looks at a position."""
        return Frame(
            seat=viewer,
            players=self.players,
            active=False,
            ui=self.rules.game.first_ui,
            tally=self.tally_at(position),
            outcome=self.outcome if position is self.cursor else None,
            preferences=preferences or {},
        )

    def tally_at(self, position: Position) -> Any:
        """Return the tally of when a position was first reached, or today's for the current one."""
        return self.tally if position is self.cursor else position.tally

    def describe(self, position: Position, viewer: int | None = None) -> str:
        """Say in plain words what led to a position."""
        if position.parent is None:
            return "Start"
        viewer = self.viewer if viewer is None else viewer
        before, after = self.view(viewer, position.parent), self.view(viewer, position)
        return self.rules.describe(before, position.seat, position.move, after)

    def narrate(self, position: Position, viewer: int | None = None) -> str:
        """Say what led to a position, and who did it if several play."""
        text = self.describe(position, viewer)
        named = len(self.players) > 1 and position.seat != CHANCE
        return f"{self.players[position.seat].name}: {text}" if named else text

    def played(self, end: Position, viewer: int) -> list[Played]:
        """Return the line to a position, as `Game.review` takes it."""
        kept, current = set(end.line()), end in (self.cursor, self.cursor.tip())
        line, rewound = list[Played](), list[Played]()
        last, after = self.record.root, self.view(viewer, self.record.root)
        for position in list(self.record.positions.values())[1:]:
            if last is end and not current:
                break
            before = after if position.parent is last else self.view(viewer, position.parent)
            after = self.view(viewer, position)
            seconds = (position.clock - last.clock) / 1000  # A think starts at the last move made.
            move, last = Played(before, position.seat, position.move, after, seconds), position
            if position in kept:
                line.append(evolve(move, rewound=tuple(rewound)) if rewound else move)
                rewound = []
            else:
                rewound.append(move)
        if line and rewound:
            line[-1] = evolve(line[-1], rewound=(*line[-1].rewound, *rewound))
        return line

    def _replay(self, positions: list[Position], strict: bool = False) -> None:
        """Decode and apply moves that the record has and this object has not yet seen."""
        rules, version = self.rules, self.header.rules
        last, state = None, None
        for position in positions:
            parent = position.parent or position
            before = state if parent is last else self.state(parent)
            try:
                move = rules.unpack(position.name, position.data, position.rules or version)
                if position.seat not in rules.turn(before):
                    raise IllegalMove("it is out of turn")
                if strict and rules.call(Game.outcome, before, self.tally) is not None:
                    raise IllegalMove("the match was over")
                state = rules.call(Game.apply, before, position.seat, move)
            except (ValueError, IllegalMove) as error:
                raise BadRecord(f"event {position.seq} is not a legal move: {error}") from error
            tally = rules.call(Game.tally, self.tally, before, position.seat, move, state)
            self._reach(position, move, state, tally)
            last = position

    def _reach(self, position: Position, move: Any, state: Any, tally: Any) -> None:
        position.move, position.data = move, None
        position.tally = self.tally = tally
        if position.depth % CHECKPOINT == 0:
            position.state = state
        self._remember(position, state)

    def _remember(self, position: Position, state: Any) -> None:
        if len(self._recent) > 8 * CHECKPOINT:
            self._recent.clear()
        self._recent[position] = state

    def _check_end(self) -> None:
        if self.outcome is None or self.record.conceded:
            return
        actual = self.rules.call(Game.outcome, self.state(self.cursor), self.tally)
        if actual is None or tuple(actual.winners) != self.outcome.winners:
            raise BadRecord("its outcome does not follow from its moves")
