"""Checks the log, and recovers from damage."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ludolog.api import LudologError
from ludolog.base.errors import BadRecord, DatabaseError
from ludolog.host import Host
from ludolog.matches import summary
from ludolog.matches.playback import Playback
from ludolog.matches.record import Record


class Verdict(NamedTuple):
    id: str
    fault: str = ""
    missing_game: str = ""
    """The game, if it is not installed and so only the chain was checked."""


def verify(host: Host) -> Iterator[Verdict]:
    """Check each match's chain, its moves and its row in the list."""
    library = host.library
    with library.transaction():
        listed = {match.id: match for match in library.summaries()}
        ids = sorted({*listed, *library.ids()})
    for match_id in ids:
        row = listed.get(match_id)
        try:
            record = Record(library.events(match_id))
            rules = host.catalog.games.get(record.header.game)
            if rules is not None:
                Playback(record, rules, strict=True)
            if row is not None and record.last.seq + 1 < row.events:
                raise BadRecord(f"its events from {record.last.seq + 1} on are missing")
            fresh = summary.from_row(library.fresh_row(match_id, record))
            # Another program may be playing it, and then the row is merely old.
            if fresh != row and (row is None or row == library.find(match_id)):
                raise BadRecord("its row in the list is wrong; `ludolog rebuild` mends that")
        except DatabaseError:
            raise
        except LudologError as error:
            yield Verdict(match_id, str(error))
        else:
            yield Verdict(match_id, missing_game="" if rules else record.header.game)


def rebuild(host: Host) -> Iterator[Verdict]:
    """Make the list of matches again from the events."""
    for match_id in host.library.ids():
        try:
            host.library.rebuild(match_id)
        except BadRecord as error:
            yield Verdict(match_id, str(error))
        else:
            yield Verdict(match_id)


def recover(host: Host) -> tuple[Path, int]:
    """Recover a damaged SQLite file. Return where the old one is, and how many matches were saved.

    `recovery.recover` also says what was lost.
    """
    from ludolog.host import recovery

    report = recovery.recover(host)
    recovery.dismiss(host)
    return Path(report.kept), report.matches
