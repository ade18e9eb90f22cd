"""The gallery: the extra games that come with Ludolog, each one tap away."""

from collections.abc import Iterator, Sequence
from functools import partial

from ludolog.api import LudologError, Role
from ludolog.base.folders import Folders
from ludolog.base.progress import Progress
from ludolog.install import gallery
from ludolog.install.gallery import Offer
from ludolog.plugins.discovery import Plugin
from ludolog.plugins.gallery import Extra
from ludolog.present import models as m
from ludolog.present.dialogs import plugins
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.thumbnails import game_picture, game_sample, kept_sample

_STATUS = {
    "new": m.Value("Not installed", ink=Role.MUTED),
    "installed": m.Value("Installed", ink=Role.GOOD),
    "off": m.Value("Switched off", ink=Role.MUTED),
    "taken": m.Value("Another plugin has its name", ink=Role.WARNING),
}


def open_gallery(app: Navigator) -> None:
    if app.guest:
        raise LudologError("A guest cannot add games.")
    load = partial(gallery.offers, app.host.folders)
    app.work("Opening the gallery", load, lambda it: app.push(GalleryScreen(app, it)), here=True)


class GalleryScreen(Presenter):
    title = "More games"

    def __init__(self, app: Navigator, offers: Sequence[Offer]) -> None:
        self.app, self._offers = app, sorted(offers, key=lambda offer: offer.title)

    def shown(self) -> None:
        plugins.catch_up(self.app)

    def model(self) -> m.Page:
        app = self.app
        cell = 296 if app.compact else 260
        body = (
            m.Notice(plugins.SAFE_MODE, "warning") if app.host.bundled_only else None,
            m.Section(map(self._card, self._offers), flow="grid", cell=cell),
        )
        back = m.back_button(app.pop)
        return m.Page(self.title, body, "They come with Ludolog", back, width=1560)

    def _card(self, offer: Offer) -> m.Item:
        host, extra = self.app.host, offer.extra
        state = gallery.state(host.catalog, extra)
        installed = host.catalog.games.get(extra.name)
        rules, picture = installed or offer.rules, None
        if installed:
            picture = game_picture(installed)
        elif rules:
            slow = partial(_sample, extra, host.folders)
            picture = m.Picture(f"picture/{extra.name}", extra, partial(kept_sample, rules), slow)
        return m.Item(
            offer.title,
            (rules.info.tagline,) if rules else (),
            "upright",
            picture=picture,
            status=_STATUS[state],
            actions=() if host.bundled_only else self._buttons(offer, state),
        )

    def _buttons(self, offer: Offer, state: gallery.State) -> Iterator[m.Action]:
        app, catalog, extra, name = self.app, self.app.host.catalog, offer.extra, offer.extra.name
        if name in catalog.games:
            yield m.Action(f"play/{name}", "Play", partial(plugins.play, app, name))
        if other := gallery.rival(catalog, extra):
            ask = partial(self._meet_rival, offer, other)
            label = "Replace" if self._may_replace(other, extra) else "Why?"
            yield m.Action(f"rival/{name}", label, ask, style="soft")
            return
        if state == "new":
            add = partial(self._install, offer)
            yield m.Action(f"install/{name}", "Install", add, "download", "soft")
        if state == "off":
            on = partial(plugins.set_on, app, extra.plugin, True)
            yield m.Action(f"on/{name}", "Switch on", on, style="soft")
        if (plugin := catalog.plugins.get(extra.plugin)) and plugin.removable:
            yield plugins.remove_button(app, plugin, offer.title)

    def _may_replace(self, other: Plugin, extra: Extra) -> bool:
        return self.app.on_computer and other.removable and other.name == extra.plugin

    def _meet_rival(self, offer: Offer, other: Plugin) -> None:
        why = gallery.in_the_way(other, offer.extra)
        if self._may_replace(other, offer.extra):
            text = f"{why} Replacing it deletes its files. Its matches stay in your history."
            replace = partial(self._install, offer, replace=True)
            self.app.confirm(f"Replace {other.name}?", text, "Replace", replace)
        else:
            self.app.tell(offer.title, f"{why} Once that is removed, this game can be installed.")

    def _install(self, offer: Offer, replace: bool = False) -> None:
        call = partial(gallery.install, self.app.host, offer.extra, replace)
        plugins.install(self.app, call, lambda _: self.app.toast(f"Installed {offer.title}"))


def _sample(extra: Extra, folders: Folders, progress: Progress | None = None) -> m.Thumbnail:
    """A worker cannot unpickle the rules of a game that is not installed."""
    if (rules := gallery.preview(extra, folders)) is None:
        raise LudologError(f"The game '{extra.name}' does not load.")
    return game_sample(rules, progress)
