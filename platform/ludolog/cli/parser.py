"""Gathers the commands into one Typer application."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from ludolog import __version__, cli
from ludolog.api import LudologError
from ludolog.base.errors import PluginError
from ludolog.cli.output import tell
from ludolog.host import Host

Command = Callable[..., None]
_MOST_USED = ("viewing", "playing")


def build(first: str = "") -> typer.Typer:
    """Return the application. Plugins are asked only if `first` is no command of the host's."""
    commands: dict[str, Command] = {}
    modules = [module.name for module in pkgutil.iter_modules(cli.__path__)]
    for module in dict.fromkeys([*_MOST_USED, *modules]):
        found = importlib.import_module(f"{cli.__name__}.{module}")
        commands.update(getattr(found, "COMMANDS", {}))
        if first in commands:  # The rest need not be imported.
            break
    own = {name.split()[0] for name in commands}
    if first in own:  # Typer takes long over each command, and only this one will run.
        commands = {name: run for name, run in commands.items() if name.split()[0] == first}
    elif first != "--version":
        for name, function in Host().catalog.commands.items():
            if name.strip() and name.split()[0] not in own and _usable(name, function):
                commands[name] = _guarded(name, function)
    app = _group("Play, replay and export games. With no command, it opens the app.")
    app.callback()(_flags)
    groups: dict[str, typer.Typer] = {}
    for name, function in sorted(commands.items()):
        group, _, rest = name.partition(" ")
        if rest and group not in groups:
            members = sorted(n.partition(" ")[2] for n in commands if n.startswith(f"{group} "))
            groups[group] = _group(f"Commands: {', '.join(members)}.")
            app.add_typer(groups[group], name=group)
        (groups[group] if rest else app).command(rest or name)(function)
    return app


def _group(help_text: str) -> typer.Typer:
    return typer.Typer(
        help=help_text,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def _usable(name: str, function: Command) -> bool:
    """One command with a parameter that Typer refuses must not take the others down."""
    trial = _group("")
    try:
        trial.command()(function)
        typer.main.get_command(trial)
    except Exception as error:
        tell(f"The command '{name}' cannot be used: {error}")
        return False
    return True


def _guarded(name: str, function: Command) -> Command:
    @wraps(function)
    def run(*arguments: Any, **flags: Any) -> None:
        try:
            function(*arguments, **flags)
        except (LudologError, OSError, typer.Exit, typer.BadParameter):
            raise
        except Exception as error:
            raise PluginError(f"'{name}' failed: {type(error).__name__}: {error}") from error

    return run


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"ludolog {__version__}")
        raise typer.Exit


def _flags(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
    no_plugins: Annotated[
        bool, typer.Option("--no-plugins", help="Load the bundled games alone.")
    ] = False,
) -> None:
    """Declare the flags that come before a command. `main` has acted on `--no-plugins`."""
    if problem := Host().settings.problem:
        tell(problem)
