"""The matches in a log: their list, their events and the local facts about them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ludolog.api import LudologError
from ludolog.base.errors import BadRecord, DamagedDatabase, DatabaseError, MatchChanged
from ludolog.base.words import counted, one_line
from ludolog.matches import ranking, summary
from ludolog.matches.record import RANKED_ORIGINS, Record
from ludolog.matches.summary import Summary
from ludolog_storage.chain import Event, checked, follow, now, stamp
from ludolog_storage.errors import BrokenChain, Conflict, Damaged, StorageError

ID_LENGTH = 12
ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")


class Arrival(NamedTuple):
    """What became of a record that was added."""

    id: str
    result: Literal["new", "unchanged", "extended", "diverged"]


def arrivals_in_words(counts: Mapping[Any, int], if_new: str) -> list[str]:
    """Say how many matches came to each result, as in "2 matches already here"."""
    words = {
        "new": if_new,
        "extended": "brought up to date",
        "diverged": "kept beside a copy that went another way",
        "updated": "updated",
        "unchanged": "already here",
    }
    return [
        f"{counted(counts[it], 'match', 'matches')} {words[it]}" for it in words if it in counts
    ]


def _ours(error: StorageError) -> LudologError:
    if isinstance(error, Conflict):
        return MatchChanged(
            "This match was just changed in another window or program, so that was not played."
        )
    return (DamagedDatabase if isinstance(error, Damaged) else DatabaseError)(str(error))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise _ours(error) from error


class Library:
    """Lists, reads and adds matches, with no plugin. A storage failure is a `DatabaseError`."""

    def __init__(self, place: str | Path) -> None:
        from ludolog_storage.log import Log  # SQLAlchemy is slow to import.

        with _explained():
            self.log = Log(place)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all the writes inside as one. If that fails, open the matches written anew."""
        with _explained(), self.log.transaction():
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Have all the reads inside see one moment, while other programs go on writing."""
        with _explained(), self.log.snapshot():
            yield

    # The list

    def summaries(
        self, *, limit: int | None = None, offset: int = 0, **filters: Any
    ) -> list[Summary]:
        """Return matches, the last played first.

        The filters are `game`, `finished`, `archived`, `begun`, `collected`, `daily`, `day`, and
        the datetimes `since` and `until`. One that is `None` lets all through.
        """
        rows = self.rows(limit, offset, **filters)
        judged = self.related(rows) if rows else {}
        return [judged.get(row["id"]) or _summary(row) for row in rows]

    def rows(
        self, limit: int | None = None, offset: int = 0, **filters: Any
    ) -> Sequence[Mapping[str, Any]]:
        """Return what `summaries` are made from, which is quicker."""
        with _explained():
            return self.log.rows(limit, offset, **_stored_times(filters))

    def related(self, near: Sequence[Mapping[str, Any]] | None = None) -> dict[str, Summary]:
        """Return, by id, the matches whose rank may hang on others or on local facts."""
        from ludolog_storage.related import related

        with _explained():
            rows, facts = related(self.log.database, tuple(ranking.FACTS), near)
        found = ranking.judged([*map(_summary, rows)], facts, self._helped_at)
        return {match.id: match for match in found}

    def kin(self, record: Record) -> list[Summary]:
        """Return the `related` matches that have a record's root, or are at its daily puzzle."""
        root, header = record.first.hash, record.header
        found = self.related([{"root": root, "day": header.day}]).values()
        return [it for it in found if it.root == root or it.header.same_daily(header)]

    def hints(self) -> dict[str, int]:
        """Return how many hints were taken, by the id of each match that had any."""
        from ludolog_storage.related import hints

        with _explained():
            return hints(self.log.database)

    def open_deals(self, game: str) -> list[str]:
        """Return the ids of a game's open matches that rank, unless another overrules them."""
        from ludolog_storage.related import open_matches

        with _explained():
            return open_matches(self.log.database, game, RANKED_ORIGINS)

    def ends(self) -> Sequence[tuple[str, str, str]]:
        """Return the id, head and source of each finished match, quickly."""
        from ludolog_storage.related import ends

        with _explained():
            return ends(self.log.database)

    def _helped_at(self, match: Summary) -> str:
        return next((e.at for e in self.events(match.id) if e.kind == "helped"), match.updated)

    def count(self, **filters: Any) -> int:
        with _explained():
            return self.log.count(**_stored_times(filters))

    def games(self) -> dict[str, str]:
        """Return the title of each game that has a match, installed or not, by its id."""
        with _explained():
            games = self.log.games()
        return {game: self.summaries(game=game, limit=1)[0].header.title for game in games}

    def find(self, prefix: str) -> Summary:
        """Return the one match whose id starts so."""
        wanted = prefix.strip().lower()
        found = []
        if ID.fullmatch(wanted):
            found = self.summaries(id=wanted)
        elif re.fullmatch("[0-9a-f]+", wanted):
            found = self.summaries(prefix=wanted, limit=6)
        if not found:
            raise LudologError(f"There is no match {prefix!r:.60}. `ludolog list` shows them.")
        if len(found) > 1:
            ids = ", ".join(match.id for match in found)
            raise LudologError(f"{prefix!r} is ambiguous: it starts the ids {ids}.")
        return found[0]

    def ids(self) -> list[str]:
        """Return every match in the log itself, whatever the list says."""
        with _explained():
            return [stream for stream in self.log.streams() if ID.fullmatch(stream)]

    def fresh_row(self, match_id: str, record: Record) -> dict[str, Any]:
        """Return what a match's row should be."""
        try:
            return summary.full_row(match_id, record, list(checked(self._facts(match_id))))
        except BrokenChain as error:
            raise BadRecord(f"in its local facts, {error}") from error

    def rebuild(self, match_id: str) -> None:
        """Make a match's row again from its events."""
        with self.transaction():
            self.log.put_row(self.fresh_row(match_id, Record(self.events(match_id))))

    # Events

    def events(self, match_id: str, first: int = 0, stop: int | None = None) -> Iterator[Event]:
        """Yield a match's events, in little memory however many there are."""
        with _explained():
            yield from self.log.read(match_id, first, stop)

    def append(self, match_id: str, events: Sequence[Event], moves: int) -> None:
        """Add events after which the current line has `moves` moves."""
        try:
            self.log.append(match_id, events, match_id, summary.changes(events, moves))
        except StorageError as error:
            raise _ours(error) from error

    def add(self, events: Sequence[Event], record: Record, source: str = "") -> Arrival:
        """Add a whole record, which is told from those already here by its chain."""
        with self.transaction():
            copies = [*map(_summary, self.log.copies(events[0].hash))]
            for copy in copies:
                same = self.log.event(copy.id, events[-1].seq)
                if same is not None and same.hash == events[-1].hash:
                    return Arrival(copy.id, "unchanged")
            for copy in copies:
                if copy.events < len(events) and events[copy.events - 1].hash == copy.head:
                    arrival, known = Arrival(copy.id, "extended"), copy.events
                    break
            else:
                match_id = self._unused_id(events[-1 if copies else 0].hash)
                arrival, known = Arrival(match_id, "diverged" if copies else "new"), 0
            self.log.append(arrival.id, events[known:])
            if source:
                self._add_fact(arrival.id, "arrived", source=source)
            self.log.put_row(self.fresh_row(arrival.id, record))
            if source and (copies or record.header.day) and (record.helped or record.outcome):
                for match in self.kin(record):
                    if match.outcome is None and not match.unranked:
                        self.note_copy(match.id, record, "helped" if record.helped else "finished")
        return arrival

    # Local facts, in a stream of their own that is never exported

    def rename(self, match_id: str, name: str) -> None:
        self._add_fact(match_id, "named", name=one_line(name))

    def archive(self, match_id: str, archived: bool = True) -> None:
        self._add_fact(match_id, "archived", archived=archived)

    def take_up(self, match_id: str) -> Summary:
        """Return a match that is to be played on, and so is archived no longer."""
        if (match := self.find(match_id)).archived and match.outcome is None:
            self.archive(match.id, False)
        return match

    def strike(self, match_id: str, tables: Iterable[str], struck: bool = True) -> None:
        """Keep a match out of the score tables with these keys, or let it back in."""
        self._add_fact(match_id, "struck", **{f"struck:{key}": struck for key in tables})

    def note_copy(self, match_id: str, copy: Record, how: str) -> None:
        """Unrank an open match, since a copy of it was "helped", "finished" or "played"."""
        self._add_fact(match_id, "copied", **{f"copied:{how}:{copy.first.hash[:ID_LENGTH]}": now()})

    def _facts(self, match_id: str) -> Iterator[Event]:
        return self.events(f"{match_id}/local")

    def _add_fact(self, match_id: str, kind: str, **payload: Any) -> None:
        with self.transaction():
            fact = follow(max(self._facts(match_id), default=None), kind, payload)
            self.log.append(f"{match_id}/local", [fact], match_id, summary.columns_of(payload))

    def _unused_id(self, seed: str) -> str:
        """Ids come from the chain, so a match has the same one wherever it is imported."""
        while self.log.length(seed[:ID_LENGTH]):
            seed = sha256(seed.encode()).hexdigest()
        return seed[:ID_LENGTH]


def _summary(row: Mapping[str, Any]) -> Summary:
    try:
        return summary.from_row(row)
    except (ValueError, TypeError) as error:
        raise DatabaseError(
            "The list of matches is damaged. `ludolog rebuild` makes it again from the log."
        ) from error


def _stored_times(filters: dict[str, Any]) -> dict[str, Any]:
    return {name: stamp(it) if isinstance(it, datetime) else it for name, it in filters.items()}
