"""A dialog that asks for a few lines of text."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from ludolog.present.models import Action, Dialog, Field, Paragraph
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter


class TextDialog(Presenter):
    """Its button and Enter give the fields' texts to `take`. If that raises, the dialog stays."""

    def __init__(
        self,
        app: Navigator,
        title: str,
        *fields: Field,
        verb: str,
        take: Callable[..., object],
        note: str = "",
    ) -> None:
        self._app, self.title, self._fields = app, title, fields
        self._verb, self._take, self._note = verb, take, note
        self._texts = {field.id: field.text for field in fields}

    def model(self) -> Dialog:
        texts = self._texts
        fields = (
            evolve(it, text=texts[it.id], edit=partial(texts.__setitem__, it.id), run=self._done)
            for it in self._fields
        )
        note = Paragraph(self._note, "note") if self._note else None
        return Dialog(self.title, [*fields, note], [Action("done", self._verb, self._done)])

    def _done(self) -> None:
        self._take(*self._texts.values())
        self._app.close(self)
