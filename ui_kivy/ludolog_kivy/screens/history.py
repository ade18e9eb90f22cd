"""Every match, with filters, and what can be done to one or to many."""

from collections.abc import Callable, Sequence
from functools import partial

from ludolog.api import Role
from ludolog.base.words import MAX_NAME, counted
from ludolog.matches.summary import Summary
from ludolog_kivy import batches
from ludolog_kivy.app import LudologApp
from ludolog_kivy.captions import ago, effort, joined, kind_of, name_of, result_of
from ludolog_kivy.kit import (
    Box,
    Button,
    Column,
    Dialog,
    Empty,
    Icon,
    IconButton,
    Keystroke,
    Label,
    Menu,
    MenuItem,
    Narrow,
    Pressable,
    Row,
    Screen,
    Scroll,
    TextField,
    Tool,
    TopBar,
    VirtualList,
)
from ludolog_kivy.screens.history_filters import Filters

_PAGE = 20
_QUICK_BATCH = 25


def _matches(count: int) -> str:
    return counted(count, "match", "matches")


def _mark(row: Pressable, tick: Icon, on: bool) -> None:
    row.on = on
    tick.name = "checkbox-marked" if on else "checkbox-blank-outline"
    tick.paint = Role.ACCENT if on else Role.MUTED


class HistoryScreen(Screen):
    title = "History"

    def __init__(self, app: LudologApp) -> None:
        super().__init__(app)
        self._filters = Filters(app, self._filtered)
        self._pages: dict[int, list[Summary]] = {}
        self._selected: set[str] | None = None
        self._list = VirtualList(0, self._row)
        self._head, self._tools = Box(), Box()
        self._stale = False

    def build(self) -> Box:
        self._pages.clear()
        self._stale = False
        count = self.app.host.library.count(**self._filters.query())
        self._list = VirtualList(count, self._row, 88, gap=8, pad=16)
        self._show_bars()
        filters = Column(self._filters.bar(), pad=(16, 0, 16, 12))
        rows = self._list if count else self._empty()
        return Narrow(Column(self._head, filters, rows, self._tools, gap=0), 960)

    def shown(self) -> None:
        if self._stale:
            self.rebuild()

    def hidden(self) -> None:
        self._stale = True

    def foregrounded(self) -> None:
        self.rebuild()

    def back(self) -> bool:
        selecting = self._selected is not None
        if selecting:
            self._select(None)
        return selecting

    def key(self, key: Keystroke) -> bool:
        if key == Keystroke("a", ctrl=True):
            self._select_all()
            return True
        return False

    def _filtered(self) -> None:
        self._list.offset = 0
        self._selected = None if self._selected is None else set()
        self.rebuild()

    def _empty(self) -> Box:
        if self._filters.narrowed:
            clear = Button("Clear the filters", self._filters.clear)
            hint = "No match fits these filters."
            return Scroll(Empty("filter-off-outline", "Nothing here", hint, clear))
        hint = "Each match that you play is kept here, to resume, replay and share."
        play = Button("Play a game", partial(self.app.go, "home"))
        return Scroll(Empty("history", "No matches yet", hint, play))

    def _show_bars(self) -> None:
        count, selected = self._list.count, self._selected
        height = 64 if self.app.portrait or not self.app.compact else 56
        if selected is None:
            load = IconButton("folder-open-outline", "Open file", self._open_file)
            select = Button("Select", partial(self._select, set()), "plain", enabled=count > 0)
            self._head.fill(
                TopBar("History", load, select, subtitle=_matches(count), height=height)
            )
            self._tools.fill()
            return
        ids, back = sorted(selected), self._filters.archived
        actions = [
            ("Export", "export-variant", partial(self._export, ids)),
            ("Rename", "pencil-outline", partial(self._rename, ids)),
            ("Restore" if back else "Archive", "archive-outline", partial(self._archive, ids)),
        ]
        every = Button("Select all", self._select_all, "plain")
        beside: list[Box] = []
        if self.app.portrait:
            tools = (Tool(*action, enabled=bool(ids), grow=1) for action in actions)
            self._tools.fill(Row(*tools, pad=(16, 8)))
        else:
            beside = [Button(n, act, "soft", icon=i, enabled=bool(ids)) for n, i, act in actions]
            self._tools.fill()
        title = f"{len(ids):,} selected"
        self._head.fill(TopBar(title, every, *beside, back=self.back, height=height))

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

    def _row(self, index: int) -> Box:
        match = self._match_at(index)
        if match is None:
            return Box()
        app, name = self.app, name_of(match)
        narrow = app.portrait and app.compact
        installed = match.header.game in app.host.catalog.games
        result, paint = result_of(match) if installed else ("Game not installed", Role.WARNING)
        unranked = "unranked" if match.unranked and not narrow else ""
        words = Column(
            Label(name, 16, bold=True),
            Label(joined(kind_of(match), ago(match.updated)), 13, Role.MUTED),
            Row(
                Label(result, 13, paint, bold=True),
                Label(joined(effort(match), unranked), 13, Role.MUTED, grow=1),
            ),
            gap=3,
            grow=1,
        )
        line = Row(app.pictures.of_match(match, 64), words, gap=12, pad=(12, 0, 4, 0))
        if self._selected is not None:
            tick = Icon("")
            line.add(Row(tick, pad=12))
            row = Pressable(name, None, line, kind="card")
            row.action = partial(self._flip, match.id, row, tick)
            _mark(row, tick, match.id in self._selected)
            return row
        enter = partial(app.open_match, match)
        if not narrow:
            verb, icon = ("Replay", "motion-play-outline") if match.outcome else ("Resume", "play")
            line.add(Button(verb, enter, "soft", icon=icon, enabled=installed, width=120))
        more = IconButton("dots-vertical", f"More for {name}")
        more.action = partial(self._offer, match, more)
        line.add(more)
        return Pressable(name, enter, line, kind="card")

    def _offer(self, match: Summary, anchor: Box) -> None:
        app, ids = self.app, [match.id]
        installed = match.header.game in app.host.catalog.games
        resumable = installed and not match.outcome
        watch = partial(app.open_match, match, replay=True)
        shelve = "Restore" if match.archived else "Archive"
        items = [
            MenuItem("Resume", partial(app.open_match, match), "play", enabled=resumable),
            MenuItem("Replay", watch, "motion-play-outline", enabled=installed),
            MenuItem("Rename", partial(self._rename, ids, match.name), "pencil-outline"),
            MenuItem("Export", partial(self._export, ids), "export-variant"),
            MenuItem(shelve, partial(self._archive, ids), "archive-outline"),
            MenuItem("Select", partial(self._select, {match.id}), "checkbox-marked-outline"),
        ]
        app.open(Menu(items, anchor))

    # Selecting and acting

    def _select(self, ids: set[str] | None) -> None:
        self._selected = ids
        self._show_bars()
        self._list.refresh()

    def _flip(self, match_id: str, row: Pressable, tick: Icon) -> None:
        self._selected = (self._selected or set()) ^ {match_id}
        _mark(row, tick, match_id in self._selected)
        self._show_bars()

    def _select_all(self) -> None:
        call = partial(batches.ids, self.app.host, self._filters.query())
        self._run("Selecting", self._list.count // 20, call, self._select)

    def _run(
        self, title: str, size: int, call: Callable[..., object], done: Callable[..., None]
    ) -> None:
        if size <= _QUICK_BATCH:
            done(call())
        else:
            self.app.work(title, call, done)

    def _changed(self, news: str, _: object) -> None:
        self._selected = None
        self.rebuild()
        self.app.toast(news)

    def _open_file(self) -> None:
        from ludolog_kivy.screens.opening import ask_for_file

        ask_for_file(self.app)

    def _export(self, ids: Sequence[str]) -> None:
        from ludolog_kivy.screens.export import open_export

        open_export(self.app, list(ids))

    def _archive(self, ids: Sequence[str]) -> None:
        shelve, count = not self._filters.archived, _matches(len(ids))
        news = f"Archived {count}: see the state Archived." if shelve else f"Restored {count}."
        call = partial(batches.archive, self.app.host, ids, shelve)
        title = "Archiving" if shelve else "Restoring"
        self._run(title, len(ids), call, partial(self._changed, news))

    def _rename(self, ids: Sequence[str], name: str = "") -> None:
        def rename() -> None:
            dialog.close()
            call = partial(batches.rename, self.app.host, ids, field.text)
            done = partial(self._changed, f"Renamed {_matches(len(ids))}.")
            self._run("Renaming", len(ids), call, done)

        field = TextField("Name", name, entered=rename, limit=MAX_NAME)
        rule = "They are numbered in the order that they began. " if len(ids) > 1 else ""
        note = Label(f"{rule}With no name, the game’s title shows.", 13, Role.MUTED, lines=3)
        title = f"Rename {_matches(len(ids))}" if len(ids) > 1 else "Rename this match"
        dialog = self.app.open(Dialog(title, field, note, buttons=[Button("Rename", rename)]))
        field.set_focus(True)
        field.select_all()
