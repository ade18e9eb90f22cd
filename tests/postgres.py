"""A private PostgreSQL server on loopback, for tests and benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def programs():
    """Return the folder of the server's programs, or None. Debian keeps them off the PATH."""
    debians = Path("/usr/lib/postgresql").glob("*/bin/initdb") if os.name == "posix" else ()
    found = sorted(debians) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).resolve().parent


@contextmanager
def server():
    """Run a server with no data, and yield its URL without a database name."""
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # It refuses root.
    with tempfile.TemporaryDirectory(prefix="ludolog-pg-") as folder, socket.socket() as probe:
        if user:
            shutil.chown(folder, user)
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()

        def run(program, *arguments):
            command = [programs() / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "ludolog", "-A", "trust", "-E", "UTF8", "--no-sync")
        flags = f"-h 127.0.0.1 -p {port} -c unix_socket_directories="
        run("pg_ctl", "-o", flags, "-l", f"{folder}/log", "-w", "start")
        try:
            yield f"postgresql://ludolog@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "-m", "immediate", "-w", "stop")


def new_database(server_url):
    """Create an empty database, and return its URL."""
    import psycopg

    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(f"{server_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url}/{name}"
