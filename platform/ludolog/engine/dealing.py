"""Makes setups. These calls may be slow and touch no database, so they suit a worker."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import date
from hashlib import sha256
from random import Random
from typing import Any

from attrs import evolve, frozen

from ludolog.api import BadOption, BadPuzzle, Game, LudologError, Options, Puzzle, UnknownFormat
from ludolog.api._files import MAX_BYTES, clean_text
from ludolog.base.progress import Progress
from ludolog.engine.ghost import Ghost
from ludolog.engine.options import allowed, label, recorded, resolve
from ludolog.engine.rules import Rules

NUMBERS = 10**9
"""A numbered deal is one of so many."""


@frozen(kw_only=True)
class Deal:
    """All that a new match needs but its players."""

    game: str
    options: Options
    label: str
    setup: Any
    seed: str
    """The secret from which chance and bots draw."""
    origin: str
    day: str = ""
    late: bool = False
    collection: str = ""
    puzzle: int = 0
    """`Header` explains those four."""
    number: int | None = None
    """The seed that deals it again with the same options, if that is a number."""
    ghost: Ghost | None = None


def deal(
    rules: Rules,
    options: Options,
    seed: int | str | None = None,
    day: date | None = None,
    progress: Progress | None = None,
) -> Deal:
    """Generate a setup: at random, from a seed, or the daily puzzle of a day."""
    values = rules.resolve(options)
    origin = "random" if seed is None else "seed"
    if day is not None:
        origin, seed = "daily", f"daily/{rules.info.id}/{rules.info.rules_version}/{day}"
    rng, secret = _randomness(seed)
    return Deal(
        game=rules.info.id,
        options=recorded(rules.options, values),
        label=rules.label(values),
        setup=rules.slow(Game.generate, values, rng, progress=progress),
        seed=secret,
        origin=origin,
        day=day.isoformat() if day else "",
        number=seed if isinstance(seed, int) else None,
    )


def numbered_deal(rules: Rules, options: Options, progress: Progress | None = None) -> Deal:
    """Deal at random, and a game for one by a number that can be passed on.

    An opponent could try every number, so no deal for a duel or a room has one.
    """
    number = secrets.randbelow(NUMBERS) if rules.info.seats == 1 else None
    return evolve(deal(rules, options, number, progress=progress), origin="random")


def secret_seed() -> str:
    return _randomness(None)[1]


def deal_puzzle(
    rules: Rules,
    puzzle: Puzzle,
    answers: Options | None = None,
    origin: str = "file",
    seed: int | None = None,
    progress: Progress | None = None,
) -> Deal:
    """Make a deal of a puzzle. `answers` must hold the options that it `asks`."""
    answers = answers or {}
    for option in rules.options:
        if option.key in puzzle.asks and option.key not in answers:
            raise BadOption(f"This puzzle needs the option {option.key}, {allowed(option)}.")
    given = {**answers, **_declared(rules, puzzle.options)}
    # A whole puzzle may combine options that the game plays, though it would not deal them.
    is_whole = not puzzle.asks and answers.keys() <= puzzle.options.keys()
    values = resolve(rules.options, given) if is_whole else rules.resolve(given)
    rng, secret = _randomness(seed)
    setup = puzzle.setup
    if puzzle.asks:
        setup = rules.slow(Game.complete, setup, values, rng, progress=progress)
    rules.call(Game.start, setup)
    values.update(puzzle.options)
    settled = (o for o in rules.options if o.key in puzzle.options or o.key in puzzle.asks)
    parts = (label(settled, values), puzzle.title)
    return Deal(
        game=rules.info.id,
        options=recorded(rules.options, values),
        label=" · ".join(dict.fromkeys(filter(None, parts))),
        setup=setup,
        seed=secret,
        origin=origin,
    )


def usual_answers(rules: Rules, puzzle: Puzzle) -> dict[str, Any]:
    """Return the defaults of the options that a puzzle asks."""
    return {option.key: option.default for option in rules.options if option.key in puzzle.asks}


def read_puzzles(rules: Rules, text: str) -> Sequence[Puzzle]:
    """Return the puzzles that a game finds in a text: at least one."""
    if not rules.can(Game.read_puzzles):
        raise UnknownFormat(f"{rules.info.title} reads no puzzle files.", quiet=True)
    if len(text) > MAX_BYTES:
        raise BadPuzzle(f"The text is over the limit of {MAX_BYTES >> 20} MiB.")
    puzzles: Sequence[Puzzle] = rules.call(Game.read_puzzles, clean_text(text))
    if not puzzles:
        raise UnknownFormat(f"It holds no puzzle that {rules.info.title} reads.", quiet=True)
    return puzzles


def recognise(
    games: Iterable[Rules], text: str, progress: Progress | None = None
) -> dict[str, Sequence[Puzzle]]:
    """Return a text's puzzles by the id of each game that reads it, or raise the best reason."""
    found, refusals, doubts = {}, [], []
    for rules in games:
        if progress:
            progress(None, "Reading")
        try:
            found[rules.info.id] = read_puzzles(rules, text)
        except UnknownFormat as error:
            if not error.quiet:
                doubts.append(f"{rules.info.title}: {error}")
        except LudologError as error:
            refusals.append(f"{rules.info.title}: {error}")
    if found:
        return found
    if refusals:
        raise BadPuzzle("\n".join(refusals + doubts))
    neither = "This is neither a saved match nor a puzzle that an installed game reads."
    raise UnknownFormat("\n".join([neither, *doubts]))


def _declared(rules: Rules, options: Options) -> Options:
    """A puzzle from a file may have a size that the form does not offer."""
    choices = {option.key: option.choices for option in rules.options}
    return {key: value for key, value in options.items() if value in choices.get(key, ())}


def _randomness(seed: int | str | None) -> tuple[Random, str]:
    text = secrets.token_hex(16) if seed is None else str(seed)
    return Random(text), sha256(f"chance/{text}".encode()).hexdigest()[:32]
