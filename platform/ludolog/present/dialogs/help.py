"""A game's help, and the app's version and credits."""

from collections.abc import Iterator

from ludolog import __version__
from ludolog.engine.rules import Rules
from ludolog.present.models import Dialog, Item, Paragraph, Part
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Prompt

_KEYS = {
    "Ctrl+Z, Ctrl+Y": "Undo and redo",
    "Tab, Enter": "Reach and press any button",
    "Esc": "Go back",
    "F1": "This help",
}
_STORY = """
Games in which nothing is ever lost. Each move is saved as you make it, so you can stop at any
moment, undo, try another line, and watch it all again.

# Credits

Made by the Ludolog team, and free under the MIT licence.

Built with Python, Kivy, SQLAlchemy, Alembic, pluggy, attrs, cattrs, Typer, Rich, NumPy, Pillow,
cryptography, websockets, segno, fpdf2, fontTools, HarfBuzz and python-bidi. The icons are Material
Design Icons, by Pictogrammers. The fonts are Roboto and DejaVu Sans.
"""


def open_help(app: Navigator, rules: Rules) -> None:
    info = rules.info
    body = (
        *_prose(info.help or info.tagline or "This game comes with no help."),
        Paragraph("In every game", "heading"),
        *(Paragraph(use, lead=key) for key, use in _KEYS.items()),
        *_credits("Credits", rules),
    )
    app.open(Prompt(Dialog(f"How to play {info.title}", body, width=620)))


def open_about(app: Navigator) -> None:
    body: list[Part] = [Item("Ludolog", (f"Version {__version__}",), icon="ludolog")]
    body += _prose(_STORY)
    for rules in app.host.catalog.games.values():
        body += _credits(rules.info.title, rules)
    app.open(Prompt(Dialog("About", tuple(body), width=560)))


def _credits(heading: str, rules: Rules) -> list[Paragraph]:
    text = rules.info.credits
    return [Paragraph(heading, "heading"), *_prose(text)] if text else []


def _prose(text: str) -> Iterator[Paragraph]:
    """Yield the headings, paragraphs and list items of a text in the format of `Info.help`."""
    block: list[str] = []
    for line in [*map(str.strip, text.splitlines()), ""]:
        if block and (not line or line.startswith(("# ", "- "))):
            words = " ".join(block)
            block.clear()
            yield Paragraph(words.removeprefix("- "), lead="•" * words.startswith("- "))
        if line.startswith("# "):
            yield Paragraph(line[2:], "heading")
        elif line:
            block.append(line)
