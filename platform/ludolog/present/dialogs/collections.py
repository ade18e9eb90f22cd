"""Plays on in a collection."""

from functools import partial

from ludolog.host import collections
from ludolog.host.collections import Collection, Next
from ludolog.present.navigator import Navigator


def play_next(app: Navigator, kept: Collection, after: int = 0, *, replace: bool = False) -> None:
    """Start or resume the next unsolved puzzle."""

    def play(turn: Next) -> None:
        if isinstance(turn.play, str):
            match = app.host.open(app.host.library.take_up(turn.play).id)
        else:
            match = app.host.begin(turn.play)
        app.play(match, replace=replace)
        if turn.notes:
            app.toast(turn.notes[0])

    job = partial(collections.next_up, app.host, kept, after)
    app.work("Setting up the next puzzle", job, play, here=True)
