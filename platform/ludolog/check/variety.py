"""Picks the options and preferences that the check plays with."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from ludolog.api import BadOption, Numbers, Option, Options, Puzzle
from ludolog.check.pictures import PHOTO
from ludolog.engine.options import applies
from ludolog.engine.rules import Rules

_DRAWS = 100


def random_options(rules: Rules, fixed: Options, rng: Random) -> Options:
    """Return values that go together."""
    for _ in range(_DRAWS):
        with suppress(BadOption):
            return rules.resolve({**_drawn(rules.options, rng), **fixed})
    return rules.resolve(fixed)


def for_puzzle(rules: Rules, puzzle: Puzzle, fixed: Options, rng: Random | None) -> Options:
    """Return values for a puzzle. With `rng`, who plays and what the puzzle asks are random."""
    free = (*puzzle.asks, "opponent", "people") if rng else ()
    values = {it.key: it.default for it in rules.options if it.key not in free} | dict(fixed)
    for option in rules.options:
        if puzzle.options.get(option.key) in option.choices:
            values[option.key] = puzzle.options[option.key]
    return random_options(rules, values, rng or Random(0))


def edges(rules: Rules, fixed: Options, rng: Random) -> Iterator[Options]:
    """Yield options with each end of each `Numbers`, and each count of players and of people."""
    for wanted in _wanted(rules):
        if wanted.keys() <= fixed.keys():
            continue
        # The others stay at their defaults, unless the game refuses that.
        others = [{}, *(_drawn(rules.options, rng, wide=n > _DRAWS // 2) for n in range(_DRAWS))]
        for other in others:
            with suppress(BadOption):
                values = rules.resolve({**other, **_conditions(rules, wanted), **wanted, **fixed})
                if all(applies(it, values) for it in rules.options if it.key in wanted):
                    yield values
                    break


def values_to_try(option: Option) -> list[Any]:
    """Return every choice of an option, or the ends and the default of a range."""
    choices = [PHOTO if option.photo and it == option.photo else it for it in option.choices]
    ends = dict.fromkeys((choices[0], option.default, choices[-1]))
    return list(ends) if isinstance(option.choices, Numbers) else choices


def _wanted(rules: Rules) -> Iterator[dict[str, Any]]:
    for option in rules.options:
        if isinstance(option.choices, Numbers):
            yield from ({option.key: end} for end in (min(option.choices), max(option.choices)))
    computers = any(option.key == "people" for option in rules.options)
    for players in rules.seat_counts if rules.info.most_seats else ():
        for people in sorted({1, (players + 2) // 2, players}) if computers else [0]:
            yield {"players": players, "people": people} if people else {"players": players}


def _conditions(rules: Rules, wanted: Options) -> dict[str, Any]:
    """Return the values without which some options would not apply."""
    needed = dict(wanted)
    for option in reversed(rules.options):
        if option.key in needed:
            needed.update(option.when)
    return needed


def _drawn(options: Sequence[Option], rng: Random, wide: bool = False) -> dict[str, Any]:
    """A number is mostly a size, so unless `wide` it stays below its default or near it."""
    drawn = {}
    for option in options:
        choices = list(option.choices)
        if isinstance(option.choices, Numbers) and not wide:
            choices = choices[: choices.index(option.default) * 3 // 2 + 3]
        drawn[option.key] = rng.choice(choices)
    return drawn
