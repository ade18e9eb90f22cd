"""Every match, with filters, and what can be done to one or to many."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from ludolog.api import Role
from ludolog.base.words import MAX_NAME, joined
from ludolog.matches.outcomes import ending
from ludolog.matches.summary import Summary
from ludolog.present.captions import ago, effort, kind_of, matches, name_of
from ludolog.present.dialogs.challenges import share_action
from ludolog.present.dialogs.export import open_export
from ludolog.present.dialogs.opening import ask_for_file
from ludolog.present.dialogs.text import TextDialog
from ludolog.present.intents import Keystroke
from ludolog.present.models import (
    Action,
    Empty,
    Field,
    Item,
    Page,
    Rows,
    Value,
    back_button,
    icon_button,
)
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.screens.history import batches
from ludolog.present.screens.history.filters import Filters
from ludolog.present.thumbnails import match_picture

_PAGE = 20
_QUICK_BATCH = 25


class HistoryScreen(Presenter):
    title = "History"

    def __init__(self, app: Navigator) -> None:
        self.app = app
        self._filters = Filters(app, self._filtered)
        self._pages: dict[int, list[Summary]] = {}
        self._selected: set[str] | None = None
        self._count = self._stamp = self._searches = 0

    def shown(self) -> None:
        self._pages.clear()
        self._stamp += 1
        self._count = self.app.host.library.count(**self._filters.query())

    def foregrounded(self) -> None:
        self.shown()

    def back(self) -> bool:
        selecting = self._selected is not None
        self._select(None)
        return selecting

    def key(self, key: Keystroke) -> bool:
        if key == Keystroke("a", ctrl=True):
            self._select_all()
            return True
        return False

    def model(self) -> Page:
        rows = Rows("matches", self._count, self._row, self._stamp, 96, (0, self._searches))
        body = self._filters.bar(), rows if rows.count else self._empty()
        page = Page(self.title, body, width=960)
        if self._selected is None:
            load = partial(ask_for_file, self.app)
            select = partial(self._select, set())
            actions = (
                icon_button("open", "Open file", load, "folder-open-outline"),
                Action("select", "Select", select, style="plain", enabled=self._count > 0),
            )
            return evolve(page, subtitle=matches(self._count), actions=actions)
        ids, portrait = sorted(self._selected), self.app.portrait
        tools = [evolve(it, style="soft", enabled=bool(ids)) for it in self._uses(ids)]
        every = Action("all", "Select all", self._select_all, style="plain")
        return evolve(
            page,
            title=f"{len(ids):,} selected",
            back=back_button(self.back),
            actions=[every] if portrait else [every, *tools],
            footer=tools if portrait else (),
        )

    def _uses(self, ids: Sequence[str], name: str = "") -> list[Action]:
        shelve = "Restore" if self._filters.archived else "Archive"
        return [
            Action("rename", "Rename", partial(self._rename, ids, name), "pencil-outline"),
            Action("export", "Export", partial(open_export, self.app, ids), "export-variant"),
            Action("archive", shelve, partial(self._archive, ids), "archive-outline"),
        ]

    def _filtered(self) -> None:
        self._searches += 1
        self._selected = None if self._selected is None else set()
        self.shown()

    def _empty(self) -> Empty:
        if self._filters.narrowed:
            clear = Action("clear", "Clear the filters", self._filters.clear)
            hint = "No match fits these filters."
            return Empty("filter-off-outline", "Nothing here", hint, [clear])
        hint = "Each match that you play is kept here, to resume, replay and share."
        play = Action("play", "Play a game", partial(self.app.go, "home"))
        return Empty("history", "No matches yet", hint, [play])

    # Rows

    def _match_at(self, index: int) -> Summary | None:
        number, place = divmod(index, _PAGE)
        if number not in self._pages:
            if len(self._pages) > 8:
                self._pages.clear()
            self._pages[number] = self.app.host.library.summaries(
                limit=_PAGE, offset=number * _PAGE, **self._filters.query()
            )
        # Another program may have changed the list since it was counted.
        return next(iter(self._pages[number][place:]), None)

    def _row(self, index: int) -> Item | None:
        match = self._match_at(index)
        if match is None:
            return None
        app, id, name = self.app, match.id, name_of(match)
        narrow = app.portrait and app.compact
        installed = match.header.game in app.host.catalog.games
        unranked = f"unranked, since {match.unranked}" if match.unranked and not narrow else ""
        item = Item(
            name,
            (joined(kind_of(match), ago(match.updated)), joined(effort(match), unranked)),
            "card",
            picture=match_picture(app.host, match),
            status=_status(match) if installed else Value("Game not installed", ink=Role.WARNING),
        )
        if self._selected is not None:
            on, flip = id in self._selected, partial(self._select, self._selected ^ {id})
            icon, ink = ("marked", Role.ACCENT) if on else ("blank-outline", Role.MUTED)
            tick = Value("", icon=f"checkbox-{icon}", ink=ink)
            return evolve(item, value=tick, action=Action(f"select/{id}", name, flip, on=on))
        enter = partial(app.open_match, match)
        verb, icon = ("Replay", "motion-play-outline") if match.outcome else ("Resume", "play")
        offer = partial(self._offer, match, installed)
        buttons = (
            None if narrow else Action(f"enter/{id}", verb, enter, icon, "soft", enabled=installed),
            icon_button(f"more/{id}", f"More for {name}", offer, "dots-vertical"),
        )
        return evolve(item, action=Action(f"open/{id}", name, enter), actions=buttons)

    def _offer(self, match: Summary, installed: bool) -> None:
        enter, select = partial(self.app.open_match, match), partial(self._select, {match.id})
        watch = partial(enter, replay=True)
        why = partial(self.app.tell, name_of(match), f"Unranked, since {match.unranked}.")
        self.app.menu(
            [
                Action("resume", "Resume", enter, "play", enabled=installed and not match.outcome),
                Action("replay", "Replay", watch, "motion-play-outline", enabled=installed),
                share_action(self.app, match.id),
                *self._uses([match.id], match.name),
                Action("select", "Select", select, "checkbox-marked-outline"),
                Action("why", "Why unranked?", why, "podium") if match.unranked else None,
            ]
        )

    # Selecting and acting

    def _select(self, ids: set[str] | None) -> None:
        self._selected = ids
        self._stamp += 1

    def _select_all(self) -> None:
        call = partial(batches.ids, self.app.host, self._filters.query())
        self._run("Selecting", self._count // 20, call, self._select)

    def _run(
        self, title: str, size: int, call: Callable[..., object], done: Callable[..., None]
    ) -> None:
        if size <= _QUICK_BATCH:
            done(call())
        else:
            self.app.work(title, call, done)

    def _changed(self, news: str, _: object) -> None:
        self._selected = None
        self.shown()
        self.app.toast(news)

    def _archive(self, ids: Sequence[str]) -> None:
        shelve, count = not self._filters.archived, matches(len(ids))
        news = f"Archived {count}: see the state Archived." if shelve else f"Restored {count}."
        call = partial(batches.archive, self.app.host, ids, shelve)
        title = "Archiving" if shelve else "Restoring"
        self._run(title, len(ids), call, partial(self._changed, news))

    def _rename(self, ids: Sequence[str], name: str) -> None:
        def rename(typed: str) -> None:
            call = partial(batches.rename, self.app.host, ids, typed)
            done = partial(self._changed, f"Renamed {matches(len(ids))}.")
            self._run("Renaming", len(ids), call, done)

        field = Field("name", "Name", name, limit=MAX_NAME, focus=True)
        rule = "They are numbered in the order that they began. " if len(ids) > 1 else ""
        note = f"{rule}With no name, the game’s title shows."
        title = f"Rename {matches(len(ids))}" if len(ids) > 1 else "Rename this match"
        self.app.open(TextDialog(self.app, title, field, verb="Rename", take=rename, note=note))


def _status(match: Summary) -> Value:
    if match.outcome is None:
        return Value("In progress", ink=Role.ACCENT)
    end = ending(match.outcome, match.header.players, match.helped)
    return Value(end.word, ink=end.ink)
