"""What a game must declare before the host takes it. This runs at each start, so it is quick."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from attrs import has

from ludolog.api import API_VERSION, FileFormat, Game, Info, Numbers, Option
from ludolog.matches.record import GAME_ID, MAX_SEATS

MAX_NUMBERS = 10_000
_HOST_FORMATS = ("jsonl", "html", "htm", "gif", "svg", "csv", "zip")


def flaw(game: object) -> str:
    """Return why the host cannot take a game, or ""."""
    if isinstance(game, type):
        return f"{game.__name__} is a class. Give an object of it: {game.__name__}()."
    if not isinstance(game, Game):
        return f"{game!r:.60} is not a game. Subclass api.Game."
    if not isinstance(info := getattr(game, "info", None), Info):
        return f"{type(game).__name__} needs `info = api.Info(id=..., title=...)`."
    if not 1 <= info.api_version <= API_VERSION:
        return f"'{info.id}' needs API version {info.api_version}; this Ludolog has {API_VERSION}."
    if not GAME_ID.fullmatch(info.id):
        return f"the game id {info.id!r} is not lower-case letters, digits and hyphens."
    options = _option_needs(info.options, "options"), _option_needs(info.preferences, "preferences")
    need = next(chain(_needs(game), *options, _seat_needs(info), _export_needs(game)), None)
    return f"'{info.id}' needs {need}." if need else ""


def _needs(game: Game) -> Iterator[str]:
    if game.info.seats not in range(1, MAX_SEATS + 1):
        yield f"one number from 1 to {MAX_SEATS} in `seats`"
    if not isinstance(game.info.order, int):
        yield "a whole number in `order`"
    if not isinstance(setup := getattr(game, "setup_type", None), type):
        yield "the class of its setups in `setup_type`"
    moves = getattr(game, "moves", None)
    if not isinstance(moves, Mapping) or not moves or not all(isinstance(n, str) for n in moves):
        yield 'its move classes by name in `moves`, as in {"pick": Pick}'
        return
    if "setup" in moves:
        yield "another name for the move 'setup'"
    for kind in (setup, *moves.values()):
        if not isinstance(kind, type):
            yield f"a class in `moves`, not {kind!r:.60}"
        elif not has(kind):
            yield f"{kind.__name__} to be a class with @api.frozen, since the log stores it"
    if len(set(moves.values())) < len(moves):
        yield "a class of its own for each name in `moves`"


def _option_needs(options: object, field: str) -> Iterator[str]:
    if not isinstance(options, tuple | list) or not all(isinstance(o, Option) for o in options):
        yield f"a tuple of api.Option in `{field}`. A tuple of one ends in a comma"
        return
    for option in options:
        if not isinstance(option.choices, Mapping):
            yield f'the choices of {option.key!r} as labels by value, as in {{3: "Small"}}'
        elif isinstance(option.choices, Numbers) and not _countable(option.choices):
            yield f"1 to {MAX_NUMBERS:,} whole numbers, rising, in the choices of {option.key!r}"
        elif option.default not in option.choices:
            yield f"a default for {option.key!r} that is among its choices"
        elif option.default in option.helps:
            yield f"a default for {option.key!r} that is no help"
        elif option.photo and option.photo not in set(option.choices) - {option.default}:
            yield f"a `photo` for {option.key!r} that is among its choices, and not the default"


def _countable(numbers: Numbers) -> bool:
    least, most, step = numbers.least, numbers.most, numbers.step
    whole = all(type(number) is int for number in (least, most, step))
    return whole and step > 0 and 0 <= (most - least) // step < MAX_NUMBERS


def _seat_needs(info: Info) -> Iterator[str]:
    if not (isinstance(info.pace, int | float) and 0 <= info.pace <= 10):
        yield "0 to 10 seconds in `pace`"
    if not info.most_seats:
        return
    if info.seats < 2 or info.most_seats not in range(info.seats, MAX_SEATS + 1):
        yield f"2 or more `seats`, and from that to {MAX_SEATS} in `most_seats`"
    if any(option.key in ("players", "people") for option in info.options):
        yield "other keys for its options than 'players' and 'people', which the host adds"


def _export_needs(game: Game) -> Iterator[str]:
    formats = game.info.exports
    if not isinstance(formats, tuple) or not all(isinstance(it, FileFormat) for it in formats):
        yield "a tuple of api.FileFormat in `exports`. A tuple of one ends in a comma"
    elif formats and type(game).export is Game.export:
        yield "export(), to write its `exports`"
    for it in formats:
        if it.key in _HOST_FORMATS or not re.fullmatch("[a-z0-9]{1,12}", it.key):
            yield f"a file ending of its own, in lower-case letters and digits, not {it.key!r:.40}"
