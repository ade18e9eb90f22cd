"""The `scores`, `strike` and `daily` commands."""

from datetime import date
from typing import Annotated, Any

import typer

from ludolog.api import LudologError
from ludolog.base.words import clock_text, counted, joined, one_line
from ludolog.cli.arguments import Json, MatchId, Sets, option_values
from ludolog.cli.output import print_json, print_table, progress_line, tell
from ludolog.host import Host
from ludolog.matches.match import Match
from ludolog.matches.record import moment
from ludolog.present.captions import copy_warning
from ludolog.scores import enter, load
from ludolog.scores.daily import Dailies, Daily, daily_deal, daily_options, daily_status, has_daily
from ludolog.scores.statistics import RECENT, GameStatistics, Level, statistics
from ludolog.scores.tables import TIME, TOP, Entry, GameScores, ScoreTable, result_of

AnyGame = Annotated[str | None, typer.Argument(metavar="[GAME]", help="By default, every game.")]
_BARS = "▁▂▃▄▅▆▇█"
_CHARTED = 40


def announce(host: Host, match_id: str) -> None:
    """Enter a match that has just ended, and tell which places it took."""
    news = enter(host, match_id)
    for line in filter(None, (news.notice, *news.lines)):
        tell(one_line(line, 400))


def warn_of_copy(match: Match) -> None:
    if warning := copy_warning(match):
        tell(warning)


def scores(
    game: AnyGame = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="Places to a table.")] = TOP,
    json: Json = False,
) -> None:
    """Print the score tables, with totals, streaks, progress and statistics by level."""
    with Host() as host:
        if game is not None and not host.library.count(game=game):
            host.rules(game)  # Refuses a name that is neither installed nor in the log.
        found = load(host)
        games = [each for each in found.games if game in (None, each.game)]
        dailies = [daily_status(host.library, each.game) for each in games]
        figures = {id: it for id, it in statistics(host).items() if game in (None, id)}
    if found.notice:
        tell(found.notice)
    if json:
        pairs = zip(games, dailies, strict=True)
        print_json([_game_json(it, daily, top, figures.get(it.game)) for it, daily in pairs])
    elif not games:
        tell("No scores yet. Finish a match, and it shows here.")
    else:
        for index, (each, status) in enumerate(zip(games, dailies, strict=True)):
            print(end="\n" if index else "")
            _print_game(each, status, top)
            if each.game in figures:
                _print_levels(figures[each.game])


def strike(
    match: MatchId,
    table: Annotated[
        str | None, typer.Option(metavar="KEY", help="Only from this one, such as seconds.")
    ] = None,
    restore: Annotated[bool, typer.Option("--restore", help="Put it back.")] = False,
) -> None:
    """Strike a match from the score tables. It stays in History and in the totals."""
    with Host() as host:
        found = host.library.find(match)
        result = found.outcome and result_of(found, found.outcome)
        marks = {_key(it.key): it for it in (*result.marks, *result.struck)} if result else {}
        if not marks:
            why = found.unranked or ("it set no score" if result else "it is not finished")
            raise LudologError(f"The match {found.id} is in no table, since {why}.")
        if table is not None and table not in marks:
            raise LudologError(f"It is in no table {table!r:.40}, only in: {', '.join(marks)}.")
        chosen = [mark for key, mark in marks.items() if table in (None, key)]
        host.library.strike(found.id, (mark.key for mark in chosen), not restore)
    labels = ", ".join(mark.label for mark in chosen)
    print(one_line(f"{'Put back in' if restore else 'Struck from'}: {labels}", 400))


def daily(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="Without it, list the puzzles.")
    ] = None,
    again: Annotated[bool, typer.Option("--again", help="Start another, unranked try.")] = False,
    json: Json = False,
    when: Annotated[
        str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="An earlier day.")
    ] = None,
    sets: Sets = None,
) -> None:
    """Start or find a game's daily puzzle, by default today's, and print its id."""
    day = _day(when)
    with Host() as host:
        if game is None:
            if again or sets:
                raise LudologError(f"{'--again' if again else '--set'} goes with a game.")
            return _list_dailies(host, day, json)
        rules = host.rules(game)
        options = daily_options(rules, option_values(sets))
        status = Dailies(host.library, game).on(day, options)
        match_id = status.match
        if again or status.state == "new":
            with progress_line() as progress:
                match = host.begin(daily_deal(rules, day, options, progress))
            match_id, status = match.id, Dailies(host.library, game).on(day, options)
            if match.header.late:
                tell("It is late, so it does not count for the streak.")
            if match.unranked:
                tell(f"It is unranked, since {match.unranked}.")
            warn_of_copy(match)
        elif status.state != "open":
            which = "That day's" if day < date.today() else "Today's"
            tell(f"{which} puzzle is over; --again starts another try.")
        else:
            host.library.take_up(match_id)
    if json:
        return print_json({"game": game, **_daily_json(status), "match": match_id})
    return print(match_id)


def _day(text: str | None) -> date:
    try:
        day = date.today() if text is None else date.fromisoformat(text.strip())
    except ValueError as error:
        raise LudologError(f"{text!r:.40} is not a date. Write it like {date.today()}.") from error
    if day > date.today():
        raise LudologError(f"The puzzle of {day} is not out yet.")
    return day


def _list_dailies(host: Host, day: date, json: bool) -> None:
    found = {
        game: Dailies(host.library, game).on(day, daily_options(rules, {}))
        for game, rules in host.catalog.games.items()
        if has_daily(rules)
    }
    if json:
        print_json([{"game": game, **_daily_json(status)} for game, status in found.items()])
        return
    rows = [(g, s.state, s.streak.current, s.streak.best, s.match) for g, s in found.items()]
    print_table(
        [("Game", "Today" if day == date.today() else day, "Streak", "Best", "Match"), *rows]
    )


def _daily_json(status: Daily) -> dict[str, Any]:
    return {
        "day": status.day.isoformat(),
        "state": status.state,
        "match": status.match or None,
        "streak": status.streak.current,
        "best_streak": status.streak.best,
        "late": status.late,
    }


def _game_json(
    game: GameScores, status: Daily, top: int, figures: GameStatistics | None
) -> dict[str, Any]:
    streaks = {"wins": game.wins, "days": game.days, "daily": status.streak}
    return {
        "game": game.game,
        "title": game.title,
        "played": game.played,
        "won": game.won,
        "unranked": game.unranked,
        "streaks": {name: {"current": s.current, "best": s.best} for name, s in streaks.items()},
        "tables": [
            {"options": category.options, "category": category.label, **_table_json(table, top)}
            for category in game.categories
            for table in category.tables
        ],
        "levels": [*map(_level_json, figures.levels if figures else ())],
    }


def _level_json(level: Level) -> dict[str, Any]:
    return {
        "options": level.options,
        "label": level.label,
        "started": level.started,
        "finished": level.finished,
        "abandoned": level.abandoned,
        "hints": level.hints,
        "hinted": level.hinted,
        "best": level.best and level.best.clock / 1000,
        "median": level.median and level.median / 1000,
        "recent": [solve.clock / 1000 for solve in level.solves[:RECENT]],
    }


def _key(table: str) -> str:
    return "seconds" if table == TIME else table


def _table_json(table: ScoreTable, top: int) -> dict[str, Any]:
    def shown(value: int) -> float:
        return value / 1000 if table.key == TIME else value

    def plain(e: Entry) -> dict[str, Any]:
        return {"player": e.player, "value": shown(e.value), "at": e.at, "match": e.match}

    return {
        "key": _key(table.key),
        "label": table.label,
        "best": table.best,
        "entries": [{"rank": n, **plain(e)} for n, e in enumerate(table.ranking()[:top], 1)],
        "progress": [shown(entry.value) for entry in table.history],
        "struck": [plain(entry) for entry in table.struck],
    }


def _print_game(game: GameScores, status: Daily, top: int) -> None:
    unranked = f" ({game.unranked:,} unranked)" if game.unranked else ""
    print(f"{game.title}: {game.played:,} played{unranked}, {game.won:,} won")
    streaks = [
        f"{counted(streak.current, *nouns)} (best {streak.best:,})"
        for streak, nouns in (
            (game.wins, ("win",)),
            (game.days, ("day",)),
            (status.streak, ("daily puzzle",)),
        )
        if streak.best
    ]
    print(f"In a row: {', '.join(streaks)}")
    for category in game.categories:
        for table in category.tables:
            print("\n" + one_line(joined(category.label, table.label), 200))
            print_table(
                [
                    (f"{n:>3}", table.text(e.value), e.player, moment(e.at).date(), e.match)
                    for n, e in enumerate(table.ranking()[:top], 1)
                ]
            )
            if len(table.history) > 1:
                values = [entry.value for entry in table.history[-_CHARTED:]]
                print(f"     Last {len(values)}: {_bars(values)}")
            for entry in table.struck:
                print(f"     Struck: {table.text(entry.value)}, {entry.match}")


def _print_levels(figures: GameStatistics) -> None:
    def row(it: Level) -> tuple[object, ...]:
        times = [clock_text(it.best.clock), clock_text(it.median or 0)] if it.best else ["", ""]
        recent = " ".join(clock_text(solve.clock) for solve in it.solves[:RECENT])
        return it.label, it.started, it.finished, it.abandoned, it.hints, *times, recent

    print()
    head = "Level", "Started", "Finished", "Abandoned", "Hints", "Best", "Median", "Recent"
    print_table([head, *map(row, figures.levels)])


def _bars(values: list[int]) -> str:
    low, span = min(values), max(values) - min(values) or 1
    return "".join(_BARS[(value - low) * (len(_BARS) - 1) // span] for value in values)


COMMANDS = {"scores": scores, "strike": strike, "daily": daily}
