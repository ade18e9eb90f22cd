"""The `serve` command."""

import gc
import logging
import os
import signal
from pathlib import Path
from threading import Event
from typing import Annotated

import typer

from ludolog.api import LudologError
from ludolog.base.folders import Folders
from ludolog.cli.output import tell
from ludolog.host import Host


def serve(
    bind: Annotated[
        str, typer.Option("--host", metavar="H", help="Where to listen; 0.0.0.0 is everywhere.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="8642 by default; 0 takes a free one."),
    ] = None,
    cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A PEM certificate chain, for TLS.")
    ] = None,
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its key, if that is in another file.")
    ] = None,
) -> None:
    """Serve races and duels, with no display. It prints the address that players join."""
    from ludolog.network import addresses, protocol, server

    if key and not cert:
        raise LudologError("--key goes with --cert.")
    if not bind.strip():
        raise LudologError("--host is empty. Give 0.0.0.0 to listen everywhere.")
    tls = server.tls_context(cert, key) if cert else None
    folders = Folders.default()
    host = Host(folders, os.environ.get("LUDOLOG_DATABASE_URL") or server.own_database(folders))
    for problem in host.catalog.problems:
        tell(problem)
    logging.basicConfig(format="%(asctime)s %(message)s")
    stopping = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    port = protocol.DEFAULT_PORT if port is None else port
    with server.Server(host, bind, port, tls=tls) as running:
        gc.freeze()  # A full collection holds up every player, so spare it the imported modules.
        for name in addresses.reachable_at(bind):
            print(addresses.written(name, running.port, tls is not None), flush=True)
        tell(f"Serving {', '.join(host.catalog.games)} from {host.library.log.database.where}.")
        if tls is None and not bind.startswith(("127.", "::1", "localhost")):
            tell("Without --cert, anyone on the way can read the games and take a player's seat.")
        tell("Players make a room here from the Together screen. Ctrl+C stops the server.")
        while not stopping.wait(1):  # On Windows, a wait with no end takes no signal.
            pass


COMMANDS = {"serve": serve}
