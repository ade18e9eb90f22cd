import os
import time
from datetime import date, timedelta
from queue import SimpleQueue
from threading import Thread

import pytest

from ludolog.api import LudologError
from ludolog.base.workers import Workers
from ludolog.host import backup
from ludolog.host.backup import rolling
from tests.host.backup.homes import begun, everything
from tests.host.backup.test_file import damage
from tests.host.toys import add
from tests.present.driver import Device, Queued


def play_and_roll(host, *days):
    for day in days:
        begun(host, 1, 2)
        rolling.roll(host, date(2026, 1, 1) + timedelta(day - 1))
    return [date.fromisoformat(path.stem).day for path in rolling.kept(host.folders)]


def ring(device):
    device.timers.pop(min(device.timers))()


def test_the_last_five_are_kept(homes):
    host = homes.new()
    assert play_and_roll(host, *range(1, 8)) == [7, 6, 5, 4, 3]
    assert everything(homes.restored(rolling.kept(host.folders)[0])) == everything(host)


def test_large_ones_are_fewer(homes, monkeypatch):
    monkeypatch.setattr(rolling, "MOST_BYTES", 1000)
    assert play_and_roll(homes.new(), 1, 2, 3, 4) == [4, 3]


def test_idle_days_and_an_empty_home_add_none(homes):
    host = homes.new()
    rolling.roll(host)
    assert rolling.kept(host.folders) == []
    play_and_roll(host, 1, 2)
    for day in range(3, 9):
        rolling.roll(host, date(2026, 1, day))
    assert play_and_roll(host) == [8, 1]


@pytest.mark.parametrize("most_bytes", [1000, rolling.MOST_BYTES])
@pytest.mark.parametrize("lose_all", [False, True])
def test_damage_never_pushes_out_the_last_good_one(homes, monkeypatch, lose_all, most_bytes):
    monkeypatch.setattr(rolling, "MOST_BYTES", most_bytes)
    host = homes.new()
    play_and_roll(host, 1, 2)
    damage(host, "UPDATE events SET clock = 7 WHERE stream = ?", host.library.ids()[0])
    if lose_all:
        host.close()
        host.database.unlink()
    days = play_and_roll(host, *range(3, 10))
    assert days == ([9, 2] if most_bytes == 1000 else [9, 8, 7, 6, 2])


def test_a_database_that_cannot_be_read_leaves_them_alone(homes):
    host = homes.new()
    play_and_roll(host, 1, 2)
    host.close()
    host.database.write_bytes(b"no database" * 1000)
    with pytest.raises(LudologError, match="damaged"):
        rolling.roll(host)
    assert play_and_roll(host) == [2, 1]


def test_an_unreadable_backup_goes_first_and_stands_for_no_other(homes):
    host = homes.new()
    play_and_roll(host, 1, 2, 3, 4, 5)
    rolling.kept(host.folders)[3].write_bytes(b"\x1f\x8b")
    assert play_and_roll(host, 6) == [6, 5, 4, 3, 1]


def test_thirty_apps_make_one_backup_and_none_at_their_start(homes):
    host, device = homes.new(), Device()
    begun(host)
    stops = [
        rolling.start(host, device.after, lambda post: Queued(post, device.work)) for _ in range(30)
    ]
    assert not device.work and not host.folders.backups.exists()
    host.folders.backups.mkdir()
    left = host.folders.backups / ".ludolog-1.part"
    left.touch()
    os.utime(left, (time.time() - 3600,) * 2)
    for _ in stops:
        ring(device)
    [(_, run)] = device.work
    run()
    assert [path.stem for path in rolling.kept(host.folders)] == [str(date.today())]
    assert not left.exists() and len(device.timers) == 30
    for stop in stops:
        stop()
    assert not device.timers


def test_in_a_thread_it_holds_up_no_move(homes):
    host, moved = homes.new(), []
    match = host.new("count")

    def move(_, text):
        if text == "Backing up":
            player = Thread(target=add, args=(match, 1))
            player.start()
            player.join(20)
            moved.append(not player.is_alive())

    rolling.roll(host, progress=move)
    assert moved == [True]


@pytest.mark.slow
def test_it_runs_in_a_worker_process(host):
    match, device, ended = host.new("sliding"), Device(), SimpleQueue()
    stop = rolling.start(host, device.after, lambda _: Workers(ended.put))
    ring(device)
    ended.get(timeout=60)()
    stop()
    assert [name for name, _ in backup.streams(rolling.kept(host.folders)[0])] == [match.id]
