"""Spoils texts and JSON data at random. LUDOLOG_FUZZ=20 makes twenty times as many of each."""

import os
import re
from copy import deepcopy

TIMES = int(os.environ.get("LUDOLOG_FUZZ", "1"))
_WORDS = (
    *("0", "-1", "99", "1e999", "9" * 30, "9" * 5000, "²", "٣", "\uff11", "ß", "İ", "null", "NaN"),
    *("", " ", "\n", "\n\n", "\t", '"', "'", "\\", "\u202e", "\U0001f600", *"[]{}()<>,;:/|=.#?x+"),
)
_VALUES = (
    *(None, True, False, 0, 1, -1, 7, 2**31, 2**63, 10**30, -(10**30), 0.5, 1e308),
    *("", "x", "0", "²", "\0", "\ud800", "a\nb", "x" * 5000, "9999-99-99", "../x"),
    *([], [0], [[]], [None], ["x"] * 300, {}, {"x": 1}, {"type": "Tap"}),
)


def spoiled_text(text, rng):
    """Return a text with up to three of its words or lines changed, doubled, swapped or cut."""
    for _ in range(rng.randint(1, 3)):
        pieces = re.findall(rng.choice([r"(?s).", r"\w+|\W", r".*\n?"]), text) or [""]
        here, there = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        pieces[here : here + 1] = rng.choice(
            [[], [pieces[here]] * 2, [pieces[there]], [rng.choice(_WORDS)], [rng.choice(_WORDS)]]
        )
        text = "".join(pieces[: here + 1] if rng.random() < 0.05 else pieces)
    return text


def spoiled_data(data, rng):
    """Return a copy of JSON data in which one value, at any depth, is another or is gone."""
    holder = [deepcopy(data)]
    parent, key = holder, 0
    while isinstance(inner := parent[key], list | dict) and inner and rng.random() < 0.93:
        parent = inner
        key = rng.choice(list(inner)) if isinstance(inner, dict) else rng.randrange(len(inner))
    chance = rng.random()
    if chance < 0.1 and parent is not holder:
        del parent[key]
    elif chance < 0.4 and isinstance(parent[key], str):
        parent[key] = spoiled_text(parent[key], rng)
    else:
        parent[key] = deepcopy(rng.choice(_VALUES))
    return holder[0]
