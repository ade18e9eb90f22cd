"""What the tests of the play and replay views share."""

from tests.present.playing import blanks, from_text, middle, move, tile_place

__all__ = ["blanks", "cell", "from_text", "in_threads", "move", "play", "point", "tile", "watch"]


def in_threads(ui):
    """Have slow work done in threads, which start much sooner than processes."""
    ui.presenters.workers.threads = True
    return ui


def play(ui, match):
    ui.presenters.play(match)
    ui.pump()
    return match


def watch(ui, match):
    ui.presenters.replay(match)
    ui.pump()
    return match


def point(ui, x, y, board=0):
    """The window pixel of a place on a board."""
    return ui.view.views[board].pixel(x, y)


def cell(ui, index, size):
    return point(ui, *middle(index, size))


def tile(ui, number):
    return point(ui, *tile_place(ui.screen.match, number))
