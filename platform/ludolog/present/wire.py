"""Models and intents as JSON data, for a front end in another process.

Each object carries its class's name as `type`. A node's `move` stays behind: the presenter finds
it again from where a tap lands.
"""

from collections.abc import Callable
from enum import Enum
from typing import Any, get_args

from attrs import has

from ludolog.api import LudologError, Node
from ludolog.base import payloads
from ludolog.drawing.shapes import shape_of
from ludolog.present.intents import Intent, Touch, Touched
from ludolog.present.models import shown_fields

_INTENTS = {kind.__name__: kind for kind in get_args(Intent)}
_GESTURES = {kind.__name__: kind for kind in get_args(Touch)}
_FLAT = (str, bool, int, float, type(None))


def plain(value: Any, own_way: Callable[[Any], Any] = lambda _: None) -> Any:
    """Return a model, a row or a thumbnail as data for JSON.

    `own_way` sees each object first, and may return other data to stand for it.
    """
    if type(value) in _FLAT:
        return value
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple | list):
        return [plain(part, own_way) for part in value]
    if not has(type(value)):
        return str(value)  # A game may give anything as a label.
    if (data := own_way(value)) is not None:
        return data
    drawn = isinstance(value, Node)
    kind: type = shape_of(value) if drawn else type(value)
    names = (name for name in shown_fields(kind) if not (drawn and name == "move"))
    return {"type": kind.__name__, **{name: plain(getattr(value, name), own_way) for name in names}}


def intent(data: Any) -> Intent:
    """Return the intent that JSON data stands for, or raise `LudologError`."""
    try:
        found: Intent = _read(data, _INTENTS)
    except ValueError as error:
        raise LudologError(f"That is not an intent: {error}.") from error
    return found


def _read(data: Any, kinds: dict[str, Any]) -> Any:
    values = dict(data) if isinstance(data, dict) else {}
    kind = kinds.get(str(values.pop("type", "")))
    if kind is None:
        raise ValueError(f"expected an object whose type is one of {', '.join(kinds)}")
    if kind is Touched:
        gesture = _read(values.get("gesture"), _GESTURES)
        return Touched(payloads.typed(values.get("layer"), int), gesture)
    for key in ("start", "at"):
        if isinstance(tap := values.get(key), dict):
            values[key] = {name: value for name, value in tap.items() if name != "type"}
    return payloads.typed(values, kind)
