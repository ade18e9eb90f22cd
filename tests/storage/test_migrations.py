import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from ludolog_storage import migrations, schema
from ludolog_storage.errors import StorageError
from ludolog_storage.log import Log
from tests.storage.test_log import chain

TRIGGERS = {
    "sqlite": "SELECT sql FROM sqlite_master WHERE type = 'trigger' ORDER BY name",
    "postgresql": "SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal",
}


def test_the_scripts_make_the_schema_that_a_new_database_gets(database_url):
    with closing(Log(database_url)) as log, log.database.transaction() as connection:
        query = TRIGGERS[connection.dialect.name]
        triggers = connection.exec_driver_sql(query).all()
        for table in inspect(connection).get_table_names():
            connection.exec_driver_sql(f"DROP TABLE {table}")
        if not log.database.sqlite:
            connection.exec_driver_sql("DROP FUNCTION events_refuse")
        migrations.run_alembic(connection)
        assert migrations.revision(connection) == schema.REVISION
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert connection.exec_driver_sql(query).all() == triggers != []


@pytest.fixture
def next_revision(tmp_path, monkeypatch):
    """Return a call that makes this version one with a further script."""

    def add(body):
        scripts = shutil.copytree(migrations.SCRIPTS, tmp_path / "scripts")
        (scripts / "versions" / "r9000.py").write_text(
            f"from alembic import op\nrevision = '9000'\ndown_revision = '{schema.REVISION}'\n"
            f"def upgrade():\n    op.execute('CREATE TABLE added (x INTEGER)')\n    {body}\n"
        )
        monkeypatch.setattr(migrations, "SCRIPTS", scripts)
        monkeypatch.setattr(schema, "REVISION", "9000")

    return add


def test_a_migration_makes_a_backup_first(database_url, next_revision, tmp_path):
    events, old = chain(3), schema.REVISION
    with closing(Log(database_url)) as log:
        log.append("a", events)
    next_revision("pass")
    with closing(Log(database_url)) as log, log.database.connected() as connection:
        assert list(log.read("a")) == events
        assert inspect(connection).has_table("added")
        if log.database.sqlite:
            with closing(sqlite3.connect(tmp_path / f"log.db.backup-{old}")) as backup:
                assert backup.execute("SELECT * FROM alembic_version").fetchall() == [(old,)]
                kept = backup.execute("SELECT count(*) FROM events").fetchone()[0]
        else:
            kept = connection.exec_driver_sql(f"SELECT count(*) FROM events_backup_{old}").scalar()
        assert kept == 3


def test_a_failed_migration_changes_nothing(database_url, next_revision):
    with closing(Log(database_url)) as log:
        old = schema.REVISION
        next_revision("op.execute('nonsense')")
        with pytest.raises(StorageError):
            Log(database_url)
        with log.database.connected() as connection:
            assert migrations.revision(connection) == old
            assert not inspect(connection).has_table("added")


def test_a_newer_database_is_refused(database_url):
    with closing(Log(database_url)) as log, log.database.connected() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '0999'")
    with pytest.raises(StorageError, match="newer Ludolog"):
        Log(database_url)


def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE events (title)")
    with pytest.raises(StorageError, match="not a Ludolog database"):
        Log(tmp_path / "other.db")


def test_opening_loads_neither_alembic_nor_the_orm(tmp_path):
    program = (
        "import sys; from ludolog_storage.log import Log; Log(sys.argv[1]); Log(sys.argv[1]);"
        "print({'alembic', 'sqlalchemy.orm'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", program, f"sqlite:///{tmp_path / 'a.db'}"]
    assert subprocess.check_output(command, text=True).strip() == "set()"
