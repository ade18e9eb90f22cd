"""Checks and names a game's options."""

from collections.abc import Iterable, Sequence
from typing import Any

from ludolog.api import BadOption, Option, Options, evolve

LEVEL = Option(
    "level",
    "Level",
    {"easy": "Easy", "medium": "Medium", "hard": "Hard"},
    "medium",
    when={"opponent": "computer"},
)
_SWITCH = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}


def opponent(seats: int) -> Option:
    people = "Two players" if seats == 2 else f"{seats} players"
    choices = {"computer": "Versus computer", "human": people}
    return Option("opponent", "Opponent", choices, "computer")


def applies(option: Option, values: Options) -> bool:
    return all(values.get(key) == value for key, value in option.when.items())


def in_rooms(declared: Iterable[Option]) -> tuple[Option, ...]:
    """Return options with only the choices that a room takes, where all players are people."""
    return tuple(
        evolve(option, choices={"human": option.choices["human"]}, default="human")
        if option.key == "opponent" and "human" in option.choices
        else evolve(option, choices=_shared_choices(option))
        for option in declared
    )


def spelled(value: object) -> str:
    """Return a value as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def resolve(declared: Sequence[Option], given: Options) -> dict[str, Any]:
    """Return a value for every option. Given values may be texts, in either letter case."""
    keys = [option.key for option in declared]
    for key in given:
        if key not in keys:
            known = f"The options are: {', '.join(keys)}." if keys else "The game has none."
            raise BadOption(f"There is no option {key!r:.40}. {known}")
    values: dict[str, Any] = {}
    for option in declared:
        value = _choice(option, given.get(option.key, option.default))
        values[option.key] = value if applies(option, values) else option.default
    return values


def label(declared: Iterable[Option], values: Options) -> str:
    """Return the subtitle of a match with these options, such as "9×9 · Medium"."""
    return " · ".join(
        option.choices[values[option.key]]
        for option in declared
        if option.choices.get(values.get(option.key))
        and applies(option, values)
        and not (option.quiet and values[option.key] == option.default)
    )


def _shared_choices(option: Option) -> dict[Any, str]:
    return {value: text for value, text in option.choices.items() if value not in option.alone}


def _choice(option: Option, given: object) -> Any:
    text = spelled(given).strip().lower()
    if isinstance(option.default, bool):
        text = _SWITCH.get(text, text)
    for value in option.choices:
        if spelled(value).lower() == text:
            return value
    allowed = ", ".join(map(spelled, option.choices))
    raise BadOption(f"{option.key} cannot be {given!r:.40}. It is one of: {allowed}.")
