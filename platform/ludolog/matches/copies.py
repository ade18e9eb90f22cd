"""Finds the open, ranked matches of which a match is a copy, and unranks them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from ludolog.api import Game, LudologError
from ludolog.base.errors import DatabaseError
from ludolog.matches.library import Library
from ludolog.matches.playback import Playback
from ludolog.matches.record import Record, why_unranked
from ludolog.matches.summary import Summary


class Copies:
    """Ties one match to its originals: the other matches on its setup that are open and rank."""

    def __init__(self, library: Library, match: Playback, source: str = "") -> None:
        self._library, self._match = library, match
        # The only copies that such a match can be of share its root or day: see `ranking`.
        self._dealt = not why_unranked(match.header.origin, "", source)
        self._known: dict[str, bool] = {}
        self.unranked: list[Summary] = []
        """The originals that this match has unranked since it was opened."""

    def originals(self) -> list[Summary]:
        library, match = self._library, self._match
        if self._dealt:
            ids = [it.id for it in library.kin(match.record)]
        else:
            ids = library.open_deals(match.header.game)
        found = (library.find(it) for it in ids if it != match.id and self._is_same(it))
        return [it for it in found if it.outcome is None and not it.unranked]

    @contextmanager
    def giving_away(self, how: str) -> Iterator[None]:
        """Unrank the originals, in one transaction with the writes inside."""
        with self._library.transaction():
            originals = self.originals()
            yield
            for original in () if self._dealt else originals:
                self._library.note_copy(original.id, self._match.record, how)
        self.unranked += originals

    def overruled(self) -> str:
        """Return the match's own `Summary.overruled`, as of now."""
        kin = self._library.kin(self._match.record) if self._dealt else ()
        return next((it.overruled for it in kin if it.id == self._match.id), "")

    def _is_same(self, other_id: str) -> bool:
        if other_id not in self._known:
            try:
                first = Record(self._library.events(other_id, 0, 1))
                self._known[other_id] = self._is_same_setup(first)
            except DatabaseError:
                raise
            except LudologError:  # A match that cannot be opened cannot be won.
                self._known[other_id] = False
        return self._known[other_id]

    def _is_same_setup(self, record: Record) -> bool:
        match, rules = self._match, self._match.rules
        # All duels may start alike: there, what chance and the computer do is part of the setup.
        drawn = rules.info.seats > 1 or rules.can(Game.chance)
        if drawn and record.seed != match.record.seed:
            return False
        other = Playback(record, rules)
        if drawn or rules.secrets:
            return bool(other.setup == match.setup)
        # A setup from a file may lack what a dealt one has, such as its solution.
        return _start(other) == self._own_start

    @cached_property
    def _own_start(self) -> str:
        return _start(self._match)


def _start(match: Playback) -> str:
    return match.rules.position(match.view(0, match.record.root))
