"""Backing up, and restoring from a file or from one of the app's own backups."""

from datetime import date
from functools import partial
from pathlib import Path

from ludolog.api import LudologError
from ludolog.host import backup
from ludolog.host.backup import rolling
from ludolog.host.backup.file import SUFFIX
from ludolog.present.captions import matches
from ludolog.present.device import FileRequest
from ludolog.present.models import Action, Dialog, Item, Paragraph
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Prompt
from ludolog.present.secrets import withheld

_NAMED = 8


def back_up(app: Navigator) -> None:
    def check_secrets() -> None:
        if app.device.remote and (why := withheld(app, app.host.library.summaries(finished=False))):
            raise LudologError(f"A backup {why}")

    def done(path: Path, written: backup.Written) -> None:
        try:
            check_secrets()  # Another device may have begun a match meanwhile.
        except LudologError:
            path.unlink()
            raise
        app.backed_up()
        saved = f"Backed up {matches(written.matches)} to {path.name}."
        if not written.damaged:
            app.toast(saved)
            return
        faults = [f"{match_id}: {fault}." for match_id, fault in written.damaged.items()]
        app.tell(f"The backup lacks {written.lacking}", "\n\n".join([saved, *faults[:_NAMED]]))

    def write(path: Path) -> None:
        # The player has agreed to replace a file that is there now, but not one that comes later.
        call = partial(backup.write, app.host, path, path.exists())
        app.work("Backing up", call, partial(done, path))

    check_secrets()
    app.choose_file(FileRequest("Back up", f"ludolog-{date.today()}{SUFFIX}"), write)


def ask_for_backup(app: Navigator) -> None:
    app.choose_file(FileRequest("Restore a backup"), partial(offer_restore, app))


def offer_restore(app: Navigator, path: Path) -> None:
    backup.refuse_save_file(path, "Open file, under Play,")
    _confirm(app, path, f"{path.name} is taken to be your own.")


def open_rolling(app: Navigator) -> None:
    """List the backups that the app has made by itself."""

    def row(path: Path) -> Item:
        ask = partial(_confirm, app, path, f"It was made on {path.stem}.")
        action = Action(f"backup/{path.stem}", f"Restore {path.stem}", ask)
        return Item(path.stem, icon="backup-restore", action=action)

    rows = [*map(row, rolling.kept(app.host.folders))]
    about = "Ludolog makes one on each day that you use it, and keeps the last few on this device."
    note = Paragraph(f"{about} {'Choose one to restore it.' if rows else 'There is none yet.'}")
    app.open(Prompt(Dialog("Automatic backups", (note, *rows))))


def _confirm(app: Navigator, path: Path, about: str) -> None:
    text = f"{about} Its matches and scores join those here. Nothing is overwritten or deleted."
    app.confirm("Restore this backup?", text, "Restore", partial(_restore, app, path))


def _restore(app: Navigator, path: Path) -> None:
    def done(restored: backup.Restored) -> None:
        app.go("history")
        notes = restored.text, restored.to_install, restored.problem
        app.tell("Restored", "\n\n".join(filter(None, notes)))
        if restored.settings:  # The worker saved them, and this process has the old ones.
            app.host.settings.change(**restored.settings)
        if "disabled_plugins" in restored.settings:
            app.host.rediscover()
            app.workers.recycle()

    # A paired device has no say in the computer's settings.
    call = partial(backup.restore, app.host, path, with_settings=not app.device.remote)
    app.work("Restoring", call, done)
