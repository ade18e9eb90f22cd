"""Compares a game's values by what they hold, also where `==` compares identities."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from random import Random
from types import FunctionType
from typing import Any

from attrs import fields, has


def difference(one: Any, other: Any, path: str = "") -> str:
    """Return where two values first differ, such as ".cells[3] is 1, then 2", or ""."""
    with suppress(Exception):  # Arrays answer `==` with an array.
        if one is other or one == other:
            return ""
    if type(one) is type(other):
        ours, theirs = _parts(one), _parts(other)
        if ours is not None and theirs is not None and ours.keys() == theirs.keys():
            found = (difference(ours[key], theirs[key], path + key) for key in ours)
            return next(filter(None, found), "")
    return f"{path or 'it'} is {one!r:.70}, then {other!r:.70}"


def _parts(value: Any) -> dict[str, Any] | None:
    if has(type(value)):
        return {f".{f.name}": getattr(value, f.name) for f in fields(type(value)) if f.eq}
    match value:
        case list() | tuple():
            return {f"[{index}]": item for index, item in enumerate(value)}
        case Mapping():
            return {f"[{key!r}]": item for key, item in value.items()}
        case partial():
            return {".func": value.func, ".args": value.args, ".keywords": value.keywords}
        case FunctionType():
            return {".__code__": value.__code__}
        case Random():
            return {".getstate()": value.getstate()}
    if hasattr(value, "tolist"):
        return {"": value.tolist()}
    with suppress(Exception):  # What is pickled of an object is what it holds.
        if isinstance(recipe := value.__reduce_ex__(2), tuple) and len(recipe) > 2:
            return {"": recipe[:3]} if recipe[2] else None
    return None
