"""What an export may show of a match, and the words that go with it."""

from attrs import evolve, frozen

from ludolog.api import (
    REFEREE,
    SPECTATOR,
    Figure,
    Game,
    LudologError,
    Options,
    Scene,
    Sound,
    Transcript,
)
from ludolog.base.words import joined, one_line
from ludolog.engine.options import with_added
from ludolog.matches.playback import Playback
from ludolog.matches.record import Position, moment


@frozen(kw_only=True)
class Look:
    """How to draw a match. What is `None` takes its default."""

    viewer: int | None = None
    """A seat or `REFEREE`."""
    dark: bool | None = None
    """By default pictures are light, and a page follows its reader's system."""
    moves: int | None = None
    """The position after so many moves of the current line."""
    event: int | None = None
    """The position after this event, on any line."""
    photo: bool = False
    """Whether the player's own photo may be shown."""


class Showing:
    """A match as others may see it: an unfinished one with secrets, only as a spectator would."""

    def __init__(self, playback: Playback, look: Look, preferences: Options | None = None) -> None:
        self.playback, self._preferences = playback, preferences
        self.dark = bool(look.dark)
        self.chosen = look.moves is not None or look.event is not None
        self.end = self._end(look)
        self.viewers = self._viewers(look.viewer)
        """The views on offer, the one to show first."""
        header = playback.header
        self.title = one_line(playback.rules.info.title)
        self.names = [player.name for player in playback.players]
        day = moment(playback.record.first.at)
        parts = (one_line(header.label), " vs ".join(self.names), f"{day.day} {day:%b %Y}")
        self.subtitle = joined(*parts)

    def scene(self, position: Position, viewer: int | None = None) -> Scene:
        playback, viewer = self.playback, self.viewers[0] if viewer is None else viewer
        frame = playback.frame(viewer, position, self._preferences)
        return playback.rules.scene(playback.view(viewer, position), frame)

    def in_own_format(self, format: str) -> str:
        """Have the game write the line in one of its own formats."""
        playback, viewer, rules = self.playback, self.viewers[0], self.playback.rules
        if all(own.key != format for own in rules.info.exports):
            raise LudologError(f"{self.title} has no format {format!r:.40}.")
        line = playback.played(self.end, viewer)
        if rules.secrets and playback.outcome is None:
            line = [evolve(played, move=None, rewound=()) for played in line]
        transcript = Transcript(
            players=playback.players,
            options=with_added(rules.options, playback.header.options),
            day=moment(playback.record.first.at).date(),
            first=playback.view(viewer, playback.record.root),
            line=tuple(line),
            last=playback.view(viewer, self.end),
            outcome=playback.outcome if self.end is playback.cursor else None,
        )
        return rules.call(Game.export, format, transcript)

    def figures(self, scene: Scene) -> list[tuple[str, str]]:
        def texts(figure: Figure) -> tuple[str, str]:
            return one_line(figure.label), one_line(str(figure.value))

        return [self.playback.rules.guard("scene", texts, figure) for figure in scene.figures]

    def words(self, position: Position, viewer: int | None = None) -> str:
        """Say who made which move."""
        viewer = self.viewers[0] if viewer is None else viewer
        return one_line(self.playback.narrate(position, viewer), 200)

    def ending(self, position: Position) -> str:
        """Say how the match ended, if it did so here."""
        ending = self.playback.ending
        return one_line(ending.sentence, 200) if ending and position is self.playback.cursor else ""

    def sound(self, position: Position, viewer: int) -> Sound | None:
        """Return what the move that led here sounds like, or the win that it brought."""
        playback, ending = self.playback, self.playback.ending
        if position.parent is None:
            return None
        if ending and ending.won and position is playback.cursor:
            return Sound.WIN
        views = (playback.view(viewer, it) for it in (position.parent, position))
        return playback.rules.sound(*views)

    def clock(self, position: Position) -> int:
        playback = self.playback
        return playback.record.last.clock if position is playback.cursor else position.clock

    def _end(self, look: Look) -> Position:
        record = self.playback.record
        if look.event is None:
            return record.cursor if look.moves is None else record.after(look.moves)
        if look.event not in record.positions:
            raise LudologError(f"Event {look.event} is not a move of this match.")
        return record.positions[look.event]

    def _viewers(self, wanted: int | None) -> tuple[int, ...]:
        playback = self.playback
        if wanted is not None and wanted not in (*range(len(playback.players)), REFEREE):
            raise LudologError(f"There is no seat {wanted}. Seats count from 0.")
        if not playback.rules.secrets:
            return (playback.viewer if wanted is None or wanted == REFEREE else wanted,)
        if playback.outcome is None:
            if wanted is not None:
                raise LudologError(
                    "Until the match is over, only the jsonl format holds what a seat knows."
                )
            return (SPECTATOR,)
        first = playback.viewer if wanted is None else wanted
        return tuple(dict.fromkeys((first, *playback.viewers)))
