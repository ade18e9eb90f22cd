"""The current theme, scale and motion setting."""

from attrs import define

from ludolog.api import Paint
from ludolog.drawing.theme import rgb

Rgba = tuple[float, float, float, float]


@define
class Appearance:
    """What every widget draws by. The app sets it, and then draws its screens again."""

    dark: bool = False
    motion: bool = True
    density: float = 1.0


look = Appearance()


def colour(paint: Paint, opacity: float = 1.0) -> Rgba:
    """Return a paint in the current theme, as Kivy takes it."""
    red, green, blue = rgb(paint, look.dark)
    return red / 255, green / 255, blue / 255, opacity


def dp(length: float) -> int:
    """Return a length in whole pixels, so that edges and text stay sharp."""
    return round(length * look.density)
