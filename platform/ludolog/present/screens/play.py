"""The screen for a match on this device: with hints, pause, bookmarks and records."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from ludolog.api import Game, Scene
from ludolog.base.words import counted, joined
from ludolog.base.workers import Job
from ludolog.engine.dealing import Deal
from ludolog.host import collections, restart_job
from ludolog.matches.match import Match
from ludolog.matches.outcomes import Ending
from ludolog.present.boards import ghost
from ludolog.present.boards.models import Play
from ludolog.present.boards.moves import MoveList
from ludolog.present.boards.pace import Pacer
from ludolog.present.boards.table_screen import Offers, TableScreen
from ludolog.present.captions import copy_warning, ranked_ones, solved_of, standing, subtitle
from ludolog.present.dialogs.bookmarks import Bookmarks
from ludolog.present.dialogs.challenges import share_action
from ludolog.present.dialogs.collections import play_next
from ludolog.present.dialogs.new_game import offered, open_form, start
from ludolog.present.dialogs.preferences import apply_preferences
from ludolog.present.intents import Keystroke
from ludolog.present.models import (
    Action,
    Callback,
    Dialog,
    Empty,
    Notice,
    Page,
    Paragraph,
    Section,
    Standings,
    icon_button,
)
from ludolog.present.navigator import Navigator, Timer
from ludolog.present.presenter import Prompt

if TYPE_CHECKING:
    from ludolog.scores import News

_SOLVING_SECONDS = 25
"""A long solution is played faster, so as to take about this long."""
_UNRANKED = "this match enters no score table. It still counts in your statistics."


class PlayScreen(TableScreen):
    """The clock runs only while this screen is in front, in sight and not paused."""

    def __init__(self, app: Navigator, match: Match) -> None:
        super().__init__(app, match)
        self.match = match
        self.paused, self.pinned = False, match.record.ghost is not None
        self._collection: collections.Collection | None = None
        """The one that it is from, as that stood when the match ended."""
        self._share: Action | None = None
        self._ranked = not match.unranked
        self._moves = MoveList(match)
        self._entered = False
        self._news: News | None = None
        self._par = ""
        self._par_job: Job | None = None
        self._step = Timer(app, self.table.step)
        self._pace = 0.0
        self._pacer = Pacer(app, self.table, self._sounds.cues)
        self._warned = False
        self._given_away = len(match.copies.unranked) if match.copies else 0
        self.table.ask_first = self._ask_before_help

    # The clock

    def shown(self) -> None:
        self.in_front = True
        self.paused = self.paused or (self.app.in_background and self.match.outcome is None)
        if not self._warned:
            # Help that is on must not unrank a match that was played without it so far.
            untouched = self.match.record.last.seq == 0 and not self.match.originals()
            apply_preferences(self.app, self.table, helping=untouched or self.match.past_help)
        self.act(self._start)
        if not self._warned and (warning := copy_warning(self.match)):
            self.app.toast(warning)
        self._warned = True

    def hidden(self) -> None:
        super().hidden()
        self._stop()

    def closed(self) -> None:
        super().closed()
        if self._par_job is not None:
            self._par_job.cancel()

    def backgrounded(self) -> None:
        for overlay in self.app.overlays[:]:
            if overlay.revealing:
                self.app.close(overlay)
        self.pause()

    def link_changed(self) -> None:
        """The page hides the board meanwhile. A tap that was on its way can still be played."""
        if self is self.app.screen:
            self.act(self._start if self.app.linked else self.match.pause)

    def pause(self) -> None:
        """Hide the board and stop the clock."""
        if self.match.outcome is None:
            self.paused = True
            self.act(self._stop)

    def resume(self) -> None:
        self.paused = False
        self.act(self._start)

    def _start(self) -> None:
        if not self.paused:
            if self.app.linked:
                self.match.resume()
            self.match.settle()

    def _stop(self) -> None:
        self._step.cancel()
        self._pacer.follow(watched=False)
        if self.table.script:
            self.table.cancel()
        self.table.cover()
        self.match.pause()

    def changed(self) -> None:
        match, script = self.match, self.table.script
        super().changed()
        self._pacer.follow(watched=self.in_front and not self.paused and self.app.linked)
        if match.outcome is not None and not self._entered:
            self.paused, self._entered = False, True
            self._enter_result()
        if self._ranked and match.unranked:
            self._ranked = False
            if match.outcome is None:
                self.app.toast(f"Unranked from here on, since {match.unranked}.")
        if match.copies and len(match.copies.unranked) > self._given_away:
            self._given_away = len(match.copies.unranked)
            self.app.toast("The match of which this is a copy is now unranked.")
        if script and self.in_front and not self.paused:
            self._pace = self._pace or min(0.22, _SOLVING_SECONDS / len(script))
            self._step.start(self._pace)
        else:
            self._pace = 0

    # What shows

    def model(self) -> Play | Page:
        play, cursor = super().model(), self.match.cursor
        if isinstance(play, Page):
            return play
        pause = icon_button("pause", "Pause", self.pause, "pause", enabled=not self.match.outcome)
        last = self._moves.text(cursor) if cursor.depth else ""
        return evolve(
            play,
            heading=evolve(play.heading, actions=(pause, *play.heading.actions)),
            aside=last,
            spoken=f"Move {cursor.depth}: {last}" if last else "At the start",
            untouched=not cursor.depth,
        )

    def subtitle(self) -> str:
        return subtitle(self.match.header)

    def panel(self) -> Section | Standings:
        if self.match.record.ghost:
            return ghost.race(self.match, self.match.record.ghost)
        self._moves.show_times(bool(self.time()))
        return self._moves.panel(self.table.viewer, self.app.host.settings)

    def curtain(self) -> Empty | None:
        match, seat = self.match, self.table.handover
        if self.paused:
            played = joined(self.time(), counted(match.cursor.depth, "move"))
            text = f"{played}\n{standing(match)}".strip()
            resume = Action("resume", "Resume", self.resume)
            return Empty("pause-circle-outline", "Paused", text, [resume])
        if seat is not None and self.table.viewer not in match.seats:
            name, text = match.players[seat].name, "Make sure that nobody else can see the screen."
            take = Action("take", f"I am {name}", self.acting(self.table.take_over))
            return Empty("eye-off-outline", f"Pass to {name}", text, [take])
        return super().curtain()

    def offers(self, scene: Scene) -> Offers:
        table, offers = self.table, super().offers(scene)
        if table.handover is not None:
            name, cover = self.match.players[table.handover].name, self.acting(table.cover)
            offers["primary"] = [Action("pass", f"Pass to {name}", cover, "account-switch-outline")]
        if table.rules.can(Game.hint):
            hint = Action("hint", table.hint_label, self.acting(self._hint), "lightbulb-outline")
            able = table.active and not table.script
            offers["tool"].append(evolve(hint, enabled=able, on=bool(table.clue)))
        return offers

    # Keys and the menu

    def key(self, key: Keystroke) -> bool:
        if self.paused and key.name == "p":
            self.resume()
            return True
        return super().key(key)

    def shortcuts(self, key: Keystroke) -> dict[str, Callback]:
        if key.ctrl:
            return {**super().shortcuts(key), "b": self._bookmark, "s": self._export}
        passing = {} if self.table.handover is None else {"enter": self.table.cover}
        return {"h": self._hint, "p": self.pause, **passing}

    def menu(self, games_own: list[Action]) -> Iterator[Action]:
        match, table, rules = self.match, self.table, self.match.rules
        form = partial(open_form, self.app, rules, match.header.options, replace=True)
        yield Action("new", "New game", form, "plus")
        yield Action("restart", "Restart", self._ask_restart, "restart")
        yield from games_own
        if match.outcome is None and rules.can(Game.play_out):
            solve = self.acting(table.play_out)
            yield Action("solve", "Solve it for me", solve, "auto-fix", enabled=table.active)
        if match.outcome is None and rules.concedes:
            yield Action("concede", "Give up", self._ask_to_give_up, "flag-outline")
        second = partial(self.app.menu, list(self._match_lines()), anchor="more")
        yield Action("match", "This match…", second, "history")

    def _match_lines(self) -> Iterator[Action | None]:
        match = self.match
        if match.outcome is None and match.rewinds:
            mark = self.acting(self._bookmark)
            yield Action("bookmark", "Bookmark this position", mark, "bookmark-plus-outline")
            if match.record.bookmarks:
                yield Action("bookmarks", "Bookmarks", self._bookmarks, "bookmark-multiple-outline")
        yield Action("history", "History", partial(self.app.open, self._moves), "history")
        yield Action("replay", "Replay", partial(self.app.replay, match), "play-circle-outline")
        yield share_action(self.app, match.id)
        yield Action("export", "Save or export", self._export, "tray-arrow-down")

    def _hint(self) -> None:
        # An impatient second press must not throw away the thinking so far.
        if "task" not in self.table.work:
            self.overview += 1
            self.table.hint()

    def _ask_before_help(self, how: str, give: Callback) -> bool:
        if originals := self.match.originals():
            text = f"This is a copy of {ranked_ones(originals)}. Help here ends that ranking."
            self.app.confirm("Unrank the original?", text, "Get help", give)
            return True
        asks = not self.match.unranked and how != "preference"  # Its own dialog has asked.
        if asks:
            self._ask_to_unrank(f"With help, {_UNRANKED}", "Get help", give)
        return asks

    def _ask_to_unrank(self, text: str, label: str, unrank: Callback) -> None:
        def agreed() -> None:
            self._ranked = False  # The player needs no toast to say so.
            unrank()
            self._ranked = not self.match.unranked

        self.app.confirm("Unrank this match?", text, label, agreed)

    def undo(self) -> None:
        match, undo = self.match, self.acting(super().undo)
        if match.can_undo and match.undo_is_help and not match.unranked:
            text = f"That move has shown you a secret. If you take it back, {_UNRANKED}"
            self._ask_to_unrank(text, "Take it back", undo)
        else:
            undo()

    def _bookmark(self) -> None:
        self.match.bookmark()
        self.said("Bookmarked. Return to it from the menu.")

    def _bookmarks(self) -> None:
        go, remove = self.acting(self.match.jump), self.acting(self.match.remove_bookmark)
        self.app.open(Bookmarks(self.app, self.match.record, go, remove))

    def _export(self) -> None:
        from ludolog.present.dialogs.export import open_export

        open_export(self.app, [self.match.id], self.match.cursor, self.table.viewer)

    def _ask_to_give_up(self) -> None:
        match, give_up = self.match, self.acting(self.match.give_up)
        if len(match.seats) == 1:
            text = "The match ends here, as a loss."
            self.app.confirm("Give up?", text, "Give up", partial(give_up, *match.seats))
            return
        people = (
            Action(f"seat/{seat}", match.players[seat].name, partial(give_up, seat), style="soft")
            for seat in match.seats
        )
        body = (
            Paragraph("The match ends here, as their loss."),
            Section(people, flow="grid", cell=160),
        )
        cancel = Action("cancel", "Cancel", style="outline")
        self.app.open(Prompt(Dialog("Who gives up?", body, [cancel])))

    def _ask_restart(self) -> None:
        if self.match.outcome is not None or not self.match.cursor.depth:
            self._restart()
            return
        what = "with a new deal" if self.match.rules.redeals else "from the same position"
        text = f"Start again {what}? A restart is unranked. This match stays in History."
        if not (self.match.unranked or self.match.rules.secrets):
            text += " It still ranks, unless you get help in the restart or finish that first."
        self.app.confirm("Restart", text, "Restart", self._restart)

    def _restart(self) -> None:
        def begin(dealt: Deal) -> None:
            self.app.play(self.app.host.begin_again(self.match, dealt), replace=True)

        self.app.work("Restarting", restart_job(self.match), begin)

    # The end

    def endings(self) -> list[Action]:
        app, match = self.app, self.match
        options = offered(match.rules, match.header.options)
        again = Action(
            "again", "Play again", partial(start, app, match.rules, options, replace=True)
        )
        if (kept := self._collection) and kept.solved < kept.count:
            onward = partial(play_next, app, kept, match.header.puzzle, replace=True)
            again = Action("next", "Next puzzle", onward)
        return [Action("replay", "Replay", partial(app.replay, match)), again]

    def result(self, ending: Ending) -> tuple[str, list[Notice]]:
        par, news = Notice(self._par, "plain", icon="flag-outline"), self._news
        notes = [par, Notice(standing(self.match), "plain")]
        if news is not None and news.record:
            notes.append(Notice("\n".join(news.lines), "good", icon="trophy"))
        elif news is not None:
            notes.append(Notice("\n".join(news.lines), "plain", icon="podium"))
        if rival := self.match.record.ghost:
            notes.insert(0, ghost.verdict(self.match, rival))
        if kept := self._collection:
            notes.append(Notice(f"{kept.name}: {solved_of(kept)}", "plain", icon="bookshelf"))
        if self._share:
            notes.append(Notice("Challenge a friend to it.", "plain", [self._share], "sword-cross"))
        return ending.headline, [note for note in notes if note.text]

    def _enter_result(self) -> None:
        """Enter the match in the scores, and have the game compare it with the best."""
        from ludolog import scores

        def take_news(news: scores.News) -> None:
            self._news = news
            if news.notice:
                self.app.toast(news.notice)

        def take_par(par: object) -> None:
            self._par = str(par)

        match, submit = self.match, self.app.workers.submit
        self._share = share_action(self.app, match.id)
        if match.header.collection:
            self._collection = collections.with_id(self.app.host, match.header.collection)
        submit(partial(scores.enter, self.app.host, match.id), take_news, self.app.report)
        if match.rules.can(Game.par):
            self._par = "Comparing with the best solution…"
            call = match.rules.job(Game.par, match.setup, match.tally)
            self._par_job = submit(call, take_par, take_par)
