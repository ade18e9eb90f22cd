"""The export dialog: a format, a few choices for pictures, and then a place to save."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from ludolog.api import REFEREE, Role
from ludolog.base.progress import Progress
from ludolog.base.words import counted
from ludolog.exports import FORMATS, Export, Look, file_name, secrets_notice
from ludolog.host import Host
from ludolog.matches.record import Position
from ludolog.matches.summary import Summary
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import (
    Box,
    Button,
    Choice,
    Column,
    Dialog,
    Grid,
    Icon,
    Label,
    Notice,
    Pressable,
    Row,
    Switch,
    look,
)
from ludolog_kivy.screens.files import choose_target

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
    app: LudologApp,
    match_ids: Sequence[str],
    position: Position | None = None,
    viewer: int | None = None,
) -> None:
    """Offer to export matches. `position` and `viewer` are those of a replay on screen."""

    def offer(matches: list[Summary]) -> None:
        app.open(ExportDialog(app, matches, position, viewer))

    if len(match_ids) <= _QUICK:
        offer([app.host.library.find(match_id) for match_id in match_ids])
    else:
        app.work("Reading the matches", partial(_summaries, app.host, set(match_ids)), offer)


def _summaries(host: Host, ids: set[str], progress: Progress | None = None) -> list[Summary]:
    return [match for match in host.library.summaries() if match.id in ids]


class ExportDialog(Dialog):
    def __init__(
        self, app: LudologApp, matches: list[Summary], position: Position | None, viewer: int | None
    ) -> None:
        self._app, self._matches, self._position = app, matches, position
        self._views = self._offered_views()
        self._viewer = viewer if viewer in self._views else next(iter(self._views), None)
        self._dark = look.dark
        drawable = any(match.header.game in app.host.catalog.games for match in matches)
        self._cards = {key: self._card(key, drawable or not FORMATS[key].drawn) for key in FORMATS}
        self._notice, self._details = Box(), Column(gap=8)
        many = len(matches) != 1
        super().__init__(
            f"Export {counted(len(matches), 'match', 'matches')}" if many else "Export this match",
            self._notice,
            Grid(*self._cards.values(), cell=260),
            None if drawable else Label("Pictures need the game, which is not installed.", lines=2),
            self._details,
            buttons=[Button("Export", self._ask_where)],
            width=640,
        )
        self._choose("jsonl")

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

    def _card(self, key: str, enabled: bool) -> Pressable:
        title = FORMATS[key].title
        words = Column(
            Row(Label(title, 15, bold=True), Label(f".{key}", 13, Role.MUTED)),
            Label(FORMATS[key].purpose, 13, Role.MUTED, lines=2),
            gap=0,
            grow=1,
        )
        line = Row(Icon(_ICONS[key], 24, Role.ACCENT), words, gap=12, pad=(12, 6))
        line.opacity = 1 if enabled else 0.5
        return Pressable(title, partial(self._choose, key), line, kind="outline", enabled=enabled)

    def _choose(self, format: str) -> None:
        self._format, details = format, list[Box]()
        for key, card in self._cards.items():
            card.on = key == format
        if notice := secrets_notice(self._matches, format):
            self._notice.fill(Notice(notice, tone="warning" if format == "jsonl" else "info"))
        if FORMATS[format].drawn and self._viewer is not None:
            details.append(Choice(self._views, self._viewer, partial(setattr, self, "_viewer")))
        if FORMATS[format].single:
            details.append(Switch("Dark colours", self._dark, partial(setattr, self, "_dark")))
            if len(self._matches) > 1:
                details.append(Label("Each match gets a file, in one .zip.", 13, Role.MUTED))
            elif format == "svg" and self._position:
                where = (
                    f"after move {self._position.depth:,}"
                    if self._position.depth
                    else "at the start"
                )
                details.append(Label(f"It shows the position {where}.", 13, Role.MUTED))
        self._details.fill(*details)

    def _ask_where(self) -> None:
        choose_target(self._app, file_name(self._matches, self._format), self._save, title="Export")

    def _save(self, path: Path) -> None:
        self.close()
        job = Export(self._app.host, self._matches, self._format, self._look())
        # The player has agreed to replace a file that is there now, but not one that comes later.
        call = partial(job.save, path, path.exists())
        self._app.work(f"Exporting {path.name}", call, partial(self._saved, path))

    def _look(self) -> Look:
        """A picture is of the replay's position; an animation, of all the line that it is on."""
        position, format, event = self._position, self._format, None
        if position is not None and format == "svg":
            event = position.seq
        elif position is not None and format == "gif":
            followed = all(step.next is child for step, child in pairwise(position.line()))
            if not followed or position.depth > self._matches[0].moves:
                event = position.tip().seq
        dark = self._dark if FORMATS[format].single else None
        return Look(viewer=self._viewer, dark=dark, event=event)

    def _saved(self, path: Path, notes: list[str]) -> None:
        if len(notes) > _NOTES_SHOWN:
            notes = [*notes[:_NOTES_SHOWN], f"And {len(notes) - _NOTES_SHOWN:,} more notes."]
        if notes:
            self._app.tell(f"Saved {path.name}", "\n\n".join(notes))
        else:
            self._app.toast(f"Saved {path.name}")
