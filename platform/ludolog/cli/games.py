"""Commands about games and their puzzles, which touch no match."""

from pathlib import Path
from typing import Annotated

import typer

from ludolog.api import Game, LudologError, Numbers, Option, Solution
from ludolog.base.words import counted
from ludolog.cli.arguments import FileName, GameId, Json, Seed, Sets, option_values, puzzles_in
from ludolog.cli.output import print_json, print_table, progress_line, tell
from ludolog.engine.dealing import deal
from ludolog.engine.options import resolve, spelled
from ludolog.engine.rules import Rules
from ludolog.host import Host, photos
from ludolog.host.preferences import prefer, preferred, set_to_photo


def games(json: Json = False) -> None:
    """List the installed games and their options."""
    catalog = Host().catalog
    for problem in catalog.problems:
        tell(problem)
    if json:
        print_json(
            [
                {
                    "id": game,
                    "title": rules.info.title,
                    "options": [
                        {
                            "key": option.key,
                            "label": option.label,
                            "choices": list(option.choices),
                            "default": option.default,
                        }
                        # Those of a game's first release keep their places.
                        for option in sorted(rules.options, key=lambda it: it.added)
                    ],
                }
                for game, rules in catalog.games.items()
            ]
        )
        return
    rows = []
    for game, rules in catalog.games.items():
        lines = [f"{o.key}={_choices(o)} (default {spelled(o.default)})" for o in rules.options]
        lines = lines or [""]
        rows += [(game, rules.info.title, lines[0]), *(("", "", line) for line in lines[1:])]
    print_table(rows)


def _choices(option: Option) -> str:
    choices = option.choices
    if isinstance(choices, Numbers) and len(choices) > 3:
        second = f",{choices.least + choices.step}" if choices.step > 1 else ""
        return f"{choices.least}{second}..{max(choices)}"
    return "|".join(map(spelled, choices))


def preferences(
    game: GameId,
    sets: Sets = None,
    photo: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep this as your photo, and show it.")
    ] = None,
    remove_photo: Annotated[
        bool, typer.Option("--remove-photo", help="Stop using your photo, in every game.")
    ] = False,
    json: Json = False,
) -> None:
    """Show or set a game's preferences, which the app keeps from match to match."""
    if photo and remove_photo:
        raise LudologError("Give at most one of --photo and --remove-photo.")
    with Host() as host:
        rules, settings = host.rules(game), host.settings
        if remove_photo:
            photos.remove(host)
        if sets or photo:
            _change(host, rules, option_values(sets), photo)
        if set_to_photo(rules, preferred(settings, rules)) and not photos.current(host):
            tell("There is no photo to show, so the default is. --photo FILE gives one.")
    values, declared = preferred(settings, rules), rules.info.preferences
    if json:
        print_json(values)
    elif declared:
        print_table([(f"{o.key}={spelled(values[o.key])}", o.label, _choices(o)) for o in declared])
    else:
        tell(f"{rules.info.title} has no preferences.")
    if helping := [o.key for o in declared if values[o.key] in o.helps]:
        tell(f"With {' and '.join(helping)} set so, a match that is begun in the app is unranked.")


def _change(host: Host, rules: Rules, changes: dict[str, str], photo: Path | None) -> None:
    if photo:
        option = next((it for it in rules.info.preferences if it.photo), None)
        if option is None:
            raise LudologError(f"{rules.info.title} shows no photo.")
        changes = {**option.when, option.key: option.photo, **changes}
        resolve(rules.info.preferences, changes)  # A slip in them must not cost the old photo.
        photos.keep(host, photos.read(photo))
    prefer(host.settings, rules, changes)


def generate(
    game: GameId,
    sets: Sets = None,
    seed: Seed = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="How many to print.")] = 1,
) -> None:
    """Print puzzles, one a line. The seeds count up from --seed."""
    rules, values = Host().rules(game), option_values(sets)
    if rules.info.seats > 1:
        raise LudologError(f"{rules.info.title} is a duel, and has no puzzles to print.")
    for number in range(count):
        with progress_line() as progress:
            dealt = deal(rules, values, None if seed is None else seed + number, progress=progress)
        print(
            rules.position(rules.call(Game.view, rules.call(Game.start, dealt.setup), 0)),
            flush=True,
        )


def solve(
    game: GameId,
    file: FileName,
    count: Annotated[
        int, typer.Option(metavar="LIMIT", min=1, help="Count solutions up to this many.")
    ] = 2,
    json: Json = False,
) -> None:
    """Solve each puzzle in a file. No solution is an answer, not an error."""
    rules = Host().rules(game)
    if not rules.can(Game.solve):
        raise LudologError(f"{rules.info.title} has no solver.")
    for number, puzzle in enumerate(puzzles_in(rules, file), 1):
        try:
            with progress_line() as progress:
                found: Solution = rules.slow(Game.solve, puzzle.setup, count, progress=progress)
        except LudologError as error:
            raise LudologError(f"Puzzle {number}: {error}") from error
        if found.note:
            tell(f"Puzzle {number}: {found.note}")
        if json:
            print_json(_as_json(found))
        else:
            print(_in_words(found, count), flush=True)


def _as_json(found: Solution) -> dict[str, object]:
    answer: dict[str, object] = {"solutions": found.count, "solution": found.text}
    if found.count_unknown:
        answer |= {"solutions": None, "at_least": found.count}
    if found.optimal is not None:
        answer["optimal"] = found.optimal
    return answer


def _in_words(found: Solution, limit: int) -> str:
    if found.count_unknown:
        return f"count unknown, at least {counted(found.count, 'solution')}: {found.text}"
    if not found.count:
        return "no solution"
    if found.optimal is not None:
        return f"{'optimal' if found.optimal else 'not proved optimal'}: {found.text}"
    more = "at least " if found.count >= limit else ""
    return f"{more}{counted(found.count, 'solution')}: {found.text}"


COMMANDS = {"games": games, "preferences": preferences, "generate": generate, "solve": solve}
