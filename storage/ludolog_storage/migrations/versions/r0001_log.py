"""Create the log and the list of matches. Like every script, it never changes once released."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

revision = "0001"
down_revision = None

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


def upgrade() -> None:
    op.create_table(
        "events",
        Column("stream", Text, primary_key=True),
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("kind", Text, nullable=False),
        Column("payload", Text, nullable=False),
        Column("at", Text, nullable=False),
        Column("clock", BigInteger, nullable=False),
        Column("hash", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "matches",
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
    )
    op.create_index("matches_by_root", "matches", ["root"])
    op.create_index("matches_by_day", "matches", ["day"])
    op.create_index("matches_by_update", "matches", ["updated", "id"])
    for statement in TRIGGERS[op.get_bind().dialect.name]:
        op.execute(statement)
