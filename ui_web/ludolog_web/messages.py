"""What a page sends besides intents: how it shows things, and the files that it brings."""

from typing import Any, TypeAlias, get_args

from attrs import field, frozen, validators

from ludolog.base import payloads
from ludolog.present import wire
from ludolog.present.intents import Intent


def _length() -> Any:
    return field(validator=[validators.ge(0), validators.le(20_000)])


@frozen
class Viewport:
    """The room that the app has, in CSS pixels, and the system's theme."""

    width: int = _length()
    height: int = _length()
    dark: bool = False


@frozen
class RowsInSight:
    layer: int
    first: int
    count: int


@frozen
class ChartSize:
    layer: int
    id: str
    width: int = _length()
    height: int = _length()


@frozen
class PictureInSight:
    layer: int
    id: str
    row: int | None = None


@frozen
class NextPane:
    """A press on the button that changes between a replay's panes."""


@frozen
class Upload:
    """So many bytes follow. They are a file, or with no `name` a pasted text."""

    name: str
    size: int = field(validator=validators.ge(0))


News: TypeAlias = Viewport | RowsInSight | ChartSize | PictureInSight | NextPane | Upload
_KINDS = {kind.__name__: kind for kind in get_args(News)}


def numbered(data: dict[str, Any]) -> tuple[int, News | Intent]:
    """Return a message's number, which is 0 if it is never sent again, and the message."""
    return payloads.typed(data.pop("n", 0), int), _read(data)


def _read(data: dict[str, Any]) -> News | Intent:
    """Raise `ValueError` or `LudologError` for what is neither."""
    if kind := _KINDS.get(str(data.get("type"))):
        news: News = payloads.typed({k: v for k, v in data.items() if k != "type"}, kind)
        return news
    return wire.intent(data)
