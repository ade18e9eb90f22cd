"""A game's statistics, a card for each level."""

from functools import partial

from ludolog.base.words import clock_text, counted
from ludolog.present import models as m
from ludolog.present.dialogs.challenges import race_again, race_anew
from ludolog.present.navigator import Navigator
from ludolog.scores.statistics import RECENT, GameStatistics, Level, Solve


def levels(app: Navigator, game: str, figures: GameStatistics) -> m.Section:
    cards = (_card(app, game, *pair) for pair in enumerate(figures.levels))
    return m.Section(cards, "Statistics", flow="grid", cell=350)


def _card(app: Navigator, game: str, index: int, level: Level) -> m.Section:
    hints = (
        f"{level.hints:,}, in {counted(level.hinted, 'match', 'matches')}" if level.hints else "0"
    )
    lines = {
        "Started": f"{level.started:,}",
        "Finished": f"{level.finished:,}",
        "Abandoned": f"{level.abandoned:,}",
        "Hints": hints,
    }
    race = None
    if best := level.best:
        lines["Best time"] = _time(best)
        lines["Median time"] = clock_text(level.median or 0)
        lines["Recent times"] = ", ".join(map(_time, level.solves[:RECENT]))
        if level.options is not None and game in app.host.catalog.games:
            offer = partial(_offer_race, app, best.match)
            race = m.Action(f"race/{index}", "Race your best", offer, "ghost-outline", "soft")
    parts = (m.Paragraph(text, lead=name) for name, text in lines.items())
    return m.Section([*parts, race], level.label or "All matches", boxed=True)


def _time(solve: Solve) -> str:
    return clock_text(solve.clock) + f" ({counted(solve.hints, 'hint')})" * bool(solve.hints)


def _offer_race(app: Navigator, match_id: str) -> None:
    anew, again = (partial(race, app, match_id) for race in (race_anew, race_again))
    app.menu(
        [m.Action("anew", "On a new puzzle", anew), m.Action("again", "On the same puzzle", again)]
    )
