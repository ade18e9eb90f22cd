"""What the gallery and the Plugins screen both do with a plugin."""

from collections.abc import Callable
from functools import partial

from ludolog.base.workers import Call
from ludolog.install.installing import remove, switch
from ludolog.plugins import user_folder
from ludolog.plugins.discovery import Plugin
from ludolog.present.dialogs.new_game import last_options, start
from ludolog.present.models import Action, icon_button
from ludolog.present.navigator import Navigator

SAFE_MODE = "Ludolog was started with --no-plugins, so only the bundled games are loaded."


def catch_up(app: Navigator) -> None:
    """The command line may have changed the plugins since the app last looked."""
    if not user_folder.is_active(app.host.folders.plugins):
        _changed(app)


def install(app: Navigator, call: Call, then: Callable[[Plugin], object]) -> None:
    """Run a call that installs a plugin, and switch that on."""

    def done(plugin: Plugin) -> None:
        set_on(app, plugin.name, True)
        then(plugin)

    app.workers.recycle()  # An older process may hold modules that the new plugin replaces.
    # A cancel may come too late. Offline, a second worker would have to copy the whole database.
    app.work("Installing", call, done, cancelled=partial(_changed, app), here=app.standalone)


def set_on(app: Navigator, name: str, on: bool) -> None:
    try:
        switch(app.host.computer, name, on)
    finally:
        _changed(app)


def remove_button(app: Navigator, plugin: Plugin, title: str) -> Action:
    def go_on() -> None:
        remove(app.host, plugin.name)
        _changed(app)
        app.toast(f"Removed {title}")

    text = "Its matches stay in your history, and play again if you install it again."
    ask = partial(app.confirm, f"Remove {title}?", text, "Remove", go_on)
    return icon_button(f"remove/{plugin.name}", f"Remove {title}", ask, "trash-can-outline")


def play(app: Navigator, game: str) -> None:
    rules = app.host.rules(game)
    start(app, rules, last_options(app.host, rules))


def _changed(app: Navigator) -> None:
    app.host.rediscover()
    app.workers.recycle()
