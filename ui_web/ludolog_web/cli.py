"""The `web` commands."""

import gc
import logging
import signal
from collections.abc import Callable
from pathlib import Path
from threading import Event, Timer
from typing import Annotated

import typer

from ludolog.api import LudologError
from ludolog.base.folders import Folders
from ludolog.cli.output import print_json, print_table, tell
from ludolog.host import Host


def serve(
    bind: Annotated[
        str, typer.Option("--host", metavar="H", help="Where to listen; 0.0.0.0 is everywhere.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="8643 by default; 0 takes a free one."),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="Another name of this computer."),
    ] = None,
) -> None:
    """Serve the app to browsers. It prints the link that pairs a device."""
    from ludolog.host.backup import rolling
    from ludolog_web.serving.gateway import WebGateway
    from ludolog_web.serving.sockets import DEFAULT_PORT

    if not bind.strip():
        raise LudologError("--host is empty. Give 0.0.0.0 to listen everywhere.")
    stopping = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    logging.basicConfig(format="%(asctime)s %(message)s")
    with Host() as host:
        where = host.library.log.database.where
        gateway = WebGateway(host, bind, DEFAULT_PORT if port is None else port, names or ())
        stop_backups = rolling.start(host, _after)
        try:
            gateway.admit(True)
            links = gateway.pairing_links()
            print(*links, sep="\n", flush=True)
            _explain(host, links[0], where)
            gc.freeze()  # A full collection holds up every player, so spare it the modules.
            while not stopping.wait(1):  # On Windows, a wait with no end takes no signal.
                if links != (links := gateway.pairing_links()):
                    print(*links, sep="\n", flush=True)
        finally:
            stop_backups()
            gateway.close()


def _after(seconds: float, action: Callable[[], object]) -> Callable[[], None]:
    timer = Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer.cancel


def _explain(host: Host, link: str, database: str) -> None:
    import sys

    import segno

    from ludolog.present.dialogs.links import only_here

    for problem in host.catalog.problems:
        tell(problem)
    if only_here(link):
        tell("Only this computer can open that link. For a tablet, add --host 0.0.0.0.")
    elif sys.stderr.isatty():
        segno.make_qr(link).terminal(sys.stderr, border=2)
    tell(f"Whoever has the link can play, and see the matches in {database}. Ctrl+C stops.")


def build(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or an old build's.")],
    runtime: Annotated[
        Path | None,
        typer.Option("--pyodide", metavar="FOLDER", help="Take Pyodide from here, not from npm."),
    ] = None,
) -> None:
    """Write the offline app, with your plugins, as a static site."""
    from ludolog_web.building import packages, pyodide, site

    site.check_folder(folder)
    with Host() as host:
        files = pyodide.from_folder(runtime) if runtime else pyodide.from_npm(host.folders.cache)
        gathered = packages.gather(host.catalog)
    site.write(site.site_files(gathered, files), folder)
    for name, why in gathered.left_out.items():
        tell(f"The plugin {name} is left out: {why}.")
    print(f"Wrote the offline app to {folder}. Put that folder on any HTTPS host.")


def devices(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the devices that are paired with this computer."""
    from ludolog_web.serving.pairing import Pairing

    keys = "id", "player", "kind", "paired"
    rows = [[getattr(it, key) for key in keys] for it in Pairing(Folders.default()).devices()]
    if as_json:
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    elif rows:
        print_table([[key.upper() for key in keys], *rows])
    else:
        tell("No device is paired. `ludolog web serve` prints the link that pairs one.")


def revoke(
    device: Annotated[
        str | None, typer.Argument(metavar="[DEVICE]", help="Its id, or the start of that.")
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Revoke every device.")] = False,
) -> None:
    """Shut a device out, and change the pairing link. With no device, only the link changes."""
    from ludolog_web.serving.pairing import Pairing

    pairing = Pairing(Folders.default())
    ids = [it.id for it in pairing.devices()]
    found = [id for id in ids if everyone or (device and id.startswith(device.lower()))]
    if device is not None and len(found) != 1:
        raise LudologError(
            f"{device!r:.60} is not the id of one device. `ludolog web devices` shows them."
        )
    pairing.revoke(*found)
    tell("".join(f"Revoked {id}. " for id in found) + "The old pairing link no longer works.")
