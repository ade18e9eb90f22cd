"""The `share` and `accept` commands."""

from typing import Annotated

import typer

from ludolog.api import read_text
from ludolog.cli.arguments import MatchId
from ludolog.cli.output import tell
from ludolog.cli.scores import warn_of_copy
from ludolog.host import Host, challenges
from ludolog.present.captions import run_of


def share(
    match: MatchId,
    alone: Annotated[
        bool, typer.Option("--no-result", help="Leave out your name, time and progress.")
    ] = False,
) -> None:
    """Print a challenge code: a match's puzzle and, once it is finished, your result."""
    with Host() as host:
        print(challenges.of_match(host.open(match), with_result=not alone).code)


def accept(
    code: Annotated[
        str, typer.Argument(metavar="CODE", help="A code or a link, or - for standard input.")
    ],
) -> None:
    """Start a match from a challenge code, and print its id."""
    challenge = challenges.read(read_text(code) if code == "-" else code)
    with Host() as host:
        match = host.begin(challenge.dealt(host.rules(challenge.game)))
        if challenge.ghost:
            tell(run_of(challenge.ghost))
        warn_of_copy(match)
    print(match.id)


COMMANDS = {"share": share, "accept": accept}
