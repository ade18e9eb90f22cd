"""Does all that would slow each start, once, before the snapshot of Python's memory is made."""

import gc
import pkgutil
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

_PACKAGES = "ludolog.host", "ludolog.scores", "ludolog.exports", "ludolog.present"


def steps() -> Iterator[float]:
    """Yield the share that is done, roughly by time."""
    import_module("sqlalchemy.dialects.sqlite")
    yield 0.3
    from ludolog.install.gallery import offers
    from ludolog.plugins.discovery import BUNDLED
    from ludolog_web.offline.host import FOLDERS, OfflineHost

    catalog = OfflineHost().catalog
    # An installed extra then costs a start nothing, and a second worker needs none of its files.
    offers(FOLDERS)
    games = (type(catalog.games[game].game) for game in catalog.plugins[BUNDLED].games)
    packages = {*_PACKAGES, *(game.__module__.partition(".")[0] for game in games)}
    names = [name for package in sorted(packages) for name in _modules(package)]
    for done, name in enumerate(names):
        with suppress(ImportError):  # It needs a library that a browser lacks.
            import_module(name)
        yield 0.5 + 0.35 * done / len(names)
    _rehearse()
    gc.collect()
    gc.freeze()


def _modules(package: str) -> Iterator[str]:
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        yield module.name


def _rehearse() -> None:
    """Show Home on a log that is thrown away. That compiles statements, and reads the icons."""
    from ludolog.base.folders import Folders
    from ludolog.present.app import App
    from ludolog_web.messages import Viewport
    from ludolog_web.offline import session  # noqa: F401
    from ludolog_web.offline.host import OfflineHost
    from ludolog_web.session import Session
    from ludolog_web.timers import Timers

    with TemporaryDirectory() as name, OfflineHost(Folders.under(Path(name))) as host:
        rehearsal = Session(partial(App, host), timers := Timers(), Path(name), remote=False)
        rehearsal.attach(lambda _: None, Viewport(800, 600), "", {})
        timers.run_due()
        rehearsal.app.stop()
