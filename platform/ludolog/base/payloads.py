"""Turns frozen values into JSON data and back, strictly: "7" is not 7, and neither is `true`."""

import json
import math
import re
from collections.abc import Callable, Iterable, Set
from typing import Any, get_args, get_origin

from attrs import fields, has
from cattrs import Converter
from cattrs.gen import make_dict_unstructure_fn, override
from cattrs.strategies import configure_union_passthrough

from ludolog.api._fields import ADDED
from ludolog_storage.chain import canonical

_WORD = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_STRING_OR_WORD = re.compile(r'"(?:[^"\\]|\\.)*"?|\b[A-Za-z][\w-]*', re.ASCII)
_JSON_WORDS = ("true", "false", "null")


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is kind:
        return value
    if kind in (int, str, bool):
        raise ValueError(f"expected {kind.__name__}, found {value!r:.40}")
    return kind(value)  # An enum of numbers or of strings.


def _number(value: Any, _: Any) -> float:
    if type(value) not in (int, float) or not math.isfinite(value):
        raise ValueError(f"expected a number, found {value!r:.40}")
    return float(value)


def _is_collection(kind: Any) -> bool:
    return get_origin(kind) in (tuple, list, set, frozenset) and bool(get_args(kind))


def _collection(data: Any, kind: Any) -> Any:
    """cattrs would take a string for its letters, and an object for its keys."""
    if isinstance(data, str | dict):
        raise ValueError(f"expected a list, found {data!r:.40}")
    make, kinds = get_origin(kind), get_args(kind)
    if make is not tuple or kinds[-1] is ...:
        item = _converter.get_structure_hook(kinds[0])
        return make([item(each, kinds[0]) for each in data])
    if len(data) != len(kinds):
        raise ValueError(f"expected {len(kinds)} values, found {len(data)}")
    return tuple(map(_converter.structure, data, kinds))


def _in_order(items: Iterable[Any]) -> list[Any]:
    """A set's own order differs between runs, and stored text must not."""
    return sorted(items, key=repr)


def _added_fields(kind: Any) -> list[str]:
    declared = fields(kind) if isinstance(kind, type) and has(kind) else ()
    return [field.name for field in declared if ADDED in field.metadata]


def _without_added_defaults(kind: type) -> Callable[[Any], Any]:
    omitted: dict[str, Any] = dict.fromkeys(_added_fields(kind), override(omit_if_default=True))
    return make_dict_unstructure_fn(kind, _converter, **omitted)


_converter = Converter(
    forbid_extra_keys=True,
    detailed_validation=False,
    unstruct_collection_overrides={Set: _in_order},
)
for _kind in (int, str, bool):
    _converter.register_structure_hook(_kind, _exactly)
_converter.register_structure_hook(float, _number)
_converter.register_structure_hook_func(_is_collection, _collection)
_converter.register_unstructure_hook_factory(
    lambda kind: bool(_added_fields(kind)), _without_added_defaults
)
configure_union_passthrough(bool | int | float | str | None, _converter)


def plain(value: Any) -> Any:
    """Return a value as data for JSON."""
    return _converter.unstructure(value)


def typed(data: Any, kind: Any) -> Any:
    """Return JSON data as a value of a type, or raise `ValueError`."""
    try:
        return _converter.structure(data, kind)
    except KeyError as error:
        raise ValueError(f"the field {error} is missing") from error
    except Exception as error:  # cattrs lets out whatever a wrong shape happens to raise.
        raise ValueError(f"{error!s:.200}") from error


def stored(value: Any) -> Any:
    """Return the data that reading a stored value would give."""
    data = plain(value)
    if type(data) is dict and all(type(k) is str and type(v) is int for k, v in data.items()):
        return data  # As with most moves, JSON would change nothing.
    return json.loads(canonical(data))


def word(data: Any) -> str:
    """Return a field's data as part of a move's default notation: JSON, but a bare word."""
    bare = isinstance(data, str) and _WORD.fullmatch(data) and data not in _JSON_WORDS
    return data if bare else canonical(data)


def words(text: str) -> list[Any]:
    """Read back `word`s that are joined by commas, or raise `ValueError`."""

    def quote(found: re.Match[str]) -> str:
        return found[0] if found[0][0] == '"' or found[0] in _JSON_WORDS else f'"{found[0]}"'

    try:
        return list(json.loads("[" + _STRING_OR_WORD.sub(quote, text) + "]"))
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
