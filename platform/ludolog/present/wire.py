"""Models and intents as JSON data, for a front end in another process.

Each object carries its class's name as `type`. A node's `move` stays behind: the presenter finds
it again from where a tap lands.
"""

from collections.abc import Callable
from typing import Any, get_args

from attrs import has
from cattrs import Converter

from ludolog.api import Drag, LudologError, Node, Swipe, Tap
from ludolog.base import payloads
from ludolog.drawing.shapes import shape_of
from ludolog.present.intents import Intent, Touched
from ludolog.present.models import shown_fields

_INTENTS = {kind.__name__: kind for kind in get_args(Intent)}
_GESTURES = {kind.__name__: kind for kind in (Tap, Swipe, Drag)}
_converter = Converter()


def _writer(kind: type) -> Callable[[Any], dict[str, Any]]:
    def write(value: Any) -> dict[str, Any]:
        known = shape_of(value) if isinstance(value, Node) else kind
        names = (name for name in shown_fields(known) if not (name == "move" and drawn))
        return {"type": known.__name__, **{name: plain(getattr(value, name)) for name in names}}

    drawn = issubclass(kind, Node)
    return write


_converter.register_unstructure_hook_factory(has, _writer)


def plain(model: object) -> Any:
    """Return a model, a row or a thumbnail as data for JSON."""
    return _converter.unstructure(model)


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
    if isinstance(start := values.get("start"), dict):
        values["start"] = {name: value for name, value in start.items() if name != "type"}
    return payloads.typed(values, kind)
