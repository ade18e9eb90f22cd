"""The files of the page, which is the same whether it is served or runs by itself."""

from importlib.resources import files
from pathlib import Path

from ludolog.api import Role
from ludolog.drawing.fonts import font_for
from ludolog.drawing.svg import hex_colour

TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "ttf": "font/ttf",
}


def page_files() -> dict[str, bytes]:
    """Return all that makes the page, by name."""
    found = {it.name: it.read_bytes() for it in files("ludolog_web").joinpath("page").iterdir()}
    for name in ("scene.js", "speaker.js"):
        found[name] = files("ludolog.drawing").joinpath(name).read_bytes()
    for name, bold in (("regular.ttf", False), ("bold.ttf", True)):
        found[name] = Path(font_for("", bold)).read_bytes()
    found["theme.css"] = _theme().encode()
    return {name: data for name, data in found.items() if name.rpartition(".")[2] in TYPES}


def _theme() -> str:
    def colours(dark: bool) -> str:
        values = "".join(f"--{role.value}:{hex_colour(role, dark)};" for role in Role)
        return f"{{color-scheme:{'dark' if dark else 'light'};{values}}}\n"

    system = f"@media (prefers-color-scheme:dark){{:root:not(.light){colours(True)}}}\n"
    return f":root{colours(False)}:root.dark{colours(True)}{system}"
