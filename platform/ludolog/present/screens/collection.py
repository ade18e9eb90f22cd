"""A collection's puzzles, with how each stands."""

from collections import deque
from functools import partial

from ludolog.api import Game, LudologError, Puzzle, Role
from ludolog.base.progress import Progress
from ludolog.base.words import MAX_NAME, clock_text, joined, one_line
from ludolog.base.workers import Job
from ludolog.engine.rules import Rules
from ludolog.host import collections
from ludolog.host.collections import Attempt, Collection
from ludolog.present import models as m
from ludolog.present.captions import solved_of
from ludolog.present.dialogs.challenges import race_again
from ludolog.present.dialogs.collections import play_next
from ludolog.present.dialogs.new_game import begin_asking
from ludolog.present.dialogs.printing import print_action
from ludolog.present.dialogs.text import TextDialog
from ludolog.present.navigator import Navigator, Timer
from ludolog.present.presenter import Presenter
from ludolog.present.thumbnails import of_setup

_MOST_HELD = 10 * collections.PART
_GRADED_AT_ONCE = 24
_STATES = {
    "solved": ("Solved", Role.GOOD),
    "open": ("In progress", Role.WARNING),
    "failed": ("Not solved", Role.MUTED),
}


class CollectionScreen(Presenter):
    """It reads and grades only the puzzles that come into sight."""

    def __init__(self, app: Navigator, kept: Collection) -> None:
        self.app, self._kept, self.title = app, kept, kept.name
        self._rules = app.host.catalog.games.get(kept.game)
        self._puzzles: dict[int, Puzzle] = {}
        self._grades: dict[int, str] = {}
        self._ungraded: deque[tuple[int, Puzzle]] = deque(maxlen=_GRADED_AT_ONCE)
        self._grading: Job | None = None
        self._grade_soon = Timer(app, self._grade)
        self._typed, self._stamp = "", 0
        self._start = next(kept.unsolved(), 1) - 1, 0

    def shown(self) -> None:
        self._kept = collections.with_id(self.app.host, self._kept.id) or self._kept
        self.title = self._kept.name
        self._stamp += 1

    def foregrounded(self) -> None:
        self.shown()

    def hidden(self) -> None:
        self._grade_soon.cancel()
        if self._grading:
            self._grading.cancel()
            self._grading = None

    def model(self) -> m.Page:
        app, kept = self.app, self._kept
        back = m.back_button(app.pop)
        more = m.icon_button("more", "More", self._offer_more, "dots-vertical")
        if self._rules is None:
            text = f"These puzzles are for the game '{kept.game}'. They are kept until it is back."
            missing = m.Empty("puzzle-outline", "Game not installed", text)
            return m.Page(kept.name, [missing], back=back, actions=[more])
        left = kept.solved < kept.count
        onward = m.Action("next", "Next puzzle", partial(play_next, app, kept), enabled=left)
        number = m.Field("number", "Go to number", self._typed, self._go_to, limit=9, numeric=True)
        head = m.Section([onward, number if kept.count > 20 else None], flow="row")
        row = partial(self._row, self._rules)
        rows = m.Rows("puzzles", kept.count, row, self._stamp, 96, self._start)
        about = joined(self._rules.info.title, solved_of(kept))
        return m.Page(kept.name, [head, rows], about, back, [more])

    def _go_to(self, text: str) -> None:
        self._typed = text
        if text.strip().isdecimal():
            self._start = min(max(int(text), 1), self._kept.count) - 1, self._start[1] + 1

    def _row(self, rules: Rules, index: int) -> m.Item:
        number, kept = index + 1, self._kept
        if number not in self._puzzles:
            held = self._puzzles if len(self._puzzles) < _MOST_HELD else {}
            self._puzzles = held | collections.part_with(self.app.host, kept, number)
        puzzle, attempt, name = (
            self._puzzles[number],
            kept.attempts.get(number),
            f"Puzzle {number:,}",
        )
        if rules.can(Game.grade) and number not in self._grades:
            self._ungraded.append((number, puzzle))
            self._grade_soon.start(0.1)
        kind = joined(rules.label(puzzle.options), self._grades.get(number, ""))
        status, effort = None, "Not begun"
        if attempt:
            status = m.Value(_STATES[attempt.state][0], ink=_STATES[attempt.state][1])
            effort = joined(clock_text(attempt.clock), "with help" * attempt.helped)
        picture = partial(of_setup, rules, puzzle.setup)
        return m.Item(
            one_line(puzzle.title) or name,
            (kind, effort),
            "card",
            picture=m.Picture(f"picture/{number}", (kept.id, number), picture),
            status=status,
            value=m.Value(f"#{number}", ink=Role.MUTED, strong=False) if puzzle.title else None,
            action=m.Action(f"play/{number}", name, partial(self._open, rules, number, puzzle)),
        )

    def _open(self, rules: Rules, number: int, puzzle: Puzzle) -> None:
        app, attempt = self.app, self._kept.attempts.get(number)
        job = partial(collections.deal_of, rules, self._kept, number, puzzle)
        afresh = partial(begin_asking, app, rules, puzzle, job)
        if attempt is None:
            afresh()
        elif attempt.state == "open":
            app.open_match(app.host.library.take_up(attempt.match))
        else:
            self._offer_again(attempt, afresh)

    def _offer_again(self, attempt: Attempt, afresh: m.Callback) -> None:
        app = self.app
        watch = partial(app.open_match, app.host.library.find(attempt.match))
        race = m.Action(
            "race", "Race your best run", partial(race_again, app, attempt.match), "ghost-outline"
        )
        app.menu(
            [
                m.Action("replay", "Replay", watch, "motion-play-outline"),
                m.Action("again", "Play it again", afresh, "restart"),
                race if attempt.state == "solved" else None,
            ]
        )

    def _grade(self) -> None:
        def take(grades: dict[int, str]) -> None:
            self._grades, self._grading = self._grades | grades, None
            self._stamp += 1

        wanted = {number: it for number, it in self._ungraded if number not in self._grades}
        if wanted and self._rules and self._grading is None:
            job = partial(_grades, self._rules, wanted)
            self._grading = self.app.workers.submit(job, take, self.app.report)

    # The collection as a whole

    def _offer_more(self) -> None:
        app, rules = self.app, self._rules
        app.menu(
            [
                print_action(app, rules, self._kept) if rules else None,
                m.Action("rename", "Rename", self._ask_name, "pencil-outline"),
                m.Action("remove", "Remove", self._ask_to_remove, "delete-outline"),
            ]
        )

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            collections.rename(self.app.host, self._kept, name)
            self.shown()

        field = m.Field("name", "Name", self._kept.name, limit=MAX_NAME, focus=True)
        self.app.open(
            TextDialog(self.app, "Rename the collection", field, verb="Rename", take=rename)
        )

    def _ask_to_remove(self) -> None:
        def remove() -> None:
            collections.remove(self.app.host, self._kept)
            self.app.pop()

        text = "Its matches stay in History. If you open its file again, it is back as it was."
        self.app.confirm(f"Remove {self._kept.name}?", text, "Remove", remove)


def _grades(
    rules: Rules, puzzles: dict[int, Puzzle], progress: Progress | None = None
) -> dict[int, str]:
    def grade(puzzle: Puzzle) -> str:
        try:
            return one_line(rules.slow(Game.grade, puzzle.setup, progress=progress))
        except LudologError:  # Playing it tells what is wrong.
            return ""

    return {number: grade(puzzle) for number, puzzle in puzzles.items()}
