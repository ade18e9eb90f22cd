from functools import partial

from ludolog.engine.dealing import deal
from ludolog.present import thumbnails
from ludolog.present.models import Picture
from tests.present.driver import Driver
from tests.present.looking import items


def covers(ui):
    return [ui.thumbnail(card["picture"]) for card in items(ui, "upright").values()]


def test_thumbnails_are_dealt_once_and_then_come_from_the_cache(home_folder, monkeypatch):
    with Driver() as ui:
        first = covers(ui)
        assert len(first) == 4 and all(first)
    (home_folder / "cache" / "sliding" / ".cover-1.json").write_text("[[")
    with Driver() as ui:
        dealt, submit = [], ui.app.workers.submit
        monkeypatch.setattr(ui.app.workers, "submit", lambda *job: dealt.append(submit(*job)))
        assert covers(ui) == first
        assert len(dealt) == 1


def test_slow_thumbnails_take_one_worker_at_a_time(ui):
    ui.app.workers.threads, found = True, []
    for number in range(3):
        slow = partial(lambda number, progress: number, number)
        ui.app.thumbnails.fetch(Picture("picture", number, None, slow), found.append)
    assert len(ui.device.work) == 1
    ui.settle()
    assert found == [0, 1, 2]


def test_a_screen_that_is_covered_before_its_pictures_are_made_still_gets_them(ui):
    home, found = ui.screen, []
    ui.play(ui.host.new("sliding"))
    ui.app.thumbnail(home.number, "picture/sliding", None, found.append)
    ui.settle()
    assert len(found) == 1 and found[0].board.nodes


def test_a_puzzle_that_starts_blank_is_pictured_partly_solved(extras, host):
    rules = host.rules("nonogram")
    blank = thumbnails.of_setup(rules, deal(rules, {}, seed="cover").setup)
    assert blank != thumbnails.game_sample(rules) == thumbnails.kept_sample(rules)
