"""Writes the reference part of docs/command-line.md: `python -m tests.reference`."""

from pathlib import Path

import typer

from ludolog.cli.parser import build

PAGE = Path(__file__).parent.parent / "docs" / "command-line.md"
MARK = "<!-- The rest is written by `make docs`. -->\n"


def commands(group=None, path=()):
    """Yield each command's words and the command."""
    group = group or typer.main.get_command(build())
    for name, command in sorted(group.commands.items()):
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield (*path, name), command


def _usage(parameter):
    if parameter.param_type_name == "argument":
        word = (parameter.metavar or parameter.name.upper()).strip("[]")
        return word if parameter.required else f"[{word}]"
    value = "" if parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
    return f"[{'|'.join(parameter.opts[:1] + parameter.secondary_opts)}{value}]"


def page():
    rows = ["", "| Command | Does |", "|---|---|"]
    for words, command in commands():
        usage = " ".join([*words, *map(_usage, command.params)]).replace("|", "\\|")
        summary = " ".join(command.help.split("\n\n")[0].split())
        rows.append(f"| `{usage}` | {summary} |")
    return PAGE.read_text("utf-8").split(MARK)[0] + MARK + "\n".join(rows) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
