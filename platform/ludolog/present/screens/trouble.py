"""What shows when the database cannot be used."""

from contextlib import suppress
from functools import partial

from ludolog.api import LudologError, Role
from ludolog.base.errors import DamagedDatabase, DatabaseError
from ludolog.base.words import joined
from ludolog.host import recovery
from ludolog.present.models import Action, Dialog, Empty, Item, Notice, Page, Paragraph, Rows
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter, Prompt


class TroubleScreen(Presenter):
    title = "Database problem"

    def __init__(self, app: Navigator, error: DatabaseError) -> None:
        self.app, self._error = app, error

    def model(self) -> Page:
        text, actions = str(self._error), [Action("retry", "Try again", self._retry)]
        if isinstance(self._error, DamagedDatabase):
            with suppress(LudologError):
                text = (
                    f"{recovery.file_of(self.app.host)} is damaged.\n\nRecover keeps that file "
                    "aside, as it is, and gets back all that is left in it and in the backups."
                )
                retry = Action("retry", "Try again", self._retry, style="outline")
                actions = [retry, Action("recover", "Recover", self._recover)]
        title = "Your matches cannot be opened"
        return Page("", [Empty("database-alert-outline", title, text, actions)])

    def _retry(self) -> None:
        self.app.host.close()
        self.app.go("home")

    def _recover(self) -> None:
        # No program may hold the damaged file open, and idle workers might.
        self.app.workers.recycle()
        self.app.host.close()
        self.app.work("Recovering", partial(recovery.recover, self.app.host), self._recovered)

    def _recovered(self, report: recovery.Report) -> None:
        def row(index: int) -> Item:
            loss = report.losses[index]
            line = joined(loss.id if loss.about else "", loss.text)
            return Item(loss.about or loss.id, (line,), icon="alert-circle-outline", ink=Role.BAD)

        count = len(report.losses)
        body = (
            Notice(report.verdict, "info" if report.complete else "warning"),
            Paragraph(report.text, "note"),
            Rows("losses", count, row, height=72) if count else None,
        )
        title = "Recovered" if report.complete else "Recovered in part"
        self._retry()
        self.app.open(Prompt(Dialog(title, body, (Action("ok", "OK"),), width=560)))
        recovery.dismiss(self.app.host)
