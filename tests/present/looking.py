"""What the tests of the sections and their dialogs share."""

from tests.present.driver import parts

MARKUP = "<b>=1+1[size=x]Zoë"


def showing(ui):
    """The name of the top screen's class."""
    return type(ui.screen).__name__


def playing(ui):
    """The summary of the match in play."""
    assert showing(ui) == "PlayScreen", ui.texts()
    return ui.host.library.find(ui.screen.match.id)


def items(ui, look):
    """The cards of one look on the top layer, by title."""
    return {item["title"]: item for item in parts(ui.model, "Item") if item["look"] == look}


def listed(ui):
    """The titles of the first rows of the top layer's list."""
    return [row["title"] for row in ui.rows().values()]


def choose(ui, *labels):
    for label in labels:
        ui.tap(label)


def shape(ui, portrait, compact):
    ui.send("Resized", portrait=portrait, compact=compact)
