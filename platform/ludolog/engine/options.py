"""Checks and names a game's options."""

from collections.abc import Iterable, Sequence
from typing import Any

from ludolog.api import BadOption, Info, Numbers, Option, Options, evolve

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


def company(info: Info, computers: bool) -> tuple[Option, ...]:
    """Return the options that say who plays a game with a range of seats."""
    counts = range(info.seats, info.most_seats + 1)
    players = Option("players", "Players", {n: f"{n} players" for n in counts}, info.seats)
    people = {n: f"{n} people" if n > 1 else "1 person" for n in range(1, info.most_seats + 1)}
    rest = Option("people", "People (computers play the rest)", people, 1, quiet=True)
    return (players, rest) if computers else (players,)


def applies(option: Option, values: Options) -> bool:
    return all(values.get(key) == value for key, value in option.when.items())


def in_rooms(declared: Iterable[Option], info: Info) -> tuple[Option, ...]:
    """Return a game's options with only the choices that a room takes."""
    return tuple(_in_room(option, info) for option in declared)


def unraced(declared: Iterable[Option], values: Options) -> str:
    """Name a choice that is for playing alone, as in "Mode: Design", or return ""."""
    chosen = (option for option in declared if values.get(option.key) in option.alone)
    return next((f"“{it.label}: {it.choices[values[it.key]]}”" for it in chosen), "")


def without(option: Option, values: Sequence[Any]) -> Option:
    """Return an option that lacks some of its choices."""
    rest = {value: text for value, text in option.choices.items() if value not in values}
    return evolve(option, choices=rest) if values else option


def unaided(preferences: Iterable[Option], values: Options) -> dict[str, Any]:
    """Return some preferences' values, with the default in place of each that is help."""
    return {o.key: o.default if values[o.key] in o.helps else values[o.key] for o in preferences}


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


def recorded(declared: Iterable[Option], values: Options) -> dict[str, Any]:
    """Return the values that a match records: those of `added` options only if they matter."""
    silent = {option.key: option.default for option in declared if option.added}
    return {key: it for key, it in values.items() if key not in silent or it != silent[key]}


def with_added(declared: Iterable[Option], values: Options) -> dict[str, Any]:
    """Return recorded values as a game is given them."""
    return {**{option.key: option.default for option in declared if option.added}, **values}


def label(declared: Iterable[Option], values: Options) -> str:
    """Return the subtitle of a match with these options, such as "9×9 · Medium"."""
    return " · ".join(
        option.choices[values[option.key]]
        for option in declared
        if option.choices.get(values.get(option.key))
        and applies(option, values)
        and not (option.quiet and values[option.key] == option.default)
    )


def allowed(option: Option) -> str:
    """Say which values an option takes, to end "It is ..."."""
    choices = option.choices
    if not isinstance(choices, Numbers):
        return f"one of: {', '.join(map(spelled, choices))}"
    steps = f", in steps of {choices.step}" if choices.step > 1 else ""
    return f"a whole number from {choices.least} to {max(choices)}{steps}"


def _in_room(option: Option, info: Info) -> Option:
    if option.key == "people" and info.most_seats:
        return evolve(without(option, [1]), default=2)
    if option.key == "opponent" and "human" in option.choices:
        return evolve(option, choices={"human": option.choices["human"]}, default="human")
    return without(option, option.alone)


def _choice(option: Option, given: object) -> Any:
    text = spelled(given).strip().lower()
    if isinstance(option.default, bool):
        text = _SWITCH.get(text, text)
    for value in option.choices:
        if spelled(value).lower() == text:
            return value
    raise BadOption(f"{option.key} cannot be {given!r:.40}. It is {allowed(option)}.")
