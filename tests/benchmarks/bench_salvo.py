"""Salvo: how often the hard computer beats simpler players, with the first shot shared evenly."""

from ludolog_battleship.duel import bots
from ludolog_battleship.duel.odds import odds
from tests.battleship.playing import salvo_winner
from tests.benchmarks.report import report

GAMES = 1000


def aim(level, waters, touching, rng, guns):
    """Add a player that fires at the likeliest cells of one map of the odds."""
    if level != "top odds":
        return bots.aim(level, waters, touching, rng, guns)
    chances = odds(waters, touching)
    return sorted(chances, key=lambda cell: (-chances[cell], rng.random()))[:guns]


def main():
    for rival in "easy", "medium", "top odds":
        seatings = ("hard", rival), (rival, "hard")
        wins = sum(salvo_winner(seatings[n % 2], n, aim) == n % 2 for n in range(GAMES))
        report(f"salvo, hard beats {rival}", 100 * wins / GAMES, "%", detail=f"{GAMES} games")


if __name__ == "__main__":
    main()
