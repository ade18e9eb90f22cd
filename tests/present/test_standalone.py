"""What the app that runs by itself in a browser says about its storage."""

from datetime import timedelta
from functools import partial

import pytest

from ludolog.present import standalone
from tests.present.driver import Driver


@pytest.fixture
def start(host, monkeypatch):
    drivers = []

    def start(installed=False, persistent=False):
        app = partial(standalone.StandaloneApp, installed=installed, persistent=persistent)
        monkeypatch.setattr("tests.present.driver.App", app)
        drivers.append(Driver(host))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.__exit__()


def test_the_home_screen_is_suggested_once_there_is_something_to_lose(host, start):
    assert not start().sees("home screen")
    host.new("sliding", seed=1)
    assert not start(installed=True).sees("home screen")
    (ui := start()).tap("OK")
    assert not ui.sees("home screen") and not start().sees("home screen")


def test_a_backup_is_asked_for_after_ten_matches_and_again_after_ten_more(host, start):
    for _ in range(2):
        for seed in range(10):
            assert not start().sees("Keep a backup")
            host.new("sliding", seed=seed)
        (ui := start()).tap("Later")
        assert not ui.sees("Keep a backup")


def test_one_match_is_enough_once_it_has_waited_long(host, start, monkeypatch):
    monkeypatch.setattr(standalone, "LONGEST_UNSAVED", timedelta(seconds=-1))
    assert not start().sees("Keep a backup")
    host.new("sliding", seed=1)
    assert start().sees("Keep a backup")


@pytest.mark.parametrize(("persistent", "words"), [(True, "has agreed"), (False, "may erase")])
def test_settings_say_whether_the_browser_keeps_the_matches(start, persistent, words):
    (ui := start(persistent=persistent)).go("Settings")
    assert ui.sees(words) and not ui.sees("Automatic backups")


def test_no_place_leads_to_rooms(start):
    (ui := start()).app.revisit("together/")
    assert ui.app.section == "home"
