"""The host: one user's games, matches and settings."""

import os
import secrets
from collections.abc import Sequence
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from attrs import evolve

from ludolog.api import Options, Player
from ludolog.base import payloads
from ludolog.base.errors import BadRecord, DatabaseError
from ludolog.base.folders import Folders
from ludolog.base.progress import Progress
from ludolog.base.settings import SettingsFile
from ludolog.base.words import one_line
from ludolog.engine.dealing import Deal, deal
from ludolog.engine.rules import Rules
from ludolog.host.seating import seat_players
from ludolog.matches.copies import Copies
from ludolog.matches.library import Library
from ludolog.matches.match import Match
from ludolog.matches.playback import Playback
from ludolog.matches.record import Header, Position, Record
from ludolog.plugins.discovery import Catalog, discover, optional_plugins
from ludolog_storage.chain import follow


class Host:
    """One user's games, matches and settings, each opened when first needed, or once unpickled."""

    def __init__(
        self,
        folders: Folders | None = None,
        database: str | Path | None = None,
        bundled_only: bool | None = None,
    ) -> None:
        self.folders = folders or Folders.default()
        self.personal = self.folders
        """Where the player's own settings and seats in rooms are. A paired device has its own."""
        self.database = database or os.environ.get("LUDOLOG_DATABASE_URL") or self.folders.database
        if bundled_only is None:
            bundled_only = bool(os.environ.get("LUDOLOG_NO_PLUGINS"))
        self.bundled_only = bundled_only

    def __reduce__(self) -> tuple[Any, ...]:
        return Host, (self.folders, self.database, self.bundled_only)

    def __enter__(self) -> "Host":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the database, until it is next needed."""
        if library := self.__dict__.pop("library", None):
            library.log.close()

    @cached_property
    def settings(self) -> SettingsFile:
        return SettingsFile(self.personal.settings, partial(optional_plugins, self.folders))

    @cached_property
    def catalog(self) -> Catalog:
        return discover(self.folders, self.settings.values.disabled_plugins, self.bundled_only)

    @cached_property
    def library(self) -> Library:
        if isinstance(self.database, Path):
            folder = self.database.parent
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise DatabaseError(f"Cannot make {folder}: {error.strerror}.") from error
        return Library(self.database)

    @property
    def computer(self) -> "Host":
        """The host whose settings switch the plugins: this one, unless it is a paired device's."""
        return self

    def rediscover(self) -> None:
        """Look for plugins again, after one was installed, removed or switched."""
        self.__dict__.pop("catalog", None)

    def rules(self, game: str) -> Rules:
        return self.catalog.rules(game)

    def new(self, game: str, options: Options | None = None, seed: int | None = None) -> Match:
        """Deal and begin in one slow call."""
        return self.begin(deal(self.rules(game), options or {}, seed))

    def begin(self, dealt: Deal, players: Sequence[Player] | None = None) -> Match:
        """Start a match. Its clock stands until `resume`."""
        return self._begin(dealt, players, [])

    def begin_again(self, match: Playback, dealt: Deal) -> Match:
        """Start a match with another's players, as on the deal that `restart_job` gives."""
        return self._begin(dealt, match.players, [])

    def open(self, prefix: str) -> Match:
        """Load a match by its id, or a unique start of it."""
        summary = self.library.find(prefix)
        rules = self.rules(summary.header.game)
        try:
            record = Record(self.library.events(summary.id))
        except BadRecord as error:
            raise BadRecord(f"The match {summary.id} is damaged: {error}.") from error
        try:
            match = Match(record, rules, summary.id, self.library, summary.source)
        except BadRecord as error:
            raise BadRecord(
                f"The match {summary.id} is whole, but this version of '{rules.info.id}' cannot "
                f"replay it: {str(error).rstrip('.')}."
            ) from error
        match.tie(Copies(self.library, match, summary.source), summary.overruled)
        return match

    def play_from(self, match: Playback, position: Position) -> Match:
        """Carry on from a position: on a branch if the match is open, else in a new match.

        Where the match ended by its rules there is nothing to play, and it is itself the answer.
        """
        if isinstance(match, Match) and match.outcome is None:
            match.jump(position)
            return match
        if isinstance(match, Match) and match.ended_at(position):
            return match
        line = position.line()[1:]
        origin = "continued" if line or match.rules.secrets else "restart"
        dealt = same_deal(match, origin)
        if line:  # Half a run neither solves a collection's puzzle nor races a ghost.
            dealt = evolve(dealt, collection="", puzzle=0, ghost=None)
        return self._begin(dealt, match.players, line)

    def _begin(self, dealt: Deal, players: Sequence[Player] | None, line: list[Position]) -> Match:
        rules, library = self.rules(dealt.game), self.library
        with library.transaction():
            header = Header(
                game=dealt.game,
                title=rules.info.title,
                rules=rules.info.rules_version,
                options=dict(dealt.options),
                label=one_line(dealt.label),
                players=tuple(players or seat_players(self.settings.values, rules, dealt.options)),
                origin=dealt.origin,
                day=dealt.day,
                late=dealt.late,
                collection=dealt.collection,
                puzzle=dealt.puzzle,
            )
            if dealt.origin == "daily":
                header = evolve(header, origin=_daily_origin(library, header))
            more = {"number": dealt.number, "ghost": payloads.plain(dealt.ghost)}
            payload = {
                "header": payloads.plain(header),
                "setup": rules.plain(dealt.setup),
                "seed": dealt.seed,
                # Two matches on one setup must not share a chain.
                "nonce": secrets.token_hex(8),
                **{key: value for key, value in more.items() if value is not None},
            }
            events = [follow(None, "started", payload)]
            try:
                record = Record(events)
                match = Match(record, rules, library.add(events, record).id, library)
            except BadRecord as error:
                raise rules.fault(f"a new match cannot start: {error}") from error
            match.extend([(p.seat, p.move) for p in line], joins=[p.joined for p in line])
        match.tie(Copies(library, match), "")
        return match


def restart_job(match: Playback) -> "partial[Deal]":
    """Return a slow call that gives the deal for a restart."""
    return partial(_restart, match.rules, same_deal(match, "restart"))


def _restart(rules: Rules, old: Deal, progress: Progress | None = None) -> Deal:
    if not rules.redeals:
        return old
    return evolve(deal(rules, old.options, progress=progress), origin="restart")


def same_deal(match: Playback, origin: str) -> Deal:
    """Return a match's own deal, for another try."""
    header = match.header
    return Deal(
        game=header.game,
        options=header.options,
        label=header.label,
        setup=match.setup,
        seed=match.record.seed,
        origin=origin,
        day=header.day,
        late=header.late or "" < header.day < date.today().isoformat(),
        collection=header.collection,
        puzzle=header.puzzle,
        number=match.record.number,
        ghost=match.record.ghost,
    )


def _daily_origin(library: Library, header: Header) -> str:
    found = library.summaries(game=header.game, day=header.day)
    sources = {match.source for match in found if match.header.same_daily(header)}
    return "daily-again" if "" in sources else "daily-imported" if sources else "daily"
