"""Any mix of play, backup and restore among three homes ends the same in all of them.

LUDOLOG_MIXES=200 tries that many seeds.
"""

import os
from datetime import date, timedelta
from random import Random

import pytest

from ludolog import scores
from ludolog.engine.dealing import deal
from ludolog.host import backup, restart_job, upkeep
from ludolog.scores.tables import TIME
from tests.host.backup.homes import HOUR, begun, everything, send, shown
from tests.host.toys import add

SEEDS = range(int(os.environ.get("LUDOLOG_MIXES", "7")))


def act(rng, homes, host, hosts, paths):
    library, chance = host.library, rng.random()
    matches = sorted(library.summaries(), key=lambda match: (match.started, match.updated))
    unfinished = [match for match in matches if not match.outcome]
    if chance < 0.04 or not matches:
        begun(host)
    elif chance < 0.08:
        day = date.today() - timedelta(rng.randrange(2))
        add(host.begin(deal(host.rules("count"), {"goal": 6}, day=day)), 1)
    elif chance < 0.10:
        old = host.open(rng.choice(matches).id)
        host.begin_again(old, restart_job(old)())
    elif chance < 0.20:
        paths.append(homes.backup(host))
    elif chance < 0.34:
        backup.restore(host, homes.backup(rng.choice(hosts)))
    elif chance < 0.40 and paths:
        backup.restore(host, rng.choice(paths))
    elif chance < 0.44:
        send(host, rng.choice(matches).id, rng.choice(hosts))
    elif chance < 0.52:
        library.rename(rng.choice(matches).id, rng.choice(["", "one", "two", "三"]))
    elif chance < 0.58:
        library.archive(rng.choice(matches).id, rng.random() < 0.6)
    elif chance < 0.63:
        library.strike(rng.choice(matches).id, rng.sample([TIME, "moves"], 1), rng.random() < 0.6)
    elif chance < 0.66 or not unfinished:
        scores.load(host)  # So that a scores file is there to go out of date.
    else:
        match = host.open(rng.choice(unfinished).id)
        if chance < 0.68:
            match.mark_helped("hint")
        elif chance < 0.71 and match.can_undo:
            match.undo()
        else:
            add(match, rng.randint(1, 3))


def events_of(host):
    return {event for id in host.library.ids() for event in host.library.events(id)}


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed > 0)) for seed in SEEDS]
)
def test_three_homes_converge_and_lose_nothing(homes, seed, monkeypatch):
    rng, hosts, paths, played = Random(seed), [homes.new() for _ in range(3)], [], set()
    monkeypatch.setattr("secrets.token_hex", lambda size: rng.randbytes(size).hex())
    # Clocks that disagree, and that often give two events the same time.
    ahead = [rng.choice([0, 0, HOUR, -HOUR]) for _ in hosts]
    for _ in range(90):
        number = rng.randrange(3)
        homes.ahead, homes.step = ahead[number], rng.choice([0, 1, 1000])
        act(rng, homes, hosts[number], hosts, paths)
        played |= events_of(hosts[number])

    last = [homes.backup(host) for host in hosts]
    for host in hosts:
        for path in rng.sample(last, 3):
            backup.restore(host, path)
    expected = shown(homes.restored(*last))
    for host in hosts:
        assert shown(host) == expected
        assert events_of(host) == played
        assert not [verdict for verdict in upkeep.verify(host) if verdict.fault]
        before = everything(host)
        for path in (*last, homes.backup(rng.choice(hosts))):
            assert set(backup.restore(host, path).results) == {"unchanged"}
        assert everything(host) == before

    # Old backups too give one result, in any order and by way of any other home.
    some = rng.sample(paths + last, 3)
    by_way = homes.restored(some[2], homes.backup(homes.restored(some[1], some[0])))
    assert shown(by_way) == shown(homes.restored(*some))
