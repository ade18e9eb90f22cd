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
from ludolog.engine.rules import SINCE

_METHODS = {name: value for name, value in vars(Game).items() if isfunction(value)}


def flaws(game: Game) -> Iterator[str]:
    """Yield what to mend."""
    yield from (text for _, text in mistyped(game.info))
    yield from _method_flaws(game)
    for option in game.info.options:
        others = [value for value in option.choices if value != option.default]
        if isinstance(option.alone, tuple) and any(value not in others for value in option.alone):
            yield f"In `alone` of {option.key!r}, list only its choices other than the default."
        if option.helps:
            yield f"`helps` is for preferences. Take it off the option {option.key!r}."
        if option.photo:
            yield f"`photo` is for preferences. Take it off the option {option.key!r}."
    keys = [option.key for option in game.info.preferences]
    for option in game.info.preferences:
        if keys.count(option.key) > 1:
            yield f"Two preferences have the key {option.key!r}. Give each its own."
        if isinstance(option.helps, tuple) and not all(it in option.choices for it in option.helps):
            yield f"In `helps` of {option.key!r}, list only its choices."
    seen = set[type]()
    for kind in (game.setup_type, *game.moves.values(), game.view_type, type(game.first_tally)):
        if kind is not None and not _plain(kind) and not has(kind):
            yield f"{kind.__name__} is stored or sent, so make it a class with @api.frozen."
        yield from _field_flaws(kind, seen)


def doubts(game: Game) -> Iterator[str]:
    """Yield what does no harm, but may not do what its author meant."""
    kind, info = type(game), game.info
    for name, version in SINCE.items():
        own, ours = getattr(kind, name), _METHODS[name]
        later = version > info.api_version and isfunction(own) and own is not ours
        if later and list(signature(own).parameters) == list(signature(ours).parameters):
            yield f"The host calls {name}() only if the game's Info has api_version={version}."
    if info.api_version >= SINCE["export"] and kind.export is not Game.export and not info.exports:
        yield "The host never calls export(), since Info.exports names no format."
    if info.free_undo and kind.view is Game.view:
        yield "free_undo does nothing: in a game without view(), undo never unranks."


def _method_flaws(game: Game) -> Iterator[str]:
    version = game.info.api_version
    known = {name: method for name, method in _METHODS.items() if SINCE.get(name, 1) <= version}
    lacking = [name for name, method in known.items() if getattr(type(game), name) is method]
    for name, value in vars(type(game)).items():
        if not isfunction(value):
            continue
        own = signature(value)
        if name in known:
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
