"""The `ludolog` command. Each module here that has `COMMANDS` adds them, as a plugin would."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from ludolog.api import LudologError
from ludolog.base.words import harmless


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. A user's mistake exits non-zero with its cause, and no traceback."""
    if arguments is None:  # The process is ours, and most of its objects last as long as it does.
        gc.set_threshold(20_000)
        atexit.register(gc.freeze)  # Spares a last collection, which takes a fifth of a command.
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, or there is no console.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its old code page, which lacks most names.
            stream.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="replace")
    if "--no-plugins" in arguments:
        arguments.remove("--no-plugins")
        os.environ["LUDOLOG_NO_PLUGINS"] = "1"
    try:
        try:
            _run(arguments)
        finally:
            sys.stdout.flush()
    except LudologError as error:
        sys.exit(harmless(f"ludolog: {error}"))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python would flush the failed output again on its way out, and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"ludolog: {error}")
    sys.exit(0)


def _run(arguments: list[str]) -> None:
    from ludolog.host import Host
    from ludolog.install.gallery import update

    update(host := Host())
    if arguments:
        from ludolog.cli.parser import build

        build(arguments[0])(arguments, prog_name="ludolog")
        return
    # The app starts sooner without Typer.
    catalog = host.catalog
    if "" not in catalog.commands:
        raise LudologError(" ".join(["The app is not available.", *catalog.problems]))
    catalog.commands[""](host)
