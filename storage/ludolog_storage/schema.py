"""The tables and triggers of the current revision."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

REVISION = "0001"

metadata = MetaData()

events = Table(
    "events",
    metadata,
    Column("stream", Text, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("payload", Text, nullable=False),
    Column("at", Text, nullable=False),
    Column("clock", BigInteger, nullable=False),
    Column("hash", Text, nullable=False),
    sqlite_with_rowid=False,
)

# A projection, written in the same transaction as the events that it sums up.
matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("root", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("day", Text, nullable=False),
    Column("started", Text, nullable=False),
    Column("header", Text, nullable=False),
    Column("updated", Text, nullable=False),
    Column("head", Text, nullable=False),
    Column("events", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("clock", BigInteger, nullable=False),
    Column("helped", Text, nullable=False),
    Column("outcome", Text),
    Column("name", Text, nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("source", Text, nullable=False),
    Index("matches_by_root", "root"),
    Index("matches_by_day", "day"),
    Index("matches_by_update", "updated", "id"),
)

TRIGGERS = {
    "sqlite": (
        "CREATE TRIGGER events_no_update BEFORE UPDATE ON events "
        "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END",
        "CREATE TRIGGER events_no_delete BEFORE DELETE ON events "
        "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END",
        # INSERT OR REPLACE deletes a row without firing the delete trigger.
        "CREATE TRIGGER events_no_replace BEFORE INSERT ON events "
        "WHEN EXISTS (SELECT 1 FROM events WHERE stream = NEW.stream AND seq = NEW.seq) "
        "BEGIN SELECT RAISE(ABORT, 'events are append-only: already written'); END",
    ),
    "postgresql": (
        "CREATE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE EXCEPTION 'events are append-only'; END $$",
        "CREATE TRIGGER events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events "
        "FOR EACH STATEMENT EXECUTE FUNCTION events_refuse()",
    ),
}
