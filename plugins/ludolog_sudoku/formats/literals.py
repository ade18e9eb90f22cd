"""Finds a program's data in a text, and parses it as JSON or as Python. Nothing is run."""

import ast
import json
import re
import warnings
from typing import Any

from ludolog.api import BadPuzzle

MAX_DEPTH = 32
MAX_VALUES = 1_000_000
MAX_LISTS = 200_000
MAX_PYTHON = 200_000
"""The characters of a value that is not JSON, since Python's parser needs far more memory."""

_TO_BRACKET = re.compile(
    r"""(?:[^][{}()"'#/]++|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|(?:#|//).*+|/)*+(.)"""
)
_WORDS = {"null": None, "nil": None, "none": None, "nan": None, "true": True, "false": False}


class Unparsed(BadPuzzle):
    """The text is neither JSON nor Python."""


def end_of(text: str, start: int, line: int) -> int:
    """Return where the bracket at `start` is closed, or else where the text ends."""
    depth, lists, at = 0, 0, start
    while found := _TO_BRACKET.match(text, at):
        opens, at = found[1] in "[{(", found.end()
        depth, lists = depth + (1 if opens else -1), lists + opens
        if not depth:
            return at
        if depth > MAX_DEPTH:
            raise BadPuzzle(
                f"Line {line}: the data is nested past the limit of {MAX_DEPTH} levels."
            )
        if lists > MAX_LISTS:
            raise BadPuzzle(f"Line {line}: the data is over the limit of {MAX_LISTS:,} lists.")
    return len(text)


def parse(text: str, line: int) -> Any:
    """Return the value of a text that begins on a line of the file. Tuples become lists."""
    if text.count(",") > MAX_VALUES:
        raise BadPuzzle(f"Line {line}: the data is over the limit of {MAX_VALUES:,} values.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        faults = [(error.lineno, error.msg.removesuffix(" at").removesuffix(" starting"))]
    except ValueError as error:
        raise BadPuzzle(f"Line {line}: the data holds a number that is far too long.") from error
    if len(text) > MAX_PYTHON:
        raise Unparsed(
            f"Line {line + faults[0][0] - 1}: the data is not JSON ({faults[0][1]}), and over the "
            f"limit of {MAX_PYTHON:,} characters for Python."
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            return _value(ast.parse(re.sub(r"(?<![^\s,])//", "#", text), mode="eval").body)
    except SyntaxError as error:
        faults.append((error.lineno or 1, error.msg))
    except (ValueError, RecursionError, MemoryError):
        pass  # So the parser says that a text is no expression that it could ever take.
    # The language that got further is the one that the text was meant to be in.
    at, cause = max(reversed(faults), key=lambda fault: fault[0])
    raise Unparsed(f"Line {line + at - 1}: the data is damaged or cut off ({cause}).")


def _value(node: ast.expr | None) -> Any:
    """Unlike `ast.literal_eval`, this takes JavaScript's `null` and bare keys."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return [_value(item) for item in items]
        case ast.Dict(keys, values) if None not in keys:
            return {str(_value(key)): _value(it) for key, it in zip(keys, values, strict=True)}
        case ast.Constant(None | str() | float() as value):
            return value
        case ast.Constant(int() as value) if value.bit_length() < 2000:
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float()) as number):
            return -_value(number)
        case ast.Name(name):
            return _WORDS.get(name.lower(), name)
    raise SyntaxError("this is no plain value", ("", getattr(node, "lineno", 1), 0, ""))
