"""What other matches and local facts mean for whether a match ranks and counts.

Nothing here depends on ids or on the order of arrival, so homes with the same matches agree.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve

from ludolog.matches.summary import Summary

FACTS = {"copied": str, "struck": bool}
"""The kinds of local fact that have no column, and the types of their values.

"copied:HOW:ROOT" is the time at which a copy gave the match away, and "struck:TABLE" says whether
the match stays out of a table.
"""
_OPEN = "~"
"""Sorts after every time."""


def judged(
    matches: Sequence[Summary],
    facts: Iterable[tuple[str, str]],
    helped_at: Callable[[Summary], str],
) -> Iterator[Summary]:
    """Fill in each summary's `overruled`, `repeat` and `struck`.

    `matches` holds all that share a root or a day with any of them. `facts` pairs ids with
    payloads, and `helped_at` gives the time of a match's first help.
    """
    local: dict[str, dict[str, Any]] = defaultdict(dict)
    for match_id, payload in facts:
        with suppress(ValueError, TypeError):  # `ludolog verify` names a damaged fact.
            local[match_id].update(json.loads(payload))
    families: dict[object, list[Summary]] = defaultdict(list)
    for match in matches:
        if not match.source:
            families[_family(match)].append(match)
    for match in matches:
        family = [] if match.source else families[_family(match)]
        lines = [other for other in family if other.root == match.root]
        copied = [fact for line in lines for fact in _of_kind(local[line.id], "copied")]
        yield evolve(
            match,
            overruled="" if match.unranked else _overruled(match, family, copied, helped_at),
            repeat=any(_repeats(match, line) for line in lines),
            struck=frozenset(key for key, on in _of_kind(local[match.id], "struck") if on),
        )


def _overruled(
    match: Summary,
    family: list[Summary],
    copied: list[tuple[str, str]],
    helped_at: Callable[[Summary], str],
) -> str:
    start, end = (match.started, match.root), _end(match)
    tries = (it for it in family if it.header.options == match.header.options)
    if any(it.header.origin == "daily" and (it.started, it.root) < start for it in tries):
        return "daily-again"
    causes = [(at, f"copy-{key.partition(':')[0]}") for key, at in copied if at <= end[0]]
    for other in family:
        if other is match or other.started > end[0] or _setup(other) != _setup(match):
            continue
        if other.helped and (at := helped_at(other)) < end[0]:
            causes.append((at, "copy-helped"))
        elif other.outcome and (other.updated < end[0] or _repeats(match, other)):
            causes.append((other.updated, "copy-finished"))
    return min(causes, default=("", ""))[1]


def _repeats(match: Summary, other: Summary) -> bool:
    return other.root == match.root and other.outcome is not None and _end(other) < _end(match)


def _family(match: Summary) -> object:
    return (match.header.game, match.header.day) if match.header.day else match.root


def _setup(match: Summary) -> object:
    """What tells the setups of one family apart."""
    return match.header.rules, match.header.options


def _end(match: Summary) -> tuple[str, str]:
    return match.updated if match.outcome else _OPEN, match.head


def _of_kind(facts: dict[str, Any], kind: str) -> Iterator[tuple[str, Any]]:
    for key, value in facts.items():
        if key.startswith(f"{kind}:") and type(value) is FACTS[kind]:
            yield key.removeprefix(f"{kind}:"), value
