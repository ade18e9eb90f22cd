"""Commands that change a match."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from ludolog.api import (
    Ask,
    Begin,
    Copy,
    Hint,
    IllegalMove,
    LudologError,
    MalformedMove,
    Press,
    Reaction,
    Save,
)
from ludolog.base.progress import Progress
from ludolog.base.words import harmless, one_line
from ludolog.base.workers import Inline
from ludolog.cli.arguments import (
    At,
    GameId,
    Index,
    Json,
    MatchId,
    Names,
    PuzzleFile,
    Seed,
    Sets,
    deal_from,
)
from ludolog.cli.output import print_json, progress_line, tell
from ludolog.cli.scores import announce, warn_of_copy
from ludolog.engine.dealing import deal_puzzle
from ludolog.engine.rules import MAX_MOVE_TEXT
from ludolog.host import Host, restart_job
from ludolog.host.seating import seat_players
from ludolog.matches.match import Match
from ludolog.matches.record import Position
from ludolog.present.captions import standing
from ludolog.present.table import Table


class _Script:
    """Sits at a table for a script: errors are raised, and answers are gathered."""

    def __init__(self, host: Host, match: Match) -> None:
        self.host, self.match = host, match
        self.answers: list[str] = []
        self.progress: Progress | None = None
        self.table = Table(match, Inline(), self)

    def changed(self) -> None:
        if self.progress and (task := self.table.work.get("task")):
            self.progress(task.done, task.label)

    def said(self, text: str) -> None:
        self.answers.append(text)

    def refused(self, error: Exception) -> None:
        raise error

    def requested(self, request: Begin | Save | Copy | Ask) -> None:
        if isinstance(request, Ask):
            write = self.match.rules.write_move
            moves = [write(it.move) for it in request.controls if it.move is not None]
            raise IllegalMove(request.question + f" Write {' or '.join(moves)}." * bool(moves))
        if isinstance(request, Begin):
            rules, options = self.match.rules, self.match.header.options
            dealt = deal_puzzle(rules, request.puzzle, options, "design")
            self.answers.append(self.host.begin(dealt).id)
        else:
            self.answers.append(request.text.rstrip("\n"))

    def play(self, text: str) -> str:
        """Play one move, and return what came of it once that is committed."""
        match, table = self.match, self.table
        self.answers.clear()
        if match.outcome is not None:
            key = text.strip().lower()
            if not any(it.always and it.key == key for it in table.scene().controls):
                raise IllegalMove("The match is over.")
            table.gesture(Press(key))
            return "; ".join(self.answers)
        table.take_over()
        before = match.cursor
        table.play(match.rules.read_move(match.view(table.viewer), text))
        return self.news(before)

    def news(self, before: Position) -> str:
        match, lines = self.match, list[str]()
        position = match.cursor
        while position.seq > before.seq and position.parent:
            lines.insert(0, match.narrate(position))
            position = position.parent
        if match.ending is not None:
            lines.append(match.ending.sentence)
        return "; ".join([*lines, *self.answers]) or f"At move {match.cursor.depth}"


@contextmanager
def _seated(prefix: str) -> Iterator[_Script]:
    with Host() as host:
        match = host.open(prefix)
        match.timed = False
        match.settle()
        script = _Script(host, match)
        script.table.sync()
        match.resume()
        ranked, over = not match.unranked, match.outcome is not None
        try:
            yield script
        finally:
            for original in match.copies.unranked if match.copies else ():
                tell(f"This is a copy of the match {original.id}, which is now unranked.")
        if match.outcome is not None and not over:
            announce(host, match.id)
            if match.untimed:
                tell(standing(match))
        if ranked and match.unranked:
            tell(f"The match is now unranked, since {match.unranked}.")


def new(
    game: GameId,
    sets: Sets = None,
    seed: Seed = None,
    puzzle: PuzzleFile = None,
    index: Index = None,
    names: Names = None,
) -> None:
    """Start a match, and print its id."""
    with Host() as host:
        dealt = deal_from(rules := host.rules(game), sets, seed, puzzle, index)
        players = seat_players(host.settings.values, rules, dealt.options, names or ())
        _print_id(host.begin(dealt, players))


def _print_id(match: Match) -> None:
    print(match.id)
    warn_of_copy(match)


def move(
    match: MatchId,
    moves: Annotated[
        list[str], typer.Argument(metavar="MOVE...", help="Moves, or - to read one a line.")
    ],
) -> None:
    """Play moves, untimed; the computer answers. A line is printed once each is committed."""
    with _seated(match) as script:
        for number, text in enumerate(_typed_lines() if moves == ["-"] else moves, 1):
            try:
                print(harmless(script.play(text)), flush=True)
            except (IllegalMove, MalformedMove) as error:
                kept = f" (This was move {number}; those before it stand.)" if number > 1 else ""
                raise LudologError(f"Cannot play {text!r:.40}: {error}{kept}") from error


def _typed_lines() -> Iterator[str]:
    while line := sys.stdin.buffer.readline(MAX_MOVE_TEXT + 2):
        if text := line.decode("utf-8-sig", errors="replace").strip():
            yield text


def undo(match: MatchId) -> None:
    """Take back the last step."""
    with _seated(match) as script:
        script.table.undo()
        print(f"At move {script.match.cursor.depth}")


def redo(match: MatchId) -> None:
    """Play again the step that was taken back."""
    with _seated(match) as script:
        script.table.redo()
        print(f"At move {script.match.cursor.depth}")


def hint(
    match: MatchId,
    play: Annotated[bool, typer.Option("--play", help="Play the hint's moves too.")] = False,
    json: Json = False,
) -> None:
    """Print a hint and its moves. The match, and any that it is a copy of, is then unranked."""
    with _seated(match) as script:
        table, rules = script.table, script.match.rules
        table.take_over()
        hints: list[Hint] = []
        with progress_line() as script.progress:
            table.find_hint(hints.append)
        script.progress = None
        clues = [clue.text for clue in hints[0].clues]
        moves = [rules.write_move(move) for move in hints[0].moves]
        if play:
            table.play(Reaction(moves=hints[0].moves))
        if json:
            print_json({"clues": clues, "moves": moves})
        else:
            print(harmless("\n".join([*clues, f"Move: {' '.join(moves)}"] if moves else clues)))


def concede(
    match: MatchId,
    seat: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Who, if several people play; from 0.")
    ] = None,
) -> None:
    """Give a match up, in turn or not."""
    with _seated(match) as script:
        opened = script.match
        if seat is None and len(opened.seats) > 1:
            raise LudologError("Several people play this match. Say with --seat who gives up.")
        opened.give_up(opened.viewer if seat is None else seat)
        print(harmless(script.news(opened.cursor)))


def restart(match: MatchId) -> None:
    """Start a new match on the same setup, and print its id."""
    with Host() as host:
        old = host.open(match)
        _print_id(host.begin_again(old, restart_job(old)()))


def branch(
    match: MatchId,
    at: At = None,
    event: Annotated[
        int | None, typer.Option(metavar="SEQ", help="After this event, on any line.")
    ] = None,
    bookmark: Annotated[str | None, typer.Option(metavar="NAME", help="At a bookmark.")] = None,
) -> None:
    """Play on from a position, and print the id: a finished match gives a new one."""
    if [at, event, bookmark].count(None) != 2:
        raise LudologError("Give one of --at, --event and --bookmark.")
    with Host() as host:
        opened = host.open(match)
        record = opened.record
        if bookmark is not None:
            event = _bookmarked(opened, bookmark).seq
        if event is not None and event not in record.positions:
            raise LudologError(f"Event {event} is not a move of this match.")
        position = record.positions[event] if event is not None else record.after(at or 0)
        if opened.ended_at(position):
            tell("The match ended there, so no new one was made. Choose an earlier move.")
        _print_id(host.play_from(opened, position))


def bookmark(
    match: MatchId,
    name: Annotated[str, typer.Argument(help="By default, the move's number.")] = "",
    remove: Annotated[bool, typer.Option("--remove", help="Remove that bookmark.")] = False,
) -> None:
    """Bookmark the current position."""
    with Host() as host:
        opened = host.open(match)
        if remove:
            opened.remove_bookmark(_bookmarked(opened, name))
        else:
            opened.bookmark(name)


def _bookmarked(match: Match, name: str) -> Position:
    for seq, known in reversed(match.record.bookmarks.items()):
        if known == one_line(name):
            return match.record.positions[seq]
    raise LudologError(f"There is no bookmark {name!r:.80}. `ludolog show` lists them.")


COMMANDS = {
    command.__name__: command
    for command in (new, move, undo, redo, hint, concede, restart, branch, bookmark)
}
