"""Brings a database to the current revision."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect

from ludolog_storage import schema
from ludolog_storage.errors import StorageError
from ludolog_storage.spare import unused_name

SCRIPTS = Path(__file__).parent


def revision(connection: Connection) -> str | None:
    """Return the database's revision, or `None` if it has no log yet."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return None if found is None else str(found)


def migrate(connection: Connection, where: str) -> None:
    """Create or upgrade the schema, inside the caller's write transaction."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('ludolog schema'))")
    current = revision(connection)
    if current is None:
        _create(connection, where)
    elif current > schema.REVISION or not current.isdecimal():
        raise StorageError(
            f"The database {where} was made by a newer Ludolog (schema {current}). "
            "Upgrade Ludolog to open it."
        )
    elif current < schema.REVISION:
        _back_up(connection, current)
        run_alembic(connection)


def run_alembic(connection: Connection) -> None:
    """Run every script that is due. Alembic is slow to import, so nothing else loads it."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    config.set_main_option("sourceless", "true")  # Android ships only bytecode.
    command.upgrade(config, "head")


def _create(connection: Connection, where: str) -> None:
    """Make what the scripts would, without the wait for Alembic at the first start."""
    taken = set(inspect(connection).get_table_names()) & set(schema.metadata.tables)
    if taken:
        raise StorageError(f"{where} is not a Ludolog database: it has a table '{min(taken)}'.")
    schema.metadata.create_all(connection)
    for statement in (
        *schema.TRIGGERS[connection.dialect.name],
        "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)",
        f"INSERT INTO alembic_version VALUES ('{schema.REVISION}')",
    ):
        connection.exec_driver_sql(statement)


def _back_up(connection: Connection, current: str) -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"CREATE TABLE events_backup_{current} AS TABLE events")
        return
    path = Path(str(connection.engine.url.database))
    backup = unused_name(path, f"backup-{current}")
    # A connection that holds the write lock cannot be a backup's source, but another can read.
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(backup)) as target:
        source.backup(target)
