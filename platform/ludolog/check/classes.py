"""What can be told from a game's classes, before any play."""

from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum
from inspect import isfunction, signature
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from attrs import fields, has

from ludolog.api import Game
from ludolog.check.typed import mistyped

_METHODS = {name: value for name, value in vars(Game).items() if isfunction(value)}


def flaws(game: Game) -> Iterator[str]:
    """Yield what to mend."""
    yield from (text for _, text in mistyped(game.info))
    yield from _method_flaws(game)
    for option in game.info.options:
        others = [value for value in option.choices if value != option.default]
        if isinstance(option.alone, tuple) and any(value not in others for value in option.alone):
            yield f"In `alone` of {option.key!r}, list only its choices other than the default."
    seen = set[type]()
    for kind in (game.setup_type, *game.moves.values(), game.view_type, type(game.first_tally)):
        if kind is not None and not _plain(kind) and not has(kind):
            yield f"{kind.__name__} is stored or sent, so make it a class with @api.frozen."
        yield from _field_flaws(kind, seen)


def _method_flaws(game: Game) -> Iterator[str]:
    lacking = [name for name, method in _METHODS.items() if getattr(type(game), name) is method]
    for name, value in vars(type(game)).items():
        if not isfunction(value):
            continue
        own = signature(value)
        if name in _METHODS:
            wanted = list(signature(_METHODS[name]).parameters)
            try:
                own.bind(*wanted)
            except TypeError:
                yield f"{name}() has the wrong parameters. Write {name}({', '.join(wanted)})."
        elif not name.startswith("_"):
            for meant in get_close_matches(name, lacking, n=1, cutoff=0.85):
                yield f"The host never calls {name}(). Name it {meant}, or _{name} if it is yours."


def _field_flaws(kind: Any, seen: set[type]) -> Iterator[str]:
    if not isinstance(kind, type) or not has(kind) or kind in seen:
        return
    seen.add(kind)
    try:
        hints = get_type_hints(kind)
    except NameError as error:
        yield f"The annotations of {kind.__name__} cannot be read: {error}."
        return
    for field in fields(kind):
        for part in _leaves(hints.get(field.name, field.type)):
            if isinstance(part, type) and has(part):
                yield from _field_flaws(part, seen)
            elif not _plain(part):
                yield (
                    f"{kind.__name__}.{field.name} is stored or sent, so it cannot be typed "
                    f"{part.__name__ if isinstance(part, type) else part}. Use numbers, str, bool, "
                    "enums, None, classes with @api.frozen, and tuple[X, ...] or frozenset[X] of "
                    "those. For a dict, use a tuple of pairs."
                )


def _leaves(annotation: Any) -> Iterator[Any]:
    annotation = getattr(annotation, "__value__", annotation)  # A `type` statement.
    annotation = getattr(annotation, "__supertype__", annotation)  # A `NewType`.
    if get_origin(annotation) in (tuple, frozenset, Union, UnionType):
        for part in get_args(annotation):
            if part is not ...:
                yield from _leaves(part)
    else:
        yield annotation


def _plain(kind: Any) -> bool:
    simple = kind in (int, float, str, bool, NoneType) or get_origin(kind) is Literal
    return simple or (isinstance(kind, type) and issubclass(kind, Enum))
