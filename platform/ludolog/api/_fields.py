"""Fields that a game adds to a class which is already in people's logs."""

from typing import TypeVar

from attrs import field

Value = TypeVar("Value")
ADDED = "ludolog.added"


def added(default: Value) -> Value:
    """Declare a field that is stored only while it is not at its default (API version 2).

    What does not use it is stored as before, so it needs no new `rules_version`.
    """
    return field(default=default, metadata={ADDED: True})
