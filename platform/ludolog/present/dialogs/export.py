"""The export dialog: a format, a few choices for pictures, and then a place to save."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from ludolog.api import REFEREE, Photo, Role
from ludolog.base.errors import DamagedDatabase
from ludolog.base.progress import Progress
from ludolog.base.words import counted
from ludolog.exports import FORMATS, Export, Look, file_name, secrets_notice, usable_formats
from ludolog.exports.damage import Damage
from ludolog.host import Host
from ludolog.host.preferences import for_frames
from ludolog.matches.record import Position
from ludolog.matches.summary import Summary
from ludolog.present import captions
from ludolog.present import models as m
from ludolog.present.device import FileRequest
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.secrets import withheld

_ICONS = {
    "jsonl": "content-save-outline",
    "html": "web",
    "gif": "filmstrip",
    "svg": "image-outline",
    "csv": "table",
}
_QUICK = 25
_NOTES_SHOWN = 8


def open_export(
    app: Navigator,
    match_ids: Sequence[str],
    position: Position | None = None,
    viewer: int | None = None,
) -> None:
    """Offer to export matches. `position` and `viewer` are those of a replay on screen."""

    def offer(matches: list[Summary]) -> None:
        app.open(_ExportDialog(app, matches, position, viewer))

    if len(match_ids) <= _QUICK:
        offer([app.host.library.find(match_id) for match_id in match_ids])
    else:
        app.work("Reading the matches", partial(_summaries, app.host, set(match_ids)), offer)


def _summaries(host: Host, ids: set[str], progress: Progress | None = None) -> list[Summary]:
    return [match for match in host.library.summaries() if match.id in ids]


def _shows_photo(host: Host, matches: list[Summary]) -> bool:
    games = filter(None, map(host.catalog.games.get, {match.header.game for match in matches}))
    values = (it for rules in games for it in for_frames(host, rules, helping=False).values())
    return any(isinstance(it, Photo) for it in values)


class _ExportDialog(Presenter):
    def __init__(
        self, app: Navigator, matches: list[Summary], position: Position | None, viewer: int | None
    ) -> None:
        self._app, self._matches, self._position = app, matches, position
        self._views = self._offered_views()
        self._viewer = viewer if viewer in self._views else next(iter(self._views), None)
        self._dark = app.dark
        self._drawable = any(match.header.game in app.host.catalog.games for match in matches)
        self._has_photo, self._photo = _shows_photo(app.host, matches), False
        self._formats = usable_formats(app.host, matches)
        self._withheld = withheld(app, matches)
        self._format = "csv" if self._withheld else "jsonl"

    def model(self) -> m.Dialog:
        count = len(self._matches)
        title = "Export this match" if count == 1 else f"Export {captions.matches(count)}"
        export = m.Action("export", "Export", self._ask_where)
        return m.Dialog(title, [*self._parts()], [export], width=640)

    def _parts(self) -> Iterator[m.Part]:
        key, format = self._format, self._formats[self._format]
        if self._withheld:
            yield m.Notice(f"A save file {self._withheld}")
        elif notice := secrets_notice(self._matches, key):
            yield m.Notice(notice, "warning" if key == "jsonl" else "info")
        yield m.Section([*map(self._card, self._formats)], flow="grid", cell=260)
        if not self._drawable and any(it.drawn for it in self._formats.values()):
            yield m.Paragraph("Pictures need the game, which is not installed.")
        if format.drawn and self._viewer is not None:
            yield m.choice("view", "", self._views, self._viewer, partial(setattr, self, "_viewer"))
        if format.drawn and key in FORMATS and self._has_photo:
            include = partial(setattr, self, "_photo", not self._photo)
            yield m.Action("photo", "Include my photo", include, style="switch", on=self._photo)
        if not format.single:
            return
        flip = partial(setattr, self, "_dark", not self._dark)
        if key in FORMATS:
            yield m.Action("dark", "Dark colours", flip, style="switch", on=self._dark)
        if len(self._matches) > 1:
            yield m.Paragraph("Each match gets a file, in one .zip.", "note")
        elif key != "gif" and self._position:
            depth = self._position.depth
            where = f"after move {depth:,}" if depth else "at the start"
            yield m.Paragraph(f"It shows the position {where}.", "note")

    def _card(self, key: str) -> m.Item:
        format, choose = self._formats[key], partial(setattr, self, "_format", key)
        able = self._drawable if format.drawn else not (key == "jsonl" and self._withheld)
        on = key == self._format
        return m.Item(
            format.title,
            (format.purpose,),
            "option",
            _ICONS.get(key, "file-document-outline"),
            value=m.Value(f".{key}", ink=Role.MUTED, strong=False),
            action=m.Action(f"format/{key}", format.title, choose, enabled=able, on=on),
        )

    def _offered_views(self) -> dict[int, str]:
        """A finished match with secrets can be shown from each seat."""
        if len(self._matches) != 1:
            return {}
        header, over = self._matches[0].header, self._matches[0].outcome is not None
        rules = self._app.host.catalog.games.get(header.game)
        if not (over and rules and rules.secrets):
            return {}
        seats = {seat: f"As {player.name}" for seat, player in enumerate(header.players)}
        return {**seats, REFEREE: "All revealed"}

    def _ask_where(self) -> None:
        request = FileRequest("Export", file_name(self._matches, self._format))
        self._app.choose_file(request, self._save)

    def _save(self, path: Path) -> None:
        self._app.close(self)
        job = Export(self._app.host, self._matches, self._format, self._look())
        # The player has agreed to replace a file that is there now, but not one that comes later.
        call = partial(job.save, path, path.exists())
        self._app.work(f"Exporting {path.name}", call, partial(self._saved, path))

    def _look(self) -> Look:
        """A picture is of the replay's position; an animation, of all the line that it is on."""
        position, format, event = self._position, self._format, None
        single = self._formats[format].single
        if position is not None and single and format != "gif":
            event = position.seq
        elif position is not None and single:
            followed = all(step.next is child for step, child in pairwise(position.line()))
            if not followed or position.depth > self._matches[0].moves:
                event = position.tip().seq
        dark = self._dark if single else None
        return Look(viewer=self._viewer, dark=dark, event=event, photo=self._photo)

    def _saved(self, path: Path, notes: list[str]) -> None:
        damaged = sum(isinstance(note, Damage) for note in notes)
        if len(notes) > _NOTES_SHOWN:
            notes = [*notes[:_NOTES_SHOWN], f"And {len(notes) - _NOTES_SHOWN:,} more notes."]
        if damaged:
            lacking = f"{path.name} lacks {counted(damaged, 'damaged match', 'damaged matches')}."
            later = m.Action("later", "Later", style="outline")
            mend = partial(self._app.database_failed, DamagedDatabase(lacking))
            self._app.ask(
                "Saved in part", [lacking, *notes], later, m.Action("recover", "Recover", mend)
            )
        elif notes:
            self._app.tell(f"Saved {path.name}", "\n\n".join(notes))
        else:
            self._app.toast(f"Saved {path.name}")
