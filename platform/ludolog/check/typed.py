"""Holds the API's values to their annotations, as an author may run no type checker."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from attrs import fields, has

_Test = Callable[[Any], bool]
_WORDS = {str: "a str", int: "an int", float: "a finite number", NoneType: "None"}


def mistyped(value: Any) -> Iterator[tuple[str, str]]:
    """Yield each wrong field of one of the API's values, and of those in it, with what to mend."""
    for name, test, annotation in _tests(value.__class__):
        held = getattr(value, name)
        if not test(held):
            owner = repr(value.key) if hasattr(value, "key") else f"the {type(value).__name__}"
            yield name, f"The {name} of {owner} is {held!r:.60}. Use {_wanted(annotation)}."
        elif isinstance(held, tuple | list) and name != "points":
            for item in held:
                yield from mistyped(item)


@cache
def _tests(kind: type) -> list[tuple[str, _Test, Any]]:
    if not has(kind) or not kind.__module__.startswith("ludolog.api"):
        return []
    # Any value will do as a flag, since only its truth is asked for.
    return [(f.name, _test(f.type), f.type) for f in fields(kind) if f.type not in (Any, bool)]


def _test(annotation: Any) -> _Test:
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation is Any:
        return lambda _: True
    if annotation is float:
        return lambda value: isinstance(value, int | float) and isfinite(value)
    if origin is Literal:
        return lambda value: value in parts
    if origin in (Union, UnionType):
        tests = [_test(part) for part in parts]
        return lambda value: any(test(value) for test in tests)
    if origin is tuple:
        item = _test(parts[0])
        if get_origin(parts[0]) is tuple:  # Points are hashed, and the same ones come often.
            return _remembered(lambda value: isinstance(value, tuple) and all(map(item, value)))
        return lambda value: isinstance(value, tuple | list) and all(map(item, value))
    return lambda value: isinstance(value, origin or annotation)


def _remembered(test: _Test) -> _Test:
    cached = lru_cache(maxsize=4096)(test)

    def answer(value: Any) -> bool:
        with suppress(TypeError):
            return cached(value)
        return test(value)

    return answer


def _wanted(annotation: Any) -> str:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return " or ".join(map(repr, parts))
    if origin in (Union, UnionType):
        return " or ".join(map(_wanted, parts))
    if origin is tuple:
        return "a tuple" if parts[0] is Any else f"a tuple, with each item {_wanted(parts[0])}"
    name = (origin or annotation).__name__
    return _WORDS.get(annotation, f"{'an' if name[0] in 'AEIOU' else 'a'} {name}")
