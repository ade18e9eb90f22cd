"""Klondike: how long a winnable deal takes, how many deals the solver proves, and the hints."""

import time
from functools import partial
from random import Random
from statistics import median, quantiles

from ludolog.api import Work
from ludolog.api.kit import Effort
from tests.benchmarks.report import report, timed
from tests.extras.klondike.deals import hinted, rules, solver

DEALS = 300


def main():
    for draw in 1, 3:
        calls = (partial(solver.winnable, draw, Random(seed), Work()) for seed in range(DEALS))
        times = [1000 * timed(call, time.process_time) for call in calls]
        detail = f"p95 {quantiles(times, n=20)[-1]:.0f} ms, at most {max(times):.0f} ms"
        report(f"draw {draw}, CPU time of a winnable deal", median(times), "ms", detail=detail)
        deals = [solver.shuffled(draw, Random(seed)) for seed in range(DEALS)]
        proved = [deal for deal in deals if solver.prove(deal, Effort(Work()))]
        report(f"draw {draw}, random deals that are proved", 100 * len(proved) / DEALS, "%")
        won = [any(rules.won(state.view) for state in hinted(deal)) for deal in proved[:100]]
        report(f"draw {draw}, proved deals that hints alone win", 100 * sum(won) / len(won), "%")


if __name__ == "__main__":
    main()
