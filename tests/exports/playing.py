"""Plays any game, for the tests of scores and exports."""

import time
from random import Random

from attrs import evolve

from ludolog.api import Game, Player
from ludolog.engine.dealing import deal
from ludolog_storage.log import GLANCE
from tests.extras.loading import GAMES as EXTRAS
from tests.host.toys import Add, Count, install

GAMES = ("sliding", "sudoku", "battleship", "battleship-puzzle", *EXTRAS)
NAME = "<b>=1+1[size=x]Zoë"
QUICK = {
    "sudoku": {"size": 4},
    "battleship": {"level": "easy"},
    "battleship-puzzle": {"size": 6},
    "four-in-a-row": {"opponent": "human"},
}


def begun(host, game, options=None, seed=1, name=None):
    """Start a match that ranks as a random deal does, and is the same at every run."""
    options = QUICK.get(game, {}) if options is None else options
    rules = host.rules(game)
    dealt = evolve(deal(rules, options, seed), origin="random")
    if name is None:
        return host.begin(dealt)
    computer = rules.seating(dealt.options)[1] > 0
    others = [Player("Computer" if computer else "Other", computer)] * (rules.info.seats - 1)
    return host.begin(dealt, [Player(name), *others])


def studied(match):
    """Let a minute pass on a deal, so that Continue and History list it though it has no move."""
    match.clock.catch_up(GLANCE)
    match.pause()
    time.sleep(0.002)  # Lists go by the millisecond, and the next match must be later.
    return match


def play(match, steps=10_000, pace=1500):
    """Make moves that lead to the end, each `pace` milliseconds after the last."""
    rules, rng, plan = match.rules, Random(match.cursor.depth), []
    match.settle()
    while steps and match.outcome is None:
        if job := match.bot_job():
            match.play(job[0], [job[1]()])
            continue
        seat = match.turn()[0]
        plan = plan or list(_good_moves(rules, match.view(seat), seat, match.header.options, rng))
        match.clock.catch_up(match.clock.read() + pace)
        match.play(seat, [plan.pop(0)])
        steps -= 1
    return match


def finished(host, game, options=None, seed=1, name=None, pace=1500):
    return play(begun(host, game, options, seed, name), pace=pace)


def one_score_in_each(host):
    """Return a match of each game that enters its tables, which a lost hand of cards does not."""
    seeds = {"crazy-eights": 3}
    return [finished(host, game, seed=seeds.get(game, 1), name=NAME) for game in GAMES]


def branched(host, game, name=None):
    """Return an open match with an abandoned line and a bookmark."""
    match = play(begun(host, game, name=name), 2)
    match.bookmark(name or "Before the guess")
    play(match, 1).undo()
    return play(match, 1)


class _Endless(Count):
    def apply(self, state, seat, move):
        return state


def endless(host, moves):
    """Return a match of so many moves, each as cheap as can be."""
    match = install(host, _Endless()).new("count")
    match.play(0, [Add(1)] * moves)
    return match


def _good_moves(rules, view, seat, options, rng):
    if rules.can(Game.play_out):
        return rules.slow(Game.play_out, view)
    if rules.can(Game.bot):
        return [rules.bot(view, seat, {**options, "level": "hard"}, rng)]
    if rules.can(Game.hint):
        return rules.slow(Game.hint, view, seat).moves
    return [rng.choice(rules.call(Game.legal_moves, view, seat))]
