"""Queries over the list of matches, for what ranks and counts."""

from collections.abc import Collection, Sequence
from functools import cache

from sqlalchemy import ColumnElement, exists, func, or_, select

from ludolog_storage.database import Database
from ludolog_storage.log import Row
from ludolog_storage.schema import events, matches

_MOST_LISTED = 500


def related(
    database: Database, kinds: tuple[str, ...], near: Collection[Row] | None = None
) -> tuple[list[Row], list[tuple[str, str]]]:
    """Return the rows that share a root, or a game and day, or have local facts of these kinds.

    With them come those facts, each as a match's id and a payload, in the order of their streams.
    `near` may narrow the answer to the roots and days of some rows.
    """
    where = [_is_related(kinds)]
    if near is not None and len(near) <= _MOST_LISTED:
        roots, days = {row["root"] for row in near}, {row["day"] for row in near} - {""}
        where.append(matches.c.root.in_(roots) | matches.c.day.in_(days))
    with database.connected() as connection:
        rows = connection.execute(select(matches).where(*where)).mappings().all()
        if not rows:
            return [], []
        facts = select(matches.c.id, events.c.payload).where(*where, _is_fact(kinds))
        found = connection.execute(facts.order_by(events.c.seq)).all()
        return [dict(row) for row in rows], [(match, payload) for match, payload in found]


def ends(database: Database) -> Sequence[tuple[str, str, str]]:
    """Return the id, last hash and source of each finished match."""
    query = select(matches.c.id, matches.c.head, matches.c.source)
    with database.connected() as connection:
        found = connection.execute(query.where(matches.c.outcome.is_not(None))).all()
    return [(match, head, source) for match, head, source in found]


def open_matches(database: Database, game: str, origins: Collection[str]) -> list[str]:
    """Return the ids of a game's open matches of these origins, with no help and no source."""
    dealt = or_(*(matches.c.header.contains(f'"origin":"{origin}"') for origin in origins))
    query = select(matches.c.id).filter_by(game=game, helped="", source="", outcome=None)
    with database.connected() as connection:
        return list(connection.scalars(query.where(dealt)))


def hints(database: Database) -> dict[str, int]:
    """Count the hints of each match that had any."""
    helped = select(matches.c.id).where(matches.c.helped != "")
    is_hint = (events.c.kind == "helped") & events.c.payload.contains('"how":"hint"')
    query = select(events.c.stream, func.count()).where(events.c.stream.in_(helped), is_hint)
    with database.connected() as connection:
        return {row[0]: row[1] for row in connection.execute(query.group_by(events.c.stream))}


def _is_fact(kinds: tuple[str, ...]) -> ColumnElement[bool]:
    return (events.c.stream == matches.c.id + "/local") & events.c.kind.in_(kinds)


@cache
def _is_related(kinds: tuple[str, ...]) -> ColumnElement[bool]:
    this, other = matches.c, matches.alias().c
    same_day = exists().where(other.id != this.id, other.day == this.day, other.game == this.game)
    return (
        exists().where(other.id != this.id, other.root == this.root)
        | ((this.day != "") & same_day)
        | exists().where(_is_fact(kinds)).correlate(matches)
    )
