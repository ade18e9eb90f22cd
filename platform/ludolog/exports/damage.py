"""Tells the matches that can be exported from the damaged ones."""

from collections.abc import Sequence

from ludolog.base.errors import BadRecord, DamagedDatabase, DatabaseError
from ludolog.base.progress import Progress
from ludolog.base.words import one_line
from ludolog.matches.library import Library
from ludolog.matches.summary import Summary, from_row
from ludolog_storage.chain import checked
from ludolog_storage.errors import BrokenChain, StorageError

_WRONG_ROW = "its row in the list is wrong; `ludolog rebuild` mends that"


class Damage(str):
    """A note that a match was left out because it is damaged."""


def _left_out(match_id: str, fault: str) -> Damage:
    return Damage(f"{one_line(match_id)} was left out. It is damaged: {fault}.")


def every_match(library: Library) -> tuple[list[Summary], list[str]]:
    """Return the matches, and a `Damage` for each that cannot be listed.

    Unlike `Library.summaries` it reads the list alone, and so outlasts a bad page of events.
    """
    try:
        rows = library.log.rows()
    except StorageError as error:
        raise DatabaseError(str(error)) from error
    matches, notes = [], list[str]()
    for row in rows:
        try:
            matches.append(from_row(row))
        except (ValueError, TypeError):
            notes.append(_left_out(str(row["id"]), _WRONG_ROW))
    return matches, notes


def sift(
    library: Library, matches: Sequence[Summary], progress: Progress
) -> tuple[list[Summary], list[str]]:
    """Return the sound matches, and a `Damage` for each other one. One alone raises instead."""
    unique = {match.id: match for match in matches}.values()
    sound, notes = [], list[str]()
    for match in unique:
        if not (fault := _fault(library, match, progress)):
            sound.append(match)
        elif len(unique) == 1:
            raise BadRecord(f"The match {match.id} is damaged: {fault}.")
        else:
            notes.append(_left_out(match.id, fault))
    return sound, notes


def _fault(library: Library, match: Summary, progress: Progress) -> str:
    length, head = 0, ""
    try:
        for event in checked(library.events(match.id, 0, match.events)):
            if event.seq % 1000 == 0:
                progress(None, "Checking")
            length, head = event.seq + 1, event.hash
    except BrokenChain as error:
        return str(error)
    except DamagedDatabase:
        return "the database cannot read it"
    if length < match.events:
        return f"its events from {length} on are missing"
    return "" if head == match.head else _WRONG_ROW
