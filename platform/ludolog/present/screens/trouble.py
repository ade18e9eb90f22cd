"""What shows when the database cannot be used."""

from pathlib import Path

from ludolog.base.errors import DamagedDatabase, DatabaseError
from ludolog.host import upkeep
from ludolog.present.captions import matches
from ludolog.present.models import Action, Empty, Page
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter


class TroubleScreen(Presenter):
    title = "Database problem"

    def __init__(self, app: Navigator, error: DatabaseError) -> None:
        self.app, self._error = app, error

    def model(self) -> Page:
        text, actions = str(self._error), [Action("retry", "Try again", self._retry)]
        if isinstance(self._error, DamagedDatabase) and isinstance(self.app.host.database, Path):
            text = (
                f"{self.app.host.database} is damaged.\n\nRecover keeps that file aside, as it is, "
                "and copies every match that can still be read into a new one."
            )
            retry = Action("retry", "Try again", self._retry, style="outline")
            actions = [retry, Action("recover", "Recover", self._mend)]
        title = "Your matches cannot be opened"
        return Page("", [Empty("database-alert-outline", title, text, actions)])

    def _retry(self) -> None:
        self.app.host.close()
        self.app.go("home")

    def _mend(self) -> None:
        # Idle workers may hold the damaged file open.
        self.app.workers.recycle()
        kept, saved = upkeep.recover(self.app.host)
        self.app.go("home")
        text = f"{matches(saved)} could be read. The damaged file is kept as {kept}."
        self.app.tell("Recovered", text)
