"""What a game must declare before the host takes it. This runs at each start, so it is quick."""

from collections.abc import Iterator, Mapping

from attrs import has

from ludolog.api import API_VERSION, Game, Info, Option
from ludolog.matches.record import GAME_ID, MAX_SEATS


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
    need = next(_needs(game), None) or next(_option_needs(info.options), None)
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


def _option_needs(options: object) -> Iterator[str]:
    if not isinstance(options, tuple | list) or not all(isinstance(o, Option) for o in options):
        yield "a tuple of api.Option in `options`. A tuple of one ends in a comma"
        return
    for option in options:
        if not isinstance(option.choices, Mapping):
            yield f'the choices of {option.key!r} as labels by value, as in {{3: "Small"}}'
        elif option.default not in option.choices:
            yield f"a default for {option.key!r} that is among its choices"
