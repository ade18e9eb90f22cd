"""Tells the matches that can be exported from the damaged ones."""

from collections.abc import Sequence

from ludolog.base.errors import BadRecord, DamagedDatabase
from ludolog.base.progress import Progress
from ludolog.matches.library import Library
from ludolog.matches.summary import Summary
from ludolog_storage.chain import checked
from ludolog_storage.errors import BrokenChain


class Damage(str):
    """A note that a match was left out because it is damaged."""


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
            notes.append(Damage(f"{match.id} was left out. It is damaged: {fault}."))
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
    return (
        "" if head == match.head else "its row in the list is wrong; `ludolog rebuild` mends that"
    )
