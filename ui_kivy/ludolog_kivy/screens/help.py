"""A game's help."""

from collections.abc import Iterator

from ludolog.api import Role
from ludolog.engine.rules import Rules
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import Box, Column, Dialog, Label, Row

_KEYS = {
    "Ctrl+Z, Ctrl+Y": "Undo and redo",
    "Tab, Enter": "Reach and press any button",
    "Esc": "Go back",
    "F1": "This help",
}


def prose(text: str) -> Iterator[Box]:
    """Yield the headings, paragraphs and list items of a text in the format of `Info.help`."""
    block: list[str] = []
    for line in [*map(str.strip, text.splitlines()), ""]:
        if block and (not line or line.startswith(("# ", "- "))):
            words = " ".join(block)
            block.clear()
            if words.startswith("- "):
                yield Row(Label("•", lines=2), Label(words[2:], lines=0, grow=1), align="start")
            else:
                yield Label(words, lines=0)
        if line.startswith("# "):
            yield heading(line[2:])
        elif line:
            block.append(line)


def heading(text: str) -> Box:
    return Column(Label(text, 16, Role.ACCENT, bold=True, lines=2), pad=(0, 8, 0, 0))


def open_help(app: LudologApp, rules: Rules) -> None:
    info = rules.info
    text = info.help or info.tagline or "This game comes with no help."
    keys = (
        Row(Label(key, 14, bold=True, width=120), Label(use, 14, lines=2, grow=1))
        for key, use in _KEYS.items()
    )
    credit = [heading("Credits"), *prose(info.credits)] if info.credits else []
    body = [*prose(text), heading("In every game"), Column(*keys, gap=4), *credit]
    app.open(Dialog(f"How to play {info.title}", *body, width=620))
