"""How a benchmark times its two sides and prints their ratio."""

import time
from statistics import median


def timed(call, clock=time.perf_counter):
    """Return the seconds that one call takes."""
    start = clock()
    call()
    return clock() - start


def side_by_side(*calls, rounds=5, clock=time.perf_counter):
    """Return each call's median time. The calls take turns, so drift falls on all alike."""
    times = [[timed(call, clock) for call in calls] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def report(name, value, unit="x", *, at_most=None, at_least=None, detail=""):
    """Print one figure, and whether it meets its target."""
    verdict = ""
    if at_most is not None:
        verdict = f"target at most {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"target at least {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    notes = "; ".join(filter(None, [verdict, detail]))
    print(f"{name}: {value:.4g} {unit}" + (f" ({notes})" if notes else ""), flush=True)
