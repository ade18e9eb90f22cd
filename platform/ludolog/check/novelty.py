"""Tells how new a move or a position is to a match, knowing nothing of the game.

A value is taken apart into facts such as "board[12] is 'P'". Play that keeps choosing the facts
that it has met least walks to the far corners of a game, where play at random stays near the start.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from itertools import islice
from typing import Any

from attrs import fields, has

_DEEPEST = 6
_MOST_FACTS = 64
_FEW = 2
"""A field of a move that has had no more values than this is a switch, not a place."""


class Novelty:
    def __init__(self) -> None:
        self._met = Counter[object]()
        self._values = defaultdict[object, set[object]](set)

    def of(self, before: Any, moves: Iterable[Any], after: Any) -> float:
        """Score a step. A kind of move that was never played outweighs any position."""
        kinds = sum(self._met[shape(move)] == 0 for move in moves)
        facts = islice(_changes(before, after), _MOST_FACTS)
        return _MOST_FACTS * kinds + sum(0.25 ** self._met[fact] for fact in facts)

    def meet(self, before: Any, move: Any, after: Any) -> None:
        self._met.update([shape(move), *islice(_changes(before, after), _MOST_FACTS)])
        for left in islice(_changes(after, before), _MOST_FACTS):
            self._met[left] = max(self._met[left], 1)

    def striking(self, moves: Iterable[Any]) -> list[Any]:
        """Return the moves of a sort that was not on offer before, such as a first promotion."""
        found = []
        for move in moves:
            parts = _parts(move) or {}
            sorts = [shape(move), *(it for part in parts.values() for it in _spelling(part))]
            facts = [*(("", it) for it in sorts), *((name, repr(it)) for name, it in parts.items())]
            for name, value in facts:
                known = self._values[type(move), name]
                if value not in known and (not name or len(known) <= _FEW):
                    known.add(value)
                    found.append(move)
        return found


def shape(value: Any, depth: int = _DEEPEST) -> object:
    """Return what sort of value this is: its classes and switches, without its numbers."""
    if value is None or isinstance(value, bool | Enum):
        return value
    if has(type(value)) and depth:
        return type(value), *(shape(part, depth - 1) for part in (_parts(value) or {}).values())
    if isinstance(value, tuple) and 0 < len(value) <= 4 and depth:
        return tuple(shape(part, depth - 1) for part in value)
    return type(value), isinstance(value, str | tuple | frozenset) and not value


def _spelling(value: Any) -> list[object]:
    """Return a text's length and signs, by which "e7e8q" and "e8=Q" differ from plain moves."""
    return [len(value), *(it for it in value if not it.isalnum())] if isinstance(value, str) else []


def _changes(old: Any, new: Any, path: tuple[Hashable, ...] = ()) -> Iterator[Hashable]:
    """Yield the facts that hold of one value and not of an earlier."""
    with suppress(Exception):  # Arrays answer `==` with an array.
        if old is new or old == new:
            return
    if isinstance(old, set | frozenset) and isinstance(new, set | frozenset):
        yield from ((path, item, item in new) for item in old ^ new)
    elif isinstance(new, int | float | Enum | None) or (isinstance(new, str) and len(new) < 4):
        yield path, new
    elif len(path) < _DEEPEST and (parts := _parts(new)) is not None:
        was = _parts(old) or {}
        if len(was) != len(parts):
            yield path, "length", len(parts)
        for key, part in parts.items():
            if (earlier := was.get(key, _changes)) is not part:
                yield from _changes(earlier, part, (*path, key))


def _parts(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, tuple | list | str | bytes):
        return dict(enumerate(value))
    if has(type(value)):
        return {field.name: getattr(value, field.name, None) for field in fields(type(value))}
    return value if isinstance(value, Mapping) else getattr(value, "__dict__", None)
