"""What shows when the database cannot be used."""

from pathlib import Path

from ludolog.base.errors import DamagedDatabase, DatabaseError
from ludolog.base.words import counted
from ludolog.host import upkeep
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import Box, Button, Empty, Screen, Scroll


class TroubleScreen(Screen):
    title = "Database problem"

    def __init__(self, app: LudologApp, error: DatabaseError) -> None:
        super().__init__(app)
        self._error = error

    def build(self) -> Box:
        text, buttons = str(self._error), [Button("Try again", self._retry)]
        if isinstance(self._error, DamagedDatabase) and isinstance(self.app.host.database, Path):
            text = (
                f"{self.app.host.database} is damaged.\n\nRecover keeps that file aside, as it is, "
                "and copies every match that can still be read into a new one."
            )
            buttons = [Button("Try again", self._retry, "outline"), Button("Recover", self._mend)]
        return Scroll(
            Empty("database-alert-outline", "Your matches cannot be opened", text, *buttons)
        )

    def _retry(self) -> None:
        self.app.host.close()
        self.app.go("home")

    def _mend(self) -> None:
        # Idle workers may hold the damaged file open.
        self.app.workers.recycle()
        kept, saved = upkeep.recover(self.app.host)
        self.app.go("home")
        count = counted(saved, "match", "matches")
        self.app.tell("Recovered", f"{count} could be read. The damaged file is kept as {kept}.")
