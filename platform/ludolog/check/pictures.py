"""What the file of an `Image` must be like."""

import sys
from pathlib import Path

from ludolog.api import Game, Photo
from ludolog.base.errors import PluginError
from ludolog.drawing.images import decoded

PHOTO = Photo(Path(__file__).with_name("photo.jpg"), 64, 48)
"""What a game is given for the player's own."""

_HOW = 'Write its source as Path(__file__).parent / "name.png".'


def flaw(game: Game, source: Path) -> str:
    """Return what to mend, or ""."""
    if source == PHOTO.source:
        return ""
    if not source.is_absolute():
        return f"The picture {source} depends on the working folder. {_HOW}"
    if not source.is_file():
        return f"There is no picture {source}. Mend its name, or ship it in the plugin's wheel."
    if not any(source.resolve().is_relative_to(folder) for folder in _folders(game)):
        return f"The picture {source} is outside the plugin's package. Move it there. {_HOW}"
    try:
        decoded(source)
    except PluginError as error:
        return f"{error} Save it again, as a small PNG or JPEG."
    return ""


def _folders(game: Game) -> list[Path]:
    """Return the folders of the packages that define the game, or that hold a lone module."""
    kinds = (kind for kind in type(game).__mro__ if issubclass(kind, Game) and kind is not Game)
    tops = [vars(sys.modules[kind.__module__.partition(".")[0]]) for kind in kinds]
    places = (top.get("__path__") or [Path(top.get("__file__", "")).parent] for top in tops)
    return [Path(folder).resolve() for folders in places for folder in folders]
