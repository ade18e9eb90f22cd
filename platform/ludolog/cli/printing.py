"""The `print` command."""

from pathlib import Path
from typing import Annotated

import typer

from ludolog.api import BadOption
from ludolog.base.words import counted
from ludolog.cli.arguments import (
    Force,
    GameId,
    Seed,
    Sets,
    offering_force,
    option_values,
    puzzles_in,
)
from ludolog.cli.output import progress_line
from ludolog.host import Host


def print_book(
    game: GameId,
    output: Annotated[Path, typer.Option(metavar="FILE", help="The PDF to write.")],
    sets: Sets = None,
    seed: Seed = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="By default one, or all of a file.")
    ] = None,
    puzzle: Annotated[
        str | None, typer.Option(metavar="FILE", help="Print a file's puzzles.")
    ] = None,
    collection: Annotated[
        str | None, typer.Option(metavar="NAME", help="Print a collection's puzzles.")
    ] = None,
    index: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The first of those to print.")
    ] = None,
    per_page: Annotated[int | None, typer.Option(metavar="N", help="1, 2, 4 or 6.")] = None,
    answers: Annotated[bool, typer.Option("--answers", help="Add them at the back.")] = False,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper's size.")] = "a4",
    force: Force = False,
) -> None:
    """Write puzzles into a PDF. The seeds count up from --seed."""
    from ludolog.exports import book
    from ludolog.host import collections

    size = next((it for it in book.PAPERS if it == paper.strip().lower()), None)
    if size is None:
        raise BadOption(f"--paper is a4 or letter, not {paper!r:.40}.")
    if per_page not in (None, *book.GRIDS):
        raise BadOption(f"--per-page is 1, 2, 4 or 6, not {per_page}.")
    if sum(it is not None for it in (seed, puzzle, collection)) > 1:
        raise BadOption("Give only one of --seed, --puzzle and --collection.")
    with Host() as host:
        rules, values = host.rules(game), option_values(sets)
        title = rules.info.title
        book.check(rules, count or 1)
        if collection is not None:
            kept = collections.named(host, collection)
            if kept.game != game:
                raise BadOption(f"{kept.name} is a collection for {kept.game}, not for {game}.")
            title, wanted = kept.name, _numbers(kept.count, index, count)
            sources = book.given_puzzles(rules, collections.puzzles(host, kept, wanted), values)
        elif puzzle is not None:
            found = puzzles_in(rules, puzzle)
            chosen = {number: found[number - 1] for number in _numbers(len(found), index, count)}
            sources = book.given_puzzles(rules, chosen, values)
        elif index is not None:
            raise BadOption("--index goes with --puzzle or --collection.")
        else:
            sources = book.new_puzzles(rules, values, count or 1, seed)
    from ludolog.exports.pdf import save

    made = book.Book(
        rules=rules,
        title=title,
        sources=sources,
        per_page=per_page or (len(sources) if len(sources) < 3 else 4),
        answers=answers,
        paper=size,
        address=host.settings.values.web_address,
    )
    with offering_force(), progress_line() as progress:
        pages = save(made, output, force, progress)
    print(f"Wrote {counted(len(sources), 'puzzle')} on {counted(pages, 'page')} to {output}.")


def _numbers(total: int, first: int | None, count: int | None) -> range:
    from ludolog.exports.book import MOST

    numbers = range(first or 1, total + 1)[:count]
    if not numbers:
        raise BadOption(f"There is no puzzle {first}: the last is {total:,}.")
    if len(numbers) > MOST:
        raise BadOption(
            f"A book holds at most {MOST} puzzles, and these are {len(numbers):,}. "
            "--index and --count choose some."
        )
    return numbers


COMMANDS = {"print": print_book}
