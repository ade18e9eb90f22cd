"""What the logo opens: the version and the credits."""

from ludolog import __version__
from ludolog.api import Role
from ludolog_kivy.app import LudologApp
from ludolog_kivy.frame import Logo
from ludolog_kivy.kit import Box, Column, Dialog, Label, Row
from ludolog_kivy.screens.help import heading, prose

_STORY = """
Games in which nothing is ever lost. Each move is saved as you make it, so you can stop at any
moment, undo, try another line, and watch it all again.

# Credits
Made by the Ludolog team, and free under the MIT licence.

Built with Python, Kivy, SQLAlchemy, Alembic, pluggy, attrs, cattrs, Typer, Rich, NumPy, Pillow,
cryptography and websockets. The icons are Material Design Icons, by Pictogrammers. The fonts are
Roboto and DejaVu Sans.
"""


def open_about(app: LudologApp) -> None:
    name = Column(
        Label("Ludolog", 22, bold=True), Label(f"Version {__version__}", 14, Role.MUTED), gap=0
    )
    body: list[Box] = [Row(Logo(56), name, gap=16), *prose(_STORY)]
    for rules in app.host.catalog.games.values():
        if rules.info.credits:
            body += [heading(rules.info.title), *prose(rules.info.credits)]
    app.open(Dialog("About", *body, width=560))
